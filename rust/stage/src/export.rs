//! Draws a stage, or what a view shows, to a file or to an app's own kit.

use std::path::Path;

use relais_base::file_io::write_atomically;
use relais_raster::{Image, Pass, Picture, Viewport, render, render_svg};
use relais_scene::kurbo::{Affine, Point, Rect, Size};
use relais_scene::peniko::color::Rgba8;
use relais_scene::{DrawingKit, GraphicId, Primitive, Scene, Snapshot, TraversalParams};

use crate::view::Layers;
use crate::{Error, Result, Stage, View};

/// A scene whose longer side is shorter than this, in units, is enlarged by default.
const MIN_SCENE_SIDE: f64 = 2.0;
/// The longer side, in pixels, to which such a scene is enlarged.
const ENLARGED_SIDE: f64 = 1024.0;
/// The longer side, in pixels, to which a scene is reduced by default if it exceeds the limits of the format.
const REDUCED_SIDE: f64 = 8192.0;

/// The scene as it was at one moment, and how to frame it. It can be sent to another thread.
///
/// ```
/// use relais_scene::{Paint, Shape};
/// use relais_stage::Stage;
///
/// let stage = Stage::new();
/// stage.add(Shape::ellipse(10.0, 10.0, 40.0, 20.0).with_fill(Paint::rgb(255, 0, 0)))?;
/// let export = stage.export()?.with_area((0.0, 0.0), (60.0, 40.0)).with_scale(2.0);
/// assert_eq!(export.to_image()?.width(), 120);
/// assert!(export.to_svg()?.contains("#ff0000"));
/// # Ok::<(), relais_stage::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Export {
    snapshot: Snapshot,
    /// Its transform leads to logical pixels.
    viewpoint: TraversalParams,
    size: Size,
    scale: f64,
    background: Rgba8,
    /// Replaces the transform and the size of a very small or very large scene, until an area or a scale is set.
    fit: Option<Fit>,
}

/// A zoom, and the bounds of the scene in pixels at that zoom.
#[derive(Clone, Copy)]
struct Fit {
    zoom: f64,
    bounds: Rect,
}

impl Fit {
    /// `None` if the scene, whose bounds at a zoom of 1 are `bounds`, needs no other zoom.
    fn compute(scene: &mut Scene, root: GraphicId, bounds: Rect) -> relais_scene::Result<Option<Self>> {
        // At this zoom, the markers and cosmetic pens that pad `bounds` are negligible.
        const PROBE_ZOOM: f64 = (1u64 << 60) as f64;
        // Larger bounds are not probed, to save a traversal: no marker pads a small scene that far.
        const MAX_PROBED_SIDE: f64 = 256.0;
        let side = bounds.size().max_side();
        let zoom = if Viewport::new(bounds.width() as u32, bounds.height() as u32).check().is_err() {
            REDUCED_SIDE / side
        } else if side <= MAX_PROBED_SIDE {
            let probed_side = scene.drawn_bounds(root, PROBE_ZOOM)?.size().max_side();
            let grows_with_zoom = probed_side > 2.0 * side;
            if !grows_with_zoom || probed_side / PROBE_ZOOM >= MIN_SCENE_SIDE {
                return Ok(None);
            }
            ENLARGED_SIDE * PROBE_ZOOM / probed_side
        } else {
            return Ok(None);
        };
        Ok(Some(Self { zoom, bounds: scene.drawn_bounds(root, zoom)?.expand() }))
    }
}

impl Stage {
    /// All of the scene on white, at one pixel to a unit. Unless an area or a scale is set, a scene of less than 2
    /// units is enlarged to 1,024 pixels, and one that exceeds the limits of the format is reduced to 8,192.
    pub fn export(&self) -> Result<Export> {
        self.recompute()?;
        self.paint_dirty_graphics()?;
        let root = self.root().id();
        self.with_scene(|scene| {
            let bounds = scene.drawn_bounds(root, 1.0)?.expand();
            Ok(Export {
                snapshot: scene.snapshot(),
                viewpoint: TraversalParams {
                    transform: Affine::translate(-bounds.origin().to_vec2()),
                    ..TraversalParams::new(root)
                },
                size: bounds.size(),
                scale: 1.0,
                background: Viewport::default().background,
                fit: Fit::compute(scene, root, bounds)?,
            })
        })
    }
}

