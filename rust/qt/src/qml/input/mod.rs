//! Events, interactors, tools and recordings.

pub mod interactor;
pub mod observer;
pub mod recording;
pub mod tools;
