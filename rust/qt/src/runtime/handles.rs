//! Resolves the ids that C++ handles hold.

use relais::scene::GraphicId;
use relais::{Graphic, Stage};

use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

/// Returns the object id of a handle, which must belong to `qt`. `parameter` names the handle in the error.
#[inline]
pub fn get_checked_object_id(qt: &QtStage, id: Id, parameter: &str) -> Result<u64> {
    match id.stage {
        0 => Err(format!("the {parameter} is null").into()),
        stage if stage == qt.number => Ok(id.object),
        _ => Err(format!("the {parameter} belongs to another stage").into()),
    }
}

/// Returns the graphic of a handle, which must belong to `qt`.
#[inline]
pub fn resolve_graphic(qt: &QtStage, id: Id) -> Result<Graphic> {
    Ok(qt.stage.graphic(GraphicId::from_bits(get_checked_object_id(qt, id, "graphic")?)))
}

/// Calls `call` with the stage of `id`, and returns whether it succeeded.
pub fn with_stage_bool(id: Id, call: impl FnOnce(&Stage) -> Result) -> bool {
    call_on_stage(id, |qt| call(&qt.stage).map(|()| true))
}
