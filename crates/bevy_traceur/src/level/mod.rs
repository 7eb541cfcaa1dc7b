//! The level as characters see it, and how it is kept in step with the entities.

#[cfg(feature = "avian")]
mod collider_shapes;
#[cfg(feature = "avian")]
pub(crate) mod colliders;
pub(crate) mod components;
mod describe;
pub(crate) mod hierarchy;
pub(crate) mod ids;
mod meshes;
mod parts;
mod stale;
pub(crate) mod store;
mod sync;
pub(crate) mod things;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use self::components::{
    BodyKey, BodyProperties, NeverTeleports, PersistentId, Solid, Teleported, WaitWithin,
};
use self::store::TraceurWorld;
use crate::sets::{TakeInLevel, TraceurSystems, Watch};

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Solid>()
        .register_type::<BodyProperties>()
        .register_type::<BodyKey>()
        .register_type::<PersistentId>()
        .register_type::<Teleported>()
        .register_type::<NeverTeleports>()
        .register_type::<WaitWithin>()
        .init_resource::<TraceurWorld>()
        .init_resource::<meshes::Versions>()
        .add_plugins(stale::plugin)
        .add_systems(Last, meshes::note_edits.run_if(resource_exists::<Assets<Mesh>>))
        .add_systems(TakeInLevel, sync::sync.after(Watch))
        .edit_schedule(TakeInLevel, |schedule| {
            _ = schedule.set_executor(SingleThreadedExecutor::new())
        })
        .add_systems(FixedPostUpdate, take_in.in_set(TraceurSystems::World));
}

fn take_in(world: &mut World) {
    world.run_schedule(TakeInLevel);
}
