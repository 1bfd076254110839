//! The legacy handler and `relais::Migration`.

use cxx::UniquePtr;
use cxx_qt_lib::{QString, QStringList};
use relais::interaction::Error;
use relais::legacy::Migration;

use crate::Id;
use crate::bridge::legacy_api::ffi::{LegacyCallback, call_legacy_handler};
use crate::cpp_api::legacy::interaction::GLOBALS;
use crate::cpp_api::views::view::{call_on_view, host_tracks_mouse};
use crate::runtime::guard::call_and_log;
use crate::runtime::legacy::{
    format_traffic_report, save_traffic_report, stage_from_qt, stage_to_qt, to_event_data, to_string_list,
};
use crate::runtime::stages::call_on_stage;

fn call_on_migration<T: Default>(id: Id, call: impl FnOnce(Migration) -> std::result::Result<T, Error>) -> T {
    call_on_view(id, |view| {
        let migration = Migration::of(view.dispatcher())?;
        migration.set_hover_filter(move || host_tracks_mouse(id));
        Ok(call(migration)?)
    })
}

pub fn view_set_legacy_handler(id: Id, handler: UniquePtr<LegacyCallback>) -> bool {
    call_on_migration(id, |migration| {
        if handler.is_null() {
            migration.clear_handler()?;
        } else {
            migration.set_handler(move |event| Ok(call_legacy_handler(&handler, &to_event_data(event))?))?;
        }
        Ok(true)
    })
}

pub fn migration_set_global(id: Id, global: u64) -> bool {
    let global = call_on_stage(id, |_| GLOBALS.get(global).map(Some));
    global.is_some_and(|global| {
        call_on_migration(id, |migration| migration.set_global_interaction(&global).map(|()| true))
    })
}

pub fn migration_stage(id: Id) -> i32 {
    stage_to_qt(call_on_migration(id, |migration| Ok(migration.stage())))
}

pub fn migration_set_stage(id: Id, stage: i32) -> bool {
    let stage = call_on_stage(id, |_| stage_from_qt(stage).map(Some));
    stage.is_some_and(|stage| call_on_migration(id, |migration| migration.set_stage(stage).map(|()| true)))
}

pub fn migration_set_rolled_back(id: Id, tool: &QString, rolled_back: bool) -> bool {
    call_on_migration(id, |migration| migration.set_rolled_back(&tool.to_string(), rolled_back).map(|()| true))
}

pub fn migration_rolled_back_tools(id: Id) -> QStringList {
    call_on_migration(id, |migration| Ok(to_string_list(&migration.rolled_back_tools())))
}

pub fn migration_is_replaced(id: Id, tool: &QString) -> bool {
    call_on_migration(id, |migration| Ok(migration.is_replaced(&tool.to_string())))
}

pub fn migration_credit(id: Id, tool: &QString) -> bool {
    call_on_migration(id, |migration| Ok(Some(migration.credit(&tool.to_string())))).is_some()
}

pub fn migration_set_view_name(id: Id, name: &QString) -> bool {
    call_on_migration(id, |migration| Ok(Some(migration.set_view_name(&name.to_string())))).is_some()
}

pub fn migration_clear_traffic(id: Id) -> bool {
    call_on_migration(id, |migration| Ok(Some(migration.clear_traffic()))).is_some()
}

pub fn traffic_report() -> QString {
    call_and_log(|| Ok(format_traffic_report()))
}

pub fn traffic_save(path: &QString) -> bool {
    call_and_log(|| save_traffic_report(path).map(|()| true))
}
