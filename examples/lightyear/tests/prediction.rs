//! The course, played over a slow line that loses packets.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy_traceur::traceur::{Button, Event, MoveId, State, key};
use bevy_traceur::{Character, CharacterInput};
use lightyear::prelude::{DisableRollback, PredictionManager, RollbackMode};
use predicted::bot::GOAL;
use predicted::glue::Player;
use predicted::journal::Journal;
use predicted::playthrough::{Conditions, Playthrough, TICK};
use predicted::surprise::{Surprise, charm, during, knock};
use predicted::wire::LEAST_DELAY;

const MOVES: [MoveId; 2] = [MoveId::VAULT, MoveId::SWING];

/// Frames of one tick, of two, and often of none; and a client that delays its input.
const CONDITIONS: [Conditions; 4] = [
    Conditions { seed: 0, frame: TICK, input_delay: 0 },
    Conditions { seed: 1, frame: Duration::from_millis(33), input_delay: 0 },
    Conditions { seed: 2, frame: Duration::from_millis(10), input_delay: 0 },
    Conditions { seed: 3, frame: TICK, input_delay: 3 },
];

/// Has the client roll back for every snapshot, whether or not it differs.
fn force_rollbacks(game: &mut Playthrough) {
    let mut prediction = game.client.world_mut().resource_mut::<PredictionManager>();
    prediction.rollback_policy.state = RollbackMode::Always;
}

/// Plays the course, and checks that the bot got through both moves and that packets were lost.
fn run(game: &mut Playthrough) -> (&Journal, &Journal) {
    game.run();
    for machine in [&game.client, &game.server] {
        let journal = machine.journal();
        assert_eq!(journal.faults, []);
        assert!(journal.ticks.iter().any(|it| it.state.active_move() == Some(MoveId::VAULT)));
        assert!(journal.ticks.iter().any(|it| it.state.rope() == Some(key("rope"))));
        assert!(journal.ticks.last().unwrap().state.position().x > f64::from(GOAL));
        assert!(machine.outgoing.lost > 0);
    }
    (game.client.journal(), game.server.journal())
}

/// Compares each of the server's ticks from `start` on with the client's.
#[track_caller]
fn assert_same_bits(client: &BTreeMap<u32, State>, server: &Journal, start: u32) {
    let played = Vec::from_iter(server.ticks.iter().filter(|it| it.tick >= start));
    assert!(!played.is_empty());
    for truth in played {
        let (tick, predicted) = (truth.tick, &client[&truth.tick]);
        let field = predicted.first_difference(&truth.state);
        assert!(predicted.to_bytes() == truth.state.to_bytes(), "tick {tick}: {field:?} differs");
    }
}

fn events(journal: &Journal) -> Vec<(u32, Event)> {
    journal.events.iter().map(|it| (it.tick, it.event)).collect()
}

#[test]
fn the_client_vaults_and_swings_before_the_server_and_is_never_corrected() {
    for conditions in CONDITIONS {
        let mut game = Playthrough::join(conditions);
        let (client, server) = run(&mut game);
        assert_eq!(client.rollbacks.len(), 0, "{conditions:?}");
        assert_same_bits(&client.first(), server, client.ticks[0].tick);
        for wanted in MOVES {
            let [early, late] = [client, server].map(|journal| {
                let starts = |event| matches!(event, Event::MoveStarted { id, .. } if id == wanted);
                journal.events.iter().find(|it| starts(it.event)).unwrap()
            });
            assert_eq!(early.tick, late.tick);
            assert!(early.at + LEAST_DELAY <= late.at, "{wanted:?}, {conditions:?}");
        }
    }
}

#[test]
fn forced_rollbacks_change_no_bit_and_repeat_no_event() {
    for conditions in CONDITIONS {
        let mut game = Playthrough::join(conditions);
        force_rollbacks(&mut game);
        let (client, server) = run(&mut game);
        for id in MOVES.map(Some) {
            let ends = client.rollbacks.iter().map(|it| [it.from, it.to]);
            let mut within = ends.filter(|ends| ends.iter().all(|it| it.1.active_move() == id));
            assert!(within.any(|[from, to]| from.0 > to.0), "{id:?}, {conditions:?}");
        }

        let (first, start) =
            (client.first(), client.ticks.iter().find(|it| !it.is_replay).unwrap().tick);
        assert_same_bits(&first, server, start);
        let replays =
            Vec::from_iter(client.ticks.iter().filter(|it| it.is_replay && it.tick >= start));
        for again in &replays {
            assert!(again.state.to_bytes() == first[&again.tick].to_bytes(), "tick {}", again.tick);
        }

        assert!(server.events.iter().all(|heard| replays.iter().any(|it| it.tick == heard.tick)));
        assert_eq!(events(client), events(server));
    }
}

