//! `CustomShape`, whose `onPaint` handler records a picture.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QRectF, QString};
use relais::scene::{Picture, Primitive};
use relais::{Paint, Shape, Style};

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_shapes::ffi::QmlCustomShape;
use crate::convert::FromQt;
use crate::convert::scene_values::rect_from_qt;
use crate::qml::QObjectPointer;
use crate::qml::graphics::graphic::is_staging_stage;
use crate::qml::graphics::shapes::get_graphic_state;
use crate::qml::graphics::values::{List, Map, color_member, member, parse_path, points_from};

impl_transitive_cast!(QmlCustomShape, QmlGraphic, QObject);

#[derive(Default)]
pub struct CustomShapeFields(Rc<Canvas>);

#[derive(Default)]
struct Canvas {
    object: QObjectPointer<QmlCustomShape>,
    /// Present while the handler runs.
    picture: RefCell<Option<Picture>>,
}

impl Drop for CustomShapeFields {
    fn drop(&mut self) {
        self.0.object.clear();
    }
}

impl cxx_qt::Initialize for QmlCustomShape {
    fn initialize(self: Pin<&mut Self>) {
        let this = Upcast::<QmlGraphic>::upcast(&*self).get_state();
        let canvas = self.rust().0.clone();
        canvas.object.set(&self);
        this.initialize_graphic(|scene| scene.create(Shape::picture(0.0, 0.0, Picture::default())));
        this.write(move |graphic| {
            if is_staging_stage(&graphic.stage()?) {
                return Ok(());
            }
            let canvas = canvas.clone();
            Ok(graphic.set_painter(move |picture, _| {
                canvas.picture.replace(Some(Picture::default()));
                canvas.object.with(QmlCustomShape::paint);
                *picture = canvas.picture.take().unwrap_or_default();
                Ok(())
            })?)
        });
    }
}

/// Takes `{fill, stroke, strokeWidth}`, each of which may be left out.
fn parse_style(options: &Map) -> Result<Style> {
    let paint = |name| color_member(options, name).map(|color| color.as_ref().map_or(Paint::None, Paint::from_qt));
    Ok(Style::filled(paint("fill")?).with_stroke(paint("stroke")?, member(options, "strokeWidth")?.unwrap_or(1.0)))
}

impl QmlCustomShape {
    fn draw(&self, options: &Map, draw: impl FnOnce(&mut Picture, &Style) -> Result) {
        let canvas = self.rust().0.clone();
        canvas.object.guard(|| {
            draw(
                canvas
                    .picture
                    .borrow_mut()
                    .as_mut()
                    .ok_or("the draw functions of CustomShape can be called only in onPaint")?,
                &parse_style(options)?,
            )
        });
    }

    pub fn draw_rect(&self, rect: &QRectF, options: &Map) {
        self.draw(options, |picture, style| Ok(picture.draw(Primitive::Rect(rect_from_qt(rect)), style)));
    }

    pub fn draw_ellipse(&self, bounds: &QRectF, options: &Map) {
        self.draw(options, |picture, style| Ok(picture.draw(Primitive::Ellipse(rect_from_qt(bounds)), style)));
    }

    pub fn draw_polyline(&self, points: &List, options: &Map) {
        self.draw(options, |picture, style| Ok(picture.draw(Primitive::Polyline(&points_from(points)?), style)));
    }

    pub fn draw_polygon(&self, points: &List, options: &Map) {
        self.draw(options, |picture, style| Ok(picture.draw(Primitive::Polygon(&points_from(points)?), style)));
    }

    pub fn draw_path(&self, path: &QString, options: &Map) {
        self.draw(options, |picture, style| Ok(picture.draw(Primitive::Path(&parse_path(path)?), style)));
    }

    pub fn need_redraw(&self) {
        let this = get_graphic_state(self);
        this.object.guard(|| {
            let graphic = this.graphic()?;
            if is_staging_stage(&graphic.stage()?) { Ok(()) } else { Ok(graphic.need_redraw()?) }
        });
    }
}
