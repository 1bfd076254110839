#include "paths.h"
#include "scene_values.h"

using namespace relaisqt;

namespace relais {

bool Graphic::isValid() const { return graphic_is_valid(id()); }
Graphic::Kind Graphic::kind() const { return graphic_kind(id()); }
quint64 Graphic::version() const { return graphic_version(id()); }

QPointF Graphic::position() const { return graphic_position(id()); }
bool Graphic::setPosition(QPointF position) const { return graphic_set_position(id(), position); }
bool Graphic::moveBy(QPointF offset) const { return graphic_move_by(id(), offset); }
QSizeF Graphic::size() const { return graphic_size(id()); }
bool Graphic::setSize(QSizeF size) const { return graphic_set_size(id(), size); }
QRectF Graphic::bounds() const { return graphic_bounds(id()); }
QRectF Graphic::worldBounds() const { return graphic_world_bounds(id()); }

QTransform Graphic::transform() const { return toQt(graphic_transform(id())); }
bool Graphic::setTransform(const QTransform &transform) const { return graphic_set_transform(id(), toData(transform)); }
QTransform Graphic::worldTransform() const { return toQt(graphic_world_transform(id())); }
Graphic::Inherit Graphic::inherit() const { return Inherit(graphic_inherit(id())); }
bool Graphic::setInherit(Inherit inherit) const { return graphic_set_inherit(id(), inherit); }

QPolygonF Graphic::points() const {
    QPolygonF points;
    for (const PointData &point : graphic_points(id()))
        points.append({point.x, point.y});
    return points;
}

bool Graphic::setPoints(const QPolygonF &points) const { return graphic_set_points(id(), pointsOf(points)); }

bool Graphic::bindPoints(const QList<SharedPoint> &points) const {
    const std::vector<detail::Id> ids = collectIds(points);
    return graphic_bind_points(id(), {ids.data(), ids.size()});
}

QPainterPath Graphic::path() const { return toQt(graphic_path(id())); }
bool Graphic::setPath(const QPainterPath &path) const { return graphic_set_path(id(), toData(path)); }
double Graphic::radius() const { return graphic_corner_radius(id()); }
bool Graphic::setRadius(double radius) const { return graphic_set_corner_radius(id(), radius); }
bool Graphic::setArrow(const Arrow &arrow) const { return graphic_set_arrow(id(), toData(arrow)); }
bool Graphic::needRedraw() const { return graphic_need_redraw(id()); }

bool Graphic::setImage(const QImage &image, Qt::TransformationMode mode) const {
    return graphic_set_image(id(), image, mode == Qt::SmoothTransformation);
}

bool Graphic::setImageFile(const QString &path, ImageStorage storage, Qt::TransformationMode mode) const {
    return graphic_set_image_file(id(), path, storage == ImageStorage::Linked, mode == Qt::SmoothTransformation);
}

bool Graphic::setImageFile(const QUrl &url, ImageStorage storage, Qt::TransformationMode mode) const {
    return setImageFile(localPath(url), storage, mode);
}

QString Graphic::imageLink() const { return graphic_image_link(id()); }

Arrow Graphic::arrow() const {
    const ArrowData arrow = graphic_arrow(id());
    return {toQt(arrow.from), toQt(arrow.to), arrow.head, arrow.tail, arrow.tip_size, arrow.gap};
}

Style Graphic::style() const { return toQt(graphic_style(id())); }
bool Graphic::setStyle(const Style &style) const { return graphic_set_style(id(), toData(style)); }
bool Graphic::useStyle(SharedStyle style) const { return graphic_use_style(id(), style.id()); }
bool Graphic::setFill(const QBrush &brush) const { return graphic_set_fill(id(), toData(brush)); }
bool Graphic::setStroke(const QColor &color, double width) const { return graphic_set_stroke(id(), color, width); }
bool Graphic::setStroke(const QPen &pen) const { return graphic_set_pen(id(), toData(pen)); }
double Graphic::opacity() const { return graphic_opacity(id()); }
bool Graphic::setOpacity(double opacity) const { return graphic_set_opacity(id(), opacity); }
QPainterPath Graphic::clip() const { return toQt(graphic_clip(id())); }
bool Graphic::setClip(const QRectF &clip) const { return graphic_set_clip_rect(id(), clip); }

bool Graphic::setClip(const QPainterPath &clip) const { return graphic_set_clip(id(), toData(clip)); }

bool Graphic::isVisible() const { return graphic_is_visible(id()); }
bool Graphic::setVisible(bool visible) const { return graphic_set_visible(id(), visible); }
bool Graphic::isPickable() const { return graphic_is_pickable(id()); }
bool Graphic::setPickable(bool pickable) const { return graphic_set_pickable(id(), pickable); }
int Graphic::layer() const { return graphic_layer(id()); }
bool Graphic::setLayer(int layer) const { return graphic_set_layer(id(), layer); }
bool Graphic::restack(Stacking to) const { return graphic_restack(id(), to); }
bool Graphic::stackAbove(Graphic sibling) const { return graphic_stack_above(id(), sibling.id()); }

bool Graphic::attach(const Attachment &attachment) const {
    const double *along = std::get_if<double>(&attachment.anchor);
    const QPointF anchor = along ? QPointF(*along, 0) : std::get<QPointF>(attachment.anchor);
    return graphic_attach(id(),
                          {true, toData(attachment.target), bool(along), anchor, attachment.align, attachment.offset});
}

bool Graphic::detach() const { return graphic_attach(id(), {}); }

std::optional<Attachment> Graphic::attachment() const {
    const AttachmentData data = graphic_attachment(id());
    Attachment attachment{toQt(data.target), data.anchor, data.align, data.offset};
    if (data.is_along)
        attachment.anchor = data.anchor.x();
    return data.is_attached ? std::optional(attachment) : std::nullopt;
}

Node Graphic::node() const { return Node(graphic_node(id())); }
Graphic Node::graphic() const { return Graphic(graphic_of_node(id())); }
QList<Graphic> Graphic::followers() const { return handles<QList<Graphic>>(id(), graphic_dependents(id())); }
Graphic Graphic::parent() const { return Graphic(graphic_parent(id())); }
bool Graphic::setParent(Graphic group) const { return graphic_set_parent(id(), group.id()); }
QList<Graphic> Graphic::children() const { return handles<QList<Graphic>>(id(), graphic_children(id())); }
Edge Graphic::addChild(Graphic child) const { return Edge(graphic_add_child(id(), child.id())); }
bool Graphic::remove() const { return graphic_remove(id()); }

QList<Graphic> Graphic::addShapes(const QList<BasicShape> &shapes) const {
    return handles<QList<Graphic>>(id(), graphic_add_shapes(id(), shapes));
}

Graphic Edge::parent() const { return Graphic(edge_parent(id())); }
Graphic Edge::child() const { return Graphic(edge_child(id())); }
QTransform Edge::transform() const { return toQt(edge_transform(id())); }
bool Edge::setTransform(const QTransform &transform) const { return edge_set_transform(id(), toData(transform)); }
bool Edge::remove() const { return edge_remove(id()); }

quint64 SharedPoint::version() const { return point_version(id()); }
QPointF SharedPoint::position() const { return point_position(id()); }
bool SharedPoint::setPosition(QPointF position) const { return point_set_position(id(), position); }
bool SharedPoint::release() const { return point_release(id()); }

quint64 SharedStyle::version() const { return style_version(id()); }
Style SharedStyle::style() const { return toQt(style_value(id())); }
bool SharedStyle::setStyle(const Style &style) const { return style_set_value(id(), toData(style)); }
bool SharedStyle::release() const { return style_release(id()); }

} // namespace relais