/// Checks that a surprise costs one rollback, which finds the client in the move and leaves it with the
/// server's bits. Gives the move that it went back to.
fn correct(game: &mut Playthrough, id: MoveId, surprise: Surprise) -> Option<MoveId> {
    game.server.add_systems(FixedUpdate, during(id, surprise));
    let (client, server) = run(game);
    let [rollback] = &client.rollbacks[..] else { panic!("{} rollbacks", client.rollbacks.len()) };
    assert_eq!(rollback.from.1.active_move(), Some(id));
    assert_ne!(rollback.from.1, server.last()[&rollback.from.0]);
    assert_same_bits(&client.last(), server, rollback.to.0 + 1);
    rollback.to.1.active_move()
}

#[test]
fn a_charm_from_the_server_is_taken_in_mid_move() {
    for (conditions, id) in CONDITIONS.into_iter().flat_map(|it| MOVES.map(|id| (it, id))) {
        let mut game = Playthrough::join(conditions);
        assert_eq!(correct(&mut game, id, charm), Some(id), "{conditions:?}");
        assert_eq!(events(game.client.journal()), events(game.server.journal()));
    }
}

#[test]
fn a_knock_from_the_server_ends_the_move_with_no_event_on_the_client() {
    for (conditions, id) in CONDITIONS.into_iter().flat_map(|it| MOVES.map(|id| (it, id))) {
        let mut game = Playthrough::join(conditions);
        assert_eq!(correct(&mut game, id, knock), None, "{conditions:?}");
        let interruptions = [&game.client, &game.server].map(|machine| {
            let events = &machine.journal().events;
            events.iter().filter(|it| matches!(it.event, Event::Interrupted { .. })).count()
        });
        assert_eq!(interruptions, [0, 1]);
    }
}

#[test]
fn a_character_that_arrives_late_and_stands_still_is_not_rolled_back() {
    // This seed loses the packet that spawns it.
    let mut game = Playthrough::join(Conditions { seed: 7, ..default() });
    game.play(Duration::from_secs(1));
    let (client, server) = (game.client.journal(), game.server.journal());
    assert_eq!(client.rollbacks.len(), 0);
    assert_same_bits(&client.first(), server, client.ticks[0].tick);
}

#[test]
fn two_taps_in_one_frame_reach_the_server_through_rollbacks() {
    let mut game = Playthrough::join(default());
    force_rollbacks(&mut game);
    let world = game.client.world_mut();
    let mut players = world.query_filtered::<&mut CharacterInput, With<Player>>();
    (0..2).for_each(|_| players.single_mut(world).unwrap().tap(Button::Jump));
    game.play(Duration::from_secs(1));
    let ticks = &game.server.journal().ticks;
    let held = Vec::from_iter(ticks.iter().map(|it| it.buttons.contains(Button::Jump)));
    assert_eq!(held.windows(2).filter(|pair| *pair == [false, true]).count(), 2);
}

#[test]
fn a_character_of_the_clients_own_is_spared_by_disable_rollback() {
    let walked = |is_forced| {
        let mut game = Playthrough::join(default());
        if is_forced {
            force_rollbacks(&mut game);
        }
        let mut input = CharacterInput::default();
        input.movement = Vec3::X;
        let place = Transform::from_xyz(0.0, -2.0, 12.0);
        let extra = (Character::default(), input, place, DisableRollback);
        let extra = game.client.world_mut().spawn(extra).id();
        game.play(Duration::from_secs(1));
        assert_eq!(game.client.journal().rollbacks.is_empty(), !is_forced);
        game.client.world().get::<Character>(extra).unwrap().state.position().x
    };
    let calmly = walked(false);
    assert!(calmly > 3.0);
    assert_eq!(walked(true), calmly);
}
