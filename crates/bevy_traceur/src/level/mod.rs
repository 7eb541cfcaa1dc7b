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

use bevy::prelude::*;

use self::components::{BodyKey, BodyProperties, PersistentId, Solid, Teleported, WaitWithin};
use self::store::TraceurWorld;
use crate::sets::{TraceurSystems, Watch};

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Solid>()
        .register_type::<BodyProperties>()
        .register_type::<BodyKey>()
        .register_type::<PersistentId>()
        .register_type::<Teleported>()
        .register_type::<WaitWithin>()
        .init_resource::<TraceurWorld>()
        .init_resource::<meshes::Versions>()
        .configure_sets(FixedPostUpdate, Watch.in_set(TraceurSystems::World))
        .add_plugins(stale::plugin)
        .add_systems(Last, meshes::note_edits.run_if(resource_exists::<Assets<Mesh>>))
        .add_systems(FixedPostUpdate, sync::sync.after(Watch).in_set(TraceurSystems::World));
}
