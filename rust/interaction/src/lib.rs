//! State-machine interaction for Relais: events, patterns, configs and dispatch. It depends on no scene and no toolkit.
//!
//! An [`Interactor`] runs a [`Pattern`], whose variants a [`Config`] binds to keys and buttons. It belongs to a [`Node`]
//! of a [`DataStorage`], and each view's [`Dispatcher`] routes events to it. An event is taken by at most one
//! interactor, and every gesture ends exactly once, by its release or by a cancel.
//!
//! ```
//! use relais_interaction::{Buttons, Config, DataStorage, Dispatcher, Event, EventClass, Pattern};
//!
//! let pattern = Pattern::builder("Mark")
//!     .start_state("idle")
//!     .on(EventClass::PRESS, "Click", "idle").action("mark")
//!     .build()?;
//! let config = Config::builder("MarkConfig").bind("Click", EventClass::PRESS).button(Buttons::LEFT).build()?;
//!
//! let storage = DataStorage::new();
//! let view = Dispatcher::new(&storage)?;
//! let node = storage.add_node("landmarks")?;
//! node.set_interactor(&pattern, &config)?.try_on_action("mark", |event| {
//!     Ok(event.node().ok_or("no node")?.set_property("x", event.position.x)?)
//! })?;
//!
//! assert!(view.dispatch(Event::press(Buttons::LEFT, (3.0, 4.0))).is_taken());
//! assert_eq!(node.property("x")?, Some(3.0.into()));
//! # Ok::<(), relais_interaction::Error>(())
//! ```
//!
//! Handles belong to the thread that made them. A callback may call any API, remove its node, view or storage,
//! fail, panic, or run a modal loop.

mod config;
mod dispatch;
mod error;
mod event;
mod handles;
mod hooks;
mod input;
mod name;
mod pattern;
mod registry;
mod report;
mod table_cache;
mod validation;

pub use config::{Binding, Config, ConfigBuilder, Signature, Variant};
pub use dispatch::explain::{Attempt, CandidateTrace, Explanation, RejectionReason, RoutingResult};
pub use dispatch::observe::{Input, Observed, Origin, Scope};
pub use dispatch::queue::{MAX_NESTING, MAX_POSTED};
pub use error::Error;
pub use event::*;
pub use handles::{Context, DataStorage, Dispatcher, Interactor, Node, Opaque, Value};
pub use hooks::{
    Cursor, Fallback, GestureInfo, GestureResult, Handover, Host, NodeEdit, Outcome, Routing, StorageListener, Taker,
};
pub use input::{InputFilter, PhysicalKey};
pub use kurbo::{Point, Vec2};
pub use name::Name;
pub use pattern::{
    Action, Condition, GraphFormat, OVER_NODE, Pattern, PatternBuilder, State, StateMode, Transition, Trigger,
};
pub use registry::ids::{HandleId, InteractorId, NodeId, StorageId, ViewId};
pub use registry::reporting::set_report_sink;
/// The name of the result of [`Scope::observe`] and [`Interactor::rebind`] in the manual and in C++.
pub use relais_base::Subscription as Registration;
pub use relais_base::{CallbackError, CallbackResult, LoadError, Location};
pub use report::{Report, Severity};
pub use validation::{check_config, check_pattern};
