use std::io::Cursor;

use relais_raster::{Image, Pass, Picture, Viewport};
use relais_scene::kurbo::{Affine, BezPath, Point, Rect};
use relais_scene::peniko::ImageBrush;
use relais_scene::{Damage, DrawContext, DrawingKit, GraphicId, Paint, Primitive, Report, Scene, Shape, Snapshot};
use relais_scene::{Style, StyleRef, TraversalParams};

pub const RED: Paint = Paint::rgb(220, 40, 40);
pub const BLUE: Paint = Paint::rgb(40, 80, 220);
pub const UNBOUNDED_AREA: Rect = Rect::new(-1e9, -1e9, 1e9, 1e9);

pub fn make_square(x: f64, y: f64, side: f64) -> Shape {
    Shape::rect(x, y, side, side).with_style(Style::filled(RED))
}

pub fn create_scene() -> (Scene, GraphicId, TraversalParams) {
    let scene = Scene::new();
    let root = scene.root();
    (scene, root, TraversalParams::new(root))
}

pub fn pick_topmost(scene: &mut Scene, view: &TraversalParams, x: f64, y: f64) -> Option<GraphicId> {
    scene.pick(view, Point::new(x, y), 0.0).unwrap().map(|hit| hit.graphic)
}

/// Runs a frame that has no user code, and returns the damage under `root`.
pub fn run_frame(scene: &mut Scene, root: GraphicId) -> Damage {
    let frame = scene.begin_frame();
    assert_eq!(scene.next_call(&frame), None);
    scene.take_damage(&[root]).remove(0)
}

#[track_caller]
pub fn assert_near(actual: Point, expected: (f64, f64)) {
    assert!(actual.distance(expected.into()) < 1e-6, "{actual:?} is not {expected:?}");
}

#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    Shape { path: BezPath, style: Style, transform: Affine },
    Image(Rect, Affine),
    Push(Option<BezPath>, f32, Affine),
    Pop,
}

#[derive(Default)]
pub struct CallRecorder(pub Vec<Call>);

impl DrawingKit for CallRecorder {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        self.0.push(Call::Shape { path: shape.to_path(1e-4), style: style.to_style(), transform: context.transform });
    }

    fn image(&mut self, _: &ImageBrush, context: &DrawContext) {
        self.0.push(Call::Image(context.bounds, context.transform));
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        self.0.push(Call::Push(clip.map(|clip| clip.to_path(1e-4)), opacity, transform));
    }

    fn pop_layer(&mut self) {
        self.0.push(Call::Pop);
    }
}

pub fn record_calls(scene: &mut Scene, view: &TraversalParams, area: Rect) -> (Vec<Call>, Report) {
    let mut calls = CallRecorder::default();
    let report = scene.draw(view, area, &mut calls);
    (calls.0, report)
}

pub fn make_picture(snapshot: Snapshot, view: TraversalParams) -> impl Picture + Send + 'static {
    move |kit: &mut dyn DrawingKit, pass: &Pass| {
        let view = TraversalParams { transform: pass.transform, pixel_ratio: pass.pixel_ratio, ..view.clone() };
        assert!(snapshot.draw(&view, pass.area, kit).complete);
    }
}

pub fn make_viewport(view: &TraversalParams, width: f64, height: f64) -> Viewport {
    let size = Viewport::new((width * view.pixel_ratio) as u32, (height * view.pixel_ratio) as u32);
    Viewport { transform: view.transform, pixel_ratio: view.pixel_ratio, ..size }
}

pub fn render(scene: &mut Scene, view: &TraversalParams, width: f64, height: f64) -> Image {
    relais_raster::render(&make_picture(scene.snapshot(), view.clone()), &make_viewport(view, width, height)).unwrap()
}

/// `RELAIS_UPDATE_GOLDEN=1` rewrites the file.
pub fn assert_matches_golden(name: &str, image: &Image) {
    let actual = image.to_png().unwrap();
    let path = format!("{}/tests/golden/{name}.png", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("RELAIS_UPDATE_GOLDEN").is_some() {
        std::fs::write(&path, &actual).unwrap();
    }
    let [actual, golden] = [actual, std::fs::read(&path).unwrap()].map(|png| {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    });
    let max_difference = actual.iter().zip(&golden).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(
        actual.len() == golden.len() && max_difference <= Some(8),
        "the picture differs from {path} by {max_difference:?}"
    );
}
