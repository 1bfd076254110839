//! Views with roots and cameras of their own, and custom graphics.

use std::cell::Cell;
use std::rc::Rc;

use relais_scene::kurbo::{Rect, Size};
use relais_scene::{Paint, Primitive, Shape, Style};
use relais_stage::{Result, Stage, View};

const RED: Paint = Paint::rgb(255, 0, 0);

fn add_view(stage: &Stage, ratio: f64) -> Result<View> {
    let view = stage.add_view()?;
    view.set_viewport((200.0, 100.0), ratio).map(|()| view)
}

fn is_red(view: &View, x: u32, y: u32) -> Result<bool> {
    view.stage()?.finish_frame();
    Ok(view.image()?.color(x, y).is_some_and(|color| Paint::from(color) == RED))
}

#[test]
fn each_view_redraws_only_its_own_damage() -> Result {
    let stage = Stage::new();
    let group = stage.root().add_group()?;
    let inside = group.add(Shape::rect(10.0, 10.0, 10.0, 10.0).with_style(Style::filled(RED)))?;
    let outside = stage.add(Shape::rect(100.0, 10.0, 10.0, 10.0).with_fill(RED))?;
    stage.root().add_instance(&inside)?.set_position((0.0, 50.0))?;
    let whole = add_view(&stage, 1.0)?;
    let part = add_view(&stage, 2.0)?;
    part.set_root(&group)?;
    part.pan_by((5.0, 0.0))?;
    stage.finish_frame();
    let count_allocations = |(view, allocations): (View, relais_scene::Allocations)| (view, allocations.total());
    assert_eq!(
        inside.allocations()?.into_iter().map(count_allocations).collect::<Vec<_>>(),
        [(whole.clone(), 2), (part.clone(), 1)]
    );

    let count_frames = || Ok::<_, relais_stage::Error>([whole.counters()?.frames, part.counters()?.frames]);
    let before = count_frames()?;
    outside.translate((1.0, 0.0))?;
    stage.finish_frame();
    assert_eq!(count_frames()?, [before[0] + 1, before[1]]);

    inside.translate((2.0, 0.0))?;
    assert!(is_red(&part, 53, 30)? && !is_red(&part, 33, 30)? && is_red(&whole, 21, 65)?);
    assert_eq!((part.damage(), whole.damage().len()), (vec![Rect::new(14.5, 9.5, 27.5, 20.5)], 2));
    Ok(())
}

#[test]
fn a_moved_end_redraws_an_arrow_once_and_nothing_follows() -> Result {
    let stage = Stage::new();
    let start = stage.add_point((10.0, 10.0))?;
    stage.add(Shape::arrow(&start, (150.0, 50.0)).with_stroke(RED, 4.0))?;
    let view = add_view(&stage, 1.0)?;
    stage.finish_frame();
    let frames = view.counters()?.frames;

    start.set_position((10.0, 50.0))?;
    assert!(is_red(&view, 20, 50)? && !stage.needs_frame());
    let version = stage.version()?;
    stage.finish_frame();
    assert_eq!((view.counters()?.frames, stage.version()?), (frames + 1, version));
    Ok(())
}

#[test]
fn a_view_keeps_its_root_alive_until_it_closes() -> Result {
    let stage = Stage::new();
    let shape = stage.add(Shape::rect(0.0, 0.0, 10.0, 10.0).with_fill(RED))?;
    let view = add_view(&stage, 1.0)?;
    view.set_root(&shape)?;
    shape.remove()?;
    assert!(is_red(&view, 5, 5)?);
    view.close();
    assert!(!shape.is_valid());
    Ok(())
}

#[test]
fn a_camera_is_a_versioned_object() -> Result {
    let stage = Stage::new();
    let view = add_view(&stage, 1.0)?;
    let camera = view.camera_id()?.object();
    let version = || stage.with_scene(|scene| Ok(scene.versions().version(camera)?));
    let before = version()?;
    view.pan_by((0.0, 0.0))?;
    assert_eq!(version()?, before);
    view.zoom_by(2.0, (10.0, 10.0))?;
    assert!(version()? > before);
    Ok(())
}

#[test]
fn a_custom_graphic_follows_undo_and_drops_its_painter_when_freed() -> Result {
    let stage = Stage::new();
    let view = add_view(&stage, 1.0)?;
    let paints = Rc::new(Cell::new(0));
    let counter = paints.clone();
    let custom = stage.root().add_custom((10.0, 10.0), move |picture, size| {
        counter.set(counter.get() + 1);
        picture.draw(Primitive::Rect(size.to_rect()), &Style::filled(RED));
        Ok(())
    })?;
    assert!(is_red(&view, 5, 5)? && !stage.needs_frame());

    let journal = custom.with_scene(|scene, id| {
        scene.open_journal();
        scene.set_size(id, Size::new(30.0, 10.0)).map(|()| scene.close_journal())
    })?;
    assert!(is_red(&view, 25, 5)?);
    stage.with_scene(|scene| journal.map(|journal| scene.revert(journal)).transpose())?;
    assert!(!is_red(&view, 25, 5)? && is_red(&view, 5, 5)?);
    assert_eq!(paints.get(), 3);

    custom.remove()?;
    stage.frame();
    assert_eq!(Rc::strong_count(&paints), 1);
    assert!(custom.need_redraw().is_err() && stage.root().need_redraw().is_err());
    Ok(())
}

#[test]
fn a_fit_before_the_first_frame_waits_for_the_size() -> Result {
    let stage = Stage::new();
    stage.add(Shape::rect(500.0, 500.0, 20.0, 10.0).with_style(Style::filled(RED)))?;
    let view = stage.add_view()?;
    let panned = stage.add_view()?;
    view.fit_rect(Rect::new(500.0, 500.0, 520.0, 510.0), 0.0)?;
    panned.fit(0.0)?;
    panned.pan_by((1.0, 0.0))?;
    stage.finish_frame();
    for size in [(200.0, 0.0), (100.0, 30.0), (200.0, 100.0)] {
        view.set_viewport(size, 1.0)?;
        panned.set_viewport(size, 1.0)?;
    }
    assert!(is_red(&view, 1, 1)? && is_red(&view, 198, 98)?);
    view.set_viewport((400.0, 200.0), 1.0)?;
    assert_eq!((view.camera().zoom, panned.camera().zoom), (10.0, 1.0));
    Ok(())
}
