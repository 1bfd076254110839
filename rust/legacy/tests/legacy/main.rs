//! The legacy layer through its public API.

mod compare;
mod conformance;
mod convert;
mod global;
mod guards;
mod machines;
mod properties;
mod stages;
mod traffic;
mod verify;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use relais_interaction::{Config, Interactor, Pattern};
use relais_legacy::*;

fn get_fixture_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn load_workbench() -> Behavior {
    Behavior::from_file(get_fixture_path("Workbench.xml")).unwrap()
}

fn create_machine(name: &str) -> LegacyMachine {
    LegacyMachine::new(load_workbench().machine(name).unwrap())
}

fn create_global() -> GlobalInteraction {
    let global = GlobalInteraction::new();
    global.load(get_fixture_path("Workbench.xml")).unwrap();
    global
}

fn convert_machine(behavior: &Behavior, name: &str) -> Conversion {
    convert(behavior, name, &HeaderNames::default()).unwrap()
}

fn create_converted_interactor(behavior: &Behavior, name: &str) -> Interactor {
    let Conversion { pattern, config, .. } = convert_machine(behavior, name);
    Interactor::with(
        &Pattern::parse(&format!("{name}.xml"), pattern).unwrap(),
        &Config::parse("config", config).unwrap(),
    )
}

fn verify_port(behavior: &Behavior, machine: &str, pattern: &str, config: &str, hints: &Hints) -> Verification {
    let pattern = &Pattern::parse("pattern", pattern).unwrap();
    let config = &Config::parse("config", config).unwrap();
    verify(Port { behavior, machine, pattern, config, hints }).unwrap()
}

#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn push(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    fn take(&self) -> Vec<String> {
        self.0.take()
    }

    /// Logs each action of `machine` as the tool name and the action ID.
    fn record_actions(&self, machine: &LegacyMachine) {
        let log = self.clone();
        machine.on_execute_action(move |machine, action, _| {
            log.push(format!("{} {}", machine.tool_name(), action.id));
            Ok(true)
        });
    }
}
