//! The ledge probe, for a body that is off the ground: an edge ahead, with a level top and free space
//! above it.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use crate::math::{degrees_between, flatten, heading};
use crate::motor::{HEIGHT_TOLERANCE, Motor, TOE_CLEARANCE};
use crate::sweep::{Hit, SKIN, ball};

/// How far behind the first contact a top may begin, in metres.
const LEDGE_SETBACK: f64 = 0.5;

/// The radius of the ball that finds the exact edge, in metres, and how far under the top its centre runs.
const FINGER: f64 = 0.02;
const UNDER: f64 = 0.01;

/// The most places behind the face that are tried for a top.
const MAX_COLUMNS: f64 = 16.0;

/// A top at the edge of a face.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ledge {
    /// Where the top begins.
    pub lip: DVec3,
    /// The level direction into the face.
    pub inward: DVec3,
    /// Above what the body stands on.
    pub height: f64,
    /// How far along `inward` from the body's axis the face sticks out furthest.
    pub front: f64,
    /// A contact with the top.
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
    /// The edge within the window that has a level top with free space above it.
    pub fn find_ledge(&mut self, window: Window) -> Result<Ledge, Refusal> {
        if self.state.embedded {
            return Err(Reason::Embedded.into());
        }
        let (feet, up, radius) = (self.state.position, self.state.up, self.tuning.body.radius);
        let span = window.highest - window.lowest;
        let feeler = self.limits.shape.standing(feet + up * window.lowest, up, span).grown(SKIN);
        let face = self
            .space
            .cast(feeler, window.forward * window.reach, self.graze, self.space.blocking)
            .filter(|hit| !hit.is_character && (hit.on_edge || !self.is_walkable(hit.normal)));
        let (face, inward) = face
            .and_then(|face| Some((face, heading(-face.normal, up)?)))
            .ok_or(Reason::NothingAhead)?;
        let (lip, top) = self.find_top(&face, inward, window)?;
        let height = self.height_of(lip) + SKIN;
        if height > window.highest + HEIGHT_TOLERANCE {
            return Err(Refusal::new(Reason::TooTall, height, window.highest));
        }
        let back = (lip - face.point).dot(inward) + radius;
        let finger = ball(lip - up * UNDER - inward * back, FINGER);
        let edge = self.space.sweep(finger, inward * (back + self.limits.toe));
        let (lip, inward) = edge
            .filter(|edge| edge.fraction > 0.0)
            .and_then(|edge| {
                Some((lip + flatten(edge.point - lip, up), heading(-edge.normal, up)?))
            })
            .unwrap_or((lip, inward));
        let front = (face.point - feet).dot(inward).min((lip - feet).dot(inward));
        Ok(Ledge { lip, inward, height, front, top })
    }

    /// Reaches up, over and down with the toe.
    fn find_top(
        &mut self,
        face: &Hit,
        inward: DVec3,
        window: Window,
    ) -> Result<(DVec3, Hit), Refusal> {
        let (up, toe, back) = (self.state.up, self.limits.toe, self.limits.reach);
        let foot = face.point - up * self.height_of(face.point);
        let mut rise = window.highest + toe * TOE_CLEARANCE;
        let head = self.state.height - self.tuning.body.radius;
        if rise > head {
            let above = ball(self.state.position + up * head, toe);
            let ceiling = self.space.sweep(above, up * (rise - head));
            rise = ceiling.map_or(rise, |hit| head + (rise - head) * hit.fraction - SKIN);
        }
        let over = ball(foot + up * rise - inward * back, toe);
        let blocked = self.space.sweep(over, inward * (back + LEDGE_SETBACK));
        let run = blocked.map_or(LEDGE_SETBACK, |hit| hit.fraction * (back + LEDGE_SETBACK) - back);
        let mut refusal = match blocked {
            Some(_) => Refusal::new(Reason::TooTall, window.highest + toe, window.highest),
            None => Reason::NothingAhead.into(),
        };
        let spacing = (toe * self.limits.sin_slope.max(0.5)).max(run / MAX_COLUMNS);
        let depth = rise - toe - window.lowest + SKIN;
        for sample in (0..=(run / spacing) as usize).take_while(|_| run >= 0.0 && depth > 0.0) {
            let column = foot + inward * (sample as f64 * spacing);
            let Some(hit) = self.drop_toe(column + up * rise, depth) else { continue };
            if let Some(top) = self.top_from(hit, column) {
                return Ok((self.past_the_nose(top, inward).lip, top.hit));
            }
            if !self.is_walkable(hit.normal) && hit.fraction > 0.0 {
                let slope = degrees_between(hit.normal, up);
                refusal = Refusal::new(Reason::TooSteep, slope, self.tuning.walk.max_slope);
            }
        }
        Err(refusal)
    }
}
