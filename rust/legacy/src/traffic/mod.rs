//! Counts the events that still reach the legacy system.

mod counters;
mod json;
mod tables;

use serde::{Deserialize, Serialize};

pub(crate) use self::counters::TrafficCounters;
use crate::{Migration, MigrationStage, Signature};

/// The events that reached the legacy system in one run. It formats as tables that rank the tools to port.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrafficReport {
    /// The traffic of each view.
    pub views: Vec<ViewTraffic>,
}

/// The events that reached the legacy system in one view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewTraffic {
    /// The view's name.
    pub view: String,
    /// Its stage when the report was made.
    pub stage: MigrationStage,
    /// The input events of the view, whichever side received them.
    pub events: u64,
    /// The events that were passed to the legacy side.
    pub reached: u64,
    /// Those events by kind and taker. One that two tools took counts for both.
    pub legacy: Vec<LegacyTraffic>,
    /// The events that only one side took in the `Shadow` stage.
    pub shadow: Vec<Disagreement>,
}

/// The events of one kind that one legacy tool took, or that none did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LegacyTraffic {
    /// The kind of event.
    #[serde(flatten)]
    pub signature: Signature,
    /// Its ID, if it went to a [`GlobalInteraction`](crate::GlobalInteraction) that describes it.
    pub id: Option<i32>,
    /// Whether the legacy side took it.
    pub taken: bool,
    /// The tool that took it, where that is known.
    pub tool: Option<String>,
    /// The number of events.
    pub count: u64,
}

/// One of the two systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The legacy handler.
    Legacy,
    /// The interactors.
    New,
}

/// The events of one kind that only one side took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Disagreement {
    /// A description of the kind of event.
    pub event: String,
    /// The side that took it.
    pub only: Side,
    /// The tool that took it, where that is known.
    pub tool: Option<String>,
    /// Whether the view has an interactor of that name. If not, the tool has not been ported yet.
    pub ported: bool,
    /// The number of events.
    pub count: u64,
    /// The number of the first such event among the view's, counting from 1.
    pub first_event: u64,
    /// The display position of that event. A non-finite coordinate is stored as `null`, and read as NaN.
    #[serde(deserialize_with = "json::deserialize_position")]
    pub first_position: (f64, f64),
}

impl TrafficReport {
    /// The traffic of these views so far.
    pub fn of<'a>(views: impl IntoIterator<Item = &'a Migration>) -> Self {
        Self { views: views.into_iter().map(Migration::traffic).collect() }
    }
}
