//! The bridge of files, `relais::ModelShapes` and the layer model.

use crate::cpp_api::document::files::*;
use crate::cpp_api::models::model_shapes::*;
use crate::qml::models::layer_model::*;
use crate::runtime::models::layer_rows::*;
use crate::runtime::models::rows::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        type QObject = cxx_qt::QObject;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qbytearray.h");
        type QByteArray = cxx_qt_lib::QByteArray;
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qsizef.h");
        type QSizeF = cxx_qt_lib::QSizeF;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qlist.h");
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
    }

    #[repr(u8)]
    enum CellKind {
        Empty,
        Number,
        Flag,
        Text,
        Color,
        Points,
    }

    struct RowCell {
        kind: CellKind,
        number: f64,
        argb: u32,
        text: String,
        coordinates: Vec<f64>,
    }

    /// The members of `ShapeOptions` that are defaults.
    struct RowDefaults {
        shape: QString,
        size: QSizeF,
        fill: QColor,
        stroke: QColor,
        stroke_width: f64,
    }

    /// The variants of `LayersChange`.
    #[repr(u8)]
    enum LayerChangeKind {
        WillRemove,
        DidRemove,
        WillInsert,
        DidInsert,
        WillMove,
        DidMove,
        WillReorder,
        DidReorder,
        Changed,
    }

    struct LayerChange {
        kind: LayerChangeKind,
        first: i32,
        last: i32,
        /// For `WillMove`.
        before: i32,
        /// For `DidReorder`.
        new_rows: Vec<usize>,
    }

    #[derive(Default)]
    struct LayerRow {
        stage: u64,
        graphic: u64,
        name: String,
        kind: String,
        depth: i32,
        expandable: bool,
        expanded: bool,
        shown: bool,
        locked: bool,
        selected: bool,
    }

    unsafe extern "C++" {
        include!("variant_json.h");
        #[cxx_name = "variantToJson"]
        fn variant_to_json(value: &QVariant) -> QString;
        #[cxx_name = "variantFromJson"]
        fn variant_from_json(json: &QString) -> QVariant;

        include!("row_source.h");
        type RowSource;
        #[cxx_name = "createRowSource"]
        unsafe fn create_row_source(
            model: &QVariant,
            owner: *mut QObject,
            binding: u64,
        ) -> Result<UniquePtr<RowSource>>;
        #[cxx_name = "setRoles"]
        fn set_roles(self: &RowSource, roles: &QList_QVariant, explicit_roles: u32) -> Result<()>;
        #[cxx_name = "validateRoles"]
        fn validate_roles(self: &RowSource) -> Result<()>;
        fn reload(self: &RowSource) -> Result<()>;
        #[cxx_name = "rowCount"]
        fn row_count(self: &RowSource) -> Result<i32>;
        #[cxx_name = "hasRole"]
        fn has_role(self: &RowSource, role: i32) -> bool;
        #[cxx_name = "readsMissingAsZero"]
        fn reads_missing_as_zero(self: &RowSource) -> bool;
        #[cxx_name = "getCell"]
        fn get_cell(self: &RowSource, row: i32, role: i32, kind: CellKind) -> Result<RowCell>;
        #[cxx_name = "setCell"]
        fn set_cell(self: &RowSource, row: i32, role: i32, cell: &RowCell) -> Result<()>;
        #[cxx_name = "saveCell"]
        fn save_cell(self: &RowSource, row: i32, role: i32) -> Result<QVariant>;
        #[cxx_name = "restoreCell"]
        fn restore_cell(self: &RowSource, row: i32, role: i32, saved: &QVariant) -> Result<()>;
        fn submit(self: &RowSource) -> Result<()>;
        #[cxx_name = "removeRows"]
        fn remove_rows(self: &RowSource, first: i32, count: i32) -> Result<QList_QVariant>;
        #[cxx_name = "supportsRanges"]
        fn supports_ranges(self: &RowSource) -> bool;
        #[cxx_name = "restoreRows"]
        fn restore_rows(self: &RowSource, first: i32, removed: &QList_QVariant) -> Result<()>;
        #[cxx_name = "isMarkedRemoved"]
        fn is_marked_removed(self: &RowSource, row: i32) -> Result<bool>;
        #[cxx_name = "unmarkRemoved"]
        fn unmark_removed(self: &RowSource, row: i32, removed: &QVariant) -> Result<()>;
        #[cxx_name = "appendRow"]
        fn append_row(self: &RowSource, cells: &[RowCell]) -> Result<()>;
        #[cxx_name = "getKey"]
        fn get_key(self: &RowSource, row: i32) -> Result<QString>;
        #[cxx_name = "hashOtherData"]
        fn hash_other_data(self: &RowSource, row: i32) -> Result<u64>;
        #[cxx_name = "getDisplayedRows"]
        fn get_displayed_rows(self: &RowSource, rows: &mut Vec<usize>) -> Result<bool>;

        include!("layer_model.h");
        type LayerModel;
        #[cxx_name = "notifyLayerModel"]
        unsafe fn notify_layer_model(model: *mut LayerModel, change: &LayerChange);
    }

    extern "Rust" {
        fn stage_save(stage: Id, path: &QString) -> bool;
        fn stage_load(stage: Id, path: &QString) -> bool;
        fn stage_to_json(stage: Id) -> QByteArray;
        fn stage_load_json(stage: Id, json: &QByteArray) -> bool;
        fn stage_import_svg(stage: Id, path: &QString, left_out: &mut QStringList) -> Id;

        fn rows_bind(
            group: Id,
            model: &QVariant,
            roles: &QMap_QString_QVariant,
            key_role: &QVariant,
            defaults: &RowDefaults,
        ) -> Id;
        fn rows_set_options(
            binding: Id,
            roles: &QMap_QString_QVariant,
            key_role: &QVariant,
            defaults: &RowDefaults,
        ) -> bool;
        fn rows_count(binding: u64) -> i32;
        fn rows_reload(binding: u64);
        fn rows_release(binding: u64);
        fn rows_graphic_at(binding: Id, row: i32) -> Id;
        fn rows_row_of(binding: Id, graphic: Id) -> i32;
        fn rows_flush(binding: u64);
        fn rows_prepare_reset(binding: u64);
        fn rows_reset(binding: u64);
        fn rows_inserted(binding: u64, first: usize, end: usize);
        fn rows_removed(binding: u64, first: usize, end: usize);
        fn rows_moved(binding: u64, first: usize, end: usize, to: usize);
        fn rows_changed(binding: u64, first: usize, end: usize, roles: u32);
        fn rows_reordered(binding: u64, old_rows: &[usize]);
        fn rows_roles_changed(binding: u64);
        fn rows_displayed_inserted(binding: u64, first: usize, rows: &[usize]);
        fn rows_displayed_removed(binding: u64, first: usize, end: usize);
        fn rows_displayed_reset(binding: u64);

        type LayerRows;
        unsafe fn get_qml_stage_root(stage: *mut QObject) -> Id;
        unsafe fn create_layer_rows(root: Id, model: *mut LayerModel) -> Box<LayerRows>;
        fn detach(self: &LayerRows);
        fn is_attached(self: &LayerRows) -> bool;
        fn row_count(self: &LayerRows) -> i32;
        fn get_row(self: &LayerRows, row: usize) -> LayerRow;
        fn set_name(self: &LayerRows, row: usize, name: &QString) -> bool;
        fn set_shown(self: &LayerRows, row: usize, shown: bool) -> bool;
        fn set_expanded(self: &LayerRows, row: usize, expanded: bool) -> bool;
        fn set_locked(self: &LayerRows, row: usize, locked: bool) -> bool;
        fn set_selected(self: &LayerRows, row: usize, selected: bool) -> bool;
        fn select(self: &LayerRows, row: usize) -> bool;
        fn move_row(self: &LayerRows, from: usize, to: usize) -> bool;
        fn refresh(self: &LayerRows);
        fn get_graphic_object(self: &LayerRows, row: usize) -> QVariant;
        unsafe fn row_of(self: &LayerRows, graphic: *mut QObject) -> i32;
    }
}
