//! The concrete graphics.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QObjectMutPtr, QPointF, QString};
use relais::kurbo::Shape as _;
use relais::scene::{Arrow, End, Geometry, MarkerShape};
use relais::{BezPath, Graphic, Point, Shape, SharedPoint, Size, Vec2};

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_shapes::ffi::*;
use crate::convert::scene_values::*;
use crate::convert::{FromQt, ToQt};
use crate::qml::cast;
use crate::qml::graphics::graphic::{QmlGraphicState, is_staging_stage};
use crate::qml::graphics::image_shape::create_empty_image;
use crate::qml::graphics::lifetimes::retain;
use crate::qml::graphics::shared::{Shared, Target};
use crate::qml::graphics::values::{List, parse_path, points_from, points_to_qt};
use crate::qml::graphics::wrappers::get_or_create_object;
use crate::qml::graphics::written_values::WrittenValues;

impl_transitive_cast!(QmlBoxShape, QmlShape, QmlGraphic);
impl_transitive_cast!(QmlRectShape, QmlBoxShape, QmlGraphic);
impl_transitive_cast!(QmlEllipseShape, QmlBoxShape, QmlGraphic);
impl_transitive_cast!(QmlImageShape, QmlBoxShape, QmlGraphic);
impl_transitive_cast!(QmlCustomShape, QmlBoxShape, QmlGraphic);
impl_transitive_cast!(QmlPointsShape, QmlShape, QmlGraphic);
impl_transitive_cast!(QmlLineShape, QmlPointsShape, QmlGraphic);
impl_transitive_cast!(QmlPolylineShape, QmlPointsShape, QmlGraphic);
impl_transitive_cast!(QmlPolygonShape, QmlPointsShape, QmlGraphic);
impl_transitive_cast!(QmlPathShape, QmlShape, QmlGraphic);
impl_transitive_cast!(QmlMarkerShape, QmlShape, QmlGraphic);
impl_transitive_cast!(QmlArrowShape, QmlShape, QmlGraphic);

pub fn get_graphic_state(object: &impl Upcast<QmlGraphic>) -> Rc<QmlGraphicState> {
    object.upcast().get_state()
}

/// Implements `Initialize` with the function that creates each type's graphic.
macro_rules! impl_initialize {
    ($($type:ty => $create:expr;)*) => {$(
        impl cxx_qt::Initialize for $type {
            fn initialize(self: Pin<&mut Self>) {
                get_graphic_state(&*self).initialize_graphic($create);
            }
        }
    )*};
}

impl_initialize! {
    QmlRectShape => |scene| scene.create(Shape::rect(0.0, 0.0, 0.0, 0.0));
    QmlEllipseShape => |scene| scene.create(Shape::ellipse(0.0, 0.0, 0.0, 0.0));
    QmlImageShape => |scene| scene.create(Shape::image(0.0, 0.0, create_empty_image()));
    QmlLineShape => |scene| scene.create(Shape::line(Point::ZERO, Point::ZERO));
    QmlPolylineShape => |scene| scene.create(Shape::new(Geometry::Polyline(Vec::new())));
    QmlPolygonShape => |scene| scene.create(Shape::new(Geometry::Polygon(Vec::new())));
    QmlPathShape => |scene| scene.create(Shape::path(BezPath::new()));
    QmlMarkerShape => |scene| scene.create(Shape::marker(Point::ZERO, MarkerShape::Circle, 8.0));
    QmlArrowShape => |scene| scene.create(Shape::arrow(Point::ZERO, Point::ZERO));
    QmlInstance => |scene| Ok(scene.create_instance());
    QmlGroup => |scene| Ok(scene.create_group());
}

// cxx-qt's default constructor would pass a parent to a base that takes none.
impl cxx_qt::Initialize for QmlShape {
    fn initialize(self: Pin<&mut Self>) {}
}

impl cxx_qt::Initialize for QmlBoxShape {
    fn initialize(self: Pin<&mut Self>) {}
}

impl cxx_qt::Initialize for QmlPointsShape {
    fn initialize(self: Pin<&mut Self>) {}
}

/// Declares the field structs of the types that have no state besides their graphic.
macro_rules! declare_empty_fields {
    ($($name:ident),*) => {$(
        #[derive(Default)]
        pub struct $name;
    )*};
}

