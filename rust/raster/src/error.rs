//! The errors of rendering.

use relais_scene::kurbo::Affine;

use crate::Viewport;

/// The reason why a picture was not drawn or encoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The size exceeds [`Viewport::MAX_SIDE`] or [`Viewport::MAX_PIXELS`].
    #[error(
        "the viewport is too large: `width` and `height` must be at most {} and their product at most {}, got {width} x {height}",
        Viewport::MAX_SIDE,
        Viewport::MAX_PIXELS
    )]
    TooLarge {
        /// The requested width.
        width: u32,
        /// The requested height.
        height: u32,
    },
    /// The size of an SVG document exceeds [`Viewport::MAX_SVG_SIDE`].
    #[error(
        "render_svg(): the viewport is too large: `width` and `height` must be at most {}, got {width} x {height}",
        Viewport::MAX_SVG_SIDE
    )]
    SvgTooLarge {
        /// The requested width.
        width: u32,
        /// The requested height.
        height: u32,
    },
    /// The viewport's transform contains a NaN or an infinity.
    #[error("the viewport's `transform` must be finite, got {:?}", .0.as_coeffs())]
    Transform(Affine),
    /// The viewport's pixel ratio is not positive and finite.
    #[error("the pixel ratio (an export's `scale`) must be a positive number, got {0}")]
    PixelRatio(f64),
    /// The traversal of the picture exceeded its budget.
    #[error("the scene has too many occurrences in view: the traversal budget was exceeded")]
    OverBudget,
    /// Drawing panicked with this message. The last complete frame stays current.
    #[error("drawing panicked: {0}")]
    Panicked(String),
    /// The draw thread could not be spawned.
    #[error("cannot start the draw thread: {0}")]
    Thread(std::io::Error),
    /// The image could not be encoded.
    #[error("to_png(): cannot encode an image of {width} x {height} pixels: {source}")]
    Png {
        /// The width of the image.
        width: u32,
        /// The height of the image.
        height: u32,
        /// The encoder's error.
        source: png::EncodingError,
    },
}
