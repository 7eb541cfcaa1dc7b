//! Who shoves whom aside. It is settled before anyone moves, so it depends on no order.

use glam::DVec3;
use traceur_names::{BodyId, Button};

use super::Crowd;
use super::snapshot::Snapshot;
use crate::math::{NO_LENGTH, flatten, heading};
use crate::state::State;
use crate::sweep::SKIN;
use crate::tick::Tick;

/// A shove is passed on through at most this many characters in a tick.
pub(super) const LONGEST_CHAIN: usize = 5;

/// What a character brings to a meeting with one of another mass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weight {
    /// The mass with which it presses on: its own, or what is left of that of the one who shoves it.
    pub heft: f64,
    /// The level velocity that it has, and the one that it is after.
    moving: DVec3,
    wanted: DVec3,
    /// How much speed it can gain in the tick.
    spurt: f64,
    pub yields: bool,
    pub shove: Option<Shove>,
}

/// What a heavier character does to this one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    pub by: BodyId,
    heft: f64,
    /// The level unit direction from that one to this.
    pub way: DVec3,
    /// How far that one may come on that way, and how much of that this one has to give.
    pub advance: f64,
    pub given: f64,
    /// The speed that it keeps that way.
    pub pace: f64,
    /// How far this one goes: back, and aside.
    pub motion: DVec3,
}

impl Weight {
    pub(super) fn of(tick: &Tick<'_>, state: &State) -> Self {
        let (walk, layered) = (&tick.rules.tuning.walk, state.layered_motion(tick.dt) / tick.dt);
        let own = tick.input.root_motion.map_or(state.velocity, |motion| motion / tick.dt);
        let moving = flatten(own + layered, state.up);
        let wish = flatten(tick.input.movement, state.up).clamp_length_max(1.0);
        let top_speed = walk.top_speed(tick.input.buttons.contains(Button::Sprint));
        let yields = state.active.is_none();
        let wanted = if yields { wish * top_speed } else { moving };
        let (heft, spurt) = (tick.rules.tuning.body.mass, walk.acceleration * tick.dt);
        Self { heft, moving, wanted, spurt, yields, shove: None }
    }

    /// What one that has this weight does to another in its way, if anything.
    fn shove(&self, own: &Snapshot, other: &Snapshot, dt: f64) -> Option<Shove> {
        let apart = other.volume.apart_from(&own.volume);
        let is_beside = flatten(apart, own.up).length() >= apart.dot(own.up).abs();
        let way = heading(apart, own.up).filter(|_| is_beside && !own.is_tangled_with(other))?;
        let speed = self.moving.dot(way).max(0.0);
        let (closing, reached) = (self.wanted.dot(way).max(speed), speed + self.spurt);
        // Nothing between equals, and all against one that weighs next to nothing.
        let pace = (closing * (self.heft - other.mass) / (self.heft + other.mass)).min(reached);
        let free = (own.volume.gap_to(&other.volume) - SKIN).max(0.0);
        let unhindered = closing.min(reached) * dt;
        if pace * dt <= NO_LENGTH || free > unhindered + other.travel {
            return None;
        }
        let (advance, given) = ((pace * dt).max(free.min(unhindered)), (pace * dt - free).max(0.0));
        // Toward the side that it is on already. Dead ahead, the ids choose.
        let (course, left) = ((self.wanted + self.moving).normalize_or(way), own.up.cross(way));
        let lean = left.dot(course);
        let goes_left = if lean.abs() > NO_LENGTH { lean < 0.0 } else { own.id < other.id };
        let aside = if goes_left { left } else { -left } * course.dot(way).max(0.0);
        let (by, heft, motion) = (own.id, self.heft, (way + aside) * given);
        Some(Shove { by, heft, way, advance, given, pace, motion })
    }
}

impl Crowd {
    /// Gives each character the shove of the heaviest who presses on it. One that is shoved presses on
    /// the next with the weight that is left.
    pub(super) fn settle_shoves(&mut self, dt: f64) {
        let lightest = self.snapshots.iter().map(|it| it.mass).fold(f64::INFINITY, f64::min);
        let (mut pressing, mut shoved) =
            (std::mem::take(&mut self.late), std::mem::take(&mut self.shoved));
        pressing.clear();
        pressing.extend(0..self.snapshots.len());
        for _ in 0..LONGEST_CHAIN {
            for &index in &pressing {
                let (own, weight) = (&self.snapshots[index], &self.weights[index]);
                if weight.heft <= lightest || weight.wanted + weight.moving == DVec3::ZERO {
                    continue;
                }
                let shoves = self.grid.near(own.center(), index).filter_map(|at| {
                    let (other, theirs) = (&self.snapshots[at], &self.weights[at]);
                    let is_open = at != index && theirs.yields && theirs.shove.is_none();
                    let blocks = own.is_blocked_by(other) && other.is_blocked_by(own);
                    let presses =
                        is_open && blocks && other.mass < weight.heft && self.meets(own, other);
                    Some((at, presses.then(|| weight.shove(own, other, dt))??))
                });
                shoved.extend(shoves);
            }
            shoved
                .sort_unstable_by(|(_, a), (_, b)| b.heft.total_cmp(&a.heft).then(a.by.cmp(&b.by)));
            pressing.clear();
            for (at, shove) in shoved.drain(..) {
                let (own, weight) = (&mut self.snapshots[at], &mut self.weights[at]);
                if weight.shove.is_none() {
                    let (heft, moving) = (shove.heft - own.mass, shove.motion / dt);
                    *weight = Weight { heft, moving, shove: Some(shove), ..Weight::default() };
                    own.travel += shove.motion.length();
                    pressing.push(at);
                }
            }
        }
        (self.late, self.shoved) = (pressing, shoved);
    }

    /// The shove that a character gets in this tick, if any.
    #[inline]
    pub(super) fn shove_on(&self, index: usize) -> Option<&Shove> {
        self.weights.get(index)?.shove.as_ref()
    }
}
