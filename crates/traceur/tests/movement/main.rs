//! Walking, stepping, jumping, vaulting and mantling, across speeds, tick rates, angles and sizes.

mod air;
mod boxes;
mod cramped;
mod drawn;
mod ground;
mod long_bodies;
#[path = "../rig/mod.rs"]
mod rig;
mod rough_slopes;
mod short_cuts;
mod stairs;
mod traverse;
mod traverse_flow;
