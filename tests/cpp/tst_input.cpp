// Real Qt events into each kind of host.
#include "input_fixture.h"

#include <QtCore/QTimer>
#include <QtWidgets/QDialog>
#include <QtWidgets/QMenu>

using namespace relais;

namespace {

constexpr QPoint StartPoint(20, 20);
constexpr QPoint NearPoint(22, 21);
constexpr QPoint FarPoint(90, 60);
constexpr auto LeftButton = Qt::LeftButton;
constexpr auto RightButton = Qt::RightButton;

void sendKey(QObject *receiver, QEvent::Type type, int key, Qt::KeyboardModifiers modifiers = {}, quint32 scanCode = 0,
             bool autoRepeat = false) {
    QKeyEvent event(type, key, modifiers, scanCode, 0, 0, {}, autoRepeat);
    QCoreApplication::sendEvent(receiver, &event);
}

void sendWheel(QObject *receiver, QPoint pixels, QPoint angle, Qt::KeyboardModifiers modifiers = {},
               Qt::ScrollPhase phase = Qt::NoScrollPhase) {
    QWheelEvent event(StartPoint, StartPoint, pixels, angle, {}, modifiers, phase, false);
    QCoreApplication::sendEvent(receiver, &event);
}

const QPointingDevice *stylus() {
    static const auto *device =
        new QPointingDevice("stylus", 77, QInputDevice::DeviceType::Stylus, QPointingDevice::PointerType::Pen,
                            QInputDevice::Capability::Pressure, 1, 3, {}, {}, qApp);
    return device;
}

void sendTablet(QObject *receiver, QEvent::Type type, Qt::MouseButtons heldButtons) {
    QTabletEvent event(type, stylus(), StartPoint, StartPoint, heldButtons ? 0.25 : 0, 10, 20, 0, 0, 0, {}, LeftButton,
                       heldButtons);
    event.ignore();
    QCoreApplication::sendEvent(receiver, &event);
}

QPointingDevice *touchScreen() {
    static QPointingDevice *device = QTest::createTouchDevice();
    return device;
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

    std::unique_ptr<InputFixture> input;
    QObject *receiver = nullptr;

    auto touchSequence() { return QTest::touchEvent(input->windowHandle(), touchScreen()); }
    void waitForTouchDelivery() { QTest::qWait(input->host == receiver ? 0 : 30); }

    /// Opens a modal dialog, runs `callback` in its event loop, and closes it.
    void runDialog(std::function<void()> callback = [] {}) {
        QDialog dialog;
        QTimer::singleShot(10, &dialog, [&] {
            callback();
            dialog.accept();
        });
        dialog.exec();
        input->windowHandle()->requestActivate();
        QVERIFY(QTest::qWaitForWindowActive(input->windowHandle()));
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("kind");
        for (const char *kind : {"widget", "window", "qml"})
            QTest::newRow(kind) << kind;
    }

    void init() {
        QFETCH_GLOBAL(QString, kind);
        input = std::make_unique<InputFixture>(kind);
        QVERIFY(input->isActive);
        receiver = input->receiver;
    }

    void cleanup() {
        QCOMPARE(input->errors.text(), "");
        input.reset();
    }

    void aModalDialogInMidDragCancelsOnce() {
        input->addDragInteractor();
        press(receiver, StartPoint);
        move(receiver, FarPoint, LeftButton);
        runDialog([&] { QCOMPARE(input->takeLog(), "begin drag cancel"); });
        click(receiver, StartPoint);
        QCOMPARE(input->takeLog(), "begin end");
    }

    void missedReleaseCancelsDrag() {
        input->addDragInteractor();
        press(receiver, StartPoint);
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(receiver, &leave);
        move(receiver, FarPoint);
        move(receiver, StartPoint);
        QCOMPARE(input->takeLog(), "begin cancel");
    }

    void aLostGrabCancels() {
        input->addDragInteractor();
        click(receiver, StartPoint);
        press(receiver, StartPoint);
        if (auto *item = qobject_cast<QQuickItem *>(input->host)) {
            item->ungrabMouse();
        } else {
            QEvent ungrab(QEvent::UngrabMouse);
            QCoreApplication::sendEvent(receiver, &ungrab);
        }
        QCOMPARE(input->takeLog(), "begin end begin cancel");
        move(receiver, FarPoint, LeftButton);
        release(receiver, FarPoint);
        QCOMPARE(input->takeLog(), "");
    }

    void trackpadTouchesAreIgnored() {
        input->addDragInteractor();
        static QPointingDevice *trackpad = QTest::createTouchDevice(QInputDevice::DeviceType::TouchPad);
        QTest::touchEvent(input->windowHandle(), trackpad).press(0, StartPoint);
        QTest::touchEvent(input->windowHandle(), trackpad).release(0, StartPoint);
        move(receiver, FarPoint);
        QCOMPARE(input->takeLog(), "");
    }

    void aButtonWithNoPressIsDropped() {
        input->recordEvents("MouseMoveEvent");
        move(receiver, StartPoint);
        move(input->host, FarPoint, LeftButton);
        QCOMPARE(input->recordedEvents.last().position(), FarPoint);
        QCOMPARE(input->recordedEvents.last().buttons(), Qt::NoButton);
    }

    void secondButtonOrKeyDoesNotInterruptDrag() {
        input->addDragInteractor();
        input->addInteractor(PatternBuilder("Competitor")
                                 .startState("s")
                                 .on("InteractionKeyEvent", "*", "s")
                                 .action("compete")
                                 .on("MousePressEvent", "*", "s")
                                 .action("compete")
                                 .build(),
                             {});
        press(receiver, StartPoint);
        move(receiver, NearPoint, LeftButton);
        sendMouse(receiver, QEvent::MouseButtonPress, NearPoint, RightButton, LeftButton | RightButton);
        sendKey(receiver, QEvent::KeyPress, Qt::Key_V);
        move(receiver, StartPoint, LeftButton | RightButton);
        sendMouse(receiver, QEvent::MouseButtonRelease, StartPoint, RightButton, LeftButton);
        move(receiver, FarPoint, LeftButton, Qt::ShiftModifier);
        release(receiver, FarPoint, LeftButton, Qt::ShiftModifier);
        QCOMPARE(input->takeLog(), "begin drag drag drag end");
    }

    void aCancelledTouchReturnsToIdle() {
        const Interactor tool = input->addDragInteractor();
        touchSequence().press(0, StartPoint);
        touchSequence().move(0, FarPoint);
        waitForTouchDelivery();
        QTouchEvent cancel(QEvent::TouchCancel, touchScreen());
        QCoreApplication::sendEvent(receiver, &cancel);
        QCOMPARE(input->takeLog(), "begin drag cancel");
        QCOMPARE(tool.state(), "Idle");
        touchSequence().release(0, FarPoint);
        QCOMPARE(input->takeLog(), "");
    }

    void twoFingersDriveTwoInteractors() {
        input->addDragInteractor();
        input->addDragInteractor();
        touchSequence().press(0, StartPoint);
        touchSequence().stationary(0).press(1, FarPoint);
        touchSequence().move(0, NearPoint).move(1, FarPoint + NearPoint);
        waitForTouchDelivery();
        touchSequence().release(0, NearPoint).stationary(1);
        touchSequence().release(1, FarPoint + NearPoint);
        QCOMPARE(input->takeLog(), "begin begin drag drag end end");
    }

    void pinchIsOneEventAndHostReceivesSingleTouches() {
        double scale = 1;
        input
            ->addInteractor(PatternBuilder("Pinch").startState("s").on("TouchEvent", "Two", "s").action("zoom").build(),
                            ConfigBuilder("Pinch").bind("Two", "TouchEvent").attribute("TouchPoints", "2").build())
            .onAction("zoom", [&](const Event &event) {
                QCOMPARE(event.fingers().size(), 2);
                scale *= event.scale();
            });
        touchSequence().press(0, {50, 50});
        touchSequence().move(0, {60, 50});
        touchSequence().stationary(0).press(1, {80, 50});
        touchSequence().move(0, {40, 50}).move(1, {100, 50});
        waitForTouchDelivery();
        touchSequence().release(0, {40, 50}).release(1, {100, 50});
        QCOMPARE(scale, 3);
        if (input->widget)
            QCOMPARE(input->widget->receivedEvents.join(' '), "press move release");
    }

    void aNativeGestureHasItsScale() {
        input->recordEvents("GestureEvent");
        QNativeGestureEvent zoom(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, StartPoint,
                                 StartPoint, StartPoint, 0.5, {});
        QCoreApplication::sendEvent(receiver, &zoom);
        QCOMPARE(input->recordedEvents.size(), 1);
        QCOMPARE(input->recordedEvents[0].gesture(), "zoom");
        QCOMPARE(input->recordedEvents[0].scale(), 1.5);
    }

    void deactivationReleasesHeldKeys() {
        input->addInteractor(PatternBuilder("Pan")
                                 .startState("draw")
                                 .on("InteractionKeyEvent", "StdSpace", "pan")
                                 .on("MousePressEvent", "*", "draw")
                                 .action("draw")
                                 .state("pan")
                                 .on("InteractionKeyReleaseEvent", "StdSpace", "draw")
                                 .on("MousePressEvent", "*", "pan")
                                 .action("pan")
                                 .build(),
                             {});
        sendKey(receiver, QEvent::KeyPress, Qt::Key_Space);
        sendKey(receiver, QEvent::KeyRelease, Qt::Key_Space, {}, 0, true);
        click(receiver, StartPoint);
        runDialog();
        click(receiver, StartPoint);
        QCOMPARE(input->takeLog(), "pan draw");
    }

    void modifiersComeFromEachEvent() {
        input->addDragInteractor();
        sendKey(receiver, QEvent::KeyPress, Qt::Key_Control, Qt::ControlModifier);
        sendKey(receiver, QEvent::KeyPress, Qt::Key_O, Qt::ControlModifier);
        click(receiver, StartPoint);
        QCOMPARE(input->takeLog(), "begin end");
    }

    void keyMatchesByCharacterThenByScanCode() {
        input->addInteractor(
            PatternBuilder("Keys")
                .startState("s")
                .on("InteractionKeyEvent", "Undo", "s")
                .action("undo")
                .on("InteractionKeyEvent", "StdD", "s")
                .action("d")
                .build(),
            ConfigBuilder("Keys").bind("Undo", "InteractionKeyEvent").key("Z").modifiers(Qt::ControlModifier).build());
        constexpr int russianYa = 0x42f;
        constexpr int scanCodeOfZ = 52;
        constexpr int scanCodeOfH = 43;
        sendKey(receiver, QEvent::KeyPress, russianYa, Qt::ControlModifier, scanCodeOfZ);
        sendKey(receiver, QEvent::KeyPress, Qt::Key_D, {}, scanCodeOfH);
        QCOMPARE(input->takeLog(), "undo d");
    }

    void everyKeyHasItsName() {
        input->recordEvents("InteractionKeyEvent");
        QMap<int, QString> names{{Qt::Key_Escape, "Escape"},
                                 {Qt::Key_Enter, "Enter"},
                                 {Qt::Key_Return, "Return"},
                                 {Qt::Key_Delete, "Delete"},
                                 {Qt::Key_Insert, "Insert"},
                                 {Qt::Key_Up, "ArrowUp"},
                                 {Qt::Key_Down, "ArrowDown"},
                                 {Qt::Key_Left, "ArrowLeft"},
                                 {Qt::Key_Right, "ArrowRight"},
                                 {Qt::Key_Home, "Pos1"},
                                 {Qt::Key_End, "End"},
                                 {Qt::Key_PageUp, "PageUp"},
                                 {Qt::Key_PageDown, "PageDown"},
                                 {Qt::Key_Space, "Space"},
                                 {Qt::Key_Tab, "Tab"},
                                 {Qt::Key_Backtab, "Tab"},
                                 {Qt::Key_Backspace, "Backspace"},
                                 {Qt::Key_Pause, "Pause"},
                                 {Qt::Key_Print, "Print"},
                                 {Qt::Key_Clear, "Clear"},
                                 {Qt::Key_Shift, "Shift"},
                                 {Qt::Key_Control, "Control"},
                                 {Qt::Key_Meta, "Meta"},
                                 {Qt::Key_Alt, "Alt"},
                                 {Qt::Key_AltGr, "AltGr"},
                                 {Qt::Key_CapsLock, "CapsLock"},
                                 {Qt::Key_NumLock, "NumLock"},
                                 {Qt::Key_ScrollLock, "ScrollLock"},
                                 {Qt::Key_Menu, "Menu"}};
        for (int key = Qt::Key_F1; key <= Qt::Key_F35; ++key)
            names[key] = QKeySequence(key).toString();
        for (int key = Qt::Key_Exclam; key <= Qt::Key_AsciiTilde; ++key)
            names[key] = QChar(key).toUpper();
        for (auto [key, name] : names.asKeyValueRange()) {
            sendKey(receiver, QEvent::KeyPress, key);
            QCOMPARE(input->recordedEvents.takeLast().key(), name);
        }
    }

    void partialNotchesAccumulateUntilModifierRelease() {
        input->recordEvents("MouseWheelEvent");
        const auto countNotches = [&](int count) {
            input->recordedEvents.clear();
            for (int index = 0; index < count; ++index)
                sendWheel(receiver, {}, {0, 12}, Qt::ControlModifier);
            return std::count_if(input->recordedEvents.begin(), input->recordedEvents.end(),
                                 [](const Event &event) { return event.notches().y(); });
        };
        QCOMPARE(countNotches(12), 1);
        QCOMPARE(input->recordedEvents.size(), 12);
        QCOMPARE(countNotches(8), 1);
        QCOMPARE(countNotches(9), 0);
        sendKey(receiver, QEvent::KeyRelease, Qt::Key_Control);
        QCOMPARE(countNotches(9), 0);
    }

    void aWheelKeepsItsPixelsAndBothAxes() {
        input->addDragInteractor().addConfig(ConfigBuilder("Shifted")
                                                 .bind("Up", "MouseWheelEvent")
                                                 .modifiers(Qt::ShiftModifier)
                                                 .attribute("ScrollDirection", "up")
                                                 .build());
        input->recordEvents("MouseWheelEvent");
        sendWheel(receiver, {0, -4}, {0, -8});
        sendWheel(receiver, {}, {120, 0}, Qt::ShiftModifier);
        QCOMPARE(input->takeLog(), "");
        QCOMPARE(input->recordedEvents.size(), 2);
        QCOMPARE(input->recordedEvents[0].pixelDelta(), QPointF(0, -4));
        QCOMPARE(input->recordedEvents[1].angleDelta(), QPointF(120, 0));
    }

    void emptyScrollPhaseEventsAreDropped() {
        input->recordEvents("MouseWheelEvent");
        sendWheel(receiver, {}, {}, {}, Qt::ScrollBegin);
        sendWheel(receiver, {3, 4}, {6, 8}, {}, Qt::ScrollUpdate);
        sendWheel(receiver, {}, {}, {}, Qt::ScrollUpdate);
        sendWheel(receiver, {1, 2}, {2, 4}, {}, Qt::ScrollMomentum);
        sendWheel(receiver, {}, {}, {}, Qt::ScrollMomentum);
        sendWheel(receiver, {}, {}, {}, Qt::ScrollEnd);
        QCOMPARE(input->recordedEvents.size(), 2);
    }

    void disabledHostCancelsAndIgnoresInput() {
        input->addDragInteractor();
        // A QWindow cannot be disabled.
        const bool canBeDisabled = input->host->metaObject()->indexOfProperty("enabled") >= 0;
        press(receiver, StartPoint);
        input->host->setProperty("enabled", false);
        release(receiver, StartPoint);
        click(receiver, StartPoint);
        input->host->setProperty("enabled", true);
        click(receiver, StartPoint);
        QCOMPARE(input->takeLog(), canBeDisabled ? "begin cancel begin end" : "begin end begin end begin end");
    }

    void aDoubleClickActsAsAPress() {
        input->addDragInteractor();
        QTest::mouseClick(input->windowHandle(), LeftButton, {}, StartPoint, 1000);
        QTest::mouseDClick(input->windowHandle(), LeftButton, {}, FarPoint, 1000);
        QCOMPARE(input->takeLog(), "begin end begin end begin end");
        if (input->widget) {
            click(receiver, StartPoint);
            sendMouse(receiver, QEvent::MouseButtonDblClick, StartPoint, LeftButton, LeftButton);
            move(receiver, FarPoint, LeftButton);
            release(receiver, FarPoint);
            QCOMPARE(input->takeLog(), "begin end begin drag end");
        }
    }

    void stylusAndSynthesizedMouseAreOneClick() {
        input->addDragInteractor().onAction("begin", [&](const Event &event) { input->recordedEvents << event; });
        const auto sendSynthesizedMouse = [&](QEvent::Type type, Qt::MouseButtons heldButtons) {
            QMouseEvent event(type, StartPoint, StartPoint, StartPoint, LeftButton, heldButtons, {},
                              Qt::MouseEventSynthesizedByQt, stylus());
            QCoreApplication::sendEvent(receiver, &event);
        };
        sendTablet(receiver, QEvent::TabletPress, LeftButton);
        sendSynthesizedMouse(QEvent::MouseButtonPress, LeftButton);
        sendTablet(receiver, QEvent::TabletRelease, {});
        sendSynthesizedMouse(QEvent::MouseButtonRelease, {});
        QCOMPARE(input->takeLog(), "end");
        QCOMPARE(input->recordedEvents.size(), 1);
        QCOMPARE(input->recordedEvents[0].pressure(), 0.25);
        QCOMPARE(input->recordedEvents[0].tilt(), QPointF(10, 20));

        sendTablet(receiver, QEvent::TabletPress, LeftButton);
        sendTablet(receiver, QEvent::TabletRelease, {});
        QTest::mouseClick(input->windowHandle(), LeftButton, {}, StartPoint, 1000);
        QCOMPARE(input->takeLog(), input->host == receiver ? "end end" : "end");
    }

    void lateUnflaggedSynthesizedMouseIsDropped() {
        input->addDragInteractor();
        sendTablet(receiver, QEvent::TabletPress, LeftButton);
        sendTablet(receiver, QEvent::TabletRelease, {});
        for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
            QMouseEvent event(type, StartPoint, StartPoint, LeftButton,
                              type == QEvent::MouseButtonPress ? LeftButton : Qt::NoButton, {});
            QCoreApplication::sendEvent(receiver, &event);
        }
        QCOMPARE(input->takeLog(), "begin end");
    }

