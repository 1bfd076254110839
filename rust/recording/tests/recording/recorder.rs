//! The reader accepts every file that the recorder writes, and the recorder reports all that it omits.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;

use relais_interaction::*;
use relais_recording::{Entry, MAX_VIEWS, RecordedInput, Recorder, Recording};
use tempfile::TempDir;

use crate::{collect_events, create_event_of_each_kind, create_touch_point};

/// A recorder that watches one view, with the error reports of this thread.
struct Fixture {
    _directory: TempDir,
    path: PathBuf,
    view: Dispatcher,
    recorder: Recorder,
    reports: Rc<RefCell<Vec<String>>>,
}

impl Fixture {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("run.jsonl");
        let view = Dispatcher::detached();
        let recorder = Recorder::create(&path).unwrap();
        recorder.watch("renamed", &view).unwrap();
        let reports = Rc::<RefCell<Vec<String>>>::default();
        let sink = reports.clone();
        set_report_sink(move |report| sink.borrow_mut().push(report.message.clone()));
        Self { _directory: directory, path, view, recorder, reports }
    }

    fn load(&self) -> Recording {
        let recording = Recording::load(&self.path).unwrap();
        assert_eq!(recording.warnings, []);
        recording
    }
}

fn create_invalid_events() -> Vec<(Event, &'static str)> {
    let pen = Pen { tilt: (0.0, f64::NAN).into(), ..Pen::default() };
    let wheel = Wheel { pixel_delta: (f64::NEG_INFINITY, 0.0).into(), ..Wheel::default() };
    let touch_point = TouchPoint { pressure: f64::NAN, ..create_touch_point() };
    let pinch = Pinch { scale: f64::INFINITY, ..Pinch::default() };
    vec![
        (Event::hover((f64::NAN, 0.0)), "\"position\" must be finite, got NaN"),
        (Event::scroll(f64::INFINITY, Point::ZERO), "\"wheel\" must be finite, got inf"),
        (Event::scroll(0.0, Point::ZERO).with_detail(Detail::Wheel(wheel)), "\"wheel\" must be finite, got -inf"),
        (Event::hover(Point::ZERO).with_detail(Detail::Pen(pen)), "\"pen\" must be finite, got NaN"),
        (Event::touch(vec![touch_point]), "\"touch\" must be finite, got NaN"),
        (Event::native_gesture(GestureKind::Zoom, pinch, Point::ZERO), "\"gesture\" must be finite, got inf"),
        (Event::press(Buttons::empty(), Point::ZERO), "needs \"button\""),
        (Event::release(Buttons::from_bits_retain(64), Point::ZERO), "needs \"button\""),
        (Event::key_press(""), "needs \"key\""),
        (Event::new(EventClass::KEY_RELEASE, Point::ZERO), "needs \"key\""),
        (Event::new(EventClass::WHEEL, Point::ZERO), "needs \"wheel\""),
        (Event::new(EventClass::INTERNAL, Point::ZERO), "needs \"signal\""),
    ]
}

#[test]
fn the_file_is_complete_after_every_event() {
    let Fixture { _directory, path, view: first, recorder, .. } = Fixture::new();
    let second = Dispatcher::detached();
    recorder.watch("first", &first).unwrap();
    recorder.watch("second", &second).unwrap();
    let sent = create_event_of_each_kind();
    for (index, event) in sent.iter().enumerate() {
        first.dispatch(event.clone());
        assert_eq!(collect_events(&Recording::load(&path).unwrap()), sent[..=index]);
    }
    first.post(Event::internal("posted events recur in a replay"));
    first.dispatch(Event::press(Buttons::LEFT, (f64::NAN, 0.0)));
    second.interrupt();
    second.cancel_touch();
    recorder.finish().unwrap();
    first.interrupt();

    let recording = Recording::load(&path).unwrap();
    let remainder: Vec<_> = recording.entries[sent.len()..].iter().map(|entry| entry.input.clone()).collect();
    assert_eq!(remainder, [RecordedInput::Interrupt, RecordedInput::TouchCancel]);
    assert_eq!(recording.views(), ["first", "second"]);
    assert!(recording.entries.is_sorted_by_key(|entry| entry.time));
    assert_eq!(Recorder::create(&path).err().unwrap().kind(), ErrorKind::AlreadyExists);
}

