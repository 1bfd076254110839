//! The `legacyEvent` signal of `RenderWindow`, and `Migration`.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QString, QStringList};
use relais::View;
use relais::interaction::ViewId;
use relais::legacy::{LegacyEvent, Migration, MigrationStage};

use crate::Result;
use crate::bridge::legacy_api::ffi::make_legacy_event;
use crate::bridge::legacy_qml::ffi::{QmlGlobalInteraction, QmlMigration};
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::support::ffi::{QmlObject, parent_of, resolve_path};
use crate::qml::legacy::interaction::GlobalInteractionState;
use crate::qml::views::view::Window;
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;
use crate::runtime::legacy::{
    format_traffic_report, save_traffic_report, stage_from_qt, stage_to_qt, to_event_data, to_string_list,
};

impl_transitive_cast!(QmlMigration, QmlObject, QObject);

/// A window, its current view (which changes with its stage), and the `Migration` that is declared for it.
#[derive(Clone)]
struct Connection {
    window: Weak<Window>,
    view: ViewId,
    settings: Weak<Settings>,
}

thread_local! {
    static CONNECTIONS: RefCell<Vec<Connection>> = RefCell::default();
}

fn find_connection(predicate: impl Fn(&Connection) -> bool) -> Option<Connection> {
    CONNECTIONS
        .try_with(|connections| connections.borrow().iter().find(|connection| predicate(connection)).cloned())
        .ok()?
}

/// The `RenderWindow` that shows a view, or null.
pub fn find_window(view: Option<ViewId>) -> *mut QObject {
    get_window_object(find_connection(|connection| Some(connection.view) == view))
}

/// Whether the window of `view` has a `legacyEvent` handler or a `Migration`.
pub fn is_in_use(view: ViewId) -> bool {
    let has_handler = |window: Rc<Window>| window.item(|item| item.has_handler("legacyEvent"));
    find_connection(|connection| connection.view == view).is_some_and(|connection| {
        connection.settings.strong_count() > 0 || connection.window.upgrade().is_some_and(has_handler)
    })
}

fn get_window_object(connection: Option<Connection>) -> *mut QObject {
    connection
        .and_then(|connection| connection.window.upgrade())
        .map(|window| window.object.as_object())
        .unwrap_or_default()
}

pub fn connect(window: &Rc<Window>, view: &View) -> Result {
    let window = Rc::downgrade(window);
    let settings = find_connection(|connection| connection.window.ptr_eq(&window))
        .map(|connection| connection.settings)
        .unwrap_or_default();
    Migration::of(view.dispatcher())?;
    Connection { window, view: view.id(), settings }.store_and_apply()
}

impl Connection {
    fn store_and_apply(self) -> Result {
        CONNECTIONS.try_with(|connections| {
            let mut connections = connections.borrow_mut();
            connections
                .retain(|connection| connection.window.strong_count() > 0 && !connection.window.ptr_eq(&self.window));
            connections.push(self.clone());
        })?;
        self.apply_handler()?;
        self.apply_settings()
    }

    fn apply_handler(&self) -> Result {
        let Some(migration) = Migration::find(self.view) else { return Ok(()) };
        match self.settings.upgrade().and_then(|settings| settings.global_state.borrow().upgrade()) {
            Some(global_state) => migration.set_global_interaction(&global_state.global)?,
            None => {
                let window = self.window.clone();
                migration.set_handler(move |event| {
                    Ok(window.upgrade().is_some_and(|window| emit_legacy_event(&window, event)))
                })?;
            }
        }
        Ok(())
    }

    fn apply_settings(&self) -> Result {
        let Some(migration) = Migration::find(self.view) else { return Ok(()) };
        let settings = self.settings.upgrade().unwrap_or_default();
        let name = settings.view_name.borrow().to_string();
        let tools = settings.rolled_back.borrow().clone();
        if !name.is_empty() {
            migration.set_view_name(&name);
        }
        migration.set_stage(settings.stage.get())?;
        Ok(migration.set_rolled_back_tools(&tools)?)
    }
}

fn emit_legacy_event(window: &Window, event: &LegacyEvent) -> bool {
    if !window.item(|item| item.has_handler("legacyEvent")) {
        return false;
    }
    let object = make_legacy_event(&to_event_data(event));
    // SAFETY: the object outlives the emission.
    window.object.with(|window| unsafe { window.legacy_event(object.as_mut_ptr()) });
    object.is_accepted()
}

#[derive(Default)]
pub struct MigrationFields(Rc<Settings>);

#[derive(Default)]
struct Settings {
    object: QObjectPointer<QmlMigration>,
    view_name: RefCell<QString>,
    stage: Cell<MigrationStage>,
    rolled_back: RefCell<Vec<String>>,
    global_state: RefCell<Weak<GlobalInteractionState>>,
}

