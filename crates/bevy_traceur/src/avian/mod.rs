//! Avian's colliders as part of the level, and characters as part of Avian's world.

mod hitbox;
mod pushes;
pub(crate) mod things;

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::convert::to_traceur;
use crate::level::colliders;
use crate::level::store::TraceurWorld;
use crate::sets::{TakeInLevel, TraceurSystems, Watch};

pub(crate) fn plugin(app: &mut App) {
    // The feature may be on in an app that has no physics.
    let has_physics = resource_exists::<Time<Physics>>;
    app.configure_sets(FixedPostUpdate, TraceurSystems::World.after(PhysicsSystems::Writeback))
        .add_plugins(colliders::plugin)
        .add_observer(hitbox::remove)
        .add_systems(TakeInLevel, follow_gravity.in_set(Watch).run_if(has_physics))
        .add_systems(
            FixedPostUpdate,
            (
                pushes::apply.in_set(PhysicsSystems::First),
                (hitbox::report_dynamic, hitbox::fit, hitbox::place)
                    .chain()
                    .after(TraceurSystems::Tick),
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
