//! Events, interactors, tools and recordings.

pub mod attachment;
pub mod call_data;
pub mod definitions;
pub mod event_data;
pub mod playback;
pub mod recorder;
pub mod translator;
