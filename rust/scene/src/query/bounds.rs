//! Transforms and geometric bounds, which exclude strokes and whatever has a fixed size on the screen.

use kurbo::{Affine, Rect, Size};

use crate::spatial::map_rect;
use crate::{EdgeId, Error, GraphicId, Result, Scene, TraversalParams};

impl Scene {
    /// The bounds in the graphic's local coordinates. Those of a shape start at (0, 0), and those of a group enclose
    /// its visible children. A group with a layout has the bounds that the layout gives it.
    pub fn local_bounds(&mut self, graphic: GraphicId) -> Result<Rect> {
        let slot = self.resolve_updated(graphic)?;
        if self.storage().kind(slot).is_container() {
            self.run_passes();
        }
        Ok(self.compute_local_bounds(slot))
    }

    /// The size of the graphic's [local bounds](Self::local_bounds).
    pub fn size(&mut self, graphic: GraphicId) -> Result<Size> {
        Ok(self.local_bounds(graphic)?.size())
    }

    /// The axis-aligned rectangle around the [local bounds](Self::local_bounds), in the coordinates of the position.
    pub fn bounds(&mut self, graphic: GraphicId) -> Result<Rect> {
        let local_bounds = self.local_bounds(graphic)?;
        Ok(map_rect(self.storage().node_transform(graphic.slot), local_bounds))
    }

    /// The bounds of the child on one edge, in the parent's coordinates. A layout may size each edge differently.
    pub fn edge_bounds(&mut self, edge: EdgeId) -> Result<Rect> {
        let local_bounds = self.local_bounds(self.edge_child(edge)?)?;
        self.run_passes();
        let bounds = self.passes().layout.allotted_bounds(self.storage(), edge.slot).unwrap_or(local_bounds);
        Ok(map_rect(self.storage().child_to_parent_transform(edge.slot), bounds))
    }

    /// From the graphic's local coordinates to the world, through the [first group](Self::parent) of each graphic.
    pub fn world_transform(&mut self, graphic: GraphicId) -> Result<Affine> {
        let slot = self.storage().resolve(graphic)?;
        self.run_passes();
        let storage = self.storage();
        Ok(storage
            .path_to_root(slot)
            .fold(Affine::IDENTITY, |transform, node| storage.to_parent_transform(node) * transform))
    }

    /// The axis-aligned rectangle around the [local bounds](Self::local_bounds) in the world.
    pub fn world_bounds(&mut self, graphic: GraphicId) -> Result<Rect> {
        Ok(map_rect(self.world_transform(graphic)?, self.local_bounds(graphic)?))
    }

    /// From the local coordinates of the graphic at the end of `path` to the view's logical pixels.
    ///
    /// `path` starts at the view's root. It is an error if its edges are no longer connected.
    pub fn path_transform(&mut self, view: &TraversalParams, path: &[EdgeId]) -> Result<Affine> {
        let mut node = self.storage().resolve(view.root)?;
        self.run_passes();
        let storage = self.storage();
        let mut transform = view.transform * storage.node_transform(node);
        for id in path {
            let edge = storage.resolve_edge(*id)?;
            if storage.graphic_id(storage.parent(edge)) != storage.graphic_id(node) {
                return Err(Error::NoSuchEdge(*id));
            }
            let edge = storage.find_displayed_edge(node, edge);
            transform = storage.child_to_device_transform(edge, transform, view.pixel_ratio);
            node = storage.displayed_child(edge);
        }
        Ok(transform.then_scale(view.pixel_ratio.recip()))
    }
}
