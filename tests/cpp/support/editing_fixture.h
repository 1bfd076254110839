#pragma once

#include "support.h"

#include <QtCore/QRandomGenerator>
#include <QtCore/QSortFilterProxyModel>
#include <QtCore/QTemporaryDir>
#include <QtGui/QStandardItemModel>
#include <QtGui/QUndoStack>
#include <QtGui/QWindow>
#include <bitset>

/// Identifies one run. Each operation has its own random sequence, so that skipping one leaves the others as they are.
struct RunParameters {
    static constexpr int OperationCount = 20;

    int seed = 0;
    std::bitset<OperationCount> skippedOperations;
};

/// Calls `run` for RELAIS_SEED_COUNT (100) seeds from RELAIS_FIRST_SEED (0), and returns the number of failed seeds.
/// `run` returns EditingFixture::getFailure(). A failure is printed without the operations that it does not need.
int runSeeds(const std::function<QString(const RunParameters &)> &run);

/// The state of one run of a random editing test, and its invariants. The C++ test and the QML test share it.
///
/// A run calls begin(), then one operation and verifyClean() after each nextOperation(), then verifyFinalState().
class EditingFixture : public QObject {
    Q_OBJECT
    Q_PROPERTY(QObject *stage READ getQmlStage CONSTANT)
    Q_PROPERTY(QAbstractItemModel *model READ getModel CONSTANT)
    Q_PROPERTY(bool usesPlainEdits MEMBER usesPlainEdits CONSTANT)
    Q_PROPERTY(bool usesWithoutUndo MEMBER usesWithoutUndo CONSTANT)

public:
    static constexpr int ViewSize = 96;

    explicit EditingFixture(const RunParameters &parameters);

    QObject *getQmlStage() { return stage.qmlObject(); }
    QAbstractItemModel *getModel() { return &m_proxy; }

    /// Returns an integer in [0, count), and appends it to the log.
    Q_INVOKABLE int drawIndex(int count);
    Q_INVOKABLE void logOperation(const QString &name, int depth);
    Q_INVOKABLE void logDetail(const QString &detail) { m_log += " [" + detail + ']'; }
    /// Random calls are often invalid, so errors are expected. A panic or a JavaScript error fails the run.
    void logError(const QString &message);
    /// Empty if no invariant has failed. Otherwise the seed, the first failure and the operations.
    Q_INVOKABLE QString getFailure() const { return m_failure; }
    Q_INVOKABLE void fail(const QString &message);

    /// Takes the scene that has been built as the saved state and as the state that undoing all steps must restore.
    Q_INVOKABLE void begin();
    /// Returns false after the last operation or a failure.
    Q_INVOKABLE bool nextOperation();
    Q_INVOKABLE QString getFilePath() const;
    /// Call these after a successful markClean(), save(), loadJson(getSavedJson()) and load().
    Q_INVOKABLE void recordSave();
    Q_INVOKABLE void recordFileSave();
    Q_INVOKABLE void recordLoad();
    Q_INVOKABLE void recordFileLoad();
    Q_INVOKABLE QString getSavedJson() const { return QString::fromUtf8(m_savedJson); }
    Q_INVOKABLE bool hasSavedFile() const { return m_hasSavedFile; }

    /// A command stands for data outside the stage, so `clean` also requires the same commands as at the last save.
    Q_INVOKABLE int createCommandId() { return m_nextCommandId++; }
    Q_INVOKABLE void toggleCommand(int id);

    Q_INVOKABLE void sortOrFilterModel();
    /// Edits the source model as an application would, which is no undo step.
    Q_INVOKABLE void editModel();
    /// Calls undo(), redo() or setIndex() on the QUndoStack. Returns false if this run has none.
    Q_INVOKABLE bool moveUndoStack();
    Q_INVOKABLE void runFrame() { stage.finishFrame(); }

    Q_INVOKABLE void verifyClean();
    Q_INVOKABLE void verifyFinalState();
    void verifyRepaint(relais::View view);

    /// Whether edits are also made outside steps, and inside withoutUndo.
    bool usesPlainEdits, usesWithoutUndo;

private:
    enum Role { X = Qt::UserRole + 1, Y, Fill, Category, Note };

    /// Sorts by a role that shapes edit. Ties are resolved by source row, so that equal models have equal orders.
    struct Proxy : QSortFilterProxyModel {
        bool lessThan(const QModelIndex &left, const QModelIndex &right) const override;
    };

    struct Snapshot {
        QByteArray json, model;
    };

    void insertRow(int row);
    void configureProxy();
    Snapshot takeSnapshot();
    void compare(const QString &invariant, const QByteArray &actual, const QByteArray &expected);
    void verifyRoundTrip();
    void verifyHistory();

    RunParameters m_parameters;
    int m_operationIndex = -1;
    QRandomGenerator m_random;
    QString m_log, m_failure;
    QStandardItemModel m_source;
    Proxy m_proxy;
    /// Changing the sort order or the filter edits the document, but not the model, outside a step.
    bool m_hasReconfiguredProxy = false;
    int m_nextNote = 0;
    std::unique_ptr<QUndoStack> m_undoStack;
    QWindow m_host;
    QByteArray m_savedJson;
    QSet<int> m_commands, m_savedCommands;
    int m_nextCommandId = 0;
    bool m_hasSavedFile = false;
    Snapshot m_initial;

public:
    // Declared last, so that it is destroyed before the objects that it uses.
    relais::Stage stage;
    relais::View view;
};
