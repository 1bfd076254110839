//! The QML type `Graphic`, which all shapes derive from.

use crate::qml::graphics::graphic::GraphicFields;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        type QObject = cxx_qt::QObject;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qlist.h");
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
    }

    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
    }

    unsafe extern "C++" {
        include!("relais-qt/src/bridge/qml_interactor.cxxqt.h");
        type QmlInteractor = crate::bridge::qml_interactor::ffi::QmlInteractor;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Graphic"]
        #[qml_uncreatable]
        #[base = QmlObject]
        #[qproperty(QString, name, READ = name, WRITE = set_name, NOTIFY)]
        #[qproperty(f64, x, READ = x, WRITE = set_x, NOTIFY)]
        #[qproperty(f64, y, READ = y, WRITE = set_y, NOTIFY)]
        #[qproperty(bool, visible, READ = visible, WRITE = set_visible, NOTIFY)]
        #[qproperty(bool, locked, READ = locked, WRITE = set_locked, NOTIFY)]
        #[qproperty(bool, selected, READ = selected, NOTIFY)]
        #[qproperty(i32, layer, READ = layer, WRITE = set_layer, NOTIFY)]
        #[qproperty(f64, rotation, READ = rotation, WRITE = set_rotation, NOTIFY)]
        #[qproperty(f64, scale, READ = scale, WRITE = set_scale, NOTIFY)]
        #[qproperty(f64, opacity, READ = opacity, WRITE = set_opacity, NOTIFY)]
        #[qproperty(bool, pickable, READ = pickable, WRITE = set_pickable, NOTIFY)]
        #[qproperty(QRectF, clip, READ = clip, WRITE = set_clip, NOTIFY)]
        #[qproperty(bool, inherits_scale, READ = inherits_scale, WRITE = set_inherits_scale, NOTIFY)]
        #[qproperty(bool, inherits_rotation, READ = inherits_rotation, WRITE = set_inherits_rotation, NOTIFY)]
        #[qproperty(*mut QObject, follows, READ = follows, WRITE = set_follows, NOTIFY)]
        #[qproperty(QPointF, follow_anchor, READ = follow_anchor, WRITE = set_follow_anchor, NOTIFY)]
        #[qproperty(f64, follow_along, READ = follow_along, WRITE = set_follow_along, NOTIFY)]
        #[qproperty(QPointF, follow_align, READ = follow_align, WRITE = set_follow_align, NOTIFY)]
        #[qproperty(QPointF, follow_offset, READ = follow_offset, WRITE = set_follow_offset, NOTIFY)]
        #[qproperty(*mut QmlInteractor, interactor, READ = interactor, WRITE = set_interactor, NOTIFY)]
        #[qproperty(f64, version, READ = version, NOTIFY)]
        type QmlGraphic = super::GraphicFields;

        fn name(self: &QmlGraphic) -> QString;
        fn set_name(self: &QmlGraphic, value: &QString);
        fn x(self: &QmlGraphic) -> f64;
        fn set_x(self: &QmlGraphic, value: f64);
        fn y(self: &QmlGraphic) -> f64;
        fn set_y(self: &QmlGraphic, value: f64);
        fn visible(self: &QmlGraphic) -> bool;
        fn set_visible(self: &QmlGraphic, value: bool);
        fn locked(self: &QmlGraphic) -> bool;
        fn set_locked(self: &QmlGraphic, value: bool);
        fn selected(self: &QmlGraphic) -> bool;
        fn layer(self: &QmlGraphic) -> i32;
        fn set_layer(self: &QmlGraphic, value: i32);
        fn interactor(self: &QmlGraphic) -> *mut QmlInteractor;
        unsafe fn set_interactor(self: &QmlGraphic, value: *mut QmlInteractor);
        fn version(self: &QmlGraphic) -> f64;
        fn rotation(self: &QmlGraphic) -> f64;
        fn set_rotation(self: &QmlGraphic, value: f64);
        fn scale(self: &QmlGraphic) -> f64;
        fn set_scale(self: &QmlGraphic, value: f64);
        fn opacity(self: &QmlGraphic) -> f64;
        fn set_opacity(self: &QmlGraphic, value: f64);
        fn pickable(self: &QmlGraphic) -> bool;
        fn set_pickable(self: &QmlGraphic, value: bool);
        fn clip(self: &QmlGraphic) -> QRectF;
        fn set_clip(self: &QmlGraphic, value: &QRectF);
        fn inherits_scale(self: &QmlGraphic) -> bool;
        fn set_inherits_scale(self: &QmlGraphic, value: bool);
        fn inherits_rotation(self: &QmlGraphic) -> bool;
        fn set_inherits_rotation(self: &QmlGraphic, value: bool);
        fn follows(self: &QmlGraphic) -> *mut QObject;
        unsafe fn set_follows(self: &QmlGraphic, value: *mut QObject);
        fn follow_anchor(self: &QmlGraphic) -> QPointF;
        fn set_follow_anchor(self: &QmlGraphic, value: &QPointF);
        fn follow_along(self: &QmlGraphic) -> f64;
        fn set_follow_along(self: &QmlGraphic, value: f64);
        fn follow_align(self: &QmlGraphic) -> QPointF;
        fn set_follow_align(self: &QmlGraphic, value: &QPointF);
        fn follow_offset(self: &QmlGraphic) -> QPointF;
        fn set_follow_offset(self: &QmlGraphic, value: &QPointF);

        #[qinvokable]
        fn bounds(self: &QmlGraphic) -> QRectF;
        #[qinvokable]
        fn world_bounds(self: &QmlGraphic) -> QRectF;
        #[qinvokable]
        fn map_to_world(self: &QmlGraphic, point: &QPointF) -> QPointF;
        #[qinvokable]
        fn map_from_world(self: &QmlGraphic, world: &QPointF) -> QPointF;
        #[qinvokable]
        fn node_property(self: &QmlGraphic, name: &QString) -> QVariant;
        #[qinvokable]
        fn set_node_property(self: &QmlGraphic, name: &QString, value: &QVariant);
        #[qinvokable]
        fn followers(self: &QmlGraphic) -> QList_QVariant;
        #[qinvokable]
        fn parent_group(self: &QmlGraphic) -> *mut QmlGraphic;
        #[qinvokable]
        fn child_graphics(self: &QmlGraphic) -> QList_QVariant;
        #[qinvokable]
        fn raise(self: &QmlGraphic);
        #[qinvokable]
        fn lower(self: &QmlGraphic);
        #[qinvokable]
        unsafe fn stack_above(self: &QmlGraphic, sibling: *mut QmlGraphic);
        #[qinvokable]
        unsafe fn add(self: &QmlGraphic, child: *mut QmlGraphic);
        #[qinvokable]
        fn remove(self: &QmlGraphic);

        #[cxx_override]
        unsafe fn child_declared(self: Pin<&mut QmlGraphic>, child: *mut QObject);
        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlGraphic>);
    }

    impl cxx_qt::Initialize for QmlGraphic {}
}
