import QtQuick
import Relais

// A titled cell of the gallery. What is declared inside it is drawn over its frame.
Group {
    property alias title: caption.text
    property int index

    x: 12 + index % 4 * 228
    y: 12 + Math.floor(index / 4) * 210

    RectShape { width: 216; height: 198; radius: 8; fill: "#f8fafc"; stroke: "#d5dbe4"; pickable: false }
    TextShape { id: caption; x: 12; y: 10; font.pixelSize: 13; fill: "#475467"; pickable: false }
}
