// Recording real Qt events, and playing them back.
#include "support.h"

#include <QtCore/QTemporaryDir>
#include <QtQuick/QQuickItem>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace {

/// A widget whose left button drags in Relais, and which logs the other input itself.
struct App : QWidget {
    App() {
        view = stage.attach(this);
        const relais::Interactor dragger =
            stage.addNode().setInteractor(fixture("Drag.xml"), fixture("DragConfig.xml"));
        for (const char *name : {"begin", "drag", "end", "cancel", "key", "wheel", "hover"})
            dragger.onAction(name,
                             [this, name](const relais::Event &event) { log << name + (' ' + event.description()); });
    }
    void mousePressEvent(QMouseEvent *event) override { log << QString("host %1").arg(event->position().x()); }

    QStringList log;
    relais::Stage stage;
    relais::View view;
};

#ifdef Q_OS_UNIX
/// Simulates a full disk while it exists: a write past `byteCount` fails.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t byteCount) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &m_previous);
        const rlimit limit = {byteCount, m_previous.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &m_previous); }

private:
    rlimit m_previous = {};
};
#endif

} // namespace

class TestRecording : public QObject {
    Q_OBJECT

    QTemporaryDir directory;
    const QString file = directory.filePath("run.jsonl");
    QStringList recorded;

private slots:
    void initTestCase() {
        App app;
        relais::Recorder recorder;
        QVERIFY(recorder.addView("main", app.view) && recorder.start(file));
        drag(&app, {1.25, 1}, {9, 9});
        click(&app, {3.5, 3}, Qt::RightButton, Qt::AltModifier);
        QTest::keyClick(&app, Qt::Key_K);
        turnWheel(&app, {3, 4}, {0, 120});
        press(&app, {5, 5});
        QEvent deactivate(QEvent::WindowDeactivate);
        QCoreApplication::sendEvent(&app, &deactivate);
        QVERIFY(recorder.stop() && !recorder.isRecording());
        QVERIFY(!recorder.start(file));
        VERIFY_CONTAINS(relais::lastError(), "run.jsonl");
        recorded = app.log;
        QVERIFY(recorded.contains("host 3.5") && recorded.last().startsWith("cancel"));
    }

    void replayReachesInteractorsAndHost() {
        App app;
        relais::Player player;
        player.addView("main", &app, app.view);
        player.onFinished(this, [&] { app.log << "finished"; });
        QVERIFY(player.play(file) && player.isPlaying());
        QTRY_VERIFY(!player.isPlaying());
        QCOMPARE(app.log, recorded + QStringList("finished"));
    }

    void missingViewRejectsRecording() {
        App app;
        relais::Player player;
        player.addView("other", &app);
        QVERIFY(!player.play(file) && !player.isPlaying());
        VERIFY_CONTAINS(relais::lastError(), "the view \"main\"");
    }

    void anActionMayDestroyThePlayerWhichEndsTheGesture() {
        App app;
        auto player = std::make_unique<relais::Player>();
        const relais::Node node = app.stage.addNode();
        node.setLayer(1);
        const relais::Interactor dragger = node.setInteractor(fixture("Drag.xml"), fixture("DragConfig.xml"));
        dragger.onAction("begin", [](const relais::Event &) {});
        dragger.onAction("drag", [&](const relais::Event &) { player.reset(); });
        dragger.onAction("cancel", [&](const relais::Event &) { app.log << "cancelled"; });
        player->addView("main", &app);
        QVERIFY(player->play(file, 0));
        QTRY_COMPARE(app.log, QStringList("cancelled"));
    }

    void aYUpViewIsReplayedAtTheRecordedPositions() {
        App app;
        app.resize(300, 200);
        app.view.setYUp(true);
        const QString path = directory.filePath("y_up.jsonl");
        relais::Recorder recorder;
        QVERIFY(recorder.addView("main", app.view) && recorder.start(path));
        drag(&app, {30, 20}, {40, 50});
        QVERIFY(recorder.stop());
        const QStringList expected = std::exchange(app.log, {});
        VERIFY_CONTAINS(expected.first(), "(30, 180)");

        relais::Player player;
        QVERIFY(player.addView("main", &app, app.view) && player.play(path, 0));
        QTRY_VERIFY(!player.isPlaying());
        QCOMPARE(app.log, expected);
    }

    void inputThatNeedsAViewIsSkippedWithAWarning() {
        QFile recording(directory.filePath("signal.jsonl"));
        QVERIFY(recording.open(QIODevice::WriteOnly));
        recording.write(R"({"format":"relais-recording","version":1}
                           {"view":"main","class":"InternalEvent","signal":"Reset"})");
        recording.close();
        QWidget host;
        relais::Player player;
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("skips 1 of InternalEvent"));
        QVERIFY(player.addView("main", &host) && player.play(recording.fileName(), 0));
    }

#ifdef Q_OS_UNIX
    void aFullDiskStopsTheRecordingWithAnError() {
        App app;
        QStringList errors;
        app.stage.onError([&](const auto &error) { errors << error; });
        const QString path = directory.filePath("full.jsonl");
        relais::Recorder recorder;
        QVERIFY(recorder.addView("main", app.view) && recorder.start(path));
        press(&app, {1, 1});
        {
            const FileSizeLimit limit(QFileInfo(path).size() + 20);
            move(&app, {2, 2}, Qt::LeftButton);
        }
        release(&app, {2, 2});
        QVERIFY(!recorder.isRecording());
        QCOMPARE(errors.size(), 1);
        VERIFY_CONTAINS(errors.first(), "full.jsonl");
        VERIFY_CONTAINS(relais::lastError(), "the recording has stopped");
        QVERIFY(!recorder.stop());

        const QString expected = std::exchange(app.log, {}).first();
        relais::Player player;
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("the last line is truncated"));
        QVERIFY(player.addView("main", &app, app.view) && player.play(path, 0));
        QTRY_COMPARE(app.log, QStringList(expected));
    }

    void aFullDiskNotifiesQmlAndLeavesNoFileWithoutAHeader() {
        const auto window = showQml("Recorded.qml");
        QVERIFY(window);
        const QString path = directory.filePath("full_qml.jsonl");
        const auto start = [&] { return evaluate(window->rootObject(), "recorder.start('" + path + "')").toBool(); };
        // Expected warnings are not printed, so the limit does not affect a log file.
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("cannot record to"));
        {
            const FileSizeLimit limit(10);
            start();
        }
        QVERIFY(!QFileInfo::exists(path));
        QVERIFY(start() && window->rootObject()->property("isRecording").toBool());
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("the recording has stopped"));
        {
            const FileSizeLimit limit(10);
            QTest::mouseClick(window.get(), Qt::RightButton, {}, {7, 8});
        }
        QVERIFY(!window->rootObject()->property("isRecording").toBool());
    }
#endif

    void qmlRecordsAWindow() {
        const auto window = showQml("Recorded.qml");
        QVERIFY(window);
        const QString other = directory.filePath("qml.jsonl");
        QVERIFY(
            evaluate(window->rootObject(), QString("recorder.start('%1') && recorder.recording").arg(other)).toBool());
        QTest::mouseClick(window.get(), Qt::RightButton, {}, {7, 8});
        QVERIFY(evaluate(window->rootObject(), "recorder.stop()").toBool());

        App app;
        relais::Player player;
        player.addView("main", &app);
        QVERIFY(player.play(other, 0));
        QTRY_VERIFY(app.log.contains("host 7"));
    }
};

QTEST_MAIN(TestRecording)
#include "tst_recording.moc"
