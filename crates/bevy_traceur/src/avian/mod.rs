//! Avian's colliders as part of the level, and characters as part of Avian's world.

mod colliders;
mod presence;
mod shapes;

use avian3d::prelude::*;
use bevy::prelude::*;

pub(crate) use self::colliders::Colliders;
use crate::level::Watch;
use crate::{CharacterImpulse, TraceurSystems, TraceurWorld, to_traceur};

/// Pushes this near in direction are one, in radians, as a tick's contacts with one body are.
const SAME_WAY: f32 = 0.14;

/// The layers of Avian's that characters are on: the first, by default. They pass through a
/// collider whose `CollisionLayers::filters` has none of these, as Avian's own bodies would.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is only a mask")]
pub struct CharacterLayers(pub LayerMask);

impl Default for CharacterLayers {
    fn default() -> Self {
        Self(LayerMask::DEFAULT)
    }
}

pub(crate) fn plugin(app: &mut App) {
    // The feature may be on in an app that has no physics.
    let has_physics = resource_exists::<Time<Physics>>;
    app.register_type::<CharacterLayers>()
        .init_resource::<CharacterLayers>()
        .configure_sets(FixedPostUpdate, TraceurSystems::World.after(PhysicsSystems::Writeback))
        .add_plugins(colliders::plugin)
        .add_observer(presence::withdraw)
        .add_systems(
            FixedPostUpdate,
            (
                apply_pushes.in_set(PhysicsSystems::First),
                follow_gravity.in_set(Watch),
                (presence::fit, presence::place).chain().after(TraceurSystems::Tick),
            )
                .run_if(has_physics),
        );
}

fn follow_gravity(gravity: Res<Gravity>, mut level: ResMut<TraceurWorld>) {
    // At the start, a gravity that the game has given the level comes before Avian's.
    if gravity.is_changed()
        && !(gravity.is_added() && level.has_gravity)
        && let Err(error) = level.set_gravity(traceur::Gravity::Uniform(to_traceur(gravity.0)))
    {
        error!("characters keep their gravity: {error}");
    }
}

fn apply_pushes(
    mut pushes: MessageReader<CharacterImpulse>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<Forces>,
    time: Res<Time<Physics>>,
) {
    // While physics is paused, a character's weight would add up.
    let pushes: Vec<_> = pushes.read().filter(|_| !time.is_paused()).collect();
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
                && let Some(mut forces) = owner(push).and_then(|it| bodies.get_mut(it).ok())
            {
                forces.apply_linear_impulse_at_point(push.impulse, push.point);
            }
        }
    }
}