    void enterAndLeaveAreSent() {
        QTest::mouseMove(input->windowHandle(), StartPoint);
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(receiver, &leave);
        input->recordEvents("InternalEvent");
        QEnterEvent enter(StartPoint, StartPoint, StartPoint);
        QCoreApplication::sendEvent(receiver, &enter);
        QCoreApplication::sendEvent(receiver, &leave);
        QCOMPARE(input->recordedEvents.size(), 2);
        QCOMPARE(input->recordedEvents[0].signalName() + ' ' + input->recordedEvents[1].signalName(),
                 "EnterRenderWindow LeaveRenderWindow");
    }

    void movesAndReleaseFollowUnhandledPress() {
        input->addInteractor(PatternBuilder("Late")
                                 .startState("s")
                                 .on("MouseMoveEvent", "Drag", "s")
                                 .action("drag")
                                 .on("MouseReleaseEvent", "Lift", "s")
                                 .action("lift")
                                 .build(),
                             Config::load(fixture("DragConfig.xml")));
        drag(receiver, StartPoint, FarPoint);
        QCOMPARE(input->takeLog(), "drag drag lift");
    }

    void anInteractorSetsTheCursorUntilItsCancel() {
        input->addDragInteractor().onAction("begin", [&](const Event &event) {
            QCOMPARE(event.window(), input->host);
            event.setCursor(Qt::ClosedHandCursor);
        });
        const auto cursorShape = [&] {
            auto *item = qobject_cast<QQuickItem *>(input->host);
            return (item ? item->cursor() : input->widget ? input->widget->cursor() : input->window->cursor()).shape();
        };
        press(receiver, StartPoint);
        QCOMPARE(cursorShape(), Qt::ClosedHandCursor);
        move(receiver, FarPoint);
        QCOMPARE(cursorShape(), Qt::ArrowCursor);
    }

