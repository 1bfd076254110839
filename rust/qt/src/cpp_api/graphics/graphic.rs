use cxx_qt_lib::{QColor, QImage, QPointF, QRectF, QSizeF, QString};
use relais::files::get_image_link;
use relais::peniko::Fill;
use relais::scene::{Anchor, Arrow, Attachment, Clip, EdgeId, End, Geometry, Inherit, Kind, Scene, Stacking};
use relais::{Graphic, Node, Paint, Point, Size, Style};

use crate::bridge::graphic_api::ffi::*;
use crate::convert::scene_values::*;
use crate::convert::{FromQt, ToQt};
use crate::cpp_api::graphics::shapes::{resolve_point, resolve_style};
use crate::runtime::guard::call_or_default;
use crate::runtime::handles::resolve_graphic;
use crate::runtime::images::{image_from_file, image_from_qt};
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

#[inline]
pub fn with_graphic<T: Default>(id: Id, call: impl FnOnce(&Graphic) -> relais::Result<T>) -> T {
    call_on_stage(id, |qt| Ok(call(&resolve_graphic(qt, id)?)?))
}

#[inline]
pub fn edit_graphic(id: Id, call: impl FnOnce(&Graphic) -> relais::Result) -> bool {
    with_graphic(id, |graphic| call(graphic).map(|()| true))
}

/// As [`edit_graphic`], with a `value` whose conversion may fail.
fn convert_and_set<T>(
    id: Id,
    value: impl FnOnce(&QtStage) -> Result<T>,
    set: impl FnOnce(&Graphic, T) -> relais::Result,
) -> bool {
    call_on_stage(id, |qt| Ok(set(&resolve_graphic(qt, id)?, value(qt)?).map(|()| true)?))
}

pub fn graphic_is_valid(id: Id) -> bool {
    call_or_default(|| Ok(resolve_graphic(&*QtStage::find(id.stage)?, id)?.is_valid()))
}

pub fn graphic_kind(id: Id) -> GraphicKind {
    match with_graphic(id, |graphic| graphic.kind().map(Some)) {
        None => GraphicKind::None,
        Some(Kind::Rect) => GraphicKind::Rect,
        Some(Kind::Ellipse) => GraphicKind::Ellipse,
        Some(Kind::Line) => GraphicKind::Line,
        Some(Kind::Polyline) => GraphicKind::Polyline,
        Some(Kind::Polygon) => GraphicKind::Polygon,
        Some(Kind::Path) => GraphicKind::Path,
        Some(Kind::Marker) => GraphicKind::Marker,
        Some(Kind::Image) => GraphicKind::Image,
        Some(Kind::Picture) => GraphicKind::Custom,
        Some(Kind::Arrow) => GraphicKind::Arrow,
        Some(Kind::Group) => GraphicKind::Group,
        Some(Kind::Instance) => GraphicKind::Instance,
        Some(Kind::Text) => GraphicKind::Text,
    }
}

pub fn graphic_version(id: Id) -> u64 {
    with_graphic(id, Graphic::version)
}

pub fn graphic_position(id: Id) -> QPointF {
    with_graphic(id, |graphic| Ok(graphic.position()?.to_qt()))
}

pub fn graphic_set_position(id: Id, position: &QPointF) -> bool {
    edit_graphic(id, |graphic| graphic.set_position(Point::from_qt(position)))
}

pub fn graphic_move_by(id: Id, offset: &QPointF) -> bool {
    edit_graphic(id, |graphic| graphic.translate(Point::from_qt(offset).to_vec2()))
}

pub fn graphic_size(id: Id) -> QSizeF {
    with_graphic(id, |graphic| Ok(graphic.size()?.to_qt()))
}

pub fn graphic_set_size(id: Id, size: &QSizeF) -> bool {
    edit_graphic(id, |graphic| graphic.set_size(Size::from_qt(size)))
}

pub fn graphic_bounds(id: Id) -> QRectF {
    with_graphic(id, |graphic| graphic.bounds().map(rect_to_qt))
}

pub fn graphic_world_bounds(id: Id) -> QRectF {
    with_graphic(id, |graphic| graphic.world_bounds().map(rect_to_qt))
}

pub fn graphic_transform(id: Id) -> Matrix {
    with_graphic(id, |graphic| graphic.transform().map(Matrix::from))
}

