//! The surface of a view, and the hand-over of its frames.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relais_raster::{DrawThread, Image, Pass, Picture, Request, Statistics, Surface, Viewport};
use relais_scene::kurbo::{Rect, Size};
use relais_scene::peniko::color::Rgba8;
use relais_scene::{Damage, DrawingKit, Scene, Snapshot, TraversalParams};

use crate::{Error, Result, View};

pub(super) struct Pixels {
    size: Cell<Size>,
    ratio: Cell<f64>,
    background: Cell<Rgba8>,
    surface: RefCell<Surface>,
    needs_repaint: Cell<bool>,
    has_been_drawn: Cell<bool>,
    /// In device pixels: the damage of the frames being drawn, and that of the last presented frame.
    damage: RefCell<Vec<Rect>>,
    shown_damage: RefCell<Vec<Rect>>,
    /// Whether the current frame, or its placement, has changed since the presenter was last called.
    needs_present: Cell<bool>,
    presenter: RefCell<Option<Rc<dyn Fn()>>>,
}

impl Default for Pixels {
    fn default() -> Self {
        Self {
            size: Cell::default(),
            ratio: Cell::new(1.0),
            background: Cell::new(Viewport::default().background),
            surface: RefCell::default(),
            needs_repaint: Cell::default(),
            has_been_drawn: Cell::default(),
            damage: RefCell::default(),
            shown_damage: RefCell::default(),
            needs_present: Cell::default(),
            presenter: RefCell::default(),
        }
    }
}

impl Pixels {
    pub fn release(&self) {
        self.presenter.take();
        if let Ok(mut surface) = self.surface.try_borrow_mut() {
            *surface = Surface::new();
        }
    }
}

impl View {
    /// Its size in logical pixels. A view with no size draws nothing, which suits an app with an external renderer.
    pub fn size(&self) -> Size {
        self.0.pixels.size.get()
    }

    /// Device pixels to a logical pixel.
    pub fn pixel_ratio(&self) -> f64 {
        self.0.pixels.ratio.get()
    }

    /// Sets its size in logical pixels, and the pixel ratio of its screen.
    pub fn set_viewport(&self, size: impl Into<Size>, pixel_ratio: f64) -> Result {
        let size = size.into();
        if !size.is_finite() || size.min_side() < 0.0 {
            return Err(Error::ViewSize(size));
        }
        if (size, pixel_ratio) != (self.size(), self.pixel_ratio()) {
            self.stage()?;
            self.create_viewport(size, pixel_ratio).check()?;
            self.0.pixels.size.set(size);
            self.0.pixels.ratio.set(pixel_ratio);
            self.request_present();
            if let Some((world, margin)) = self.0.early_fit.take().filter(|_| self.awaits_first_frame()) {
                self.fit_rect(world, margin)?;
            }
        }
        Ok(())
    }

    /// The background colour, which is white by default.
    pub fn background(&self) -> Rgba8 {
        self.0.pixels.background.get()
    }

    /// Sets the background colour, which may be transparent.
    pub fn set_background(&self, color: Rgba8) {
        if self.0.pixels.background.replace(color) != color {
            self.request_present();
        }
    }

    /// Sets the callback that runs in each frame in which the view has new pixels, or has moved its camera.
    pub fn on_present(&self, presenter: impl Fn() + 'static) {
        self.0.pixels.presenter.replace(Some(Rc::new(presenter)));
        self.request_present();
    }

    /// Borrows the surface, so that a presenter can take its pixels.
    pub fn with_surface<T>(&self, access: impl FnOnce(&mut Surface) -> T) -> Result<T> {
        Ok(access(&mut *self.0.pixels.surface.try_borrow_mut().map_err(|_| Error::AlreadyBorrowed("surface"))?))
    }

    /// A copy of the current frame.
    pub fn image(&self) -> Result<Image> {
        self.with_surface(|surface| surface.frame().to_image())
    }

    /// Statistics of all drawing so far.
    pub fn counters(&self) -> Result<Statistics> {
        self.with_surface(|surface| surface.statistics())
    }

