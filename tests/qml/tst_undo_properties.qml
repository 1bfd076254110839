import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "UndoProperties"
    width: 200
    height: 200
    visible: true
    when: windowShown

    Component { id: spyComponent; SignalSpy {} }
    Component {
        id: stageComponent

        Stage {
            readonly property var objects: ({ box, label, image, path, arrow, instance, layout, deck, cell: child.Cell,
                                              firstStyle, secondStyle, firstPoint, secondPoint })

            SharedStyle { id: firstStyle; fill: "red" }
            SharedStyle { id: secondStyle; fill: "blue" }
            SharedPoint { id: firstPoint; x: 5 }
            SharedPoint { id: secondPoint; x: 9 }
            RectShape {
                id: box
                name: "box"; width: 20; height: 20; rotation: 270; sharedStyle: firstStyle

                TextShape { id: label; text: "label" }
            }
            ImageShape { id: image; source: "../fixtures/Blue.xpm" }
            PathShape { id: path; path: "M0 0 h9 v9 z" }
            ArrowShape { id: arrow; from: firstPoint; to: box }
            Instance { id: instance }
            HBox {
                id: layout
                spacing: 2; padding: 3; topPadding: 1

                RectShape { id: child; width: 9; height: 9; Cell.margins: 1 }
            }
            Deck { id: deck; Group {} Group {} }
        }
    }
    Component {
        id: animatedComponent

        RenderWindow {
            id: view

            property alias box: box
            property alias label: label
            property alias point: point
            property real nextY
            property alias driver: driver

            width: 200
            height: 200
            stage: Stage {
                SharedPoint { id: point; Behavior on x { NumberAnimation { duration: 150 } } }
                ArrowShape { from: point; toPoint: "0,150" }
                RectShape {
                    id: box
                    width: 50; height: 190; fill: "red"
                    interactor: Interactor {
                        pattern: "../fixtures/Poke.xml"
                        configs: ["../fixtures/PokeConfig.xml"]
                        conditions: ({ isArmed: () => true })
                        onAction: box.y = view.nextY
                    }

                    Behavior on x { NumberAnimation { duration: 150 } }
                    Behavior on y { NumberAnimation { duration: 150 } }

                    TextShape { id: label; Behavior on followOffset.x { NumberAnimation { duration: 150 } } }
                }
            }

            GestureDriver { id: driver; target: view }
        }
    }

    function init() { failOnWarning(/\.qml/) }

    function test_aPropertyIsUndoneAndNotifies_data() {
        return Array.from([
            ["box", "name", "renamed"], ["box", "layer", 2], ["box", "visible", false], ["box", "locked", true],
            ["box", "rotation", 10], ["box", "scale", 2], ["box", "opacity", 0.5], ["box", "pickable", false],
            ["box", "inheritsScale", false], ["box", "inheritsRotation", false], ["box", "radius", 3],
            ["box", "clip", Qt.rect(0, 0, 5, 5)], ["box", "sharedStyle", objects => objects.secondStyle],
            ["label", "text", "edited"], ["label", "followAlong", 0.5], ["label", "follows", objects => objects.image],
            ["image", "source", ""], ["image", "smooth", false],
            ["path", "path", "M0 0 h4 v4 z"], ["path", "path", "M5 5 h9 v9 z"],
            ["arrow", "from", objects => objects.secondPoint], ["arrow", "to", objects => objects.image],
            ["instance", "source", objects => objects.box],
            ["layout", "spacing", 7], ["layout", "rowSpacing", 7], ["layout", "padding", 7], ["layout", "leftPadding", 7],
            ["layout", "topPadding", 7], ["deck", "currentIndex", 1],
            ["cell", "margins", 4], ["cell", "leftMargin", 4], ["cell", "fillWidth", true], ["cell", "preferredWidth", 30],
            ["cell", "weight", 2], ["cell", "row", 1], ["cell", "absolute", true],
            ["firstStyle", "strokeWidth", 4], ["firstPoint", "x", 30]
        ], ([object, property, value], index) => ({ tag: `${index} ${object}.${property}`, object, property, value }))
    }

    function test_aPropertyIsUndoneAndNotifies(data) {
        const stage = createTemporaryObject(stageComponent, test)
        const object = stage.objects[data.object]
        const getState = () => [String(object[data.property]), stage.toJson()]
        wait(20)
        const initialState = getState()
        const spy = createTemporaryObject(spyComponent, test, { target: object, signalName: data.property + "Changed" })
        const value = typeof data.value === "function" ? data.value(stage.objects) : data.value
        verify(stage.transact("Edit", () => { object[data.property] = value }))
        const editedState = getState()
        compare([editedState[0], stage.clean], [String(value), false])
        tryCompare(spy, "count", 1)
        verify(stage.undo())
        compare(getState(), initialState)
        verify(stage.clean)
        tryCompare(spy, "count", 2)
        verify(stage.redo())
        compare(getState(), editedState)
        tryCompare(spy, "count", 3)
    }

    function test_aShorthandAppliesToAllSidesAfterUndo() {
        const stage = createTemporaryObject(stageComponent, test)
        const layout = stage.objects.layout
        stage.transact("Edit", () => { layout.leftPadding = 9 })
        stage.undo()
        layout.padding = 5
        compare([layout.leftPadding, layout.topPadding], [5, 1])
    }

    function test_amendMergesStepsUntilCloseStep() {
        const stage = createTemporaryObject(stageComponent, test)
        const box = stage.objects.box
        for (const x of [1, 2])
            stage.amend("Move", () => { box.x = x })
        stage.closeStep()
        stage.amend("Move", () => { box.x = 3 })
        for (const expectedX of [2, 0]) {
            verify(stage.undo())
            compare(box.x, expectedX)
        }
    }

    function createAnimatedView() {
        const view = createTemporaryObject(animatedComponent, test)
        view.stage.markClean()
        return view
    }

    function test_anAnimatedEditIsOneStep_data() {
        const properties = [
            { tag: "x", read: view => view.box.x, write: view => { view.box.x = 100 } },
            { tag: "component", read: view => view.label.followOffset.x, write: view => { view.label.followOffset.x = 100 } },
            { tag: "shared point", read: view => view.point.x, write: view => { view.point.x = 100 } }
        ]
        return [].concat(...[0, 60, 250].map(delay => properties.map(row => Object.assign({}, row, { delay, tag: `${row.tag}, ${delay} ms` }))))
    }

    function test_anAnimatedEditIsOneStep(data) {
        const view = createAnimatedView()
        // The second pass writes the Behavior's previous target again.
        for (let pass = 0; pass < 2; ++pass) {
            view.stage.transact("Move", () => data.write(view))
            compare([data.read(view), view.stage.clean, view.stage.undoText], [0, false, "Move"])
            if (data.delay > 0)
                wait(data.delay)
            verify(view.stage.undo())
            wait(40)
            compare([data.read(view), view.stage.clean, view.stage.canUndo], [0, true, false])
            verify(view.stage.redo())
            compare([data.read(view), view.stage.clean], [100, false])
            verify(view.stage.undo())
        }
    }

    function test_aRollbackStopsTheAnimation() {
        const view = createAnimatedView()
        ignoreWarning(/rejected/)
        view.stage.transact("Move", () => { view.box.x = 100; throw "rejected" })
        wait(80)
        compare([view.box.x, view.stage.clean, view.stage.canUndo], [0, true, false])
    }

    function test_aStepDuringAnAnimationStartsFromItsTarget_data() {
        return [
            { tag: "transaction", move: (view, y) => view.stage.transact("Move", () => { view.box.y = y }) },
            { tag: "action", move: (view, y) => { view.nextY = y; view.driver.click(25, 100) } }
        ]
    }

    function test_aStepDuringAnAnimationStartsFromItsTarget(data) {
        const view = createAnimatedView()
        data.move(view, 20)
        wait(50)
        data.move(view, 40)
        for (const expectedY of [20, 0]) {
            verify(view.stage.undo())
            compare(view.box.y, expectedY)
        }
    }

    function test_aSaveDuringAnAnimationHasTheTarget() {
        const view = createAnimatedView()
        view.stage.transact("Move", () => { view.box.x = 100 })
        const json = view.stage.toJson()
        view.stage.markClean()
        compare([view.box.x, view.stage.clean], [0, true])
        tryCompare(view.box, "x", 100)
        compare([view.stage.toJson(), view.stage.clean], [json, true])
    }

    function test_anAnimatedEditWithoutUndoStaysClean() {
        const view = createAnimatedView()
        view.stage.withoutUndo(() => { view.box.x = 100 })
        verify(view.stage.clean)
        tryCompare(view.box, "x", 100)
        compare([view.stage.clean, view.stage.canUndo], [true, false])
    }
}
