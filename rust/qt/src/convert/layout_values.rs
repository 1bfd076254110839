//! The C++ and QML representation of layouts and text: plain structs, Qt's alignment flags, negative for unset.

use std::cell::RefCell;

use cxx_qt_lib::{QFont, QString};
use relais::kurbo::Insets;
use relais::scene::{Align, Arrangement, Extent, Font, Layout, LayoutItem, Text, TextAlign, register_font};
use relais::{Graphic, Vec2};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::bridge::support::ffi::{local_path, read_file};
use crate::bridge::versions_api::ffi::{LayoutKind, font_families, font_size, font_weight, make_font};
use crate::convert::{FromQt, ToQt};

/// `relais::Extent`.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct ExtentData {
    pub minimum: f64,
    pub natural: f64,
    pub maximum: f64,
    pub weight: f64,
}

/// `relais::LayoutItem`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ItemData {
    pub width: ExtentData,
    pub height: ExtentData,
    /// Left, top, right and bottom, as in QMarginsF.
    pub margins: [f64; 4],
    pub alignment: i32,
    pub row: i32,
    pub column: i32,
    pub row_span: i32,
    pub column_span: i32,
    pub absolute: bool,
}

/// `relais::Layout::Settings`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LayoutData {
    kind: LayoutKind,
    pub current_index: i32,
    pub columns: i32,
    pub alignment: i32,
    pub column_spacing: f64,
    pub row_spacing: f64,
    pub padding: [f64; 4],
    pub width: ExtentData,
    pub height: ExtentData,
}

const _: () = assert!(size_of::<ItemData>() == 120 && size_of::<LayoutData>() == 128);

// SAFETY: the C++ struct has the same fields and is trivially copyable.
unsafe impl cxx::ExternType for ItemData {
    type Id = cxx::type_id!("relais::LayoutItem");
    type Kind = cxx::kind::Trivial;
}

// SAFETY: as for `ItemData`.
unsafe impl cxx::ExternType for LayoutData {
    type Id = cxx::type_id!("relaisqt::LayoutSettings");
    type Kind = cxx::kind::Trivial;
}

/// Maps a negative `value` to `None`. NaN is kept, so that the scene rejects it.
pub fn to_optional(value: f64) -> Option<f64> {
    (value >= 0.0 || value.is_nan()).then_some(value)
}

pub const UNSET: f64 = -1.0;

const HORIZONTAL: [(i32, Align); 3] = [(0x1, Align::Start), (0x2, Align::End), (0x4, Align::Center)];
const VERTICAL: [(i32, Align); 4] =
    [(0x20, Align::Start), (0x40, Align::End), (0x80, Align::Center), (0x100, Align::Baseline)];
const TEXT: [(i32, TextAlign); 4] =
    [(0x1, TextAlign::Left), (0x2, TextAlign::Right), (0x4, TextAlign::Center), (0x8, TextAlign::Justify)];

fn from_flags<T: Copy>(table: &[(i32, T)], flags: i32) -> Option<T> {
    table.iter().find(|(flag, _)| flags & flag != 0).map(|(_, value)| *value)
}

fn to_flag<T: Copy + PartialEq>(table: &[(i32, T)], expected: Option<T>) -> i32 {
    table.iter().find(|(_, value)| Some(*value) == expected).map_or(0, |(flag, _)| *flag)
}

fn to_u16(value: i32, parameter: &str) -> Result<u16> {
    Ok(value.try_into().map_err(|_| format!("`{parameter}` must be in the range 0 to 65535, got {value}"))?)
}

fn to_insets([x0, y0, x1, y1]: [f64; 4]) -> Insets {
    Insets { x0, y0, x1, y1 }
}

fn to_sides(Insets { x0, y0, x1, y1 }: Insets) -> [f64; 4] {
    [x0, y0, x1, y1]
}

impl From<Extent> for ExtentData {
    fn from(Extent { min, natural, max, weight }: Extent) -> Self {
        let [minimum, natural, maximum] = [min, natural, max].map(|size| size.unwrap_or(UNSET));
        Self { minimum, natural, maximum, weight }
    }
}

impl From<ExtentData> for Extent {
    fn from(ExtentData { minimum, natural, maximum, weight }: ExtentData) -> Self {
        Self { min: to_optional(minimum), natural: to_optional(natural), max: to_optional(maximum), weight }
    }
}

impl ExtentData {
    pub fn fixed(size: f64) -> Self {
        Self { minimum: size, natural: size, maximum: size, weight: 1.0 }
    }
}

impl Default for ItemData {
    fn default() -> Self {
        LayoutItem::AUTO.into()
    }
}

impl From<LayoutItem> for ItemData {
    fn from(item: LayoutItem) -> Self {
        let (row, column) =
            item.cell.map_or((-1, -1), |(row, column)| (row.min(i32::MAX as u32) as i32, column.into()));
        Self {
            width: item.width.into(),
            height: item.height.into(),
            margins: to_sides(item.margins),
            alignment: to_flag(&HORIZONTAL, item.align_x) | to_flag(&VERTICAL, item.align_y),
            row,
            column,
            row_span: item.span.0.into(),
            column_span: item.span.1.into(),
            absolute: item.absolute,
        }
    }
}

