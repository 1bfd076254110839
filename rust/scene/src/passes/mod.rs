//! The passes, which compute everything that is derived from the stored graph.
//!
//! An edit only reports a [`Change`], which sets dirty flags. The next read that needs derived state calls
//! [`Passes::update`], whose cost is proportional to what is dirty. No pass advances the clock.
//!
//! | Order | Pass | Computes | Invalidated by |
//! |---|---|---|---|
//! | 1 | [`attachments`] | Followers of points, whose sizes a layout may need | A change to the follower or to a shared point |
//! | 2 | [`layout`] | Positions and sizes of the children of layouts | Geometry, visibility, layout items, added and removed edges |
//! | 3 | [`attachments`] | Followers of graphics | Any change to a node that the follower read, including by a layout |
//! | 4 | [`paint_bounds`] | Paint bounds and spatial indexes, children before parents | Any change to what an edge paints, including by passes 1 to 3 |
//!
//! The other passes run on demand:
//!
//! | Pass | Computes | Invalidated by |
//! |---|---|---|
//! | [`bounds`] | The geometric bounds of a group, when they are read | Any change inside the group |
//! | [`damage`] | What each root must redraw, once a frame | The old and the new paint bounds of each dirty edge |
//! | [`visibility`] | Which tracked graphics may have another effective state | Visibility, layers, added and removed edges |
//! | [`versions`] | Version stamps, and the graphics that changed since a version | Every change |
//!
//! [`invalidation`] maps each kind of change to these passes. Each pass keeps its state and its dirty flags private.

pub(crate) mod attachments;
pub(crate) mod bounds;
pub(crate) mod damage;
mod invalidation;
pub(crate) mod layout;
mod paint_bounds;
pub(crate) mod versions;
pub(crate) mod visibility;

use kurbo::Rect;

use self::attachments::{AttachmentPass, AttachmentRun};
use self::bounds::{BoundsPass, BoundsScope};
use self::damage::DamagePass;
pub(crate) use self::invalidation::Change;
use self::layout::{LayoutPass, LayoutRun};
use self::paint_bounds::PaintBoundsPass;
use self::versions::VersionPass;
use self::visibility::VisibilityPass;
use crate::storage::Storage;
use crate::{Damage, GraphicId};

/// Work done so far: a measure of cost that needs no timer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Edges that draws and picks on the live scene have visited.
    pub visited_edges: u64,
    /// Edges whose paint bounds have been updated.
    pub updated_edges: u64,
    /// Arrows and other followers that have been recomputed.
    pub recomputed_followers: u64,
    /// How often a spatial index has been packed.
    pub packed_indexes: u64,
    /// Edges that have been packed into a spatial index.
    pub packed_edges: u64,
    /// Groups that damage has been propagated through.
    pub damaged_groups: u64,
    /// Children whose sizes a layout has requested.
    pub measured_children: u64,
    /// How often a layout has arranged its children.
    pub arranged_layouts: u64,
}

#[derive(Default)]
pub(crate) struct Passes {
    pub layout: LayoutPass,
    pub attachments: AttachmentPass,
    pub visibility: VisibilityPass,
    pub versions: VersionPass,
    paint_bounds: PaintBoundsPass,
    bounds: BoundsPass,
    damage: DamagePass,
    pub statistics: Statistics,
}

impl Passes {
    /// Runs the passes if any is dirty.
    #[inline]
    pub fn update(&mut self, storage: &mut Storage) {
        if self.paint_bounds.is_dirty() || self.attachments.is_dirty() || self.layout.is_dirty() {
            self.run_in_order(storage);
        }
    }

    fn run_in_order(&mut self, storage: &mut Storage) {
        AttachmentRun::new(storage, self).update_point_followers();
        LayoutRun::new(storage, self).update_layouts();
        self.propagate_to_ancestors(storage);
        AttachmentRun::new(storage, self).update_graphic_followers();
        self.propagate_to_ancestors(storage);
        self.attachments.clear_dirty_flags(storage);
        self.update_paint_bounds(storage);
    }

    /// Invalidates what depends on the contents of each dirty group, and of each of its ancestors.
    fn propagate_to_ancestors(&mut self, storage: &mut Storage) {
        while let Some(group) = self.paint_bounds.propagate_next_group(storage) {
            self.bounds.invalidate_group(group);
            self.attachments.invalidate_content_dependents(storage, group);
        }
    }

    fn update_paint_bounds(&mut self, storage: &mut Storage) {
        let mut edges = self.paint_bounds.begin_update(storage);
        loop {
            LayoutRun::new(storage, self).update_sized_clones(&edges);
            self.statistics.updated_edges += paint_bounds::update_edges(storage, &mut self.damage, &edges);
            let Some(group) = self.paint_bounds.update_next_group(storage, &mut self.damage) else { return };
            edges.clear();
            edges.extend(storage.parent_edges(group));
        }
    }

    /// Runs the passes for a draw or a pick. Packing is left to the frame while scanning is cheaper.
    #[inline]
    pub fn update_for_query(&mut self, storage: &mut Storage) {
        self.update(storage);
        if self.paint_bounds.should_pack_for_query(storage) {
            self.paint_bounds.pack_indexes(storage, &mut self.damage, &mut self.statistics);
        }
    }

    /// Runs the passes and packs the spatial indexes.
    pub fn update_and_pack(&mut self, storage: &mut Storage) {
        self.update(storage);
        self.paint_bounds.pack_indexes(storage, &mut self.damage, &mut self.statistics);
    }

    /// Ends a frame, and returns the damage under each of `roots`.
    pub fn take_damage(&mut self, storage: &mut Storage, roots: &[GraphicId]) -> Vec<Damage> {
        self.update_and_pack(storage);
        self.damage.take_damage(storage, roots, &mut self.statistics)
    }

    /// The geometric bounds of a node in its local coordinates. Those of an empty group are [`Rect::ZERO`].
    pub fn compute_local_bounds(&mut self, storage: &Storage, slot: u32, scope: BoundsScope) -> Rect {
        self.bounds.compute(storage, &self.layout, &self.attachments, slot, scope).unwrap_or_default()
    }
}
