//! The search for the taker of an event: the capture owner, the grab owner, or the best-ranked member of a matching
//! bucket.
//!
//! One test of each bucket determines whether its members could take the event. Buckets that need `overNode` are never
//! read: their candidates come from the pick. The candidates are copied before any condition runs.

use std::cmp::Reverse;

use super::capture::Capture;
use super::jobs::Job;
use super::offer::{Offer, Role, Router};
use crate::registry::DispatchState;
use crate::registry::index::{GroupId, IndexId, Rank};
use crate::{Event, EventClass, GestureResult, InteractorId, NodeId, Outcome, StateMode, Taker, ViewId};

/// Idle buffers, which are reused so that dispatch allocates nothing once they have grown.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a router takes a box without copying the buffers")]
pub(crate) struct BufferPool(Vec<Box<SearchBuffers>>);

impl BufferPool {
    fn take_buffers(&mut self) -> Box<SearchBuffers> {
        self.0.pop().unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct SearchBuffers {
    /// The group and state index of each bucket whose members are candidates at any pointer position.
    matching_buckets: Vec<(GroupId, usize)>,
    candidates: Vec<Candidate>,
    /// Nearest first.
    picked_nodes: Vec<NodeId>,
    /// The same nodes sorted by id, for the binary search of `overNode`.
    sorted_picked_nodes: Vec<NodeId>,
}

#[derive(Default)]
struct MatchSummary {
    member_count: usize,
    needs_pick: bool,
    has_conditions: bool,
}

#[derive(Clone, Copy)]
struct Candidate {
    layer: Reverse<i32>,
    /// The node's index in the pick, or `u32::MAX`.
    pick_index: u32,
    serial: u64,
    id: InteractorId,
}

impl Candidate {
    fn new(rank: Rank, id: InteractorId) -> Self {
        Self { layer: rank.layer, pick_index: u32::MAX, serial: rank.serial, id }
    }

    fn sort_key(&self) -> (Reverse<i32>, u32, u64) {
        (self.layer, self.pick_index, self.serial)
    }
}

/// The result of routing among the interactors.
#[derive(Clone, Copy, Default)]
pub(super) struct RouteResult {
    pub taker: Option<InteractorId>,
    /// A capture or a grab keeps the event from all other receivers.
    pub is_exclusive: bool,
    /// The event is a touch that is captured as a whole, so it is not split.
    pub is_whole_touch_captured: bool,
}

impl RouteResult {
    /// The outcome if neither the fallback nor the host receives the event.
    pub fn to_outcome(self) -> Outcome {
        Outcome { taker: self.taker.map_or(Taker::Nobody, Taker::Interactor), ..Outcome::default() }
    }
}

impl Router<'_> {
    #[inline]
    pub fn route_event(&mut self) -> RouteResult {
        let event = self.original_event;
        let result = self.route_once(event);
        if result.taker.is_none() && event.class == EventClass::DOUBLE_CLICK {
            return self.route_once(&Event { class: EventClass::PRESS, ..event.clone() });
        }
        result
    }

    #[inline]
    fn route_once(&mut self, event: &Event) -> RouteResult {
        let roles = self.registry.with_state(|state| {
            let view = state.views.get(self.view)?;
            let grab = view.grab_owner.and_then(|id| Some((id, state.get_pattern_state(id, view)?.mode)));
            Some((view.captures.find_for_event(event), grab))
        });
        let Some((capture, grab)) = roles else { return RouteResult::default() };
        if let Some(capture) = capture {
            self.begin_attempt(event, Some(capture.owner));
            let taker = self.route_to_capture_owner(event, capture).then_some(capture.owner);
            return RouteResult {
                taker,
                is_exclusive: true,
                is_whole_touch_captured: event.class == EventClass::TOUCH,
            };
        }
        self.begin_attempt(event, None);
        let mut offer = Offer::new(event, Role::Candidate);
        if let Some((grab_owner, mode)) = grab {
            let is_exclusive = mode == StateMode::GrabInput;
            let is_taken = self.offer_event(grab_owner, &mut offer);
            if is_taken || is_exclusive {
                return RouteResult { taker: is_taken.then_some(grab_owner), is_exclusive, ..RouteResult::default() };
            }
        }
        RouteResult { taker: self.find_taker(&mut offer, grab.map(|(id, _)| id)), ..RouteResult::default() }
    }

    #[inline]
    fn route_to_capture_owner(&mut self, event: &Event, capture: Capture) -> bool {
        let view = self.view;
        let is_release =
            event.class == EventClass::RELEASE || (event.class == EventClass::TOUCH && event.buttons.is_empty());
        // The capture ends before the release's actions run, so a dialog that they open finds nothing to cancel.
        let prepared = self.registry.with_state(|state| {
            let ended_gesture =
                if is_release && event.buttons.is_empty() { state.end_capture(view, capture.pointer) } else { None };
            let jobs = &mut state.interactors[capture.owner].jobs;
            if !jobs.is_in_transition() {
                return Some(ended_gesture);
            }
            if is_release {
                jobs.push(Job::Release { view, event: Box::new(event.clone()), capture, ended_gesture });
            }
            None
        });
        let Some(ended_gesture) = prepared else { return false };
        let is_taken = self.offer_to_capture_owner(event, capture);
        if let Some(gesture) = ended_gesture {
            self.registry.finish_gesture(gesture, GestureResult::Commit);
        }
        is_taken
    }

    /// `excluded` has already been offered the event.
    fn find_taker(&mut self, offer: &mut Offer<'_>, excluded: Option<InteractorId>) -> Option<InteractorId> {
        let (storage_index, tool_index) = self.registry.with_state(|state| {
            let tool_index =
                state.views.get(self.view).filter(|view| !view.tools.is_empty()).map(|view| view.tool_index);
            (state.get_view_storage(self.view).map(|storage| storage.index), tool_index)
        });
        let mut search_index =
            |index: Option<IndexId>, has_nodes| self.find_taker_in_index(index?, has_nodes, offer, excluded);
        search_index(storage_index, true).or_else(|| search_index(tool_index, false))
    }

    fn find_taker_in_index(
        &mut self,
        index: IndexId,
        has_nodes: bool,
        offer: &mut Offer<'_>,
        excluded: Option<InteractorId>,
    ) -> Option<InteractorId> {
        let Self { registry, view, .. } = *self;
        let summary = registry.with_state(|state| {
            let buffers = self.buffers.get_or_insert_with(|| state.buffer_pool.take_buffers());
            state.match_buckets(index, view, has_nodes, offer.event, buffers)
        });
        let needs_pick = has_nodes && (summary.needs_pick || summary.member_count > 1);
        if needs_pick {
            self.pick_nodes();
        } else if summary.member_count == 0 {
            return None;
        }
        let buffers = self.buffers.as_mut()?;
        registry.with_state(|state| {
            // Without conditions, no member after a bucket's first available one can receive the event.
            state.collect_candidates(index, view, !summary.has_conditions, excluded, buffers);
            if needs_pick {
                state.promote_picked_nodes(index, view, buffers);
            }
        });
        let mut candidate_index = 0;
        while let Some(&Candidate { id, .. }) = self.buffers.as_ref()?.candidates.get(candidate_index) {
            if Some(id) != excluded && self.offer_event(id, offer) {
                return Some(id);
            }
            candidate_index += 1;
        }
        None
    }

    /// Whether `node` is under the pointer, or for `None` whether any node is.
    pub fn is_over_node(&mut self, node: Option<NodeId>) -> bool {
        self.pick_nodes();
        let picked_nodes = self.buffers.as_ref().map_or(&[][..], |buffers| &buffers.sorted_picked_nodes);
        node.map_or(!picked_nodes.is_empty(), |node| picked_nodes.binary_search(&node).is_ok())
    }

    /// Calls the host's pick, at most once for each event.
    fn pick_nodes(&mut self) {
        if std::mem::replace(&mut self.has_picked, true) {
            return;
        }
        let Self { registry, original_event: event, .. } = *self;
        let (view, host) = registry.with_state(|state| {
            self.buffers.get_or_insert_with(|| state.buffer_pool.take_buffers());
            let view = state.resolve_view(self.view);
            let record = state.views.get(view).filter(|record| event.has_position() || record.is_pointer_inside);
            (view, record.and_then(|record| record.host.clone()))
        });
        let Some(SearchBuffers { picked_nodes, sorted_picked_nodes, .. }) = self.buffers.as_deref_mut() else { return };
        picked_nodes.clear();
        if let Some(host) = host
            && registry.try_call_hook(view, "picking", || host.pick(event.position, picked_nodes)).is_none()
        {
            picked_nodes.clear();
        }
        registry.with_state(|state| {
            picked_nodes.retain(|&node| state.nodes.get(node).is_some_and(|node| node.is_visible_in(view)))
        });
        sorted_picked_nodes.clone_from(picked_nodes);
        sorted_picked_nodes.sort_unstable();
    }
}

impl Drop for Router<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(buffers) = self.buffers.take() {
            self.registry.with_state(|state| state.buffer_pool.0.push(buffers));
        }
    }
}

