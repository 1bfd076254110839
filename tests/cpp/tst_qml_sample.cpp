// Runs the QML sample of the manual, offscreen and in a real window.
#include "support.h"

#include <QtCore/QRegularExpression>
#include <QtQuick/QQuickItem>
#include <QtTest/QSignalSpy>

class TestQmlSample : public QObject {
    Q_OBJECT

    std::unique_ptr<QQuickView> window;

    QVariant evaluateScript(const QString &expression) { return evaluate(window->rootObject(), expression); }
    QString pixelColor(int x, int y) { return colorAt(window->grabWindow(), x, y); }
    bool isDarkPixel(int x, int y) { return window->grabWindow().pixelColor(x, y).lightness() < 200; }

private slots:
    void init() {
        QTest::failOnWarning(QRegularExpression("Sample.qml|relais", QRegularExpression::CaseInsensitiveOption));
        window = showQml("Sample.qml");
        QVERIFY(window);
        QTRY_COMPARE(pixelColor(60, 40), "#ff0000");
    }
    void cleanup() { window.reset(); }

    void showsTheSceneInBothWindows() {
        QCOMPARE(pixelColor(215, 135), "#0000ff");
        QCOMPARE(pixelColor(275, 135), "#0000ff");
        QCOMPARE(pixelColor(40, 220), "#008000");
        QCOMPARE(pixelColor(350, 250), "#ffffff");
        QVERIFY(isDarkPixel(137, 87));
        QTRY_COMPARE(pixelColor(400 + 30, 20), "#ff0000");
        QCOMPARE(pixelColor(400 + 137, 67), "#0000ff");
    }

    void dragKeepsOffsetAndUpdatesPropertiesImmediately() {
        const double stageVersion = evaluateScript("scene.version").toDouble();
        const double boxVersion = evaluateScript("box.version").toDouble();
        press(window.get(), {30, 30});
        move(window.get(), {130, 40}, Qt::LeftButton);
        move(window.get(), {230, 35}, Qt::LeftButton);
        QCOMPARE(evaluateScript("box.x"), 220);
        QCOMPARE(evaluateScript("box.y"), 25);
        QVERIFY(evaluateScript("box.version").toDouble() > boxVersion);
        QVERIFY(evaluateScript("scene.version").toDouble() > stageVersion);
        release(window.get(), {230, 35});

        QTRY_COMPARE(pixelColor(270, 40), "#ff0000");
        QTRY_COMPARE(pixelColor(400 + 135, 20), "#ff0000");
        QCOMPARE(pixelColor(60, 40), "#ffffff");
        QVERIFY(!isDarkPixel(137, 87));
        QVERIFY(isDarkPixel(237, 90));
    }

    void aDragIsOneUndoStep() {
        drag(window.get(), {30, 30}, {130, 80});
        QCOMPARE(evaluateScript("box.x"), 120);
        evaluateScript("scene.undo()");
        QCOMPARE(evaluateScript("box.x"), 20);
        QTRY_COMPARE(pixelColor(30, 30), "#ff0000");
        evaluateScript("scene.redo()");
        QCOMPARE(evaluateScript("box.y"), 70);
    }

    void anInstanceFollowsItsSource() {
        evaluateScript("dot.y = 200");
        QTRY_COMPARE(pixelColor(275, 215), "#0000ff");
        QCOMPARE(pixelColor(275, 135), "#ffffff");
    }

    void notifiesOncePerFrame() {
        auto *box = evaluateScript("box").value<QObject *>();
        QSignalSpy x(box, SIGNAL(xChanged()));
        QSignalSpy y(box, SIGNAL(yChanged()));
        QSignalSpy version(box, SIGNAL(versionChanged()));
        evaluateScript("for (let i = 1; i <= 10; ++i) box.x = 20 + i");
        QCOMPARE(x.count(), 0);
        QTRY_COMPARE(x.count(), 1);
        QCOMPARE(version.count(), 1);
        QCOMPARE(y.count(), 0);
    }

    void theNodesInteractorRanksAboveTheTools() {
        QTest::ignoreMessage(QtDebugMsg, QRegularExpression("^poke Q\\w+\\(30, 210"));
        drag(window.get(), {30, 210}, {130, 210});
        QCOMPARE(evaluateScript("scene.data[4].x"), 20);
    }

    void worldPositionsFollowTheZoom() {
        QTest::ignoreMessage(QtDebugMsg, QRegularExpression("^poke Q\\w+\\(40, 220"));
        click(window.get(), {400 + 20, 110});
    }

    void unclaimedEventsReachTheLegacySignal() {
        QTest::ignoreMessage(QtDebugMsg, "2 2 256 65535");
        click(window.get(), {700, 250}, Qt::RightButton, Qt::ShiftModifier);
        QTest::ignoreMessage(QtDebugMsg, "6 0 0 4096");
        QTest::keyClick(window.get(), Qt::Key_Escape);
    }

    void navigates() {
        turnWheel(window.get(), {60, 40}, {0, 360});
        QVERIFY(evaluateScript("children[0].zoom").toDouble() > 1.2);
        QTRY_COMPARE(pixelColor(105, 30), "#ff0000");
        drag(window.get(), {60, 40}, {160, 240}, Qt::MiddleButton);
        QTRY_COMPARE(pixelColor(160, 240), "#ff0000");
        QCOMPARE(evaluateScript("box.x"), 20);
        QCOMPARE(evaluateScript("children[1].zoom"), 0.5);
    }
};

QTEST_MAIN(TestQmlSample)
#include "tst_qml_sample.moc"
