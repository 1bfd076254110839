import QtQuick

Row {
    id: toggle

    property bool checked
    property alias text: label.text

    spacing: 8

    Rectangle {
        width: 32; height: 18; radius: 9
        color: toggle.checked ? "#3b6fe0" : "#b8c0cc"

        Rectangle { x: toggle.checked ? 16 : 2; y: 2; width: 14; height: 14; radius: 7 }
    }
    Text { id: label; color: "#1d2939" }
    TapHandler { onTapped: toggle.checked = !toggle.checked }
}
