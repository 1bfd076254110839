//! Shapes from rows, the layers list, trackers and inspections.

mod panels;
mod random_edits;
mod shapes;
mod table;
