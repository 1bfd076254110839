//! Keeps the steps of one or more stages on an app's `QUndoStack`, among its other commands.
//!
//! A `QUndoStack` must not be changed while it runs a command. Pushes, clean marks and listeners are therefore queued
//! until it signals its new index. Steps of a replaced document cannot be taken out of the middle of a stack, so they
//! stay as obsolete commands, which do nothing and which the stack deletes when it reaches them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::{Rc, Weak};

use cxx::UniquePtr;
use cxx_qt_lib::QString;
use relais::{Error, HistoryState, Stage, Step, UndoStack, WeakStage};
use rustc_hash::FxHashMap;

use crate::Id;
use crate::bridge::undo_stack::ffi::UndoLink;
use crate::runtime::guard::call_and_log;
use crate::runtime::stages::call_on_stage;

thread_local! {
    static STACKS: RefCell<FxHashMap<usize, Weak<SharedStack>>> = RefCell::default();
}

/// The state that all stages on one `QUndoStack` share.
struct SharedStack {
    link: UniquePtr<UndoLink>,
    members: RefCell<Vec<Weak<StageStack>>>,
    /// The number of steps and of calls to the stack that are running.
    running_count: Cell<u32>,
    tasks: RefCell<VecDeque<Box<dyn FnOnce()>>>,
    /// `Some` while a stage's own undo or redo runs the stack, and collects the first failure for its result.
    outcome: RefCell<Option<relais::Result>>,
    /// The clean index as last seen, to recognize the app's calls of `setClean`.
    clean_index: Cell<i32>,
}

/// One stage's use of a [`SharedStack`].
struct StageStack {
    id: Id,
    stage: WeakStage,
    shared: Rc<SharedStack>,
}

/// What a `QUndoCommand` of a step holds.
pub struct UndoStep {
    id: Id,
    step: Step,
    shared: Rc<SharedStack>,
}

/// The commands at one index of the stack. A macro has several.
#[derive(Default)]
pub struct StackEntry {
    steps: Vec<Step>,
    has_app_command: bool,
}

impl StackEntry {
    fn is_obsolete(&self) -> bool {
        !self.has_app_command && self.steps.iter().all(Step::is_obsolete)
    }
}

impl SharedStack {
    fn find(key: usize) -> Option<Rc<Self>> {
        STACKS.try_with(|stacks| stacks.borrow().get(&key)?.upgrade()).ok()?
    }

    fn get_or_create(link: UniquePtr<UndoLink>) -> Rc<Self> {
        let key = link.get_key();
        Self::find(key).unwrap_or_else(|| {
            let shared = Rc::new(Self {
                clean_index: Cell::new(link.clean_index()),
                link,
                members: RefCell::default(),
                running_count: Cell::new(0),
                tasks: RefCell::default(),
                outcome: RefCell::default(),
            });
            STACKS.with_borrow_mut(|stacks| {
                stacks.retain(|_, stack| stack.strong_count() > 0);
                stacks.insert(key, Rc::downgrade(&shared));
            });
            shared
        })
    }

    fn get_stages(&self) -> Vec<Stage> {
        self.members.borrow().iter().filter_map(|member| member.upgrade()?.stage.upgrade().ok()).collect()
    }

    /// `None` outside the stack.
    fn get_entry(&self, index: i32) -> Option<StackEntry> {
        (0..self.link.count()).contains(&index).then(|| {
            let mut entry = StackEntry::default();
            self.link.describe(index, &mut entry);
            entry
        })
    }

    fn get_entries(&self, indexes: Range<i32>) -> impl Iterator<Item = StackEntry> {
        indexes.filter_map(|index| self.get_entry(index))
    }

    fn is_obsolete_at(&self, index: i32) -> bool {
        self.get_entry(index).is_some_and(|entry| entry.is_obsolete())
    }

    fn is_in_macro(&self) -> bool {
        self.link.index() < self.link.count() && !self.link.can_redo()
    }

    fn is_clean(&self) -> bool {
        self.link.clean_index() == self.link.index() && !self.is_in_macro()
    }

    fn set_clean_if_all_stages_are(&self) {
        if !self.is_in_macro() && self.get_stages().iter().all(Stage::is_clean) {
            self.clean_index.set(self.link.index());
            self.link.set_clean();
        }
    }

    /// Queues tasks while `call` runs.
    fn run<T>(&self, call: impl FnOnce() -> T) -> T {
        self.running_count.update(|count| count + 1);
        let result = call();
        self.running_count.update(|count| count - 1);
        result
    }

    fn queue_task(&self, task: Box<dyn FnOnce()>) {
        if self.tasks.borrow().is_empty() {
            self.link.schedule_tasks();
        }
        self.tasks.borrow_mut().push_back(task);
    }

