//! Handles to the points and styles that graphics share.

use relais_scene::kurbo::Point;
use relais_scene::{End, PointId, Style, StyleId};

use crate::{Error, Graphic, Result, Stage, WeakStage};

macro_rules! shared_handle {
    ($(#[$doc:meta])* $name:ident, $id:ty, $handle:ident, $release:ident) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq)]
        pub struct $name {
            stage: WeakStage,
            id: $id,
        }

        impl Stage {
            /// A handle for an id of this stage's scene.
            pub fn $handle(&self, id: $id) -> $name {
                $name { stage: self.downgrade(), id }
            }
        }

        impl $name {
            /// Its id in the scene.
            pub fn id(&self) -> $id {
                self.id
            }

            /// Its id, if it belongs to `stage`.
            pub fn id_on(&self, stage: &Stage) -> Result<$id> {
                if self.stage()? == *stage { Ok(self.id) } else { Err(Error::OtherStage) }
            }

            /// The stage that owns it.
            pub fn stage(&self) -> Result<Stage> {
                self.stage.upgrade()
            }

            /// Increases whenever it changes.
            pub fn version(&self) -> Result<u64> {
                self.stage()?.with_scene(|scene| Ok(scene.versions().version(self.id.object())?.0))
            }

            /// Lets it be freed as soon as no graphic and no undo step uses it.
            pub fn release(&self) -> Result {
                self.stage()?.with_scene(|scene| {
                    scene.$release(self.id);
                    Ok(())
                })
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.id.fmt(f)
            }
        }
    };
}

shared_handle! {
    /// A point that can drive the ends of arrows, the vertices of shapes and the positions of graphics.
    SharedPoint, PointId, shared_point, release_point
}
shared_handle! {
    /// A style that many shapes can use.
    SharedStyle, StyleId, shared_style, release_shared_style
}

impl Stage {
    /// Makes a shared point.
    pub fn add_point(&self, position: impl Into<Point>) -> Result<SharedPoint> {
        Ok(self.shared_point(self.with_scene(|scene| scene.add_point(position))?))
    }

    /// Makes a shared style.
    pub fn add_style(&self, style: Style) -> Result<SharedStyle> {
        Ok(self.shared_style(self.with_scene(|scene| scene.add_style(style))?))
    }
}

impl SharedPoint {
    /// Where it is, in the coordinates of each follower's parent.
    pub fn position(&self) -> Result<Point> {
        self.stage()?.with_scene(|scene| scene.point(self.id))
    }

    /// Moves it, and all that follows it.
    pub fn set_position(&self, position: impl Into<Point>) -> Result {
        self.stage()?.with_scene(|scene| scene.set_point(self.id, position))
    }
}

impl SharedStyle {
    /// Its value.
    pub fn style(&self) -> Result<Style> {
        self.stage()?.with_scene(|scene| scene.shared_style(self.id).cloned())
    }

    /// Changes it, and all the shapes that use it.
    pub fn set_style(&self, style: Style) -> Result {
        self.stage()?.with_scene(|scene| scene.set_shared_style(self.id, style))
    }
}

impl From<&SharedPoint> for End {
    fn from(point: &SharedPoint) -> Self {
        Self::Point(point.id)
    }
}

impl Graphic {
    /// Makes a shape use a shared style, until it is given one of its own.
    pub fn use_style(&self, style: &SharedStyle) -> Result {
        let style = style.id_on(&self.stage()?)?;
        self.with_scene(|scene, id| scene.use_style(id, style))
    }

    /// The shared style that a shape uses.
    pub fn used_style(&self) -> Result<Option<SharedStyle>> {
        let style = self.with_scene(|scene, id| scene.used_style(id))?;
        Ok(style.map(|id| SharedStyle { stage: self.stage.clone(), id }))
    }

    /// Makes shared points the vertices of a line, a polyline or a polygon. With none, the shape keeps its current vertices.
    pub fn bind_points(&self, points: &[SharedPoint]) -> Result {
        let stage = self.stage()?;
        let points = points.iter().map(|point| point.id_on(&stage)).collect::<Result<Vec<_>>>()?;
        self.with_scene(|scene, id| scene.bind_points(id, &points))
    }
}
