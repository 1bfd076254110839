//! The bridge of `relais::Graphic` and its related types: edges, shared points and styles, picks and traversals.

use crate::cpp_api::graphics::graphic::*;
use crate::cpp_api::graphics::shapes::*;
use crate::cpp_api::views::view_scene::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qimage.h");
        type QImage = cxx_qt_lib::QImage;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qsizef.h");
        type QSizeF = cxx_qt_lib::QSizeF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
    }

    // cxx checks these five enums against the C++ enums that `scene_support.h` aliases.
    #[repr(i32)]
    enum GraphicKind {
        None,
        Rect,
        Ellipse,
        Line,
        Polyline,
        Polygon,
        Path,
        Marker,
        Image,
        Custom,
        Arrow,
        Group,
        Instance,
        Text,
    }

    #[repr(i32)]
    enum StackingStep {
        Top,
        Bottom,
        Up,
        Down,
    }

    #[repr(i32)]
    enum BasicShapeKind {
        Rect,
        Ellipse,
        Polygon,
        Polyline,
    }

    #[repr(i32)]
    enum ArrowTip {
        None,
        Triangle,
        Open,
        Diamond,
        Dot,
    }

    #[repr(i32)]
    enum MarkerKind {
        Circle,
        Square,
        Diamond,
        Triangle,
        Plus,
        Cross,
    }

    /// Has the memory layout of `QPointF`.
    #[derive(Clone, Copy)]
    struct PointData {
        x: f64,
        y: f64,
    }

    struct RectData {
        rect: QRectF,
    }

    /// A `QPainterPath::Element`.
    struct PathElement {
        kind: i32,
        x: f64,
        y: f64,
    }

    #[derive(Default)]
    struct PathData {
        elements: Vec<PathElement>,
        odd_even: bool,
    }

    struct Matrix {
        coefficients: [f64; 6],
        has_perspective: bool,
    }

    #[derive(Default)]
    enum PaintKind {
        #[default]
        Nothing,
        Solid,
        Linear,
        Radial,
        Conical,
        Unsupported,
    }

    struct StopData {
        position: f64,
        color: u32,
    }

    /// A `QBrush`. `geometry` holds the arguments of the gradient's constructor.
    #[derive(Default)]
    struct PaintData {
        kind: PaintKind,
        color: u32,
        geometry: [f64; 6],
        spread: i32,
        stops: Vec<StopData>,
    }

    /// A `QPen`, in Qt's units and with Qt's enums.
    #[derive(Default)]
    struct PenData {
        paint: PaintData,
        width: f64,
        cosmetic: bool,
        cap: i32,
        join: i32,
        miter_limit: f64,
        dashes: Vec<f64>,
        dash_offset: f64,
    }

    #[derive(Default)]
    struct StyleData {
        fill: PaintData,
        stroke: PenData,
        odd_even: bool,
    }

    #[derive(Default)]
    enum EndKind {
        #[default]
        Position,
        Point,
        Graphic,
    }

    #[derive(Default)]
    struct EndData {
        kind: EndKind,
        id: Id,
        position: QPointF,
    }

    #[derive(Default)]
    struct ArrowData {
        from: EndData,
        to: EndData,
        head: ArrowTip,
        tail: ArrowTip,
        tip_size: f64,
        gap: f64,
    }

    #[derive(Default)]
    struct AttachmentData {
        is_attached: bool,
        target: EndData,
        is_along: bool,
        anchor: QPointF,
        align: QPointF,
        offset: QPointF,
    }

    /// A `relais::BasicShape` without its points.
    struct ShapeData {
        kind: BasicShapeKind,
        rect: QRectF,
        fill: u32,
        stroke: u32,
        stroke_width: f64,
    }

    struct PainterState {
        transform: Matrix,
        has_clip: bool,
        clip: PathData,
        opacity: f64,
    }

    #[derive(Default)]
    struct ChangesData {
        version: u64,
        changed: Vec<u64>,
        has_freed_list: bool,
        freed: Vec<u64>,
    }

    enum PickKind {
        Topmost,
        Nearest,
        All,
    }

    struct HitData {
        graphic: u64,
        depth: usize,
        distance: f64,
    }

    /// Hits, and their paths one after the other.
    #[derive(Default)]
    struct HitList {
        hits: Vec<HitData>,
        edges: Vec<u64>,
    }

    struct AllocationData {
        path: Vec<u64>,
        transform: Matrix,
        bounds: QRectF,
    }

    #[derive(Default)]
    struct VisitData {
        graphic: u64,
        depth: usize,
        transform: Matrix,
        bounds: QRectF,
    }

    unsafe extern "C++" {
        include!("scene_support.h");
        type GraphicKind;
        type StackingStep;
        type BasicShapeKind;
        type ArrowTip;
        type MarkerKind;

        type PaintCallback;
        fn call(self: &PaintCallback, recorder: &mut Recorder, width: f64, height: f64) -> Result<()>;

        type BasicShapes;
        #[cxx_name = "shapeCount"]
        fn shape_count(shapes: &BasicShapes) -> usize;
        #[cxx_name = "shapeAt"]
        fn shape_at(shapes: &BasicShapes, index: usize) -> ShapeData;
        #[cxx_name = "shapePoints"]
        fn shape_points(shapes: &BasicShapes, index: usize) -> &[PointData];

        #[cxx_name = "toRgba"]
        fn to_rgba(image: &QImage) -> QImage;
        #[cxx_name = "imageBytes"]
        fn image_bytes(image: &QImage) -> &[u8];
        #[cxx_name = "loadImage"]
        fn load_image(path: &QString) -> Result<QImage>;
    }

    extern "Rust" {
        fn graphic_root(stage: Id) -> Id;
        fn graphic_add_rect(stage: Id, rect: &QRectF) -> Id;
        fn graphic_add_ellipse(stage: Id, bounds: &QRectF) -> Id;
        fn graphic_add_line(stage: Id, from: &QPointF, to: &QPointF) -> Id;
        fn graphic_add_polyline(stage: Id, points: &[PointData], closed: bool) -> Id;
        fn graphic_add_path(stage: Id, path: &PathData) -> Id;
        fn graphic_add_marker(stage: Id, center: &QPointF, shape: MarkerKind, size: f64) -> Id;
        fn graphic_add_image(stage: Id, position: &QPointF, image: &QImage, smooth: bool) -> Id;
        fn graphic_add_image_file(stage: Id, position: &QPointF, path: &QString, linked: bool, smooth: bool) -> Id;
        fn graphic_add_arrow(stage: Id, arrow: &ArrowData) -> Id;
        fn graphic_add_instance(stage: Id, source: Id, offset: &QPointF) -> Id;
        fn graphic_add_group(stage: Id) -> Id;
        fn graphic_add_custom(stage: Id, rect: &QRectF, paint: UniquePtr<PaintCallback>) -> Id;
        fn graphic_add_shapes(group: Id, shapes: &BasicShapes) -> Vec<u64>;
        fn stage_changes_since(stage: Id, version: u64) -> ChangesData;

        type Recorder;
        fn record_path(recorder: &mut Recorder, path: &PathData, style: &StyleData, state: &PainterState);
        fn record_image(recorder: &mut Recorder, image: &QImage, smooth: bool, target: &QRectF, state: &PainterState);

        fn point_add(stage: Id, position: &QPointF) -> Id;
        fn point_version(point: Id) -> u64;
        fn point_position(point: Id) -> QPointF;
        fn point_set_position(point: Id, position: &QPointF) -> bool;
        fn point_release(point: Id) -> bool;
        fn style_add(stage: Id, value: &StyleData) -> Id;
        fn style_version(style: Id) -> u64;
        fn style_value(style: Id) -> StyleData;
        fn style_set_value(style: Id, value: &StyleData) -> bool;
        fn style_release(style: Id) -> bool;
    }

    extern "Rust" {
        fn graphic_is_valid(graphic: Id) -> bool;
        fn graphic_kind(graphic: Id) -> GraphicKind;
        fn graphic_version(graphic: Id) -> u64;
        fn graphic_position(graphic: Id) -> QPointF;
        fn graphic_set_position(graphic: Id, position: &QPointF) -> bool;
        fn graphic_move_by(graphic: Id, offset: &QPointF) -> bool;
        fn graphic_size(graphic: Id) -> QSizeF;
        fn graphic_set_size(graphic: Id, size: &QSizeF) -> bool;
        fn graphic_bounds(graphic: Id) -> QRectF;
        fn graphic_world_bounds(graphic: Id) -> QRectF;
        fn graphic_transform(graphic: Id) -> Matrix;
        fn graphic_set_transform(graphic: Id, transform: &Matrix) -> bool;
        fn graphic_world_transform(graphic: Id) -> Matrix;
        fn graphic_inherit(graphic: Id) -> i32;
        fn graphic_set_inherit(graphic: Id, inherit: i32) -> bool;
        fn graphic_points(graphic: Id) -> Vec<PointData>;
        fn graphic_set_points(graphic: Id, points: &[PointData]) -> bool;
        fn graphic_bind_points(graphic: Id, points: &[Id]) -> bool;
        fn graphic_path(graphic: Id) -> PathData;
        fn graphic_set_path(graphic: Id, path: &PathData) -> bool;
        fn graphic_corner_radius(graphic: Id) -> f64;
        fn graphic_set_corner_radius(graphic: Id, radius: f64) -> bool;
        fn graphic_set_image(graphic: Id, image: &QImage, smooth: bool) -> bool;
        fn graphic_set_image_file(graphic: Id, path: &QString, linked: bool, smooth: bool) -> bool;
        fn graphic_image_link(graphic: Id) -> QString;
        fn graphic_arrow(graphic: Id) -> ArrowData;
        fn graphic_set_arrow(graphic: Id, arrow: &ArrowData) -> bool;
        fn graphic_need_redraw(graphic: Id) -> bool;
        fn graphic_style(graphic: Id) -> StyleData;
        fn graphic_set_style(graphic: Id, style: &StyleData) -> bool;
        fn graphic_use_style(graphic: Id, style: Id) -> bool;
        fn graphic_set_fill(graphic: Id, paint: &PaintData) -> bool;
        fn graphic_set_stroke(graphic: Id, color: &QColor, width: f64) -> bool;
        fn graphic_set_pen(graphic: Id, pen: &PenData) -> bool;
        fn graphic_opacity(graphic: Id) -> f64;
        fn graphic_set_opacity(graphic: Id, opacity: f64) -> bool;
        fn graphic_clip(graphic: Id) -> PathData;
        fn graphic_set_clip(graphic: Id, clip: &PathData) -> bool;
        fn graphic_set_clip_rect(graphic: Id, clip: &QRectF) -> bool;
        fn graphic_is_visible(graphic: Id) -> bool;
        fn graphic_set_visible(graphic: Id, visible: bool) -> bool;
        fn graphic_is_pickable(graphic: Id) -> bool;
        fn graphic_set_pickable(graphic: Id, pickable: bool) -> bool;
        fn graphic_layer(graphic: Id) -> i32;
        fn graphic_set_layer(graphic: Id, layer: i32) -> bool;
        fn graphic_restack(graphic: Id, to: StackingStep) -> bool;
        fn graphic_stack_above(graphic: Id, sibling: Id) -> bool;
        fn graphic_attachment(graphic: Id) -> AttachmentData;
        fn graphic_attach(graphic: Id, attachment: &AttachmentData) -> bool;
        fn graphic_node(graphic: Id) -> Id;
        fn graphic_of_node(node: Id) -> Id;
        fn graphic_dependents(graphic: Id) -> Vec<u64>;
        fn graphic_parent(graphic: Id) -> Id;
        fn graphic_set_parent(graphic: Id, group: Id) -> bool;
        fn graphic_children(graphic: Id) -> Vec<u64>;
        fn graphic_add_child(graphic: Id, child: Id) -> Id;
        fn graphic_remove(graphic: Id) -> bool;

        fn edge_parent(edge: Id) -> Id;
        fn edge_child(edge: Id) -> Id;
        fn edge_transform(edge: Id) -> Matrix;
        fn edge_set_transform(edge: Id, transform: &Matrix) -> bool;
        fn edge_remove(edge: Id) -> bool;
    }

    extern "Rust" {
        fn view_root(view: Id) -> Id;
        fn view_set_root(view: Id, root: Id) -> bool;
        fn view_rotation(view: Id) -> f64;
        fn view_set_rotation(view: Id, degrees: f64) -> bool;
        fn view_center_on(view: Id, world: &QPointF) -> bool;
        fn view_pan_by(view: Id, offset: &QPointF) -> bool;
        fn view_zoom_by(view: Id, factor: f64, pivot: &QPointF) -> bool;
        fn view_fit(view: Id, world: &QRectF, margin: f64) -> bool;
        fn view_pick(view: Id, position: &QPointF, tolerance: f64, kind: PickKind) -> HitList;
        fn view_pick_rect(view: Id, rect: &QRectF, mode: i32) -> HitList;
        fn view_pick_polygon(view: Id, polygon: &[PointData], mode: i32) -> HitList;
        fn view_allocations(view: Id, graphic: Id, limit: usize) -> Vec<AllocationData>;
        fn view_damage(view: Id) -> Vec<RectData>;

        type TraversalState;
        fn view_traverse(view: Id, breadth_first: bool) -> Box<TraversalState>;
        fn traversal_next(traversal: &mut TraversalState) -> VisitData;
        fn traversal_skip_children(traversal: &mut TraversalState);
        fn traversal_is_complete(traversal: &TraversalState) -> bool;
        fn traversal_path(traversal: &TraversalState) -> Vec<u64>;
    }
}
