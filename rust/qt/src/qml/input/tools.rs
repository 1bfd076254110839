//! The built-in tools. Their options are properties of the running interactor, so a change does not restart it.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, impl_transitive_cast};
use cxx_qt_lib::{QColor, QString};
use relais::tools::{
    ConfigurableTool, DrawTool, EraseTool, Figure, NavigateTool, OptionValue, SelectTool, on_created, select_all,
    set_option,
};
use relais::{Interactor, Paint, Stage, Tool, View};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_interactor::ffi::QmlInteractor;
use crate::bridge::qml_tools::ffi::*;
use crate::bridge::support::ffi::QmlObject;
use crate::convert::{FromQt, ToQt};
use crate::qml::QObjectPointer;
use crate::qml::document::stage::QmlStageState;
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::wrappers::get_or_create_object;

/// An option's value as QML reads and writes it.
#[derive(Clone)]
enum Value {
    Flag(bool),
    Number(f64),
    Color(QColor),
    Text(QString),
    Group(Weak<QmlGraphicState>),
}

impl Value {
    fn from_option(value: OptionValue) -> Self {
        match value {
            OptionValue::Bool(flag) => Self::Flag(flag),
            OptionValue::Number(number) => Self::Number(number),
            OptionValue::Paint(paint) => Self::Color(paint.to_qt()),
            OptionValue::Marker(_) | OptionValue::Text(_) => Self::Text(QString::from(&value.to_string())),
            OptionValue::Group(_) => Self::Group(Weak::new()),
        }
    }

    /// A group is null unless `stage` is given.
    fn to_option(&self, stage: Option<&Stage>) -> Result<OptionValue> {
        Ok(match self {
            Self::Flag(flag) => OptionValue::Bool(*flag),
            Self::Number(number) => OptionValue::Number(*number),
            Self::Color(color) => OptionValue::Paint(Paint::from_qt(color)),
            Self::Text(text) => OptionValue::Text(text.to_string()),
            Self::Group(group) => {
                // A window that outlives its stage restarts its tools, and the group was destroyed with that stage.
                let is_alive =
                    |group: &Rc<QmlGraphicState>| group.read(|graphic| Ok(graphic.stage()?.storage().is_valid()));
                let graphic =
                    group.upgrade().filter(is_alive).zip(stage).map(|(group, stage)| group.get_or_create_on(stage));
                OptionValue::Group(graphic.transpose()?.map(|graphic| graphic.id()))
            }
        })
    }
}

/// A built-in tool with the options that QML has set.
pub struct BuiltinTool<T> {
    tool: RefCell<T>,
    options: RefCell<FxHashMap<&'static str, Value>>,
    running: RefCell<Option<(Interactor, View)>>,
    /// The object that emits `created`. Null unless this is a drawing tool.
    drawing: Rc<QObjectPointer<QmlDrawTool>>,
}

impl<T: ConfigurableTool + 'static> BuiltinTool<T> {
    fn new(tool: T) -> Rc<Self> {
        Rc::new(Self {
            tool: RefCell::new(tool),
            options: RefCell::default(),
            running: RefCell::default(),
            drawing: Rc::default(),
        })
    }

    fn install(self: &Rc<Self>, object: &QmlInteractor) {
        object.get_declaration().builtin_tool.replace(Some(self.clone()));
    }

    /// The value that QML has set, or else the default from the tool's table.
    fn get(&self, name: &str) -> Option<Value> {
        let get_default = || self.tool.borrow().kind().find_option(name).ok().map(|option| option.default);
        self.options.borrow().get(name).cloned().or_else(|| get_default().map(Value::from_option))
    }

    fn set(&self, object: &QmlInteractor, name: &'static str, value: Value) {
        let machine = object.get_declaration();
        machine.object.guard(|| {
            let kind = self.tool.borrow().kind();
            let running = self.running.borrow().clone().filter(|(interactor, _)| interactor.is_valid());
            match running {
                Some((interactor, view)) => apply_option(&interactor, &view, name, &value)?,
                None => kind.find_option(name)?.validate(&value.to_option(None)?)?,
            }
            self.options.borrow_mut().insert(name, value);
            machine.object.notify_changes();
            Ok(())
        });
    }
}

