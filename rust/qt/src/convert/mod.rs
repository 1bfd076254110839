//! Conversions between Qt's value types and those of Relais.

pub mod enum_table;
pub mod layout_values;
pub mod node_properties;
pub mod scene_values;

use cxx_qt_lib::{QColor, QPointF, QRect, QSizeF, QString};
use relais::interaction::{Name, WorldPoint};
use relais::peniko::color::Rgba8;
use relais::raster::PixelRect;
use relais::{Paint, Point, Size, Vec2};

pub trait ToQt {
    type Qt;
    fn to_qt(&self) -> Self::Qt;
}

pub trait FromQt<Qt> {
    fn from_qt(value: &Qt) -> Self;
}

macro_rules! to_qt {
    ($($rust:ty => $qt:ty, |$value:ident| $body:expr;)*) => {$(
        impl ToQt for $rust {
            type Qt = $qt;
            fn to_qt(&self) -> $qt {
                let $value = self;
                $body
            }
        }
    )*};
}

macro_rules! from_qt {
    ($($qt:ty => $rust:ty, |$value:ident| $body:expr;)*) => {$(
        impl FromQt<$qt> for $rust {
            fn from_qt($value: &$qt) -> Self {
                $body
            }
        }
    )*};
}

to_qt! {
    Point => QPointF, |point| QPointF::new(point.x, point.y);
    Vec2 => QPointF, |offset| offset.to_point().to_qt();
    WorldPoint => QPointF, |point| point.xy().to_qt();
    Size => QSizeF, |size| QSizeF::new(size.width, size.height);
    PixelRect => QRect, |rect| QRect::new(rect.x0 as i32, rect.y0 as i32, rect.width() as i32, rect.height() as i32);
    Name => QString, |name| QString::from(name.as_str());
    Rgba8 => QColor, |color| QColor::from_rgba(color.r.into(), color.g.into(), color.b.into(), color.a.into());
    Paint => QColor, |paint| match paint {
        Paint::Solid(color) => color.to_qt(),
        Paint::None | Paint::Gradient(_) => QColor::from_rgba(0, 0, 0, 0),
    };
}

from_qt! {
    QPointF => Point, |point| Point::new(point.x(), point.y());
    QSizeF => Size, |size| Size::new(size.width(), size.height());
    QColor => Rgba8, |color| {
        let alpha = if color.is_valid() { color.alpha() } else { 0 };
        Rgba8::from_u8_array([color.red(), color.green(), color.blue(), alpha].map(|channel| channel as u8))
    };
    // A transparent colour becomes `Paint::None`, so the shape is picked by its outline only.
    QColor => Paint, |color| Paint::from_color_or_none(Rgba8::from_qt(color));
}
