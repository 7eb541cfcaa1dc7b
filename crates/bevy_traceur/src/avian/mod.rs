//! Avian's colliders as part of the level, and characters as part of Avian's world.

mod colliders;
mod presence;
mod shapes;

use avian3d::prelude::*;
use bevy::prelude::*;

pub(crate) use self::colliders::Colliders;
use crate::level::Watch;
use crate::{Level, Push, TraceurSystems, to_traceur};

/// The layers of Avian's that characters are on: the first, by default. They pass through a
/// collider whose `CollisionLayers::filters` has none of these, as Avian's own bodies would.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource, Default, Clone, no_auto_register)]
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
        .configure_sets(FixedPostUpdate, TraceurSystems::Level.after(PhysicsSystems::Writeback))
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

fn follow_gravity(gravity: Res<Gravity>, mut level: ResMut<Level>) {
    // At the start, a gravity that the game has given the level comes before Avian's.
    let at = traceur::glam::DVec3::ONE;
    let is_usual =
        || traceur::World::gravity(&*level, at) == traceur::World::gravity(&Level::default(), at);
    if gravity.is_changed()
        && (!gravity.is_added() || is_usual())
        && let Err(error) = level.set_gravity(traceur::Gravity::Uniform(to_traceur(gravity.0)))
    {
        error!("characters keep their gravity: {error}");
    }
}

fn apply_pushes(
    mut pushes: MessageReader<Push>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<Forces>,
    time: Res<Time<Physics>>,
) {
    // While physics is paused, a character's weight would add up.
    for push in pushes.read().filter(|_| !time.is_paused()) {
        if let Ok(collider) = colliders.get(push.body)
            && let Ok(mut forces) = bodies.get_mut(collider.body)
        {
            forces.apply_linear_impulse_at_point(push.impulse, push.point);
        }
    }
}
