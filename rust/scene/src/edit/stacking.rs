//! Moving edges among their siblings and between groups.

use rustc_hash::FxHashSet;

use super::operation::Edit;
use crate::storage::{NONE, Storage};
use crate::{EdgeId, Error, GraphicId, Result, Scene};

/// Where an edge is moved among its siblings. A higher [layer](Scene::set_layer) is on top regardless of the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// Above all siblings.
    Top,
    /// Below all siblings.
    Bottom,
    /// One step up.
    Up,
    /// One step down.
    Down,
    /// Directly above this sibling.
    Above(EdgeId),
    /// Directly below this sibling.
    Below(EdgeId),
}

impl Scene {
    /// Moves an edge to the top of another group. The child keeps its position, which is now relative to that group.
    pub fn reparent(&mut self, edge: EdgeId, parent: GraphicId) -> Result<()> {
        self.storage.resolve_edge(edge)?;
        let parent = self.resolve_group("reparent", "parent", parent)?;
        self.move_edge_above(edge, parent, self.storage.top_edge(parent))
    }

    /// Moves an edge among its siblings, together with those that are attached to its child.
    pub fn restack(&mut self, edge: EdgeId, stacking: Stacking) -> Result<()> {
        let slot = self.storage.resolve_edge(edge)?;
        let parent = self.storage.parent(slot);
        let moved_edges = self.collect_attached_siblings(slot);
        let members: FxHashSet<u32> = moved_edges.iter().copied().collect();
        let storage = &self.storage;
        let resolve_sibling = |sibling: EdgeId| match storage.resolve_edge(sibling)? {
            slot if storage.parent(slot) == parent => Ok(slot),
            _ => Err(Error::invalid_argument("restack", "stacking", "relative to a sibling of `edge`", stacking)),
        };
        let find_non_member = |mut edge: u32, step: fn(&Storage, u32) -> u32| {
            while members.contains(&edge) {
                edge = step(storage, edge);
            }
            edge
        };
        let below = match stacking {
            Stacking::Top => storage.top_edge(parent),
            Stacking::Bottom => NONE,
            Stacking::Up => match find_non_member(slot, |storage, edge| storage.next_sibling(edge)) {
                NONE => return Ok(()),
                above => above,
            },
            Stacking::Down => match find_non_member(slot, Storage::previous_sibling) {
                NONE => return Ok(()),
                below => storage.previous_sibling(below),
            },
            Stacking::Above(sibling) | Stacking::Below(sibling) => {
                let sibling = resolve_sibling(sibling)?;
                let below =
                    if matches!(stacking, Stacking::Above(_)) { sibling } else { storage.previous_sibling(sibling) };
                // Relative to one of its own attachments, the edge moves alone.
                if members.contains(&sibling) {
                    return self.move_edge_above(edge, parent, below);
                }
                below
            }
        };
        let mut below = find_non_member(below, Storage::previous_sibling);
        for moved_edge in moved_edges {
            self.move_edge_above(self.storage.edge_id(moved_edge), parent, below)?;
            below = moved_edge;
        }
        Ok(())
    }

    fn move_edge_above(&mut self, edge: EdgeId, parent: u32, below: u32) -> Result<()> {
        if below == edge.slot {
            return Ok(());
        }
        let below = (below != NONE).then(|| self.storage.edge_id(below));
        self.commit_edit(Edit::SetParent(edge, Some((self.storage.graphic_id(parent), below))))
    }
}
