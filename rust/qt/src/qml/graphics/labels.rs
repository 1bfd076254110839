//! Labels: graphics that are declared inside a shape or added to it. A label follows its owner and shares its group.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use relais::Graphic;
use relais::scene::End;

use crate::Result;
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::lifetimes::{ScriptReference, has_parent, retain};
use crate::qml::graphics::shared::Target;

#[derive(Default)]
pub struct Labels {
    labels: RefCell<Vec<(Weak<QmlGraphicState>, Option<ScriptReference>)>>,
    /// The shape whose label this graphic is.
    owner: RefCell<Weak<QmlGraphicState>>,
    /// Whether this label was removed by itself, as opposed to together with its owner.
    is_removed: Cell<bool>,
}

impl QmlGraphicState {
    pub fn add_label(self: &Rc<Self>, label: &Rc<Self>) -> Result {
        let mut owners = std::iter::successors(Some(self.clone()), |graphic| graphic.get_owner());
        if owners.any(|owner| Rc::ptr_eq(&owner, label)) {
            return Err("add(): `graphic` is this shape or has this shape as a label, which would form a cycle".into());
        }
        if !label.follow(Target::Graphic(Rc::downgrade(self))) {
            return Ok(());
        }
        label.detach_from_owner();
        label.labels.owner.replace(Rc::downgrade(self));
        label.labels.is_removed.set(false);
        self.labels.labels.borrow_mut().push((Rc::downgrade(label), retain(&label.object, &self.object)));
        self.read(Graphic::parent).map_or(Ok(()), |group| label.move_to_group(&group))
    }

    fn get_owner(&self) -> Option<Rc<Self>> {
        self.labels.owner.borrow().upgrade().filter(|owner| self.is_following(owner))
    }

    /// Whether the label is attached to `owner`, or will be when it is attached to a stage.
    fn is_following(&self, owner: &Self) -> bool {
        let target = self.read(Graphic::attachment).map(|attachment| attachment.target);
        !self.is_attached() || owner.graphic().is_ok_and(|owner| target == Some(End::from(&owner)))
    }

    fn is_in_group(&self) -> bool {
        self.graphic().is_ok_and(|graphic| has_parent(&graphic))
    }

    /// The labels that move with this graphic, and their labels in turn. Call it before moving or removing the graphic.
    pub fn collect_labels(self: &Rc<Self>) -> Vec<Rc<Self>> {
        let mut collected = Vec::new();
        let mut owner = self.clone();
        for next_index in 0.. {
            let labels: Vec<_> = owner.labels.labels.borrow().iter().filter_map(|(label, _)| label.upgrade()).collect();
            for label in labels {
                if owner.is_attached() && owner.is_in_group() {
                    label.labels.is_removed.set(!label.is_in_group());
                }
                if !label.labels.is_removed.get() && label.is_following(&owner) && !Rc::ptr_eq(&label, self) {
                    collected.push(label);
                }
            }
            let Some(next) = collected.get(next_index) else { break };
            owner = next.clone();
        }
        collected
    }

    pub fn set_label_removed(&self, is_removed: bool) {
        self.labels.is_removed.set(is_removed);
    }

    /// Called for an orphan: releases the owner's reference, unless the label returns when its owner is added again.
    pub fn detach_from_owner_if_removed(&self) {
        if self.labels.is_removed.get() || self.get_owner().is_none_or(|owner| owner.is_in_group()) {
            self.detach_from_owner();
        }
    }

    pub fn detach_from_owner(&self) {
        if let Some(owner) = self.labels.owner.take().upgrade() {
            owner.labels.labels.borrow_mut().retain(|(label, _)| !std::ptr::eq(label.as_ptr(), self));
        }
    }
}
