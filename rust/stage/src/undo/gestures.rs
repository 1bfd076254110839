//! Steps that the user makes: gestures and grabs.
//!
//! A gesture or a grab has an open scope only while its interactor's actions run. A cancel therefore reverts neither
//! what the app nor what another finger has done in the meantime.
//!
//! Edits that conflict must be reverted in the reverse of their order. So whenever an interactor's actions start or
//! stop, such edits are moved into one list.

use relais_interaction::{GestureResult, Interactor, InteractorId};

use super::commit::CommitMode;
use super::entry::Entries;
use super::scopes::{PendingStep, ScopeOwner, ScopeState};
use crate::{HistoryAccess, Result, Stage};

/// An interactor's gesture, or its grab with all the gestures in it.
#[derive(Default)]
pub(super) struct Session {
    interactor: InteractorId,
    /// The edits from before the current gesture.
    earlier: PendingStep,
    /// The edits of the current gesture. They move into a scope while the interactor's actions run.
    current: PendingStep,
    is_in_gesture: bool,
    /// Whether the gesture that has just ended is to be rolled back.
    has_failed: bool,
    is_cancelled: bool,
    /// How many of its transitions are running, since an action may feed its own interactor.
    running_count: u32,
}

impl Session {
    pub fn has_edits(&self) -> bool {
        !self.earlier.entries.is_empty() || !self.current.entries.is_empty()
    }

    fn take_entries(&mut self) -> Entries {
        let mut entries = std::mem::take(&mut self.earlier.entries);
        entries.append(std::mem::take(&mut self.current.entries));
        entries
    }

    fn get_entry_lists(&self) -> [&Entries; 2] {
        [&self.earlier.entries, &self.current.entries]
    }
}

impl ScopeState {
    fn find_session(&mut self, interactor: InteractorId) -> Option<&mut Session> {
        self.sessions.iter_mut().find(|session| session.interactor == interactor)
    }
}

impl Stage {
    /// Reverts what `interactor` has edited in its gesture or grab so far, as an action on Escape should. Returns
    /// whether there was anything.
    pub fn roll_back(&self, interactor: InteractorId) -> Result<bool> {
        self.move_sessions_into_later_scopes()?;
        let entries = self.rearrange_scopes(|state| {
            let Some(session) = state.find_session(interactor) else { return Entries::default() };
            let mut entries = session.take_entries();
            if let Some(index) = state.find_scope(ScopeOwner::Interactor(interactor)) {
                entries.append(state.take_entries_from(index));
            }
            entries
        })?;
        let has_edits = !entries.is_empty();
        self.check(self.roll_back_entries(entries));
        Ok(has_edits)
    }

    /// Moves the edits of each unfinished gesture that `pending` builds on to the start of `pending`. The gesture would
    /// otherwise become a later step, or be rolled back, with old values that `pending` has replaced.
    pub(super) fn absorb_conflicting_sessions(&self, pending: &mut PendingStep) {
        self.with_scopes(|state| self.absorb_sessions(state.sessions.iter_mut(), &mut pending.entries));
    }

