// Input from an attached widget or window, and callbacks that throw, re-enter or destroy objects.
#include "support.h"

#include <QtCore/QThread>
#include <QtCore/QTimer>
#include <QtWidgets/QDialog>

namespace {

struct Host : QWidget {
    QList<QEvent::Type> receivedEvents;
    bool event(QEvent *event) override {
        if (event->isPointerEvent() && event->type() != QEvent::Enter)
            receivedEvents << event->type();
        return QWidget::event(event);
    }
};

// Sets an interactor on `node` that appends `prefix` and each action's name to `log`.
relais::Interactor addDragger(relais::Node node, QStringList &log, const QString &prefix = {}) {
    const relais::Interactor dragger = node.setInteractor(fixture("Drag.xml"), fixture("DragConfig.xml"));
    for (const char *name : {"begin", "drag", "end", "cancel", "key", "wheel", "hover"})
        dragger.onAction(name, [&log, entry = prefix + name](const relais::Event &) { log << entry; });
    return dragger;
}

} // namespace

class TestAttach : public QObject {
    Q_OBJECT

    std::unique_ptr<relais::Stage> stage;
    std::unique_ptr<Host> host;
    relais::View view;
    relais::Node node;
    relais::Interactor dragger;
    QStringList log;

private slots:
    void init() {
        log.clear();
        stage = std::make_unique<relais::Stage>();
        host = std::make_unique<Host>();
        host->resize(200, 200);
        view = stage->attach(host.get());
        node = stage->addNode("dragged");
        dragger = addDragger(node, log);
    }

    void translatesMouseWheelAndKeys() {
        QList<relais::Event> events;
        for (const char *name : {"drag", "key", "wheel", "hover"})
            dragger.onAction(name, [&](const relais::Event &event) { events << event; });
        view.setZoom(2);
        press(host.get(), {1, 1});
        move(host.get(), {10.5, 20}, Qt::LeftButton);
        release(host.get(), {10.5, 20});
        QTest::keyClick(host.get(), Qt::Key_K);
        turnWheel(host.get(), {3, 4}, {15, 120});
        move(host.get(), {7, 8}, {}, Qt::ShiftModifier);

        QCOMPARE(events.size(), 4);
        QCOMPARE(events[0].className(), "MouseMoveEvent");
        QCOMPARE(events[0].position(), QPointF(10.5, 20));
        QCOMPARE(events[0].worldPosition(), QPointF(5.25, 10));
        QCOMPARE(events[0].buttons(), Qt::LeftButton);
        QCOMPARE(events[1].key(), "K");
        QCOMPARE(events[2].angleDelta(), QPointF(15, 120));
        QCOMPARE(events[3].modifiers(), Qt::ShiftModifier);
    }

    void worksOnAWindow() {
        QWindow window;
        stage->attach(&window);
        drag(&window, {1, 1}, {9, 9});
        QCOMPARE(log, QStringList({"begin", "drag", "drag", "end"}));
    }

    void hostReceivesOnlyUnhandledEvents() {
        drag(host.get(), {1, 1}, {9, 9});
        QVERIFY(host->receivedEvents.isEmpty());
        click(host.get(), {1, 1}, Qt::RightButton);
        QCOMPARE(host->receivedEvents, QList({QEvent::MouseButtonPress, QEvent::MouseButtonRelease}));
    }

    void theHostKeepsItsMouseTracking() {
        move(host.get(), {1, 1});
        QVERIFY(host->receivedEvents.isEmpty());
        host->setMouseTracking(true);
        move(host.get(), {2, 2});
        move(host.get(), {3, 3}, {}, Qt::ShiftModifier);
        QCOMPARE(host->receivedEvents, QList({QEvent::MouseMove}));
        QCOMPARE(log, QStringList("hover"));
    }

    void higherLayerReceivesEventsFirst() {
        const relais::Node upper = stage->addNode("upper");
        addDragger(upper, log, "upper ");
        upper.setLayer(1);
        click(host.get(), {1, 1});
        upper.setVisible(false);
        click(host.get(), {1, 1});
        QCOMPARE(log, QStringList({"upper begin", "upper end", "begin", "end"}));
    }

    void anActionMayThrow() {
        Errors errors(*stage);
        dragger.onAction("begin", [](const relais::Event &) { throw std::runtime_error("callback error"); });
        dragger.onAction("drag", [](const relais::Event &) { throw 42; });
        drag(host.get(), {1, 1}, {9, 9});
        QCOMPARE(errors.size(), 3);
        VERIFY_CONTAINS(errors[0], "callback error");
        VERIFY_CONTAINS(errors[0], "Drag.xml:");
        QCOMPARE(log, QStringList("end"));
        QCOMPARE(dragger.state(), "Idle");
    }

