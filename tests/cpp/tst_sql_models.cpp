// ModelShapes on a QSqlTableModel with an in-memory SQLite database.
#include "model_support.h"

#include <QtSql/QSqlDatabase>
#include <QtSql/QSqlQuery>
#include <QtSql/QSqlTableModel>

using namespace relais;

namespace {

/// More than one fetch of 256 rows.
constexpr int recordCount = 600;

QString formatDatabase() {
    QString text;
    for (QSqlQuery query("select * from points order by id"); query.next(); text += '\n')
        for (int column = 0; column < 4; ++column)
            QDebug(&text) << query.value(column);
    return text;
}

int countRecords(const QString &condition = "1") {
    QSqlQuery query("select count(*) from points where " + condition);
    return query.next() ? query.value(0).toInt() : -1;
}

struct PointTable : QSqlTableModel {
    explicit PointTable(EditStrategy strategy = OnRowChange) {
        setTable("points");
        setEditStrategy(strategy);
        select();
    }
};

} // namespace

class TestSqlModels : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE");
        database.setDatabaseName(":memory:");
        QVERIFY(database.open());
        QVERIFY(QSqlQuery().exec("create table points (id integer primary key, x real, y real, note text)"));
        for (int id = 0; id < recordCount; ++id)
            QVERIFY(QSqlQuery().exec(
                QString("insert into points values (%1, %1, null, %2)").arg(id).arg(id % 2 ? "'odd'" : "null")));
    }

    void cleanup() { QSqlDatabase::removeDatabase(QSqlDatabase::defaultConnection); }

    void deletionIsRejectedIfTheModelLacksAColumn() {
        PointTable table;
        QVERIFY(table.removeColumn(3) && table.select());
        Stage stage;
        Errors errors(stage);
        ShapeOptions options;
        options.roles = {{"x", 1}};
        const ModelShapes shapes(stage.addGroup(), &table, options);
        const QString before = formatDatabase();
        Transaction transaction(stage, "Delete");
        shapes.graphicAt(1).remove();
        QVERIFY(!transaction.commit());
        VERIFY_CONTAINS(errors.text(), "lacks the column \"note\"");
        QCOMPARE(formatDatabase(), before);
    }

    void stepsAreWrittenAndUndoneExactly_data() {
        QTest::addColumn<int>("strategy");
        QTest::newRow("OnFieldChange") << int(QSqlTableModel::OnFieldChange);
        QTest::newRow("OnRowChange") << int(QSqlTableModel::OnRowChange);
    }

    void stepsAreWrittenAndUndoneExactly() {
        QFETCH(int, strategy);
        const QString expected = formatDatabase();
        Stage stage;
        const Errors errors(stage);
        PointTable table{QSqlTableModel::EditStrategy(strategy)};
        const Graphic group = stage.addGroup();
        const ModelShapes shapes(group, &table, getColumnOptions());
        const QList<Graphic> original = group.children();
        QCOMPARE(original.size(), recordCount);

        Transaction transaction(stage, "Edit");
        original[0].setPosition({70, 80});
        original[500].setPosition({90, 80});
        original[1].remove();
        original[2].remove();
        original[400].remove();
        stage.addRect({5, 80, 10, 10}).setParent(group);
        QVERIFY(transaction.commit());
        QCOMPARE(countRecords("y = 80"), 3);
        QCOMPARE(countRecords(), recordCount - 2);
        QCOMPARE(table.rowCount(), recordCount - 2);
        const QString edited = formatDatabase();

        QVERIFY(stage.undo());
        QCOMPARE(formatDatabase(), expected);
        QCOMPARE(group.children(), original);
        QCOMPARE(shapes.rowOf(original[400]), 400);
        QVERIFY(stage.redo());
        QCOMPARE(formatDatabase(), edited);
        QCOMPARE(errors.text(), "");
    }

    void aManualSubmitIsLeftToTheApplication() {
        const QString expected = formatDatabase();
        Stage stage;
        const Errors errors(stage);
        PointTable table(QSqlTableModel::OnManualSubmit);
        const ModelShapes shapes(stage.addGroup(), &table, getColumnOptions());
        const Graphic shape = shapes.graphicAt(1);
        QVERIFY(deleteShapes(stage, {shape}));
        QCOMPARE(formatDatabase(), expected);
        QVERIFY(stage.undo());
        QVERIFY(!table.isDirty() && shapes.rowOf(shape) == 1 && shape.isVisible());

        QVERIFY(stage.redo() && table.submitAll());
        QCOMPARE(countRecords(), recordCount - 1);
        QVERIFY(stage.undo() && table.submitAll());
        QCOMPARE(formatDatabase(), expected);
        QCOMPARE(shapes.rowOf(shape), 1);

        QVERIFY(stage.redo());
        table.revertAll();
        QVERIFY(shapes.graphicAt(1).isVisible());
        QCOMPARE(errors.text(), "");
    }

    void aDeletionThatTheDatabaseRejectsKeepsAllRows() {
        QVERIFY(QSqlQuery().exec("create trigger protect before delete on points when old.id = 1 "
                                 "begin select raise(abort, 'protected'); end"));
        const QString expected = formatDatabase();
        Stage stage;
        const Errors errors(stage);
        PointTable table;
        const Graphic group = stage.addGroup();
        const ModelShapes shapes(group, &table, getColumnOptions());
        const QList<Graphic> original = group.children();
        QVERIFY(!deleteShapes(stage, original.first(4)));
        VERIFY_CONTAINS(errors.text(), "cannot delete row 1");
        stage.frame();
        QCOMPARE(formatDatabase(), expected);
        QCOMPARE(group.children(), original);
        QCOMPARE(shapes.rowOf(original[3]), 3);
    }

    void aKeyKeepsIdentityThroughSortingAndFiltering() {
        const QString expected = formatDatabase();
        Stage stage;
        PointTable table;
        ShapeOptions options = getColumnOptions();
        options.keyRole = 0;
        const ModelShapes shapes(stage.addGroup(), &table, options);
        const Graphic shape = shapes.graphicAt(0);
        QVERIFY(commitMove(stage, shape, {0.5, 3}));
        table.setFilter("note = 'odd'");
        QVERIFY(shapes.count() == recordCount / 2 && !shape.isVisible());
        table.setFilter({});
        table.sort(0, Qt::DescendingOrder);
        QCOMPARE(shapes.rowOf(shape), recordCount - 1);
        QVERIFY(shape.isVisible() && stage.undo());
        QCOMPARE(formatDatabase(), expected);
    }
};

QTEST_MAIN(TestSqlModels)
#include "tst_sql_models.moc"
