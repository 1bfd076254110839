//! Shapes like those of `relais-bench`, in a plain list.

use relais_raster::{Pass, Picture};
use relais_scene::kurbo::{Point, Rect, Vec2};
use relais_scene::peniko::Fill;
use relais_scene::peniko::color::Rgba8;
use relais_scene::{DrawContext, DrawingKit, PaintRef, Pen, Primitive, StyleRef};

const HEXAGON: [(f64, f64); 6] = [(1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0)];

static PEN: Pen = Pen::new(1.0);

pub struct Shape {
    kind: usize,
    color: Rgba8,
    pub position: Vec2,
    pub bounds: Rect,
    points: Vec<Point>,
}

impl Shape {
    pub fn primitive(&self) -> Primitive<'_> {
        match self.kind {
            0 => Primitive::Rect(self.bounds),
            1 => Primitive::Ellipse(self.bounds),
            2 => Primitive::Polygon(&self.points),
            _ => Primitive::Polyline(&self.points),
        }
    }

    pub fn style(&self) -> StyleRef<'_> {
        let color = PaintRef::Solid(self.color);
        let black = PaintRef::Solid(Rgba8 { r: 0, g: 0, b: 0, a: 255 });
        let (fill, stroke) = if self.kind == 3 { (PaintRef::None, color) } else { (color, black) };
        StyleRef { fill, fill_rule: Fill::NonZero, stroke, pen: &PEN }
    }
}

pub struct Shapes(pub Vec<Shape>);

impl Shapes {
    /// `count` shapes of 6 to 40 units, scattered over a world of this size.
    pub fn new(count: usize, width: f64, height: f64) -> Self {
        let mut state = 1u64;
        let mut next_unit = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 11) as f64 / (1u64 << 53) as f64
        };
        let shape = |_| {
            let kind = (next_unit() * 4.0) as usize;
            let [r, g, b] = [(); 3].map(|()| (next_unit() * 256.0) as u8);
            let position = Vec2::new(next_unit() * width, next_unit() * height);
            let shape_width = 6.0 + 34.0 * next_unit();
            let shape_height = 6.0 + 34.0 * next_unit();
            let corner = |(x, y): (f64, f64), radius: f64| {
                Point::new(shape_width * (0.5 + radius * x), shape_height * (0.5 + radius * y))
            };
            let points = match kind {
                2 => HEXAGON.map(|direction| corner(direction, 0.3 + 0.2 * next_unit())).to_vec(),
                3 => {
                    (0..12).map(|i| Point::new(shape_width * f64::from(i) / 11.0, shape_height * next_unit())).collect()
                }
                _ => Vec::new(),
            };
            Shape {
                kind,
                color: Rgba8 { r, g, b, a: 255 },
                position,
                bounds: Rect::new(0.0, 0.0, shape_width, shape_height),
                points,
            }
        };
        Self((0..count).map(shape).collect())
    }
}

impl Picture for &Shapes {
    fn draw(&self, kit: &mut dyn DrawingKit, pass: &Pass) -> bool {
        for shape in &self.0 {
            let context = DrawContext::new(pass.transform.pre_translate(shape.position), shape.bounds);
            kit.shape(shape.primitive(), shape.style(), &context);
        }
        true
    }
}
