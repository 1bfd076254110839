//! Reduces what a file stores of one graphic to a few words.
//!
//! Every value type is destructured, so a new field does not compile until it is hashed.

use std::fmt::{self, Debug, Write as _};
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};
use kurbo::{Affine, PathEl, Point, Rect, Size};
use peniko::ImageBrush;
use relais_versions::ObjectId;
use smallvec::SmallVec;

use crate::edit::operation::{Property, StyleSource};
use crate::model::Binding;
use crate::passes::attachments::is_follower;
use crate::passes::layout::has_layout;
use crate::storage::{GeometryData, RecordFlags, SlotFlags};
use crate::{
    Anchor, Arrow, Attachment, DrawContext, DrawingKit, End, Geometry, GlyphRun, GraphicId, Inherit, LayoutItem,
    PaintRef, Pen, PointId, Primitive, Scene, StyleRef,
};

/// The stored values of a graphic, apart from its children.
#[derive(Clone)]
pub(super) struct Description {
    /// The wrapping sum of one digest for each property, so that a change of one property can be added to it.
    pub digest: u64,
    /// The position or what determines it, then any shared points and the shared style.
    pub references: SmallVec<Reference, 1>,
}

/// A stored value whose equality may depend on which graphics correspond.
#[derive(Clone, Copy)]
pub(super) enum Reference {
    /// The digest of a fixed point.
    Value(u64),
    /// A file stores `following` while `target` is in the document, and otherwise the fixed point `detached`.
    Graphic { target: GraphicId, following: u64, detached: u64 },
    /// A shared point or style. Its value is part of [`Description::digest`].
    Shared(ObjectId),
}

impl Description {
    /// Whether the two differ under every correspondence of graphics and shared objects.
    pub fn always_differs_from(&self, other: &Self) -> bool {
        use Reference::{Graphic, Shared, Value};
        let always_differ = |pair: (&Reference, &Reference)| match pair {
            (Value(a), Value(b)) => a != b,
            (Value(value), Graphic { detached, .. }) | (Graphic { detached, .. }, Value(value)) => value != detached,
            (Graphic { following: a, detached: b, .. }, Graphic { following: c, detached: d, .. }) => a != c && b != d,
            (Shared(_), Shared(_)) => false,
            (Shared(_), _) | (_, Shared(_)) => true,
        };
        self.digest != other.digest
            || self.references.len() != other.references.len()
            || self.references.iter().zip(&other.references).any(always_differ)
    }

    /// Applies the change from `before` to `after`, except to references in which `self` differs from `before`.
    pub fn apply_change(&mut self, before: &Self, after: Self) {
        self.digest = self.digest.wrapping_add(after.digest).wrapping_sub(before.digest);
        let is_same = |pair: (&Reference, &Reference)| match pair {
            (Reference::Value(a), Reference::Value(b)) => a == b,
            (Reference::Shared(a), Reference::Shared(b)) => a == b,
            (Reference::Graphic { target: a, following: b, .. }, Reference::Graphic { target, following, .. }) => {
                a == target && b == following
            }
            _ => false,
        };
        if self.references.len() == before.references.len()
            && self.references.iter().zip(&before.references).all(is_same)
        {
            self.references = after.references;
        }
    }
}

impl Scene {
    /// Describes the graphic in `slot` as it was last computed.
    pub(super) fn describe(&self, slot: u32) -> Description {
        let record = self.storage.record(slot);
        let extension = self.storage.extension_of(record);
        let binding = is_follower(&self.storage, slot).then(|| self.passes.attachments.binding(slot)).flatten();
        let mut description =
            Description { digest: compute("kind", |state| state.add(record.kind)), references: [].into() };
        let position = compute_point(self.passes.layout.natural_position(&self.storage, slot));
        match (binding, &extension.geometry) {
            (Some(Binding::Attachment(attachment)), _) => {
                let fixed = self.passes.attachments.fixed_attachment(slot);
                self.describe_attachment(attachment, fixed.map_or(position, compute_attachment), &mut description)
            }
            (Some(Binding::Vertices(points)), _) => {
                points.iter().for_each(|id| self.describe_point(*id, &mut description))
            }
            (None, GeometryData::Arrow(arrow, ends)) => {
                for (end, last_position) in [arrow.from, arrow.to].into_iter().zip(ends) {
                    let detached = compute_point(self.storage.node_transform(slot) * *last_position);
                    match end {
                        End::At(point) => description.references.push(Reference::Value(compute_point(point))),
                        End::Point(point) => self.describe_point(point, &mut description),
                        End::Graphic(target) => {
                            description.references.push(Reference::Graphic { target, following: 0, detached });
                        }
                    }
                }
            }
            (None, _) => description.references.push(Reference::Value(position)),
        }
        if !matches!(binding, Some(Binding::Vertices(_)))
            && let Some(geometry) = self.passes.layout.natural_geometry(&self.storage, slot)
        {
            description.add(compute_geometry(&geometry));
        }
        if !record.kind.is_container() {
            description.add(compute_style(self.storage.style_of(record)));
            description
                .references
                .extend(self.storage.shared_style_id(slot).map(|style| Reference::Shared(style.object())));
        }
        description.add_unless(!record.flags.contains(RecordFlags::HIDDEN), "hidden", |_| {});
        description.add_unless(!record.flags.contains(RecordFlags::UNPICKABLE), "unpickable", |_| {});
        description.add_unless(!self.storage.has_flag(slot, SlotFlags::LOCKED), "locked", |_| {});
        description.add_unless(extension.layer == 0, "layer", |state| state.add(extension.layer));
        description
            .add_unless(extension.opacity == 1.0, "opacity", |state| state.add_floats([extension.opacity.into()]));
        let is_identity = extension.transform == Affine::IDENTITY;
        description.add_unless(is_identity, "transform", |state| state.add_floats(extension.transform.as_coeffs()));
        if let Some(clip) = &extension.clip {
            description.add(compute("clip", |state| state.add_primitive(clip.primitive())));
        }
        description.add_unless(!has_layout(&self.storage, slot), "layout", |state| {
            state.add_debug(&self.passes.layout.layout(slot))
        });
        description
    }

