//! Shapes from Qt's models. C++ refers to each binding by a key, so a late signal cannot use a dangling pointer.

use std::cell::RefCell;
use std::rc::Rc;

use cxx_qt::QObject;
use cxx_qt_lib::{QList, QMap, QMapPair_QString_QVariant, QString, QVariant};
use relais::Graphic;
use relais::models::{ModelShapes, Role, ShapeDefaults};

use crate::bridge::data_api::ffi::create_row_source;
use crate::runtime::guard::call_and_log;
use crate::runtime::models::row_model::QtRowModel;
use crate::runtime::registry::{Registry, check_key_thread, new_key};

use crate::Result;

pub type RoleNames = QMap<QMapPair_QString_QVariant>;

pub const BINDINGS: Registry<Rc<Binding>> = Registry::new("ModelShapes");

/// The arguments of `RowSource::setRoles`.
pub struct RoleMapping {
    roles: QList<QVariant>,
    explicit_roles: u32,
}

impl RoleMapping {
    pub fn new(names: &RoleNames, key_role: &QVariant) -> Result<Self> {
        let valid_names = Role::ALL.map(Role::name);
        if let Some((name, _)) = names.iter().find(|(name, _)| !valid_names.contains(&name.to_string().as_str())) {
            return Err(format!("`roles`: \"{name}\" is not one of the roles {}", valid_names.join(", ")).into());
        }
        let mut mapping = Self { roles: QList::default(), explicit_roles: 1 << valid_names.len() };
        for (index, name) in valid_names.map(QString::from).iter().enumerate() {
            mapping.explicit_roles |= u32::from(names.contains(name)) << index;
            mapping.roles.append(names.get(name).unwrap_or_else(|| name.into()));
        }
        mapping.roles.append_clone(key_role);
        Ok(mapping)
    }
}

/// A [`ModelShapes`] and the Qt model that it shows.
pub struct Binding {
    pub shapes: ModelShapes,
    model: RefCell<QtRowModel>,
    key: u64,
}

impl Binding {
    /// Creates a binding, and returns its key.
    ///
    /// # Safety
    /// `owner` is null or alive.
    pub unsafe fn open(
        group: &Graphic,
        model: &QVariant,
        roles: &RoleMapping,
        defaults: ShapeDefaults,
        owner: *mut QObject,
    ) -> Result<u64> {
        let key = new_key();
        // SAFETY: the caller guarantees that `owner` is null or alive.
        let model = unsafe { create_model(group, model, roles, owner, key) }?;
        let shapes = ModelShapes::new(group, model.clone(), defaults)?;
        Ok(BINDINGS.open_as(key, Rc::new(Self { shapes, model: RefCell::new(model), key })))
    }

    /// # Safety
    /// `owner` is null or alive.
    pub unsafe fn set_model(&self, model: &QVariant, roles: &RoleMapping, owner: *mut QObject) -> Result {
        // Both models may have the same source, so no write may happen while both are connected.
        self.shapes.flush()?;
        // SAFETY: the caller guarantees that `owner` is null or alive.
        let model = unsafe { create_model(self.shapes.group(), model, roles, owner, self.key) }?;
        self.model.replace(model.clone());
        Ok(self.shapes.set_model(model)?)
    }

    pub fn set_roles(&self, roles: &RoleMapping) -> Result {
        self.shapes.flush()?;
        self.get_model().source().set_roles(&roles.roles, roles.explicit_roles)?;
        Ok(self.shapes.roles_changed()?)
    }

    fn get_model(&self) -> QtRowModel {
        self.model.borrow().clone()
    }
}

/// # Safety
/// `owner` is null or alive.
unsafe fn create_model(
    group: &Graphic,
    model: &QVariant,
    roles: &RoleMapping,
    owner: *mut QObject,
    key: u64,
) -> Result<QtRowModel> {
    // SAFETY: the caller guarantees that `owner` is null or alive.
    let source = unsafe { create_row_source(model, owner, key) }?;
    source.set_roles(&roles.roles, roles.explicit_roles)?;
    Ok(QtRowModel::new(source, group.stage()?.downgrade()))
}

pub fn find_binding(key: u64) -> Option<Rc<Binding>> {
    BINDINGS.get(key).ok()
}

pub fn rows_release(binding: u64) {
    call_and_log(|| Ok(drop(BINDINGS.close(binding))))
}

/// Calls `call` if the binding still exists, and logs its error.
pub fn with_binding<T: Default>(key: u64, call: impl FnOnce(&Binding) -> Result<T>) -> T {
    call_and_log(|| {
        check_key_thread(key, "ModelShapes")?;
        find_binding(key).map_or_else(|| Ok(T::default()), |binding| call(&binding))
    })
}

/// As [`with_binding`]. A model may outlive the stage and go on emitting signals, which is no error.
fn notify_shapes(key: u64, notify: impl FnOnce(&ModelShapes) -> relais::Result) {
    with_binding(key, |binding| match binding.shapes.group().stage() {
        Ok(_) => Ok(notify(&binding.shapes)?),
        Err(_) => Ok(()),
    })
}

pub fn rows_count(binding: u64) -> i32 {
    with_binding(binding, |binding| Ok(binding.shapes.count() as i32))
}

pub fn rows_reload(binding: u64) {
    with_binding(binding, |binding| Ok(binding.get_model().source().reload()?))
}

pub fn rows_flush(binding: u64) {
    notify_shapes(binding, ModelShapes::flush);
}

pub fn rows_prepare_reset(binding: u64) {
    notify_shapes(binding, ModelShapes::prepare_reset);
}

pub fn rows_reset(binding: u64) {
    notify_shapes(binding, ModelShapes::reset);
}

pub fn rows_inserted(binding: u64, first: usize, end: usize) {
    notify_shapes(binding, |shapes| shapes.rows_inserted(first..end));
}

pub fn rows_removed(binding: u64, first: usize, end: usize) {
    notify_shapes(binding, |shapes| shapes.rows_removed(first..end));
}

pub fn rows_moved(binding: u64, first: usize, end: usize, to: usize) {
    notify_shapes(binding, |shapes| shapes.rows_moved(first..end, to));
}

/// `roles` has one bit for each role. With none set, any value may have changed.
pub fn rows_changed(binding: u64, first: usize, end: usize, roles: u32) {
    let roles: Vec<_> = Role::ALL.into_iter().filter(|role| roles >> *role as u32 & 1 == 1).collect();
    notify_shapes(binding, |shapes| shapes.rows_changed(first..end, &roles));
}

pub fn rows_reordered(binding: u64, old_rows: &[usize]) {
    notify_shapes(binding, |shapes| shapes.rows_reordered(old_rows));
}

pub fn rows_roles_changed(binding: u64) {
    notify_shapes(binding, ModelShapes::roles_changed);
}

pub fn rows_displayed_inserted(binding: u64, first: usize, rows: &[usize]) {
    notify_shapes(binding, |shapes| shapes.displayed_rows_inserted(first, rows));
}

pub fn rows_displayed_removed(binding: u64, first: usize, end: usize) {
    notify_shapes(binding, |shapes| shapes.displayed_rows_removed(first..end));
}

pub fn rows_displayed_reset(binding: u64) {
    notify_shapes(binding, ModelShapes::displayed_rows_reset);
}
