//! The motor: the only code that changes a body's position, and only by sweeping.

mod air;
mod anchor;
mod balance;
mod block;
mod confined;
mod contacts;
mod corners;
mod crush;
mod effects;
mod facing;
mod footing;
mod free_place;
mod ground;
mod handle;
mod headroom;
mod impulses;
mod jump_press;
mod layers;
mod limits;
mod loads;
mod loose;
mod memo;
mod one_way;
mod orient;
mod planes;
mod push_out;
mod pushed;
mod ramp;
mod ride;
mod rough;
mod sensors;
mod settle;
mod size;
mod slide;
mod step;
mod stride;
mod top;
mod turning;

use std::cell::Cell;

use glam::DVec3;
use traceur_names::{BodyId, Buttons, MoveId};

pub use self::limits::{HEIGHT_TOLERANCE, Limits};
pub(crate) use self::memo::Memo;
use self::planes::Planes;
pub(crate) use self::sensors::Stance;
pub(crate) use self::size::MAKING_ROOM;
pub use self::step::{StepPlan, StepVerdict};
pub(crate) use self::top::TOE_CLEARANCE;
use crate::error::Error;
use crate::input::Input;
use crate::moves::{Caller, Rules};
use crate::report::Report;
use crate::state::{Brief, Saved, State};
use crate::sweep::{Capsule, Filter, Hit, SKIN, Space, Volume};
use crate::tuning::BasicTuning;

/// What one character has to do about another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meeting {
    /// The other's body, if it blocks: this one does not stand up into that.
    pub body: Option<Volume>,
    /// How far from there this one's sweeps meet it, if they do.
    pub offset: Option<DVec3>,
    pub shove: DVec3,
    /// The velocity of the other one's legs, and that of what carries it.
    pub velocity: DVec3,
    pub carry: DVec3,
}

impl Meeting {
    pub(crate) fn obstacle(&self) -> Option<Volume> {
        Some(self.body?.moved(self.offset?))
    }
}

/// Who else is on the ropes and bars.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ropes<'a> {
    /// One entry for each character on one, in order.
    Held(&'a [BodyId]),
    /// Another character has won the place that this one reached for.
    Lost,
}

impl Ropes<'_> {
    pub(crate) fn have_room(self, rope: BodyId, capacity: u8) -> bool {
        let Self::Held(held) = self else { return false };
        held.partition_point(|&id| id <= rope) - held.partition_point(|&id| id < rope)
            < usize::from(capacity)
    }
}

/// A character in the middle of a tick: what a [`Move`](crate::Move) reads, probes and moves through.
pub struct Motor<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) rules: &'a Rules,
    pub(crate) caller: Caller,
    /// Who used a type that is not declared, and the type. That fails the tick.
    pub(crate) misuse: Cell<Option<(MoveId, &'static str)>>,
    pub(crate) tuning: &'a BasicTuning,
    pub(crate) limits: &'a Limits,
    pub(crate) input: &'a Input,
    pub(crate) space: Space<'a>,
    pub(crate) report: &'a mut Report,
    pub(crate) bodies: &'a mut Vec<BodyId>,
    pub(crate) memo: &'a mut Memo,
    pub(crate) pressed: Buttons,
    pub(crate) dt: f64,
    /// The strength of gravity, which pulls along the body's down.
    pub(crate) gravity: f64,
    /// How far edges may be brushed. It is more than usual for a body squeezed into its skin.
    pub(crate) graze: f64,
    /// The share of its speed that the character has on foot.
    pub(crate) pace: f64,
    /// The ropes that other characters hold.
    pub(crate) ropes: Ropes<'a>,
    /// The other characters, as far as they have a say in this tick.
    pub(crate) others: &'a [(BodyId, Meeting)],
    /// What the last tick left.
    pub(crate) before: &'a Brief,
    /// The drawn ramp that it left, which ends unless a walk takes it up.
    pub(crate) last_ramp: f32,
    /// Whether this tick is one of a stun.
    pub(crate) is_stunned: bool,
    /// Whether the body has a plane to keep to.
    pub(crate) is_confined: bool,
    /// Whether it has turned to get through a gap in this tick, and so must not turn back.
    pub(crate) has_wriggled: bool,
    /// Whether a game's rule is being asked about a move.
    pub(crate) is_vetting: Cell<bool>,
    /// The first error that a game's rule gave. That fails the tick.
    pub(crate) failure: Option<Box<Error>>,
}

