import QtQuick
import Relais

// Covers a graphic wherever the view shows it. Declare it in a RenderWindow, and anchor its children to it.
Item {
    id: root

    property RenderWindow view: tracker.viewAround(parent)
    property Graphic target
    // False while there is no target, or it is hidden or removed.
    readonly property bool shown: tracker.shown
    readonly property Stage stage: view ? view.stage : null

    x: tracker.bounds.x
    y: tracker.bounds.y
    width: tracker.bounds.width
    height: tracker.bounds.height
    visible: shown

    onViewChanged: tracker.track(view, target)
    onStageChanged: tracker.track(view, target)
    onTargetChanged: tracker.track(view, target)
    Component.onCompleted: tracker.track(view, target)

    GraphicTracker {
        id: tracker

        // As a binding, Qt 6.4 would compile this cast to C++ that does not build.
        function viewAround(item) {
            return item as RenderWindow
        }
    }
}
