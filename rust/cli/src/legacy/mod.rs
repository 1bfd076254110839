//! The commands for migrating from the legacy system.

mod compare;
mod convert;
mod pairings;
mod report;
mod sources;
mod verify;
mod walk;

use std::process::ExitCode;

pub use self::compare::CompareArguments;
use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Send event IDs to a legacy machine, and print one JSON line for each
    Walk(walk::Arguments),
    /// Write a pattern and a config for each legacy machine
    Convert(convert::Arguments),
    /// Check that a pattern and config are equivalent to a legacy machine, or print the shortest differing input
    Verify(verify::Arguments),
    /// Print traffic reports as a table of the tools to port next
    Report(report::Arguments),
}

pub fn run(command: &Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Walk(arguments) => walk::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Report(arguments) => report::run(arguments),
    }
}

fn parse_id(text: &str) -> Result<i32, String> {
    text.trim().parse().map_err(|_| format!("expected an integer ID, got \"{text}\""))
}
