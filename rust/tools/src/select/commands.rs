//! Commands on the selection, which need no running tool.

use relais_stage::{Occurrence, Result, Stage, View};

use crate::view_context::with_view_context;

/// Deletes the selected graphics that are not locked, as one undo step. Returns whether there were any.
pub fn delete_selection(stage: &Stage) -> Result<bool> {
    let selection = stage.selection();
    stage.transact("Delete", || {
        stage.with_scene(|scene| {
            let mut has_deleted = false;
            for item in selection.iter() {
                let is_locked = |edge: &_| scene.edge_child(*edge).and_then(|id| scene.is_locked(id)) == Ok(true);
                if let Some(edge) = item.path.last()
                    && item.exists(scene)
                    && !item.path.iter().any(is_locked)
                {
                    scene.remove_edge(*edge)?;
                    has_deleted = true;
                }
            }
            Ok(has_deleted)
        })
    })
}

/// Selects everything that `view` shows and that is not locked: the outermost groups if `whole_groups` is true,
/// otherwise their content.
pub fn select_all(view: &View, whole_groups: bool) -> Result {
    let items = with_view_context(view, |context| {
        let mut items = Vec::new();
        let mut groups = vec![(context.viewpoint.root, context.root_path.clone())];
        let mut entered = rustc_hash::FxHashSet::default();
        while let Some((group, parent_path)) = groups.pop() {
            let edges: Vec<_> = context.scene.child_edges(group)?.collect();
            for edge in edges {
                let item = Occurrence {
                    graphic: context.scene.edge_child(edge)?,
                    path: parent_path.iter().copied().chain([edge]).collect(),
                };
                if !context.can_edit(&item)
                    || !context.scene.is_pickable(item.graphic)?
                    || context.get_attachment_target(item.graphic).is_some()
                {
                    continue;
                }
                let is_whole = whole_groups && !context.scene.are_children_selectable(item.graphic)?;
                if is_whole || context.scene.kind(item.graphic)? != relais_scene::Kind::Group {
                    items.push(item);
                } else if entered.insert(item.graphic) {
                    groups.push((item.graphic, item.path));
                }
            }
        }
        Ok(items)
    })?;
    view.stage()?.set_selection(items);
    Ok(())
}
