import QtQuick
import Relais
import "../shared"

Window {
    id: root

    required property Stage stage
    required property bool hasSample
    required property bool snaps
    required property url file
    readonly property bool hasViewSize: view.width > 0 && view.height > 0
    // The label being edited, or a graphic that has no label yet.
    property Graphic edited: null

    function addLabel(node: Graphic, text: string): TextShape {
        return labelComponent.createObject(stage, { follows: node, text: text, followAlign: Qt.point(0.5, node instanceof ArrowShape ? 1 : 0.5) }) as TextShape
    }

    function finishNode(node: Graphic) {
        bar.current = "Select"
        rename(addLabel(node, "New"))
    }

    function rename(graphic: Graphic) {
        edited = graphic
        field.text = (graphic as TextShape)?.text ?? ""
        field.selectAll()
        field.forceActiveFocus()
    }

    function renameSelection() {
        if (stage.selectionCount !== 1)
            return
        const node = stage.selection[0]
        rename(node.followers().find(graphic => graphic.follows === node) ?? node)
    }

    function endRenaming(text: string) {
        const graphic = edited
        const label = edited as TextShape
        edited = null
        if (graphic && text.trim())
            stage.transact("Rename", () => { (label ?? addLabel(graphic, "")).text = text })
        view.forceActiveFocus()
    }

    width: 1168
    height: 728
    minimumWidth: 760
    minimumHeight: 400
    visible: true
    title: `${document.title} - Relais diagram editor`
    color: "#0f172a"
    onClosing: close => close.accepted = document.mayClose()
    Component.onCompleted: {
        if (!hasSample)
            return
        const add = (component, name, x, y) => {
            const node = component.createObject(stage, { x: x, y: y })
            addLabel(node, name)
            return node
        }
        const [input, dispatch, tools, legacy, scene, history, view1] = [
            add(endComponent, "Input", 70, 250), add(stepComponent, "Dispatcher", 280, 250), add(stepComponent, "Tools", 500, 150),
            add(stepComponent, "Legacy handler", 500, 400), add(stepComponent, "Scene", 720, 250), add(stepComponent, "History", 720, 60),
            add(endComponent, "Pixels", 930, 250)]
        for (const [from, to] of [[input, dispatch], [dispatch, tools], [dispatch, legacy], [tools, scene], [tools, history],
                                  [history, scene], [legacy, scene], [scene, view1]])
            arrowComponent.createObject(stage, { from: from, to: to })
    }

    Component { id: stepComponent; RectShape { width: 140; height: 70; radius: 10; fill: "#dbeafe"; stroke: "#2563eb"; strokeWidth: 2 } }
    Component { id: endComponent; EllipseShape { width: 130; height: 70; fill: "#dcfce7"; stroke: "#16a34a"; strokeWidth: 2 } }
    Component { id: arrowComponent; ArrowShape { stroke: "#64748b"; strokeWidth: 2 } }
    Component { id: labelComponent; TextShape { fill: "#0f172a"; font.pixelSize: 15 } }

    ToolBar {
        id: bar

        x: 16
        y: 8
        stage: root.stage
        tools: ["Select", "Box", "Ellipse", "Arrow", "Erase"]

        ToolButton {
            text: "Rename"
            icon: "M5 7 V4 H19 V7 M12 4 V20 M9 20 H15"
            shortcut: "F2"
            enabled: root.stage.selectionCount === 1
            onClicked: root.renameSelection()
        }
        ToolButton { id: snap; text: "Snap"; icon: "M9 3 V21 M15 3 V21 M3 9 H21 M3 15 H21"; checked: root.snaps; onClicked: checked = !checked }
        ToolButton {
            text: "Save"
            icon: "M12 3 V15 M7 10 L12 15 L17 10 M4 16 V20 H20 V16"
            shortcut: "Ctrl+S"
            onClicked: {
                root.endRenaming(field.text)
                document.save()
            }
        }
        ToolButton { text: "Fit"; icon: "M4 9 V4 H9 M15 4 H20 V9 M20 15 V20 H15 M9 20 H4 V15"; shortcut: "0"; onClicked: view.fit(20) }
    }

    Pane {
        anchors { fill: parent; margins: 16; topMargin: 64 }
        title: `${Math.round(view.zoom * 100)}%     ${bar.hint}`

        RenderWindow {
            id: view

            readonly property real grid: snap.checked ? 10 : 0

            objectName: "view"
            anchors.fill: parent
            focus: true
            stage: root.stage
            color: "#f8fafc"
            tools: [
                SelectTool { grid: view.grid; snapToShapes: snap.checked; rotatable: false },
                RectTool { enabled: bar.current === "Box"; grid: view.grid; radius: 10; fill: "#dbeafe"; stroke: "#2563eb"; onCreated: node => root.finishNode(node) },
                EllipseTool { enabled: bar.current === "Ellipse"; grid: view.grid; fill: "#dcfce7"; stroke: "#16a34a"; onCreated: node => root.finishNode(node) },
                ConnectTool { enabled: bar.current === "Arrow"; stroke: "#64748b"; selectsResult: false },
                EraseTool { enabled: bar.current === "Erase" },
                NavigateTool { minimumZoom: 0.02; maximumZoom: 32 }
            ]
            Keys.onEscapePressed: bar.current = "Select"
            onDispatched: event => {
                if (event.className === "MouseDoubleClickEvent")
                    doubleClicked.start()
            }

            AnchoredItem {
                target: root.edited

                Rectangle {
                    anchors.centerIn: parent
                    width: Math.max(field.implicitWidth + 16, root.edited instanceof TextShape ? parent.width + 8 : 0, 80)
                    height: Math.max(26, root.edited instanceof TextShape ? parent.height + 4 : 0)
                    radius: 4
                    border.color: "#2563eb"

                    TextInput {
                        id: field

                        anchors.centerIn: parent
                        font.pixelSize: 15
                        selectionColor: "#2563eb"
                        onEditingFinished: root.endRenaming(text)
                        Keys.onEscapePressed: root.endRenaming("")
                    }
                }
            }
        }
    }

    // The view takes the focus with the click, so the text field waits for that to end.
    Timer { id: doubleClicked; interval: 0; onTriggered: root.renameSelection() }
    Timer { interval: 0; running: root.hasViewSize && !root.hasSample; onTriggered: view.fit(20) }
    Document { id: document; stage: root.stage; file: root.file }
}
