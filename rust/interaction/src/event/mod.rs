//! Input events, independent of any toolkit.

mod class;
mod detail;
mod flags;

use std::fmt;
use std::rc::Rc;

use kurbo::{Point, Vec2};

pub use class::{ClassError, EventClass};
pub use detail::{Detail, Gesture, GestureKind, Key, Pen, Pinch, PointerId, TouchPhase, TouchPoint, Wheel, WorldPoint};
pub use flags::{Buttons, Modifiers};

/// The signals of the internal events that Relais itself sends or acts on.
pub mod signal {
    /// Offered to an interactor whose gesture or grab is cancelled.
    pub const CANCEL: &str = "Cancel";
    /// Removes the interactor that posts it.
    pub const DEACTIVATE_ME: &str = "DeactivateMe";
    /// The pointer entered the view.
    pub const ENTER: &str = "EnterRenderWindow";
    /// The pointer left the view.
    pub const LEAVE: &str = "LeaveRenderWindow";
}

/// One input event. Cloning it never allocates.
///
/// ```
/// use relais_interaction::{Buttons, Event, Modifiers};
///
/// let click = Event::press(Buttons::LEFT, (10.0, 20.0)).with_modifiers(Modifiers::SHIFT);
/// assert_eq!(click.to_string(), "MousePressEvent shift+LeftMouseButton at (10, 20)");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The class.
    pub class: EventClass,
    /// The display position in logical pixels. The dispatcher gives key and internal events the pointer's last one.
    pub position: Point,
    /// The world position. The dispatcher asks the view's host for it unless it is already set.
    pub world: Option<WorldPoint>,
    /// The button that went down or up.
    pub button: Buttons,
    /// The buttons held after the event.
    pub buttons: Buttons,
    /// The modifiers held.
    pub modifiers: Modifiers,
    /// The mouse, the stylus or a finger.
    pub pointer: PointerId,
    /// Milliseconds on the toolkit's clock.
    pub timestamp: u64,
    /// The class-specific data.
    pub detail: Detail,
}

impl Event {
    /// An event of any class, with nothing held.
    #[inline]
    pub fn new(class: EventClass, position: impl Into<Point>) -> Self {
        Self {
            class,
            position: position.into(),
            world: None,
            button: Buttons::empty(),
            buttons: Buttons::empty(),
            modifiers: Modifiers::empty(),
            pointer: PointerId::MOUSE,
            timestamp: 0,
            detail: Detail::None,
        }
    }

    /// A press of `button`, with no other button held.
    #[inline]
    pub fn press(button: Buttons, position: impl Into<Point>) -> Self {
        Self { button, buttons: button, ..Self::new(EventClass::PRESS, position) }
    }

    /// A double click of `button`, with no other button held.
    pub fn double_click(button: Buttons, position: impl Into<Point>) -> Self {
        Self { button, buttons: button, ..Self::new(EventClass::DOUBLE_CLICK, position) }
    }

    /// A move with `buttons` held.
    #[inline]
    pub fn drag(buttons: Buttons, position: impl Into<Point>) -> Self {
        Self { buttons, ..Self::new(EventClass::MOVE, position) }
    }

    /// A move with no button held.
    #[inline]
    pub fn hover(position: impl Into<Point>) -> Self {
        Self::new(EventClass::MOVE, position)
    }

    /// A release of `button` that leaves no button held.
    #[inline]
    pub fn release(button: Buttons, position: impl Into<Point>) -> Self {
        Self { button, ..Self::new(EventClass::RELEASE, position) }
    }

    /// A vertical rotation of the wheel, in eighths of a degree. Positive is up.
    pub fn scroll(angle_delta: f64, position: impl Into<Point>) -> Self {
        let notches = (0, (angle_delta / Wheel::NOTCH) as i32);
        let wheel = Wheel { angle_delta: Vec2::new(0.0, angle_delta), pixel_delta: Vec2::ZERO, notches };
        Self::new(EventClass::WHEEL, position).with_detail(Detail::Wheel(wheel))
    }

    /// A press of the key with this name.
    pub fn key_press(name: &str) -> Self {
        Self::new(EventClass::KEY, Point::ZERO).with_detail(Detail::Key(Key::named(name)))
    }

    /// A release of the key with this name.
    pub fn key_release(name: &str) -> Self {
        Self { class: EventClass::KEY_RELEASE, ..Self::key_press(name) }
    }

    /// An internal event.
    pub fn internal(signal: &str) -> Self {
        Self::new(EventClass::INTERNAL, Point::ZERO).with_detail(Detail::Signal(signal.into()))
    }

    /// A whole touch event, positioned at the centre of its fingers.
    pub fn touch(points: impl Into<Rc<Vec<TouchPoint>>>) -> Self {
        let points = points.into();
        let centre = points.iter().map(|point| point.position.to_vec2()).sum::<Vec2>() / points.len().max(1) as f64;
        let is_down = points.iter().any(|point| point.phase != TouchPhase::Released);
        Self {
            buttons: if is_down { Buttons::LEFT } else { Buttons::empty() },
            pointer: PointerId::TOUCH,
            detail: Detail::Touch(points),
            ..Self::new(EventClass::TOUCH, centre.to_point())
        }
    }

