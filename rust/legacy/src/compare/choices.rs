//! Selects the answers of the guards in one run.

use crate::MAX_NESTING;
use crate::pairing::Answers;

pub(super) enum ChoiceSource {
    /// Every guard gives the answer with this index.
    Constant(usize),
    Random(fastrand::Rng),
}

impl ChoiceSource {
    /// An independent source of the same kind.
    pub(super) fn fork(&mut self) -> Self {
        match self {
            Self::Constant(choice) => Self::Constant(*choice),
            Self::Random(generator) => Self::Random(generator.fork()),
        }
    }

    pub(super) fn next_choice(&mut self) -> usize {
        match self {
            Self::Constant(choice) => *choice,
            Self::Random(generator) => generator.u16(..).into(),
        }
    }

    /// The answers for one input.
    pub(super) fn create_answers(&mut self) -> Answers {
        Answers::new((0..MAX_NESTING).map(|_| self.next_choice()).collect())
    }
}
