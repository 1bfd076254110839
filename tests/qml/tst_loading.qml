import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Loading"
    width: 200
    height: 200
    visible: true
    when: windowShown

    Stage { id: emptyStage }
    Stage {
        id: layoutStage

        HBox { name: "HBox"; spacing: 3; padding: 2; leftPadding: 5; RectShape { name: "child"; Cell.fillWidth: true; Cell.margins: 4 } }
        VBox { name: "VBox"; Glue { name: "Glue"; length: 6 } Spring { name: "Spring"; weight: 2 } }
        OverlayBox { name: "OverlayBox" }
        Deck { name: "Deck"; currentIndex: 1 }
        GridBox { name: "GridBox"; columns: 3 }
    }
    Component { id: stageComponent; Stage {} }
    Component {
        id: viewComponent

        RenderWindow {
            id: view

            readonly property var objects: ({ annotations, box, arrow, unnamed, style, tool, anchored, driver })
            property int actionCount

            width: 200
            height: 200
            tools: [RectTool { id: tool; group: annotations }]
            stage: Stage {
                SharedStyle { id: style }
                Group { id: annotations; name: "annotations" }
                Group {
                    RectShape {
                        id: box
                        name: "box"; x: 150; width: 40; height: 40; fill: "red"
                        interactor: Interactor {
                            pattern: "../fixtures/Poke.xml"
                            configs: ["../fixtures/PokeConfig.xml"]
                            conditions: ({ isArmed: () => true })
                            onAction: ++view.actionCount
                        }
                    }
                }
                ArrowShape { id: arrow; name: "arrow"; fromPoint: "170,190"; to: box }
                EllipseShape { id: unnamed; sharedStyle: style }
            }

            AnchoredItem { id: anchored; target: box }
            GestureDriver { id: driver; target: view }
        }
    }

    function init() { failOnWarning(/\.qml/) }

    function test_loadedLayoutsAreLayouts() {
        const stage = createTemporaryObject(stageComponent, test)
        verify(stage.loadJson(layoutStage.toJson()))
        const find = name => stage.findGraphic(name)
        for (const [name, type] of Object.entries({ HBox, VBox, OverlayBox, Deck, GridBox, Glue, Spring }))
            verify(find(name) instanceof type, name)
        compare([find("HBox").spacing, find("HBox").leftPadding, find("HBox").topPadding], [3, 5, 2])
        compare([find("Deck").currentIndex, find("GridBox").columns, find("Glue").length, find("Spring").weight], [1, 3, 6, 2])
        compare([find("child").Cell.fillWidth, find("child").Cell.margins], [true, 4])
        find("HBox").rowSpacing = 9
        find("child").Cell.weight = 2
        compare([find("HBox").columnSpacing, find("child").Cell.fillWidth, find("child").x], [3, true, 9])
    }

    function test_namedObjectsKeepWorking() {
        const view = createTemporaryObject(viewComponent, test)
        const { annotations, box, arrow, anchored, driver } = view.objects
        const json = view.stage.toJson()
        box.x = 100
        tryCompare(anchored, "x", 100)
        verify(view.stage.loadJson(json))
        compare([view.stage.toJson(), view.stage.clean], [json, true])
        compare([view.stage.findGraphic("box"), box.x, arrow.to], [box, 150, box])
        tryCompare(anchored, "x", 150)
        verify(anchored.shown)
        driver.click(170, 20)
        compare(view.actionCount, 1)
        driver.drag(10, 10, 50, 50)
        compare(annotations.childGraphics().length, 1)
        box.y = 20
        compare([arrow.toPoint.y, view.stage.clean], [60, false])
    }

    function test_aNamedObjectReturnsWithALaterLoad() {
        const view = createTemporaryObject(viewComponent, test)
        const json = view.stage.toJson()
        ignoreWarning(/a load removed this graphic/)
        verify(view.stage.loadJson(emptyStage.toJson()))
        tryCompare(view.objects.anchored, "shown", false)
        verify(view.stage.loadJson(json))
        tryCompare(view.objects.anchored, "shown", true)
        view.objects.driver.drag(10, 10, 50, 50)
        compare(view.objects.annotations.childGraphics().length, 1)
    }

    function test_aReplacedObjectWarns_data() {
        const graphicMessage = /a load removed this graphic/
        return [
            { tag: "property", message: graphicMessage, use: objects => { objects.unnamed.x = 5 } },
            { tag: "arrow end", message: graphicMessage, use: objects => { objects.arrow.from = objects.unnamed } },
            { tag: "AnchoredItem", message: graphicMessage, use: objects => { objects.anchored.target = objects.unnamed } },
            { tag: "shared style", message: /a load replaced the graphics/, use: objects => { objects.style.fill = "red" } }
        ]
    }

    function test_aReplacedObjectWarns(data) {
        const view = createTemporaryObject(viewComponent, test)
        verify(view.stage.loadJson(view.stage.toJson()))
        ignoreWarning(data.message)
        data.use(view.objects)
    }

    function test_aToolWithoutItsGroupWarns() {
        const view = createTemporaryObject(viewComponent, test)
        view.objects.annotations.name = ""
        const json = view.stage.toJson()
        verify(view.stage.loadJson(json))
        ignoreWarning(/`group`.* is not in the scene/)
        view.objects.driver.drag(10, 10, 50, 50)
        compare(view.stage.toJson(), json)
    }
}
