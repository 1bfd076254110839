//! The bridge of `relais::Versioned`, `relais::Layout` and `relais::Text`.

use crate::cpp_api::document::versions::*;
use crate::cpp_api::graphics::layout::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qfont.h");
        type QFont = cxx_qt_lib::QFont;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qlist.h");
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
        type QObject = cxx_qt::QObject;
    }

    /// cxx checks the variants against `relais::Layout::Kind`.
    #[repr(i32)]
    enum LayoutKind {
        HBox,
        VBox,
        Overlay,
        Deck,
        Grid,
        Glue,
    }

    unsafe extern "C++" {
        include!("callback.h");
        type Notification = crate::bridge::recording::ffi::Notification;
        #[cxx_name = "isExpired"]
        fn is_expired(self: &Notification) -> bool;

        include!("layout_support.h");
        type LayoutKind;
        #[namespace = "relais"]
        type LayoutItem = crate::convert::layout_values::ItemData;
        type LayoutSettings = crate::convert::layout_values::LayoutData;
        #[cxx_name = "fontFamilies"]
        fn font_families(font: &QFont) -> QString;
        #[cxx_name = "fontSize"]
        fn font_size(font: &QFont) -> f64;
        #[cxx_name = "fontWeight"]
        fn font_weight(font: &QFont) -> i32;
        #[cxx_name = "makeFont"]
        fn make_font(families: &QString, size: f64, weight: i32, italic: bool) -> QFont;
        #[cxx_name = "wrapScriptValue"]
        fn wrap_script_value(owner: &QObject, value: &QVariant) -> QVariant;
        #[cxx_name = "unwrapScriptValue"]
        fn unwrap_script_value(value: &QVariant) -> QVariant;
        #[cxx_name = "scriptElements"]
        fn script_elements(value: &QVariant) -> QList_QVariant;
        #[cxx_name = "scriptObject"]
        fn script_object(value: &QVariant) -> Result<*mut QObject>;
    }

    extern "Rust" {
        fn versioned_create(stage: Id, name: &QString) -> Id;
        fn versioned_derive(stage: Id, inputs: &[Id], recompute: UniquePtr<Notification>) -> Id;
        fn versioned_of_graphic(graphic: Id) -> Id;
        fn versioned_of_camera(view: Id) -> Id;
        fn versioned_is_valid(object: Id) -> bool;
        fn versioned_name(object: Id) -> QString;
        fn versioned_set_name(object: Id, name: &QString) -> bool;
        fn versioned_version(object: Id) -> u64;
        fn versioned_touch(object: Id) -> bool;
        fn versioned_add_dependency(object: Id, input: Id) -> bool;
        fn versioned_remove_dependency(object: Id, input: Id) -> bool;
        fn versioned_dependencies(object: Id) -> Vec<u64>;
        fn versioned_add_internal(object: Id, internal: Id) -> bool;
        fn versioned_on_recompute(object: Id, recompute: UniquePtr<Notification>) -> bool;
        fn versioned_refresh(object: Id) -> bool;
        fn versioned_add_updater(object: Id, after: bool, update: UniquePtr<Notification>) -> Id;
        fn versioned_on_changed(object: Id, changed: UniquePtr<Notification>) -> Id;
        fn versioned_remove(object: Id) -> bool;
        fn versioned_require_source(object: Id) -> bool;
        fn updater_is_valid(updater: Id) -> bool;
        fn updater_remove(updater: Id) -> bool;

        fn layout_create(parent: Id, settings: &LayoutSettings) -> Id;
        fn layout_read(group: Id, settings: &mut LayoutSettings) -> bool;
        fn layout_write(group: Id, settings: &LayoutSettings) -> bool;
        fn layout_dissolve(group: Id) -> bool;
        fn layout_append(group: Id, child: Id, item: &LayoutItem) -> bool;
        fn layout_append_instance(group: Id, source: Id, item: &LayoutItem) -> Id;
        fn layout_item(child: Id) -> LayoutItem;
        fn layout_set_item(child: Id, item: &LayoutItem) -> bool;

        fn text_create(parent: Id, x: f64, y: f64, content: &QString, font: &QFont) -> Id;
        fn text_label(target: Id, content: &QString, font: &QFont) -> Id;
        fn text_register_font(path: &QString) -> QStringList;
        fn text_content(text: Id) -> QString;
        fn text_set_content(text: Id, content: &QString) -> bool;
        // Not returned, since cxx leaks a returned value that has no move constructor.
        fn text_font(text: Id, font: &mut QFont);
        fn text_set_font(text: Id, font: &QFont) -> bool;
        fn text_alignment(text: Id) -> i32;
        fn text_set_alignment(text: Id, flags: i32) -> bool;
        fn text_wrap_width(text: Id) -> f64;
        fn text_set_wrap_width(text: Id, width: f64) -> bool;
        fn text_line_height(text: Id) -> f64;
        fn text_set_line_height(text: Id, ems: f64) -> bool;
    }
}
