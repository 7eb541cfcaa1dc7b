//! Foot planting.

mod foot;
mod frame;
mod ground;
mod leg;
mod pelvis;
mod roll;
mod stairs;
mod swing;

use traceur::glam::DVec3;
use traceur::{Aabb, Cache, World};

use self::foot::{Foot, Wish};
use self::frame::Frame;
pub(crate) use self::frame::longest_stance;
use self::ground::Ground;
pub(crate) use self::leg::STRAIGHT;
use self::leg::Sole;
pub use self::leg::{Leg, Legs};
use self::pelvis::Pelvis;
pub(crate) use self::stairs::Flight;
use self::stairs::Stairs;
use crate::error::{Error, check_vector};
use crate::math::{fade, smoothstep};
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
/// How long the feet keep their pace after the body slows, in seconds, and by how much it may exceed the body's, in m/s.
const LINGER: f64 = 0.3;
const MOST_LINGERING: f64 = 2.5;

/// Keeps one humanoid's feet on the ground, whatever animates it.
#[derive(Clone, Debug)]
pub struct FootPlanter {
    legs: Legs,
    feet: [Foot; 2],
    pelvis: Pelvis,
    ride: Ride,
    speed: f64,
    pace: f64,
    fall: f64,
    stairs: Stairs,
    /// Whether the feet roll from heel to toe.
    rolls: bool,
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
        let (feet, pelvis, ride, stairs) = Default::default();
        Self {
            legs,
            feet,
            pelvis,
            ride,
            speed: 0.0,
            pace: 0.0,
            fall: 0.0,
            stairs,
            rolls: false,
            cache: Cache::new(),
        }
    }

    /// One for an animation that does not roll the feet itself.
    pub(crate) fn rolling(legs: Legs) -> Self {
        Self { rolls: true, ..Self::new(legs) }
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
        let mut ground =
            Ground { space, legs, up, steepest, refuge: position + up * (0.4 * subject.height()) };
        if moved.is_none() {
            (self.pelvis, self.stairs) = Default::default();
        }
        self.pelvis.follow_ground(subject, &mut ground, moved, dt);

        let (speed, way, grade) = (travel.length(), travel.normalize_or(facing), self.pelvis.grade);
        let braking = (std::mem::replace(&mut self.speed, speed) - speed) / dt;
        self.pace = (self.pace * fade(LINGER, dt)).clamp(speed, speed + MOST_LINGERING);
        let [roll, sideways] = shares(travel, facing, &legs);
        let roll = if self.rolls { roll } else { 0.0 };
        match subject.is_on_foot() {
            true => self.stairs.follow(position, way, speed * dt, &mut ground),
            false => self.stairs = Stairs::default(),
        }
        let fitted = |stride: Stride| {
            let stance = stride
                .stance
                .min(longest_stance(&legs, grade, roll, sideways) / (speed * stride.period));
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
            sideways,
            roll,
            tread: self.stairs.flight.map(|it| it.tread),
            fall: std::mem::replace(&mut self.fall, subject.fall()),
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
                beside: self.feet[1 - side].sole.position,
                span: self.feet[side].span,
            };
            let other_is_down = self.feet[1 - side].stood().is_some();
            if subject.is_on_foot() {
                self.feet[side].walk(&wish, other_is_down, &frame, &mut ground);
            } else {
                self.feet[side].release(&wish, &frame, &mut ground);
            }
        }
        self.stairs.excess = self.feet.iter().find_map(Foot::excess).unwrap_or(self.stairs.excess);
        let legs =
            [0, 1].map(|side| self.leg(side, &animated[side], pelvis_offset, subject.right()));
        for (foot, leg) in self.feet.iter_mut().zip(&legs) {
            foot.span = leg.joints.root.distance(leg.joints.end);
        }
        Ok(Planted { pelvis_offset, legs })
    }

    /// In place of an update, off the ground: takes the feet as they have been posed.
    pub(crate) fn follow(
        &mut self,
        subject: Subject<'_>,
        posed: &[Leg; 2],
        world: &dyn World,
        dt: f64,
    ) {
        self.ride.update(subject, world, dt);
        (self.pelvis, self.stairs) = Default::default();
        (self.speed, self.fall) = (subject.travel().length(), subject.fall());
        self.pace = self.speed.max(self.pace * fade(LINGER, dt));
        for (foot, leg) in self.feet.iter_mut().zip(posed) {
            let (position, forward) =
                (leg.heel.midpoint(leg.toe), (leg.toe - leg.heel).normalize());
            foot.put(
                Sole { position, normal: leg.normal, forward, pitch: 0.0 },
                leg.joints.root.distance(leg.joints.end),
            );
        }
    }

    /// The height of the ground under the body, above the collider's lowest point.
    pub(crate) fn level(&self) -> f64 {
        self.pelvis.level.value
    }

    pub(crate) fn grade(&self) -> f64 {
        self.pelvis.grade
    }

    /// The stairs that it is on, and how far the last step went beyond its stride to find a tread.
    pub(crate) fn flight(&self) -> Option<(Flight, f64)> {
        Some((self.stairs.flight?, self.stairs.excess))
    }

    fn leg(&self, side: usize, animated: &Limb, pelvis_offset: DVec3, right: DVec3) -> Leg {
        let (Legs { bones, foot_length, .. }, foot) = (self.legs, &self.feet[side]);
        let (hip, ankle) = (animated.root + pelvis_offset, self.legs.ankle(&foot.sole));
        // The knee keeps the animation's hinge: a fixed pole would flip as the foot passed it.
        let hinge = (animated.end - animated.middle).cross(animated.middle - animated.root);
        let hinge = hinge / (bones[0] * bones[1]) + right * KNEE_BIAS;
        let Sole { position, normal, forward, .. } = self.legs.rolled(&foot.sole);
        let half = forward * (0.5 * foot_length);
        Leg {
            joints: Limb::reach_within(STRAIGHT, hip, bones, ankle, hinge.cross(ankle - hip)),
            sole: foot.sole.position,
            heel: position - half,
            toe: position + half,
            normal,
            planted: foot.is_planted(),
        }
    }
}

/// For a travel: how much the feet can roll, and how much of it is sideways. Both are from 0 to 1.
pub(crate) fn shares(travel: DVec3, facing: DVec3, legs: &Legs) -> [f64; 2] {
    /// The speed from which a foot rolls in full, in leg lengths a second.
    const BRISK: f64 = 1.2;
    let (way, speed) = travel.normalize_and_length();
    let onward = if speed > 0.0 { way.dot(facing) } else { 1.0 };
    let roll = smoothstep((onward - 0.3) / 0.6) * (speed / (BRISK * legs.length())).min(1.0);
    [roll, smoothstep(((1.0 - onward * onward).max(0.0).sqrt() - 0.1) / 0.8)]
}
