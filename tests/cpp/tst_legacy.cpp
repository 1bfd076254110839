// The legacy layer and interactors in one view, through real Qt events.
#include "support.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>
#include <QtCore/QThread>
#include <QtCore/QTimer>
#include <QtWidgets/QDialog>

using relais::Migration;

namespace {

const QString workbench = RELAIS_SOURCE_DIR "/rust/legacy/tests/fixtures/Workbench.xml";

/// Simulates a widget with an external renderer, such as VTK's.
struct Host : QWidget {
    QList<int> receivedEvents;
    bool event(QEvent *event) override {
        if (event->isPointerEvent())
            receivedEvents << event->type();
        return QWidget::event(event);
    }
};

struct Tool : relais::LegacyMachine {
    using LegacyMachine::LegacyMachine;

    QList<int> actions;
    relais::LegacyStateEvent lastEvent;
    std::function<void(int)> onAction;
    std::optional<float> relevance;

    bool executeAction(int id, const relais::LegacyStateEvent &event) override {
        actions << id;
        lastEvent = event;
        if (const auto call = onAction)
            call(id);
        return id != 30 || handleEvent({event.position.x() < 10 ? 1004 : 1003, event});
    }
    float canHandleEvent(const relais::LegacyStateEvent &event) const override {
        return relevance.value_or(LegacyMachine::canHandleEvent(event));
    }
};

template <class Flags> Flags parseFlags(const QJsonValue &names) {
    static const QHash<QString, int> bits = {
        {"LeftMouseButton", Qt::LeftButton},     {"RightMouseButton", Qt::RightButton},
        {"MiddleMouseButton", Qt::MiddleButton}, {"shift", Qt::ShiftModifier},
        {"ctrl", Qt::ControlModifier},           {"alt", Qt::AltModifier}};
    int flags = 0;
    for (const QJsonValue &name : names.isArray() ? names.toArray() : QJsonArray{names})
        flags |= bits.value(name.toString());
    return Flags::fromInt(flags);
}

/// Sends the event of a row of event-map.jsonl, after the presses that its button state implies.
void sendRow(QObject *host, const QJsonObject &row) {
    const QJsonObject event = row["event"].toObject();
    const QString kind = event["class"].toString();
    const auto button = Qt::MouseButton(parseFlags<Qt::MouseButtons>(event["button"]).toInt());
    const auto buttons = parseFlags<Qt::MouseButtons>(event["buttons"]);
    const auto modifiers = parseFlags<Qt::KeyboardModifiers>(event["modifiers"]);
    move(host, {1, 1});
    Qt::MouseButtons heldButtons;
    for (const Qt::MouseButton heldButton : {Qt::LeftButton, Qt::RightButton, Qt::MiddleButton})
        if ((buttons ^ button) & heldButton)
            sendMouse(host, QEvent::MouseButtonPress, {1, 1}, heldButton, heldButtons |= heldButton);

    if (kind == "InteractionKeyEvent") {
        QKeyEvent key(QEvent::KeyPress, row["qt_key"].toInt(), modifiers);
        QCoreApplication::sendEvent(host, &key);
    } else if (kind == "MouseWheelEvent") {
        QWheelEvent wheel({2, 2}, {2, 2}, {}, {0, event["delta"].toInt()}, buttons, modifiers, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(host, &wheel);
    } else {
        const QStringList kinds = {"MousePressEvent", "MouseReleaseEvent", "MouseDoubleClickEvent", "MouseMoveEvent"};
        sendMouse(host, QEvent::Type(QEvent::MouseButtonPress + kinds.indexOf(kind)), {2, 2}, button, buttons,
                  modifiers);
    }
}

} // namespace

class TestLegacy : public QObject {
    Q_OBJECT

    std::unique_ptr<relais::Stage> stage;
    std::unique_ptr<Host> host;
    std::unique_ptr<relais::GlobalInteraction> global;
    relais::View view;
    QList<relais::LegacyEvent> legacyEvents;
    QStringList log;

    void setHandler(bool accepts) {
        view.setLegacyHandler([this, accepts](const relais::LegacyEvent &event) {
            legacyEvents << event;
            return accepts;
        });
    }

    QList<int> takeLegacyTypes() {
        QList<int> types;
        for (const relais::LegacyEvent &event : std::exchange(legacyEvents, {}))
            types << event.type;
        return types;
    }

    /// An interactor that drags with the left button.
    relais::Node addDragger(const QString &name) {
        const relais::Node node = stage->addNode(name);
        const relais::Interactor dragger = node.setInteractor(fixture("Drag.xml"), fixture("DragConfig.xml"));
        for (const char *action : {"begin", "drag", "end", "cancel", "key", "wheel", "hover"})
            dragger.onAction(action, [this, action](const relais::Event &) { log << action; });
        return node;
    }

private slots:
    void init() {
        stage = std::make_unique<relais::Stage>();
        host = std::make_unique<Host>();
        host->resize(200, 200);
        host->setMouseTracking(true);
        view = stage->attach(host.get());
        global = std::make_unique<relais::GlobalInteraction>();
        QVERIFY(global->load(workbench));
        legacyEvents.clear();
        log.clear();
    }

