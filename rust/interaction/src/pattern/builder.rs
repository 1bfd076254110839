use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{Action, Condition, OVER_NODE, Pattern, State, StateMode, Table, Transition, Trigger};
use crate::table_cache::TableCache;
use crate::validation::spelling::format_suggestion;
use crate::{EventClass, LoadError, Location, Name, Report};

/// Makes a [`Pattern`] in code. Each call adds to the most recent state, transition or action.
///
/// ```
/// use relais_interaction::{EventClass, Pattern};
///
/// let pattern = Pattern::builder("Drag")
///     .start_state("idle")
///     .on(EventClass::PRESS, "Grab", "dragging").when("overNode").action("grab")
///     .state("dragging")
///     .on(EventClass::MOVE, "*", "dragging").action("follow")
///     .on(EventClass::RELEASE, "Drop", "idle")
///     .build()?;
/// assert_eq!(pattern.states().len(), 2);
/// # Ok::<(), relais_interaction::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct PatternBuilder {
    name: Name,
    location: Location,
    /// The location of the items that are added next.
    next_location: Location,
    states: Vec<StateDraft>,
    /// The first call that came before the item it applies to.
    usage_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct StateDraft {
    name: Name,
    start: bool,
    mode: StateMode,
    transitions: Vec<TransitionDraft>,
    location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct TransitionDraft {
    class: String,
    trigger: Trigger,
    target: String,
    conditions: Vec<Condition>,
    actions: Vec<Action>,
    location: Location,
}

impl PatternBuilder {
    pub(super) fn new(name: &str) -> Self {
        Self::new_at_location(name, Location::file(name))
    }

    pub(super) fn new_at_location(name: &str, location: Location) -> Self {
        Self { name: name.into(), next_location: location.clone(), location, states: Vec::new(), usage_error: None }
    }

    /// Sets the location that errors and reports give for the items that are added next.
    pub fn with_location(self, location: &Location) -> Self {
        Self { next_location: location.clone(), ..self }
    }

    /// Adds the state in which the machine starts.
    pub fn start_state(self, name: &str) -> Self {
        self.push_state(name, true)
    }

    /// Adds a state.
    pub fn state(self, name: &str) -> Self {
        self.push_state(name, false)
    }

    /// Sets the mode of the most recent state.
    pub fn mode(self, mode: StateMode) -> Self {
        self.edit_last_state("mode", &format!("{mode:?}"), "a state", |state| {
            state.mode = mode;
            Some(())
        })
    }

    /// Adds a transition to the most recent state. `class` is an [`EventClass`] or its name. The variant `*` matches any
    /// event of the class, and the empty variant those that map to none.
    pub fn on(self, class: impl ToString, variant: &str, target: &str) -> Self {
        let transition = TransitionDraft {
            class: class.to_string(),
            trigger: match variant {
                "*" => Trigger::Any,
                "" => Trigger::Unmapped,
                name => Trigger::Variant(name.into()),
            },
            target: target.into(),
            conditions: Vec::new(),
            actions: Vec::new(),
            location: self.next_location.clone(),
        };
        self.edit_last_state("on", variant, "a state", |state| {
            state.transitions.push(transition);
            Some(())
        })
    }

    /// Adds a condition that must be true to the most recent transition.
    pub fn when(self, condition: &str) -> Self {
        self.push_condition(condition, false)
    }

    /// Adds a condition that must be false to the most recent transition.
    pub fn unless(self, condition: &str) -> Self {
        self.push_condition(condition, true)
    }

    /// Adds an action to the most recent transition.
    pub fn action(self, name: &str) -> Self {
        let action = Action { name: name.into(), params: Vec::new(), location: self.next_location.clone() };
        self.edit_last_state("action", name, "a transition", |state| {
            state.transitions.last_mut().map(|transition| transition.actions.push(action))
        })
    }

    /// Adds a parameter to the most recent action.
    pub fn param(self, name: &str, value: &str) -> Self {
        self.edit_last_state("param", name, "an action", |state| {
            state
                .transitions
                .last_mut()?
                .actions
                .last_mut()
                .map(|action| action.params.push((name.into(), value.into())))
        })
    }

    /// Compiles the pattern. It needs a start state, and every target must exist.
    pub fn build(self) -> Result<Pattern, LoadError> {
        thread_local! {
            static CACHE: TableCache<PatternBuilder, Table> = TableCache::new();
        }
        CACHE.with(|tables| tables.get_or_compile(self, |draft| draft.compile(Vec::new()))).map(Pattern::from_table)
    }

    fn push_state(mut self, name: &str, start: bool) -> Self {
        let location = self.next_location.clone();
        let mode = StateMode::Regular;
        self.states.push(StateDraft { name: name.into(), start, mode, transitions: Vec::new(), location });
        self
    }

    fn push_condition(self, name: &str, inverted: bool) -> Self {
        let built_in = name == OVER_NODE;
        let condition = Condition { name: name.into(), inverted, built_in, location: self.next_location.clone() };
        self.edit_last_state(if inverted { "unless" } else { "when" }, name, "a transition", |state| {
            state.transitions.last_mut().map(|transition| transition.conditions.push(condition))
        })
    }

    /// `edit` returns `None` if the most recent state lacks `prerequisite`, which `call` with `argument` needs.
    fn edit_last_state(
        mut self,
        call: &str,
        argument: &str,
        prerequisite: &str,
        edit: impl FnOnce(&mut StateDraft) -> Option<()>,
    ) -> Self {
        if self.states.last_mut().and_then(edit).is_none() {
            self.usage_error.get_or_insert_with(|| format!("{call}(): \"{argument}\" needs {prerequisite} before it"));
        }
        self
    }

    pub(super) fn compile(&self, mut warnings: Vec<Report>) -> Result<Table, LoadError> {
        if let Some(usage_error) = &self.usage_error {
            return Err(self.location.error(usage_error));
        }
        let mut indices = HashMap::new();
        let mut start = None;
        for (index, state) in self.states.iter().enumerate() {
            if let Entry::Vacant(entry) = indices.entry(state.name.to_uppercase()) {
                entry.insert(index);
            } else {
                let message = format!("the state \"{}\" is defined again; targets lead to the first", state.name);
                warnings.push(Report::warning("duplicate-state", &state.location, message));
            }
            if state.start && start.replace(index).is_some() {
                let message = format!("\"{}\" replaces an earlier start state", state.name);
                warnings.push(Report::warning("duplicate-start", &state.location, message));
            }
        }
        let Some(start) = start else {
            let misspelt = warnings.iter().find(|warning| warning.message.contains("\"startstate\""));
            let hint = misspelt.map_or("mark one with startstate=\"true\"", |warning| &warning.message);
            return Err(self.location.error(format!("the pattern has no start state: {hint}")));
        };
        let mut states = Vec::with_capacity(self.states.len());
        for state in &self.states {
            let transitions =
                state.transitions.iter().map(|draft| self.compile_transition(draft, &indices, &mut warnings));
            let transitions: Vec<_> = transitions.collect::<Result<_, _>>()?;
            states.push(State {
                name: state.name.clone(),
                mode: state.mode,
                has_wildcard: transitions.iter().any(|transition| !matches!(transition.trigger, Trigger::Variant(_))),
                transitions,
                location: state.location.clone(),
            });
        }
        Ok(Table { name: self.name.clone(), location: self.location.clone(), states, start, warnings })
    }

    fn compile_transition(
        &self,
        draft: &TransitionDraft,
        indices: &HashMap<String, usize>,
        warnings: &mut Vec<Report>,
    ) -> Result<Transition, LoadError> {
        let Some(&target) = indices.get(&draft.target.to_uppercase()) else {
            let hint = format_suggestion(&draft.target, self.states.iter().map(|state| state.name.as_str()));
            return Err(draft.location.error(format!("the target state \"{}\" does not exist{hint}", draft.target)));
        };
        let class = EventClass::named(&draft.class);
        if class.is_none() {
            let hint = format_suggestion(&draft.class, EventClass::all().map(|class| class.to_string()));
            let message = format!("the transition never matches: unknown event class \"{}\"{hint}", draft.class);
            warnings.push(Report::warning("unknown-class", &draft.location, message));
        }
        // With the built-in condition first, skipping the nodes that are not under the pointer skips no callback.
        let mut conditions = draft.conditions.clone();
        conditions.sort_by_key(|condition| !condition.built_in);
        Ok(Transition {
            class,
            trigger: draft.trigger.clone(),
            target,
            conditions,
            actions: draft.actions.clone(),
            location: draft.location.clone(),
        })
    }
}
