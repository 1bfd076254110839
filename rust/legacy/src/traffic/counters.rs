//! The running counters of one view. Their size depends on the kinds of event, not on the length of the run.

use std::collections::BTreeMap;
use std::rc::Rc;

use relais_interaction::Event;

use crate::{Disagreement, LegacyEvent, LegacyTraffic, MigrationStage, Side, Signature, ViewTraffic};

#[derive(Default)]
pub(crate) struct TrafficCounters {
    input_event_count: u64,
    legacy_event_count: u64,
    legacy_counts: BTreeMap<LegacyKey, u64>,
    /// The key is the event description, the side that took the event, and the tool.
    disagreements: BTreeMap<(String, Side, Option<Rc<str>>), Disagreement>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LegacyKey {
    signature: Signature,
    id: Option<i32>,
    taken: bool,
    tool: Option<Rc<str>>,
}

impl TrafficCounters {
    pub(crate) fn count_input_event(&mut self) {
        self.input_event_count += 1;
    }

    pub(crate) fn count_legacy_event(
        &mut self,
        signature: Signature,
        id: Option<i32>,
        taken: bool,
        takers: &[Rc<str>],
    ) {
        self.legacy_event_count += 1;
        let mut increment =
            |tool| *self.legacy_counts.entry(LegacyKey { signature, id, taken, tool }).or_default() += 1;
        if taken && !takers.is_empty() {
            takers.iter().cloned().map(Some).for_each(increment);
        } else {
            increment(None);
        }
    }

    /// Counts an event that `only` one side took in the `Shadow` stage.
    pub(crate) fn count_disagreement(&mut self, event: &Event, only: Side, tool: Option<Rc<str>>, ported: bool) {
        let description = match LegacyEvent::from_event(event) {
            Some(legacy_event) => legacy_event.signature().to_string(),
            None => event.class.to_string(),
        };
        let entry = self.disagreements.entry((description, only, tool));
        let row = entry.or_insert_with_key(|(description, _, tool)| Disagreement {
            event: description.clone(),
            only,
            tool: tool.as_deref().map(String::from),
            ported,
            count: 0,
            first_event: self.input_event_count,
            first_position: event.position.into(),
        });
        row.count += 1;
        row.ported |= ported;
    }

    pub(crate) fn create_report(&self, view: String, stage: MigrationStage) -> ViewTraffic {
        let legacy = self.legacy_counts.iter().map(|(&LegacyKey { signature, id, taken, ref tool }, &count)| {
            LegacyTraffic { signature, id, taken, tool: tool.as_deref().map(String::from), count }
        });
        let mut shadow: Vec<_> = self.disagreements.values().cloned().collect();
        shadow.sort_by_key(|row| row.first_event);
        ViewTraffic {
            view,
            stage,
            events: self.input_event_count,
            reached: self.legacy_event_count,
            legacy: legacy.collect(),
            shadow,
        }
    }
}
