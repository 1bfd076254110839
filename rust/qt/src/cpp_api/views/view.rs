//! The functions behind `relais::View` that attach it to a host and set its camera.

use std::rc::Rc;

use cxx_qt::QObject;
use cxx_qt_lib::{QColor, QPointF, QSizeF, QString, QStringList};
use relais::interaction::{Dispatcher, Outcome, ViewId};
use relais::peniko::color::Rgba8;
use relais::{Camera, Config, Interactor, Pattern, Point, Size, View};

use crate::bridge::input::ffi::QEvent;
use crate::bridge::support::ffi::lives_on_this_thread;
use crate::bridge::view_api::ffi::{ViewStatistics, make_host_filter};
use crate::convert::{FromQt, ToQt};
use crate::runtime::guard::{call_and_log, call_or_default};
use crate::runtime::handles::get_checked_object_id;
use crate::runtime::input::attachment::{Attachment, Presentation};
use crate::runtime::input::translator::{Source, Translator, requests_focus};
use crate::runtime::paths::{load_configs, load_pattern};
use crate::runtime::registry::check_key_thread;
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

/// The view of `id`, which must belong to `qt`. It may be a RenderWindow's view, whose handle events provide.
pub fn resolve_view(qt: &QtStage, id: Id) -> Result<View> {
    Ok(Translator::from_view(get_checked_object_id(qt, id, "view")?)?.view.clone())
}

pub fn with_view<T: Default>(id: Id, call: impl FnOnce(&QtStage, &View) -> Result<T>) -> T {
    call_on_stage(id, |qt| call(qt, &resolve_view(qt, id)?))
}

pub fn call_on_view<T: Default>(id: Id, call: impl FnOnce(&View) -> relais::Result<T>) -> T {
    with_view(id, |_, view| Ok(call(view)?))
}

/// Reports an error to the stage and returns `None` if `id` is not an open view.
pub fn find_view_id(id: Id) -> Option<ViewId> {
    call_on_view(id, |view| Ok(Some(view.id())))
}

/// # Safety
/// `host` is null or alive.
pub unsafe fn view_attach(stage: Id, host: *mut QObject) -> Id {
    call_on_stage(stage, |qt| {
        // SAFETY: the caller guarantees that `host` is null or alive.
        let object = unsafe { host.as_ref() }.ok_or("attach(): `host` must be a widget or window, got null")?;
        if !lives_on_this_thread(object) {
            return Err("attach(): `host` belongs to another thread than the stage".into());
        }
        let view = qt.stage.add_view()?;
        let id = stage.sibling(view.id());
        // SAFETY: the caller guarantees that `host` is null or alive.
        let filter = unsafe { make_host_filter(host, id) };
        // SAFETY: the filter closes the view when the host is destroyed.
        let translator = unsafe { Translator::new(Source::Widget, id.stage, &view, host) };
        let attachment = Attachment { view, presentation: Presentation::default(), translator, filter };
        qt.attachments.borrow_mut().insert(id.object, Rc::new(attachment));
        Ok(id)
    })
}

/// Returns whether the event must not be delivered to the host.
pub fn view_handle_event(id: Id, event: &QEvent) -> bool {
    call_and_log(|| {
        let Ok(attachment) = Attachment::find(id) else { return Ok(false) };
        let outcome = attachment.translator.deliver(event, |translated, outcome| {
            if outcome.is_taken() && requests_focus(event, translated) {
                attachment.filter.give_focus();
            }
        });
        attachment.send_host_releases(outcome);
        Ok(!outcome.to_host)
    })
}

/// Sends `outcome.host_releases` to the host, if the view is attached to one.
pub fn send_host_releases(id: Id, outcome: Outcome) {
    if let Ok(attachment) = Attachment::find(id) {
        attachment.send_host_releases(outcome);
    }
}

pub fn view_close(id: Id) {
    call_and_log(|| {
        check_key_thread(id.stage, "stage")?;
        if let Ok(attachment) = Attachment::find(id) {
            attachment.view.close();
            if let Ok(qt) = QtStage::find(id.stage) {
                qt.attachments.borrow_mut().remove(&id.object);
            }
        }
        Ok(())
    })
}

#[cfg(feature = "legacy")]
pub fn host_tracks_mouse(id: Id) -> bool {
    Attachment::find(id).ok().is_none_or(|attachment| attachment.filter.host_tracks_mouse())
}

pub fn view_is_valid(id: Id) -> bool {
    call_or_default(|| resolve_view(&*QtStage::find(id.stage)?, id).map(|_| true))
}

pub fn view_zoom(id: Id) -> f64 {
    call_on_view(id, |view| Ok(view.camera().zoom))
}

pub fn view_set_zoom(id: Id, zoom: f64) -> bool {
    call_on_view(id, |view| view.set_camera(Camera { zoom, ..view.camera() }).map(|()| true))
}

pub fn view_set_origin(id: Id, origin: &QPointF) -> bool {
    call_on_view(id, |view| view.set_camera(Camera { origin: Point::from_qt(origin), ..view.camera() }).map(|()| true))
}

pub fn view_to_world(id: Id, position: &QPointF) -> QPointF {
    call_on_view(id, |view| Ok(view.camera().to_world(Point::from_qt(position)).to_qt()))
}

pub fn view_from_world(id: Id, world: &QPointF) -> QPointF {
    call_on_view(id, |view| Ok(view.camera().to_view(Point::from_qt(world)).to_qt()))
}

pub fn add_tool(id: Id, view: &Dispatcher, pattern: &Pattern, config: &Config) -> Result<Id> {
    let tool = Interactor::with(pattern, config);
    view.add_tool(&tool)?;
    Ok(id.sibling(tool.id()))
}

pub fn view_add_tool(id: Id, pattern: &QString, configs: &QStringList) -> Id {
    with_view(id, |_, view| add_tool(id, view.dispatcher(), &load_pattern(pattern)?, &load_configs(configs.iter())?))
}

pub fn view_set_viewport(id: Id, size: &QSizeF, pixel_ratio: f64) -> bool {
    call_on_stage(id, |_| {
        Ok(Attachment::find(id)?.view.set_viewport(Size::from_qt(size), pixel_ratio).map(|()| true)?)
    })
}

pub fn view_background(id: Id) -> QColor {
    call_on_view(id, |view| Ok(view.background().to_qt()))
}

pub fn view_set_background(id: Id, color: &QColor) -> bool {
    call_on_view(id, |view| {
        view.set_background(Rgba8::from_qt(color));
        Ok(true)
    })
}

pub fn view_statistics(id: Id) -> ViewStatistics {
    call_on_view(id, |view| {
        let counters = view.counters()?;
        Ok(ViewStatistics { frames: counters.frames, pixels_drawn: counters.pixels_drawn })
    })
}
