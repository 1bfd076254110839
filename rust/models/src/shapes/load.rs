//! Gives the rows their shapes again after a file has been loaded into the group, without writing to the model.
//!
//! A loaded shape with the kind and the position of a row's shape is a saved copy of it, and becomes that row's shape.

use relais_scene::{GraphicId, Kind, Scene};
use relais_stage::Result;
use rustc_hash::FxHashMap;

use super::binding::{Binding, Recording};
use super::read::ReadOptions;
use super::row_list::RowId;
use super::row_table::{Hidden, RowStatus};

type CopyKey = (Kind, u64, u64);

impl Binding {
    pub fn handle_load(&self) -> Result {
        self.children.finish_load(&self.group.stage()?);
        let mut removed = self.table.borrow().collect_ids();
        removed.retain(|id| !self.table.borrow().model_order.contains(*id));
        self.destroy_rows(&removed)?;

        let ids = self.table.borrow().model_order.to_vec();
        let mut copies = FxHashMap::<CopyKey, Vec<GraphicId>>::default();
        let mut shapeless = Vec::new();
        self.edit_scene(Recording::Disabled, |scene, table| {
            for &id in &ids {
                let has_shape =
                    table.get_graphic(id).is_some_and(|graphic| matches!(scene.parent(graphic), Ok(Some(_))));
                if !has_shape && table.has_status(id, RowStatus::Present) {
                    self.children.discard_shape(scene, table, id)?;
                    shapeless.push(id);
                }
            }
            // Displayed rows choose first, in stacking order, since several rows may have one position.
            shapeless.sort_by_cached_key(|id| table.displayed().index_of(*id).unwrap_or(usize::MAX));
            let children = scene.children(self.group.id())?;
            let loaded: Vec<_> = children.filter(|child| table.find_row(*child).is_none()).collect();
            for &graphic in loaded.iter().rev() {
                self.children.exclude_graphic(graphic);
                copies.entry(get_copy_key(scene, graphic)?).or_default().push(graphic);
            }
            Ok(())
        })?;
        self.create_shapes(&shapeless)?;
        let has_new_shapes = self.adopt_copies(&shapeless, copies)?;
        self.children.clear_orphans();
        self.read_rows(&ids, ReadOptions::ALL_ROLES)?;
        if has_new_shapes { self.handle_reorder(None) } else { Ok(()) }
    }

    /// Replaces the new shapes of `ids` by their copies. Returns whether any new shape remains.
    fn adopt_copies(&self, ids: &[RowId], mut copies: FxHashMap<CopyKey, Vec<GraphicId>>) -> Result<bool> {
        self.edit_scene(Recording::Disabled, |scene, table| {
            let mut has_new_shapes = false;
            for &id in ids {
                let Some(created) = table.get_graphic(id) else { continue };
                let is_displayed = table.displayed().contains(id);
                let candidates = copies.entry(get_copy_key(scene, created)?).or_default();
                let index = candidates.iter().rposition(|copy| scene.is_visible(*copy) == Ok(is_displayed));
                let copy = index.map(|index| candidates.remove(index)).or_else(|| candidates.pop());
                if copy.is_none() && is_displayed {
                    has_new_shapes = true;
                    continue;
                }
                self.children.discard_shape(scene, table, id)?;
                table.set_graphic(id, copy);
                // An invisible copy was probably filtered out when it was saved, and must not hide its row now.
                let may_be_filtered = table.display_order.is_some();
                table.update_row(id, |row| {
                    row.attached_at_step = None;
                    if row.was_hidden_by_edit {
                        row.hidden = None;
                    } else if may_be_filtered {
                        row.hidden = Some(Hidden { is_visible: true });
                    }
                });
                if let Some(copy) = copy {
                    self.children.include_graphic(copy);
                    self.update_visibility(scene, table, id)?;
                }
            }
            Ok(has_new_shapes)
        })
    }
}

fn get_copy_key(scene: &mut Scene, graphic: GraphicId) -> relais_scene::Result<CopyKey> {
    let position = scene.natural_position(graphic)?;
    Ok((scene.kind(graphic)?, position.x.to_bits(), position.y.to_bits()))
}