impl Motor<'_> {
    /// The body, without its skin, with its lowest point at `feet`.
    #[inline]
    pub fn body_at(&self, feet: DVec3) -> Volume {
        self.body_of_height(feet, self.state.height)
    }

    /// The same, at another height.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn body_of_height(&self, feet: DVec3, height: f64) -> Volume {
        self.shaped(Capsule::standing(feet, self.state.up, self.limits.outline.radius, height))
    }

    /// The capsule that the body is built round, where it stands.
    #[inline(always)]
    fn capsule(&self, skin: f64) -> Capsule {
        Capsule::standing(
            self.state.position,
            self.state.up,
            self.limits.outline.radius,
            self.state.height,
        )
        .grown(skin)
    }

    /// The body's bottom or its head alone, with its skin, about a point of its axis.
    #[inline(always)]
    pub(crate) fn end_at(&self, center: DVec3) -> Volume {
        self.shaped(Capsule::sphere(center, self.limits.reach))
    }

    #[inline(always)]
    fn shaped(&self, capsule: Capsule) -> Volume {
        match self.limits.outline.is_capsule() {
            true => capsule.into(),
            false => self.limits.outline.round(capsule, self.state.up, self.state.front()),
        }
    }

    /// How far from its axis the body's skin reaches along a level unit direction.
    pub fn reach_toward(&self, way: DVec3) -> f64 {
        self.limits.reach + self.limits.outline.overhang(self.state.front(), way)
    }

    /// What the body would meet on its way from `feet`.
    #[inline]
    pub(crate) fn cast_body(&mut self, feet: DVec3, motion: DVec3, filter: Filter) -> Option<Hit> {
        self.space.cast(self.body_at(feet).grown(SKIN), motion, self.graze, filter)
    }

    /// Moves the body along a way that has been swept.
    #[inline(always)]
    fn shift(&mut self, by: DVec3) {
        if by != DVec3::ZERO {
            self.state.position += by;
            self.report.path.push(self.state.position);
        }
    }

    /// Moves the body until it meets something.
    #[inline]
    fn advance(&mut self, motion: DVec3, filter: Filter) -> Option<Hit> {
        let motion = self.in_plane(motion);
        let hit = self.cast_body(self.state.position, motion, filter);
        self.shift(motion * hit.map_or(1.0, |hit| hit.fraction));
        hit
    }

    /// Moves the body, sliding along what it meets, and gives those surfaces.
    fn slide_along(&mut self, motion: DVec3, filter: Filter) -> Planes {
        let mut slide = self.start_slide(motion);
        while let Some(hit) = slide.next(|left| self.advance(left, filter)) {
            self.touch(&hit);
            if !(filter == self.space.blocking && self.slips_past(&hit, slide.left)) {
                slide.turn(hit.normal);
            }
        }
        slide.planes
    }

    /// Tries something out, and puts the character back as it was.
    pub fn rehearse<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let contacts = self.report.contacts.len();
        let (Ok(outcome) | Err(outcome)) = self.attempt(|motor| Err::<T, T>(attempt(motor)));
        self.report.contacts.truncate(contacts);
        outcome
    }

    /// Tries something out, and puts the character back as it was if that fails.
    pub fn attempt<T, E>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let (path, events) = (self.report.path.len(), self.report.events.len());
        let brief = Brief::copied(self.state);
        let mut busy = None;
        let mut extras = None;
        let saved = Saved::of(self.state, &brief, &mut busy, &mut extras);
        attempt(self).inspect_err(|_| {
            saved.put(self.state);
            self.report.path.truncate(path);
            self.report.events.truncate(events);
        })
    }

    /// The velocity that the last tick left, relative to what the body rode.
    pub fn last_own_velocity(&self) -> DVec3 {
        self.last_velocity() - self.before.carry
    }

    /// The true velocity that it left, less any layer's.
    fn last_velocity(&self) -> DVec3 {
        if self.before.waiting { DVec3::ZERO } else { self.before.velocity + self.before.carry }
    }

    /// How far `point` is above the body's lowest point.
    #[inline]
    pub fn height_of(&self, point: DVec3) -> f64 {
        (point - self.state.position).dot(self.state.up)
    }

    /// Makes up in the drawing for a sudden rise of the body.
    #[inline]
    fn ease(&mut self, rise: f64) {
        self.state.offset_by(-rise, self.tuning);
    }
}
