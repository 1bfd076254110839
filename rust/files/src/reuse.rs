//! Preserves the identity of named graphics across a load.
//!
//! A graphic of the file is built in the stage's existing graphic that has the same node name and type. Everything that
//! refers to that graphic by its id, such as a handle, a tool, a view, an interactor or a QML object, thus refers to the
//! loaded one.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use relais_scene::kurbo::Affine;
use relais_scene::{Arrangement, GraphicId, Kind, Layout, Scene};
use relais_stage::Stage;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::format::{Content, File};

/// Existing graphics, by their index in the file's `graphics`.
pub type ReusedGraphics = FxHashMap<usize, GraphicId>;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    name: String,
    kind: Kind,
    arrangement: Option<Discriminant<Arrangement>>,
}

impl Key {
    fn new(name: &str, kind: Kind, layout: Option<Layout>) -> Self {
        Self { name: name.into(), kind, arrangement: layout.map(|layout| discriminant(&layout.arrangement)) }
    }
}

/// Removes all graphics from the root of `stage`. Returns those that `file` reuses, each reset and held once.
pub fn clear_for_reuse(stage: &Stage, file: &File) -> Result<ReusedGraphics> {
    let reused = match_graphics(stage, file)?;
    stage.with_scene(|scene| {
        reused.values().try_for_each(|graphic| scene.retain(*graphic))?;
        scene.clear(scene.root())?;
        reused.values().try_for_each(|graphic| reset_graphic(scene, *graphic))
    })?;
    Ok(reused)
}

/// Graphics with equal keys are matched in the order of their nodes. Those in the document take precedence over removed
/// ones that are still held, as those of QML objects are.
fn match_graphics(stage: &Stage, file: &File) -> Result<ReusedGraphics> {
    let mut candidates = Vec::new();
    for node in stage.storage().all_nodes() {
        let name = node.name()?;
        let Some(graphic) = stage.graphic_of(&node).filter(|graphic| !name.is_empty() && *graphic != stage.root())
        else {
            continue;
        };
        let (is_in_document, is_attached) =
            graphic.with_scene(|scene, id| Ok((scene.is_in_document(id), scene.effective_state(id)?.is_attached)))?;
        // Any other attached graphic belongs to an overlay, or to a view with a root of its own.
        if is_in_document || !is_attached {
            let key = Key::new(&name, graphic.kind()?, graphic.layout()?);
            candidates.push((!is_in_document, key, graphic.id()));
        }
    }
    candidates.sort_by_key(|(is_removed, ..)| *is_removed);
    let mut graphics = FxHashMap::<Key, VecDeque<GraphicId>>::default();
    for (_, key, graphic) in candidates {
        graphics.entry(key).or_default().push_back(graphic);
    }

    let root_index = file.graphics.len() - 1;
    let matches = file.nodes.iter().filter_map(|node| {
        let index = node.graphic.map(|index| index as usize).filter(|index| *index != root_index)?;
        let entry = &file.graphics[index];
        let layout = entry.layout.as_deref().map(|layout| (*layout).into());
        Some((index, graphics.get_mut(&Key::new(&node.name, get_kind(&entry.content), layout))?.pop_front()?))
    });
    Ok(matches.collect())
}

/// Removes every relation of `graphic` to the previous document.
fn reset_graphic(scene: &mut Scene, graphic: GraphicId) -> relais_scene::Result<()> {
    scene.remove(graphic)?;
    let instances: Vec<_> = scene.edges_to(graphic)?.map(|edge| scene.edge_parent(edge)).collect();
    for instance in instances {
        scene.set_source(instance?, None)?;
    }
    match scene.kind(graphic)? {
        Kind::Arrow => return Ok(()),
        Kind::Group => scene.clear(graphic)?,
        Kind::Instance => scene.set_source(graphic, None)?,
        Kind::Line | Kind::Polyline | Kind::Polygon => scene.bind_points(graphic, &[])?,
        Kind::Rect | Kind::Ellipse | Kind::Path | Kind::Marker | Kind::Image | Kind::Picture | Kind::Text => {}
    }
    scene.attach(graphic, None)?;
    scene.set_transform(graphic, Affine::IDENTITY)
}

fn get_kind(content: &Content) -> Kind {
    match content {
        Content::Group(_) => Kind::Group,
        Content::Instance(_) => Kind::Instance,
        Content::Rect(_) | Content::RoundedRect { .. } => Kind::Rect,
        Content::Ellipse(_) => Kind::Ellipse,
        Content::Line(_) => Kind::Line,
        Content::Polyline(_) => Kind::Polyline,
        Content::Polygon(_) => Kind::Polygon,
        Content::Path(_) => Kind::Path,
        Content::Marker { .. } => Kind::Marker,
        Content::Image { .. } => Kind::Image,
        Content::Picture { .. } => Kind::Picture,
        Content::Arrow(_) => Kind::Arrow,
        Content::Text(_) => Kind::Text,
    }
}
