//! Translates Qt's input events to Relais events, for the QML item, the render widget and any attached host.
//!
//! It only decodes them. The input state is in [`InputFilter`], which does not depend on Qt.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use cxx_qt::QObject;
use cxx_qt_lib::{QPoint, QString, QStringList};
use relais::interaction::{
    Detail, Dispatcher, GestureKind, InputFilter, Key, Outcome, Pen, PhysicalKey, Pinch, PointerId, Registration,
    Scope, TouchPhase, TouchPoint, ViewId, Wheel,
};
use relais::{Buttons, Event, EventClass, Modifiers, Point, Vec2, View};
use rustc_hash::FxHashMap;

use crate::bridge::input::ffi::*;
use crate::convert::{FromQt, ToQt};
use crate::{Id, Result};

/// The kind of object that receives the events.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A widget or a window, whose hover events only repeat its mouse moves.
    Widget,
    /// A Qt Quick item, which receives hover events instead of mouse moves with no button held.
    QuickItem,
}

pub struct Translator {
    source: Source,
    pub stage: u64,
    pub view: View,
    /// Alive for as long as the view is open.
    receiver: *mut QObject,
    pub filter: InputFilter,
    pub y_up: Cell<bool>,
    position: Cell<Point>,
    is_hovering: Cell<bool>,
    /// If the latest pointer event was a double click, whether it went to the host. Qt may send it twice.
    double_click_to_host: Cell<Option<bool>>,
    /// If the latest wheel event was diagonal, whether it went to the host. Qt sends an empty one after it.
    diagonal_wheel_to_host: Cell<Option<bool>>,
    /// The stylus state of the window's latest tablet event, for the mouse events that Qt synthesizes from it.
    pen: Cell<Option<Pen>>,
    /// A buffer that is reused to avoid allocations.
    fingers: Cell<Vec<TouchPoint>>,
}

thread_local! {
    static TRANSLATORS: RefCell<FxHashMap<ViewId, Weak<Translator>>> = RefCell::default();
    static EXPLANATION_LOG: RefCell<Option<Registration>> = const { RefCell::new(None) };
}

/// Observes explanations only while the logging category "relais.explain" is enabled, since they are expensive.
#[inline]
pub fn sync_explanation_log() {
    let is_enabled = is_explaining();
    if EXPLANATION_LOG.try_with(|log| log.borrow().is_some() != is_enabled) == Ok(true) {
        let log = || {
            Scope::All.on_explanation(|explanation| {
                log_explanation(&QString::from(&explanation.to_string()));
                Ok(())
            })
        };
        EXPLANATION_LOG.replace(is_enabled.then(log).and_then(|registration| registration.ok()));
    }
}

impl Translator {
    /// # Safety
    /// The view must be closed before `receiver` is destroyed.
    pub unsafe fn new(source: Source, stage: u64, view: &View, receiver: *mut QObject) -> Rc<Self> {
        let translator = Rc::new(Self {
            source,
            stage,
            view: view.clone(),
            receiver,
            filter: InputFilter::new(),
            y_up: Cell::new(false),
            position: Cell::default(),
            is_hovering: Cell::new(false),
            double_click_to_host: Cell::new(None),
            diagonal_wheel_to_host: Cell::new(None),
            pen: Cell::new(None),
            fingers: Cell::default(),
        });
        TRANSLATORS.with_borrow_mut(|translators| translators.insert(view.id(), Rc::downgrade(&translator)));
        // SAFETY: closing the view frees this handler.
        view.on_cursor(move |cursor| unsafe { show_cursor(receiver, cursor.map_or(-1, |cursor| cursor as i32)) });
        translator
    }

    /// The translator of an open view.
    pub fn from_view(view: impl Into<ViewId>) -> Result<Rc<Self>> {
        let view = view.into();
        let translator = TRANSLATORS.try_with(|translators| translators.borrow().get(&view)?.upgrade()).ok().flatten();
        Ok(translator.filter(|translator| translator.view.is_valid()).ok_or(relais::Error::ViewClosed)?)
    }

    /// The translator of an open view on a widget, window or `RenderWindow`.
    pub fn from_receiver(receiver: *mut QObject) -> Result<Rc<Self>> {
        let translators: Vec<_> =
            TRANSLATORS.with_borrow(|translators| translators.values().filter_map(Weak::upgrade).collect());
        let translator =
            translators.into_iter().find(|translator| translator.receiver == receiver && translator.view.is_valid());
        Ok(translator.ok_or("`target` must be a RenderWindow, or an object that a stage is attached to")?)
    }

