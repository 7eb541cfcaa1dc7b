//! Foot planting.

mod foot;
mod frame;
mod ground;
mod leg;
mod pelvis;
mod swing;

use traceur::glam::DVec3;
use traceur::{Aabb, Cache, World};

use self::foot::{Foot, Wish};
use self::frame::Frame;
pub(crate) use self::frame::longest_stance;
use self::ground::Ground;
pub use self::leg::{Leg, Legs};
use self::pelvis::Pelvis;
use crate::error::{Error, check_vector};
use crate::math::fade;
use crate::subject::Ride;
use crate::{Limb, Stride, Subject};

/// Shapes are gathered as far as the body goes in this many seconds, which covers the next foothold.
const FORESIGHT: f64 = 0.3;
/// Feet stand on slopes this much steeper than the body does, in degrees, so that its limit is safe.
const SLOPE_MARGIN: f64 = 5.0;
/// How much the body's own right steadies a knee whose animated leg is nearly straight.
const KNEE_BIAS: f64 = 0.3;
/// A body that slows faster than this, in m/s², is taken to be stopping.
const BRAKING: f64 = 8.0;
/// How long the feet keep their pace after the body slows, in seconds.
const LINGER: f64 = 0.3;

/// Keeps one humanoid's feet on the ground, whatever animates it.
#[derive(Clone, Debug)]
pub struct FootPlanter {
    legs: Legs,
    feet: [Foot; 2],
    pelvis: Pelvis,
    ride: Ride,
    speed: f64,
    pace: f64,
    cache: Cache,
}

/// The lower body as it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Planted {
    /// What to add to the animated pelvis, and so to all that hangs from it.
    pub pelvis_offset: DVec3,
    /// The left and the right leg.
    pub legs: [Leg; 2],
}

impl FootPlanter {
    /// Its first update puts the feet down where the animation has them.
    pub fn new(legs: Legs) -> Self {
        let (feet, pelvis, ride) = Default::default();
        Self { legs, feet, pelvis, ride, speed: 0.0, pace: 0.0, cache: Cache::new() }
    }

    /// Forgets where the feet are. A teleport of over 1.5 m does this by itself.
    pub fn reset(&mut self) {
        self.ride = Ride::default();
    }

    /// Places the feet, `dt` seconds after the last update.
    ///
    /// `animated` is the left and right leg in the world, with the animation's origin at
    /// [`State::position`](traceur::State::position). `stride` says when its feet come down; with
    /// `None`, as in an idle, they step only when they must.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        animated: &[Limb; 2],
        stride: Option<Stride>,
        world: &dyn World,
        dt: f64,
    ) -> Result<Planted, Error> {
        let subject = subject.into();
        subject.check(dt)?;
        stride.as_ref().map_or(Ok(()), Stride::check)?;
        let mut joints = animated.iter().flat_map(|leg| [leg.root, leg.middle, leg.end]);
        joints.try_for_each(|joint| check_vector("animated", joint))?;

        let (state, legs, tuning) = (subject.state, self.legs, subject.controller.tuning());
        let (position, up, facing, travel) =
            (state.position(), state.up(), subject.facing, subject.travel());
        let ridden = self.ride.update(subject, world, dt);
        let moved = ridden.as_ref().map(|ridden| ridden.moved);
        let ahead = (travel * FORESIGHT).clamp_length_max(2.0 * tuning.body.height);
        let near = Aabb::new(position, position + ahead).grown(legs.length() + legs.foot_length);
        let met = subject.meets(world);
        let space = self.cache.footing(&met, subject.layers(), near, ahead, up);
        let steepest = (tuning.walk.max_slope + SLOPE_MARGIN).min(89.0).to_radians().cos();
        let mut ground = Ground { space, legs, up, steepest };
        if moved.is_none() {
            self.pelvis = Pelvis::default();
        }
        self.pelvis.follow_ground(subject, &mut ground, moved, dt);

        let (speed, way, grade) = (travel.length(), travel.normalize_or(facing), self.pelvis.grade);
        let braking = (std::mem::replace(&mut self.speed, speed) - speed) / dt;
        self.pace = speed.max(self.pace * fade(LINGER, dt));
        let fitted = |stride: Stride| {
            let stance = stride.stance.min(longest_stance(&legs, grade) / (speed * stride.period));
            Stride { stance, ..stride }
        };
        let frame = Frame {
            legs,
            dt,
            up,
            facing,
            travel,
            speed,
            way,
            grade,
            steepest,
            pace: self.pace,
            stopping: if braking > BRAKING { 0.5 * speed * speed / braking } else { f64::INFINITY },
            across: way.cross(up) * tuning.body.radius,
            moved: moved.unwrap_or_default(),
            level: position + up * self.pelvis.level.value,
            headroom: 0.9 * subject.height(),
            stride: stride.map(fitted),
        };
        let soles = animated.map(|leg| leg.end - legs.instep(up, facing));
        for (foot, sole) in self.feet.iter_mut().zip(soles) {
            match &ridden {
                Some(ridden) => foot.ride(world, &ridden.shift, dt),
                None => foot.place(sole, subject.is_on_foot(), &frame, &mut ground),
            }
        }
        self.pelvis.dip_for(&self.feet, animated, &frame, moved.is_none());
        let pelvis_offset = up * self.pelvis.offset();

        // The foot that has stood longer has the first turn to step.
        let first = usize::from(self.feet[1].stood() > self.feet[0].stood());
        for side in [first, 1 - first] {
            let wish = Wish {
                side,
                hip: animated[side].root + pelvis_offset,
                sole: soles[side] + pelvis_offset,
                lift: (soles[side] - position).dot(up),
                other: self.feet[1 - side]
                    .support(&frame, 1 - side, 0.0)
                    .map(|(hold, _)| hold.sole.position),
            };
            let other_is_down = self.feet[1 - side].stood().is_some();
            if subject.is_on_foot() {
                self.feet[side].walk(&wish, other_is_down, &frame, &mut ground);
            } else {
                self.feet[side].release(&wish, &frame, &mut ground);
            }
        }
        let legs =
            [0, 1].map(|side| self.leg(side, &animated[side], pelvis_offset, subject.right()));
        Ok(Planted { pelvis_offset, legs })
    }

    pub(crate) fn grade(&self) -> f64 {
        self.pelvis.grade
    }

    fn leg(&self, side: usize, animated: &Limb, pelvis_offset: DVec3, right: DVec3) -> Leg {
        let (Legs { bones, foot_length, .. }, foot) = (self.legs, &self.feet[side]);
        let (hip, ankle) = (animated.root + pelvis_offset, self.legs.ankle(&foot.sole));
        // The knee keeps the animation's hinge: a fixed pole would flip as the foot passed it.
        let hinge = (animated.end - animated.middle).cross(animated.middle - animated.root);
        let hinge = hinge / (bones[0] * bones[1]) + right * KNEE_BIAS;
        let half = foot.sole.forward * (0.5 * foot_length);
        Leg {
            joints: Limb::reach(hip, bones, ankle, hinge.cross(ankle - hip)),
            sole: foot.sole.position,
            heel: foot.sole.position - half,
            toe: foot.sole.position + half,
            normal: foot.sole.normal,
            planted: foot.is_planted(),
        }
    }
}
