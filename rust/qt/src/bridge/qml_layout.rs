//! The QML types of layouts and text.

use crate::qml::graphics::cell::CellFields;
use crate::qml::graphics::layout::*;
use crate::qml::graphics::text::TextFields;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qfont.h");
        type QFont = cxx_qt_lib::QFont;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qurl.h");
        type QUrl = cxx_qt_lib::QUrl;
    }

    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
        include!("relais-qt/src/bridge/qml_graphic.cxxqt.h");
        type QmlGraphic = crate::bridge::qml_graphic::ffi::QmlGraphic;
        include!("relais-qt/src/bridge/qml_shapes.cxxqt.h");
        type QmlShape = crate::bridge::qml_shapes::ffi::QmlShape;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "TextShape"]
        #[base = QmlShape]
        #[qproperty(QString, text, READ = text, WRITE = set_text, NOTIFY)]
        #[qproperty(QFont, font, READ = font, WRITE = set_font, NOTIFY)]
        #[qproperty(QUrl, font_source, READ = font_source, WRITE = set_font_source, NOTIFY)]
        #[qproperty(i32, horizontal_alignment, READ = horizontal_alignment, WRITE = set_horizontal_alignment, NOTIFY)]
        #[qproperty(f64, line_height, READ = line_height, WRITE = set_line_height, NOTIFY)]
        #[qproperty(f64, width, READ = width, WRITE = set_width, NOTIFY)]
        #[qproperty(f64, height, READ = height, NOTIFY)]
        type QmlTextShape = super::TextFields;

        fn text(self: &QmlTextShape) -> QString;
        fn set_text(self: &QmlTextShape, value: &QString);
        // cxx moves a returned value and never destroys the original. QFont cannot be moved, so that would leak.
        fn font(self: &QmlTextShape) -> &QFont;
        fn set_font(self: &QmlTextShape, value: &QFont);
        fn font_source(self: &QmlTextShape) -> QUrl;
        fn set_font_source(self: &QmlTextShape, value: &QUrl);
        fn horizontal_alignment(self: &QmlTextShape) -> i32;
        fn set_horizontal_alignment(self: &QmlTextShape, value: i32);
        fn line_height(self: &QmlTextShape) -> f64;
        fn set_line_height(self: &QmlTextShape, value: f64);
        fn width(self: &QmlTextShape) -> f64;
        fn set_width(self: &QmlTextShape, value: f64);
        fn height(self: &QmlTextShape) -> f64;
    }

    impl cxx_qt::Initialize for QmlTextShape {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "AbstractLayout"]
        #[qml_uncreatable]
        #[base = QmlGraphic]
        #[qproperty(f64, width, READ = width, WRITE = set_width, NOTIFY)]
        #[qproperty(f64, height, READ = height, WRITE = set_height, NOTIFY)]
        #[qproperty(f64, spacing, READ = spacing, WRITE = set_spacing, NOTIFY)]
        #[qproperty(f64, row_spacing, READ = row_spacing, WRITE = set_row_spacing, NOTIFY)]
        #[qproperty(f64, column_spacing, READ = column_spacing, WRITE = set_column_spacing, NOTIFY)]
        #[qproperty(f64, padding, READ = padding, WRITE = set_padding, NOTIFY)]
        #[qproperty(f64, left_padding, READ = left_padding, WRITE = set_left_padding, NOTIFY)]
        #[qproperty(f64, top_padding, READ = top_padding, WRITE = set_top_padding, NOTIFY)]
        #[qproperty(f64, right_padding, READ = right_padding, WRITE = set_right_padding, NOTIFY)]
        #[qproperty(f64, bottom_padding, READ = bottom_padding, WRITE = set_bottom_padding, NOTIFY)]
        #[qproperty(i32, alignment, READ = alignment, WRITE = set_alignment, NOTIFY)]
        type QmlLayout = super::LayoutFields;

        fn width(self: &QmlLayout) -> f64;
        fn set_width(self: &QmlLayout, value: f64);
        fn height(self: &QmlLayout) -> f64;
        fn set_height(self: &QmlLayout, value: f64);
        fn spacing(self: &QmlLayout) -> f64;
        fn set_spacing(self: &QmlLayout, value: f64);
        fn row_spacing(self: &QmlLayout) -> f64;
        fn set_row_spacing(self: &QmlLayout, value: f64);
        fn column_spacing(self: &QmlLayout) -> f64;
        fn set_column_spacing(self: &QmlLayout, value: f64);
        fn padding(self: &QmlLayout) -> f64;
        fn set_padding(self: &QmlLayout, value: f64);
        fn left_padding(self: &QmlLayout) -> f64;
        fn set_left_padding(self: &QmlLayout, value: f64);
        fn top_padding(self: &QmlLayout) -> f64;
        fn set_top_padding(self: &QmlLayout, value: f64);
        fn right_padding(self: &QmlLayout) -> f64;
        fn set_right_padding(self: &QmlLayout, value: f64);
        fn bottom_padding(self: &QmlLayout) -> f64;
        fn set_bottom_padding(self: &QmlLayout, value: f64);
        fn alignment(self: &QmlLayout) -> i32;
        fn set_alignment(self: &QmlLayout, value: i32);
    }

    impl cxx_qt::Initialize for QmlLayout {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "HBox"]
        #[base = QmlLayout]
        type QmlHBox = super::HBoxFields;
    }

    impl cxx_qt::Initialize for QmlHBox {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "VBox"]
        #[base = QmlLayout]
        type QmlVBox = super::VBoxFields;
    }

    impl cxx_qt::Initialize for QmlVBox {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "OverlayBox"]
        #[base = QmlLayout]
        type QmlOverlayBox = super::OverlayBoxFields;
    }

    impl cxx_qt::Initialize for QmlOverlayBox {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Deck"]
        #[base = QmlLayout]
        #[qproperty(i32, current_index, READ = current_index, WRITE = set_current_index, NOTIFY)]
        type QmlDeck = super::DeckFields;

        fn current_index(self: &QmlDeck) -> i32;
        fn set_current_index(self: &QmlDeck, value: i32);
    }

    impl cxx_qt::Initialize for QmlDeck {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "GridBox"]
        #[base = QmlLayout]
        #[qproperty(i32, columns, READ = columns, WRITE = set_columns, NOTIFY)]
        type QmlGridBox = super::GridBoxFields;

        fn columns(self: &QmlGridBox) -> i32;
        fn set_columns(self: &QmlGridBox, value: i32);
    }

    impl cxx_qt::Initialize for QmlGridBox {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Glue"]
        #[base = QmlGraphic]
        #[qproperty(f64, length, READ = length, WRITE = set_length, NOTIFY)]
        #[qproperty(f64, minimum_length, READ = minimum_length, WRITE = set_minimum_length, NOTIFY)]
        #[qproperty(f64, maximum_length, READ = maximum_length, WRITE = set_maximum_length, NOTIFY)]
        type QmlGlue = super::GlueFields;

        fn length(self: &QmlGlue) -> f64;
        fn set_length(self: &QmlGlue, value: f64);
        fn minimum_length(self: &QmlGlue) -> f64;
        fn set_minimum_length(self: &QmlGlue, value: f64);
        fn maximum_length(self: &QmlGlue) -> f64;
        fn set_maximum_length(self: &QmlGlue, value: f64);
    }

    impl cxx_qt::Initialize for QmlGlue {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Spring"]
        #[base = QmlGraphic]
        #[qproperty(f64, weight, READ = weight, WRITE = set_weight, NOTIFY)]
        type QmlSpring = super::SpringFields;

        fn weight(self: &QmlSpring) -> f64;
        fn set_weight(self: &QmlSpring, value: f64);
    }

    impl cxx_qt::Initialize for QmlSpring {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "CellProperties"]
        #[qml_uncreatable]
        #[base = QmlObject]
        #[qproperty(bool, fill_width, READ = fill_width, WRITE = set_fill_width, NOTIFY)]
        #[qproperty(bool, fill_height, READ = fill_height, WRITE = set_fill_height, NOTIFY)]
        #[qproperty(f64, minimum_width, READ = minimum_width, WRITE = set_minimum_width, NOTIFY)]
        #[qproperty(f64, preferred_width, READ = preferred_width, WRITE = set_preferred_width, NOTIFY)]
        #[qproperty(f64, maximum_width, READ = maximum_width, WRITE = set_maximum_width, NOTIFY)]
        #[qproperty(f64, minimum_height, READ = minimum_height, WRITE = set_minimum_height, NOTIFY)]
        #[qproperty(f64, preferred_height, READ = preferred_height, WRITE = set_preferred_height, NOTIFY)]
        #[qproperty(f64, maximum_height, READ = maximum_height, WRITE = set_maximum_height, NOTIFY)]
        #[qproperty(f64, weight, READ = weight, WRITE = set_weight, NOTIFY)]
        #[qproperty(i32, alignment, READ = alignment, WRITE = set_alignment, NOTIFY)]
        #[qproperty(f64, margins, READ = margins, WRITE = set_margins, NOTIFY)]
        #[qproperty(f64, left_margin, READ = left_margin, WRITE = set_left_margin, NOTIFY)]
        #[qproperty(f64, top_margin, READ = top_margin, WRITE = set_top_margin, NOTIFY)]
        #[qproperty(f64, right_margin, READ = right_margin, WRITE = set_right_margin, NOTIFY)]
        #[qproperty(f64, bottom_margin, READ = bottom_margin, WRITE = set_bottom_margin, NOTIFY)]
        #[qproperty(i32, row, READ = row, WRITE = set_row, NOTIFY)]
        #[qproperty(i32, column, READ = column, WRITE = set_column, NOTIFY)]
        #[qproperty(i32, row_span, READ = row_span, WRITE = set_row_span, NOTIFY)]
        #[qproperty(i32, column_span, READ = column_span, WRITE = set_column_span, NOTIFY)]
        #[qproperty(bool, absolute, READ = absolute, WRITE = set_absolute, NOTIFY)]
        type QmlCell = super::CellFields;

        #[cxx_override]
        fn class_begin(self: Pin<&mut QmlCell>);

        fn fill_width(self: &QmlCell) -> bool;
        fn set_fill_width(self: &QmlCell, value: bool);
        fn fill_height(self: &QmlCell) -> bool;
        fn set_fill_height(self: &QmlCell, value: bool);
        fn minimum_width(self: &QmlCell) -> f64;
        fn set_minimum_width(self: &QmlCell, value: f64);
        fn preferred_width(self: &QmlCell) -> f64;
        fn set_preferred_width(self: &QmlCell, value: f64);
        fn maximum_width(self: &QmlCell) -> f64;
        fn set_maximum_width(self: &QmlCell, value: f64);
        fn minimum_height(self: &QmlCell) -> f64;
        fn set_minimum_height(self: &QmlCell, value: f64);
        fn preferred_height(self: &QmlCell) -> f64;
        fn set_preferred_height(self: &QmlCell, value: f64);
        fn maximum_height(self: &QmlCell) -> f64;
        fn set_maximum_height(self: &QmlCell, value: f64);
        fn weight(self: &QmlCell) -> f64;
        fn set_weight(self: &QmlCell, value: f64);
        fn alignment(self: &QmlCell) -> i32;
        fn set_alignment(self: &QmlCell, value: i32);
        fn margins(self: &QmlCell) -> f64;
        fn set_margins(self: &QmlCell, value: f64);
        fn left_margin(self: &QmlCell) -> f64;
        fn set_left_margin(self: &QmlCell, value: f64);
        fn top_margin(self: &QmlCell) -> f64;
        fn set_top_margin(self: &QmlCell, value: f64);
        fn right_margin(self: &QmlCell) -> f64;
        fn set_right_margin(self: &QmlCell, value: f64);
        fn bottom_margin(self: &QmlCell) -> f64;
        fn set_bottom_margin(self: &QmlCell, value: f64);
        fn row(self: &QmlCell) -> i32;
        fn set_row(self: &QmlCell, value: i32);
        fn column(self: &QmlCell) -> i32;
        fn set_column(self: &QmlCell, value: i32);
        fn row_span(self: &QmlCell) -> i32;
        fn set_row_span(self: &QmlCell, value: i32);
        fn column_span(self: &QmlCell) -> i32;
        fn set_column_span(self: &QmlCell, value: i32);
        fn absolute(self: &QmlCell) -> bool;
        fn set_absolute(self: &QmlCell, value: bool);
    }

    impl cxx_qt::Initialize for QmlCell {}

    #[namespace = "rust::cxxqtlib1"]
    unsafe extern "C++" {
        include!("cxx-qt-lib/common.h");
        #[cxx_name = "make_unique"]
        fn make_text_shape() -> UniquePtr<QmlTextShape>;
        #[cxx_name = "make_unique"]
        fn make_hbox() -> UniquePtr<QmlHBox>;
        #[cxx_name = "make_unique"]
        fn make_vbox() -> UniquePtr<QmlVBox>;
        #[cxx_name = "make_unique"]
        fn make_overlay_box() -> UniquePtr<QmlOverlayBox>;
        #[cxx_name = "make_unique"]
        fn make_deck() -> UniquePtr<QmlDeck>;
        #[cxx_name = "make_unique"]
        fn make_grid_box() -> UniquePtr<QmlGridBox>;
        #[cxx_name = "make_unique"]
        fn make_glue() -> UniquePtr<QmlGlue>;
        #[cxx_name = "make_unique"]
        fn make_spring() -> UniquePtr<QmlSpring>;
    }
}
