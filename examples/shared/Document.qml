import QtQuick
import Relais

// Saves a stage to its file, shows the result, and confirms before discarding unsaved changes. It covers the window.
Item {
    id: document

    required property Stage stage
    required property url file
    readonly property string name: decodeURIComponent(String(file).split("/").pop())
    readonly property string title: `${name}${stage.clean ? "" : " *"}`
    property bool isConfirmingClose: false
    property string notice

    function save(): bool {
        const isSaved = stage.save(file)
        notice = isSaved ? `Saved ${name}` : stage.errorString
        noticeTimer.interval = isSaved ? 2000 : 8000
        noticeTimer.restart()
        return isSaved
    }

    function mayClose(): bool {
        isConfirmingClose = !stage.clean
        return stage.clean
    }

    anchors.fill: parent

    Rectangle {
        anchors.fill: parent
        visible: document.isConfirmingClose
        color: "#a0020617"

        MouseArea { anchors.fill: parent; acceptedButtons: Qt.AllButtons; hoverEnabled: true }
        Pane {
            anchors.centerIn: parent
            width: 340
            height: 100
            title: `Save the changes to ${document.name}?`

            Row {
                anchors.centerIn: parent
                spacing: 24

                ToolButton { text: "Save"; icon: "M12 3 V15 M7 10 L12 15 L17 10 M4 16 V20 H20 V16"; checked: true; onClicked: if (document.save()) Qt.quit() }
                ToolButton { text: "Discard"; icon: "M4 7 H20 M9 7 V4 H15 V7 M6 7 L7 21 H17 L18 7"; onClicked: Qt.exit(0) }
                ToolButton { text: "Cancel"; icon: "M5 5 L19 19 M19 5 L5 19"; shortcut: document.isConfirmingClose ? "Escape" : ""; onClicked: document.isConfirmingClose = false }
            }
        }
    }
    Rectangle {
        anchors { horizontalCenter: parent.horizontalCenter; bottom: parent.bottom; bottomMargin: 56 }
        width: noticeText.width + 28
        height: noticeText.height + 16
        radius: 6
        visible: document.notice !== ""
        color: document.stage.errorString ? "#b91c1c" : "#334155"

        Text {
            id: noticeText

            anchors.centerIn: parent
            width: Math.min(implicitWidth, document.width - 80)
            text: document.notice
            textFormat: Text.PlainText
            wrapMode: Text.Wrap
            color: "white"
            font.pixelSize: 13
        }
    }
    Shortcut { sequence: "Ctrl+Q"; onActivated: document.Window.window.close() }
    Timer { id: noticeTimer; onTriggered: document.notice = "" }
}