    /// The digest of the values of the edge in slot `edge`, which is 0 for the defaults.
    pub(super) fn describe_edge(&self, edge: u32) -> u64 {
        let extension = self.storage.extension(edge);
        let item = self.passes.layout.item(edge);
        let transform = extension.edge_transform;
        let mut description = Description { digest: 0, references: [].into() };
        description
            .add_unless(transform == Affine::IDENTITY, "transform", |state| state.add_floats(transform.as_coeffs()));
        description
            .add_unless(extension.inherit == Inherit::ALL, "inherit", |state| state.add_debug(&extension.inherit));
        description.add_unless(item == LayoutItem::AUTO, "item", |state| state.add_debug(&item));
        description.digest
    }

    fn describe_attachment(&self, attachment: &Attachment, detached: u64, description: &mut Description) {
        let following = compute_attachment(*attachment);
        match attachment.target {
            End::At(_) => description.references.push(Reference::Value(following)),
            End::Point(point) => {
                description.add(following);
                self.describe_point(point, description);
            }
            End::Graphic(target) => description.references.push(Reference::Graphic { target, following, detached }),
        }
    }

    fn describe_point(&self, point: PointId, description: &mut Description) {
        let index = description.references.len();
        description.add(compute("shared point", |state| {
            state.add(index);
            state.add_points(self.point(point).ok().as_slice());
        }));
        description.references.push(Reference::Shared(point.object()));
    }
}

/// Fails to compile when a property is added, as a reminder to include it in [`Scene::describe`].
const _: fn(Property) = |property| match property {
    Property::Position(_)
    | Property::Geometry(_)
    | Property::Style(StyleSource::Inline(_) | StyleSource::Shared(_))
    | Property::Transform(_)
    | Property::Visible(_)
    | Property::Pickable(_)
    | Property::Locked(_)
    | Property::Layer(_)
    | Property::Opacity(_)
    | Property::Clip(_)
    | Property::Binding(_)
    | Property::Layout(_) => {}
};

impl Description {
    fn add(&mut self, digest: u64) {
        self.digest = self.digest.wrapping_add(digest);
    }

    fn add_unless(&mut self, is_default: bool, property: &str, write: impl FnOnce(&mut State)) {
        if !is_default {
            self.add(compute(property, write));
        }
    }
}

#[inline]
fn compute(property: &str, write: impl FnOnce(&mut State)) -> u64 {
    let mut state = State(FixedState::default().build_hasher());
    state.add(property);
    write(&mut state);
    state.0.finish()
}

fn compute_point(point: Point) -> u64 {
    compute("point", |state| state.add_floats([point.x, point.y]))
}

/// The digest includes the target only if that is a fixed point.
fn compute_attachment(attachment: Attachment) -> u64 {
    let Attachment { target, anchor, align, offset } = attachment;
    compute("attachment", |state| {
        state.add(std::mem::discriminant(&anchor));
        match anchor {
            Anchor::Bounds(point) => state.add_points(&[point]),
            Anchor::Along(fraction) => state.add_floats([fraction]),
        }
        state.add_points(&[align, offset.to_point()]);
        if let End::At(point) = target {
            state.add_points(&[point]);
        }
    })
}

fn compute_style(style: StyleRef<'_>) -> u64 {
    let StyleRef { fill, fill_rule, stroke, pen } = style;
    let Pen { width, cosmetic, cap, join, miter_limit, dashes, dash_offset } = pen;
    let pen = compute("pen", |state| {
        state.add([u8::from(*cosmetic), *cap as u8, *join as u8, fill_rule as u8]);
        state.add_floats([*width, *miter_limit, *dash_offset]);
        state.add_floats(dashes.iter().copied());
    });
    let fill = compute("fill", |state| state.add_paint(fill));
    let stroke = compute("stroke", |state| state.add_paint(stroke));
    pen.wrapping_add(fill).wrapping_add(stroke)
}

