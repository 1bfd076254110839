//! Pictures for the tests, and an independent reference renderer.

use std::sync::Arc;

use relais_raster::{Image, Pass, Picture, Viewport};
use relais_scene::kurbo::{self, Affine, BezPath, Cap, Join, Point, Rect, Shape as _};
use relais_scene::peniko::color::Rgba8;
use relais_scene::peniko::{Blob, Color, Fill, Gradient, ImageAlphaType, ImageBrush, ImageData, ImageFormat};
use relais_scene::{DrawContext, DrawingKit, Glyph, GlyphOutline, GlyphRun, Paint, Pen, Primitive, Style};
use vello_common::paint::{ImageSource, PaintType};
use vello_cpu::{Pixmap, RenderContext, Resources};

pub const RED: Paint = Paint::rgb(255, 0, 0);
pub const BLACK: Paint = Paint::rgb(0, 0, 0);

pub struct Random(pub u64);

impl Random {
    pub fn next_below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb) >> 11) % limit
    }

    pub fn next_in_range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.next_below(1 << 40) as f64 / (1u64 << 40) as f64
    }

    pub fn choose<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.next_below(choices.len() as u64) as usize].clone()
    }

    pub fn next_point(&mut self, size: f64) -> Point {
        Point::new(self.next_in_range(0.0, size), self.next_in_range(0.0, size))
    }

    pub fn next_color(&mut self) -> Rgba8 {
        let [r, g, b] = [(); 3].map(|()| self.next_below(256) as u8);
        Rgba8 { r, g, b, a: self.choose(&[255, 255, 140]) }
    }

    pub fn next_geometry(&mut self, size: f64) -> Geometry {
        let rect = Rect::new(0.0, 0.0, self.next_in_range(0.3, 1.0) * size, self.next_in_range(0.3, 1.0) * size);
        let count = self.choose(&[3, 5, 24]);
        let points: Vec<_> = (0..count).map(|_| self.next_point(size)).collect();
        match self.next_below(6) {
            0 => Geometry::Rect(rect),
            1 => Geometry::RoundedRect(rect, size / 8.0),
            2 => Geometry::Ellipse(rect),
            3 => Geometry::Polyline(points),
            4 => Geometry::Polygon(points),
            _ => {
                let mut path = BezPath::new();
                path.move_to(points[0]);
                path.curve_to(self.next_point(size), self.next_point(size), points[1]);
                path.quad_to(self.next_point(size), points[2]);
                if self.next_below(2) == 0 {
                    path.close_path();
                }
                Geometry::Path(path)
            }
        }
    }

    fn next_paint(&mut self, size: f64) -> Paint {
        let stops = [self.next_color(), self.next_color()].map(Color::from);
        match self.next_below(10) {
            0 => Paint::None,
            1 => Gradient::new_linear((0.0, 0.0), (size, size / 2.0)).with_stops(stops).into(),
            2 => Gradient::new_radial((size / 2.0, size / 3.0), size as f32).with_stops(stops).into(),
            _ => self.next_color().into(),
        }
    }

    fn next_style(&mut self, size: f64) -> Style {
        let pen = Pen {
            width: self.choose(&[0.0, 1.0, 2.5, size / 10.0]),
            cosmetic: self.next_below(5) == 0,
            cap: self.choose(&[Cap::Butt, Cap::Round, Cap::Square]),
            join: self.choose(&[Join::Bevel, Join::Round, Join::Miter]),
            dashes: self.choose(&[vec![], vec![], vec![], vec![9.0, 5.0], vec![7.0]]),
            dash_offset: self.next_in_range(-5.0, 5.0),
            ..Pen::default()
        };
        let fill_rule = self.choose(&[Fill::NonZero, Fill::EvenOdd]);
        Style { fill: self.next_paint(size), fill_rule, stroke: self.next_paint(size), pen }
    }

    fn next_transform(&mut self, world: f64) -> Affine {
        let rotation = Affine::rotate(self.next_in_range(0.0, 6.0));
        let linear =
            self.choose(&[Affine::IDENTITY, Affine::IDENTITY, rotation, rotation.pre_scale_non_uniform(1.5, -0.6)]);
        linear.then_translate(self.next_point(world).to_vec2() - kurbo::Vec2::new(20.0, 20.0))
    }

    /// A random kind of item, with one of `sizes`, at a random position in a square of side `world`.
    pub fn next_item(&mut self, world: f64, sizes: &[f64]) -> Item {
        let size = self.choose(sizes);
        let transform = self.next_transform(world);
        match self.next_below(12) {
            0 => Item::Image(create_checkerboard(8, 2), Rect::new(0.0, 0.0, size, size), transform),
            2 | 3 => {
                let path = self.next_geometry(1.0).primitive().to_path(1e-3);
                let outline =
                    Arc::new(GlyphOutline { id: self.next_below(1 << 50), bounds: path.bounding_box(), path });
                let mut glyph = |_| Glyph { outline: outline.clone(), offset: self.next_point(40.0).to_vec2() };
                let run =
                    GlyphRun { glyphs: (0..6).map(&mut glyph).collect(), size: size / 2.0, text: "glyphs".into() };
                Item::Glyphs(run, self.next_color().into(), transform)
            }
            1 => {
                let clip = self.choose(&[true, true, false]).then(|| self.next_geometry(world / 2.0));
                let items = (0..4).map(|_| self.next_item(world / 2.0, sizes)).collect();
                Item::Layer(clip, self.choose(&[1.0, 0.6]), transform, items)
            }
            _ => Item::Shape(self.next_geometry(size), self.next_style(size), transform),
        }
    }
}

