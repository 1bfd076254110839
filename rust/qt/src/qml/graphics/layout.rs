//! The layouts, and glue.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, impl_transitive_cast};
use relais::scene::Layout;
use relais::{Graphic, Size};

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_layout::ffi::*;
use crate::convert::layout_values::{ExtentData, LayoutData};
use crate::qml::graphics::shapes::get_graphic_state;

/// Implements `Initialize` with the initial layout of each type.
macro_rules! layouts {
    ($($type:ty, $fields:ident => $layout:expr;)*) => {$(
        #[derive(Default)]
        pub struct $fields;

        impl cxx_qt::Initialize for $type {
            fn initialize(self: Pin<&mut Self>) {
                get_graphic_state(&*self).initialize_graphic(|scene| {
                    let group = scene.create_group();
                    scene.set_layout(group, Some($layout)).map(|()| group)
                });
            }
        }
    )*};
}

layouts! {
    QmlHBox, HBoxFields => Layout::hbox();
    QmlVBox, VBoxFields => Layout::vbox();
    QmlOverlayBox, OverlayBoxFields => Layout::overlay();
    QmlDeck, DeckFields => Layout::deck(0);
    QmlGridBox, GridBoxFields => Layout::grid(1);
    QmlGlue, GlueFields => Layout::glue(relais::scene::Extent::AUTO);
    QmlSpring, SpringFields => Layout::spring(1.0);
}

impl_transitive_cast!(QmlHBox, QmlLayout, QmlGraphic);
impl_transitive_cast!(QmlVBox, QmlLayout, QmlGraphic);
impl_transitive_cast!(QmlOverlayBox, QmlLayout, QmlGraphic);
impl_transitive_cast!(QmlDeck, QmlLayout, QmlGraphic);
impl_transitive_cast!(QmlGridBox, QmlLayout, QmlGraphic);

#[derive(Default)]
pub struct LayoutFields {
    /// Between columns, and between rows.
    spacing: Rc<Cell<Shorthand<2>>>,
    padding: Rc<Cell<Shorthand<4>>>,
}

/// One value for all sides and one for each side. The latter has priority, regardless of the order of writes.
#[derive(Clone, Copy)]
pub struct Shorthand<const N: usize> {
    all: f64,
    sides: [Option<f64>; N],
}

impl<const N: usize> Default for Shorthand<N> {
    fn default() -> Self {
        Self { all: 0.0, sides: [None; N] }
    }
}

impl<const N: usize> Shorthand<N> {
    /// Returns the closest shorthand that yields `actual`, which an undo, a load or C++ may have changed.
    pub fn reconcile(self, actual: [f64; N]) -> Self {
        let mut inherited = (0..N).filter(|side| self.sides[*side].is_none()).map(|side| actual[side]);
        let all = inherited.next().filter(|first| inherited.all(|value| value == *first)).unwrap_or(self.all);
        let is_explicit = |side: usize| self.sides[side] == Some(actual[side]) || actual[side] != all;
        Self { all, sides: std::array::from_fn(|side| is_explicit(side).then_some(actual[side])) }
    }

    /// With no side, the value for all.
    pub fn get(&self, side: Option<usize>) -> f64 {
        side.and_then(|side| self.sides[side]).unwrap_or(self.all)
    }

    pub fn with(mut self, side: Option<usize>, value: f64) -> Self {
        match side {
            Some(side) => self.sides[side] = Some(value),
            None => self.all = value,
        }
        self
    }

    pub fn sides(&self) -> [f64; N] {
        self.sides.map(|side| side.unwrap_or(self.all))
    }
}

impl cxx_qt::Initialize for QmlLayout {
    fn initialize(self: Pin<&mut Self>) {}
}

/// Whether a glue layout has the extents of a `Spring`, with any weight.
pub fn is_spring(layout: &Layout) -> bool {
    layout.width == Layout::spring(layout.width.weight).width
}

