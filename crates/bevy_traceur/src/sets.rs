//! When the systems run.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

/// The steps of a tick, which run in this order in `FixedPostUpdate` (after Avian's step), and those
/// of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TraceurSystems {
    /// Brings the [`TraceurWorld`](crate::TraceurWorld) up to date.
    World,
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
    /// Poses each [`Rig`](crate::Rig), in `PostUpdate` after Bevy's animation and before transforms
    /// are propagated.
    Rig,
}

/// The systems that note what has changed, before the level is brought up to date.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watch;

/// Brings the level up to date. [`TraceurSystems::World`] runs it, and so does a rollback.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TakeInLevel;
