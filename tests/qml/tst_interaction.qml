pragma ComponentBehavior: Bound

import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Interaction"
    width: 200
    height: 200
    visible: true
    when: windowShown

    property list<string> log

    function takeLog() {
        const text = Array.from(log).join(" ");
        log = [];
        return text;
    }

    function init() {
        log = [];
        failOnWarning(/.*/);
    }

    component Dragger: Interactor {
        id: dragger

        property string downVariant: "Down"

        name: "dragger"
        onAction: (name, event) => test.log.push(name + (event.params.by ?? ""))

        EventPattern {
            PatternState {
                name: "idle"
                start: true

                PatternTransition { eventClass: "MousePressEvent"; variant: "Down"; target: "dragging"; conditions: ["overNode"]; actions: ["begin"] }
                PatternTransition { eventClass: "InternalEvent"; variant: "Ping"; target: "idle"; actions: [{ name: "step", params: { by: 2 } }] }
            }
            PatternState {
                name: "dragging"

                PatternTransition { eventClass: "MouseMoveEvent"; target: "dragging" }
                PatternTransition { eventClass: "MouseReleaseEvent"; target: "idle"; actions: ["end"] }
                PatternTransition { eventClass: "InternalEvent"; variant: "Cancel"; target: "idle"; actions: ["cancel"] }
            }
        }
        EventConfig {
            params: ({ slop: 4 })

            EventVariant { name: dragger.downVariant; eventClass: "MousePressEvent"; button: Qt.LeftButton }
        }
    }

    component Scene: Flickable {
        id: scene

        property alias stage: stage
        property alias box: box
        property alias tool: tool
        property alias view: view
        property alias driver: driver
        property alias blocker: blocker

        width: 200
        height: 200
        contentHeight: 1000

        Stage {
            id: stage

            RectShape { id: box; x: 0; y: 100; width: 100; height: 100; fill: "red"; interactor: Dragger { id: tool } }
        }
        RenderWindow { id: view; width: 200; height: 1000; stage: stage }
        GestureDriver { id: driver; target: view }
        Rebinding {
            id: blocker

            target: tool
            when: false

            EventConfig {
                EventVariant { name: "None"; eventClass: "MousePressEvent"; button: Qt.LeftButton }
            }
        }
    }

    Component { id: sceneComponent; Scene {} }

    Component {
        id: observerComponent

        Observer {
            onAction: name => test.log.push(name)
            onObserved: (event, takenBy) => {
                if (takenBy)
                    test.log.push("by:" + takenBy);
            }

            EventPattern {
                PatternState {
                    name: "s"
                    start: true

                    PatternTransition { eventClass: "MousePressEvent"; target: "s"; actions: ["saw"] }
                }
            }
        }
    }

    Component {
        id: pedalComponent

        Interactor {
            conditions: ({ locked: event => event.attributes.Force < 5 })
            onAction: (name, event) => {
                test.log.push(name);
                event.post("Ping");
            }

            EventClass { name: "PedalEvent"; attributes: ["Side"] }
            EventPattern {
                PatternState {
                    name: "s"
                    start: true

                    PatternTransition { eventClass: "PedalEvent"; variant: "Brake"; target: "s"; conditions: ["!locked"]; actions: ["brake"] }
                }
            }
            EventConfig {
                EventVariant { name: "Brake"; eventClass: "PedalEvent"; attributes: ({ Side: "left" }) }
            }
        }
    }

    function createScene() {
        return createTemporaryObject(sceneComponent, test);
    }

    function test_anInlinePatternRunsAndFollowsItsBindings() {
        const scene = createScene();
        verify(!scene.driver.click(150, 150));
        verify(scene.driver.press(50, 150));
        compare([scene.tool.state, scene.driver.takenBy(), scene.tool.param("slop")], ["dragging", "dragger", "4"]);
        scene.tool.enabled = false;
        scene.tool.enabled = true;
        scene.view.post("Ping");
        compare(takeLog(), "begin cancel step2");
        compare(scene.tool.check().length, 0);

        scene.tool.downVariant = "Dwon";
        verify(!scene.driver.click(50, 150));
        verify(scene.tool.check()[0].includes('did you mean "Dwon"'));
    }

    function test_inAFlickableAClaimedDragStaysAndAnUnclaimedOneScrolls_data() {
        return [{ tag: "mouse", touch: false }, { tag: "finger", touch: true }];
    }

    function test_inAFlickableAClaimedDragStaysAndAnUnclaimedOneScrolls(data) {
        const scene = createScene();
        const dragUp = x => {
            const finger = touchEvent(scene);
            data.touch ? finger.press(0, scene, x, 180).commit() : mousePress(scene, x, 180);
            for (let y = 170; y >= 60; y -= 10) {
                data.touch ? finger.move(0, scene, x, y).commit() : mouseMove(scene, x, y, 10, Qt.LeftButton);
                wait(20);
            }
            const scrolled = scene.contentY;
            data.touch ? finger.release(0, scene, x, 60).commit() : mouseRelease(scene, x, 60);
            return scrolled;
        };
        compare(dragUp(50), 0);
        compare(takeLog(), "begin end");
        verify(dragUp(150) > 50);
        compare(takeLog(), "");
    }

    function test_aRebindingEndsWithItsCondition() {
        const scene = createScene();
        scene.blocker.when = true;
        verify(!scene.driver.click(50, 150));
        scene.tool.reload();
        verify(!scene.driver.click(50, 150));
        scene.blocker.when = false;
        verify(scene.driver.click(50, 150));
    }

    function test_anObserverWatchesItsTargetAndRunsAPattern() {
        const scene = createScene();
        const other = createScene();
        const observer = createTemporaryObject(observerComponent, test, { target: scene.view });
        const pressBoth = () => [scene, other].map(target => {
            target.driver.press(50, 150);
            const received = takeLog();
            target.tool.reset();
            target.driver.release();
            takeLog();
            return received;
        });
        compare(pressBoth(), ["begin by:dragger saw", "begin"]);
        observer.target = other.stage;
        compare(pressBoth(), ["begin", "begin by:dragger saw"]);
        observer.target = null;
        compare(pressBoth(), ["begin by:dragger saw", "begin by:dragger saw"]);
    }

    function test_customEventClassesCanBePosted() {
        const scene = createScene();
        scene.view.tools = [createTemporaryObject(pedalComponent, test)];
        for (const [side, force] of [["right", 9], ["left", 1], ["left", 9]])
            scene.view.postCustom("PedalEvent", { Side: side, Force: force });
        compare(takeLog(), "brake step2");
    }

    function test_customRewriterPickerAndMapping() {
        const scene = createScene();
        let received = null;
        scene.tool.action.connect((name, event) => received = [event.position.y, event.worldZ, event.modifiers, event.window === scene.view]);
        scene.view.yUp = true;
        scene.view.picker = position => position.x > 120 ? [scene.box] : [];
        scene.view.displayToWorld = position => Qt.vector3d(0, 0, position.y / 2);
        scene.view.rewriter = event => Qt.point(event.position.x, Math.round(event.position.y / 100) * 100);
        verify(!scene.driver.click(50, 150));
        scene.driver.press(150, 180);
        compare(received, [200, 100, 0, true]);
        scene.driver.release();

        scene.view.rewriter = event => {
            event.modifiers = Qt.NoModifier;
            return event;
        };
        mousePress(scene, 150, 10, Qt.LeftButton, Qt.AltModifier);
        compare(received, [990, 495, 0, true]);
        mouseRelease(scene, 150, 10);
        scene.view.picker = null;
        verify(!scene.driver.click(150, 150));
    }

    function test_explainReportsWhyAClickWasUnhandled() {
        const scene = createScene();
        let text = "";
        scene.view.explained.connect(explanation => text = explanation);
        scene.view.explaining = true;
        scene.view.setVisibleHere(scene.box, false);
        scene.driver.press(50, 150);
        verify(text.endsWith("dragger in state idle: hidden in this view"), text);
        scene.driver.release();
        scene.view.setVisibleHere(scene.box, undefined);
        verify(scene.driver.click(50, 150));
    }
}
