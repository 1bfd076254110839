// How much is drawn and uploaded for a change, in QML and in the widget.
#include "support.h"

#include <QtGui/QScreen>
#include <QtQuick/QQuickItem>
#include <QtTest/QSignalSpy>

namespace {

// Green squares 20 apart, of which about 1,750 are in view.
QList<relais::Graphic> addGrid(relais::Stage &stage, int count) {
    QList<relais::Graphic> shapes;
    for (int index = 0; index < count; ++index) {
        shapes << stage.addRect({index % 400 * 20.0, index / 400 * 20.0, 8, 8});
        shapes.last().setFill(Qt::green);
    }
    return shapes;
}

class PaintSpy : public QObject {
public:
    QRegion painted;
    bool eventFilter(QObject *, QEvent *event) override {
        if (event->type() == QEvent::Paint)
            painted += static_cast<QPaintEvent *>(event)->region();
        return false;
    }
};

} // namespace

class TestPresentation : public QObject {
    Q_OBJECT

private slots:
    void qmlUploadsOnlyDamagedTiles() {
        relais::Stage stage;
        const QList<relais::Graphic> shapes = addGrid(stage, 100000);
        const auto window = showQml("Window.qml", {{"stage", QVariant::fromValue(stage.qmlObject())}});
        QVERIFY(window);
        const auto statistic = [&](const char *name) {
            return evaluate(window->rootObject(), QString("statistics().%1").arg(name)).toLongLong();
        };
        QTRY_COMPARE(statistic("tilesUploaded"), 4 * 3);
        const qint64 frames = statistic("frames");
        const qint64 pixels = statistic("pixelsDrawn");

        shapes[5 * 400 + 5].setPosition({110, 110});
        QTRY_COMPARE(statistic("tilesUploaded"), 4 * 3 + 1);
        QCOMPARE(statistic("frames"), frames + 1);
        QVERIFY(statistic("pixelsDrawn") - pixels <= 32 * 32);

        QTest::qWait(100);
        QSignalSpy swaps(window.get(), &QQuickWindow::frameSwapped);
        QTest::qWait(300);
        QCOMPARE(swaps.count(), 0);

        shapes.last().setPosition({7000, 4000});
        stage.finishFrame();
        QTest::qWait(100);
        QCOMPARE(statistic("frames"), frames + 1);
        QCOMPARE(statistic("tilesUploaded"), 4 * 3 + 1);

        const QImage grabbed = window->grabWindow();
        QCOMPARE(colorAt(grabbed, 114, 114), "#00ff00");
        QCOMPARE(colorAt(grabbed, 104, 104), "#ffffff");
        QCOMPARE(colorAt(grabbed, 984, 684), "#00ff00");
    }

    void widgetPaintsOnlyTheDamage() {
        relais::Stage stage;
        const QList<relais::Graphic> shapes = addGrid(stage, 100000);
        relais::RenderWidget widget(stage);
        widget.resize(1000, 700);
        widget.show();
        QVERIFY(QTest::qWaitForWindowExposed(&widget));
        QTRY_COMPARE(colorAt(widget.grab().toImage(), 984, 684), "#00ff00");
        QTest::qWait(100);
        const relais::View::Statistics before = widget.view().statistics();
        PaintSpy spy;
        widget.installEventFilter(&spy);

        shapes[5 * 400 + 5].setPosition({110, 110});
        QTRY_VERIFY(spy.painted.contains(QPoint(114, 114)));
        QVERIFY(spy.painted.contains(QPoint(104, 104)));
        QVERIFY(QRect(90, 90, 40, 40).contains(spy.painted.boundingRect()));
        QVERIFY(widget.view().statistics().pixelsDrawn - before.pixelsDrawn <= 32 * 32);

        spy.painted = {};
        QTest::qWait(300);
        QVERIFY(spy.painted.isEmpty());
        QCOMPARE(widget.view().statistics().frames, before.frames + 1);
        QCOMPARE(colorAt(widget.grab().toImage(), 114, 114), "#00ff00");
    }

