//! Picking. Positions and tolerances are in the logical pixels of the [`TraversalParams`].

use std::ops::ControlFlow;

use kurbo::{Affine, Point, Rect};
use peniko::Fill;
use smallvec::SmallVec;

use super::hit_test::{HitTester, Probe, passes_clip};
use super::region::Region;
use crate::error::{InCall, require_finite, require_length};
use crate::model::validation::validate_primitive;
use crate::spatial::{DEFAULT_VISIT_BUDGET, OpenGroup, PaintBounds, Visitor, map_rect, rects_overlap, square_around};
use crate::storage::{ExtendedRecord, Record, RecordFlags, Store};
use crate::{DrawContext, EdgeId, Error, GraphicId, Primitive, Report, Result, Scene, TraversalParams};

/// Every pointer move picks by point, so its budget is lower than that of a draw.
const POINT_VISIT_BUDGET: u64 = 250_000;

/// Growing the list to this capacity would take a tenth of the time of a rubber-band pick.
const INITIAL_HIT_CAPACITY: usize = 256;

/// One occurrence of a graphic: the edges that lead to it from a root.
pub type EdgePath = SmallVec<EdgeId, 2>;

/// An occurrence of a shape that a pick found.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// The shape, which is never a group or an instance.
    pub graphic: GraphicId,
    /// The edges from the root down to it.
    pub path: EdgePath,
    /// How far its paint is from the point, in logical pixels. Zero for a direct hit.
    pub distance: f64,
}

/// Which shapes a rectangle or a polygon picks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PickMode {
    /// Those whose fill or stroke it touches.
    #[default]
    IntersectsShape,
    /// Those whose fill and stroke lie within it.
    ContainsShape,
    /// Those whose axis-aligned bounds in the view it touches.
    IntersectsBounds,
    /// Those whose axis-aligned bounds in the view lie within it.
    ContainsBounds,
}

struct Picker<'a, F> {
    store: &'a Store,
    pixel_ratio: f64,
    probe: Probe<'a>,
    mode: PickMode,
    /// For each layer that is open during a pick by region: what a shape must also touch to be visible there.
    clips: Vec<Vec<Region>>,
    on_hit: F,
    was_stopped: bool,
}

impl<F> Picker<'_, F> {
    #[inline(never)]
    fn test_shape<'p>(&self, probe: Probe<'p>, record: &Record, transform: Affine) -> HitTester<'p> {
        let mut tester = HitTester::new(probe);
        let context = DrawContext { transform, pixel_ratio: self.pixel_ratio, bounds: record.size.to_rect() };
        self.store.draw_shape(record, &context, &mut tester);
        tester
    }

    #[inline(always)]
    fn is_in_region(&self, region: &Region, mode: PickMode, slot: u32, record: &Record, transform: Affine) -> bool {
        // Most shapes in a rubber band have their corner in it, and need no exact test.
        let has_fast_path = mode == PickMode::IntersectsBounds && record.is_simple_shape();
        (has_fast_path && region.contains(transform.translation().to_point()))
            || self.test_region_exactly(region, mode, slot, record, transform)
    }

    #[inline(never)]
    fn test_region_exactly(
        &self,
        region: &Region,
        mode: PickMode,
        slot: u32,
        record: &Record,
        transform: Affine,
    ) -> bool {
        let by_bounds = matches!(mode, PickMode::IntersectsBounds | PickMode::ContainsBounds);
        let paint_bounds = if by_bounds && self.store.primitive_of(record).is_some() {
            PaintBounds::from_outline(record.size.to_rect(), false, self.store.style_of(record))
        } else {
            self.store.local_paint_bounds(slot)
        };
        let bounds = paint_bounds.transformed(transform).to_rect(self.pixel_ratio);
        let must_contain = matches!(mode, PickMode::ContainsShape | PickMode::ContainsBounds);
        if by_bounds && region.is_rect() {
            return if must_contain {
                region.bounds.contains_rect(bounds)
            } else {
                rects_overlap(region.bounds, bounds)
            };
        }
        region.classify_rect(bounds).unwrap_or_else(|| {
            let mut tester = HitTester::new(Probe::Region(region));
            if by_bounds {
                tester.test_fill(Primitive::Rect(bounds), Fill::NonZero, Affine::IDENTITY);
            } else {
                tester = self.test_shape(Probe::Region(region), record, transform);
            }
            tester.distance().is_some() && !(must_contain && tester.has_paint_outside)
        })
    }
}

