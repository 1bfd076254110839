#include "editing_fixture.h"

#include <QtCore/QFile>
#include <QtGui/QPainter>
#include <cstdio>

using namespace relais;

static constexpr int MaxStepCount = 10000;

int runSeeds(const std::function<QString(const RunParameters &)> &run) {
    const int firstSeed = qEnvironmentVariableIntValue("RELAIS_FIRST_SEED");
    const int seedCount = qEnvironmentVariable("RELAIS_SEED_COUNT", "100").toInt();
    int failureCount = 0;
    for (int seed = firstSeed; seed < firstSeed + seedCount; ++seed) {
        RunParameters parameters{seed, {}};
        QString failure = run(parameters);
        if (failure.isEmpty())
            continue;
        for (int index = RunParameters::OperationCount - 1; index >= 0; --index) {
            parameters.skippedOperations.set(index);
            if (const QString shorterFailure = run(parameters); shorterFailure.isEmpty())
                parameters.skippedOperations.reset(index);
            else
                failure = shorterFailure;
        }
        // Qt Test truncates long messages.
        std::fprintf(stderr, "FAILED %s\n\n", qUtf8Printable(failure));
        ++failureCount;
    }
    return failureCount;
}

static QImage paintView(View view) {
    QImage image(EditingFixture::ViewSize, EditingFixture::ViewSize, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::white);
    QPainter painter(&image);
    view.paint(painter);
    painter.end();
    return image;
}

bool EditingFixture::Proxy::lessThan(const QModelIndex &left, const QModelIndex &right) const {
    return std::pair(left.data(X).toDouble(), left.row()) < std::pair(right.data(X).toDouble(), right.row());
}

EditingFixture::EditingFixture(const RunParameters &parameters)
    : usesPlainEdits(parameters.seed % 4 >= 2), usesWithoutUndo(parameters.seed % 8 == 7), m_parameters(parameters),
      m_random(quint32(parameters.seed)) {
    m_source.setItemRoleNames({{X, "x"}, {Y, "y"}, {Fill, "fill"}, {Category, "category"}, {Note, "note"}});
    m_source.setColumnCount(2);
    for (int row = 0; row < 4; ++row)
        insertRow(row);
    m_proxy.setSourceModel(&m_source);
    m_proxy.setSortRole(X);
    m_proxy.setFilterRole(Category);
    configureProxy();
    if (parameters.seed % 3 == 0) {
        m_undoStack = std::make_unique<QUndoStack>();
        History(stage).setUndoStack(m_undoStack.get());
    }
    stage.onError(this, [this](const QString &message) { logError(message); });
    view = stage.attach(&m_host);
    view.setViewport({ViewSize, ViewSize}, 1);
}

int EditingFixture::drawIndex(int count) {
    const int index = m_random.bounded(count);
    m_log += ' ' + QString::number(index);
    return index;
}

void EditingFixture::logOperation(const QString &name, int depth) { m_log += '\n' + QString(2 * depth, ' ') + name; }

void EditingFixture::logError(const QString &message) {
    logDetail(message);
    if (message.contains("panic") || message.contains("TypeError") || message.contains("ReferenceError"))
        fail(message);
}

void EditingFixture::fail(const QString &message) {
    if (m_failure.isEmpty())
        m_failure = QString("seed %1 (%2, %3): %4\nOperations, with their random draws and errors:%5")
                        .arg(QString::number(m_parameters.seed), usesPlainEdits ? "plain edits" : "steps only",
                             m_undoStack ? "QUndoStack" : "own history", message, m_log);
}

void EditingFixture::begin() {
    stage.finishFrame();
    recordSave();
    recordLoad();
}

bool EditingFixture::nextOperation() {
    while (++m_operationIndex < RunParameters::OperationCount && m_failure.isEmpty()) {
        if (!m_parameters.skippedOperations.test(m_operationIndex)) {
            const quint32 seeds[] = {quint32(m_parameters.seed), quint32(m_operationIndex)};
            m_random = QRandomGenerator(seeds);
            return true;
        }
    }
    return false;
}

QString EditingFixture::getFilePath() const {
    static const QTemporaryDir directory;
    return directory.filePath("stage.json");
}

void EditingFixture::recordSave() {
    m_savedJson = stage.toJson();
    m_savedCommands = m_commands;
}

void EditingFixture::recordFileSave() {
    QFile file(getFilePath());
    m_hasSavedFile = file.open(QIODevice::ReadOnly);
    m_savedJson = file.readAll();
    m_savedCommands = m_commands;
}

void EditingFixture::toggleCommand(int id) {
    if (!m_commands.remove(id))
        m_commands.insert(id);
}

void EditingFixture::recordFileLoad() {
    recordFileSave();
    recordLoad();
}

void EditingFixture::recordLoad() {
    m_savedCommands = m_commands;
    m_initial = takeSnapshot();
    m_hasReconfiguredProxy = false;
}

void EditingFixture::insertRow(int row) {
    auto *item = new QStandardItem;
    item->setData(20.0 * drawIndex(4), X);
    item->setData(20.0 * drawIndex(4), Y);
    item->setData(QColor(Qt::green), Fill);
    item->setData(drawIndex(3) == 0 ? "hidden" : "shown", Category);
    item->setData(m_nextNote++, Note);
    m_source.insertRow(row, {item, new QStandardItem(QString("column 1 of %1").arg(m_nextNote))});
}

