//! Builds the app's own QML module, `Stars`.

use cxx_qt_build::{CxxQtBuilder, QmlModule};

fn main() {
    // Clippy reads only Rust, and has no need of the C++.
    if std::env::var_os("CLIPPY_ARGS").is_none() {
        let module = QmlModule::new("Stars").qml_file("qml/Main.qml");
        CxxQtBuilder::new_qml_module(module).crate_include_root(None).file("src/bridge.rs").build();
    }
}
