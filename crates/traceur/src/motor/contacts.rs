//! Reporting what the body touches, and the impulses that it gives dynamic bodies.

use glam::DVec3;

use super::Motor;
use crate::{Contact, Hit, Impulse};

/// Contacts with one body whose normals' dot product is above this (about 8°) are reported as one.
const SAME_CONTACT: f64 = 0.99;

impl Motor<'_> {
    /// Reports a contact, and gives whether it is new in this tick.
    #[inline]
    pub(crate) fn touch(&mut self, hit: &Hit) -> bool {
        let Hit { point, normal, body, is_character, .. } = *hit;
        let same = |known: &Contact| {
            known.body == body
                && known.is_character == is_character
                && known.normal.dot(normal) > SAME_CONTACT
        };
        let new = !self.report.contacts.iter().any(same);
        if new {
            self.report.contacts.push(Contact {
                point,
                normal,
                body,
                tag: hit.surface.tag,
                is_character,
            });
        }
        new
    }

    /// The velocity of the point that was met.
    pub(super) fn velocity_at(&self, hit: &Hit) -> DVec3 {
        let body = (self.space.near.has_movers && !hit.is_character)
            .then(|| self.space.body(hit.body))
            .flatten();
        let moving = body.filter(crate::Body::moved);
        moving.map_or(DVec3::ZERO, |body| {
            (hit.point - body.previous_pose.to_world(body.pose.to_local(hit.point))) / self.dt
        })
    }

    /// Reports the ground, and puts the body's weight on it.
    #[inline]
    pub(super) fn bear_on(&mut self, hit: &Hit) {
        self.touch(hit);
        if hit.mass.is_some() {
            self.push(hit, self.state.up * -(self.tuning.body.mass * self.gravity * self.dt));
        }
    }

    /// Reports a landing, and gives the ground its blow.
    pub(super) fn strike(&mut self, hit: &Hit, speed: f64) {
        self.touch(hit);
        if let Some(mass) = hit.mass {
            self.push(hit, self.state.up * -(self.shared_mass(mass) * speed));
        }
    }

    /// Reports a wall and pushes it, and gives the speed at which it draws away.
    pub(super) fn press_on(&mut self, hit: &Hit) -> f64 {
        let first = self.touch(hit);
        let moving = self.velocity_at(hit);
        let retreat = -(moving - self.state.carry).dot(hit.normal);
        if let Some(mass) = hit.mass.filter(|_| first) {
            let closing = -self.state.velocity.dot(hit.normal) - retreat;
            let wanted = closing.max(-self.effort.dot(hit.normal) - retreat);
            // What the legs added in this tick is strength's to give; the rest is the run-up's.
            let blow = self.shared_mass(mass)
                * (closing - self.tuning.walk.acceleration * self.dt).max(0.0);
            // Never so much that the body would outrun the character.
            let impulse = (blow + self.tuning.body.strength * self.dt).min(mass * wanted);
            self.push(hit, hit.normal * -impulse.max(0.0));
        }
        if moving == DVec3::ZERO { 0.0 } else { retreat }
    }

    /// The mass that a collision between the character and a body of `mass` acts on.
    fn shared_mass(&self, mass: f64) -> f64 {
        mass * self.tuning.body.mass / (mass + self.tuning.body.mass)
    }

    fn push(&mut self, hit: &Hit, impulse: DVec3) {
        if impulse != DVec3::ZERO {
            self.report.impulses.push(Impulse { body: hit.body, point: hit.point, impulse });
        }
    }
}
