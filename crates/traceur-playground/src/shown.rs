//! Which panels and gizmos are on.

use bevy::prelude::*;
use bevy_traceur::GizmoParts;

use crate::arguments::Arguments;

/// What the user has turned on.
#[derive(Resource)]
pub(crate) struct Shown {
    pub help: bool,
    pub dials: bool,
    pub gizmos: bool,
    pub parts: GizmoParts,
}

impl Shown {
    pub(crate) fn new(arguments: &Arguments) -> Self {
        Self { help: true, dials: false, gizmos: arguments.gizmos, parts: GizmoParts::default() }
    }
}