impl DispatchState {
    /// Fills `buffers.matching_buckets`.
    #[inline]
    fn match_buckets(
        &self,
        index: IndexId,
        view: ViewId,
        has_nodes: bool,
        event: &Event,
        buffers: &mut SearchBuffers,
    ) -> MatchSummary {
        buffers.matching_buckets.clear();
        let mut summary = MatchSummary::default();
        let (Some(index), Some(view)) = (self.indexes.get(index), self.views.get(view)) else { return summary };
        for (group_id, group) in index.groups() {
            let variant = group.config().variant_of(event);
            for &state_index in group.occupied_states() {
                // Buckets follow the real states, so under shadow routing every bucket may match.
                let mut matches_anywhere = view.routing.is_shadow();
                summary.has_conditions |= matches_anywhere;
                group.pattern().states()[state_index].matching(event.class, variant).for_each(|transition| {
                    let needs_pick = has_nodes && transition.needs_node_under_pointer();
                    summary.needs_pick |= needs_pick;
                    summary.has_conditions |= !transition.conditions.is_empty();
                    matches_anywhere |= !needs_pick;
                });
                if matches_anywhere {
                    summary.member_count += group.get_bucket_size(state_index);
                    buffers.matching_buckets.push((group_id, state_index));
                }
            }
        }
        summary
    }

