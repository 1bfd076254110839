//! Scripted gestures for testing Relais tools without a window.
//!
//! A [`Driver`] simulates a user: it tracks the pointer position and the pressed buttons and modifiers, and its events
//! take the same path as those of a real window.
//!
//! ```
//! use relais::tools::SelectTool;
//! use relais::{Paint, Point, Shape, Stage};
//! use relais_testing::Driver;
//!
//! let stage = Stage::new();
//! let square = stage.add(Shape::rect(20.0, 20.0, 40.0, 40.0).with_fill(Paint::rgb(255, 0, 0)))?;
//! let view = stage.add_view()?;
//! view.add_tool(&SelectTool::default())?;
//!
//! let driver = Driver::new(&view);
//! assert!(driver.drag((30.0, 30.0), (130.0, 30.0)));
//! assert_eq!(square.position()?, Point::new(120.0, 20.0));
//!
//! driver.press((130.0, 30.0));
//! driver.move_to((200.0, 200.0));
//! driver.interrupt();
//! assert_eq!(square.position()?, Point::new(120.0, 20.0));
//! # Ok::<(), relais::Error>(())
//! ```

use std::cell::Cell;

use relais_interaction::{
    Buttons, Detail, Dispatcher, Event, EventClass, InputFilter, Key, Modifiers, Outcome, Pen, PhysicalKey, Point,
    PointerId, Taker, TouchPhase, TouchPoint, Vec2, Wheel,
};
use relais_stage::View;

/// The number of moves in a drag or a pinch.
const STEP_COUNT: u32 = 8;
/// The interval between two events.
const EVENT_INTERVAL_MS: u64 = 10;
/// The interval before a new gesture. It is too long for a double tap, or for a mouse event that duplicates a stylus
/// event.
const GESTURE_INTERVAL_MS: u64 = 1000;

/// Plays gestures into one view. Positions are display positions. Each gesture returns whether any of its events was
/// taken, by an interactor or by the legacy handler.
pub struct Driver {
    dispatcher: Dispatcher,
    filter: InputFilter,
    position: Cell<Point>,
    pressed_buttons: Cell<Buttons>,
    button: Cell<Buttons>,
    modifiers: Cell<Modifiers>,
    pen_pressure: Cell<Option<f64>>,
    clock: Cell<u64>,
    taker: Cell<Taker>,
}

impl Driver {
    /// A driver for a view of a stage.
    pub fn new(view: &View) -> Self {
        Self::on_dispatcher(view.dispatcher())
    }

    /// A driver for a dispatcher that has no stage.
    pub fn on_dispatcher(dispatcher: &Dispatcher) -> Self {
        Self {
            dispatcher: dispatcher.clone(),
            filter: InputFilter::new(),
            position: Cell::default(),
            pressed_buttons: Cell::default(),
            button: Cell::new(Buttons::LEFT),
            modifiers: Cell::default(),
            pen_pressure: Cell::new(None),
            clock: Cell::new(0),
            taker: Cell::default(),
        }
    }

    /// Sets the button that presses, releases, clicks and drags use from now on. It starts as the left one.
    pub fn use_button(&self, button: Buttons) -> &Self {
        self.button.set(button);
        self
    }

    /// Sets the modifiers that are held from now on, also in mid-drag.
    pub fn hold(&self, modifiers: Modifiers) -> &Self {
        self.modifiers.set(modifiers);
        self
    }

    /// Switches to a stylus with this `pressure`, or with `None` to the mouse.
    pub fn use_pen(&self, pressure: Option<f64>) -> &Self {
        self.pen_pressure.set(pressure);
        self
    }

    /// Moves the pointer in one step: a hover, or part of a drag.
    pub fn move_to(&self, position: impl Into<Point>) -> bool {
        self.position.set(position.into());
        self.send_pointer_event(EventClass::MOVE, Buttons::empty())
    }

    /// Moves to `position`, unless the pointer is already there, and presses.
    pub fn press(&self, position: impl Into<Point>) -> bool {
        let position = position.into();
        if self.pressed_buttons.get().is_empty() {
            self.advance_clock(GESTURE_INTERVAL_MS);
        }
        if position != self.position.get() || self.clock.get() == GESTURE_INTERVAL_MS {
            self.move_to(position);
        }
        self.press_button(EventClass::PRESS)
    }

    /// Releases where the pointer is.
    pub fn release(&self) -> bool {
        self.pressed_buttons.set(self.pressed_buttons.get() - self.button.get());
        self.send_pointer_event(EventClass::RELEASE, self.button.get())
    }

    /// Presses and releases.
    pub fn click(&self, position: impl Into<Point>) -> bool {
        self.press(position) | self.release()
    }

    /// Clicks twice, the second press being a double click.
    pub fn double_click(&self, position: impl Into<Point>) -> bool {
        self.click(position) | self.press_button(EventClass::DOUBLE_CLICK) | self.release()
    }

    /// Presses, moves along a line in several steps, and releases.
    pub fn drag(&self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let from = from.into();
        let to = to.into();
        let pressed = self.press(from);
        iter_step_fractions().fold(pressed, |taken, fraction| self.move_to(interpolate(from, to, fraction)) | taken)
            | self.release()
    }

