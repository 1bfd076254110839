//! Converts a scene to the file format.

use std::hash::Hash;
use std::sync::Arc;

use relais_scene::{Anchor, EdgeId, End, Geometry, GraphicId, Inherit, Kind, Picture, PointId, Scene, StyleId};
use rustc_hash::FxHashMap;

use crate::build::Assets;
use crate::format::{self, Child, Content, ImageTable, to_matrix, to_pair, to_pairs};
use crate::images::PixelBudget;
use crate::{Error, Result};

/// The index in `graphics` of each saved graphic.
pub type GraphicIndexes = FxHashMap<GraphicId, u32>;

/// Captures the root of `scene` and its descendants. The result has no data nodes.
pub fn capture_scene(scene: &mut Scene) -> Result<(format::File, Assets, GraphicIndexes)> {
    let (order, indexes) = sort_children_first(scene)?;
    let mut capture = Capture {
        scene,
        indexes,
        substitute_primary_edges: FxHashMap::default(),
        points: IndexTable::default(),
        styles: IndexTable::default(),
        pictures: IndexTable::default(),
        images: ImageTable::default(),
    };
    let mut file = format::File::new();
    file.graphics = order.into_iter().map(|id| capture.capture_graphic(id)).collect::<Result<_>>()?;

    let Capture { scene, indexes, substitute_primary_edges: _, points, styles, pictures, mut images } = capture;
    file.points = points.items.iter().map(|id| Ok(to_pair(scene.point(*id)?))).collect::<Result<_>>()?;
    file.styles = styles.items.iter().map(|id| Ok(scene.shared_style(*id)?.as_ref().into())).collect::<Result<_>>()?;
    file.pictures = pictures.items.iter().map(|picture| format::to_steps(picture, &mut images)).collect();
    let mut budget = PixelBudget::default();
    for record in &images.records {
        budget.add(record).map_err(|error| Error::Unsavable(error.to_string()))?;
    }
    Ok((file, Assets { images: images.records, pictures: pictures.items }, indexes))
}

/// Lists the root and each of its descendants once, in post-order.
fn sort_children_first(scene: &Scene) -> Result<(Vec<GraphicId>, GraphicIndexes)> {
    let mut order = Vec::new();
    let mut indexes = GraphicIndexes::default();
    let mut stack = vec![(scene.root(), scene.children(scene.root())?)];
    while let Some((id, children)) = stack.last_mut() {
        if let Some(child) = children.find(|child| !indexes.contains_key(child)) {
            stack.push((child, scene.children(child)?));
        } else {
            indexes.insert(*id, order.len() as u32);
            order.push(*id);
            stack.pop();
        }
    }
    Ok((order, indexes))
}

/// Numbers shared items in the order of their first use.
struct IndexTable<Key, Item> {
    items: Vec<Item>,
    indexes: FxHashMap<Key, u32>,
}

impl<Key, Item> Default for IndexTable<Key, Item> {
    fn default() -> Self {
        Self { items: Vec::new(), indexes: FxHashMap::default() }
    }
}

impl<Key: Hash + Eq, Item> IndexTable<Key, Item> {
    fn add(&mut self, key: Key, item: Item) -> u32 {
        *self.indexes.entry(key).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }
}

struct Capture<'a> {
    scene: &'a mut Scene,
    indexes: GraphicIndexes,
    /// The first saved group edge of each graphic whose primary edge is in a group that is not saved.
    substitute_primary_edges: FxHashMap<GraphicId, EdgeId>,
    points: IndexTable<PointId, PointId>,
    styles: IndexTable<StyleId, StyleId>,
    pictures: IndexTable<*const Picture, Arc<Picture>>,
    images: ImageTable,
}

