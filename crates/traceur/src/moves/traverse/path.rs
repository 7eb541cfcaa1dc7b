//! The path of a vault or mantle: a chain of straight legs, fixed to the obstacle.
//!
//! The body passes through every corner at any tick rate, so it travels exactly what was swept.

use glam::{DVec3, Vec3};
use traceur_kernel::math::smoothstep;
use traceur_kernel::{
    Activity, Ledge, Motor, MoveId, Pose, Reason, Refusal, SKIN, State, Target, Traversal, memory,
};

use crate::moves::shared_dials::VaultTuning;

const LEGS: usize = 20;

/// A body held up further from its path than this, in metres, is blocked.
const OFF_PATH: f64 = 4.0 * SKIN;

/// The share of a vault's rise and fall that is eased; the rest is at a steady speed.
const EASED: f64 = 0.6;

/// The shape of a path, as distances ahead of its start and heights above it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Curve {
    /// How far the body can go before it has risen.
    pub face: f64,
    /// The height that clears the obstacle.
    pub top: f64,
    /// How far it must go before it may come down.
    pub far: f64,
    /// How far above `top` it arcs.
    pub arc: f64,
    pub end: f64,
    pub end_height: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Vault,
    /// A mantle that closes in on the face as it rises.
    Leap,
    /// One that closes in first, to get under a slot.
    CloseIn,
    /// One that rises first, to clear something low on the way.
    RiseFirst,
}

memory! {
    /// A move's memory. Its vectors are in the obstacle's own space.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(super) struct Path {
        origin: DVec3,
        pub duration: f64,
        forward: Vec3,
        up: Vec3,
        exit: Vec3,
        curve: [f32; 6],
        style: u16,
        traversal: u16,
        /// For animation: how far ahead of the start the lip is, how far above, and the obstacle's height.
        lip: [f32; 3],
    }
}

impl Path {
    pub(crate) fn new(
        state: &State,
        pose: &Pose,
        direction: DVec3,
        curve: Curve,
        style: Style,
        duration: f64,
        exit: DVec3,
    ) -> Self {
        let local = |vector: DVec3| pose.direction_to_local(vector).as_vec3();
        let Curve { face, top, far, arc, end, end_height } = curve;
        Self {
            origin: pose.to_local(state.position()),
            duration,
            forward: local(direction),
            up: local(state.up()),
            exit: local(exit),
            curve: [face, top, far, arc, end, end_height].map(|value| value as f32),
            style: style as u16,
            ..Self::default()
        }
    }

    pub(crate) fn over(
        self,
        motor: &Motor<'_>,
        ledge: &Ledge,
        way: DVec3,
        traversal: Traversal,
    ) -> Self {
        let ahead = (ledge.lip - motor.position()).dot(ledge.inward) / way.dot(ledge.inward);
        let lip = [ahead, motor.height_of(ledge.lip), ledge.height].map(|value| value as f32);
        Self { lip, traversal: traversal as u16, ..self }
    }

    /// The distance and height at a corner.
    fn corner(&self, index: usize) -> (f64, f64) {
        let [face, top, far, arc, end, end_height] = self.curve.map(f64::from);
        let share = |from: f64, to: f64| ((index as f64 - from) / (to - from)).clamp(0.0, 1.0);
        if self.style == Style::Vault as u16 {
            // The time is shared out by distance, so that a run-up's pace carries over.
            let last = LEGS as f64;
            let risen = (last * face / end).round().clamp(5.0, 9.0);
            // Not `clamp`, which would panic at a curve from a damaged save.
            let crossed = (last * far / end).round().min(15.0).max(risen + 2.0);
            let (rise, cross, fall) =
                (share(0.0, risen), share(risen, crossed), share(crossed, last));
            let height = top * rise * (1.0 + EASED - EASED * rise)
                + 4.0 * arc * cross * (1.0 - cross)
                + (end_height - top) * fall * (1.0 - EASED + EASED * fall);
            return (face * rise + (far - face) * cross + (end - far) * fall, height);
        }
        let (close_in, rise) = match self.style {
            style if style == Style::CloseIn as u16 => (share(0.0, 4.0), share(4.0, 13.0)),
            style if style == Style::RiseFirst as u16 => (share(7.0, 13.0), share(0.0, 12.0)),
            _ => (share(0.0, 5.0), share(0.0, 13.0)),
        };
        // Closing in starts at speed, to take over from a run-up.
        let distance =
            face * close_in * (2.0 - close_in) + (end - face) * smoothstep(share(12.0, 19.0));
        (distance, top * smoothstep(rise) + (end_height - top) * share(19.0, 20.0))
    }