    /// Turns the wheel at a position. Positive is up, and fractions are a trackpad's.
    pub fn wheel(&self, position: impl Into<Point>, notches: f64) -> bool {
        self.position.set(position.into());
        let event = self.with_current_state(Event::scroll(notches * Wheel::NOTCH, self.position.get()));
        self.record_outcome(self.filter.send(&self.dispatcher, event))
    }

    /// Presses the key with this name, such as `A`, `Space` or `Escape`.
    pub fn key_down(&self, name: &str) -> bool {
        self.send_key_event(EventClass::KEY, name)
    }

    /// Releases the key with this name.
    pub fn key_up(&self, name: &str) -> bool {
        self.send_key_event(EventClass::KEY_RELEASE, name)
    }

    /// Presses and releases the key with this name.
    pub fn type_key(&self, name: &str) -> bool {
        self.key_down(name) | self.key_up(name)
    }

    /// Puts a finger down, or moves it if it is down.
    pub fn touch(&self, finger: u32, position: impl Into<Point>) -> bool {
        let phase = if self.filter.finger_position(finger).is_some() { TouchPhase::Moved } else { TouchPhase::Pressed };
        self.send_touch_event(&[(finger, position.into())], phase)
    }

    /// Lifts a finger.
    pub fn lift(&self, finger: u32) -> bool {
        self.filter
            .finger_position(finger)
            .is_some_and(|position| self.send_touch_event(&[(finger, position)], TouchPhase::Released))
    }

    /// Puts two fingers down around `center`, multiplies their distance by `scale`, and lifts them.
    pub fn pinch(&self, center: impl Into<Point>, scale: f64) -> bool {
        let center = center.into();
        let offset = Vec2::new(40.0, 0.0);
        let pressed = self.touch(0, center - offset) | self.touch(1, center + offset);
        let spread = |taken, fraction: f64| {
            let offset = offset * (1.0 + (scale - 1.0) * fraction);
            self.send_touch_event(&[(0, center - offset), (1, center + offset)], TouchPhase::Moved) | taken
        };
        iter_step_fractions().fold(pressed, spread) | self.lift(1) | self.lift(0)
    }

    /// Deactivates the window, as a dialog does: gestures are cancelled, and held keys are released.
    pub fn interrupt(&self) {
        self.pressed_buttons.take();
        self.record_outcome(self.filter.deactivate(&self.dispatcher));
    }

    /// The receiver that took the latest event.
    pub fn taker(&self) -> Taker {
        self.taker.get()
    }

    fn press_button(&self, class: EventClass) -> bool {
        self.pressed_buttons.set(self.pressed_buttons.get() | self.button.get());
        self.send_pointer_event(class, self.button.get())
    }

    fn send_pointer_event(&self, class: EventClass, button: Buttons) -> bool {
        let mut event = self.with_current_state(Event { button, ..Event::new(class, self.position.get()) });
        if let Some(pressure) = self.pen_pressure.get() {
            let pressure = if event.buttons.is_empty() { 0.0 } else { pressure };
            event = event.with_pointer(PointerId::PEN).with_detail(Detail::Pen(Pen { pressure, ..Pen::default() }));
        }
        self.record_outcome(self.filter.send(&self.dispatcher, event))
    }

    fn send_key_event(&self, class: EventClass, name: &str) -> bool {
        let key = Key { code: Key::qt_code(name).unwrap_or(0), ..Key::named(name) };
        let event = self.with_current_state(Event::new(class, Point::ZERO).with_detail(Detail::Key(key)));
        self.record_outcome(self.filter.send_key(&self.dispatcher, event, PhysicalKey::Unknown))
    }

    fn send_touch_event(&self, fingers: &[(u32, Point)], phase: TouchPhase) -> bool {
        let time = self.advance_clock(if self.filter.is_touched() { EVENT_INTERVAL_MS } else { GESTURE_INTERVAL_MS });
        let point = |&(id, position)| TouchPoint { id, phase, position, previous: position, pressure: 1.0 };
        let points: Vec<TouchPoint> = fingers.iter().map(point).collect();
        self.record_outcome(self.filter.send_touch(&self.dispatcher, &points, self.modifiers.get(), time))
    }

    fn with_current_state(&self, event: Event) -> Event {
        Event {
            buttons: self.pressed_buttons.get(),
            modifiers: self.modifiers.get(),
            timestamp: self.advance_clock(EVENT_INTERVAL_MS),
            ..event
        }
    }

    fn advance_clock(&self, milliseconds: u64) -> u64 {
        self.clock.set(self.clock.get() + milliseconds);
        self.clock.get()
    }

    fn record_outcome(&self, outcome: Outcome) -> bool {
        self.taker.set(outcome.taker);
        outcome.is_taken()
    }
}

fn iter_step_fractions() -> impl Iterator<Item = f64> {
    (1..=STEP_COUNT).map(|step| f64::from(step) / f64::from(STEP_COUNT))
}

/// Ends exactly on `to`, which rounding might otherwise miss.
fn interpolate(from: Point, to: Point, fraction: f64) -> Point {
    if fraction < 1.0 { from.lerp(to, fraction) } else { to }
}
