// Files and models through the C++ API.
#include "support.h"

#include <QtCore/QSortFilterProxyModel>
#include <QtCore/QTemporaryDir>
#include <QtGui/QStandardItemModel>
#include <QtQuick/QQuickItem>
#include <QtTest/QAbstractItemModelTester>

using namespace relais;

namespace {

/// Appends three rows with the columns label, x and y.
void populateTable(QStandardItemModel &table) {
    for (const auto &[label, x] : {std::pair("b", 50.0), {"a", 10.0}, {"c", 90.0}}) {
        table.appendRow({new QStandardItem(label), new QStandardItem, new QStandardItem});
        table.setData(table.index(table.rowCount() - 1, 1), x);
        table.setData(table.index(table.rowCount() - 1, 2), 10.0);
    }
}

ShapeOptions createColumnOptions() {
    ShapeOptions options;
    options.size = {30, 30};
    options.fill = Qt::red;
    options.roles = {{"x", 1}, {"y", 2}};
    return options;
}

QString joinLabels(const QAbstractItemModel &model) {
    QStringList labels;
    for (int row = 0; row < model.rowCount(); ++row)
        labels.append(model.index(row, 0).data().toString());
    return labels.join(' ');
}

} // namespace

class TestData : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void savesAndLoadsByPathAndUrl() {
        const QTemporaryDir directory;
        const QString path = directory.filePath("Tür #1.json");
        Stage stage;
        Stage copy;
        Errors errors(copy);
        stage.addRect({1, 2, 3, 4}).setFill(Qt::red);
        QVERIFY(stage.save(QUrl::fromLocalFile(path)));
        QVERIFY(copy.load(path));
        QCOMPARE(copy.root().children().first().position(), QPointF(1, 2));

        QVERIFY(QFile::resize(path, 40));
        QVERIFY(!copy.load(path) && !copy.load(directory.filePath("none")) && !copy.save(QUrl("qrc:/a.json")));
        QCOMPARE(errors.size(), 3);
        VERIFY_CONTAINS(errors[0], "cut short");
        VERIFY_CONTAINS(errors[2], "only local files");
        QCOMPARE(copy.toJson(), stage.toJson());

