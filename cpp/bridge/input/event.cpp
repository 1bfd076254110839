// Compiled with the bridge, since QML also needs this class in builds without CMake.
#include "event_access.h"

#include "relais-qt/src/bridge/event_api.cxx.h"

#include <stdexcept>
#include <string>

using namespace relaisqt;

namespace relais {
namespace {

const EventData &getData(const Event *event) { return EventAccess::data(*event); }
EventDetails getDetails(const Event *event) { return getData(event).details(); }
Event wrapEventData(rust::Box<EventData> data) { return EventAccess::fromSharedData(share(std::move(data))); }

Event makePointerEvent(PointerEventKind kind, QPointF position, Qt::MouseButton button, Qt::MouseButtons held) {
    return wrapEventData(event_pointer(kind, position, button, held.toInt()));
}

} // namespace

Event EventAccess::fromSharedData(std::shared_ptr<const void> data) {
    Event event(data.get(), nullptr, false);
    event.m_owner = std::move(data);
    return event;
}

EventData &EventAccess::getMutableData(Event &event) {
    if (!event.m_isWritable && event.m_owner.use_count() != 1) {
        event.m_owner = share(data(event).duplicate());
        event.m_data = event.m_owner.get();
    }
    return const_cast<EventData &>(data(event));
}

Event::Event() : Event(wrapEventData(event_blank())) {}

Event::Event(const Event &other) { *this = other; }

Event &Event::operator=(const Event &other) {
    m_owner = other.m_owner ? other.m_owner : share(getData(&other).duplicate());
    m_callOwner = other.m_callOwner || !other.m_call ? other.m_callOwner : share(EventAccess::call(other)->duplicate());
    m_data = m_owner.get();
    m_call = m_callOwner.get();
    m_isWritable = false;
    return *this;
}

Event Event::press(QPointF position, Qt::MouseButton button, Qt::MouseButtons others) {
    return makePointerEvent(PointerEventKind::Press, position, button, others | button);
}

Event Event::doubleClick(QPointF position, Qt::MouseButton button, Qt::MouseButtons others) {
    return makePointerEvent(PointerEventKind::DoubleClick, position, button, others | button);
}

Event Event::release(QPointF position, Qt::MouseButton button, Qt::MouseButtons others) {
    return makePointerEvent(PointerEventKind::Release, position, button, others);
}

Event Event::move(QPointF position, Qt::MouseButtons held) {
    return makePointerEvent(PointerEventKind::Move, position, Qt::NoButton, held);
}
Event Event::wheel(QPointF position, double angleDelta) { return wrapEventData(event_wheel(position, angleDelta)); }
Event Event::keyPress(const QString &key) { return wrapEventData(event_key(key, false)); }
Event Event::keyRelease(const QString &key) { return wrapEventData(event_key(key, true)); }
Event Event::internal(const QString &signalName) { return wrapEventData(event_internal(signalName)); }

Event Event::custom(const QString &className, const QVariantMap &attributes) {
    return wrapEventData(event_custom(className, attributes));
}

bool Event::registerClass(const QString &name, const QString &base, const QStringList &attributes) {
    return event_register_class(name, base, attributes);
}

QString Event::className() const { return getData(this).class_name(); }
QString Event::description() const { return getData(this).description(); }
QPointF Event::position() const { return getData(this).position(); }
QPointF Event::worldPosition() const { return getData(this).world_position(); }
double Event::worldZ() const { return getDetails(this).world_z; }
Qt::MouseButton Event::button() const { return Qt::MouseButton(getData(this).button()); }
Qt::MouseButtons Event::buttons() const { return Qt::MouseButtons::fromInt(getData(this).buttons()); }
Qt::KeyboardModifiers Event::modifiers() const { return Qt::KeyboardModifiers::fromInt(getData(this).modifiers()); }
quint64 Event::timestamp() const { return getDetails(this).timestamp; }
uint Event::pointerId() const { return getDetails(this).pointer; }
QString Event::key() const { return getData(this).key(); }
int Event::keyCode() const { return getDetails(this).key_code; }
bool Event::isAutoRepeat() const { return getDetails(this).is_auto_repeat; }
bool Event::isKeyRelease() const { return getDetails(this).is_key_release; }
QPointF Event::angleDelta() const { return getData(this).angle_delta(); }
QPointF Event::pixelDelta() const { return getData(this).pixel_delta(); }
QPoint Event::notches() const { return getDetails(this).notches; }
double Event::pressure() const { return getDetails(this).pressure; }
QPointF Event::tilt() const { return getDetails(this).tilt; }
bool Event::isEraser() const { return getDetails(this).is_eraser; }
QString Event::gesture() const { return getData(this).gesture_name(); }
double Event::scale() const { return getDetails(this).scale; }
double Event::rotation() const { return getDetails(this).rotation; }
QPointF Event::translation() const { return getDetails(this).translation; }
QString Event::signalName() const { return getData(this).signal_name(); }
QVariantMap Event::attributes() const { return getData(this).attributes(); }

QList<QPointF> Event::fingers() const {
    QList<QPointF> positions;
    for (const FingerData &finger : getData(this).fingers())
        positions.append(finger.position);
    return positions;
}

QVariantList Event::fingerVariants() const {
    const QList<QPointF> positions = fingers();
    return {positions.begin(), positions.end()};
}

void Event::setPosition(QPointF position) { EventAccess::getMutableData(*this).set_position(position); }
void Event::setModifiers(Qt::KeyboardModifiers held) { EventAccess::getMutableData(*this).set_modifiers(held.toInt()); }

void Event::setWorldPosition(WorldPoint position) {
    EventAccess::getMutableData(*this).set_world_position(position.x, position.y, position.z);
}

Event Event::withModifiers(Qt::KeyboardModifiers modifiers) const {
    Event changed = *this;
    changed.setModifiers(modifiers);
    return changed;
}

QString Event::name() const { return m_call ? EventAccess::call(*this)->name() : QString(); }
QVariantMap Event::params() const { return m_call ? EventAccess::call(*this)->params() : QVariantMap(); }
QObject *Event::window() const { return m_call ? EventAccess::call(*this)->receiver() : nullptr; }

Qt::KeyboardModifiers Event::heldModifiers() const {
    return m_call ? Qt::KeyboardModifiers::fromInt(EventAccess::call(*this)->held_modifiers()) : modifiers();
}

void Event::post(const Event &event) const {
    if (m_call)
        EventAccess::call(*this)->post(getData(&event));
}

void Event::setCursor(int shape) const {
    if (m_call)
        EventAccess::call(*this)->set_cursor(shape);
}

} // namespace relais

