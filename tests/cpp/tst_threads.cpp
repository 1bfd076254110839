// What other threads may and may not do, and the draw and render threads under load.
#include "support.h"

#include <QtCore/QThread>
#include <QtGui/QStandardItemModel>
#include <QtGui/QUndoStack>
#include <QtQuick/QQuickItem>

using namespace relais;

namespace {

void runOnWorker(std::function<void()> work) {
    const std::unique_ptr<QThread> worker(QThread::create(std::move(work)));
    worker->start();
    worker->wait();
}

/// Runs `call`, which must log that it was rejected.
void verifyRejected(const std::function<void()> &call) {
    QTest::ignoreMessage(QtWarningMsg, QRegularExpression("belongs to another thread"));
    call();
    VERIFY_CONTAINS(lastError(), "belongs to another thread");
}

/// Returns the largest difference in grey value between corresponding pixels, or 255 if the sizes differ.
int maxPixelDifference(const QImage &a, const QImage &b) {
    int maximum = a.size() == b.size() ? 0 : 255;
    for (int y = 0; maximum < 255 && y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            maximum = std::max(maximum, std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))));
    return maximum;
}

/// A stage whose one interactor counts presses. Instances on two new threads have equal internal ids.
struct Counter {
    Counter() {
        tool.onAction("count", [this](const Event &event) { presses << event; });
    }

    Stage stage;
    QObject host;
    View view = stage.attach(&host);
    Pattern pattern = PatternBuilder("Count").startState("s").on("MousePressEvent", "*", "s").action("count").build();
    Interactor tool = stage.addNode().setInteractor(pattern);
    Graphic shape = stage.addRect({0, 0, 10, 10});
    QList<Event> presses;
};

} // namespace

