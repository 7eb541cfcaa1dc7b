//! Tuning through reflection, and from files.

mod dials;
mod file;
mod reflect;

use bevy::prelude::*;

pub use self::dials::Dials;
pub(crate) use self::file::register_asset;
pub use self::file::{TuningAsset, TuningFile};
use crate::TraceurSystems;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Dials>()
        .add_observer(dials::provide)
        .add_observer(file::start_again)
        .add_systems(PreUpdate, file::apply.run_if(resource_exists::<Assets<TuningAsset>>))
        .add_systems(FixedPostUpdate, dials::reconcile.in_set(TraceurSystems::Prepare));
}