fn apply_option(interactor: &Interactor, view: &View, name: &str, value: &Value) -> Result {
    let stage = view.stage()?;
    Ok(set_option(&stage, interactor, name, &value.to_option(Some(&stage))?)?)
}

impl<T: Tool> Tool for BuiltinTool<T> {
    fn build(&self, view: &View) -> relais::Result<Interactor> {
        let stage = view.stage()?;
        let interactor = self.tool.borrow().build(view)?;
        let options = self.options.borrow().clone();
        for (name, value) in &options {
            _ = stage.check(apply_option(&interactor, view, name, value));
        }
        self.running.replace(Some((Interactor::from_id(interactor.id())?, view.clone())));
        let drawing = self.drawing.clone();
        let stage = stage.downgrade();
        if !drawing.pointer().is_null() {
            on_created(&interactor, move |shape| {
                let stage = stage.upgrade()?;
                let shape = get_or_create_object(&stage.graphic(shape));
                // SAFETY: the graphic's object is alive or null.
                QmlStageState::run_action(&stage, || drawing.with(|object| unsafe { object.created(shape) }));
                Ok(())
            })?;
        }
        Ok(interactor)
    }
}

/// Declares the getter and the setter of each option, with its name in the tool's table.
macro_rules! options {
    ($type:ty; $($get:ident, $set:ident, $name:literal: $kind:ident;)*) => {
        impl $type {$(
            pub fn $get(&self) -> options!(@owned $kind) {
                if let Some(Value::$kind(value)) = self.get_tool().get($name) { value } else { Default::default() }
            }

            pub fn $set(&self, value: options!(@passed $kind)) {
                self.get_tool().set(Upcast::<QmlInteractor>::upcast(self), $name, Value::$kind(value.to_owned()));
            }
        )*}
    };
    (@owned Flag) => { bool };
    (@owned Number) => { f64 };
    (@owned Color) => { QColor };
    (@owned Text) => { QString };
    (@passed Color) => { &QColor };
    (@passed Text) => { &QString };
    (@passed $kind:ident) => { options!(@owned $kind) };
}

macro_rules! builtin_tools {
    ($($type:ty, $fields:ident, $tool:ty = $default:expr;)*) => {$(
        pub struct $fields(Rc<BuiltinTool<$tool>>);

        impl Default for $fields {
            fn default() -> Self {
                Self(BuiltinTool::new($default))
            }
        }

        impl $type {
            fn get_tool(&self) -> Rc<BuiltinTool<$tool>> {
                self.rust().0.clone()
            }
        }
    )*};
}

builtin_tools! {
    QmlSelectTool, SelectToolFields, SelectTool = SelectTool::default();
    QmlNavigateTool, NavigateToolFields, NavigateTool = NavigateTool::default();
    QmlEraseTool, EraseToolFields, EraseTool = EraseTool::default();
    QmlDrawTool, DrawToolFields, DrawTool = DrawTool::new(Figure::Rect);
}

macro_rules! install_on_construction {
    ($($type:ty),*) => {$(
        impl cxx_qt::Initialize for $type {
            fn initialize(self: Pin<&mut Self>) {
                self.get_tool().install(Upcast::<QmlInteractor>::upcast(&*self));
            }
        }
    )*};
}

install_on_construction!(QmlSelectTool, QmlNavigateTool, QmlEraseTool);

impl cxx_qt::Initialize for QmlDrawTool {
    fn initialize(self: Pin<&mut Self>) {
        self.get_tool().drawing.set(&self);
        self.get_tool().install(Upcast::<QmlInteractor>::upcast(&*self));
    }
}

impl Drop for DrawToolFields {
    fn drop(&mut self) {
        self.0.drawing.clear();
    }
}

impl_transitive_cast!(QmlDrawTool, QmlInteractor, QmlObject, cxx_qt::QObject);

macro_rules! figures {
    ($($type:ty, $fields:ident = $figure:ident;)*) => {$(
        #[derive(Default)]
        pub struct $fields;

        impl cxx_qt::Initialize for $type {
            fn initialize(self: Pin<&mut Self>) {
                Upcast::<QmlDrawTool>::upcast(&*self).get_tool().tool.replace(DrawTool::new(Figure::$figure));
            }
        }
    )*};
}

