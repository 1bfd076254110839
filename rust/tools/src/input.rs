//! The argument of the conditions and actions of the stock tools.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use relais_interaction::{Buttons, CallbackResult, Context, Modifiers, Name, Point, PointerId};
use relais_stage::{Stage, View};

use crate::options::{OptionType, ToolOption};

/// The factor by which hit radii and the drag threshold are larger for a finger than for a mouse.
const FINGER_FACTOR: f64 = 3.0;

#[derive(Clone, Copy, Default)]
struct Press {
    pointer: PointerId,
    button: Buttons,
    position: Point,
}

/// The latest press and the latest key for which a tool ran an action.
#[derive(Default)]
pub(crate) struct LastInput {
    press: Cell<Press>,
    key: RefCell<Option<Name>>,
}

impl LastInput {
    pub fn record(&self, context: &Context<'_>) {
        if context.is_press() {
            self.press.set(Press { pointer: context.pointer, button: context.button, position: context.position });
        } else if let Some(key) = context.key() {
            self.key.replace(Some(key.name.clone()));
        }
    }
}

/// An event, with its view and its stage.
pub(crate) struct Input<'a> {
    pub context: &'a Context<'a>,
    pub view: &'a View,
    pub stage: Stage,
    pub last_input: &'a LastInput,
}

impl<'a> Deref for Input<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        self.context
    }
}

impl Input<'_> {
    pub fn get_option<T, Type: OptionType>(
        &self,
        option: ToolOption<T, Type>,
        tool: &T,
    ) -> CallbackResult<Type::Value> {
        option.read(&self.interactor(), tool)
    }

    /// The pointer's position in the world under the current camera, which an earlier action may have changed.
    pub fn get_world_point(&self) -> Point {
        self.view.camera().to_world(self.position)
    }

    pub fn is_held(&self, modifier: Modifiers) -> bool {
        self.original_event().modifiers.contains(modifier)
    }

    /// Enlarges `distance`, in logical pixels, if the pointer is a finger.
    pub fn scale_for_pointer(&self, distance: f64) -> f64 {
        if self.pointer.is_finger() { distance * FINGER_FACTOR } else { distance }
    }

    pub fn is_same_pointer(&self) -> bool {
        self.pointer == self.last_input.press.get().pointer
    }

    pub fn is_same_button(&self) -> bool {
        self.is_same_pointer() && self.button == self.last_input.press.get().button
    }

    pub fn is_same_key(&self) -> bool {
        self.key().map(|key| &key.name) == self.last_input.key.borrow().as_ref()
    }

    /// Whether the pointer is further than `threshold`, in logical pixels, from the latest press.
    pub fn has_dragged(&self, threshold: f64) -> bool {
        self.position.distance(self.last_input.press.get().position) > self.scale_for_pointer(threshold)
    }
}
