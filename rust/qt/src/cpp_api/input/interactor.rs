//! The functions behind `relais::Interactor`.

use cxx::UniquePtr;
use cxx_qt_lib::QString;
use relais::interaction::CallbackResult;
use relais::{Context, Interactor};

use crate::bridge::event_api::ffi::{ActionCallback, ConditionCallback, call_action, call_condition};
use crate::bridge::stage_api::ffi::MessageCallback;
use crate::convert::ToQt;
use crate::cpp_api::graphics::node::with_interactor;
use crate::cpp_api::input::dispatch::RegistrationData;
use crate::cpp_api::input::pattern::{ConfigData, PatternData};
use crate::runtime::guard::call_or_default;
use crate::runtime::input::call_data::CallData;
use crate::runtime::input::event_data::EventData;
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

fn edit_interactor(id: Id, edit: impl FnOnce(Interactor) -> Result) -> bool {
    call_on_stage(id, |_| edit(Interactor::from_id(id.object)?).map(|()| true))
}

pub fn interactor_is_valid(id: Id) -> bool {
    call_or_default(|| {
        QtStage::find(id.stage).map(|_| Interactor::from_id(id.object).is_ok_and(|interactor| interactor.is_valid()))
    })
}

pub fn interactor_name(id: Id) -> QString {
    with_interactor(id, |interactor| Ok(interactor.name()?.to_qt()))
}

pub fn interactor_set_name(id: Id, name: &QString) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_name(&name.to_string())?))
}

pub fn interactor_node(id: Id) -> Id {
    with_interactor(id, |interactor| Ok(interactor.node()?.map(|node| id.sibling(node.id())).unwrap_or_default()))
}

pub fn interactor_state(id: Id) -> QString {
    with_interactor(id, |interactor| Ok(interactor.state()?.to_qt()))
}

pub fn interactor_set_state(id: Id, state: &QString) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_state(&state.to_string())?))
}

pub fn interactor_reset(id: Id) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.reset()?))
}

pub fn interactor_set_pattern(id: Id, pattern: &PatternData) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_pattern(&pattern.get()?)?))
}

pub fn interactor_set_config(id: Id, config: &ConfigData) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_config(&config.get()?)?))
}

pub fn interactor_add_config(id: Id, config: &ConfigData) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.add_config(&config.get()?)?))
}

pub fn interactor_rebind(id: Id, config: &ConfigData) -> Box<RegistrationData> {
    call_on_stage(id, |_| Ok(RegistrationData::new(Interactor::from_id(id.object)?.rebind(&config.get()?)?)))
}

pub fn interactor_property(id: Id, name: &QString) -> QString {
    with_interactor(id, |interactor| {
        Ok(interactor.property(&name.to_string())?.map(|value| value.to_qt()).unwrap_or_default())
    })
}

pub fn interactor_set_property(id: Id, name: &QString, value: &QString) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_property(&name.to_string(), &value.to_string())?))
}

pub fn interactor_is_enabled(id: Id) -> bool {
    with_interactor(id, |interactor| interactor.is_enabled())
}

pub fn interactor_set_enabled(id: Id, enabled: bool) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_enabled(enabled)?))
}

pub fn interactor_layer(id: Id) -> i32 {
    with_interactor(id, |interactor| interactor.layer())
}

pub fn interactor_set_layer(id: Id, layer: i32) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_layer(layer)?))
}

pub fn interactor_is_multi_pointer(id: Id) -> bool {
    with_interactor(id, |interactor| interactor.is_multi_pointer())
}

pub fn interactor_set_multi_pointer(id: Id, multi_pointer: bool) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.set_multi_pointer(multi_pointer)?))
}

fn wrap_action(action: UniquePtr<ActionCallback>) -> impl Fn(&Context<'_>) -> CallbackResult {
    move |context| {
        if let Some(action) = action.as_ref() {
            CallData::with_borrowed(context, |event, call| call_action(action, event, call))?;
        }
        Ok(())
    }
}

pub fn interactor_on_action(id: Id, name: &QString, action: UniquePtr<ActionCallback>) -> bool {
    let name = name.to_string();
    edit_interactor(id, |interactor| {
        Ok(if action.is_null() {
            interactor.unbind_action(&name)
        } else {
            interactor.try_on_action(&name, wrap_action(action))
        }?)
    })
}

pub fn interactor_on_any_action(id: Id, action: UniquePtr<ActionCallback>) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.on_any_action(wrap_action(action))?))
}

pub fn interactor_on_condition(id: Id, name: &QString, condition: UniquePtr<ConditionCallback>) -> bool {
    edit_interactor(id, |interactor| {
        let name = name.to_string();
        if condition.is_null() {
            return Ok(interactor.unbind_condition(&name)?);
        }
        Ok(interactor.try_on_condition(&name, move |context| {
            Ok(CallData::with_borrowed(context, |event, call| call_condition(&condition, event, call))?)
        })?)
    })
}

pub fn interactor_on_state_changed(id: Id, listener: UniquePtr<MessageCallback>) -> bool {
    edit_interactor(id, |interactor| {
        let subscription = interactor.on_state_changed(move |state| {
            if let Some(listener) = listener.as_ref() {
                listener.call(&QString::from(state))?;
            }
            Ok(())
        })?;
        Ok(subscription.keep())
    })
}

pub fn interactor_feed(id: Id, event: &EventData) -> bool {
    with_interactor(id, |interactor| interactor.feed(event.deep_copy()))
}

pub fn interactor_remove(id: Id) -> bool {
    edit_interactor(id, |interactor| Ok(interactor.remove()?))
}
