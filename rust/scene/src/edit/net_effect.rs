//! Detects journals whose edits cancel out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::operation::{Edit, Field};
use crate::storage::NONE;
use crate::{EdgeId, GraphicId, Journal, Scene};

impl Scene {
    /// Whether reverting `journal` would change anything but graphics that it created and that are not in the document.
    pub fn has_net_effect(&self, journal: &Journal) -> bool {
        let mut visited_edges = FxHashSet::default();
        let mut visited_fields = FxHashSet::<Field>::default();
        let created = std::cell::LazyCell::new(|| journal.created.iter().copied().collect::<FxHashSet<_>>());
        let is_temporary = |graphic: GraphicId| !self.is_in_document(graphic) && created.contains(&graphic);
        let is_in_temporary = |edge: EdgeId| self.edge_parent(edge).ok().is_none_or(is_temporary);
        let mut has_moves = false;
        for edit in journal.edits.iter().filter(|edit| edit.field().is_none_or(|field| visited_fields.insert(field))) {
            let differs = match edit {
                Edit::Property(graphic, value) => {
                    let current = self.storage.resolve(*graphic).and_then(|slot| self.read_property(slot, value));
                    current.is_ok_and(|current| current != *value) && !is_temporary(*graphic)
                }
                Edit::SetParent(edge, _) if !visited_edges.insert(*edge) => false,
                Edit::SetParent(edge, None) => !is_in_temporary(*edge),
                Edit::SetParent(edge, Some((parent, _))) => {
                    has_moves = true;
                    self.edge_parent(*edge) != Ok(*parent)
                }
                Edit::EdgeTransform(edge, value) => {
                    let current = self.edge_transform(*edge).ok().zip(self.inherit(*edge).ok());
                    current != Some(**value) && !is_in_temporary(*edge)
                }
                Edit::LayoutItem(edge, item) => self.layout_item(*edge) != Ok(**item) && !is_in_temporary(*edge),
                Edit::SharedPoint(point, position) => self.point(*point).is_ok_and(|current| current != *position),
                Edit::SharedStyle(style, value) => self.shared_style(*style).is_ok_and(|current| current != &**value),
            };
            if differs {
                return true;
            }
        }
        has_moves && self.has_reordered(journal, is_temporary)
    }

    /// Reverts the moves of `journal` on a sparse copy of the sibling lists, and compares that with the scene.
    fn has_reordered(&self, journal: &Journal, is_temporary: impl Fn(GraphicId) -> bool) -> bool {
        let mut lists = SiblingOverlay { scene: self, above: FxHashMap::default(), below: FxHashMap::default() };
        for edit in journal.edits.iter().rev() {
            if let Edit::SetParent(edge, position) = edit {
                lists.unlink(edge.slot);
                if let Some((parent, below)) = position {
                    lists.link(edge.slot, (parent.slot, below.map_or(NONE, |below| below.slot)));
                }
            }
        }
        lists.below.iter().any(|(edge, position)| {
            let current = lists.read_position(*edge);
            let is_lasting = |(parent, _): Position| !is_temporary(self.storage.graphic_id(parent));
            *position != current && position.iter().chain(&current).copied().any(is_lasting)
        })
    }
}

/// The slots of a group and of the sibling below, which is [`NONE`] at the bottom.
type Position = (u32, u32);

struct SiblingOverlay<'a> {
    scene: &'a Scene,
    /// The edge at each position, or [`NONE`] at the top.
    above: FxHashMap<Position, u32>,
    below: FxHashMap<u32, Option<Position>>,
}

impl SiblingOverlay<'_> {
    fn read_position(&self, edge: u32) -> Option<Position> {
        let parent = self.scene.storage.parent(edge);
        (parent != NONE).then(|| (parent, self.scene.storage.previous_sibling(edge)))
    }

    fn get_edge_at(&self, position: Position) -> u32 {
        self.above.get(&position).copied().unwrap_or_else(|| match position {
            (parent, NONE) => self.scene.storage.child_edges(parent).next().unwrap_or(NONE),
            (_, below) => self.scene.storage.next_sibling(below),
        })
    }

    fn set_edge_at(&mut self, position: Position, edge: u32) {
        self.above.insert(position, edge);
        if edge != NONE {
            self.below.insert(edge, Some(position));
        }
    }

    fn unlink(&mut self, edge: u32) {
        let position = self.below.insert(edge, None).unwrap_or_else(|| self.read_position(edge));
        if let Some(position @ (parent, _)) = position {
            self.set_edge_at(position, self.get_edge_at((parent, edge)));
        }
    }

    fn link(&mut self, edge: u32, position @ (parent, _): Position) {
        self.set_edge_at((parent, edge), self.get_edge_at(position));
        self.set_edge_at(position, edge);
    }
}
