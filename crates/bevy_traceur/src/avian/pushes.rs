//! Characters' pushes, applied to Avian's bodies.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::CharacterImpulse;
use crate::level::Stale;

/// Pushes this near in direction are one, in radians, as a tick's contacts with one body are.
const SAME_WAY: f32 = 0.14;

/// How many seconds of physics passed in each second of the characters' last tick.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) struct Pace(f64);

impl Default for Pace {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Pace {
    fn of(time: &Time<Physics>) -> Self {
        Self(if time.is_paused() { 0.0 } else { time.relative_speed_f64() })
    }

    /// The mass that a body has to a character. The pace scales each push, and then the motion that
    /// comes of it, so a body in fast physics is lighter by its square. One in slow physics keeps its
    /// mass: blows to match a heavier one would fling it once the pace was back to normal.
    pub(super) fn felt(self, mass: f64) -> f64 {
        mass / (self.0 * self.0).max(1.0)
    }
}

pub(super) fn follow_pace(
    time: Res<Time<Physics>>,
    mut pace: ResMut<Pace>,
    mut stale: ResMut<Stale>,
    owners: Query<(&RigidBody, &RigidBodyColliders)>,
) {
    let now = Pace::of(&time);
    if std::mem::replace(&mut *pace, now).felt(1.0) != now.felt(1.0) {
        let dynamic = owners.iter().filter(|(kind, _)| kind.is_dynamic());
        dynamic.flat_map(|(_, colliders)| colliders.iter()).for_each(|it| stale.touch(it));
    }
}

pub(super) fn apply(
    mut pushes: MessageReader<CharacterImpulse>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<(Entity, Forces, Has<Sleeping>)>,
    mut commands: Commands,
    time: Res<Time<Physics>>,
    pace: Res<Pace>,
) {
    // A force acts for as long as the step lasts, but no longer than the masses were felt for.
    let share = Pace::of(&time).0.min(pace.0) as f32;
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
