// For the plain qml runtime: exits with 0 if the module loads and a shape can be picked in a window.
import QtQuick
import Relais

Window {
    visible: true

    Timer {
        interval: 0
        running: true
        onTriggered: Qt.exit(view.pick(Qt.point(30, 30)).graphic === box ? 0 : 1)
    }

    RenderWindow {
        id: view

        anchors.fill: parent
        stage: Stage {
            RectShape { id: box; x: 20; y: 20; width: 80; height: 40; fill: "red" }
        }
    }
}
