//! Generates and compiles the bridge. Under CMake it also exports the headers and the QML module's description.

#![allow(unsafe_code, reason = "cxx-qt-build marks access to its C++ compiler as unsafe")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cxx_qt_build::{CxxQtBuilder, PluginType, QmlModule};

const CPP_DIRECTORIES: [&str; 5] =
    ["cpp/bridge/input", "cpp/bridge/models", "cpp/bridge/painting", "cpp/bridge/platform", "cpp/bridge/qml"];

fn main() -> io::Result<()> {
    // Clippy reads only Rust, and would otherwise compile all the C++ a second time.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        return Ok(());
    }
    println!("cargo::rerun-if-env-changed=CXX_QT_EXPORT_DIR");
    let export_dir = env::var_os("CXX_QT_EXPORT_CRATE_relais-qt").and(env::var_os("CXX_QT_EXPORT_DIR"));
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let components = list_sources("qml", "qml")?;

    println!("cargo::rerun-if-changed=src/cxx_bridge.rs");
    println!("cargo::rerun-if-changed=cpp/include");
    cxx_build::bridge("src/cxx_bridge.rs").std("c++17").compile("relais-cxx-bridge");
    let cxx_headers = out_dir.join("cxxbridge/include");

    let plugin_type = if cfg!(feature = "plugin") { PluginType::Dynamic } else { PluginType::Static };
    let module = QmlModule::new("Relais").depend("QtQuick").plugin_type(plugin_type).qml_files(components.clone());
    let builder = CxxQtBuilder::new_qml_module(module)
        .qt_module("Gui")
        .qt_module("Quick")
        .qt_module("Sql")
        .crate_include_root(None)
        .files(list_sources("src/bridge", "rs")?.into_iter().filter(|file| !file.ends_with("mod.rs")))
        .cpp_files(list_cpp_sources("cpp")?)
        .cpp_files(list_moc_headers()?)
        .qrc(write_import_path_resource(&out_dir, &components)?);
    let precompiled = precompile_qt_headers(&out_dir)?;
    // SAFETY: only headers and macros are added, which cxx-qt's flags do not depend on.
    let builder = unsafe {
        builder.cc_builder(|cc| {
            define_macros(cc).include("cpp/include").includes(CPP_DIRECTORIES).include(&cxx_headers);
            if let Some(header) = &precompiled {
                cc.flag("-include").flag(header);
            }
        })
    };
    builder.build().export();

    if let Some(export_dir) = export_dir.map(PathBuf::from) {
        let header = "relais-qt/src/cxx_bridge.rs.h";
        copy_file(&cxx_headers.join(header), &export_dir.join("crates/relais-qt/include").join(header))?;
        export_module(&export_dir.join("module"), &components)?;
        export_metatypes(&out_dir, &export_dir.join("metatypes.json"))?;
    }
    // cxx-qt-build writes this into the source directory, which `cargo package` rejects.
    fs::remove_file(".qmlls.ini")
}

fn define_macros(build: &mut cc::Build) -> &mut cc::Build {
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        build.define("QT_NO_DEBUG", None);
    }
    build.define("RELAIS_BUILDING", None)
}

/// Parsing Qt's headers is most of the work in each of the bridge's hundred files. GCC alone is given them
/// precompiled, since it reads the plain header should its flags differ from these.
fn precompile_qt_headers(out_dir: &Path) -> io::Result<Option<PathBuf>> {
    let modules = ["Core", "Gui", "Qml", "Quick", "Sql"].map(String::from);
    let qt = qt_build_utils::QtBuild::new(modules.into()).map_err(io::Error::other)?;
    let mut build = cc::Build::new();
    qt.cargo_link_libraries(build.cpp(true).std("c++17").includes(qt.include_paths()));
    let compiler = define_macros(&mut build).get_compiler();
    if !compiler.is_like_gnu() {
        return Ok(None);
    }
    let header = out_dir.join("precompiled.h");
    fs::copy("cpp/bridge/platform/precompiled.h", &header)?;
    let status = compiler.to_command().args(["-x", "c++-header"]).arg(&header).status()?;
    if status.success() { Ok(Some(header)) } else { Err(io::Error::other("Qt's headers did not compile")) }
}