    /// Fills `buffers.candidates` in routing order. With `first_only`, each bucket gives its first available member.
    fn collect_candidates(
        &mut self,
        index: IndexId,
        view: ViewId,
        first_only: bool,
        excluded: Option<InteractorId>,
        buffers: &mut SearchBuffers,
    ) {
        let SearchBuffers { matching_buckets, candidates, .. } = buffers;
        candidates.clear();
        let mut is_sorted = matching_buckets.len() == 1;
        for &mut (group_id, state_index) in matching_buckets {
            // The pick may have removed the index or the group.
            let Some(interactor_index) = self.indexes.get_mut(index) else { return };
            interactor_index.sort_bucket(group_id, state_index);
            let Some(group) = self.indexes[index].get_group(group_id) else { continue };
            let mut members = group.get_bucket_members(state_index).map(|(rank, id)| Candidate::new(rank, id));
            if group.has_per_view_layers() {
                candidates.extend(members.filter_map(|member| self.create_candidate(member.id, view)));
                is_sorted = false;
            } else if first_only {
                candidates
                    .extend(members.find(|member| Some(member.id) != excluded && self.is_available(member.id, view)));
            } else {
                candidates.extend(members);
            }
        }
        if !is_sorted {
            candidates.sort_unstable_by_key(Candidate::sort_key);
        }
    }

    /// Puts the interactors of the picked nodes first in their layers, whether or not they were candidates.
    fn promote_picked_nodes(&self, index: IndexId, view: ViewId, buffers: &mut SearchBuffers) {
        let SearchBuffers { candidates, picked_nodes, .. } = buffers;
        let unpicked_count = candidates.len();
        for (pick_index, &node) in picked_nodes.iter().enumerate() {
            if let Some(id) = self.nodes.get(node).and_then(|node| node.interactor)
                && self.interactors[id].index_entry.is_some_and(|entry| entry.index() == index)
                && let Some(candidate) = self.create_candidate(id, view)
            {
                candidates.push(Candidate { pick_index: pick_index as u32, ..candidate });
            }
        }
        if candidates.len() > unpicked_count {
            candidates.sort_unstable_by_key(|candidate| (candidate.layer, candidate.serial, candidate.pick_index));
            candidates.dedup_by_key(|candidate| candidate.id);
            candidates.sort_unstable_by_key(Candidate::sort_key);
        }
    }

    fn create_candidate(&self, id: InteractorId, view: ViewId) -> Option<Candidate> {
        let record = self.interactors.get(id)?;
        let layer = if let Some(node) = record.node() { self.nodes.get(node)?.layer_in(view) } else { record.layer };
        Some(Candidate::new(Rank { layer: Reverse(layer), serial: record.serial }, id))
    }

    /// All interactors of `view`, in the routing order for a pointer that is over no node.
    pub fn list_ranked_interactors(&self, view: ViewId) -> Vec<InteractorId> {
        let mut candidates = Vec::new();
        for index in self.get_view_indexes(view) {
            let start = candidates.len();
            candidates.extend(self.indexes[index].members().filter_map(|id| self.create_candidate(id, view)));
            candidates[start..].sort_unstable_by_key(Candidate::sort_key);
        }
        candidates.into_iter().map(|candidate| candidate.id).collect()
    }
}
