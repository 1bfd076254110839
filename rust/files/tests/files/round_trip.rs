use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use relais_files::Document;
use relais_interaction::Pattern;
use relais_scene::kurbo::{Affine, BezPath, Cap, Point, Rect};
use relais_scene::peniko::{Color, Gradient, ImageAlphaType, ImageData, ImageFormat};
use relais_scene::*;
use relais_stage::Stage;

use crate::{VERSION_1, load_json, render, to_json};

/// An operation code, two indexes into the existing graphics, and numeric arguments.
type Step = (u8, usize, usize, [f64; 4]);

const EXTREME_NUMBERS: &[f64] =
    &[0.0, -0.0, 1.0, 50.0, 5e-324, 1e-300, 1e39, 1e160, 1e308, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];

fn create_shape(kind: usize, [x, y, width, height]: [f64; 4]) -> Shape {
    let corners = [(x, y), (width, height), (y, width)].map(Point::from);
    let color = Paint::rgba(x as u8, y as u8, width as u8, 255 - height as u8);
    let shape = match kind % 10 {
        0 => Shape::rect(x, y, width, height),
        1 => Shape::ellipse(x, y, width, height),
        2 => Shape::new(Geometry::RoundedRect((width, height).into(), x / 9.0)),
        3 => Shape::line(corners[0], corners[1]),
        4 => Shape::polyline(corners),
        5 => Shape::polygon(corners),
        6 => {
            let mut path = BezPath::new();
            path.move_to((height, x));
            path.curve_to(corners[0], corners[1], corners[2]);
            path.close_path();
            Shape::path(path)
        }
        7 => Shape::marker((x, y), MarkerShape::Triangle, width / 5.0),
        8 => {
            let data = vec![x as u8, y as u8, 9, 200, 1, 2, 3, 4].into();
            let image = ImageData {
                data,
                format: ImageFormat::Bgra8,
                alpha_type: ImageAlphaType::AlphaPremultiplied,
                width: 2,
                height: 1,
            };
            Shape::new(Geometry::Image(std::sync::Arc::new(image.into()), (width, height).into()))
        }
        _ => {
            let draw =
                |picture: &mut Picture| picture.draw(Primitive::Polygon(&corners), &Style::filled(color.clone()));
            Shape::picture(x, y, Picture::record(draw))
        }
    };
    shape.with_fill(color)
}

/// Many steps are rejected, as cycles or as the wrong kind; the test ignores those errors.
fn apply_step(
    scene: &mut Scene,
    ids: &mut Vec<GraphicId>,
    (operation, first_index, second_index, numbers): Step,
) -> Result<()> {
    let first = ids[first_index % ids.len()];
    let second = ids[second_index % ids.len()];
    let parent = if scene.kind(first)? == Kind::Group { first } else { scene.root() };
    let [x, y, width, height] = numbers;
    let transform = Affine::rotate(x / 300.0) * Affine::scale(0.5 + y / 100.0);
    match operation {
        0..=5 => ids.push(scene.add(parent, create_shape(second_index, numbers))?),
        6 | 7 => ids.push(scene.add_group(parent)?),
        8 => ids.push(scene.add_instance(parent, second)?),
        9 => ids.push(scene.add(parent, Shape::arrow(second, ids[(first_index + second_index) % ids.len()]))?),
        10 => {
            let edge = scene.add_child(parent, second)?;
            scene.set_edge_transform(edge, transform.then_translate((width, height).into()))?;
            scene.set_inherit(edge, Inherit { scale: x < y, rotation: x < width })?;
        }
        11 => scene.attach(first, Some(Attachment { offset: (x, y).into(), ..Attachment::new(second) }))?,
        12 => {
            let points = [scene.add_point((x, y))?, scene.add_point((width, height))?];
            ids.push(scene.add(parent, Shape::arrow(points[0], (y, x)))?);
            scene.bind_points(second, &points)?;
        }
        13 => {
            let style = scene.add_style(create_shape(0, numbers).style)?;
            scene.use_style(first, style).and(scene.use_style(second, style))?;
        }
        14 => {
            let gradient = Gradient::new_radial((x, y), width as f32).with_stops([Color::WHITE, Color::BLACK]);
            let pen = Pen { cap: Cap::Round, ..Pen::new(x / 20.0).with_dashes([1.0 + y, 3.0]) };
            scene.set_style(first, Style::stroked(gradient, 1.0).with_pen(pen))?;
        }
        15 => scene.transform_by(first, transform)?,
        16 => scene.set_opacity(first, x as f32 / 100.0).and(scene.set_layer(second, (y - 50.0) as i32))?,
        17 => scene.set_clip(first, Some(Clip::Ellipse(Rect::new(x, y, width, height))))?,
        18 => scene.set_visible(first, x < 50.0).and(scene.set_pickable(second, false))?,
        19 => ids.push(scene.add(parent, Shape::text(x, y, Text::new("Tür <&> \"a\"\nb").wrapped(1.0 + width)))?),
        20 => scene.set_layout(parent, Some([Layout::hbox(), Layout::vbox(), Layout::deck(1)][second_index % 3]))?,
        21 => {
            let item = LayoutItem { width: Extent::flexible(0.0, x, f64::INFINITY), ..LayoutItem::AUTO };
            scene.add_item(parent, second, item)?;
        }
        22 => scene.set_locked(first, true)?,
        _ => scene.remove(first)?,
    }
    Ok(())
}

