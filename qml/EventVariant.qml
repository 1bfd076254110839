import QtQml

// One entry of an EventConfig: the name that patterns use for some input.
QtObject {
    required property string name
    required property string eventClass
    property int button: Qt.NoButton
    // The buttons held.
    property int buttons: Qt.NoButton
    property int modifiers: Qt.NoModifier
    property string key
    // Any others as XML has them, such as { ScrollDirection: "up" } or { TouchPoints: 2 }.
    property var attributes: ({})

    readonly property var definition: ({
        name: name,
        eventClass: eventClass,
        button: button,
        buttons: buttons,
        modifiers: modifiers,
        key: key,
        attributes: Object.entries(attributes).map(entry => [entry[0], String(entry[1])])
    })
}