    void anActionMayAddAndRemoveNodes() {
        const Node removedNode = input->addDragInteractor("removed").node();
        const Interactor first = input->addDragInteractor("first");
        first.node().setLayer(1);
        first.onAction("begin", [&](const Event &) {
            removedNode.remove();
            input->addDragInteractor("late").node().setLayer(2);
        });
        drag(receiver, StartPoint, FarPoint);
        QCOMPARE(input->takeLog(), "drag drag end");
        QCOMPARE(input->stage.nodes(), (QList{first.node(), input->stage.findNode("late")}));
    }

    void anActionMayRemoveItsInteractor() {
        input->addDragInteractor().onAction("begin", [](const Event &event) { event.interactor().remove(); });
        input->addDragInteractor();
        QVERIFY(press(receiver, StartPoint));
        sendKey(receiver, QEvent::KeyPress, Qt::Key_K);
        QCOMPARE(input->takeLog(), "key");
    }

    void aSwappedNodeIsCancelled() {
        const Interactor tool = input->addDragInteractor("old");
        tool.onAction("cancel", [&](const Event &event) { input->log << event.node().name(); });
        press(receiver, StartPoint);
        QVERIFY(input->stage.addNode("new").setInteractor(tool));
        move(receiver, FarPoint, LeftButton);
        QCOMPARE(input->takeLog(), "begin old");
        QCOMPARE(tool.state() + tool.node().name(), "Idlenew");
    }

