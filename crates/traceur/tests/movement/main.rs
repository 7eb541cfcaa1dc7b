//! Walking, stepping, jumping, vaulting and mantling, across speeds, tick rates, angles and sizes.

#[path = "../rig/mod.rs"]
mod rig;
mod stairs;