/// Describes each graphic through the getters of the scene, independently of the file format.
fn describe_graphics(stage: &Stage) -> Vec<String> {
    let describe = |scene: &mut Scene| {
        let mut lines = vec![format!("{} graphics", scene.graphic_count())];
        let mut stack = vec![scene.root()];
        while let Some(id) = stack.pop() {
            let flags = (scene.is_visible(id)?, scene.is_pickable(id)?, scene.layer(id)?, scene.opacity(id)?);
            let edges = scene.edges_to(id)?.count();
            let links = (scene.is_locked(id)?, edges, scene.bound_points(id)?.len(), scene.followers(id)?.len());
            // The extremes of a curve are recomputed, which may change their last digit.
            let bounds = scene.bounds(id)?;
            let geometry = (scene.kind(id)?, [bounds.x0, bounds.y0, bounds.x1, bounds.y1], scene.transform(id)?);
            lines.push(format!("{flags:?} {links:?} {geometry:.6?} {:?}", scene.style(id).ok()).replace("-0.0", "0.0"));
            stack.extend(scene.children(id)?);
        }
        Ok(lines)
    };
    stage.with_scene(describe).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn save_then_load_gives_the_same_stage_and_pixels(
        steps in prop::collection::vec((0..24_u8, 0..99_usize, 0..99_usize, prop::array::uniform4(0.0..100.0)), 0..50),
    ) {
        let stage = Stage::new();
        let mut ids = vec![stage.root().id()];
        steps.into_iter().for_each(|step| _ = stage.with_scene(|scene| apply_step(scene, &mut ids, step)));

        let saved = to_json(&stage);
        let copy = load_json(&saved);
        prop_assert_eq!(describe_graphics(&copy), describe_graphics(&stage));
        prop_assert_eq!(to_json(&copy), saved);
        prop_assert!(render(&copy) == render(&stage));
    }

    #[test]
    fn whatever_a_save_writes_from_extreme_numbers_loads(
        steps in prop::collection::vec(
            (0..24_u8, 0..99_usize, 0..99_usize, prop::array::uniform4(prop::sample::select(EXTREME_NUMBERS))),
            0..50,
        ),
    ) {
        let stage = Stage::new();
        let mut ids = vec![stage.root().id()];
        steps.into_iter().for_each(|step| _ = stage.with_scene(|scene| apply_step(scene, &mut ids, step)));
        match Document::of(&stage).unwrap().to_json() {
            Ok(json) => Document::parse("a.json", &json).unwrap().load_into(&Stage::new()).unwrap(),
            Err(error) => prop_assert!(error.to_string().contains("a coordinate has overflowed"), "{error}"),
        }
    }
}

#[test]
fn deep_nesting_and_sharing_give_one_entry_per_graphic() {
    let stage = Stage::new();
    let nest = |scene: &mut Scene| {
        let mut inner = scene.create(Shape::rect(0.0, 0.0, 1.0, 1.0))?;
        for level in 0..30_000 {
            let outer = scene.create_group();
            (0..if level < 60 { 2 } else { 1 }).try_for_each(|_| scene.add_child(outer, inner).map(drop))?;
            scene.release(std::mem::replace(&mut inner, outer));
        }
        scene.add_child(scene.root(), inner)
    };
    stage.with_scene(nest).unwrap();
    let saved = to_json(&stage);
    assert_eq!(saved.matches("\"is\"").count(), 30_002);
    assert!(to_json(&load_json(&saved)) == saved);
}

#[test]
fn a_repeated_load_frees_the_previous_content() {
    let stage = load_json(VERSION_1);
    let document = Document::parse("a.json", VERSION_1.as_bytes()).unwrap();
    let before = (describe_graphics(&stage), to_json(&stage));
    let style = stage.with_scene(|scene| scene.used_style(scene.children(scene.root())?.next().unwrap())).unwrap();
    stage.root().set_position((5.0, 5.0)).unwrap();
    stage.add_node("stray").unwrap();
    document.load_into(&stage).unwrap();
    assert_eq!((describe_graphics(&stage), to_json(&stage)), before);
    assert!(stage.with_scene(|scene| Ok(scene.shared_style(style.unwrap()).is_err())).unwrap());
}

