//! The plugin.

use bevy::prelude::*;

use crate::fault::Fault;
use crate::sets::TraceurSystems;
use crate::tuning::file::register_asset;
use crate::{level, tick, tuning};

/// Ticks every [`Character`](crate::Character) at the rate of `Time<Fixed>`. It needs Bevy's
/// `TimePlugin`, and its `AssetPlugin` for meshes and tuning files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceurPlugin {}

impl Plugin for TraceurPlugin {
    fn build(&self, app: &mut App) {
        use TraceurSystems::{Draw, Prepare, Tick, World};
        app.add_message::<Fault>()
            .configure_sets(FixedPostUpdate, (World, Prepare, Tick).chain())
            .configure_sets(
                RunFixedMainLoop,
                Draw.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_plugins((level::plugin, tick::plugin, tuning::plugin));
        #[cfg(feature = "avian")]
        app.add_plugins(crate::avian::plugin);
        register_asset(app);
    }

    fn finish(&self, app: &mut App) {
        // `AssetPlugin` may have been added after this one.
        register_asset(app);
    }
}
