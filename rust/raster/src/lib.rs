//! Renders a Relais scene to pixels and to SVG.
//!
//! A [`Picture`] can be drawn once with [`render`] or [`render_svg`], or be kept on screen by a [`Surface`], which
//! repaints damaged regions on a [`DrawThread`].
//!
//! The value of a pixel depends only on the picture and on the [`Viewport`], never on which other pixels are drawn
//! with it. So a partial repaint equals a full one to the byte, and so does a frame that was reused in a pan.

mod canvas;
mod error;
mod image;
mod picture;
mod pixel_rect;
mod rasterizer;
mod surface;
mod svg;
mod viewport;

pub use error::Error;
pub use image::{Image, render};
pub use picture::{Pass, Picture};
pub use pixel_rect::PixelRect;
pub use surface::{Changes, DrawThread, Frame, Request, Statistics, Surface, Tile};
pub use svg::render_svg;
pub use viewport::Viewport;
