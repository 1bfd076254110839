//! `relais replay`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use relais_base::{CallbackResult, file_io};
use relais_interaction::{DataStorage, Dispatcher, Host, NodeId, OVER_NODE, Pattern, Point, Report, Severity};
use relais_recording::{MAX_MITK_BYTES, Recording};
use serde::Serialize;

use crate::diagnostic::{Printer, install_report_printer, to_error_report};
use crate::failure::Failure;
use crate::loading::load_config_stack;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("patterns"))]
pub struct Arguments {
    /// A recording of Relais, or the XML of MITK's EventRecorder
    recording: PathBuf,
    /// The pattern that receives the input
    #[arg(long, value_name = "FILE", group = "patterns")]
    pattern: Option<PathBuf>,
    /// The config of the pattern; several are stacked in this order
    #[arg(long, value_name = "FILE", requires = "patterns")]
    config: Vec<PathBuf>,
    /// A condition that is true; all others are false
    #[arg(long = "true", value_name = "CONDITION", requires = "pattern")]
    true_conditions: Vec<String>,
    /// The device pixel ratio of the screen on which MITK made the recording [default: 1]
    #[arg(long, value_name = "RATIO")]
    pixel_ratio: Option<f64>,
    /// Instead of playing the recording, write it to this new file in the format of Relais
    #[arg(long, value_name = "FILE", conflicts_with = "pattern")]
    write: Option<PathBuf>,
    #[cfg(feature = "legacy")]
    #[command(flatten)]
    compare: crate::legacy::CompareArguments,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    time: u64,
    view: &'a str,
    input: String,
    handled: bool,
    actions: Vec<String>,
    state: Option<String>,
}

/// Picks this node at every position, so that `overNode` is true.
struct ConstantPicker(NodeId);

impl Host for ConstantPicker {
    fn pick(&self, _: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        nodes.push(self.0);
        Ok(())
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    install_report_printer();
    let recording = load_recording(&arguments.recording, arguments.pixel_ratio)?;
    #[cfg(feature = "legacy")]
    if let Some(status) = arguments.compare.run(&recording, arguments.pattern.as_deref(), &arguments.config)? {
        return Ok(status);
    }
    if let Some(path) = &arguments.write {
        let mut bytes = Vec::new();
        recording.write(&mut bytes)?;
        file_io::create_private_atomically(path, &bytes)?;
    } else {
        print_trace(&recording, arguments)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Loads a recording and prints its warnings.
fn load_recording(path: &Path, mitk_pixel_ratio: Option<f64>) -> Result<Recording, Failure> {
    let recording = match mitk_pixel_ratio {
        Some(ratio) => {
            Recording::from_mitk(&path.to_string_lossy(), &file_io::read_bounded(path, MAX_MITK_BYTES)?, ratio)?
        }
        None => Recording::load(path)?,
    };
    let mut printer = Printer::default();
    for warning in &recording.warnings {
        printer.print(&Report { severity: Severity::Warning, code: "skipped", ..to_error_report(warning) });
    }
    Ok(recording)
}

fn print_trace(recording: &Recording, arguments: &Arguments) -> Result<(), Failure> {
    let storage = DataStorage::new();
    let node = storage.add_node("replay")?;
    let actions = Rc::new(RefCell::new(Vec::new()));
    let config = load_config_stack(&arguments.config)?;
    let pattern = arguments.pattern.as_ref().map(Pattern::load).transpose()?;
    let interactor = pattern.map(|pattern| node.set_interactor(&pattern, &config)).transpose()?;
    if let Some(interactor) = &interactor {
        let true_conditions = arguments.true_conditions.clone();
        interactor.on_any_condition(move |context| Ok(true_conditions.iter().any(|name| name == context.name())))?;
        let actions = actions.clone();
        interactor.on_any_action(move |context| {
            actions.borrow_mut().push(context.name().to_owned());
            Ok(())
        })?;
    }
    let mut views = HashMap::new();
    for name in recording.views() {
        let view = Dispatcher::new(&storage)?;
        if arguments.true_conditions.iter().any(|name| name == OVER_NODE) {
            view.set_host(Some(Rc::new(ConstantPicker(node.id()))))?;
        }
        views.insert(name, view);
    }
    let mut output = BufWriter::new(io::stdout().lock());
    for entry in &recording.entries {
        let handled = entry.input.send(&views[entry.view.as_str()]).is_taken();
        let state = interactor.as_ref().map(|interactor| interactor.state()).transpose()?;
        let line = TraceLine {
            time: entry.time,
            view: &entry.view,
            input: entry.input.to_string(),
            handled,
            actions: actions.take(),
            state: state.map(|state| state.to_string()),
        };
        writeln!(output, "{}", serde_json::to_string(&line)?)?;
    }
    Ok(output.flush()?)
}
