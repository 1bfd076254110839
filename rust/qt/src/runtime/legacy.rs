//! The parts of the legacy layer that the C++ and QML APIs share.

use cxx_qt_lib::{QMap, QMapPair_QString_QVariant, QString, QStringList, QVariant};
use relais::Point;
use relais::interaction::WorldPoint;
use relais::legacy::{
    Action, GlobalInteraction, LegacyEvent, LegacyMachine, Migration, MigrationStage, NotificationPolicy,
    ParameterKind, StateEvent, TrafficReport,
};
use relais_base::xml::MAX_BYTES;

use crate::bridge::legacy_qml::ffi;
use crate::cxx_bridge::ffi::LegacyEventData;
use crate::runtime::input::translator::get_view_handle;
use crate::runtime::paths;
use crate::{Id, Result};

pub fn format_traffic_report() -> QString {
    QString::from(&TrafficReport::of(&Migration::all()).to_string())
}

impl From<&StateEvent> for LegacyEventData {
    fn from(&StateEvent { id, event }: &StateEvent) -> Self {
        let LegacyEvent { event_type, button, button_state, key, position: Point { x, y }, wheel_delta, .. } = event;
        let WorldPoint { x: world_x, y: world_y, z: world_z } = event.world_position;
        let Id { stage, object: view } = event.view.map(get_view_handle).unwrap_or_default();
        Self { id, event_type, button, button_state, key, x, y, world_x, world_y, world_z, wheel_delta, stage, view }
    }
}

impl From<&LegacyEventData> for StateEvent {
    fn from(data: &LegacyEventData) -> Self {
        let &LegacyEventData { id, event_type, button, button_state, key, x, y, wheel_delta, view, .. } = data;
        let world_position = WorldPoint { x: data.world_x, y: data.world_y, z: data.world_z };
        let position = Point::new(x, y);
        let view = (view != 0).then(|| view.into());
        Self {
            id,
            event: LegacyEvent { event_type, button, button_state, key, position, world_position, wheel_delta, view },
        }
    }
}

pub fn to_event_data(event: &LegacyEvent) -> LegacyEventData {
    (&StateEvent { id: 0, event: *event }).into()
}

pub fn to_string_list(strings: &[String]) -> QStringList {
    strings.iter().map(QString::from).collect()
}

/// The value of `Migration.Stage` in QML, and of `Migration::Stage` in C++.
pub fn stage_to_qt(stage: MigrationStage) -> i32 {
    match stage {
        MigrationStage::LegacyOnly => ffi::MigrationStage::LegacyOnly.repr,
        MigrationStage::Shadow => ffi::MigrationStage::Shadow.repr,
        MigrationStage::Hybrid => ffi::MigrationStage::Hybrid.repr,
        MigrationStage::NewOnly => ffi::MigrationStage::NewOnly.repr,
    }
}

pub fn stage_from_qt(value: i32) -> Result<MigrationStage> {
    let stage = MigrationStage::ALL.into_iter().find(|&stage| stage_to_qt(stage) == value);
    Ok(stage.ok_or_else(|| format!("Migration: `stage` must be LegacyOnly, Shadow, Hybrid or NewOnly, got {value}"))?)
}

pub fn save_traffic_report(path: &QString) -> Result {
    paths::write(path, |_| Ok(TrafficReport::of(&Migration::all()).to_json().into()))
}

pub fn load_definitions(global: &GlobalInteraction, path: &QString) -> Result {
    paths::parse(path, MAX_BYTES, |name, xml| global.load_bytes(name, xml))
}

/// The value of `GlobalInteraction.NotificationPolicy` in QML and C++.
pub fn policy_to_qt(policy: NotificationPolicy) -> i32 {
    match policy {
        NotificationPolicy::InformMultiple => ffi::NotificationPolicy::InformMultiple.repr,
        NotificationPolicy::InformOne => ffi::NotificationPolicy::InformOne.repr,
    }
}

pub fn policy_from_qt(value: i32) -> Result<NotificationPolicy> {
    match (ffi::NotificationPolicy { repr: value }) {
        ffi::NotificationPolicy::InformMultiple => Ok(NotificationPolicy::InformMultiple),
        ffi::NotificationPolicy::InformOne => Ok(NotificationPolicy::InformOne),
        _ => {
            Err(format!("GlobalInteraction: `notificationPolicy` must be InformMultiple or InformOne, got {value}")
                .into())
        }
    }
}

pub fn get_parameters(action: &Action) -> QMap<QMapPair_QString_QVariant> {
    let mut map = QMap::default();
    for parameter in &action.parameters {
        let value = match parameter.kind {
            ParameterKind::Int => parameter.to_int().map(|value| QVariant::from(&value)),
            ParameterKind::Float => parameter.to_float().map(|value| QVariant::from(&value)),
            ParameterKind::Bool => Some(QVariant::from(&parameter.to_bool())),
            ParameterKind::String => None,
        };
        map.insert(
            QString::from(&parameter.name),
            value.unwrap_or_else(|| QVariant::from(&QString::from(&parameter.text))),
        );
    }
    map
}

/// Removes the callbacks and registrations of a machine whose owner is being destroyed. A running transition or an
/// adapted pattern may still reference the machine.
pub fn disconnect_machine(machine: &LegacyMachine, global: &GlobalInteraction) {
    machine.on_execute_action(|_, _, _| Ok(true));
    machine.on_can_handle_event(|_, _| Ok(0.0));
    global.remove_listener(machine);
    global.remove_interactor(machine);
}
