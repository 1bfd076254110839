//! The event that `relais::Event` wraps in C++ and QML.

use std::rc::Rc;

use cxx_qt_lib::{QMap, QMapPair_QString_QVariant, QPoint, QPointF, QString, QVariant};
use relais::interaction::{Detail, GestureKind, Key, Name, Taker, WorldPoint};
use relais::{Event, EventClass, Interactor, Modifiers, Point};

use crate::bridge::event_api::ffi::{EventDetails, FingerData};
use crate::convert::{FromQt, ToQt};

pub type VariantMap = QMap<QMapPair_QString_QVariant>;

/// The data that a `relais::Event` points to.
#[repr(transparent)]
pub struct EventData(pub Event);

// SAFETY: C++ holds it only behind pointers, under this name. This lets a second bridge refer to it.
unsafe impl cxx::ExternType for EventData {
    type Id = cxx::type_id!("relaisqt::EventData");
    type Kind = cxx::kind::Opaque;
}

pub fn create_custom_event(class: &QString, attributes: &VariantMap) -> crate::Result<Event> {
    let pair = |(name, value): (&QString, &QVariant)| {
        (name.to_string().into(), value.value_or_default::<QString>().to_string().into())
    };
    Ok(Event::new(find_class("`className` of a custom event", class)?, Point::ZERO)
        .with_detail(Detail::Attributes(attributes.iter().map(pair).collect())))
}

/// `parameter` is the call and parameter that the error message names.
fn find_class(parameter: &str, name: &QString) -> crate::Result<EventClass> {
    Ok(EventClass::named(&name.to_string()).ok_or_else(|| format!("{parameter}: unknown event class \"{name}\""))?)
}

pub fn register_class(name: &QString, base: &QString, attributes: &[String]) -> crate::Result {
    let attributes: Vec<&str> = attributes.iter().map(String::as_str).collect();
    EventClass::register(
        &name.to_string(),
        find_class(&format!("`base` of the event class \"{name}\""), base)?,
        &attributes,
    )?;
    Ok(())
}

/// The name of the interactor that took an event, "legacy", or an empty string.
pub fn get_taker_name(taker: Taker) -> QString {
    match taker {
        Taker::Nobody => QString::default(),
        Taker::Fallback => QString::from("legacy"),
        Taker::Interactor(id) => {
            Interactor::from_id(id).and_then(|interactor| interactor.name()).unwrap_or("removed".into()).to_qt()
        }
    }
}

pub fn deep_copy_pairs(pairs: &[(Name, Name)]) -> Vec<(Name, Name)> {
    pairs.iter().map(|(name, value)| (name.as_str().into(), value.as_str().into())).collect()
}

pub fn to_variant_map(pairs: &[(Name, Name)]) -> VariantMap {
    let mut map = VariantMap::default();
    pairs.iter().for_each(|(name, value)| map.insert(name.to_qt(), QVariant::from(&value.to_qt())));
    map
}

impl EventData {
    #[inline]
    pub fn from_event(event: &Event) -> &Self {
        // SAFETY: the type is a transparent wrapper.
        unsafe { &*std::ptr::from_ref(event).cast() }
    }

    #[inline]
    pub fn from_event_mut(event: &mut Event) -> &mut Self {
        // SAFETY: the type is a transparent wrapper.
        unsafe { &mut *std::ptr::from_mut(event).cast() }
    }

    pub fn duplicate(&self) -> Box<Self> {
        Box::new(Self(self.deep_copy()))
    }

    /// A copy that shares no `Rc` with the original, since a `relais::Event` may go to another thread.
    #[inline]
    pub fn deep_copy(&self) -> Event {
        let detail = match &self.0.detail {
            Detail::Key(key) => Detail::Key(Key { name: key.name.as_str().into(), ..*key }),
            Detail::Signal(signal) => Detail::Signal(signal.as_str().into()),
            Detail::Touch(fingers) => Detail::Touch(Rc::new(fingers.to_vec())),
            Detail::Attributes(pairs) => Detail::Attributes(deep_copy_pairs(pairs).into()),
            plain @ (Detail::None | Detail::Pen(_) | Detail::Wheel(_) | Detail::Gesture(_)) => plain.clone(),
        };
        Event { detail, ..self.0 }
    }

    pub fn assign(&mut self, other: &Self) {
        self.0 = other.deep_copy();
    }

    pub fn class_name(&self) -> QString {
        QString::from(&self.0.class.to_string())
    }

    pub fn description(&self) -> QString {
        QString::from(&self.0.to_string())
    }

    pub fn position(&self) -> QPointF {
        self.0.position.to_qt()
    }

    pub fn set_position(&mut self, position: &QPointF) {
        self.0.position = Point::from_qt(position);
    }

    pub fn world_position(&self) -> QPointF {
        self.0.world_position().to_qt()
    }

    pub fn set_world_position(&mut self, x: f64, y: f64, z: f64) {
        self.0.world = Some(WorldPoint { x, y, z });
    }

    pub fn button(&self) -> u32 {
        self.0.button.to_qt()
    }

    pub fn buttons(&self) -> u32 {
        self.0.buttons.to_qt()
    }

    pub fn modifiers(&self) -> u32 {
        self.0.modifiers.to_qt()
    }

    pub fn set_modifiers(&mut self, modifiers: u32) {
        self.0.modifiers = Modifiers::from_qt(modifiers);
    }

    pub fn key(&self) -> QString {
        self.0.key().map(|key| key.name.to_qt()).unwrap_or_default()
    }

    pub fn signal_name(&self) -> QString {
        QString::from(self.0.signal().unwrap_or_default())
    }

    pub fn gesture_name(&self) -> QString {
        let kind = self.0.gesture().map(|gesture| gesture.kind);
        QString::from(
            GestureKind::NAMES.iter().find(|(_, named_kind)| Some(*named_kind) == kind).map_or("", |(name, _)| name),
        )
    }

    pub fn angle_delta(&self) -> QPointF {
        self.0.wheel().map(|wheel| wheel.angle_delta.to_qt()).unwrap_or_default()
    }

    pub fn pixel_delta(&self) -> QPointF {
        self.0.wheel().map(|wheel| wheel.pixel_delta.to_qt()).unwrap_or_default()
    }

    pub fn attributes(&self) -> VariantMap {
        if let Detail::Attributes(pairs) = &self.0.detail { to_variant_map(pairs) } else { VariantMap::default() }
    }

    pub fn details(&self) -> EventDetails {
        let event = &self.0;
        let pen = event.pen().copied().unwrap_or_default();
        let pinch = event.pinch().unwrap_or_default();
        let notches = event.wheel().map(|wheel| wheel.notches).unwrap_or_default();
        EventDetails {
            world_z: event.world_position().z,
            timestamp: event.timestamp,
            pointer: event.pointer.0,
            key_code: event.key().map_or(0, |key| key.code),
            is_auto_repeat: event.key().is_some_and(|key| key.auto_repeat),
            is_key_release: event.class == EventClass::KEY_RELEASE,
            notches: QPoint::new(notches.0, notches.1),
            pressure: event.pressure(),
            tilt: pen.tilt.to_qt(),
            is_eraser: pen.eraser,
            scale: pinch.scale,
            rotation: if event.pen().is_some() { pen.rotation } else { pinch.rotation },
            translation: pinch.translation.to_qt(),
        }
    }

    pub fn fingers(&self) -> Vec<FingerData> {
        let down =
            self.0.touch_points().iter().filter(|point| point.phase != relais::interaction::TouchPhase::Released);
        down.map(|point| FingerData { position: point.position.to_qt() }).collect()
    }
}
