//! A mannequin that needs no assets.
//!
//! Each update chooses a posture for what the character is doing, and trails it. The hands and feet then go to their holds,
//! and the body gives way to those and to the level.

mod air;
mod gait;
mod grasp;
mod holds;
mod joint;
mod limbs;
mod moment;
mod moves;
mod posture;
mod torso;

use traceur::glam::{DMat3, DQuat, DVec3};
use traceur::math::flatten;
use traceur::{Aabb, Cache, Mode, Space, Tuning, World};

use self::air::Spin;
use self::gait::Gait;
use self::limbs::Limbs;
use self::moment::Moment;
use self::posture::{Inertia, Posture};
use self::torso::Give;
use crate::accent::STILL;
use crate::error::Error;
use crate::feet::FootPlanter;
use crate::figure::Figure;
use crate::math::turn;
use crate::proportions::{Proportions, STATURE};
use crate::stride::Stride;
use crate::subject::{Ride, Subject};

/// From hip to ankle, for a figure of [`STATURE`], in metres.
const LEG: f64 = 0.86;
/// How fast the figure turns to where the character faces, in radians a second.
const TURN_RATE: f64 = 11.0;
/// On the spot the hips turn no further than this from a planted foot, and the chest no further than the second from them, in radians.
const TWISTS: [f64; 2] = [1.0, 0.7];
/// How long the figure takes to follow its posture, in seconds: as a rule, and where that is tied to an obstacle.
const LAGS: [f64; 2] = [0.075, 0.045];

/// A procedural humanoid: a posture for every move, with planted feet and hands that hold on.
#[derive(Clone, Debug)]
pub struct Mannequin {
    build: Proportions,
    planter: FootPlanter,
    cache: Cache,
    motion: Motion,
}

/// All that a teleport forgets.
#[derive(Clone, Debug, Default)]
struct Motion {
    ride: Ride,
    facing: DVec3,
    /// The character's mode and velocity at the last update, and how long it has had that mode.
    last: Option<(Mode, DVec3)>,
    time: f64,
    gait: Gait,
    spin: Spin,
    stroke: f64,
    inertia: Inertia,
    give: Give,
    /// What the planter added to the pelvis.
    offset: DVec3,
    limbs: Limbs,
}

impl Mannequin {
    /// A figure as tall as the tuning's body.
    pub fn new(tuning: &Tuning) -> Result<Self, Error> {
        tuning.validate()?;
        Self::of_stature(tuning.body.height)
    }

    /// A figure of any height, in metres, such as one whose legs are as long as a rig's.
    pub fn of_stature(stature: f64) -> Result<Self, Error> {
        Self::with_proportions(Proportions::of_stature(stature)?)
    }

    /// A figure with a rig's own measures, so that the rig can follow it joint for joint.
    pub fn with_proportions(build: Proportions) -> Result<Self, Error> {
        build.check()?;
        Ok(Self {
            build,
            planter: FootPlanter::rolling(build.legs),
            cache: Cache::new(),
            motion: Motion::default(),
        })
    }

    /// How tall a figure is whose legs are this long from hip to ankle, in metres.
    pub fn stature_for_legs(length: f64) -> f64 {
        STATURE * length / LEG
    }

    /// Forgets where the feet are. A teleport of over 1.5 m does this by itself.
    pub fn reset(&mut self) {
        self.motion.ride = Ride::default();
    }

