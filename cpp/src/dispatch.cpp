#include <relais/observer.h>

#include "relais-qt/src/bridge/event_api.cxx.h"
#include "table_access.h"

#include <stdexcept>

using namespace relaisqt;

namespace relais {
namespace {

Outcome toOutcome(detail::Id view, std::uint64_t interactor, bool isLegacy) {
    return {interactor ? Interactor({view.stage, interactor}) : Interactor(), isLegacy};
}

void endRegistration(void *data, bool keep) {
    if (data)
        registration_end(rust::Box<RegistrationData>::from_raw(static_cast<RegistrationData *>(data)), keep);
}

} // namespace

View Event::view() const { return m_call ? View(EventAccess::call(*this)->view()) : View(); }
Interactor Event::interactor() const {
    return m_call ? Interactor(EventAccess::call(*this)->interactor()) : Interactor();
}
Node Event::node() const { return m_call ? Node(EventAccess::call(*this)->node()) : Node(); }

Outcome View::dispatch(const Event &event) const {
    const detail::Id view = id();
    const TakerData taker = view_dispatch(view, EventAccess::data(event));
    return toOutcome(view, taker.interactor, taker.is_legacy);
}

bool View::post(const Event &event) const { return view_post(id(), EventAccess::data(event)); }
QString View::explain(const Event &event) const { return view_explain(id(), EventAccess::data(event)); }
bool View::interrupt() const { return view_interrupt(id()); }
QStringList View::heldKeys() const { return view_held_keys(id()); }
bool View::setCursor(Qt::CursorShape shape) const { return view_set_cursor(id(), shape); }
bool View::unsetCursor() const { return view_set_cursor(id(), -1); }
bool View::setYUp(bool yUp) const { return view_set_y_up(id(), yUp); }

Interactor View::addTool(const Pattern &pattern, const Config &config) const {
    return Interactor(view_add_built_tool(id(), TableAccess::data(pattern), TableAccess::data(config)));
}

bool View::setRewriter(const QObject *context, Rewriter rewriter) const {
    return view_set_rewriter(id(), RewriteCallback::make(context, std::move(rewriter)));
}

bool View::setPicker(const QObject *context, Picker picker) const {
    if (!picker)
        return view_set_picker(id(), nullptr);
    auto pick = [stage = id().stage, picker = std::move(picker)](const QPointF &position,
                                                                 rust::Vec<std::uint64_t> &nodes) {
        for (const Node &node : picker(position)) {
            if (node && node.id().stage != stage)
                throw std::runtime_error("setPicker(): `picker` returned a node that belongs to another stage");
            if (node)
                nodes.push_back(node.id().object);
        }
    };
    return view_set_picker(id(), PickCallback::make(context, std::move(pick)));
}

bool View::setDisplayToWorld(const QObject *context, DisplayToWorld mapping) const {
    if (!mapping)
        return view_set_display_to_world(id(), nullptr);
    auto map = [mapping = std::move(mapping)](const QPointF &position, std::array<double, 3> &world) {
        const WorldPoint point = mapping(position);
        world = {point.x, point.y, point.z};
    };
    return view_set_display_to_world(id(), WorldCallback::make(context, std::move(map)));
}

Registration::operator bool() const { return m_data && static_cast<RegistrationData *>(m_data)->is_active(); }
void Registration::reset() { endRegistration(std::exchange(m_data, nullptr), false); }
void Registration::keep() { endRegistration(std::exchange(m_data, nullptr), true); }

Registration observe(Scope scope, const QObject *context, Observer observer) {
    auto notifyObserver = [observer = std::move(observer)](const Event &event, detail::Id view, std::uint64_t taker,
                                                           bool isLegacy) {
        observer(event, View(view), toOutcome(view, taker, isLegacy));
    };
    return TableAccess::wrap(relaisqt::observe(scope.id(), ObserverCallback::make(context, std::move(notifyObserver))));
}

Registration observeWith(Scope scope, Interactor interactor) {
    return TableAccess::wrap(observe_with(scope.id(), interactor.id()));
}

Registration observeExplanations(Scope scope, const QObject *context, std::function<void(const QString &)> observer) {
    return TableAccess::wrap(observe_explanations(scope.id(), MessageCallback::make(context, std::move(observer))));
}

} // namespace relais
