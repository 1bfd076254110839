//! Tests are named after the rules in docs/dispatch.md.

mod allocation;
mod cancelling;
mod explain;
mod files;
mod fixture;
mod handover;
mod input;
mod lifetimes;
mod random_reentrancy;
mod reentry;
mod reference;
mod routing;
mod touch;
mod validation;
mod views;
