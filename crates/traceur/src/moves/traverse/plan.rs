//! A planned vault or mantle, and what the planning of both shares.

use glam::DVec3;
use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{BodyId, Ledge, Motor, MoveId, Reason, Refusal, Traversal, World};

use super::follow::{BRAKING, rehearse};
use super::path::{Frame, Path};
use super::survey::Survey;
use super::timing::{Approach, Ending, Task};
use crate::moves::approach::check_approach;
use crate::moves::jump::launch_speed;

/// Slower than this (m/s), a body has no line of its own to keep.
const UNDER_WAY: f64 = 1.0;

/// Two lines are one if they are nearer than this, in metres, a metre on.
const SAME_LINE: f64 = 0.02;

/// A vault or mantle that has been rehearsed to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VaultPlan {
    /// Which it is.
    pub traversal: Traversal,
    /// The obstacle's height, in metres.
    pub height: f64,
    /// Where the obstacle's top begins.
    pub lip: DVec3,
    /// The level direction of travel.
    pub direction: DVec3,
    /// Where the body's lowest point ends.
    pub end: DVec3,
    /// How long it lasts, in seconds.
    pub duration: f64,
    /// The obstacle.
    pub body: BodyId,
    pub(super) path: Path,
    /// From the body's feet to the centre of its round bottom.
    bottom: DVec3,
}

impl VaultPlan {
    pub(super) fn ends_crouched(&self) -> bool {
        self.path.ducks
    }

    /// Points along the path of the body's lowest point, with the obstacle where it is now. There
    /// are none if it is gone.
    pub fn path(&self, world: &dyn World) -> Vec<DVec3> {
        const LEGS: u32 = 96;
        let Some(body) = world.body(self.body) else { return Vec::new() };
        let (frame, curve) = (self.path.frame(&body.pose, self.bottom), self.path.curve(0.0));
        let times = (0..=LEGS).map(|leg| curve.duration * f64::from(leg) / f64::from(LEGS));
        times.map(|time| frame.point(curve.ahead(time).0, curve.above(time).0)).collect()
    }
}

/// What starts a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Start {
    Press,
    Flight,
    /// In flight too, but with the feet drawn up as after a press.
    Hurdling,
    HandOver,
}

/// A body that is about to cross a ledge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt<'a> {
    pub ledge: &'a Ledge,
    pub start: Start,
    /// Relative to the ledge.
    pub velocity: DVec3,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(motor: &mut Motor<'_>, ledge: &'a Ledge, start: Start) -> Self {
        let velocity = motor.rehearse(|motor| {
            motor.hold(ledge.top.body);
            motor.velocity()
        });
        Self { ledge, start, velocity }
    }

    pub(super) fn permit(&self, motor: &Motor<'_>, id: MoveId) -> Result<(), Refusal> {
        motor.available(id)?;
        self.ledge.top.surface.permit(id)
    }

    /// The speed that the body has of its own along a line, whatever the ledge does.
    pub(super) fn run_up(&self, motor: &Motor<'_>, frame: &Frame) -> f64 {
        motor.velocity().dot(frame.way).max(0.0)
    }

    /// The first plan that can be had: along the body's own line; square to the face, from where its
    /// sideways speed takes it; or square through the lip. The refusal is that of the second.
    pub(super) fn on_some_line(
        &self,
        motor: &mut Motor<'_>,
        plan: impl Fn(&mut Motor<'_>, Frame) -> Result<VaultPlan, Refusal>,
    ) -> Result<VaultPlan, Refusal> {
        let (feet, up, inward) = (motor.position(), motor.up(), self.ledge.inward);
        let [level, own_level] = [self.velocity, motor.velocity()].map(|it| flatten(it, up));
        let own = heading(level, up).filter(|&way| {
            self.start != Start::HandOver
                && level.length().min(own_level.length()) >= UNDER_WAY
                && way.distance(inward) > SAME_LINE
                && check_approach(motor, inward, way).is_ok()
        });
        if let Some(plan) = own.and_then(|way| plan(motor, Frame { origin: feet, way, up }).ok()) {
            return Ok(plan);
        }
        let sideways = flatten(own_level, inward);
        let drift = sideways * (0.5 * sideways.length() / BRAKING);
        let to_lip = flatten(flatten(self.ledge.lip - feet, up), inward);
        let square = |aside| Frame { origin: feet + aside, way: inward, up };
        plan(motor, square(drift)).or_else(|refusal| {
            let is_another = drift.distance(to_lip) > SAME_LINE;
            is_another.then(|| plan(motor, square(to_lip)).ok()).flatten().ok_or(refusal)
        })
    }

    /// A task with what the body brings to it, and nothing asked of it yet.
    pub(super) fn task<'s>(&self, motor: &Motor<'_>, survey: &'s Survey) -> Task<'s> {
        let jump = launch_speed(motor, motor.tuning().jump.height);
        let rise = self.velocity.dot(motor.up());
        Task {
            survey,
            radius: motor.tuning().body.radius,
            is_flat: motor.limits().outline.is_flat(),
            speed: self.velocity.dot(survey.frame.way),
            rise,
            push_off: match self.start {
                Start::Press => Some(jump + rise.min(0.0)),
                Start::Hurdling => Some(rise),
                Start::Flight | Start::HandOver => None,
            },
            duration: 0.0,
            lifting: 0.0,
            agility: 0.0,
            gap: 0.0,
            ends: [0.0; 2],
            ending: Ending::OnTop,
            exit: 0.0,
            statures: [motor.height(); 3],
        }
    }

    /// Makes a task into a plan, if the body gets to the end of some curve for it.
    pub(super) fn finish(
        &self,
        motor: &mut Motor<'_>,
        task: &Task<'_>,
        traversal: Traversal,
    ) -> Result<VaultPlan, Refusal> {
        let (ledge, frame, body) = (self.ledge, &task.survey.frame, self.ledge.top.body);
        let pose = motor.space().body(body).ok_or(Reason::BodyGone)?.pose;
        let lip = [task.survey.lip, task.survey.lip_height, ledge.height];
        let mut refusal = None;
        for approach in [Approach::Flowing, Approach::Halting, Approach::Ducking] {
            let Some(curve) = task.fit(approach) else { continue };
            let path = Path::new(motor, (&pose, frame), &curve, traversal, lip);
            match rehearse(motor, (body, &pose), &path) {
                Ok((end, stands)) if stands || matches!(task.ending, Ending::Falling(_)) => {
                    return Ok(VaultPlan {
                        traversal,
                        height: ledge.height,
                        lip: ledge.lip,
                        direction: frame.way,
                        end,
                        duration: path.curve(0.0).duration,
                        body,
                        path,
                        bottom: motor.up() * motor.tuning().body.radius,
                    });
                }
                Ok(_) => refusal = refusal.or(Some(Reason::NoLanding.into())),
                Err(blocked) => refusal = refusal.or(Some(blocked)),
            }
        }
        Err(refusal.unwrap_or(Reason::Blocked.into()))
    }
}

/// The share of its time at a walk that a move takes at this speed.
pub(super) fn haste(motor: &Motor<'_>, speed: f64) -> f64 {
    let walk = motor.tuning().walk.speed.max(UNDER_WAY);
    walk / speed.max(walk)
}

/// The speed at which a move hands the body back if the direction held leads on, at the least.
pub(super) fn walking_on(motor: &Motor<'_>, frame: &Frame) -> f64 {
    0.5 * motor.tuning().walk.speed * motor.wish().dot(frame.way).max(0.0)
}
