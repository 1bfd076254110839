//! Scripted gestures for each stock tool, and the history that they write.

mod draw;
mod fixture;
mod history;
mod navigate;
mod options;
mod random_input;
mod select;
