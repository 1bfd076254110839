//! Random input over all tools.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relais_interaction::{Buttons, Modifiers, Point};
use relais_scene::kurbo::Affine;
use relais_scene::{Attachment, Paint, Shape};
use relais_tools::StockTool;

use crate::fixture::ToolFixture;

const KEYS: [&str; 11] =
    ["Escape", "Delete", "Backspace", "Return", "Space", "Space", "ArrowLeft", "ArrowDown", "Z", "Y", "A"];

#[derive(Clone, Debug)]
enum Operation {
    EnableTool(usize),
    Hover(f64, f64),
    /// Moves to a graphic in the overlay, which is usually a handle.
    HoverOverlay(usize),
    Button(Buttons),
    Drag(f64, f64),
    DoubleClick,
    Hold(Modifiers),
    Key(usize),
    Wheel(f64),
    Finger(u32, bool),
    Interrupt,
    Undo,
    Redo,
}

fn create_operation_strategy() -> impl Strategy<Value = Operation> {
    let point = || (0.0..300.0, 0.0..300.0);
    let held = [Modifiers::empty(), Modifiers::empty(), Modifiers::SHIFT, Modifiers::CTRL, Modifiers::ALT];
    prop_oneof![
        3 => (0..14_usize).prop_map(Operation::EnableTool),
        8 => point().prop_map(|(x, y)| Operation::Hover(x, y)),
        4 => (0..64_usize).prop_map(Operation::HoverOverlay),
        6 => Just(Operation::Button(Buttons::LEFT)),
        1 => prop::sample::select(vec![Buttons::RIGHT, Buttons::MIDDLE]).prop_map(Operation::Button),
        8 => point().prop_map(|(x, y)| Operation::Drag(x, y)),
        1 => Just(Operation::DoubleClick),
        2 => prop::sample::select(held.to_vec()).prop_map(Operation::Hold),
        4 => (0..KEYS.len()).prop_map(Operation::Key),
        1 => (-200.0..200.0).prop_map(Operation::Wheel),
        4 => (0..2_u32, any::<bool>()).prop_map(|(id, lifts)| Operation::Finger(id, lifts)),
        1 => prop::sample::select(vec![Operation::Interrupt, Operation::Undo, Operation::Redo]),
    ]
}

fn populate_scene(fixture: &ToolFixture) {
    let first = fixture.add_box(20.0, 20.0, 90.0, 60.0);
    let second = fixture.add_box(180.0, 30.0, 80.0, 80.0);
    fixture.stage.add(Shape::arrow(&first, &second)).unwrap();
    let label = fixture.add_box(0.0, 0.0, 20.0, 10.0);
    label.with_scene(|scene, id| scene.attach(id, Some(Attachment::new(first.id())))).unwrap();
    fixture.add_box(120.0, 120.0, 40.0, 40.0).set_locked(true).unwrap();
    let group = fixture.stage.root().add_group().unwrap();
    let fill = Paint::rgb(0, 0, 255);
    let polygon =
        group.add(Shape::polygon([(0.0, 0.0), (60.0, 10.0), (50.0, 70.0), (0.0, 50.0)]).with_fill(fill.clone()));
    group.add(Shape::ellipse(60.0, 0.0, 40.0, 30.0).with_fill(fill)).unwrap();
    group.with_scene(|scene, id| scene.transform_by(id, Affine::new([1.2, 0.4, -0.3, 1.1, 50.0, 170.0]))).unwrap();
    fixture.stage.root().add_instance(&polygon.unwrap()).unwrap().set_position((200.0, 180.0)).unwrap();
}

/// Plays operations through the fixture's driver.
struct RandomUser {
    fixture: ToolFixture,
    position: Point,
    pressed_buttons: Buttons,
    is_space_down: bool,
}

impl RandomUser {
    fn toggle_button(&mut self, button: Buttons) {
        self.pressed_buttons.toggle(button);
        let driver = self.fixture.driver.use_button(button);
        _ = if self.pressed_buttons.contains(button) { driver.press(self.position) } else { driver.release() };
    }

