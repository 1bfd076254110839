//! The data node properties of `Graphic`: its name and its user properties.

use cxx_qt_lib::{QString, QVariant};
use relais::Node;

use crate::QmlStage;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::versions_api::ffi::unwrap_script_value;
use crate::convert::ToQt;
use crate::convert::node_properties::{read_property, write_property};
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::wrappers::get_or_create_object;

impl QmlGraphicState {
    /// Returns the default value, and creates no node, if the graphic has none.
    fn read_node<T: Default>(&self, read: impl FnOnce(&Node) -> relais::Result<T>) -> T {
        self.read(|graphic| graphic.stage()?.node_of(graphic).map_or(Ok(T::default()), |node| read(&node)))
    }
}

impl QmlGraphic {
    pub fn name(&self) -> QString {
        self.get_state().read_node(|node| Ok(node.name()?.to_qt()))
    }

    pub fn set_name(&self, name: &QString) {
        let this = self.get_state();
        let name = name.to_string();
        this.write(move |graphic| Ok(graphic.node()?.set_name(&name)?));
        // A node has no version, so no frame would emit the change signal.
        this.notify_if_complete();
    }

    pub fn node_property(&self, name: &QString) -> QVariant {
        self.get_state().read_node(|node| Ok(read_property(node, name)?))
    }

    pub fn set_node_property(&self, name: &QString, value: &QVariant) {
        let name = name.clone();
        let value = unwrap_script_value(value);
        self.get_state().apply(None, move |graphic| Ok(write_property(&graphic.node()?, &name, &value)?));
    }
}

impl QmlStage {
    pub(crate) fn find_graphic(&self, name: &QString) -> *mut QmlGraphic {
        self.call(|stage| {
            let graphic = stage.storage().find_node(&name.to_string()).and_then(|node| stage.graphic_of(&node));
            Ok(graphic.as_ref().map(get_or_create_object).unwrap_or_default())
        })
    }
}
