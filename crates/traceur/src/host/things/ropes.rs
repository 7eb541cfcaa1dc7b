//! Ropes that swing on once they have been let go, as straight rods that collide with nothing.

use glam::DVec3;
use traceur_kernel::math::{direction, flatten, pieces, rotation_between};
use traceur_kernel::{Body, BodyId, Error, Pose, Role, World};

use crate::host::Host;

/// The share of its speed that a rope loses each second.
const DRAG: f64 = 1.2;
/// The longest step of its swing, in seconds, and the most in a tick.
const LONGEST_STEP: f64 = 1.0 / 120.0;
const MAX_STEPS: u32 = 120;
/// It rises to about 78° from the way that it hangs, so that its top stays its upper end: the cosine.
const HIGHEST: f64 = 0.2;
/// It is at rest within this many radians, and as many each second.
const AT_REST: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Rope {
    /// The unit direction from its top, and how fast that changes.
    way: DVec3,
    rate: DVec3,
    is_held: bool,
}

impl Rope {
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        self.way.is_normalized() && self.rate.is_finite()
    }

    /// `pull` is gravity over the length of the pendulum that it swings as.
    fn step(&mut self, down: DVec3, pull: f64, dt: f64) {
        self.rate = flatten(self.rate + down * (pull * dt), self.way) / (1.0 + DRAG * dt);
        self.way = (self.way + self.rate * dt).normalize_or(down);
        if self.way.dot(down) < HIGHEST {
            let aside = direction(flatten(self.way, down)).unwrap_or(down.any_orthonormal_vector());
            self.way = down * HIGHEST + aside * (1.0 - HIGHEST * HIGHEST).sqrt();
            self.rate -= down * self.rate.dot(down).min(0.0);
        }
    }
}

impl Host {
    /// A rope's body, its pose as it hangs at rest, and its top in its own space.
    fn rope(&self, id: BodyId) -> Option<(Body, Pose, DVec3)> {
        let body = self.world.body(id).filter(|it| matches!(it.role, Role::Rope { .. }))?;
        let (rest, bounds) =
            (body.pose.then(&self.things.swing_of(id).inverse()), self.world.bounds(id)?);
        let half = 0.5 * (bounds.max - bounds.min);
        let is_upright = (rest.rotation * DVec3::Y).dot(self.world.gravity(rest.position)) <= 0.0;
        Some((
            body,
            rest,
            bounds.center() + DVec3::Y * (half.y - half.x) * if is_upright { 1.0 } else { -1.0 },
        ))
    }

    /// Notes how each rope that is held would go on.
    pub(super) fn watch_ropes(&mut self) {
        // One that has yet to be streamed in stays as the save had it.
        let present = self.things.ropes.iter_mut().filter(|(id, _)| self.world.contains(**id));
        present.for_each(|(_, rope)| rope.is_held = false);
        let mut holders = Vec::from_iter(
            self.characters.as_slice().iter().filter(|it| it.state.rope().is_some()),
        );
        holders.sort_unstable_by_key(|character| character.id);
        for state in holders.into_iter().map(|character| &character.state) {
            let Some((id, (_, rest, top))) = state.rope().and_then(|id| Some((id, self.rope(id)?)))
            else {
                continue;
            };
            let arm = state.position() + state.up() * state.height() - rest.to_world(top);
            if let Some(way) = direction(arm) {
                self.things.ropes.insert(
                    id,
                    Rope {
                        way,
                        rate: flatten(state.relative_velocity(), way) / arm.length(),
                        is_held: true,
                    },
                );
            }
        }
    }

    pub(super) fn move_ropes(&mut self, dt: f64) -> Result<(), Error> {
        let free = self.things.ropes.iter().filter(|(_, rope)| !rope.is_held);
        for (id, mut rope) in Vec::from_iter(free.map(|(&id, &rope)| (id, rope))) {
            let (Some((mut body, rest, top)), Some(bounds)) =
                (self.rope(id), self.world.bounds(id))
            else {
                continue;
            };
            let hanging = (bounds.center() - top).normalize_or(DVec3::NEG_Y);
            // A rod swings as a weight at two thirds of its length would.
            let pull =
                self.world.gravity(rest.position).length() * 1.5 / (bounds.max.y - bounds.min.y);
            let (down, steps) = (rest.rotation * hanging, pieces(dt, LONGEST_STEP, MAX_STEPS));
            (0..steps).for_each(|_| rope.step(down, pull, dt / f64::from(steps)));
            let rotation = rotation_between(hanging, rest.direction_to_local(rope.way), DVec3::X);
            let mut swing = Pose { position: top - rotation * top, rotation };
            if rope.way.distance(down).max(rope.rate.length()) < AT_REST {
                swing = Pose::IDENTITY;
                self.things.ropes.remove(&id);
                self.things.swings.remove(&id);
            } else {
                self.things.ropes.insert(id, rope);
                self.things.swings.insert(id, (swing.position, swing.rotation));
            }
            body.pose = rest.then(&swing);
            body.pose.rotation = body.pose.rotation.normalize();
            self.world.set_body(id, body)?;
        }
        Ok(())
    }
}
