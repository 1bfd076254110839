//! Converts the file format to a scene.

use std::sync::Arc;

use relais_scene::kurbo::Point;
use relais_scene::{
    Anchor, Arrow, Attachment, EdgeId, End, Geometry, GraphicId, Inherit, Picture, PointId, Scene, Shape, StyleId,
};

use crate::error::{EntryError, add_entry_context, convert_entries, get_entry};
use crate::format::{self, Child, Content, File, from_pair, to_affine, to_points};
use crate::images::ImageRecord;
use crate::reuse::ReusedGraphics;

type Result<T = ()> = std::result::Result<T, EntryError>;

/// The parts of a file that are costly to decode, and that scenes share.
pub struct Assets {
    pub images: Vec<Arc<ImageRecord>>,
    pub pictures: Vec<Arc<Picture>>,
}

impl Assets {
    /// Decodes the pictures of `file`, whose decoded images are `images`.
    pub fn new(file: &File, images: Vec<Arc<ImageRecord>>) -> Result<Self> {
        let pictures =
            convert_entries("pictures", &file.pictures, |_, steps| format::to_picture(steps, &images).map(Arc::new))?;
        Ok(Self { images, pictures })
    }
}

/// The result of [`build_scene`].
pub struct BuiltScene {
    /// The id of each entry of `graphics`.
    pub graphics: Vec<GraphicId>,
    /// One for each attachment that was dropped.
    pub warnings: Vec<EntryError>,
}

/// Builds the graphics of `file` in `scene`. `root`, an empty group, becomes the root of the file.
/// Each of `reused` is overwritten and released once.
pub fn build_scene(
    file: &File,
    assets: &Assets,
    scene: &mut Scene,
    root: GraphicId,
    reused: &ReusedGraphics,
) -> Result<BuiltScene> {
    let Some((format::Graphic { content: Content::Group(_), .. }, descendants)) = file.graphics.split_last() else {
        return Err("the last entry of \"graphics\" must be a group, which is the root".into());
    };
    scene.attach(root, None)?;
    let mut builder = Builder {
        points: convert_entries("points", &file.points, |_, point| Ok(scene.add_point(from_pair::<Point>(*point))?))?,
        styles: convert_entries("styles", &file.styles, |_, style| Ok(scene.add_style(style.into())?))?,
        staging_group: scene.create_group(),
        graphics: Vec::with_capacity(file.graphics.len()),
        warnings: Vec::new(),
        scene,
        assets,
    };
    convert_entries("graphics", &file.graphics, |index, graphic| {
        builder.add_graphic(graphic, if index == descendants.len() { Some(root) } else { reused.get(&index).copied() })
    })?;
    builder.scene.clear(builder.staging_group)?;
    builder.scene.release(builder.staging_group);
    convert_entries("graphics", &file.graphics, |index, graphic| builder.connect_graphic(index, graphic))?;
    // Attachments come last, so that a cycle is always broken at an attachment and never at an arrow.
    convert_entries("graphics", &file.graphics, |index, graphic| builder.attach_graphic(index, graphic))?;

    let Builder { scene, points, styles, graphics, warnings, .. } = builder;
    for (index, id) in graphics[..descendants.len()].iter().enumerate() {
        if scene.edges_to(*id)?.next().is_none() {
            return Err(format!("graphics[{index}] is in no group and no instance").into());
        }
        scene.release(*id);
    }
    points.into_iter().for_each(|point| scene.release_point(point));
    styles.into_iter().for_each(|style| scene.release_shared_style(style));
    Ok(BuiltScene { graphics, warnings })
}

struct Builder<'a> {
    scene: &'a mut Scene,
    assets: &'a Assets,
    points: Vec<PointId>,
    styles: Vec<StyleId>,
    graphics: Vec<GraphicId>,
    /// Holds the primary edge of a shared graphic until the group of that edge is created.
    staging_group: GraphicId,
    warnings: Vec<EntryError>,
}