    pub fn receiver(&self) -> *mut QObject {
        self.receiver
    }

    pub fn get_held_keys(&self) -> QStringList {
        self.filter.held_keys().iter().map(ToQt::to_qt).collect()
    }

    /// Cancels the view's gestures and releases its held keys.
    pub fn interrupt(&self) -> Outcome {
        self.filter.deactivate(self.view.dispatcher())
    }

    /// The latest pointer position, in Qt's coordinates.
    pub fn position(&self) -> Point {
        self.position.get()
    }

    /// Dispatches `qt_event` if it is an input event, and then calls `on_dispatched`.
    pub fn deliver(&self, qt_event: &QEvent, on_dispatched: impl FnOnce(&Event, Outcome)) -> Outcome {
        let view = self.view.dispatcher();
        let filter = &self.filter;
        let is_item = self.source == Source::QuickItem;
        let mut host_releases = Buttons::empty();
        let pointer = |class| {
            self.translate_pointer_event(qt_event, class).map(|event| (self.send(qt_event, view, event.clone()), event))
        };
        let key = |class| {
            translate_key_event(qt_event, class)
                .map(|(event, physical_key)| (self.prepare_filter().send_key(view, event.clone(), physical_key), event))
        };
        let sent = match get_event_type(qt_event) {
            QtEventType::MouseMove | QtEventType::TabletMove => pointer(EventClass::MOVE),
            QtEventType::MouseButtonPress | QtEventType::TabletPress => pointer(EventClass::PRESS),
            QtEventType::MouseButtonRelease | QtEventType::TabletRelease => pointer(EventClass::RELEASE),
            QtEventType::MouseButtonDblClick => match self.double_click_to_host.take() {
                Some(to_host) => return Outcome { to_host, ..Outcome::default() },
                None => pointer(EventClass::DOUBLE_CLICK)
                    .inspect(|sent| self.double_click_to_host.set(Some(sent.0.to_host))),
            },
            QtEventType::Wheel => match self.empty_wheel_goes_to_host(qt_event) {
                Some(to_host) => return Outcome { to_host, ..Outcome::default() },
                None => pointer(EventClass::WHEEL).inspect(|(outcome, event)| {
                    let is_diagonal =
                        event.wheel().is_some_and(|wheel| wheel.angle_delta.x * wheel.angle_delta.y != 0.0);
                    self.diagonal_wheel_to_host.set(is_diagonal.then_some(outcome.to_host));
                }),
            },
            QtEventType::NativeGesture => pointer(EventClass::GESTURE),
            QtEventType::HoverEnter | QtEventType::HoverMove if is_item => {
                self.is_new_hover(qt_event).then(|| pointer(EventClass::MOVE)).flatten()
            }
            QtEventType::KeyPress => key(EventClass::KEY),
            QtEventType::KeyRelease => key(EventClass::KEY_RELEASE),
            QtEventType::TouchBegin | QtEventType::TouchUpdate | QtEventType::TouchEnd => {
                self.send_touch(qt_event, view)
            }
            other => {
                match other {
                    QtEventType::Enter if !is_item => self.prepare_filter().enter(view),
                    QtEventType::Leave if !is_item => self.prepare_filter().leave(view),
                    QtEventType::HoverLeave if is_item && self.is_hovering.take() => self.prepare_filter().leave(view),
                    QtEventType::TouchCancel if filter.is_touched() => {
                        host_releases = filter.cancel_touch(view).host_releases
                    }
                    QtEventType::UngrabMouse => host_releases = filter.lose_grab(view).host_releases,
                    // A focus change inside the window, such as to an inspector, does not cancel a drag.
                    QtEventType::FocusOut if !leaves_window(qt_event) => filter.lose_focus(view),
                    QtEventType::FocusOut
                    | QtEventType::WindowDeactivate
                    | QtEventType::WindowBlocked
                    | QtEventType::Hide => {
                        host_releases = filter.deactivate(view).host_releases;
                    }
                    _ => {}
                }
                None
            }
        };
        let Some((outcome, event)) = sent else {
            return Outcome { to_host: true, host_releases, ..Outcome::default() };
        };
        on_dispatched(&event, outcome);
        outcome
    }

    /// Qt Quick delivers stylus input to items only as mouse events, so this records the window's tablet events.
    pub fn record_pen(&self, qt_event: &QEvent) {
        self.pen.set(get_pen(qt_event));
    }

