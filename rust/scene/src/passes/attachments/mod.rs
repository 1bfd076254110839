//! Recomputes followers: arrows, attached graphics, and shapes on shared points.
//!
//! The targets of a follower are declared in the version graph, which gives it its effective version. Its position
//! also depends on the groups between it and its targets. So each recomputation lists all the nodes that it read, and
//! a change to any of them makes the follower dirty again.

mod cycles;
mod evaluate;
mod outline;
mod update;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use self::cycles::CycleDetector;
use super::Passes;
use crate::model::{Binding, Ends};
use crate::storage::{FlagOwner, GeometryData, SlotFlags, SparseTable, Storage};
use crate::{Attachment, End};

/// The node's position or geometry is derived.
const FOLLOWER: SlotFlags = SlotFlags::new(FlagOwner::Attachments, 0);
/// The follower must be recomputed.
const DIRTY: SlotFlags = SlotFlags::new(FlagOwner::Attachments, 1);
const RECOMPUTING: SlotFlags = SlotFlags::new(FlagOwner::Attachments, 2);
/// A follower has read the node.
const HAS_DEPENDENTS: SlotFlags = SlotFlags::new(FlagOwner::Attachments, 3);
/// The node is in `changed_inputs`.
const INPUT_CHANGED: SlotFlags = SlotFlags::new(FlagOwner::Attachments, 4);

/// What a follower read of a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Input {
    /// Its own properties, and where it is.
    Node(u32),
    /// What the group or instance contains.
    Contents(u32),
}

impl Input {
    fn slot(self) -> u32 {
        let (Self::Node(slot) | Self::Contents(slot)) = self;
        slot
    }
}

type Inputs = SmallVec<Input, 4>;

#[derive(Default)]
pub(crate) struct AttachmentPass {
    /// Arrows have no binding, because their geometry contains their ends.
    bindings: FxHashMap<u32, Binding>,
    dependents: FxHashMap<Input, FxHashSet<u32>>,
    inputs: SparseTable<Inputs>,
    separated_followers: FxHashSet<u32>,
    fixed_attachments: FxHashMap<u32, Attachment>,
    dirty_followers: Vec<u32>,
    /// Nodes that have changed, and whose dependents are not yet dirty.
    changed_inputs: Vec<u32>,
}

/// The attachment pass, with the storage that it writes to and the passes that it reads and invalidates.
pub(crate) struct AttachmentRun<'a> {
    storage: &'a mut Storage,
    passes: &'a mut Passes,
}

impl<'a> AttachmentRun<'a> {
    #[inline]
    pub fn new(storage: &'a mut Storage, passes: &'a mut Passes) -> Self {
        Self { storage, passes }
    }
}

#[inline]
pub(crate) fn is_follower(storage: &Storage, slot: u32) -> bool {
    storage.has_flag(slot, FOLLOWER)
}

/// Whether any follower has read the node, as of the last update.
#[inline]
pub(crate) fn may_have_dependents(storage: &Storage, slot: u32) -> bool {
    storage.has_flag(slot, HAS_DEPENDENTS)
}

impl AttachmentPass {
    #[inline]
    pub fn is_dirty(&self) -> bool {
        !self.dirty_followers.is_empty() || !self.changed_inputs.is_empty()
    }

    pub fn binding(&self, slot: u32) -> Option<&Binding> {
        self.bindings.get(&slot)
    }

    /// What a node follows.
    pub fn ends(&self, storage: &Storage, slot: u32) -> Ends {
        if let GeometryData::Arrow(arrow, _) = &storage.extension(slot).geometry {
            return arrow.ends();
        }
        self.binding(slot).map_or_default(Binding::ends)
    }

    /// Whether a node is attached, or is an arrow that ends on a graphic. It is then positioned after layout.
    pub fn follows_graphics(&self, storage: &Storage, slot: u32) -> bool {
        is_follower(storage, slot)
            && match self.binding(slot) {
                Some(Binding::Attachment(_)) => true,
                Some(Binding::Vertices(_)) => false,
                None => self.ends(storage, slot).iter().any(|end| matches!(end, End::Graphic(_))),
            }
    }

