//! Jumps, ledges, slides, wall runs, water, climbing and swinging.

mod climb;
mod fixtures;
mod host;
mod jumps;
mod kit;
mod ledges;
mod momentum;
#[path = "../rig/mod.rs"]
mod rig;
mod robustness;
mod runs;
mod scenes;
mod swing;
mod water;