    void legacyReceivesExactlyPressMoveRelease() {
        setHandler(true);
        addDragger("new");
        press(host.get(), {1, 1}, Qt::RightButton);
        move(host.get(), {2, 2}, Qt::RightButton);
        release(host.get(), {2, 2}, Qt::RightButton);
        QCOMPARE(takeLegacyTypes(), QList({2, 5, 3}));
        QVERIFY(log.isEmpty() && host->receivedEvents.isEmpty());
    }

    void claimedEventsReachNeitherLegacyNorTheRenderer() {
        setHandler(false);
        addDragger("new");
        drag(host.get(), {1, 1}, {9, 9});
        QCOMPARE(log, QStringList({"begin", "drag", "drag", "end"}));
        QVERIFY(legacyEvents.isEmpty() && host->receivedEvents.isEmpty());
        drag(host.get(), {1, 1}, {9, 9}, Qt::RightButton);
        QCOMPARE(takeLegacyTypes(), QList({2, 5, 5, 3}));
        QCOMPARE(host->receivedEvents, QList({2, 5, 5, 3}));
    }

    void unhandledDoubleClickReachesLegacyUnchanged() {
        setHandler(true);
        addDragger("new");
        for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
            sendMouse(host.get(), QEvent::MouseButtonDblClick, {1, 1}, button, button);
            release(host.get(), {1, 1}, button);
        }
        QCOMPARE(log, QStringList({"begin", "end"}));
        QCOMPARE(takeLegacyTypes(), QList({4, 3}));
    }

    void aToolRebindsNavigationOnlyWhileItIsActive() {
        setHandler(true);
        const relais::Interactor navigation = addDragger("navigation").interactor();
        const auto onRight = relais::Config::fromXml(
            "<config><event_variant class='MousePressEvent' name='Down'>"
            "<attribute name='EventButton' value='RightMouseButton'/></event_variant></config>");
        {
            const relais::Registration whileActive = navigation.rebind(onRight);
            press(host.get(), {1, 1}, Qt::RightButton);
            QCOMPARE(log, QStringList("begin"));
            release(host.get(), {1, 1}, Qt::RightButton);
            QVERIFY(legacyEvents.isEmpty());
        }
        navigation.reset();
        click(host.get(), {1, 1}, Qt::RightButton);
        QCOMPARE(takeLegacyTypes(), QList({2, 3}));
    }

    void nodeHiddenInAViewFallsBackToLegacy() {
        setHandler(true);
        QWidget second;
        stage->attach(&second);
        addDragger("new").setVisibleIn(view, false);
        click(host.get(), {1, 1});
        QVERIFY(log.isEmpty());
        click(&second, {1, 1});
        QCOMPARE(log, QStringList({"begin", "end"}));
        QCOMPARE(takeLegacyTypes(), QList({2, 3}));
    }

    void keysDoNotInterruptNavigation() {
        setHandler(true);
        addDragger("new");
        view.addTool(relais::Tool::Navigate);
        press(host.get(), {1, 1}, Qt::MiddleButton);
        QTest::keyClick(host.get(), Qt::Key_K);
        move(host.get(), {11, 21}, Qt::MiddleButton);
        release(host.get(), {11, 21}, Qt::MiddleButton);
        QCOMPARE(view.origin(), QPointF(-10, -20));
        QVERIFY(log.isEmpty() && legacyEvents.isEmpty());
    }

    void legacyReceivesNoHoverWithoutMouseTracking() {
        setHandler(true);
        host->setMouseTracking(false);
        move(host.get(), {1, 1});
        drag(host.get(), {1, 1}, {9, 9});
        QCOMPARE(takeLegacyTypes(), QList({2, 5, 5, 3}));
    }

    void lostReleaseIsSynthesizedAndUnpressedButtonDropped() {
        setHandler(true);
        press(host.get(), {1, 1});
        move(host.get(), {2, 2});
        move(host.get(), {3, 3}, Qt::RightButton);
        QCOMPARE(legacyEvents.last().buttonState, 0);
        QCOMPARE(takeLegacyTypes(), QList({2, 3, 5, 5}));
    }

    void aHandlerThatOpensADialogGetsItsRelease() {
        view.setLegacyHandler([this](const relais::LegacyEvent &event) {
            legacyEvents << event;
            if (event.type == 2) {
                QDialog dialog(host.get());
                QTimer::singleShot(0, &dialog, &QDialog::accept);
                dialog.exec();
            }
            return true;
        });
        host->show();
        press(host.get(), {1, 1});
        QCOMPARE(takeLegacyTypes().mid(0, 2), QList({2, 3}));
    }

