// What is on the screen after partial repaints. CTest runs this at several device pixel ratios.
#include "support.h"

#include <QtGui/QScreen>
#include <QtQuick/QQuickItem>
#include <QtTest/QSignalSpy>

using namespace relais;

namespace {

/// A widget or a QML window whose pixels are read from the window system, without forcing a repaint.
struct Screen {
    Stage stage;
    std::unique_ptr<RenderWidget> widget;
    std::unique_ptr<QQuickView> quick;

    explicit Screen(bool isQuick) {
        if (isQuick) {
            quick = showQml("SelectWindow.qml", {{"stage", QVariant::fromValue(stage.qmlObject())}});
            return;
        }
        widget = std::make_unique<RenderWidget>(stage);
        widget->view().addTool(relais::Tool::Select);
        widget->view().setBackground(Qt::white);
        widget->resize(300, 200);
        widget->show();
    }

    QWindow *window() const { return quick ? quick.get() : widget->windowHandle(); }

    void setZoom(double zoom) {
        if (quick)
            quick->rootObject()->setProperty("zoom", zoom);
        else
            widget->view().setZoom(zoom);
    }

    QImage grabScreen() {
        stage.finishFrame();
        QCoreApplication::processEvents();
        if (quick) {
            QSignalSpy swaps(quick.get(), &QQuickWindow::frameSwapped);
            for (int expectedCount = 1; expectedCount <= 2; ++expectedCount) {
                quick->update();
                std::ignore = QTest::qWaitFor([&] { return swaps.count() >= expectedCount; });
            }
        }
        QGuiApplication::sync();
        const QPixmap grabbed = window()->screen()->grabWindow(window()->winId(), 0, 0, 300, 200);
        return grabbed.toImage().convertToFormat(QImage::Format_RGB32);
    }

    /// The same scene, after every pixel has been drawn and shown again.
    QImage grabAfterFullRepaint() {
        stage.root().setVisible(false);
        grabScreen();
        stage.root().setVisible(true);
        return grabScreen();
    }
};

} // namespace

class TestRepaint : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("isQuick");
        QTest::newRow("widget") << false;
        QTest::newRow("QML") << true;
    }

    void aPressHitsWhatIsDrawnThere() {
        QFETCH_GLOBAL(bool, isQuick);
        Screen screen(isQuick);
        QVERIFY(QTest::qWaitForWindowExposed(screen.window()));
        const double ratio = screen.window()->devicePixelRatio();
        QCOMPARE(ratio, qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        const Graphic box = screen.stage.addRect({95, 45, 10, 10});
        box.setStyle({Qt::red});
        const auto pixelColor = [&](double x, double y) { return colorAt(screen.grabScreen(), x * ratio, y * ratio); };
        QTRY_COMPARE(pixelColor(95, 50), "#ff0000");
        QCOMPARE(screen.grabScreen().size(), QSize(300, 200) * ratio);
        QCOMPARE(colorAt(screen.grabScreen(), 95 * ratio - 1, 50 * ratio), "#ffffff");

        drag(screen.window(), {100, 50}, {150, 80});
        QCOMPARE(box.position(), QPointF(145, 75));
    }

    void gesturesLeaveNoStalePixels() {
        QFETCH_GLOBAL(bool, isQuick);
        Screen screen(isQuick);
        QVERIFY(QTest::qWaitForWindowExposed(screen.window()));
        for (int index = 0; index < 12; ++index)
            screen.stage.addEllipse({20.3 + index * 17.7, 30.1 + index * 9.3, 25.5, 18.2}).setFill(Qt::cyan);
        screen.stage.addArrow(screen.stage.root().children().first(), screen.stage.root().children().last());
        const QImage before = screen.grabScreen();
        QWindow *window = screen.window();
        for (QPointF from : {QPointF(30, 38), QPointF(280, 10)}) {
            move(window, from);
            press(window, from);
            for (int step = 1; step <= 6; ++step) {
                move(window, from + QPointF(-3.3, 13.7) * step, Qt::LeftButton);
                screen.grabScreen();
            }
            release(window, from + QPointF(-3.3, 13.7) * 6);
        }
        for (int step = 0; step < 6; ++step) {
            move(window, {70 + step * 17.7, 58 + step * 9.3});
            screen.grabScreen();
        }
        const QImage partial = screen.grabScreen();
        QVERIFY(partial != before);
        QCOMPARE(partial, screen.grabAfterFullRepaint());
    }

    void theSmallestChangeIsRepainted() {
        QFETCH_GLOBAL(bool, isQuick);
        Screen screen(isQuick);
        QVERIFY(QTest::qWaitForWindowExposed(screen.window()));
        screen.setZoom(0.1);
        const Graphic subpixelShape = screen.stage.addRect({503, 507, 4, 4});
        subpixelShape.setStyle({Qt::black});
        const QImage before = screen.grabScreen();
        subpixelShape.setFill(Qt::red);
        const QImage partial = screen.grabScreen();
        QVERIFY(partial != before);
        QCOMPARE(partial, screen.grabAfterFullRepaint());
    }

    void boundsChangeRepaintsWithoutNotification() {
        QFETCH_GLOBAL(bool, isQuick);
        Screen screen(isQuick);
        QVERIFY(QTest::qWaitForWindowExposed(screen.window()));
        for (int index = 0; index < 100; ++index)
            screen.stage.addRect({index * 3.0, 190, 2, 2});
        const Graphic shape = screen.stage.addPolygon(QRectF(10, 10, 80, 80));
        shape.setStyle({Qt::red, QPen(Qt::red, 12)});
        screen.grabScreen();
        shape.setPoints(QRectF(200, 100, 30, 30));
        shape.setStroke(Qt::red, 1);

        const double ratio = screen.window()->devicePixelRatio();
        const QImage partial = screen.grabScreen();
        QCOMPARE(colorAt(partial, 6 * ratio, 50 * ratio), "#ffffff");
        QCOMPARE(colorAt(partial, 215 * ratio, 115 * ratio), "#ff0000");
        QCOMPARE(partial, screen.grabAfterFullRepaint());
    }
};

QTEST_MAIN(TestRepaint)
#include "tst_repaint.moc"
