//! The data behind the `Inspector` panel.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use relais_interaction::{
    CandidateTrace, EventClass, Explanation, Interactor, Name, Registration, RoutingResult, Taker,
};
use relais_stage::{Result, View};
use serde::Serialize;

const MAX_EVENT_COUNT: usize = 200;
/// A stage may have an interactor on each of thousands of nodes.
const MAX_LISTED_COUNT: usize = 50;

/// Records how a view routes its events, until it is dropped. Meanwhile each event visits every interactor.
pub struct Inspection {
    view: View,
    events: Rc<RefCell<VecDeque<EventRecord>>>,
    _registration: Registration,
}

/// One event, or a run of moves that were routed alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EventRecord {
    /// The number of the record, starting at 1.
    pub serial: u64,
    /// A description of the event, or of the last one in the run.
    pub event: String,
    /// The number of events that it represents.
    pub count: u64,
    /// The interactor that took it, `legacy`, or `None` if it was not taken.
    pub taker: Option<String>,
    /// The result for each interactor, those that came closest to taking it first.
    pub verdicts: Vec<VerdictRecord>,
    /// The number of interactors that `verdicts` omits.
    pub unlisted: usize,
    #[serde(skip)]
    is_move: bool,
}

/// Why one interactor did or did not take an event.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VerdictRecord {
    /// Its name, and its node's.
    pub interactor: String,
    /// The state that it was in.
    pub state: String,
    /// Whether it took the event.
    pub took: bool,
    /// What it did, or why it did not.
    pub why: String,
}

/// The state of one interactor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InteractorRecord {
    /// Its name, and its node's.
    pub name: String,
    /// Its current state.
    pub state: String,
    /// Whether it has captured a pointer.
    pub captor: bool,
    /// Whether it grabs the view's input in a `GRAB_INPUT` or `PREFER_INPUT` state.
    pub holder: bool,
    /// Whether it takes part in routing.
    pub enabled: bool,
}

/// Everything that an inspector shows, at one point in time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Snapshot {
    /// The recent events, oldest first.
    pub events: Vec<EventRecord>,
    /// The view's interactors, captors and the holder first.
    pub interactors: Vec<InteractorRecord>,
    /// The number of interactors that `interactors` omits.
    pub unlisted: usize,
    /// The stage's clock.
    pub version: u64,
    /// The kind and the version of each selected graphic.
    pub selected: Vec<(String, u64)>,
    /// The number of graphics in the scene, including tool handles.
    pub graphics: usize,
    /// The number of frames that the view has presented.
    pub frames: u64,
    /// The number of pixels that it has drawn for them.
    pub pixels_drawn: u64,
    /// The number of pixels in the view.
    pub pixels: u64,
}

impl Inspection {
    /// Starts to record.
    pub fn new(view: &View) -> Result<Self> {
        let events = Rc::<RefCell<VecDeque<EventRecord>>>::default();
        let log = events.clone();
        let _registration = view.dispatcher().scope().on_explanation(move |explanation| {
            append_record(&mut log.borrow_mut(), create_record(explanation));
            Ok(())
        })?;
        Ok(Self { view: view.clone(), events, _registration })
    }

    /// The view that it records.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Discards the recorded events.
    pub fn clear(&self) {
        self.events.borrow_mut().clear();
    }

    /// The current state, with the events whose serial is at least `first`.
    pub fn snapshot(&self, first: u64) -> Result<Snapshot> {
        let stage = self.view.stage()?;
        let dispatcher = self.view.dispatcher();
        let counters = self.view.counters()?;
        let mut interactors = dispatcher.interactors();
        let grab_owner = dispatcher.grab_owner().map(|interactor| interactor.id());
        interactors.sort_by_cached_key(|interactor| {
            !(Some(interactor.id()) == grab_owner || interactor.is_in_gesture() == Ok(true))
        });
        let describe = |interactor: &Interactor| -> Result<_> {
            Ok(InteractorRecord {
                name: format_name(
                    &interactor.name()?,
                    interactor.node()?.map(|node| node.name()).transpose()?.as_ref(),
                ),
                state: interactor.state()?.to_string(),
                captor: interactor.is_in_gesture()?,
                holder: Some(interactor.id()) == grab_owner,
                enabled: interactor.is_enabled()?,
            })
        };
        let selection = stage.selection();
        let selected = selection.iter().take(MAX_LISTED_COUNT).map(|item| stage.graphic(item.graphic));
        let selected = selected.map(|graphic| Ok((format!("{:?}", graphic.kind()?), graphic.version()?)));
        Ok(Snapshot {
            events: self.events.borrow().iter().filter(|event| event.serial >= first).cloned().collect(),
            interactors: interactors.iter().take(MAX_LISTED_COUNT).map(describe).collect::<Result<_>>()?,
            unlisted: interactors.len().saturating_sub(MAX_LISTED_COUNT),
            version: stage.version()?,
            selected: selected.collect::<Result<_>>()?,
            graphics: stage.with_scene(|scene| Ok(scene.graphic_count()))?,
            frames: counters.frames,
            pixels_drawn: counters.pixels_drawn,
            pixels: (self.view.size() * self.view.pixel_ratio()).ceil().area() as u64,
        })
    }
}

fn format_name(name: &Name, node: Option<&Name>) -> String {
    node.filter(|node| !node.as_str().is_empty()).map_or_else(|| name.to_string(), |node| format!("{name} on {node}"))
}

fn create_record(explanation: &Explanation) -> EventRecord {
    let mut candidates: Vec<&CandidateTrace> =
        explanation.attempts.last().into_iter().flat_map(|attempt| &attempt.candidate_traces).collect();
    candidates.sort_by_key(|candidate| match candidate.result {
        RoutingResult::Took { .. } => 0,
        RoutingResult::Rejected(_) | RoutingResult::Outranked => 1,
        RoutingResult::NoVariant => 3,
        _ => 2,
    });
    let describe = |candidate: &&CandidateTrace| VerdictRecord {
        interactor: format_name(&candidate.name, candidate.node.as_ref()),
        state: candidate.state.to_string(),
        took: matches!(candidate.result, RoutingResult::Took { .. }),
        why: candidate.result.to_string(),
    };
    let verdicts: Vec<_> = candidates.iter().take(MAX_LISTED_COUNT).map(describe).collect();
    let taker = match explanation.outcome.taker {
        Taker::Nobody => None,
        Taker::Fallback => Some("legacy".into()),
        Taker::Interactor(_) => Some(verdicts.first().map(|verdict| verdict.interactor.clone()).unwrap_or_default()),
    };
    let event = &explanation.event;
    let unlisted = candidates.len() - verdicts.len();
    let is_move = event.class == EventClass::MOVE;
    EventRecord { serial: 1, event: event.to_string(), count: 1, taker, verdicts, unlisted, is_move }
}

fn append_record(events: &mut VecDeque<EventRecord>, mut new: EventRecord) {
    if let Some(last) = events.back_mut() {
        if last.is_move && new.is_move && (&last.taker, &last.verdicts) == (&new.taker, &new.verdicts) {
            last.event = new.event;
            last.count += 1;
            return;
        }
        new.serial = last.serial + 1;
    }
    if events.len() == MAX_EVENT_COUNT {
        events.pop_front();
    }
    events.push_back(new);
}
