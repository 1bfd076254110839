use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::{Buttons, Config, Event, Pattern};
use relais_models::{Inspection, Layers, LayersChange, Tracker};
use relais_scene::kurbo::Rect;
use relais_scene::{Attachment, Camera, Layout, Shape, Stacking};
use relais_stage::Stage;

fn create_log<T: 'static>() -> (Rc<RefCell<Vec<T>>>, impl Fn(T)) {
    let entries = Rc::new(RefCell::new(Vec::new()));
    (entries.clone(), move |entry| entries.borrow_mut().push(entry))
}

#[test]
fn layers_list_topmost_first_and_follow_the_stage() {
    let stage = Stage::new();
    let rect = stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0)).unwrap();
    let group = stage.root().add_group().unwrap();
    group.add(Shape::text(0.0, 0.0, "Hello\nworld")).unwrap();
    let (changes, listener) = create_log();
    let layers = Layers::new(&stage.root(), listener).unwrap();
    let list_names = || {
        stage.frame();
        let rows = (0..layers.count()).map(|row| layers.get(row).unwrap());
        rows.map(|layer| "-".repeat(layer.depth) + &layer.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(list_names(), "Group Rect");
    assert!(stage.storage().nodes().is_empty());

    layers.set_expanded(0, true).unwrap();
    assert_eq!(changes.take()[..2], [LayersChange::WillInsert(1..2), LayersChange::DidInsert]);
    rect.set_visible(false).unwrap();
    assert_eq!((list_names().as_str(), changes.take()), ("Group -Hello Rect", vec![LayersChange::Changed(2..3)]));

    layers.set_name(2, "door").unwrap();
    layers.move_row(2, 0).unwrap();
    assert_eq!(list_names(), "door Group -Hello");
    assert!(layers.move_row(0, 2).is_err());
    while stage.undo().unwrap() {}
    assert_eq!(list_names(), "Group -Hello Rect");

    rect.set_layer(1).unwrap();
    assert_eq!(list_names(), "Rect Group -Hello");
    group.remove().unwrap();
    assert_eq!((list_names().as_str(), layers.row_of(&rect)), ("Rect", Some(0)));
}

#[test]
fn restacked_layers_are_moved_and_never_removed() {
    let mut random = fastrand::Rng::with_seed(1);
    let stage = Stage::new();
    let graphics: Vec<_> = (0..150).map(|_| stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0)).unwrap()).collect();
    let (changes, listener) = create_log();
    let layers = Layers::new(&stage.root(), listener).unwrap();
    let list_graphics = || (0..layers.count()).map(|row| layers.get(row).unwrap().graphic).collect::<Vec<_>>();
    let mut mirror = list_graphics();
    for restack_count in [1, 2, 5, 20, 200, 3] {
        for _ in 0..restack_count {
            let stacking = random.choice([Stacking::Top, Stacking::Bottom, Stacking::Up]).unwrap();
            random.choice(&graphics).unwrap().restack(stacking).unwrap();
        }
        stage.frame();
        for change in changes.take() {
            match change {
                LayersChange::WillMove { rows, before } if before > rows.end => {
                    mirror[rows.start..before].rotate_left(rows.len())
                }
                LayersChange::WillMove { rows, before } => mirror[before..rows.end].rotate_right(rows.len()),
                LayersChange::DidReorder(new_indexes) => {
                    for (graphic, index) in mirror.clone().into_iter().zip(new_indexes) {
                        mirror[index] = graphic;
                    }
                }
                LayersChange::DidMove | LayersChange::WillReorder | LayersChange::Changed(_) => {}
                other => panic!("unexpected {other:?}"),
            }
        }
        assert_eq!(mirror, list_graphics());
        assert!(mirror.iter().rev().eq(&stage.root().children().unwrap()));
    }
}

