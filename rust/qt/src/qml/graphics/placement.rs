//! The properties of `Graphic` that place it in its parent: transform, clip, attachment and stacking order.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cxx_qt::QObject;
use cxx_qt_lib::{QPointF, QRectF};
use relais::scene::{Anchor, Attachment, Clip, Inherit, Kind, Scene, Stacking};
use relais::{Affine, Graphic, Point};

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::convert::scene_values::{rect_from_qt, rect_to_qt};
use crate::convert::{FromQt, ToQt};
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::shared::Target;
use crate::qml::graphics::values::{List, list};
use crate::qml::graphics::wrappers::{get_or_create_object, graphic_to_variant};
use crate::qml::graphics::written_values::WrittenValues;
use crate::runtime::camera::to_rounded_degrees;

/// Property values that the scene cannot store until the graphic has a parent, a target or a size.
pub struct Placement {
    inherit: Cell<Inherit>,
    target: RefCell<Target>,
    attachment: Cell<Attachment>,
    /// A transform with a scale of 0 has no rotation to read back.
    rotations: Rc<WrittenValues<f64>>,
    pub declared_x: Cell<Option<f64>>,
    pub declared_y: Cell<Option<f64>>,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            inherit: Cell::new(Inherit::ALL),
            target: RefCell::default(),
            attachment: Cell::new(Attachment::new(Point::ZERO)),
            rotations: Rc::default(),
            declared_x: Cell::default(),
            declared_y: Cell::default(),
        }
    }
}

impl QmlGraphicState {
    /// Writes `inheritsScale` and `inheritsRotation` to a new edge.
    pub fn apply_inherit(&self) -> Result {
        if self.placement.inherit.get() != Inherit::ALL {
            self.graphic()?.set_inherit(self.placement.inherit.get())?;
        }
        Ok(())
    }

    /// Copies `inheritsScale` and `inheritsRotation` from the edge, before it is removed.
    pub fn store_inherit(&self) {
        self.placement.inherit.set(self.inherit());
    }

    /// Schedules the change signals of `inheritsScale` and `inheritsRotation`, if an undo, a redo or a load has changed
    /// them. They belong to the edge, whose edits change only the version of the parent.
    pub fn sync_inherit(&self) {
        if self.placement.inherit.replace(self.inherit()) != self.inherit() {
            self.read(|graphic| graphic.with_scene(Scene::mark_changed));
        }
    }

    /// Returns false, after a warning, if `target` is rejected.
    pub fn follow(self: &Rc<Self>, target: Target) -> bool {
        let this = Rc::downgrade(self);
        self.write(move |graphic| {
            let Some(this) = this.upgrade() else { return Ok(()) };
            graphic.attach(target.resolve_end(graphic)?.map(|target| Attachment { target, ..this.attachment() }))?;
            this.placement.target.replace(target.clone());
            Ok(())
        })
    }

    fn attachment(&self) -> Attachment {
        self.read(Graphic::attachment).unwrap_or(self.placement.attachment.get())
    }

    fn edit_attachment(&self, edit: impl Fn(&mut Attachment) + 'static) {
        let mut attachment = self.attachment();
        edit(&mut attachment);
        self.placement.attachment.set(attachment);
        self.write(move |graphic| {
            let Some(mut attachment) = graphic.attachment()? else { return Ok(()) };
            edit(&mut attachment);
            Ok(graphic.attach(Some(attachment))?)
        });
    }

    fn inherit(&self) -> Inherit {
        self.read(|graphic| graphic.inherit().map(Some)).unwrap_or(self.placement.inherit.get())
    }

    fn set_inherit(&self, inherit: Inherit) {
        let is_changed = self.inherit() != inherit;
        self.placement.inherit.set(inherit);
        self.write(move |graphic| {
            if graphic.parent()?.is_some() {
                graphic.set_inherit(inherit)?;
            }
            if is_changed {
                graphic.with_scene(Scene::mark_changed)?;
            }
            Ok(())
        });
    }

    /// Reapplies a declared `x` or `y`, which a later write of `points` or `path` may have overwritten.
    pub fn restore_declared_corner(&self) {
        let x = self.placement.declared_x.take();
        let y = self.placement.declared_y.take();
        let kind = self.read(|graphic| graphic.kind().map(Some));
        if matches!(kind, Some(Kind::Line | Kind::Polyline | Kind::Polygon | Kind::Path)) && x.or(y).is_some() {
            self.write(move |graphic| {
                let position = graphic.natural_position()?;
                Ok(graphic.set_position((x.unwrap_or(position.x), y.unwrap_or(position.y)))?)
            });
        }
    }
}

