import QtQuick
import Relais
import Stars

Window {
    id: window

    property alias view: view

    width: 900
    height: 560
    visible: true
    title: "Stars"

    Component.onCompleted: rustTools.install(scene)

    Stage { id: scene }
    RustTools { id: rustTools }

    RenderWindow {
        id: view
        anchors { fill: parent; rightMargin: inspector.width }
        stage: scene
        tools: [NavigateTool {}]

        Text {
            anchors { horizontalCenter: parent.horizontalCenter; bottom: parent.bottom; margins: 12 }
            text: "Drag to draw a star. Escape cancels, Ctrl+Z undoes, and the wheel zooms."
            color: "#5b6472"
        }
    }

    Inspector {
        id: inspector
        anchors { top: parent.top; bottom: parent.bottom; right: parent.right }
        view: view
    }

    Shortcut { sequences: [StandardKey.Undo]; onActivated: scene.undo() }
    Shortcut { sequences: [StandardKey.Redo]; onActivated: scene.redo() }
}
