//! What the camera and the lights agree on.

use bevy::prelude::*;

pub(crate) const SKY: Color = Color::srgb(0.72, 0.82, 0.92);

/// Whether to spend time on smooth edges and sharp shadows.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Quality {
    Fine,
    Quick,
}
