//! Standing, walking and running, and the landing that leads into them.

use std::f64::consts::{PI, TAU};

use traceur::glam::{DVec3, dvec3};

use super::moment::Moment;
use super::posture::{ANKLE, Posture, STANDING, arm, pair};
use crate::accent::STILL;
use crate::feet::{Flight, FootPlanter, longest_stance, shares};
use crate::math::{Spring, mix, ramp};
use crate::stride::Stride;

/// The most of its cycle that a walking foot is down.
const WALK_STANCE: f64 = 0.6;
/// The speeds, in m/s, between which a walk becomes a run, and a run a sprint.
const RUN: [f64; 2] = [1.8, 3.2];
const SPRINT: [f64; 2] = [4.0, 7.5];
/// The most steps a second at which stairs are taken one tread at a time, two at a time, and in any way.
const STAIR_CADENCES: [f64; 3] = [6.4, 6.6, 9.5];
/// A step that would rise more than this, in metres, is made shorter and quicker if it can be.
const HIGHEST_STEP: f64 = 0.65;
/// How long the figure takes to show a change of speed, and to lean into one, in seconds.
const EFFORT_LAG: f64 = 0.12;
const LEAN_LAG: f64 = 0.2;
/// The figure stoops to hold what is lower than this, by as much and no more than the second, in metres.
const STOOPS_BELOW: f64 = 1.05;
const DEEPEST_STOOP: f64 = 0.75;
/// The lowest that the hips go, in metres.
const LOWEST_HIPS: f64 = 0.33;
/// A landing at this speed, in m/s, sinks the hips by half of the second, in metres, which none exceeds.
const HARD_LANDING: f64 = 6.5;
const DEEPEST_LANDING: f64 = 0.85;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gait {
    /// The share of the cycle since the left foot came down.
    pub phase: f64,
    pace: Spring<DVec3>,
    acceleration: Spring<DVec3>,
    /// The speed of the last landing, and the time since.
    landing: (f64, f64),
    breath: f64,
}

impl Gait {
    /// The foot that comes down next: -1 is the left.
    pub(crate) fn leading(&self) -> f64 {
        if self.phase < 0.5 { 1.0 } else { -1.0 }
    }

    /// Comes down on the leading foot.
    pub(crate) fn land(&mut self, speed: f64) {
        (self.phase, self.landing) = (if self.leading() > 0.0 { 0.5 } else { 0.0 }, (speed, 0.0));
    }

    /// Keeps up with the body, whatever it is doing.
    pub(crate) fn follow(&mut self, now: &Moment<'_>) {
        let before = self.pace.value;
        let pace = self.pace.follow(now.subject.travel() / now.scale.sqrt(), EFFORT_LAG, now.dt);
        self.acceleration.follow((pace - before) / now.dt, LEAN_LAG, now.dt);
        self.landing.1 += now.dt;
        self.breath = (self.breath + now.dt / 4.0).fract();
    }

    /// Takes the cycle on, at a speed. Standing, it has no stride.
    pub(crate) fn step(
        &mut self,
        now: &Moment<'_>,
        speed: f64,
        planter: &FootPlanter,
    ) -> Option<Stride> {
        if speed < STILL {
            // The left foot is about to lift, so that the first step is prompt.
            self.phase = WALK_STANCE;
            return None;
        }
        let (legs, grade, tempo) = (&now.build.legs, planter.grade(), now.scale.sqrt().recip());
        let [roll, sideways] = shares(now.subject.travel(), now.subject.facing, legs);
        let hurry = 1.0 + 0.3 * grade.abs() + 0.3 * now.crouch() + 0.6 * sideways;
        let cadence = (1.45 + 0.42 * speed * tempo) * hurry * tempo;
        let on_stairs = planter.flight().and_then(|(flight, excess)| {
            let cadence = stair_cadence(flight, speed, cadence, tempo)?;
            // The cycle waits or hurries, until its steps fall where the treads are.
            Some(cadence / (1.0 + (0.5 * excess * cadence / speed).clamp(-0.1, 0.1)))
        });
        let period = (2.0 / on_stairs.unwrap_or(cadence)).max(0.01);
        // On stairs a walk is so quick that a foot needs half of the cycle to swing.
        let most = if on_stairs.is_some() { 0.52 } else { WALK_STANCE };
        let stance = most.min(longest_stance(legs, grade, roll, sideways) / (speed * period));
        self.phase = (self.phase + now.dt / period).fract();
        Some(Stride::new([self.phase, (self.phase + 0.5).fract()], period, stance))
    }

