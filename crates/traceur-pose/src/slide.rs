//! Moves a volume along whatever it meets.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Capsule, Space};

/// Where a point gets to, with the `volume` that is round it. It is left `gap` off each surface, so that the next sweep starts clear.
pub(crate) fn slide(
    mut at: DVec3,
    volume: impl Fn(DVec3) -> Capsule,
    mut motion: DVec3,
    gap: f64,
    space: &mut Space<'_>,
) -> DVec3 {
    for _ in 0..3 {
        let Some(hit) = space.sweep(volume(at), motion) else { return at + motion };
        at += motion * hit.fraction + hit.normal * gap;
        motion = flatten(motion * (1.0 - hit.fraction), hit.normal);
    }
    at
}