pub fn graphic_set_transform(id: Id, transform: &Matrix) -> bool {
    convert_and_set(id, |_| transform.to_affine(), Graphic::set_transform)
}

pub fn graphic_world_transform(id: Id) -> Matrix {
    with_graphic(id, |graphic| graphic.world_transform().map(Matrix::from))
}

pub fn graphic_inherit(id: Id) -> i32 {
    with_graphic(id, |graphic| {
        graphic.inherit().map(|Inherit { scale, rotation }| i32::from(scale) | i32::from(rotation) << 1)
    })
}

pub fn graphic_set_inherit(id: Id, inherit: i32) -> bool {
    edit_graphic(id, |graphic| graphic.set_inherit(Inherit { scale: inherit & 1 != 0, rotation: inherit & 2 != 0 }))
}

pub fn graphic_points(id: Id) -> Vec<PointData> {
    with_graphic(id, |graphic| Ok(graphic.points()?.into_iter().map(|Point { x, y }| PointData { x, y }).collect()))
}

pub fn graphic_set_points(id: Id, points: &[PointData]) -> bool {
    edit_graphic(id, |graphic| graphic.set_points(&points_from(points)))
}

pub fn graphic_bind_points(id: Id, points: &[Id]) -> bool {
    let points = |qt: &QtStage| points.iter().map(|point| resolve_point(qt, *point)).collect::<Result<Vec<_>>>();
    convert_and_set(id, points, |graphic, points| graphic.bind_points(&points))
}

pub fn graphic_path(id: Id) -> PathData {
    with_graphic(id, |graphic| Ok(PathData::new(&get_outline(graphic)?, graphic.style()?.fill_rule)))
}

pub fn graphic_set_path(id: Id, path: &PathData) -> bool {
    edit_graphic(id, |graphic| {
        graphic.set_geometry(Geometry::Path(path.to_path().into()))?;
        let style = graphic.style()?;
        let fill_rule = fill_rule(path.odd_even);
        let keeps_style = style.fill_rule == fill_rule || graphic.used_style()?.is_some();
        if keeps_style { Ok(()) } else { graphic.set_style(Style { fill_rule, ..style }) }
    })
}

pub fn graphic_corner_radius(id: Id) -> f64 {
    with_graphic(id, get_corner_radius)
}

pub fn graphic_set_corner_radius(id: Id, radius: f64) -> bool {
    edit_graphic(id, |graphic| set_corner_radius(graphic, radius))
}

pub fn graphic_set_image(id: Id, image: &QImage, smooth: bool) -> bool {
    edit_graphic(id, |graphic| set_image(graphic, image_from_qt(image, smooth), get_image(graphic)?.1))
}

pub fn graphic_set_image_file(id: Id, path: &QString, linked: bool, smooth: bool) -> bool {
    convert_and_set(
        id,
        |_| image_from_file(path, linked, smooth),
        |graphic, image| set_image(graphic, image, get_image(graphic)?.1),
    )
}

pub fn graphic_image_link(id: Id) -> QString {
    with_graphic(id, |graphic| {
        let path = get_image_link(&get_image(graphic)?.0.image).unwrap_or_default();
        Ok(QString::from(&*path.to_string_lossy()))
    })
}

fn to_end_data(id: Id, end: End) -> EndData {
    match end {
        End::At(position) => EndData { position: position.to_qt(), ..EndData::default() },
        End::Point(point) => EndData { kind: EndKind::Point, id: id.sibling(point.to_bits()), ..EndData::default() },
        End::Graphic(graphic) => EndData { kind: EndKind::Graphic, id: id.sibling(graphic), ..EndData::default() },
    }
}

fn resolve_end(qt: &QtStage, end: &EndData) -> Result<End> {
    Ok(match end.kind {
        EndKind::Point => End::from(&resolve_point(qt, end.id)?),
        EndKind::Graphic => End::from(&resolve_graphic(qt, end.id)?),
        _ => End::At(Point::from_qt(&end.position)),
    })
}

pub fn resolve_arrow(qt: &QtStage, arrow: &ArrowData) -> Result<Geometry> {
    let from = resolve_end(qt, &arrow.from)?;
    let to = resolve_end(qt, &arrow.to)?;
    let head = TIPS.get_value(arrow.head.repr)?;
    let tail = TIPS.get_value(arrow.tail.repr)?;
    Ok(Geometry::Arrow(Box::new(Arrow { from, to, head, tail, tip_size: arrow.tip_size, gap: arrow.gap })))
}