    void patternMayBeSetAfterNode() {
        const Interactor tool = input->addInteractor(PatternBuilder("Empty").startState("s").build(), {});
        QVERIFY(tool.setConfig(Config::load(fixture("DragConfig.xml"))));
        QVERIFY(tool.setPattern(Pattern::load(fixture("Drag.xml"))));
        click(receiver, StartPoint);
        QCOMPARE(input->takeLog(), "begin end");
    }

    void aRegistrationEndsWithItsHandleOrItsContext() {
        int callCount = 0;
        auto context = std::make_unique<QObject>();
        const auto count = [&](const Event &event, View, Outcome) { callCount += event.key() == "K"; };
        Registration first = observe(input->stage, count);
        const Registration second = observe(Scope::all(), context.get(), count);
        sendKey(receiver, QEvent::KeyPress, Qt::Key_K);
        first.reset();
        context.reset();
        sendKey(receiver, QEvent::KeyPress, Qt::Key_K);
        QCOMPARE(callCount, 2);
    }

    void anActionThatThrowsLeavesADefinedState() {
        const Interactor tool = input->addDragInteractor();
        tool.onAction("begin", [](const Event &) { throw std::runtime_error("no memory"); });
        QVERIFY(press(receiver, StartPoint));
        QCOMPARE(tool.state(), "Dragging");
        VERIFY_CONTAINS(input->errors.text(), "Drag.xml:4:7: the action \"begin\" failed: no memory");
        input->errors.clear();
    }

