//! The part of an unfinished figure that depends on the pointer. It is shown in the view's overlay, so that it is
//! neither saved nor exported.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use relais_interaction::{Interactor, InteractorId};
use relais_scene::kurbo::Affine;
use relais_scene::{GraphicId, Shape};
use relais_stage::{Result, Subscription, View};

/// At most one shape in a view's overlay.
pub(super) struct Preview {
    view: View,
    /// The overlay's child that holds the shape and has the transform of the target group.
    group: Cell<Option<GraphicId>>,
    subscription: OnceCell<Subscription>,
}

impl Preview {
    pub fn new(view: &View) -> Rc<Self> {
        Rc::new(Self { view: view.clone(), group: Cell::default(), subscription: OnceCell::new() })
    }

    /// Clears the preview in the first frame after `interactor` has returned to its start state, for any reason.
    pub fn clear_when_idle(self: &Rc<Self>, interactor: &Interactor) -> Result {
        let preview = Rc::downgrade(self);
        let interactor_id = interactor.id();
        let subscription = self.view.stage()?.on_decorate(move || {
            if let Some(preview) = preview.upgrade()
                && preview.group.get().is_some()
                && is_in_start_state(interactor_id).unwrap_or(true)
            {
                preview.clear();
            }
        });
        self.subscription.get_or_init(|| subscription);
        Ok(())
    }

    /// Replaces the preview by `shape`, whose coordinates `to_world` maps to the world.
    pub fn show(&self, shape: Shape, to_world: Affine) -> Result {
        self.clear();
        self.view.with_overlay(|scene, overlay| {
            let group = scene.add_group(overlay)?;
            self.group.set(Some(group));
            scene.set_transform(group, to_world)?;
            scene.add(group, shape).map(drop)
        })
    }

    pub fn clear(&self) {
        if let Some(group) = self.group.take() {
            // This fails only if the group is already freed: the view is closed, or the app has cleared the overlay.
            _ = self.view.with_overlay(|scene, _| scene.remove(group));
        }
    }
}

fn is_in_start_state(id: InteractorId) -> Result<bool> {
    let interactor = Interactor::from_id(id)?;
    let state = interactor.state()?;
    Ok(interactor.pattern()?.is_none_or(|pattern| pattern.states()[pattern.start()].name == state))
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.clear();
    }
}
