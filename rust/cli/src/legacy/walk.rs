//! `relais legacy walk`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use relais_legacy::{Behavior, LegacyMachine, StateEvent};
use serde::Serialize;

use super::parse_id;
use super::sources::select_single_machine;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// StateMachine.xml, or a bare <stateMachine> fragment
    file: PathBuf,
    /// The machine, if the file has several
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    /// The event IDs, such as 1,530,505
    #[arg(long, value_name = "IDS", value_delimiter = ',', required = true)]
    #[arg(allow_hyphen_values = true, value_parser = parse_id)]
    events: Vec<i32>,
}

#[derive(Serialize)]
struct WalkStep {
    event: i32,
    handled: bool,
    state: Option<i32>,
    actions: Vec<i32>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let behavior = Behavior::from_file(&arguments.file)?;
    let name = select_single_machine(&behavior, arguments.machine.as_slice())?;
    let machine = LegacyMachine::new(behavior.machine(name)?);
    let actions = Rc::new(RefCell::new(Vec::new()));
    let sink = actions.clone();
    machine.on_execute_action(move |_, action, _| {
        sink.borrow_mut().push(action.id);
        Ok(true)
    });
    let mut output = io::stdout().lock();
    for &event in &arguments.events {
        let handled =
            machine.handle_event(&StateEvent::new(event)).map_err(|error| Failure::from_message(error.to_string()))?;
        let step = WalkStep { event, handled, state: machine.state().map(|state| state.id), actions: actions.take() };
        writeln!(output, "{}", serde_json::to_string(&step)?)?;
    }
    Ok(ExitCode::SUCCESS)
}
