import QtQml

// A state machine, declared inside an Interactor in place of a pattern file.
QtObject {
    default property list<QtObject> states

    // The JSON that the Interactor builds the pattern from.
    readonly property string patternDefinition: JSON.stringify(Array.from(states).map(state => state.definition))
}
