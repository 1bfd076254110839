#pragma once

#include <QtCore/QPointer>
#include <QtCore/QVariant>
#include <QtQml/QQmlListProperty>
#include <QtQml/QQmlParserStatus>
#include <QtQml/qqmlregistration.h>

namespace relaisqt {

/// A list property's storage. Objects that are destroyed leave null entries, which readers skip.
struct ObjectList : QList<QPointer<QObject>> {
    /// Called with the object that was appended, or with null after any other edit.
    using Edited = void (*)(QObject *owner, QObject *appended);
    Edited edited = nullptr;
};

QQmlListProperty<QObject> objectListProperty(QObject *owner, ObjectList &objects, ObjectList::Edited edited);

/// The base of our QML types, with what cxx-qt cannot declare: a default property and the parser's callbacks.
class QmlObject : public QObject, public QQmlParserStatus {
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QQmlListProperty<QObject> data READ data CONSTANT)
    Q_CLASSINFO("DefaultProperty", "data")
    QML_ANONYMOUS

public:
    explicit QmlObject(QObject *parent = nullptr) : QObject(parent) {}

    QQmlListProperty<QObject> data();

    /// Called for each object that is declared inside this one, in order.
    virtual void childDeclared(QObject *) {}
    void classBegin() override { notifyChangedProperties(*this, m_notifiedValues); }
    void componentComplete() override;

    /// Emits the change signal of each property that differs from the last call. A handler may delete the object.
    void notifyChanges() const { notifyChangedProperties(*this, m_notifiedValues); }

    static void notifyChangedProperties(const QObject &object, QVariantList &notifiedValues);

    /// Whether `type` is a C++ type of this module, as opposed to one that Qt or a QML file declares.
    static bool isBuiltInType(const QMetaObject *type);

    /// Whether destroy() or deleteLater() has been called. QObject has no accessor for this flag of qobject.h.
    bool isDeletionPending() const { return d_ptr->deleteLaterCalled; }
    void scheduleDeletion() const { const_cast<QmlObject *>(this)->deleteLater(); }
    void cancelDeletion() const;

private:
    ObjectList m_data;
    mutable QVariantList m_notifiedValues;
};

} // namespace relaisqt