class TestThreads : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(QRegularExpression("panic|borrow|thread")); }

    void handlesAreRejectedEvenIfIdsCoincide() {
        // A fresh thread for each, so that their ids coincide.
        runOnWorker([] {
            Counter first;
            first.view.dispatch(Event::press({}));
            runOnWorker([&] {
                Counter second;
                QCOMPARE(second.view.id().object, first.view.id().object);
                verifyRejected([&] { first.view.dispatch(Event::press({})); });
                verifyRejected([&] { first.view.post(Event::press({})); });
                verifyRejected([&] { first.presses[0].post(Event::press({})); });
                verifyRejected([&] { first.presses[0].node().remove(); });
                verifyRejected([&] { first.tool.feed(Event::press({})); });
                verifyRejected([&] { first.shape.setPosition({5, 5}); });
                verifyRejected([&] { first.view.detach(); });
                verifyRejected([&] { first.stage.addNode(); });
                verifyRejected([&] { second.tool.setPattern(first.pattern); });
                verifyRejected([&] { QVERIFY(!observeWith(Scope::all(), first.tool)); });
                QVERIFY(!first.shape.isValid() && !first.pattern.isValid() && second.presses.isEmpty());
            });
            QCOMPARE(first.presses.size(), 1);
            QCOMPARE(first.shape.position(), QPointF());
            QVERIFY(first.view.isValid());
        });
    }

    void destructionOnAnotherThreadIsRejected() {
        runOnWorker([] {
            int eventCount = 0;
            Counter counter;
            Registration registration = observe(counter.stage, [&](const Event &, View, Outcome) { ++eventCount; });
            auto transaction = std::make_unique<Transaction>(counter.stage, "Move");
            counter.shape.setPosition({5, 5});
            runOnWorker([&] {
                verifyRejected([&] { registration.reset(); });
                verifyRejected([&] { transaction.reset(); });
                verifyRejected([&] { counter.pattern = {}; });
                verifyRejected([&] { const Stage taken = std::move(counter.stage); });
            });
            counter.view.dispatch(Event::wheel({}, 120));
            QCOMPARE(eventCount, 1);
            QCOMPARE(counter.shape.position(), QPointF(5, 5));
        });
    }

    void objectsOfAnotherThreadAreRejected() {
        QObject host;
        QStandardItemModel model;
        QUndoStack stack;
        runOnWorker([&] {
            Stage stage;
            verifyRejected([&] { QVERIFY(!stage.attach(&host)); });
            verifyRejected([&] { QVERIFY(!ModelShapes(stage.root(), &model).isValid()); });
            verifyRejected([&] { QVERIFY(!History(stage).setUndoStack(&stack)); });
            verifyRejected([&] { QVERIFY(!Player().addView("main", &host)); });
        });
    }

    void eventsCanBeSentBetweenThreads() {
        Stage stage;
        QObject host;
        const View view = stage.attach(&host);
        QList<Event> observedEvents;
        const Registration observer =
            observe(view, [&](const Event &event, View, Outcome) { observedEvents << event; });
        const std::unique_ptr<QThread> worker(QThread::create([view] {
            for (int step = 0; step < 100; ++step) {
                const Event done = Event::internal("done");
                QMetaObject::invokeMethod(qApp, [view, done] { view.post(done); });
            }
        }));
        worker->start();
        QTRY_COMPARE(observedEvents.size(), 100);
        worker->wait();
        runOnWorker([&] { QCOMPARE(std::exchange(observedEvents, {}).last().signalName(), "done"); });
    }

    void aWorkerPostsItsEdits() {
        Stage stage;
        const Graphic shape = stage.addRect({0, 0, 10, 10});
        runOnWorker([shape] {
            const QPointF result(30, 40);
            QMetaObject::invokeMethod(qApp, [shape, result] { shape.setPosition(result); });
        });
        QTRY_COMPARE(shape.position(), QPointF(30, 40));
    }

    void workerPostsShapesToAPossiblyDestroyedStage() {
        auto stage = std::make_unique<Stage>();
        const Graphic group = stage->addGroup();
        const auto work = [group] {
            QList<BasicShape> shapes(1000);
            QMetaObject::invokeMethod(qApp, [group, shapes] {
                if (group.isValid())
                    group.addShapes(shapes);
            });
        };
        runOnWorker(work);
        QTRY_COMPARE(group.children().size(), 1000);
        runOnWorker(work);
        stage.reset();
        QTest::failOnWarning(QRegularExpression("destroyed"));
        QCoreApplication::processEvents();
    }

    void workerMayCreateAStage() {
        QByteArray json;
        QImage image;
        runOnWorker([&] {
            Stage workerStage;
            workerStage.addRect({0, 0, 10, 10}).setFill(Qt::red);
            image = Export(workerStage).toImage();
            json = workerStage.toJson();
        });
        Stage stage;
        QVERIFY(stage.loadJson(json));
        QCOMPARE(colorAt(image, 5, 5), "#ff0000");
        QCOMPARE(Export(stage).toImage(), image);
    }

    void framesStayConsistentUnderLoad() {
        Stage stage;
        QList<Graphic> discs;
        for (int index = 0; index < 50; ++index) {
            discs << stage.addEllipse({index * 9.0, index * 6.0, 90, 90});
            discs.last().setFill(QColor::fromHsv(index * 7, 255, 255));
        }
        const auto window = showQml("Bare.qml", {{"stage", QVariant::fromValue(stage.qmlObject())}});
        QVERIFY(window);
        QQuickWindow other;
        other.resize(500, 400);
        other.show();
        window->resize(500, 400);
        QQuickItem *item = window->rootObject();
        for (int step = 0; step < 60; ++step) {
            discs[step * 7 % 50].moveBy({11, -5});
            item->setProperty("zoom", 1 + step % 4 * 0.1);
            item->setSize({500.0 - step % 3 * 120, 400.0 - step % 5 * 100});
            item->setVisible(step % 11 != 5);
            if (step % 10 == 3)
                item->setParentItem(item->window() == &other ? window->contentItem() : other.contentItem());
            if (step == 30) {
                window->releaseResources();
                other.hide();
                other.show();
            }
            QTest::qWait(step % 4);
        }
        item->setSize({500, 400});
        item->setProperty("zoom", 1);
        const QImage expected = Export(stage).setArea({0, 0, 500, 400}).toImage();
        QTRY_VERIFY(maxPixelDifference(window->grabWindow(), expected) <= 2);
    }
};

QTEST_MAIN(TestThreads)
#include "tst_threads.moc"
