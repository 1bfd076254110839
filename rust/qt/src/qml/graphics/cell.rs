//! The attached properties of `Cell`: how a graphic takes part in its parent's layout.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use relais::{Graphic, Subscription};

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_layout::ffi::QmlCell;
use crate::bridge::support::ffi::{QmlObject, parent_of, warn_at};
use crate::convert::layout_values::{ItemData, UNSET, to_optional};
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::layout::Shorthand;
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::guard;

impl_transitive_cast!(QmlCell, QmlObject, QObject);

#[derive(Default)]
pub struct CellFields(Rc<CellState>);

#[derive(Default)]
pub struct CellState {
    object: QObjectPointer<QmlCell>,
    owner: RefCell<Weak<QmlGraphicState>>,
    /// As last written. The scene stores only their resolved form.
    written: Cell<Settings>,
    /// A layout item belongs to an edge, so editing it changes the version of the parent.
    parent_watch: RefCell<Option<(Graphic, Subscription)>>,
}

impl CellState {
    fn get_settings(&self) -> Settings {
        let owner = self.owner.borrow().upgrade();
        let written = self.written.get();
        match owner.and_then(|owner| owner.get_layout_item()) {
            Some(item) if written.resolved().to_item().ok() != Some(item) => written.reconcile(item.into()),
            _ => written,
        }
    }

    /// Watches the owner's current parent.
    pub fn watch_parent(self: &Rc<Self>) {
        let owner = self.owner.borrow().upgrade().filter(|owner| owner.is_attached());
        let Some(parent) = owner.and_then(|owner| owner.read(Graphic::parent)) else { return };
        if self.parent_watch.borrow().as_ref().is_some_and(|(watched, _)| *watched == parent) {
            return;
        }
        let state = Rc::downgrade(self);
        let watch = parent.watch(move || {
            if let Some(state) = state.upgrade() {
                state.notify_changes();
            }
        });
        self.parent_watch.replace(watch.ok().map(|watch| (parent, watch)));
    }

    pub fn notify_changes(self: &Rc<Self>) {
        self.watch_parent();
        self.object.notify_changes();
    }
}

impl Drop for CellFields {
    fn drop(&mut self) {
        self.0.object.clear();
    }
}

#[derive(Clone, Copy, Default)]
struct Settings {
    item: ItemData,
    fills: [bool; 2],
    margins: Shorthand<4>,
}

impl Settings {
    /// Returns settings that resolve to `item`, which an undo, a load or C++ has written.
    fn reconcile(self, mut item: ItemData) -> Self {
        let fills = [&mut item.width, &mut item.height].map(|extent| {
            let is_filling = extent.maximum == f64::INFINITY && to_optional(extent.minimum).is_some();
            if is_filling {
                extent.maximum = UNSET;
                extent.minimum = if extent.minimum == 0.0 { UNSET } else { extent.minimum };
            }
            is_filling
        });
        Self { item, fills, margins: self.margins.reconcile(item.margins) }
    }

    /// Returns the layout item. On an axis that fills, an unset minimum is 0 and an unset maximum is infinite.
    fn resolved(self) -> ItemData {
        let mut item = ItemData { margins: self.margins.sides(), ..self.item };
        for (extent, _) in [&mut item.width, &mut item.height].into_iter().zip(self.fills).filter(|(_, fills)| *fills) {
            extent.minimum = to_optional(extent.minimum).unwrap_or(0.0);
            extent.maximum = to_optional(extent.maximum).unwrap_or(f64::INFINITY);
        }
        item
    }
}

impl cxx_qt::Initialize for QmlCell {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
    }
}

impl QmlCell {
    /// Called once the cell has its owner as its parent.
    pub fn class_begin(self: Pin<&mut Self>) {
        let state = self.rust().0.clone();
        // SAFETY: the object to which a cell is attached is its parent, and outlives it.
        if let Some(owner) = unsafe { cast::<QmlGraphic>(parent_of(Upcast::<QObject>::upcast(&*self))) } {
            state.owner.replace(Rc::downgrade(&owner.get_state()));
            owner.get_state().cell.replace(Rc::downgrade(&state));
        }
        state.notify_changes();
    }

    fn edit(&self, change: impl FnOnce(&mut Settings)) {
        // SAFETY: the object to which a cell is attached is its parent, and outlives it.
        let Some(owner) = (unsafe { parent_of(Upcast::<QObject>::upcast(self)).as_ref() }) else { return };
        let state = self.rust().0.clone();
        let mut settings = state.get_settings();
        change(&mut settings);
        guard(
            |message| warn_at(owner, &message.into()),
            || {
                let graphic =
                    state.owner.borrow().upgrade().ok_or("the attached properties of Cell apply only to a Graphic")?;
                graphic.set_layout_item(settings.resolved().to_item()?)?;
                state.written.set(settings);
                state.notify_changes();
                Ok(())
            },
        );
    }
}

/// Declares properties that read the first of some settings and write them all.
macro_rules! properties {
    ($($get:ident, $set:ident: $value:ty = |$settings:ident| $first:expr $(, $more:expr)*;)*) => {
        impl QmlCell {$(
            pub fn $get(&self) -> $value {
                let $settings = self.rust().0.get_settings();
                $first
            }

            pub fn $set(&self, value: $value) {
                self.edit(|$settings| {
                    $first = value;
                    $($more = value;)*
                });
            }
        )*}
    };
}

properties! {
    fill_width, set_fill_width: bool = |settings| settings.fills[0];
    fill_height, set_fill_height: bool = |settings| settings.fills[1];
    minimum_width, set_minimum_width: f64 = |settings| settings.item.width.minimum;
    preferred_width, set_preferred_width: f64 = |settings| settings.item.width.natural;
    maximum_width, set_maximum_width: f64 = |settings| settings.item.width.maximum;
    minimum_height, set_minimum_height: f64 = |settings| settings.item.height.minimum;
    preferred_height, set_preferred_height: f64 = |settings| settings.item.height.natural;
    maximum_height, set_maximum_height: f64 = |settings| settings.item.height.maximum;
    weight, set_weight: f64 = |settings| settings.item.width.weight, settings.item.height.weight;
    alignment, set_alignment: i32 = |settings| settings.item.alignment;
    row, set_row: i32 = |settings| settings.item.row;
    column, set_column: i32 = |settings| settings.item.column;
    row_span, set_row_span: i32 = |settings| settings.item.row_span;
    column_span, set_column_span: i32 = |settings| settings.item.column_span;
    absolute, set_absolute: bool = |settings| settings.item.absolute;
}

macro_rules! margins {
    ($($get:ident, $set:ident = $side:expr;)*) => {
        impl QmlCell {$(
            pub fn $get(&self) -> f64 {
                self.rust().0.get_settings().margins.get($side)
            }

            pub fn $set(&self, value: f64) {
                self.edit(|settings| settings.margins = settings.margins.with($side, value));
            }
        )*}
    };
}

margins! {
    margins, set_margins = None;
    left_margin, set_left_margin = Some(0);
    top_margin, set_top_margin = Some(1);
    right_margin, set_right_margin = Some(2);
    bottom_margin, set_bottom_margin = Some(3);
}