    /// The parts of the view, in logical pixels, that changes to the scene damaged in the frame that was last presented.
    pub fn damage(&self) -> Vec<Rect> {
        self.0
            .pixels
            .shown_damage
            .borrow()
            .iter()
            .map(|rect| rect.scale_from_origin(self.pixel_ratio().recip()))
            .collect()
    }

    /// Makes the next frame draw every pixel again. No edit requires this.
    pub fn request_repaint(&self) {
        self.0.pixels.needs_repaint.set(true);
        self.request_present();
    }

    pub(super) fn awaits_first_frame(&self) -> bool {
        !self.0.pixels.has_been_drawn.get()
    }

    pub(super) fn request_present(&self) {
        self.0.pixels.needs_present.set(true);
        if let Ok(stage) = self.stage() {
            stage.request_frame();
        }
    }

    pub(crate) fn draw(&self, scene: &mut Scene, damage: &[Damage; 2], thread: &DrawThread) -> Result {
        let pixels = &self.0.pixels;
        pixels.has_been_drawn.update(|before| before || !self.size().is_zero_area());
        let layers = self.get_roots().map(|root| TraversalParams { root, ..self.viewpoint() });
        self.with_surface(|surface| {
            // The damage is kept for the next frame even if this one fails.
            let taken = surface.take_frame();
            let resized = surface.set_viewport(self.create_viewport(self.size(), self.pixel_ratio()));
            if pixels.needs_repaint.take() || resized.is_err() {
                surface.damage_all();
            }
            let mut rects = pixels.damage.borrow_mut();
            let previous_count = rects.len();
            rects.extend(
                layers.iter().zip(damage).flat_map(|(layer, damage)| damage.in_view(layer, surface.watched_area())),
            );
            rects[previous_count..].iter().for_each(|rect| surface.damage(*rect));
            let request = surface.request_frame(thread, || Layers { snapshot: scene.snapshot(), layers });
            if !matches!((&taken, &request), (Ok(false), Ok(Request::Idle | Request::Drawing))) {
                pixels.needs_present.set(true);
            }
            taken.and(resized).and(request).map(drop)
        })?
        .map_err(Error::from)
    }

    pub(crate) fn wait_for_pixels(&self) -> Result {
        let waited = self.with_surface(Surface::wait_for_frame)?;
        if !matches!(waited, Ok(false)) {
            self.0.pixels.needs_present.set(true);
        }
        Ok(waited.map(drop)?)
    }

    pub(crate) fn present(&self) {
        let pixels = &self.0.pixels;
        if pixels.needs_present.get() {
            pixels.shown_damage.swap(&pixels.damage);
            pixels.damage.borrow_mut().clear();
        }
        let presenter = self.0.pixels.presenter.borrow().clone();
        if pixels.needs_present.take()
            && let Some(presenter) = presenter
            && let Ok(stage) = self.stage()
        {
            stage.run_callback(&*presenter);
        }
    }

    fn create_viewport(&self, size: Size, pixel_ratio: f64) -> Viewport {
        let device = (size * pixel_ratio).ceil();
        Viewport {
            transform: TraversalParams::new(self.get_roots()[0]).with_camera(&self.camera(), pixel_ratio).transform,
            pixel_ratio,
            background: self.background(),
            ..Viewport::new(device.width as u32, device.height as u32)
        }
    }
}

/// Subtrees of a snapshot that are drawn over each other, the first at the bottom.
pub(crate) struct Layers<const N: usize> {
    pub snapshot: Snapshot,
    pub layers: [TraversalParams; N],
}

impl<const N: usize> Picture for Layers<N> {
    fn draw(&self, kit: &mut dyn DrawingKit, pass: &Pass) -> bool {
        self.layers.iter().fold(true, |complete, layer| {
            let Pass { transform, pixel_ratio, budget, .. } = *pass;
            let layer = TraversalParams { transform, pixel_ratio, budget, ..layer.clone() };
            self.snapshot.draw(&layer, pass.area, kit).complete && complete
        })
    }
}