        QStringList leftOut;
        QCOMPARE(copy.importSvg(fixture("Badge.svg"), &leftOut).children().size(), 1);
        QCOMPARE(leftOut, QStringList{"text (1)"});
    }

    void onlyUrlsAreDecodedAndRemoteUrlsAreRejected() {
        const QTemporaryDir directory;
        Stage stage;
        Errors errors(stage);
        QVERIFY(stage.save(directory.filePath("%41.json")));
        QVERIFY(stage.save(QUrl::fromLocalFile(directory.path()).toString() + "/%42.json"));
        QCOMPARE(QDir(directory.path()).entryList(QDir::Files), (QStringList{"%41.json", "B.json"}));
        QVERIFY(!stage.load("https://example.invalid/a.json"));
        VERIFY_CONTAINS(errors.text(), "only local files and resources can be read");
    }

    void loadedGraphicsAreFoundByName() {
        Stage stage;
        Stage copy;
        const Graphic box = stage.addRect({0, 0, 10, 10});
        box.node().setName("box");
        box.node().setProperty("weight", 2.5);
        stage.addArrow(QPointF(50, 50), box);
        QVERIFY(copy.loadJson(stage.toJson()));
        const QList<Graphic> loaded = copy.root().children();
        QCOMPARE(copy.findNode("box").graphic(), loaded[0]);
        QCOMPARE(loaded[0].followers(), QList{loaded[1]});
        QVERIFY(!copy.addNode().graphic());

        const auto window = showQml("Bare.qml", {{"stage", QVariant::fromValue(copy.qmlObject())}});
        const auto evaluateScript = [&](const char *script) { return evaluate(window->rootObject(), script); };
        QCOMPARE(evaluateScript("stage.root.childGraphics().length"), 2);
        QCOMPARE(evaluateScript("stage.findGraphic('box').nodeProperty('weight')"), 2.5);
        QCOMPARE(evaluateScript("stage.findGraphic('box').followers()[0].to.name"), "box");
        QCOMPARE(evaluateScript("stage.findGraphic('none') === null"), true);
        evaluateScript(
            "stage.findGraphic('box').setNodeProperty('tags', ['a']); stage.findGraphic('box').name = 'crate'");
        QCOMPARE(copy.findNode("crate").property("tags").toStringList(), QStringList{"a"});
    }

    void qmlRotationAndScalePreserveShear() {
        Stage stage;
        const Graphic group = stage.addGroup();
        const QTransform sheared(1, 0, 0.5, 3, 0, 0);
        group.setTransform(sheared);
        const auto window = showQml("Bare.qml", {{"stage", QVariant::fromValue(stage.qmlObject())}});
        evaluate(
            window->rootObject(),
            "const group = stage.root.childGraphics()[0]; group.rotation = 90; group.scale = 2; group.rotation = 0");
        QVERIFY(qFuzzyCompare(group.transform(), sheared * QTransform::fromScale(2, 2)));
    }

    void keepsPropertiesOfQtTypes() {
        const QVariantMap values{{"color", QColor(1, 2, 3, 4)},
                                 {"date", QDate(2020, 2, 29)},
                                 {"list", QVariantList{"a", 1.5, QPointF(1, 2), QVariantMap{{"color", true}}}},
                                 {"ratio", 0.5f},
                                 {"rect", QRectF(1, 2, 3, 4)}};
        Stage stage;
        Stage copy;
        Errors errors(stage);
        const Node node = stage.addRect({0, 0, 1, 1}).node();
        for (const QString &name : values.keys())
            node.setProperty(name, values[name]);
        QVERIFY(copy.loadJson(stage.toJson()));
        for (const QString &name : values.keys())
            QVERIFY2(copy.root().children().first().node().property(name) == values[name], qPrintable(name));

        node.setProperty("owner", QVariant::fromValue<QObject *>(this));
        QVERIFY(stage.toJson().isEmpty());
        VERIFY_CONTAINS(errors.text(), "\"owner\"");
    }

    void tableAndShapesStaySynchronized() {
        Stage stage;
        QStandardItemModel table;
        populateTable(table);
        const ModelShapes shapes(stage.root(), &table, createColumnOptions());
        const Graphic first = shapes.graphicAt(0);
        table.sort(0);
        QCOMPARE(shapes.rowOf(first), 1);
        table.setData(table.index(1, 2), 70);
        QCOMPARE(first.position(), QPointF(50, 70));

        first.setPosition({55, 75});
        QTRY_COMPARE(table.index(1, 1).data().toDouble(), 55);
        QCOMPARE(table.index(1, 2).data().toDouble(), 75);
        stage.addRect({200, 0, 5, 5});
        shapes.flush();
        QCOMPARE(table.index(3, 1).data().toDouble(), 200);
    }

    void undoRestoresAllColumnsOfARow() {
        Stage stage;
        QStandardItemModel table;
        populateTable(table);
        const ModelShapes shapes(stage.root(), &table, createColumnOptions());
        QWidget host;
        const Interactor eraser =
            shapes.graphicAt(1).node().setInteractor(fixture("Poke.xml"), fixture("PokeConfig.xml"));
        eraser.onCondition("isArmed", [](const Event &) { return true; });
        eraser.onAction("poke", [&](const Event &) { shapes.graphicAt(1).remove(); });
        stage.attach(&host);
        click(&host, {20, 20});
        QCOMPARE(joinLabels(table), "b c");
        QVERIFY(stage.undo());
        QCOMPARE(joinLabels(table), "b a c");
        QCOMPARE(shapes.graphicAt(1).position(), QPointF(10, 10));
    }

    void anEditMayReorderASortedProxy() {
        Stage stage;
        QStandardItemModel table;
        populateTable(table);
        QSortFilterProxyModel sorted;
        sorted.setSourceModel(&table);
        sorted.sort(1);
        const ModelShapes shapes(stage.root(), &sorted, createColumnOptions());
        const Graphic moved = shapes.graphicAt(0);
        moved.setPosition({100, 44});
        shapes.flush();
        QCOMPARE(joinLabels(sorted), "b c a");
        QCOMPARE(shapes.rowOf(moved), 2);
        QCOMPARE(table.index(1, 2).data().toDouble(), 44);
    }

    void modelAndStageMayBeDestroyedInEitherOrder() {
        auto stage = std::make_unique<Stage>();
        auto table = std::make_unique<QStandardItemModel>();
        QStandardItemModel other;
        populateTable(*table);
        const ModelShapes shapes(stage->root(), table.get(), createColumnOptions());
        const ModelShapes otherShapes(stage->addGroup(), &other);
        const std::unique_ptr<QAbstractItemModel> layers(createLayerModel(stage->root()));
        table.reset();
        QCOMPARE(stage->root().children().size(), 1);
        stage.reset();
        populateTable(other);
        QVERIFY(!otherShapes.graphicAt(0) && !layerGraphic(layers->index(0, 0)));
    }

    void layerModelPassesModelTester() {
        Stage stage;
        const Graphic rect = stage.addRect({0, 0, 1, 1});
        const Graphic group = stage.addGroup();
        QAbstractItemModel *layers = createLayerModel(stage.root(), this);
        const QAbstractItemModelTester tester(layers);
        stage.addEllipse({0, 0, 1, 1}).setParent(group);
        QVERIFY(layers->setData(layers->index(0, 0), true, LayerRole::Expanded));
        QVERIFY(layers->setData(layers->index(2, 0), "door"));
        QCOMPARE(joinLabels(*layers), "Group Ellipse door");
        QVERIFY(layerGraphic(layers->index(2, 0)) == rect);
        QVERIFY(layers->setData(layers->index(2, 0), Qt::Unchecked, Qt::CheckStateRole) && !rect.isVisible());
        QVERIFY(layers->moveRow({}, 2, {}, 0));
        group.remove();
        QTRY_COMPARE(joinLabels(*layers), "door");
    }
};

QTEST_MAIN(TestData)
#include "tst_data.moc"
