//! `TextShape`.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QFont, QString, QUrl};
use relais::scene::{Font, Text, TextAlign};
use relais::{Graphic, Shape};

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_layout::ffi::QmlTextShape;
use crate::bridge::qml_shapes::ffi::QmlShape;
use crate::bridge::support::ffi::resolve_url;
use crate::convert::layout_values::{UNSET, edit_text, load_font, to_optional};
use crate::convert::{FromQt, ToQt};
use crate::qml::graphics::shapes::get_graphic_state;
use crate::qml::graphics::written_values::WrittenValues;

impl_transitive_cast!(QmlTextShape, QmlShape, QmlGraphic);

#[derive(Default)]
pub struct TextFields {
    /// The font as assigned. A reconstructed font would have a pixel size, and QML would then reject a point size.
    font: Rc<RefCell<QFont>>,
    returned_font: RefCell<QFont>,
    /// URLs, each with the font families that it selected.
    font_sources: Rc<WrittenValues<(String, QUrl)>>,
}

impl cxx_qt::Initialize for QmlTextShape {
    fn initialize(self: Pin<&mut Self>) {
        get_graphic_state(&*self).initialize_graphic(|scene| {
            scene.create(Shape::text(0.0, 0.0, Text::default().with_font(Font::from_qt(&QFont::default()))))
        });
    }
}

impl QmlTextShape {
    fn get_text(&self) -> Text {
        get_graphic_state(self).read(Graphic::text)
    }

    fn edit(&self, change: impl Fn(&mut Text) + 'static) {
        get_graphic_state(self).write(move |graphic| Ok(edit_text(graphic, &change)?));
    }

    pub fn text(&self) -> QString {
        QString::from(&self.get_text().content)
    }

    pub fn set_text(&self, content: &QString) {
        let content = content.to_string();
        self.edit(move |text| text.content.clone_from(&content));
    }

    pub fn font(&self) -> &QFont {
        let returned = &self.rust().returned_font;
        returned.replace(self.get_font());
        // SAFETY: only this function writes it, and C++ has copied it by the next call.
        unsafe { &*returned.as_ptr() }
    }

    fn get_font(&self) -> QFont {
        let assigned = self.rust().font.borrow().clone();
        let actual = self.get_text().font;
        if Font::from_qt(&assigned) == actual { assigned } else { actual.to_qt() }
    }

    pub fn set_font(&self, font: &QFont) {
        let font = font.clone();
        let assigned = self.rust().font.clone();
        self.edit(move |text| {
            text.font = Font::from_qt(&font);
            assigned.replace(font.clone());
        });
    }

    pub fn font_source(&self) -> QUrl {
        let current = self.get_text().font.family;
        self.rust().font_sources.find_latest(|(family, _)| **family == *current).map(|(_, url)| url).unwrap_or_default()
    }

    pub fn set_font_source(&self, url: &QUrl) {
        let this = get_graphic_state(self);
        let font = this.object.guard(|| {
            let path = resolve_url(Upcast::<QObject>::upcast(Upcast::<QmlGraphic>::upcast(self)), url);
            let families = if url.is_empty() { Vec::new() } else { load_font(&path)? };
            let mut font = self.get_font();
            font.set_families(&families.iter().map(QString::from).collect());
            self.rust().font_sources.push(&this.graphic()?, (Font::from_qt(&font).family.to_string(), url.clone()));
            Ok(Some(font))
        });
        if let Some(font) = font {
            self.set_font(&font);
        }
    }

    pub fn horizontal_alignment(&self) -> i32 {
        self.get_text().align.to_qt()
    }

    pub fn set_horizontal_alignment(&self, flags: i32) {
        self.edit(move |text| text.align = TextAlign::from_qt(&flags));
    }

    pub fn line_height(&self) -> f64 {
        self.get_text().line_height.unwrap_or(UNSET)
    }

    pub fn set_line_height(&self, ems: f64) {
        self.edit(move |text| text.line_height = to_optional(ems));
    }

    pub fn width(&self) -> f64 {
        get_graphic_state(self).read(Graphic::size).width
    }

    pub fn set_width(&self, width: f64) {
        self.edit(move |text| text.wrap_width = to_optional(width));
    }

    pub fn height(&self) -> f64 {
        get_graphic_state(self).read(Graphic::size).height
    }
}
