//! Hands and feet on what they hold, over any pose.

use traceur::glam::{DQuat, DVec3};
use traceur::{Mode, State};

use super::follow::sole_of;
use super::placement::{arc, toward};
use super::posed::{Pad, Posed, bend_of};
use super::skeleton::{Chain, Humanoid};
use super::warp::LEAD_IN;
use crate::clip::Part;
use crate::math::smoothstep;
use crate::{Figure, Limb, Subject};

/// How long a hand or a foot takes to reach a hold, and to leave it, in seconds.
const GRASP: f64 = 0.18;
const RELEASE: f64 = 0.28;
/// The fastest that it goes from one hold to the next, over the body's own speed, in m/s.
const REACH_SPEED: f64 = 12.0;
/// The fastest that it turns meanwhile, in radians a second.
const TURN_RATE: f64 = 20.0;
/// The body is drawn to a hold that is further than this share of a limb. Straighter, the joint would snap.
const STRETCH: f64 = 0.975;
/// Passes over the holds, each of which draws the body nearer to all. They settle to about a millimetre.
const PASSES: usize = 6;
/// How far each joint of the fingers is bent on a surface and round a rope or a rung, in radians.
const CURLS: [f64; 2] = [0.08, 1.1];
/// The furthest that a standing body bends to reach, in radians.
const MOST_STOOP: f64 = 0.9;
/// The fastest that it does so, in radians a second.
const STOOP_RATE: f64 = 6.0;
/// A foot that is this near its hold, in metres, is planted.
const THERE: f64 = 0.001;

/// What one limb should hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grasp {
    pub pad: Pad,
    /// The axis for the elbow or knee, if not the pose's own.
    pub hinge: Option<DVec3>,
    pub weight: f64,
    pub curl: f64,
    /// Whether it is on something, and not on its way there.
    pub is_fixed: bool,
}

impl Grasp {
    pub(super) fn on(pad: Pad, weight: f64) -> Self {
        Self { pad, hinge: None, weight, curl: CURLS[0], is_fixed: true }
    }

    pub(super) fn of_hand(figure: &Figure, side: usize) -> Option<Self> {
        let hand = figure.hands[side]?;
        let pad = Pad::new(hand.position, hand.normal, hand.fingers);
        Some(Self {
            hinge: bend_of(&figure.arms[side]).try_normalize(),
            ..Self::on(pad, hand.weight)
        })
    }

    /// As far toward another as a limb gets in one tick, on a body of this speed.
    fn toward(&self, to: Self, speed: f64, dt: f64) -> Self {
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
    pub(super) fn of_figure(figure: &Figure, rig: &Humanoid, mode: Mode) -> [Option<Self>; 4] {
        let curl = CURLS[usize::from(matches!(mode, Mode::Swing | Mode::Ladder | Mode::Grips))];
        let [left, right] = [0, 1].map(|side| Some(Self { curl, ..Self::of_hand(figure, side)? }));
        let [left_foot, right_foot] = [0, 1].map(|side| {
            let leg = &figure.legs[side];
            // A foot that goes from rung to rung must do so in step with the hands.
            let holds = matches!(mode, Mode::Climb | Mode::Grips | Mode::Ladder | Mode::WallRun)
                || leg.planted && mode != Mode::Ground;
            let grasp =
                Self { is_fixed: leg.planted, ..Self::on(sole_of(leg, &rig.legs[side]), 1.0) };
            holds.then_some(Self {
                hinge: bend_of(&leg.joints).try_normalize(),
                curl: 0.0,
                ..grasp
            })
        });
        [left, right, left_foot, right_foot]
    }
}

/// Eases each limb onto its hold, from hold to hold, and off again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holds {
    /// From the character's position, so that a hold which has been let go of goes along with it.
    grasps: [Grasp; 4],
    /// How far each has been eased in, from 0 to 1.
    eased: [f64; 4],
    /// Where a warped clip had each in the last tick.
    aims: [Option<Pad>; 4],
    /// How much the body stands, and so bends to a hold instead of being drawn there.
    standing: f64,
    /// How much it bends first, as it does in a warped clip too.
    bending: f64,
    /// The bend at the waist, as a scaled axis.
    stoop: DVec3,
}

impl Holds {
    /// Takes this tick's holds. Those that are `timed` have been eased in already.
    pub(super) fn update(
        &mut self,
        wanted: [Option<Grasp>; 4],
        timed: bool,
        subject: Subject<'_>,
        dt: f64,
    ) {
        let state = subject.state;
        self.standing = toward(self.standing, f64::from(subject.is_on_foot()), dt / LEAD_IN);
        self.bending = toward(self.bending, f64::from(timed || subject.is_on_foot()), dt / LEAD_IN);
        for (index, wanted) in wanted.into_iter().enumerate() {
            let (grasp, eased) = (&mut self.grasps[index], &mut self.eased[index]);
            let (goal, was_free) = (wanted.map_or(0.0, |it| it.weight), *eased == 0.0);
            let time = if goal < *eased && !timed { RELEASE } else { GRASP };
            *eased = toward(*eased, goal, dt / time).max(if timed { goal } else { 0.0 });
            let aimed = self.aims[index].take().filter(|_| timed);
            if let Some(mut wanted) = wanted.filter(|it| it.weight > 0.0 || timed && !was_free) {
                wanted.pad.position -= state.position();
                self.aims[index] = timed.then_some(wanted.pad);
                if !was_free {
                    // A clip's own path is followed at any speed. Only a gap to that is closed slowly.
                    grasp.pad = aimed.map_or(grasp.pad, |aimed| Pad {
                        position: grasp.pad.position + wanted.pad.position - aimed.position,
                        rotation: (wanted.pad.rotation
                            * aimed.rotation.conjugate()
                            * grasp.pad.rotation)
                            .normalize(),
                    });
                    wanted = grasp.toward(wanted, state.velocity().length(), dt);
                }
                *grasp = wanted;
            }
            grasp.weight = smoothstep(*eased);
        }
    }

