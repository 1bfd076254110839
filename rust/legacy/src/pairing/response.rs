//! Describes what one side did with one input.

use std::fmt;

use super::PatternAction;

/// What one side did with one input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Response {
    /// Whether it took the input.
    pub taken: bool,
    /// The actions that it ran, with their parameters.
    pub actions: Vec<String>,
    /// Its state after the input.
    pub state: String,
}

impl Response {
    pub(crate) fn from_pattern(taken: bool, actions: &[PatternAction], state: &str) -> Self {
        let actions = actions.iter().map(|PatternAction { name, params }| {
            describe_call(name.to_string(), params.iter().map(|(name, text)| (name.as_str(), text.as_str())))
        });
        Self { taken, actions: actions.collect(), state: state.to_owned() }
    }
}

pub(super) fn describe_call<'a>(action_name: String, parameters: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    action_name + &parameters.map(|(name, text)| format!(" {name}={text:?}")).collect::<String>()
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.taken, self.actions.as_slice()) {
            (false, []) => write!(f, "declines it in state {}", self.state),
            (true, []) => write!(f, "takes it with no action, to state {}", self.state),
            (_, actions) => write!(f, "runs {}, to state {}", actions.join(", "), self.state),
        }
    }
}
