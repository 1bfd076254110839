//! Plays a recording into widgets, windows and items.
//!
//! Mouse, wheel and key input is sent as Qt events, so that the host receives the same events as when recording.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};
use std::time::Instant;

use cxx::UniquePtr;
use cxx_qt_lib::QString;
use relais::interaction::{Dispatcher, Key, PhysicalKey, PointerId, ViewId, signal};
use relais::recording::{Entry, MAX_BYTES, RecordedInput, Recording, UnknownView};
use relais::{Event, EventClass};

use crate::Result;
use crate::bridge::input::ffi::QtEventType;
use crate::bridge::recording::ffi::{ReplayHost, schedule_replay_step};
use crate::convert::ToQt;
use crate::runtime::guard::{call_and_log, log};
use crate::runtime::input::translator::Translator;
use crate::runtime::paths;
use crate::runtime::registry::Registry;

const RUNS: Registry<Rc<Run>> = Registry::new("replay");

#[derive(Default)]
pub struct Playback {
    targets: RefCell<HashMap<String, Rc<Target>>>,
    run: Cell<Option<u64>>,
    pub on_finished: RefCell<Option<Rc<FinishedCallback>>>,
}

type FinishedCallback = dyn Fn() -> Result;

pub struct Target {
    pub host: UniquePtr<ReplayHost>,
    pub view: Option<ViewId>,
}

struct Run {
    playback: Weak<Playback>,
    entries: Vec<(Entry, Rc<Target>)>,
    next_index: Cell<usize>,
    start: Instant,
    speed: f64,
}

impl Playback {
    pub fn add_view(&self, name: &QString, target: Target) -> Result {
        if !target.host.is_on_this_thread() {
            return Err(format!("addView(): `host` for \"{name}\" is null or belongs to another thread").into());
        }
        self.targets.borrow_mut().insert(name.to_string(), Rc::new(target));
        Ok(())
    }

    pub fn play(self: &Rc<Self>, path: &QString, speed: f64) -> Result {
        if speed.is_nan() || speed < 0.0 {
            return Err(format!("play(): `speed` must be >= 0, got {speed}").into());
        }
        let recording = paths::parse(path, MAX_BYTES, Recording::parse)?;
        recording.warnings.iter().for_each(|warning| log(&warning.to_string()));
        let targets = self.targets.borrow().clone();
        let with_target = |entry: Entry| -> Result<_> {
            let target = targets.get(&entry.view).ok_or_else(|| UnknownView(entry.view.clone()))?;
            match &entry.input {
                RecordedInput::Event(event)
                    if target.view.is_none() && !is_qt_mouse_event(event) && event.has_position() =>
                {
                    Err(format!("play(): {event} requires a View, but \"{}\" was added without one", entry.view).into())
                }
                _ => Ok((entry, target.clone())),
            }
        };
        let entries = recording.entries.into_iter().map(with_target).collect::<Result<Vec<_>>>()?;
        warn_about_skipped_entries(&entries);
        self.stop();
        let run = Rc::new(Run {
            playback: Rc::downgrade(self),
            entries,
            next_index: Cell::new(0),
            start: Instant::now(),
            speed,
        });
        let key = RUNS.open(run.clone());
        self.run.set(Some(key));
        run.schedule(key);
        Ok(())
    }

    pub fn is_playing(&self) -> bool {
        self.run.get().is_some()
    }

    pub fn stop(&self) {
        if self.run.take().and_then(|key| RUNS.close(key)).is_some() {
            let targets = self.targets.borrow().clone();
            targets.values().for_each(|target| target.host.send_ungrab());
        }
    }
}

/// Logs the input without a position that has no Qt event, and whose target has no view to receive it.
fn warn_about_skipped_entries(entries: &[(Entry, Rc<Target>)]) {
    let mut counts = BTreeMap::<_, usize>::new();
    for (entry, _) in entries.iter().filter(|(_, target)| target.view.is_none()) {
        if let RecordedInput::Event(event) = &entry.input
            && !event.has_position()
            && event.key().is_none_or(|key| key.code == 0 && to_qt_key(key).is_none())
            && !matches!(event.signal(), Some(signal::ENTER | signal::LEAVE))
        {
            *counts.entry((&entry.view, event.class)).or_default() += 1;
        }
    }
    for ((view, class), count) in counts {
        log(&format!("play(): skips {count} of {class}, since \"{view}\" was added without a View"));
    }
}

