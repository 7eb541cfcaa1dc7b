//! Tuning through reflection, and from files.

pub(crate) mod dials;
pub(crate) mod file;
mod reflect;

use bevy::prelude::*;

use self::dials::Dials;
use self::file::TuningAsset;
use crate::sets::TraceurSystems;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Dials>()
        .add_observer(dials::provide)
        .add_observer(file::start_again)
        .add_systems(PreUpdate, file::apply.run_if(resource_exists::<Assets<TuningAsset>>))
        .add_systems(FixedPostUpdate, dials::reconcile.in_set(TraceurSystems::Prepare));
}