#[test]
fn nodes_without_a_graphic_keep_their_interactors() {
    let pattern = Pattern::parse("a.xml", b"<statemachine><state name='a' startstate='true'/></statemachine>").unwrap();
    let stage = Stage::new();
    let nodes = ["landmarks", "ruler"].map(|name| stage.add_node(name).unwrap());
    nodes.iter().for_each(|node| _ = node.set_interactor(&pattern, &Default::default()).unwrap());
    Document::parse("a.json", VERSION_1.as_bytes()).unwrap().load_into(&stage).unwrap();
    assert!(nodes.iter().all(|node| node.interactor().unwrap().is_some()));
    assert_eq!((nodes[0].layer(), stage.storage().nodes().len()), (Ok(4), 3));
}

#[test]
fn an_arrow_to_an_unsaved_graphic_keeps_its_position() {
    let stage = Stage::new();
    let outside = stage.with_scene(|scene| scene.create(Shape::rect(50.0, 0.0, 10.0, 10.0))).unwrap();
    stage.add(Shape::arrow((0.0, 5.0), outside)).unwrap();
    assert!(to_json(&stage).contains(r#""to":{"at":[50.0,5.0]}"#));
}

#[test]
fn a_follower_of_an_unsaved_graphic_stays_excluded_from_layouts() {
    for is_nested in [false, true] {
        let stage = Stage::new();
        let add_follower = |scene: &mut Scene| {
            let outside = scene.create(Shape::rect(50.0, 70.0, 10.0, 10.0))?;
            let row = scene.add_group(scene.root())?;
            scene.set_layout(row, Some(Layout::hbox()))?;
            let parent = if is_nested { scene.add_group(row)? } else { row };
            scene.add(parent, Shape::rect(0.0, 0.0, 20.0, 20.0))?;
            let follower = scene.add_group(parent)?;
            scene.add(follower, Shape::rect(3.0, 5.0, 8.0, 8.0))?;
            scene.attach(follower, Some(Attachment::new(outside)))?;
            scene.add(row, Shape::ellipse(0.0, 0.0, 20.0, 20.0))?;
            Ok(outside)
        };
        let outside = stage.with_scene(add_follower).unwrap();
        stage.mark_clean();
        let json = to_json(&stage);
        let loaded = load_json(&json);
        assert_eq!(to_json(&loaded), json);
        assert!(render(&loaded) == render(&stage), "nested: {is_nested}");

        stage
            .with_scene(|scene| {
                scene.release(outside);
                Ok(())
            })
            .unwrap();
        assert!(!stage.graphic(outside).is_valid());
        assert_eq!((to_json(&stage), stage.is_clean()), (json, true));
        assert!(render(&loaded) == render(&stage), "nested: {is_nested}");
    }
}

#[test]
fn loaded_nodes_in_a_deck_keep_their_visibility_and_the_stage_stays_clean() {
    for (is_follower, is_overridden) in [(true, false), (false, false), (true, true), (false, true)] {
        let stage = Stage::new();
        let add_deck = |scene: &mut Scene| {
            let deck = scene.add_group(scene.root())?;
            scene.set_layout(deck, Some(Layout::deck(0)))?;
            let page = scene.add(deck, Shape::rect(0.0, 0.0, 9.0, 9.0))?;
            let named = scene.add(deck, Shape::ellipse(0.0, 0.0, 9.0, 9.0))?;
            scene.add(scene.root(), Shape::arrow((50.0, 50.0), named))?;
            scene.attach(named, is_follower.then(|| Attachment::new(page))).map(|()| named)
        };
        let node = stage.graphic(stage.with_scene(add_deck).unwrap()).node().unwrap();
        node.set_name("named").unwrap();
        stage.finish_frame();
        node.set_visible(is_follower != is_overridden).unwrap();
        let json = to_json(&stage);
        for loaded in [Stage::new(), stage] {
            Document::parse("a.json", json.as_bytes()).unwrap().load_into(&loaded).unwrap();
            loaded.finish_frame();
            assert_eq!((&to_json(&loaded), loaded.is_clean()), (&json, true));
        }
    }
}

#[test]
fn saving_marks_clean_and_loading_starts_a_new_history() {
    use relais_files::Files;

    let stage = Stage::new();
    let file = tempfile::NamedTempFile::new().unwrap();
    let edit = || stage.transact("Add", || stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0))).unwrap();
    edit();
    stage.save(file.path()).unwrap();
    assert!(stage.history().is_clean);
    edit();
    stage.load(file.path()).unwrap();
    assert!(stage.history().is_clean && !stage.undo().unwrap());
    assert_eq!(stage.root().children().unwrap().len(), 1);
}