impl View {
    /// What the view shows, at its pixel ratio, without the handles and highlights of its tools.
    pub fn export(&self) -> Result<Export> {
        let stage = self.stage()?;
        stage.recompute()?;
        stage.paint_dirty_graphics()?;
        Ok(Export {
            snapshot: stage.with_scene(|scene| Ok(scene.snapshot()))?,
            viewpoint: self.viewpoint().with_camera(&self.camera(), 1.0),
            size: self.size(),
            scale: self.pixel_ratio(),
            background: self.background(),
            fit: None,
        })
    }
}

impl Export {
    /// Shows this rectangle of the world, upright and at a zoom of 1.
    pub fn with_area(mut self, origin: impl Into<Point>, size: impl Into<Size>) -> Self {
        self.viewpoint.transform = Affine::translate(-origin.into().to_vec2());
        Self { size: size.into(), fit: None, ..self }
    }

    /// Sets the pixel ratio, which enlarges everything but hairlines.
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, fit: None, ..self }
    }

    /// Sets the background colour, which may be transparent.
    pub fn with_background(self, background: Rgba8) -> Self {
        Self { background, ..self }
    }

    /// The size in pixels, and the transform from the world to them.
    pub fn viewport(&self) -> Result<Viewport> {
        let viewport = self.create_viewport(self.fit)?;
        viewport.check()?;
        Ok(viewport)
    }

    /// Draws it with the same rasterizer as the screen.
    pub fn to_image(&self) -> Result<Image> {
        Ok(render(&self.create_picture(), &self.viewport()?)?)
    }

    /// Draws it as an SVG document, which holds nothing that lies outside the exported area or is clipped away.
    pub fn to_svg(&self) -> Result<String> {
        let fit = self.fit.filter(|fit| fit.zoom > 1.0 || self.size.max_side() > f64::from(Viewport::MAX_SVG_SIDE));
        let viewport = self.create_viewport(fit)?;
        let exact_size = self.size * self.scale;
        if fit.is_some() || exact_size == exact_size.ceil() {
            return Ok(render_svg(&self.create_picture(), &viewport)?);
        }
        Ok(render_svg(&ClippedPicture { picture: self.create_picture(), clip: exact_size.to_rect() }, &viewport)?)
    }

    /// Makes the calls for all that lies in [`Self::viewport`], without the background. The kit may change the stage.
    pub fn draw(&self, kit: &mut dyn DrawingKit) -> Result {
        let Viewport { width, height, transform, pixel_ratio, .. } = self.viewport()?;
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let complete = self.create_picture().draw(kit, &Pass { transform, pixel_ratio, area, budget: None });
        if complete { Ok(()) } else { Err(relais_raster::Error::OverBudget.into()) }
    }

    /// The content for a file of this name, which ends in `.png` or `.svg`.
    pub fn encode(&self, file_name: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = file_name.as_ref();
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(self.to_image()?.to_png()?),
            Some(extension) if extension == "svg" => Ok(self.to_svg()?.into_bytes()),
            _ => Err(Error::ExportFormat(path.to_owned())),
        }
    }

    /// Writes a `.png` or `.svg` file. The write is atomic, so a failure leaves an existing file unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        Ok(write_atomically(path, &self.encode(path)?)?)
    }

    fn create_viewport(&self, fit: Option<Fit>) -> Result<Viewport> {
        let (transform, size) = match fit {
            Some(Fit { zoom, bounds }) => {
                (Affine::scale(zoom).then_translate(-bounds.origin().to_vec2()), bounds.size())
            }
            None => (self.viewpoint.transform.then_scale(self.scale), (self.size * self.scale).ceil()),
        };
        let width = size.width as u32;
        let height = size.height as u32;
        let viewport = Viewport { width, height, transform, pixel_ratio: self.scale, background: self.background };
        if width == 0 || height == 0 {
            // An invalid scale or area also gives an empty size, and has a more specific error.
            viewport.check()?;
            return Err(Error::NothingToExport);
        }
        Ok(viewport)
    }

    fn create_picture(&self) -> Layers<1> {
        Layers { snapshot: self.snapshot.clone(), layers: [self.viewpoint.clone()] }
    }
}

/// A picture that is clipped to an area whose size is not a whole number of pixels, since the viewport's is rounded up.
struct ClippedPicture {
    picture: Layers<1>,
    /// In device pixels.
    clip: Rect,
}

impl Picture for ClippedPicture {
    fn draw(&self, kit: &mut dyn DrawingKit, pass: &Pass) -> bool {
        kit.push_layer(Some(Primitive::Rect(self.clip)), 1.0, Affine::IDENTITY);
        let is_complete = self.picture.draw(kit, pass);
        kit.pop_layer();
        is_complete
    }
}
