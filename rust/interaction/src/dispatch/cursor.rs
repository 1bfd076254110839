//! A view's cursor, which is restored when the interactor that set it is cancelled, hidden or removed.

use smallvec::SmallVec;

use crate::registry::{DispatchState, Registry};
use crate::{Cursor, InteractorId, ViewId};

#[derive(Default)]
pub(crate) struct CursorState {
    shape: Option<Cursor>,
    /// The interactor that set `shape`.
    owner: Option<InteractorId>,
}

impl CursorState {
    pub fn shape(&self) -> Option<Cursor> {
        self.shape
    }

    pub fn owner(&self) -> Option<InteractorId> {
        self.owner
    }
}

impl DispatchState {
    /// Whether the interactor owns the cursor of a view in which it is not visible.
    pub(super) fn owns_cursor_while_hidden(&self, id: InteractorId) -> bool {
        self.interactors.get(id).is_some_and(|record| {
            record.may_own_cursor
                && self
                    .views
                    .iter()
                    .any(|(view_id, view)| view.cursor.owner == Some(id) && !self.is_visible(record, view_id, view))
        })
    }
}

impl Registry {
    /// Restores the cursor of each view in which the interactor set it.
    pub fn release_cursors(&self, id: InteractorId) {
        let views: SmallVec<ViewId, 4> = self.with_state(|state| {
            state.views.iter().filter(|(_, view)| view.cursor.owner == Some(id)).map(|(view_id, _)| view_id).collect()
        });
        for view in views {
            self.set_cursor(view, None, None);
        }
    }

    pub fn set_cursor(&self, view: ViewId, shape: Option<Cursor>, owner: Option<InteractorId>) {
        let host = self.with_state(|state| {
            if let Some(record) = owner.and_then(|owner| state.interactors.get_mut(owner)) {
                record.may_own_cursor = true;
            }
            let record = state.views.get_mut(view)?;
            let previous = std::mem::replace(&mut record.cursor, CursorState { shape, owner: shape.and(owner) });
            record.host.clone().filter(|_| previous.shape != shape)
        });
        if let Some(host) = host {
            self.call_hook(view, "setting the cursor", || host.set_cursor(shape));
        }
    }
}
