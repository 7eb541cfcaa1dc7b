//! Reporting what the body touches, and how fast that moves.

use glam::DVec3;
use traceur_names::BodyId;

use super::Motor;
use super::planes::Planes;
use crate::math::heading;
use crate::report::Contact;
use crate::sweep::Hit;
use crate::world::Body;

/// Contacts with one body whose normals' dot product is above this (about 8°) are reported as one.
const SAME_CONTACT: f64 = 0.99;

impl Motor<'_> {
    /// Reports a contact, and gives whether it is new in this tick.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn touch(&mut self, hit: &Hit) -> bool {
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
    #[inline]
    pub fn velocity_at(&self, hit: &Hit) -> DVec3 {
        if hit.moved { self.velocity_of(hit.body, hit.point) } else { DVec3::ZERO }
    }

    pub(super) fn velocity_of(&self, body: BodyId, point: DVec3) -> DVec3 {
        self.space.body(body).filter(Body::moved).map_or(DVec3::ZERO, |body| {
            (point - body.previous_pose.to_world(body.pose.to_local(point))) / self.dt
        })
    }

    /// What must be added to a velocity to keep it out of the still surfaces touched in this tick.
    pub fn stopped_part(&self, velocity: DVec3) -> DVec3 {
        let mut planes: Planes = Planes::new();
        for contact in self.report.contacts.iter().filter(|contact| !contact.is_character) {
            if self.velocity_of(contact.body, contact.point) == DVec3::ZERO {
                planes.add(contact.normal, 0.0);
            }
        }
        planes.clip(velocity) - velocity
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
}