declare_empty_fields!(RectShapeFields, EllipseShapeFields, GroupFields, MarkerShapeFields);
declare_empty_fields!(PointsShapeFields, LineShapeFields, PolylineShapeFields, PolygonShapeFields);

#[derive(Default)]
pub struct BoxShapeFields {
    /// The width and height that QML has set. An image uses its pixel size for the others.
    pub(crate) explicit_size: Rc<RefCell<[Option<f64>; 2]>>,
}

impl QmlBoxShape {
    pub fn width(&self) -> f64 {
        get_graphic_state(self).read(Graphic::size).width
    }

    pub fn set_width(&self, width: f64) {
        let explicit_size = self.rust().explicit_size.clone();
        if get_graphic_state(self)
            .write(move |graphic| Ok(graphic.set_size(Size { width, ..graphic.natural_size()? })?))
        {
            explicit_size.borrow_mut()[0] = Some(width);
        }
    }

    pub fn height(&self) -> f64 {
        get_graphic_state(self).read(Graphic::size).height
    }

    pub fn set_height(&self, height: f64) {
        let explicit_size = self.rust().explicit_size.clone();
        if get_graphic_state(self)
            .write(move |graphic| Ok(graphic.set_size(Size { height, ..graphic.natural_size()? })?))
        {
            explicit_size.borrow_mut()[1] = Some(height);
        }
    }
}

impl QmlRectShape {
    pub fn radius(&self) -> f64 {
        get_graphic_state(self).read(get_corner_radius)
    }

    pub fn set_radius(&self, radius: f64) {
        get_graphic_state(self).write(move |graphic| Ok(set_corner_radius(graphic, radius)?));
    }
}

impl QmlPointsShape {
    pub fn points(&self) -> List {
        points_to_qt(&get_graphic_state(self).read(Graphic::points))
    }

    pub fn set_points(&self, values: &List) {
        let as_shared = |value: &cxx_qt_lib::QVariant| {
            // SAFETY: QML passes live objects.
            let point = unsafe { cast::<QmlSharedPoint>(value.value::<QObjectMutPtr>()?.as_mut_ptr()) }?;
            Some(Rc::downgrade(&point.shared()))
        };
        let shared: Vec<Weak<Shared<SharedPoint>>> = values.iter().filter_map(as_shared).collect();
        let this = get_graphic_state(self);
        this.object.guard(|| {
            let plain = match shared.len() {
                0 => Some(points_from(values)?),
                count if count as isize == values.len() => None,
                count => {
                    return Err(format!(
                        "`points` must contain only SharedPoints or none, got {count} of {}",
                        values.len()
                    )
                    .into());
                }
            };
            this.write(move |graphic| {
                let stage = graphic.stage()?;
                let shared = shared.iter().filter_map(Weak::upgrade).map(|point| point.get_or_create_on(&stage));
                graphic.bind_points(&shared.collect::<Result<Vec<_>>>()?)?;
                Ok(plain.as_ref().map_or(Ok(()), |points| graphic.set_points(points))?)
            });
            Ok(())
        });
    }
}

fn get_end_point(shape: &QmlGraphicState, end_index: usize) -> QPointF {
    shape.read(Graphic::points).get(end_index).copied().unwrap_or_default().to_qt()
}

fn move_line_end(line: &Graphic, end_index: usize, to: Point) -> Result {
    let mut points = line.points()?;
    *points.get_mut(end_index).ok_or("the graphic is not a line")? = to;
    Ok(line.set_points(&points)?)
}

#[allow(clippy::wrong_self_convention, reason = "these are the names of properties")]
impl QmlLineShape {
    pub fn from_point(&self) -> QPointF {
        get_end_point(&get_graphic_state(self), 0)
    }

    pub fn set_from_point(&self, point: &QPointF) {
        let point = Point::from_qt(point);
        get_graphic_state(self).write(move |line| move_line_end(line, 0, point));
    }

    pub fn to_point(&self) -> QPointF {
        get_end_point(&get_graphic_state(self), 1)
    }

    pub fn set_to_point(&self, point: &QPointF) {
        let point = Point::from_qt(point);
        get_graphic_state(self).write(move |line| move_line_end(line, 1, point));
    }
}

/// A value of `path`, and the state of the graphic after it was written.
#[derive(Clone)]
struct WrittenPath {
    text: QString,
    graphic: Graphic,
    geometry: Geometry,
    position: Point,
    /// The top left corner of the path data, which the scene moves to the origin.
    corner: Vec2,
}

