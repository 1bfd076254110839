//! Corrects the quirks of real devices and platforms before a dispatcher receives their events.

mod emulation;
mod keys;
mod wheel;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

pub use keys::PhysicalKey;
use kurbo::Point;

use self::emulation::EmulationDetector;
use self::wheel::NotchCounter;
use crate::{
    Buttons, Detail, Dispatcher, Event, EventClass, Gesture, Key, Modifiers, Name, Outcome, PointerId, Taker,
    TouchPhase, TouchPoint, signal,
};

const HOST_ONLY: Outcome = Outcome { taker: Taker::Nobody, to_host: true, host_releases: Buttons::empty() };

/// Filters the events from a toolkit to one view's [`Dispatcher`]. It drops buttons whose press it never received and
/// mouse events that duplicate a stylus or a finger, accumulates wheel notches, and releases held keys on focus loss.
#[derive(Default)]
pub struct InputFilter {
    state: RefCell<FilterState>,
}

#[derive(Default)]
struct FilterState {
    mouse: ButtonState,
    pen: ButtonState,
    emulation: EmulationDetector,
    held_keys: Vec<(PhysicalKey, Key)>,
    notch_counter: NotchCounter,
    fingers: Rc<Vec<TouchPoint>>,
    /// The view's height, if `y` counts from the bottom.
    y_up_height: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct ButtonState {
    held: Buttons,
    /// Held when the view was interrupted. Their gesture has ended, so their real release is dropped.
    interrupted: Buttons,
}

/// Whether an event is dispatched. `Break` contains whether the host receives it instead.
type Admission = ControlFlow<bool>;

impl InputFilter {
    /// Creates a filter with no buttons, keys or fingers down.
    pub fn new() -> Self {
        Self::default()
    }

    /// With the view's `height`, makes display positions count `y` up from the bottom edge, as OpenGL and VTK do.
    pub fn set_y_up(&self, height: Option<f64>) {
        self.state.borrow_mut().y_up_height = height;
    }

    /// Dispatches a mouse, stylus, wheel or gesture event. Stylus events have the pointer [`PointerId::PEN`].
    pub fn send(&self, view: &Dispatcher, event: Event) -> Outcome {
        self.send_pointer_event(view, event, false)
    }

    /// As [`InputFilter::send`], for a mouse event that the toolkit marks as synthesized from a stylus or a finger. It
    /// is dispatched only if this filter never received the original.
    pub fn send_synthesized(&self, view: &Dispatcher, event: Event) -> Outcome {
        self.send_pointer_event(view, event, true)
    }

    #[inline]
    fn send_pointer_event(&self, view: &Dispatcher, mut event: Event, is_synthesized: bool) -> Outcome {
        if let Admission::Break(to_host) = self.state.borrow_mut().filter_event(&mut event, is_synthesized) {
            return Outcome { to_host, ..HOST_ONLY };
        }
        if event.pointer != PointerId::PEN {
            return view.dispatch(event);
        }
        let press_position = event.is_press().then_some(event.position);
        self.dispatch_direct_input(view, event, press_position)
    }

    /// Dispatches a stylus or touch event, and records it for the detection of its emulated mouse events.
    fn dispatch_direct_input(&self, view: &Dispatcher, event: Event, press_position: Option<Point>) -> Outcome {
        let timestamp = event.timestamp;
        let is_down = !event.buttons.is_empty();
        let outcome = view.dispatch(event);
        self.state.borrow_mut().emulation.record_direct_input(press_position, timestamp, is_down, outcome.to_host);
        outcome
    }

