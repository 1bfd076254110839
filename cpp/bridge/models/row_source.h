#pragma once

#include "exceptions.h"

#include <QtCore/QObject>
#include <QtCore/QVariant>
#include <cstdint>
#include <memory>
#include <rust/cxx.h>

class QAbstractItemModel;
class QJSEngine;
class QJSValue;

namespace relaisqt {

struct RowCell;
enum class CellKind : std::uint8_t;

/// A QAbstractItemModel, a ListModel or a JavaScript array as Rust's `RowModel`, which documents the methods.
///
/// A role is an index into the list given to setRoles(). A method that fails throws the cause.
class RowSource : public QObject {
public:
    /// `roles` has the model's name or column for each role, followed by that of the key. Bit `n` of `explicitRoles`
    /// is set if the application chose entry `n`, which the model must then have.
    void setRoles(const QVariantList &roles, std::uint32_t explicitRoles) const;
    void validateRoles() const;
    /// Reads all rows again.
    virtual void reload() const = 0;

    virtual int rowCount() const = 0;
    virtual bool hasRole(int role) const = 0;
    virtual bool readsMissingAsZero() const { return false; }
    /// A value that cannot be converted to `kind` is returned as text.
    RowCell getCell(int row, int role, CellKind kind) const;
    void setCell(int row, int role, const RowCell &cell) const;
    virtual QVariant saveCell(int row, int role) const = 0;
    virtual void restoreCell(int row, int role, const QVariant &saved) const = 0;
    virtual void submit() const = 0;

    virtual QVariantList removeRows(int first, int count) const = 0;
    virtual bool supportsRanges() const { return true; }
    virtual void restoreRows(int first, const QVariantList &removed) const = 0;
    virtual bool isMarkedRemoved(int) const { return false; }
    virtual void unmarkRemoved(int, const QVariant &) const {}
    /// `cells` has one entry for each role.
    void appendRow(::rust::Slice<const RowCell> cells) const;

    /// Empty if the row has no key.
    QString getKey(int row) const;
    /// 0 if the row has no other data.
    virtual std::uint64_t hashOtherData(int row) const = 0;
    /// Returns false if all rows are displayed in order.
    virtual bool getDisplayedRows(::rust::Vec<std::size_t> &) const { return false; }

protected:
    const QVariantList &roles() const { return m_roles; }
    int keyRole() const { return int(m_roles.size()) - 1; }

    /// Called when roles() has changed.
    virtual void resolveRoles() const = 0;
    virtual QVariant getValue(int row, int role) const = 0;
    virtual void setValue(int row, int role, const QVariant &value) const = 0;
    /// `values` has an entry for each role, which is invalid if the row is not to have it.
    virtual void appendValues(const QVariantList &values) const = 0;

private:
    // The bridge holds a source by a shared reference, since its methods re-enter Rust.
    mutable QVariantList m_roles;
    mutable std::uint32_t m_explicitRoles = 0;
};

/// A source that notifies `binding` of changes to `model`. Call setRoles() before any other method.
///
/// `owner` is the QML object that was given the model, if any. Throws if `model` has an unsupported type.
std::unique_ptr<RowSource> createRowSource(const QVariant &model, QObject *owner, std::uint64_t binding);

std::unique_ptr<RowSource> createItemRowSource(QAbstractItemModel *model, std::uint64_t binding);
std::unique_ptr<RowSource> createArrayRowSource(const QJSValue &array, QJSEngine *engine, std::uint64_t binding);

/// A deep copy of what a JavaScript value or a nested ListModel holds. Any other value is returned as it is.
QVariant toPlainValue(const QVariant &value);

/// A colour as its name and a polygon as a list of `{x, y}`, as JavaScript and a ListModel's fixed role types expect.
QVariant toScriptForm(const QVariant &value);

[[noreturn]] void throwError(const QString &message);

} // namespace relaisqt
