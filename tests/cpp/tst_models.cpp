// ModelShapes and the layer model on Qt's item models.
#include "model_support.h"

#include <QtCore/QIdentityProxyModel>
#include <QtCore/QItemSelectionModel>
#include <QtCore/QRandomGenerator>
#include <QtCore/QSortFilterProxyModel>
#include <QtGui/QUndoStack>
#include <QtTest/QAbstractItemModelTester>
#include <QtTest/QSignalSpy>

using namespace relais;

namespace {

/// A table that implements neither insertRows() nor removeRows().
struct FixedTable : QAbstractTableModel {
    QList<QVariantList> rows{{"a", 0, 20}, {"b", 10, 20}, {"c", 20, 20}};
    int readOnlyColumn = -1;
    /// Whether it signals every change as a reset.
    bool resets = false;

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : rows.size(); }
    int columnCount(const QModelIndex & = {}) const override { return 3; }
    QVariant data(const QModelIndex &index, int role) const override {
        return role == Qt::DisplayRole ? rows[index.row()][index.column()] : QVariant();
    }
    bool setData(const QModelIndex &index, const QVariant &value, int role) override {
        if (role == Qt::UserRole || index.column() == readOnlyColumn)
            return false;
        if (resets)
            return reset([&] { rows[index.row()][index.column()] = value; });
        rows[index.row()][index.column()] = value;
        Q_EMIT dataChanged(index, index);
        return true;
    }

    bool reset(const std::function<void()> &change) {
        beginResetModel();
        change();
        endResetModel();
        return true;
    }
    bool insertEmptyRows(int first, int count) {
        if (resets)
            return reset([&] { rows.insert(first, count, QVariantList(3)); });
        beginInsertRows({}, first, first + count - 1);
        rows.insert(first, count, QVariantList(3));
        endInsertRows();
        return true;
    }
    bool eraseRows(int first, int count) {
        if (resets)
            return reset([&] { rows.remove(first, count); });
        beginRemoveRows({}, first, first + count - 1);
        rows.remove(first, count);
        endRemoveRows();
        return true;
    }
};

struct InsertOnlyTable : FixedTable {
    bool insertRows(int first, int count, const QModelIndex &) override { return insertEmptyRows(first, count); }
};

struct RemoveOnlyTable : FixedTable {
    bool removeRows(int first, int count, const QModelIndex &) override { return eraseRows(first, count); }
};

struct ResizableTable : InsertOnlyTable {
    QVariant protectedName = "none";
    bool removeRows(int first, int count, const QModelIndex &) override {
        return rows[first][0] != protectedName && eraseRows(first, count);
    }
};

struct DerivedItem : QStandardItem {
    int payload = 7;
};

} // namespace