    void legacyMachineRunsWithGuardsParametersAndSelection() {
        Tool pins(*global, "pins");
        global->addInteractor(pins);
        Migration(view).setGlobalInteraction(*global);
        click(host.get(), {50, 50});
        drag(host.get(), {1, 1}, {9, 9});
        QVERIFY(pins.isSelected());
        QCOMPARE(pins.stateName(), "picked");
        QTest::keyClick(host.get(), Qt::Key_Up);
        QCOMPARE(pins.actions, QList({30, 30, 60, 1101, 90, 90, 42, 92}));
        const QVariantMap parameters = {{"STEP", -2}, {"SCALE", 0.5}, {"SNAP", true}, {"LABEL", "<up> & \"away\""}};
        QCOMPARE(pins.lastEvent.parameters, parameters);
        QCOMPARE(pins.lastEvent.id, 50);
        QCOMPARE(pins.lastEvent.view(), view);
        QVERIFY(global->handleEvent(1100));
        QCOMPARE(pins.stateId(), 1);
    }

    void relevancePolicyAndFocus() {
        Tool plain(*global, "spy");
        Tool relevant(*global, "spy");
        relevant.relevance = 0.9f;
        global->addListener(plain);
        global->addListener(relevant);
        QWidget other;
        const relais::View otherView = stage->attach(&other);
        Migration(view).setGlobalInteraction(*global);
        Migration(otherView).setGlobalInteraction(*global);
        global->onFocusChanged(this, [this] { log << "focus"; });
        press(host.get(), {1, 1});
        global->setNotificationPolicy(relais::GlobalInteraction::InformOne);
        press(&other, {1, 1});
        QCOMPARE(plain.actions.size(), 1);
        QCOMPARE(relevant.actions.size(), 2);
        QCOMPARE(global->focus(), otherView);
        QCOMPARE(log, QStringList("focus"));
    }

    void stagesAndRollbackWaitForTheGesture() {
        Tool pins(*global, "pins");
        global->addInteractor(pins);
        addDragger("pins");
        const Migration migration(view);
        migration.setGlobalInteraction(*global);
        migration.setViewName("axial");
        press(host.get(), {50, 50});
        migration.setRolledBack("pins");
        QVERIFY(migration.isReplaced("pins"));
        release(host.get(), {50, 50});
        click(host.get(), {50, 50});
        migration.setStage(Migration::Shadow);
        click(host.get(), {50, 50});
        QCOMPARE(log, QStringList({"begin", "end"}));
        QCOMPARE(pins.actions, QList({30, 30}));
        QCOMPARE(migration.rolledBackTools(), QStringList("pins"));
        VERIFY_CONTAINS(Migration::trafficReport().simplified(), "pins 2 2 axial left press (2)");
        VERIFY_CONTAINS(Migration::trafficReport().simplified(), "new pins left release 1");
    }

    void legacyToolMayThrowOrDeleteItself() {
        Errors errors(*stage);
        auto pan = std::make_unique<Tool>(*global, "pan");
        global->addInteractor(*pan);
        Migration(view).setGlobalInteraction(*global);
        pan->onAction = [&](int id) {
            if (id == 92)
                throw std::runtime_error("callback error");
        };
        drag(host.get(), {1, 1}, {9, 9}, Qt::RightButton);
        VERIFY_CONTAINS(errors.text(), "callback error");
        QCOMPARE(pan->stateId(), 1);
        pan->onAction = [&](int) {
            pan.reset();
            global.reset();
        };
        drag(host.get(), {1, 1}, {9, 9}, Qt::RightButton);
        QVERIFY(!pan);
        QCOMPARE(errors.size(), 2);
    }

    void errorsNameTheirCause() {
        QVERIFY(!Tool(*global, "pen").isValid());
        VERIFY_CONTAINS(relais::lastError(), "there is no machine \"pen\"; the nearest name is \"pan\"");
        QVERIFY(!global->loadString("<stateMachine NAME='a'>\n<state></stateMachine>"));
        VERIFY_CONTAINS(relais::lastError(), "string:2:");
        bool loaded = true;
        const std::unique_ptr<QThread> thread(QThread::create([&] { loaded = global->load(workbench); }));
        thread->start();
        QVERIFY(thread->wait() && !loaded);
    }

    void qtEventsMapToMitkEventIds() {
        if (lacksCorpus())
            return;
        QFile file(conformanceFile("legacy/event-map.jsonl"));
        QVERIFY(file.open(QIODevice::ReadOnly) && !file.atEnd());
        relais::GlobalInteraction mitk;
        QVERIFY(mitk.load(conformanceFile("legacy/StateMachine.xml")));
        setHandler(true);
        while (!file.atEnd()) {
            const QByteArray line = file.readLine();
            const QJsonObject row = QJsonDocument::fromJson(line).object();
            sendRow(host.get(), row);
            const relais::LegacyEvent &received = legacyEvents.last();
            const QList actual = {received.type, received.button, received.buttonState, received.key,
                                  mitk.eventId(received)};
            const QList expected = {row["type"].toInt(), row["button"].toInt(), row["buttonState"].toInt(),
                                    row["key"].toInt(), row["id"].toInt(-1)};
            QVERIFY2(actual == expected, line);
        }
    }
};

QTEST_MAIN(TestLegacy)
#include "tst_legacy.moc"