pub fn graphic_arrow(id: Id) -> ArrowData {
    with_graphic(id, |graphic| {
        let Arrow { from, to, head, tail, tip_size, gap } = get_arrow(graphic)?;
        let head = ArrowTip { repr: TIPS.get_number(head) };
        let tail = ArrowTip { repr: TIPS.get_number(tail) };
        Ok(ArrowData { from: to_end_data(id, from), to: to_end_data(id, to), head, tail, tip_size, gap })
    })
}

pub fn graphic_set_arrow(id: Id, arrow: &ArrowData) -> bool {
    convert_and_set(id, |qt| resolve_arrow(qt, arrow), Graphic::set_geometry)
}

pub fn graphic_need_redraw(id: Id) -> bool {
    edit_graphic(id, Graphic::need_redraw)
}

pub fn graphic_style(id: Id) -> StyleData {
    with_graphic(id, |graphic| graphic.style().map(StyleData::from))
}

pub fn graphic_set_style(id: Id, style: &StyleData) -> bool {
    convert_and_set(id, |_| style.to_style(), Graphic::set_style)
}

pub fn graphic_use_style(id: Id, style: Id) -> bool {
    convert_and_set(id, |qt| resolve_style(qt, style), |graphic, style| graphic.use_style(&style))
}

pub fn graphic_set_fill(id: Id, paint: &PaintData) -> bool {
    convert_and_set(id, |_| paint.to_paint(), Graphic::set_fill)
}

pub fn graphic_set_stroke(id: Id, color: &QColor, width: f64) -> bool {
    edit_graphic(id, |graphic| graphic.set_stroke(Paint::from_qt(color), width))
}

pub fn graphic_set_pen(id: Id, pen: &PenData) -> bool {
    convert_and_set(id, |qt| pen.apply_to(resolve_graphic(qt, id)?.style()?), Graphic::set_style)
}

pub fn graphic_opacity(id: Id) -> f64 {
    with_graphic(id, |graphic| graphic.opacity().map(f64::from))
}

pub fn graphic_set_opacity(id: Id, opacity: f64) -> bool {
    edit_graphic(id, |graphic| graphic.set_opacity(opacity as f32))
}

pub fn graphic_clip(id: Id) -> PathData {
    with_graphic(id, |graphic| {
        let clip = graphic.clip()?.map(|clip| clip.primitive().to_path(PATH_TOLERANCE));
        Ok(PathData::new(&clip.unwrap_or_default(), Fill::NonZero))
    })
}

pub fn graphic_set_clip(id: Id, clip: &PathData) -> bool {
    edit_graphic(id, |graphic| graphic.set_clip((!clip.elements.is_empty()).then(|| Clip::Path(clip.to_path().into()))))
}

pub fn graphic_set_clip_rect(id: Id, clip: &QRectF) -> bool {
    edit_graphic(id, |graphic| graphic.set_clip(Some(Clip::Rect(rect_from_qt(clip)))))
}

pub fn graphic_is_visible(id: Id) -> bool {
    with_graphic(id, Graphic::is_visible)
}

pub fn graphic_set_visible(id: Id, visible: bool) -> bool {
    edit_graphic(id, |graphic| graphic.set_visible(visible))
}

pub fn graphic_is_pickable(id: Id) -> bool {
    with_graphic(id, Graphic::is_pickable)
}

pub fn graphic_set_pickable(id: Id, pickable: bool) -> bool {
    edit_graphic(id, |graphic| graphic.set_pickable(pickable))
}

pub fn graphic_layer(id: Id) -> i32 {
    with_graphic(id, Graphic::layer)
}

pub fn graphic_set_layer(id: Id, layer: i32) -> bool {
    edit_graphic(id, |graphic| graphic.set_layer(layer))
}

pub fn graphic_restack(id: Id, to: StackingStep) -> bool {
    let stacking = match to {
        StackingStep::Top => Ok(Stacking::Top),
        StackingStep::Bottom => Ok(Stacking::Bottom),
        StackingStep::Up => Ok(Stacking::Up),
        StackingStep::Down => Ok(Stacking::Down),
        StackingStep { repr } => Err(format!("restack(): `to` must be a Graphic::Stacking, got {repr}").into()),
    };
    convert_and_set(id, |_| stacking, Graphic::restack)
}

