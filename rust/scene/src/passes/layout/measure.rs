//! Computes the sizes that nodes request. Widths come first, since the height of wrapped text depends on its width.

use std::sync::Arc;

use kurbo::{Affine, Axis, Point, Size, Vec2};
use rustc_hash::FxHashMap;

use super::tracks::{Segment, Tracks};
use super::{LayoutRun, LayoutState, Requirement, has_layout};
use crate::passes::attachments::is_follower;
use crate::passes::bounds::BoundsScope;
use crate::spatial::map_rect;
use crate::storage::{GeometryData, RecordFlags};
use crate::{Arrangement, Extent, Geometry, Kind, Layout, LayoutItem, Text, TextBlock};

/// Nested sharing can request more sizes than there are graphics. Beyond this many more, nodes keep their natural size.
pub(super) const MAX_EXTRA_SIZES: usize = 100_000;

/// The results of one update, by node and by the bits of a width.
#[derive(Default)]
pub(super) struct MeasureCache {
    heights: FxHashMap<(u32, u64), Requirement>,
    wrapped_texts: FxHashMap<(u32, u64), Arc<TextBlock>>,
}

impl MeasureCache {
    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

/// Whether two lengths differ by no more than a rounding error.
fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs())
}

pub(super) fn is_same_size(a: Size, b: Size) -> bool {
    is_close(a.width, b.width) && is_close(a.height, b.height)
}

pub(super) fn is_translation(transform: Affine) -> bool {
    transform.with_translation(Vec2::ZERO) == Affine::IDENTITY
}

/// What a child requests from its parent.
pub(super) struct SizeRequest {
    /// The layout or the shape that takes the allotted size: the child, or the source of an instance. `None` if the
    /// child cannot be resized.
    pub resizable_node: Option<u32>,
    width: Requirement,
    /// The height of a child that cannot be resized.
    fixed_height: f64,
    /// The top left corner of the child's bounds, relative to its position.
    pub corner: Point,
}

/// The children that a layout arranges, with their requests.
pub(super) struct Members {
    layout: Layout,
    pub edges: Vec<u32>,
    pub requests: Vec<SizeRequest>,
    items: Vec<LayoutItem>,
}

impl Members {
    fn build_columns(&self) -> Tracks {
        let widths: Vec<_> = self.requests.iter().map(|request| request.width).collect();
        Tracks::new(&self.layout, Axis::Horizontal, &self.items, &widths)
    }
}

