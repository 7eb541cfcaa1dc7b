//! Turning a box or a long body, which takes room: a long body steps up or slides out to get that, and
//! stops where there is none. A square box never holds its facing back, but follows when it can.

use glam::DVec3;

use super::limits::UPRIGHT;
use super::push_out::TOLERATED;
use super::slide::Slide;
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{NO_LENGTH, direction, flatten, heading, pieces};
use crate::report::Contact;
use crate::state::{State, twist_between};
use crate::sweep::{Filter, GRAZE, Hit, SKIN, Volume, ball};
use crate::world::Role;

/// A corner goes no further than this share of the radius between checks, so that it passes through nothing.
const PIECE: f64 = 0.5;
const MAX_PIECES: u32 = 256;

/// Halvings of the piece that there is no room for.
const REFINEMENTS: usize = 4;

/// The skin that a turn keeps free, in metres: more than a push-out asks for.
const KEPT: f64 = SKIN - 0.5 * TOLERATED;

/// The turns that are tried to each side by a body that is wedged, in degrees.
const WRIGGLES: [f64; 4] = [4.0, 12.0, 27.0, 45.0];

/// Each is tried with so many strides.
const TRIAL_STRIDES: u32 = 3;

/// An opening leads at least this many radii on from the body's axis. In a square corner there are two at the most.
const OPENING: f64 = 2.5;

/// A walk that gains less than this share of its way is wedged.
const WEDGED: f64 = 0.08;

/// A body that is placed where it does not fit tries this many facings.
const FACINGS: u32 = 12;

/// How a turning body may move to make room.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// Only up and down a slope.
    InPlace,
    /// Out from walls and over steps too, but not back against its walk.
    Yielding,
    /// Out from walls in any way, and it turns about the point that is this far ahead of its axis.
    Pivoting(f64),
}

