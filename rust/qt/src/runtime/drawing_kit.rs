//! Forwards the scene's drawing calls to a `relais::DrawingKit`, converted to `QPainter`'s types.

use std::pin::Pin;

use cxx::Exception;
use relais::kurbo::{Join, Stroke};
use relais::peniko::{Fill, ImageAlphaType, ImageBrush, ImageFormat};
use relais::scene::{DrawContext, DrawingKit, Pen, Primitive, StyleRef};
use relais::{Affine, BezPath};

use crate::bridge::export_api::ffi;
use crate::bridge::graphic_api::ffi::{PathData, PenData};
use crate::convert::scene_values::{SVG_MITER_JOIN, rect_to_qt};

/// The maximum distance in pixels between an ellipse or an arc and the curves that approximate it.
const TOLERANCE: f64 = 0.01;

/// After the first exception it makes no more calls, except to end the layers that it began.
pub struct CppKit<'a> {
    kit: Pin<&'a mut ffi::DrawingKit>,
    result: Result<(), Exception>,
    open_layer_count: usize,
}

impl<'a> CppKit<'a> {
    pub fn new(kit: Pin<&'a mut ffi::DrawingKit>) -> Self {
        Self { kit, result: Ok(()), open_layer_count: 0 }
    }

    pub fn finish(mut self) -> Result<(), Exception> {
        for _ in 0..self.open_layer_count {
            _ = self.kit.as_mut().pop_layer();
        }
        self.result
    }

    /// Returns whether `call` ran without an exception.
    fn call(&mut self, call: impl FnOnce(Pin<&mut ffi::DrawingKit>) -> Result<(), Exception>) -> bool {
        if self.result.is_ok() {
            self.result = call(self.kit.as_mut());
        }
        self.result.is_ok()
    }
}

impl DrawingKit for CppKit<'_> {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        // A cosmetic pen strokes the path after it has been transformed to pixels.
        let in_pixels = style.stroke.is_some() && style.pen.is_screen_sized();
        let inner = if in_pixels { context.transform } else { Affine::IDENTITY };
        let outer = if in_pixels { Affine::IDENTITY } else { context.transform };
        self.call(|kit| {
            let path = PathData::new(&(inner * to_path(shape, context.transform)), style.fill_rule);
            ffi::kit_path(
                kit,
                &path,
                &style.fill.into(),
                &convert_pen(style, context.pixel_ratio),
                &inner.into(),
                &outer.into(),
            )
        });
    }

    fn image(&mut self, brush: &ImageBrush, context: &DrawContext) {
        let source = &brush.image;
        if source.format.size_in_bytes(source.width, source.height) != Some(source.data.len()) {
            return;
        }
        let is_bgra = source.format == ImageFormat::Bgra8;
        let is_premultiplied = source.alpha_type == ImageAlphaType::AlphaPremultiplied;
        self.call(|kit| {
            let image = ffi::copy_of_bytes(source.data.data(), source.width, source.height, is_bgra, is_premultiplied);
            ffi::kit_image(
                kit,
                &image,
                &rect_to_qt(context.bounds),
                brush.sampler.alpha.into(),
                &context.transform.into(),
            )
        });
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        let shape =
            PathData::new(&clip.map(|clip| transform * to_path(clip, transform)).unwrap_or_default(), Fill::NonZero);
        self.open_layer_count +=
            usize::from(self.call(|kit| ffi::kit_push_layer(kit, clip.is_some(), &shape, opacity.into())));
    }

    fn pop_layer(&mut self) {
        if self.result.is_ok() {
            self.open_layer_count -= 1;
            self.call(|kit| kit.pop_layer());
        }
    }
}

fn to_path(shape: Primitive<'_>, to_pixels: Affine) -> BezPath {
    shape.to_path(TOLERANCE / to_pixels.determinant().abs().sqrt())
}

/// The pen in the units of the path that it strokes, with SVG's rule for miters.
fn convert_pen(style: StyleRef<'_>, pixel_ratio: f64) -> PenData {
    let Stroke { width, dash_pattern, dash_offset, miter_limit, .. } = style.pen.to_stroke(pixel_ratio);
    let pen = Pen { width, cosmetic: false, dashes: dash_pattern.to_vec(), dash_offset, ..style.pen.clone() };
    let data = PenData::new(style.stroke.into(), &pen);
    PenData { join: if pen.join == Join::Miter { SVG_MITER_JOIN } else { data.join }, miter_limit, ..data }
}