    #[inline]
    fn prepare_filter(&self) -> &InputFilter {
        sync_explanation_log();
        self.filter.set_y_up(self.get_y_up_height());
        &self.filter
    }

    /// The height of the view, if its y axis points up.
    #[inline]
    pub fn get_y_up_height(&self) -> Option<f64> {
        // SAFETY: the receiver outlives the open view.
        (self.y_up.get() && self.view.is_valid()).then(|| unsafe { get_height(self.receiver) })
    }

    fn send(&self, qt_event: &QEvent, view: &Dispatcher, event: Event) -> Outcome {
        let filter = self.prepare_filter();
        let is_down = {
            let button = event.button.to_qt();
            move || get_application_buttons() & button != 0
        };
        let was_down = event.is_press() && is_down();
        let outcome =
            if is_synthesized(qt_event) { filter.send_synthesized(view, event) } else { filter.send(view, event) };
        if was_down && !is_down() && !outcome.to_host {
            return Outcome {
                host_releases: outcome.host_releases | filter.lose_release_to_dialog(view).host_releases,
                ..outcome
            };
        }
        outcome
    }

    /// `None` unless this is the empty event that begins or ends a trackpad scroll, or that follows a diagonal one.
    fn empty_wheel_goes_to_host(&self, qt_event: &QEvent) -> Option<bool> {
        let previous_to_host = self.diagonal_wheel_to_host.take();
        // SAFETY: the cast gives null or `qt_event` itself.
        let wheel = unsafe { as_wheel_event(qt_event).as_ref()? };
        let is_empty = wheel.angle_delta().is_null() && wheel.pixel_delta().is_null();
        if begins_or_ends_scroll(wheel) { Some(true) } else { previous_to_host }.filter(|_| is_empty)
    }

    /// Qt Quick repeats the last hover with every frame.
    fn is_new_hover(&self, qt_event: &QEvent) -> bool {
        if !self.is_hovering.replace(true) {
            self.prepare_filter().enter(self.view.dispatcher());
            return true;
        }
        // SAFETY: the cast gives null or `qt_event` itself.
        unsafe { as_point_event(qt_event).as_ref() }
            .is_some_and(|point| Point::from_qt(&point.position()) != self.position())
    }

    fn translate_pointer_event(&self, qt_event: &QEvent, class: EventClass) -> Option<Event> {
        // SAFETY: the cast gives null or `qt_event` itself.
        let point = unsafe { as_point_event(qt_event).as_ref()? };
        // SAFETY: as above.
        let wheel = unsafe { as_wheel_event(qt_event).as_ref() };
        // SAFETY: as above.
        let gesture = unsafe { as_gesture_event(qt_event).as_ref() };
        self.position.set(Point::from_qt(&point.position()));
        self.double_click_to_host.take();
        let mut event = Event {
            position: self.position(),
            button: Buttons::from_qt(get_button(point)),
            buttons: Buttons::from_qt(get_buttons(point)),
            ..translate_input_event(qt_event, class)?
        };
        if let Some(wheel) = wheel {
            let vector = |point: QPoint| Vec2::new(point.x().into(), point.y().into());
            let angle_delta = vector(wheel.angle_delta());
            let pixel_delta = vector(wheel.pixel_delta());
            event.detail = Detail::Wheel(Wheel { angle_delta, pixel_delta, ..Wheel::default() });
        } else if let Some(gesture) = gesture {
            let kind = to_gesture_kind(get_gesture_type(gesture))?;
            let pinch = Pinch {
                scale: if kind == GestureKind::Zoom { 1.0 + gesture.value() } else { 1.0 },
                rotation: if kind == GestureKind::Rotate { gesture.value() } else { 0.0 },
                translation: Point::from_qt(&gesture.delta()).to_vec2(),
            };
            event.detail = Event::native_gesture(kind, pinch, event.position).detail;
        } else if let Some(pen) = get_pen(qt_event) {
            event.pointer = PointerId::PEN;
            event.detail = Detail::Pen(pen);
        } else if let Some(pen) = self.pen.get().filter(|_| is_synthesized(qt_event)) {
            event.detail = Detail::Pen(pen);
        }
        Some(event)
    }

