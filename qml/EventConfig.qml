import QtQml

// Bindings, declared inside an Interactor or a Rebinding. They stack on top of its config files.
QtObject {
    default property list<QtObject> variants
    // As the <param> elements of a config file.
    property var params: ({})

    // The JSON that the Interactor builds the config from.
    readonly property string configDefinition: JSON.stringify({
        variants: Array.from(variants).map(variant => variant.definition),
        params: Object.entries(params).map(entry => [entry[0], String(entry[1])])
    })
}