    void anActionMayDeleteItsNode() {
        addDragger(stage->addNode("next"), log, "next ");
        dragger.onAction("begin", [&](const relais::Event &) { node.remove(); });
        drag(host.get(), {1, 1}, {9, 9});
        QVERIFY(!node.isValid());
        QVERIFY(!dragger.isValid());
        log.clear();
        click(host.get(), {1, 1});
        QCOMPARE(log, QStringList({"next begin", "next end"}));
    }

    void anActionMayDeleteItsHost() {
        dragger.onAction("begin", [&](const relais::Event &) { host.reset(); });
        press(host.get(), {1, 1});
        QVERIFY(!view.isValid());
        QCOMPARE(dragger.state(), "Idle");
    }

    void anActionMayDeleteItsStage() {
        const auto capturedValue = std::make_shared<int>();
        dragger.onAction("begin", [&, capturedValue](const relais::Event &) { stage.reset(); });
        press(host.get(), {1, 1});
        QCOMPARE(capturedValue.use_count(), 1);
        host->receivedEvents.clear();
        click(host.get(), {1, 1});
        QCOMPARE(host->receivedEvents.size(), 2);
    }

    void anActionMayOpenAModalDialog() {
        host->show();
        QVERIFY(QTest::qWaitForWindowExposed(host.get()));
        dragger.onAction("begin", [&](const relais::Event &) {
            if (log.contains("dialog"))
                return;
            log << "dialog";
            QDialog dialog(host.get());
            QTimer::singleShot(20, &dialog, [&] {
                release(&dialog, {1, 1});
                stage->addRect({0, 0, 5, 5});
                dialog.accept();
            });
            dialog.exec();
        });
        press(host.get(), {1, 1});
        QCOMPARE(log, QStringList({"dialog", "cancel"}));
        drag(host.get(), {1, 1}, {9, 9});
        QCOMPARE(log, QStringList({"dialog", "cancel", "drag", "drag", "end"}));
    }

    void callbackDisconnectsWhenContextIsDestroyed() {
        auto context = std::make_unique<QObject>();
        dragger.onAction("begin", context.get(), [&](const relais::Event &) { log << "guarded"; });
        click(host.get(), {1, 1});
        context.reset();
        click(host.get(), {1, 1});
        QCOMPARE(log, QStringList({"guarded", "end", "end"}));
    }

    void invalidPatternReportsFileLineAndCause_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("location");
        QTest::addColumn<QString>("cause");
        QTest::newRow("target") << fixture("BadTarget.xml") << "BadTarget.xml:3"
                                << "Nowhere";
        QTest::newRow("syntax") << fixture("Unclosed.xml") << "Unclosed.xml:4"
                                << "transition";
        QTest::newRow("missing") << ":/Missing.xml"
                                 << ":/Missing.xml"
                                 << "No such file";
    }

    void invalidPatternReportsFileLineAndCause() {
        QFETCH(QString, file);
        QFETCH(QString, location);
        QFETCH(QString, cause);
        Errors errors(*stage);
        QVERIFY(node.setInteractor(file, fixture("DragConfig.xml")).isNull());
        VERIFY_CONTAINS(relais::lastError(), location);
        VERIFY_CONTAINS(relais::lastError(), cause);
        QCOMPARE(errors.text(), relais::lastError());
        click(host.get(), {1, 1});
        QCOMPARE(log, QStringList({"begin", "end"}));
    }

    void invalidHandlesReportErrors() {
        Errors errors(*stage);
        relais::Stage other;
        QVERIFY(stage->addInstance(other.addRect({0, 0, 1, 1})).isNull());
        VERIFY_CONTAINS(errors.text(), "another stage");

        node.remove();
        QVERIFY(!node.setLayer(3));
        QCOMPARE(errors.size(), 2);

        QString message;
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("thread"));
        const std::unique_ptr<QThread> worker(QThread::create([&] {
            view.setZoom(3);
            message = relais::lastError();
        }));
        worker->start();
        worker->wait();
        VERIFY_CONTAINS(message, "thread");
        QCOMPARE(view.zoom(), 1);
    }
};

QTEST_MAIN(TestAttach)
#include "tst_attach.moc"
