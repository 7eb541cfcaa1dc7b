//! Who shoves whom aside. It is settled before anyone moves, so it depends on no order.

use glam::DVec3;
use traceur_names::{BodyId, Button};

use super::Crowd;
use super::snapshot::Snapshot;
use crate::math::{NO_LENGTH, flatten, heading};
use crate::motor::Meeting;
use crate::state::State;
use crate::sweep::SKIN;
use crate::tick::Tick;

/// A shove is passed on through at most this many characters in a tick.
pub(super) const LONGEST_CHAIN: usize = 16;
/// How often the shoves on one character are gone through, to find a way that suits them all.
const PASSES: usize = 4;
/// A way that changes by less than this, in metres, is not passed on again.
const SETTLED: f64 = 1e-6;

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
    yields: bool,
    /// How far it is shoved, if anyone presses on it.
    pub shoved: Option<DVec3>,
}

/// What a heavier character does to this one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    /// This one's place in the crowd, and that one's id.
    on: usize,
    by: BodyId,
    heft: f64,
    /// The level unit direction from that one to this.
    pub way: DVec3,
    /// How far that one may come on that way, and how much of that this one has to give.
    pub advance: f64,
    pub given: f64,
    /// The speed that it keeps that way.
    pub pace: f64,
    /// How far this one goes to clear that one's way.
    aside: DVec3,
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
        Self { heft, moving, wanted, spurt, yields, shoved: None }
    }

    /// What one that has this weight does to another in its way, if anything.
    fn shove(&self, own: &Snapshot, (on, other): (usize, &Snapshot), dt: f64) -> Option<Shove> {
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
        let course = (self.wanted + self.moving).normalize_or(way);
        let (left, lean) = (own.up.cross(course), own.up.cross(course).dot(way));
        let goes_left = if lean.abs() > NO_LENGTH { lean > 0.0 } else { own.id < other.id };
        // On as well as aside, so that a wall beside it does not hold the other up. One who only passes a
        // shove on has no way to clear.
        let share = if self.shoved.is_some() { 0.0 } else { course.dot(way).max(0.0) };
        let aside = (course + if goes_left { left } else { -left }) * (given * share);
        Some(Shove { on, by: own.id, heft: self.heft, way, advance, given, pace, aside })
    }
}

/// A way that gives each of these what it needs, and goes aside for the heaviest.
fn way_from(shoves: &[Shove]) -> (f64, DVec3) {
    let heaviest = shoves.iter().fold(&shoves[0], |a, b| if b.heft > a.heft { b } else { a });
    let each = shoves.iter().cycle().take(PASSES * shoves.len());
    let motion = each.fold(heaviest.aside, |motion, it| {
        motion + it.way * (it.given - motion.dot(it.way)).max(0.0)
    });
    (heaviest.heft, motion)
}

impl Crowd {
    /// Has each character give way to all heavier ones who press on it. One that is shoved presses on
    /// the next with the weight that is left.
    pub(super) fn settle_shoves(&mut self, dt: f64) {
        let lightest = self.snapshots.iter().map(|it| it.mass).fold(f64::INFINITY, f64::min);
        let (mut pressing, mut fresh) =
            (std::mem::take(&mut self.late), std::mem::take(&mut self.fresh));
        pressing.clear();
        pressing.extend(0..self.snapshots.len());
        for _ in 0..LONGEST_CHAIN {
            for index in pressing.drain(..).filter(|&index| self.weights[index].heft > lightest) {
                self.press(index, dt, &mut fresh);
            }
            if fresh.is_empty() {
                break;
            }
            let pair = |shove: &Shove| (shove.on, shove.by);
            fresh.sort_unstable_by_key(pair);
            self.shoves.retain(|old| fresh.binary_search_by_key(&pair(old), pair).is_err());
            self.shoves.append(&mut fresh);
            self.shoves.sort_unstable_by_key(pair);
            for shoves in self.shoves.chunk_by(|a, b| a.on == b.on) {
                let (at, (heft, motion)) = (shoves[0].on, way_from(shoves));
                let (own, weight) = (&mut self.snapshots[at], &mut self.weights[at]);
                if weight.shoved.is_none_or(|known| known.distance(motion) > SETTLED) {
                    own.travel +=
                        (motion.length() - weight.shoved.map_or(0.0, DVec3::length)).max(0.0);
                    let (heft, moving, shoved) = (heft - own.mass, motion / dt, Some(motion));
                    *weight = Weight { heft, moving, shoved, yields: true, ..Weight::default() };
                    pressing.push(at);
                }
            }
        }
        (self.late, self.fresh) = (pressing, fresh);
    }

    /// Adds what one character does to those in its way.
    fn press(&self, index: usize, dt: f64, shoves: &mut Vec<Shove>) {
        let (own, weight) = (&self.snapshots[index], &self.weights[index]);
        if weight.wanted == DVec3::ZERO && weight.moving == DVec3::ZERO {
            return;
        }
        self.grid.each_near(index, &mut |at| {
            let (other, theirs) = (&self.snapshots[at], &self.weights[at]);
            // Of two who are both shoved, only one may press on the other.
            let is_lighter = other.mass < weight.heft
                && (theirs.shoved.is_none() || (theirs.heft, other.id) < (weight.heft, own.id));
            let blocks = own.is_blocked_by(other) && other.is_blocked_by(own);
            if at != index
                && theirs.yields
                && is_lighter
                && blocks
                && self.meets(own, other)
                && self.shove(at, index).is_none()
            {
                shoves.extend(weight.shove(own, (at, other), dt));
            }
        });
    }

    /// What the character at one place in the crowd does to the one at another, if anything.
    pub(super) fn shove(&self, by: usize, on: usize) -> Option<&Shove> {
        let at =
            self.shoves.binary_search_by_key(&(on, self.snapshots[by].id), |it| (it.on, it.by));
        self.shoves.get(at.ok()?)
    }

    /// How far a character is shoved in this tick, if it is.
    #[inline]
    pub(super) fn shoved(&self, index: usize) -> Option<DVec3> {
        self.weights.get(index)?.shoved
    }

    /// How two meet of whom one shoves the other, or who are both shoved. Each is stopped by where the
    /// other is going to be.
    #[cold]
    pub(super) fn meet_in_shove(&self, index: usize, at: usize, dt: f64) -> Option<Meeting> {
        let (own, other) = (&self.snapshots[index], &self.snapshots[at]);
        let (by, velocity) = match (self.shove(at, index), self.shove(index, at)) {
            (Some(shove), _) => (shove.way * shove.advance, DVec3::ZERO),
            (_, Some(shove)) => (shove.way * shove.given, shove.way * shove.pace),
            _ => {
                let (_, motion) = self.shoved(index).zip(self.shoved(at))?;
                let way = heading(other.volume.apart_from(&own.volume), own.up);
                let way =
                    way.filter(|_| own.is_blocked_by(other) && !own.is_tangled_with(other))?;
                (way * motion.dot(way).max(0.0), DVec3::ZERO)
            }
        };
        let (body, offset) = (Some(other.volume), Some(by));
        Some(Meeting { body, offset, shove: DVec3::ZERO, velocity, carry: other.carried / dt })
    }
}
