//! The plugin in headless apps.

// Bevy's queries are spelt out in the types of a system's arguments.
#![allow(clippy::type_complexity)]

mod camera;
mod characters;
mod colliders;
mod conformance;
mod flat;
mod game;
mod input;
mod keys;
mod loading;
mod loose;
mod meshes;
mod origin;
mod pace;
mod physics;
mod props;
mod rigs;
mod rules;
mod traces;
mod tuning;
