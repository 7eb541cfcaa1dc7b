//! Rays in the world as a client saw it.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Button, Controller, Event, Input, Pose, QueryFilter, Shape};
use traceur_net::sim::Link;
use traceur_net::{PlayerId, ServerOptions};

use crate::rig::*;

const FIRE: Button = Button::Custom(0);
const EYE: DVec3 = DVec3::new(0.0, 1.6, 0.0);

/// Sprints to and fro, and jumps now and then.
fn dodge(time: f64) -> Input {
    let mut input =
        Input::toward(heading(if time % 2.6 < 1.3 { 80.0 } else { 260.0 })).holding(Button::Sprint);
    input.buttons.set(Button::Jump, time % 1.7 < 0.3);
    input
}

/// The first player fires five times a second at where it draws something. Gives the share of its shots that hit `target`.
fn shoot(game: &mut Game, target: BodyId, mut before_tick: impl FnMut(&mut Game) -> DVec3) -> f64 {
    let (mut shots, mut hits, rate) = (0, 0, game.yard.rate);
    for frame in 0..game.ticks(30.0) {
        let mut aim = Input::default();
        aim.look = before_tick(game) - game.sim.clients[0].drawn().unwrap().position - EYE;
        aim.buttons.set(FIRE, frame % game.ticks(0.2) == 0);
        game.tick(|client, tick, _| if client == 0 { aim } else { dodge(tick as f64 / rate) });
        for shot in game.sim.server.played().iter().filter(|it| it.pressed(FIRE)) {
            let (from, way) = (shot.state.position() + EYE, shot.input().look * 200.0);
            let hit = game
                .sim
                .server
                .ray_as_seen(shot.sight(), from, way, QueryFilter::ALL, &mut game.yard)
                .unwrap();
            shots += 1;
            hits += i32::from(hit.is_some_and(|hit| hit.body == target));
        }
    }
    assert!(shots > 140);
    f64::from(hits) / f64::from(shots)
}

fn centre_of(game: &mut Game, target: PlayerId) -> DVec3 {
    let remotes = game.sim.clients[0].remotes(&mut game.yard).unwrap();
    let seen = remotes.iter().find(|it| it.player == target).unwrap();
    seen.position + seen.up * (0.5 * seen.height)
}

fn duel(rate: f64, link: Link, options: ServerOptions) -> Game {
    Game::with(
        &Controller::default(),
        options,
        Yard::new(rate, &[[0.0; 3], [20.0, 0.0, 0.0]]),
        link,
    )
}

#[test]
fn a_shot_at_a_sprinters_drawn_centre_hits() {
    for rate in RATES {
        let share =
            shoot(&mut duel(rate, poor(), ServerOptions::default()), PlayerId(1).key(), |game| {
                centre_of(game, PlayerId(1))
            });
        assert!(share >= 0.99, "{share} at {rate} Hz");
    }
}

#[test]
fn the_rewind_is_bounded() {
    for (max_rewind, link) in [(0.0, poor()), (0.75, Link::new(1.2, 0.0, 0.0))] {
        let mut options = ServerOptions::default();
        options.max_rewind = max_rewind;
        let share = shoot(&mut duel(60.0, link, options), PlayerId(1).key(), |game| {
            centre_of(game, PlayerId(1))
        });
        assert!(share < 0.3, "{share}");
    }
}

#[test]
fn one_at_the_edge_of_a_horde_is_hit_as_drawn() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), poor());
    let places =
        (0..110).map(|at| [-6.0 - f64::from(at) * 0.7, 0.0, 0.0]).chain([[40.0, 0.0, 0.0]]);
    let horde = Vec::from_iter(places.map(|place| game.sim.server.add_driven(place).unwrap()));
    game.idle(2.0);
    let share = shoot(&mut game, horde[110].key(), |game| {
        let input = dodge(game.sim.time());
        horde.iter().for_each(|&enemy| game.sim.server.drive(enemy, &input).unwrap());
        centre_of(game, horde[110])
    });
    assert!(share >= 0.99, "{share}");
}

