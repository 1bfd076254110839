// Random editing through the QML API. tests/cpp/support/random_editing_host.cpp runs it, and EditingFixture has the invariants.

pragma ComponentBehavior: Bound

import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    // The host program registers this module at run time, so a static import would fail qmllint.
    readonly property var hostAccess: Qt.createQmlObject("import QtQml; import RelaisTest; QtObject { property var host: Host }", test)
    readonly property int maxDepth: 3
    property var fixture
    property var stage
    property var editor
    property Graphic previous
    property int depth
    // How many listeners may still edit during the current operation.
    property int callbackBudget

    name: "RandomEditing"

    Component { id: rectComponent; RectShape { width: 20; height: 20; fill: "red" } }
    Component { id: labelledComponent; EllipseShape { width: 20; height: 20; fill: "lime"; TextShape { text: "A" } } }
    Component { id: animatedComponent; RectShape { width: 20; height: 20; fill: "red"; Behavior on x { NumberAnimation {} } } }
    Component { id: lineComponent; LineShape { toPoint: "20,20" } }
    Component { id: polygonComponent; PolygonShape { points: [Qt.point(0, 0), Qt.point(20, 0), Qt.point(0, 20)] } }
    Component { id: pathComponent; PathShape { path: "M0 0 h20 v20 z" } }
    Component { id: markerComponent; MarkerShape {} }
    Component { id: imageComponent; ImageShape { source: "../fixtures/Blue.xpm" } }
    Component { id: customComponent; CustomShape { width: 9; height: 9; onPaint: drawRect(Qt.rect(0, 0, width, height), { fill: "blue" }) } }
    Component { id: textComponent; TextShape { text: "A" } }
    Component { id: arrowComponent; ArrowShape { toPoint: "20,20" } }
    Component { id: instanceComponent; Instance {} }
    Component { id: groupComponent; Group { RectShape { width: 9; height: 9 } } }
    Component { id: hboxComponent; HBox { RectShape { width: 9; height: 9 } Glue { length: 4 } Spring {} } }
    Component { id: deckComponent; Deck { RectShape { width: 9; height: 9 } EllipseShape { width: 9; height: 9 } } }
    Component { id: gridComponent; GridBox { RectShape { width: 9; height: 9 } RectShape { width: 9; height: 9 } } }
    Component {
        id: editorComponent

        RenderWindow {
            id: view

            readonly property list<Graphic> graphics: [
                ModelShapes { id: rows; name: "rows"; model: test.fixture.model; shapeSize: Qt.size(15, 15) },
                Group { id: group; name: "group"; EllipseShape { id: ellipse; x: 40; y: 40; width: 30; height: 30; fill: "lime" } },
                RectShape { id: box; name: "a"; width: 30; height: 30; fill: "red"; TextShape { text: "A" } },
                ArrowShape { from: box; to: ellipse },
                LineShape { points: [view.points[0], view.points[1]] }
            ]
            readonly property list<SharedPoint> points: [SharedPoint { y: 60 }, SharedPoint { x: 60 }]
            readonly property SharedStyle style: SharedStyle { fill: "red" }
            readonly property GestureDriver driver: GestureDriver { target: view }
            readonly property var drawingGroups: [null, group, rows]
            // The objects that were created during the run. The others cannot be destroyed.
            property var createdObjects: []

            width: 96
            height: 96
            stage: test.stage
            tools: [
                SelectTool {}, EraseTool {}, RectTool {}, EllipseTool {}, LineTool {}, PolylineTool {}, PolygonTool {},
                FreehandTool {}, ConnectTool {}, PointSetTool {},
                Interactor {
                    pattern: "../fixtures/EditOnDrag.xml"
                    configs: ["../fixtures/EditOnDragConfig.xml"]
                    onAction: test.runNamed("action", () => test.runOneOf(test.edits))
                }
            ]

            Connections {
                target: test.stage

                function onEditFinished() { test.runCallback("onEditFinished", test.runOperation) }
                function onSelectionChanged() { test.runCallback("onSelectionChanged", test.runOperation) }
                function onCanUndoChanged() { test.runCallback("onCanUndoChanged", test.runOperation) }
            }
        }
    }

    // Values come from small domains, so that they often return to earlier ones.
    function draw(count) { return fixture.drawIndex(count) }
    function drawFrom(values) { return values[draw(values.length)] }
    function drawFlag() { return draw(2) === 1 }
    function drawCoordinate() { return 20 * draw(4) }
    function drawPointer() { return drawCoordinate() + 5 }
    function drawPoint() { return Qt.point(drawCoordinate(), drawCoordinate()) }
    function drawTarget() { return drawFrom([drawGraphic, drawGraphic, () => drawFrom(editor.points), () => null])() }

    // A graphic in the scene that satisfies `predicate`, or null. Sometimes the previous one, which may be removed.
    function drawGraphic(predicate = () => true) {
        if (draw(4) === 0 && previous && predicate(previous))
            return previous
        const graphics = Array.from(stage.root.childGraphics())
        for (let index = 0; index < graphics.length; ++index) {
            if (isGroup(graphics[index]))
                graphics.push(...graphics[index].childGraphics())
        }
        const candidates = graphics.filter(predicate)
        previous = candidates.length > 0 ? drawFrom(candidates) : null
        fixture.logDetail(String(previous))
        return previous
    }

    function isGroup(graphic) { return graphic instanceof Group || graphic instanceof AbstractLayout || graphic instanceof ModelShapes }

    function createGraphic() {
        const component = drawFrom([rectComponent, labelledComponent, animatedComponent, lineComponent, polygonComponent,
                                    pathComponent, markerComponent, imageComponent, customComponent, textComponent, arrowComponent,
                                    instanceComponent, groupComponent, hboxComponent, deckComponent, gridComponent])
        const properties = component === instanceComponent ? { source: drawGraphic() } : {}
        const graphic = component.createObject(editor, Object.assign(properties, { x: drawCoordinate(), y: drawCoordinate() }))
        editor.createdObjects.push(graphic)
        return graphic
    }

    // The values of each writable property. A function draws a value.
    readonly property var domains: ({
        x: drawCoordinate, y: drawCoordinate, name: ["a", "b", "group", ""], visible: drawFlag, locked: drawFlag, pickable: drawFlag,
        layer: [0, 1], rotation: [0, 90, 270], scale: [1, 2], opacity: [0.5, 1], clip: [Qt.rect(0, 0, 0, 0), Qt.rect(0, 0, 15, 15)],
        inheritsScale: drawFlag, inheritsRotation: drawFlag, follows: drawTarget, followAnchor: [Qt.point(0, 0), Qt.point(0.5, 0.5)],
        followAlong: [-1, 0.5], followAlign: [Qt.point(0, 0), Qt.point(0.5, 0.5)], followOffset: [Qt.point(0, 0), Qt.point(20, 0)],
        fill: ["red", "lime"], stroke: ["black", "transparent"], strokeWidth: [1, 2], cosmetic: drawFlag, dashes: [[], [2, 2]],
        fillGradient: [{}, { from: Qt.point(0, 0), to: Qt.point(20, 0), stops: [{ position: 0, color: "red" }, { position: 1, color: "blue" }] }],
        fillRule: [Qt.WindingFill, Qt.OddEvenFill], capStyle: [Qt.FlatCap, Qt.RoundCap], joinStyle: [Qt.MiterJoin, Qt.RoundJoin],
        dashOffset: [0, 1], sharedStyle: () => drawFrom([null, editor.style]), width: [20, 30], radius: [0, 4], smooth: drawFlag,
        points: () => drawFlag() ? [drawPoint(), drawPoint(), drawPoint()] : [editor.points[0], editor.points[1]],
        fromPoint: drawPoint, toPoint: drawPoint, from: drawTarget, to: drawTarget, head: [ArrowShape.Triangle, ArrowShape.Dot],
        tail: [ArrowShape.NoTip, ArrowShape.Open], tipSize: [5, 10], gap: [0, 2], path: ["M0 0 h20 v20 z", "M20 0 h20 v20 z", "M0 0 h9 v9"],
        symbol: [MarkerShape.Circle, MarkerShape.Square], size: [8, 12], text: ["A", "B"], lineHeight: [-1, 2],
        font: [Qt.font({ pixelSize: 9 }), Qt.font({ pixelSize: 12 })], horizontalAlignment: [Qt.AlignLeft, Qt.AlignRight],
        spacing: [0, 4], rowSpacing: [0, 4], padding: [0, 4], leftPadding: [0, 4], alignment: [Qt.AlignLeft, Qt.AlignRight],
        currentIndex: [0, 1], columns: [1, 2], length: [4, 8], weight: [1, 2]
    })
    readonly property var propertyNames: Object.keys(domains)
    readonly property var cellDomains: ({ fillWidth: [false, true], preferredWidth: [-1, 20], margins: [0, 4], row: [-1, 1], absolute: [false, true] })

    function setProperty(name) {
        fixture.logOperation(name, depth)
        // The style properties of ModelShapes are defaults for its rows, which are not steps.
        const isEditable = graphic => name in graphic && !(graphic instanceof ModelShapes && !(name in stage.root))
        const graphic = drawGraphic(isEditable)
        const domain = domains[name]
        if (graphic)
            graphic[name] = typeof domain === "function" ? domain() : drawFrom(domain)
    }

    function editGraphic(edit, predicate) {
        const graphic = drawGraphic(predicate)
        if (graphic)
            edit(graphic)
    }

    // Each entry is [name, weight, function].
    readonly property var edits: [
        ["set", 20, () => setProperty(drawFrom(propertyNames))],
        ["set", 8, () => setProperty(drawFrom(["x", "y", "fill", "name", "visible"]))],
        ["set height", 1, () => editGraphic(shape => { shape.height = drawFrom([20, 30]) }, graphic => graphic instanceof BoxShape)],
        ["set Instance.source", 1, () => editGraphic(instance => { instance.source = drawGraphic() }, graphic => graphic instanceof Instance)],
        ["set ImageShape.source", 1, () => editGraphic(image => { image.source = drawFrom(["", "../fixtures/Blue.xpm"]) }, graphic => graphic instanceof ImageShape)],
        ["set Cell", 2, () => editGraphic(graphic => {
            const name = drawFrom(Object.keys(cellDomains))
            graphic.Cell[name] = drawFrom(cellDomains[name])
        })],
        ["set SharedPoint", 1, () => { drawFrom(editor.points).position = drawPoint() }],
        ["set SharedStyle", 1, () => { editor.style.fill = drawFrom(["red", "lime"]) }],
        ["setNodeProperty", 2, () => editGraphic(graphic => graphic.setNodeProperty("dose", drawFrom([undefined, 1, { list: [1, 2] }])))],
        ["Stage.add new", 6, () => stage.add(createGraphic())],
        ["Stage.add", 1, () => editGraphic(graphic => stage.add(graphic))],
        ["add new", 3, () => editGraphic(parent => parent.add(createGraphic()))],
        ["add", 3, () => editGraphic(parent => editGraphic(child => parent.add(child)))],
        ["remove", 3, () => editGraphic(graphic => graphic.remove())],
        ["destroy", 3, () => editGraphic(graphic => graphic.destroy(), graphic => editor.createdObjects.includes(graphic))],
        ["raise", 1, () => editGraphic(graphic => graphic.raise())],
        ["lower", 1, () => editGraphic(graphic => graphic.lower())],
        ["stackAbove", 1, () => editGraphic(graphic => graphic.stackAbove(drawGraphic()))],
        ["needRedraw", 1, () => editGraphic(shape => shape.needRedraw(), graphic => graphic instanceof CustomShape)],
        ["deleteSelection", 2, () => editGraphic(graphic => { stage.selection = [graphic]; stage.deleteSelection() })],
        ["importSvg", 1, () => stage.importSvg(Qt.resolvedUrl("../fixtures/Badge.svg"))]
    ]

    function getOperations() {
        const drawText = () => drawFrom(["First", "Second"])
        return [
            ["transact", 12, () => stage.transact(drawText(), runEdits)],
            ["amend", 4, () => stage.amend(drawText(), runEdits)],
            ["closeStep", 1, () => stage.closeStep()],
            ["roll back", 4, () => stage.transact(drawText(), () => { runEdits(); throw "rejected" })],
            ["pushCommand", 2, () => editGraphic(pushCommand)],
            ["plain edit", fixture.usesPlainEdits ? 10 : 0, () => runOneOf(edits)],
            ["withoutUndo", fixture.usesWithoutUndo ? 4 : 0, () => stage.withoutUndo(runEdits)],
            ["edit the model", fixture.usesPlainEdits ? 3 : 0, () => fixture.editModel()],
            ["sort or filter", 2, () => fixture.sortOrFilterModel()],
            ["undo", 7, () => stage.undo()],
            ["redo", 4, () => stage.redo()],
            ["QUndoStack", 2, () => fixture.moveUndoStack()],
            ["select a tool and drag", 8, () => { selectTool(); editor.driver.drag(drawPointer(), drawPointer(), drawPointer(), drawPointer()) }],
            ["press", 3, () => editor.driver.press(drawPointer(), drawPointer())],
            ["move", 4, () => editor.driver.moveTo(drawPointer(), drawPointer())],
            ["release", 3, () => editor.driver.release()],
            ["click", 3, () => editor.driver.click(drawPointer(), drawPointer())],
            ["key", 3, () => editor.driver.typeKey(drawFrom(["Escape", "Return", "Delete", "Left", "Right"]))],
            ["interrupt", 1, () => editor.driver.interrupt()],
            ["selectAll", 1, () => editor.tools[0].selectAll()],
            ["frame", 6, () => fixture.runFrame()],
            ["markClean", 2, withoutCallbacks(() => { stage.markClean(); fixture.recordSave() })],
            ["save", 1, withoutCallbacks(() => stage.save(fixture.getFilePath()) && fixture.recordFileSave())],
            ["load", 1, withoutCallbacks(() => fixture.hasSavedFile() && stage.load(fixture.getFilePath()) && fixture.recordFileLoad())],
            ["loadJson", 1, withoutCallbacks(() => stage.loadJson(fixture.getSavedJson()) && fixture.recordLoad())]
        ]
    }
    property var operations

    function runNamed(name, run) {
        fixture.logOperation(name, depth++)
        try {
            run()
        } finally {
            --depth
        }
    }

    function runOneOf(entries) {
        let remainder = draw(entries.reduce((totalWeight, [, weight]) => totalWeight + weight, 0))
        const [name, , run] = entries.find(([, weight]) => (remainder -= weight) < 0)
        runNamed(name, run)
    }

    function runOperation() { runOneOf(operations) }

    // Call it inside a transaction or an action.
    function runEdits() {
        for (let count = 1 + draw(3); count > 0; --count)
            runOneOf(draw(6) === 0 && depth < maxDepth ? operations : edits)
    }

    function runCallback(name, run) {
        if (callbackBudget > 0) {
            --callbackBudget
            runNamed(name, run)
        }
    }

    // File calls emit change signals before they return, and so before the fixture can record their result.
    function withoutCallbacks(run) {
        return () => {
            callbackBudget = 0
            run()
        }
    }

    function pushCommand(graphic) {
        let otherOpacity = drawFrom([0.5, 1])
        const id = fixture.createCommandId()
        const swapOpacity = () => {
            fixture.toggleCommand(id)
            const opacity = graphic.opacity
            graphic.opacity = otherOpacity
            otherOpacity = opacity
        }
        stage.pushCommand("Command", swapOpacity, swapOpacity)
    }

    function selectTool() {
        const selectedIndex = drawFlag() ? 0 : draw(editor.tools.length)
        fixture.logDetail(editor.tools[selectedIndex].name)
        for (let index = 0; index < editor.tools.length; ++index)
            editor.tools[index].enabled = index === selectedIndex
    }

    function executeRun() {
        for (let index = 0; index < editor.graphics.length; ++index)
            stage.add(editor.graphics[index])
        for (let index = 0; index < editor.tools.length; ++index) {
            const tool = editor.tools[index]
            if (tool instanceof DrawTool) {
                tool.group = drawFrom(editor.drawingGroups)
                tool.created.connect(() => runCallback("onCreated", runEdits))
            }
        }
        selectTool()
        fixture.begin()
        while (fixture.nextOperation()) {
            callbackBudget = draw(4) === 0 ? 1 : 0
            runOperation()
            hostAccess.host.processDeferredDeletions()
            fixture.verifyClean()
        }
        callbackBudget = 0
        for (let index = 0; index < editor.tools.length; ++index)
            editor.tools[index].reset()
        fixture.verifyFinalState()
    }

    function test_invariantsHold() {
        const failureCount = hostAccess.host.runSeeds(newFixture => {
            fixture = newFixture
            stage = fixture.stage
            operations = getOperations()
            previous = null
            editor = editorComponent.createObject(null)
            try {
                executeRun()
            } catch (error) {
                fixture.fail(`${error}\n${error.stack}`)
            }
            callbackBudget = 0
            return editor
        })
        compare(failureCount, 0)
    }
}