impl Settings {
    fn connection(&self) -> Option<Connection> {
        find_connection(|connection| std::ptr::eq(connection.settings.as_ptr(), self))
    }

    fn disconnect(&self) -> Result {
        self.connection()
            .map_or(Ok(()), |connection| Connection { settings: Weak::new(), ..connection }.store_and_apply())
    }

    fn migration(&self) -> Result<Migration> {
        Ok(self
            .connection()
            .and_then(|connection| Migration::find(connection.view))
            .ok_or("Migration: `view` must be set to a RenderWindow before this call, got null")?)
    }
}

impl Drop for MigrationFields {
    fn drop(&mut self) {
        self.0.object.clear();
        call_and_log(|| self.0.disconnect());
    }
}

impl cxx_qt::Initialize for QmlMigration {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
    }
}

impl QmlMigration {
    fn call<T: Default>(&self, call: impl FnOnce(&Rc<Settings>) -> Result<T>) -> T {
        let settings = self.rust().0.clone();
        settings.object.guard(|| call(&settings))
    }

    fn update_settings(&self, change: impl FnOnce(&Rc<Settings>) -> Result) {
        self.call(|settings| {
            change(settings)?;
            if let Some(connection) = settings.connection() {
                connection.apply_settings()?;
            }
            Ok(settings.object.notify_changes())
        });
    }

    pub fn view(&self) -> *mut QObject {
        get_window_object(self.rust().0.connection())
    }

    pub unsafe fn set_view(&self, view: *mut QObject) {
        // SAFETY: QML passes null or a live object.
        let window = unsafe { cast::<QmlRenderWindow>(view) }.map(|window| Rc::downgrade(&window.rust().0));
        if view != self.view() {
            self.update_settings(|settings| {
                settings.disconnect()?;
                match window.and_then(|window| find_connection(|connection| connection.window.ptr_eq(&window))) {
                    Some(connection) => {
                        Connection { settings: Rc::downgrade(settings), ..connection }.store_and_apply()
                    }
                    None if view.is_null() => Ok(()),
                    None => Err("Migration: `view` must be a RenderWindow or null, got another type".into()),
                }
            });
        }
    }

    pub fn view_name(&self) -> QString {
        self.rust().0.view_name.borrow().clone()
    }

    pub fn set_view_name(&self, name: &QString) {
        self.update_settings(|settings| Ok(_ = settings.view_name.replace(name.clone())));
    }

    pub fn stage(&self) -> i32 {
        stage_to_qt(self.rust().0.stage.get())
    }

    pub fn set_stage(&self, stage: i32) {
        self.update_settings(|settings| Ok(settings.stage.set(stage_from_qt(stage)?)));
    }

    pub fn rolled_back_tools(&self) -> QStringList {
        to_string_list(&self.rust().0.rolled_back.borrow())
    }

    pub fn set_rolled_back_tools(&self, tools: &QStringList) {
        self.update_settings(|settings| {
            Ok(_ = settings.rolled_back.replace(tools.iter().map(QString::to_string).collect()))
        });
    }

    pub fn global_interaction(&self) -> *mut QmlGlobalInteraction {
        self.rust()
            .0
            .global_state
            .borrow()
            .upgrade()
            .map(|global_state| global_state.object.pointer())
            .unwrap_or_default()
    }

    pub unsafe fn set_global_interaction(&self, global: *mut QmlGlobalInteraction) {
        if global != self.global_interaction() {
            // SAFETY: QML passes null or a live object.
            let global_state = unsafe { global.as_ref() }.map(|global| Rc::downgrade(&global.rust().0));
            self.update_settings(|settings| {
                settings.global_state.replace(global_state.unwrap_or_default());
                settings.connection().map_or(Ok(()), |connection| connection.apply_handler())
            });
        }
    }

    pub fn is_replaced(&self, tool: &QString) -> bool {
        self.call(|settings| Ok(settings.migration()?.is_replaced(&tool.to_string())))
    }

    pub fn credit(&self, tool: &QString) {
        self.call(|settings| Ok(settings.migration()?.credit(&tool.to_string())));
    }

    pub fn clear_traffic(&self) {
        self.call(|settings| Ok(settings.migration()?.clear_traffic()));
    }

    pub fn traffic_report(&self) -> QString {
        self.call(|_| Ok(format_traffic_report()))
    }

    pub fn save_traffic_report(&self, file: &QString) -> bool {
        self.call(|_| save_traffic_report(&resolve_path(Upcast::<QObject>::upcast(self), file)).map(|()| true))
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        let parent = parent_of(Upcast::<QObject>::upcast(&*self));
        // SAFETY: a parent is null or alive.
        if self.view().is_null() && unsafe { cast::<QmlRenderWindow>(parent) }.is_some() {
            // SAFETY: as above.
            unsafe { self.set_view(parent) };
        }
    }
}
