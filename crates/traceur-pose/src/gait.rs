//! The built-in animation: a posture for every move, with no assets.

use std::f64::consts::{PI, TAU};

use traceur::glam::{DVec3, dvec3};
use traceur::{Activity, Mode};

use crate::feet::longest_stance;
use crate::math::{fade, smoothstep};
use crate::{Legs, Stride, Subject};

/// The height that the postures are written for, in metres. Others are scaled from it.
pub(crate) const STATURE: f64 = 1.8;
/// Slower than this, in m/s, the figure stands.
const STILL: f64 = 0.1;
/// The most of its cycle that a walking foot is down.
const WALK_STANCE: f64 = 0.6;
/// How long one posture takes to give way to the next, in seconds.
const BLEND: f64 = 0.06;

/// Points are right, up and forward from the body's lowest point, for a figure of [`STATURE`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posture {
    pub pelvis: DVec3,
    /// How far the trunk leans forward, in radians.
    pub lean: f64,
    pub ankles: [DVec3; 2],
    /// From each shoulder.
    pub wrists: [DVec3; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gait {
    phase: f64,
    posture: Option<Posture>,
}

/// One point for each side, from that side's sign and its swing between -1 and 1.
fn pair(phase: f64, point: impl Fn(f64, f64) -> DVec3) -> [DVec3; 2] {
    let swing = (TAU * phase).cos();
    [point(-1.0, swing), point(1.0, -swing)]
}

impl Gait {
    pub(crate) fn advance(
        &mut self,
        subject: Subject<'_>,
        activity: Option<&Activity>,
        legs: &Legs,
        (grade, stoop): (f64, f64),
        dt: f64,
    ) -> (Posture, Option<Stride>) {
        let scale = subject.controller.tuning().body.height / STATURE;
        let speed =
            if subject.is_on_foot() { subject.travel() } else { subject.state.relative_velocity() }
                .length();
        // Figures of all sizes move alike at equal Froude numbers.
        let (pace, crouch) = (speed / scale.sqrt(), (STATURE - subject.height() / scale).max(0.0));
        let steps_a_second =
            (1.5 + 0.45 * pace) * (1.0 + 0.3 * grade.abs() + 0.3 * crouch) / scale.sqrt();
        let period = (2.0 / steps_a_second).max(0.01);
        let stance = WALK_STANCE.min(longest_stance(legs, grade) / (speed * period));
        let mode = if subject.is_on_foot() { Mode::Ground } else { subject.state.mode() };
        self.phase = match mode {
            // At rest the left foot is about to lift, so that the first step is prompt.
            Mode::Ground if speed < STILL => WALK_STANCE,
            Mode::Climb | Mode::Grips | Mode::Ladder => self.phase + speed * dt / (0.9 * scale),
            Mode::Swim => self.phase + dt * (0.5 + 0.15 * pace),
            _ => self.phase + dt / period,
        }
        .fract();
        let stride = Stride { phases: [self.phase, (self.phase + 0.5).fract()], period, stance };
        let goal = match mode {
            Mode::Ground | Mode::WallRun | Mode::Custom | Mode::Named(_) => {
                on_foot(&stride, pace, crouch.max(stoop))
            }
            Mode::Sit => seated(subject, activity, scale),
            _ => in_move(subject, activity, self.phase, pace, crouch),
        };
        // Sitting down is smooth as it is, and a lag would lift the feet with the body.
        let share = if mode == Mode::Sit { 1.0 } else { 1.0 - fade(BLEND, dt) };
        let last = self.posture.unwrap_or(goal);
        let blend =
            |from: [DVec3; 2], to: [DVec3; 2]| [0, 1].map(|side| from[side].lerp(to[side], share));
        let posture = Posture {
            pelvis: last.pelvis.lerp(goal.pelvis, share),
            lean: last.lean + (goal.lean - last.lean) * share,
            ankles: blend(last.ankles, goal.ankles),
            wrists: blend(last.wrists, goal.wrists),
        };
        self.posture = Some(posture);
        (posture, (speed >= STILL).then_some(stride))
    }
}

fn on_foot(stride: &Stride, pace: f64, crouch: f64) -> Posture {
    let (run, vigour) = (smoothstep((pace - 1.5) / 2.5), (pace / 1.5).min(1.0));
    let ankle = |side: usize| {
        let swing = ((stride.phases[side] - stride.stance) / (1.0 - stride.stance)).max(0.0);
        let lift =
            vigour * (0.1 + 0.3 * run) * (PI * swing.powf(0.65)).sin() / (1.0 + 3.0 * crouch);
        dvec3(
            0.2 * side as f64 - 0.1,
            0.08 + lift,
            0.3 * vigour * (TAU * stride.phases[side]).cos() - 0.03,
        )
    };
    Posture {
        pelvis: dvec3(0.0, (0.92 - 0.03 * run - 0.62 * crouch).max(0.3), -0.25 * crouch),
        lean: (0.03 + 0.17 * run + 1.35 * crouch).min(1.3),
        ankles: [ankle(0), ankle(1)],
        wrists: pair(stride.phases[0] + 0.1, |side, swing| {
            let reach = 0.04 + 0.1 * run + 0.2 * crouch - swing * vigour * (0.2 + 0.1 * run);
            dvec3(0.04 * side, -0.56 + 0.22 * run + 0.25 * crouch - 0.1 * run * swing, reach)
        }),
    }
}

/// On a seat, or between that and standing. The head is the top of the body, and the feet stay on the floor.
fn seated(subject: Subject<'_>, activity: Option<&Activity>, scale: f64) -> Posture {
    let seat = activity.and_then(|it| Some((it.target?, it.obstacle_height)));
    let (floor, ahead) = seat.map_or((0.0, 0.0), |(seat, height)| {
        (
            (seat.height - height) / scale,
            (subject.state.position() - seat.point).dot(subject.facing) / scale,
        )
    });
    let sunk = match activity.and_then(|it| Some((it.clip, smoothstep(it.time / it.duration?)))) {
        Some(("stand_up", done)) => 1.0 - done,
        Some((_, done)) => done,
        None => 1.0,
    };
    let pelvis = (subject.height() / scale - 0.88).max(0.1);
    let ankle = (floor + 0.08).max(pelvis - 0.84 + 0.36 * sunk);
    Posture {
        pelvis: DVec3::Y * pelvis,
        lean: 0.03 + 0.55 * (PI * sunk).sin(),
        ankles: pair(0.0, |side, _| {
            dvec3(0.1 * side, ankle, (0.45 - ahead).max(-0.03) * sunk.sqrt())
        }),
        wrists: pair(0.0, |side, _| {
            dvec3(0.04 * side, -0.56, 0.04).lerp(dvec3(-0.07 * side, -0.45, 0.27), sunk)
        }),
    }
}

fn in_move(
    subject: Subject<'_>,
    activity: Option<&Activity>,
    phase: f64,
    pace: f64,
    crouch: f64,
) -> Posture {
    let posture = |height: f64, lean: f64, ankles, wrists| Posture {
        pelvis: DVec3::Y * height,
        lean,
        ankles,
        wrists,
    };
    let apart = |x: f64, y: f64, z: f64, stagger: f64| {
        pair(0.0, |side, lead| dvec3(side * x, y, z + lead * stagger))
    };
    let raised = apart(0.0, 0.45, 0.2, 0.0);
    match subject.state.mode() {
        Mode::Slide => {
            posture(0.28, -0.7, apart(0.11, 0.14, 0.6, 0.15), apart(0.25, -0.35, 0.05, 0.2))
        }
        Mode::Vault | Mode::Mantle => {
            let done = activity.and_then(|activity| Some(activity.time / activity.duration?));
            let bent = (PI * done.unwrap_or(0.5).clamp(0.0, 1.0)).sin().max(0.0).sqrt();
            // A vault tucks the body itself, which the figure fills.
            let bent = if subject.state.mode() == Mode::Vault { 0.0 } else { bent };
            let tuck = bent.max(crouch / 0.75).min(1.3);
            let ankles = apart(0.12, 0.08 + 0.06 * tuck, -0.08 * tuck, 0.12 * tuck);
            posture(0.9 - 0.45 * tuck, 0.1 + 0.95 * tuck, ankles, apart(0.08, -0.42, 0.2, 0.0))
        }
        Mode::Hang => posture(0.92, 0.1, apart(0.1, 0.2, 0.06, 0.04), raised),
        Mode::Climb | Mode::Grips | Mode::Ladder => posture(
            0.85,
            0.0,
            pair(phase, |side, swing| dvec3(0.15 * side, 0.28 + 0.18 * swing, 0.11)),
            raised,
        ),
        Mode::Swing => {
            let kick = (0.07 * subject.travel().dot(subject.facing)).clamp(-0.4, 0.4);
            posture(0.9, -0.1, apart(0.07, 0.14 + 0.4 * kick.abs(), kick, 0.04), raised)
        }
        Mode::Swim => {
            let (flat, stroke) = (smoothstep(pace / 1.5), (TAU * phase).sin());
            let kick = |side: f64, swing: f64| {
                dvec3(0.1 * side, 0.2 + 0.75 * flat + 0.1 * swing, -0.75 * flat)
            };
            let wrists = apart(0.25 - 0.15 * (TAU * phase).cos(), -0.15, 0.25 + 0.2 * stroke, 0.0);
            posture(0.9 + 0.25 * flat, 0.15 + 1.1 * flat, pair(2.0 * phase, kick), wrists)
        }
        _ => {
            let leap = (0.06 * pace).min(0.3);
            let ankles = apart(0.1, 0.2, -0.03, 0.04 + leap);
            posture(
                (0.9 - 0.62 * crouch).max(0.4),
                (0.1 + 1.35 * crouch).min(1.3),
                ankles,
                apart(0.2, -0.3, 0.1, -leap),
            )
        }
    }
}
