//! Motion warping: fits a clip that was made for one obstacle to another.
//!
//! At its start and end the clip is carried along by the character, so it joins what comes before and after.
//! From its first contact to its last it is anchored to the obstacle instead. Its time follows the
//! character's progress, so that the two places are never far apart.

use std::sync::Arc;

use traceur::Space;
use traceur::glam::DVec3;

use super::animation::Animation;
use super::grasp::Grasp;
use super::obstacle::Measured;
use super::placement::Placement;
use super::posed::{Pad, Posed};
use crate::clip::Part;
use crate::math::smoothstep;

/// How long a warped clip takes to come in, in seconds. Its first contact waits for that.
pub(super) const LEAD_IN: f64 = 0.12;
/// The slowest and the fastest that any part of it plays, as multiples of its mean rate.
const RATES: [f64; 2] = [0.4, 2.0];
/// The least time in which it slows from the one to the other, in seconds. At once, its limbs would jerk.
const SLOWING: f64 = 0.04;
/// The share of the clip over which a limb comes to its contact, and leaves it.
const APPROACH: f64 = 0.2;
/// The least share of the clip over which its root is handed to the obstacle, or back.
const HAND_OVER: f64 = 0.05;

/// All in the space of the move's edge, which may itself be moving.
#[derive(Clone, Copy, Debug)]
struct Contact {
    /// From and to, as phases.
    span: [f64; 2],
    pad: Pad,
    /// Where the clip's origin goes for it to be met.
    origin: DVec3,
    /// Where the clip has the limb as it begins and ends, in the clip's own space.
    ends: [Pad; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Warp {
    animation: Arc<Animation>,
    contacts: [Option<Contact>; 4],
    /// In the space of the move's edge.
    lip: Placement,
    height: f64,
    /// The phases at which the first contact begins and the last one ends.
    anchored: [f64; 2],
    /// The character's progress, and the clip's phase, at the start.
    start: (f64, f64),
    elapsed: f64,
    /// In phases a second.
    rate: f64,
    /// Whether the hands were on the edge before it began.
    hangs: bool,
    pub phase: f64,
}

/// How far a lowest point has got over an edge at the origin: on, and up as far as the top.
fn progress(point: DVec3) -> f64 {
    point.z + point.y.min(0.0)
}

impl Warp {
    /// `edge` is the move's own, with +Z the way of travel. A clip with no contact is not warped.
    pub(super) fn new(
        animation: &Arc<Animation>,
        (edge, height): (Placement, f64),
        (position, hangs): (DVec3, bool),
        space: &mut Space<'_>,
    ) -> Option<Self> {
        let clip = &animation.clip;
        let spans = clip.contacts.map(|span| Some(span?.map(|time| time / clip.duration)));
        let first = spans.iter().flatten().map(|span| span[0]).reduce(f64::min)?;
        let last = spans.iter().flatten().map(|span| span[1]).reduce(f64::max)?;
        let measured = Measured::new(edge, height, space);
        let lip = measured.lip.within(&edge);
        let contacts = Part::ALL.map(|part| {
            let span = spans[part as usize]?;
            let pose = animation.pose(span[0].midpoint(span[1]));
            let chain = pose.skeleton.0.chain(part)?;
            let (made, ends) =
                (pose.pad(chain), span.map(|phase| animation.pose(phase).pad(chain)));
            let offset = made.position - edge_of(animation);
            let pad = measured.contact(offset, clip, space).unwrap_or(Pad {
                position: measured.lip.point(offset),
                rotation: measured.lip.rotation * made.rotation,
            });
            let pad =
                Placement { rotation: pad.rotation, ..Placement::at(pad.position) }.within(&edge);
            let origin = pad.translation - lip.rotation * made.position;
            Some(Contact {
                span,
                pad: Pad { position: pad.translation, rotation: pad.rotation },
                origin,
                ends,
            })
        });
        let mut warp = Self {
            animation: animation.clone(),
            contacts,
            lip,
            height: height.max(0.0),
            anchored: [first, last],
            start: (progress(Placement::at(position).within(&measured.lip).translation), 0.0),
            elapsed: 0.0,
            rate: 0.0,
            hangs,
            phase: 0.0,
        };
        // From a hang or from the air, the run-up is over already.
        if hangs || warp.start.0 >= warp.progress_at(first) {
            warp.start.1 = if hangs { first } else { (first - HAND_OVER).max(0.0) };
            warp.phase = warp.start.1;
        }
        Some(warp)
    }

    fn progress_at(&self, phase: f64) -> f64 {
        self.progress_of(self.animation.root(phase))
    }

    fn progress_of(&self, root: DVec3) -> f64 {
        progress(self.raised(root) - edge_of(&self.animation))
    }

    /// The clip's root, with its climb squeezed into a lower obstacle's height. At a higher one it jumps.
    fn raised(&self, root: DVec3) -> DVec3 {
        let top = self.animation.clip.edge.y;
        let spared = if top > self.height { 1.0 - self.height / top } else { 0.0 };
        root + DVec3::Y * (spared * (top - root.y).max(0.0))
    }

    /// Plays on. The move has `left` of its `whole` time to go, in seconds.
    pub(super) fn advance(
        &mut self,
        edge: Placement,
        position: DVec3,
        [left, whole]: [f64; 2],
        dt: f64,
    ) {
        self.elapsed += dt;
        let ([first, last], (from, begun)) = (self.anchored, self.start);
        let made = progress(Placement::at(position).within(&(edge * self.lip)).translation);
        let at_first = self.progress_at(first);
        let goal = if self.phase >= last {
            self.phase + (1.0 - self.phase) * dt / (left + dt)
        } else if made < at_first && from < at_first {
            first * (made - from) / (at_first - from)
        } else {
            self.animation.phase_at(made, |root| self.progress_of(root))
        };
        let [slowest, fastest] = RATES.map(|rate| rate / whole);
        let on_time = goal.clamp(1.0 - fastest * left, 1.0 - slowest * left);
        let waits = self.elapsed < LEAD_IN + dt;
        let most =
            if waits { begun + (first - begun) * self.elapsed / (LEAD_IN + dt) } else { 1.0 };
        let least = (self.rate - (fastest - slowest) * dt / SLOWING).clamp(slowest, fastest);
        let next = on_time.clamp(self.phase + least * dt, self.phase + fastest * dt).min(most);
        (self.rate, self.phase) = ((next - self.phase) / dt, next);
    }

    /// How much the clip is anchored to the obstacle.
    fn anchoring(&self) -> f64 {
        let [first, last] = self.anchored;
        smoothstep(1.0 + (self.phase - first) / first.max(HAND_OVER))
            * smoothstep(1.0 - (self.phase - last) / (1.0 - last).max(HAND_OVER))
    }

    /// Where the clip's origin goes, for a character whose model is at `model`.
    pub(super) fn origin(&self, edge: Placement, model: Placement) -> Placement {
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        for contact in self.contacts.iter().flatten() {
            let weight = (self.time_from(contact) + APPROACH).powi(-3);
            (sum, total) = (sum + contact.origin * weight, total + weight);
        }
        let anchored = edge * Placement { translation: sum / total, ..self.lip };
        // The body is mixed, and not the origin, which is far behind it and would swing it round.
        let root = self.animation.root(self.phase);
        model.mixed(&(anchored * Placement::at(self.raised(root))), self.anchoring())
            * Placement::at(-root)
    }

    fn time_from(&self, contact: &Contact) -> f64 {
        (contact.span[0] - self.phase).max(self.phase - contact.span[1]).max(0.0)
    }

    /// Before and after its contact a limb keeps the clip's own path, which is moved to lead there.
    pub(super) fn grasps(&self, edge: Placement) -> [Option<Grasp>; 4] {
        let pose = self.animation.pose(self.phase);
        Part::ALL.map(|part| {
            let contact = self.contacts[part as usize]?;
            let (away, is_before) = (self.time_from(&contact), self.phase < contact.span[0]);
            let mut pad = contact.pad;
            if away > 0.0 {
                let (now, then) =
                    (pose.pad(pose.skeleton.0.chain(part)?), contact.ends[usize::from(!is_before)]);
                let raise =
                    |phase| self.raised(self.animation.root(phase)) - self.animation.root(phase);
                let raised = raise(self.phase) - raise(contact.span[usize::from(!is_before)]);
                pad.position += self.lip.rotation * (now.position - then.position + raised);
                pad.rotation *= then.rotation.conjugate() * now.rotation;
            }
            let pad =
                Pad { position: edge.point(pad.position), rotation: edge.rotation * pad.rotation };
            let is_held = self.hangs && matches!(part, Part::LeftHand | Part::RightHand);
            let begun = if is_held { 1.0 } else { (self.elapsed / LEAD_IN).min(1.0) };
            let approach = if is_before { APPROACH.max(self.anchored[0]) } else { APPROACH };
            let grasp = Grasp::on(pad, begun.min(1.0 - away / approach).max(0.0));
            Some(Grasp { is_fixed: away == 0.0, ..grasp })
        })
    }

    /// Keeps feet out of the floor, which a clip that was made for a higher obstacle would be under.
    pub(super) fn clear_floor(&self, pose: &mut Posed, edge: Placement, position: DVec3) {
        let (rig, up) = (pose.skeleton.clone().0, edge.rotation * DVec3::Y);
        // The floor beyond may be lower, and then the character itself goes down to it.
        let drop = self.height.max((edge.translation - position).dot(up));
        for leg in &rig.legs {
            let sole = pose.pad(leg);
            let sunk = (edge.translation - sole.position).dot(up) - drop;
            let position = sole.position + up * sunk.max(0.0);
            pose.put(leg, Pad { position, ..sole }, None, 1.0);
        }
    }
}

/// A clip's edge in its model's space, where +X is left.
fn edge_of(animation: &Animation) -> DVec3 {
    animation.clip.edge * DVec3::new(-1.0, 1.0, 1.0)
}
