//! All that joins Traceur to lightyear. Add it to the server and the client, after lightyear's plugins.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur::{BodyId, Buttons, Input, State};
use bevy_traceur::{Character, CharacterInput, Replaying, TraceurSystems, tick_length};
use lightyear::prelude::input::client::InputSystems;
use lightyear::prelude::input::native::{ActionState, InputMarker, InputPlugin};
use lightyear::prelude::*;
use serde::{Deserialize, Serialize};

/// What lightyear sends, compares and rolls back of a `Character`.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub id: BodyId,
    pub state: State,
}

/// What a client may ask for. A whole `Input` would let it choose its own gravity and root motion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque)]
#[reflect(no_auto_register)]
pub struct Controls {
    movement: DVec3,
    look: DVec3,
    buttons: Buttons,
}

impl MapEntities for Controls {
    fn map_entities<M: EntityMapper>(&mut self, _: &mut M) {}
}

/// Marks the `CharacterInput` that the player writes. It is on an entity of its own, as the plugin
/// would take presses from a character's before they were sent.
#[derive(Component)]
#[require(CharacterInput)]
pub struct Player;

pub fn plugin(app: &mut App) {
    app.add_plugins(InputPlugin::<Controls>::default());
    app.component::<Snapshot>().replicate().predict();
    app.add_systems(
        PreUpdate,
        (
            embody.after(ReplicationSystems::Receive).before(RollbackSystems::Check),
            (restore, begin_replay)
                .run_if(is_in_rollback)
                .after(RollbackSystems::Prepare)
                .before(RollbackSystems::Rollback),
            end_replay.in_set(RollbackSystems::EndRollback),
        ),
    )
    .add_systems(
        FixedPreUpdate,
        (
            send_controls.in_set(InputSystems::WriteClientInputs).run_if(not(is_in_rollback)),
            // In a replay, lightyear also puts in any later snapshot that it has.
            restore.after(PredictionSystems::SnapToConfirmed).run_if(is_in_rollback),
        ),
    )
    .add_systems(
        FixedPostUpdate,
        (
            // With an input delay, lightyear goes on to put a later tick's controls there.
            obey.after(TraceurSystems::Prepare)
                .before(TraceurSystems::Tick)
                .before(InputSystems::RestoreInputs),
            record.after(TraceurSystems::Tick).before(PredictionSystems::UpdateHistory),
        ),
    );
}

type Arrived = (With<Predicted>, With<Controlled>, Without<Character>);

/// Gives the client's own character a body. Its controller must be the same as on the server.
fn embody(arrived: Query<(Entity, &Snapshot), Arrived>, mut commands: Commands) {
    for (entity, snapshot) in &arrived {
        let mut character = Character::from_state(&default(), snapshot.state);
        character.id = snapshot.id;
        commands.entity(entity).insert((character, InputMarker::<Controls>::default()));
    }
}

fn send_controls(
    mut player: Single<&mut CharacterInput, With<Player>>,
    mut action: Single<&mut ActionState<Controls>, With<InputMarker<Controls>>>,
    time: Res<Time<Fixed>>,
) {
    let Input { movement, look, buttons, .. } = player.next_tick(tick_length(&time));
    action.0 = Controls { movement, look, buttons };
}

fn obey(mut characters: Query<(&mut Character, &ActionState<Controls>)>) {
    for (mut character, controls) in &mut characters {
        let input = &mut character.input;
        (input.movement, input.look, input.buttons) =
            (controls.movement, controls.look, controls.buttons);
    }
}

/// Writes even an unchanged state. A client whose first snapshot comes late can miss the next, and would
/// then roll back to the first for as long as the character stood still.
fn record(mut characters: Query<(&Character, &mut Snapshot)>) {
    for (character, mut snapshot) in &mut characters {
        *snapshot = Snapshot { id: character.id, state: character.state };
    }
}

fn restore(mut characters: Query<(&mut Character, &Snapshot), With<Predicted>>) {
    for (mut character, snapshot) in &mut characters {
        character.restore(snapshot.state);
    }
}

fn begin_replay(mut commands: Commands) {
    commands.insert_resource(Replaying);
}

fn end_replay(mut commands: Commands) {
    commands.remove_resource::<Replaying>();
}
