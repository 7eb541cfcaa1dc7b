//! Finding an obstacle, and the tops in its face.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use super::Ledge;
use crate::math::{degrees_between, flatten, heading};
use crate::motor::{Motor, TOE_CLEARANCE};
use crate::sweep::{Hit, ball};

/// An edge is the far one of a top if it faces along the way this squarely (the cosine of 60°).
const FAR_EDGE: f64 = 0.5;

/// The most steps that are looked past for an obstacle.
const MAX_STEPS: usize = 8;

/// How far behind the first contact a top may begin, in metres: the lean of the tallest steep face.
const OBSTACLE_SETBACK: f64 = 1.2;

/// Above the highest that is wanted, a top is looked for only for the sake of the message: this far, in
/// strides of this length, in metres.
const BEYOND: f64 = 8.0;
const BEYOND_STRIDE: f64 = 0.5;

/// The most lines that a face is felt along, and the most columns that are tried overhead.
const MAX_LINES: f64 = 100.0;

impl Motor<'_> {
    /// The tops, up to `highest`, of the first thing that a walk of `reach` would meet that is neither a
    /// slope nor a step. `nose` is how far behind the face each may begin.
    pub fn find_obstacle(
        &mut self,
        forward: DVec3,
        reach: f64,
        highest: f64,
        nose: f64,
    ) -> Result<Tops, Refusal> {
        let contact = self.meet(forward, reach, highest)?;
        let inward = heading(-contact.normal, self.state.up).unwrap_or(self.state.facing);
        let front = (contact.point - self.state.position).dot(inward);
        let from = contact.point - inward * front.clamp(2.0 * self.limits.toe, self.limits.reach);
        Ok(Tops { from, inward, highest, nose, front, below: Some(contact), steep: None })
    }

    fn meet(&mut self, forward: DVec3, reach: f64, highest: f64) -> Result<Hit, Refusal> {
        let start = self.state.position;
        let mut first_step = None;
        let blocked = self.rehearse(|walker| {
            for _ in 0..MAX_STEPS {
                let hit = walker.walk_up_to(
                    forward * (reach - (walker.state.position - start).dot(forward)).max(0.0),
                )?;
                let Ok(step) = walker.probe_step(&hit) else { return Some(hit) };
                walker.step_onto(&step);
                first_step.get_or_insert(step.height);
            }
            None
        });
        match (blocked, first_step) {
            (Some(hit), _) if hit.is_character => Err(Reason::NothingAhead.into()),
            (Some(hit), _) if heading(hit.normal, self.state.up).is_some() => Ok(hit),
            (_, Some(height)) => {
                Err(Refusal::new(Reason::TooLow, height, self.tuning.step.max_height))
            }
            _ => self.edge_overhead(forward, reach, highest).ok_or(Reason::NothingAhead.into()),
        }
    }

    /// The near edge of a deck that the body would pass beneath.
    fn edge_overhead(&mut self, forward: DVec3, reach: f64, highest: f64) -> Option<Hit> {
        let (feet, up, toe) = (self.state.position, self.state.up, self.limits.toe);
        let from = self.support_height() + highest + toe * TOE_CLEARANCE;
        let depth = from - self.state.height;
        let (first, length) = (-2.0 * toe, self.limits.reach + reach + 2.0 * toe);
        let spacing = toe.max(length / MAX_LINES);
        let mut open = None;
        for column in (0..=(length / spacing) as usize).take_while(|_| depth > 0.0) {
            let column = feet + forward * (first + column as f64 * spacing);
            match (self.drop_toe(column + up * from, depth), open) {
                (None, _) => open = Some(column),
                (Some(_), None) => {}
                (Some(top), Some(open)) => {
                    // A wide ball meets the edge square on, whatever the angle of approach.
                    let at = open + up * self.height_of(top.point);
                    let edge = self
                        .space
                        .sweep(ball(at, toe), flatten(top.point - at, up) + forward * toe)?;
                    return heading(edge.normal, up).map(|_| edge);
                }
            }
        }
        None
    }

    /// How far a top runs along `direction`, and the height of its highest point above the lip. `None`
    /// if it runs further than `most`.
    pub fn cross_top(&mut self, ledge: &Ledge, direction: DVec3, most: f64) -> Option<(f64, f64)> {
        let (up, toe) = (self.state.up, self.limits.toe);
        let spacing = toe.max(most / MAX_LINES);
        // The top has ended where there is nothing to step down to.
        let fall = self.tuning.step.max_height.min(ledge.height - 2.0 * toe).max(0.0);
        let (mut far, mut peak): (f64, f64) = (0.0, 0.0);
        for column in 1..=(most / spacing) as usize + 3 {
            let rise = peak + toe * TOE_CLEARANCE + spacing;
            let from = ledge.lip + direction * ((column - 1) as f64 * spacing) + up * rise;
            if self.space.sweep(ball(from, toe), direction * spacing).is_some() {
                return None;
            }
            let Some(hit) = self.drop_toe(from + direction * spacing, rise + fall - toe) else {
                return Some((far, peak));
            };
            let offset = hit.point - ledge.lip;
            // A contact with the far edge is square to it, so this is where the edge crosses the way.
            let outward = heading(hit.normal, up)
                .filter(|outward| hit.on_edge && outward.dot(direction) > FAR_EDGE);
            far = outward.map_or(offset.dot(direction), |outward| {
                offset.dot(outward) / outward.dot(direction)
            });
            peak = peak.max(offset.dot(up));
        }
        None
    }
}

