import QtQuick
import Relais

Window {
    id: editor
    property string tool: "select"
    width: 800; height: 500; visible: true
    title: `${tool}${scene.clean ? "" : " *"}  (V select, R rectangle, E ellipse, P pen, A arrow, Ctrl+Z undo)`

    Stage {
        id: scene
        RectShape { id: box; x: 80; y: 80; width: 140; height: 80; radius: 8; fill: "lightblue" }
        EllipseShape { id: dot; x: 400; y: 220; width: 100; height: 100; fill: "gold" }
        ArrowShape { from: box; to: dot; strokeWidth: 2 }
        onEditFinished: editor.tool = "select"
    }
    RenderWindow {
        anchors.fill: parent; focus: true; stage: scene
        Keys.onPressed: event => editor.tool = { v: "select", r: "rectangle", e: "ellipse", p: "pen", a: "arrow" }[event.text] ?? editor.tool
        tools: [
            SelectTool { snapToShapes: true },
            RectTool { enabled: editor.tool === "rectangle"; fill: "lightblue"; radius: 8; strokeWidth: 1 },
            EllipseTool { enabled: editor.tool === "ellipse"; fill: "gold"; strokeWidth: 1 },
            FreehandTool { enabled: editor.tool === "pen"; stroke: "crimson" },
            ConnectTool { enabled: editor.tool === "arrow" },
            NavigateTool {}
        ]
    }
}
