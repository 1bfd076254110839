//! The scenes, each of which grows with `n`.

use relais::files::Document;
use relais::peniko::{Blob, Color, Gradient, ImageAlphaType, ImageData, ImageFormat};
use relais::scene::{GraphicId, Layout};
use relais::{Config, Event, EventClass, Paint, Pattern, Point, Result, Shape};

use crate::Run;

type Scene = fn(&mut Run) -> Result;

pub const ALL: [(&str, Scene); 11] = [
    ("pile", pile),
    ("polyline", polyline),
    ("text", text),
    ("image", image),
    ("gradients", gradients),
    ("graph", graph),
    ("deep", deep),
    ("shared", shared),
    ("layout", layout),
    ("document", document),
    ("interactors", interactors),
];

const BLACK: Paint = Paint::rgb(0, 0, 0);

/// Ellipses of 6 to 40 units in a square of this side.
fn random_ellipses(run: &mut Run, count: usize, side: f64) -> Vec<Shape> {
    let shape = |_| {
        let fill = Paint::rgba(run.random(256.0) as u8, run.random(256.0) as u8, 128, 200);
        let shape = Shape::ellipse(run.random(side), run.random(side), 6.0 + run.random(34.0), 6.0 + run.random(34.0));
        shape.with_fill(fill).with_stroke(BLACK, 1.0)
    };
    (0..count).map(shape).collect()
}

/// The side of a square with the density of the reference scene.
fn reference_side(count: usize) -> f64 {
    32.0 * (count as f64).sqrt()
}

fn build(run: &mut Run, shapes: Vec<Shape>) -> Result<Vec<GraphicId>> {
    run.measure_once("build", |run| run.stage.root().add_all(shapes))
}

/// Zooms, and drags a small square over the shapes at a point of the view.
fn measure_navigation(run: &mut Run) -> Result {
    let pivot = Point::new(200.0, 200.0);
    run.measure_median("zoom_step", |run, sign| run.view.zoom_by(1.02f64.powf(sign), pivot))?;
    let square = run.stage.add(Shape::rect(pivot.x, pivot.y, 20.0, 20.0).with_fill(BLACK))?;
    run.stage.finish_frame();
    run.measure_median("drag_step", |_, sign| square.translate((sign, sign)))?;
    run.measure_median("pick", |run, _| run.view.pick_nearest(pivot - relais::Vec2::new(9.0, 9.0), 3.0).map(drop))
}

/// Everything overlaps in 400 x 400 pixels.
fn pile(run: &mut Run) -> Result {
    let shapes = random_ellipses(run, run.n, 400.0);
    build(run, shapes)?;
    measure_navigation(run)
}

/// One noisy signal across the view.
fn polyline(run: &mut Run) -> Result {
    let step = 1920.0 / run.n as f64;
    let point = |x: f64| (x, 400.0 + 300.0 * (x / 40.0).sin() + run.random(30.0));
    let line = Shape::polyline((0..(1920.0 / step) as u32).map(|index| f64::from(index) * step).map(point));
    build(run, vec![line.with_stroke(BLACK, 1.0)])?;
    measure_navigation(run)
}

/// `n` characters, in lines of 50.
fn text(run: &mut Run) -> Result {
    let line = |index: usize| {
        let content = format!("{index:05} Sphinx of black quartz, judge my vow, please");
        Shape::text((index % 6) as f64 * 320.0, (index / 6) as f64 * 16.0, content.as_str())
    };
    run.measure_once("build", |run| run.stage.root().add_all((0..run.n / 50).map(line)))?;
    measure_navigation(run)?;
    run.view.fit(0.0)?;
    run.measure_median("fit_repaint", |run, _| {
        run.view.request_repaint();
        Ok(())
    })
}

/// One image of 200 `n` pixels.
fn image(run: &mut Run) -> Result {
    let side = (200.0 * run.n as f64).sqrt() as u32;
    let bytes: Vec<_> =
        (0..side * side).flat_map(|index| (index.wrapping_mul(0x9e37_79b1) | 0xff << 24).to_le_bytes()).collect();
    let format = ImageFormat::Rgba8;
    let alpha_type = ImageAlphaType::Alpha;
    let image = ImageData { data: Blob::from(bytes), format, alpha_type, width: side, height: side };
    build(run, vec![Shape::image(0.0, 0.0, image)])?;
    measure_navigation(run)
}

fn gradients(run: &mut Run) -> Result {
    let gradient = Paint::from(Gradient::new_linear((0.0, 0.0), (30.0, 30.0)).with_stops([Color::WHITE, Color::BLACK]));
    let shapes = random_ellipses(run, run.n, reference_side(run.n))
        .into_iter()
        .map(|shape| shape.with_fill(gradient.clone()))
        .collect();
    build(run, shapes)?;
    measure_navigation(run)
}

