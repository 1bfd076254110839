//! A storage and a view whose callbacks write to one log.

use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::*;

pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub const NO_BUTTONS: Buttons = Buttons::empty();
pub const POSITION: (f64, f64) = (5.0, 5.0);

pub fn press_event() -> Event {
    Event::press(LEFT, POSITION)
}

pub fn drag_event() -> Event {
    Event::drag(LEFT, POSITION)
}

pub fn release_event() -> Event {
    Event::release(LEFT, POSITION)
}

pub fn hover_event() -> Event {
    Event::hover(POSITION)
}

pub fn key_event(name: &str) -> Event {
    Event::key_press(name)
}

pub fn touch_point(id: u32, phase: TouchPhase, x: f64) -> TouchPoint {
    TouchPoint { id, phase, position: Point::new(x, 0.0), previous: Point::new(x, 0.0), pressure: 0.5 }
}

pub fn create_seeded_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn mouse_config() -> Config {
    let config = Config::builder("Mouse").bind("Down", EventClass::PRESS).button(LEFT).bind("Hover", EventClass::MOVE);
    let config = config.bind("Drag", EventClass::MOVE).held(LEFT).bind("Up", EventClass::RELEASE).button(LEFT);
    config.bind("RightDown", EventClass::PRESS).button(RIGHT).build().unwrap()
}

/// Leaves the builder in the state `dragging`.
pub fn drag_pattern() -> PatternBuilder {
    let idle = Pattern::builder("Drag").start_state("idle").on(EventClass::PRESS, "Down", "dragging").action("begin");
    let dragging = idle.state("dragging").on(EventClass::MOVE, "Drag", "dragging").action("move");
    dragging.on(EventClass::RELEASE, "Up", "idle").action("end")
}

pub fn cancellable_pattern() -> PatternBuilder {
    drag_pattern().on(EventClass::INTERNAL, "Cancel", "idle").action("cancel")
}

pub fn idle_pattern() -> PatternBuilder {
    Pattern::builder("Test").start_state("idle")
}

pub fn catch_all_pattern() -> PatternBuilder {
    idle_pattern().on(EventClass::ANY, "*", "idle").action("take")
}

/// The key H enters the state `holding`, which has `mode`. In that state K is taken, and Q leaves it.
pub fn grab_pattern(mode: StateMode) -> PatternBuilder {
    let holding = idle_pattern().on(EventClass::KEY, "StdH", "holding").state("holding").mode(mode);
    holding.on(EventClass::KEY, "StdK", "holding").action("keep").on(EventClass::KEY, "StdQ", "idle")
}

#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn push(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    /// The entries since the last call, joined by spaces.
    pub fn take(&self) -> String {
        self.0.take().join(" ")
    }
}

#[derive(Default)]
pub struct MockHost {
    pub under_pointer: RefCell<Vec<NodeId>>,
    pub calls: Log,
}

impl Host for MockHost {
    fn pick(&self, _: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        self.calls.push("pick");
        nodes.extend(self.under_pointer.borrow().iter());
        Ok(())
    }

    fn display_to_world(&self, position: Point) -> CallbackResult<WorldPoint> {
        Ok(WorldPoint { x: position.x * 2.0, y: -position.y, z: 7.0 })
    }

    fn set_cursor(&self, cursor: Option<Cursor>) {
        self.calls.push(format!("{cursor:?}"));
    }
}

struct GestureLogger(Log);

impl StorageListener for GestureLogger {
    fn gesture_began(&self, _: GestureInfo) {
        self.0.push("open");
    }

    fn gesture_ended(&self, _: GestureInfo, result: GestureResult) {
        self.0.push(format!("{result:?}"));
    }
}

pub struct Fixture {
    pub storage: DataStorage,
    pub view: Dispatcher,
    pub host: Rc<MockHost>,
    pub log: Log,
    pub reports: Log,
}

impl Fixture {
    pub fn new() -> Self {
        let storage = DataStorage::new();
        let view = Dispatcher::new(&storage).unwrap();
        let host = Rc::new(MockHost::default());
        let reports = Log::default();
        view.set_host(Some(host.clone())).unwrap();
        let sink = reports.clone();
        set_report_sink(move |report| sink.push(report));
        Self { storage, view, host, log: Log::default(), reports }
    }

    /// Also logs the beginning and the result of each gesture.
    pub fn with_gesture_log() -> Self {
        let fixture = Self::new();
        fixture.storage.set_listener(Some(Rc::new(GestureLogger(fixture.log.clone())))).unwrap();
        fixture
    }

    /// Creates an interactor without an owner that logs its actions as `name.action`.
    pub fn create_interactor(&self, name: &str, pattern: PatternBuilder) -> Interactor {
        let interactor = Interactor::with(&pattern.build().unwrap(), &mouse_config());
        interactor.set_name(name).unwrap();
        let log = self.log.clone();
        let name = name.to_owned();
        let log_action = move |action: &Context<'_>| {
            log.push(format!("{name}.{}", action.name()));
            Ok(())
        };
        interactor.on_any_action(log_action).unwrap();
        interactor
    }

    pub fn add_node(&self, name: &str, layer: i32, pattern: PatternBuilder) -> (Node, Interactor) {
        let node = self.storage.add_node(name).unwrap();
        let interactor = self.create_interactor(name, pattern);
        node.set_layer(layer).unwrap();
        node.assign_interactor(Some(&interactor)).unwrap();
        (node, interactor)
    }

    /// Dispatches the events and returns what was logged.
    pub fn dispatch_all(&self, events: impl IntoIterator<Item = Event>) -> String {
        self.dispatch_all_in(&self.view, events)
    }

    pub fn dispatch_all_in(&self, view: &Dispatcher, events: impl IntoIterator<Item = Event>) -> String {
        for event in events {
            view.dispatch(event);
        }
        self.log.take()
    }
}

pub fn get_state(interactor: &Interactor) -> String {
    interactor.state().unwrap().to_string()
}
