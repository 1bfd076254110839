//! A stage with one view and a gesture driver, and the assertions that apply to every tool.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use relais_interaction::{Event, Interactor, Modifiers, Point};
use relais_scene::kurbo::Rect;
use relais_scene::{Kind, Paint, Shape};
use relais_stage::{Graphic, Stage, Tool, View};
use relais_testing::Driver;

pub type Coordinates = (f64, f64);

/// The device that presses, moves and releases.
#[derive(Clone, Copy)]
pub enum PointerDevice {
    Mouse(Modifiers),
    Finger,
}

pub const MOUSE: PointerDevice = PointerDevice::Mouse(Modifiers::empty());

/// The id of the finger that [`PointerDevice::Finger`] uses.
pub const FINGER_ID: u32 = 7;

#[track_caller]
pub fn assert_near(actual: Rect, expected: [f64; 4]) {
    let corners = [actual.x0, actual.y0, actual.x1, actual.y1];
    assert!(corners.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{actual:?} is not {expected:?}");
}

pub fn get_bounds(graphic: &Graphic) -> Rect {
    graphic.with_scene(|scene, id| scene.world_bounds(id)).unwrap()
}

pub fn get_points(graphic: &Graphic) -> Vec<Coordinates> {
    let round = |value: f64| (value * 1e6).round() / 1e6;
    graphic
        .with_scene(|scene, id| scene.points(id))
        .unwrap()
        .iter()
        .map(|position| (round(position.x), round(position.y)))
        .collect()
}

pub struct ToolFixture {
    pub stage: Stage,
    pub view: View,
    pub driver: Driver,
    errors: Rc<RefCell<Vec<String>>>,
}

impl ToolFixture {
    pub fn new() -> Self {
        let stage = Stage::new();
        let errors = Rc::<RefCell<Vec<String>>>::default();
        let sink = errors.clone();
        stage.on_error(move |error| sink.borrow_mut().push(error.into()));
        let view = stage.add_view().unwrap();
        Self { driver: Driver::new(&view), view, stage, errors }
    }

    pub fn with_tool(tool: &impl Tool) -> (Self, Interactor) {
        let fixture = Self::new();
        let tool = fixture.view.add_tool(tool).unwrap();
        (fixture, tool)
    }

    pub fn add_box(&self, x: f64, y: f64, width: f64, height: f64) -> Graphic {
        self.stage.add(Shape::rect(x, y, width, height).with_fill(Paint::rgb(255, 0, 0))).unwrap()
    }

    pub fn take_errors(&self) -> Vec<String> {
        self.errors.take()
    }

    /// Plays a gesture, runs a frame and asserts that no error was reported. Returns whether an event was taken.
    #[track_caller]
    pub fn play(&self, gesture: impl FnOnce(&Driver) -> bool) -> bool {
        let is_taken = gesture(&self.driver);
        self.stage.frame();
        assert_eq!(*self.errors.borrow(), [""; 0]);
        is_taken
    }

    /// Like [`Self::play`], for an event that the driver cannot produce.
    #[track_caller]
    pub fn dispatch_event(&self, event: Event) -> bool {
        self.play(|_| self.view.dispatch(event).is_taken())
    }

    /// Clicks at a position in the view.
    pub fn click(&self, position: impl Into<Point>) {
        self.play(|driver| driver.hold(Modifiers::empty()).click(position));
    }

    /// Presses at the first point of `path`, which is in the world, and moves through the others.
    pub fn press_and_move(&self, device: PointerDevice, path: &[Coordinates]) {
        for (index, point) in path.iter().enumerate() {
            self.move_pointer(device, *point, index == 0);
        }
    }

    pub fn drag(&self, device: PointerDevice, path: &[Coordinates]) {
        self.press_and_move(device, path);
        self.release(device);
    }

    pub fn release(&self, device: PointerDevice) {
        self.play(|driver| match device {
            PointerDevice::Finger => driver.lift(FINGER_ID),
            PointerDevice::Mouse(modifiers) => driver.hold(modifiers).release(),
        });
        self.driver.hold(Modifiers::empty());
    }

    fn move_pointer(&self, device: PointerDevice, world: Coordinates, presses: bool) {
        let position = self.view.camera().to_view(world.into());
        self.play(|driver| match device {
            PointerDevice::Finger => driver.touch(FINGER_ID, position),
            PointerDevice::Mouse(modifiers) if presses => driver.hold(modifiers).press(position),
            PointerDevice::Mouse(modifiers) => driver.hold(modifiers).move_to(position),
        });
    }

    /// Checks that Escape and an interruption each cancel a drag, and then that the drag is one step.
    #[track_caller]
    pub fn assert_drag(&self, label: &str, device: PointerDevice, path: &[Coordinates]) {
        let before = self.describe_scene();
        let selection = self.stage.selection();
        self.stage.clear_history().unwrap();
        let cancels: [&dyn Fn(); 2] = [&|| self.type_key("Escape"), &|| _ = self.view.dispatcher().interrupt()];
        for cancel in cancels {
            self.press_and_move(device, path);
            assert!(self.describe_scene() != before || !self.get_preview_points().is_empty());
            cancel();
            assert_eq!(self.describe_scene(), before);
            self.move_pointer(device, path[0], false);
            self.move_pointer(device, path[path.len() - 1], false);
            self.release(device);
            assert_eq!((self.describe_scene(), self.stage.history().undo), (before.clone(), None));
            self.assert_idle();
            self.stage.set_selection(selection.to_vec());
        }
        self.assert_one_step(label, || self.drag(device, path));
    }

    /// The vertices, in the world, of the preview that a drawing tool shows in the overlay.
    pub fn get_preview_points(&self) -> Vec<Coordinates> {
        self.stage.frame();
        let points = self.view.overlay().with_scene(|scene, overlay| {
            let preview = scene.children(overlay)?.find(|child| scene.kind(*child) == Ok(Kind::Group));
            let Some(group) = preview else { return Ok(Vec::new()) };
            let to_world = scene.transform(group)?;
            let shape = scene.children(group)?.next().unwrap();
            Ok(scene.points(shape)?.into_iter().map(|point| (to_world * point).into()).collect())
        });
        points.unwrap()
    }

    pub fn count_overlay_graphics(&self) -> usize {
        self.stage.frame();
        self.view.overlay().with_scene(|scene, overlay| scene.child_count(overlay)).unwrap()
    }

    pub fn type_key(&self, name: &str) {
        self.type_shortcut(Modifiers::empty(), name);
    }

    pub fn type_shortcut(&self, modifiers: Modifiers, name: &str) {
        self.play(|driver| driver.hold(modifiers).type_key(name));
        self.driver.hold(Modifiers::empty());
    }

    pub fn children(&self) -> Vec<Graphic> {
        let ids = self.stage.root().with_scene(|scene, root| Ok(scene.children(root)?.collect::<Vec<_>>()));
        ids.unwrap().into_iter().map(|id| self.stage.graphic(id)).collect()
    }

    /// An exact description of everything in the scene that an edit can change.
    pub fn describe_scene(&self) -> String {
        let description = self.stage.root().with_scene(|scene, root| {
            let mut text = String::new();
            let mut pending = vec![root];
            while let Some(id) = pending.pop() {
                let children: Vec<_> = scene.children(id)?.collect();
                let properties =
                    (scene.position(id)?, scene.transform(id)?, scene.attachment(id)?, scene.is_locked(id)?);
                let shape = (scene.geometry(id).ok(), scene.style(id).ok());
                writeln!(text, "{id:?} {properties:?} {shape:?} {children:?}").unwrap();
                pending.extend(children);
            }
            Ok(text)
        });
        description.unwrap()
    }

    /// Asserts that `gesture` edits the scene as one step, which undo and redo revert and repeat exactly.
    #[track_caller]
    pub fn assert_one_step(&self, label: &str, gesture: impl FnOnce()) {
        self.stage.clear_history().unwrap();
        let before = self.describe_scene();
        gesture();
        self.assert_idle();
        let after = self.describe_scene();
        assert_ne!(after, before);
        assert_eq!(self.stage.history().undo.as_deref(), Some(label));
        self.stage.undo().unwrap();
        assert_eq!((self.describe_scene(), self.stage.history().undo), (before, None));
        self.stage.redo().unwrap();
        assert_eq!(self.describe_scene(), after);
    }

    #[track_caller]
    pub fn assert_idle(&self) {
        assert!(self.view.dispatcher().grab_owner().is_none() && !self.view.dispatcher().is_claimed());
        for tool in self.view.dispatcher().interactors() {
            assert_eq!(&*tool.state().unwrap(), "Idle", "{}", tool.name().unwrap());
        }
    }
}
