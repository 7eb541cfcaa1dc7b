//! Judges a mannequin tick by tick: nothing inside the level, holds that are firm, and no pops.

use std::collections::BTreeMap;

use traceur::glam::DVec3;
use traceur::{BodyId, Cache, Capsule, Mode, World};
use traceur_pose::Figure;

use super::take::Take;

/// Each measure, with its bound: metres, and for a pop a share of 10 m/s and twice the body's speed.
pub(crate) const BOUNDS: [(&str, f64); 5] =
    [("inside", 0.01), ("off its hold", 0.02), ("slip", 0.001), ("pop", 1.0), ("stretch", 0.001)];

const NAMES: [&str; 17] = [
    "pelvis",
    "chest",
    "head",
    "left shoulder",
    "left elbow",
    "left wrist",
    "left hip",
    "left knee",
    "left ankle",
    "left toe",
    "right shoulder",
    "right elbow",
    "right wrist",
    "right hip",
    "right knee",
    "right ankle",
    "right toe",
];
const BONES: [[usize; 2]; 12] = [
    [0, 1],
    [1, 2],
    [3, 4],
    [4, 5],
    [6, 7],
    [7, 8],
    [8, 9],
    [10, 11],
    [11, 12],
    [13, 14],
    [14, 15],
    [0, 13],
];
/// The wrists and the toes.
const ENDS: [usize; 4] = [5, 12, 9, 16];

pub(crate) fn joints(figure: &Figure) -> [DVec3; 17] {
    let side = |side: usize| {
        let (arm, leg) = (figure.arms[side], figure.legs[side]);
        [arm.root, arm.middle, arm.end, leg.joints.root, leg.joints.middle, leg.joints.end, leg.toe]
    };
    [&[figure.pelvis, figure.neck, figure.head][..], &side(0), &side(1)]
        .concat()
        .try_into()
        .unwrap()
}

/// The worst of each measure, and every tick on which one was out of bounds.
#[derive(Default)]
pub(crate) struct Verdict {
    pub worst: [f64; 5],
    pub faults: Vec<(usize, f64, String, String)>,
    pub ticks: usize,
    pub held: usize,
}

impl Verdict {
    pub(crate) fn print(&self) {
        println!(
            "{} ticks, {} holds; worst: {:.4?}",
            self.ticks,
            self.held,
            Vec::from_iter(BOUNDS.iter().map(|it| it.0).zip(self.worst))
        );
        let mut kinds = BTreeMap::new();
        for (measure, value, kind, place) in &self.faults {
            let (count, worst) =
                kinds.entry((BOUNDS[*measure].0, kind)).or_insert((0, (0.0, place)));
            *count += 1;
            *worst = if *value > worst.0 { (*value, place) } else { *worst };
        }
        for ((measure, kind), (count, (value, place))) in kinds {
            println!("{count:5} {measure}, {kind}: {value:.3} {place}");
        }
    }
}

#[derive(Default)]
pub(crate) struct Watch {
    cache: Cache,
    /// The joints, the body's place and its speed.
    last: Option<([DVec3; 17], DVec3, f64)>,
    /// Where each end took its hold, in the space of what it holds.
    holds: [Option<(Option<BodyId>, DVec3)>; 4],
    are_exempt: [bool; 4],
}

impl Watch {
    pub(crate) fn check(
        &mut self,
        take: &Take,
        figure: &Figure,
        name: &str,
        verdict: &mut Verdict,
    ) {
        let (now, state, dt) = (joints(figure), take.state(), take.dt);
        let space = &mut self.cache.space(&take.stage, u32::MAX);
        let mut note = |measure: usize, joint: usize, value: f64| {
            assert!(value.is_finite());
            verdict.worst[measure] = verdict.worst[measure].max(value);
            if value > BOUNDS[measure].1 {
                let kind =
                    format!("{} in {}", NAMES[joint].rsplit(' ').next().unwrap(), state.mode());
                verdict.faults.push((
                    measure,
                    value,
                    kind,
                    format!(
                        "in {name} at {:.0} Hz, {:.3} s, {:.2}",
                        1.0 / dt,
                        take.time(),
                        state.position()
                    ),
                ));
            }
        };
        for (joint, &at) in now.iter().enumerate() {
            note(
                0,
                joint,
                space.overlap(Capsule::sphere(at, 1e-3)).map_or(0.0, |it| it.depth - 1e-3),
            );
        }

        let holds = [0, 1].map(|side| figure.hands[side].is_some_and(|it| it.holds));
        for (end, holds) in holds.into_iter().chain(figure.legs.map(|leg| leg.planted)).enumerate()
        {
            // Ropes, bars, rungs and grips are not solid: their own tests know where they are.
            let is_judged = holds
                && !matches!(state.mode(), Mode::Swing | Mode::Ladder)
                && (state.mode() != Mode::Grips || end > 1);
            self.are_exempt[end] = holds && (self.are_exempt[end] || !is_judged);
            if !holds || self.are_exempt[end] {
                self.holds[end] = None;
                continue;
            }
            let (joint, touches) =
                (ENDS[end], if end < 2 { now[ENDS[end]] } else { figure.legs[end - 2].sole });
            let near = space.overlap(Capsule::sphere(touches, 0.05));
            note(1, joint, near.map_or(0.05, |it| 0.05 - it.depth));
            let local = |id: Option<BodyId>| {
                id.and_then(|id| take.stage.body(id)).unwrap_or_default().pose.to_local(now[joint])
            };
            let on = near.map(|it| it.body);
            let (body, first) = *self.holds[end].get_or_insert((on, local(on)));
            // Of two bodies that are near, the deeper need not be the one held. A belt's surface moves over its body.
            let is_belt = body.and_then(|id| take.stage.body(id)).is_some_and(|it| {
                it.surface.conveyor != DVec3::ZERO || it.conveyor_at(touches, dt) != DVec3::ZERO
            });
            note(2, joint, if is_belt { 0.0 } else { local(body).distance(first) });
            verdict.held += 1;
        }

        let mut speed = state.velocity().length();
        if let Some((before, place, was)) = self.last {
            speed = speed.max(
                if state.is_grounded() { 0.0 } else { place.distance(state.position()) / dt }
                    .min(speed + 5.0),
            );
            for joint in 0..now.len() {
                note(
                    3,
                    joint,
                    now[joint].distance(before[joint]) / dt / (10.0 + 2.0 * speed.max(was)),
                );
            }
            for [from, to] in BONES {
                note(
                    4,
                    to,
                    (now[from].distance(now[to]) - before[from].distance(before[to])).abs(),
                );
            }
            // A limb is still catching up just after the body has stopped.
            speed = speed.max(was - 40.0 * dt);
        }
        self.last = Some((now, state.position(), speed));
        verdict.ticks += 1;
    }
}