/// A square image of blue and translucent yellow squares.
pub fn create_checkerboard(side: u32, square: u32) -> ImageBrush {
    let color = |i: u32| {
        if (i % side / square + i / side / square).is_multiple_of(2) { [0, 0, 255, 255] } else { [255, 255, 0, 200] }
    };
    let data = Blob::from((0..side * side).flat_map(color).collect::<Vec<u8>>());
    ImageBrush::new(ImageData {
        data,
        format: ImageFormat::Rgba8,
        alpha_type: ImageAlphaType::Alpha,
        width: side,
        height: side,
    })
}

#[derive(Clone, Debug)]
pub enum Geometry {
    Rect(Rect),
    RoundedRect(Rect, f64),
    Ellipse(Rect),
    Polyline(Vec<Point>),
    Polygon(Vec<Point>),
    Path(BezPath),
}

impl Geometry {
    pub fn primitive(&self) -> Primitive<'_> {
        match self {
            Self::Rect(rect) => Primitive::Rect(*rect),
            Self::RoundedRect(rect, radius) => Primitive::RoundedRect(*rect, *radius),
            Self::Ellipse(rect) => Primitive::Ellipse(*rect),
            Self::Polyline(points) => Primitive::Polyline(points),
            Self::Polygon(points) => Primitive::Polygon(points),
            Self::Path(path) => Primitive::Path(path),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Geometry, Style, Affine),
    Image(ImageBrush, Rect, Affine),
    Glyphs(GlyphRun, Paint, Affine),
    Layer(Option<Geometry>, f32, Affine, Vec<Item>),
}

impl Item {
    pub fn shape(geometry: Geometry, style: Style) -> Self {
        Self::Shape(geometry, style, Affine::IDENTITY)
    }

    pub fn square(x: f64, y: f64, side: f64) -> Self {
        Self::shape(Geometry::Rect(Rect::new(x, y, x + side, y + side)), Style::filled(RED))
    }

    fn draw(&self, kit: &mut dyn DrawingKit, outer: Affine, pixel_ratio: f64) {
        let create_context =
            |transform: &Affine, bounds| DrawContext { pixel_ratio, ..DrawContext::new(outer * *transform, bounds) };
        match self {
            Self::Shape(geometry, style, transform) => {
                kit.shape(
                    geometry.primitive(),
                    style.as_ref(),
                    &create_context(transform, geometry.primitive().bounds()),
                );
            }
            Self::Glyphs(run, paint, transform) => {
                kit.glyphs(run, paint.as_ref(), &create_context(transform, Rect::ZERO))
            }
            Self::Image(image, bounds, transform) => kit.image(image, &create_context(transform, *bounds)),
            Self::Layer(clip, opacity, transform, items) => {
                kit.push_layer(clip.as_ref().map(Geometry::primitive), *opacity, outer * *transform);
                items.iter().for_each(|item| item.draw(kit, outer * *transform, pixel_ratio));
                kit.pop_layer();
            }
        }
    }