    fn point(&self, pose: &Pose, index: usize) -> DVec3 {
        let (distance, height) = self.corner(index);
        pose.to_world(
            self.origin + self.forward.as_dvec3() * distance + self.up.as_dvec3() * height,
        )
    }

    /// The point after so many legs.
    fn at(&self, pose: &Pose, legs: f64) -> DVec3 {
        let corner = (legs.ceil() as usize).clamp(1, LEGS);
        let share = (legs - (corner - 1) as f64).min(1.0);
        self.point(pose, corner - 1).lerp(self.point(pose, corner), share)
    }

    pub(crate) fn points(&self, pose: &Pose) -> Vec<DVec3> {
        (0..=LEGS).map(|corner| self.point(pose, corner)).collect()
    }

    /// Sweeps the body along the whole path, and gives its end.
    pub(crate) fn check(&self, motor: &mut Motor<'_>, pose: &Pose) -> Result<DVec3, Refusal> {
        let (mut from, mut travelled) = (motor.position(), 0.0);
        let length =
            || (0..LEGS).map(|leg| self.point(pose, leg).distance(self.point(pose, leg + 1))).sum();
        for corner in 1..=LEGS {
            let to = self.point(pose, corner);
            if let Some(hit) = motor.sweep(from, to - from) {
                let (leg, left) =
                    (from.distance(to), (from - to).dot(hit.normal) * (1.0 - hit.fraction));
                // The last leg ends on the ground, which it may touch a little early.
                if corner < LEGS || left > SKIN {
                    return Err(Refusal::new(
                        Reason::Blocked,
                        travelled + leg * hit.fraction,
                        length(),
                    ));
                }
            }
            travelled += from.distance(to);
            from = to;
        }
        Ok(from)
    }
}

/// Takes the body one tick further along the path in its memory.
pub(super) fn follow(motor: &mut Motor<'_>) {
    let path: Path = motor.memory();
    let Some(body) = motor.state().base().and_then(|id| motor.space().body(id)) else {
        return give_up(motor, Reason::BodyGone);
    };
    if motor.overlap_at(path.point(&body.pose, LEGS), -OFF_PATH).is_some() {
        return give_up(motor, Reason::NoRoom);
    }
    let legs = |time: f64| time / path.duration * LEGS as f64;
    let (before, done) = (legs(motor.elapsed()), motor.completes(path.duration));
    let now = if done { LEGS as f64 } else { legs(motor.elapsed() + motor.dt()) };
    for corner in (before as usize).saturating_add(1)..=(now.ceil() as usize).min(LEGS) {
        let target = path.at(&body.pose, now.min(corner as f64));
        motor.slide(target - motor.position());
        if motor.position().distance(target) > OFF_PATH {
            return give_up(motor, Reason::Blocked);
        }
    }
    // Not by how far the body went: a short tick would make a speed of its catching up with the path.
    motor.set_velocity((path.at(&body.pose, now) - path.at(&body.pose, before)) / motor.dt());
    if done {
        let sinking = motor.up() * motor.velocity().dot(motor.up()).min(0.0);
        motor.set_velocity(body.pose.rotation * path.exit.as_dvec3() + sinking);
        motor.stand(OFF_PATH);
        motor.end();
        rest(motor);
    }
}

pub(super) fn activity(motor: &mut Motor<'_>) -> Activity {
    let path: Path = motor.memory();
    let [ahead, above, obstacle_height] = path.lip.map(f64::from);
    let clip = ["vault", "climb_1m", "climb_2m"][usize::from(path.traversal).min(2)];
    let target = motor.held_pose().map(|pose| {
        let (forward, up) = (path.forward.as_dvec3(), path.up.as_dvec3());
        let lip = pose.to_world(path.origin + forward * ahead + up * above);
        Target::new(motor, lip, pose.rotation * -forward)
    });
    let mut activity = Activity::new(clip, motor);
    (activity.duration, activity.target) = (Some(path.duration), target);
    activity.obstacle_height = obstacle_height;
    activity
}

fn give_up(motor: &mut Motor<'_>, reason: Reason) {
    motor.set_velocity(DVec3::ZERO);
    motor.interrupt(reason);
    rest(motor);
}

fn rest(motor: &mut Motor<'_>) {
    motor.cool_down([MoveId::VAULT, MoveId::MANTLE], motor.dials::<VaultTuning>().cooldown);
}
