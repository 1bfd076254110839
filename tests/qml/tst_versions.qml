import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Versions"

    Component {
        id: model

        Stage {
            id: stage

            property alias box: box
            property alias price: price
            property alias area: area
            property alias cost: cost
            property alias report: report
            property alias slide: slide
            property var log: []
            readonly property var shownCost: cost.value

            // Declared before its inputs.
            Value { id: cost; name: "cost"; dependencies: [area, price]; formula: () => area.value * price.value }
            Value { id: price; name: "price"; value: 2 }
            Value { id: area; name: "area"; dependencies: [box]; formula: () => box.width * box.height }
            RectShape {
                id: box
                width: 10; height: 10
                Updater { id: slide; running: false; onUpdate: box.x = Math.min(box.x + 1, 3) }
            }
            Versioned {
                id: report
                dependencies: [cost]
                onRecompute: stage.log.push("report")
                Versioned { onRecompute: stage.log.push("internal") }
                Updater { phase: Updater.After; onUpdate: stage.log.push("after") }
                Updater { onUpdate: stage.log.push("before") }
            }
        }
    }

    Component {
        id: source

        Value { value: 5 }
    }

    Component {
        id: viewer

        RenderWindow {
            id: window

            property alias corner: corner
            property alias screenX: screenX

            stage: Stage {
                SharedPoint { id: corner; x: 10 }
                Value { id: screenX; dependencies: [corner, window]; formula: () => corner.x * window.zoom }
            }
        }
    }

    function createIdleStage() {
        const stage = createTemporaryObject(model, test);
        tryVerify(() => stage.log.includes("internal"));
        wait(50);
        stage.log = [];
        return stage;
    }

    function test_a_value_updates_immediately_and_notifies_in_the_frame() {
        const stage = createIdleStage();
        compare(stage.shownCost, 200);
        stage.box.width = 20;
        stage.price.value = 3;
        const writtenVersion = stage.version;
        compare([stage.cost.value, stage.cost.version, stage.version, stage.shownCost], [600, writtenVersion, writtenVersion, 200]);
        tryCompare(stage, "shownCost", 600);
    }

    function test_one_frame_runs_everything_in_order() {
        const stage = createIdleStage();
        stage.price.value = 2;
        wait(50);
        compare(stage.log, []);
        stage.price.touch();
        tryVerify(() => stage.log.length > 0);
        wait(50);
        compare(stage.log, ["before", "report", "after", "internal"]);
    }

    function test_an_updater_runs_while_it_writes() {
        const stage = createIdleStage();
        stage.slide.running = true;
        tryVerify(() => stage.log.length === 14);
        wait(80);
        compare([stage.box.x, stage.log.length], [3, 14]);
    }

    function test_points_and_cameras_are_inputs() {
        const window = createTemporaryObject(viewer, test);
        compare(window.screenX.value, 10);
        window.zoom = 2;
        compare(window.screenX.value, 20);
        window.corner.x = 4;
        compare(window.screenX.value, 8);
    }

    function test_a_cycle_is_reported() {
        const stage = createIdleStage();
        ignoreWarning(/dependency cycle: price -> cost -> price/);
        stage.price.dependencies = [stage.cost];
        stage.price.value = 1;
        compare(stage.cost.value, 100);
    }

    function test_misuse_gives_a_warning() {
        const stage = createIdleStage();
        ignoreWarning(/derived from others/);
        stage.cost.value = 1;
        ignoreWarning(/a dependency must be an object/);
        stage.area.dependencies = [stage.box.width];
        ignoreWarning(/the formula failed: Error: no price/);
        stage.cost.formula = () => { throw new Error("no price"); };
        compare([stage.cost.value, stage.area.value], [undefined, 100]);
    }

    function test_a_destroyed_input_is_released() {
        const stage = createIdleStage();
        const extra = source.createObject(test, { target: stage });
        stage.report.dependencies = extra;
        tryVerify(() => stage.log.includes("report"));
        stage.log = [];
        extra.destroy();
        tryVerify(() => stage.log.includes("report"));
        compare(stage.report.dependencies.value, undefined);
    }
}