    void widgetScrollsOnlyWhereThereAreShapes() {
        relais::Stage stage;
        const relais::Graphic square = stage.addRect({100, 100, 50, 50});
        square.setFill(Qt::green);
        stage.addEllipse({560, 200, 80, 30}).setFill(Qt::red);
        relais::RenderWidget widget(stage);
        widget.resize(600, 400);
        widget.show();
        QVERIFY(QTest::qWaitForWindowExposed(&widget));
        const auto grabScreen = [&] { return widget.screen()->grabWindow(widget.winId()).toImage(); };
        for (const QPointF offset : {QPointF(-30, 0), {0, 170}, {-90, 4}, {6, -260}, {200, 60}}) {
            for (int step = 0; step < 2; ++step) {
                square.moveBy({7, -9});
                widget.view().panBy(offset / 2);
                stage.finishFrame();
            }
            QTRY_COMPARE(grabScreen(), relais::Export(widget.view()).toImage().convertToFormat(grabScreen().format()));
        }
    }

    void widgetScrollsWhenPanned() {
        relais::Stage stage;
        const QList<relais::Graphic> shapes = addGrid(stage, 20000);
        relais::RenderWidget widget(stage);
        widget.resize(600, 400);
        widget.show();
        QVERIFY(QTest::qWaitForWindowExposed(&widget));
        stage.finishFrame();
        QTest::qWait(50);
        PaintSpy spy;
        widget.installEventFilter(&spy);

        widget.view().setOrigin({7, 0});
        QTRY_COMPARE(spy.painted, QRegion(593, 0, 7, 400));
        // Damage and pans that accumulate between two paint events.
        for (int step = 1; step <= 3; ++step) {
            shapes[5 * 400 + 5].setPosition({100. + 9 * step, 110});
            widget.view().setOrigin({7. + 5 * step, -3. * step});
            stage.finishFrame();
        }
        const auto grabScreen = [&] { return widget.screen()->grabWindow(widget.winId()).toImage(); };
        QTRY_COMPARE(grabScreen(), relais::Export(widget.view()).toImage().convertToFormat(grabScreen().format()));
    }

    void widgetDrawsEveryKindAndItsToolsWork() {
        relais::Stage stage;
        const relais::Graphic box = stage.addRect({20, 20, 80, 40});
        const relais::Graphic dot = stage.addEllipse({200, 20, 40, 40});
        box.setFill(Qt::red);
        dot.setFill(Qt::blue);
        stage.addArrow(box, dot).setStroke(Qt::black, 4);
        stage.addInstance(dot, {60, 0});
        QPainterPath wedge({20, 100});
        wedge.quadTo({60, 80}, {100, 100});
        wedge.lineTo({60, 160});
        stage.addPath(wedge).setFill(Qt::cyan);
        relais::RenderWidget widget(stage);
        widget.view().addTool(relais::Tool::Select);
        widget.view().addTool(relais::Tool::Navigate);
        widget.resize(400, 300);
        widget.show();
        const auto color = [&](int x, int y) { return colorAt(widget.grab().toImage(), x, y); };
        QTRY_COMPARE(color(280, 40), "#0000ff");
        QCOMPARE(color(150, 40), "#000000");
        QCOMPARE(color(60, 110), "#00ffff");

        drag(&widget, {30, 30}, {30, 230});
        QCOMPARE(box.position(), QPointF(20, 220));
        drag(&widget, {300, 200}, {350, 200}, Qt::MiddleButton);
        QCOMPARE(widget.view().mapToWorld({50, 0}), QPointF(0, 0));
        QTRY_COMPARE(color(140, 250), "#ff0000");
        QCOMPARE(color(150, 40), "#ffffff");
    }

    void viewsOutliveTheirStage() {
        auto stage = std::make_unique<relais::Stage>();
        addGrid(*stage, 100000);
        const auto window = showQml("Window.qml", {{"stage", QVariant::fromValue(stage->qmlObject())}});
        QVERIFY(window);
        QTRY_COMPARE(colorAt(window->grabWindow(), 4, 4), "#00ff00");
        relais::RenderWidget widget(*stage);
        widget.show();
        widget.view().setZoom(0.05);
        stage->frame();
        stage.reset();

        drag(window.get(), {4, 4}, {50, 50});
        QVERIFY(!press(&widget, {4, 4}));
        QVERIFY(!widget.view().isValid());
        QVERIFY(evaluate(window->rootObject(), "stage === null").toBool());
        QTRY_COMPARE(colorAt(window->grabWindow(), 4, 4), "#ffffff");
        QCOMPARE(colorAt(widget.grab().toImage(), 4, 4), widget.palette().window().color().name());
    }
};

QTEST_MAIN(TestPresentation)
#include "tst_presentation.moc"
