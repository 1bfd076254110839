import QtQuick
import QtTest
import Relais

TestCase {
    id: root
    name: "Files"

    Component {
        id: boxStage
        Stage { RectShape { name: "box"; width: 5; height: 5 } }
    }
    Component {
        id: customStage
        Stage { CustomShape { width: 9; height: 9; onPaint: drawRect(Qt.rect(0, 0, 9, 9), { fill: "red" }) } }
    }
    Component {
        id: imageStage
        Stage {
            ImageShape { source: "../fixtures/Blue.xpm" }
            ImageShape { source: "../fixtures/Blue.xpm"; smooth: false }
        }
    }
    Component {
        id: linkStage
        Stage {
            ImageShape { name: "first"; source: "../fixtures/Blue.png"; linked: true; width: 30 }
            ImageShape { name: "second"; linked: true; source: "../fixtures/Blue.png" }
        }
    }

    function createStageWithProperty(value) {
        const stage = createTemporaryObject(boxStage, root)
        stage.findGraphic("box").setNodeProperty("value", value)
        return stage
    }

    function test_aCustomShapeIsSavedAndExportedBeforeTheFirstFrame() {
        verify(createTemporaryObject(customStage, root).toJson().includes("#ff0000"))
        verify(createTemporaryObject(customStage, root).toSvg().includes("#ff0000"))
    }

    function test_aSharedSourceIsSavedOnce() {
        compare(JSON.parse(createTemporaryObject(imageStage, root).toJson()).images.length, 1)
    }

    function test_aLinkedImageIsSavedAsALinkUntilItIsEmbedded() {
        const json = createTemporaryObject(linkStage, root).toJson()
        compare(JSON.parse(json).images.map(entry => Object.keys(entry)), [["link"]])

        const loaded = createTemporaryObject(boxStage, root)
        verify(loaded.loadJson(json))
        const image = loaded.findGraphic("first")
        verify(image.linked)
        compare(image.source, Qt.resolvedUrl("../fixtures/Blue.png"))
        image.linked = false
        compare(JSON.parse(loaded.toJson()).images.map(entry => Object.keys(entry)), [["png"], ["link"]])
        compare([image.linked, image.width], [false, 30])
    }

    function test_aLinkWithAnotherDigestCannotBeEmbedded() {
        const file = JSON.parse(createTemporaryObject(linkStage, root).toJson())
        file.images[0].link.sha256 = "0".repeat(64)
        const loaded = createTemporaryObject(boxStage, root)
        ignoreWarning(/differs from the file that was linked/)
        verify(loaded.loadJson(JSON.stringify(file)))
        ignoreWarning(/cannot embed the linked image/)
        loaded.findGraphic("first").linked = false
        compare(JSON.parse(loaded.toJson()).images, file.images)
    }

    function test_aPropertyRoundTrips_data() {
        const shared = { count: 1 }
        return [
            { tag: "null", value: null },
            { tag: "NaN", value: NaN },
            { tag: "special numbers", value: [NaN, -Infinity, -0, 2 ** 53, 0.1] },
            { tag: "null and undefined", value: [null, undefined] },
            { tag: "ancient date", value: new Date(-1e14) },
            { tag: "invalid date", value: [new Date(NaN)] },
            { tag: "value types", value: [Qt.point(1, 2), Qt.vector3d(1, 2, 3), Qt.hsla(0.1, 0.2, 0.3, 0.4)] },
            { tag: "shared object", value: [shared, shared] },
            { tag: "keys that are tags", value: { map: { color: "x" }, "": {} } },
        ]
    }

    function test_aPropertyRoundTrips(data) {
        const describe = value => JSON.stringify(value, (key, member) =>
            typeof member === "number" ? `${member} ${1 / member}` : member === undefined ? "undefined" : member)
        const stage = createStageWithProperty(data.value)
        const expected = describe(stage.findGraphic("box").nodeProperty("value"))
        const loaded = createTemporaryObject(boxStage, root)
        verify(loaded.loadJson(stage.toJson()), stage.errorString)
        compare(describe(loaded.findGraphic("box").nodeProperty("value")), expected)
        compare(loaded.toJson(), stage.toJson())
    }

    function test_anUnsupportedPropertyStopsTheSave_data() {
        const createCycle = () => {
            const parent = { children: [] }
            parent.children.push({ parent: parent })
            return parent
        }
        const createDeepList = () => {
            let list = []
            for (let level = 0; level < 5000; ++level)
                list = [list]
            return list
        }
        return [
            { tag: "function", create: () => () => 1 },
            { tag: "nested function", create: () => ({ id: 3, onClick: () => 1 }) },
            { tag: "QObject", create: () => root },
            { tag: "nested QObject", create: () => [root] },
            { tag: "Map", create: () => ({ lookup: new Map([[1, 2]]) }) },
            { tag: "Set", create: () => new Set([1]) },
            { tag: "Symbol", create: () => [Symbol("a")] },
            { tag: "cycle", create: createCycle },
            { tag: "deep list", create: createDeepList },
        ]
    }

    function test_anUnsupportedPropertyStopsTheSave(data) {
        const stage = createStageWithProperty(data.create())
        ignoreWarning(/the property "value" of the node "box"/)
        compare(stage.toJson(), "")
        verify(stage.errorString.includes('the property "value" of the node "box"'), stage.errorString)
    }
}
