//! Hands and feet on what they hold, over any pose.

use traceur::State;
use traceur::glam::{DQuat, DVec3};

use super::grasp::{GRASP, Grasp, RELEASE};
use super::posed::{Pad, Posed};
use super::skeleton::Chain;
use super::warp::LEAD_IN;
use crate::clip::Part;
use crate::math::{arc, smoothstep, toward};
use crate::{Limb, Subject};

/// The body is drawn to a hold that is further than this share of a limb. Straighter, the joint would snap.
const STRETCH: f64 = 0.975;
/// Passes over the holds, each of which draws the body nearer to all. They settle to about a millimetre.
const PASSES: usize = 6;
/// The furthest that a standing body bends to reach, in radians.
const MOST_STOOP: f64 = 0.9;
/// The fastest that it does so, in radians a second.
const STOOP_RATE: f64 = 6.0;
/// A foot that is this near its hold, in metres, is planted.
const THERE: f64 = 0.001;

/// Eases each limb onto its hold, from hold to hold, and off again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holds {
    /// From the character's position, so that a hold which has been let go of goes along with it.
    grasps: [Grasp; 4],
    /// How far each has been eased in, from 0 to 1.
    eased: [f64; 4],
    /// How far the mannequin had each on its way in the last tick, unless a warped clip played.
    dues: [Option<f64>; 4],
    /// The turn of each limb's joints from the pose to the hold. See [`Posed::ease`].
    turns: [[Option<DQuat>; 3]; 4],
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
            let ((goal, due), was_free) =
                (wanted.map_or((0.0, 0.0), |it| (it.weight, it.due)), *eased == 0.0);
            let was_due = std::mem::replace(&mut self.dues[index], (!timed).then_some(due));
            let gained = was_due.filter(|&was| due > was).map(|was| (due - was) / (1.0 - was));
            // A hold that the mannequin is leaving is not reached for.
            let goal =
                if timed || gained.is_some() || goal == 1.0 { goal } else { goal.min(*eased) };
            let time = if goal < *eased && !timed { RELEASE } else { GRASP };
            let least = if timed {
                goal
            } else {
                gained.map_or(0.0, |it| 1.0 - (1.0 - *eased) * (1.0 - it))
            };
            *eased = toward(*eased, goal, dt / time).max(least);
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
            if was_free || *eased == 1.0 {
                self.turns[index] = [None; 3];
            }
            // A warped clip's path may pass close by a shoulder or a hip, and would wind it up.
            self.turns[index][0].take_if(|_| timed);
        }
    }

    /// Whether both hands are wholly on holds.
    pub(super) fn hangs(&self) -> bool {
        self.eased[..2] == [1.0; 2]
    }

    /// `spine` is the way that the trunk should lie for the hands to reach, and `floors` are those of the feet.
    pub(super) fn apply(
        &mut self,
        pose: &mut Posed,
        state: &State,
        spine: Option<DVec3>,
        floors: [DVec3; 2],
        dt: f64,
    ) {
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
        let haul = |pose: &Posed, parts: usize, stands: bool| {
            let held = held.iter().rev().filter(|it| it.0 < parts);
            let legs = rig.legs.iter().filter(|_| stands);
            haul(pose, held.map(|(_, chain, grasp)| (*chain, grasp)), legs)
        };
        if let (Some(&waist), Some(arms)) = (rig.spine.first(), &rig.arms) {
            let shoulders =
                |pose: &Posed| pose.at(arms[0].bones[0]).midpoint(pose.at(arms[1].bones[0]));
            let lean =
                spine.map_or(DQuat::IDENTITY, |spine| arc(shoulders(pose) - pose.hips(), spine));
            let mut stoop =
                lean.to_scaled_axis() * self.grasps[0].weight.max(self.grasps[1].weight);
            let upright = pose.world(waist).rotation;
            pose.turn(waist, DQuat::from_scaled_axis(stoop));
            for _ in 0..PASSES {
                let trunk = shoulders(pose) - pose.at(waist);
                stoop += arc(trunk, trunk + haul(pose, 2, false) * bending).to_scaled_axis();
                stoop = stoop.clamp_length_max(MOST_STOOP);
                pose.set_rotation(waist, DQuat::from_scaled_axis(stoop) * upright);
            }
            self.stoop = self.stoop.move_towards(stoop, STOOP_RATE * dt);
            pose.set_rotation(waist, DQuat::from_scaled_axis(self.stoop) * upright);
        }
        // Feet that stand stay behind, and those that dangle come along, but not into the floor.
        let soles = rig.legs.each_ref().map(|leg| pose.pad(leg));
        pose.move_body(DQuat::IDENTITY, haul(pose, 4, false).lerp(haul(pose, 2, true), standing));
        for (side, leg) in rig.legs.iter().enumerate() {
            let sole =
                pose.pad(leg).mixed(&soles[side], if pose.planted[side] { 1.0 } else { standing });
            pose.put(leg, sole.no_deeper_than(&soles[side], position, up), None, 1.0);
        }
        for (index, chain, grasp) in held {
            let (pad, turns) = (within_reach(pose, chain, grasp.pad), &mut self.turns[index]);
            if index < 2 {
                pose.ease(chain, grasp.weight, turns, |pose| {
                    pose.put_palm(chain, pad, grasp.hinge)
                });
                pose.curl(chain, grasp.curl, grasp.weight);
                pose.held[index] = grasp.weight;
            } else {
                let free = pose.pad(chain);
                pose.ease(chain, grasp.weight, turns, |pose| {
                    pose.put(chain, pad, grasp.hinge, 1.0)
                });
                if state.is_grounded() && !grasp.is_fixed {
                    // A hold that has been let go of comes down with the body.
                    let sole = pose.pad(chain).no_deeper_than(&free, floors[index - 2], up);
                    pose.put(chain, sole, None, 1.0);
                }
                pose.curl(chain, 0.0, grasp.weight);
                let is_there = pose.pad(chain).position.distance(grasp.pad.position) < THERE;
                pose.planted[index - 2] = grasp.is_fixed && grasp.weight == 1.0 && is_there;
            }
        }
    }
}

/// How far the body must move for every limb to reach its hold, as far as the `standing` legs let it.
fn haul<'a>(
    pose: &Posed,
    held: impl Iterator<Item = (&'a Chain, &'a Grasp)>,
    standing: impl Iterator<Item = &'a Chain>,
) -> DVec3 {
    let mut spans = Vec::from_iter(held.map(|(chain, grasp)| {
        let span = grasp.pad.joint(chain) - pose.at(chain.bones[0]);
        // A limb that is on its way to a hold asks for only a share of what it lacks.
        let most = STRETCH * chain.lengths.iter().sum::<f64>();
        (span, most + (span.length() - most).max(0.0) * (1.0 - grasp.weight), grasp.weight)
    }));
    spans.extend(standing.map(|leg| {
        let span = pose.at(leg.bones[2]) - pose.at(leg.bones[0]);
        (span, span.length().max(STRETCH * leg.lengths.iter().sum::<f64>()), 1.0)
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
