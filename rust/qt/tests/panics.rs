//! Rust callbacks that panic under calls from Qt. A panic that reached C++ would abort this program.

#![allow(unsafe_code, reason = "the QML engine hands out raw pointers")]

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cxx_qt::casting::Upcast;
use cxx_qt_lib::{QByteArray, QGuiApplication, QQmlApplicationEngine, QUrl};
use relais::peniko::{Blob, ImageAlphaType, ImageBrush, ImageData, ImageFormat};
use relais::{Buttons, Config, EventClass, Pattern, Shape, Stage};
use relais_qt::QmlStage;

const SCENE: &str = r#"
import QtQuick
import QtTest
import Relais

Stage {
    id: scene

    RectShape { id: box; width: 10; height: 10 }
    Window {
        width: 400; height: 400; visible: true

        RenderWindow { id: view; anchors.fill: parent; stage: scene }
        TestEvent { id: input }
        Timer {
            property int step

            interval: 100; running: true; repeat: true
            onTriggered: {
                input.mouseClick(view, 50, 50, Qt.LeftButton, Qt.NoModifier, -1)
                box.x += 1
                if (++step === 3)
                    Qt.exit(0)
            }
        }
    }
}
"#;

struct PanicsWhenDropped;

impl Drop for PanicsWhenDropped {
    fn drop(&mut self) {
        panic!("from a destructor");
    }
}

/// Image pixels that panic when the draw thread reads them, until the flag is set.
struct Pixels([u8; 4], Arc<AtomicBool>);

impl AsRef<[u8]> for Pixels {
    fn as_ref(&self) -> &[u8] {
        assert!(self.1.load(Ordering::SeqCst) || std::thread::current().name() != Some("relais-draw"), "from a draw");
        &self.0
    }
}

fn add_panicking_image(stage: &Stage) -> relais::Result<Arc<AtomicBool>> {
    let is_readable = Arc::new(AtomicBool::new(false));
    let data = Blob::new(Arc::new(Pixels([255, 0, 0, 255], is_readable.clone())));
    let format = ImageFormat::Rgba8;
    let alpha_type = ImageAlphaType::Alpha;
    let image = ImageBrush::new(ImageData { data, format, alpha_type, width: 1, height: 1 });
    stage.add(Shape::image(0.0, 0.0, image))?.set_size((400.0, 400.0))?;
    Ok(is_readable)
}

fn main() -> relais::Result {
    // SAFETY: no other thread runs yet.
    unsafe {
        std::env::set_var("QT_QPA_PLATFORM", "offscreen");
        std::env::set_var("QT_QUICK_BACKEND", "software");
    }
    let panics = Arc::new(std::sync::Mutex::new(Vec::new()));
    let recorded_panics = panics.clone();
    let report_failure = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some(message) if message.starts_with("from a") => recorded_panics.lock().unwrap().push(message.to_owned()),
        _ => report_failure(panic),
    }));

    relais_qt::init();
    let mut app = QGuiApplication::new();
    let mut engine = QQmlApplicationEngine::new();
    let stage = load_stage(&mut engine);

    let reports = Rc::new(RefCell::new(Vec::new()));
    let reported = reports.clone();
    stage.on_error(move |message| reported.borrow_mut().push(message.to_owned()));
    let _watch = stage.watch(|| panic!("from a watcher"));

    let pattern = Pattern::builder("Click").start_state("idle").on(EventClass::PRESS, "Click", "idle").action("fail");
    let config = Config::builder("Click").bind("Click", EventClass::PRESS).button(Buttons::LEFT);
    let interactor = stage.add_node("clicks")?.set_interactor(&pattern.build()?, &config.build()?)?;
    let clicks = Rc::new(Cell::new(0));
    let click_count = clicks.clone();
    let panicking_capture = PanicsWhenDropped;
    interactor.on_action("fail", move |_| {
        let _ = &panicking_capture;
        click_count.set(click_count.get() + 1);
        panic!("from an action");
    })?;
    let is_readable = add_panicking_image(&stage)?;

    assert_eq!(app.pin_mut().exec(), 0);
    stage.finish_frame();
    is_readable.store(true, Ordering::SeqCst);
    let view = stage.views().remove(0);
    view.request_repaint();
    stage.finish_frame();
    assert_eq!(view.image()?.pixels()[200 * 400 + 200], 0xffff_0000, "the draw thread still works after a panic");
    drop((view, stage));
    drop(engine);

    assert_eq!(clicks.get(), 3, "the view still works after a panic");
    for expected in ["from an action", "from a watcher", "drawing panicked: from a draw"] {
        assert!(reports.borrow().iter().any(|report| report.contains(expected)), "{expected} is not in {reports:?}");
    }
    assert!(panics.lock().unwrap().iter().any(|message| message == "from a destructor"));
    Ok(())
}

fn load_stage(engine: &mut cxx::UniquePtr<QQmlApplicationEngine>) -> Stage {
    let root = Arc::new(std::sync::atomic::AtomicPtr::default());
    let created = root.clone();
    let _connection = engine.pin_mut().on_object_created(move |_, object, _| created.store(object, Ordering::Relaxed));
    engine.pin_mut().load_data(&QByteArray::from(SCENE), &QUrl::default());
    let root: *mut cxx_qt::QObject = root.load(Ordering::Relaxed);
    // SAFETY: the engine owns the object, and the cast is checked.
    unsafe { QmlStage::from_base_ptr(root).as_ref() }.expect("the QML loads").stage()
}
