//! Finding the obstacle that a walk would meet, and how far its top runs.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use super::CLUTTER;
use super::ledge::Ledge;
use super::tops::Tops;
use crate::math::{flatten, heading};
use crate::motor::{Motor, TOE_CLEARANCE};
use crate::sweep::{Hit, SKIN, ball};

/// An edge is the far one of a top if it faces along the way this squarely (the cosine of 60°).
const FAR_EDGE: f64 = 0.5;

/// The most steps that are looked past for an obstacle.
const MAX_STEPS: usize = 8;

/// How far behind the first contact a top may begin, in metres: the lean of the tallest steep face.
const OBSTACLE_SETBACK: f64 = 1.2;

/// How far above the highest that is wanted a top is looked for, in metres, for the sake of the message.
const BEYOND: f64 = 8.0;

/// The most columns that are tried overhead, or across a top.
const MAX_LINES: f64 = 100.0;

impl Motor<'_> {
    /// The tops, up to `highest`, of the first thing that a walk of `reach` would meet that is neither a
    /// slope nor a step.
    pub fn find_obstacle(
        &mut self,
        forward: DVec3,
        reach: f64,
        highest: f64,
    ) -> Result<Tops, Refusal> {
        let (start, most) = (self.state.position, self.tuning.step.max_height);
        let (mut steps, mut first_step) = ([None; MAX_STEPS], None);
        let blocked = self.rehearse(|walker| {
            for met in &mut steps {
                let left = (reach - (walker.state.position - start).dot(forward)).max(0.0);
                let hit = walker.walk_up_to(forward * left)?;
                let Ok(step) = walker.probe_step(&hit) else {
                    return Some((hit, walker.state.position));
                };
                *met = Some((hit, walker.state.position)).filter(|_| step.height > 2.0 * CLUTTER);
                walker.step_onto(&step);
                if step.height < 2.0 * SKIN {
                    // The side of a seam that runs along a slope, which would else be met again and again.
                    walker.set_ground(&step.hit, step.hit.normal, 0.0);
                } else {
                    first_step.get_or_insert(step.height);
                }
            }
            None
        });
        // A foot may find a step in a chamfer or a bump of something higher.
        for (hit, feet) in steps.into_iter().flatten() {
            let Ok(tops) = self.tops_at(&hit, feet, highest) else { continue };
            let first = tops.clone().next_top(self);
            if first.is_some_and(|top| (top.lip - feet).dot(self.state.up) > most + SKIN) {
                return Ok(tops);
            }
        }
        let (contact, feet) = match (blocked, first_step) {
            (Some((hit, _)), _) if hit.is_character => return Err(Reason::NothingAhead.into()),
            (Some(met), _) if heading(met.0.normal, self.state.up).is_some() => met,
            (_, Some(height)) => return Err(Refusal::new(Reason::TooLow, height, most)),
            _ => (self.edge_overhead(forward, reach, highest).ok_or(Reason::NothingAhead)?, start),
        };
        let tops = self.tops_at(&contact, feet, highest)?;
        // What has no top under a deck does not hide the deck.
        if tops.is_roofed()
            && tops.clone().next_top(self).is_none()
            && let Some(edge) = self.edge_overhead(forward, reach, highest)
        {
            return self.tops_at(&edge, start, highest);
        }
        Ok(tops)
    }

    /// The tops of what a body at `feet` has met.
    fn tops_at(&mut self, contact: &Hit, feet: DVec3, highest: f64) -> Result<Tops, Refusal> {
        let (up, radius, support) = (self.state.up, self.tuning.body.radius, self.support_height());
        let (body, toe) = (self.body_at(feet).grown(SKIN), self.limits.toe);
        let is_overhead = (contact.point - feet).dot(up) >= self.state.height;
        let (outward, from) = if is_overhead {
            let outward = heading(contact.normal, up).ok_or(Reason::NothingAhead)?;
            (outward, contact.point + outward * (2.0 * toe) - up * (4.0 * toe))
        } else {
            let (outward, _) =
                self.face_heading(body, contact, radius).ok_or(Reason::NothingAhead)?;
            (outward, feet + up * (0.5 * radius))
        };
        let mut tops = Tops::new(self, contact, from, -outward, OBSTACLE_SETBACK, highest, support);
        tops.beyond = BEYOND;
        Ok(if is_overhead { tops } else { tops.under_ceiling(self, feet) })
    }

    /// The near edge of a deck that the body would pass beneath.
    fn edge_overhead(&mut self, forward: DVec3, reach: f64, highest: f64) -> Option<Hit> {
        let (feet, up, toe) = (self.state.position, self.state.up, self.limits.toe);
        let from = self.support_height() + highest + toe * TOE_CLEARANCE;
        let depth = from - self.state.height;
        let (first, length) = (-2.0 * toe, self.reach_toward(forward) + reach + 2.0 * toe);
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