/// The files in `directory` with `extension`. Those named `legacy*` require the `legacy` feature.
fn list_sources(directory: &str, extension: &str) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={directory}");
    let is_included = |file: &PathBuf| {
        let is_legacy =
            file.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("legacy"));
        file.extension().is_some_and(|actual| actual == extension) && (cfg!(feature = "legacy") || !is_legacy)
    };
    let mut files = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(is_included);
    files.sort();
    Ok(files)
}

fn list_cpp_sources(extension: &str) -> io::Result<Vec<PathBuf>> {
    let lists: io::Result<Vec<_>> =
        CPP_DIRECTORIES.iter().map(|directory| list_sources(directory, extension)).collect();
    Ok(lists?.concat())
}

fn list_moc_headers() -> io::Result<Vec<PathBuf>> {
    let mut headers =
        vec![PathBuf::from("cpp/include/relais/event.h"), PathBuf::from("cpp/include/relais/gesture_driver.h")];
    for header in list_cpp_sources("h")? {
        let text = fs::read_to_string(&header)?;
        if text.contains("Q_OBJECT") || text.contains("Q_GADGET") {
            headers.push(header);
        }
    }
    Ok(headers)
}

fn qmldir(location: &str, components: &[PathBuf]) -> String {
    let mut text = format!("module Relais\n{location}\nclassname Relais_plugin\ndepends QtQuick\n");
    for name in components.iter().filter_map(|file| file.file_stem()?.to_str()) {
        text += &format!("{name} 1.0 qml/{name}.qml\n");
    }
    text
}

/// Qt 6.4 does not search `:/qt/qml` by default, so this adds a `qmldir` on the import path of every Qt 6 version.
fn write_import_path_resource(out_dir: &Path, components: &[PathBuf]) -> io::Result<PathBuf> {
    let qmldir = qmldir("optional plugin Relais\nprefer :/qt/qml/Relais/", components);
    let qrc = r#"<RCC><qresource prefix="/qt-project.org/imports/Relais"><file>qmldir</file></qresource></RCC>"#;
    for (name, text) in [("qmldir", qmldir.as_str()), ("relais_import.qrc", qrc)] {
        let mut file = fs::File::create(out_dir.join(name))?;
        file.write_all(text.as_bytes())?;
        // Cargo watches these, so a fresh time stamp would make every build run this script again.
        file.set_modified(fs::metadata("build.rs")?.modified()?)?;
    }
    Ok(out_dir.join("relais_import.qrc"))
}

fn export_module(directory: &Path, components: &[PathBuf]) -> io::Result<()> {
    if directory.exists() {
        fs::remove_dir_all(directory)?;
    }
    fs::create_dir_all(directory)?;
    fs::write(directory.join("qmldir"), qmldir("optional plugin Relais ../..\ntypeinfo plugin.qmltypes", components))?;
    components.iter().try_for_each(|file| copy_file(file, &directory.join(file)))
}

/// Joins moc's descriptions of our types, with type names spelt as qmllint 6.4 knows them.
fn export_metatypes(out_dir: &Path, target: &Path) -> io::Result<()> {
    let mut descriptions = Vec::new();
    for entry in fs::read_dir(out_dir.join("moc"))? {
        let file = entry?.path();
        if file.to_string_lossy().ends_with(".h.cpp.json") && !file.ends_with("moc_builtins.h.cpp.json") {
            descriptions.push(fs::read_to_string(file)?);
        }
    }
    descriptions.retain(|text| !text.is_empty());
    descriptions.sort();
    let type_names = [
        ("::std::int32_t", "int"),
        ("QList_QVariant", "QVariantList"),
        ("QList_f64", "QVariantList"),
        ("QMap_QString_QVariant", "QVariantMap"),
        ("\"::", "\""),
    ];
    let joined = type_names
        .iter()
        .fold(descriptions.join(","), |text, (generated_name, qml_name)| text.replace(generated_name, qml_name));
    fs::write(target, format!("[{joined}]"))
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().expect("a file has a directory"))?;
    fs::copy(from, to).map(drop)
}
