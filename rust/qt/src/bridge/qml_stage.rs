//! The QML type `Stage`.

use crate::qml::document::stage::StageFields;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        type QObject = cxx_qt::QObject;
        include!("cxx-qt-lib/qlist.h");
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
    }

    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
    }

    unsafe extern "C++" {
        include!("relais-qt/src/bridge/qml_graphic.cxxqt.h");
        type QmlGraphic = crate::bridge::qml_graphic::ffi::QmlGraphic;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Stage"]
        #[base = QmlObject]
        #[qproperty(QString, error_string, READ = error_string, NOTIFY)]
        #[qproperty(QStringList, left_out, READ = left_out, NOTIFY)]
        #[qproperty(*mut QmlGraphic, root, READ = root, CONSTANT)]
        #[qproperty(f64, version, READ = version, NOTIFY)]
        #[qproperty(QList_QVariant, selection, READ = selection, WRITE = set_selection, NOTIFY)]
        #[qproperty(i32, selection_count, READ = selection_count, NOTIFY)]
        #[qproperty(*mut QmlGraphic, hovered, READ = hovered, NOTIFY)]
        #[qproperty(bool, can_undo, READ = can_undo, NOTIFY)]
        #[qproperty(bool, can_redo, READ = can_redo, NOTIFY)]
        #[qproperty(QString, undo_text, READ = undo_text, NOTIFY)]
        #[qproperty(QString, redo_text, READ = redo_text, NOTIFY)]
        #[qproperty(bool, clean, READ = clean, NOTIFY)]
        #[qproperty(i32, undo_limit, READ = undo_limit, WRITE = set_undo_limit, NOTIFY)]
        type QmlStage = super::StageFields;

        fn version(self: &QmlStage) -> f64;
        fn root(self: &QmlStage) -> *mut QmlGraphic;
        #[qinvokable]
        fn find_graphic(self: &QmlStage, name: &QString) -> *mut QmlGraphic;

        #[qinvokable]
        unsafe fn add(self: &QmlStage, graphic: *mut QmlGraphic);
        #[qinvokable]
        fn changed_since(self: &QmlStage, version: f64) -> QList_QVariant;
        #[qinvokable]
        fn undo(self: &QmlStage) -> bool;
        #[qinvokable]
        fn export_to(self: &QmlStage, url: &QString) -> bool;
        #[qinvokable]
        #[cxx_name = "exportTo"]
        fn export_to_with(self: &QmlStage, url: &QString, options: &QMap_QString_QVariant) -> bool;
        fn error_string(self: &QmlStage) -> QString;
        fn left_out(self: &QmlStage) -> QStringList;
        #[qinvokable]
        fn save(self: &QmlStage, url: &QString) -> bool;
        #[qinvokable]
        fn load(self: &QmlStage, url: &QString) -> bool;
        #[qinvokable]
        fn import_svg(self: &QmlStage, url: &QString) -> *mut QmlGraphic;
        #[qinvokable]
        fn to_json(self: &QmlStage) -> QString;
        #[qinvokable]
        fn load_json(self: &QmlStage, json: &QString) -> bool;
        #[qinvokable]
        fn to_svg(self: &QmlStage) -> QString;
        #[qinvokable]
        #[cxx_name = "toSvg"]
        fn to_svg_with(self: &QmlStage, options: &QMap_QString_QVariant) -> QString;
        #[qinvokable]
        fn draw(self: &QmlStage, kit: &QVariant) -> bool;
        #[qinvokable]
        #[cxx_name = "draw"]
        fn draw_with(self: &QmlStage, kit: &QVariant, options: &QMap_QString_QVariant) -> bool;
        #[qinvokable]
        fn redo(self: &QmlStage) -> bool;

        fn selection(self: &QmlStage) -> QList_QVariant;
        fn set_selection(self: &QmlStage, value: &QList_QVariant);
        fn selection_count(self: &QmlStage) -> i32;
        fn hovered(self: &QmlStage) -> *mut QmlGraphic;
        fn can_undo(self: &QmlStage) -> bool;
        fn can_redo(self: &QmlStage) -> bool;
        fn undo_text(self: &QmlStage) -> QString;
        fn redo_text(self: &QmlStage) -> QString;
        fn clean(self: &QmlStage) -> bool;
        fn undo_limit(self: &QmlStage) -> i32;
        fn set_undo_limit(self: &QmlStage, value: i32);
        #[qinvokable]
        fn delete_selection(self: &QmlStage) -> bool;
        #[qinvokable]
        fn mark_clean(self: &QmlStage);
        #[qinvokable]
        fn clear_history(self: &QmlStage);
        #[qinvokable]
        fn transact(self: &QmlStage, text: &QString, edit: &QVariant) -> bool;
        #[qinvokable]
        fn amend(self: &QmlStage, text: &QString, edit: &QVariant) -> bool;
        #[qinvokable]
        fn close_step(self: &QmlStage);
        #[qinvokable]
        fn without_undo(self: &QmlStage, edit: &QVariant) -> bool;
        #[qinvokable]
        fn push_command(self: &QmlStage, text: &QString, redo: &QVariant, undo: &QVariant) -> bool;
        #[qinvokable]
        fn added_graphics(self: &QmlStage) -> QList_QVariant;
        #[qinvokable]
        fn removed_graphics(self: &QmlStage) -> QList_QVariant;
        #[qinvokable]
        fn changed_graphics(self: &QmlStage) -> QList_QVariant;
        #[qsignal]
        fn edit_finished(self: Pin<&mut QmlStage>, text: &QString, cause: &QString);

        #[cxx_override]
        unsafe fn child_declared(self: Pin<&mut QmlStage>, child: *mut QObject);
    }

    unsafe extern "C++" {
        include!("cxx-qt-lib/common.h");
        #[namespace = "rust::cxxqtlib1"]
        #[cxx_name = "make_unique"]
        fn make_qml_stage() -> UniquePtr<QmlStage>;
    }
}