    /// A step of a gesture that the platform recognised.
    pub fn native_gesture(kind: GestureKind, pinch: Pinch, position: impl Into<Point>) -> Self {
        Self::new(EventClass::GESTURE, position).with_detail(Detail::Gesture(Gesture { kind, pinch }))
    }

    /// An event of a custom class.
    pub fn custom(class: EventClass, attributes: &[(&str, &str)]) -> Self {
        let attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self::new(class, Point::ZERO).with_detail(Detail::Attributes(attributes))
    }

    /// Sets the modifiers.
    #[must_use]
    pub fn with_modifiers(self, modifiers: Modifiers) -> Self {
        Self { modifiers, ..self }
    }

    /// Sets the buttons held after the event.
    #[must_use]
    pub fn with_buttons(self, buttons: Buttons) -> Self {
        Self { buttons, ..self }
    }

    /// Sets the pointer.
    #[must_use]
    pub fn with_pointer(self, pointer: PointerId) -> Self {
        Self { pointer, ..self }
    }

    /// Sets the detail.
    #[must_use]
    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// The world position, or the display position if no view has mapped it.
    pub fn world_position(&self) -> WorldPoint {
        self.world.unwrap_or_else(|| self.position.into())
    }

    /// Whether this is a press or a double click.
    #[inline]
    pub fn is_press(&self) -> bool {
        matches!(self.class, EventClass::PRESS | EventClass::DOUBLE_CLICK)
    }

    /// Whether this is a press, double click, move or release.
    #[inline]
    pub fn is_pointer_event(&self) -> bool {
        self.is_press() || matches!(self.class, EventClass::MOVE | EventClass::RELEASE)
    }

    /// Whether the event has a position before dispatch.
    #[inline]
    pub fn has_position(&self) -> bool {
        self.is_pointer_event() || self.class == EventClass::TOUCH || self.class.is_a(EventClass::POSITION)
    }

    /// The key of a key event.
    pub fn key(&self) -> Option<&Key> {
        if let Detail::Key(key) = &self.detail { Some(key) } else { None }
    }

    /// The rotation of a wheel event.
    pub fn wheel(&self) -> Option<&Wheel> {
        if let Detail::Wheel(wheel) = &self.detail { Some(wheel) } else { None }
    }

    /// The stylus, if one made the event.
    pub fn pen(&self) -> Option<&Pen> {
        if let Detail::Pen(pen) = &self.detail { Some(pen) } else { None }
    }

    /// The signal of an internal event.
    pub fn signal(&self) -> Option<&str> {
        if let Detail::Signal(signal) = &self.detail { Some(signal) } else { None }
    }

    /// The step of a gesture event.
    pub fn gesture(&self) -> Option<&Gesture> {
        if let Detail::Gesture(gesture) = &self.detail { Some(gesture) } else { None }
    }

    /// The fingers of a touch event; empty for other events.
    pub fn touch_points(&self) -> &[TouchPoint] {
        if let Detail::Touch(points) = &self.detail { points } else { &[] }
    }

    /// The number of fingers that are down after a touch event.
    pub fn fingers_down(&self) -> usize {
        self.touch_points().iter().filter(|point| point.phase != TouchPhase::Released).count()
    }

    /// How the fingers moved, for touch and gesture events alike.
    pub fn pinch(&self) -> Option<Pinch> {
        match &self.detail {
            Detail::Touch(points) => Some(Pinch::from_touch_points(points)),
            Detail::Gesture(gesture) => Some(gesture.pinch),
            _ => None,
        }
    }

    /// The stylus's or the finger's pressure from 0 to 1. For a mouse it is 1 while a button is held.
    pub fn pressure(&self) -> f64 {
        self.pen().map_or(if self.buttons.is_empty() { 0.0 } else { 1.0 }, |pen| pen.pressure)
    }

    /// An attribute of a custom event.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let Detail::Attributes(attributes) = &self.detail else { return None };
        attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<String> = self.modifiers.names().map(String::from).collect();
        if self.class != EventClass::TOUCH {
            words.extend((self.buttons - self.button).names().chain(self.button.names()).map(String::from));
        }
        match &self.detail {
            Detail::None | Detail::Pen(_) => {}
            Detail::Wheel(wheel) => words.push(format!("delta {}", wheel.vertical())),
            Detail::Key(key) => words.push(key.name.to_string()),
            Detail::Signal(signal) => words.push(signal.to_string()),
            Detail::Touch(_) => words.push(format!("{} down", self.fingers_down())),
            Detail::Gesture(gesture) => words.push(format!("{:?}", gesture.kind)),
            Detail::Attributes(attributes) => {
                words.extend(attributes.iter().map(|(name, value)| format!("{name}={value}")))
            }
        }
        write!(f, "{}", self.class)?;
        if !words.is_empty() {
            write!(f, " {}", words.join("+"))?;
        }
        if self.has_position() {
            write!(f, " at ({}, {})", self.position.x, self.position.y)?;
        }
        Ok(())
    }
}
