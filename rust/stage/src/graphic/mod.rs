//! The handle of a graphic.

mod custom;
mod layout;
mod shared;

use std::fmt;

use relais_interaction::Node;
use relais_scene::kurbo::{Affine, Point, Rect, Size, Vec2};
use relais_scene::{
    Attachment, Clip, EdgeId, End, Geometry, GraphicId, Inherit, Kind, Paint, Scene, Shape, Stacking, Style,
};

pub(crate) use self::custom::CustomPainters;
pub use self::shared::{SharedPoint, SharedStyle};
use crate::{Error, Result, Stage, WeakStage};

/// A shape, a group or an instance in a stage's scene. Dropping the handle deletes nothing.
///
/// Its methods are those of [`Scene`] with the same names, where they are described in full.
#[derive(Clone, PartialEq, Eq)]
pub struct Graphic {
    pub(crate) stage: WeakStage,
    pub(crate) id: GraphicId,
}

/// Declares methods that pass their arguments on to the scene's method of the same name.
macro_rules! forward_to_scene {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self, $($argument: $type),*) -> Result<$result> {
            self.with_scene(|scene, id| scene.$name(id, $($argument),*))
        }
    )*};
}

impl Graphic {
    /// Its id in the scene.
    pub fn id(&self) -> GraphicId {
        self.id
    }

    /// Its id, if it belongs to `stage`.
    pub fn id_on(&self, stage: &Stage) -> Result<GraphicId> {
        if self.stage()? == *stage { Ok(self.id) } else { Err(Error::OtherStage) }
    }

    /// The stage that owns it.
    pub fn stage(&self) -> Result<Stage> {
        self.stage.upgrade()
    }

    /// Borrows the scene, as [`Stage::with_scene`] does, with this graphic's id.
    #[inline]
    pub fn with_scene<T>(&self, access: impl FnOnce(&mut Scene, GraphicId) -> relais_scene::Result<T>) -> Result<T> {
        self.stage()?.with_scene(|scene| access(scene, self.id))
    }

    /// Whether it still exists. A removed graphic does for as long as an undo step could bring it back.
    pub fn is_valid(&self) -> bool {
        self.with_scene(|scene, id| Ok(scene.contains(id))).unwrap_or(false)
    }

    /// Increases whenever the graphic, or anything that it depends on, changes.
    pub fn version(&self) -> Result<u64> {
        self.with_scene(|scene, id| Ok(scene.version(id)?.0))
    }

    /// How a shape looks.
    pub fn style(&self) -> Result<Style> {
        self.with_scene(|scene, id| Ok(scene.style(id)?.to_style()))
    }

    forward_to_scene! {
        /// Which kind of graphic it is.
        fn kind() -> Kind;
        /// The top left corner of a shape, or the offset of a group or an instance.
        fn position() -> Point;
        /// Moves it, in all its occurrences.
        fn set_position(position: impl Into<Point>) -> ();
        /// Moves it by an offset in its parent's coordinates.
        fn translate(offset: impl Into<Vec2>) -> ();
        /// The size of its own bounds.
        fn size() -> Size;
        /// Resizes a shape about its top left corner.
        fn set_size(size: impl Into<Size>) -> ();
        /// What a shape is, in its own coordinates.
        fn geometry() -> Geometry;
        /// Replaces what a shape is.
        fn set_geometry(geometry: Geometry) -> ();
        /// Sets how a shape looks.
        fn set_style(style: Style) -> ();
        /// Sets the fill.
        fn set_fill(paint: impl Into<Paint>) -> ();
        /// Sets the paint and the width of the outline.
        fn set_stroke(paint: impl Into<Paint>, width: f64) -> ();
        /// Whether it is itself visible. A hidden parent still hides it.
        fn is_visible() -> bool;
        /// Shows or hides it in all views. The interactor of a hidden graphic is not asked.
        fn set_visible(visible: bool) -> ();
        /// Where it is outside any layout.
        fn natural_position() -> Point;
        /// How large a shape is outside any layout.
        fn natural_size() -> Size;
        /// Its layer.
        fn layer() -> i32;
        /// Higher layers are drawn above their siblings, and their interactors are asked first.
        fn set_layer(layer: i32) -> ();
        /// The axis-aligned rectangle around it in its parent's coordinates, without its stroke.
        fn bounds() -> Rect;
        /// The same in the world, through the first group of each graphic.
        fn world_bounds() -> Rect;
        /// From its own coordinates to the world.
        fn world_transform() -> Affine;
        /// The rotation, scale or shear about its position.
        fn transform() -> Affine;
        /// Sets the rotation, scale or shear about its position.
        fn set_transform(transform: Affine) -> ();
        /// Applies a transform that is given in its parent's coordinates.
        fn transform_by(transform: Affine) -> ();
        /// The vertices of a line, a polyline or a polygon, or the ends of an arrow, in the parent's coordinates.
        fn points() -> Vec<Point>;
        /// Replaces the vertices of a line, a polyline or a polygon.
        fn set_points(points: &[Point]) -> ();
        /// Its opacity, from 0 to 1.
        fn opacity() -> f32;
        /// Sets the opacity with which it is blended as a whole.
        fn set_opacity(opacity: f32) -> ();
        /// Limits what it shows, and where it can be picked.
        fn set_clip(clip: Option<Clip>) -> ();
        /// Whether picks can find it.
        fn is_pickable() -> bool;
        /// Sets whether picks can find it and what it contains.
        fn set_pickable(pickable: bool) -> ();
        /// What its position follows.
        fn attachment() -> Option<Attachment>;
        /// Makes its position follow a graphic or a shared point, as a label does.
        fn attach(attachment: Option<Attachment>) -> ();
        /// Takes it out of all its groups. It is freed once no instance and no undo step holds it.
        fn remove() -> ();
    }

