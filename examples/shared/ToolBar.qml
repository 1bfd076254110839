import QtQuick
import Relais

// One button for each of an editor's tools, then undo, redo and delete, then whatever is declared inside.
Row {
    id: bar

    required property Stage stage
    required property var tools
    property string current: "Select"
    readonly property string hint: toolInfo[current].hint
    readonly property var toolInfo: ({
        "Select": { key: "V", icon: "M6 3 L6 19 L10.5 15 L13.5 21.5 L16 20.3 L13 14 L19 14 Z",
                    hint: "Drag shapes or their handles, or the background to select. The wheel zooms, and Space or the middle button pans." },
        "Box": { key: "R", icon: "M3 6 H21 V19 H3 Z", hint: "Drag out a box. Escape cancels." },
        "Ellipse": { key: "E", icon: "M3 12 A9 7 0 0 0 21 12 A9 7 0 0 0 3 12", hint: "Drag out an ellipse. Escape cancels." },
        "Polygon": { key: "P", icon: "M12 3 L21 10 L17 21 L6 19 L3 9 Z",
                     hint: "Click each corner, then the first again. Backspace takes one back, and Escape cancels." },
        "Line": { key: "L", icon: "M4 20 L20 4", hint: "Click both ends. Escape cancels." },
        "Pen": { key: "F", icon: "M3 17 C7 2 11 4 11 12 C11 21 17 21 21 7", hint: "Draw freely." },
        "Arrow": { key: "A", icon: "M4 20 L20 4 M11 4 H20 V13", hint: "Drag from one shape to another." },
        "Erase": { key: "X", icon: "M3 15 L14 4 L21 11 L12 20 H8 Z M8 10 L15 17 M12 20 H21", hint: "Drag across what should go." }
    })

    spacing: 2

    Repeater {
        model: bar.tools

        ToolButton {
            required property string modelData
            readonly property var owner: parent

            text: modelData
            icon: owner.toolInfo[modelData].icon
            shortcut: owner.toolInfo[modelData].key
            checked: owner.current === modelData
            onClicked: owner.current = modelData
        }
    }
    Item { width: 18; height: 1 }
    ToolButton { text: "Undo"; icon: "M8 5 L3 10 L8 15 M3 10 H15 A5 5 0 0 1 15 20 H10"; enabled: bar.stage.canUndo; onClicked: bar.stage.undo() }
    ToolButton { text: "Redo"; icon: "M16 5 L21 10 L16 15 M21 10 H9 A5 5 0 0 0 9 20 H14"; enabled: bar.stage.canRedo; onClicked: bar.stage.redo() }
    ToolButton {
        text: "Delete"
        icon: "M4 7 H20 M9 7 V4 H15 V7 M6 7 L7 21 H17 L18 7"
        enabled: bar.stage.selectionCount > 0
        onClicked: bar.stage.deleteSelection()
    }
    Item { width: 18; height: 1 }
}
