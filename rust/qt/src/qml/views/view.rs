//! `RenderWindow`.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QColor, QMap, QMapPair_QString_QVariant, QPointF, QSize, QString, QVariant};
use relais::interaction::Outcome;
use relais::peniko::color::Rgba8;
use relais::{Camera, Event, Point, Size, View};

use crate::bridge::event_api::ffi::copy_event;
use crate::bridge::input::ffi::QEvent;
use crate::bridge::qml_interactor::ffi::QmlInteractor;
use crate::bridge::qml_render_window::ffi::{QmlItem, QmlRenderWindow};
use crate::convert::{FromQt, ToQt};
use crate::qml::document::stage::QmlStageState;
use crate::qml::input::interactor::{DeclaredInteractor, InteractorOwner};
use crate::qml::views::view_scene::{Root, rects_to_qt};
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;
use crate::runtime::input::event_data::{EventData, get_taker_name};
use crate::runtime::input::translator::{Source, Translator, requests_focus};
use crate::runtime::stages::{QtStage, StageWindow};
use crate::{QmlStage, Result};

impl_transitive_cast!(QmlRenderWindow, QmlItem, QObject);

#[derive(Default)]
pub struct RenderWindowFields(pub Rc<Window>);

#[derive(Default)]
pub struct Window {
    pub object: QObjectPointer<QmlRenderWindow>,
    pub input: crate::qml::views::view_input::InputSettings,
    /// Absent only during construction and destruction.
    window_view: RefCell<Option<Rc<WindowView>>>,
    tools: RefCell<Vec<Weak<DeclaredInteractor>>>,
    is_complete: Cell<bool>,
    pub root: Root,
}

/// A window's view of one stage.
struct WindowView {
    qt: Rc<QtStage>,
    /// `None` while `stage` is null. The window then owns an empty stage.
    stage_state: Option<Rc<QmlStageState>>,
    view: View,
    translator: Rc<Translator>,
}

impl StageWindow for Window {
    fn is_on_screen(&self) -> bool {
        self.item(QmlItem::is_on_screen)
    }

    fn request_polish(&self) {
        self.item(QmlItem::request_polish);
    }

    fn detach_stage(self: Rc<Self>) {
        self.object.guard(|| self.show_stage(None));
    }
}

impl Window {
    pub fn item<T: Default>(&self, access: impl FnOnce(&QmlItem) -> T) -> T {
        self.object.with(|object| access(Upcast::<QmlItem>::upcast(&*object))).unwrap_or_default()
    }

    pub fn view(&self) -> Result<View> {
        Ok(self.window_view()?.view.clone())
    }

    pub fn translator(&self) -> Result<Rc<Translator>> {
        Ok(self.window_view()?.translator.clone())
    }

    fn window_view(&self) -> Result<Rc<WindowView>> {
        Ok(self.window_view.borrow().clone().ok_or(relais::Error::ViewClosed)?)
    }

    fn show_stage(self: &Rc<Self>, stage_state: Option<Rc<QmlStageState>>) -> Result {
        let qt = stage_state.as_ref().map_or_else(QtStage::open, |stage_state| stage_state.qt.clone());
        let view = qt.stage.add_view()?;
        if let Ok(old) = self.window_view() {
            view.set_camera(old.view.camera())?;
            view.set_background(old.view.background());
        }
        if stage_state.is_some() {
            self.object.guard(|| self.root.show_in(&view));
        }
        qt.windows.borrow_mut().push(Rc::<Self>::downgrade(self));
        let weak = Rc::downgrade(self);
        view.on_present(move || {
            if let Some(window) = weak.upgrade() {
                window.object.guard(|| window.present());
            }
        });
        #[cfg(feature = "legacy")]
        crate::qml::legacy::migration::connect(self, &view)?;

        // SAFETY: the window closes its view as it is destroyed.
        let translator = unsafe { Translator::new(Source::QuickItem, qt.number, &view, self.object.as_object()) };
        self.replace_window_view(Some(WindowView { qt, stage_state, view, translator }));
        crate::qml::views::view_input::apply_settings(self)?;
        self.update_viewport()?;
        self.register_tools()?;
        self.notify_changes();
        Ok(())
    }