impl Builder<'_> {
    /// Creates a graphic, or overwrites `existing`. References to later entries are set in later passes.
    fn add_graphic(&mut self, entry: &format::Graphic, existing: Option<GraphicId>) -> Result {
        let format::Graphic {
            content,
            position,
            style,
            shared_style,
            transform,
            hidden,
            unpickable,
            locked,
            layer,
            opacity,
            clip,
            layout,
            attachment: _,
            shared_points: _,
        } = entry;
        let id = self.create_graphic(content, from_pair(*position), style, existing)?;
        self.graphics.push(id);
        let scene = &mut *self.scene;
        if let Some(style) = shared_style {
            scene.use_style(id, *get_entry(&self.styles, "styles", *style)?)?;
        }
        // A new graphic has the default values already, and most need no other.
        let is_reused = existing.is_some();
        if is_reused || transform.is_some() || clip.is_some() || opacity.is_some() {
            scene.set_transform(id, to_affine(transform.as_deref().copied()))?;
            scene.set_clip(id, clip.as_ref().map(|clip| clip.to_clip()).transpose()?)?;
            scene.set_opacity(id, opacity.unwrap_or(1.0))?;
        }
        if is_reused || *hidden || *unpickable || *locked || *layer != 0 {
            scene.set_visible(id, !hidden)?;
            scene.set_pickable(id, !unpickable)?;
            scene.set_locked(id, *locked)?;
            scene.set_layer(id, *layer)?;
        }
        if layout.is_some() || is_reused && matches!(content, Content::Group(_)) {
            scene.set_layout(id, layout.as_deref().map(|layout| (*layout).into()))?;
        }
        Ok(())
    }

    fn create_graphic(
        &mut self,
        content: &Content,
        position: Point,
        style: &format::Style,
        existing: Option<GraphicId>,
    ) -> Result<GraphicId> {
        let geometry = match content {
            Content::Group(children) => {
                let group = existing.unwrap_or_else(|| self.scene.create_group());
                for child in children {
                    let edge = self.add_child(group, child)?;
                    self.set_edge_properties(edge, child)?;
                }
                self.scene.set_position(group, position)?;
                return Ok(group);
            }
            Content::Instance(source) => {
                let instance = existing.unwrap_or_else(|| self.scene.create_instance());
                if let Some(source) = source {
                    self.scene.set_source(instance, Some(self.get_child_id(source)?))?;
                    let edge = self.scene.child_edges(instance)?.next();
                    if let Some(edge) = edge {
                        self.set_edge_properties(edge, source)?;
                    }
                }
                self.scene.set_position(instance, position)?;
                return Ok(instance);
            }
            Content::Rect(size) => Geometry::Rect(from_pair(*size)),
            Content::RoundedRect { size, radius } => Geometry::RoundedRect(from_pair(*size), *radius),
            Content::Ellipse(size) => Geometry::Ellipse(from_pair(*size)),
            Content::Line(ends) => Geometry::Line(ends.map(from_pair)),
            Content::Polyline(pairs) => Geometry::Polyline(to_points(pairs)),
            Content::Polygon(pairs) => Geometry::Polygon(to_points(pairs)),
            Content::Path(segments) => Geometry::Path(format::to_path(segments)?.into()),
            Content::Marker { shape, size } => Geometry::Marker((*shape).into(), *size),
            Content::Image { source, size } => {
                Geometry::Image(source.to_brush(&self.assets.images)?.into(), from_pair(*size))
            }
            Content::Picture { source, size } => {
                Geometry::Picture(get_entry(&self.assets.pictures, "pictures", *source)?.clone(), from_pair(*size))
            }
            Content::Text(text) => relais_scene::Text::from((**text).clone()).into(),
            // The targets of its ends may come later in the file.
            Content::Arrow(_) => Geometry::Arrow(Box::new(Arrow::new(Point::ZERO, Point::ZERO))),
        };
        let Some(shape) = existing else {
            return Ok(self.scene.create(Shape { geometry, position, style: style.into() })?);
        };
        // The position of an arrow follows from its ends.
        if !matches!(geometry, Geometry::Arrow(_)) {
            self.scene.set_position(shape, position)?;
        }
        self.scene.set_geometry(shape, geometry)?;
        self.scene.set_style(shape, style.into())?;
        Ok(shape)
    }

    /// The scene takes the oldest edge of a graphic as its primary edge, whereas the file may list that edge last.
    fn add_child(&mut self, group: GraphicId, child: &Child) -> Result<EdgeId> {
        let id = self.get_child_id(child)?;
        let is_secondary = matches!(child, Child::Edge(edge) if edge.is_secondary);
        match self.scene.edge_to(id)? {
            None if is_secondary => _ = self.scene.add_child(self.staging_group, id)?,
            Some(primary) if !is_secondary && self.scene.edge_parent(primary)? == self.staging_group => {
                self.scene.reparent(primary, group)?;
                return Ok(primary);
            }
            Some(_) | None => {}
        }
        Ok(self.scene.add_child(group, id)?)
    }

    fn get_child_id(&self, child: &Child) -> Result<GraphicId> {
        let index = match child {
            Child::Plain(index) => *index,
            Child::Edge(edge) => edge.graphic,
        };
        let id = self.graphics.get(index as usize).copied();
        id.ok_or_else(|| format!("its child graphics[{index}] must come before it in the list").into())
    }

    fn set_edge_properties(&mut self, id: EdgeId, child: &Child) -> Result {
        let Child::Edge(edge) = child else { return Ok(()) };
        let format::Edge { graphic: _, is_secondary: _, transform, fixed_scale, fixed_rotation, item } = **edge;
        self.scene.set_edge_transform(id, to_affine(transform))?;
        self.scene.set_layout_item(id, item.into())?;
        Ok(self.scene.set_inherit(id, Inherit { scale: !fixed_scale, rotation: !fixed_rotation })?)
    }

    /// Sets the arrow ends and the shared points of `graphics[index]`.
    fn connect_graphic(&mut self, index: usize, entry: &format::Graphic) -> Result {
        let id = self.graphics[index];
        if let Content::Arrow(arrow) = &entry.content {
            let format::Arrow { from, to, tip_size, head, tail, gap } = **arrow;
            let from = self.resolve_end(from)?;
            let to = self.resolve_end(to)?;
            let arrow = Arrow { from, to, head: head.into(), tail: tail.into(), tip_size, gap };
            self.scene.set_geometry(id, Geometry::Arrow(Box::new(arrow)))?;
        }
        if !entry.shared_points.is_empty() {
            let points = entry.shared_points.iter().map(|index| get_entry(&self.points, "points", *index).copied());
            self.scene.bind_points(id, &points.collect::<Result<Vec<_>>>()?)?;
        }
        Ok(())
    }

    /// Version 1 files may attach a graphic to one that it contains. Such an attachment defines no position, so it is
    /// dropped with a warning.
    fn attach_graphic(&mut self, index: usize, entry: &format::Graphic) -> Result {
        let Some(&format::Attachment { target, anchor, align, offset }) = entry.attachment.as_deref() else {
            return Ok(());
        };
        let anchor = match anchor {
            format::Anchor::Bounds(point) => Anchor::Bounds(from_pair(point)),
            format::Anchor::Along(fraction) => Anchor::Along(fraction),
        };
        let attachment = Attachment {
            target: self.resolve_end(target)?,
            anchor,
            align: from_pair(align),
            offset: from_pair(offset),
        };
        match (self.scene.attach(self.graphics[index], Some(attachment)), target) {
            (Err(relais_scene::Error::FollowerCycle(_)), format::End::Graphic(target_index)) => {
                let warning = format!("it was detached from graphics[{target_index}], whose position depends on it");
                self.warnings.push(add_entry_context("graphics", index, warning.into()));
                Ok(())
            }
            (result, _) => Ok(result?),
        }
    }

    fn resolve_end(&self, end: format::End) -> Result<End> {
        Ok(match end {
            format::End::At(point) => End::At(from_pair(point)),
            format::End::Point(index) => End::Point(*get_entry(&self.points, "points", index)?),
            format::End::Graphic(index) => End::Graphic(*get_entry(&self.graphics, "graphics", index)?),
        })
    }
}
