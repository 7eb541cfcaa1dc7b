//! A hand or a toe: free, on its way to a hold, or fixed to one.
//!
//! It always starts from where it is, and is swept against the level, so it neither jumps nor enters anything.

use std::f64::consts::PI;
use std::mem::Discriminant;

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{BodyId, Capsule, Pose, Space, World};

use super::holds::Surface;
use super::moment::Moment;
use crate::math::ramp;

/// It collides as a ball of this radius, in metres, and holds from just further off than that.
const RADIUS: f64 = 0.01;
const STANDOFF: f64 = 0.012;
/// How long it takes to rejoin the posture, in seconds.
const RELEASE: f64 = 0.16;
/// The fastest that it moves, in m/s, beside the body's own speed.
const FASTEST: f64 = 8.0;
/// It takes a hold only if that is within this share of its reach, so that it need not let go at once.
const EASY: f64 = 0.99;

/// On its way it keeps this share of its reach from its root: any nearer, and the joint between would whip round.
const NEAREST: f64 = 0.42;

/// A place to hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hold {
    pub point: DVec3,
    pub normal: DVec3,
    /// The way that the fingers point.
    pub fingers: DVec3,
    /// With none, it goes with the character, as a place on a rope does.
    pub body: Option<BodyId>,
}

impl Hold {
    pub(crate) fn spot(&self) -> DVec3 {
        self.point + self.normal * STANDOFF
    }