    void removingTheDraggedShapeCancels() {
        const Graphic shape = input->stage.addRect({0, 0, 50, 50});
        const Interactor tool = shape.node().setInteractor(fixture("Drag.xml"), fixture("DragConfig.xml"));
        tool.onAnyAction([&](const Event &event) { input->log << event.name(); });
        press(receiver, StartPoint);
        move(receiver, NearPoint, LeftButton);
        shape.remove();
        move(receiver, FarPoint, LeftButton);
        release(receiver, FarPoint);
        QCOMPARE(input->takeLog(), "begin drag cancel");
    }

    void aStaleHoveredNodeResolvesToNothing() {
        Node hovered;
        input
            ->addInteractor(PatternBuilder("Corner")
                                .startState("s")
                                .on("MouseMoveEvent", "*", "s")
                                .action("hover")
                                .on("InteractionKeyEvent", "StdDelete", "s")
                                .action("delete")
                                .on("MousePressEvent", "*", "s")
                                .action("pick")
                                .build(),
                            {})
            .onAnyAction([&](const Event &event) {
                if (event.name() == "hover" && !hovered)
                    hovered = input->stage.addNode("corner");
                else if (event.name() == "delete") {
                    hovered.remove();
                    input->stage.addNode("reuses the slot");
                } else if (event.name() == "pick")
                    input->log << (hovered.isValid() ? hovered.name() : "nothing");
            });
        move(receiver, StartPoint);
        click(receiver, StartPoint);
        sendKey(receiver, QEvent::KeyPress, Qt::Key_Delete);
        click(receiver, StartPoint);
        QCOMPARE(input->takeLog(), "corner nothing");
    }

