import QtQuick
import QtTest
import Relais

TestCase {
    id: test

    name: "Layout"
    width: 200
    height: 120
    visible: true
    when: windowShown

    Component {
        id: panel

        RenderWindow {
            id: window

            property alias column: column
            property alias title: title
            property alias row: row
            property alias icon: icon
            property alias bar: bar
            property alias deck: deck
            readonly property real barWidth: bar.width

            width: 200
            height: 120
            stage: Stage {
                VBox {
                    id: column
                    width: window.width; topPadding: 0; padding: 10; spacing: 5
                    HBox {
                        id: row
                        RectShape { id: icon; width: 20; height: 20; fill: "red" }
                        Glue { length: 10 }
                        RectShape { id: bar; width: 1; height: 20; fill: "blue"; Cell.fillWidth: true }
                    }
                    Deck {
                        id: deck
                        Cell.alignment: Qt.AlignRight
                        RectShape { width: 20; height: 20; fill: "lime" }
                        RectShape { width: 20; height: 20; fill: "yellow" }
                    }
                    Instance { source: row; Cell.preferredWidth: 60; Cell.maximumWidth: 60 }
                    TextShape { id: title; text: "one two three"; font.family: "DejaVu Sans"; font.pixelSize: 20 }
                }
            }
        }
    }

    Component {
        id: gridStage

        Stage {
            property alias grid: grid
            property alias label: label
            property alias wide: wide
            property alias last: last
            property alias badge: badge
            property alias middle: middle

            GridBox {
                id: grid
                columns: 2; rowSpacing: 1; spacing: 4
                RectShape { id: first; width: 10; height: 10 }
                RectShape { id: second; width: 30; height: 10 }
                RectShape { id: badge; x: 70; y: 80; Cell.absolute: true }
                RectShape { id: wide; height: 10; Cell.columnSpan: 2; Cell.fillWidth: true }
                RectShape { id: last; width: 5; height: 5; Cell.row: 7; Cell.column: 1; Cell.leftMargin: 2; Cell.margins: 3 }
            }
            ArrowShape { id: arrow; from: first; to: second }
            TextShape { id: label; text: "feeds"; follows: arrow; followAlong: 0.5 }
            OverlayBox {
                width: 100
                HBox {
                    Spring {}
                    RectShape { id: middle; width: 20 }
                    Spring { weight: 3 }
                }
            }
        }
    }

    function expectColor(window, x, y, color) {
        tryVerify(() => Qt.colorEqual(grabImage(window).pixel(x, y), color), 5000, `${color} at ${x}, ${y}`);
    }

    function test_boxes_follow_the_window() {
        const window = createTemporaryObject(panel, test);
        compare([window.icon.x, window.bar.x, window.bar.width, window.row.x, window.row.y], [0, 30, 150, 10, 0]);
        compare([window.deck.x, window.deck.y], [170, 25]);
        expectColor(window, 180, 10, "blue");
        expectColor(window, 65, 60, "blue");
        verify(!Qt.colorEqual(grabImage(window).pixel(75, 60), "blue"));

        window.width = 150;
        compare(window.bar.width, 100);
        tryCompare(window, "barWidth", 100);
    }

    function test_a_deck_shows_one_child() {
        const window = createTemporaryObject(panel, test);
        expectColor(window, 180, 35, "lime");
        window.deck.currentIndex = 1;
        expectColor(window, 180, 35, "yellow");
    }

    function test_a_hidden_child_takes_no_space() {
        const window = createTemporaryObject(panel, test);
        window.icon.visible = false;
        compare(window.bar.x, 10);
    }

    function test_text_is_measured_and_wraps_in_its_cell() {
        const window = createTemporaryObject(panel, test);
        const title = window.title;
        const line = title.height;
        fuzzyCompare(line, 23.3, 0.1);
        title.Cell.fillWidth = true;
        window.column.width = 120;
        fuzzyCompare(title.height, 2 * line, 0.01);
        title.font.pixelSize = 10;
        fuzzyCompare(title.height, line / 2, 0.01);
        compare([title.font.family, title.text], ["DejaVu Sans", "one two three"]);
    }

    function test_a_label_follows_an_arrow_between_laid_out_shapes() {
        const stage = createTemporaryObject(gridStage, test);
        stage.grid.columnSpacing = 60;
        fuzzyCompare(stage.label.x + stage.label.width / 2, 40, 1e-6);
    }

    function test_grid_and_springs() {
        const stage = createTemporaryObject(gridStage, test);
        compare([stage.wide.y, stage.wide.width, stage.last.x, stage.last.y], [11, 44, 16, 25]);
        compare([stage.badge.x, stage.badge.y, stage.grid.width, stage.grid.height], [70, 80, 44, 33]);
        compare(stage.middle.x, 20);
    }

    function test_invalid_values_are_rejected() {
        const window = createTemporaryObject(panel, test);
        ignoreWarning(/`spacing` must be finite and not negative, got NaN/);
        window.column.spacing = NaN;
        ignoreWarning(/`span` must be at least 1 row and 1 column, got \(0, 1\)/);
        window.bar.Cell.rowSpan = 0;
        ignoreWarning(/Poke.xml: register_font\(\): `data` must be a TrueType or OpenType font/);
        window.title.fontSource = "../fixtures/Poke.xml";
        compare([window.column.spacing, window.bar.Cell.rowSpan, window.title.font.family], [5, 1, "DejaVu Sans"]);
    }
}