    /// Moves the edits of each of `sessions` that conflicts with `later` to the start of `later`.
    fn absorb_sessions<'a>(&self, sessions: impl DoubleEndedIterator<Item = &'a mut Session>, later: &mut Entries) {
        for session in sessions.rev() {
            if session.get_entry_lists().iter().any(|earlier| self.are_conflicting(earlier, later)) {
                let mut entries = session.take_entries();
                entries.append(std::mem::take(later));
                *later = entries;
            }
        }
    }

    /// Lets each open scope absorb the sessions that it builds on. Call it before a session edits or ends.
    fn move_sessions_into_later_scopes(&self) -> Result {
        let is_waiting = |session: &Session| session.running_count == 0 && session.has_edits();
        if !self.with_scopes(|state| !state.open.is_empty() && state.sessions.iter().any(is_waiting)) {
            return Ok(());
        }
        self.with_stored_entries(|ScopeState { open, sessions }| {
            for (_, pending) in open {
                self.absorb_sessions(sessions.iter_mut().filter(|session| is_waiting(session)), &mut pending.entries);
            }
        })
    }

    /// Call it after the actions of `interactor`. Its session absorbs the other sessions that it builds on, and then
    /// joins the innermost scope if it builds on an open one.
    fn merge_session_with_earlier_edits(&self, interactor: InteractorId) -> Result {
        let is_target = |session: &Session| session.interactor == interactor && session.running_count == 0;
        let may_conflict = |state: &mut ScopeState| {
            (!state.open.is_empty() || state.sessions.len() > 1)
                && state.sessions.iter().any(|session| is_target(session) && session.has_edits())
        };
        if !self.with_scopes(may_conflict) {
            return Ok(());
        }
        self.with_stored_entries(|ScopeState { open, sessions }| {
            let Some(index) = sessions.iter().position(is_target) else { return };
            let mut session = sessions.remove(index);
            let is_built_on = |other: &Session, session: &Session| {
                other.get_entry_lists().iter().any(|earlier| self.are_conflicting(earlier, &session.current.entries))
            };
            for other in sessions.iter_mut().filter(|other| other.running_count == 0) {
                if is_built_on(other, &session) {
                    session.earlier.entries.append(other.take_entries());
                }
            }
            let joins_scope = sessions.iter().any(|other| is_built_on(other, &session))
                || open.iter().any(|(_, pending)| self.are_conflicting(&pending.entries, &session.current.entries));
            if joins_scope && let Some((_, pending)) = open.iter_mut().rev().nth(1) {
                pending.entries.append(session.take_entries());
            }
            sessions.insert(index, session);
        })
    }

    /// Runs `access` with all recorded edits stored in their scopes, and with the scene not borrowed. The last of the
    /// open scopes is a temporary one, which must stay empty.
    fn with_stored_entries(&self, access: impl FnOnce(&mut ScopeState)) -> Result {
        let scope = self.open_transaction_scope(PendingStep::default())?;
        self.with_scopes(access);
        self.take_scope(scope).map(drop)
    }

    /// Cancels every gesture and grab, and returns whether there were edits to roll back.
    pub(crate) fn cancel_gestures(&self) -> Result<bool> {
        let interactors: Vec<_> =
            self.with_scopes(|state| state.sessions.iter().map(|session| session.interactor).collect());
        let mut has_edits = false;
        for id in interactors.into_iter().rev() {
            has_edits |= self.roll_back(id)?;
            if let Ok(interactor) = Interactor::from_id(id) {
                interactor.reset()?;
            }
        }
        Ok(has_edits)
    }

    fn begin_session(&self, interactor: InteractorId) {
        if self.with_scopes(|state| state.find_session(interactor).is_none()) {
            self.prepare_baseline();
            let earlier = PendingStep { selection: Some(self.selection()), ..PendingStep::default() };
            self.with_scopes(|state| state.sessions.push(Session { interactor, earlier, ..Session::default() }));
        }
    }

    pub(crate) fn begin_gesture(&self, interactor: InteractorId) {
        self.begin_session(interactor);
        self.with_scopes(|state| {
            if let Some(session) = state.find_session(interactor) {
                session.is_in_gesture = true;
            }
        });
    }

    pub(crate) fn end_gesture(&self, interactor: InteractorId, result: GestureResult) -> Result {
        self.move_sessions_into_later_scopes()?;
        self.update_session(interactor, |session| {
            session.is_in_gesture = false;
            session.has_failed = result == GestureResult::RollBack;
        })
    }

    pub(crate) fn begin_actions(&self, interactor: InteractorId, is_grab: bool) -> Result {
        self.open_deferred_scope();
        self.notify_history_access(HistoryAccess::Record);
        if is_grab {
            self.begin_session(interactor);
            return self.open_interactor_scope(interactor);
        }
        self.0.history.scopes.deferred_interactor.set(Some(interactor));
        Ok(())
    }

    /// Opens the scope of the interactor whose actions are running, if that has been deferred.
    #[inline]
    pub(crate) fn open_deferred_scope(&self) {
        if let Some(interactor) = self.0.history.scopes.deferred_interactor.take() {
            self.check(self.open_interactor_scope(interactor));
        }
    }

    fn open_interactor_scope(&self, interactor: InteractorId) -> Result {
        self.move_sessions_into_later_scopes()?;
        self.rearrange_scopes(|state| {
            let Some(session) = state.find_session(interactor) else { return };
            session.running_count += 1;
            if session.running_count == 1 {
                let pending = std::mem::take(&mut session.current);
                state.open.push((ScopeOwner::Interactor(interactor), pending));
            }
        })
    }

    pub(crate) fn end_actions(&self, interactor: InteractorId, cancels: bool) -> Result {
        self.notify_history_access(HistoryAccess::Record);
        if self.0.history.scopes.deferred_interactor.take().is_some() {
            return Ok(());
        }
        self.rearrange_scopes(|state| {
            let session = state.find_session(interactor)?;
            session.running_count = session.running_count.checked_sub(1)?;
            if session.running_count == 0 {
                let (_, pending) = state.open.remove(state.find_scope(ScopeOwner::Interactor(interactor))?);
                state.find_session(interactor)?.current = pending;
            }
            Some(())
        })?;
        self.merge_session_with_earlier_edits(interactor)?;
        self.update_session(interactor, |session| session.is_cancelled |= cancels)
    }

    pub(crate) fn lose_grab(&self, interactor: InteractorId, cancels: bool) -> Result {
        self.move_sessions_into_later_scopes()?;
        self.update_session(interactor, |session| session.is_cancelled |= cancels)
    }

    /// Applies `update` to the session of `interactor`, and then finishes its gesture or all of it if that has ended.
    fn update_session(&self, interactor: InteractorId, update: impl FnOnce(&mut Session)) -> Result {
        let outcome = self.with_scopes(|state| {
            let index = state.sessions.iter().position(|session| session.interactor == interactor)?;
            let session = &mut state.sessions[index];
            update(session);
            if session.running_count > 0 || session.is_in_gesture {
                return None;
            }
            let mut current = std::mem::take(&mut session.current);
            let failed = std::mem::take(&mut session.has_failed).then(|| std::mem::take(&mut current.entries));
            session.earlier.append(current);
            let is_grabbing = Interactor::from_id(interactor).and_then(|handle| handle.is_grabbing()).unwrap_or(false);
            session.is_cancelled = (session.is_cancelled || failed.is_some()) && !is_grabbing;
            Some((failed, (!is_grabbing).then(|| state.sessions.remove(index))))
        });
        let Some((failed, ended)) = outcome else { return Ok(()) };
        if let Some(entries) = failed {
            self.check(self.roll_back_entries(entries));
        }
        let Some(Session { earlier: mut pending, is_cancelled, .. }) = ended else { return Ok(()) };
        if is_cancelled {
            return self.roll_back_entries(pending.entries);
        }
        if pending.entries.is_empty() {
            return Ok(());
        }
        if pending.label.is_empty() {
            pending.label =
                Interactor::from_id(interactor).and_then(|handle| handle.name()).unwrap_or_default().to_string();
        }
        let outermost = self.rearrange_scopes(|state| state.append_below(state.open.len(), pending))?;
        outermost.map_or(Ok(()), |pending| self.commit_step(pending, CommitMode::NewStep))
    }
}
