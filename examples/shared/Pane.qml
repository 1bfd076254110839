import QtQuick

// A titled frame.
Rectangle {
    id: pane

    property string title
    default property alias content: inside.data

    color: "#1e293b"
    border.color: "#334155"

    Text {
        x: 10
        width: pane.width - 20
        height: 27
        verticalAlignment: Text.AlignVCenter
        text: pane.title
        textFormat: Text.PlainText
        elide: Text.ElideRight
        color: "#cbd5e1"
        font.pixelSize: 12
    }
    Rectangle { y: 27; width: pane.width; height: 1; color: "#334155" }
    Item {
        id: inside

        anchors { fill: parent; margins: 1; topMargin: 28 }
        clip: true
    }
}