    /// Poses the figure. Call it after each tick, with that tick's world and length.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        world: &dyn World,
        dt: f64,
    ) -> Result<Figure, Error> {
        let (subject, Self { build, planter, cache, motion }) = (subject.into(), self);
        subject.check(dt)?;
        let (state, scale) = (subject.state, build.legs.length() / LEG);
        let activity = subject.controller.activity(state, world, cache)?;
        let side_move = subject.controller.side_activity(state, world, cache)?;
        let ridden = motion.ride.update(subject, world, dt);
        match &ridden {
            Some(ridden) => {
                motion.facing = ridden.shift.rotation * motion.facing;
                motion.limbs.ride(&ridden.shift, world);
            }
            None => {
                *motion = Motion { ride: motion.ride, ..Motion::default() };
                planter.reset();
            }
        }
        let moved = ridden.map_or(DVec3::ZERO, |ridden| ridden.moved);
        let jump = motion.jump(subject, moved, dt);
        let mut now = Moment {
            subject,
            activity,
            side_move,
            build: *build,
            scale,
            axes: DMat3::IDENTITY,
            moved: moved - jump,
            dt,
        };
        let twist = motion.face(&mut now);

        let (met, size) = (subject.meets(world), subject.body().height.max(STATURE * scale));
        let near = Aabb::around([state.position() + state.up() * (0.5 * size)]).grown(0.8 * size);
        let space = &mut cache.footing(&met, subject.layers(), near, moved, state.up());
        let (mut goal, stride, lag) = motion.choose(&now, jump, planter, space);
        goal.chest.y += twist;
        let posture = motion.inertia.follow(goal, lag, now.pace().length(), dt);
        motion.give.relax(dt);

        let Motion { limbs, give, offset, .. } = motion;
        holds::assign(&mut limbs.hands, holds::for_hands(&now), &now, space);
        let (torso, legs) = if subject.is_on_foot() {
            let animated =
                limbs::posed_legs(&give.torso(&posture, DVec3::ZERO, &now), &posture, &now);
            let planted = planter.update(now.subject, &animated, stride, world, dt)?;
            *offset = planted.pelvis_offset;
            let torso = give.settle(&posture, Some(*offset), &limbs.hands, &now, space);
            (torso, limbs.stand(planted.legs, &torso, &posture, &now, space))
        } else {
            holds::assign(
                &mut limbs.toes,
                holds::for_feet(&now, now.world(posture.pelvis) + give.shift, stride),
                &now,
                space,
            );
            let torso = give.settle(&posture, None, &limbs.hands, &now, space);
            let legs = limbs.legs(&torso, &posture, give.shift, &now, space);
            planter.follow(now.subject, &legs, world, dt);
            (torso, legs)
        };
        let (arms, hands) = limbs.arms(&torso, &posture, &now, space);
        Ok(Figure {
            pelvis: torso.pelvis,
            neck: torso.neck,
            head: torso.head,
            arms,
            legs,
            hands,
            gaze: torso.gaze,
            scale,
        })
    }
}

impl Motion {
    /// How far the collider's lowest point has jumped, by being tucked up or set on a step or a seat. The figure does not go with it.
    fn jump(&self, subject: Subject<'_>, moved: DVec3, dt: f64) -> DVec3 {
        let (up, velocity) = (subject.state.up(), subject.state.relative_velocity());
        let rises = [self.last.map_or(velocity, |last| last.1), velocity].map(|it| it.dot(up) * dt);
        let rise = moved.dot(up);
        up * (rise - rise.clamp(rises[0].min(rises[1]).min(0.0), rises[0].max(rises[1]).max(0.0)))
    }

    /// Turns the hips, and gives how far the chest turns beyond them.
    fn face(&mut self, now: &mut Moment<'_>) -> f64 {
        let (subject, up) = (now.subject, now.subject.state.up());
        let level = |way: DVec3| flatten(way, up).try_normalize();
        let square = match now.mode() {
            Mode::Hang | Mode::Climb | Mode::Grips | Mode::Ladder => {
                now.target().and_then(|it| level(-it.normal))
            }
            Mode::WallRun if now.clip() == "wall_run" => level(now.velocity()),
            Mode::WallRun => now.target().and_then(|it| level(-it.normal)),
            Mode::Slide | Mode::Vault => {
                level(now.velocity()).filter(|_| subject.travel().length() > 1.0)
            }
            _ => None,
        };
        let goal = square.unwrap_or(subject.facing);
        let from = level(self.facing).unwrap_or(goal);
        self.facing = turn(from, goal, TURN_RATE * now.dt, up);
        let stands = subject.is_on_foot() && subject.travel().length() < STILL;
        let is_held_back =
            |foot: DVec3| foot.dot(self.facing) < TWISTS[0].cos().min(foot.dot(from));
        if stands && self.limbs.planted_ways().filter_map(level).any(is_held_back) {
            self.facing = from;
        }
        let spin = now.activity.filter(|it| it.clip == "spin").and_then(|it| it.duration);
        now.subject = subject
            .facing(DQuat::from_axis_angle(up, self.spin.advance(spin, now.dt)) * self.facing);
        now.axes = DMat3::from_cols(now.subject.right(), up, now.subject.facing);
        goal.dot(self.facing.cross(up)).atan2(goal.dot(self.facing)).clamp(-TWISTS[1], TWISTS[1])
    }