class TestModels : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void undoRestoresATreeRowBehindProxies() {
        Stage stage;
        const Errors errors(stage);
        QStandardItemModel tree;
        fillTable(tree, 4);
        tree.item(1)->appendRow({new QStandardItem("child"), new QStandardItem("value")});
        tree.item(1)->child(0)->appendRow(new QStandardItem("grandchild"));
        tree.item(1)->setData(5, Qt::UserRole);
        tree.item(1)->setEditable(false);
        const QString expected = formatRows(tree);
        QSortFilterProxyModel filter;
        filter.setSourceModel(&tree);
        filter.setFilterRegularExpression("[123]");
        filter.sort(0, Qt::DescendingOrder);
        QIdentityProxyModel identity;
        identity.setSourceModel(&filter);
        const ModelShapes shapes(stage.addGroup(), &identity, getColumnOptions());
        const Graphic shape = shapes.graphicAt(2);
        QVERIFY(deleteShapes(stage, {shapes.graphicAt(0), shape}));
        QCOMPARE(tree.rowCount(), 2);
        QVERIFY(stage.undo());
        QCOMPARE(formatRows(tree), expected);
        QCOMPARE(shapes.rowOf(shape), 2);
        QCOMPARE(errors.text(), "");
    }

    void undoRestoresAnItemOfADerivedClass() {
        Stage stage;
        QStandardItemModel table;
        fillTable(table);
        table.setItem(1, new DerivedItem);
        const ModelShapes shapes(stage.addGroup(), &table, getColumnOptions());
        QVERIFY(deleteShapes(stage, {shapes.graphicAt(1)}) && stage.undo());
        QVERIFY(dynamic_cast<DerivedItem *>(table.item(1)));
    }

    void undoRestoresRowsOfACustomModel_data() {
        QTest::addColumn<bool>("resets");
        QTest::newRow("row signals") << false;
        QTest::newRow("resets") << true;
    }

    void undoRestoresRowsOfACustomModel() {
        QFETCH(bool, resets);
        Stage stage;
        const Errors errors(stage);
        ResizableTable table;
        table.resets = resets;
        const QString expected = formatRows(table);
        const ModelShapes shapes(stage.addGroup(), &table, getColumnOptions());
        const QList<Graphic> original{shapes.graphicAt(0), shapes.graphicAt(1), shapes.graphicAt(2)};
        QVERIFY(commitMove(stage, original[2], {1, 1}) && deleteShapes(stage, original.first(2)));
        QCOMPARE(table.rows, (QList<QVariantList>{{"c", 21, 21}}));
        QVERIFY(stage.undo() && stage.undo());
        QCOMPARE(formatRows(table), expected);
        QCOMPARE((QList{shapes.graphicAt(0), shapes.graphicAt(1), shapes.graphicAt(2)}), original);
        QCOMPARE(errors.text(), "");
    }

    void aDeletionThatCannotBeUndoneIsRejected() {
        FixedTable fixed;
        InsertOnlyTable insertOnly;
        RemoveOnlyTable removeOnly;
        ResizableTable readOnlyName;
        readOnlyName.readOnlyColumn = 0;
        ResizableTable protectedRow;
        protectedRow.protectedName = "b";
        const std::pair<FixedTable *, const char *> cases[] = {{&fixed, "does not implement removeRows()"},
                                                               {&insertOnly, "does not implement removeRows()"},
                                                               {&removeOnly, "insertRows() returned false"},
                                                               {&readOnlyName, "\"b\" of role display in column 0"},
                                                               {&protectedRow, "removeRows() returned false"}};
        for (const auto &[table, cause] : cases) {
            Stage stage;
            const Errors errors(stage);
            const QString expected = formatRows(*table);
            const ModelShapes shapes(stage.addGroup(), table, getColumnOptions());
            const Graphic shape = shapes.graphicAt(1);
            QVERIFY(!deleteShapes(stage, {shape}));
            stage.frame();
            VERIFY_CONTAINS(errors.text(), cause);
            QCOMPARE(formatRows(*table), expected);
            QCOMPARE(shapes.graphicAt(1), shape);
            QVERIFY(Selection(stage).contains(shape) && !History(stage).canUndo());
        }
    }

    void aRowThatIsFilteredOutKeepsItsShapeAndItsSteps() {
        Stage stage;
        QStandardItemModel table;
        fillTable(table);
        const QString expected = formatRows(table);
        QSortFilterProxyModel filter;
        filter.setSourceModel(&table);
        const ModelShapes shapes(stage.addGroup(), &filter, getColumnOptions());
        const Graphic shape = shapes.graphicAt(0);
        const Graphic arrow = stage.addArrow(QPointF(90, 90), shape);
        QVERIFY(commitMove(stage, shape, {5, 5}));
        filter.setFilterFixedString("row 1");
        QVERIFY(!shape.isVisible() && shapes.rowOf(shape) == -1 && shapes.count() == 1);
        QVERIFY(stage.undo());
        QCOMPARE(formatRows(table), expected);
        table.item(0, 2)->setText("33");
        filter.setFilterFixedString("");
        QVERIFY(shape.isVisible() && shapes.rowOf(shape) == 0);
        QCOMPARE(shape.position(), QPointF(0, 33));
        QCOMPARE(shape.followers(), QList{arrow});
    }

    void shapesFollowTheSourceOfAProxy() {
        Stage stage;
        const Errors errors(stage);
        QStandardItemModel table;
        QSortFilterProxyModel sorted;
        sorted.sort(0, Qt::DescendingOrder);
        const Graphic group = stage.addGroup();
        const ModelShapes shapes(group, &sorted, getColumnOptions());
        sorted.setSourceModel(&table);
        fillTable(table, 4);
        sorted.sort(0, Qt::DescendingOrder);
        const Graphic shape = shapes.graphicAt(0);
        table.sort(1, Qt::DescendingOrder);
        table.removeRow(1);
        fillTable(table, 1);
        stage.frame();
        QCOMPARE(shapes.rowOf(shape), 0);
        QCOMPARE(group.children().size(), 4);
        for (int row = 0; row < 4; ++row) {
            QCOMPARE(shapes.graphicAt(row), group.children()[row]);
            QCOMPARE(shapes.graphicAt(row).position().x(), sorted.index(row, 1).data().toDouble());
        }
        QCOMPARE(errors.text(), "");
    }

    void aResetKeepsIdentityByKeyOrByUniqueData_data() {
        QTest::addColumn<QVariant>("keyRole");
        QTest::newRow("key") << QVariant(0);
        QTest::newRow("no key") << QVariant();
    }

    void aResetKeepsIdentityByKeyOrByUniqueData() {
        QFETCH(QVariant, keyRole);
        Stage stage;
        FixedTable table;
        ShapeOptions options = getColumnOptions();
        options.keyRole = keyRole;
        const ModelShapes shapes(stage.addGroup(), &table, options);
        const Graphic shape = shapes.graphicAt(0);
        QVERIFY(commitMove(stage, shape, {5, 0}));
        table.reset([&] { table.rows = {{"d", 5, 20}, {"a", 5, 44}}; });
        QCOMPARE(shapes.rowOf(shape), 1);
        QVERIFY(stage.undo());
        QCOMPARE(table.rows, (QList<QVariantList>{{"d", 5, 20}, {"a", 0, 44}}));
    }

    void newOptionsAndAReloadKeepTheShapes() {
        Stage stage;
        FixedTable table;
        ModelShapes shapes(stage.addGroup(), &table, getColumnOptions());
        const Graphic shape = shapes.graphicAt(1);
        ShapeOptions options;
        options.roles = {{"y", 1}};
        options.fill = Qt::blue;
        QVERIFY(shapes.setOptions(options));
        table.rows[1][1] = 11;
        shapes.reload();
        QCOMPARE(shapes.graphicAt(1), shape);
        QCOMPARE(shape.position(), QPointF(0, 11));
        QCOMPARE(shape.style().fill, QBrush(Qt::blue));
    }

    void labelsAndLoadsLeaveTheModelUnchanged() {
        Stage stage;
        const Errors errors(stage);
        QStandardItemModel table;
        fillTable(table);
        const QString expected = formatRows(table);
        const ModelShapes shapes(stage.root(), &table, getColumnOptions());
        Text::label(shapes.graphicAt(0), "label");
        stage.frame();
        const QByteArray json = stage.toJson();
        QVERIFY(stage.loadJson(json));
        stage.frame();
        QCOMPARE(stage.toJson(), json);
        QCOMPARE(shapes.graphicAt(0).followers().size(), 1);
        QVERIFY(stage.loadJson(Stage().toJson()));
        stage.frame();
        QCOMPARE(stage.root().children().size(), 3);
        QCOMPARE(formatRows(table), expected);
        QCOMPARE(errors.text(), "");
    }

    void missingRolesAndColumnsAreReported() {
        Stage stage;
        const Errors errors(stage);
        FixedTable table;
        ShapeOptions options;
        options.roles = {{"x", "posx"}, {"y", 3}};
        options.keyRole = "uid";
        const ModelShapes shapes(stage.addGroup(), &table, options);
        QCOMPARE(errors.size(), 1);
        VERIFY_CONTAINS(errors[0], "`roles` names the role \"posx\"");
        VERIFY_CONTAINS(errors[0], "`roles` names column 3");
        VERIFY_CONTAINS(errors[0], "`keyRole` names the role \"uid\"");
    }

    void adjacentRowsAreRemovedByOneCall() {
        Stage stage;
        QStandardItemModel table;
        fillTable(table, 2000);
        const Graphic group = stage.addGroup();
        const ModelShapes shapes(group, &table, getColumnOptions());
        const QSignalSpy removals(&table, &QAbstractItemModel::rowsRemoved);
        QVERIFY(deleteShapes(stage, group.children()));
        QCOMPARE(table.rowCount(), 0);
        QCOMPARE(removals.size(), 1);
    }

    void undoingRandomStepsRestoresTheDocumentAndTheModel() {
        for (int seed = 0; seed < std::max(100, qEnvironmentVariableIntValue("RELAIS_SEEDS")); ++seed) {
            QRandomGenerator random(seed);
            QUndoStack stack;
            Stage stage;
            const Errors errors(stage);
            History(stage).setUndoStack(&stack);
            QStandardItemModel standardTable;
            fillTable(standardTable, 6);
            standardTable.item(2)->appendRow(new QStandardItem("child"));
            ResizableTable customTable;
            QAbstractItemModel &table = seed % 2 ? static_cast<QAbstractItemModel &>(standardTable) : customTable;
            QSortFilterProxyModel proxy;
            proxy.setSourceModel(&table);
            proxy.setFilterKeyColumn(1);
            proxy.setFilterRegularExpression("^[^4]*$");
            proxy.sort(1);
            const Graphic group = stage.addGroup();
            const ModelShapes shapes(group, &proxy, getColumnOptions());
            const auto takeSnapshot = [&] {
                stage.frame();
                return formatRows(table) + stage.toJson();
            };
            QStringList snapshots{takeSnapshot()};
            for (int round = 0; round < 20; ++round) {
                const int action = random.bounded(6);
                if (action == 0) {
                    stack.undo();
                } else if (action == 1) {
                    stack.redo();
                } else {
                    const int oldIndex = stack.index();
                    Transaction transaction(stage, "Edit");
                    for (int count = random.bounded(1, 4); count > 0; --count)
                        editRandomly(stage, group, random);
                    QVERIFY(action == 2 ? transaction.rollBack() : transaction.commit());
                    if (stack.index() != oldIndex)
                        snapshots = snapshots.first(stack.index()) << takeSnapshot();
                }
                QVERIFY2(takeSnapshot() == snapshots[stack.index()],
                         qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
                QCOMPARE(shapes.count(), proxy.rowCount());
                for (int row = 0; row < proxy.rowCount(); ++row)
                    QCOMPARE(shapes.graphicAt(row).position().x(), proxy.index(row, 1).data().toDouble());
            }
            stack.setIndex(0);
            QCOMPARE(takeSnapshot(), snapshots.first());
            QCOMPARE(errors.text(), "");
        }
    }

    void restackingMovesTheRowsOfTheLayerModel() {
        Stage stage;
        QList<Graphic> graphics;
        for (int index = 0; index < 100; ++index)
            graphics.prepend(stage.addRect({0, 0, 10, 10}));
        const std::unique_ptr<QAbstractItemModel> model(createLayerModel(stage.root()));
        const QAbstractItemModelTester tester(model.get());
        const QSignalSpy moves(model.get(), &QAbstractItemModel::rowsMoved);
        QItemSelectionModel selection(model.get());
        selection.select(model->index(0, 0), QItemSelectionModel::Select);
        QVERIFY(model->moveRow({}, 0, {}, 4));
        QCOMPARE(moves.size(), 1);
        QCOMPARE(selection.selectedIndexes(), QModelIndexList{model->index(3, 0)});

        for (Graphic graphic : graphics)
            graphic.restack(Graphic::Stacking::Top);
        graphics[50].remove();
        stage.frame();
        QCOMPARE(selection.selectedIndexes(), QModelIndexList{model->index(98, 0)});
        QCOMPARE(layerGraphic(model->index(98, 0)), graphics[0]);
    }

private:
    static void editRandomly(Stage &stage, Graphic group, QRandomGenerator &random) {
        const QPointF position(10 * random.bounded(6), random.bounded(3));
        const QList<Graphic> children = group.children();
        const int action = children.isEmpty() ? 0 : random.bounded(8);
        if (action == 0) {
            stage.addRect({position, QSizeF(10, 10)}).setParent(group);
            return;
        }
        Graphic shape = children[random.bounded(int(children.size()))];
        if (action <= 3)
            shape.setPosition(position);
        else if (action <= 5)
            shape.remove();
        else if (action == 6)
            stage.addArrow(position, shape);
        else
            stage.frame();
    }
};

QTEST_MAIN(TestModels)
#include "tst_models.moc"
