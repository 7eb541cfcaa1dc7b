//! The server: it gives each client that connects a character.

use bevy::prelude::*;
use bevy_traceur::Character;
use bevy_traceur::traceur::{BodyId, State};
use lightyear::prelude::input::native::{ActionState, NativeStateSequence};
use lightyear::prelude::input::server::{InputValidationAppExt, authorize_controlled_targets};
use lightyear::prelude::*;

use crate::glue::{Controls, Snapshot};

pub fn plugin(app: &mut App) {
    app.add_observer(admit);
    // Without this, lightyear lets a client steer anyone.
    app.add_input_validator(authorize_controlled_targets::<NativeStateSequence<Controls>>);
}

fn admit(joined: On<Add, Connected>, peers: Query<&RemoteId>, mut commands: Commands) -> Result {
    let (owner, peer) = (joined.entity, peers.get(joined.entity)?.0);
    commands.entity(owner).insert(ReplicationSender);
    let (id, state) = (BodyId(owner.to_bits()), State::new([0.0, 0.0, 0.0]));
    let mut character = Character::from_state(&default(), state);
    character.id = id;
    commands.spawn((
        character,
        Snapshot { id, state },
        ActionState::<Controls>::default(),
        Replicate::to_clients(NetworkTarget::All),
        PredictionTarget::to_clients(NetworkTarget::Single(peer)),
        ControlledBy { owner, lifetime: default() },
    ));
    Ok(())
}
