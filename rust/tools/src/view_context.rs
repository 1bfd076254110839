//! Picking for the tools, and the transforms between an occurrence and the world.

use relais_scene::kurbo::{Affine, Point, Vec2};
use relais_scene::{EdgeId, EdgePath, End, GraphicId, Hit, Inherit, Kind, Result, Scene, TraversalParams};
use relais_stage::{Occurrence, View};

/// The distance, in logical pixels, within which a mouse hits a shape.
pub(crate) const PICK_TOLERANCE: f64 = 3.0;

/// The scene as one view shows it.
pub(crate) struct ViewContext<'a> {
    pub scene: &'a mut Scene,
    pub viewpoint: TraversalParams,
    /// From the world to logical pixels.
    pub to_view: Affine,
    /// The path to the view's root. The paths of occurrences start with it, so that views with different roots share
    /// them.
    pub root_path: EdgePath,
}

pub(crate) fn with_view_context<T>(
    view: &View,
    access: impl FnOnce(&mut ViewContext<'_>) -> Result<T>,
) -> relais_stage::Result<T> {
    let viewpoint = view.viewpoint();
    let to_view = view.camera().transform();
    view.stage()?.with_scene(|scene| {
        let root = if viewpoint.root == scene.root() { None } else { Occurrence::of(scene, viewpoint.root)? };
        let root_path = root.map(|root| root.path).unwrap_or_default();
        access(&mut ViewContext { scene, viewpoint, to_view, root_path })
    })
}

pub(crate) fn get_linear_part(transform: Affine) -> Affine {
    transform.with_translation(Vec2::ZERO)
}

pub(crate) fn is_invertible(transform: Affine) -> bool {
    transform.determinant().is_normal()
}

impl ViewContext<'_> {
    fn strip_root_path<'p>(&self, path: &'p [EdgeId]) -> &'p [EdgeId] {
        path.strip_prefix(&self.root_path[..]).unwrap_or(path)
    }

    /// The transform from the local coordinates of the graphic at the end of `path` to the world.
    pub fn get_world_transform(&mut self, path: &[EdgeId]) -> Result<Affine> {
        let path = self.strip_root_path(path);
        // A round trip through the camera adds rounding errors, and is needed only if an edge does not inherit
        // everything.
        if path.iter().all(|edge| self.scene.inherit(*edge) == Ok(Inherit::ALL)) {
            self.scene.path_transform(&TraversalParams::new(self.viewpoint.root), path)
        } else {
            Ok(self.to_view.inverse() * self.scene.path_transform(&self.viewpoint, path)?)
        }
    }

    /// The transform from the coordinates of that graphic's position to the world.
    pub fn get_parent_transform(&mut self, path: &[EdgeId]) -> Result<Affine> {
        let Some((edge, parent_path)) = path.split_last() else { return Ok(Affine::IDENTITY) };
        Ok(self.get_world_transform(parent_path)? * self.scene.edge_transform(*edge)?)
    }

    /// Whether the occurrence is below this view's root and effectively visible.
    pub fn is_visible(&mut self, item: &Occurrence) -> bool {
        let path = self.strip_root_path(&item.path);
        !path.is_empty() && self.scene.is_path_visible(&self.viewpoint, path)
    }

    pub fn is_locked(&self, path: &[EdgeId]) -> bool {
        let graphics = path.iter().filter_map(|edge| self.scene.edge_child(*edge).ok());
        graphics.chain([self.viewpoint.root]).any(|id| self.scene.is_locked(id) == Ok(true))
    }

    pub fn can_edit(&mut self, item: &Occurrence) -> bool {
        self.is_visible(item) && !self.is_locked(&item.path)
    }

    /// The occurrence at the end of a path from the view's root.
    pub fn get_occurrence(&self, path: &[EdgeId]) -> Option<Occurrence> {
        Some(Occurrence {
            graphic: self.scene.edge_child(*path.last()?).ok()?,
            path: self.root_path.iter().chain(path).copied().collect(),
        })
    }

    /// The occurrence that `hit` selects when `depth` groups are entered. An instance is never entered, a label
    /// resolves to its attachment target, and a locked graphic resolves to `None`.
    pub fn resolve_hit(&mut self, hit: &Hit, depth: usize) -> Option<Occurrence> {
        let is_instance =
            |edge: &EdgeId| self.scene.edge_child(*edge).and_then(|id| self.scene.kind(id)) == Ok(Kind::Instance);
        let selectable_path =
            &hit.path[..hit.path.iter().position(is_instance).map_or(hit.path.len(), |index| index + 1)];
        let are_children_selectable = |index: usize| {
            self.scene.edge_child(selectable_path[index]).and_then(|id| self.scene.are_children_selectable(id))
                == Ok(true)
        };
        let depth = (depth..selectable_path.len()).find(|index| !are_children_selectable(*index)).unwrap_or(depth);
        let mut item = self
            .get_occurrence(&selectable_path[..selectable_path.len().min(depth.saturating_add(1))])
            .filter(|_| !self.is_locked(selectable_path))?;
        while let Some(owner) = self.get_attachment_target(item.graphic) {
            item = Occurrence::of(self.scene, owner).ok()?.filter(|owner| self.can_edit(owner))?;
        }
        Some(item)
    }

    /// The graphic that this one is attached to.
    pub fn get_attachment_target(&mut self, graphic: GraphicId) -> Option<GraphicId> {
        if let End::Graphic(owner) = self.scene.attachment(graphic).ok()??.target { Some(owner) } else { None }
    }

    /// The first result of `choose` for the shapes at `position` in the view, ordered by distance and then from the
    /// top.
    pub fn find_hit<T>(
        &mut self,
        position: Point,
        tolerance: f64,
        mut choose: impl FnMut(&mut Self, &Hit) -> Option<T>,
    ) -> Result<Option<T>> {
        // The nearest hit is almost always accepted, and is much cheaper to find than all hits.
        let Some(nearest) = self.scene.pick_nearest(&self.viewpoint, position, tolerance)? else { return Ok(None) };
        if let Some(found) = choose(self, &nearest) {
            return Ok(Some(found));
        }
        let mut hits = self.scene.pick_all(&self.viewpoint, position, tolerance)?;
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(hits.iter().find_map(|hit| choose(self, hit)))
    }

    /// The graphic at `position` to which an arrow in `group` can attach. A hit inside a child of `group` resolves to
    /// that child.
    pub fn find_arrow_target(
        &mut self,
        position: Point,
        tolerance: f64,
        group: &[EdgeId],
    ) -> Result<Option<Occurrence>> {
        let group = self.strip_root_path(group);
        self.find_hit(position, tolerance, |context, hit| {
            let depth = hit.path.iter().zip(group).take_while(|(hit_edge, group_edge)| hit_edge == group_edge).count();
            let depth = if depth == group.len() { depth } else { usize::MAX };
            let is_arrow = |id| context.scene.kind(id) == Ok(Kind::Arrow);
            let item = if is_arrow(hit.graphic) { None } else { context.resolve_hit(hit, depth) };
            item.filter(|item| context.scene.kind(item.graphic) != Ok(Kind::Arrow))
        })
    }

    /// Follows instances to their final source. Any other occurrence is returned unchanged.
    pub fn resolve_instances(&self, item: &Occurrence) -> Result<Occurrence> {
        let mut item = item.clone();
        while self.scene.kind(item.graphic)? == Kind::Instance {
            let Some(edge) = self.scene.child_edges(item.graphic)?.next() else { break };
            item.graphic = self.scene.edge_child(edge)?;
            item.path.push(edge);
        }
        Ok(item)
    }

    /// Removes one occurrence from the scene, if it still exists.
    pub fn remove(&mut self, item: &Occurrence) -> Result<()> {
        match item.path.last() {
            Some(edge) if item.exists(self.scene) => self.scene.remove_edge(*edge),
            _ => Ok(()),
        }
    }
}
