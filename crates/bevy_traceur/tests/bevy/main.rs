//! The plugin in headless apps.

// Bevy's queries are spelt out in the types of a system's arguments.
#![allow(clippy::type_complexity)]

mod camera;
mod characters;
mod clips;
mod colliders;
mod conformance;
mod flat;
mod game;
mod habits;
mod input;
mod keys;
mod loading;
mod loose;
mod meshes;
mod origin;
mod pace;
mod physics;
mod played;
mod props;
mod rigs;
mod rollback;
mod rules;
mod things;
mod traces;
mod tuning;
