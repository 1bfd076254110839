//! A legacy state machine as its XML describes it.

use std::collections::HashMap;

use crate::codes;
use crate::codes::parse::parse_integer;

/// The states and transitions of one `<stateMachine>`, shared by every machine that runs it.
#[derive(Clone, Debug)]
pub struct MachineDefinition {
    /// The `NAME` attribute.
    pub name: String,
    /// The states in the order of the file.
    pub states: Vec<State>,
    /// The index of the start state.
    pub start: usize,
}

/// One `<state>`.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The `ID` attribute.
    pub id: i32,
    /// The `NAME` attribute.
    pub name: String,
    transitions: Vec<Transition>,
    indices_by_event: HashMap<i32, usize>,
}

/// One `<transition>`.
#[derive(Clone, Debug)]
pub struct Transition {
    /// The `NAME` attribute.
    pub name: String,
    /// The event ID that it matches.
    pub event: i32,
    /// The index of the next state, or `None` if there is no such state. Such a transition declines its event.
    pub target: Option<usize>,
    /// The actions, which run after the state has changed.
    pub actions: Vec<Action>,
}

/// One `<action>`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Action {
    /// The `ID` attribute, on which `executeAction` switches.
    pub id: i32,
    /// The `<intParameter>` elements and those of the other types.
    pub parameters: Vec<Parameter>,
}

/// A parameter of an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The `NAME` attribute.
    pub name: String,
    /// The type that the element declares.
    pub kind: ParameterKind,
    /// The `VALUE` attribute as written.
    pub text: String,
}

/// The type of a [`Parameter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// `<intParameter>`.
    Int,
    /// `<boolParameter>`.
    Bool,
    /// `<floatParameter>` or `<doubleParameter>`.
    Float,
    /// `<stringParameter>`.
    String,
}

impl Parameter {
    /// The value, if it is a decimal or hexadecimal integer.
    pub fn to_int(&self) -> Option<i32> {
        parse_integer(&self.text)
    }

    /// The value, if it is a number.
    pub fn to_float(&self) -> Option<f64> {
        self.text.trim().parse().ok()
    }

    /// Whether the value is `TRUE`, in any case.
    pub fn to_bool(&self) -> bool {
        self.text.trim().eq_ignore_ascii_case("true")
    }
}

impl Action {
    /// The parameter of this name.
    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().rfind(|parameter| parameter.name == name)
    }
}

impl State {
    pub(super) fn new(id: i32, name: &str) -> Self {
        Self { id, name: name.to_owned(), ..Self::default() }
    }

    /// Adds a transition. A second one for the same event only appends its actions to the first, and returns `false`.
    pub(super) fn add_transition(&mut self, transition: Transition) -> bool {
        let index = *self.indices_by_event.entry(transition.event).or_insert(self.transitions.len());
        match self.transitions.get_mut(index) {
            Some(existing) => {
                existing.actions.extend(transition.actions);
                false
            }
            None => {
                self.transitions.push(transition);
                true
            }
        }
    }

    /// The transitions in the order of the file, one for each event ID.
    pub fn transitions(&self) -> &[Transition] {
        &self.transitions
    }

    /// The transition for exactly this event ID, without the fallback to the wildcard.
    fn find_exact_transition(&self, event: i32) -> Option<&Transition> {
        self.indices_by_event.get(&event).map(|&index| &self.transitions[index])
    }

    /// The next state and the actions for `event`, or `None` if this state declines it.
    pub fn resolve_event(&self, event: i32) -> Option<(usize, &[Action])> {
        let transition = self.find_exact_transition(event).or_else(|| self.find_exact_transition(codes::ANY_EVENT))?;
        Some((transition.target?, &transition.actions))
    }
}

impl MachineDefinition {
    /// The transitions of all states.
    pub fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.states.iter().flat_map(State::transitions)
    }

    /// The actions of all transitions.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.transitions().flat_map(|transition| &transition.actions)
    }
}