/// `n` arrows between random pairs of `n` / 20 nodes.
fn graph(run: &mut Run) -> Result {
    let shapes = random_ellipses(run, run.n / 20, 3.0 * reference_side(run.n / 20));
    let nodes = run.stage.root().add_all(shapes)?;
    let mut arrow = |index: usize| {
        let from = index % nodes.len();
        Shape::arrow(nodes[from], nodes[(from + 1 + run.random(nodes.len() as f64 - 1.0) as usize) % nodes.len()])
    };
    let arrows = (0..nodes.len() * 20).map(&mut arrow).collect();
    build(run, arrows)?;
    run.measure_median("move_node", |run, sign| run.stage.graphic(nodes[0]).translate((sign, sign)))?;
    measure_navigation(run)
}

/// Groups nested `n` deep.
fn deep(run: &mut Run) -> Result {
    let leaf = run.measure_once("build", |run| {
        let innermost = (0..run.n).try_fold(run.stage.root(), |outer, _| outer.add_group())?;
        innermost.add(Shape::rect(10.0, 10.0, 20.0, 20.0).with_fill(BLACK))
    })?;
    run.measure_median("move_leaf", |_, sign| leaf.translate((sign, sign)))
}

/// `n` instances of one group.
fn shared(run: &mut Run) -> Result {
    let root = run.stage.root();
    let side = 2.0 * reference_side(run.n);
    let source = root.add_group()?;
    let parts = source.add_all(random_ellipses(run, 4, 20.0))?;
    run.measure_once("build", |run| {
        (0..run.n).try_for_each(|_| root.add_instance(&source)?.set_position((run.random(side), run.random(side))))
    })?;
    run.measure_median("edit_source", |run, sign| run.stage.graphic(parts[0]).translate((sign, sign)))?;
    measure_navigation(run)
}

/// A column of rows of 100 boxes.
fn layout(run: &mut Run) -> Result {
    let root = run.stage.root().id();
    let row_count = run.n / 100;
    let first = run.measure_once("build", |run| {
        run.stage.with_scene(|scene| {
            let column = scene.add_layout(root, Layout::vbox())?;
            let mut first = None;
            for _ in 0..row_count {
                let row = scene.add_layout(column, Layout::hbox())?;
                let boxes = scene.add_all(row, vec![Shape::rect(0.0, 0.0, 18.0, 18.0).with_stroke(BLACK, 1.0); 100])?;
                first.get_or_insert(boxes[0]);
            }
            Ok(first.unwrap_or(root))
        })
    })?;
    run.measure_median("resize_first", |run, sign| run.stage.graphic(first).set_size((19.0 + sign, 19.0 + sign)))
}

/// Editor operations on a whole document.
fn document(run: &mut Run) -> Result {
    let shapes = random_ellipses(run, run.n, reference_side(run.n));
    let all: Vec<_> = run.stage.root().add_all(shapes)?.into_iter().map(|id| run.stage.graphic(id)).collect();
    run.stage.finish_frame();
    run.measure_once("select_all", |run| run.stage.select(&all))?;
    run.measure_once("move_all", |run| {
        run.stage.transact("Move", || all.iter().try_for_each(|shape| shape.translate((5.0, 5.0))))
    })?;
    run.measure_once("undo", |run| run.stage.undo())?;
    run.measure_once("export_png", |run| run.view.export()?.encode("view.png"))?;
    let json = run.measure_once("save", |run| {
        Ok(Document::of(&run.stage).and_then(|document| document.to_json()).expect("the stage must serialize"))
    })?;
    run.measure_once("load", |run| {
        Document::parse("stage.json", &json)
            .and_then(|document| document.load_into(&run.stage))
            .expect("the saved JSON must load");
        Ok(())
    })?;
    let svg = run.measure_once("export_svg", |run| {
        run.stage.export()?.with_area((0.0, 0.0), (reference_side(run.n), reference_side(run.n))).to_svg()
    })?;
    run.measure_once("import_svg", |run| {
        let imported = Document::parse_svg("stage.svg", svg.as_bytes())
            .and_then(|(document, _)| document.add_to(&run.stage.root()));
        Ok(imported.expect("the exported SVG must import"))
    })
    .map(drop)
}

/// `n` shapes, each with an interactor that handles the moves over it.
fn interactors(run: &mut Run) -> Result {
    let pattern = Pattern::builder("hover").start_state("Idle").on(EventClass::MOVE, "*", "Idle").when("overNode");
    let pattern = pattern.build()?;
    let config = Config::default();
    let shapes = random_ellipses(run, run.n, reference_side(run.n));
    run.measure_once("build", |run| {
        for id in run.stage.root().add_all(shapes)? {
            run.stage.graphic(id).node()?.set_interactor(&pattern, &config)?;
        }
        Ok(())
    })?;
    run.measure_median("1000_hovers", |run, _| {
        for _ in 0..1000 {
            let position = (run.random(1920.0), run.random(1080.0));
            run.view.dispatch(Event::new(EventClass::MOVE, position));
        }
        Ok(())
    })
}
