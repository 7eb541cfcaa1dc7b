//! Avian's colliders as part of the level, and characters as part of Avian's world.

mod colliders;
mod presence;
mod pushes;
mod shapes;

use avian3d::prelude::*;
use bevy::prelude::*;

pub(crate) use self::colliders::Colliders;
use crate::level::Watch;
use crate::{TraceurSystems, TraceurWorld, to_traceur};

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
        .init_resource::<pushes::Pace>()
        .configure_sets(FixedPostUpdate, TraceurSystems::World.after(PhysicsSystems::Writeback))
        .add_plugins(colliders::plugin)
        .add_observer(presence::withdraw)
        .add_systems(
            FixedPostUpdate,
            (
                pushes::apply.in_set(PhysicsSystems::First),
                pushes::follow_pace.in_set(Watch),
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