    fn run_tasks(&self) {
        while self.running_count.get() == 0 {
            let Some(task) = self.tasks.borrow_mut().pop_front() else { return };
            task();
        }
    }

    /// A step that is in effect although it is on the redo side was pushed from inside the `undo()` of an app's command.
    fn find_misplaced_steps(&self) -> Vec<Step> {
        let redo_side = (self.link.index()..self.link.count()).rev().filter(|_| !self.is_in_macro());
        let is_misplaced = |entry: &StackEntry| !entry.has_app_command && !entry.steps.iter().any(Step::is_undone);
        redo_side.map_while(|index| self.get_entry(index).filter(is_misplaced)).flat_map(|entry| entry.steps).collect()
    }
}

impl StageStack {
    /// Moves the index by one entry that is not obsolete. `offset` locates the next entry relative to the index.
    fn move_index(&self, offset: i32, move_once: fn(&UndoLink) -> Result<(), cxx::Exception>) -> relais::Result {
        let shared = &self.shared;
        if shared.running_count.get() > 0 {
            return Err(Error::InCommand);
        }
        shared.run_tasks();
        if shared.is_in_macro() {
            return Err(Error::Command("the QUndoStack is composing a macro; call endMacro() first".into()));
        }
        let stage = self.stage.upgrade()?;
        shared.outcome.replace(Some(Ok(())));
        let result = shared.run(|| {
            let call = || move_once(&shared.link).map_err(|error| Error::Command(error.to_string()));
            while shared.is_obsolete_at(shared.link.index() + offset) {
                call()?;
            }
            // An app's command reverts its own edits, as one of `Stage::push_command` does.
            let is_app_command =
                shared.get_entry(shared.link.index() + offset).is_some_and(|entry| entry.has_app_command);
            if is_app_command { stage.without_recording(call)? } else { call() }
        });
        let outcome = shared.outcome.take().unwrap_or(Ok(()));
        shared.run_tasks();
        result.and(outcome)
    }

    fn find_label(&self, mut indexes: impl Iterator<Item = i32>) -> Option<String> {
        let index = indexes.find(|index| !self.shared.is_obsolete_at(*index)).filter(|_| !self.shared.is_in_macro())?;
        Some(self.shared.link.get_text(index).to_string())
    }

    fn clear_keeping_modified_state(&self, is_modified: bool) {
        self.shared.link.clear();
        if is_modified {
            self.shared.link.reset_clean();
        }
    }
}

impl UndoStack for StageStack {
    fn push(&self, step: Step) {
        let shared = &self.shared;
        let index = shared.link.index();
        let command = Box::new(UndoStep { id: self.id, step, shared: shared.clone() });
        let push = |command: Box<UndoStep>| {
            let shared = command.shared.clone();
            let text = QString::from(command.step.label());
            shared.link.push(command, &text);
        };
        if shared.find_misplaced_steps().is_empty() {
            return push(command);
        }
        // A command that made a step in its undo() may be making this one in its redo(), and a push would delete it.
        let weak_shared = Rc::downgrade(shared);
        let UndoStep { id, step, .. } = *command;
        shared.queue_task(Box::new(move || {
            let Some(shared) = weak_shared.upgrade() else { return };
            if shared.link.index() > index && !shared.find_misplaced_steps().is_empty() {
                step.discard();
            } else {
                push(Box::new(UndoStep { id, step, shared }));
            }
        }));
    }

    fn undo(&self) -> relais::Result {
        self.move_index(-1, UndoLink::undo)
    }

    fn redo(&self) -> relais::Result {
        self.move_index(0, UndoLink::redo)
    }

    fn state(&self) -> HistoryState {
        let link = &self.shared.link;
        HistoryState {
            undo: self.find_label((0..link.index()).rev()),
            redo: self.find_label(link.index()..link.count()),
            is_clean: self.shared.is_clean(),
        }
    }

    fn mark_clean(&self) {
        self.shared.set_clean_if_all_stages_are();
    }

    fn mark_saved(&self) {
        let link = &self.shared.link;
        let unsaved = match link.clean_index() {
            ..0 => 0..link.count(),
            clean_index => clean_index.min(link.index())..clean_index.max(link.index()),
        };
        let stages: Vec<_> = self.shared.get_stages().iter().map(Stage::downgrade).collect();
        let is_unknown = |step: &Step| !step.is_obsolete() && !stages.contains(step.stage());
        if !self.shared.get_entries(unsaved).any(|entry| entry.has_app_command || entry.steps.iter().any(is_unknown)) {
            self.shared.set_clean_if_all_stages_are();
        }
    }

    /// The stage has discarded its steps, so those that remain belong to other stages, which keep them.
    fn clear(&self) {
        let shared = &self.shared;
        if shared.get_entries(0..shared.link.count()).flat_map(|entry| entry.steps).all(|step| step.is_obsolete()) {
            self.clear_keeping_modified_state(!shared.get_stages().iter().all(Stage::is_clean));
        } else {
            self.remove_obsolete_steps();
        }
    }

