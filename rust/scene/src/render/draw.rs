//! The draw traversal, on the live scene or on a snapshot.

use std::ops::ControlFlow;

use kurbo::{Affine, Rect};

use crate::spatial::{DEFAULT_VISIT_BUDGET, OpenGroup, Visitor, WalkBuffers};
use crate::storage::{ExtendedRecord, Record, RecordFlags, Store};
use crate::{Clip, DrawContext, DrawingKit, Report, Scene, TraversalParams};

/// The scene as it was at one moment. It can be sent to another thread, and costs O(1) to take, clone and drop.
///
/// While it exists, a write to the scene first copies the chunk of a few hundred graphics that it modifies.
#[derive(Clone)]
pub struct Snapshot {
    store: Store,
}

impl Snapshot {
    /// Draws all that may overlap `area`, which is in device pixels. `kit` has to clip to it.
    ///
    /// The calls for one shape do not depend on `area`, so a partial repaint equals a full one.
    pub fn draw<K: DrawingKit + ?Sized>(&self, view: &TraversalParams, area: Rect, kit: &mut K) -> Report {
        draw_store(&self.store, view, area, &mut WalkBuffers::default(), kit)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }
}

impl Scene {
    /// The scene as it is now.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { store: self.clone_packed_store() }
    }

    /// Draws as [`Snapshot::draw`] does.
    pub fn draw<K: DrawingKit + ?Sized>(&mut self, view: &TraversalParams, area: Rect, kit: &mut K) -> Report {
        self.run_query(|store, buffers| draw_store(store, view, area, buffers, kit))
    }
}

fn draw_store<K: DrawingKit + ?Sized>(
    store: &Store,
    view: &TraversalParams,
    area: Rect,
    buffers: &mut WalkBuffers,
    kit: &mut K,
) -> Report {
    let mut painter = Painter { store, pixel_ratio: view.pixel_ratio, kit };
    // Antialiasing may touch the pixel next to a shape.
    store.walk(view, area.inflate(1.0, 1.0), store.visit_budget(view, DEFAULT_VISIT_BUDGET), buffers, &mut painter)
}

struct Painter<'a, K: ?Sized> {
    store: &'a Store,
    pixel_ratio: f64,
    kit: &'a mut K,
}

impl<K: DrawingKit + ?Sized> Visitor for Painter<'_, K> {
    const SKIPPED_FLAGS: RecordFlags = RecordFlags::empty();
    const IS_TOPMOST_FIRST: bool = false;

    fn begin_layer(&mut self, extension: &ExtendedRecord, transform: Affine) -> bool {
        if extension.opacity > 0.0 {
            self.kit.push_layer(extension.clip.as_ref().map(Clip::primitive), extension.opacity, transform);
        }
        extension.opacity > 0.0
    }

    fn end_layer(&mut self) {
        self.kit.pop_layer();
    }

    #[inline]
    fn visit_shape(&mut self, _: u32, record: &Record, transform: Affine, _: &[OpenGroup], _: u32) -> ControlFlow<()> {
        let context = DrawContext { transform, pixel_ratio: self.pixel_ratio, bounds: record.size.to_rect() };
        self.store.draw_shape(record, &context, self.kit);
        ControlFlow::Continue(())
    }
}