#[test]
fn a_rider_of_a_fast_deck_is_hit_as_drawn() {
    let yard = Yard::new(60.0, &[[100.0, 0.0, 20.0]]).with_deck(DVec3::X * 8.0, 0.0);
    let mut game = Game::new(yard, poor());
    let rider = game
        .sim
        .server
        .add_driven(game.yard.deck_at(game.sim.server.last_tick() as f64).position + DVec3::Y * 0.1)
        .unwrap();
    game.sim.server.set_priority(rider, f64::INFINITY).unwrap();
    game.idle(1.0);
    assert!(shoot(&mut game, rider.key(), |game| centre_of(game, rider)) >= 0.99);
}

#[test]
fn bodies_are_hit_as_drawn_and_give_cover() {
    const TARGET: BodyId = BodyId(50);
    for glides in [false, true] {
        let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), poor());
        let place = |time: f64| Pose::at([15.0, 2.0, 4.0 * (1.5 * time).sin()]);
        game.sim
            .server
            .add_body(TARGET, &Shape::sphere(0.3).unwrap(), Body::new(place(3.0)))
            .unwrap();
        game.idle(1.0);
        let share = shoot(&mut game, TARGET, |game| {
            let (time, tick) = (game.sim.time(), game.sim.server.last_tick());
            match glides {
                false => game.sim.server.move_body(TARGET, place(time)).unwrap(),
                true if tick % 60 == 0 => {
                    game.sim.server.glide_body(TARGET, place(time), 0.5, 1.0).unwrap()
                }
                true => {}
            }
            game.sim.clients[0].body(TARGET).unwrap().body.pose.position
        });
        assert!(share >= 0.99, "{share} for one that glides: {glides}");
    }
    let mut game = duel(60.0, poor(), ServerOptions::default());
    game.sim
        .server
        .add_body(TARGET, &Shape::cuboid([0.2, 9.0, 90.0]).unwrap(), Body::at([5.0, 4.0, 0.0]))
        .unwrap();
    game.idle(1.0);
    assert_eq!(shoot(&mut game, TARGET, |game| centre_of(game, PlayerId(1))), 1.0);
}

#[test]
fn what_is_not_drawn_is_hit_all_the_same() {
    let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), poor());
    let (server, wall) = (&mut game.sim.server, BodyId(50));
    let spy = server.add_driven([9.0, 0.0, 0.0]).unwrap().key();
    server.add_body(wall, &Shape::cuboid([4.0; 3]).unwrap(), Body::at([-9.0, 2.0, 0.0])).unwrap();
    [spy, wall].into_iter().for_each(|it| server.set_priority(it, 0.0).unwrap());
    game.idle(1.0);
    let (client, server) = (&game.sim.clients[0], &game.sim.server);
    assert!(client.remotes(&mut game.yard).unwrap().is_empty() && client.bodies().count() == 0);
    for (way, target) in [(20.0, spy), (-20.0, wall)] {
        let sight = server.sight_of(PlayerId(0)).unwrap();
        let hit = server.ray_as_seen(sight, EYE, DVec3::X * way, QueryFilter::ALL, &mut game.yard);
        assert_eq!(hit.unwrap().unwrap().body, target);
    }
}

#[test]
fn a_press_in_a_stun_is_no_press_up_to_its_last_tick() {
    for offset in 0..2 {
        let mut game = Game::new(Yard::new(60.0, &[[0.0; 3]]), steady());
        game.sim.server.state_mut(PlayerId(0)).unwrap().stun(2.0).unwrap();
        game.idle(1.0);
        game.played.clear();
        let mut flashes = Vec::new();
        for frame in 0..180 {
            let mut input = Input::default();
            input.buttons.set(FIRE, frame < 120 && frame % 2 == offset);
            game.tick(|_, _, _| input);
            let predicted = game.sim.clients[0].predicted().iter();
            flashes.extend(predicted.filter(|it| it.pressed(FIRE)).map(|it| it.tick));
        }
        let (shots, dropped): (Vec<_>, Vec<_>) = (game.played.iter())
            .filter(|it| it.input().buttons.contains(FIRE))
            .partition(|it| !it.events.iter().any(|it| matches!(it, Event::InputDropped { .. })));
        assert!(shots.len() > 15 && dropped.len() > 15, "{} and {}", shots.len(), dropped.len());
        assert!(dropped.iter().all(|it| !it.pressed(FIRE)));
        let fired = Vec::from_iter(shots.iter().filter(|it| it.pressed(FIRE)).map(|it| it.tick));
        assert!(fired.len() > 15 && fired == flashes, "{fired:?} and {flashes:?}");
    }
}