    /// Dispatches a key press or release. The release of an auto-repeat is not dispatched, since the key is still down.
    pub fn send_key(&self, view: &Dispatcher, mut event: Event, physical: PhysicalKey) -> Outcome {
        let is_release = event.class == EventClass::KEY_RELEASE;
        if let Detail::Key(key) = &mut event.detail {
            if is_release && key.auto_repeat {
                return HOST_ONLY;
            }
            let mut state = self.state.borrow_mut();
            let is_same_key = |(held_physical, held_key): &(PhysicalKey, Key)| {
                held_key.name == key.name || (physical != PhysicalKey::Unknown && *held_physical == physical)
            };
            match state.held_keys.iter().position(is_same_key) {
                // Shift may have changed the character since the key was pressed.
                Some(index) if is_release => key.name = state.held_keys.remove(index).1.name,
                None if !is_release => state.held_keys.push((physical, key.clone())),
                _ => {}
            }
            if matches!(&*key.name, "Control" | "Shift" | "Alt" | "Meta") && !key.auto_repeat {
                state.notch_counter.reset();
            }
        }
        view.dispatch(event)
    }

    /// Dispatches the fingers on a touch screen. Their `previous` positions are filled in, and `changed` may omit
    /// stationary fingers. Fingers on a trackpad must not be passed, since they move the mouse.
    pub fn send_touch(
        &self,
        view: &Dispatcher,
        changed: &[TouchPoint],
        modifiers: Modifiers,
        timestamp: u64,
    ) -> Outcome {
        let points = self.state.borrow_mut().update_fingers(changed);
        let Some(&first_point) = points.first() else { return HOST_ONLY };
        let press_position = (first_point.phase == TouchPhase::Pressed).then_some(first_point.position);
        self.dispatch_direct_input(view, Event { modifiers, timestamp, ..Event::touch(points) }, press_position)
    }

    /// Discards the fingers of an earlier touch whose end was lost. Call it before the first event of each touch.
    pub fn begin_touch(&self) {
        Rc::make_mut(&mut self.state.borrow_mut().fingers).clear();
    }

    /// Handles the platform's cancellation of a touch.
    pub fn cancel_touch(&self, view: &Dispatcher) -> Outcome {
        self.begin_touch();
        self.state.borrow_mut().emulation.clear_direct_input();
        view.cancel_touch()
    }

    /// Ends a touch that was not taken. The toolkit sends no more of it, but may repeat its press as a mouse event.
    pub fn abandon_touch(&self, view: &Dispatcher) {
        self.begin_touch();
        self.state.borrow_mut().emulation.release_direct_input();
        view.cancel_touch();
    }

    /// Handles a press whose release went to a menu or dialog that one of its callbacks opened.
    pub fn lose_release_to_dialog(&self, view: &Dispatcher) -> Outcome {
        view.registry().with_state(|state| state.mark_modal_dialog(view.id()));
        self.lose_grab(view)
    }

    /// Handles the pointer's entry into the view.
    pub fn enter(&self, view: &Dispatcher) {
        view.dispatch(Event::internal(signal::ENTER));
    }

    /// Handles the pointer's exit from the view. A drag continues.
    pub fn leave(&self, view: &Dispatcher) {
        view.dispatch(Event::internal(signal::LEAVE));
    }

    /// Handles the loss of the pointer grab. Toolkits also report one after every release, which is ignored.
    pub fn lose_grab(&self, view: &Dispatcher) -> Outcome {
        let held_buttons = self.state.borrow().mouse.held | self.state.borrow().pen.held;
        if held_buttons.is_empty() { Outcome::default() } else { self.interrupt_view(view) }
    }

    /// Handles the loss of the keyboard focus. The view will not receive the releases of the held keys, so they are
    /// posted now.
    pub fn lose_focus(&self, view: &Dispatcher) {
        let held_keys = std::mem::take(&mut self.state.borrow_mut().held_keys);
        self.state.borrow_mut().notch_counter.reset();
        for (_, key) in held_keys.into_iter().rev() {
            let key = Detail::Key(Key { auto_repeat: false, ..key });
            view.post(Event::new(EventClass::KEY_RELEASE, Point::ZERO).with_detail(key));
        }
    }

    /// Handles a window that was deactivated, hidden, or blocked by a dialog.
    pub fn deactivate(&self, view: &Dispatcher) -> Outcome {
        let outcome = self.interrupt_view(view);
        self.lose_focus(view);
        outcome
    }