    /// Adds a shape on top of this group's children.
    pub fn add(&self, shape: Shape) -> Result<Self> {
        self.create_graphic(|scene, group| scene.add(group, shape))
    }

    /// Adds many shapes at once. If one is rejected, none is added. Handles cannot be used inside the iterator.
    pub fn add_all(&self, shapes: impl IntoIterator<Item = Shape>) -> Result<Vec<GraphicId>> {
        self.with_scene(|scene, group| scene.add_all(group, shapes))
    }

    /// Shows `child` in this group as well, through a new edge.
    pub fn add_child(&self, child: &Self) -> Result<EdgeId> {
        let child = child.id_on(&self.stage()?)?;
        self.with_scene(|scene, group| scene.add_child(group, child))
    }

    /// Adds an empty group on top of this group's children.
    pub fn add_group(&self) -> Result<Self> {
        self.create_graphic(Scene::add_group)
    }

    /// Shows `source` once more, on top of this group's children.
    pub fn add_instance(&self, source: &Self) -> Result<Self> {
        let source = source.id_on(&self.stage()?)?;
        self.create_graphic(|scene, group| scene.add_instance(group, source))
    }

    /// Moves it to the top of a group's children.
    pub fn set_parent(&self, group: &Self) -> Result {
        let group = group.id_on(&self.stage()?)?;
        self.with_scene(|scene, id| match scene.edge_to(id)? {
            Some(edge) => scene.reparent(edge, group),
            None => scene.add_child(group, id).map(drop),
        })
    }

    /// Its first group, which is the only one unless it is shared.
    pub fn parent(&self) -> Result<Option<Self>> {
        Ok(self.with_scene(|scene, id| scene.parent(id))?.map(|id| Self { stage: self.stage.clone(), id }))
    }

    /// The children of a group from the bottom up, or the source of an instance.
    pub fn children(&self) -> Result<Vec<Self>> {
        self.with_scene(|scene, id| Ok(scene.children(id)?.map(|id| Self { stage: self.stage.clone(), id }).collect()))
    }

    /// The arrows that end on it and the graphics that are attached to it, as far as they are in a group.
    pub fn followers(&self) -> Result<Vec<Self>> {
        Ok(self.with_scene(Scene::followers)?.into_iter().map(|id| Self { stage: self.stage.clone(), id }).collect())
    }

    /// Its clip.
    pub fn clip(&self) -> Result<Option<Clip>> {
        self.with_scene(|scene, id| Ok(scene.clip(id)?.cloned()))
    }

    /// Its edge in its first group.
    pub fn edge(&self) -> Result<EdgeId> {
        let make_error = || relais_scene::Error::invalid_argument("edge", "graphic", "in a group", self.id);
        self.with_scene(|scene, id| scene.edge_to(id)?.ok_or_else(make_error))
    }

    /// Moves it among its siblings in its first group.
    pub fn restack(&self, stacking: Stacking) -> Result {
        let edge = self.edge()?;
        self.with_scene(|scene, _| scene.restack(edge, stacking))
    }

    /// What it inherits from the transforms above it in its first group.
    pub fn inherit(&self) -> Result<Inherit> {
        let edge = self.edge()?;
        self.with_scene(|scene, _| scene.inherit(edge))
    }

    /// Keeps it upright, or at a fixed size on the screen, whatever its groups and the camera do.
    pub fn set_inherit(&self, inherit: Inherit) -> Result {
        let edge = self.edge()?;
        self.with_scene(|scene, _| scene.set_inherit(edge, inherit))
    }

    /// Its data node, which is created on the first call and removed when the graphic is freed.
    pub fn node(&self) -> Result<Node> {
        self.stage()?.get_or_create_node(self.id)
    }

    fn create_graphic(
        &self,
        create: impl FnOnce(&mut Scene, GraphicId) -> relais_scene::Result<GraphicId>,
    ) -> Result<Self> {
        Ok(Self { stage: self.stage.clone(), id: self.with_scene(create)? })
    }
}

impl From<&Graphic> for End {
    fn from(graphic: &Graphic) -> Self {
        Self::Graphic(graphic.id)
    }
}

impl fmt::Debug for Graphic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