    fn move_pointer(&mut self, position: Point) {
        self.position = position;
        self.fixture.driver.move_to(position);
    }

    fn apply(&mut self, operation: &Operation) {
        let stage = self.fixture.stage.clone();
        let view = self.fixture.view.clone();
        let driver = &self.fixture.driver;
        match *operation {
            Operation::EnableTool(enabled_index) => {
                for (index, tool) in view.dispatcher().tools().unwrap()[2..].iter().enumerate() {
                    tool.set_enabled(index == enabled_index).unwrap();
                }
            }
            Operation::Hover(x, y) => self.move_pointer((x, y).into()),
            Operation::HoverOverlay(index) => {
                let position = view.overlay().with_scene(|scene, overlay| {
                    let children: Vec<_> = scene.children(overlay)?.collect();
                    children.get(index % children.len().max(1)).map(|id| scene.position(*id)).transpose()
                });
                if let Some(world) = position.unwrap() {
                    self.move_pointer(view.camera().to_view(world));
                }
            }
            Operation::Button(button) => self.toggle_button(button),
            Operation::Drag(x, y) => {
                if !self.pressed_buttons.contains(Buttons::LEFT) {
                    self.toggle_button(Buttons::LEFT);
                }
                self.move_pointer((x, y).into());
                self.toggle_button(Buttons::LEFT);
            }
            Operation::DoubleClick => {
                self.pressed_buttons.remove(Buttons::LEFT);
                driver.use_button(Buttons::LEFT).double_click(self.position);
            }
            Operation::Hold(modifiers) => _ = driver.hold(modifiers),
            Operation::Key(index) if KEYS[index] == "Space" => {
                self.is_space_down = !self.is_space_down;
                _ = if self.is_space_down { driver.key_down("Space") } else { driver.key_up("Space") };
            }
            Operation::Key(index) => _ = driver.type_key(KEYS[index]),
            Operation::Wheel(delta) => _ = driver.wheel(self.position, delta / 120.0),
            Operation::Finger(id, lifts) => {
                driver.touch(id, (self.position.y + f64::from(id) * 40.0, self.position.x));
                if lifts {
                    driver.lift(id);
                }
            }
            Operation::Interrupt => driver.interrupt(),
            Operation::Undo => _ = stage.undo().unwrap(),
            Operation::Redo => _ = stage.redo().unwrap(),
        }
        stage.frame();
    }

    /// Releases all buttons, fingers and keys without an interruption, which would hide a stuck tool.
    fn release_all(&mut self) {
        self.fixture.driver.hold(Modifiers::empty());
        self.pressed_buttons.iter().for_each(|button| self.toggle_button(button));
        (0..2).for_each(|id| _ = self.fixture.driver.lift(id));
        self.fixture.driver.key_up("Space");
        if self.fixture.view.dispatcher().grab_owner().is_some_and(|tool| tool.is_grabbing().unwrap()) {
            self.fixture.type_key("Escape");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undoing_everything_restores_the_stage_and_no_tool_is_stuck(steps in prop::collection::vec(create_operation_strategy(), 1..150)) {
        let fixture = ToolFixture::new();
        populate_scene(&fixture);
        for (index, kind) in StockTool::iter_all().enumerate() {
            fixture.view.add_tool(&*kind.create()).unwrap().set_enabled(index < 2).unwrap();
        }
        let first = fixture.describe_scene();
        let mut user = RandomUser { fixture, position: Point::ZERO, pressed_buttons: Buttons::empty(), is_space_down: false };
        steps.iter().for_each(|step| user.apply(step));
        user.release_all();

        let fixture = user.fixture;
        prop_assert_eq!(fixture.take_errors(), [""; 0]);
        fixture.assert_idle();
        let last = fixture.describe_scene();
        let undone = std::iter::from_fn(|| fixture.stage.undo().unwrap().then_some(())).count();
        prop_assert_eq!(fixture.describe_scene(), first);
        (0..undone).for_each(|_| assert!(fixture.stage.redo().unwrap()));
        prop_assert_eq!(fixture.describe_scene(), last);
    }
}