pub fn graphic_stack_above(id: Id, sibling: Id) -> bool {
    convert_and_set(id, |qt| Ok(Stacking::Above(resolve_graphic(qt, sibling)?.edge()?)), Graphic::restack)
}

pub fn graphic_attachment(id: Id) -> AttachmentData {
    with_graphic(id, |graphic| {
        let Some(Attachment { target, anchor, align, offset }) = graphic.attachment()? else {
            return Ok(AttachmentData::default());
        };
        let (is_along, anchor) = match anchor {
            Anchor::Bounds(point) => (false, point.to_qt()),
            Anchor::Along(fraction) => (true, QPointF::new(fraction, 0.0)),
        };
        let target = to_end_data(id, target);
        Ok(AttachmentData { is_attached: true, target, is_along, anchor, align: align.to_qt(), offset: offset.to_qt() })
    })
}

pub fn graphic_attach(id: Id, data: &AttachmentData) -> bool {
    let attachment = |qt: &QtStage| {
        let anchor =
            if data.is_along { Anchor::Along(data.anchor.x()) } else { Anchor::Bounds(Point::from_qt(&data.anchor)) };
        let align = Point::from_qt(&data.align);
        let offset = Point::from_qt(&data.offset).to_vec2();
        Ok(data.is_attached.then_some(Attachment { target: resolve_end(qt, &data.target)?, anchor, align, offset }))
    };
    convert_and_set(id, attachment, Graphic::attach)
}

pub fn graphic_node(id: Id) -> Id {
    with_graphic(id, |graphic| Ok(id.sibling(graphic.node()?.id())))
}

pub fn graphic_of_node(id: Id) -> Id {
    call_on_stage(id, |qt| {
        Ok(qt.stage.graphic_of(&Node::from_id(id.object)?).map(|graphic| id.sibling(graphic.id())).unwrap_or_default())
    })
}

pub fn graphic_dependents(id: Id) -> Vec<u64> {
    with_graphic(id, |graphic| Ok(graphic.followers()?.iter().map(|dependent| dependent.id().into()).collect()))
}

pub fn graphic_parent(id: Id) -> Id {
    with_graphic(id, |graphic| Ok(graphic.parent()?.map(|parent| id.sibling(parent.id())).unwrap_or_default()))
}

pub fn graphic_set_parent(id: Id, group: Id) -> bool {
    convert_and_set(id, |qt| resolve_graphic(qt, group), |graphic, group| graphic.set_parent(&group))
}

pub fn graphic_children(id: Id) -> Vec<u64> {
    with_graphic(id, |graphic| graphic.with_scene(|scene, id| Ok(scene.children(id)?.map(u64::from).collect())))
}

pub fn graphic_add_child(id: Id, child: Id) -> Id {
    call_on_stage(id, |qt| Ok(id.sibling(resolve_graphic(qt, id)?.add_child(&resolve_graphic(qt, child)?)?)))
}

pub fn graphic_remove(id: Id) -> bool {
    edit_graphic(id, Graphic::remove)
}

fn with_edge<T: Default>(id: Id, call: impl FnOnce(&mut Scene, EdgeId) -> relais::scene::Result<T>) -> T {
    call_on_stage(id, |qt| Ok(qt.stage.with_scene(|scene| call(scene, id.object.into()))?))
}

pub fn edge_parent(id: Id) -> Id {
    with_edge(id, |scene, edge| Ok(id.sibling(scene.edge_parent(edge)?)))
}

pub fn edge_child(id: Id) -> Id {
    with_edge(id, |scene, edge| Ok(id.sibling(scene.edge_child(edge)?)))
}

pub fn edge_transform(id: Id) -> Matrix {
    with_edge(id, |scene, edge| scene.edge_transform(edge).map(Matrix::from))
}

pub fn edge_set_transform(id: Id, transform: &Matrix) -> bool {
    call_on_stage(id, |_| {
        let transform = transform.to_affine()?;
        Ok(with_edge(id, |scene, edge| scene.set_edge_transform(edge, transform).map(|()| true)))
    })
}

pub fn edge_remove(id: Id) -> bool {
    with_edge(id, |scene, edge| scene.remove_edge(edge).map(|()| true))
}
