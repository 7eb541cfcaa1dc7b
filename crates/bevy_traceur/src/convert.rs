//! Between Bevy's numbers and Traceur's. Their vectors come from different releases of glam.

use bevy::prelude::*;
use traceur::Pose;
use traceur::glam::DVec3;

/// A Traceur vector as Bevy's.
pub fn to_bevy(vector: DVec3) -> Vec3 {
    Vec3::from_array(vector.as_vec3().to_array())
}

/// A Bevy vector as Traceur's.
pub fn to_traceur(vector: Vec3) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

pub(crate) fn pose(position: Vec3, rotation: Quat) -> Pose {
    Pose::new(to_traceur(position), rotation.to_array().map(f64::from))
}

/// The length of the ticks that characters play, in seconds.
///
/// Bevy rounds its timestep to nanoseconds. For a whole number of ticks a second this undoes that,
/// so that Bevy, a server and `traceur run` all play the same tick.
pub fn tick_length(time: &Time<Fixed>) -> f64 {
    const NANOSECOND: f64 = 1e-9;
    let step = time.timestep().as_secs_f64();
    let whole = step.recip().round().recip();
    if (whole - step).abs() < NANOSECOND { whole } else { step }
}