    fn replace_window_view(self: &Rc<Self>, window_view: Option<WindowView>) {
        let Some(old) = self.window_view.replace(window_view.map(Rc::new)) else { return };
        old.qt.windows.borrow_mut().retain(|window| !std::ptr::addr_eq(window.as_ptr(), Rc::as_ptr(self)));
        old.view.close();
        if old.stage_state.is_none() {
            old.qt.close();
        }
    }

    fn update_viewport(&self) -> Result {
        let (size, ratio) = self.item(|item| (Size::from_qt(&item.logical_size()), item.pixel_ratio()));
        Ok(self.window_view()?.view.set_viewport((size.width.max(0.0), size.height.max(0.0)), ratio)?)
    }

    fn register_tools(&self) -> Result {
        if !self.is_complete.get() {
            // Tools must register in list order, and QML completes them in an unspecified order.
            return Ok(());
        }
        let objects: Vec<_> = self.item(|item| (0..item.tool_count()).map(|index| item.tool_at(index)).collect());
        // SAFETY: the list holds null or live objects.
        let get_declaration =
            |object: &*mut QObject| unsafe { cast::<QmlInteractor>(*object) }.map(QmlInteractor::get_declaration);
        let tools: Vec<_> = objects.iter().filter_map(get_declaration).collect();
        if tools.len() < objects.iter().filter(|object| !object.is_null()).count() {
            self.object.warn("RenderWindow: `tools` must contain only Interactors and stock tools, got another type");
        }
        let view = self.view()?;
        let old = self.tools.replace(tools.iter().map(Rc::downgrade).collect());
        let is_removed = |old: &Rc<DeclaredInteractor>| !tools.iter().any(|tool| Rc::ptr_eq(tool, old));
        old.iter().filter_map(Weak::upgrade).filter(is_removed).for_each(|tool| tool.set_owner(None));
        tools.iter().for_each(|tool| tool.set_owner(Some(InteractorOwner::View(view.clone()))));
        Ok(())
    }

    fn present(&self) -> Result {
        let view = self.view()?;
        let (tiles, to_view) = view.with_surface(|surface| (surface.take_tiles(), surface.frame_to_view()))?;
        self.item(|item| {
            item.begin_tiles(&to_view.as_coeffs(), &view.background().to_qt());
            for tile in &tiles {
                let (pixels, size) = tile.texture.as_ref().map_or((&[][..], QSize::default()), |image| {
                    (image.pixels(), QSize::new(image.width() as i32, image.height() as i32))
                });
                item.add_tile(tile.id, &tile.target.to_qt(), &tile.source.to_qt(), pixels, &size);
            }
            item.end_tiles();
        });
        let damage = view.damage();
        if !damage.is_empty() && self.item(|item| item.has_handler("damaged")) {
            self.object.with(|object| object.damaged(&rects_to_qt(&damage)));
        }
        self.notify_changes();
        Ok(())
    }

    fn handle_input(&self, event: &QEvent) -> Result<bool> {
        let Ok(window_view) = self.window_view() else { return Ok(false) };
        let dispatcher = window_view.view.dispatcher();
        let outcome = window_view.translator.deliver(event, |translated, outcome| {
            if requests_focus(event, translated) {
                self.item(QmlItem::give_focus);
            }
            self.emit_dispatched(translated, outcome);
        });
        self.item(|item| item.keep_grab(dispatcher.is_claimed()));
        Ok(!outcome.to_host)
    }

    fn emit_dispatched(&self, event: &Event, outcome: Outcome) {
        if !self.item(|item| item.has_handler("dispatched")) {
            return;
        }
        let taker = get_taker_name(outcome.taker);
        self.object.with(|object| object.dispatched(&copy_event(EventData::from_event(event)), &taker));
    }

    pub fn notify_changes(&self) {
        self.item(QmlItem::notify_changes);
    }
}