namespace relaisqt {

void callRewriter(const RewriteCallback &callback, EventData &data) {
    relais::Event event = relais::EventAccess::borrowMutable(data);
    callback.call(event);
    if (&relais::EventAccess::data(event) != &data)
        data.assign(relais::EventAccess::data(event));
}

void applyRewriteResult(const QVariant &result, EventData &event) {
    if (result.metaType() == QMetaType::fromType<relais::Event>()) {
        event.assign(relais::EventAccess::data(result.value<relais::Event>()));
    } else if (!result.isNull()) {
        const auto [x, y, z] = toWorldPoint(result);
        event.set_position({x, y});
    }
}

std::array<double, 3> toWorldPoint(const QVariant &result) {
    if (result.typeId() == QMetaType::QVector3D) {
        const auto point = result.value<QVector3D>();
        return {point.x(), point.y(), point.z()};
    }
    if (result.canConvert<QPointF>())
        return {result.toPointF().x(), result.toPointF().y(), 0};
    const QVariantMap members = result.toMap();
    if (!members.contains("x") || !members.contains("y"))
        throw std::runtime_error("the return value must be a point, a vector3d, or an object with x and y, got " +
                                 std::string(result.isValid() ? result.typeName() : "undefined"));
    return {members["x"].toDouble(), members["y"].toDouble(), members["z"].toDouble()};
}

::rust::Vec<std::size_t> toObjectAddresses(const QVariant &result) {
    ::rust::Vec<std::size_t> addresses;
    for (const QVariant &entry :
         result.canConvert<QVariantList>() ? result.value<QVariantList>() : QVariantList{result})
        if (!entry.isNull())
            addresses.push_back(reinterpret_cast<std::size_t>(entry.value<QObject *>()));
    return addresses;
}

} // namespace relaisqt