#[derive(Default)]
pub struct PathShapeFields {
    paths: Rc<WrittenValues<WrittenPath>>,
}

/// The written value that yields the graphic's geometry. Its position distinguishes translated copies of one path.
fn find_written_path(paths: &WrittenValues<WrittenPath>, graphic: &Graphic) -> relais::Result<Option<WrittenPath>> {
    let geometry = graphic.geometry()?;
    let position = graphic.natural_position()?;
    let is_match = |path: &WrittenPath| path.graphic == *graphic && path.geometry == geometry;
    Ok(paths.find_latest(|path| path.position == position && is_match(path)).or_else(|| paths.find_latest(is_match)))
}

impl QmlPathShape {
    pub fn path(&self) -> QString {
        get_graphic_state(self).read(|graphic| {
            if let Some(path) = find_written_path(&self.rust().paths, graphic)? {
                return Ok(path.text);
            }
            Ok(QString::from(&get_outline(graphic)?.to_svg()))
        })
    }

    pub fn set_path(&self, text: &QString) {
        let text = text.clone();
        let paths = self.rust().paths.clone();
        get_graphic_state(self).write(move |graphic| {
            let mut path = parse_path(&text)?;
            let corner = path.bounding_box().origin().to_vec2();
            // The new data keeps the coordinates of the old, which the scene has shifted to the top left corner.
            let previous =
                find_written_path(&paths, graphic)?.or_else(|| paths.find_latest(|path| path.graphic == *graphic));
            path.apply_affine(relais::Affine::translate(-previous.map(|path| path.corner).unwrap_or_default()));
            graphic.set_geometry(Geometry::Path(path.into()))?;
            let geometry = graphic.geometry()?;
            let position = graphic.natural_position()?;
            paths.push(
                graphic,
                WrittenPath { text: text.clone(), graphic: graphic.clone(), geometry, position, corner },
            );
            Ok(())
        });
    }
}

fn get_marker(graphic: &Graphic) -> relais::Result<(MarkerShape, f64)> {
    Ok(if let Geometry::Marker(shape, size) = graphic.geometry()? { (shape, size) } else { Default::default() })
}

impl QmlMarkerShape {
    pub fn symbol(&self) -> i32 {
        MARKERS.get_number(get_graphic_state(self).read(get_marker).0)
    }

    pub fn set_symbol(&self, symbol: i32) {
        get_graphic_state(self).write(move |graphic| {
            Ok(graphic.set_geometry(Geometry::Marker(MARKERS.get_value(symbol)?, get_marker(graphic)?.1))?)
        });
    }

    pub fn size(&self) -> f64 {
        get_graphic_state(self).read(get_marker).1
    }

    pub fn set_size(&self, size: f64) {
        get_graphic_state(self)
            .write(move |graphic| Ok(graphic.set_geometry(Geometry::Marker(get_marker(graphic)?.0, size))?));
    }
}

#[derive(Default)]
pub struct ArrowShapeFields {
    targets: Rc<RefCell<[Target; 2]>>,
}

#[allow(clippy::wrong_self_convention, reason = "these are the names of properties")]
impl QmlArrowShape {
    fn read<T: Default>(&self, read: impl FnOnce(Arrow) -> T) -> T {
        get_graphic_state(self).read(|graphic| get_arrow(graphic).map(read))
    }

    fn edit(&self, edit: impl Fn(&mut Arrow, &Graphic) -> Result + 'static) -> bool {
        get_graphic_state(self).write(move |graphic| {
            let mut arrow = get_arrow(graphic)?;
            edit(&mut arrow, graphic)?;
            Ok(graphic.set_geometry(Geometry::Arrow(Box::new(arrow)))?)
        })
    }

    fn target(&self, end_index: usize) -> *mut QObject {
        let target = self.rust().targets.borrow()[end_index].clone();
        target.object(&get_graphic_state(self), |graphic| {
            get_arrow(graphic).map(|arrow| Some([arrow.from, arrow.to][end_index]))
        })
    }

