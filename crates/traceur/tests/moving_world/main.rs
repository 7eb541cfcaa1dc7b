//! Platforms, pushes, crowds, planets, surfaces, and what a game does and reads.

mod actions;
mod crowd;
mod crushes;
mod engines;
mod frames;
mod gravity;
mod habits;
mod impulses;
mod inside;
mod plane;
mod platforms;
mod pushes;
mod readings;
#[path = "../rig/mod.rs"]
mod rig;
mod sensors;
mod soak;
mod stage;
mod surfaces;