/// The tops of an obstacle. See [`Motor::find_obstacle`].
///
/// It feels its way up a face with level strokes of the toe. Where one gets past the contact of the
/// one below, there may be a top.
#[derive(Clone, Debug)]
pub struct Tops {
    /// Where the next stroke starts.
    from: DVec3,
    inward: DVec3,
    highest: f64,
    nose: f64,
    front: f64,
    below: Option<Hit>,
    steep: Option<DVec3>,
}

impl Tops {
    /// The next one up. The last may be higher than was asked for.
    pub fn next_top(&mut self, motor: &mut Motor<'_>) -> Option<Ledge> {
        let (up, toe, support) = (motor.state.up, motor.limits.toe, motor.support_height());
        let length = motor.limits.reach + OBSTACLE_SETBACK;
        loop {
            let height = motor.height_of(self.from) - support;
            let beyond = height > self.highest + 2.0 * toe;
            if beyond && (self.below.is_none() || height > self.highest + BEYOND) {
                return None;
            }
            self.from +=
                up * if beyond { BEYOND_STRIDE } else { toe.max(self.highest / MAX_LINES) };
            let hit = motor
                .space
                .sweep(ball(self.from, toe), self.inward * length)
                .filter(|hit| !hit.is_character);
            let Some(below) = std::mem::replace(&mut self.below, hit) else { continue };
            self.front = self.front.min((below.point - motor.state.position).dot(self.inward));
            let run = length * hit.map_or(1.0, |hit| hit.fraction)
                - (below.point - self.from).dot(self.inward);
            if run < 0.0 {
                // The foot of a rising top is not where it begins.
                if hit.is_some_and(|hit| motor.is_walkable(hit.normal)) {
                    self.below = Some(below);
                }
                continue;
            }
            let nose = run.min(self.nose + toe);
            match motor.first_top(below.point, self.inward, nose, (self.from - below.point).dot(up))
            {
                Ok(top) => {
                    let top = motor.past_the_nose(top, self.inward);
                    let height = motor.height_of(top.lip) - support;
                    return Some(Ledge {
                        lip: top.lip,
                        inward: self.inward,
                        height,
                        front: self.front,
                        top: top.hit,
                    });
                }
                Err(steep) => self.steep = steep.or(self.steep),
            }
        }
    }

    /// Why there was none.
    pub fn why_no_top(&self, motor: &Motor<'_>) -> Refusal {
        match self.steep {
            Some(steep) => Refusal::new(
                Reason::TooSteep,
                degrees_between(steep, motor.state.up),
                motor.tuning.walk.max_slope,
            ),
            None => Refusal::new(
                Reason::TooTall,
                motor.height_of(self.from) - motor.support_height(),
                self.highest,
            ),
        }
    }
}
