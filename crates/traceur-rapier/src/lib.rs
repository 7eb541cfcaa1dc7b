//! Moves Traceur characters through a Rapier world.
