//! Drag to draw stars.

mod bridge;
mod star_tool;

use std::process::ExitCode;

use cxx_qt_lib::{QGuiApplication, QQmlApplicationEngine, QString, QUrl};

/// Shows a QML file that may import `Relais` and `Stars`, until it quits.
pub fn run(url: &QUrl) -> ExitCode {
    relais_qt::init();
    let mut app = QGuiApplication::new();
    let mut engine = QQmlApplicationEngine::new();
    engine.pin_mut().add_import_path(&QString::from("qrc:/qt/qml"));
    engine.pin_mut().on_object_creation_failed(|_, _| std::process::exit(1)).release();
    engine.pin_mut().load(url);
    ExitCode::from(app.pin_mut().exec() as u8)
}
