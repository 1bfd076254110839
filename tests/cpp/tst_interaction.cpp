// The interaction system through the C++ API.
#include "input_fixture.h"

#include <QtCore/QLoggingCategory>
#include <QtCore/QRegularExpression>

using namespace relais;

class InteractionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<InputFixture> input;

private slots:
    void init() { input = std::make_unique<InputFixture>("widget"); }

    void cleanup() {
        QCOMPARE(input->errors.text(), "");
        input.reset();
    }

    void buildersCreatePatternsAndConfigs() {
        const Pattern pattern = PatternBuilder("Nudge")
                                    .startState("idle")
                                    .on("InteractionKeyEvent", "Left", "idle")
                                    .unless("locked")
                                    .action("nudge")
                                    .param("by", "-1")
                                    .build();
        const Config config = ConfigBuilder("NudgeConfig")
                                  .bind("Left", "InteractionKeyEvent")
                                  .key("ArrowLeft")
                                  .param("unit", "mm")
                                  .build();
        const Interactor tool = input->view.addTool(pattern, config);
        tool.onCondition("locked", [](const Event &) { return false; });
        tool.onAction("nudge", [&](const Event &event) { input->recordedEvents << event; });
        QCOMPARE(input->view.dispatch(Event::keyPress("ArrowLeft")).interactor, tool);
        QVERIFY(!input->view.dispatch(Event::keyPress("ArrowLeft").withModifiers(Qt::AltModifier)).isTaken());

        const Event recorded = input->recordedEvents.takeLast();
        QCOMPARE(recorded.params()["by"].toString() + tool.property("unit"), "-1mm");
        QCOMPARE(recorded.view(), input->view);
        QVERIFY(recorded.node().isNull());
        QCOMPARE(pattern.check(config), QStringList());
        VERIFY_CONTAINS(pattern.graph(Pattern::GraphFormat::Dot, config), "InteractionKeyEvent ArrowLeft");
    }

    void aCopyOfABuilderIsIndependent() {
        PatternBuilder original("Copied");
        original.startState("idle");
        PatternBuilder copy = original;
        copy.on("MouseMoveEvent", "*", "missing");
        QCOMPARE(original.build().errorString(), "");
        VERIFY_CONTAINS(copy.build().errorString(), "missing");
    }

    void invalidPatternReportsErrorOnUse() {
        const Pattern pattern = PatternBuilder("Lost").startState("idle").on("MouseMoveEvent", "*", "idel").build();
        QVERIFY(!pattern.isValid());
        QVERIFY(!input->view.addTool(pattern));
        QCOMPARE(input->errors.takeLast(), "Lost: the target state \"idel\" does not exist; did you mean \"idle\"?");
        VERIFY_CONTAINS(Config().stacked(Config::fromXml("<config>", "C.xml")).errorString(), "C.xml:1:1");
    }

    void nodesHavePropertiesAndUserData() {
        const Node node = input->stage.addNode("a");
        const QVariantMap values{{"color", QColor(Qt::red)}, {"count", 3}, {"label", "x"}, {"on", true}, {"size", 1.5}};
        for (auto [name, value] : values.asKeyValueRange()) {
            node.setProperty(name, value);
            QCOMPARE(node.property(name), value);
        }
        node.setProperty("on", {});
        QCOMPARE(node.propertyNames().join(' '), "color count label size");

        const QPointer<QObject> data = new QObject;
        node.setUserData(QVariant::fromValue(QSharedPointer<QObject>(data.get())));
        QCOMPARE(node.userData().value<QSharedPointer<QObject>>().get(), data.get());
        node.remove();
        QVERIFY(!data);
    }

    void visibilityAndLayerDifferPerView() {
        QWidget other;
        const View second = input->stage.attach(&other);
        const Interactor firstTool = input->addDragInteractor("a");
        const Interactor secondTool = input->addDragInteractor("b");
        const auto dispatchKeyIn = [](View view) { return view.dispatch(Event::keyPress("K")).interactor; };
        secondTool.node().setLayerIn(second, 1);
        QCOMPARE(dispatchKeyIn(input->view), firstTool);
        QCOMPARE(dispatchKeyIn(second), secondTool);
        secondTool.node().setLayerIn(second, std::nullopt);
        firstTool.node().setVisibleIn(input->view, false);
        QCOMPARE(dispatchKeyIn(input->view), secondTool);
        QCOMPARE(dispatchKeyIn(second), firstTool);
    }

    void rebindingEndsWithItsRegistration() {
        const Interactor tool = input->addDragInteractor();
        {
            const Registration blocked =
                tool.rebind(ConfigBuilder("Block").bind("None", "MousePressEvent").button(Qt::LeftButton).build());
            click(input->receiver, {5, 5});
            QCOMPARE(input->takeLog(), "");
        }
        click(input->receiver, {5, 5});
        QCOMPARE(input->takeLog(), "begin end");
    }

    void customEventClassesCanBePosted() {
        QVERIFY(Event::registerClass("PedalEvent", "InteractionEvent", {"Side"}));
        input
            ->addInteractor(PatternBuilder("Pedal")
                                .startState("s")
                                .on("PedalEvent", "Brake", "s")
                                .action("relay")
                                .action("brake")
                                .on("InternalEvent", "Stopped", "s")
                                .action("stopped")
                                .build(),
                            ConfigBuilder("Pedal").bind("Brake", "PedalEvent").attribute("Side", "left").build())
            .onAction("relay", [](const Event &event) { event.post("Stopped"); });
        input->view.post(Event::custom("PedalEvent", {{"Side", "right"}}));
        input->view.post(Event::custom("PedalEvent", {{"Side", "left"}}));
        QCOMPARE(input->takeLog(), "brake stopped");
    }

    void externalRendererPicksAndMapsWithYUp() {
        const Pattern probe = PatternBuilder("Probe")
                                  .startState("s")
                                  .on("MousePressEvent", "*", "s")
                                  .when("overNode")
                                  .action("probe")
                                  .build();
        input->addInteractor(probe, {}, "back");
        const Interactor front = input->addInteractor(probe, {}, "front");
        front.onAction("probe", [&](const Event &event) { input->recordedEvents << event; });
        input->view.setYUp(true);
        input->view.setPicker([&](QPointF position) {
            return position.y() > 100 ? QList{front.node(), input->stage.findNode("back")} : QList<Node>();
        });
        input->view.setDisplayToWorld([](QPointF position) { return WorldPoint(position.x(), 0, position.y()); });
        input->view.setRewriter([](Event &event) { event.setPosition({10, event.position().y()}); });
        click(input->receiver, {13, 150});
        click(input->receiver, {13, 20});
        QCOMPARE(input->takeLog(), "");
        QCOMPARE(input->recordedEvents.size(), 1);
        QCOMPARE(input->recordedEvents[0].worldPosition3D(), QVector3D(10, 0, 180));
    }

    void observersReceiveOutcomeAndRunPatterns() {
        input->addDragInteractor();
        const Interactor observer = input->addDragInteractor("watcher");
        observer.onAnyAction([&](const Event &event) { input->log << "saw:" + event.name(); });
        const Registration pattern = observeWith(input->stage, observer);
        const Registration plain = observe(input->view, [&](const Event &, View view, Outcome outcome) {
            QCOMPARE(view, input->view);
            input->log << outcome.interactor.name();
        });
        press(input->receiver, {5, 5});
        QCOMPARE(input->takeLog(), "begin saw:begin drag");
    }

    void explainReportsWhyAClickWasUnhandled() {
        input->addDragInteractor().node().setVisible(false);
        VERIFY_CONTAINS(input->view.explain(Event::press({5, 5})), "drag in state Idle: hidden in this view");

        QLoggingCategory::setFilterRules("relais.explain.debug=true");
        QTest::ignoreMessage(QtDebugMsg,
                             QRegularExpression("MousePressEvent RightMouseButton.*nobody took it\n.*hidden"));
        press(input->receiver, {5, 5}, Qt::RightButton);
        QLoggingCategory::setFilterRules({});
    }

    void theDriverScriptsGesturesWithNoWindow() {
        QObject headless;
        input->stage.attach(&headless);
        input->addDragInteractor();
        GestureDriver driver(&headless);
        QVERIFY(driver.press(5, 5));
        QCOMPARE(driver.takenBy(), "drag");
        driver.setModifiers(Qt::ShiftModifier);
        driver.moveTo(9, 9);
        driver.interrupt();
        QVERIFY(!driver.click(9, 9));
        QCOMPARE(input->takeLog(), "begin drag cancel");
    }
};

QTEST_MAIN(InteractionTest)
#include "tst_interaction.moc"