    void editAfterDialogOrMenuIsNotRolledBack_data() {
        QTest::addColumn<bool>("isMenu");
        QTest::newRow("dialog") << false;
        QTest::newRow("menu") << true;
    }

    void editAfterDialogOrMenuIsNotRolledBack() {
        QFETCH(bool, isMenu);
        const Graphic shape = input->stage.addRect({0, 0, 50, 50});
        input
            ->addInteractor(PatternBuilder("Ask").startState("s").on("MousePressEvent", "*", "s").action("ask").build(),
                            {})
            .onAction("ask", [&](const Event &) {
                QMenu menu;
                QDialog dialog;
                QWidget &popup = isMenu ? static_cast<QWidget &>(menu) : dialog;
                menu.addAction("Move");
                QTimer::singleShot(10, &popup, [&] {
                    QTest::mouseRelease(popup.windowHandle(), LeftButton, {}, {1, 1});
                    popup.close();
                });
                isMenu ? void(menu.exec({500, 500})) : void(dialog.exec());
                shape.setPosition({7, 7});
            });
        QTest::mousePress(input->windowHandle(), LeftButton, {}, StartPoint, 1000);
        move(receiver, FarPoint);
        QCOMPARE(shape.position(), QPointF(7, 7));
    }
};

QTEST_MAIN(InputTest)
#include "tst_input.moc"
