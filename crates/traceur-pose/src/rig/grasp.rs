//! What one hand or foot should hold.

use traceur::Mode;
use traceur::glam::DVec3;

use super::follow::sole_of;
use super::posed::{Pad, bend_of};
use super::skeleton::Humanoid;
use crate::math::toward;
use crate::{Figure, Leg};

/// How long a hand or a foot takes to reach a hold, and to leave it, in seconds.
pub(super) const GRASP: f64 = 0.18;
pub(super) const RELEASE: f64 = 0.28;
/// The fastest that it goes from one hold to the next, over the body's own speed, in m/s.
const REACH_SPEED: f64 = 12.0;
/// The fastest that it turns meanwhile, in radians a second.
const TURN_RATE: f64 = 20.0;
/// How far each joint of the fingers is bent on a surface and round a rope or a rung, in radians.
const CURLS: [f64; 2] = [0.08, 1.1];

/// What one limb should hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grasp {
    pub pad: Pad,
    /// The axis for the elbow or knee, if not the pose's own.
    pub hinge: Option<DVec3>,
    pub weight: f64,
    /// How far it is on its way to a hold, from 0 to 1. The limb is there when this is.
    pub due: f64,
    pub curl: f64,
    /// Whether it is on something, and not on its way there.
    pub is_fixed: bool,
}

impl Grasp {
    pub(super) fn on(pad: Pad, weight: f64) -> Self {
        Self { pad, hinge: None, weight, due: weight, curl: CURLS[0], is_fixed: true }
    }

    pub(super) fn of_hand(figure: &Figure, side: usize) -> Option<Self> {
        let hand = figure.hands[side]?;
        let pad = Pad::new(hand.position, hand.normal, hand.fingers);
        Some(Self {
            hinge: bend_of(&figure.arms[side]).try_normalize(),
            ..Self::on(pad, evenly(hand.weight))
        })
    }

    /// As far toward another as a limb gets in one tick, on a body of this speed.
    pub(super) fn toward(&self, to: Self, speed: f64, dt: f64) -> Self {
        let pad = Pad {
            position: self.pad.position.move_towards(to.pad.position, (REACH_SPEED + speed) * dt),
            rotation: self.pad.rotation.rotate_towards(to.pad.rotation, TURN_RATE * dt),
        };
        // An elbow stays as it came to the hold, if the new one has no say.
        let turned =
            self.hinge.zip(to.hinge).map(|(from, to)| from.rotate_towards(to, TURN_RATE * dt));
        let hinge = turned.or(self.hinge);
        Self { pad, hinge, curl: toward(self.curl, to.curl, dt / GRASP), ..to }
    }

    /// What the mannequin holds, other than the ground that it walks on.
    pub(super) fn of_figure(
        figure: &Figure,
        rig: &Humanoid,
        (mode, is_on_foot): (Mode, bool),
    ) -> [Option<Self>; 4] {
        let curl = CURLS[usize::from(matches!(mode, Mode::Swing | Mode::Ladder | Mode::Grips))];
        let [left, right] = [0, 1].map(|side| Some(Self { curl, ..Self::of_hand(figure, side)? }));
        let [left_foot, right_foot] = [0, 1].map(|side| {
            let leg = &figure.legs[side];
            let due = if is_on_foot { 0.0 } else { toehold(leg) };
            // A foot that goes from rung to rung must do so in step with the hands.
            let follows = matches!(mode, Mode::Climb | Mode::Grips | Mode::Ladder | Mode::WallRun)
                || leg.planted && mode != Mode::Ground;
            let weight = if follows { 1.0 } else { due };
            (weight > 0.0).then(|| Self {
                pad: sole_of(leg, &rig.legs[side]),
                hinge: bend_of(&leg.joints).try_normalize(),
                weight,
                due,
                curl: 0.0,
                is_fixed: leg.planted,
            })
        });
        [left, right, left_foot, right_foot]
    }
}

/// What a smoothstep turns into a share. An arm has too far to go in the mannequin's time for any but an even pace.
fn evenly(share: f64) -> f64 {
    if share < 1.0 { (0.5 - ((1.0 - 2.0 * share).asin() / 3.0).sin()).max(0.0) } else { 1.0 }
}

/// How far a foot that is off the ground has gone over to a hold, from 0 to 1: its `sole` moves to its toe.
fn toehold(leg: &Leg) -> f64 {
    let middle = leg.heel.midpoint(leg.toe);
    if leg.planted { 1.0 } else { (leg.sole.distance(middle) / leg.toe.distance(middle)).min(1.0) }
}
