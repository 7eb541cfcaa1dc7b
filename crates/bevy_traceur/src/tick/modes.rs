//! Ticks other than the fixed clock's own: those by hand, those of a rollback, and a puppet's.

use bevy::prelude::*;
use traceur::Input;

use super::draw;
use super::step::{self, Run};
use crate::level::store::TraceurWorld;
use crate::sets::TakeInLevel;

/// Has a [`Character`](crate::Character) moved by [`Simulate`] alone. Between those it stays as it is, and still blocks the others.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is a marker")]
pub struct ByHand;

/// Has a [`Character`](crate::Character) show one that another machine moves. Give it states with `set_state`, for the very
/// move and clip; or write its `Transform`, from which it gets a velocity and the ground.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
pub struct Puppet(traceur::Puppet);

/// Insert this while a rollback runs `FixedMain` again, and remove it after. Those ticks are as [`Simulate::again`], for the
/// whole crowd. Puppets and each [`CharacterInput`](crate::CharacterInput) wait, so write `character.input` after
/// [`Prepare`](crate::TraceurSystems::Prepare).
#[derive(Resource, Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "it is a marker")]
pub struct Replaying;

/// A command that plays one tick of one character now, in the level as it was last taken in. The others stand in its way.
/// Queue it, or `apply` it to the `World`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simulate {
    pub(super) character: Entity,
    pub(super) input: Input,
    pub(super) run: Run,
}

impl Simulate {
    /// A tick with its events, its pushes, and what it does to doors and loads.
    pub fn new(character: Entity, input: Input) -> Self {
        Self { character, input, run: Run::First }
    }

    /// A tick that is played again after [`Character::restore`](crate::Character::restore), and so has none of those.
    pub fn again(character: Entity, input: Input) -> Self {
        Self { character, input, run: Run::Again }
    }
}

impl Command for Simulate {
    type Out = ();

    fn apply(self, world: &mut World) {
        if !world.resource::<TraceurWorld>().has_been_read() {
            SyncLevel::Moved.apply(world);
        }
        let adopted =
            world.run_system_cached(draw::adopt_transforms).map_err(|error| error.to_string());
        let ticked = adopted.and_then(|()| {
            world.run_system_cached_with(step::by_hand, self).map_err(|error| error.to_string())
        });
        if let Err(error) = ticked {
            error!("{} is not ticked: {error}", self.character);
        }
    }
}

/// A command that brings the [`TraceurWorld`] up to date now, for a rollback that moves bodies too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SyncLevel {
    /// The bodies have been put back, and carry and push nothing.
    Rewound,
    /// They have moved through one tick.
    Moved,
}

impl Command for SyncLevel {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.resource_mut::<TraceurWorld>().is_rewound = self == Self::Rewound;
        world.run_schedule(TakeInLevel);
        world.resource_mut::<TraceurWorld>().is_rewound = false;
    }
}
