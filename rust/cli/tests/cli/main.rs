//! The `relais` program, run as a user runs it.

mod fixture;
#[cfg(feature = "legacy")]
mod legacy;
mod manual;
#[cfg(feature = "legacy")]
mod migration_guide;
mod patterns;
mod render;
mod replay;

use std::path::{Path, PathBuf};
use std::process::Command;

/// Resolves a path relative to the root of the repository.
fn get_project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The exit status, standard output and standard error.
fn run_relais(directory: impl AsRef<Path>, arguments: &[&str]) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_relais")).current_dir(directory.as_ref()).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}
