//! The options that pair the names of a pattern with legacy IDs.

use relais_legacy::{Guard, HeaderNames, Hints};

use super::parse_id;

#[derive(clap::Args)]
pub struct Pairings {
    /// The legacy ID of an action of the pattern
    #[arg(long = "action", value_name = "NAME=ID", value_parser = parse_pair)]
    actions: Vec<(String, i32)>,
    /// The legacy event ID of a signal of the pattern
    #[arg(long = "signal", value_name = "NAME=ID", value_parser = parse_pair)]
    signals: Vec<(String, i32)>,
    /// The guard action that a condition replaces, the answer for which the condition is true [default: 1004], and one
    /// for which it is false [default: 1003]
    #[arg(long = "condition", value_name = "NAME=ID[:TRUE:FALSE]", value_parser = parse_condition)]
    conditions: Vec<(String, Guard)>,
    /// An action that intentionally exists on one side only
    #[arg(long = "ignore-action", value_name = "NAME|ID")]
    ignored_actions: Vec<String>,
    /// An event that a guard state has a transition for, but that no guard action sends
    #[arg(long = "ignore-answer", value_name = "ID", value_parser = parse_id)]
    ignored_answers: Vec<i32>,
}

impl Pairings {
    pub fn to_hints(&self, header: HeaderNames) -> Hints {
        Hints {
            header,
            actions: self.actions.clone(),
            signals: self.signals.clone(),
            conditions: self.conditions.clone(),
            ignored_actions: self.ignored_actions.clone(),
            ignored_answers: self.ignored_answers.clone(),
        }
    }
}

fn parse_pair(text: &str) -> Result<(String, i32), String> {
    let (name, id) = text.rsplit_once('=').ok_or("expected NAME=ID")?;
    Ok((name.to_owned(), parse_id(id)?))
}

fn parse_condition(text: &str) -> Result<(String, Guard), String> {
    const EXPECTED_SYNTAX: &str = "expected NAME=ID, or NAME=ID:TRUE:FALSE with different TRUE and FALSE";
    let (name, ids) = text.rsplit_once('=').ok_or(EXPECTED_SYNTAX)?;
    match *ids.split(':').map(parse_id).collect::<Result<Vec<_>, _>>()? {
        [action] => Ok((name.to_owned(), Guard::yes_or_no(action))),
        [action, if_true, if_false] if if_true != if_false => {
            Ok((name.to_owned(), Guard { action, if_true, if_false }))
        }
        _ => Err(EXPECTED_SYNTAX.into()),
    }
}
