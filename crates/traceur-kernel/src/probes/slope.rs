//! The slope of the ground from several samples, so that stairs read as the slope that they describe.

use glam::DVec3;

use crate::motor::Motor;

/// How many samples are taken to each side.
const SAMPLES: u32 = 2;

impl Motor<'_> {
    /// The slope of the ground within `span` of the body, as the level vector whose dot product with a level
    /// motion is the rise. `forward` is a level unit vector.
    pub fn ground_gradient(&mut self, forward: DVec3, span: f64) -> DVec3 {
        let aside = forward.cross(self.state.up);
        forward * self.slope_along(forward, span) + aside * self.slope_along(aside, span)
    }

    /// The least-squares slope of the ground along a line through the body. Walls and drops end the line.
    fn slope_along(&mut self, way: DVec3, span: f64) -> f64 {
        let (feet, up) = (self.state.position, self.state.up);
        let spacing = span / f64::from(SAMPLES);
        let most = self.tuning.step.max_height + spacing * self.limits.tan_slope.min(2.0);
        let lift = most.min(self.state.height);
        let ground = |it: &mut Self, from: DVec3| {
            let hit = it.space.ray(from, up * -(lift + most));
            hit.filter(|hit| it.is_walkable(hit.normal) && !hit.is_character).map(|hit| hit.point)
        };
        let Some(middle) = ground(self, feet + up * lift) else { return 0.0 };
        let (mut count, mut sum_x, mut sum_y, mut sum_xx, mut sum_xy) = (1.0, 0.0, 0.0, 0.0, 0.0);
        for stride in [spacing, -spacing] {
            let mut last = middle;
            for sample in 1..=SAMPLES {
                let from = last + up * lift;
                let open = self.space.ray(from, way * stride).is_none();
                let Some(next) = open.then(|| ground(self, from + way * stride)).flatten() else {
                    break;
                };
                let (x, y) = (stride * f64::from(sample), (next - middle).dot(up));
                (count, sum_x, sum_y) = (count + 1.0, sum_x + x, sum_y + y);
                (sum_xx, sum_xy, last) = (sum_xx + x * x, sum_xy + x * y, next);
            }
        }
        if count > 1.0 {
            (count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x)
        } else {
            0.0
        }
    }
}
