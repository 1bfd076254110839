//! Answers the dispatcher's queries from the scene and the camera, or from the app's renderer.

use std::rc::Weak;

use relais_interaction::{CallbackResult, Cursor, Host, NodeId, WorldPoint};
use relais_scene::kurbo::Point;
use rustc_hash::FxHashSet;

use super::ViewCore;
use crate::{Error, Result, View};

/// The distance from a shape, in logical pixels, within which the pointer counts as over it.
const PICK_TOLERANCE: f64 = 3.0;

pub(super) struct SceneHost(pub Weak<ViewCore>);

impl SceneHost {
    fn get_view(&self) -> Result<View> {
        self.0.upgrade().map(super::View).ok_or(Error::ViewClosed)
    }
}

impl Host for SceneHost {
    fn pick(&self, position: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        let view = self.get_view()?;
        if let Some(picker) = view.0.external_renderer.get_picker() {
            return picker(position, nodes);
        }
        let stage = view.stage()?;
        if stage.0.links.borrow().is_empty() {
            return Ok(());
        }
        Ok(stage.with_scene(|scene| {
            let mut hits = scene.pick_all(&view.viewpoint(), position, PICK_TOLERANCE)?;
            hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            let links = stage.0.links.borrow();
            let mut seen = FxHashSet::default();
            for hit in &hits {
                // A group's node is under the pointer when any of its shapes is.
                let groups = hit.path.iter().rev().filter_map(|edge| scene.edge_parent(*edge).ok());
                let found = [hit.graphic].into_iter().chain(groups).filter_map(|graphic| links.find_node(graphic));
                nodes.extend(found.filter(|node| seen.insert(*node)));
            }
            Ok(())
        })?)
    }

    fn display_to_world(&self, position: Point) -> CallbackResult<WorldPoint> {
        // A view that is closing still cancels its gestures.
        let Ok(view) = self.get_view() else { return Ok(position.into()) };
        match view.0.external_renderer.get_display_to_world() {
            Some(mapping) => mapping(position),
            None => Ok(view.camera().to_world(position).into()),
        }
    }

    fn set_cursor(&self, cursor: Option<Cursor>) {
        if let Ok(view) = self.get_view() {
            view.0.external_renderer.show_cursor(cursor);
        }
    }
}
