//! Reporting what the body touches, and the impulses that it gives dynamic bodies.

use glam::DVec3;

use super::Motor;
use crate::math::heading;
use crate::{Body, BodyId, Contact, Hit, Impulse};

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
    pub(crate) fn velocity_at(&self, hit: &Hit) -> DVec3 {
        if hit.is_character { DVec3::ZERO } else { self.velocity_of(hit.body, hit.point) }
    }

    pub(super) fn velocity_of(&self, body: BodyId, point: DVec3) -> DVec3 {
        self.space.body(body).filter(Body::moved).map_or(DVec3::ZERO, |body| {
            (point - body.previous_pose.to_world(body.pose.to_local(point))) / self.dt
        })
    }

    /// Gives a dynamic body that has run into the character its blow, and gives the share of the
    /// difference in speed that the character takes on.
    pub(super) fn resist(&mut self, hit: &Hit) -> f64 {
        let Some(mass) = hit.mass().filter(|_| !self.is_walkable(hit.normal)) else { return 1.0 };
        let closing = (self.velocity_at(hit) - self.last_velocity).dot(hit.normal).max(0.0);
        let braced = if self.state.ground.is_some() { self.tuning.body.strength } else { 0.0 };
        // Never so much that the body would be thrown back.
        let most = mass * (self.velocity_at(hit) - self.state.velocity()).dot(hit.normal).max(0.0);
        let impulse = (self.shared_mass(mass) * closing + braced * self.dt).min(most);
        self.push(hit, hit.normal * -impulse);
        mass / (mass + self.tuning.body.mass)
    }

    /// Keeps the speed at which the body was following a character that it has caught up with.
    pub(crate) fn keep_pace(&mut self, other: BodyId, theirs: DVec3, before: DVec3) {
        let contacts = &self.report.contacts;
        let met = contacts.iter().find(|contact| contact.is_character && contact.body == other);
        if let Some(ahead) = met.and_then(|contact| heading(-contact.normal, self.state.up)) {
            let pace = theirs.dot(ahead).min(before.dot(ahead));
            if pace > 0.0 {
                self.state.velocity += ahead * (pace - self.state.velocity.dot(ahead)).max(0.0);
            }
        }
    }

    /// Reports the ground, and puts the body's weight on it.
    #[inline]
    pub(super) fn bear_on(&mut self, hit: &Hit) {
        self.touch(hit);
        if hit.mass().is_some() {
            self.push(hit, self.state.up * -(self.tuning.body.mass * self.gravity * self.dt));
        }
    }

    /// Reports a landing, and gives the ground its blow.
    pub(super) fn strike(&mut self, hit: &Hit, speed: f64) {
        self.touch(hit);
        if let Some(mass) = hit.mass() {
            self.push(hit, self.state.up * -(self.shared_mass(mass) * speed));
        }
    }

    /// Reports a wall and pushes it, and gives the speed at which it draws away.
    pub(super) fn press_on(&mut self, hit: &Hit) -> f64 {
        let first = self.touch(hit);
        let moving = self.velocity_at(hit);
        let retreat = -(moving - self.state.carry).dot(hit.normal);
        if let Some(mass) = hit.mass().filter(|_| first) {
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
        self.push_at(hit.body, hit.point, impulse);
    }

    pub(super) fn push_at(&mut self, body: BodyId, point: DVec3, impulse: DVec3) {
        if impulse != DVec3::ZERO {
            self.report.impulses.push(Impulse { body, point, impulse });
        }
    }
}
