//! What the edge finder is asked and what it answers, and the search for a body that is off the ground.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use super::CLUTTER;
use super::tops::Tops;
use crate::motor::{HEIGHT_TOLERANCE, Motor};
use crate::sweep::{Hit, SKIN, ball};

/// How far behind the first contact a top may begin, in metres.
const LEDGE_SETBACK: f64 = 0.5;

/// A face that is met less squarely than this (the cosine of 66°) is only brushed.
const BRUSHED: f64 = 0.4;

/// A top at the edge of a face.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ledge {
    /// Where the top begins, behind any chamfer or rounding.
    pub lip: DVec3,
    /// The level direction into the face, over the width of the body.
    pub inward: DVec3,
    /// Above what the body stands on.
    pub height: f64,
    /// How far along `inward` from the body's axis the face sticks out furthest.
    pub front: f64,
    /// A contact with the top, where it slopes as it mostly does.
    pub top: Hit,
}

/// Where to look for something to hold or get onto.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "moves make their own")]
pub struct Window {
    /// A level unit direction.
    pub forward: DVec3,
    /// How far that way from the body's surface.
    pub reach: f64,
    /// The least height above the feet.
    pub lowest: f64,
    /// The greatest.
    pub highest: f64,
}

impl Motor<'_> {
    /// The highest edge within the window that has a top to stand on, and room for a hand.
    pub fn find_ledge(&mut self, window: Window) -> Result<Ledge, Refusal> {
        self.find_ledge_near(window, window.highest)
    }

    /// Of those edges, the one whose height above the feet is nearest to `height`.
    pub fn find_ledge_near(&mut self, window: Window, height: f64) -> Result<Ledge, Refusal> {
        let mut tops = self.tops_within(window)?;
        let (mut best, mut too_tall) = (None::<Ledge>, None);
        while let Some(ledge) = tops.next_top(self) {
            if ledge.height > window.highest + HEIGHT_TOLERANCE {
                too_tall = Some(Refusal::new(Reason::TooTall, ledge.height, window.highest));
            } else if ledge.height >= window.lowest - HEIGHT_TOLERANCE
                && best.is_none_or(|it| (ledge.height - height).abs() < (it.height - height).abs())
            {
                best = Some(ledge);
            }
        }
        best.ok_or_else(|| too_tall.unwrap_or_else(|| tops.why_no_top(self)))
    }

    fn tops_within(&mut self, window: Window) -> Result<Tops, Refusal> {
        if self.state.embedded {
            return Err(Reason::Embedded.into());
        }
        let (feet, up, radius) = (self.state.position, self.state.up, self.tuning.body.radius);
        let (span, motion) = (window.highest - window.lowest, window.forward * window.reach);
        let feeler = self.body_of_height(feet + up * window.lowest, span).grown(SKIN);
        let mut face_from = |aside: DVec3| {
            let face = self
                .space
                .cast(feeler.moved(aside), motion, self.graze, self.space.blocking)
                .filter(|hit| {
                    !hit.is_character && (hit.on_edge || !self.is_walkable(hit.normal))
                })?;
            let way = aside + motion * face.fraction;
            Some((face, way, self.face_heading(feeler.moved(way), &face, radius)?.0))
        };
        let first = face_from(DVec3::ZERO).ok_or(Reason::NothingAhead)?;
        let is_ahead = |(.., outward): &(_, _, DVec3)| -outward.dot(window.forward) > BRUSHED;
        // A wall at the side may hide the one ahead.
        let beyond = if is_ahead(&first) { None } else { face_from(first.2 * CLUTTER) };
        let (face, way, outward) = beyond.filter(is_ahead).unwrap_or(first);
        // The strokes start under the window, but not in or under the floor.
        let (toe, bottom) = (self.limits.toe, feet + way + up * (window.lowest + radius));
        let down = up * -(radius + 2.0 * toe);
        let floor = self.space.sweep(ball(bottom, toe + SKIN), down);
        let from = bottom + down * floor.map_or(1.0, |floor| floor.fraction);
        let tops = Tops::new(self, &face, from, -outward, LEDGE_SETBACK, window.highest, -SKIN);
        Ok(tops.under_ceiling(self, feet))
    }
}