impl<F: FnMut(Hit) -> ControlFlow<()>> Visitor for Picker<'_, F> {
    const SKIPPED_FLAGS: RecordFlags = RecordFlags::UNPICKABLE;
    const IS_TOPMOST_FIRST: bool = true;

    fn begin_layer(&mut self, extension: &ExtendedRecord, transform: Affine) -> bool {
        let mut regions = Vec::new();
        if let Some(clip) = extension.clip.as_ref().map(|clip| clip.primitive()) {
            if !passes_clip(self.probe, clip, transform) {
                return false;
            }
            if let Probe::Region(region) = self.probe {
                let intersection = map_rect(transform, clip.bounds()).intersect(region.bounds);
                regions =
                    vec![Region::new(clip, transform), Region::new(Primitive::Rect(intersection), Affine::IDENTITY)];
            }
        }
        self.clips.push(regions);
        true
    }

    fn end_layer(&mut self) {
        self.clips.pop();
    }

    #[inline]
    fn visit_shape(
        &mut self,
        slot: u32,
        record: &Record,
        transform: Affine,
        ancestors: &[OpenGroup],
        edge: u32,
    ) -> ControlFlow<()> {
        let distance = match self.probe {
            Probe::Point(..) => self.test_shape(self.probe, record, transform).distance(),
            Probe::Region(region) => {
                let overlaps_clip = |clip| self.is_in_region(clip, PickMode::IntersectsShape, slot, record, transform);
                let is_inside = self.is_in_region(region, self.mode, slot, record, transform);
                (is_inside && (self.clips.is_empty() || self.clips.iter().flatten().all(overlaps_clip))).then_some(0.0)
            }
        };
        let Some(distance) = distance else { return ControlFlow::Continue(()) };
        let path = match ancestors {
            [] => EdgePath::new(),
            [_root] => EdgePath::from([self.store.edge_id(edge)]),
            [_root, groups @ ..] => {
                groups.iter().map(|group| group.edge).chain([edge]).map(|edge| self.store.edge_id(edge)).collect()
            }
        };
        let flow =
            (self.on_hit)(Hit { graphic: self.store.graphic_id(slot), path, distance: distance / self.pixel_ratio });
        self.was_stopped = flow.is_break();
        flow
    }
}

impl Scene {
    /// The topmost shape whose fill or stroke is within `tolerance` of `point`.
    pub fn pick(&mut self, view: &TraversalParams, point: Point, tolerance: f64) -> Result<Option<Hit>> {
        let mut topmost = None;
        self.for_each_hit_near(view, point, tolerance, |hit| {
            topmost = Some(hit);
            ControlFlow::Break(())
        })?;
        Ok(topmost)
    }

    /// All shapes within `tolerance` of `point`, topmost first.
    pub fn pick_all(&mut self, view: &TraversalParams, point: Point, tolerance: f64) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        self.for_each_hit_near(view, point, tolerance, |hit| {
            hits.push(hit);
            ControlFlow::Continue(())
        })
        .in_call("pick_all")?;
        Ok(hits)
    }

    /// The shape nearest to `point` within `tolerance`, and the topmost among equals.
    pub fn pick_nearest(&mut self, view: &TraversalParams, point: Point, tolerance: f64) -> Result<Option<Hit>> {
        let mut nearest: Option<Hit> = None;
        self.for_each_hit_near(view, point, tolerance, |hit| {
            let is_direct = hit.distance == 0.0;
            if nearest.as_ref().is_none_or(|nearest| hit.distance < nearest.distance) {
                nearest = Some(hit);
            }
            if is_direct { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .in_call("pick_nearest")?;
        Ok(nearest)
    }

    /// The shapes in a rectangle, topmost first.
    pub fn pick_rect(&mut self, view: &TraversalParams, rect: Rect, mode: PickMode) -> Result<Vec<Hit>> {
        self.pick_region(view, Primitive::Rect(rect), mode).in_call("pick_rect")
    }

    /// The shapes in a polygon, such as a lasso, topmost first.
    pub fn pick_polygon(&mut self, view: &TraversalParams, polygon: &[Point], mode: PickMode) -> Result<Vec<Hit>> {
        self.pick_region(view, Primitive::Polygon(polygon), mode).in_call("pick_polygon")
    }

    fn pick_region(&mut self, view: &TraversalParams, outline: Primitive<'_>, mode: PickMode) -> Result<Vec<Hit>> {
        validate_primitive(outline).in_call("pick_region")?;
        let region = Region::new(outline, Affine::scale(view.pixel_ratio));
        let mut hits = Vec::with_capacity(INITIAL_HIT_CAPACITY);
        self.for_each_hit(view, Probe::Region(&region), mode, |hit| {
            hits.push(hit);
            ControlFlow::Continue(())
        })?;
        Ok(hits)
    }

    fn for_each_hit_near(
        &mut self,
        view: &TraversalParams,
        point: Point,
        tolerance: f64,
        on_hit: impl FnMut(Hit) -> ControlFlow<()>,
    ) -> Result<()> {
        require_finite(point.is_finite(), "point", point).in_call("pick")?;
        require_length(tolerance, "tolerance").in_call("pick")?;
        let probe = Probe::Point((point.to_vec2() * view.pixel_ratio).to_point(), tolerance * view.pixel_ratio);
        self.for_each_hit(view, probe, PickMode::IntersectsShape, on_hit)
    }

    fn for_each_hit(
        &mut self,
        view: &TraversalParams,
        probe: Probe<'_>,
        mode: PickMode,
        on_hit: impl FnMut(Hit) -> ControlFlow<()>,
    ) -> Result<()> {
        self.storage().resolve(view.root)?;
        let (area, base_budget) = match probe {
            Probe::Point(point, tolerance) => (square_around(point, tolerance), POINT_VISIT_BUDGET),
            Probe::Region(region) => (region.bounds, DEFAULT_VISIT_BUDGET),
        };
        let mut budget = 0;
        let report = self.run_query(|store, buffers| {
            budget = store.visit_budget(view, base_budget);
            let pixel_ratio = view.pixel_ratio;
            let mut picker = Picker { store, pixel_ratio, probe, mode, clips: Vec::new(), on_hit, was_stopped: false };
            // Culling uses other coordinates than the exact test, and must not lose a border to rounding.
            let report = store.walk(view, area.inflate(1e-6, 1e-6), budget, buffers, &mut picker);
            Report { complete: report.complete || picker.was_stopped, ..report }
        });
        if report.complete { Ok(()) } else { Err(Error::BudgetExhausted(budget)) }
    }
}
