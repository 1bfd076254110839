// Uses the app's window, and prints how many stars there are after each step.
import QtQuick
import QtTest
import Stars

Main {
    id: app

    function countStars() {
        return JSON.parse(view.stage.toJson()).graphics.filter(graphic => (graphic.is.polygon || []).length === 10).length
    }

    function drawStar(cancel) {
        input.mousePress(view, 200, 200, Qt.LeftButton, Qt.NoModifier, -1)
        input.mouseMove(view, 200, 120, -1, Qt.LeftButton)
        if (cancel)
            input.keyClick(Qt.Key_Escape, Qt.NoModifier, -1)
        input.mouseRelease(view, 200, 120, Qt.LeftButton, Qt.NoModifier, -1)
        return countStars()
    }

    Item { TestEvent { id: input } }

    Timer {
        interval: 1
        running: app.active
        onTriggered: {
            try {
                const counts = [app.drawStar(false), app.drawStar(true), app.drawStar(false), app.view.stage.undo() && app.countStars()]
                console.warn(`stars: ${counts.join(" ")}`)
            } finally {
                Qt.quit()
            }
        }
    }
}
