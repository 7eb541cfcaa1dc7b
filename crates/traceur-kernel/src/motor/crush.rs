//! Being crushed: the body ducks or slips aside if it can, and otherwise the moving body passes over it.

use glam::DVec3;
use traceur_names::{BodyId, Event};

use super::Motor;
use crate::math::direction;
use crate::sweep::{Filter, SKIN, Volume};
use crate::world::Body;

/// A push is from above or below if it is within about 45° of that: the cosine.
const OVERHEAD: f64 = 0.7;
/// How far a body is squeezed aside, in radii, in the order in which they are tried.
const SQUEEZES: [f64; 4] = [0.5, 1.0, 1.5, 2.0];

impl Motor<'_> {
    /// Gets out from between a mover and what stands still, which press along `normal`, and gives whether it did.
    #[cold]
    pub(super) fn evade(&mut self, start: DVec3, normal: DVec3) -> bool {
        if self.state.embedded || self.state.active.is_some() {
            return false;
        }
        let (up, heading, radius) = (self.state.up, self.state.heading, self.tuning.body.radius);
        let height = self.state.height.min(self.tuning.body.crouched());
        let mut tries = |way: DVec3| {
            self.attempt(|motor| {
                motor.state.height = height;
                let blocked = motor.past_pushers(|motor| motor.advance(way, motor.space.blocking));
                blocked.is_none().then_some(()).ok_or(())?;
                motor.give_way(start + way, None, false);
                (motor.state.crusher.is_none()
                    && motor.overlap_at(motor.state.position, 0.5 * SKIN).is_none()
                    && motor.each_push(start + way, |_| {}).is_none())
                .then_some(())
                .ok_or(())
            })
            .is_ok()
        };
        // Across the push, so that no way leads through the mover.
        let side = direction(normal.cross(up)).filter(|_| normal.dot(up).abs() < OVERHEAD);
        let (right, count) =
            (side.unwrap_or(heading.cross(up)), if side.is_some() { 2 } else { 8 });
        let ways = [
            right,
            -right,
            heading,
            -heading,
            right + heading,
            right - heading,
            heading - right,
            -heading - right,
        ];
        tries(DVec3::ZERO)
            || SQUEEZES.into_iter().any(|radii| {
                ways[..count].iter().any(|way| tries(way.normalize() * (radii * radius)))
            })
    }

    pub(super) fn crush(&mut self, body: BodyId, depth: f64) {
        // A light one that has spun its way in is driven out from the next tick on.
        if self.light_body(body).is_some() {
            return self.space.near.hold_off(body);
        }
        self.report_crush(body, depth);
        (self.state.embedded, self.state.crusher) = (true, Some(body));
    }

    /// A crush lasts through every tick that begins inside a mover, even one that finds a way out:
    /// the mover was not pushing, so that way may be on its far side.
    #[cold]
    pub(super) fn stay_crushed(&mut self, start: DVec3) {
        let was = self.body_at(start);
        self.report_crushes(start, |mover| was.carried_by(mover));
    }

    /// Names every mover that a crushed body ends the tick inside, and not only the first.
    #[cold]
    pub(crate) fn name_crushers(&mut self) {
        let body = self.body_at(self.state.position);
        self.report_crushes(self.state.position, |_| body);
    }

    fn report_crushes(&mut self, start: DVec3, as_seen_by: impl Fn(&Body) -> Volume) {
        self.list_movers(start);
        self.space.near.stop_ignoring();
        for at in 0..self.bodies.len() {
            let id = self.bodies[at];
            let mover = self.space.body(id).filter(|body| !body.surface.one_way);
            if let Some(mover) = mover.filter(|_| self.light_body(id).is_none())
                && let Some(overlap) = self.space.deepest(as_seen_by(&mover), Filter::Only(id))
            {
                self.report_crush(id, overlap.depth);
            }
        }
    }

    /// Each body is named once in a tick, with the greatest depth that was found.
    fn report_crush(&mut self, crusher: BodyId, found: f64) {
        let known = self.report.events.iter_mut().find_map(|event| match event {
            Event::Crushed { body, depth, .. } if *body == crusher => Some(depth),
            _ => None,
        });
        if let Some(depth) = known {
            *depth = depth.max(found);
        } else {
            self.emit(Event::crushed(crusher, found));
        }
    }
}
