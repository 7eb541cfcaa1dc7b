//! How two characters meet. Each sees the other as it was when the tick began.

use glam::DVec3;

use crate::math::{direction, flatten, heading, nearest_on_segment};
use crate::tick::Meeting;
use crate::{BodyId, Button, Capsule, Character, SKIN, World};

/// A character as the others see it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Snapshot {
    pub id: BodyId,
    pub capsule: Capsule,
    /// How far what it rides takes it. The capsule is there already.
    pub carried: DVec3,
    /// Whether it stands on another character.
    pub on_head: bool,
    /// The furthest that it can go by itself.
    pub travel: f64,
    pub velocity: DVec3,
    pub up: DVec3,
    pub layers: u32,
    pub blocked_by: u32,
}

/// Beyond this distance in one tick, in metres, a character may pass through another.
const MAX_TRAVEL: f64 = 2.0;

impl Snapshot {
    pub(crate) fn of(character: &Character, world: &dyn World, dt: f64) -> Self {
        let (state, tuning) = (&character.state, character.controller.tuning());
        let (up, height) = match state.placed {
            true => (
                direction(
                    -character.input.gravity.unwrap_or_else(|| world.gravity(state.position)),
                )
                .unwrap_or(state.up),
                tuning.body.height,
            ),
            false => (state.up, state.height),
        };
        let base = state.base.and_then(|id| world.body(id)).filter(|base| base.validate().is_ok());
        let on_head = state.ground.is_some() && state.base.is_none();
        let coasted = if on_head { DVec3::ZERO } else { state.carry * dt };
        let carried = base.map_or(coasted, |base| base.carry(state.position) - state.position);
        let legs = (tuning.walk.acceleration * dt).min(tuning.walk.top_speed(true));
        let belt = base.map_or(0.0, |base| base.surface.conveyor.length());
        let stride = character.input.root_motion;
        let own = stride.map_or((state.velocity.length() + legs) * dt, DVec3::length) + belt * dt;
        Self {
            id: character.id,
            capsule: Capsule::standing(state.position + carried, up, tuning.body.radius, height),
            carried,
            on_head,
            travel: own.min(MAX_TRAVEL),
            velocity: state.velocity,
            up,
            layers: tuning.crowd.layers,
            blocked_by: tuning.crowd.blocked_by,
        }
    }

    /// Whether this one stood on the other when the tick began.
    pub(crate) fn stands_on(&self, other: &Self) -> bool {
        let was = Capsule { start: other.capsule.start - other.carried, ..other.capsule };
        let apart = between(&self.capsule, &was);
        !other.on_head
            && apart.dot(self.up) > flatten(apart, self.up).length()
            && apart.length()
                < self.capsule.radius + other.capsule.radius + other.travel + 4.0 * SKIN
    }

    pub(crate) fn center(&self) -> DVec3 {
        self.capsule.start + self.capsule.axis * 0.5
    }

    /// How far from its centre it can touch something during the tick.
    pub(crate) fn reach(&self) -> f64 {
        0.5 * self.capsule.axis.length() + self.capsule.radius + self.travel + SKIN
    }
}

/// From the other's axis to one's own, where they are nearest. Axes of neighbours are all but parallel.
fn between(own: &Capsule, other: &Capsule) -> DVec3 {
    let nearest = |capsule: &Capsule, to| nearest_on_segment(capsule.start, capsule.axis, to);
    let on_own = nearest(own, nearest(other, own.start + own.axis * 0.5));
    on_own - nearest(other, on_own)
}

pub(super) fn meet(character: &Character, own: &Snapshot, other: &Snapshot, dt: f64) -> Meeting {
    let dials = &character.controller.tuning().crowd;
    let blocks = dials.blocked_by & other.layers != 0;
    if !blocks && dials.pushed_by & other.layers == 0 {
        return Meeting::default();
    }
    let apart = between(&own.capsule, &other.capsule);
    let touching = own.capsule.radius + other.capsule.radius;
    let gap = apart.length() - touching;
    if gap > own.travel + other.travel + SKIN {
        return Meeting::default();
    }
    // Two in the very same place part in a way that their ids decide.
    let tie = || {
        let (low, high) = (own.id.min(other.id).0, own.id.max(other.id).0);
        let (sin, cos) = libm::sincos((low.wrapping_mul(31) ^ high.wrapping_mul(17)) as u16 as f64);
        let (ahead, aside) = own.up.any_orthonormal_pair();
        (ahead * cos + aside * sin) * if own.id < other.id { 1.0 } else { -1.0 }
    };
    let depth = (-gap).max(0.0);
    let side_by_side =
        flatten(apart, own.up).length_squared() >= apart.dot(own.up) * apart.dot(own.up);
    // One that stands on this one's head holds it down, but does not hold it back.
    let walks = character.state.ground.is_some() && !character.input.buttons.contains(Button::Jump);
    if other.on_head && walks && !side_by_side && apart.dot(own.up) < 0.0 {
        return Meeting::default();
    }
    let push = if blocks { 0.5 * depth } else { dials.push_speed * dt * depth / touching };
    let shove = match depth > 0.0 && (side_by_side || depth > SKIN) {
        true => {
            heading(apart, own.up).unwrap_or_else(tie)
                * push.min(0.5 * depth).min(dials.push_speed * dt)
        }
        false => DVec3::ZERO,
    };
    // Two that block each other share the gap by how fast they are, so they cannot both take it.
    let mutual = other.blocked_by & own.layers != 0 && side_by_side;
    let theirs = if mutual {
        (gap - SKIN).max(0.0) * other.travel / (own.travel + other.travel + f64::MIN_POSITIVE)
    } else {
        0.0
    };
    // Both could slide round to the same side, and so into each other. Each therefore meets the
    // other as wider, and as much further off.
    let aside = if mutual && gap > 0.0 { own.travel.min(other.travel) } else { 0.0 };
    let flatter = (aside * aside / (2.0 * SKIN) - touching).max(0.0);
    let closer = direction(apart).unwrap_or(DVec3::ZERO) * (theirs - flatter);
    let obstacle = Capsule { start: other.capsule.start + closer, ..other.capsule }.grown(flatter);
    Meeting { obstacle: blocks.then_some(obstacle), shove, velocity: other.velocity }
}
