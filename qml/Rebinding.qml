import QtQml

// Stacks bindings on top of an Interactor's configs while `when` is true and this object exists.
QtObject {
    id: rebinding

    // An Interactor or a stock tool.
    property var target: null
    property bool when: true
    property list<string> configs
    default property EventConfig config

    readonly property var requested: when && target ? {
        target: target,
        configs: configs,
        definitions: config ? [config.configDefinition] : []
    } : null
    property var applied: null
    property bool isComplete: false

    function apply(next) {
        if (applied?.restore)
            applied.restore(rebinding);
        applied = next?.target ?? null;
        if (applied)
            applied.rebind(rebinding, next.configs, next.definitions);
    }

    onRequestedChanged: {
        if (isComplete)
            apply(requested);
    }
    Component.onCompleted: {
        isComplete = true;
        apply(requested);
    }
    Component.onDestruction: apply(null)
}