    fn moved(self, by: &Pose) -> Self {
        let (normal, fingers) = (by.rotation * self.normal, by.rotation * self.fingers);
        Self { point: by.to_world(self.point), normal, fingers, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Free,
    /// Toward its first hold, or from one to the next.
    Reaching,
    Stepping,
    Holding,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grasp {
    pub at: DVec3,
    pub stage: Stage,
    /// The one that it has, is going to, or last had.
    pub hold: Hold,
    /// The kind of thing that this is on.
    pub surface: Option<Discriminant<Surface>>,
    /// How much it has left the posture for a hold, from 0 to 1.
    pub weight: f64,
    /// The time until it is there, and the whole time of the way.
    pub left: f64,
    whole: f64,
    velocity: DVec3,
    /// How far it is lifted off its straight way.
    arc: DVec3,
    /// The hold in its body's space.
    anchor: Hold,
}

impl Grasp {
    /// Is put somewhere by other means. It will ease from there when it next moves itself.
    pub(crate) fn put(&mut self, at: DVec3, dt: Option<f64>) {
        let velocity = dt.map_or(DVec3::ZERO, |dt| (at - self.at) / dt);
        *self = Self { at, velocity, left: RELEASE, whole: RELEASE, ..Self::default() };
    }

    /// Goes with what it holds, or else with what the character rides.
    pub(crate) fn ride(&mut self, shift: &Pose, world: &dyn World) {
        (self.at, self.velocity, self.hold) =
            (shift.to_world(self.at), shift.rotation * self.velocity, self.hold.moved(shift));
        if let Some(id) = self.hold.body.filter(|_| self.stage == Stage::Holding) {
            match world.body(id).filter(|body| body.validate().is_ok()) {
                Some(body) => self.hold = self.anchor.moved(&body.pose),
                None => self.let_go(),
            }
        }
    }

    pub(crate) fn let_go(&mut self) {
        if self.stage != Stage::Free {
            self.start(Stage::Free, RELEASE);
        }
    }

    /// Its limb could not get there.
    pub(crate) fn fall_short(&mut self, at: DVec3) {
        self.at = at;
        if self.stage == Stage::Holding {
            self.start(Stage::Stepping, RELEASE);
        }
    }

    /// Sets off for another hold, to be there in so many seconds.
    pub(crate) fn set_off(&mut self, seconds: f64) {
        self.start(
            if self.stage == Stage::Free { Stage::Reaching } else { Stage::Stepping },
            seconds,
        );
    }

    fn start(&mut self, stage: Stage, seconds: f64) {
        (self.stage, self.left, self.whole, self.arc) = (stage, seconds, seconds, DVec3::ZERO);
    }

    /// Moves through one update: toward `posed` if it is free, and never further than `reach` from `root`.
    pub(crate) fn advance(
        &mut self,
        posed: DVec3,
        (root, reach): (DVec3, f64),
        now: &Moment<'_>,
        space: &mut Space<'_>,
    ) {
        let (dt, from, spot) = (now.dt, self.at, self.hold.spot());
        if self.stage == Stage::Holding {
            if spot.distance(root) <= reach && spot.distance(from) <= fastest(now) {
                (self.at, self.velocity, self.weight) = (spot, (spot - from) / dt, 1.0);
                return;
            }
            self.start(Stage::Stepping, RELEASE);
        }
        let is_free = self.stage == Stage::Free;
        let goal =
            root + (if is_free { posed } else { spot } - root).clamp_length_max(EASY * reach);
        let drift = if is_free || self.hold.body.is_none() { now.moved } else { DVec3::ZERO };

        // The gap closes along a curve that starts at the speed which it has, and ends at rest.
        let (time, gap) = (self.left.max(dt), from - self.arc + drift - goal);
        let (t, launch) =
            (dt / time, ((self.velocity - drift / dt) * time).clamp_length_max(3.0 * gap.length()));
        let closed = gap * (1.0 - t * t * (3.0 - 2.0 * t)) + launch * (t * (1.0 - t) * (1.0 - t));
        let rate = (launch * ((1.0 - t) * (1.0 - 3.0 * t)) - gap * (6.0 * t * (1.0 - t))) / time;
        self.left = (self.left - dt).max(0.0);
        let lift = if is_free { 0.0 } else { 0.1 * reach * (PI * self.left / self.whole).sin() };
        self.arc = self.arc.move_towards(self.hold.normal * lift, 0.25 * FASTEST * dt);
        self.weight = match self.stage {
            Stage::Free => self.weight * (1.0 - t),
            _ => self.weight + (1.0 - self.weight) * t,
        };

        let (out, distance) = (goal + closed + self.arc - root).normalize_and_length();
        let nearest = (NEAREST * reach)
            .min(goal.distance(root))
            .min(from.distance(root) + 0.25 * FASTEST * dt);
        let wanted = root + out * distance.max(nearest).min(reach);
        self.at = slide(
            Capsule::sphere(from, RADIUS),
            (wanted - from).clamp_length_max(fastest(now)),
            space,
        );
        // One that has hooked over a ledge is drawn back to the lip before its limb is taut.
        let (up, out) = (now.up(), self.at - root);
        if is_free
            && out.dot(up) > 0.0
            && (self.at - wanted).dot(up) > 0.0
            && space.ray(self.at, up * -STANDOFF).is_some()
        {
            let spare = ramp(out.length(), 0.6 * reach, 0.9 * reach)
                * (fastest(now) - self.at.distance(from)).max(0.0);
            self.at = slide(
                Capsule::sphere(self.at, RADIUS),
                flatten(-out, up).clamp_length_max(spare),
                space,
            );
        }
        // What the level holds back is dragged along.
        for _ in 0..3 {
            self.at = root + (self.at - root).clamp_length_max(reach);
            let Some(overlap) = space.overlap(Capsule::sphere(self.at, 0.9 * RADIUS)) else {
                break;
            };
            self.at += overlap.normal * overlap.depth;
        }
        self.velocity = (rate + drift / dt).clamp_length_max(fastest(now) / dt);

        let is_there =
            self.at.distance(spot) <= STANDOFF + RADIUS && spot.distance(from) <= fastest(now);
        if !is_free && self.left == 0.0 && is_there && spot.distance(root) <= EASY * reach {
            let pose = self.hold.body.and_then(|id| space.body(id)).map(|body| body.pose);
            (self.at, self.stage, self.arc) = (spot, Stage::Holding, DVec3::ZERO);
            self.anchor = self.hold.moved(&pose.unwrap_or_default().inverse());
        }
    }
}

/// The furthest that a hand or a toe goes in this update.
fn fastest(now: &Moment<'_>) -> f64 {
    FASTEST * now.scale.sqrt() * now.dt + now.moved.length()
}

/// Where a ball gets to, along whatever it meets.
pub(super) fn slide(ball: Capsule, motion: DVec3, space: &mut Space<'_>) -> DVec3 {
    /// How far off a surface it is left, in metres.
    const CLEAR: f64 = 1e-4;
    crate::slide::slide(ball.start, |start| Capsule { start, ..ball }, motion, CLEAR, space)
}
