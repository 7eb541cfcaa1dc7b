//! What a game lays on a player reaches its client, and is predicted from then on.

use traceur::{Controller, Input, Layer, Modifier, Spot, State, dial};
use traceur_net::MAX_MESSAGE;
use traceur_net::sim::{Simulation, SimulationOptions};

use crate::rig::{Yard, poor, steady};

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

#[test]
fn a_state_that_is_longer_than_a_message_gets_through() {
    for link in [steady(), poor()] {
        let (game, seen) = play(link, |state| {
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
        });
        assert_eq!(seen[199].modifiers().count(), 16);
        assert!(game.clients[0].stats().corrections == 1, "{:?}", game.clients[0].stats());
    }
}
