//! Events, interactors, tools and recordings.

pub mod builders;
pub mod dispatch;
pub mod event;
pub mod interactor;
pub mod pattern;
pub mod recording;
