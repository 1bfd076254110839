//! Callbacks that replace the scene and the camera for an app that draws a view itself.

use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::{CallbackResult, Cursor, NodeId, WorldPoint};
use relais_scene::kurbo::Point;

use crate::View;

/// Appends the nodes under a display position, nearest first and then topmost first.
pub type Picker = Rc<dyn Fn(Point, &mut Vec<NodeId>) -> CallbackResult>;
/// Maps a display position to the world.
pub type DisplayToWorld = Rc<dyn Fn(Point) -> CallbackResult<WorldPoint>>;
type CursorHandler = Rc<dyn Fn(Option<Cursor>)>;

#[derive(Default)]
pub(super) struct ExternalRenderer {
    picker: RefCell<Option<Picker>>,
    display_to_world: RefCell<Option<DisplayToWorld>>,
    cursor: RefCell<Option<CursorHandler>>,
}

impl ExternalRenderer {
    pub fn get_picker(&self) -> Option<Picker> {
        self.picker.borrow().clone()
    }

    #[inline]
    pub fn get_display_to_world(&self) -> Option<DisplayToWorld> {
        self.display_to_world.borrow().clone()
    }

    pub fn show_cursor(&self, cursor: Option<Cursor>) {
        let handler = self.cursor.borrow().clone();
        if let Some(handler) = handler {
            handler(cursor);
        }
    }

    /// Drops the callbacks, which may hold the view and so form a reference cycle.
    pub fn release(&self) {
        drop((self.picker.take(), self.display_to_world.take(), self.cursor.take()));
    }
}

impl View {
    /// Sets the function that finds the nodes under the pointer. With `None`, the scene is picked.
    pub fn set_picker(&self, picker: Option<Picker>) {
        self.0.external_renderer.picker.replace(picker.filter(|_| self.is_valid()));
    }

    /// Sets the function that gives events their world position, which may be in 3D. With `None`, the camera does.
    pub fn set_display_to_world(&self, mapping: Option<DisplayToWorld>) {
        self.0.external_renderer.display_to_world.replace(mapping.filter(|_| self.is_valid()));
    }

    /// Sets the handler that shows the cursor that interactors request. `None` means the window's previous cursor.
    pub fn on_cursor(&self, handler: impl Fn(Option<Cursor>) + 'static) {
        self.0.external_renderer.cursor.replace(self.is_valid().then(|| Rc::new(handler) as CursorHandler));
    }
}
