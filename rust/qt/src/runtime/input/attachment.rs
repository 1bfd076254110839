//! Views that are attached to an app's widget or window.

use std::cell::Cell;
use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt_lib::{QPoint, QRect};
use relais::interaction::Outcome;
use relais::raster::PixelRect;
use relais::{Affine, Rect, View};

use crate::bridge::view_api::ffi::HostFilter;
use crate::convert::ToQt;
use crate::runtime::input::translator::Translator;
use crate::runtime::stages::QtStage;
use crate::{Id, Result};

/// A view on an app's widget or window.
pub struct Attachment {
    pub view: View,
    pub presentation: Presentation,
    pub translator: Rc<Translator>,
    pub filter: UniquePtr<HostFilter>,
}

impl Attachment {
    pub fn find(id: Id) -> Result<Rc<Self>> {
        let attachment = QtStage::find(id.stage)?.attachments.borrow().get(&id.object).cloned();
        let is_item = || Translator::from_view(id.object).is_ok();
        attachment.ok_or_else(|| {
            if is_item() {
                "the view belongs to a RenderWindow; only an attached view can be resized, painted or detached".into()
            } else {
                relais::Error::ViewClosed.into()
            }
        })
    }

    pub fn send_host_releases(&self, outcome: Outcome) {
        let mut held = outcome.host_releases;
        for button in outcome.host_releases {
            held -= button;
            self.filter.send_release(&self.translator.position().to_qt(), button.to_qt(), held.to_qt());
        }
    }
}

/// The transform and dimensions that paints use until the host is notified of the next change.
#[derive(Default)]
pub struct Presentation {
    pub frame_to_view: Cell<Affine>,
    /// The size of the frame in pixels, and its pixel ratio.
    dimensions: Cell<(u32, u32, f64)>,
}

impl Presentation {
    /// Returns the scroll offset in logical pixels, the rectangle to scroll, and the rectangles to repaint after that.
    pub fn take_changes(&self, view: &View) -> relais::Result<(QPoint, QRect, Vec<QRect>)> {
        let (changes, frame_to_view, viewport) = view.with_surface(|surface| {
            // Unless drawing is slow, scaling the old frame would only delay the new one.
            let frame_to_view = if surface.is_slow() { surface.frame_to_view() } else { Affine::IDENTITY };
            (surface.take_changes(), frame_to_view, *surface.frame().viewport())
        })?;
        let ratio = view.pixel_ratio();
        let dimensions = (viewport.width, viewport.height, viewport.pixel_ratio);
        let scroll = [changes.scroll.0, changes.scroll.1].map(|pixels| f64::from(pixels) / ratio);
        let old_transform = self.frame_to_view.replace(frame_to_view);
        let old_dimensions = self.dimensions.replace(dimensions);
        let can_scroll =
            scroll == [0.0; 2] || (ratio.fract() == 0.0 && scroll.iter().all(|offset| offset.fract() == 0.0));
        let to_aligned_rect = |rect: Rect| {
            let rect = rect.expand();
            QRect::new(rect.x0 as i32, rect.y0 as i32, rect.width() as i32, rect.height() as i32)
        };
        let is_unchanged = changes == Default::default() && old_transform == frame_to_view;
        if is_unchanged
            || (old_transform == Affine::IDENTITY
                && old_dimensions == dimensions
                && frame_to_view == Affine::IDENTITY
                && can_scroll)
        {
            let to_logical_rect =
                |pixels: &PixelRect| to_aligned_rect(pixels.to_rect().scale_from_origin(ratio.recip()));
            let scroll = QPoint::new(scroll[0] as i32, scroll[1] as i32);
            Ok((scroll, to_logical_rect(&changes.scrolled), changes.rects.iter().map(to_logical_rect).collect()))
        } else {
            Ok((QPoint::default(), QRect::default(), vec![to_aligned_rect(view.size().to_rect())]))
        }
    }
}
