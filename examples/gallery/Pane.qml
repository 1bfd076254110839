import QtQuick
import Relais

// A view that can show its damage rectangles.
RenderWindow {
    id: pane

    property bool flashes

    clip: true
    onDamaged: rects => {
        for (const { x, y, width, height } of flashes ? rects : [])
            flash.createObject(pane, { x, y, width, height })
    }

    Component {
        id: flash

        Rectangle {
            id: patch
            color: "#0cff00aa"
            border.color: "#60ff00aa"

            NumberAnimation on opacity { to: 0; duration: 300; onFinished: patch.destroy() }
        }
    }
}