figures! {
    QmlRectTool, RectToolFields = Rect;
    QmlEllipseTool, EllipseToolFields = Ellipse;
    QmlLineTool, LineToolFields = Line;
    QmlPolylineTool, PolylineToolFields = Polyline;
    QmlPolygonTool, PolygonToolFields = Polygon;
    QmlFreehandTool, FreehandToolFields = Freehand;
    QmlConnectTool, ConnectToolFields = Arrow;
    QmlPointSetTool, PointSetToolFields = Points;
}

macro_rules! impl_get_tool {
    ($($type:ty),*) => {$(
        impl_transitive_cast!($type, QmlDrawTool, QmlInteractor);

        impl $type {
            fn get_tool(&self) -> Rc<BuiltinTool<DrawTool>> {
                Upcast::<QmlDrawTool>::upcast(self).get_tool()
            }
        }
    )*};
}

impl_get_tool!(QmlRectTool, QmlConnectTool, QmlPointSetTool);

options! { QmlSelectTool;
    movable, set_movable, "movable": Flag;
    resizable, set_resizable, "resizable": Flag;
    rotatable, set_rotatable, "rotatable": Flag;
    vertex_editing, set_vertex_editing, "vertexEditing": Flag;
    deletable, set_deletable, "deletable": Flag;
    rubber_band, set_rubber_band, "rubberBand": Flag;
    hover_enabled, set_hover_enabled, "hoverEnabled": Flag;
    whole_groups, set_whole_groups, "wholeGroups": Flag;
    grid, set_grid, "grid": Number;
    snap_to_shapes, set_snap_to_shapes, "snapToShapes": Flag;
    drag_threshold, set_drag_threshold, "dragThreshold": Number;
    color, set_color, "color": Color;
}

options! { QmlNavigateTool;
    minimum_zoom, set_minimum_zoom, "minimumZoom": Number;
    maximum_zoom, set_maximum_zoom, "maximumZoom": Number;
    wheel_zooms, set_wheel_zooms, "wheelZooms": Flag;
    rotatable, set_rotatable, "rotatable": Flag;
}

options! { QmlEraseTool;
    whole_groups, set_whole_groups, "wholeGroups": Flag;
}

options! { QmlDrawTool;
    fill, set_fill, "fill": Color;
    stroke, set_stroke, "stroke": Color;
    stroke_width, set_stroke_width, "strokeWidth": Number;
    cosmetic, set_cosmetic, "cosmetic": Flag;
    grid, set_grid, "grid": Number;
    drag_threshold, set_drag_threshold, "dragThreshold": Number;
    selects_result, set_selects_result, "selectsResult": Flag;
}

options! { QmlRectTool;
    radius, set_radius, "radius": Number;
}

options! { QmlConnectTool;
    loose_ends, set_loose_ends, "looseEnds": Flag;
    tip_size, set_tip_size, "tipSize": Number;
}

options! { QmlPointSetTool;
    marker, set_marker, "marker": Text;
    marker_size, set_marker_size, "markerSize": Number;
}

impl QmlSelectTool {
    pub fn select_all(&self) {
        let machine = Upcast::<QmlInteractor>::upcast(self).get_declaration();
        let running = self.get_tool().running.borrow().clone();
        machine.object.guard(|| {
            let (interactor, view) = running.ok_or("selectAll(): the tool is not attached to a RenderWindow")?;
            if interactor.is_valid() {
                select_all(&view, self.whole_groups())?;
            }
            Ok(())
        });
    }
}

impl QmlDrawTool {
    pub fn group(&self) -> *mut QmlGraphic {
        let Some(Value::Group(group)) = self.get_tool().get("group") else { return std::ptr::null_mut() };
        group.upgrade().map(|group| group.object.pointer()).unwrap_or_default()
    }

    pub unsafe fn set_group(&self, group: *mut QmlGraphic) {
        // SAFETY: QML passes null or a live object.
        let group = unsafe { group.as_ref() }.map(|group| Rc::downgrade(&group.get_state())).unwrap_or_default();
        self.get_tool().set(Upcast::<QmlInteractor>::upcast(self), "group", Value::Group(group));
    }
}
