pragma ComponentBehavior: Bound

import QtQuick
import Relais

// Shows how a view dispatches its input. It records only while it is visible.
Rectangle {
    id: root

    property RenderWindow view
    // While true, the panel is not refreshed but recording continues.
    property bool paused: false
    // The displayed data, as described in docs/inspector.md, or null.
    readonly property var snapshot: internal.snapshot
    readonly property int eventCount: events.count

    function clear() {
        internal.firstSerial = internal.lastSerial + 1
        events.clear()
    }

    // Polls the view now. A timer also does so every 100 ms.
    function refresh() {
        const text = inspection.poll(view, Math.max(internal.firstSerial, internal.lastSerial))
        const next = text ? JSON.parse(text) : null
        if (!next || next.isNew) {
            internal.firstSerial = internal.lastSerial = 0
            internal.snapshot = null
            events.clear()
        }
        if (next && text !== internal.text)
            internal.applySnapshot(next)
        internal.text = text
    }

    implicitWidth: 340
    implicitHeight: 480
    color: "#1e222a"
    clip: true

    onViewChanged: if (visible) refresh()
    onVisibleChanged: visible ? refresh() : inspection.stop()
    Component.onCompleted: if (visible) refresh()

    component Line: Text {
        color: "#d5dae3"
        font.pixelSize: 12
        textFormat: Text.PlainText
        elide: Text.ElideRight
    }

    component Heading: Text {
        color: "#8b95a7"
        topPadding: 10
        bottomPadding: 2
        font { pixelSize: 11; bold: true; capitalization: Font.AllUppercase }
    }

    component LabeledValue: Item {
        id: labeledValue

        property string label
        property string value
        property color valueColor: "#8b95a7"

        height: 17

        Line { width: labeledValue.width - valueLine.width - 8; text: labeledValue.label }
        Line {
            id: valueLine
            anchors.right: labeledValue.right
            width: Math.min(implicitWidth, labeledValue.width * 0.65)
            text: labeledValue.value
            color: labeledValue.valueColor
        }
    }

    Inspection { id: inspection }
    ListModel { id: events }

    QtObject {
        id: internal

        readonly property color handledColor: "#7fd49a"
        readonly property color legacyColor: "#f0b866"
        readonly property color mutedColor: "#8b95a7"
        readonly property int maxListedInteractors: 8
        readonly property var interactors: snapshot ? snapshot.interactors : []
        readonly property var traffic: snapshot ? snapshot.legacy : null
        property var snapshot: null
        property string text
        property string damage: "nothing yet"
        // The serials of the oldest event that may be shown, of the newest one, and of the one that was clicked.
        property int firstSerial: 0
        property int lastSerial: 0
        property int expandedSerial: 0

        function applySnapshot(next) {
            for (const record of next.events) {
                const row = { serial: record.serial, label: record.event.replace(/Event\b|MouseButton/g, ""),
                              repeatCount: record.count, handlerName: record.taker || "", details: JSON.stringify(record) }
                if (events.count > 0 && record.serial === lastSerial)
                    events.set(0, row)
                else
                    events.insert(0, row)
                lastSerial = record.serial
            }
            if (events.count > 200)
                events.remove(200, events.count - 200)
            if (snapshot && next.frames > snapshot.frames && next.pixels > 0) {
                const pixels = (next.pixelsDrawn - snapshot.pixelsDrawn) / (next.frames - snapshot.frames)
                damage = `${Math.round(pixels)} px a frame, ${(100 * pixels / next.pixels).toFixed(1)} %`
            }
            snapshot = next
        }

        function formatReasons(details) {
            const record = JSON.parse(details)
            const lines = record.verdicts.map(verdict => `${verdict.interactor} (${verdict.state}): ${verdict.why}`)
            return lines.concat(record.unlisted ? [`and ${record.unlisted} more`] : []).join("\n") || "no interactors"
        }
    }

    Timer {
        interval: 100
        repeat: true
        running: root.visible && !root.paused && root.view !== null
        onTriggered: root.refresh()
    }

    // Input on the panel must not reach a view below it.
    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.AllButtons
        hoverEnabled: true
        onWheel: wheel => wheel.accepted = true
    }

    Column {
        id: summary

        x: 12
        width: root.width - 24

        Heading { text: "Damage and versions" }
        LabeledValue {
            width: summary.width
            label: "Stage version"
            value: root.snapshot ? `${root.snapshot.version}, with ${root.snapshot.graphics} graphics` : "no view"
        }
        LabeledValue {
            width: summary.width
            label: "Selection"
            value: (root.snapshot ? root.snapshot.selected : []).map(item => `${item[0]} v${item[1]}`).join(", ") || "none"
        }
        LabeledValue { width: summary.width; label: "Frames"; value: root.snapshot ? root.snapshot.frames : "" }
        LabeledValue { width: summary.width; label: "Last repainted"; value: internal.damage }

        Heading { text: "Interactors" }
        Repeater {
            model: internal.interactors.slice(0, internal.maxListedInteractors)

            LabeledValue {
                required property var modelData

                width: parent ? parent.width : 0
                label: modelData.name
                value: modelData.state + (modelData.captor ? " · captor" : "") + (modelData.holder ? " · holder" : "")
                       + (modelData.enabled ? "" : " · disabled")
                valueColor: modelData.captor || modelData.holder ? "#7fd49a" : "#8b95a7"
            }
        }
        Line {
            readonly property int hiddenCount: internal.interactors.length - internal.maxListedInteractors

            visible: hiddenCount > 0
            text: root.snapshot ? `and ${hiddenCount + root.snapshot.unlisted} more` : ""
            color: internal.mutedColor
        }

        Column {
            visible: internal.traffic !== null && internal.traffic.reached > 0
            width: summary.width

            Heading { text: "Legacy traffic" }
            LabeledValue {
                width: summary.width
                label: internal.traffic ? `Stage: ${internal.traffic.stage}` : ""
                value: internal.traffic ? `${internal.traffic.reached} of ${internal.traffic.events} events` : ""
            }
            Repeater {
                model: internal.traffic ? internal.traffic.kinds.slice(0, 4) : []

                LabeledValue {
                    required property var modelData

                    width: parent ? parent.width : 0
                    label: modelData.event
                    value: `${modelData.count} × ${modelData.taken ? modelData.tool || "taken" : "not taken"}`
                    valueColor: modelData.taken ? "#f0b866" : "#8b95a7"
                }
            }
        }

        Heading {
            width: summary.width
            text: "Events"

            Row {
                anchors { right: parent.right; bottom: parent.bottom; bottomMargin: 2 }
                spacing: 12

                Line {
                    text: root.paused ? "Resume" : "Pause"
                    color: "#7fb2ff"
                    TapHandler { onTapped: root.paused = !root.paused }
                }
                Line {
                    text: "Clear"
                    color: "#7fb2ff"
                    TapHandler { onTapped: root.clear() }
                }
            }
        }
    }

    ListView {
        anchors { top: summary.bottom; bottom: root.bottom; left: summary.left; right: summary.right; topMargin: 2 }
        clip: true
        model: events
        boundsBehavior: Flickable.StopAtBounds

        delegate: Column {
            id: row

            required property int serial
            required property string label
            required property int repeatCount
            required property string handlerName
            required property string details

            width: summary.width

            LabeledValue {
                width: row.width
                label: row.label + (row.repeatCount > 1 ? ` × ${row.repeatCount}` : "")
                value: row.handlerName || "nobody"
                valueColor: row.handlerName === "legacy" ? internal.legacyColor : row.handlerName ? internal.handledColor : internal.mutedColor

                TapHandler { onTapped: internal.expandedSerial = internal.expandedSerial === row.serial ? 0 : row.serial }
            }
            Line {
                visible: internal.expandedSerial === row.serial
                width: row.width
                leftPadding: 12
                bottomPadding: 6
                text: visible ? internal.formatReasons(row.details) : ""
                color: internal.mutedColor
                wrapMode: Text.Wrap
            }
        }
    }
}
