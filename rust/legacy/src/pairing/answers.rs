//! The answers of the guard actions during one input. Both sides receive the same answers.

use crate::codes;

#[derive(Default)]
pub(crate) struct Answers {
    /// For the nth guard action that is asked, the index of its answer modulo the option count. The default is 0.
    choices: Vec<usize>,
    given: Vec<Answer>,
    /// The guard actions whose answers a condition has read.
    consumed_guards: Vec<i32>,
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) guard_action: i32,
    pub(super) event: i32,
    option_count: usize,
}

impl Answers {
    pub(crate) fn new(choices: Vec<usize>) -> Self {
        Self { choices, ..Self::default() }
    }

    /// Returns the event ID with which `guard_action` answers. It is the same for every call during one input.
    pub(super) fn ask(&mut self, guard_action: i32, get_options: impl FnOnce() -> Vec<i32>) -> i32 {
        if let Some(answer) = self.given.iter().find(|answer| answer.guard_action == guard_action) {
            return answer.event;
        }
        let options = get_options();
        let event = choose_answer(options.clone(), self.choices.get(self.given.len()).copied().unwrap_or(0));
        self.given.push(Answer { guard_action, event, option_count: options.len() });
        event
    }

    pub(super) fn given(&self) -> &[Answer] {
        &self.given
    }

    pub(super) fn mark_consumed(&mut self, guard_action: i32) {
        self.consumed_guards.push(guard_action);
    }

    /// The first guard action that has answered, and whose answer no condition has read.
    pub(super) fn find_unconsumed_guard(&self) -> Option<i32> {
        self.given.iter().map(|answer| answer.guard_action).find(|action| !self.consumed_guards.contains(action))
    }

    /// The largest number of options of a guard action that was asked, or 0.
    pub(crate) fn max_option_count(&self) -> usize {
        self.given.iter().map(|answer| answer.option_count).max().unwrap_or(0)
    }

    /// The choices that differ from these in one answer that was given by default. Applying this recursively to an
    /// empty list enumerates every combination of answers once.
    pub(crate) fn iter_alternative_choices(&self) -> impl Iterator<Item = Vec<usize>> {
        self.given.iter().enumerate().skip(self.choices.len()).flat_map(move |(index, answer)| {
            (1..answer.option_count).rev().map(move |choice| {
                let mut choices = self.choices.clone();
                choices.resize(index, 0);
                choices.push(choice);
                choices
            })
        })
    }
}

/// Selects one of `options`. Choice 0 is "yes" if that is an option, and the others follow by increasing event ID.
pub(crate) fn choose_answer(mut options: Vec<i32>, choice: usize) -> i32 {
    options.sort_by_key(|&event| (event != codes::EVENT_YES, event));
    options[choice % options.len()]
}