void EditingFixture::configureProxy() {
    const int configuration = drawIndex(4);
    m_proxy.sort(0, configuration & 1 ? Qt::DescendingOrder : Qt::AscendingOrder);
    m_proxy.setFilterRegularExpression(configuration & 2 ? "" : "^(?!hidden)");
}

void EditingFixture::sortOrFilterModel() {
    if (m_parameters.seed % 8 >= 2) {
        m_hasReconfiguredProxy = true;
        configureProxy();
    }
}

void EditingFixture::editModel() {
    const int row = drawIndex(m_source.rowCount() + 1);
    if (row == m_source.rowCount() || drawIndex(4) == 0)
        insertRow(row);
    else if (drawIndex(3) == 0)
        m_source.removeRow(row);
    else
        m_source.setData(m_source.index(row, 0), 20.0 * drawIndex(4), X);
}

bool EditingFixture::moveUndoStack() {
    if (!m_undoStack)
        return false;
    if (drawIndex(3) == 0)
        m_undoStack->setIndex(drawIndex(m_undoStack->count() + 1));
    else if (drawIndex(2) == 0)
        m_undoStack->undo();
    else
        m_undoStack->redo();
    return true;
}

EditingFixture::Snapshot EditingFixture::takeSnapshot() {
    QString model;
    for (int row = 0; row < m_source.rowCount(); ++row) {
        for (const int role : {X, Y, Fill, Category, Note})
            model += m_source.index(row, 0).data(role).toString() + ", ";
        model += m_source.index(row, 1).data().toString() + '\n';
    }
    return {stage.toJson(), model.toUtf8()};
}

void EditingFixture::compare(const QString &invariant, const QByteArray &actual, const QByteArray &expected) {
    if (actual == expected)
        return;
    const auto findMissingLines = [](const QByteArray &text, const QByteArray &other) {
        QByteArrayList lines = text.split('\n');
        for (const QByteArray &line : other.split('\n'))
            lines.removeOne(line);
        return QString::fromUtf8(lines.join('\n'));
    };
    const QString extra = findMissingLines(actual, expected), missing = findMissingLines(expected, actual);
    if (extra.isEmpty() && missing.isEmpty())
        fail(QString("%1\nActual:\n%2\nExpected:\n%3").arg(invariant, actual, expected));
    else
        fail(QString("%1\nUnexpected lines:\n%2\nMissing lines:\n%3").arg(invariant, extra, missing));
}

void EditingFixture::verifyClean() {
    const bool isClean = History(stage).isClean();
    const QByteArray json = stage.toJson();
    if (json.isEmpty())
        fail("toJson() failed: " + lastError());
    else if (usesWithoutUndo)
        return;
    else if (isClean && m_commands != m_savedCommands)
        fail("clean is true, but other commands are in effect than at the last save");
    else if (isClean)
        compare("clean is true, but the JSON differs from the saved JSON", json, m_savedJson);
    else if (json == m_savedJson && m_commands == m_savedCommands)
        fail("clean is false, but the JSON equals the saved JSON\n" + json);
}

void EditingFixture::verifyRepaint(View checkedView) {
    stage.finishFrame();
    const QImage incremental = paintView(checkedView);
    checkedView.requestRepaint();
    stage.finishFrame();
    if (incremental != paintView(checkedView))
        fail("the view differs from a full repaint\n" + stage.toJson());
}

void EditingFixture::verifyRoundTrip() {
    const QByteArray json = stage.toJson();
    Stage loaded;
    if (!loaded.loadJson(json))
        return fail("the saved JSON does not load: " + lastError());
    compare("the loaded JSON differs from the saved JSON", loaded.toJson(), json);
    const QRectF area(0, 0, ViewSize, ViewSize);
    const QImage image = Export(stage).setArea(area).toImage();
    if (image.isNull() || image != Export(loaded).setArea(area).toImage())
        fail("the loaded stage has different pixels\n" + json);
}

void EditingFixture::verifyHistory() {
    const History history(stage);
    const auto moveToEnd = [&](const QString &name, bool (History::*canMove)() const, bool (Stage::*move)()) {
        for (int stepCount = 0; (history.*canMove)() && m_failure.isEmpty(); ++stepCount) {
            logOperation(name + " '" + (name == "undo" ? history.undoText() : history.redoText()) + "'", 0);
            if (!(stage.*move)() && !usesPlainEdits)
                fail(name + "() returned false");
            if (stepCount == MaxStepCount)
                fail(name + "() does not terminate");
            verifyClean();
        }
    };
    moveToEnd("redo", &History::canRedo, &Stage::redo);
    const Snapshot final = takeSnapshot();
    moveToEnd("undo", &History::canUndo, &Stage::undo);
    if (usesPlainEdits)
        return;
    const Snapshot undone = takeSnapshot();
    compare("undoing all steps did not restore the model", undone.model, m_initial.model);
    if (!m_hasReconfiguredProxy)
        compare("undoing all steps did not restore the document", undone.json, m_initial.json);
    moveToEnd("redo", &History::canRedo, &Stage::redo);
    const Snapshot redone = takeSnapshot();
    compare("redoing all steps did not restore the model", redone.model, final.model);
    if (!m_hasReconfiguredProxy)
        compare("redoing all steps did not restore the document", redone.json, final.json);
}

void EditingFixture::verifyFinalState() {
    logOperation("final checks", 0);
    verifyRepaint(view);
    verifyClean();
    verifyRoundTrip();
    verifyHistory();
    verifyRepaint(view);
}