impl ItemData {
    pub fn to_item(self) -> Result<LayoutItem> {
        let cell = (self.row.max(0) as u32, to_u16(self.column.max(0), "column")?);
        let item = LayoutItem {
            width: self.width.into(),
            height: self.height.into(),
            align_x: from_flags(&HORIZONTAL, self.alignment),
            align_y: from_flags(&VERTICAL, self.alignment),
            margins: to_insets(self.margins),
            cell: (self.row >= 0 || self.column >= 0).then_some(cell),
            span: (to_u16(self.row_span, "rowSpan")?, to_u16(self.column_span, "columnSpan")?),
            absolute: self.absolute,
        };
        Ok(item.validate().map(|()| item)?)
    }
}

impl Default for LayoutData {
    fn default() -> Self {
        Layout::hbox().into()
    }
}

impl From<Layout> for LayoutData {
    fn from(layout: Layout) -> Self {
        let (kind, current_index, columns) = match layout.arrangement {
            Arrangement::HBox => (LayoutKind::HBox, 0, 1),
            Arrangement::VBox => (LayoutKind::VBox, 0, 1),
            Arrangement::Overlay => (LayoutKind::Overlay, 0, 1),
            Arrangement::Deck { current } => (LayoutKind::Deck, current.try_into().unwrap_or(-1), 1),
            Arrangement::Grid { columns } => (LayoutKind::Grid, 0, columns.into()),
            Arrangement::Glue => (LayoutKind::Glue, 0, 1),
        };
        Self {
            kind,
            current_index,
            columns,
            alignment: to_flag(&HORIZONTAL, Some(layout.align_x)) | to_flag(&VERTICAL, Some(layout.align_y)),
            column_spacing: layout.spacing.x,
            row_spacing: layout.spacing.y,
            padding: to_sides(layout.padding),
            width: layout.width.into(),
            height: layout.height.into(),
        }
    }
}

impl LayoutData {
    pub fn from_group(group: &Graphic) -> Result<Self> {
        Ok(group.layout()?.ok_or("the graphic has no layout")?.into())
    }

    pub fn to_layout(self) -> Result<Layout> {
        let arrangement = match self.kind {
            LayoutKind::HBox => Arrangement::HBox,
            LayoutKind::VBox => Arrangement::VBox,
            LayoutKind::Overlay => Arrangement::Overlay,
            LayoutKind::Deck => Arrangement::Deck { current: self.current_index.try_into().unwrap_or(usize::MAX) },
            LayoutKind::Grid => Arrangement::Grid { columns: to_u16(self.columns, "columns")? },
            LayoutKind::Glue => Arrangement::Glue,
            LayoutKind { repr } => return Err(format!("`kind` must be a Layout::Kind, got {repr}").into()),
        };
        Ok(Layout {
            arrangement,
            spacing: Vec2::new(self.column_spacing, self.row_spacing),
            padding: to_insets(self.padding),
            align_x: from_flags(&HORIZONTAL, self.alignment).unwrap_or_default(),
            align_y: from_flags(&VERTICAL, self.alignment).unwrap_or_default(),
            width: self.width.into(),
            height: self.height.into(),
        })
    }
}

impl FromQt<QFont> for Font {
    fn from_qt(font: &QFont) -> Self {
        let family = font_families(font).to_string().into();
        let weight = font_weight(font) as u16;
        Self { family, size: font_size(font), weight, italic: font.italic() }
    }
}

impl ToQt for Font {
    type Qt = QFont;
    fn to_qt(&self) -> QFont {
        make_font(&QString::from(&*self.family), self.size, self.weight.clamp(1, 1000).into(), self.italic)
    }
}

impl FromQt<i32> for TextAlign {
    fn from_qt(flags: &i32) -> Self {
        from_flags(&TEXT, *flags).unwrap_or_default()
    }
}

impl ToQt for TextAlign {
    type Qt = i32;
    fn to_qt(&self) -> i32 {
        to_flag(&TEXT, Some(*self))
    }
}

pub fn edit_text(graphic: &Graphic, edit: impl FnOnce(&mut Text)) -> relais::Result {
    let mut text = graphic.text()?;
    edit(&mut text);
    graphic.set_text(text)
}

/// Registers the font `file` once per thread, and returns its families.
pub fn load_font(file: &QString) -> Result<Vec<String>> {
    const MAX_FONT_BYTES: usize = 256 << 20;
    thread_local!(static LOADED: RefCell<FxHashMap<String, Vec<String>>> = RefCell::default());
    let path = &local_path(file);
    if let Some(families) = LOADED.with_borrow(|loaded| loaded.get(&path.to_string()).cloned()) {
        return Ok(families);
    }
    let load = || -> Result<_> {
        let data = read_file(path, MAX_FONT_BYTES + 1)?;
        if data.as_slice().len() > MAX_FONT_BYTES {
            return Err("the font file exceeds the limit of 256 MiB".into());
        }
        Ok(register_font(data.as_slice().to_vec())?)
    };
    let families = load().map_err(|error| format!("{path}: {error}"))?;
    LOADED.with_borrow_mut(|loaded| loaded.insert(path.to_string(), families.clone()));
    Ok(families)
}
