//! What a body met between the start of a tick and its end.

use traceur::Pose;
use traceur::glam::DVec3;

use super::Stance;
use super::solids::OVERLAP_LIMIT;
use crate::geometry::{Piece, Segment, around};

/// How deep, in metres, a sharp corner can cut into the body between two samples unseen.
const UNSEEN_CUT: f64 = 0.001;
/// A surface within this share of the radius from the body's axis counts as going through it.
const CORE_SHARE: f64 = 0.1;
/// Once the head swings by this share of the radius in a tick, the path of the feet no longer says
/// where the body was, and only its middle is followed.
const SHARP_TURN: f64 = 0.5;
/// A piece that turns by this much, in radians, is taken to move each point in a straight line.
const STRAIGHT_TURN: f64 = 0.1;
/// Of a piece that turns by more than this in a tick, in radians (about 30°), its two poses say too
/// little of where it was in between. Only where it ends is checked.
const UNKNOWN_TURN: f64 = 0.52;
/// The least `normal · up` of a one-way top that must hold a body: the cosine of 30°.
const FLOOR_COSINE: f64 = 0.866;

/// One tick of one body.
pub(super) struct Journey<'a> {
    pub start: Stance,
    pub end: Stance,
    pub path: &'a [DVec3],
    pub radius: f64,
}

