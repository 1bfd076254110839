//! Graphics that an app draws itself. Its code runs in the frame, on the stage's thread, and records a picture.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use relais_base::catch_panic;
use relais_interaction::CallbackResult;
use relais_scene::kurbo::Size;
use relais_scene::{Geometry, GraphicId, Picture, Shape};
use relais_versions::Version;
use rustc_hash::FxHashMap;

use crate::{Graphic, Result, Stage};

type Painter = Rc<dyn Fn(&mut Picture, Size) -> CallbackResult>;

struct CustomPainter {
    painter: Painter,
    /// The painter's last result. After a resize or an undo the graphic differs from it.
    painted: Option<(Arc<Picture>, Size)>,
}

#[derive(Default)]
pub(crate) struct CustomPainters {
    graphics: FxHashMap<GraphicId, CustomPainter>,
    dirty: BTreeSet<GraphicId>,
    seen: Version,
    is_painting: bool,
}

impl Graphic {
    /// Adds a graphic that `paint` draws, in its own coordinates, on top of this group's children.
    ///
    /// `paint` runs in the next frame, and again after the graphic is resized or [requests it](Self::need_redraw).
    /// Moving, zooming and picking use what it recorded.
    pub fn add_custom(
        &self,
        size: impl Into<Size>,
        paint: impl Fn(&mut Picture, Size) -> CallbackResult + 'static,
    ) -> Result<Self> {
        let graphic = self.add(Shape::new(Geometry::Picture(Arc::default(), size.into())))?;
        graphic.set_painter(paint).map(|()| graphic)
    }

    /// Sets the function that draws a graphic of the kind [`Picture`](relais_scene::Kind::Picture).
    pub fn set_painter(&self, paint: impl Fn(&mut Picture, Size) -> CallbackResult + 'static) -> Result {
        if !matches!(self.geometry()?, Geometry::Picture(..)) {
            return Err(self.make_not_custom_error("set_painter"));
        }
        let custom = CustomPainter { painter: Rc::new(paint), painted: None };
        let replaced = self.stage()?.0.custom_painters.borrow_mut().graphics.insert(self.id, custom);
        drop(replaced);
        self.need_redraw()
    }

    /// Repaints a custom graphic in the next frame. Call it after its appearance has changed.
    pub fn need_redraw(&self) -> Result {
        let stage = self.stage()?;
        if !self.is_valid() || !stage.0.custom_painters.borrow().graphics.contains_key(&self.id) {
            return self.kind().and(Err(self.make_not_custom_error("need_redraw")));
        }
        stage.0.custom_painters.borrow_mut().dirty.insert(self.id);
        stage.request_frame();
        Ok(())
    }

    fn make_not_custom_error(&self, call: &'static str) -> crate::Error {
        relais_scene::Error::invalid_argument(call, "graphic", "a custom graphic", self.id).into()
    }
}

impl Stage {
    /// Runs the painters that the next frame would run, so that the scene has the current picture of each custom
    /// graphic. Saves and exports call this. It does nothing inside a painter.
    pub fn paint_dirty_graphics(&self) -> Result {
        if self.0.custom_painters.borrow().is_painting { Ok(()) } else { self.run_painters() }
    }

    /// Runs the painters of the dirty graphics.
    pub(crate) fn run_painters(&self) -> Result {
        if self.0.custom_painters.borrow().graphics.is_empty() {
            return Ok(());
        }
        let freed = self.with_scene(|scene| {
            let CustomPainters { graphics, dirty, seen, .. } = &mut *self.0.custom_painters.borrow_mut();
            let changes = scene.changes_since(*seen);
            *seen = changes.version;
            for id in changes.changed {
                let Some(CustomPainter { painted: Some((painted, painted_size)), .. }) = graphics.get(&id) else {
                    continue;
                };
                if let Ok(Geometry::Picture(picture, size)) = scene.geometry(id) {
                    dirty.extend((!Arc::ptr_eq(painted, &picture) || size != *painted_size).then_some(id));
                }
            }
            let candidates = changes.freed.unwrap_or_else(|| graphics.keys().copied().collect());
            Ok(candidates.iter().filter(|id| !scene.contains(**id)).filter_map(|id| graphics.remove(id)).collect())
        });
        drop::<Vec<CustomPainter>>(freed?);
        let dirty = std::mem::take(&mut self.0.custom_painters.borrow_mut().dirty);
        let was_painting = std::mem::replace(&mut self.0.custom_painters.borrow_mut().is_painting, true);
        for id in dirty {
            self.check(catch_panic(|| self.run_painter(id)));
        }
        self.0.custom_painters.borrow_mut().is_painting = was_painting;
        Ok(())
    }

    /// Whether a painter has requested another frame.
    pub(crate) fn has_dirty_graphics(&self) -> bool {
        !self.0.custom_painters.borrow().dirty.is_empty()
    }

    fn run_painter(&self, id: GraphicId) -> CallbackResult {
        let painter = self.0.custom_painters.borrow().graphics.get(&id).map(|custom| custom.painter.clone());
        let (Some(painter), Ok(Geometry::Picture(_, size))) = (painter, self.graphic(id).geometry()) else {
            return Ok(());
        };
        let mut picture = Picture::default();
        painter(&mut picture, size)?;
        Ok(self.with_scene(|scene| {
            // The painter may have removed or resized its own graphic.
            let Ok(Geometry::Picture(_, new_size)) = scene.geometry(id) else { return Ok(()) };
            // A layout may have stretched the graphic, and `new_size` must not replace its natural size.
            let natural_size = scene.natural_size(id)?;
            let was_paused = scene.pause_journal(true);
            let written = scene.set_geometry(id, Geometry::Picture(Arc::new(picture), natural_size));
            scene.pause_journal(was_paused);
            let CustomPainters { graphics, dirty, .. } = &mut *self.0.custom_painters.borrow_mut();
            if let (Some(custom), Ok(Geometry::Picture(picture, _))) = (graphics.get_mut(&id), scene.geometry(id)) {
                custom.painted = Some((picture, size));
                dirty.extend((size != new_size).then_some(id));
            }
            written
        })?)
    }
}