#[test]
fn a_tracker_follows_the_graphic_its_group_and_the_camera() {
    let stage = Stage::new();
    let view = stage.add_view().unwrap();
    let group = stage.root().add_group().unwrap();
    view.set_viewport((100.0, 100.0), 2.0).unwrap();
    let rect = group.add(Shape::rect(10.0, 10.0, 20.0, 10.0)).unwrap();
    let (reported_bounds, on_change) = create_log();
    let _tracker = Tracker::new(&view, &rect, on_change).unwrap();
    let run_frame = || {
        stage.frame();
        reported_bounds.take()
    };

    assert_eq!(run_frame(), [Some(Rect::new(10.0, 10.0, 30.0, 20.0))]);
    assert_eq!(run_frame(), []);
    group.translate((5.0, 0.0)).unwrap();
    view.set_camera(Camera { zoom: 2.0, ..Camera::default() }).unwrap();
    assert_eq!(run_frame(), [Some(Rect::new(30.0, 20.0, 70.0, 40.0))]);
    group.set_visible(false).unwrap();
    assert_eq!(run_frame(), [None]);
    group.set_visible(true).unwrap();
    rect.remove().unwrap();
    assert_eq!(run_frame(), []);
}

#[test]
fn a_tracker_has_bounds_only_while_the_graphic_is_effectively_visible() {
    let stage = Stage::new();
    let view = stage.add_view().unwrap();
    let deck = stage.root().add_layout(Layout::deck(0)).unwrap();
    let page = deck.add_group().unwrap();
    let target = page.add(Shape::rect(0.0, 0.0, 20.0, 20.0)).unwrap();
    let label = page.add(Shape::rect(0.0, 0.0, 10.0, 10.0)).unwrap();
    label.attach(Some(Attachment::new(&target))).unwrap();
    let expected = Some(Rect::new(5.0, 5.0, 15.0, 15.0));
    assert_eq!(Tracker::bounds(&view, &label), expected);

    target.set_visible(false).unwrap();
    assert_eq!(Tracker::bounds(&view, &label), None);
    target.set_visible(true).unwrap();
    deck.set_layout(Some(Layout::deck(1))).unwrap();
    assert_eq!(Tracker::bounds(&view, &label), None);
    view.set_root(&page).unwrap();
    assert_eq!(Tracker::bounds(&view, &label), expected);
}

#[test]
fn an_inspection_records_the_routing_result_of_each_interactor() {
    let pattern = b"<statemachine><state name='idle' startstate='true'>
        <transition event_class='MousePressEvent' event_variant='Press' target='down'><condition name='armed'/></transition>
        </state><state name='down'/></statemachine>";
    let config = b"<config><event_variant class='MousePressEvent' name='Press'>
        <attribute name='EventButton' value='LeftMouseButton'/></event_variant></config>";
    let pattern = Pattern::parse("Press.xml", pattern).unwrap();
    let config = Config::parse("c.xml", config).unwrap();
    let stage = Stage::new();
    for (name, layer) in [("armed", 0), ("disarmed", 1)] {
        let node = stage.add_node(name).unwrap();
        node.set_layer(layer).unwrap();
        node.set_interactor(&pattern, &config).unwrap().on_condition("armed", move |_| layer == 0).unwrap();
    }
    let view = stage.add_view().unwrap();
    let inspection = Inspection::new(&view).unwrap();
    (0..5).for_each(|x| _ = view.dispatch(Event::hover((f64::from(x), 0.0))));
    view.dispatch(Event::press(Buttons::LEFT, (5.0, 0.0)));

    let snapshot = inspection.snapshot(0).unwrap();
    let [moves, press] = &snapshot.events[..] else { panic!("{snapshot:?}") };
    assert_eq!((moves.count, &moves.taker, press.taker.as_deref()), (5, &None, Some("Press on armed")));
    assert!(press.verdicts[1].interactor == "Press on disarmed" && press.verdicts[1].why.contains("armed"));
    let first = &snapshot.interactors[0];
    assert_eq!((first.name.as_str(), first.state.as_str(), first.captor), ("Press on armed", "down", true));

    (0..500).for_each(|_| _ = view.dispatch(Event::key_press("A")));
    assert_eq!(inspection.snapshot(0).unwrap().events.len(), 200);
}
