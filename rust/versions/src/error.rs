use crate::ObjectId;
use std::fmt;

/// Why a call was rejected. A rejected call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The object was removed, or belongs to another graph.
    #[error("{call}(): `{parameter}` is {object}, but the versioned object no longer exists")]
    NoSuchObject {
        /// The rejected function.
        call: &'static str,
        /// The parameter that had the id.
        parameter: &'static str,
        /// The id.
        object: ObjectId,
    },
    /// The dependency would make an object depend on itself.
    #[error("dependency cycle: {0}")]
    Cycle(Box<Cycle>),
    /// The parent of an internal object cannot be changed or removed.
    #[error("{call}(): `{parameter}` is {name}, which is internal to another object and cannot be detached from it")]
    Internal {
        /// The rejected function.
        call: &'static str,
        /// The parameter that had the internal object.
        parameter: &'static str,
        /// The name of the object, or its index if it has none.
        name: Box<str>,
    },
    /// A derived value takes its value from its formula alone.
    #[error("the value is derived from others, and cannot be set")]
    DerivedValue,
}

/// The cycle that a rejected dependency would have closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// Each object depends on the next, and the last on the first. The rejected dependency is that of the first.
    pub objects: Vec<ObjectId>,
    /// The name of each object, or its index if it has none.
    pub names: Vec<String>,
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_DISPLAYED_NAMES: usize = 20;
        for name in self.names.iter().take(MAX_DISPLAYED_NAMES) {
            write!(f, "{name} -> ")?;
        }
        if self.names.len() > MAX_DISPLAYED_NAMES {
            write!(f, "({} more) -> ", self.names.len() - MAX_DISPLAYED_NAMES)?;
        }
        f.write_str(self.names.first().map_or("", String::as_str))
    }
}
