//! Laying a long body along the ground.

use traceur::glam::{DMat3, DQuat};
use traceur::{Cache, Capsule, Pose, SKIN, World};

use crate::error::Error;
use crate::subject::{Ride, Subject};

/// An end rises or sinks no faster than this, in m/s, and than this many times the body's speed more.
const SETTLING: f64 = 1.0;
const WITH_SPEED: f64 = 1.2;

/// Ground is sought under an end down to a slope of no more than this, in degrees.
const STEEPEST: f64 = 60.0;

/// Where to draw a long body, such as a horse, so that it has both ends on a slope or on stairs. The body that collides stays
/// level, on the highest ground under it.
#[derive(Clone, Debug, Default)]
pub struct Trunk {
    /// How far the front and the back are under the feet, in metres.
    drops: [f64; 2],
    ride: Ride,
    was_on_foot: bool,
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
        // With an end over nothing, it is level.
        let wanted = drops[0].zip(drops[1]).map_or([0.0; 2], <[f64; 2]>::from);
        let most = (SETTLING + WITH_SPEED * subject.travel().length()) * dt;
        let stepped = self.ride.update(subject, world, dt).map(|ridden| {
            if subject.is_on_foot() && stretch > 0.0 { ridden.moved.dot(up) } else { 0.0 }
        });
        for (drop, wanted) in self.drops.iter_mut().zip(wanted) {
            // A step of the body leaves each end where it was, but a landing does not.
            let was =
                stepped.map_or(wanted, |rise| *drop + if self.was_on_foot { rise } else { 0.0 });
            *drop = was + (wanted - was).clamp(-most, most);
        }
        self.was_on_foot = subject.is_on_foot();
        let [front, back] = self.drops;
        let (rise, sink) = (0.5 * (back - front), 0.5 * (back + front));
        let ahead = (facing * stretch + up * rise).normalize_or(facing);
        let right = facing.cross(up);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(right, right.cross(ahead), -ahead));
        Ok(Pose { position: state.position() - up * sink, rotation })
    }
}
