import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "LegacySignal"
    width: 100
    height: 100
    visible: true
    when: windowShown

    property bool accept
    property var types: []
    property int clicksBelow

    MouseArea {
        anchors.fill: parent
        onClicked: ++test.clicksBelow
    }

    RenderWindow {
        id: window

        anchors.fill: parent
        onLegacyEvent: event => {
            if (event.type !== 5)
                test.types.push(event.type)
            if (!test.accept)
                event.accepted = false
        }
    }

    function init() {
        types = []
        clicksBelow = 0
    }

    function test_anAcceptedPressOwnsItsGesture() {
        accept = true
        mouseClick(window, 10, 10)
        compare(types.join(), "2,3")
        compare(clicksBelow, 0)
    }

    function test_anUnacceptedPressPropagatesInQt() {
        accept = false
        mouseClick(window, 10, 10)
        compare(types.join(), "2,3")
        compare(clicksBelow, 1)
    }
}
