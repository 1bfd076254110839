#include <relais/view.h>

#include "scene_values.h"

using namespace relaisqt;

namespace relais {
namespace {

QList<Hit> toHits(detail::Id view, const HitList &hitList) {
    const HitData *data = hitList.hits.data();
    const std::uint64_t *edges = hitList.edges.data();
    QList<Hit> hits(hitList.hits.size());
    for (Hit &hit : hits) {
        hit.graphic = Graphic({view.stage, data->graphic});
        hit.distance = data->distance;
        for (const std::uint64_t *end = edges + data++->depth; edges != end; ++edges)
            hit.path.emplace_back(detail::Id{view.stage, *edges});
    }
    return hits;
}

} // namespace

Graphic View::root() const { return Graphic(view_root(id())); }
bool View::setRoot(Graphic root) const { return view_set_root(id(), root.id()); }
double View::rotation() const { return view_rotation(id()); }
bool View::setRotation(double degrees) const { return view_set_rotation(id(), degrees); }
bool View::panBy(QPointF offset) const { return view_pan_by(id(), offset); }
bool View::centerOn(QPointF world) const { return view_center_on(id(), world); }
bool View::zoomBy(double factor, QPointF pivot) const { return view_zoom_by(id(), factor, pivot); }
bool View::fit(double margin) const { return fitRect(root().bounds(), margin); }
bool View::fitRect(const QRectF &world, double margin) const { return view_fit(id(), world, margin); }

Hit View::pick(QPointF position, double tolerance) const {
    return toHits(id(), view_pick(id(), position, tolerance, PickKind::Topmost)).value(0);
}

Hit View::pickNearest(QPointF position, double tolerance) const {
    return toHits(id(), view_pick(id(), position, tolerance, PickKind::Nearest)).value(0);
}

QList<Hit> View::pickAll(QPointF position, double tolerance) const {
    return toHits(id(), view_pick(id(), position, tolerance, PickKind::All));
}

QList<Hit> View::pickRect(const QRectF &rect, Qt::ItemSelectionMode mode) const {
    return toHits(id(), view_pick_rect(id(), rect, mode));
}

QList<Hit> View::pickPolygon(const QPolygonF &polygon, Qt::ItemSelectionMode mode) const {
    return toHits(id(), view_pick_polygon(id(), pointsOf(polygon), mode));
}

QList<Allocation> View::allocations(Graphic graphic, int limit) const {
    QList<Allocation> allocations;
    for (const AllocationData &data : view_allocations(id(), graphic.id(), std::max(limit, 0)))
        allocations.append({handles<EdgePath>(id(), data.path), toQt(data.transform), data.bounds});
    return allocations;
}

QList<QRectF> View::damage() const {
    QList<QRectF> rects;
    for (const RectData &damaged : view_damage(id()))
        rects.append(damaged.rect);
    return rects;
}

Traversal View::traverse(Traversal::Order order) const { return {id(), order}; }

struct Traversal::State {
    detail::Id view;
    rust::Box<TraversalState> traversal;
    VisitData visit;
};

Traversal::Traversal(detail::Id view, Order order)
    : m_state(new State{view, view_traverse(view, order == BreadthFirst), {}}) {}
Traversal::Traversal(Traversal &&) noexcept = default;
Traversal &Traversal::operator=(Traversal &&) noexcept = default;
Traversal::~Traversal() = default;

bool Traversal::next() { return (m_state->visit = traversal_next(*m_state->traversal)).graphic != 0; }
void Traversal::skipChildren() { traversal_skip_children(*m_state->traversal); }
bool Traversal::isComplete() const { return traversal_is_complete(*m_state->traversal); }
Graphic Traversal::graphic() const { return Graphic({m_state->view.stage, m_state->visit.graphic}); }
int Traversal::depth() const { return int(m_state->visit.depth); }
EdgePath Traversal::path() const { return handles<EdgePath>(m_state->view, traversal_path(*m_state->traversal)); }
QTransform Traversal::transform() const { return toQt(m_state->visit.transform); }
QRectF Traversal::bounds() const { return m_state->visit.bounds; }

} // namespace relais
