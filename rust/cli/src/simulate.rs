//! `relais simulate`.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use relais_interaction::{
    CallbackResult, Config, DataStorage, Dispatcher, Event, Host, Interactor, Location, Node, NodeId, OVER_NODE,
    Pattern, Point, Taker,
};
use serde::Serialize;

use crate::diagnostic::install_report_printer;
use crate::failure::Failure;
use crate::scenario::{InteractorSpec, Scenario, Step};

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file with interactors and steps
    scenario: PathBuf,
    /// The base directory of the paths in the scenario [default: the directory of the scenario]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Print to standard error why each interactor did or did not take each event
    #[arg(long)]
    explain: bool,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    handled: bool,
    by: Option<&'a str>,
    actions: Vec<String>,
    states: BTreeMap<&'a str, String>,
}

/// Evaluates the conditions and records the actions of every interactor.
struct Script {
    storage: DataStorage,
    /// The true conditions of the event that is about to be routed.
    pending_conditions: RefCell<Vec<String>>,
    true_conditions: RefCell<Vec<String>>,
    actions: RefCell<Vec<String>>,
}

impl Script {
    fn is_true(&self, condition: &str) -> bool {
        self.true_conditions.borrow().iter().any(|name| name == condition)
    }
}

impl Host for Script {
    fn pick(&self, _: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        if self.is_true(OVER_NODE) {
            nodes.extend(self.storage.nodes().iter().map(Node::id));
        }
        Ok(())
    }
}

struct Simulation<'a> {
    root: &'a Path,
    script: Rc<Script>,
    view: Dispatcher,
    interactors: BTreeMap<String, (Node, Interactor)>,
    patterns: HashMap<PathBuf, Pattern>,
    configs: HashMap<PathBuf, Config>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    install_report_printer();
    let scenario = Scenario::load(&arguments.scenario)?;
    let root = arguments.root.as_deref().or(arguments.scenario.parent()).unwrap_or(Path::new(""));
    let mut simulation = Simulation::new(root)?;
    let _explanation_subscription = arguments.explain.then(|| {
        simulation.view.scope().on_explanation(|explanation| {
            _ = writeln!(io::stderr(), "{explanation}");
            Ok(())
        })
    });
    let file = Location::file(&arguments.scenario.to_string_lossy());
    let add_context = |failure: Failure, context: String| match failure {
        Failure::Report(report) if report.location.is_none() => {
            file.error(format!("{context}: {}", report.message)).into()
        }
        other => other,
    };
    for (index, spec) in scenario.interactors.iter().enumerate() {
        simulation.add_interactor(spec).map_err(|failure| add_context(failure, format!("interactor {}", index + 1)))?;
    }
    let mut output = BufWriter::new(io::stdout().lock());
    for (index, step) in scenario.steps.into_iter().enumerate() {
        simulation
            .run_step(step, &mut output)
            .map_err(|failure| add_context(failure, format!("step {}", index + 1)))?;
        if arguments.explain {
            output.flush()?;
        }
    }
    output.flush()?;
    Ok(ExitCode::SUCCESS)
}

impl<'a> Simulation<'a> {
    fn new(root: &'a Path) -> Result<Self, Failure> {
        let storage = DataStorage::new();
        let view = Dispatcher::new(&storage)?;
        let script = Rc::new(Script {
            storage,
            pending_conditions: RefCell::default(),
            true_conditions: RefCell::default(),
            actions: RefCell::default(),
        });
        // Moves the pointer into the view, so that overNode can hold for keys too.
        view.dispatch(Event::hover(Point::ZERO));
        view.set_host(Some(script.clone()))?;
        // The rewriter runs after any cancel that an event causes, for which no condition is true and no action counts.
        let rewriter_script = Rc::clone(&script);
        view.set_rewriter(move |_| {
            rewriter_script.true_conditions.swap(&rewriter_script.pending_conditions);
            rewriter_script.actions.take();
            Ok(())
        })?;
        Ok(Self { root, script, view, interactors: BTreeMap::new(), patterns: HashMap::new(), configs: HashMap::new() })
    }

    fn add_interactor(&mut self, spec: &InteractorSpec) -> Result<(), Failure> {
        if self.interactors.contains_key(&spec.name) {
            return Err(Failure::from_message(format!("there is already an interactor named \"{}\"", spec.name)));
        }
        if !self.patterns.contains_key(&spec.pattern) {
            self.patterns.insert(spec.pattern.clone(), Pattern::load(self.root.join(&spec.pattern))?);
        }
        for path in &spec.configs {
            if !self.configs.contains_key(path) {
                self.configs.insert(path.clone(), Config::load(self.root.join(path))?);
            }
        }
        let node = self.script.storage.add_node(&spec.name)?;
        node.set_layer(spec.layer)?;
        node.set_visible(spec.visible.unwrap_or(true))?;
        let config = Config::stack(spec.configs.iter().map(|path| &self.configs[path]));
        let interactor = node.set_interactor(&self.patterns[&spec.pattern], &config)?;
        interactor.set_name(&spec.name)?;
        let script = Rc::clone(&self.script);
        interactor.on_any_condition(move |condition| Ok(script.is_true(condition.name())))?;
        let script = Rc::clone(&self.script);
        interactor.on_any_action(move |action| {
            script.actions.borrow_mut().push(action.name().into());
            Ok(())
        })?;
        self.interactors.insert(spec.name.clone(), (node, interactor));
        Ok(())
    }

    fn find_node(&self, name: &str) -> Result<&Node, Failure> {
        let node = self.interactors.get(name).map(|(node, _)| node);
        node.ok_or_else(|| Failure::from_message(format!("there is no interactor named \"{name}\"")))
    }

    fn run_step(&mut self, step: Step, output: &mut impl Write) -> Result<(), Failure> {
        match step {
            Step::Event { event, true_conditions } => {
                self.script.pending_conditions.replace(true_conditions);
                let taker = self.view.dispatch(event).taker;
                self.script.true_conditions.take();
                let mut line = TraceLine {
                    handled: taker != Taker::Nobody,
                    by: None,
                    actions: self.script.actions.take(),
                    states: BTreeMap::new(),
                };
                for (name, (_, interactor)) in &self.interactors {
                    line.states.insert(name, interactor.state()?.to_uppercase());
                    line.by = line.by.or((taker == Taker::Interactor(interactor.id())).then_some(name));
                }
                writeln!(output, "{}", serde_json::to_string(&line)?)?;
            }
            Step::SetLayer(change) => self.find_node(&change.name)?.set_layer(change.layer)?,
            Step::SetVisible(change) => self.find_node(&change.name)?.set_visible(change.visible)?,
            Step::Remove(name) => {
                self.find_node(&name)?.remove()?;
                self.interactors.remove(&name);
            }
            Step::Add(spec) => self.add_interactor(&spec)?,
            Step::Interrupt(true) => _ = self.view.interrupt(),
            Step::Interrupt(false) => {}
        }
        Ok(())
    }
}

impl Drop for Simulation<'_> {
    fn drop(&mut self) {
        // The callbacks hold the script, which holds the storage.
        self.script.storage.close();
    }
}
