//! Groups, clips and images.

use relais_scene::kurbo::{Affine, BezPath, Shape};
use relais_scene::{Primitive, peniko};

use super::Omissions;
use super::limits::describe_expansion_limit;
use super::shapes::{convert_path, to_affine, to_outline};
use crate::MAX_SVG_EXPANSION;
use crate::format::{self, Child, Content, File, Graphic, ImageTable, to_matrix, to_pair};
use crate::images::PixelBudget;

pub(super) fn convert_tree(tree: &usvg::Tree, omissions: &Omissions) -> Result<(File, ImageTable), String> {
    let mut converter = Converter {
        file: File::new(),
        omissions,
        images: ImageTable::default(),
        pixel_budget: PixelBudget::default(),
        clip_bytes: 0,
    };
    let make_frame = |group| (group, usvg::Group::children(group).iter(), Vec::new());
    let mut stack = vec![make_frame(tree.root())];
    while let Some((group, remaining_nodes, children)) = stack.last_mut() {
        match remaining_nodes.next() {
            Some(usvg::Node::Group(inner)) => stack.push(make_frame(inner)),
            Some(usvg::Node::Path(path)) => children.extend(converter.add_path(path)),
            Some(usvg::Node::Image(image)) => children.extend(converter.add_image(image)),
            Some(usvg::Node::Text(_)) => {}
            None => {
                let child = converter.add_group(group, std::mem::take(children));
                if converter.clip_bytes > MAX_SVG_EXPANSION {
                    return Err(describe_expansion_limit("each clip"));
                }
                stack.pop();
                if let Some((.., siblings)) = stack.last_mut() {
                    siblings.push(child);
                }
            }
        }
    }
    Ok((converter.file, converter.images))
}

struct Converter<'a> {
    file: File,
    omissions: &'a Omissions,
    images: ImageTable,
    pixel_budget: PixelBudget,
    /// usvg shares a clip between its users, whereas each graphic has its own copy.
    clip_bytes: usize,
}

impl Converter<'_> {
    fn push(&mut self, graphic: Graphic, id: &str) -> Child {
        let index = self.file.graphics.len() as u32;
        self.file.graphics.push(graphic);
        if !id.is_empty() {
            self.file.nodes.push(format::Node { name: id.into(), graphic: Some(index), ..Default::default() });
        }
        Child::Plain(index)
    }

    fn add_group(&mut self, group: &usvg::Group, mut children: Vec<Child>) -> Child {
        let effects = [
            ("filter", !group.filters().is_empty()),
            ("mask", group.mask().is_some()),
            ("blend mode", group.blend_mode() != usvg::BlendMode::Normal),
        ];
        for (feature, is_used) in effects {
            if is_used {
                self.omissions.record(feature);
            }
        }

        // A graphic has one clip, so each further one takes a group.
        let mut clip = None;
        for clip_path in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let outline = self.merge_clip_shapes(clip_path);
            self.clip_bytes += size_of::<Graphic>() + size_of_val(outline.elements());
            if let Some(inner) = clip.replace(Box::new(Primitive::Path(&outline).into())) {
                let inner = Graphic { content: Content::Group(children), clip: Some(inner), ..Default::default() };
                children = vec![self.push(inner, "")];
            }
        }
        let transform = to_affine(group.transform());
        let graphic = Graphic {
            content: Content::Group(children),
            position: to_pair(transform.translation()),
            transform: to_matrix(transform.with_translation((0.0, 0.0).into())).map(Box::new),
            opacity: Some(group.opacity().get()).filter(|opacity| *opacity != 1.0),
            clip,
            ..Default::default()
        };
        self.push(graphic, group.id())
    }

    /// The union of a clip's shapes. They all get the same winding direction, so that overlaps do not cancel.
    fn merge_clip_shapes(&self, clip: &usvg::ClipPath) -> BezPath {
        let mut union = BezPath::new();
        let mut groups = vec![(clip.root(), to_affine(clip.transform()))];
        while let Some((group, parent_transform)) = groups.pop() {
            let transform: Affine = parent_transform * to_affine(group.transform());
            if group.clip_path().is_some() {
                self.omissions.record("clip within a clip");
            }
            for node in group.children() {
                match node {
                    usvg::Node::Group(inner) => groups.push((inner, transform)),
                    usvg::Node::Path(path) if path.is_visible() => {
                        if path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd) {
                            self.omissions.record("even-odd rule of a clip");
                        }
                        let part = transform * to_outline(path);
                        union.extend(if part.area() < 0.0 { part.reverse_subpaths() } else { part });
                    }
                    usvg::Node::Path(_) | usvg::Node::Image(_) | usvg::Node::Text(_) => {}
                }
            }
        }
        union
    }

    fn add_path(&mut self, path: &usvg::Path) -> Option<Child> {
        let mut parts = convert_path(path, self.omissions);
        let mut graphic = if parts.len() > 1 {
            let children = parts.into_iter().map(|part| self.push(part, "")).collect();
            Graphic { content: Content::Group(children), ..Default::default() }
        } else {
            parts.pop()?
        };
        graphic.hidden = !path.is_visible();
        Some(self.push(graphic, path.id()))
    }

    fn add_image(&mut self, image: &usvg::Image) -> Option<Child> {
        let usvg::ImageKind::PNG(png) = image.kind() else { return None };
        let Ok(record) = self.pixel_budget.decode(png, false) else {
            self.omissions.record("damaged or oversized image");
            return None;
        };
        let quality = match image.rendering_mode() {
            usvg::ImageRendering::OptimizeSpeed
            | usvg::ImageRendering::CrispEdges
            | usvg::ImageRendering::Pixelated => peniko::ImageQuality::Low,
            usvg::ImageRendering::OptimizeQuality
            | usvg::ImageRendering::Smooth
            | usvg::ImageRendering::HighQuality => peniko::ImageQuality::Medium,
        };
        let source = self.images.add(&peniko::ImageBrush::new(record.to_image_data()).with_quality(quality));
        let content = Content::Image { source, size: [image.size().width(), image.size().height()].map(f64::from) };
        Some(self.push(Graphic { content, hidden: !image.is_visible(), ..Default::default() }, image.id()))
    }
}
