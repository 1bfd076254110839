import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    property var view
    property ModelShapes shapes
    property ListModel rows

    name: "ModelHistory"
    width: 400
    height: 300
    visible: true
    when: windowShown

    Component {
        id: fixture

        RenderWindow {
            property alias shapes: shapes
            property alias rows: rows
            property alias arrow: arrow
            property alias selectTool: selectTool
            property alias eraseTool: eraseTool
            property alias rectTool: rectTool
            property alias driver: driver

            id: window
            width: 400
            height: 300
            stage: Stage {
                ModelShapes { id: shapes; fill: "red"; shapeSize: Qt.size(30, 30); model: ListModel { id: rows } }
                ArrowShape { id: arrow }
            }
            tools: [
                SelectTool { id: selectTool; enabled: false },
                EraseTool { id: eraseTool; enabled: false },
                RectTool { id: rectTool; enabled: false; group: shapes; fill: "red" }
            ]

            GestureDriver { id: driver; target: window }
        }
    }

    function init() {
        failOnWarning(/.*/)
        view = createTemporaryObject(fixture, test)
        shapes = view.shapes
        rows = view.rows
    }

    function createRows() {
        return [{ x: 10, y: 10, note: "a" }, { x: 100, y: 10, note: "b" }, { x: 200, y: 10, note: "c" }]
    }

    function listRows() {
        return JSON.stringify(Array.isArray(shapes.model) ? shapes.model : Array.from({ length: rows.count }, (_, row) => {
            const { x, y, note } = rows.get(row)
            return { x, y, note }
        }))
    }

    function deleteRows(...indexes) {
        view.stage.selection = indexes.map(row => shapes.graphicAt(row))
        verify(view.stage.deleteSelection())
    }

    function test_newDefaultsKeepShapesArrowsAndSteps() {
        rows.append(createRows())
        const shape = shapes.graphicAt(1)
        view.arrow.from = shape
        deleteRows(0)
        shapes.fill = "blue"
        shapes.shapeSize = Qt.size(40, 40)
        verify(view.stage.undo())
        compare(listRows(), JSON.stringify(createRows()))
        verify(view.arrow.from === shape && shapes.graphicAt(1) === shape)
        compare([shape.width, shapes.graphicAt(0).width], [40, 40])
        verify(Qt.colorEqual(shapes.graphicAt(0).fill, "blue"))
    }

    function test_undoOfAnEraseKeepsTheRowOrder() {
        rows.append(createRows())
        view.eraseTool.enabled = true
        view.driver.press(20, 20)
        view.driver.moveTo(21, 21)
        shapes.flush()
        view.driver.moveTo(110, 20)
        view.driver.release()
        compare(rows.count, 1)
        verify(view.stage.undo())
        compare(listRows(), JSON.stringify(createRows()))
    }

    function test_undoOfAResizeRestoresARotatedRow() {
        rows.append([{ x: 100, y: 100, width: 60, height: 40, rotation: 30 }, { x: 200, y: 100, width: 60, height: 80, rotation: 0 }])
        view.selectTool.enabled = true
        view.stage.selection = [shapes.graphicAt(0), shapes.graphicAt(1)]
        view.driver.press(260, 180)
        view.driver.moveTo(300, 200)
        shapes.flush()
        view.driver.moveTo(380, 260)
        view.driver.release()
        verify(rows.get(1).width > 70)
        verify(view.stage.undo())
        const { x, y, width, height, rotation } = rows.get(0)
        compare([x, y, width, height, rotation].join(), "100,100,60,40,30")
    }

    function test_undoWritesOnlyTheChangedRoleAsItWas() {
        rows.append({ x: 10, y: 10, fill: "red", stroke: "black" })
        view.stage.transact("Fill", () => shapes.graphicAt(0).fill = "blue")
        rows.setProperty(0, "stroke", "lime")
        verify(view.stage.undo())
        compare([rows.get(0).fill, rows.get(0).stroke], ["red", "lime"])
        verify(Qt.colorEqual((shapes.graphicAt(0) as RectShape).stroke, "lime"))
    }

    function test_listModelRowsThatLackARoleUseTheDefault() {
        rows.append({ x: 10, y: 10 })
        rows.append({ x: 100, y: 10, shape: "ellipse", fill: "blue", width: 5, height: 5, opacity: 0.5 })
        rows.append({ x: 200, y: 10, opacity: 1 })
        shapes.reload()
        for (const shape of [shapes.graphicAt(0), shapes.graphicAt(2)]) {
            compare([shape.visible, shape.width, shape.opacity], [true, 30, 1])
            verify(Qt.colorEqual(shape.fill, "red"))
        }
    }

    function test_aRowAppendedAfterDrawingIsVisible() {
        view.rectTool.enabled = true
        view.driver.drag(20, 20, 120, 120)
        compare(rows.count, 1)
        rows.append({ x: 300, y: 200, width: 40, height: 40 })
        verify(view.pick(Qt.point(320, 220), 0).graphic === shapes.graphicAt(1))
    }

    function test_aKeyKeepsIdentityWhenAListModelIsRefilled() {
        shapes.keyRole = "note"
        rows.append(createRows())
        const shape = shapes.graphicAt(0)
        view.arrow.from = shape
        view.stage.transact("Move", () => shape.x = 50)
        rows.clear()
        rows.append([{ x: 0, y: 0, note: "b" }, { x: 50, y: 70, note: "a" }])
        verify(shapes.graphicAt(1) === shape && view.arrow.from === shape && shape.visible)
        verify(view.stage.undo())
        compare([rows.get(1).x, rows.get(1).y], [10, 70])
    }

    function test_anArrayKeepsIdentityThroughAReloadAndAnAssignment() {
        const array = createRows()
        const [first, second, third] = array
        shapes.model = array
        const shape = shapes.graphicAt(2)
        deleteRows(1)
        array.unshift({ x: 5, y: 5, note: "new" })
        third.x = 210
        shapes.reload()
        compare([shapes.rowOf(shape), shape.x], [2, 210])
        shapes.model = array.slice(1)
        compare(shapes.rowOf(shape), 1)
        verify(view.stage.undo())
        verify(shapes.model[0] === first && shapes.model[1] === second && shapes.model[2] === third)
    }

    function test_undoingRandomStepsRestoresTheDocumentAndTheModel_data() {
        return [{ tag: "ListModel" }, { tag: "array" }]
    }

    function test_undoingRandomStepsRestoresTheDocumentAndTheModel(data) {
        let state = 1
        const random = limit => (state = state * 48271 % 2147483647) % limit
        const initial = Array.from({ length: 12 }, (_, row) => ({ x: row, y: 0, note: `row ${row}` }))
        if (data.tag === "array")
            shapes.model = initial
        else
            rows.append(initial)
        const takeSnapshot = () => listRows() + view.stage.toJson()
        const expected = takeSnapshot()
        for (let run = 0; run < 30; ++run) {
            for (let round = 0; round < 10; ++round) {
                const action = random(5)
                if (action === 0 || shapes.count === 0)
                    view.stage.undo()
                else if (action === 1)
                    view.stage.redo()
                else if (action === 2)
                    deleteRows(random(shapes.count), random(shapes.count), random(shapes.count))
                else
                    view.stage.transact("Move", () => shapes.graphicAt(random(shapes.count)).x = random(100))
            }
            while (view.stage.canUndo)
                verify(view.stage.undo())
            compare(takeSnapshot(), expected, `run ${run}`)
        }
    }
}
