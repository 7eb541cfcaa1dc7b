//! The plugin in headless apps.

mod camera;
mod characters;
mod colliders;
mod conformance;
mod game;
mod input;
mod loading;
mod meshes;
mod physics;
mod props;
mod rigs;
mod traces;
mod tuning;