    fn send_touch(&self, qt_event: &QEvent, view: &Dispatcher) -> Option<(Outcome, Event)> {
        // SAFETY: the cast gives null or `qt_event` itself. It gives null for a trackpad, whose fingers move the mouse.
        let touch = unsafe { as_screen_touch(qt_event).as_ref()? };
        let filter = self.prepare_filter();
        let is_touch_begin = get_event_type(qt_event) == QtEventType::TouchBegin;
        if is_touch_begin {
            filter.begin_touch();
            self.pen.take();
        }
        let mut fingers = self.fingers.take();
        fingers.clear();
        fingers.extend((0..get_finger_count(touch)).map(|index| {
            let finger = get_finger(touch, index);
            let position = Point::from_qt(&finger.position());
            let phase = match get_finger_state(finger) {
                QtFingerState::Pressed => TouchPhase::Pressed,
                QtFingerState::Updated => TouchPhase::Moved,
                QtFingerState::Released => TouchPhase::Released,
                _ => TouchPhase::Stationary,
            };
            TouchPoint { id: finger.id() as u32, phase, position, previous: position, pressure: finger.pressure() }
        }));
        self.position.set(fingers.first()?.position);
        let event = Event {
            position: self.position(),
            pointer: PointerId::TOUCH,
            ..translate_input_event(qt_event, EventClass::TOUCH)?
        };
        let mut outcome = filter.send_touch(view, &fingers, event.modifiers, event.timestamp);
        self.fingers.set(fingers);
        if self.source == Source::QuickItem {
            // An item that rejects the first finger receives no second one. A Flickable takes the drag in both cases.
            outcome.to_host &= is_touch_begin && !outcome.is_taken() && !view.listens_for(EventClass::TOUCH);
            if outcome.to_host {
                filter.abandon_touch(view);
            }
        }
        Some((outcome, event))
    }
}

impl Drop for Translator {
    fn drop(&mut self) {
        _ = TRANSLATORS.try_with(|translators| translators.borrow_mut().remove(&self.view.id()));
    }
}

/// The C++ handle of an open view, or the null handle.
pub fn get_view_handle(view: ViewId) -> Id {
    Translator::from_view(view).map(|input| Id { stage: input.stage, object: view.into() }).unwrap_or_default()
}

/// Whether the event is a press or the start of a touch, both of which give a view the keyboard focus.
pub fn requests_focus(qt_event: &QEvent, event: &Event) -> bool {
    event.is_press() || get_event_type(qt_event) == QtEventType::TouchBegin
}

fn to_gesture_kind(gesture_type: QtGestureType) -> Option<GestureKind> {
    Some(match gesture_type {
        QtGestureType::BeginNativeGesture => GestureKind::Begin,
        QtGestureType::EndNativeGesture => GestureKind::End,
        QtGestureType::PanNativeGesture => GestureKind::Pan,
        QtGestureType::ZoomNativeGesture => GestureKind::Zoom,
        QtGestureType::SmartZoomNativeGesture => GestureKind::SmartZoom,
        QtGestureType::RotateNativeGesture => GestureKind::Rotate,
        QtGestureType::SwipeNativeGesture => GestureKind::Swipe,
        _ => return None,
    })
}

fn get_pen(qt_event: &QEvent) -> Option<Pen> {
    // SAFETY: the cast gives null or `qt_event` itself.
    let tablet = unsafe { as_tablet_event(qt_event).as_ref()? };
    let tilt = Vec2::new(tablet.x_tilt(), tablet.y_tilt());
    Some(Pen { pressure: tablet.pressure(), tilt, rotation: tablet.rotation(), eraser: is_eraser(tablet) })
}

fn translate_key_event(qt_event: &QEvent, class: EventClass) -> Option<(Event, PhysicalKey)> {
    // SAFETY: the cast gives null or `qt_event` itself.
    let key = unsafe { as_key_event(qt_event).as_ref()? };
    let physical = PhysicalKey::from_qt(key.native_scan_code(), key.native_virtual_key());
    let detail = Detail::Key(Key { auto_repeat: key.is_auto_repeat(), ..Key::from_qt(key.key(), physical) });
    Some((translate_input_event(qt_event, class)?.with_detail(detail), physical))
}

fn translate_input_event(qt_event: &QEvent, class: EventClass) -> Option<Event> {
    // SAFETY: the cast gives null or `qt_event` itself.
    let input = unsafe { as_input_event(qt_event).as_ref()? };
    let modifiers = Modifiers::from_qt(get_modifiers(input));
    Some(Event { modifiers, timestamp: get_timestamp(input), ..Event::new(class, Point::ZERO) })
}