impl Journey<'_> {
    /// The axis on the way. The path does not say when the body crouched or stood, so it is taken
    /// at its lowest.
    fn axis_at(&self, feet: DVec3) -> Segment {
        let height = self.start.height.min(self.end.height);
        Stance { feet, up: self.end.up, height }.axis(self.radius)
    }

    /// How far the head swung as gravity turned the body. The path does not say when it did.
    fn swing(&self) -> f64 {
        self.start.up.distance(self.end.up) * self.start.height.max(self.end.height)
    }

    /// The distance from the axis to the piece as the tick began, or `limit` if that is less.
    pub(crate) fn distance_at_start(&self, piece: &Piece, limit: f64) -> f64 {
        let axis = self.start.axis(self.radius).map(|end| piece.body.previous_pose.to_local(end));
        piece.form.distance(axis, limit)
    }

    /// The furthest that the piece moved anywhere on the body.
    pub(crate) fn travel_of(&self, piece: &Piece) -> f64 {
        let [from, to] = [self.start, self.end].map(|it| around(it.axis(self.radius), self.radius));
        let corners = from.vertices().into_iter().chain(to.vertices());
        corners.map(|corner| piece.body.carry(corner).distance(corner)).fold(0.0, f64::max)
    }

    /// Where the axis first comes nearer than `least` to a piece that is at rest.
    pub(crate) fn comes_within(&self, piece: &Piece, least: f64) -> Option<DVec3> {
        if self.swing() > self.radius * SHARP_TURN {
            return self.pierces(piece);
        }
        let least = least - self.swing();
        let stride = (8.0 * self.radius * UNSEEN_CUT).sqrt();
        let local = |feet| self.axis_at(feet).map(|end| piece.body.pose.to_local(end));
        let legs = self.path.windows(2).enumerate();
        legs.into_iter().find_map(|(index, leg)| {
            // The end of the last leg is the new position, which is checked for overlap.
            let with_end = index + 2 < self.path.len();
            let share = approach(piece, [local(leg[0]), local(leg[1])], least, stride, with_end)?;
            Some(leg[0].lerp(leg[1], share))
        })
    }

    /// Where the axis, if it began clear of the piece, goes through its surface.
    ///
    /// This works in the piece's own frame. The path does not say when the piece moved, so the
    /// body is at fault only if it goes through on every reading: in a straight line, and along
    /// its path with the piece moving first, last, or evenly during any number of the first legs.
    /// A ride and the push that undoes it are at one time, so those legs may be read as one.
    pub(crate) fn pierces(&self, piece: &Piece) -> Option<DVec3> {
        let core = self.radius * CORE_SHARE;
        if self.distance_at_start(piece, core) < core || turn_of(piece) > UNKNOWN_TURN {
            return None;
        }
        let (first, last) = ((self.start, 0.0), (self.end, 1.0));
        let share = self.crosses(piece, [first, last])?;

        let legs = self.path.windows(2).scan(0.0, |travelled, leg| {
            *travelled += leg[0].distance(leg[1]);
            Some(*travelled)
        });
        let travelled: Vec<f64> = [0.0].into_iter().chain(legs).collect();
        // The piece has moved all the way once the body has travelled `until`.
        let goes_through = |until: f64, skipped: usize| {
            let on_path =
                self.path.iter().zip(&travelled).enumerate().map(|(corner, (&feet, gone))| {
                    let stance = if corner == 0 { self.start } else { self.end };
                    (Stance { feet, ..stance }, if *gone < until { gone / until } else { 1.0 })
                });
            let mut from = first;
            on_path
                .skip(skipped)
                .chain([last])
                .any(|to| self.crosses(piece, [std::mem::replace(&mut from, to), to]).is_some())
        };
        let mut readings = travelled.iter().copied().chain([f64::INFINITY]);
        let shortcuts = || travelled.iter().enumerate().skip(2);
        (readings.all(|until| goes_through(until, 0))
            && shortcuts().all(|(at, &until)| goes_through(until, at)))
        .then(|| self.start.feet.lerp(self.end.feet, share))
    }

    /// The share of the way at which the axis goes through the piece, from one stance to another. With
    /// each comes the share of its own motion that the piece has made by then.
    fn crosses(&self, piece: &Piece, [from, to]: [(Stance, f64); 2]) -> Option<f64> {
        let (before, after) = (piece.body.previous_pose, piece.body.pose);
        let ends = [from.0, to.0].map(|stance| match self.swing() > self.radius * SHARP_TURN {
            true => [stance.feet + stance.up * stance.height / 2.0; 2],
            false => self.axis_at(stance.feet),
        });
        let local = |share: f64| {
            let moved = from.1 + (to.1 - from.1) * share;
            let position = before.position.lerp(after.position, moved);
            let pose = Pose { position, rotation: before.rotation.lerp(after.rotation, moved) };
            [0, 1].map(|end| pose.to_local(ends[0][end].lerp(ends[1][end], share)))
        };
        let count = (turn_of(piece) * (to.1 - from.1) / STRAIGHT_TURN).ceil().max(1.0);
        let core = self.radius * CORE_SHARE;
        (0..count as u32).map(f64::from).find_map(|done| {
            let arc = [done, done + 1.0].map(|pieces| local(pieces / count));
            approach(piece, arc, core, core, true).map(|share| (done + share) / count)
        })
    }

    /// Where feet that began clear above a one-way piece come down through its top.
    pub(crate) fn falls_through(&self, piece: &Piece) -> Option<DVec3> {
        let from = piece.body.carry(self.start.feet);
        let (to, up) = (self.end.feet, self.end.up);
        if (to - from).dot(up) >= 0.0 || self.distance_at_start(piece, self.radius) < self.radius {
            return None;
        }
        // The feet must get well under the top, not merely onto it.
        let sunk = |feet: DVec3| feet + up * OVERLAP_LIMIT;
        let enters = |from: DVec3, to: DVec3| {
            let mut through = None;
            piece.spans([from, to], |span| {
                if (0.0..=1.0).contains(&span.enter) && span.normal.dot(up) > FLOOR_COSINE {
                    through = Some(from.lerp(to, span.enter));
                }
            });
            through
        };
        // A straight line cuts through a hump that the path went over.
        let mut behind = from;
        let mut corners = self.path.iter().skip(1).chain([&to]).map(|&feet| sunk(feet));
        enters(from, sunk(to)).filter(|_| {
            corners.any(|corner| {
                let from = std::mem::replace(&mut behind, corner);
                from != corner && enters(from, corner).is_some()
            })
        })
    }
}

/// How far a piece turned in the tick, in radians while that is little.
fn turn_of(piece: &Piece) -> f64 {
    let (before, after) = (piece.body.previous_pose.rotation, piece.body.pose.rotation);
    2.0 * (after * before.conjugate()).xyz().length()
}

/// The share of the way at which an axis, moving between two places in the piece's frame, is
/// first seen nearer than `least`. It strides on by the room that it has, and at least `stride`.
fn approach(
    piece: &Piece,
    [from, to]: [Segment; 2],
    least: f64,
    stride: f64,
    with_end: bool,
) -> Option<f64> {
    let length = from[0].distance(to[0]).max(from[1].distance(to[1]));
    let mut travelled = stride;
    while travelled < length {
        let share = travelled / length;
        let axis = [0, 1].map(|end| from[end].lerp(to[end], share));
        let room = piece.form.distance(axis, least + (length - travelled)) - least;
        if room < 0.0 {
            return Some(share);
        }
        travelled += room.max(stride);
    }
    (with_end && length > 0.0 && piece.form.distance(to, least) < least).then_some(1.0)
}
