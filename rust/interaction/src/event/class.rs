use std::cell::RefCell;
use std::fmt;

use crate::Name;

/// The class of an event, as patterns and configs name it. Apps add custom classes with [`EventClass::register`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EventClass(pub(crate) u16);

const BUILT_IN: [(&str, Option<EventClass>); 12] = [
    ("InteractionEvent", None),
    ("InteractionPositionEvent", Some(EventClass::ANY)),
    ("MousePressEvent", Some(EventClass::POSITION)),
    ("MouseDoubleClickEvent", Some(EventClass::POSITION)),
    ("MouseMoveEvent", Some(EventClass::POSITION)),
    ("MouseReleaseEvent", Some(EventClass::POSITION)),
    ("MouseWheelEvent", Some(EventClass::POSITION)),
    ("InteractionKeyEvent", Some(EventClass::ANY)),
    ("InteractionKeyReleaseEvent", Some(EventClass::ANY)),
    ("InternalEvent", Some(EventClass::ANY)),
    // Not a position event, so that a wildcard over mouse events gets the single points and not the whole.
    ("TouchEvent", Some(EventClass::ANY)),
    ("GestureEvent", Some(EventClass::POSITION)),
];

struct CustomClass {
    name: Name,
    base: EventClass,
    attributes: Vec<Name>,
}

thread_local! {
    static CUSTOM_CLASSES: RefCell<Vec<CustomClass>> = const { RefCell::new(Vec::new()) };
}

/// Why an event class could not be registered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClassError {
    /// The name belongs to a built-in class, or to one with another base or other attributes.
    #[error("EventClass::register(): `name` is \"{0}\", but that event class already exists with another definition")]
    Exists(String),
    /// The name is empty.
    #[error("EventClass::register(): `name` must not be empty")]
    Unnamed,
    /// There are 65,536 classes already.
    #[error("EventClass::register(): `name` is \"{0}\", but the limit of 65536 event classes is reached")]
    TooMany(String),
}

impl EventClass {
    /// `InteractionEvent`, the base of all classes.
    pub const ANY: Self = Self(0);
    /// `InteractionPositionEvent`, the base of mouse, wheel and gesture events.
    pub const POSITION: Self = Self(1);
    /// `MousePressEvent`: a button, a stylus or one finger went down.
    pub const PRESS: Self = Self(2);
    /// `MouseDoubleClickEvent`, which replaces the second press.
    pub const DOUBLE_CLICK: Self = Self(3);
    /// `MouseMoveEvent`.
    pub const MOVE: Self = Self(4);
    /// `MouseReleaseEvent`.
    pub const RELEASE: Self = Self(5);
    /// `MouseWheelEvent`.
    pub const WHEEL: Self = Self(6);
    /// `InteractionKeyEvent`: a key went down, or repeats.
    pub const KEY: Self = Self(7);
    /// `InteractionKeyReleaseEvent`: a key went up.
    pub const KEY_RELEASE: Self = Self(8);
    /// `InternalEvent`: a named signal.
    pub const INTERNAL: Self = Self(9);
    /// `TouchEvent`: all the fingers at once.
    pub const TOUCH: Self = Self(10);
    /// `GestureEvent`: a gesture that the platform recognised, such as a trackpad pinch.
    pub const GESTURE: Self = Self(11);

    /// Adds a class on this thread, whose `attributes` configs can match. Register it before loading the files that
    /// name it. Registering the same definition again returns the same class.
    pub fn register(name: &str, base: Self, attributes: &[&str]) -> Result<Self, ClassError> {
        let attributes: Vec<Name> = attributes.iter().map(|&name| name.into()).collect();
        if name.is_empty() {
            return Err(ClassError::Unnamed);
        }
        if let Some(class) = Self::named(name) {
            let is_same = class.is_custom() && class.base() == Some(base) && class.attributes() == attributes;
            return if is_same { Ok(class) } else { Err(ClassError::Exists(name.into())) };
        }
        let class = u16::try_from(Self::count()).map(Self).map_err(|_| ClassError::TooMany(name.into()))?;
        CUSTOM_CLASSES.with_borrow_mut(|custom| custom.push(CustomClass { name: name.into(), base, attributes }));
        Ok(class)
    }

    /// Finds a class by its name, ignoring case.
    pub fn named(name: &str) -> Option<Self> {
        let built_in = BUILT_IN.iter().position(|(built_in_name, _)| built_in_name.eq_ignore_ascii_case(name));
        let custom = || {
            CUSTOM_CLASSES.with_borrow(|classes| classes.iter().position(|class| class.name.eq_ignore_ascii_case(name)))
        };
        built_in.or_else(|| Some(BUILT_IN.len() + custom()?)).map(|index| Self(index as u16))
    }

    /// Every class known on this thread.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::count()).map(|index| Self(index as u16))
    }

    /// The name used in patterns and configs.
    pub fn name(self) -> Name {
        match BUILT_IN.get(usize::from(self.0)) {
            Some(&(name, _)) => name.into(),
            None => self.read_custom(|class| class.name.clone()).unwrap_or_default(),
        }
    }

    /// The class that this one derives from.
    #[inline]
    pub fn base(self) -> Option<Self> {
        match BUILT_IN.get(usize::from(self.0)) {
            Some(&(_, base)) => base,
            None => self.read_custom(|class| class.base),
        }
    }

    /// Whether this class is `other` or derives from it.
    #[inline]
    pub fn is_a(self, other: Self) -> bool {
        std::iter::successors(Some(self), |class| class.base()).any(|class| class == other)
    }

    /// Whether the app registered this class.
    pub fn is_custom(self) -> bool {
        usize::from(self.0) >= BUILT_IN.len()
    }

    /// The attributes that an app's class declares, with those of its bases first.
    pub fn all_attributes(self) -> Vec<Name> {
        let chain: Vec<Self> = std::iter::successors(Some(self), |class| class.base()).collect();
        chain.into_iter().rev().flat_map(Self::attributes).collect()
    }

    pub(crate) fn count() -> usize {
        BUILT_IN.len() + CUSTOM_CLASSES.with_borrow(Vec::len)
    }

    fn attributes(self) -> Vec<Name> {
        self.read_custom(|class| class.attributes.clone()).unwrap_or_default()
    }

    fn read_custom<R>(self, read: impl FnOnce(&CustomClass) -> R) -> Option<R> {
        let index = usize::from(self.0).checked_sub(BUILT_IN.len())?;
        CUSTOM_CLASSES.with_borrow(|custom| custom.get(index).map(read))
    }
}

impl fmt::Display for EventClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl fmt::Debug for EventClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
