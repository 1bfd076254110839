import QtQml

// A custom event class, declared inside each Interactor whose pattern or configs name it.
QtObject {
    required property string name
    property string base: "InteractionEvent"
    // The attributes that configs can match.
    property list<string> attributes

    // The JSON that the Interactor registers the class from.
    readonly property string classDefinition: JSON.stringify({
        name: name,
        base: base,
        attributes: Array.from(attributes)
    })
}
