//! Shows a view's frames with a `QPainter`, as `RenderWidget` does.

use std::pin::Pin;

use cxx::UniquePtr;
use cxx_qt_lib::{QPainter, QRectF, QSize};
use relais::Affine;

use crate::Id;
use crate::bridge::view_api::ffi::{FrameCallback, notify_frame, paint_frame};
use crate::convert::ToQt;
use crate::cpp_api::views::view::call_on_view;
use crate::runtime::input::attachment::Attachment;
use crate::runtime::stages::call_on_stage;

pub fn view_on_frame(id: Id, changed: UniquePtr<FrameCallback>) -> bool {
    call_on_stage(id, |_| {
        Attachment::find(id)?.view.on_present(move || {
            call_on_stage(id, |_| {
                let attachment = Attachment::find(id)?;
                let (scroll, scrolled, rects) = attachment.presentation.take_changes(&attachment.view)?;
                if let Some(changed) = changed.as_ref().filter(|_| !rects.is_empty()) {
                    notify_frame(changed, &rects, &scroll, &scrolled)?;
                }
                Ok(())
            })
        });
        Ok(true)
    })
}

pub fn view_paint(id: Id, painter: Pin<&mut QPainter>) -> bool {
    call_on_stage(id, |_| {
        let attachment = Attachment::find(id)?;
        let view = &attachment.view;
        let frame_to_view = attachment.presentation.frame_to_view.get();
        view.with_surface(|surface| {
            let frame = surface.frame();
            let size = view.size();
            let to_logical = Affine::scale(view.pixel_ratio().recip()) * frame_to_view;
            let frame_size = QSize::new(frame.viewport().width as i32, frame.viewport().height as i32);
            let area = QRectF::new(0.0, 0.0, size.width, size.height);
            let background = view.background().to_qt();
            paint_frame(
                painter,
                frame.pixels(),
                &frame_size,
                frame.stride(),
                &to_logical.as_coeffs(),
                &area,
                &background,
            );
        })?;
        Ok(true)
    })
}

pub fn view_request_repaint(id: Id) -> bool {
    call_on_view(id, |view| {
        view.request_repaint();
        Ok(true)
    })
}
