//! The input properties and methods of `RenderWindow`: rewriting, custom picking and coordinates, and posting.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::QObject;

use cxx_qt_lib::{QList, QMap, QMapPair_QString_QVariant, QString, QStringList, QVariant};
use relais::interaction::{NodeId, Registration, WorldPoint};
use relais::{Event, Node, Point, View};

use crate::Result;
use crate::bridge::event_api::ffi::{apply_rewrite_result, event_to_variant, to_object_addresses, to_world_point};
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::support::ffi::call_script;
use crate::convert::ToQt;
use crate::qml::cast;
use crate::qml::views::view::Window;
use crate::runtime::input::event_data::{EventData, create_custom_event};

#[derive(Default)]
pub struct InputSettings {
    rewriter: RefCell<QVariant>,
    picker: RefCell<QVariant>,
    display_to_world: RefCell<QVariant>,
    y_up: Cell<bool>,
    explaining: Cell<bool>,
    explanations: RefCell<Option<Registration>>,
}

/// Wraps a JavaScript function, if one is set. It is not called after `window` is destroyed.
fn wrap_script(
    window: &Rc<Window>,
    function: &RefCell<QVariant>,
) -> Option<impl Fn(QVariant) -> Result<QVariant> + use<>> {
    let function = Some(function.borrow().clone()).filter(|function| !function.is_null())?;
    let window = Rc::downgrade(window);
    Some(move |argument| {
        let mut arguments = QList::default();
        arguments.append(argument);
        let call = |window: Rc<Window>| window.object.with_object(|owner| call_script(owner, &function, &arguments));
        Ok(window.upgrade().and_then(call).transpose()?.unwrap_or_default())
    })
}

/// `call` is the function that the error message names.
///
/// # Safety
/// `shape` is null or alive.
unsafe fn get_node(call: &str, shape: *mut QObject, view: &View) -> Result<Node> {
    // SAFETY: the caller guarantees that the pointer is null or valid.
    let shape = unsafe { cast::<QmlGraphic>(shape) }.ok_or_else(|| {
        let actual = if shape.is_null() { "null" } else { "another type" };
        format!("{call}(): expected a shape or a group, got {actual}")
    })?;
    let graphic = shape.get_state().graphic()?;
    graphic.id_on(&view.stage()?)?;
    Ok(graphic.node()?)
}

/// Applies the input settings of `window` to its current view.
pub fn apply_settings(window: &Rc<Window>) -> Result {
    let settings = &window.input;
    let translator = window.translator()?;
    let view = &translator.view;
    let dispatcher = translator.view.dispatcher();
    translator.y_up.set(settings.y_up.get());
    match wrap_script(window, &settings.rewriter) {
        None => dispatcher.clear_rewriter()?,
        Some(rewrite) => dispatcher.set_rewriter(move |event| {
            let result = rewrite(event_to_variant(EventData::from_event(event)))?;
            Ok(apply_rewrite_result(&result, EventData::from_event_mut(event))?)
        })?,
    }
    view.set_picker(wrap_script(window, &settings.picker).map(|pick| {
        // Closing the view frees this picker, and with it this handle.
        let view = view.clone();
        Rc::new(move |position: Point, nodes: &mut Vec<NodeId>| {
            let picked = pick(QVariant::from(&position.to_qt()))?;
            for address in to_object_addresses(&picked) {
                // SAFETY: the script has just returned these objects, and no script has run since.
                nodes.push(unsafe { get_node("picker", address as *mut QObject, &view) }?.id());
            }
            Ok(())
        }) as relais::Picker
    }));
    view.set_display_to_world(wrap_script(window, &settings.display_to_world).map(|map| {
        Rc::new(move |position: Point| {
            let [x, y, z] = to_world_point(&map(QVariant::from(&position.to_qt()))?)?;
            Ok(WorldPoint { x, y, z })
        }) as relais::DisplayToWorld
    }));
    let weak = Rc::downgrade(window);
    let explain = || {
        dispatcher.scope().on_explanation(move |explanation| {
            let text = QString::from(&explanation.to_string());
            if let Some(window) = weak.upgrade() {
                window.object.with(|object| object.explained(&text));
            }
            Ok(())
        })
    };
    settings.explanations.replace(settings.explaining.get().then(explain).transpose()?);
    Ok(())
}

impl QmlRenderWindow {
    fn update_settings(&self, change: impl FnOnce(&InputSettings)) {
        self.call(|window| {
            change(&window.input);
            apply_settings(window)?;
            window.notify_changes();
            Ok(())
        });
    }

    pub fn apply_rewriter(self: Pin<&mut Self>, function: &QVariant) {
        self.update_settings(|settings| _ = settings.rewriter.replace(function.clone()));
    }

    pub fn apply_picker(self: Pin<&mut Self>, function: &QVariant) {
        self.update_settings(|settings| _ = settings.picker.replace(function.clone()));
    }

    pub fn apply_display_to_world(self: Pin<&mut Self>, function: &QVariant) {
        self.update_settings(|settings| _ = settings.display_to_world.replace(function.clone()));
    }

    pub fn y_up(&self) -> bool {
        self.call(|window| Ok(window.input.y_up.get()))
    }

    pub fn set_y_up(&self, y_up: bool) {
        self.update_settings(|settings| settings.y_up.set(y_up));
    }

    pub fn explaining(&self) -> bool {
        self.call(|window| Ok(window.input.explaining.get()))
    }

    pub fn set_explaining(&self, explaining: bool) {
        self.update_settings(|settings| settings.explaining.set(explaining));
    }

    pub fn post(&self, signal: &QString) {
        self.on_view(|view| Ok(view.dispatcher().post(Event::internal(&signal.to_string()))));
    }

    pub fn post_custom(&self, class: &QString, attributes: &QMap<QMapPair_QString_QVariant>) {
        self.call(|window| Ok(window.translator()?.view.dispatcher().post(create_custom_event(class, attributes)?)));
    }

    pub fn interrupt(&self) {
        self.call(|window| Ok(window.translator()?.interrupt()));
    }

    pub fn held_keys(&self) -> QStringList {
        self.call(|window| Ok(window.translator()?.get_held_keys()))
    }

    /// # Safety
    /// `shape` is null or alive.
    pub unsafe fn set_visible_here(&self, shape: *mut QObject, visible: &QVariant) {
        let visible = (!visible.is_null()).then(|| visible.value_or_default());
        self.call(|window| {
            // SAFETY: the caller guarantees that the pointer is null or valid.
            Ok(unsafe { get_node("setVisibleHere", shape, &window.view()?) }?
                .set_visible_in(window.view()?.id(), visible)?)
        });
    }

    /// # Safety
    /// `shape` is null or alive.
    pub unsafe fn set_layer_here(&self, shape: *mut QObject, layer: &QVariant) {
        let layer = (!layer.is_null()).then(|| layer.value_or_default());
        self.call(|window| {
            // SAFETY: the caller guarantees that the pointer is null or valid.
            Ok(unsafe { get_node("setLayerHere", shape, &window.view()?) }?.set_layer_in(window.view()?.id(), layer)?)
        });
    }
}
