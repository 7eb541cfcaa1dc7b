//! What follows from the dials, worked out once.

use glam::DVec3;

use crate::math::{ANGLE_TOLERANCE, cos_degrees, direction};
use crate::sweep::{Outline, SKIN};
use crate::tuning::BasicTuning;

/// A height this much over a limit, in metres, is still inside it, since vertices are often `f32`.
pub const HEIGHT_TOLERANCE: f64 = 2e-4;

/// A contact whose normal points further down than this (the sine of 17°) is with a ceiling.
pub(super) const CEILING: f64 = 0.3;

/// A surface whose normal rises or falls by less than this (the sine of about 1°) is an upright wall.
pub(super) const UPRIGHT: f64 = 0.02;

/// The longest stride, in metres. Being shorter than any real tread, it meets stairs one at a time.
const MAX_STRIDE: f64 = 0.15;

/// What follows from the dials. See [`Motor::limits`](crate::Motor::limits).
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The body as it is seen from above.
    pub outline: Outline,
    /// The body's radius with its skin.
    pub reach: f64,
    /// The cosine and sine of the steepest walkable slope.
    pub(crate) cos_slope: f64,
    pub(crate) sin_slope: f64,
    /// Its tangent.
    pub tan_slope: f64,
    /// The radius of the small ball that feels for tops.
    pub toe: f64,
    /// A tick's walk is cut into strides no longer than this.
    pub(crate) stride: f64,
    /// How far under the feet a tick looks for the ground.
    pub(crate) below: f64,
    /// The unit normal of the plane that the body keeps to.
    pub(crate) plane: Option<DVec3>,
}

impl Limits {
    pub(crate) fn new(tuning: &BasicTuning) -> Self {
        let cos_slope = cos_degrees(tuning.walk.max_slope + ANGLE_TOLERANCE);
        let sin_slope = (1.0 - cos_slope * cos_slope).sqrt();
        let half_radius = 0.5 * tuning.body.radius;
        Self {
            outline: Outline::of(&tuning.body),
            reach: tuning.body.radius + SKIN,
            cos_slope,
            sin_slope,
            tan_slope: sin_slope / cos_slope,
            toe: half_radius.min(0.5 * tuning.step.min_depth),
            stride: half_radius.min(MAX_STRIDE),
            below: tuning.step.max_height + tuning.body.radius + SKIN,
            plane: direction(DVec3::new(
                tuning.body.plane_x,
                tuning.body.plane_y,
                tuning.body.plane_z,
            )),
        }
    }

    /// How far above its lowest point the body's skin touches a slope whose normal rises by this much.
    #[inline]
    pub(crate) fn sag(&self, rise: f64) -> f64 {
        if self.outline.is_flat() { 0.0 } else { self.reach * (1.0 - rise) }
    }
}
