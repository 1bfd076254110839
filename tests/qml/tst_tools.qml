import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    property string tool
    property var created: []
    property var edits: []
    property int selectionChanges: 0
    property int counter: 0
    readonly property bool boxIsSelected: box.selected

    function drag(x: real, y: real, toX: real, toY: real) {
        mousePress(view, x, y)
        mouseMove(view, toX, toY)
        mouseRelease(view, toX, toY)
    }

    function cleanup() {
        while (scene.undo()) {}
        scene.clearHistory()
        scene.selection = []
        tool = ""
        created = []
        edits = []
        wait(30)
    }

    function test_optionsChangeWhileTheToolRuns() {
        compare(select.grid, 0)
        select.grid = 50
        drag(40, 40, 100, 40)
        select.grid = 0
        compare([box.x, box.y], [100, 0])
        ignoreWarning(/grid must be finite and not negative/)
        select.grid = -1
        compare(select.grid, 0)
    }

    function test_selectionAndHover() {
        const changes = selectionChanges
        mouseMove(view, 40, 40)
        compare(scene.hovered, box)
        mouseClick(view, 40, 40)
        compare(scene.selection[0], box)
        tryCompare(test, "boxIsSelected", true)
        compare(selectionChanges, changes + 1)
        scene.selection = [dot]
        tryCompare(test, "boxIsSelected", false)
        select.selectAll()
        compare(scene.selectionCount, 3)
    }

    function test_lockedShapesDoNotMove() {
        dot.locked = true
        drag(220, 40, 220, 100)
        dot.locked = false
        compare([dot.y, scene.canUndo], [20, false])
    }

    function test_aLabelFromCreatedIsPartOfTheStep() {
        tool = "rect"
        drag(100, 100, 160, 150)
        compare([created[0].width, created[0].radius, created[0].fill], [60, 4, Qt.color("green")])
        compare(created[0].parentGroup(), drawings)
        compare([edits, scene.addedGraphics().length], [["edit Draw rectangle"], 2])
        scene.undo()
        compare([drawings.childGraphics().length, scene.redoText, scene.clean], [0, "Draw rectangle", true])
    }

    function test_connectAndErase() {
        tool = "connect"
        drag(40, 40, 220, 40)
        compare(created[0].to, dot)
        tool = "erase"
        mouseClick(view, 140, 40)
        compare(edits, ["edit Connect", "edit Delete"])
        compare(scene.removedGraphics()[0], created[0])
    }

    function test_escapeRollsBackAnUnfinishedPolygon() {
        tool = "polygon"
        mouseClick(view, 100, 100)
        mouseClick(view, 200, 100)
        compare(drawings.childGraphics().length, 1)
        keyClick(Qt.Key_Escape)
        compare([drawings.childGraphics().length, scene.canUndo], [0, false])
    }

    function test_transactions() {
        const edit = () => {
            box.x = 100
            scene.pushCommand("Count", () => ++counter, () => --counter)
        }
        ignoreWarning(/callback error/)
        verify(!scene.transact("Fails", () => { edit(); throw new Error("callback error") }))
        compare([box.x, counter, scene.canUndo], [20, 0, false])
        verify(scene.transact("Both", edit))
        compare([box.x, counter, scene.undoText, scene.clean], [100, 1, "Both", false])
        scene.markClean()
        scene.undo()
        compare([box.x, counter, scene.clean], [20, 0, false])
    }

    name: "Tools"
    width: 300
    height: 200
    visible: true
    when: windowShown

    Stage {
        id: scene

        onSelectionChanged: ++test.selectionChanges
        onEditFinished: (text, cause) => test.edits.push(`${cause} ${text}`)

        RectShape { id: box; x: 20; y: 20; width: 60; height: 40; fill: "red" }
        EllipseShape { id: dot; x: 200; y: 20; width: 40; height: 40; fill: "blue" }
        Group { id: drawings }
    }
    Component { id: label; TextShape { text: "new" } }
    RenderWindow {
        id: view

        anchors.fill: parent
        stage: scene
        tools: [
            SelectTool { id: select },
            RectTool {
                enabled: test.tool === "rect"; group: drawings; fill: "green"; radius: 4
                onCreated: shape => {
                    test.created.push(shape)
                    label.createObject(drawings, { follows: shape })
                }
            },
            PolygonTool { enabled: test.tool === "polygon"; group: drawings },
            ConnectTool { enabled: test.tool === "connect"; onCreated: arrow => test.created.push(arrow) },
            EraseTool { enabled: test.tool === "erase" }
        ]
    }
}
