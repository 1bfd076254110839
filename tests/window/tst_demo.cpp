// Drives the demo from outside with xdotool, and checks screen pixels.
#include "support.h"

#include <QtCore/QProcess>
#include <QtCore/QTemporaryDir>
#include <QtGui/QScreen>

namespace {

// Where the world's origin is on screen in each of the demo's views. There is no window manager to move them.
constexpr QPoint MainOrigin(17, 92);
constexpr QPoint OverviewOrigin(831, 92);
const QString Plain = "#e11d48";
const QString Selected = "#facc15";

QImage grabScreen() { return QGuiApplication::primaryScreen()->grabWindow(0).toImage(); }

QStringList colorsAt(QPoint world) {
    const QImage image = grabScreen();
    return {image.pixelColor(MainOrigin + world).name(), image.pixelColor(OverviewOrigin + world * 0.4).name()};
}

QStringList inBothViews(const QString &color) { return {color, color}; }

bool showsImage(QPoint emptyPosition) { return colorsAt(emptyPosition) == inBothViews("#040914"); }

QString moveCommand(QPoint world) {
    return QString("mousemove %1 %2 sleep 0.1 ").arg(MainOrigin.x() + world.x()).arg(MainOrigin.y() + world.y());
}

bool runXdotool(const QString &commands) { return QProcess::execute("xdotool", QProcess::splitCommand(commands)) == 0; }

} // namespace

class TestDemo : public QObject {
    Q_OBJECT

    std::unique_ptr<QProcess> demo;
    std::optional<QTemporaryDir> directory;
    QString collectedOutput;

    void start(const QStringList &arguments) {
        demo = std::make_unique<QProcess>();
        demo->setProcessChannelMode(QProcess::MergedChannels);
        demo->setWorkingDirectory(directory->path());
        demo->start(RELAIS_DEMO, arguments);
    }
    QString readOutput() { return collectedOutput += demo->readAll(); }

    void editPoints(const QStringList &arguments) {
        const QPoint kept(120, 420);
        const QPoint added(300, 400);
        const QPoint moved(500, 460);
        start(arguments);
        QTRY_VERIFY_WITH_TIMEOUT(colorsAt({160, 78}).first() == "#fbbf24" && showsImage({550, 20}), 60000);
        const QStringList underAdded = colorsAt(added);
        const QStringList underMoved = colorsAt(moved);

        for (QPoint position : {kept, added}) {
            QVERIFY(runXdotool(moveCommand(position) + "keydown shift click 1 keyup shift"));
            QTRY_VERIFY2(colorsAt(position) == inBothViews(Plain) || colorsAt(position) == inBothViews(Selected),
                         qPrintable(readOutput()));
        }

        QVERIFY(runXdotool("sleep 0.5 " + moveCommand(added + QPoint(2, 0)) + "mousedown 1 " + moveCommand({400, 440}) +
                           moveCommand(moved + QPoint(2, 0))));
        QTRY_COMPARE(colorsAt(moved), inBothViews(Selected));
        QCOMPARE(colorsAt(added), underAdded);
        grabScreen().save(QString("demo_%1.png").arg(QTest::currentTestFunction()));

        QVERIFY(runXdotool("mouseup 1 sleep 0.5 keydown alt click 1 keyup alt"));
        QTRY_COMPARE(colorsAt(moved), underMoved);
        QCOMPARE(colorsAt(kept), inBothViews(Plain));

        QVERIFY(!readOutput().contains("legacy handler"));
        QVERIFY(runXdotool(moveCommand({560, 320}) + "click 3"));
        QTRY_VERIFY2(readOutput().contains("legacy handler: type 2, button 2"), qPrintable(collectedOutput));
        QTRY_VERIFY2(readOutput().contains("legacy handler: type 3, button 2"), qPrintable(collectedOutput));
    }

private slots:
    void init() { directory.emplace(); }
    void cleanup() {
        demo->kill();
        demo->waitForFinished();
        collectedOutput.clear();
    }

    void ownFiles() {
        editPoints({});

        const QPoint saveButton(805, 32);
        const QPoint kept(120, 420);
        const QPoint moved(200, 520);
        QVERIFY(runXdotool(moveCommand(saveButton - MainOrigin) + "click 1"));
        QTRY_VERIFY(QFile::exists(directory->filePath("annotations.json")));
        cleanup();
        QTRY_VERIFY(colorsAt(kept) != inBothViews(Plain));
        start({});
        QTRY_COMPARE_WITH_TIMEOUT(colorsAt(kept), inBothViews(Plain), 60000);
        QVERIFY(runXdotool(moveCommand(kept) + "mousedown 1 " + moveCommand(moved) + "mouseup 1"));
        QTRY_COMPARE(colorsAt(moved), inBothViews(Plain));
    }

    void mitkFiles() {
        if (lacksCorpus())
            return;
        editPoints({"--pattern", conformanceFile("patterns/PointSet.xml"), "--config",
                    conformanceFile("configs/PointSetConfig.xml")});
    }

    void scriptedGesture() {
        QFile::remove("demo_scripted.png");
        start({"--play", "--screenshot", QDir().absoluteFilePath("demo_scripted.png")});
        QVERIFY(demo->waitForFinished(60000));
        QVERIFY2(demo->exitStatus() == QProcess::NormalExit && demo->exitCode() == 0, qPrintable(readOutput()));
        for (const char *handlerName : {"-> points", "-> select", "-> legacy"})
            VERIFY_CONTAINS(readOutput(), handlerName);
        QCOMPARE(QImage("demo_scripted.png").pixelColor(MainOrigin + QPoint(480, 480)).name(), Plain);
    }
};

QTEST_MAIN(TestDemo)
#include "tst_demo.moc"
