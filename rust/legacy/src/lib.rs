//! The layer that lets an application replace its `GlobalInteraction` one tool at a time.
//!
//! - [`Migration`] is the legacy side of one view. It converts the input that no interactor takes to [`LegacyEvent`]s,
//!   and holds the view's [`MigrationStage`], its rolled-back tools and its traffic counters.
//! - [`GlobalInteraction`] and [`LegacyMachine`] run MITK 2013's `StateMachine.xml`, for applications that do not keep
//!   their own implementation.
//! - [`convert`] writes a pattern and a config for a legacy machine, and [`LegacyMachine::adapt`] lets that pattern
//!   call the legacy `executeAction` switch.
//! - [`verify`] checks a port in all reachable states, and [`compare`] checks ports on a recording.

mod behavior;
pub mod codes;
mod compare;
mod convert;
mod event;
mod global;
mod machine;
mod migration;
mod naming;
mod pairing;
mod traffic;
mod verify;

pub use behavior::{
    Action, Behavior, EventDescription, EventTable, MachineDefinition, Parameter, ParameterKind, State, Transition,
    Warning,
};
pub use compare::{Comparison, Divergence, Repair, RepairKind, compare};
pub use convert::{ACTION_PARAM, Conversion, EVENT_PARAM, Note, NoteKind, convert};
pub use event::{LegacyEvent, Signature, StateEvent};
pub use global::{Delivery, GlobalInteraction, NotificationPolicy};
pub use machine::{LegacyMachine, MAX_NESTING};
pub use migration::{Migration, MigrationStage, ROLLBACK_VARIABLE};
pub use naming::{HeaderNames, create_file_stems};
pub use pairing::{Guard, Hints, Port, Response};
pub use traffic::{Disagreement, LegacyTraffic, Side, TrafficReport, ViewTraffic};
pub use verify::{Difference, Step, Verification, verify, verify_all};
