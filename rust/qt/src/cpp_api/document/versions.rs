use std::cell::OnceCell;
use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt_lib::QString;
use relais::Versioned;
use relais::versions::{ObjectId, Phase, UpdaterId};

use crate::bridge::versions_api::ffi::Notification;
use crate::cpp_api::graphics::graphic::with_graphic;
use crate::cpp_api::views::view::call_on_view;
use crate::runtime::guard::call_or_default;
use crate::runtime::handles::get_checked_object_id;
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

fn resolve_versioned(qt: &QtStage, id: Id) -> Result<Versioned> {
    Ok(qt.stage.versioned(ObjectId::from_bits(get_checked_object_id(qt, id, "versioned object")?)))
}

fn with_object<T: Default>(id: Id, call: impl FnOnce(&Versioned) -> relais::Result<T>) -> T {
    call_on_stage(id, |qt| Ok(call(&resolve_versioned(qt, id)?)?))
}

fn edit(id: Id, call: impl FnOnce(&Versioned) -> relais::Result) -> bool {
    with_object(id, |object| call(object).map(|()| true))
}

fn edit_relation(id: Id, other: Id, call: fn(&Versioned, &Versioned) -> relais::Result) -> bool {
    call_on_stage(id, |qt| Ok(call(&resolve_versioned(qt, id)?, &resolve_versioned(qt, other)?).map(|()| true)?))
}

fn to_handle(id: Id, object: &Versioned) -> Id {
    id.sibling(object.id().to_bits())
}

fn wrap_callback(callback: UniquePtr<Notification>) -> impl Fn() -> Result {
    move || Ok(callback.as_ref().map_or(Ok(()), Notification::call)?)
}

/// Registers `callback`, and calls `remove` on the registration once the callback's context object is destroyed.
fn register_while_alive<T: Clone + 'static>(
    callback: UniquePtr<Notification>,
    register: impl FnOnce(Box<dyn Fn() -> Result>) -> relais::Result<T>,
    remove: fn(&T) -> relais::Result,
) -> relais::Result<T> {
    let registration = Rc::new(OnceCell::new());
    let registration_slot = registration.clone();
    let registered = register(Box::new(move || match callback.as_ref().filter(|callback| !callback.is_expired()) {
        Some(callback) => Ok(callback.call()?),
        None => Ok(registration_slot.get().map_or(Ok(()), remove)?),
    }))?;
    Ok(registration.get_or_init(|| registered).clone())
}

pub fn versioned_create(stage: Id, name: &QString) -> Id {
    call_on_stage(stage, |qt| Ok(to_handle(stage, &qt.stage.add_versioned(&name.to_string())?)))
}

pub fn versioned_derive(stage: Id, inputs: &[Id], recompute: UniquePtr<Notification>) -> Id {
    call_on_stage(stage, |qt| {
        let inputs = inputs.iter().map(|input| resolve_versioned(qt, *input)).collect::<Result<Vec<_>>>()?;
        Ok(to_handle(stage, &qt.stage.add_derived("", &Vec::from_iter(&inputs), wrap_callback(recompute))?))
    })
}

pub fn versioned_of_graphic(graphic: Id) -> Id {
    with_graphic(graphic, |source| Ok(to_handle(graphic, &source.versioned()?)))
}

pub fn versioned_of_camera(view: Id) -> Id {
    call_on_view(view, |source| Ok(to_handle(view, &source.versioned_camera()?)))
}

pub fn versioned_is_valid(id: Id) -> bool {
    call_or_default(|| Ok(resolve_versioned(&*QtStage::find(id.stage)?, id)?.is_valid()))
}

pub fn versioned_name(id: Id) -> QString {
    with_object(id, |object| Ok(QString::from(&object.name()?)))
}

pub fn versioned_set_name(id: Id, name: &QString) -> bool {
    edit(id, |object| object.set_name(&name.to_string()))
}

pub fn versioned_version(id: Id) -> u64 {
    with_object(id, Versioned::version)
}

pub fn versioned_touch(id: Id) -> bool {
    edit(id, Versioned::touch)
}

pub fn versioned_add_dependency(id: Id, input: Id) -> bool {
    edit_relation(id, input, Versioned::add_dependency)
}

pub fn versioned_remove_dependency(id: Id, input: Id) -> bool {
    edit_relation(id, input, Versioned::remove_dependency)
}

pub fn versioned_dependencies(id: Id) -> Vec<u64> {
    with_object(id, |object| Ok(object.dependencies()?.iter().map(|input| input.id().to_bits()).collect()))
}

pub fn versioned_add_internal(id: Id, internal: Id) -> bool {
    edit_relation(id, internal, Versioned::add_internal)
}

pub fn versioned_on_recompute(id: Id, recompute: UniquePtr<Notification>) -> bool {
    edit(id, |object| object.on_recompute(wrap_callback(recompute)))
}

pub fn versioned_refresh(id: Id) -> bool {
    edit(id, Versioned::refresh)
}

pub fn versioned_add_updater(id: Id, after: bool, update: UniquePtr<Notification>) -> Id {
    let phase = if after { Phase::After } else { Phase::Before };
    with_object(id, |object| {
        Ok(id.sibling(
            register_while_alive(update, |update| object.add_updater(phase, update), relais::Updater::remove)?.id().0,
        ))
    })
}

pub fn versioned_on_changed(id: Id, changed: UniquePtr<Notification>) -> Id {
    with_object(id, |object| {
        Ok(to_handle(id, &register_while_alive(changed, |changed| object.on_changed(changed), Versioned::remove)?))
    })
}

pub fn versioned_remove(id: Id) -> bool {
    edit(id, Versioned::remove)
}

pub fn versioned_require_source(id: Id) -> bool {
    edit(id, Versioned::require_source)
}

pub fn updater_is_valid(id: Id) -> bool {
    call_or_default(|| Ok(QtStage::find(id.stage)?.stage.updater(UpdaterId(id.object)).is_valid()))
}

pub fn updater_remove(id: Id) -> bool {
    call_on_stage(id, |qt| Ok(qt.stage.updater(UpdaterId(id.object)).remove().map(|()| true)?))
}
