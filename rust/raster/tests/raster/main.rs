//! Draws pictures that are lists of calls, without a scene.

mod edge_cases;
mod fidelity;
mod fixtures;
mod repaint;
mod surface;
mod svg;
mod svg_visibility;