/// The size of an image or a picture is a term of its own, since it changes independently of the content.
fn compute_geometry(geometry: &Geometry) -> u64 {
    let mut size = Size::ZERO;
    let content = compute("geometry", |state| match geometry {
        Geometry::Rect(outer) | Geometry::Ellipse(outer) => size = *outer,
        Geometry::RoundedRect(outer, radius) => {
            size = *outer;
            state.add_floats([*radius]);
        }
        Geometry::Line(points) => state.add_points(points),
        Geometry::Polyline(points) | Geometry::Polygon(points) => state.add_points(points),
        Geometry::Path(path) => state.add_primitive(Primitive::Path(path)),
        Geometry::Marker(shape, marker_size) => {
            state.add(*shape as u8);
            state.add_floats([*marker_size]);
        }
        Geometry::Image(image, outer) => {
            size = *outer;
            state.add_image(image);
        }
        Geometry::Picture(picture, outer) => {
            size = *outer;
            picture.replay(&DrawContext::new(Affine::IDENTITY, Rect::ZERO), state);
        }
        Geometry::Text(block) => state.add_debug(block.text()),
        Geometry::Arrow(arrow) => {
            let Arrow { from: _, to: _, head, tail, tip_size, gap } = **arrow;
            state.add([head as u8, tail as u8]);
            state.add_floats([tip_size, gap]);
        }
    });
    content.wrapping_add(compute("size", |state| state.add_floats([size.width, size.height])))
}

struct State(FoldHasher<'static>);

impl State {
    #[inline]
    fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    /// Adding 0 turns -0 into 0, which the scene treats as equal.
    #[inline]
    fn add_floats(&mut self, values: impl IntoIterator<Item = f64>) {
        values.into_iter().for_each(|value| self.0.write_u64((value + 0.0).to_bits()));
    }

    fn add_points(&mut self, points: &[Point]) {
        self.add(points.len());
        self.add_floats(points.iter().flat_map(|point| [point.x, point.y]));
    }

    /// For types that few graphics have, whose derived `Debug` output covers every field.
    fn add_debug(&mut self, value: &impl Debug) {
        write!(self, "{value:?}").expect("hashing cannot fail");
    }

    fn add_paint(&mut self, paint: PaintRef<'_>) {
        match paint {
            PaintRef::None => {}
            PaintRef::Solid(color) => self.add(color.to_u32()),
            PaintRef::Gradient(gradient) => self.add_debug(gradient),
        }
    }

    fn add_image(&mut self, image: &ImageBrush) {
        self.add(image.image.data.id());
        self.add_debug(&image.sampler);
    }

    fn add_primitive(&mut self, primitive: Primitive<'_>) {
        self.add(std::mem::discriminant(&primitive));
        match primitive {
            Primitive::Rect(Rect { x0, y0, x1, y1 }) | Primitive::Ellipse(Rect { x0, y0, x1, y1 }) => {
                self.add_floats([x0, y0, x1, y1]);
            }
            Primitive::RoundedRect(Rect { x0, y0, x1, y1 }, radius) => self.add_floats([x0, y0, x1, y1, radius]),
            Primitive::Polyline(points) | Primitive::Polygon(points) => self.add_points(points),
            Primitive::Path(path) => {
                self.add(path.elements().len());
                for element in path.elements() {
                    self.add(std::mem::discriminant(element));
                    match *element {
                        PathEl::MoveTo(end) | PathEl::LineTo(end) => self.add_points(&[end]),
                        PathEl::QuadTo(control, end) => self.add_points(&[control, end]),
                        PathEl::CurveTo(first, second, end) => self.add_points(&[first, second, end]),
                        PathEl::ClosePath => {}
                    }
                }
            }
        }
    }
}

impl fmt::Write for State {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

impl DrawingKit for State {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        self.add(compute_style(style));
        self.add_primitive(shape);
        self.add_floats(context.transform.as_coeffs());
    }

    fn image(&mut self, image: &ImageBrush, context: &DrawContext) {
        self.add_image(image);
        self.add_primitive(Primitive::Rect(context.bounds));
        self.add_floats(context.transform.as_coeffs());
    }

    fn glyphs(&mut self, run: &GlyphRun, paint: PaintRef<'_>, context: &DrawContext) {
        self.add_paint(paint);
        for glyph in &run.glyphs {
            self.add(glyph.outline.id);
            self.add_floats((context.transform * run.glyph_transform(glyph)).as_coeffs());
        }
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        self.add("push layer");
        if let Some(clip) = clip {
            self.add_primitive(clip);
        }
        self.add_floats([opacity.into()]);
        self.add_floats(transform.as_coeffs());
    }

    fn pop_layer(&mut self) {
        self.add("pop layer");
    }
}
