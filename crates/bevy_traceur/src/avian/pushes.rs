//! Characters' pushes, applied to Avian's bodies.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::level::colliders::PhysicsSpeed;
use crate::tick::event::CharacterImpulse;

/// Pushes this near in direction are one, in radians, as a tick's contacts with one body are.
const SAME_WAY: f32 = 0.14;

pub(super) fn apply(
    mut pushes: MessageReader<CharacterImpulse>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<(Entity, Forces, Has<Sleeping>)>,
    mut commands: Commands,
    time: Res<Time<Physics>>,
    speed: Res<PhysicsSpeed>,
) {
    // A force acts for as long as the step lasts, but no longer than the masses were felt for.
    let share = PhysicsSpeed::of(&time).0.min(speed.0) as f32;
    let pushes: Vec<_> = pushes.read().filter(|_| share > 0.0).collect();
    let owner = |push: &CharacterImpulse| colliders.get(push.body).ok().map(|it| it.body);
    for own in pushes.chunk_by(|a, b| a.character == b.character) {
        for (index, push) in own.iter().enumerate() {
            // Each collider has the whole mass, so the first one's push is already enough.
            let repeats = |earlier: &&CharacterImpulse| {
                earlier.body != push.body
                    && owner(earlier) == owner(push)
                    && earlier.impulse.angle_between(push.impulse) < SAME_WAY
            };
            if !own[..index].iter().any(repeats)
                && let Some((body, mut forces, sleeps)) =
                    owner(push).and_then(|it| bodies.get_mut(it).ok())
            {
                forces.apply_linear_impulse_at_point(push.impulse * share, push.point);
                // Avian would wake it only after the step, and the character would push a second time.
                if sleeps {
                    commands.entity(body).try_remove::<Sleeping>();
                }
            }
        }
    }
}
