//! Which panels and gizmos are on.

use bevy::prelude::*;
use bevy_traceur::GizmoParts;

/// What the user has turned on.
#[derive(Resource, Default)]
pub(crate) struct Shown {
    pub help: bool,
    pub dials: bool,
    pub gizmos: bool,
    pub parts: GizmoParts,
}
