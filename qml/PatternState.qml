import QtQml

// One state of an EventPattern.
QtObject {
    default property list<QtObject> transitions
    required property string name
    property bool start: false
    // "REGULAR", "PREFER_INPUT" or "GRAB_INPUT".
    property string mode: "REGULAR"

    readonly property var definition: ({
        name: name,
        start: start,
        mode: mode,
        transitions: Array.from(transitions).map(transition => transition.definition)
    })
}
