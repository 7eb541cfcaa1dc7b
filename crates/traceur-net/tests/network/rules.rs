//! What a game lays on a player reaches its client, and is predicted from then on.

use traceur::glam::DVec3;
use traceur::{Button, Controller, Input, Layer, Modifier, Motor, Move, MoveId, Spot, State, dial};
use traceur_net::sim::{Simulation, SimulationOptions};
use traceur_net::{Client, MAX_MESSAGE, PlayerId, RemoteEvent, ServerOptions};

use crate::rig::{Game, RATES, Yard, awful, poor, steady};

/// Gives the own state after each tick, from when the server has done something to it.
fn play(link: traceur_net::sim::Link, act: impl Fn(&mut State)) -> (Simulation, Vec<State>) {
    let mut level = Yard::new(60.0, &[[0.0; 3]]);
    let mut game =
        Simulation::new(&Controller::default(), SimulationOptions::new(1, link)).unwrap();
    let mut seen = Vec::new();
    for tick in 0..300 {
        if tick == 100 {
            act(game.server.state_mut(game.clients[0].player().unwrap()).unwrap());
        }
        game.tick(&mut level, |_, _| Input::toward([1.0, 0.0, 0.0])).unwrap();
        seen.extend(game.clients[0].state().filter(|_| tick >= 100));
    }
    (game, seen)
}

#[test]
fn a_stunned_player_stops_on_their_own_screen_after_one_correction() {
    let (game, seen) = play(steady(), |state| state.stun(2.0).unwrap());
    assert_eq!(seen[25].position(), seen[100].position());
    assert!(seen[199].velocity().x == 4.0 && game.clients[0].stats().corrections == 1);
}

fn burden(state: &mut State) {
    for key in (1..=16).map(f64::from) {
        let buff = dial("walk.speed").unwrap().times(1.0 + key / 700.0).unwrap();
        state.modify(&key.to_string(), buff.lasting(9.1 + key)).unwrap();
    }
    for key in ["a", "b", "c", "d"] {
        state
            .add_layer(
                key,
                Layer::lunge([0.1, 0.0, 0.3], 7.7).via([0.3, 0.0, 0.1]).with_control(0.9),
            )
            .unwrap();
    }
    state.set_game(&[0x0123_4567_89AB_CDEF_u64; 12]);
    state.set_target(Some(Spot::at([0.1, 0.2, 99.3]))).unwrap();
    state.modify("1", Modifier::pace(1.1)).unwrap();
    assert!(state.to_bytes().len() > MAX_MESSAGE);
}

#[test]
fn a_state_that_is_longer_than_a_message_gets_through() {
    for link in [steady(), poor()] {
        let (game, seen) = play(link, burden);
        assert_eq!(seen[199].modifiers().count(), 16);
        assert!(game.clients[0].stats().corrections == 1, "{:?}", game.clients[0].stats());
    }
}

#[test]
fn a_client_whose_first_state_is_longer_than_a_message_joins() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), steady());
    game.sim.clients.push(Client::new(&Controller::default(), 60.0).unwrap());
    while game.sim.server.players().len() < 2 {
        game.tick(|_, _, _| Input::default());
    }
    // It must hear nothing of the state that it joined with.
    game.sim.clients[1] = Client::new(&Controller::default(), 60.0).unwrap();
    let state = game.sim.server.state_mut(PlayerId(1)).unwrap();
    burden(state);
    game.idle(2.0);
    assert_eq!(game.sim.clients[1].state().unwrap().modifiers().count(), 16);
    assert_eq!(game.sim.clients[1].stats().dropped, 0);
}

#[test]
fn what_the_server_does_is_one_smooth_correction_and_an_event_for_the_others() {
    let acts: [(fn(&mut State), _); 5] = [
        (|state| state.knock_back([0.0, 4.0, 6.0]).unwrap(), RemoteEvent::Knocked),
        (|state| state.launch([-25.0, 9.0, 0.0]).unwrap(), RemoteEvent::Knocked),
        (
            |state| state.add_layer("blow", Layer::knock([0.0, 0.0, 8.0], 0.5)).unwrap(),
            RemoteEvent::Knocked,
        ),
        (|state| state.stun(1.0).unwrap(), RemoteEvent::Stunned),
        (|state| state.teleport([0.0, 0.0, 20.0]).unwrap(), RemoteEvent::Teleported),
    ];
    for (rate, (act, cue)) in RATES.into_iter().flat_map(|rate| acts.map(|act| (rate, act))) {
        let mut game = Game::new(Yard::new(rate, &[[0.0; 3], [0.0, 0.0, -30.0]]), poor());
        act(game.sim.server.state_mut(PlayerId(0)).unwrap());
        let (mut last, mut longest) = (game.sim.clients[0].drawn().unwrap().position, 0.0_f64);
        for _ in 0..game.ticks(3.0) {
            game.tick(|_, _, _| Input::toward(DVec3::X));
            let now = game.sim.clients[0].drawn().unwrap().position;
            longest = longest.max(std::mem::replace(&mut last, now).distance(now));
        }
        assert_eq!(game.corrections(), 1, "{cue:?} at {rate} Hz");
        assert_eq!(
            longest > 0.5 * game.largest_correction(),
            cue == RemoteEvent::Teleported,
            "{cue:?}: {longest}"
        );
        assert_eq!(game.cues(1, PlayerId(0)).iter().filter(|&&it| it == cue).count(), 1, "{cue:?}");
    }
}

/// Sends two events on each press.
struct Shout;

const SHOUT: MoveId = MoveId::custom::<3>();

impl Move for Shout {
    fn id(&self) -> MoveId {
        SHOUT
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(Button::Custom(0)) {
            let place = motor.state().position().x;
            motor.signal(SHOUT, u32::MAX, place);
            motor.signal(SHOUT, 1, -0.1);
        }
    }

    fn tick(&self, _motor: &mut Motor<'_>) {}
}

#[test]
fn the_events_of_a_games_own_move_reach_the_others_once_and_in_order() {
    let (controller, yard) = (
        Controller::default().with_move(Shout).unwrap(),
        Yard::new(60.0, &[[0.0; 3], [0.0, 0.0, 9.0]]),
    );
    let mut game = Game::with(&controller, ServerOptions::default(), yard, awful());
    game.run(10.0, |client, tick, _| match (client, tick % 12) {
        (0, 0) => Input::toward(DVec3::X).holding(Button::Custom(0)),
        _ => Input::toward(DVec3::X),
    });
    game.idle(2.0);
    let truth = game.events(0).into_iter().filter_map(|event| match event {
        traceur::Event::Custom { id, code, value, .. } => Some((id, code, value)),
        _ => None,
    });
    let heard = game.cues(1, PlayerId(0)).into_iter().filter_map(|cue| match cue {
        RemoteEvent::Custom { id, code, value, .. } => Some((id, code, value)),
        _ => None,
    });
    let truth = Vec::from_iter(truth);
    assert!(truth.len() >= 98);
    assert_eq!(Vec::from_iter(heard), truth);
}