    /// `lag` is how long the figure takes to follow a posture, so the cycle is read that far ahead.
    pub(crate) fn posture(
        &self,
        now: &Moment<'_>,
        stride: Option<Stride>,
        planter: &FootPlanter,
        lag: f64,
    ) -> Posture {
        let (grade, is_on_stairs) = (planter.grade(), planter.flight().is_some());
        let pace = now.local_way(self.pace.value);
        let (speed, onward) = (pace.length(), pace.normalize_or(DVec3::Z).z);
        let (run, sprint) = (ramp(speed, RUN[0], RUN[1]), ramp(speed, SPRINT[0], SPRINT[1]));
        let vigour = if stride.is_some() { (speed / 1.4).min(1.0) } else { 0.0 };
        let Stride { phases, period, stance } =
            stride.unwrap_or(Stride::new([0.0, 0.5], 1.0, WALK_STANCE));
        let phases = phases.map(|phase| (phase + lag / period).fract());
        let absorbed = self.absorbed() * (1.0 - 0.4 * run);
        let crouch = (now.crouch().max(stoop(now)) + absorbed).min(0.95);

        // A run is lowest as it passes over a foot. A walk is highest then, which the planter sees to.
        let bounce = -0.028 * run * (2.0 * TAU * (phases[0] - 0.5 * stance)).cos();
        let breath = 0.008 * (1.0 - vigour) * (TAU * self.breath).sin();
        let urge = now.local_way(self.acceleration.value).clamp_length_max(14.0) * 0.022;
        let lean = 0.03
            + (0.14 * run + 0.16 * sprint) * onward.max(-0.2)
            + 0.2 * grade.clamp(0.0, 1.0) * vigour;
        let lean = (lean + urge.z + 1.35 * crouch + breath).min(1.3);
        let height = STANDING - 0.04 * run - 0.62 * crouch
            + bounce
            + 0.05 * f64::from(is_on_stairs) * grade.clamp(0.0, 1.0) * vigour;
        // Perched on an edge over lower ground, the hips still keep above that edge.
        let lowest = (LOWEST_HIPS - planter.level().min(0.0) / now.scale).min(STANDING);
        // 1 when the left leg is furthest forward.
        let swing = (TAU * (phases[0] + 0.03 + 0.1 * run)).cos() * vigour * onward;
        let sway = -0.018 * (1.0 - run) * vigour * (TAU * (phases[0] - 0.5 * stance)).cos();

        let mut posture = Posture::upright(height.max(lowest), lean);
        posture.pelvis += dvec3(sway, 0.0, -0.25 * crouch);
        posture.hips.y = 0.07 * swing;
        posture.chest += dvec3(0.0, -(0.15 + 0.13 * run) * swing, -urge.x);
        posture.splay += 0.25 * crouch;
        posture.ankles = [0, 1].map(|side| {
            let through = ((phases[side] - stance) / (1.0 - stance)).max(0.0);
            let kick = (0.03 + (0.3 * run + 0.12 * sprint) * onward.abs())
                * (PI * through.powf(0.6)).sin();
            let lift = vigour * kick / (1.0 + 3.0 * crouch);
            dvec3(
                0.2 * side as f64 - 0.1,
                ANKLE + lift,
                0.3 * vigour * (TAU * phases[side]).cos() - 0.01,
            )
        });
        posture.wrists = pair(|side| {
            let forward = side * swing;
            let shoulder =
                (0.33 + 0.37 * run + 0.25 * sprint) * forward - 0.2 * run + 0.35 * crouch;
            let elbow = mix(0.25 + 0.2 * forward.max(0.0), 1.5 + 0.2 * forward, run)
                + 0.6 * crouch * (1.0 - run);
            arm(side, shoulder, elbow, 0.08 + 0.06 * run + 0.9 * absorbed.min(0.4))
        });
        posture
    }

    /// How far the last landing has the figure crouch now. A harder one is deeper and longer.
    fn absorbed(&self) -> f64 {
        let (speed, since) = self.landing;
        let force = speed * speed / (speed * speed + HARD_LANDING * HARD_LANDING);
        let time = since / (0.06 + 0.09 * force);
        DEEPEST_LANDING * force * time * (1.0 - time).exp()
    }
}

fn stoop(now: &Moment<'_>) -> f64 {
    let held = now.side_move.iter().flat_map(|it| it.hands).flatten();
    (STOOPS_BELOW - held.map(|hand| hand.height / now.scale).fold(STOOPS_BELOW, f64::min))
        .min(DEEPEST_STOOP)
}

/// The steps a second that make each span a whole number of treads: as few as the legs are quick enough for.
fn stair_cadence(flight: Flight, speed: f64, on_the_level: f64, tempo: f64) -> Option<f64> {
    let [single, double, any] = STAIR_CADENCES.map(|most| most * tempo);
    let cadence = match speed / flight.tread {
        treads if treads <= single => treads,
        treads
            if treads
                <= 2.0
                    * if 3.0 * flight.riser > HIGHEST_STEP / (tempo * tempo) {
                        any
                    } else {
                        double
                    } =>
        {
            treads / 2.0
        }
        treads => treads / (treads / any).ceil().max(3.0),
    };
    // Treads that are longer than a step are walked as level ground is.
    (cadence > 0.75 * on_the_level).then_some(cadence)
}
