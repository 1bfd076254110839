import QtQml

// A transition from a PatternState.
QtObject {
    required property string eventClass
    // "*" matches any event of the class, and "" those that map to no variant.
    property string variant: "*"
    required property string target
    // Names, each with a "!" in front if it must be false.
    property list<string> conditions
    // Names, or objects of the form { name: "step", params: { by: 2 } }.
    property var actions: []

    readonly property var definition: ({
        eventClass: eventClass,
        variant: variant,
        target: target,
        conditions: Array.from(conditions),
        actions: Array.of().concat(actions).map(action => ({
            name: String(action.name ?? action),
            params: Object.entries(action.params ?? {}).map(entry => [entry[0], String(entry[1])])
        }))
    })
}
