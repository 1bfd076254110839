import QtQuick
import QtTest
import Relais

TestCase {
    name: "Export"

    Stage {
        id: scene
        RectShape { x: 20; y: 20; width: 80; height: 40; fill: "red" }
    }
    RenderWindow { id: view; width: 400; height: 300; stage: scene; zoom: 2 }

    function test_svgOfAStageAndOfAWindow() {
        verify(scene.toSvg().includes('viewBox="0 0 82 42"'))
        verify(view.toSvg().includes('d="M40 40L200 40L200 120L40 120Z" fill="#ff0000"'))
        const svg = scene.toSvg({ area: Qt.rect(0, 0, 50, 30), scale: 2, background: "blue" })
        verify(svg.includes('<rect width="100" height="60" fill="#0000ff"/>'), svg)
    }

    function test_errorsNameTheirCause() {
        ignoreWarning(/"sacle" is not one of the export options/)
        compare(scene.toSvg({ sacle: 2 }), "")
        ignoreWarning(/the export option `background` must be a colour/)
        compare(view.toSvg({ background: "reddish" }), "")
        ignoreWarning(/tests.qml.missing.a.png: cannot write/)
        verify(!view.exportTo("missing/a.png"))
        ignoreWarning(/an object with a function drawPath/)
        verify(!scene.draw({}))
    }

    function test_aKitInJavaScript() {
        const calls = []
        verify(view.draw({ drawPath: call => calls.push(call) }))
        compare(calls.length, 1)
        compare(calls[0].path, "M0 0L80 0L80 40L0 40L0 0")
        compare(calls[0].fill, "#ff0000")
        compare(calls[0].stroke, "#000000")
        compare(calls[0].transform, [2, 0, 0, 2, 40, 40])

        ignoreWarning(/the drawing kit failed: Error: device error/)
        verify(!view.draw({ drawPath: () => { throw new Error("device error") } }))
    }
}