fn get_scale(transform: Affine) -> f64 {
    let [a, b, ..] = transform.as_coeffs();
    (a.hypot(b) * 1e12).round() / 1e12
}

/// Returns `transform` without its rotation and uniform scale: the shear, non-uniform scale and reflection.
fn get_skew(transform: Affine) -> Affine {
    let [a, b, c, d, ..] = transform.as_coeffs();
    // Rounding prevents an animation from accumulating errors.
    let [shear, stretch] = [a * c + b * d, a * d - b * c].map(|part| (part / (a * a + b * b) * 1e12).round() / 1e12);
    Some(Affine::new([1.0, 0.0, shear, stretch, 0.0, 0.0])).filter(Affine::is_finite).unwrap_or_default()
}

impl QmlGraphic {
    pub fn rotation(&self) -> f64 {
        let this = self.get_state();
        let [a, b, ..] = this.read(Graphic::transform).as_coeffs();
        let actual = to_rounded_degrees(b.atan2(a));
        // An animation from 0 to 720 must read back what it wrote.
        let is_equivalent =
            |written: &f64| a.hypot(b) == 0.0 || ((actual - written + 180.0).rem_euclid(360.0) - 180.0).abs() < 1e-8;
        this.placement.rotations.find_latest(is_equivalent).unwrap_or(actual)
    }

    pub fn set_rotation(&self, rotation: f64) {
        self.set_rotation_and_scale(rotation, self.scale());
    }

    pub fn scale(&self) -> f64 {
        get_scale(self.get_state().read(Graphic::transform))
    }

    pub fn set_scale(&self, scale: f64) {
        self.set_rotation_and_scale(self.rotation(), scale);
    }

    fn set_rotation_and_scale(&self, rotation: f64, scale: f64) {
        let this = self.get_state();
        let rotations = this.placement.rotations.clone();
        let skew = get_skew(this.read(Graphic::transform));
        this.write(move |graphic| {
            if scale < 0.0 {
                return Err(format!("`scale` must not be negative, got {scale}").into());
            }
            graphic.set_transform(Affine::rotate(rotation.to_radians()) * Affine::scale(scale) * skew)?;
            rotations.push(graphic, rotation);
            Ok(())
        });
    }

    pub fn opacity(&self) -> f64 {
        (f64::from(self.get_state().read(Graphic::opacity)) * 1e6).round() / 1e6
    }

    pub fn set_opacity(&self, opacity: f64) {
        self.get_state().write(move |graphic| Ok(graphic.set_opacity(opacity as f32)?));
    }

    pub fn pickable(&self) -> bool {
        self.get_state().read(Graphic::is_pickable)
    }

    pub fn set_pickable(&self, pickable: bool) {
        self.get_state().write(move |graphic| Ok(graphic.set_pickable(pickable)?));
    }

    pub fn clip(&self) -> QRectF {
        self.get_state().read(Graphic::clip).map(|clip| rect_to_qt(clip.primitive().bounds())).unwrap_or_default()
    }

    pub fn set_clip(&self, clip: &QRectF) {
        let clip = Some(rect_from_qt(clip)).filter(|clip| *clip != relais::Rect::ZERO).map(Clip::Rect);
        self.get_state().write(move |graphic| Ok(graphic.set_clip(clip.clone())?));
    }

    pub fn inherits_scale(&self) -> bool {
        self.get_state().inherit().scale
    }

    pub fn set_inherits_scale(&self, scale: bool) {
        self.get_state().set_inherit(Inherit { scale, ..self.get_state().inherit() });
    }

    pub fn inherits_rotation(&self) -> bool {
        self.get_state().inherit().rotation
    }

    pub fn set_inherits_rotation(&self, rotation: bool) {
        self.get_state().set_inherit(Inherit { rotation, ..self.get_state().inherit() });
    }

    pub fn follows(&self) -> *mut QObject {
        let this = self.get_state();
        let target = this.placement.target.borrow().clone();
        target.object(&this, |graphic| Ok(graphic.attachment()?.map(|attachment| attachment.target)))
    }

    pub unsafe fn set_follows(&self, target: *mut QObject) {
        let this = self.get_state();
        this.object.guard(|| {
            // SAFETY: QML passes null or a live object.
            let target = unsafe { Target::new(target) }?;
            if this.follow(target.clone()) {
                target.retain_for(&this, "follows");
            }
            Ok(())
        });
    }

