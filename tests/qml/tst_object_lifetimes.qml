pragma ComponentBehavior: Bound

import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    property int liveCount

    name: "ObjectLifetimes"
    width: 200
    height: 200
    visible: true
    when: windowShown

    Component { id: shapeComponent; RectShape { width: 9; height: 9; Component.onCompleted: ++test.liveCount; Component.onDestruction: --test.liveCount } }
    Component { id: groupComponent; Group { Component.onCompleted: ++test.liveCount; Component.onDestruction: --test.liveCount } }
    Component { id: arrowComponent; ArrowShape {} }
    Component { id: instanceComponent; Instance {} }
    Component { id: holderComponent; QtObject {} }
    Component {
        id: compoundComponent

        Group {
            property alias child: child

            Component.onCompleted: ++test.liveCount
            Component.onDestruction: --test.liveCount

            RectShape { id: child; x: 7; width: 9; height: 9; TextShape { text: "label" } }
        }
    }
    Component {
        id: viewComponent

        RenderWindow {
            id: view

            property alias group: group
            property alias box: box
            property alias label: label
            property alias driver: driver
            property var handleAction: () => {}

            width: 200
            height: 200
            stage: Stage {
                Group { id: group }
                RectShape {
                    id: box
                    width: 50; height: 50; fill: "red"
                    interactor: Interactor {
                        pattern: "../fixtures/Poke.xml"
                        configs: ["../fixtures/PokeConfig.xml"]
                        conditions: ({ isArmed: () => true })
                        onAction: view.handleAction.call(null)
                    }

                    TextShape { id: label; text: "label" }
                }
            }

            GestureDriver { id: driver; target: view }
        }
    }

    function collectGarbage() {
        for (let pass = 0; pass < 4; ++pass) {
            wait(1)
            gc()
            wait(1)
        }
    }

    function createShape() { return shapeComponent.createObject(null) }
    function countGraphics(view) { return JSON.parse(view.stage.toJson()).graphics.length }

    function init() {
        failOnWarning(/\.qml/)
        collectGarbage()
        liveCount = 0
    }

    function test_aGraphicOnAStageSurvivesGarbageCollection_data() {
        return [
            { tag: "Stage.add", build: view => view.stage.add(createShape()) },
            { tag: "Group.add", build: view => view.group.add(createShape()) },
            { tag: "label", build: view => view.box.add(createShape()) },
            { tag: "instance source", build: view => view.stage.add(instanceComponent.createObject(null, { source: createShape() })) },
            { tag: "arrow end", build: view => view.stage.add(arrowComponent.createObject(null, { to: createShape() })) },
            { tag: "follows", build: view => { view.box.follows = createShape() } },
            { tag: "window root", build: view => { view.root = createShape() } },
            { tag: "collectable parent", build: view => view.stage.add(shapeComponent.createObject(holderComponent.createObject(null))) },
            { tag: "declared child", build: view => view.stage.add(compoundComponent.createObject(null).child) }
        ]
    }

    function test_aGraphicOnAStageSurvivesGarbageCollection(data) {
        const view = createTemporaryObject(viewComponent, test)
        data.build(view)
        const expectedJson = view.stage.toJson()
        collectGarbage()
        compare(liveCount, 1)
        compare(view.stage.toJson(), expectedJson)
    }

    function test_aDetachedGraphicKeepsItsChildrenAndLabels() {
        const view = createTemporaryObject(viewComponent, test)
        const group = groupComponent.createObject(null)
        const addLabelledShape = () => {
            const shape = createShape()
            shape.add(createShape())
            group.add(shape)
        }
        addLabelledShape()
        collectGarbage()
        view.stage.add(group)
        compare(group.childGraphics().length, 2)
    }

    function test_theHistoryKeepsARemovedObjectUntilItIsCleared() {
        const view = createTemporaryObject(viewComponent, test)
        const addAndRemove = () => {
            const shape = shapeComponent.createObject(null, { objectName: "original" })
            view.group.add(shape)
            view.stage.transact("Remove", () => shape.remove())
        }
        addAndRemove()
        collectGarbage()
        verify(view.stage.undo())
        collectGarbage()
        compare(liveCount, 1)
        verify(view.stage.redo())
        view.stage.clearHistory()
        collectGarbage()
        compare(liveCount, 0)
    }

    function test_aRemovedGraphicIsCollected_data() {
        const addAndRemove = (parent, graphic) => { parent.add(graphic); graphic.remove() }
        return [
            { tag: "shape", run: view => addAndRemove(view.stage, createShape()) },
            { tag: "label", run: view => addAndRemove(view.box, createShape()) },
            { tag: "declared children", run: view => addAndRemove(view.stage, compoundComponent.createObject(null)) },
            { tag: "added children", run: view => {
                const group = groupComponent.createObject(null)
                group.add(createShape())
                addAndRemove(view.stage, group)
            } },
            { tag: "arrow end", run: view => {
                const shape = createShape()
                view.stage.add(shape)
                arrowComponent.createObject(view.stage, { to: shape })
                shape.remove()
            } },
            { tag: "rollback", run: view => {
                ignoreWarning(/rejected/)
                view.stage.transact("Add", () => { view.stage.add(createShape()); throw "rejected" })
            } }
        ]
    }

    function test_aRemovedGraphicIsCollected(data) {
        data.run(createTemporaryObject(viewComponent, test))
        collectGarbage()
        compare(liveCount, 0)
    }

    function test_destroyOutsideAStepDeletesAnAddedObject() {
        const view = createTemporaryObject(viewComponent, test)
        const shape = createShape()
        view.group.add(shape)
        shape.destroy()
        view.stage.transact("Move", () => { view.box.x = 5 })
        view.stage.undo()
        tryCompare(test, "liveCount", 0)
        compare(view.group.childGraphics(), [])
    }

    function test_destroyIsAnUndoStep_data() {
        return [
            { tag: "transaction", run: (view, edit) => view.stage.transact("Destroy", edit) },
            { tag: "action", run: (view, edit) => { view.handleAction = edit; view.driver.click(5, 45) } },
            { tag: "before a nested action", run: (view, edit) => view.stage.transact("Destroy", () => { edit(); view.driver.click(5, 45) }) }
        ]
    }

    function test_destroyIsAnUndoStep(data) {
        const view = createTemporaryObject(viewComponent, test)
        const compound = compoundComponent.createObject(view.stage, { x: 100 })
        view.group.add(compound.child)
        const initialJson = view.stage.toJson()
        const initialCount = countGraphics(view)
        view.stage.markClean()
        data.run(view, () => compound.destroy())
        compare([countGraphics(view), view.stage.clean], [initialCount - 3, false])
        collectGarbage()
        verify(view.stage.undo())
        collectGarbage()
        compare([view.stage.toJson(), view.stage.clean, compound.child.x], [initialJson, true, 7])
        verify(view.stage.redo())
        view.stage.clearHistory()
        tryCompare(test, "liveCount", 0)
    }

    function test_aRollbackCancelsDestroy() {
        const view = createTemporaryObject(viewComponent, test)
        const shape = shapeComponent.createObject(view.group)
        ignoreWarning(/rejected/)
        view.stage.transact("Destroy", () => { shape.destroy(); throw "rejected" })
        collectGarbage()
        compare(view.group.childGraphics(), [shape])
        shape.remove()
        collectGarbage()
        compare(liveCount, 1)
        shape.destroy()
        tryCompare(test, "liveCount", 0)
    }

    function test_aRolledBackGraphicCanBeAddedAgain() {
        const view = createTemporaryObject(viewComponent, test)
        const compound = compoundComponent.createObject(null, { x: 30, name: "compound" })
        ignoreWarning(/rejected/)
        view.stage.transact("Add", () => { view.stage.add(compound); throw "rejected" })
        view.stage.add(compound)
        compare([compound.x, compound.name, compound.childGraphics().length, compound.child.width], [30, "compound", 2, 9])
    }

    function test_aLabelCycleIsRejected_data() {
        return [{ tag: "on a stage", isOnStage: true }, { tag: "detached", isOnStage: false }]
    }

    function test_aLabelCycleIsRejected(data) {
        const view = createTemporaryObject(viewComponent, test)
        const [first, second, third] = [createShape(), createShape(), createShape()]
        if (data.isOnStage)
            view.stage.add(first)
        first.add(second)
        second.add(third)
        for (const label of [first, second, third]) {
            ignoreWarning(/would form a cycle/)
            label.add(first)
        }
        view.group.add(first)
        compare([first.follows, second.follows, third.follows], [null, first, second])
        compare(view.group.childGraphics(), [first, second, third])
    }

    function test_aRemovedLabelStaysRemoved_data() {
        return [
            { tag: "remove", remove: view => view.label.remove() },
            { tag: "deleteSelection", remove: view => { view.stage.selection = [view.label]; view.stage.deleteSelection() } },
            { tag: "before its owner", remove: view => { view.label.remove(); view.box.remove() } }
        ]
    }

    function test_aRemovedLabelStaysRemoved(data) {
        const view = createTemporaryObject(viewComponent, test)
        data.remove(view)
        view.group.add(view.box)
        compare(view.label.parentGroup(), null)
    }

    function test_aLabelMovesWithItsOwner_data() {
        return [
            { tag: "after undo", prepare: view => { view.stage.transact("Remove", () => view.label.remove()); view.stage.undo() } },
            { tag: "after the owner's removal", prepare: view => view.box.remove() }
        ]
    }

    function test_aLabelMovesWithItsOwner(data) {
        const view = createTemporaryObject(viewComponent, test)
        data.prepare(view)
        view.group.add(view.box)
        compare([view.label.parentGroup(), view.label.follows], [view.group, view.box])
    }
}
