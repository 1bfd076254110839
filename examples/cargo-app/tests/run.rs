//! Runs the app in a child process with no screen, and draws with its tool.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == "--as-app") {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/Draw.qml");
        return relais_cargo_app::run(&cxx_qt_lib::QUrl::from_local_file(&script.into()));
    }
    let mut app = Command::new(std::env::current_exe().unwrap());
    app.envs([("QT_QPA_PLATFORM", "offscreen"), ("QT_QUICK_BACKEND", "software"), ("QT_FORCE_STDERR_LOGGING", "1")]);
    let output = app.arg("--as-app").output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && log.contains("stars: 1 1 2 1") && !log.contains(".qml:"), "{log}");
    println!("The Rust tool drew, was cancelled and was undone.");
    ExitCode::SUCCESS
}
