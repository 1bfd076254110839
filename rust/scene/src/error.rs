//! Errors, and the checks that produce them.

use std::fmt::Debug;

use crate::{CameraId, EdgeId, GraphicId, PointId, StyleId};

/// Why a call was rejected. A rejected call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The graphic has been freed, or belongs to another scene.
    #[error("graphic {0:?} no longer exists")]
    NoSuchGraphic(GraphicId),
    /// The edge has been removed, or belongs to another scene.
    #[error("edge {0:?} no longer exists")]
    NoSuchEdge(EdgeId),
    /// The shared point has been freed.
    #[error("shared point {0:?} no longer exists")]
    NoSuchPoint(PointId),
    /// The shared style has been freed.
    #[error("shared style {0:?} no longer exists")]
    NoSuchStyle(StyleId),
    /// The camera has been freed.
    #[error("camera {0:?} no longer exists")]
    NoSuchCamera(CameraId),
    /// An argument is out of range, or is the wrong kind of graphic.
    #[error(transparent)]
    InvalidArgument(Box<InvalidArgument>),
    /// The child is the parent, or contains it.
    #[error("graphic {child:?} cannot be added to {parent:?}, because it would then contain itself")]
    ContainmentCycle {
        /// The intended parent.
        parent: GraphicId,
        /// The intended child.
        child: GraphicId,
    },
    /// The edit would make the position of a follower depend on itself, through a group or an instance. Each listed
    /// graphic depends on the next, and the last on the first.
    #[error("dependency cycle through a group or an instance: {}", format_cycle(.0))]
    FollowerCycle(Vec<GraphicId>),
    /// A traversal exhausted its budget, which nested sharing can cause with very few graphics.
    #[error("the traversal stopped after visiting {0} edges; raise `budget` or nest shared graphics less deeply")]
    BudgetExhausted(u64),
    /// The version graph rejected the call.
    #[error(transparent)]
    Versions(#[from] relais_versions::Error),
}

/// The details of [`Error::InvalidArgument`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{call}(): `{parameter}` must be {requirement}, got {value}")]
pub struct InvalidArgument {
    /// The function that was called.
    pub call: &'static str,
    /// The parameter, or the field of it, that is invalid.
    pub parameter: &'static str,
    /// The values that are valid.
    pub requirement: &'static str,
    /// The value that was passed.
    pub value: String,
}

impl Error {
    /// Makes an [`Error::InvalidArgument`].
    #[cold]
    pub fn invalid_argument(
        call: &'static str,
        parameter: &'static str,
        requirement: &'static str,
        value: impl Debug,
    ) -> Self {
        Self::InvalidArgument(Box::new(InvalidArgument { call, parameter, requirement, value: format!("{value:?}") }))
    }
}

fn format_cycle(graphics: &[GraphicId]) -> String {
    const MAX_LISTED_GRAPHICS: usize = 20;
    let mut names: Vec<_> = graphics.iter().take(MAX_LISTED_GRAPHICS).map(|id| format!("graphic {id:?}")).collect();
    if graphics.len() > MAX_LISTED_GRAPHICS {
        names.push(format!("({} more)", graphics.len() - MAX_LISTED_GRAPHICS));
    }
    if let Some(first_name) = names.first() {
        names.push(first_name.clone());
    }
    names.join(" -> ")
}

/// The result of a call on the scene.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An invalid argument whose call is not yet known. Only [`InCall::in_call`] converts it to an [`Error`].
pub(crate) struct ValidationError(Box<InvalidArgument>);

pub(crate) type Validation = Result<(), ValidationError>;

impl ValidationError {
    #[cold]
    #[inline(never)]
    pub fn new(parameter: &'static str, requirement: &'static str, value: impl Debug) -> Self {
        Self(Box::new(InvalidArgument { call: "", parameter, requirement, value: format!("{value:?}") }))
    }
}

pub(crate) trait InCall<T> {
    /// Attributes an invalid argument to the public function `call`, replacing the name of any inner call.
    fn in_call(self, call: &'static str) -> Result<T>;
}

impl<T> InCall<T> for Result<T, ValidationError> {
    #[inline]
    fn in_call(self, call: &'static str) -> Result<T> {
        self.map_err(|error| Error::InvalidArgument(error.0)).in_call(call)
    }
}

impl<T> InCall<T> for Result<T> {
    #[inline]
    fn in_call(mut self, call: &'static str) -> Result<T> {
        if let Err(Error::InvalidArgument(argument)) = &mut self {
            argument.call = call;
        }
        self
    }
}

#[inline]
pub(crate) fn require(
    is_valid: bool,
    parameter: &'static str,
    requirement: &'static str,
    value: impl Debug,
) -> Validation {
    if is_valid { Ok(()) } else { Err(ValidationError::new(parameter, requirement, value)) }
}

#[inline]
pub(crate) fn require_finite(is_finite: bool, parameter: &'static str, value: impl Debug) -> Validation {
    require(is_finite, parameter, "finite", value)
}

#[inline]
pub(crate) fn require_length(value: f64, parameter: &'static str) -> Validation {
    require(value.is_finite() && value >= 0.0, parameter, "finite and not negative", value)
}
