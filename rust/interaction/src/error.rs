//! The errors of calls on handles.

use crate::{HandleId, LoadError};

/// Why a call on a handle was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The object has been removed or closed.
    #[error("{call}(): `{parameter}` is {id}, but the {} no longer exists", id.kind_name())]
    Stale {
        /// The rejected function.
        call: &'static str,
        /// The parameter that referred to the object.
        parameter: &'static str,
        /// The id of the object.
        id: HandleId,
    },
    /// A pattern or config was rejected.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The pattern has no state of this name.
    #[error("Interactor::set_state(): `name` is \"{0}\", but the pattern has no state of that name")]
    UnknownState(String),
    /// The built-in condition cannot be bound or unbound.
    #[error("{call}(): `name` is \"overNode\", which is built in; set the view's picker instead")]
    BuiltInCondition {
        /// The rejected function.
        call: &'static str,
    },
}