    pub fn follow_anchor(&self) -> QPointF {
        match self.get_state().attachment().anchor {
            Anchor::Bounds(point) => point.to_qt(),
            Anchor::Along(_) => QPointF::new(0.5, 0.5),
        }
    }

    pub fn set_follow_anchor(&self, anchor: &QPointF) {
        let anchor = Anchor::Bounds(Point::from_qt(anchor));
        self.get_state().edit_attachment(move |attachment| attachment.anchor = anchor);
    }

    pub fn follow_along(&self) -> f64 {
        if let Anchor::Along(fraction) = self.get_state().attachment().anchor { fraction } else { -1.0 }
    }

    pub fn set_follow_along(&self, fraction: f64) {
        let anchor = if fraction < 0.0 {
            Anchor::Bounds(Point::from_qt(&self.follow_anchor()))
        } else {
            Anchor::Along(fraction)
        };
        self.get_state().edit_attachment(move |attachment| attachment.anchor = anchor);
    }

    pub fn follow_align(&self) -> QPointF {
        self.get_state().attachment().align.to_qt()
    }

    pub fn set_follow_align(&self, align: &QPointF) {
        let align = Point::from_qt(align);
        self.get_state().edit_attachment(move |attachment| attachment.align = align);
    }

    pub fn follow_offset(&self) -> QPointF {
        self.get_state().attachment().offset.to_qt()
    }

    pub fn set_follow_offset(&self, offset: &QPointF) {
        let offset = Point::from_qt(offset).to_vec2();
        self.get_state().edit_attachment(move |attachment| attachment.offset = offset);
    }

    fn call<T: Default>(&self, call: impl FnOnce(&Graphic) -> relais::Result<T>) -> T {
        let this = self.get_state();
        this.object.guard(|| Ok(call(&this.graphic()?)?))
    }

    pub fn bounds(&self) -> QRectF {
        self.call(|graphic| graphic.bounds().map(rect_to_qt))
    }

    pub fn world_bounds(&self) -> QRectF {
        self.call(|graphic| graphic.world_bounds().map(rect_to_qt))
    }

    pub fn map_to_world(&self, point: &QPointF) -> QPointF {
        self.call(|graphic| Ok((graphic.world_transform()? * Point::from_qt(point)).to_qt()))
    }

    pub fn map_from_world(&self, world: &QPointF) -> QPointF {
        self.call(|graphic| Ok((graphic.world_transform()?.inverse() * Point::from_qt(world)).to_qt()))
    }

    pub fn followers(&self) -> List {
        self.call(|graphic| Ok(list(graphic.followers()?.iter().map(graphic_to_variant))))
    }

    pub fn parent_group(&self) -> *mut Self {
        self.call(|graphic| Ok(graphic.parent()?.as_ref().map(get_or_create_object).unwrap_or_default()))
    }

    pub fn child_graphics(&self) -> List {
        self.call(|graphic| Ok(list(graphic.children()?.iter().map(graphic_to_variant))))
    }

    pub fn raise(&self) {
        self.get_state().warn_if_unloaded();
        self.call(|graphic| graphic.restack(Stacking::Top));
    }

    pub fn lower(&self) {
        self.get_state().warn_if_unloaded();
        self.call(|graphic| graphic.restack(Stacking::Bottom));
    }

    pub unsafe fn stack_above(&self, sibling: *mut Self) {
        // SAFETY: QML passes null or a live object.
        let sibling = unsafe { sibling.as_ref() }.map(Self::get_state);
        let this = self.get_state();
        this.object.guard(|| {
            let graphic = this.graphic()?;
            let sibling = sibling.ok_or("stackAbove(): `sibling` must be a Graphic, got null")?.graphic()?;
            sibling.id_on(&graphic.stage()?)?;
            Ok(graphic.restack(Stacking::Above(sibling.edge()?))?)
        });
    }

    pub unsafe fn add(&self, child: *mut Self) {
        // SAFETY: QML passes null or a live object.
        let child = unsafe { child.as_ref() }.map(Self::get_state);
        let this = self.get_state();
        this.object
            .guard(|| Ok(this.add_child_or_label(&child.ok_or("add(): `graphic` must be a Graphic, got null")?)));
    }

    pub fn remove(&self) {
        let this = self.get_state();
        this.warn_if_unloaded();
        this.object.guard(|| this.remove());
    }
}
