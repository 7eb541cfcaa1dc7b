//! Landing on, jumping off and walking into Rapier's bodies, from 0.1 kg to 10 t.

use rapier3d::prelude::*;
use traceur::{Button, Input};

use crate::dynamics::add_crate;
use crate::game::Game;

const LANDING: f64 = 6.0;
/// Speed that the solver may add as it parts what overlaps, in m/s.
const SPARE_SPEED: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Held {
    Hovers,
    Falls,
    Rests,
}

/// Plays every mass at every rate, at the crate's middle and near its edge.
fn each_case(aloft: f32, play: impl Fn(Game, RigidBodyHandle, Held, f64, &str)) {
    for rate in [30, 60, 144] {
        for mass in [0.1, 1.0, 10.0, 100.0, 1000.0, 10_000.0] {
            for held in [Held::Hovers, Held::Falls, Held::Rests] {
                for off in [0.0, 0.6] {
                    let mut game = Game::on_floor(rate, 4.0);
                    let height = 0.5 + if held == Held::Rests { 0.0 } else { aloft };
                    let body = add_crate(&mut game, mass, [0.0, height, 0.0]);
                    game.physics.bodies[body]
                        .set_gravity_scale(f32::from(held != Held::Hovers), true);
                    play(
                        game,
                        body,
                        held,
                        off,
                        &format!("{rate} Hz, {mass} kg, {held:?}, {off} m off"),
                    );
                }
            }
        }
    }
}

/// `most` gives the highest speed that either may have, by the seconds played.
fn watch(
    game: &mut Game,
    body: RigidBodyHandle,
    seconds: f64,
    most: impl Fn(f64) -> f64,
    case: &str,
) -> f64 {
    let (dt, mut highest) = (f64::from(game.physics.integration_parameters.dt), f64::MIN);
    for tick in 1..=(seconds / dt) as u32 {
        game.step();
        let (body, most) = (&game.physics.bodies[body], most(f64::from(tick) * dt) + SPARE_SPEED);
        let speeds =
            [f64::from(body.linvel().length()), game.characters[0].state.velocity().length()];
        assert!(speeds.iter().all(|&speed| speed <= most), "{case}: {speeds:?} > {most}");
        assert!(body.translation().y > 0.0, "{case}: through the floor");
        highest = highest.max(game.feet().y);
    }
    highest
}

#[test]
fn landing_gives_no_more_speed_than_it_had_and_a_jump_off_is_no_higher_than_any() {
    for wait in [0.1, 0.3, 1.5] {
        each_case(3.0, |mut game, body, held, off, case| {
            let top = f64::from(game.physics.bodies[body].translation().y) + 0.5;
            game.characters[0].state.teleport([off, top + 0.15, 0.0]).unwrap();
            game.characters[0].state.launch([0.0, -LANDING, 0.0]).unwrap();
            watch(&mut game, body, wait, |time| LANDING + 9.81 * time, case);
            let from = game.feet().y;
            game.characters[0].input = Input::default().holding(Button::Jump);
            let rise =
                watch(&mut game, body, 0.8, |time| LANDING + 9.81 * (wait + time), case) - from;
            assert!(rise < 1.2 && (held != Held::Rests || rise > 1.0), "{case}: rose {rise} m");
        });
    }
}

#[test]
fn a_crate_that_is_walked_into_does_not_outrun_the_walk() {
    each_case(0.4, |mut game, body, held, off, case| {
        game.characters[0].state.teleport([-1.4, 0.0, off]).unwrap();
        game.characters[0].input = Input::toward([1.0, 0.0, 0.0]);
        let dropped: f64 = if held == Held::Falls { 2.0 * 9.81 * 0.4 } else { 0.0 };
        watch(&mut game, body, 1.5, |_| (16.0 + dropped).sqrt(), case);
    });
}