impl Capture<'_> {
    fn capture_graphic(&mut self, id: GraphicId) -> Result<format::Graphic> {
        let content = self.capture_content(id)?;
        let attachment = self.capture_attachment(id)?;
        let scene = &mut *self.scene;
        let kind = scene.kind(id)?;
        let shared_style = scene.used_style(id)?.map(|style| self.styles.add(style, style));
        let has_own_style = !kind.is_container() && shared_style.is_none();
        let is_position_derived = kind == Kind::Arrow || attachment.is_some();
        Ok(format::Graphic {
            content,
            position: if is_position_derived { [0.0; 2] } else { to_pair(scene.natural_position(id)?) },
            style: if has_own_style { scene.style(id)?.into() } else { format::Style::default() },
            shared_style,
            transform: to_matrix(scene.transform(id)?).map(Box::new),
            hidden: !scene.is_visible(id)?,
            unpickable: !scene.is_pickable(id)?,
            locked: scene.is_locked(id)?,
            layer: scene.layer(id)?,
            opacity: Some(scene.opacity(id)?).filter(|opacity| *opacity != 1.0),
            clip: scene.clip(id)?.map(|clip| Box::new(clip.into())),
            attachment,
            layout: scene.layout(id)?.map(|layout| Box::new(layout.into())),
            shared_points: scene.bound_points(id)?.iter().map(|point| self.points.add(*point, *point)).collect(),
        })
    }

    fn capture_content(&mut self, id: GraphicId) -> Result<Content> {
        match self.scene.kind(id)? {
            Kind::Group => Ok(Content::Group(self.capture_children(id, Kind::Group)?)),
            Kind::Instance => Ok(Content::Instance(self.capture_children(id, Kind::Instance)?.pop())),
            Kind::Rect
            | Kind::Ellipse
            | Kind::Line
            | Kind::Polyline
            | Kind::Polygon
            | Kind::Path
            | Kind::Marker
            | Kind::Image
            | Kind::Picture
            | Kind::Text
            | Kind::Arrow => self.capture_geometry(id),
        }
    }

    fn capture_geometry(&mut self, id: GraphicId) -> Result<Content> {
        Ok(match self.scene.natural_geometry(id)? {
            Geometry::Rect(size) => Content::Rect(to_pair(size)),
            Geometry::RoundedRect(size, radius) => Content::RoundedRect { size: to_pair(size), radius },
            Geometry::Ellipse(size) => Content::Ellipse(to_pair(size)),
            Geometry::Line(ends) => Content::Line(ends.map(to_pair)),
            Geometry::Polyline(points) => Content::Polyline(to_pairs(&points)),
            Geometry::Polygon(points) => Content::Polygon(to_pairs(&points)),
            Geometry::Path(path) => Content::Path(format::to_segments(&path)),
            Geometry::Marker(shape, size) => Content::Marker { shape: shape.into(), size },
            Geometry::Image(image, size) => Content::Image { source: self.images.add(&image), size: to_pair(size) },
            Geometry::Picture(picture, size) => {
                Content::Picture { source: self.pictures.add(Arc::as_ptr(&picture), picture), size: to_pair(size) }
            }
            Geometry::Text(block) => Content::Text(Box::new(block.text().clone().into())),
            Geometry::Arrow(arrow) => {
                let relais_scene::Arrow { from, to, head, tail, tip_size, gap } = *arrow;
                let from = self.capture_arrow_end(id, from, 0)?;
                let to = self.capture_arrow_end(id, to, 1)?;
                Content::Arrow(Box::new(format::Arrow {
                    from,
                    to,
                    tip_size,
                    head: head.into(),
                    tail: tail.into(),
                    gap,
                }))
            }
        })
    }

    fn capture_children(&mut self, parent: GraphicId, parent_kind: Kind) -> Result<Vec<Child>> {
        let edges: Vec<EdgeId> = self.scene.child_edges(parent)?.collect();
        edges.into_iter().map(|edge| self.capture_edge(edge, parent_kind)).collect()
    }

    fn capture_edge(&mut self, id: EdgeId, parent_kind: Kind) -> Result<Child> {
        let child = self.scene.edge_child(id)?;
        let graphic = self.indexes[&child];
        let Inherit { scale, rotation } = self.scene.inherit(id)?;
        let edge = format::Edge {
            graphic,
            transform: to_matrix(self.scene.edge_transform(id)?),
            fixed_scale: !scale,
            fixed_rotation: !rotation,
            is_secondary: parent_kind == Kind::Group && !self.is_primary_edge(id, child)?,
            item: self.scene.layout_item(id)?.into(),
        };
        let has_defaults = edge == format::Edge { graphic, ..Default::default() };
        Ok(if has_defaults { Child::Plain(graphic) } else { Child::Edge(Box::new(edge)) })
    }

    /// True for exactly one of the saved group edges of `child`.
    fn is_primary_edge(&mut self, edge: EdgeId, child: GraphicId) -> Result<bool> {
        Ok(match self.scene.edge_to(child)? {
            Some(primary) if primary == edge => true,
            Some(primary) if self.indexes.contains_key(&self.scene.edge_parent(primary)?) => false,
            Some(_) | None => *self.substitute_primary_edges.entry(child).or_insert(edge) == edge,
        })
    }

    /// Returns `None` for a graphic that is not saved.
    fn capture_end(&mut self, end: End) -> Option<format::End> {
        match end {
            End::At(point) => Some(format::End::At(to_pair(point))),
            End::Point(point) => Some(format::End::Point(self.points.add(point, point))),
            End::Graphic(graphic) => self.indexes.get(&graphic).copied().map(format::End::Graphic),
        }
    }

    /// An end whose target is not saved becomes a fixed point at its current position.
    fn capture_arrow_end(&mut self, arrow: GraphicId, end: End, point_index: usize) -> Result<format::End> {
        Ok(match self.capture_end(end) {
            Some(end) => end,
            None => format::End::At(to_pair(self.scene.points(arrow)?[point_index])),
        })
    }

    fn capture_attachment(&mut self, id: GraphicId) -> Result<Option<Box<format::Attachment>>> {
        let Some(relais_scene::Attachment { target, anchor, align, offset }) = self.scene.get_stored_attachment(id)?
        else {
            return Ok(None);
        };
        let Some(target) = self.capture_end(target) else { return Ok(None) };
        let anchor = match anchor {
            Anchor::Bounds(point) => format::Anchor::Bounds(to_pair(point)),
            Anchor::Along(fraction) => format::Anchor::Along(fraction),
        };
        Ok(Some(Box::new(format::Attachment { target, anchor, align: to_pair(align), offset: to_pair(offset) })))
    }
}
