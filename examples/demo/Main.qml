import QtQuick
import Relais
import "../shared"

Window {
    id: root

    required property Stage stage
    required property rect imageRect
    required property bool hasSample
    required property url file
    readonly property var kinds: [{ name: "Cell", color: "#fbbf24" }, { name: "Mitosis", color: "#f472b6" }, { name: "Debris", color: "#e2e8f0" }]
    property int kind: 0
    readonly property color strokeColor: kinds[kind].color
    readonly property color fillColor: Qt.rgba(strokeColor.r, strokeColor.g, strokeColor.b, 0.12)
    property real fittedZoom: 1
    property string lastLegacyEvent: "none yet"

    // Simulates an app's legacy system, which accepts only the right button.
    function handleLegacy(event: LegacyEvent) {
        event.accepted = event.button === Qt.RightButton
        if (event.accepted) {
            lastLegacyEvent = `type ${event.type}, button ${event.button}`
            console.log(`legacy handler: ${lastLegacyEvent}`)
        }
    }

    function addLabel(shape: AbstractShape, name: string) {
        labelComponent.createObject(stage, { follows: shape, text: name, fill: shape.stroke })
    }

    function finishShape(shape: Graphic) {
        addLabel(shape as AbstractShape, kinds[kind].name)
        bar.current = "Select"
    }

    function fit() {
        mainView.fitRect(imageRect, 0)
        fittedZoom = mainView.zoom
    }

    // Refits the main view only if the user has not changed its zoom.
    function followResize() {
        overview.fitRect(imageRect, 0)
        if (mainView.zoom === fittedZoom)
            fit()
    }

    width: 1168
    height: 728
    minimumWidth: 960
    minimumHeight: 480
    visible: true
    title: `${document.title} - Relais annotator`
    color: "#0f172a"
    onClosing: close => close.accepted = document.mayClose()
    Component.onCompleted: {
        if (!hasSample)
            return
        for (const [shape, name] of [[first, "Cell"], [second, "Mitosis"], [third, "Cell"]]) {
            stage.add(shape)
            addLabel(shape, name)
        }
    }

    RectShape { id: first; x: 88; y: 78; width: 154; height: 134; fill: "#1ffbbf24"; stroke: "#fbbf24"; strokeWidth: 2; cosmetic: true }
    EllipseShape { id: second; x: 332; y: 200; width: 176; height: 130; fill: "#1ff472b6"; stroke: "#f472b6"; strokeWidth: 2; cosmetic: true }
    PolygonShape {
        id: third
        points: [Qt.point(578, 130), Qt.point(622, 84), Qt.point(696, 88), Qt.point(730, 148), Qt.point(694, 214), Qt.point(610, 208)]
        fill: "#1ffbbf24"; stroke: "#fbbf24"; strokeWidth: 2; cosmetic: true
    }
    Component {
        id: labelComponent

        TextShape { followAnchor: Qt.point(0.5, 1); followAlign: Qt.point(0.5, -0.3); font { pixelSize: 13; bold: true } }
    }

    ToolBar {
        id: bar

        x: 16
        y: 8
        stage: root.stage
        tools: ["Select", "Box", "Ellipse", "Polygon", "Line", "Pen", "Erase"]

        ToolButton { text: root.kinds[0].name; dot: root.kinds[0].color; shortcut: "1"; checked: root.kind === 0; onClicked: root.kind = 0 }
        ToolButton { text: root.kinds[1].name; dot: root.kinds[1].color; shortcut: "2"; checked: root.kind === 1; onClicked: root.kind = 1 }
        ToolButton { text: root.kinds[2].name; dot: root.kinds[2].color; shortcut: "3"; checked: root.kind === 2; onClicked: root.kind = 2 }
        Item { width: 18; height: 1 }
        ToolButton { text: "Save"; icon: "M12 3 V15 M7 10 L12 15 L17 10 M4 16 V20 H20 V16"; shortcut: "Ctrl+S"; onClicked: document.save() }
        ToolButton { text: "Fit"; icon: "M4 9 V4 H9 M15 4 H20 V9 M20 15 V20 H15 M9 20 H4 V15"; shortcut: "0"; onClicked: root.fit() }
    }

    Pane {
        id: mainPane

        anchors { fill: parent; margins: 16; topMargin: 64; rightMargin: 350; bottomMargin: 35 }
        title: `${Math.round(mainView.zoom * 100)}%     Shift-click marks a point, and Alt-click removes one. The right button goes to the legacy handler.`

        RenderWindow {
            id: mainView

            objectName: "main"
            anchors.fill: parent
            focus: true
            stage: root.stage
            color: "#020617"
            tools: [
                SelectTool { color: "#38bdf8" },
                RectTool { enabled: bar.current === "Box"; stroke: root.strokeColor; fill: root.fillColor; cosmetic: true; onCreated: shape => root.finishShape(shape) },
                EllipseTool { enabled: bar.current === "Ellipse"; stroke: root.strokeColor; fill: root.fillColor; cosmetic: true; onCreated: shape => root.finishShape(shape) },
                PolygonTool { enabled: bar.current === "Polygon"; stroke: root.strokeColor; fill: root.fillColor; cosmetic: true; onCreated: shape => root.finishShape(shape) },
                LineTool { enabled: bar.current === "Line"; stroke: root.strokeColor; cosmetic: true; onCreated: bar.current = "Select" },
                FreehandTool { enabled: bar.current === "Pen"; stroke: root.strokeColor; cosmetic: true },
                EraseTool { enabled: bar.current === "Erase" },
                NavigateTool { minimumZoom: 0.02; maximumZoom: 64 }
            ]
            onWidthChanged: resized.restart()
            onHeightChanged: resized.restart()
            Keys.onEscapePressed: bar.current = "Select"
            onLegacyEvent: event => root.handleLegacy(event)
            onDispatched: (event, takenBy) => log.addEvent("main", event.description, takenBy || "nobody")
        }
    }

    Pane {
        id: overviewPane

        anchors { left: mainPane.right; right: parent.right; top: mainPane.top; leftMargin: 12; rightMargin: 16 }
        height: 269
        title: "Overview"

        // Receives the presses that no interactor or legacy handler accepts.
        MouseArea {
            function centerMainView(mouse: MouseEvent) {
                mainView.centerOn(overview.mapToWorld(Qt.point(mouse.x, mouse.y)))
            }

            anchors.fill: parent
            onPressed: mouse => centerMainView(mouse)
            onPositionChanged: mouse => centerMainView(mouse)
        }
        RenderWindow {
            id: overview

            anchors.fill: parent
            stage: root.stage
            color: "#020617"
            onLegacyEvent: event => root.handleLegacy(event)
            onDispatched: (event, takenBy) => log.addEvent("overview", event.description, takenBy || "nobody")
        }
        Rectangle {
            x: (mainView.origin.x - overview.origin.x) * overview.zoom
            y: (mainView.origin.y - overview.origin.y) * overview.zoom
            width: mainView.width / mainView.zoom * overview.zoom
            height: mainView.height / mainView.zoom * overview.zoom
            color: "transparent"
            border.color: "#38bdf8"
        }
    }

    Pane {
        anchors { left: overviewPane.left; right: overviewPane.right; top: overviewPane.bottom; bottom: mainPane.bottom }
        anchors.topMargin: 12
        title: "Who took each event"

        EventLog {
            id: log

            anchors { fill: parent; topMargin: 4 }
        }
    }

    Text {
        anchors { left: mainPane.left; right: mainPane.right; top: mainPane.bottom; topMargin: 10 }
        text: bar.hint
        elide: Text.ElideRight
        color: "#94a3b8"
        font.pixelSize: 12
    }
    Text {
        anchors { left: overviewPane.left; top: mainPane.bottom; topMargin: 10 }
        text: `Last legacy event: ${root.lastLegacyEvent}`
        color: "#94a3b8"
        font.pixelSize: 12
    }

    // The overview has its new size only after the main view.
    Timer { id: resized; interval: 0; onTriggered: root.followResize() }
    Document { id: document; stage: root.stage; file: root.file }
}
