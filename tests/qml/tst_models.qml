import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Models"
    width: 640
    height: 480
    visible: true
    when: windowShown

    Component {
        id: listModelFixture

        RenderWindow {
            property alias rows: rows
            property alias shapes: shapes

            width: 300
            height: 200
            tools: [SelectTool {}]
            stage: Stage {
                ModelShapes {
                    id: shapes
                    shapeSize: Qt.size(30, 30)
                    roles: ({ fill: "tint" })
                    model: ListModel {
                        id: rows
                        ListElement { x: 10; y: 10; tint: "red"; note: "first" }
                        ListElement { x: 60; y: 10; tint: "blue"; note: "second" }
                    }
                }
            }
        }
    }

    Component {
        id: panelFixture

        Item {
            id: root

            property alias window: window
            property alias box: box
            property alias layers: layers
            property alias list: list
            property alias anchor: anchor
            property alias inspector: inspector

            RenderWindow {
                id: window
                width: 300
                height: 200
                tools: [SelectTool {}]
                stage: Stage {
                    RectShape { id: box; x: 10; y: 10; width: 40; height: 20; fill: "red" }
                    Group { EllipseShape { x: 100; width: 20; height: 20 } }
                }

                AnchoredItem { id: anchor; target: box }
            }
            ListView {
                id: list
                y: 200
                width: 300
                height: 200
                model: LayerModel { id: layers; stage: window.stage }
                delegate: Text {
                    required property var model
                    text: `${model.depth} ${model.name} ${model.shown}`
                }
            }
            Inspector { id: inspector; x: 300; view: window }
        }
    }

    Component {
        id: label

        TextShape { text: "label" }
    }

    function expectColor(item, x, y, color) {
        tryVerify(() => Qt.colorEqual(grabImage(item).pixel(x, y), color), 5000, `${color} at ${x}, ${y}`)
    }

    function drag(item, x, y, dx, dy) {
        mousePress(item, x, y)
        mouseMove(item, x + dx / 2, y + dy / 2, -1, Qt.LeftButton)
        mouseMove(item, x + dx, y + dy, -1, Qt.LeftButton)
        mouseRelease(item, x + dx, y + dy)
    }

    function test_shapesFollowAListModel() {
        const window = createTemporaryObject(listModelFixture, test)
        expectColor(window, 70, 20, "blue")
        window.rows.setProperty(1, "tint", "lime")
        window.rows.append({ x: 110, y: 10, tint: "black" })
        window.rows.remove(0)
        window.rows.move(0, 1, 1)
        expectColor(window, 70, 20, "lime")
        expectColor(window, 20, 20, "white")
        compare([window.shapes.count, window.shapes.graphicAt(0).x], [2, 110])
        compare(window.shapes.rowOf(window.shapes.graphicAt(1)), 1)
        verify(!window.stage.undo())
    }

    function test_aListModelFollowsDragsAndUndo() {
        const window = createTemporaryObject(listModelFixture, test)
        drag(window, 70, 20, 40, 60)
        compare([window.rows.get(1).x, window.rows.get(1).y, window.rows.get(1).tint], [100, 70, "blue"])
        window.stage.undo()
        compare(window.rows.get(1).x, 60)
        window.shapes.graphicAt(0).remove()
        tryCompare(window.rows, "count", 1)
        compare(window.rows.get(0).note, "second")
    }

    function test_pointsInAListModel() {
        const window = createTemporaryObject(listModelFixture, test)
        window.rows.append({ shape: "polygon", tint: "lime", points: [{ x: 0, y: 100 }, { x: 50, y: 100 }, { x: 0, y: 150 }] })
        expectColor(window, 10, 110, "lime")
        drag(window, 10, 110, 40, 0)
        compare(window.rows.get(2).points.get(1).x, 90)
    }

    function test_anArrayIsEditedInPlace() {
        const window = createTemporaryObject(listModelFixture, test)
        const rows = Array.of({ x: 10, y: 100, tint: "lime", shape: "ellipse" })
        window.shapes.model = rows
        expectColor(window, 25, 115, "lime")
        drag(window, 25, 115, 40, 0)
        compare(rows, [{ x: 50, y: 100, tint: "lime", shape: "ellipse" }])
        rows.push({ x: 0, y: 0 })
        window.shapes.reload()
        tryCompare(window.shapes, "count", 2)
    }

    function test_invalidInputIsReported() {
        const window = createTemporaryObject(listModelFixture, test)
        ignoreWarning(/row 1 of the model: "fill" must be a colour, but is "reed"/)
        window.shapes.model = [{ x: 1 }, { tint: "reed" }]
        ignoreWarning(/must be an item model, a ListModel or an array/)
        window.shapes.model = 7
        ignoreWarning(/"colour" is not one of the roles/)
        window.shapes.roles = { colour: "tint" }
    }

    function test_layersListAndEdit() {
        const root = createTemporaryObject(panelFixture, test)
        const expectRows = rows => tryVerify(() => {
            root.list.forceLayout()
            return root.list.count === rows.length && rows.every((row, index) => root.list.itemAtIndex(index).text === row)
        })
        expectRows(["0 Group true", "0 Rect true"])
        root.list.itemAtIndex(1).model.name = "door"
        root.list.itemAtIndex(1).model.shown = false
        root.list.itemAtIndex(0).model.expanded = true
        expectRows(["0 Group true", "1 Ellipse true", "0 door false"])
        compare([root.box.visible, root.layers.rowOf(root.box)], [false, 2])
        verify(root.layers.graphicAt(2) === root.box && root.layers.move(2, 0))
        expectRows(["0 door false", "0 Group true", "1 Ellipse true"])
    }

    function test_anAnchoredItemFollows() {
        const root = createTemporaryObject(panelFixture, test)
        const formatGeometry = () => [root.anchor.x, root.anchor.y, root.anchor.width, root.anchor.height, root.anchor.visible].join()
        tryVerify(() => formatGeometry() === "10,10,40,20,true")
        root.box.x = 30
        root.window.zoom = 2
        tryCompare(root.anchor, "width", 80)
        root.box.visible = false
        tryCompare(root.anchor, "visible", false)
    }

    function test_anAnchoredItemIsHiddenWithTheTargetOfItsLabel() {
        const root = createTemporaryObject(panelFixture, test)
        root.anchor.target = label.createObject(root.box)
        tryCompare(root.anchor, "visible", true)
        root.box.visible = false
        tryCompare(root.anchor, "visible", false)
    }

    function test_theInspectorShowsAGesture() {
        const root = createTemporaryObject(panelFixture, test)
        mousePress(root.window, 20, 20)
        tryVerify(() => root.inspector.snapshot.interactors.some(interactor => interactor.captor))
        const press = root.inspector.snapshot.events.find(record => record.taker)
        verify(press.verdicts[0].took, JSON.stringify(press))
        mouseRelease(root.window, 20, 20)
        tryVerify(() => root.inspector.eventCount >= 2 && !root.inspector.snapshot.interactors[0].captor)
        root.inspector.refresh()
        root.inspector.clear()
        root.inspector.refresh()
        compare(root.inspector.eventCount, 0)
    }

    function test_filesFromQml() {
        const root = createTemporaryObject(panelFixture, test)
        const stage = root.window.stage
        const saved = stage.toJson()
        ignoreWarning(/cut short/)
        verify(!stage.loadJson(saved.slice(0, 50)))
        verify(stage.errorString.endsWith("the file is cut short"))
        compare(stage.toJson(), saved)

        verify(stage.importSvg("../fixtures/Badge.svg"))
        compare([stage.errorString, stage.leftOut.join()], ["", "text (1)"])
        expectColor(root.window, 220, 120, "blue")
        verify(stage.loadJson(saved))
        expectColor(root.window, 220, 120, "white")
        expectColor(root.window, 20, 20, "red")
    }
}
