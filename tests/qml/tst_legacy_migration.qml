import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "LegacyMigration"
    width: 200
    height: 100
    visible: true
    when: windowShown

    property var log: []
    property bool overPin
    property real panRelevance: 0.5
    readonly property string files: "../../examples/migration/legacy/"

    GlobalInteraction {
        id: legacySystem

        files: [test.files + "StateMachine.xml"]

        LegacyMachine {
            id: pins

            name: "pins"
            adapted: convertedPins

            function executeAction(id, event) {
                test.log.push(id)
                if (id === 30)
                    return pins.handleEvent(test.overPin ? 1004 : 1003)
            }
        }
        LegacyMachine {
            id: pan

            name: "pan"
            listener: true

            function executeAction(id, event) {
                test.log.push(`${id} on ${event.id} at ${event.position.x}`)
            }
            function canHandleEvent(event) {
                return test.panRelevance
            }
        }
    }

    RenderWindow {
        id: window

        width: 100
        height: 100
        tools: Interactor {
            id: convertedPins

            pattern: test.files + "converted/pins.xml"
            configs: [test.files + "converted/pinsConfig.xml"]
        }

        Migration {
            id: migration

            viewName: "axial"
            globalInteraction: legacySystem
            stage: Migration.Shadow
        }
    }

    RenderWindow {
        id: other

        x: 100
        width: 100
        height: 100
        onLegacyEvent: otherMigration.credit("mine")
        onDispatched: (event, takenBy) => test.log.push(takenBy)
    }

    Migration {
        id: otherMigration

        view: other
    }

    Stage {
        id: scene
    }

    Player {
        id: player

        onFinished: test.log.push("finished")
    }

    Component {
        id: invalidComponent

        GlobalInteraction {
            files: ["../fixtures/Unclosed.xml"]
        }
    }

    function init() {
        migration.stage = Migration.Hybrid
        migration.rolledBackTools = []
        migration.clearTraffic()
        legacySystem.notificationPolicy = GlobalInteraction.InformMultiple
        log = []
    }

    function normalizedReport() {
        return migration.trafficReport().replace(/ +/g, " ")
    }

    function test_theLegacyMachineRunsAtEveryStage() {
        overPin = true
        for (const stage of [Migration.LegacyOnly, Migration.Shadow, Migration.Hybrid, Migration.NewOnly]) {
            migration.stage = stage
            log = []
            mousePress(window, 5, 5)
            compare(pins.stateName, "moving")
            mouseMove(window, 9, 9, -1, Qt.LeftButton)
            mouseRelease(window, 9, 9)
            compare(log.join(), "30,60,90")
            compare(migration.isReplaced("pins"), stage >= Migration.Hybrid)
        }
        verify(normalizedReport().includes("pins 2 6 axial"), normalizedReport())
        verify(!normalizedReport().includes("In Shadow"), normalizedReport())
    }

    function test_aToolIsRolledBackByName() {
        overPin = false
        migration.rolledBackTools = ["pins"]
        mouseClick(window, 5, 5)
        compare(log.join(), "30")
        verify(normalizedReport().includes("pins 1 1 axial"), normalizedReport())
    }

    function test_thePolicyAsksListenersForTheirRelevance() {
        legacySystem.notificationPolicy = GlobalInteraction.InformOne
        mouseClick(window, 5, 5, Qt.RightButton)
        compare(log.length, 0)
        panRelevance = 0.75
        mouseClick(window, 6, 5, Qt.RightButton)
        compare(log.join(), "9 on 2 at 6")
        compare(legacySystem.focusedView, window)
    }

    function test_settingsPersistWhenTheWindowsStageChanges() {
        otherMigration.stage = Migration.NewOnly
        other.stage = scene
        mouseClick(other, 5, 5)
        verify(!log.includes("legacy"))
        otherMigration.stage = Migration.Hybrid
        mouseClick(other, 5, 5)
        verify(log.includes("legacy"))
        verify(normalizedReport().includes("mine 1"), normalizedReport())
    }

    function test_aRecordingPlaysIntoAWindow() {
        migration.stage = Migration.LegacyOnly
        verify(player.addView("canvas", window))
        verify(player.play(files + "../run.jsonl", 0))
        verify(player.playing)
        tryCompare(player, "playing", false)
        compare(log.filter(entry => entry === 10).length, 4)
        compare(log.pop(), "finished")
    }

    function test_anInvalidFileReportsItsLine() {
        ignoreWarning(/Unclosed.xml:\d+/)
        verify(/Unclosed.xml:\d+/.test(createTemporaryObject(invalidComponent, test).errorString))
    }
}
