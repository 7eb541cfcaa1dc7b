//! Characters' pushes, applied to Rapier's bodies.

use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vector;
use rapier3d::pipeline::PhysicsWorld;
use traceur::{Impulse, State};

use crate::convert::narrow;
use crate::traits::TraitTable;

/// Pushes this near in direction are one, in radians, as a tick's contacts with one body are.
const SAME_WAY: f64 = 0.14;

/// A character's weight on a body, to be spread over the coming step as Rapier's gravity is. Given
/// all at once it is more than the solver takes up, and a light crate creeps away under the feet.
struct Load {
    body: RigidBodyHandle,
    point: Vector,
    impulse: Vector,
}

#[derive(Default)]
pub(crate) struct Pushes {
    loads: Vec<Load>,
    /// The game's own force and torque on each loaded body, while a step lasts.
    own: Vec<(RigidBodyHandle, Vector, Vector)>,
}

impl Pushes {
    #[inline]
    pub(crate) fn apply(
        &mut self,
        physics: &mut PhysicsWorld,
        traits: &TraitTable,
        state: &State,
        impulses: &[Impulse],
    ) {
        let owner = |push: &Impulse| physics.colliders.get(traits.collider(push.body))?.parent();
        for (index, push) in impulses.iter().enumerate() {
            // Each collider has the whole mass, so the first one's push is already enough.
            let repeats = |earlier: &Impulse| {
                earlier.body != push.body
                    && owner(earlier) == owner(push)
                    && earlier.impulse.angle_between(push.impulse) < SAME_WAY
            };
            let Some(body) = owner(push).filter(|_| !impulses[..index].iter().any(repeats)) else {
                continue;
            };
            let (point, impulse) = (narrow(push.point), narrow(push.impulse));
            if state.base() == Some(push.body) {
                self.loads.push(Load { body, point, impulse });
            } else if let Some(body) = physics.bodies.get_mut(body) {
                body.apply_impulse_at_point(impulse, point, true);
            }
        }
    }

    #[inline]
    pub(crate) fn before_step(&mut self, physics: &mut PhysicsWorld) {
        let dt = physics.integration_parameters.dt;
        if self.loads.is_empty() || dt <= 0.0 {
            return;
        }
        for load in self.loads.drain(..) {
            if let Some(body) = physics.bodies.get_mut(load.body) {
                self.own.push((load.body, body.user_force(), body.user_torque()));
                body.add_force_at_point(load.impulse / dt, load.point, true);
            }
        }
    }

    /// Backwards, so that a body with several loads ends with what it had before the first.
    #[inline]
    pub(crate) fn after_step(&mut self, physics: &mut PhysicsWorld) {
        while let Some((handle, force, torque)) = self.own.pop() {
            if let Some(body) = physics.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
                body.add_force(force, false);
                body.add_torque(torque, false);
            }
        }
    }
}
