use cxx_qt_lib::{QString, QStringList, QVariant};
use relais::interaction::{Error, ViewId};
use relais::{Config, Interactor, Node, Pattern};

use crate::Id;
use crate::convert::ToQt;
use crate::convert::node_properties::{read_property, write_property};
use crate::cpp_api::input::pattern::{ConfigData, PatternData};
use crate::cpp_api::views::view::resolve_view;
use crate::runtime::guard::call_or_default;
use crate::runtime::paths::{load_configs, load_pattern};
use crate::runtime::stages::{QtStage, call_on_stage};

pub fn with_node<T: Default>(id: Id, call: impl FnOnce(Node) -> Result<T, Error>) -> T {
    call_on_stage(id, |_| Ok(call(Node::from_id(id.object)?)?))
}

pub fn with_interactor<T: Default>(id: Id, call: impl FnOnce(Interactor) -> Result<T, Error>) -> T {
    call_on_stage(id, |_| Ok(call(Interactor::from_id(id.object)?)?))
}

fn with_node_and_view<T: Default>(id: Id, view: Id, call: impl FnOnce(Node, ViewId) -> Result<T, Error>) -> T {
    call_on_stage(id, |qt| Ok(call(Node::from_id(id.object)?, resolve_view(qt, view)?.id())?))
}

pub fn node_is_valid(id: Id) -> bool {
    call_or_default(|| QtStage::find(id.stage).map(|_| Node::from_id(id.object).is_ok_and(|node| node.is_valid())))
}

pub fn node_name(id: Id) -> QString {
    with_node(id, |node| Ok(node.name()?.to_qt()))
}

pub fn node_layer(id: Id) -> i32 {
    with_node(id, |node| node.layer())
}

pub fn node_set_layer(id: Id, layer: i32) -> bool {
    with_node(id, |node| node.set_layer(layer).map(|()| true))
}

pub fn node_is_visible(id: Id) -> bool {
    with_node(id, |node| node.is_visible())
}

pub fn node_set_visible(id: Id, visible: bool) -> bool {
    with_node(id, |node| node.set_visible(visible).map(|()| true))
}

fn start_interactor(id: Id, pattern: &Pattern, config: &Config) -> crate::Result<Id> {
    let node = Node::from_id(id.object)?;
    let interactor = node.set_interactor(pattern, config)?;
    // Logs and rollbacks then speak of the name that the app chose.
    interactor.set_name(&node.name()?)?;
    Ok(id.sibling(interactor.id()))
}

pub fn node_set_interactor(id: Id, pattern: &QString, configs: &QStringList) -> Id {
    call_on_stage(id, |_| start_interactor(id, &load_pattern(pattern)?, &load_configs(configs.iter())?))
}

pub fn node_interactor(id: Id) -> Id {
    with_node(id, |node| Ok(node.interactor()?.map(|interactor| id.sibling(interactor.id())).unwrap_or_default()))
}

pub fn node_remove(id: Id) -> bool {
    with_node(id, |node| node.remove().map(|()| true))
}

pub fn node_set_name(id: Id, name: &QString) -> bool {
    with_node(id, |node| node.set_name(&name.to_string()).map(|()| true))
}

pub fn node_is_visible_in(id: Id, view: Id) -> bool {
    with_node_and_view(id, view, |node, view| node.is_visible_in(view))
}

pub fn node_set_visible_in(id: Id, view: Id, has_value: bool, visible: bool) -> bool {
    with_node_and_view(id, view, |node, view| node.set_visible_in(view, has_value.then_some(visible)).map(|()| true))
}

pub fn node_layer_in(id: Id, view: Id) -> i32 {
    with_node_and_view(id, view, |node, view| node.layer_in(view))
}

pub fn node_set_layer_in(id: Id, view: Id, has_value: bool, layer: i32) -> bool {
    with_node_and_view(id, view, |node, view| node.set_layer_in(view, has_value.then_some(layer)).map(|()| true))
}

pub fn node_is_attached(id: Id) -> bool {
    with_node(id, |node| node.is_attached())
}

pub fn node_set_attached(id: Id, attached: bool) -> bool {
    with_node(id, |node| node.set_attached(attached).map(|()| true))
}

pub fn node_property(id: Id, name: &QString) -> QVariant {
    with_node(id, |node| read_property(&node, name))
}

pub fn node_set_property(id: Id, name: &QString, value: &QVariant) -> bool {
    with_node(id, |node| write_property(&node, name, value).map(|()| true))
}

pub fn node_property_names(id: Id) -> QStringList {
    with_node(id, |node| Ok(node.property_names()?.iter().map(QString::from).collect()))
}

pub fn node_user_data(id: Id) -> QVariant {
    with_node(id, |node| Ok(node.user_data::<QVariant>()?.as_deref().cloned().unwrap_or_default()))
}

pub fn node_set_user_data(id: Id, data: &QVariant) -> bool {
    with_node(id, |node| node.set_user_data(data.clone()).map(|()| true))
}

pub fn node_set_built_interactor(id: Id, pattern: &PatternData, config: &ConfigData) -> Id {
    call_on_stage(id, |_| start_interactor(id, &pattern.get()?, &config.get()?))
}

pub fn node_assign_interactor(id: Id, interactor: Id) -> bool {
    call_on_stage(id, |_| {
        if interactor.object != 0 && interactor.stage != id.stage {
            return Err("setInteractor(): `interactor` belongs to another stage".into());
        }
        let interactor = (interactor.object != 0).then(|| Interactor::from_id(interactor.object)).transpose()?;
        Node::from_id(id.object)?.assign_interactor(interactor.as_ref())?;
        Ok(true)
    })
}

pub fn stage_nodes(id: Id) -> Vec<u64> {
    call_on_stage(id, |qt| Ok(qt.stage.storage().nodes().iter().map(|node| node.id().into()).collect()))
}

pub fn stage_find_node(id: Id, name: &QString) -> Id {
    call_on_stage(id, |qt| {
        Ok(qt.stage.storage().find_node(&name.to_string()).map(|node| id.sibling(node.id())).unwrap_or_default())
    })
}
