//! Compares the rasterizer with vello_cpu and kurbo on the same shapes.

use std::hint::black_box;

use relais_raster::{DrawThread, Surface, Viewport};
use relais_scene::PaintRef;
use relais_scene::kurbo::{self, Affine, BezPath, Rect, Stroke, StrokeCtx, StrokeOpts};
use relais_scene::peniko::{Color, Fill};
use vello_common::strip_generator::{StripGenerator, StripStorage};
use vello_cpu::{Level, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use crate::shapes::Shapes;

type Case = Box<dyn FnMut()>;

/// vello_cpu's own tolerance.
const TOLERANCE: f64 = 0.25;

/// Calls `run` with the name and the setup function of each case.
pub fn for_each_case(mut run: impl FnMut(&str, &dyn Fn() -> Case)) {
    let sets = [
        ("view", 2100, (1920, 1080), 1.0),
        ("patch", 4, (40, 40), 1.0),
        ("small", 100_000, (1920, 1080), 0.142),
        ("subpixel", 1_000_000, (1920, 1080), 0.045),
    ];
    for (name, count, (width, height), zoom) in sets {
        let shapes = || &*Box::leak(Box::new(Shapes::new(count, f64::from(width) / zoom, f64::from(height) / zoom)));
        run(&format!("{name}/relais"), &|| create_relais_case(shapes(), width, height, zoom));
        run(&format!("{name}/vello_cpu"), &|| create_vello_case(shapes(), width, height, zoom));
        if name == "view" {
            run("view/vello_strips_only", &|| create_strips_case(shapes(), width, height));
            run("view/kurbo_strokes_only", &|| create_strokes_case(shapes()));
        }
    }
}

fn create_relais_case(shapes: &'static Shapes, width: u16, height: u16, zoom: f64) -> Case {
    let thread = DrawThread::new(|| ());
    let mut surface = Surface::new();
    // At a constant zoom the rasterizer would use its mask cache, and vello has no such cache.
    let mut transforms = [zoom, zoom * 1.0001].map(Affine::scale);
    Box::new(move || {
        transforms.reverse();
        let viewport = Viewport { transform: transforms[0], ..Viewport::new(width.into(), height.into()) };
        surface.set_viewport(viewport).unwrap();
        surface.request_frame(&thread, || shapes).unwrap();
        surface.wait_for_frame().unwrap();
    })
}

fn create_paths(shapes: &Shapes) -> Vec<BezPath> {
    shapes.0.iter().map(|shape| shape.primitive().to_path(TOLERANCE)).collect()
}

fn create_stroke(shapes: &Shapes) -> Stroke {
    shapes.0[0].style().pen.to_stroke(1.0)
}

fn create_vello_case(shapes: &'static Shapes, width: u16, height: u16, zoom: f64) -> Case {
    let mut context = RenderContext::new(width, height);
    let mut pixmap = Pixmap::new(width, height);
    let paths = create_paths(shapes);
    let mut resources = Resources::new();
    let settings = RasterizerSettings { target_init: TargetInit::Clear(Color::WHITE), ..Default::default() };
    Box::new(move || {
        context.reset();
        context.set_stroke(create_stroke(shapes));
        for (shape, path) in shapes.0.iter().zip(&paths) {
            context.set_transform(Affine::scale(zoom).pre_translate(shape.position));
            if let PaintRef::Solid(color) = shape.style().fill {
                context.set_paint(Color::from(color));
                context.fill_path(path);
            }
            if let PaintRef::Solid(color) = shape.style().stroke {
                context.set_paint(Color::from(color));
                context.stroke_path(path);
            }
        }
        context.flush();
        context.render_with(&mut pixmap, &mut resources, settings);
    })
}

/// vello's minimum cost at a new zoom: the coverage of outlines that are already stroked, without painting.
fn create_strips_case(shapes: &'static Shapes, width: u16, height: u16) -> Case {
    let mut outlines = Vec::new();
    for (shape, path) in shapes.0.iter().zip(create_paths(shapes)) {
        let transform = Affine::translate(shape.position);
        outlines.push((kurbo::stroke(&path, &create_stroke(shapes), &StrokeOpts::default(), TOLERANCE), transform));
        outlines.extend(shape.style().fill.is_some().then_some((path, transform)));
    }
    let mut generator = StripGenerator::new(width, height, Level::new());
    let mut storage = StripStorage::default();
    Box::new(move || {
        for (outline, transform) in &outlines {
            storage.clear();
            generator.generate_filled_path(outline, Fill::NonZero, *transform, None, &mut storage, None);
        }
    })
}

/// Stroking and flattening with kurbo, without computing coverage.
fn create_strokes_case(shapes: &'static Shapes) -> Case {
    let paths = create_paths(shapes);
    let pen = create_stroke(shapes);
    let mut context = StrokeCtx::default();
    Box::new(move || {
        let mut bounds = Rect::ZERO;
        for path in &paths {
            kurbo::stroke_with(path, &pen, &StrokeOpts::default(), TOLERANCE, &mut context);
            kurbo::flatten(context.output(), TOLERANCE, |line| {
                bounds = bounds.union_pt(line.end_point().unwrap_or_default())
            });
        }
        black_box(bounds);
    })
}