fn read_settings(object: &impl Upcast<QmlGraphic>) -> LayoutData {
    get_graphic_state(object).read(Graphic::layout).map(Into::into).unwrap_or_default()
}

fn edit(group: &Graphic, change: impl FnOnce(&mut LayoutData)) -> Result {
    let mut settings = LayoutData::from_group(group)?;
    change(&mut settings);
    Ok(group.set_layout(Some(settings.to_layout()?))?)
}

/// Declares properties that read the first of some settings and write them all.
macro_rules! settings {
    ($($type:ty { $($get:ident, $set:ident: $value:ty = |$settings:ident| $first:expr $(, $more:expr)*;)* })*) => {$(
        impl $type {$(
            pub fn $get(&self) -> $value {
                let $settings = read_settings(self);
                $first
            }

            pub fn $set(&self, value: $value) {
                get_graphic_state(self).write(move |group| edit(group, |$settings| {
                    $first = value;
                    $($more = value;)*
                }));
            }
        )*}
    )*};
}

settings! {
    QmlLayout {
        alignment, set_alignment: i32 = |settings| settings.alignment;
    }
    QmlDeck {
        current_index, set_current_index: i32 = |settings| settings.current_index;
    }
    QmlGridBox {
        columns, set_columns: i32 = |settings| settings.columns;
    }
    QmlGlue {
        length, set_length: f64 = |settings| settings.width.natural, settings.height.natural;
        minimum_length, set_minimum_length: f64 = |settings| settings.width.minimum, settings.height.minimum;
        maximum_length, set_maximum_length: f64 = |settings| settings.width.maximum, settings.height.maximum;
    }
    QmlSpring {
        weight, set_weight: f64 = |settings| settings.width.weight, settings.height.weight;
    }
}

/// Declares the properties of a shorthand, with the functions that read and write its sides.
macro_rules! shorthands {
    ($($field:ident => $load:expr, $store:expr, { $($get:ident, $set:ident = $side:expr;)* })*) => {$($(
        impl QmlLayout {
            pub fn $get(&self) -> f64 {
                let load: fn(&LayoutData) -> _ = $load;
                let settings = read_settings(self);
                self.rust().$field.get().reconcile(load(&settings)).get($side)
            }

            pub fn $set(&self, value: f64) {
                let load: fn(&LayoutData) -> _ = $load;
                let store: fn(&mut LayoutData, _) = $store;
                let accepted = self.rust().$field.clone();
                let settings = read_settings(self);
                let shorthand = accepted.get().reconcile(load(&settings)).with($side, value);
                get_graphic_state(self).write(move |group| {
                    edit(group, |settings| store(settings, shorthand.sides())).map(|()| accepted.set(shorthand))
                });
            }
        }
    )*)*};
}

shorthands! {
    spacing => |settings| [settings.column_spacing, settings.row_spacing],
        |settings, sides| [settings.column_spacing, settings.row_spacing] = sides, {
        spacing, set_spacing = None;
        column_spacing, set_column_spacing = Some(0);
        row_spacing, set_row_spacing = Some(1);
    }
    padding => |settings| settings.padding, |settings, sides| settings.padding = sides, {
        padding, set_padding = None;
        left_padding, set_left_padding = Some(0);
        top_padding, set_top_padding = Some(1);
        right_padding, set_right_padding = Some(2);
        bottom_padding, set_bottom_padding = Some(3);
    }
}

impl QmlLayout {
    fn size(&self) -> Size {
        get_graphic_state(self).read(Graphic::size)
    }

    pub fn width(&self) -> f64 {
        self.size().width
    }

    pub fn set_width(&self, width: f64) {
        get_graphic_state(self).write(move |group| edit(group, |settings| settings.width = ExtentData::fixed(width)));
    }

    pub fn height(&self) -> f64 {
        self.size().height
    }

    pub fn set_height(&self, height: f64) {
        get_graphic_state(self).write(move |group| edit(group, |settings| settings.height = ExtentData::fixed(height)));
    }
}