    /// Sets an end to `target`, or else to `position`. With neither, the end keeps its current position.
    fn set_end<const END_INDEX: usize>(&self, target: Result<Target>, position: Option<Point>) {
        let this = get_graphic_state(self);
        let targets = self.rust().targets.clone();
        this.object.guard(|| {
            let target = target?;
            let dependent = Rc::downgrade(&this);
            self.edit(move |arrow, graphic| {
                let current = graphic.points()?[END_INDEX];
                *[&mut arrow.from, &mut arrow.to][END_INDEX] =
                    target.resolve_end(graphic)?.unwrap_or(End::At(position.unwrap_or(current)));
                targets.borrow_mut()[END_INDEX] = target.clone();
                if let Some(dependent) = dependent.upgrade() {
                    target.retain_for(&dependent, ["from", "to"][END_INDEX]);
                }
                Ok(())
            });
            Ok(())
        });
    }

    pub fn from(&self) -> *mut QObject {
        self.target(0)
    }

    pub unsafe fn set_from(&self, target: *mut QObject) {
        // SAFETY: QML passes null or a live object.
        self.set_end::<0>(unsafe { Target::new(target) }, None);
    }

    pub fn to(&self) -> *mut QObject {
        self.target(1)
    }

    pub unsafe fn set_to(&self, target: *mut QObject) {
        // SAFETY: QML passes null or a live object.
        self.set_end::<1>(unsafe { Target::new(target) }, None);
    }

    pub fn from_point(&self) -> QPointF {
        get_end_point(&get_graphic_state(self), 0)
    }

    pub fn set_from_point(&self, point: &QPointF) {
        self.set_end::<0>(Ok(Target::Nothing), Some(Point::from_qt(point)));
    }

    pub fn to_point(&self) -> QPointF {
        get_end_point(&get_graphic_state(self), 1)
    }

    pub fn set_to_point(&self, point: &QPointF) {
        self.set_end::<1>(Ok(Target::Nothing), Some(Point::from_qt(point)));
    }

    pub fn head(&self) -> i32 {
        self.read(|arrow| TIPS.get_number(arrow.head))
    }

    pub fn set_head(&self, tip: i32) {
        self.edit(move |arrow, _| Ok(arrow.head = TIPS.get_value(tip)?));
    }

    pub fn tail(&self) -> i32 {
        self.read(|arrow| TIPS.get_number(arrow.tail))
    }

    pub fn set_tail(&self, tip: i32) {
        self.edit(move |arrow, _| Ok(arrow.tail = TIPS.get_value(tip)?));
    }

    pub fn tip_size(&self) -> f64 {
        self.read(|arrow| arrow.tip_size)
    }

    pub fn set_tip_size(&self, size: f64) {
        self.edit(move |arrow, _| Ok(arrow.tip_size = size));
    }

    pub fn gap(&self) -> f64 {
        self.read(|arrow| arrow.gap)
    }

    pub fn set_gap(&self, gap: f64) {
        self.edit(move |arrow, _| Ok(arrow.gap = gap));
    }
}

#[derive(Default)]
pub struct InstanceFields {
    /// A source on a real stage, while the instance is still on the staging stage.
    pending_source: Rc<RefCell<Weak<QmlGraphicState>>>,
}

impl QmlInstance {
    pub fn source(&self) -> *mut QmlGraphic {
        let this = get_graphic_state(self);
        let pending_source = self.rust().pending_source.borrow().upgrade().filter(|_| !this.is_attached());
        match pending_source {
            Some(source) => source.object.pointer(),
            None => this.read(Graphic::children).first().map(get_or_create_object).unwrap_or_default(),
        }
    }

    pub unsafe fn set_source(&self, source: *mut QmlGraphic) {
        // SAFETY: QML passes null or a live object.
        let source = unsafe { source.as_ref() }.map(|source| Rc::downgrade(&source.get_state())).unwrap_or_default();
        let this = get_graphic_state(self);
        let pending_source = self.rust().pending_source.clone();
        // The write is kept, and with it the reference, until the instance is attached to a real stage.
        let reference = source.upgrade().and_then(|source| retain(&source.object, &this.object));
        this.write(move |instance| {
            let _reference = &reference;
            let stage = instance.stage()?;
            match source.upgrade() {
                Some(source) if source.is_attached() && is_staging_stage(&stage) => {}
                Some(source) => {
                    let source_id = source.get_or_create_on(&stage)?.id();
                    instance.with_scene(|scene, id| scene.set_source(id, Some(source_id)))?;
                    source.retain_on_stage(instance)?;
                }
                None => instance.with_scene(|scene, id| scene.set_source(id, None))?,
            }
            pending_source.replace(source.clone());
            Ok(())
        });
    }
}