    /// The names of the keys that are down, oldest first.
    pub fn held_keys(&self) -> Vec<Name> {
        self.state.borrow().held_keys.iter().map(|(_, key)| key.name.clone()).collect()
    }

    /// The position of the finger `id`, if it is down.
    pub fn finger_position(&self, id: u32) -> Option<Point> {
        let state = self.state.borrow();
        state
            .fingers
            .iter()
            .find(|finger| finger.id == id && finger.phase != TouchPhase::Released)
            .map(|finger| finger.position)
    }

    /// Whether a finger is down.
    pub fn is_touched(&self) -> bool {
        self.state.borrow().fingers.iter().any(|finger| finger.phase != TouchPhase::Released)
    }

    fn interrupt_view(&self, view: &Dispatcher) -> Outcome {
        self.begin_touch();
        {
            let state = &mut *self.state.borrow_mut();
            for buttons in [&mut state.mouse, &mut state.pen] {
                buttons.interrupted |= std::mem::take(&mut buttons.held);
            }
            state.emulation.release_direct_input();
        }
        view.interrupt()
    }
}

impl FilterState {
    /// Corrects `event`, or rejects it.
    #[inline]
    fn filter_event(&mut self, event: &mut Event, is_synthesized: bool) -> Admission {
        if let Some(height) = self.y_up_height {
            event.position.y = height - event.position.y;
            if let Detail::Gesture(Gesture { pinch, .. }) = &mut event.detail {
                pinch.translation.y = -pinch.translation.y;
                pinch.rotation = -pinch.rotation;
            }
        }
        if event.pointer == PointerId::MOUSE && event.is_pointer_event() {
            self.emulation.filter_mouse_event(event, is_synthesized)?;
        }
        if let Detail::Wheel(wheel) = &mut event.detail {
            wheel.notches = self.notch_counter.add_delta(wheel.angle_delta, event.modifiers);
        }
        let buttons = if event.pointer == PointerId::PEN { &mut self.pen } else { &mut self.mouse };
        buttons.filter_event(event)
    }

    /// Merges `changed` into the fingers that are down, and returns them all.
    fn update_fingers(&mut self, changed: &[TouchPoint]) -> Rc<Vec<TouchPoint>> {
        let fingers = Rc::make_mut(&mut self.fingers);
        fingers.retain(|finger| finger.phase != TouchPhase::Released);
        for finger in fingers.iter_mut() {
            finger.phase = TouchPhase::Stationary;
            finger.previous = finger.position;
        }
        for &(mut point) in changed {
            point.position.y = self.y_up_height.map_or(point.position.y, |height| height - point.position.y);
            match (fingers.iter_mut().find(|finger| finger.id == point.id), point.phase) {
                (Some(finger), TouchPhase::Pressed) => *finger = TouchPoint { previous: point.position, ..point },
                (Some(_), TouchPhase::Stationary) => {}
                (Some(finger), _) => *finger = TouchPoint { previous: finger.position, ..point },
                (None, TouchPhase::Pressed) => fingers.push(TouchPoint { previous: point.position, ..point }),
                (None, _) => {}
            }
        }
        Rc::clone(&self.fingers)
    }
}

impl ButtonState {
    /// Removes the buttons whose press was never received from `event`, and rejects their releases.
    #[inline]
    fn filter_event(&mut self, event: &mut Event) -> Admission {
        if event.is_press() {
            if event.button.is_empty() {
                return Admission::Break(true);
            }
            self.held = (self.held & event.buttons) | event.button;
            self.interrupted -= event.button;
        } else if event.class == EventClass::RELEASE {
            if !self.held.intersects(event.button) {
                let was_interrupted = self.interrupted.intersects(event.button);
                self.interrupted -= event.button;
                return Admission::Break(!was_interrupted);
            }
            self.held = (self.held & event.buttons) - event.button;
        } else if event.class == EventClass::MOVE {
            self.held &= event.buttons;
        } else {
            event.buttons &= self.held;
            return Admission::Continue(());
        }
        event.buttons = self.held;
        Admission::Continue(())
    }
}