impl LayoutRun<'_> {
    /// Whether a layout arranges the child of `edge`. Followers are positioned after layout, so they and their
    /// instances are excluded.
    pub(super) fn is_member(&self, edge: u32) -> bool {
        let storage = &*self.storage;
        let child = storage.child(edge);
        let find_source = |slot: &u32| storage.source_edge(*slot).map(|edge| storage.child(edge));
        has_layout(storage, storage.parent(edge))
            && !is_follower(storage, child)
            && !std::iter::successors(Some(child), find_source)
                .any(|slot| self.passes.attachments.follows_graphics(storage, slot))
            && !storage.record(child).flags.contains(RecordFlags::HIDDEN)
            && !self.passes.layout.item(edge).absolute
    }

    pub(super) fn collect_members(&mut self, group: u32) -> Members {
        let layout = self.passes.layout.groups[&group].layout;
        let edges: Vec<u32> = self.storage.child_edges(group).filter(|edge| self.is_member(*edge)).collect();
        self.passes.statistics.measured_children += edges.len() as u64;
        let measure_member = |&edge: &u32| {
            let mut request = self.compute_request(edge);
            let mut item = self.passes.layout.item(edge);
            if let Some(child_layout) = request.resizable_node.and_then(|node| self.passes.layout.layout(node)) {
                item.width.weight *= child_layout.width.weight;
                item.height.weight *= child_layout.height.weight;
                match (child_layout.arrangement, layout.arrangement) {
                    (Arrangement::Glue, Arrangement::HBox) => item.height = 0.0.into(),
                    (Arrangement::Glue, Arrangement::VBox) => request.width = Requirement::default(),
                    _ => {}
                }
            }
            (request, item)
        };
        let (requests, items) = edges.iter().map(measure_member).unzip();
        Members { layout, edges, requests, items }
    }

    /// A child that is rotated or scaled requests its axis-aligned bounds, and is never resized.
    fn compute_request(&mut self, edge: u32) -> SizeRequest {
        let child = self.storage.child(edge);
        let extension = self.storage.extension(edge);
        // What has a fixed size on the screen has no size in the scene.
        let scale = if extension.inherit.scale { Affine::IDENTITY } else { Affine::scale(0.0) };
        let (slot, source_transform) = self.passes.layout.resolve_source(self.storage, child);
        let transform = extension.edge_transform * scale * self.storage.extension(child).transform * source_transform;
        let is_resizable = self.is_resizable(slot);
        if is_resizable && is_translation(transform) {
            let width = match self.passes.layout.groups.get(&slot) {
                Some(state) => state.width,
                None => Requirement::rigid(self.passes.layout.natural_shape_size(self.storage, slot).width),
            };
            let corner = transform.translation().to_point();
            return SizeRequest { resizable_node: Some(slot), width, fixed_height: 0.0, corner };
        }
        let local_bounds = if is_resizable {
            self.compute_natural_size(slot).to_rect()
        } else {
            self.passes.compute_local_bounds(self.storage, slot, BoundsScope::WithoutFollowers)
        };
        let bounds = map_rect(transform, local_bounds);
        let width = Requirement::rigid(bounds.width());
        SizeRequest { resizable_node: None, width, fixed_height: bounds.height(), corner: bounds.origin() }
    }

    pub(super) fn is_resizable(&self, slot: u32) -> bool {
        has_layout(self.storage, slot) || (self.storage.kind(slot).is_resizable() && !is_follower(self.storage, slot))
    }

    /// The size of a layout or a shape outside any other layout.
    pub(super) fn compute_natural_size(&mut self, slot: u32) -> Size {
        let Some(state) = self.passes.layout.groups.get(&slot) else {
            return self.passes.layout.natural_shape_size(self.storage, slot);
        };
        let width = state.width.natural;
        Size::new(width, self.compute_layout_height(slot, width).natural)
    }

    /// Recomputes the requirements of a layout, and returns whether its parents must be updated.
    pub(super) fn measure_layout(&mut self, group: u32) -> bool {
        let members = self.collect_members(group);
        let columns = members.build_columns();
        let height_depends_on_width = members.requests.iter().zip(&members.items).any(|(request, item)| {
            request.resizable_node.is_some_and(|slot| match self.passes.layout.groups.get(&slot) {
                Some(state) => state.height_depends_on_width,
                None => self.storage.kind(slot) == Kind::Text && item.width != Extent::AUTO,
            })
        });
        let width = columns.total_requirement().constrained(members.layout.width);
        // Otherwise the height is computed for the parent, which may choose another width.
        let height = (!height_depends_on_width).then(|| {
            let rows = self.build_rows(&members, &columns.allot_segments(width.natural));
            (width.natural, rows.total_requirement().constrained(members.layout.height))
        });
        let state = LayoutState { layout: members.layout, width, height, height_depends_on_width, is_arranged: false };
        let old_state = self.passes.layout.groups.insert(group, state);
        height_depends_on_width
            || old_state.is_none_or(|old| old.width != width || old.height != height || old.height_depends_on_width)
    }

    fn build_rows(&mut self, members: &Members, columns: &[Segment]) -> Tracks {
        let heights =
            members.requests.iter().zip(columns).map(|(request, column)| self.compute_height(request, column.size));
        Tracks::new(&members.layout, Axis::Vertical, &members.items, &heights.collect::<Vec<_>>())
    }

    /// The horizontal and the vertical segment of each member.
    pub(super) fn solve_tracks(&mut self, members: &Members, size: Size) -> (Vec<Segment>, Vec<Segment>) {
        let columns = members.build_columns().allot_segments(size.width);
        let rows = self.build_rows(members, &columns).allot_segments(size.height);
        (columns, rows)
    }

    fn compute_height(&mut self, request: &SizeRequest, width: f64) -> Requirement {
        match request.resizable_node {
            None => Requirement::rigid(request.fixed_height),
            Some(slot) if has_layout(self.storage, slot) => self.compute_layout_height(slot, width),
            Some(slot) => match self.wrap_text(slot, width) {
                Some(text) => Requirement { baseline: Some(text.baseline()), ..Requirement::rigid(text.size().height) },
                None => Requirement::rigid(self.passes.layout.natural_shape_size(self.storage, slot).height),
            },
        }
    }

    fn find_cached_height(&self, group: u32, width: f64) -> Option<Requirement> {
        let state = &self.passes.layout.groups[&group];
        let heights = &self.passes.layout.measure_cache.heights;
        let ignores_width =
            !state.height_depends_on_width || heights.len() > MAX_EXTRA_SIZES + self.storage.graphic_count();
        match state.height {
            Some((cached_width, height)) if ignores_width || is_close(cached_width, width) => Some(height),
            _ => heights.get(&(group, width.to_bits())).copied(),
        }
    }

    fn compute_layout_height(&mut self, root: u32, width: f64) -> Requirement {
        if let Some(height) = self.find_cached_height(root, width) {
            return height;
        }
        let mut stack = vec![(root, width)];
        let mut height = Requirement::default();
        while let Some(&(group, width)) = stack.last() {
            let depth = stack.len();
            if depth > 1 && self.find_cached_height(group, width).is_some() {
                stack.pop();
                continue;
            }
            let members = self.collect_members(group);
            let columns = members.build_columns().allot_segments(width);
            for (request, column) in members.requests.iter().zip(&columns) {
                if let Some(node) = request.resizable_node
                    && has_layout(self.storage, node)
                    && self.find_cached_height(node, column.size).is_none()
                {
                    stack.push((node, column.size));
                }
            }
            if stack.len() == depth {
                height = self.build_rows(&members, &columns).total_requirement().constrained(members.layout.height);
                let pass = &mut self.passes.layout;
                pass.measure_cache.heights.insert((group, width.to_bits()), height);
                if let Some(state) = pass.groups.get_mut(&group) {
                    state.height = Some((width, height));
                }
                stack.pop();
            }
        }
        height
    }

    /// The lines of a text graphic at `width`, or `None` for any other kind.
    fn wrap_text(&mut self, slot: u32, width: f64) -> Option<Arc<TextBlock>> {
        let GeometryData::Text(current) = &self.storage.extension(slot).geometry else { return None };
        let Some(Geometry::Text(natural)) = self.passes.layout.natural_geometry(self.storage, slot) else {
            return None;
        };
        if let Some(block) = [&natural, current].into_iter().find(|block| is_close(block.size().width, width)) {
            return Some(block.clone());
        }
        let wrap = || Arc::new(TextBlock::new(Text { wrap_width: Some(width), ..natural.text().clone() }));
        Some(self.passes.layout.measure_cache.wrapped_texts.entry((slot, width.to_bits())).or_insert_with(wrap).clone())
    }

    /// The natural geometry of a shape resized to `size`, or `None` if that is its natural size.
    pub(super) fn resize_geometry(&mut self, slot: u32, size: Size) -> Option<Geometry> {
        if is_same_size(self.passes.layout.natural_shape_size(self.storage, slot), size) {
            return None;
        }
        if let Some(block) = self.wrap_text(slot, size.width) {
            return Some(Geometry::Text(block));
        }
        self.passes.layout.natural_geometry(self.storage, slot)?.resized(size)
    }
}
