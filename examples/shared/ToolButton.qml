import QtQuick

// An icon above a name. The icon is an SVG path in a square of 24, or else a dot of one colour.
Rectangle {
    id: button

    property string text
    property string icon
    property color dot: "transparent"
    property bool checked
    property alias shortcut: shortcut.sequence
    signal clicked

    width: Math.max(52, label.implicitWidth + 14)
    height: 48
    radius: 6
    color: checked ? "#2563eb" : mouse.containsMouse ? "#334155" : "transparent"
    opacity: enabled ? 1 : 0.35

    Canvas {
        id: canvas

        anchors { horizontalCenter: parent.horizontalCenter; top: parent.top; topMargin: 5 }
        width: 24
        height: 24
        onPaint: Object.assign(getContext("2d"), { strokeStyle: "#e2e8f0", lineWidth: 1.6, lineJoin: "round", lineCap: "round", path: button.icon }).stroke()
    }
    Rectangle { anchors.centerIn: canvas; width: 14; height: 14; radius: 7; color: button.dot }
    Text {
        id: label

        anchors { horizontalCenter: parent.horizontalCenter; bottom: parent.bottom; bottomMargin: 4 }
        text: button.text
        color: "#e2e8f0"
        font.pixelSize: 10
    }
    MouseArea { id: mouse; anchors.fill: parent; hoverEnabled: true; onClicked: button.clicked() }
    Shortcut { id: shortcut; enabled: button.enabled; onActivated: button.clicked() }
}
