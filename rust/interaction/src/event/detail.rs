use std::rc::Rc;

use kurbo::{Point, Vec2};

use crate::Name;

/// The class-specific data of an event.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Detail {
    /// No data.
    #[default]
    None,
    /// The stylus that made a press, move or release.
    Pen(Pen),
    /// The rotation of a wheel event.
    Wheel(Wheel),
    /// The key of a key event.
    Key(Key),
    /// The signal of an internal event.
    Signal(Name),
    /// The fingers of a touch event. The vector is shared so that its sender can reuse it.
    Touch(Rc<Vec<TouchPoint>>),
    /// The step of a gesture event.
    Gesture(Gesture),
    /// The attributes of a custom event, as names and values.
    Attributes(Rc<[(Name, Name)]>),
}

/// A position in the world. A 2D view leaves `z` at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPoint {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
    /// The third coordinate.
    pub z: f64,
}

impl WorldPoint {
    /// The point without its `z`.
    pub fn xy(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl From<Point> for WorldPoint {
    fn from(point: Point) -> Self {
        Self { x: point.x, y: point.y, z: 0.0 }
    }
}

/// Identifies the mouse, the stylus or a finger. Each pointer has its own capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointerId(pub u32);

impl PointerId {
    /// The mouse.
    pub const MOUSE: Self = Self(0);
    /// The stylus.
    pub const PEN: Self = Self(1);
    /// All fingers together, in a whole touch event.
    pub const TOUCH: Self = Self(2);

    /// One finger, by the id of its touch point.
    pub fn finger(id: u32) -> Self {
        Self(id | 1 << 31)
    }

    /// Whether this is a single finger.
    pub fn is_finger(self) -> bool {
        self.0 >> 31 == 1
    }
}

/// The state of a stylus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pen {
    /// From 0 to 1.
    pub pressure: f64,
    /// The tilt along each axis, in degrees.
    pub tilt: Vec2,
    /// The rotation about the pen's long axis, in degrees.
    pub rotation: f64,
    /// Whether the eraser end is in use.
    pub eraser: bool,
}

/// A rotation of a wheel, or a scroll on a trackpad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wheel {
    /// Eighths of a degree on each axis. A notch is [`Wheel::NOTCH`], and positive `y` is up.
    pub angle_delta: Vec2,
    /// The distance in logical pixels, where the device reports one.
    pub pixel_delta: Vec2,
    /// The whole notches, on `x` and `y`, that this event completes when added to the fractions before it.
    pub notches: (i32, i32),
}

impl Wheel {
    /// The angle delta of one notch.
    pub const NOTCH: f64 = 120.0;

    /// The vertical movement whose sign is the direction: the angle, or the pixels if the device gives no angle.
    pub fn vertical(&self) -> f64 {
        if self.angle_delta == Vec2::ZERO { self.pixel_delta.y } else { self.angle_delta.y }
    }
}

/// A key of the keyboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    /// The name that configs match, such as `A`, `+` or `Escape`.
    pub name: Name,
    /// The toolkit's key code (`Qt::Key`), or 0.
    pub code: i32,
    /// Whether the key is being held.
    pub auto_repeat: bool,
}

impl Key {
    /// A key by name. `" "` becomes `Space`.
    pub fn named(name: &str) -> Self {
        Self { name: if name == " " { "Space" } else { name }.into(), code: 0, auto_repeat: false }
    }
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It went down.
    Pressed,
    /// It moved.
    Moved,
    /// It did not move while another finger changed.
    Stationary,
    /// It was lifted.
    Released,
}

/// One finger of a touch event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchPoint {
    /// The same from the finger's press to its release.
    pub id: u32,
    /// The phase.
    pub phase: TouchPhase,
    /// The position, in logical pixels.
    pub position: Point,
    /// The position at the previous touch event.
    pub previous: Point,
    /// From 0 to 1.
    pub pressure: f64,
}

/// The kinds of gesture that platforms recognise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GestureKind {
    /// The fingers touched the trackpad.
    Begin,
    /// They moved apart or together.
    Zoom,
    /// They rotated.
    Rotate,
    /// They moved as one.
    Pan,
    /// They flicked.
    Swipe,
    /// They tapped twice.
    SmartZoom,
    /// They left the trackpad.
    End,
}

impl GestureKind {
    /// Each kind with its name in configs.
    pub const NAMES: [(&str, Self); 7] = [
        ("begin", Self::Begin),
        ("zoom", Self::Zoom),
        ("rotate", Self::Rotate),
        ("pan", Self::Pan),
        ("swipe", Self::Swipe),
        ("smartzoom", Self::SmartZoom),
        ("end", Self::End),
    ];
}

/// One step of a gesture that the platform recognised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    /// The kind of gesture.
    pub kind: GestureKind,
    /// The movement since the previous step.
    pub pinch: Pinch,
}

/// How several fingers moved since the previous event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinch {
    /// The factor by which they spread; 1 for no change.
    pub scale: f64,
    /// Their rotation in degrees, from the display's `x` axis towards its `y` axis: clockwise, unless `y` is up.
    pub rotation: f64,
    /// The movement of their centre, in logical pixels.
    pub translation: Vec2,
}

impl Default for Pinch {
    fn default() -> Self {
        Self { scale: 1.0, rotation: 0.0, translation: Vec2::ZERO }
    }
}

impl Pinch {
    /// Measures the fingers that were down before and still are, so that adding or lifting one causes no jump.
    pub(crate) fn from_touch_points(points: &[TouchPoint]) -> Self {
        let held_points =
            || points.iter().filter(|point| matches!(point.phase, TouchPhase::Moved | TouchPhase::Stationary));
        let count = held_points().count() as f64;
        if count == 0.0 {
            return Self::default();
        }
        let centre = held_points().map(|point| point.position.to_vec2()).sum::<Vec2>() / count;
        let old_centre = held_points().map(|point| point.previous.to_vec2()).sum::<Vec2>() / count;
        let mut spread = 0.0;
        let mut old_spread = 0.0;
        let mut cross = 0.0;
        let mut dot = 0.0;
        for point in held_points() {
            let offset = point.position.to_vec2() - centre;
            let old_offset = point.previous.to_vec2() - old_centre;
            spread += offset.length();
            old_spread += old_offset.length();
            cross += old_offset.cross(offset);
            dot += old_offset.dot(offset);
        }
        let scale = if spread > 0.0 && old_spread > 0.0 { spread / old_spread } else { 1.0 };
        Self { scale, rotation: f64::atan2(cross, dot).to_degrees(), translation: centre - old_centre }
    }
}
