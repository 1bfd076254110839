import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Scene"
    width: 300
    height: 200
    visible: true
    when: windowShown

    component View: RenderWindow {
        width: 300
        height: 200
    }

    Component {
        id: kinds

        View {
            property list<Graphic> shapes: [rect, line, polyline, polygon, path, marker, image, arrow, custom]

            stage: Stage {
                RectShape { id: rect; width: 20; height: 20; radius: 10; fill: "blue" }
                LineShape { id: line; fromPoint: "30,10"; toPoint: "50,10"; stroke: "blue"; strokeWidth: 4 }
                PolylineShape {
                    id: polyline
                    points: [Qt.point(60, 10), { x: 80, y: 10 }, Qt.point(80, 20)]
                    stroke: "blue"; strokeWidth: 4
                }
                PolygonShape {
                    id: polygon
                    x: 90; y: 0; fill: "blue"
                    points: [Qt.point(5, 5), Qt.point(25, 5), Qt.point(15, 35)]
                }
                PathShape { id: path; x: 120; path: "M7 0 h20 v20 h-20 z"; fill: "blue" }
                MarkerShape { id: marker; x: 160; y: 10; symbol: MarkerShape.Diamond; size: 12; fill: "blue" }
                ImageShape { id: image; x: 180; width: 20; source: "../fixtures/Blue.xpm"; height: 20 }
                ArrowShape {
                    id: arrow
                    fromPoint: "210,10"; toPoint: "240,10"; head: ArrowShape.Dot; stroke: "blue"; strokeWidth: 4
                }
                CustomShape {
                    id: custom
                    x: 240; width: 20; height: 20
                    onPaint: drawEllipse(Qt.rect(0, 0, width, height), { fill: "blue" })
                }
            }
        }
    }

    Component {
        id: followers

        View {
            property alias point: point
            property alias style: style
            property alias arrow: arrow
            property alias label: label
            property alias triangle: triangle
            property alias box: box

            stage: Stage {
                SharedPoint { id: point; x: 10; y: 50 }
                SharedPoint { id: second; position: "10,150" }
                SharedPoint { id: third; position: "60,150" }
                SharedStyle { id: style; fill: "red"; stroke: "transparent" }
                ArrowShape {
                    id: arrow
                    from: point; to: box
                    RectShape { id: label; width: 10; height: 10; followAlong: 0.25; sharedStyle: style }
                }
                PolygonShape { id: triangle; points: [point, second, third]; sharedStyle: style }
                RectShape { id: box; x: 210; y: 40; width: 20; height: 20 }
            }
        }
    }

    Component {
        id: nested

        View {
            property alias group: group
            property alias square: square
            property alias disc: disc
            property alias copy: copy

            stage: Stage {
                Group {
                    id: group
                    RectShape { id: square; width: 60; height: 60; fill: "red"; stroke: "transparent" }
                    EllipseShape { id: disc; x: 30; y: 30; width: 60; height: 60; fill: "blue"; stroke: "transparent" }
                }
                Instance { id: copy; source: group; x: 150 }
            }
        }
    }

    Component {
        id: painted

        View {
            property alias custom: custom

            stage: Stage {
                CustomShape {
                    id: custom

                    property int paintCount
                    property color fillColor: "red"

                    width: 40; height: 40
                    onPaint: {
                        ++paintCount
                        drawPath(`M0 0 H${width} V${height} H0 Z`, { fill: fillColor })
                    }
                }
            }
        }
    }

    Component {
        id: spyComponent

        SignalSpy {}
    }

    function expectColor(item, x, y, color) {
        tryVerify(() => Qt.colorEqual(grabImage(item).pixel(x, y), color), 5000, `${color} at ${x}, ${y}`)
    }

    function hitGraphics(hits) {
        return hits.map(hit => hit.graphic)
    }

    function test_everyKindIsDrawnAndPicked() {
        const view = createTemporaryObject(kinds, test)
        for (let index = 0; index < view.shapes.length; ++index) {
            expectColor(view, 10 + 30 * index, 10, "blue")
            compare(view.pick(Qt.point(10 + 30 * index, 10)).graphic, view.shapes[index])
        }
        expectColor(view, 0, 0, "white")
        compare(view.pick(Qt.point(100, 100)), undefined)
    }

    function test_theCameraAndPicksHaveDefaults() {
        const view = createTemporaryObject(nested, test)
        compare(hitGraphics(view.pickAll(Qt.point(45, 45))), [view.disc, view.square])
        compare(hitGraphics(view.pickRect(Qt.rect(0, 0, 5, 5))), [view.square])
        compare(hitGraphics(view.pickPolygon([Qt.point(1, 1), Qt.point(5, 1), Qt.point(1, 5)])), [view.square])
        view.fitRect(Qt.rect(0, 0, 30, 20))
        compare(view.zoom, 10)
        view.fit()
        compare(view.zoom, 1.25)
        view.cameraRotation = 90
        view.centerOn(Qt.point(7, 9))
        compare(view.mapFromWorld(Qt.point(7, 9)), Qt.point(150, 100))
        compare(view.disc.mapFromWorld(Qt.point(31, 32)), Qt.point(1, 2))
    }

    function test_pathDataKeepsItsCoordinates() {
        const path = createTemporaryObject(kinds, test).shapes[4]
        compare(path.bounds(), Qt.rect(120, 0, 20, 20))
        path.path = "M17 5 h10 v15 z"
        compare(path.bounds(), Qt.rect(130, 5, 10, 15))
    }

    function test_stylesReadBackAndInvalidValuesAreRejected() {
        const view = createTemporaryObject(nested, test)
        const stops = [{ position: 0.4, color: "lime" }, { position: 0.6, color: "black" }]
        view.square.fillGradient = { from: Qt.point(0, 0), to: Qt.point(60, 0), stops: stops }
        expectColor(view, 5, 5, "lime")
        expectColor(view, 205, 5, "black")
        compare(view.square.fillGradient.to, Qt.point(60, 0))
        view.square.dashes = [4, 2]
        view.square.capStyle = Qt.RoundCap
        compare([view.square.dashes[1], view.square.capStyle], [2, Qt.RoundCap])

        ignoreWarning(/a gradient needs "stops"/)
        view.square.fillGradient = { center: Qt.point(0, 0), radius: 5 }
        ignoreWarning(/the cap style must be one of \[0, 16, 32\], got 7/)
        view.square.capStyle = 7
        ignoreWarning(/`transform` must be finite, got .*NaN/)
        view.square.rotation = NaN
        compare([view.square.capStyle, view.square.rotation], [Qt.RoundCap, 0])
        const image = createTemporaryObject(kinds, test).shapes[6]
        ignoreWarning(/Missing\.png/)
        image.source = "Missing.png"
        verify(image.source.toString().endsWith("Blue.xpm"))
    }

    function test_sharedPointsStylesAndLabelsUpdateImmediately() {
        const view = createTemporaryObject(followers, test)
        compare([view.arrow.from, view.arrow.to, view.label.follows], [view.point, view.box, view.arrow])
        compare(view.arrow.toPoint, Qt.point(210, 50))
        compare(view.label.bounds(), Qt.rect(55, 45, 10, 10))
        expectColor(view, 15, 140, "red")

        const spy = createTemporaryObject(spyComponent, test, { target: view.label, signalName: "xChanged" })
        const drawnVersion = view.stage.version
        for (let x = 20; x <= 50; x += 10)
            view.point.x = x
        compare([view.label.x, view.triangle.points[0].x, spy.count], [85, 50, 0])
        compare(view.label.version, view.point.version)
        compare(view.stage.changedSince(drawnVersion).length, 3)
        view.style.fill = "lime"
        expectColor(view, 90, 53, "lime")
        compare(spy.count, 1)

        view.triangle.y += 5
        compare(view.point.y, 55)
        view.box.remove()
        compare(view.arrow.to, null)
    }

    function test_picksAndAllocationsDistinguishInstances() {
        const view = createTemporaryObject(nested, test)
        compare(hitGraphics(view.pickAll(Qt.point(55, 55), 0)), [view.disc, view.square])
        compare(view.pick(Qt.point(205, 55)).path, [view.copy, view.group, view.disc])
        compare(view.pickNearest(Qt.point(33, 33), 20).graphic, view.square)
        compare(hitGraphics(view.pickRect(Qt.rect(85, 85, 9, 9), Qt.IntersectsItemShape)), [])
        compare(hitGraphics(view.pickRect(Qt.rect(85, 85, 9, 9), Qt.IntersectsItemBoundingRect)), [view.disc])
        const lasso = [Qt.point(-5, -5), Qt.point(140, -5), Qt.point(-5, 140)]
        compare(hitGraphics(view.pickPolygon(lasso, Qt.ContainsItemShape)), [view.square])
        compare(view.allocations(view.square).map(allocation => allocation.bounds.x), [0, 150])
        view.square.raise()
        compare(view.group.childGraphics(), [view.disc, view.square])
        ignoreWarning(/contain itself/)
        view.group.add(view.copy)
    }

    function test_traversalsCanSkipChildren() {
        const view = createTemporaryObject(nested, test)
        const depths = []
        verify(view.traverseBreadthFirst(visit => { depths.push(visit.depth) }))
        compare(depths, [0, 1, 1, 2, 2, 2, 3, 3])
        const visited = []
        view.traverseDepthFirst(visit => visited.push(visit.graphic) && visit.graphic !== view.copy)
        compare(visited, [view.group.parentGroup(), view.group, view.square, view.disc, view.copy])
    }

    function test_transformsClipAndOpacity() {
        const view = createTemporaryObject(nested, test)
        view.group.opacity = 0.2
        view.group.clip = Qt.rect(0, 0, 70, 70)
        expectColor(view, 55, 55, "#ccccff")
        expectColor(view, 75, 60, "white")
        view.copy.rotation = 450
        view.copy.scale = 0
        view.copy.scale = 2
        compare([view.copy.rotation, view.copy.scale], [450, 2])
        compare(Math.round(view.copy.mapToWorld(Qt.point(10, 0)).y), 20)

        view.square.inheritsScale = false
        view.zoom = 4
        compare(view.allocations(view.square)[0].bounds, Qt.rect(0, 0, 60, 60))
    }

    function test_aWindowShowsASubgraphThroughItsOwnCamera() {
        const view = createTemporaryObject(nested, test)
        view.root = view.disc
        view.fit(10)
        compare(view.zoom, 3)
        expectColor(view, 150, 15, "blue")
        expectColor(view, 65, 15, "white")
        view.cameraRotation = 90
        compare(Math.round(view.mapFromWorld(Qt.point(90, 60)).y), 190)
    }

    function test_aTransparentWindowShowsWhatIsBehindIt() {
        const behind = createTemporaryQmlObject('import QtQuick; Rectangle { width: 300; height: 200; color: "lime" }', test)
        const view = createTemporaryObject(nested, behind, { color: "transparent" })
        expectColor(behind, 5, 5, "red")
        view.group.y = 20
        expectColor(behind, 5, 5, "lime")
    }

    function test_damageIsReported() {
        const view = createTemporaryObject(nested, test)
        expectColor(view, 5, 5, "red")
        const spy = createTemporaryObject(spyComponent, test, { target: view, signalName: "damaged" })
        view.square.fill = "lime"
        spy.wait()
        compare(spy.signalArguments[0][0].map(rect => Math.round(rect.x + rect.width)).sort(), [211, 61])
    }

    function test_aCustomShapeIsPaintedOnlyWhenInvalidated() {
        const view = createTemporaryObject(painted, test)
        expectColor(view, 35, 35, "red")
        view.custom.x = 10
        expectColor(view, 45, 35, "red")
        view.custom.fillColor = "blue"
        view.custom.needRedraw()
        expectColor(view, 45, 35, "blue")
        view.custom.width = 80
        expectColor(view, 85, 35, "blue")
        compare(view.custom.paintCount, 3)
        ignoreWarning(/can be called only in onPaint/)
        view.custom.drawRect(Qt.rect(0, 0, 1, 1), {})
    }
}