    /// Whether both hands are wholly on holds.
    pub(super) fn hangs(&self) -> bool {
        self.eased[..2] == [1.0; 2]
    }

    pub(super) fn apply(&mut self, pose: &mut Posed, state: &State, dt: f64) {
        let (position, up) = (state.position(), state.up());
        let rig = pose.skeleton.clone().0;
        let held = Vec::from_iter(Part::ALL.into_iter().filter_map(|part| {
            let mut grasp = self.grasps[part as usize];
            grasp.pad.position += position;
            Some((part as usize, rig.chain(part)?, grasp)).filter(|_| grasp.weight > 0.0)
        }));
        if held.is_empty() && self.stoop == DVec3::ZERO {
            return;
        }
        let [standing, bending] = [self.standing, self.bending].map(smoothstep);
        // Hands come last, so that theirs is the last word.
        let haul = |pose: &Posed, parts: usize| {
            let held = held.iter().rev().filter(|it| it.0 < parts);
            haul(pose, held.map(|(_, chain, grasp)| (*chain, grasp)))
        };
        if let (Some(&waist), Some(arms)) = (rig.spine.first(), &rig.arms) {
            let (upright, mut stoop) = (pose.world(waist).rotation, DVec3::ZERO);
            for _ in 0..PASSES {
                let shoulders = pose.at(arms[0].bones[0]).midpoint(pose.at(arms[1].bones[0]));
                let trunk = shoulders - pose.at(waist);
                stoop += arc(trunk, trunk + haul(pose, 2) * bending).to_scaled_axis();
                stoop = stoop.clamp_length_max(MOST_STOOP);
                pose.set_rotation(waist, DQuat::from_scaled_axis(stoop) * upright);
            }
            self.stoop = self.stoop.move_towards(stoop, STOOP_RATE * dt);
            pose.set_rotation(waist, DQuat::from_scaled_axis(self.stoop) * upright);
        }
        // Feet that stand stay behind, and those that dangle come along, but not into the floor.
        let soles = rig.legs.each_ref().map(|leg| pose.pad(leg));
        pose.move_body(DQuat::IDENTITY, haul(pose, 4) * (1.0 - standing));
        for (side, leg) in rig.legs.iter().enumerate() {
            let sole =
                pose.pad(leg).mixed(&soles[side], if pose.planted[side] { 1.0 } else { standing });
            let floor = (soles[side].position - position).dot(up).min(0.0);
            let sunk = (floor - (sole.position - position).dot(up)).max(0.0);
            pose.put(leg, Pad { position: sole.position + up * sunk, ..sole }, None, 1.0);
        }
        for (index, chain, grasp) in held {
            if index < 2 {
                hold_hand(pose, chain, &grasp);
                pose.held[index] = grasp.weight;
            } else {
                pose.put(chain, within_reach(pose, chain, grasp.pad), grasp.hinge, grasp.weight);
                pose.curl(chain, 0.0, grasp.weight);
                let is_there = pose.pad(chain).position.distance(grasp.pad.position) < THERE;
                pose.planted[index - 2] = grasp.is_fixed && grasp.weight == 1.0 && is_there;
            }
        }
    }
}

/// How far the body must move for every limb to reach its hold.
fn haul<'a>(pose: &Posed, held: impl Iterator<Item = (&'a Chain, &'a Grasp)>) -> DVec3 {
    let spans = Vec::from_iter(held.map(|(chain, grasp)| {
        let span = grasp.pad.joint(chain) - pose.at(chain.bones[0]);
        // A limb that is on its way to a hold asks for only a share of what it lacks.
        let most = STRETCH * chain.lengths.iter().sum::<f64>();
        (span, most + (span.length() - most).max(0.0) * (1.0 - grasp.weight), grasp.weight)
    }));
    let passes = spans.iter().cycle().take(PASSES * spans.len());
    passes.fold(DVec3::ZERO, |haul, &(span, most, weight)| {
        let left = span - haul;
        haul + (left - left.clamp_length_max(most)) * weight
    })
}

/// A hold that is too far is reached for with a limb that is never quite straight.
pub(super) fn within_reach(pose: &Posed, chain: &Chain, pad: Pad) -> Pad {
    let joint = pad.joint(chain);
    let reached = Limb::reach(pose.at(chain.bones[0]), chain.lengths, joint, DVec3::Y).end;
    Pad { position: pad.position + reached - joint, ..pad }
}

pub(super) fn hold_hand(pose: &mut Posed, arm: &Chain, grasp: &Grasp) {
    let pad = within_reach(pose, arm, grasp.pad);
    pose.partly(arm, grasp.weight, |pose| {
        pose.put(arm, pad, grasp.hinge, 1.0);
        pose.roll_forearm(arm);
    });
    pose.curl(arm, grasp.curl, grasp.weight);
}