    /// The followers that read a node in the last update, as their target or as a group on the path to it.
    pub fn node_dependents(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        self.input_dependents(Input::Node(slot))
    }

    /// The followers in the document that have a target outside it, as of the last update.
    pub fn separated_followers(&self) -> &FxHashSet<u32> {
        &self.separated_followers
    }

    /// For a separated follower that is attached: an attachment to a fixed point that gives it the same position.
    pub fn fixed_attachment(&self, slot: u32) -> Option<Attachment> {
        self.fixed_attachments.get(&slot).copied()
    }

    fn input_dependents(&self, input: Input) -> impl Iterator<Item = u32> + '_ {
        self.dependents.get(&input).into_iter().flatten().copied()
    }

    /// Makes a new arrow, or a node with a new binding, a dirty follower.
    pub fn add_follower(&mut self, storage: &mut Storage, slot: u32) {
        storage.insert_flag(slot, FOLLOWER);
        self.invalidate_dependents(storage, slot);
    }

    fn remove_follower(&mut self, storage: &mut Storage, slot: u32) {
        self.bindings.remove(&slot);
        self.separated_followers.remove(&slot);
        self.fixed_attachments.remove(&slot);
        storage.remove_flag(slot, FOLLOWER | DIRTY);
        self.set_inputs(storage, slot, Inputs::new());
    }

    /// Invalidates the followers that read a node, and the node itself if it is a follower.
    #[inline]
    pub(super) fn invalidate_dependents(&mut self, storage: &mut Storage, slot: u32) {
        if storage.has_flag(slot, FOLLOWER | HAS_DEPENDENTS) {
            self.enqueue_node(storage, slot);
        }
    }

    fn enqueue_node(&mut self, storage: &mut Storage, slot: u32) {
        if is_follower(storage, slot) && storage.insert_flag(slot, DIRTY) {
            self.dirty_followers.push(slot);
        }
        if may_have_dependents(storage, slot) && storage.insert_flag(slot, INPUT_CHANGED) {
            self.changed_inputs.push(slot);
        }
    }

    /// Invalidates the followers that read what `group` contains.
    pub(super) fn invalidate_content_dependents(&mut self, storage: &mut Storage, group: u32) {
        if may_have_dependents(storage, group) && !storage.has_flag(group, RECOMPUTING) {
            self.enqueue_dependents(storage, Input::Contents(group));
        }
    }

    fn enqueue_dependents(&mut self, storage: &mut Storage, input: Input) {
        for dependent in self.input_dependents(input).collect::<Vec<_>>() {
            self.enqueue_node(storage, dependent);
        }
    }

    /// Discards the invalidations that the recomputations themselves caused, since they ran in dependency order.
    pub(super) fn clear_dirty_flags(&mut self, storage: &mut Storage) {
        for slot in std::mem::take(&mut self.changed_inputs) {
            storage.remove_flag(slot, INPUT_CHANGED);
        }
        for slot in std::mem::take(&mut self.dirty_followers) {
            storage.remove_flag(slot, DIRTY);
        }
    }

    fn set_inputs(&mut self, storage: &mut Storage, follower: u32, inputs: Inputs) {
        if self.inputs.get(follower).map_or(inputs.is_empty(), |old_inputs| *old_inputs == inputs) {
            return;
        }
        for input in self.inputs.remove(follower).unwrap_or_default() {
            let dependents = self.dependents.entry(input).or_default();
            dependents.remove(&follower);
            if dependents.is_empty() {
                self.dependents.remove(&input);
            }
        }
        for input in &inputs {
            storage.insert_flag(input.slot(), HAS_DEPENDENTS);
            self.dependents.entry(*input).or_default().insert(follower);
        }
        if !inputs.is_empty() {
            self.inputs.insert(follower, inputs);
        }
    }

    #[inline]
    pub(super) fn remove_node(&mut self, storage: &mut Storage, slot: u32) {
        if storage.has_flag(slot, FOLLOWER | HAS_DEPENDENTS) {
            self.enqueue_dependents(storage, Input::Node(slot));
            for end in self.ends(storage, slot) {
                if let End::Point(point) = end {
                    storage.remove_shared_user(point.object(), slot);
                }
            }
            self.remove_follower(storage, slot);
        }
    }
}
