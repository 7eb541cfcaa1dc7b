//! Holding off dynamic bodies that are too light to crush. They give way, and the character does not.
//!
//! One is held off before anything pushes if it comes from above or is inside already, and otherwise
//! only once its push turns out to leave no way out, in place of a crush.

use glam::DVec3;
use traceur_names::BodyId;

use super::Motor;
use super::pushed::Push;
use crate::sweep::{Filter, SKIN};
use crate::world::{Body, Gravity};

/// A push comes from above if its normal's dot product with down is more than this: within 60°.
const OVERHEAD: f64 = 0.5;

/// How fast a body is driven back out of the character, in m/s: at least enough to get it out,
/// and at most too little to throw it.
const EXPELLING: [f64; 2] = [0.1, 1.0];

/// The share of its depth that it is driven in a tick. All of it would be a bounce that never dies.
const EXPELLED: f64 = 0.5;

impl Motor<'_> {
    /// The body, if it is light enough and is not what the character stands on or holds. Weak gravity
    /// makes no mass easier to stop.
    pub(super) fn light_body(&self, id: BodyId) -> Option<Body> {
        let gravity = self.gravity.max(-Gravity::EARTH.y);
        let is_light =
            |body: &Body| body.mass.is_some_and(|it| it * gravity < self.tuning.body.strength);
        self.space.body(id).filter(|body| is_light(body) && self.state.base != Some(id))
    }

    /// Holds off each light body that has come down on the head during this tick, or was already inside.
    #[cold]
    pub(super) fn hold_off_light_bodies(&mut self, start: DVec3) {
        let (was, now) = (self.body_at(start), self.body_at(self.state.position));
        self.space.cover(was.bounds().union(now.bounds()).grown(SKIN));
        let mut bodies = std::mem::take(self.bodies);
        self.space.near.list_bodies(&mut bodies, |part| {
            part.body.is_dynamic() && part.body.role.is_solid() && !part.body.surface.one_way
        });
        for &id in &bodies {
            if let Some(body) = self.light_body(id) {
                self.check_light_body(id, &body, start);
            }
        }
        *self.bodies = bodies;
    }

    fn check_light_body(&mut self, id: BodyId, body: &Body, start: DVec3) {
        let (carried, up) = (self.body_at(start).carried_by(body), self.state.up);
        if self.space.deepest(carried, Filter::Only(id)).is_some() {
            let now = self.body_at(self.state.position);
            if let Some(overlap) = self.space.deepest(now.grown(SKIN), Filter::Only(id)) {
                self.hold_off(id, overlap.normal, (overlap.depth - SKIN).max(0.0));
                // One that does not give way is pinned, and the character has to.
                if !body.moved() {
                    self.space.near.stop_holding_off(id);
                }
            }
        } else if body.moved() {
            let mut first = None::<Push>;
            self.sweep_as_seen_by(id, body, start, &mut |push| first = first.or(Some(push)));
            if let Some(Push { hit, depth, .. }) =
                first.filter(|it| -it.hit.normal.dot(up) > OVERHEAD)
            {
                self.hold_off(id, hit.normal, depth);
            }
        }
    }

    /// Stops a body that is `depth` inside along `normal`, starts it on its way out, and keeps it
    /// from pushing the character.
    pub(super) fn hold_off(&mut self, id: BodyId, normal: DVec3, depth: f64) {
        let Some(Body { mass: Some(mass), pose, .. }) = self.space.body(id) else { return };
        // At its middle: off it, what stops the whole mass would send the body spinning.
        let point = pose.position;
        let closing = (self.velocity_of(id, point) - self.state.velocity()).dot(normal);
        // Its weight, or its friction, takes that much off again before it moves.
        let change = closing
            + self.gravity * self.dt
            + (EXPELLED * depth / self.dt).clamp(EXPELLING[0], EXPELLING[1]);
        self.give_at(id, point, -normal, mass * change, mass * change);
        self.space.near.hold_off(id);
    }

    /// Lets what is held off block the character's own motion, so that it neither walks nor stands up any
    /// deeper. One that has reached the axis has no side to be kept on.
    #[cold]
    pub(crate) fn keep_out_of_light_bodies(&mut self) {
        self.space.near.list_held_off(self.bodies);
        for at in 0..self.bodies.len() {
            let (id, body) = (self.bodies[at], self.body_at(self.state.position));
            self.space.near.stop_holding_off(id);
            if self.space.deepest(body, Filter::Only(id)).is_some_and(|overlap| overlap.buried) {
                self.space.near.hold_off(id);
            }
        }
    }
}
