import QtQuick
import Relais

Stage {
    id: stage

    property bool running
    property real phase
    property alias flower: flower
    readonly property var stops: [
        { position: 0, color: "#e0524d" }, { position: 0.5, color: "#f6c445" }, { position: 1, color: "#3b6fe0" }
    ]

    NumberAnimation on phase { to: 2 * Math.PI; duration: 8000; loops: Animation.Infinite; paused: !stage.running }
    onPhaseChanged: dial.needRedraw()

    SharedStyle { id: gold; fill: "#f6c445"; stroke: "#8a6500"; strokeWidth: 1.5 }
    SharedStyle { id: blue; fill: "#dbe7ff"; stroke: "#3b6fe0"; strokeWidth: 1.5 }

    Card {
        index: 0; title: "Shapes"
        RectShape { x: 18; y: 44; width: 80; height: 56; radius: 8; sharedStyle: blue }
        EllipseShape { x: 118; y: 44; width: 80; height: 56; sharedStyle: gold }
        PolygonShape {
            x: 24; y: 116; sharedStyle: gold
            points: [Qt.point(34, 0), Qt.point(55, 65), Qt.point(0, 25), Qt.point(68, 25), Qt.point(13, 65)]
        }
        PathShape { x: 124; y: 120; path: "M30 58C-36 15 18-14 30 16C42-14 96 15 30 58Z"; sharedStyle: blue }
    }
    Card {
        index: 1; title: "Strokes"
        LineShape { fromPoint: "18,48"; toPoint: "198,56"; strokeWidth: 0 }
        LineShape { fromPoint: "18,70"; toPoint: "198,78"; strokeWidth: 2; cosmetic: true; stroke: "#e0524d" }
        LineShape {
            fromPoint: "18,96"; toPoint: "198,104"
            strokeWidth: 4; dashes: [12, 8]; capStyle: Qt.RoundCap; stroke: "#3b6fe0"
        }
        PolylineShape {
            points: [Qt.point(24, 172), Qt.point(66, 136), Qt.point(108, 172), Qt.point(150, 136), Qt.point(192, 172)]
            strokeWidth: 10; joinStyle: Qt.RoundJoin; capStyle: Qt.RoundCap
            strokeGradient: ({ from: Qt.point(0, 0), to: Qt.point(170, 0), stops: stage.stops })
        }
    }
    Card {
        index: 2; title: "Gradients and images"
        RectShape {
            x: 18; y: 42; width: 84; height: 62; stroke: "transparent"
            fillGradient: ({ from: Qt.point(0, 0), to: Qt.point(84, 62), stops: stage.stops })
        }
        RectShape {
            x: 114; y: 42; width: 84; height: 62; stroke: "transparent"
            fillGradient: ({ center: Qt.point(42, 31), radius: 50, stops: stage.stops })
        }
        EllipseShape {
            x: 26; y: 116; width: 68; height: 68; stroke: "transparent"
            fillGradient: ({ center: Qt.point(34, 34), angle: 90, stops: stage.stops })
        }
        ImageShape { x: 120; y: 118; width: 72; height: 64; source: "Heart.xpm"; smooth: false }
    }
    Card {
        index: 3; title: "Text"
        TextShape { x: 18; y: 44; font.pixelSize: 22; text: "Relais à l’œuvre" }
        TextShape { x: 18; y: 84; font.pixelSize: 22; text: "שלום  مرحبا"; fill: "#3b6fe0" }
        TextShape { x: 18; y: 160; font.pixelSize: 22; text: "场景图 シーン"; rotation: -12; fill: "#e0524d" }
    }
    Card {
        index: 4; title: "Arrows and labels"
        RectShape {
            id: idle
            x: 16; y: 44; width: 60; height: 32; radius: 6; sharedStyle: blue
            TextShape { text: "idle"; font.pixelSize: 13; pickable: false }
        }
        EllipseShape {
            id: busy
            x: 134; y: 136; width: 66; height: 44; sharedStyle: gold
            TextShape { text: "busy"; font.pixelSize: 13; pickable: false }
        }
        ArrowShape {
            from: idle; to: busy; strokeWidth: 1.5; gap: 3
            TextShape { text: "press"; font.pixelSize: 12; followAlign: "0,1"; followOffset: "4,-2" }
        }
        ArrowShape { from: idle; toPoint: "46,176"; head: ArrowShape.Dot; tail: ArrowShape.Open; dashes: [4, 3] }
    }
    Card {
        index: 5; title: "One point drives three shapes"
        SharedPoint { id: apex; x: 108 + 40 * Math.cos(stage.phase); y: 78 + 24 * Math.sin(stage.phase) }
        SharedPoint { id: west; position: "40,170" }
        SharedPoint { id: east; position: "176,170" }
        PolygonShape { points: [apex, west, east]; sharedStyle: blue; pickable: false }
        ArrowShape { fromPoint: "16,48"; to: apex; stroke: "#e0524d" }
        MarkerShape { follows: apex; sharedStyle: gold; pickable: false }
    }
    Card {
        index: 6; title: "One petal, six occurrences"
        Group {
            id: flower
            x: 108; y: 112
            PathShape { id: petal; path: "M8 0Q44-30 72 0Q44 30 8 0Z"; sharedStyle: gold }
            Instance { source: petal; rotation: 60 }
            Instance { source: petal; rotation: 120 }
            Instance { source: petal; rotation: 180 }
            Instance { source: petal; rotation: 240 }
            Instance { source: petal; rotation: 300 }
        }
    }
    Card {
        index: 7; title: "Clip and opacity"
        RectShape { x: 18; y: 104; width: 180; height: 14; fill: "#1d2939" }
        Group {
            x: 38; y: 48; opacity: 0.7; clip: Qt.rect(0, 0, 140, 126)
            EllipseShape { x: -20; y: -20; width: 120; height: 120; fill: "#e0524d"; stroke: "transparent" }
            EllipseShape { x: 44; y: 30; width: 120; height: 120; fill: "#3b6fe0"; stroke: "transparent" }
        }
    }
    Card {
        index: 8; title: "Fixed size at every zoom"
        MarkerShape { x: 48; y: 70; size: 16; symbol: MarkerShape.Circle; sharedStyle: gold }
        MarkerShape { x: 108; y: 70; size: 16; symbol: MarkerShape.Square; sharedStyle: gold }
        MarkerShape { x: 168; y: 70; size: 16; symbol: MarkerShape.Diamond; sharedStyle: gold }
        MarkerShape { x: 48; y: 116; size: 16; symbol: MarkerShape.Triangle; sharedStyle: gold }
        MarkerShape { x: 108; y: 116; size: 16; symbol: MarkerShape.Plus; sharedStyle: gold }
        MarkerShape { x: 168; y: 116; size: 16; symbol: MarkerShape.Cross; sharedStyle: gold }
        TextShape { x: 40; y: 152; text: "upright"; font.pixelSize: 13; inheritsScale: false; inheritsRotation: false }
    }
    Card {
        index: 9; title: "Boxes and springs"
        VBox {
            x: 16; y: 44; width: 184; spacing: 10
            HBox {
                Cell.fillWidth: true
                RectShape { width: 40; height: 38; sharedStyle: blue }
                Spring {}
                RectShape { width: 40; height: 38; sharedStyle: blue }
            }
            HBox {
                spacing: 8
                EllipseShape { width: 38; height: 38; sharedStyle: gold }
                RectShape { height: 38; Cell.fillWidth: true; sharedStyle: blue }
            }
            OverlayBox {
                alignment: Qt.AlignCenter
                RectShape { height: 38; radius: 19; Cell.fillWidth: true; sharedStyle: gold }
                TextShape { text: "overlay"; font.pixelSize: 13 }
            }
        }
    }
    Card {
        index: 10; title: "A grid with a deck"
        GridBox {
            x: 16; y: 44; columns: 3; spacing: 8
            RectShape { height: 38; Cell.columnSpan: 2; Cell.fillWidth: true; sharedStyle: blue }
            RectShape { width: 56; Cell.rowSpan: 2; Cell.fillHeight: true; sharedStyle: blue }
            RectShape { width: 56; height: 88; sharedStyle: blue }
            Deck {
                currentIndex: Math.floor(stage.phase) % 2
                EllipseShape { width: 56; height: 56; sharedStyle: gold }
                RectShape { width: 56; height: 56; radius: 10; sharedStyle: gold }
            }
        }
    }
    Card {
        index: 11; title: "Drawn by a script"
        CustomShape {
            id: dial
            x: 43; y: 48; width: 130; height: 130
            onPaint: {
                const polarPoint = (angle, fraction) => Qt.point(width / 2 * (1 + fraction * Math.sin(angle)),
                                                      height / 2 * (1 - fraction * Math.cos(angle)))
                drawEllipse(Qt.rect(0, 0, width, height), { fill: "white", stroke: "#1d2939", strokeWidth: 2 })
                for (let angle = 0; angle < 6; angle += Math.PI / 6)
                    drawPolyline([polarPoint(angle, 0.8), polarPoint(angle, 0.92)], { stroke: "#667085" })
                drawPolygon([polarPoint(stage.phase, 0.75), polarPoint(stage.phase + 2.4, 0.14), polarPoint(stage.phase - 2.4, 0.14)],
                            { fill: "#e0524d" })
            }
        }
    }
}
