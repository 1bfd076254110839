import QtQuick
import Relais

Window {
    id: window

    property alias flashesDamage: flashing.checked

    width: 1240
    height: 700
    visible: true
    title: "Relais gallery"
    color: "#eef1f5"

    Exhibits {
        id: exhibits
        running: animating.checked
    }

    Row {
        id: bar
        x: 16; y: 14
        spacing: 24

        Toggle { id: flashing; text: "Flash damage" }
        Toggle { id: animating; text: "Animate"; checked: true }
        Text { text: "Drag a shape to move it, and turn the wheel to zoom."; color: "#667085" }
    }

    Pane {
        id: main
        anchors { left: parent.left; right: overview.left; top: bar.bottom; bottom: parent.bottom; margins: 12 }
        stage: exhibits
        flashes: window.flashesDamage
        tools: [SelectTool { wholeGroups: false }, NavigateTool {}]
    }

    Pane {
        id: overview
        anchors { right: parent.right; top: main.top; rightMargin: 12 }
        width: 280; height: 300
        stage: exhibits
        flashes: window.flashesDamage
        cameraRotation: -12
        tools: [NavigateTool {}]
        Component.onCompleted: fit(8)
    }

    // One subgraph, over whatever lies behind the view.
    Rectangle {
        anchors { left: overview.left; right: overview.right; top: overview.bottom; bottom: main.bottom; topMargin: 12 }
        gradient: Gradient {
            GradientStop { position: 0; color: "#bfe3ff" }
            GradientStop { position: 1; color: "#ffe9c2" }
        }

        Pane {
            anchors.fill: parent
            stage: exhibits
            root: exhibits.flower
            color: "transparent"
            flashes: window.flashesDamage
            onHeightChanged: fit(10)
        }
    }
}
