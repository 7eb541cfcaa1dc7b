//! The level as characters see it, and how it is kept in step with the entities.

mod components;
mod describe;
mod hierarchy;
mod ids;
mod meshes;
mod parts;
mod stale;
mod store;
mod sync;

use bevy::prelude::*;

pub use self::components::{
    BodyProperties, ExactBody, PersistentId, Solid, Teleported, WaitWithin,
};
pub(crate) use self::hierarchy::Hierarchy;
pub(crate) use self::ids::{entity_of, id_of};
pub use self::store::TraceurWorld;
#[cfg(feature = "avian")]
pub(crate) use self::{
    describe::Found,
    parts::{Library, Parts, Recipe},
    stale::{Stale, note_removal},
};
use crate::TraceurSystems;

/// The systems that note what has changed, before the level is brought up to date.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watch;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Solid>()
        .register_type::<BodyProperties>()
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