#[test]
fn an_invalid_event_is_reported_and_omitted() {
    let fixture = Fixture::new();
    for (event, expected_cause) in create_invalid_events() {
        fixture.view.dispatch(event);
        let reports = fixture.reports.take();
        assert!(matches!(&reports[..], [report] if report.ends_with(expected_cause)), "{expected_cause}: {reports:?}");
    }
    fixture.view.dispatch(Event::hover((1.0, 2.0)));
    assert_eq!(collect_events(&fixture.load()), [Event::hover((1.0, 2.0))]);
}

#[test]
fn writing_a_recording_fails_at_an_invalid_event() {
    for (event, expected_cause) in create_invalid_events() {
        let entry = Entry { time: 0, view: "a".into(), input: RecordedInput::Event(event) };
        let error = Recording { entries: vec![entry], warnings: Vec::new() }.write(Vec::new()).unwrap_err().to_string();
        assert!(error.starts_with("`entries[0]` is invalid") && error.ends_with(expected_cause), "{error}");
    }
}

#[test]
fn an_event_is_kept_if_only_an_optional_position_is_not_finite() {
    let fixture = Fixture::new();
    let world = Some(WorldPoint { x: f64::NAN, y: 2.0, z: 3.0 });
    fixture.view.dispatch(Event { world, ..Event::hover((1.0, 2.0)) });
    fixture.view.dispatch(Event { position: (f64::NAN, 0.0).into(), ..Event::key_press("A") });
    assert_eq!(collect_events(&fixture.load()), [Event::hover((1.0, 2.0)), Event::key_press("A")]);
    let reports = fixture.reports.take();
    assert!(matches!(&reports[..], [report] if report.ends_with("got (NaN, 2, 3)")), "{reports:?}");
}

#[test]
fn any_text_and_any_finite_number_are_read_back() {
    let fixture = Fixture::new();
    for text in ["\0", "a\r\nb", "\"\\", "\u{feff}<", "\u{2028}", "\u{fffd}", "null", ",", "\u{1f600}"] {
        fixture.recorder.watch(text, &fixture.view).unwrap();
        let class = EventClass::register(text, EventClass::POSITION, &[text]).unwrap();
        let position = (f64::MAX, f64::MIN_POSITIVE / 4.0).into();
        let sent = [
            Event::key_press(text),
            Event::internal(text),
            Event { position, ..Event::custom(class, &[(text, text)]) },
        ];
        for event in &sent {
            fixture.view.dispatch(event.clone());
        }
        let recording = fixture.load();
        assert!(collect_events(&recording).ends_with(&sent), "{text:?}");
        assert_eq!(recording.views().last(), Some(&text));
    }
}

#[test]
fn a_limit_stops_the_recording_with_one_error_and_a_readable_file() {
    let fixture = Fixture::new();
    let failures = Rc::new(RefCell::new(Vec::new()));
    let sink = failures.clone();
    fixture.recorder.on_failure(move |message| sink.borrow_mut().push(message.to_owned())).keep();
    for index in 0..MAX_VIEWS + 2 {
        fixture.recorder.watch(&index.to_string(), &fixture.view).unwrap();
        fixture.view.interrupt();
        assert_eq!(fixture.recorder.is_recording(), index < MAX_VIEWS);
    }
    assert_eq!(fixture.load().entries.len(), MAX_VIEWS);
    for messages in [failures.take(), fixture.reports.take()] {
        assert!(matches!(&messages[..], [message] if message.ends_with("the limit of 1000")), "{messages:?}");
    }
    assert_eq!(fixture.recorder.finish().unwrap_err().kind(), ErrorKind::FileTooLarge);
}

#[test]
fn a_y_up_view_is_recorded_with_y_down() {
    let fixture = Fixture::new();
    fixture.recorder.watch_mirrored("view", &fixture.view, || Some(100.0)).unwrap();
    let create_gesture = |sign: f64, y| {
        let pinch = Pinch { scale: 2.0, rotation: sign * 5.0, translation: (1.0, sign * 3.0).into() };
        Event::native_gesture(GestureKind::Pan, pinch, (0.0, y))
    };
    for event in [Event::touch(vec![create_touch_point()]), create_gesture(1.0, 10.0), Event::key_press("A")] {
        fixture.view.dispatch(event);
    }
    let point = TouchPoint { position: (1.0, 98.0).into(), previous: (0.5, 98.0).into(), ..create_touch_point() };
    let expected = [Event::touch(vec![point]), create_gesture(-1.0, 90.0), Event::key_press("A")];
    assert_eq!(collect_events(&fixture.load()), expected);
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_file() {
    use std::os::unix::fs::PermissionsExt;

    let fixture = Fixture::new();
    assert_eq!(fixture.path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
