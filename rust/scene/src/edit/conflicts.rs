//! Detects journals that cannot be reverted independently of each other.

use rustc_hash::FxHashSet;

use super::operation::{EdgePosition, Edit, Field};
use crate::{End, GraphicId, Journal, Scene};

/// What the edits of a journal write and rely on.
#[derive(Default)]
struct Footprint {
    fields: FxHashSet<Field>,
    /// The graphics that it adds, removes or restacks.
    moved: FxHashSet<GraphicId>,
    /// All graphics that it names, as edited graphics, parents, neighbors or targets.
    referenced: FxHashSet<GraphicId>,
    /// The positions among siblings to which it would return edges.
    positions: FxHashSet<EdgePosition>,
}

impl Scene {
    /// Whether the result of reverting `first` and `second` may depend on their order.
    pub fn are_conflicting(&self, first: &Journal, second: &Journal) -> bool {
        let [first, second] = [first, second].map(|journal| self.compute_footprint(journal));
        !(first.fields.is_disjoint(&second.fields)
            && first.positions.is_disjoint(&second.positions)
            && first.moved.is_disjoint(&second.referenced)
            && second.moved.is_disjoint(&first.referenced))
    }

    fn compute_footprint(&self, journal: &Journal) -> Footprint {
        let get_child = |edge: crate::EdgeId| self.storage.graphic_id(self.storage.child(edge.slot));
        let mut footprint = Footprint::default();
        for edit in &journal.edits {
            footprint.fields.extend(edit.field());
            match edit {
                Edit::Property(graphic, property) => {
                    footprint.referenced.insert(*graphic);
                    for end in property.ends() {
                        if let End::Graphic(target) = end {
                            footprint.referenced.insert(target);
                        }
                    }
                }
                Edit::SetParent(edge, position) => {
                    footprint.moved.insert(get_child(*edge));
                    footprint.referenced.insert(get_child(*edge));
                    footprint.referenced.extend(self.edge_parent(*edge));
                    if let Some((parent, below)) = *position {
                        footprint.positions.insert((parent, below));
                        footprint.referenced.insert(parent);
                        footprint.referenced.extend(below.map(get_child));
                    }
                }
                Edit::EdgeTransform(edge, _) | Edit::LayoutItem(edge, _) => {
                    footprint.referenced.insert(get_child(*edge));
                }
                Edit::SharedPoint(..) | Edit::SharedStyle(..) => {}
            }
        }
        footprint
    }
}
