//! The `relais` program. It exits with 0 on success, 1 on a rejected file or a failed check, and 2 on invalid usage.

mod check;
mod diagnostic;
mod failure;
mod graph;
#[cfg(feature = "legacy")]
mod legacy;
mod loading;
mod render;
mod replay;
mod scenario;
mod simulate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

/// Checks, draws and simulates the state machines of Relais and MITK.
#[derive(Parser)]
#[command(
    name = "relais",
    version,
    after_help = "Exit status: 0 on success, 1 on a rejected file or a failed check, 2 on invalid usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Load patterns and configs, and warn about content that cannot take effect
    Check(check::Arguments),
    /// Draw a pattern as Mermaid or DOT
    Graph(graph::Arguments),
    /// Run a scenario, and print one JSON line for each event
    Simulate(simulate::Arguments),
    /// Draw a saved stage, or an SVG file, as PNG or SVG
    Render(render::Arguments),
    /// Play a recording to a pattern, and print one JSON line for each event
    Replay(Box<replay::Arguments>),
    /// Step through, convert and verify legacy machines, and read traffic reports
    #[cfg(feature = "legacy")]
    #[command(subcommand)]
    Legacy(Box<legacy::Command>),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Graph(arguments) => graph::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        #[cfg(feature = "legacy")]
        Command::Legacy(command) => legacy::run(&command),
    };
    result.unwrap_or_else(Failure::print)
}