impl Run {
    fn schedule(&self, key: u64) {
        let get_time = |index: usize| self.entries.get(index).map_or(0, |(entry, _)| entry.time);
        let due_ms = get_time(self.next_index.get()).saturating_sub(get_time(0)) as f64 / self.speed;
        let delay_ms = if self.speed > 0.0 { due_ms - self.start.elapsed().as_secs_f64() * 1000.0 } else { 0.0 };
        schedule_replay_step(key, delay_ms.max(0.0) as i32);
    }
}

pub fn run_replay_step(key: u64) {
    call_and_log(|| {
        let Ok(run) = RUNS.get(key) else { return Ok(()) };
        if let Some((entry, target)) = run.entries.get(run.next_index.replace(run.next_index.get() + 1)) {
            // Scheduled before sending, so that the replay continues inside a modal dialog that this event opens.
            run.schedule(key);
            target.send(entry);
        } else if RUNS.close(key).is_some()
            && let Some(playback) = run.playback.upgrade()
        {
            playback.run.set(None);
            let finished = playback.on_finished.borrow().clone();
            if let Some(finished) = finished {
                finished()?;
            }
        }
        Ok(())
    })
}

/// The `Qt::Key` that the translator maps to the name of `key`.
fn to_qt_key(key: &Key) -> Option<i32> {
    let recorded =
        Some(key.code).filter(|&code| code != 0 && Key::from_qt(code, PhysicalKey::Unknown).name == key.name);
    recorded.or_else(|| Key::qt_code(&key.name))
}

fn to_mouse_event_type(class: EventClass) -> Option<QtEventType> {
    let types = [
        (EventClass::PRESS, QtEventType::MouseButtonPress),
        (EventClass::RELEASE, QtEventType::MouseButtonRelease),
        (EventClass::DOUBLE_CLICK, QtEventType::MouseButtonDblClick),
        (EventClass::MOVE, QtEventType::MouseMove),
    ];
    types.into_iter().find_map(|(mouse_class, event_type)| (mouse_class == class).then_some(event_type))
}

fn is_qt_mouse_event(event: &Event) -> bool {
    event.pointer == PointerId::MOUSE
        && (to_mouse_event_type(event.class).is_some() || event.class == EventClass::WHEEL)
}

impl Target {
    fn send(&self, entry: &Entry) {
        let view = self.view.and_then(|view| Dispatcher::from_id(view).ok());
        let is_sent = match &entry.input {
            RecordedInput::Event(event) => self.send_to_host(event, view.is_some()),
            RecordedInput::Interrupt => {
                self.host.send_ungrab();
                view.is_none()
            }
            RecordedInput::TouchCancel => false,
        };
        if let Some(view) = view.filter(|_| !is_sent) {
            let mut input = entry.input.clone();
            if let Some(height) =
                Translator::from_view(view.id()).ok().and_then(|translator| translator.get_y_up_height())
            {
                input.mirror_y(height);
            }
            input.send(&view);
        }
    }

    fn send_to_host(&self, event: &Event, has_view: bool) -> bool {
        let position = event.position.to_qt();
        let buttons = event.buttons.to_qt();
        let modifiers = event.modifiers.to_qt();
        match (to_mouse_event_type(event.class), event.wheel(), event.key()) {
            (Some(event_type), ..) if is_qt_mouse_event(event) => {
                self.host.send_mouse(event_type, &position, event.button.to_qt(), buttons, modifiers, event.timestamp);
            }
            (_, Some(wheel), _) if is_qt_mouse_event(event) => {
                let angle = wheel.angle_delta.to_qt();
                let pixels = wheel.pixel_delta.to_qt();
                self.host.send_wheel(&position, &angle, &pixels, buttons, modifiers, event.timestamp);
            }
            // A key named by its physical position, as on a Russian layout, keeps its name and code only if sent to the view.
            (.., Some(key)) if !has_view || key.code == 0 || to_qt_key(key) == Some(key.code) => {
                let Some(code) = Some(key.code).filter(|&code| code != 0).or_else(|| to_qt_key(key)) else {
                    return false;
                };
                self.host.send_key(event.class == EventClass::KEY, code, modifiers, key.auto_repeat, event.timestamp);
            }
            _ => return false,
        }
        true
    }
}
