//! Characters in a live Rapier world.

mod changes;
mod conformance;
mod course;
mod doors;
mod dynamics;
mod game;
mod host;
mod loose;
mod shapes;
mod stand_in;
