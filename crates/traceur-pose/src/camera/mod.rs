//! A chase camera and a first-person eye.

mod boom;
mod chase;
mod orbit;

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Cache, Capsule, SKIN, World};

pub use self::chase::ChaseCamera;
pub use self::orbit::Orbit;
use crate::Subject;
use crate::error::{Error, check_vector};
use crate::math::{Spring, fade};
use crate::subject::Ride;

/// The eyes are this share of the way up the body.
const EYE_LEVEL: f64 = 0.92;
/// On foot, rises are smoothed over this many metres of travel: more than a tread, so stairs are a ramp.
/// The eye's is shorter than the chase camera's, since it trails by as much.
const SMOOTHED_OVER: [f64; 2] = [0.45, 0.8];
/// The shortest and the longest that this takes, in seconds.
const LAGS: [f64; 2] = [0.05, 0.9];
/// How long the view takes to follow a crouch or a new up, in seconds.
const SETTLE: f64 = 0.12;

/// Where to put a camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Where it is.
    pub position: DVec3,
    /// The unit direction that it looks in.
    pub forward: DVec3,
    /// The unit direction of the top of the picture, at right angles to `forward`.
    pub up: DVec3,
}

/// A first-person view that glides over stairs, crouches smoothly and stays out of roofs.
#[derive(Clone, Debug, Default)]
pub struct Eye {
    ride: Ride,
    /// From the body's lowest point to where it would be on smooth ground.
    rise: Spring,
    height: Spring,
    up: DVec3,
    cache: Cache,
}

impl Eye {
    /// An eye that starts wherever its character is.
    pub fn new() -> Self {
        Self::default()
    }

    /// The view along `look`, or the way that the character faces if that is zero. Half the body's
    /// radius is kept clear round it.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        look: DVec3,
        world: &dyn World,
        dt: f64,
    ) -> Result<View, Error> {
        let subject = subject.into();
        self.view(subject, look, (0.5 * subject.body().radius, SMOOTHED_OVER[0]), world, dt)
    }

    fn view(
        &mut self,
        subject: Subject<'_>,
        look: DVec3,
        (radius, span): (f64, f64),
        world: &dyn World,
        dt: f64,
    ) -> Result<View, Error> {
        subject.check(dt)?;
        check_vector("look", look)?;
        let (state, up, height) = (subject.state, subject.state.up(), subject.height());
        if let Some(ridden) = self.ride.update(subject, world, dt) {
            let lag = if subject.is_on_foot() { span / subject.travel().length() } else { 0.0 };
            self.rise.value -= ridden.moved.dot(up);
            self.rise.follow(0.0, lag.clamp(LAGS[0], LAGS[1]), dt);
            self.rise.value = self.rise.value.clamp(-0.4 * height, 0.4 * height);
            self.height.follow(height, SETTLE, dt);
            // The nudge takes it round the side when gravity turns right over.
            let toward = if self.up.dot(up) < -0.99 { subject.right() } else { up };
            self.up = toward.lerp(self.up, fade(SETTLE, dt)).normalize_or(up);
        } else {
            (self.rise, self.height, self.up) =
                (Spring::default(), Spring { value: height, rate: 0.0 }, up);
        }
        // The middle of the body is always free, so the eye is swept from there.
        let middle = state.position() + up * (0.5 * height);
        let lift = up * (EYE_LEVEL * self.height.value + self.rise.value - 0.5 * height);
        let roof = self
            .cache
            .space(&subject.meets(world), subject.layers())
            .sweep(Capsule::sphere(middle, radius + SKIN), lift);
        let forward = look.normalize_or(state.facing());
        let top = flatten(self.up, forward).try_normalize();
        Ok(View {
            position: middle + lift * roof.map_or(1.0, |roof| roof.fraction),
            forward,
            up: top.unwrap_or_else(|| {
                subject.right().cross(forward).normalize_or(forward.any_orthonormal_vector())
            }),
        })
    }
}