    /// The posture that is wanted, the stride if there is one, and how long the figure takes to follow.
    fn choose(
        &mut self,
        now: &Moment<'_>,
        jump: DVec3,
        planter: &FootPlanter,
        space: &mut Space<'_>,
    ) -> (Posture, Option<Stride>, f64) {
        let (mode, velocity) = (now.mode(), now.velocity());
        let (was, before) = self.last.replace((mode, velocity)).unwrap_or((mode, velocity));
        self.time = if was == mode { self.time + now.dt } else { 0.0 };
        if mode == Mode::Ground && matches!(was, Mode::Air | Mode::Vault) {
            let speed = (-before.dot(now.up())).max(0.0) / now.scale.sqrt();
            self.gait.land(speed);
            self.inertia.sink(0.6 * speed);
        }
        if mode != Mode::Ground {
            self.inertia.shift(now.local_way(std::mem::take(&mut self.offset) - jump) / now.scale);
        }
        self.gait.follow(now);

        let leading = self.gait.leading();
        let posture = match (mode, now.activity, now.target()) {
            (Mode::Air, ..) if now.clip() == "spin" => air::spinning(),
            (Mode::Slide, ..) => moves::sliding(now),
            (Mode::Vault, Some(activity), Some(lip)) => {
                return (moves::vaulting(now, &activity, lip, leading), None, LAGS[1]);
            }
            (Mode::Mantle, _, Some(lip)) => {
                return (moves::mantling(now, lip, leading), None, LAGS[1]);
            }
            (Mode::Sit, Some(activity), Some(seat)) => {
                return (moves::seated(now, &activity, seat), None, LAGS[1]);
            }
            (Mode::Hang, _, Some(edge)) => moves::clinging(now, edge, 0.93 * now.overhead()),
            (Mode::Grips, _, Some(grip)) => moves::clinging(
                now,
                grip,
                (grip.height / now.scale - 0.9).min(0.8 * now.overhead()),
            ),
            (Mode::Climb | Mode::Ladder, _, Some(wall)) => {
                moves::clinging(now, wall, wall.height / now.scale - 0.92)
            }
            (Mode::Swing, _, Some(hold)) => moves::swinging(now, hold),
            (Mode::WallRun, Some(activity), Some(wall)) => {
                let stride = self.gait.step(now, velocity.length().max(3.5), planter);
                let stride = stride.map(|it| Stride {
                    stance: it
                        .stance
                        .min(0.62 * now.build.legs.length() / (velocity.length() * it.period)),
                    ..it
                });
                let phase = self.gait.phase + stride.map_or(0.0, |it| LAGS[0] / it.period);
                return (moves::wall_running(now, &activity, wall, phase), stride, LAGS[0]);
            }
            (Mode::Swim, ..) => {
                self.stroke =
                    (self.stroke + now.dt * (0.55 + 0.12 * now.pace().length().min(5.0))).fract();
                return (moves::swimming(now, self.stroke), None, 1.4 * LAGS[0]);
            }
            _ if mode == Mode::Ground || now.subject.state.is_grounded() => {
                let stride = self.gait.step(now, now.subject.travel().length(), planter);
                return (self.gait.posture(now, stride, planter, LAGS[0]), stride, LAGS[0]);
            }
            _ => air::airborne(now, leading, self.time, space),
        };
        (posture, None, LAGS[0])
    }
}
