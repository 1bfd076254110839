//! The properties that shapes and `SharedStyle` have in common.

use std::rc::Rc;

use cxx_qt_lib::{QColor, QList};
use relais::scene::Pen;
use relais::{Graphic, Paint, Style};

use crate::Result;
use crate::bridge::qml_shapes::ffi::{QmlShape, QmlSharedStyle};
use crate::convert::scene_values::{CAPS, FILL_RULES, JOINS};
use crate::convert::{FromQt, ToQt};
use crate::qml::cast;
use crate::qml::graphics::lifetimes::retain;
use crate::qml::graphics::shapes::get_graphic_state;
use crate::qml::graphics::shared::find_shared_object;
use crate::qml::graphics::values::{Map, gradient_from, gradient_to_qt};

#[derive(Default)]
pub struct ShapeFields;

impl QmlShape {
    fn read_style(&self) -> Style {
        get_graphic_state(self).read(Graphic::style)
    }

    fn edit_style(&self, edit: impl Fn(&mut Style) -> Result + 'static) {
        get_graphic_state(self).write(move |graphic| {
            let mut style = graphic.style()?;
            edit(&mut style)?;
            Ok(graphic.set_style(style)?)
        });
    }

    pub fn shared_style(&self) -> *mut QmlSharedStyle {
        let object =
            get_graphic_state(self).read(Graphic::used_style).as_ref().map(find_shared_object).unwrap_or_default();
        // SAFETY: only live objects are registered.
        unsafe { cast::<QmlSharedStyle>(object) }.map(|style| std::ptr::from_ref(style).cast_mut()).unwrap_or_default()
    }

    pub unsafe fn set_shared_style(&self, style: *mut QmlSharedStyle) {
        // SAFETY: QML passes null or a live object.
        let style = unsafe { style.as_ref() }.map(|style| Rc::downgrade(&style.shared())).unwrap_or_default();
        let reference = style.upgrade().and_then(|style| retain(&style.object, &get_graphic_state(self).object));
        get_graphic_state(self).set_reference("sharedStyle", reference);
        get_graphic_state(self).write(move |graphic| match style.upgrade() {
            Some(style) => Ok(graphic.use_style(&style.get_or_create_on(&graphic.stage()?)?)?),
            None => Ok(graphic.set_style(graphic.style()?)?),
        });
    }
}

impl QmlSharedStyle {
    fn read_style(&self) -> Style {
        self.shared().value()
    }

    fn edit_style(&self, edit: impl Fn(&mut Style) -> Result) {
        self.shared().edit(edit);
    }
}

/// An empty `gradient` clears a gradient paint, and leaves a solid colour unchanged.
fn set_gradient(paint: &mut Paint, gradient: &Map) -> Result {
    if !gradient.is_empty() || matches!(paint, Paint::Gradient(_)) {
        *paint = gradient_from(gradient)?;
    }
    Ok(())
}

// A new field of `Style` or `Pen` fails to compile here: give it a property in `style_properties!`, then list it.
const _: fn(Style) = |Style { fill: _, fill_rule: _, stroke: _, pen }| {
    let Pen { width: _, cosmetic: _, cap: _, join: _, miter_limit: _, dashes: _, dash_offset: _ } = pen;
};

macro_rules! style_properties {
    ($($type:ty),*) => {$(
        impl $type {
            pub fn fill(&self) -> QColor {
                self.read_style().fill.to_qt()
            }

            pub fn set_fill(&self, color: &QColor) {
                let paint = Paint::from_qt(color);
                self.edit_style(move |style| Ok(style.fill = paint.clone()));
            }

            pub fn fill_gradient(&self) -> Map {
                gradient_to_qt(&self.read_style().fill)
            }

            pub fn set_fill_gradient(&self, gradient: &Map) {
                let gradient = gradient.clone();
                self.edit_style(move |style| set_gradient(&mut style.fill, &gradient));
            }

            pub fn fill_rule(&self) -> i32 {
                FILL_RULES.get_number(self.read_style().fill_rule)
            }

            pub fn set_fill_rule(&self, rule: i32) {
                self.edit_style(move |style| Ok(style.fill_rule = FILL_RULES.get_value(rule)?));
            }

            pub fn stroke(&self) -> QColor {
                self.read_style().stroke.to_qt()
            }

            pub fn set_stroke(&self, color: &QColor) {
                let paint = Paint::from_qt(color);
                self.edit_style(move |style| Ok(style.stroke = paint.clone()));
            }

            pub fn stroke_gradient(&self) -> Map {
                gradient_to_qt(&self.read_style().stroke)
            }

            pub fn set_stroke_gradient(&self, gradient: &Map) {
                let gradient = gradient.clone();
                self.edit_style(move |style| set_gradient(&mut style.stroke, &gradient));
            }

            pub fn stroke_width(&self) -> f64 {
                self.read_style().pen.width
            }

            pub fn set_stroke_width(&self, width: f64) {
                self.edit_style(move |style| Ok(style.pen.width = width));
            }

            pub fn cosmetic(&self) -> bool {
                self.read_style().pen.cosmetic
            }

            pub fn set_cosmetic(&self, cosmetic: bool) {
                self.edit_style(move |style| Ok(style.pen.cosmetic = cosmetic));
            }

            pub fn cap_style(&self) -> i32 {
                CAPS.get_number(self.read_style().pen.cap)
            }

            pub fn set_cap_style(&self, cap: i32) {
                self.edit_style(move |style| Ok(style.pen.cap = CAPS.get_value(cap)?));
            }

            pub fn join_style(&self) -> i32 {
                JOINS.get_number(self.read_style().pen.join)
            }

            pub fn set_join_style(&self, join: i32) {
                self.edit_style(move |style| Ok(style.pen.join = JOINS.get_value(join)?));
            }

            pub fn dashes(&self) -> QList<f64> {
                QList::from(self.read_style().pen.dashes)
            }

            pub fn set_dashes(&self, dashes: &QList<f64>) {
                let dashes = Vec::from(dashes);
                self.edit_style(move |style| Ok(style.pen.dashes.clone_from(&dashes)));
            }

            pub fn dash_offset(&self) -> f64 {
                self.read_style().pen.dash_offset
            }

            pub fn set_dash_offset(&self, offset: f64) {
                self.edit_style(move |style| Ok(style.pen.dash_offset = offset));
            }
        }
    )*};
}

style_properties!(QmlShape, QmlSharedStyle);
