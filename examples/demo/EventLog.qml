import QtQuick

// The latest events and the handler of each, newest first. It also prints them.
ListView {
    id: log

    function addEvent(view: string, description: string, handlerName: string) {
        console.log(`${view}: ${description} -> ${handlerName}`)
        // A run of moves shares one row.
        const kind = `${view} ${description.split(" at ")[0]} ${handlerName}`
        if (rows.count > 0 && description.startsWith("MouseMove") && rows.get(0).kind === kind)
            rows.remove(0)
        rows.insert(0, { kind: kind, description: description.replace(/Mouse|Event|Button|Interaction/g, ""), handlerName: handlerName })
        if (rows.count > 100)
            rows.remove(100)
    }

    clip: true
    model: ListModel { id: rows }
    delegate: Item {
        id: row

        required property string description
        required property string handlerName

        width: ListView.view.width
        height: 19

        Text {
            x: 10
            width: 64
            anchors.verticalCenter: parent.verticalCenter
            text: row.handlerName
            textFormat: Text.PlainText
            color: row.handlerName === "legacy" ? "#fbbf24" : row.handlerName === "nobody" ? "#64748b" : "#34d399"
            font { pixelSize: 11; bold: true }
        }
        Text {
            x: 78
            width: row.width - x - 6
            anchors.verticalCenter: parent.verticalCenter
            text: row.description
            textFormat: Text.PlainText
            elide: Text.ElideRight
            color: "#cbd5e1"
            font.pixelSize: 11
        }
    }
}
