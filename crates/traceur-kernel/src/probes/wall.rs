//! The wall ahead.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use crate::math::{flatten, heading};
use crate::motor::Motor;
use crate::sweep::{Hit, SKIN, ball};

/// How far behind its plane a wall may be at its full height, in metres.
const WALL_SETBACK: f64 = 0.2;

impl Motor<'_> {
    /// The wall that the body would meet within `motion`, if it rises at least `tall` above the feet.
    pub fn find_wall(&mut self, motion: DVec3, tall: f64) -> Result<Hit, Refusal> {
        let (up, toe) = (self.state.up, self.limits.toe);
        let wall = self
            .sweep(self.state.position, motion)
            .filter(|hit| !hit.is_character && !self.is_walkable(hit.normal));
        let (wall, inward) = wall
            .and_then(|wall| Some((wall, heading(-wall.normal, up)?)))
            .ok_or(Reason::NothingAhead)?;
        let at = self.state.position + motion * wall.fraction;
        let touched = (wall.point - at).dot(up);
        if tall <= touched && !wall.on_edge {
            return Ok(wall);
        }
        // Under a low ceiling a wall cannot be any taller.
        let head = (self.state.height - self.tuning.body.radius).min(tall);
        let ceiling = self.space.sweep(ball(at + up * head, toe), up * (tall - head));
        if let Some(ceiling) = ceiling {
            return Err(Refusal::new(Reason::NoRoom, (ceiling.point - at).dot(up), tall));
        }
        let lean = if wall.on_edge { 0.0 } else { wall.normal.dot(up).max(0.0) };
        let setback = (tall - touched) * lean / flatten(wall.normal, up).length();
        let (from, front) = (at + up * (tall + toe), (wall.point - at).dot(inward));
        if self.space.sweep(ball(from, toe), inward * (front + setback + WALL_SETBACK)).is_some() {
            return Ok(wall);
        }
        let top = self.drop_toe(from + inward * (front + setback), tall);
        let height = top.map_or(touched, |top| (top.point - at).dot(up)) + SKIN;
        Err(Refusal::new(Reason::TooLow, height, tall))
    }
}