    fn remove_obsolete_steps(&self) {
        let shared = &self.shared;
        let link = &shared.link;
        // With entries on the redo side, the caller may be inside the redo() of one of them.
        shared.run(|| {
            while link.index() == link.count() && shared.is_obsolete_at(link.index() - 1) && link.undo().is_ok() {}
        });
        if link.count() > 0
            && !shared.is_in_macro()
            && shared.get_entries(0..link.count()).all(|entry| entry.is_obsolete())
        {
            self.clear_keeping_modified_state(!shared.is_clean());
        }
        shared.run_tasks();
    }

    fn is_latest(&self, step: &Step) -> bool {
        let link = &self.shared.link;
        let is_step = |entry: StackEntry| !entry.has_app_command && entry.steps == [step.clone()];
        link.index() == link.count()
            && !self.shared.is_clean()
            && self.shared.get_entry(link.index() - 1).is_some_and(is_step)
    }

    fn run_when_idle(&self, task: Box<dyn FnOnce()>) {
        if self.shared.running_count.get() > 0 || !self.shared.tasks.borrow().is_empty() {
            self.shared.queue_task(task);
        } else {
            task();
        }
    }
}

pub fn history_set_stack(id: Id, link: UniquePtr<UndoLink>) -> bool {
    call_on_stage(id, |qt| {
        if link.is_null() {
            qt.stage.set_undo_stack(None);
            return Ok(true);
        }
        if !link.is_on_this_thread() {
            return Err("setUndoStack(): `stack` belongs to another thread than the stage".into());
        }
        let shared = SharedStack::get_or_create(link);
        let member = Rc::new(StageStack { id, stage: qt.stage.downgrade(), shared: shared.clone() });
        shared.members.borrow_mut().retain(|member| member.strong_count() > 0);
        shared.members.borrow_mut().push(Rc::downgrade(&member));
        qt.stage.set_undo_stack(Some(member));
        if shared.is_clean() && !qt.stage.is_clean() {
            shared.link.reset_clean();
        }
        Ok(true)
    })
}

fn with_stack(key: usize, access: impl FnOnce(&SharedStack)) {
    call_and_log(|| {
        if let Some(shared) = SharedStack::find(key) {
            access(&shared);
        }
        Ok(())
    })
}

pub fn handle_stack_index_changed(key: usize) {
    with_stack(key, |shared| {
        shared.clean_index.set(shared.link.clean_index());
        shared.find_misplaced_steps().iter().for_each(Step::discard);
        shared.get_stages().iter().for_each(Stage::request_frame);
        shared.run_tasks();
        // Once the command that made them has been redone, misplaced steps are next, and a redo deletes each.
        let misplaced_count = shared.find_misplaced_steps().len();
        if usize::try_from(shared.link.count() - shared.link.index()) == Ok(misplaced_count) {
            for _ in 0..misplaced_count {
                shared.link.redo().expect("an obsolete step runs no code of the app");
            }
        }
    });
}

/// The app's call of `setClean` says that all documents on the stack have been saved.
pub fn handle_stack_clean_changed(key: usize) {
    with_stack(key, |shared| {
        let has_moved = shared.clean_index.replace(shared.link.clean_index()) != shared.link.clean_index();
        if has_moved && shared.is_clean() && shared.link.count() > 0 {
            shared.get_stages().iter().for_each(Stage::mark_clean);
        }
    });
}

pub fn handle_stack_destroyed(key: usize) {
    with_stack(key, |shared| {
        STACKS.with_borrow_mut(|stacks| stacks.remove(&key));
        shared.run_tasks();
        shared.get_stages().iter().for_each(|stage| stage.set_undo_stack(None));
    });
}

pub fn run_stack_tasks(key: usize) {
    with_stack(key, SharedStack::run_tasks);
}

pub fn is_step_obsolete(command: &UndoStep) -> bool {
    command.step.is_obsolete()
}

pub fn apply_step(command: &UndoStep, is_undo: bool) {
    // The app may clear the stack from a callback, and with it the command that is running.
    let step = command.step.clone();
    let shared = command.shared.clone();
    let id = command.id;
    if step.is_obsolete() || step.is_undone() == is_undo {
        return;
    }
    shared.run(|| {
        call_on_stage(id, |_| {
            let result = if is_undo { step.undo() } else { step.redo() };
            match &mut *shared.outcome.borrow_mut() {
                Some(outcome @ Ok(())) => *outcome = result,
                _ => result?,
            }
            Ok(())
        })
    });
}

pub fn add_entry_step(entry: &mut StackEntry, command: &UndoStep) {
    entry.steps.push(command.step.clone());
}

pub fn add_entry_app_command(entry: &mut StackEntry) {
    entry.has_app_command = true;
}
