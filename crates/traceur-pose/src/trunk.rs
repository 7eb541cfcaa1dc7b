//! Laying a long body along the ground.

use traceur::glam::{DMat3, DQuat};
use traceur::{Cache, Capsule, Pose, SKIN, World};

use crate::error::Error;
use crate::subject::Subject;

/// The time in which the pitch makes up 63% of a change, in seconds.
const EASE_TIME: f64 = 0.08;

/// Ground is sought under an end down to a slope of no more than this, in degrees.
const STEEPEST: f64 = 60.0;

/// Where to draw a long body, such as a horse, so that it has both ends on a slope or on stairs. The body that collides stays
/// level, on the highest ground under it.
#[derive(Clone, Debug, Default)]
pub struct Trunk {
    /// How much higher the front is than the middle, in metres.
    rise: Option<f64>,
    /// How far the middle is under the feet, in metres.
    sink: f64,
    cache: Cache,
}

impl Trunk {
    /// One that takes its first pose at once.
    pub fn new() -> Self {
        Self::default()
    }

    /// The middle of the model's underside, with its Y up and its -Z ahead. A body that is not long stays upright at its feet.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        world: &dyn World,
        dt: f64,
    ) -> Result<Pose, Error> {
        let subject = subject.into();
        subject.check(dt)?;
        let (body, state, facing) = (subject.body(), subject.state, subject.facing);
        let (stretch, up, met) = (body.stretch(), state.up(), subject.meets(world));
        let tuning = subject.controller.tuning();
        let deepest = 2.0 * stretch * tuning.walk.max_slope.min(STEEPEST).to_radians().tan()
            + tuning.step.max_height;
        let mut space = self.cache.space(&met, body.collides_with);
        // A ball rolls over the nose of a step, where a ray would jump.
        let drops = [1.0, -1.0].map(|end| {
            let ball = Capsule::sphere(
                state.position() + facing * (end * stretch) + up * body.radius,
                body.radius + SKIN,
            );
            let hit = (stretch > 0.0 && subject.is_on_foot())
                .then(|| space.sweep(ball, up * -deepest))??;
            Some(hit.fraction * deepest)
        });
        let eased = (-dt / EASE_TIME).exp();
        let (rise, sink) = match drops {
            [Some(front), Some(back)] => (0.5 * (back - front), 0.5 * (back + front)),
            _ => (0.0, 0.0),
        };
        let rise = self.rise.map_or(rise, |was| rise + (was - rise) * eased);
        // Until the pitch has caught up, the end that would be in the ground holds the rest up.
        let room =
            [drops[0].map(|it| it + rise), drops[1].map(|it| it - rise)].into_iter().flatten();
        self.sink = room.fold(sink.max(self.sink * eased), f64::min);
        self.rise = Some(rise);
        let ahead = (facing * stretch + up * rise).normalize_or(facing);
        let right = facing.cross(up);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(right, right.cross(ahead), -ahead));
        Ok(Pose { position: state.position() - up * self.sink, rotation })
    }
}
