import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Stage"
    width: 200
    height: 200
    visible: true
    when: windowShown

    Component {
        id: editor

        RenderWindow {
            id: window

            property alias box: box
            property alias group: group
            property alias pokeInteractor: pokeInteractor
            property var log: []
            property bool armed: true
            readonly property real boundX: box.x

            width: 200
            height: 200
            stage: Stage {
                // Declared before its ends, which are in another parent.
                ArrowShape { from: box; to: inner; stroke: "black"; strokeWidth: 4 }
                RectShape {
                    id: box
                    x: window.width / 20; y: 10; width: 40; height: 40; fill: "red"
                    interactor: Interactor {
                        id: pokeInteractor
                        pattern: "../fixtures/Poke.xml"
                        configs: ["../fixtures/PokeConfig.xml"]
                        conditions: ({ isArmed: event => window.armed })
                        onAction: (name, event) => window.log.push(`${name} ${event.worldPosition.x}`)
                    }
                }
                Group {
                    id: group
                    x: 100
                    EllipseShape { id: inner; x: 50; y: 10; width: 40; height: 40; fill: "blue" }
                    PathShape { y: 100; path: "M0 0 H50 V50 Z"; fill: "lime" }
                }
            }
        }
    }

    Component {
        id: square

        RectShape { y: 150; width: 20; height: 20; fill: "black" }
    }

    function expectColor(item, x, y, color) {
        tryVerify(() => Qt.colorEqual(grabImage(item).pixel(x, y), color), 5000, `${color} at ${x}, ${y}`)
    }

    function test_groupsPathsAndForwardReferences() {
        const window = createTemporaryObject(editor, test)
        expectColor(window, 170, 30, "blue")
        expectColor(window, 140, 110, "lime")
        expectColor(window, 100, 30, "black")
        window.group.visible = false
        expectColor(window, 170, 30, "white")
    }

    function test_bindingsFollow() {
        const window = createTemporaryObject(editor, test)
        tryCompare(window, "boundX", 10)
        window.width = 400
        tryCompare(window, "boundX", 20)
    }

    function test_shapesAreCreatedAndDestroyedDynamically() {
        const window = createTemporaryObject(editor, test)
        const shape = square.createObject(window.stage, { x: 30 })
        expectColor(window, 40, 160, "black")
        shape.destroy()
        expectColor(window, 40, 160, "white")
    }

    function test_conditionsAndActions() {
        const window = createTemporaryObject(editor, test)
        mouseClick(window, 20, 20)
        mouseClick(window, 20, 120)
        window.armed = false
        mouseClick(window, 25, 20)
        compare(window.log.join(), "poke 20")
        compare(window.pokeInteractor.state, "Idle")
    }

    function test_aConditionMayThrow() {
        const window = createTemporaryObject(editor, test)
        window.pokeInteractor.conditions = { isArmed: () => { throw new Error("callback error") } }
        ignoreWarning(/Poke.xml:.*callback error/)
        mouseClick(window, 20, 20)
        window.pokeInteractor.conditions = { isArmed: () => true }
        mouseClick(window, 30, 20)
        compare(window.log.join(), "poke 30")
    }

    function test_anInvalidPatternReportsFileLineAndCause_data() {
        return [
            { tag: "target", file: "../fixtures/BadTarget.xml", message: /BadTarget.xml:3.*Nowhere/ },
            { tag: "syntax", file: "../fixtures/Unclosed.xml", message: /Unclosed.xml:4.*transition/ },
            { tag: "missing", file: "Missing.xml", message: /Missing.xml.*No such file/ }
        ]
    }

    function test_anInvalidPatternReportsFileLineAndCause(data) {
        const window = createTemporaryObject(editor, test)
        ignoreWarning(data.message)
        window.pokeInteractor.pattern = data.file
        verify(data.message.test(window.pokeInteractor.errorString), window.pokeInteractor.errorString)
        window.pokeInteractor.pattern = "../fixtures/Poke.xml"
        compare(window.pokeInteractor.errorString, "")
        mouseClick(window, 20, 20)
        compare(window.log.join(), "poke 20")
    }

    function test_invalidValuesAreRejected() {
        const window = createTemporaryObject(editor, test)
        ignoreWarning(/tst_stage.qml.*finite/)
        window.box.y = NaN
        compare(window.box.y, 10)
        ignoreWarning(/zoom/)
        window.zoom = 0
        compare(window.zoom, 1)
    }
}
