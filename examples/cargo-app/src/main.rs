//! Starts the app.

fn main() -> std::process::ExitCode {
    relais_cargo_app::run(&"qrc:/qt/qml/Stars/qml/Main.qml".into())
}
