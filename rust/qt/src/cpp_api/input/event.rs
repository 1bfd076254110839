//! The functions behind `relais::Event`.

use cxx_qt_lib::{QPointF, QString, QStringList};
use relais::interaction::{Detail, Key};
use relais::{Buttons, Event, EventClass, Point};

use crate::bridge::event_api::ffi::PointerEventKind;
use crate::convert::FromQt;
use crate::runtime::guard::{call_and_log, log};
use crate::runtime::input::event_data::{EventData, VariantMap, create_custom_event, register_class};

fn box_event(event: Event) -> Box<EventData> {
    Box::new(EventData(event))
}

pub fn event_blank() -> Box<EventData> {
    box_event(Event::new(EventClass::ANY, Point::ZERO))
}

pub fn event_pointer(kind: PointerEventKind, position: &QPointF, button: u32, buttons: u32) -> Box<EventData> {
    let class = match kind {
        PointerEventKind::Press => EventClass::PRESS,
        PointerEventKind::DoubleClick => EventClass::DOUBLE_CLICK,
        PointerEventKind::Move => EventClass::MOVE,
        PointerEventKind::Release => EventClass::RELEASE,
        PointerEventKind { repr } => {
            log(&format!("Event: `kind` must be a PointerEventKind, got {repr}"));
            return event_blank();
        }
    };
    let button = Buttons::from_qt(button);
    let buttons = Buttons::from_qt(buttons);
    box_event(Event { button, buttons, ..Event::new(class, Point::from_qt(position)) })
}

pub fn event_wheel(position: &QPointF, angle_delta: f64) -> Box<EventData> {
    box_event(Event::scroll(angle_delta, Point::from_qt(position)))
}

pub fn event_key(name: &QString, released: bool) -> Box<EventData> {
    let name = name.to_string();
    let key = Key { code: Key::qt_code(&name).unwrap_or(0), ..Key::named(&name) };
    let class = if released { EventClass::KEY_RELEASE } else { EventClass::KEY };
    box_event(Event::new(class, Point::ZERO).with_detail(Detail::Key(key)))
}

pub fn event_internal(signal: &QString) -> Box<EventData> {
    box_event(Event::internal(&signal.to_string()))
}

pub fn event_custom(class: &QString, attributes: &VariantMap) -> Box<EventData> {
    call_and_log(|| create_custom_event(class, attributes).map(|event| Some(box_event(event))))
        .unwrap_or_else(event_blank)
}

pub fn event_register_class(name: &QString, base: &QString, attributes: &QStringList) -> bool {
    call_and_log(|| register_class(name, base, &attributes.iter().map(String::from).collect::<Vec<_>>()).map(|()| true))
}