impl Drop for RenderWindowFields {
    fn drop(&mut self) {
        self.0.object.clear();
        call_and_log(|| {
            self.0.replace_window_view(None);
            self.0.tools.take().iter().filter_map(Weak::upgrade).for_each(|tool| tool.set_owner(None));
            Ok(())
        });
    }
}

impl cxx_qt::Initialize for QmlRenderWindow {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
        self.call(|window| window.show_stage(None));
    }
}

impl QmlRenderWindow {
    pub fn call<T: Default>(&self, call: impl FnOnce(&Rc<Window>) -> Result<T>) -> T {
        let window = self.rust().0.clone();
        window.object.guard(|| call(&window))
    }

    pub fn on_view<T: Default>(&self, call: impl FnOnce(&View) -> relais::Result<T>) -> T {
        self.call(|window| Ok(call(&window.window_view()?.view)?))
    }

    pub fn stage(&self) -> *mut QmlStage {
        self.call(|window| {
            Ok(window
                .window_view()?
                .stage_state
                .as_ref()
                .map(|stage_state| stage_state.object.pointer())
                .unwrap_or_default())
        })
    }

    pub unsafe fn set_stage(&self, stage: *mut QmlStage) {
        if stage != self.stage() {
            // SAFETY: QML passes null or a live object.
            self.call(|window| window.show_stage(unsafe { stage.as_ref() }.map(QmlStage::get_state)));
        }
    }

    pub fn zoom(&self) -> f64 {
        self.on_view(|view| Ok(view.camera().zoom))
    }

    pub fn set_zoom(&self, zoom: f64) {
        self.on_view(|view| view.set_camera(Camera { zoom, ..view.camera() }));
    }

    pub fn origin(&self) -> QPointF {
        self.on_view(|view| Ok(view.camera().origin.to_qt()))
    }

    pub fn set_origin(&self, origin: &QPointF) {
        self.on_view(|view| view.set_camera(Camera { origin: Point::from_qt(origin), ..view.camera() }));
    }

    pub fn color(&self) -> QColor {
        self.on_view(|view| Ok(view.background().to_qt()))
    }

    pub fn set_color(&self, color: &QColor) {
        self.on_view(|view| Ok(view.set_background(Rgba8::from_qt(color))));
    }

    pub fn map_to_world(&self, position: &QPointF) -> QPointF {
        self.on_view(|view| Ok(view.camera().to_world(Point::from_qt(position)).to_qt()))
    }

    pub fn map_from_world(&self, world: &QPointF) -> QPointF {
        self.on_view(|view| Ok(view.camera().to_view(Point::from_qt(world)).to_qt()))
    }

    pub(crate) fn with_export<T: Default>(&self, call: impl FnOnce(relais::Export) -> Result<T>) -> T {
        self.call(|window| call(window.window_view()?.view.export()?))
    }

    pub fn statistics(&self) -> QMap<QMapPair_QString_QVariant> {
        self.call(|window| {
            let counters = window.window_view()?.view.counters()?;
            let uploaded = window.item(QmlItem::tiles_uploaded);
            let mut statistics = QMap::default();
            let counts =
                [("frames", counters.frames), ("pixelsDrawn", counters.pixels_drawn), ("tilesUploaded", uploaded)];
            for (name, count) in counts {
                statistics.insert(QString::from(name), QVariant::from(&(count as f64)));
            }
            Ok(statistics)
        })
    }

    pub fn handle_input(self: Pin<&mut Self>, event: &QEvent) -> bool {
        self.call(|window| window.handle_input(event))
    }

    pub fn record_pen(self: Pin<&mut Self>, event: &QEvent) {
        self.call(|window| Ok(window.translator()?.record_pen(event)));
    }

    pub fn tools_edited(self: Pin<&mut Self>) {
        self.call(|window| {
            window.is_complete.set(window.item(QmlItem::is_complete));
            window.register_tools()
        });
    }

    pub fn viewport_changed(self: Pin<&mut Self>) {
        self.call(|window| window.update_viewport());
    }

    pub fn update_polish(self: Pin<&mut Self>) {
        self.call(|window| Ok(window.window_view()?.qt.run_frame()));
    }
}