impl Motor<'_> {
    /// Turns the body toward `wanted`, a level unit direction, as far as there is room.
    #[inline(never)]
    pub(super) fn turn_body(&mut self, wanted: DVec3) {
        let (facing, left) = (self.state.facing, self.state.up.cross(self.state.facing));
        if self.limits.outline.is_long() {
            if !self.is_in_gap()
                && self.swing_by(libm::atan2(left.dot(wanted), facing.dot(wanted)), Room::Yielding)
            {
                self.state.facing = wanted;
            }
            return;
        }
        self.state.set_facing(wanted);
        // It makes for the heading by the shorter way, so a right-angled turn does not move it at all.
        let (front, most) = (self.state.front(), (self.tuning.turn.speed * self.dt).to_radians());
        let off = libm::atan(twist_between(front, self.state.heading, self.state.up));
        let is_mounting = self.state.ground.is_some_and(|ground| ground.mounting);
        let has_arrived = off.abs() <= NO_LENGTH
            || !is_mounting
                && !self.is_in_gap()
                && self.swing_by(off.clamp(-most, most), Room::InPlace)
                && off.abs() <= most;
        if has_arrived && wanted == self.state.heading {
            self.state.twist = 0.0;
        }
    }

    /// Takes the facing that what it rides has turned it to, unless that swings a corner into something. Then the floor
    /// turns under it, and it follows its heading as it finds room.
    #[inline(never)]
    pub(super) fn turn_with_base(&mut self, facing: DVec3) {
        let (was, front) = (self.state.facing, self.state.front());
        let depth = |motor: &mut Self| {
            motor.overlap_at(motor.state.position, 0.0).map_or(0.0, |it| it.depth)
        };
        self.state.facing = facing;
        let turned = depth(self);
        if turned > 0.0 && was != facing && self.as_if_facing(front, depth) < turned {
            self.state.set_front(front);
        }
    }

    /// Asks something with the body's shape turned to a level unit direction, room or no room, and turns it back.
    pub fn as_if_facing<T>(&mut self, way: DVec3, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let (facing, twist) = (self.state.facing, self.state.twist);
        if self.limits.outline.turns() {
            self.state.set_front(way);
        }
        let outcome = attempt(self);
        (self.state.facing, self.state.twist) = (facing, twist);
        outcome
    }

    /// Turns anticlockwise by so many radians, and gives whether there was room for all of it.
    fn swing_by(&mut self, angle: f64, room: Room) -> bool {
        let (front, left) = (self.state.front(), self.state.up.cross(self.state.front()));
        let pivot = if let Room::Pivoting(ahead) = room { ahead.abs() } else { 0.0 };
        let swing = angle.abs() * (self.limits.outline.span() + pivot);
        let count = pieces(swing, PIECE * self.tuning.body.radius, MAX_PIECES);
        let mut takes = |done: f64| {
            let (sin, cos) = libm::sincos(angle * done / f64::from(count));
            self.take_front(front * cos + left * sin, swing / f64::from(count), room)
        };
        let Some(blocked) = (1..=count).map(f64::from).find(|&done| !takes(done)) else {
            return true;
        };
        let (mut done, mut piece) = (blocked - 1.0, 1.0);
        for _ in 0..if room == Room::InPlace { 0 } else { REFINEMENTS } {
            piece *= 0.5;
            done += if takes(done + piece) { piece } else { 0.0 };
        }
        false
    }

    /// Takes a front that moves no corner by more than `swing`, if room can be had for it.
    fn take_front(&mut self, front: DVec3, swing: f64, room: Room) -> bool {
        let State { position: feet, up, facing, twist, .. } = *self.state;
        let before = self.body_at(feet);
        self.state.set_front(heading(front, up).unwrap_or(facing));
        let pivoted = if let Room::Pivoting(ahead) = room {
            self.in_plane((facing - self.state.facing) * ahead)
        } else {
            DVec3::ZERO
        };
        let steps = room == Room::Yielding;
        // One that turns in place may not turn off what it stands on.
        let rise = self
            .rise_for_turn(feet + pivoted, swing, steps)
            .or((room != Room::InPlace).then_some(0.0));
        let way = rise.and_then(|rise| {
            let lifted = self.room_to_turn(pivoted + up * rise, swing, room);
            lifted.or_else(|| {
                (rise != 0.0 && room != Room::InPlace)
                    .then(|| self.room_to_turn(pivoted, swing, room))?
            })
        });
        // Up before out, and out before down, as over a step.
        let legs = way
            .map(|way| (way, if way.dot(up) > 0.0 { up * way.dot(up) } else { flatten(way, up) }));
        let is_free = |&(way, first): &(DVec3, DVec3)| {
            // What lies in the body at any facing must pass through nothing on the way.
            let core = Volume::from(before.capsule());
            let mut clears = |from, leg| {
                leg == DVec3::ZERO
                    || self.space.cast(core.moved(from), leg, GRAZE, Filter::Solid).is_none()
            };
            clears(DVec3::ZERO, first)
                && clears(first, way - first)
                && !self.crowds_another(&before, &self.body_at(feet + way))
        };
        let Some((way, first)) = legs.filter(is_free) else {
            (self.state.facing, self.state.twist) = (facing, twist);
            return false;
        };
        self.shift(first);
        self.shift(way - first);
        if self.state.ground.is_some() {
            self.ease(way.dot(up));
        }
        true
    }

    /// How far a body rises or sinks that has turned over a slope or, if it `steps`, over a step, if it has ground there.
    fn rise_for_turn(&mut self, feet: DVec3, swing: f64, steps: bool) -> Option<f64> {
        if self.state.ground.is_none() {
            return Some(0.0);
        }
        let (up, slope) = (self.state.up, swing * self.limits.tan_slope.min(2.0) + SKIN);
        let step = if steps { self.tuning.step.max_height + HEIGHT_TOLERANCE } else { 0.0 };
        let lift = step.max(slope);
        let stands = |motor: &mut Self, hit: &Hit, rise: f64| {
            motor.is_walkable(hit.normal)
                && rise.abs() <= swing * motor.gradient(hit.normal).length() + SKIN
                || steps
                    && motor
                        .top_at(hit.point)
                        .is_some_and(|top| motor.height_of(top.lip) + SKIN <= step)
        };
        let ground =
            self.drop_bottom(feet + up * lift, 2.0 * lift).filter(|hit| hit.fraction > 0.0);
        let rise = ground
            .map(|hit| (hit, lift * (1.0 - 2.0 * hit.fraction)))
            .filter(|(hit, rise)| stands(self, hit, *rise));
        rise.map(|(_, rise)| if rise.abs() > HEIGHT_TOLERANCE { rise } else { 0.0 })
    }

    /// The way to the nearest place that is free, from the one that is `moved` away.
    fn room_to_turn(&mut self, moved: DVec3, swing: f64, room: Room) -> Option<DVec3> {
        let feet = self.state.position + moved;
        let Some(overlap) = self.overlap_at(feet, KEPT) else { return Some(moved) };
        let way = (room != Room::InPlace).then(|| self.way_out(feet, SKIN))??;
        let level = flatten(way, self.state.up);
        let climbs = self.state.ground.is_some()
            && way.dot(self.state.up) > level.length() * self.limits.tan_slope + SKIN;
        (way.length() <= 2.0 * (swing + SKIN) && !climbs).then_some(())?;
        // Out from one wall it goes even as it walks into that, but not back out of a corner.
        let out = heading(overlap.normal, self.state.up).unwrap_or_default();
        let backs_out = level.dot(self.wish()) < 0.0 && flatten(level, out).length() > SKIN;
        (room != Room::Yielding || !backs_out).then_some(moved + way)
    }

    /// Whether it is sliding along one side of a gap, where a turn would only wedge it.
    fn is_in_gap(&mut self) -> bool {
        if self.has_wriggled {
            return true;
        }
        let is_wall =
            |it: &&Contact| !it.is_character && it.normal.dot(self.state.up).abs() < UPRIGHT;
        let touched = self.report.contacts.iter().rfind(is_wall).map(|it| it.normal);
        // A long body that has swung in line has the next jamb a little ahead of it.
        let reach = self.wish() * self.limits.outline.stretch.min(self.tuning.body.radius);
        // Clear of the floor, where the foot of a wall has a normal of its own.
        let feet = self.state.position + self.state.up * SKIN;
        let met = touched.or_else(|| {
            direction(reach)?;
            Some(self.cast_body(feet, reach, Filter::Solid)?.normal)
        });
        let Some(out) = met.filter(|it| it.dot(self.state.up).abs() < UPRIGHT) else {
            return false;
        };
        let across = self.cast_body(feet, out * (2.0 * self.tuning.body.radius), Filter::Solid);
        across.is_some_and(|hit| !self.is_walkable(hit.normal))
    }

    /// Turns a body whose slide has been stopped between two things, as by the jambs of a door, until it gets on. Gives
    /// whether it has made the rest of its stride so.
    #[cold]
    pub(super) fn wriggle(&mut self, slide: &Slide) -> bool {
        let (start, wanted) = (self.state.position, slide.wanted);
        let is_wedged =
            slide.planes.len() > 1 && slide.left.dot(wanted) < WEDGED * wanted.length_squared();
        let Some(ahead) = direction(wanted).filter(|_| is_wedged) else { return false };
        // A long body swings its tail in line behind the end that leads.
        let pivot = self.limits.outline.stretch * self.state.facing.dot(ahead).signum();
        let place =
            |motor: &Self| (motor.state.position - start + motor.state.facing * pivot).dot(ahead);
        if !self.has_way_between(slide, pivot) {
            return false;
        }
        // The way through may begin with a step back, so it is judged by a longer walk than this.
        let (from, trial) = (place(self), self.tuning.body.radius);
        let gets_on = |motor: &mut Self, degrees: f64| {
            motor.swing_by(degrees.to_radians(), Room::Pivoting(pivot));
            let reached = motor.rehearse(|motor| {
                (0..TRIAL_STRIDES)
                    .for_each(|_| motor.plain_stride(ahead * (trial / f64::from(TRIAL_STRIDES))));
                place(motor)
            });
            (reached - from > WEDGED * trial).then(|| motor.plain_stride(wanted)).ok_or(())
        };
        let mut turns = WRIGGLES.into_iter().flat_map(|degrees| [degrees, -degrees]);
        let is_through = turns.any(|degrees| self.attempt(|motor| gets_on(motor, degrees)).is_ok());
        self.has_wriggled |= is_through;
        is_through
    }

    /// Whether what has wedged it is open in between, as a door frame is and the corner of a room is not.
    fn has_way_between(&mut self, slide: &Slide, pivot: f64) -> bool {
        let (state, radius) = (&*self.state, self.tuning.body.radius);
        let Some(between) = heading(-slide.planes.normals().sum::<DVec3>(), state.up) else {
            return true;
        };
        let from = state.position + state.facing * pivot + state.up * (0.5 * state.height);
        let met =
            self.space.cast(ball(from, 0.0), between * (OPENING * radius), 0.0, Filter::Solid);
        met.and_then(|hit| self.space.body(hit.body))
            .is_none_or(|body| matches!(body.role, Role::Door { .. }))
    }

    /// Turns a body that has just been placed to the nearest facing at which it fits, if it does not at its own.
    pub(crate) fn turn_to_fit(&mut self) {
        if !self.limits.outline.turns() {
            return;
        }
        let (own, left) = (self.state.facing, self.state.up.cross(self.state.facing));
        let (feet, most) = (self.state.position, self.limits.outline.span());
        let turns = (0..=FACINGS / 2).flat_map(|step| {
            [1.0, -1.0].map(|side| side * f64::from(step) * 180.0 / f64::from(FACINGS))
        });
        for (sin, cos) in turns.skip(1).map(|degrees| libm::sincos(degrees.to_radians())) {
            self.state.set_front(own * cos + left * sin);
            if self.way_out(feet, SKIN).is_some_and(|way| way.length() <= most) {
                self.state.heading = self.state.facing;
                return;
            }
        }
        self.state.set_front(own);
    }
}