    fn draw_with_vello(&self, context: &mut RenderContext, outer: Affine, pixel_ratio: f64, samples: usize) {
        let mut fill = |path: &BezPath, rule, paint: &Paint, paint_transform| {
            match paint {
                Paint::None => return,
                Paint::Solid(color) => context.set_paint(Color::from(*color)),
                Paint::Gradient(gradient) => context.set_paint((**gradient).clone()),
            }
            context.set_fill_rule(rule);
            context.set_paint_transform(paint_transform);
            context.fill_path(path);
        };
        match self {
            Self::Shape(geometry, style, transform) => {
                let transform = outer * *transform;
                let path = geometry.primitive().to_path(1e-4);
                if !matches!(geometry, Geometry::Polyline(_)) {
                    fill(&(transform * &path), style.fill_rule, &style.fill, transform);
                }
                let pen = style.pen.to_stroke(pixel_ratio);
                let stroke = |path: BezPath| kurbo::stroke(path, &pen, &kurbo::StrokeOpts::default(), 1e-3);
                let outline = if style.pen.is_screen_sized() {
                    // The pen is measured in the final pixels, not in the samples.
                    Affine::scale(samples as f64) * stroke(transform.then_scale(1.0 / samples as f64) * path)
                } else {
                    transform * stroke(path)
                };
                fill(&outline, Fill::NonZero, &style.stroke, transform);
            }
            Self::Glyphs(run, paint, transform) => {
                for glyph in &run.glyphs {
                    fill(
                        &(outer * *transform * run.glyph_transform(glyph) * &glyph.outline.path),
                        Fill::NonZero,
                        paint,
                        outer,
                    );
                }
            }
            Self::Image(brush, bounds, transform) => {
                let image = ImageSource::from_peniko_image_data(&brush.image);
                context.set_paint(PaintType::Image(vello_cpu::Image { image, sampler: brush.sampler }));
                context.set_paint_transform(outer * transform.pre_scale(bounds.width() / f64::from(brush.image.width)));
                context.fill_path(&(outer * *transform * bounds.to_path(0.1)));
            }
            Self::Layer(clip, opacity, transform, items) => {
                let clip = clip.as_ref().map(|clip| outer * *transform * clip.primitive().to_path(1e-4));
                context.set_fill_rule(Fill::NonZero);
                context.push_layer(clip.as_ref(), None, Some(*opacity), None, None);
                items.iter().for_each(|item| item.draw_with_vello(context, outer * *transform, pixel_ratio, samples));
                context.pop_layer();
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Items(pub Arc<Vec<Item>>);

impl Items {
    pub fn new(items: impl IntoIterator<Item = Item>) -> Self {
        Self(Arc::new(items.into_iter().collect()))
    }

    pub fn render(&self, viewport: &Viewport) -> Image {
        relais_raster::render(self, viewport).unwrap()
    }

    /// Renders with vello_cpu at 64 samples per pixel.
    pub fn render_reference(&self, viewport: &Viewport) -> Vec<u32> {
        self.render_with_vello(viewport, 8)
    }

    /// Renders with vello_cpu at `samples` x `samples` samples per pixel.
    pub fn render_with_vello(&self, viewport: &Viewport, samples: usize) -> Vec<u32> {
        let width = viewport.width as usize;
        let height = viewport.height as usize;
        let size = [width, height].map(|side| (side * samples) as u16);
        let mut context = RenderContext::new(size[0], size[1]);
        let mut pixmap = Pixmap::new(size[0], size[1]);
        context.set_paint(Color::from(viewport.background));
        context.fill_rect(&Rect::new(0.0, 0.0, size[0].into(), size[1].into()));
        let transform = viewport.transform.then_scale(samples as f64);
        self.0.iter().for_each(|item| item.draw_with_vello(&mut context, transform, viewport.pixel_ratio, samples));
        context.flush();
        context.render(&mut pixmap, &mut Resources::new());
        let mut sums = vec![[samples * samples / 2; 4]; width * height];
        for (index, sample) in pixmap.data().iter().enumerate() {
            let sum = &mut sums[index / (width * samples * samples) * width + index / samples % width];
            *sum = [
                sum[0] + sample.a as usize,
                sum[1] + sample.r as usize,
                sum[2] + sample.g as usize,
                sum[3] + sample.b as usize,
            ];
        }
        sums.iter().map(|sum| u32::from_be_bytes(sum.map(|channel| (channel / samples / samples) as u8))).collect()
    }
}

impl Picture for Items {
    fn draw(&self, kit: &mut dyn DrawingKit, pass: &Pass) -> bool {
        self.0.iter().for_each(|item| item.draw(kit, pass.transform, pass.pixel_ratio));
        true
    }
}

/// The mean and the maximum, over all pixels, of the largest difference in a channel.
pub fn compute_difference(a: &[u32], b: &[u32]) -> (f64, u8) {
    assert_eq!(a.len(), b.len());
    let get_max_channel_difference =
        |(a, b): (&u32, &u32)| (0..4).map(|i| a.to_le_bytes()[i].abs_diff(b.to_le_bytes()[i])).max().unwrap();
    let each = || a.iter().zip(b).map(get_max_channel_difference);
    (each().map(f64::from).sum::<f64>() / a.len() as f64, each().max().unwrap())
}
