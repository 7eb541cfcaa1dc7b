//! The plugin, and when its systems run.

use bevy::prelude::*;

use crate::{Fault, character, level, tuning};

/// Ticks every [`Character`](crate::Character) at the rate of `Time<Fixed>`. It needs Bevy's
/// `TimePlugin`, and its `AssetPlugin` for meshes and tuning files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceurPlugin {}

/// The steps of a tick, which run in this order in `FixedPostUpdate` (after Avian's step), and those
/// of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TraceurSystems {
    /// Brings the [`Level`](crate::Level) up to date.
    Level,
    /// Takes each character's input, its dials, and any edit of its `Transform`. A system between
    /// this and `Tick` has the last word on `character.input`.
    Prepare,
    /// Moves the characters and sends their events.
    Tick,
    /// Sets their transforms, once a frame: in `RunFixedMainLoop`, after the ticks and before `Update`.
    Draw,
    /// Places each [`CharacterCamera`](crate::CharacterCamera), in `PostUpdate` before transforms
    /// are propagated.
    Camera,
}

impl Plugin for TraceurPlugin {
    fn build(&self, app: &mut App) {
        use TraceurSystems::{Draw, Level, Prepare, Tick};
        app.add_message::<Fault>()
            .configure_sets(FixedPostUpdate, (Level, Prepare, Tick).chain())
            .configure_sets(
                RunFixedMainLoop,
                Draw.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_plugins((level::plugin, character::plugin, tuning::plugin));
        #[cfg(feature = "avian")]
        app.add_plugins(crate::avian::plugin);
        tuning::register_asset(app);
    }

    fn finish(&self, app: &mut App) {
        // `AssetPlugin` may have been added after this one.
        tuning::register_asset(app);
    }
}
