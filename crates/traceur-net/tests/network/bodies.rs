//! Bodies that the server decides.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Button, Controller, Event, Input, Pose, Reason, Role, Shape, World};
use traceur_net::sim::Link;
use traceur_net::{Client, PlayerId};

use crate::rig::*;

const THING: BodyId = BodyId(0x1234_5678_9abc);

fn with(yard: Yard, link: Link, (shape, body): (Shape, Body)) -> Game {
    let mut game = Game::new(yard, link);
    game.sim.server.add_body(THING, &shape, body).unwrap();
    game.idle(1.5);
    game
}

fn decided(game: &Game) -> Pose {
    game.sim.server.body(THING).unwrap().pose
}

fn drawn(game: &Game, client: usize) -> Pose {
    game.sim.clients[client].body(THING).unwrap().body.pose
}

#[test]
fn a_crate_that_is_pushed_alone_is_predicted_bit_for_bit() {
    for (rate, degrees, mass) in
        [(30.0, 0.0, 20.0), (60.0, 0.0, 5.0), (60.0, 25.0, 60.0), (144.0, 90.0, 20.0)]
    {
        for link in [poor(), awful()] {
            let way = heading(degrees);
            let (shape, mut body) = load(2.0 * way, 1.0, mass);
            body.pose = body.pose.rotated_about(DVec3::Y, degrees);
            let mut game = with(Yard::new(rate, &[[0.0; 3]]), link, (shape, body));
            let second = game.ticks(1.0);
            for _ in 0..game.ticks(10.0) {
                game.tick(|_, tick, _| {
                    Input::toward(way * f64::from(u8::from(!(tick / second).is_multiple_of(3))))
                });
                let gap = (drawn(&game, 0).position
                    - game.sim.clients[0].drawn().unwrap().position)
                    .dot(way);
                assert!(gap > 0.78, "it is drawn {gap} m ahead of the one who pushes it");
            }
            assert!(decided(&game).position.dot(way) > 8.0, "{:?}", decided(&game));
            assert!(game.sim.server.stats().inputs_late > 0);
            assert_eq!(
                game.corrections(),
                0,
                "{rate} Hz, {mass} kg, {link:?}: {}",
                game.largest_correction()
            );
        }
    }
}

#[test]
fn a_crate_of_the_games_physics_takes_the_impulses_and_is_foreseen() {
    // Neither is the friction that a client guesses.
    for (rate, mass, friction) in
        [(30.0, 20.0, 0.5), (60.0, 20.0, 0.5), (60.0, 50.0, 0.7), (144.0, 10.0, 0.5)]
    {
        for link in [steady(), poor(), awful()] {
            let (shape, mut body) = load(2.0 * DVec3::X, 1.0, mass);
            body.role = Role::Solid;
            let mut game = with(Yard::new(rate, &[[0.0; 3]]), link, (shape, body));
            let (mut velocity, second) = (DVec3::ZERO, game.ticks(1.0));
            for _ in 0..game.ticks(30.0) {
                velocity += game
                    .sim
                    .server
                    .impulses()
                    .iter()
                    .map(|it| it.impulse.with_y(0.0) / mass)
                    .sum::<DVec3>();
                assert!(
                    velocity.x < 4.6,
                    "late inputs fling it at {velocity}: {rate} Hz, {link:?}"
                );
                velocity = velocity.move_towards(DVec3::ZERO, friction * 9.81 / rate);
                game.sim
                    .server
                    .move_body(THING, Pose::at(decided(&game).position + velocity / rate))
                    .unwrap();
                game.tick(|_, tick, _| {
                    Input::toward(
                        DVec3::X * f64::from(u8::from(!(tick / second).is_multiple_of(3))),
                    )
                });
            }
            assert!(decided(&game).position.x > 30.0);
            // The game's physics cannot wait for a late input, as the server's own loads do.
            assert!(
                link != steady() || game.largest_correction() < 0.05,
                "{rate} Hz, {mass} kg: {}",
                game.largest_correction()
            );
        }
    }
}

#[test]
fn a_crate_is_first_met_on_a_late_tick_as_it_was_predicted() {
    for pause in 0..12 {
        let mut game =
            with(Yard::new(60.0, &[[0.0; 3]]), steady(), load(2.0 * DVec3::X, 1.0, 20.0));
        for tick in 0..120 {
            game.sim.link.loss = f64::from(u8::from((12 + pause..24 + pause).contains(&tick)));
            game.tick(|_, _, _| Input::toward(DVec3::X));
        }
        assert!(decided(&game).position.x > 5.0 && game.sim.server.stats().inputs_late > 5);
        assert_eq!(game.corrections(), 0, "{pause}");
    }
}

#[test]
fn two_who_push_one_crate_over_a_bad_link_do_not_fling_it() {
    let mut game = with(
        Yard::new(60.0, &[[0.0, 0.0, -0.4], [0.0, 0.0, 0.4]]),
        awful(),
        load(2.0 * DVec3::X, 1.6, 40.0),
    );
    for _ in 0..1200 {
        let before = decided(&game).position;
        game.tick(|_, _, _| Input::toward(DVec3::X));
        let ticks = game.sim.server.played().len().max(1) as f64;
        assert!(decided(&game).position.distance(before) * 60.0 < 4.6 * ticks);
        assert!(
            decided(&game).position.x - game.state(0).position().x.max(game.state(1).position().x)
                < 2.5
        );
    }
    assert!(decided(&game).position.x > 40.0);
}

#[test]
fn a_load_is_carried_and_thrown_with_no_correction_and_the_others_see_it_in_the_hands() {
    for rate in RATES {
        let mut game = with(
            Yard::new(rate, &[[0.0; 3], [0.0, 0.0, 9.0]]),
            poor(),
            load(0.8 * DVec3::X, 0.4, 10.0),
        );
        let first = |input: Input| {
            move |client, _, _: &_| if client == 0 { input } else { Input::default() }
        };
        game.run(1.5, first(Input::default().holding(Button::Use)));
        for _ in 0..game.ticks(3.0) {
            game.tick(first(Input::toward(DVec3::X)));
            let carrier = game.sim.clients[1].remotes(&mut game.yard).unwrap()[0];
            assert_eq!(carrier.in_hands, Some(THING));
            let own = drawn(&game, 0).position - game.sim.clients[0].drawn().unwrap().position;
            let seen = drawn(&game, 1).position - carrier.position;
            assert!(seen.distance(own) < 0.1 && seen.y > 0.7, "{seen} against {own} at {rate} Hz");
        }
        game.run(3.0, first(Input::default().holding(Button::Grab)));
        assert!(decided(&game).position.x > game.state(0).position().x + 2.0);
        assert!(
            (0..2)
                .all(|client| drawn(&game, client).position.distance(decided(&game).position)
                    < 0.002)
        );
        assert_eq!(game.corrections(), 0);
    }
}

fn door() -> (Shape, Body) {
    let mut body = Body::at([0.0, 1.05, 3.0]);
    body.role = Role::Door { locked: false };
    (Shape::cuboid([1.0, 2.0, 0.06]).unwrap(), body)
}

#[test]
fn a_door_opens_with_no_correction_and_the_game_can_shut_and_lock_it() {
    for rate in RATES {
        let mut game = with(Yard::new(rate, &[[0.0; 3], [9.0, 0.0, 0.0]]), poor(), door());
        let walk = |way: f64| {
            move |client, _, _: &_| Input::toward(DVec3::Z * if client == 0 { way } else { 0.0 })
        };
        game.run(2.0, walk(1.0));
        game.idle(1.0);
        assert!(game.state(0).position().z > 7.0 && game.corrections() == 0);
        let open = decided(&game).rotation;
        assert!(open.angle_between(Default::default()) > 0.8);
        assert!((0..2).all(|client| drawn(&game, client).rotation.angle_between(open) < 0.01));

        let (_, mut shut) = door();
        shut.role = Role::Door { locked: true };
        game.sim.server.set_body(THING, shut).unwrap();
        game.idle(1.0);
        game.run(3.0, walk(-1.0));
        assert!(game.state(0).position().z > 3.2 && game.corrections() == 0);
        assert!(game.announced(0).iter().any(
            |it| matches!(it, Event::Refused { refusal, .. } if refusal.reason == Reason::Locked)
        ));
    }
}

fn lift() -> (Shape, Body) {
    (Shape::cuboid([4.0, 0.2, 4.0]).unwrap(), Body::at([0.0, 0.1, 0.0]))
}

#[test]
fn a_lift_that_is_called_carries_its_riders_and_its_cargo() {
    const CARGO: BodyId = BodyId(7);
    for (rate, wait) in [(30.0, 0.5), (60.0, 0.5), (60.0, 0.0), (144.0, 0.5)] {
        let mut game = with(Yard::new(rate, &[[1.0, 0.0, 0.0], [0.0, 0.0, 20.0]]), poor(), lift());
        let (shape, body) = load(DVec3::new(-1.0, 0.2, 0.0), 0.5, 10.0);
        game.sim.server.add_body(CARGO, &shape, body).unwrap();
        game.idle(1.0);
        let (before, top) =
            (game.corrections(), Pose::at([3.0, 8.1, 0.0]).rotated_about(DVec3::Y, 90.0));
        game.sim.server.glide_body(THING, top, wait, 4.0).unwrap();
        let mut last = [0, 1].map(|client| drawn(&game, client).position);
        for _ in 0..game.ticks(6.0) {
            game.tick(|_, _, _| Input::default());
            let watched = game.sim.clients[1].remotes(&mut game.yard).unwrap()[0].position;
            for (client, feet) in
                [game.sim.clients[0].drawn().unwrap().position, watched].into_iter().enumerate()
            {
                let deck = drawn(&game, client);
                assert!(
                    (deck.to_local(feet).y - 0.1).abs() < 0.02,
                    "client {client}: {}",
                    deck.to_local(feet)
                );
                let cargo =
                    deck.to_local(game.sim.clients[client].body(CARGO).unwrap().body.pose.position);
                assert!(
                    cargo.distance(DVec3::new(-1.0, 0.35, 0.0)) < 0.02,
                    "client {client}: {cargo}"
                );
                let speed = std::mem::replace(&mut last[client], deck.position)
                    .distance(deck.position)
                    * rate;
                assert!(speed < if wait > 0.0 { 2.3 } else { 9.0 }, "{speed} m/s");
            }
        }
        assert!(decided(&game) == top && game.state(0).position().y > 8.0);
        assert_eq!(game.corrections() - before, u64::from(wait == 0.0), "{rate} Hz");
    }
}

#[test]
fn a_body_that_the_game_moves_on_each_tick_is_taken_to_go_on() {
    for rate in RATES {
        let mut game = with(Yard::new(rate, &[[1.0, 0.0, 0.0]]), poor(), lift());
        let before = game.largest_correction();
        for tick in 1..=game.ticks(8.0) {
            // It gathers speed at 0.5 m/s².
            let time = tick as f64 / rate;
            game.sim.server.move_body(THING, Pose::at([0.25 * time * time, 0.1, 0.0])).unwrap();
            game.tick(|_, _, _| Input::default());
            let feet = drawn(&game, 0).to_local(game.sim.clients[0].drawn().unwrap().position);
            assert!(feet.distance(DVec3::new(1.0, 0.1, 0.0)) < 0.02, "{feet}");
        }
        assert!(game.state(0).position().x > 16.0 && game.largest_correction() <= before.max(0.03));
    }
}

#[test]
fn bodies_of_every_shape_appear_and_vanish_for_those_who_join_later_too() {
    let corners = (0..8).map(|at| [1, 2, 4].map(|bit| f64::from(at & bit > 0) * 2.0 - 1.0));
    let grid = (0..3600).map(|at| 0.1 * f64::from(at % 7));
    let shapes = [
        Shape::sphere(1.0),
        Shape::capsule(1.0, 3.0),
        Shape::cylinder(1.0, 2.0),
        Shape::hull(corners),
        Shape::mesh([[0.0, -1.0, -9.0], [0.0, -1.0, 9.0], [0.0, 9.0, 0.0]], [[0, 1, 2]]),
        Shape::heightfield(60, [0.05, 0.05], grid),
    ];
    for shape in shapes {
        let mut game = with(
            Yard::new(60.0, &[[0.0; 3]]),
            awful(),
            (shape.unwrap(), Body::at([4.0, 0.9, 0.0])),
        );
        game.sim.clients.push(Client::new(&Controller::default(), 60.0).unwrap());
        game.yard.spawns.push(DVec3::Z * 20.0);
        game.idle(5.0);
        let walk = |client, _, _: &_| Input::toward(DVec3::X * f64::from(u8::from(client == 0)));
        game.run(3.0, walk);
        assert!(game.state(0).position().x < 4.0 && game.corrections() == 0);
        assert!(game.sim.clients.iter().all(|client| client.bodies().count() == 1));
        game.sim.server.remove_body(THING).unwrap();
        game.run(3.0, walk);
        assert!(game.state(0).position().x > 10.0);
        assert!(
            game.sim
                .clients
                .iter()
                .all(|client| client.bodies().count() == 0 && !client.is_taken_over(THING))
        );
    }
}

#[test]
fn a_body_of_the_level_that_is_taken_over_and_removed_stays_away() {
    let (yard, wall) =
        (Yard::new(60.0, &[[0.0; 3]]).with_box([3.0, 2.0, 0.0], [1.0, 4.0, 40.0]), BodyId(1));
    let (shape, body) = (yard.world.shape(wall).unwrap().clone(), yard.world.body(wall).unwrap());
    let mut game = Game::new(yard, poor());
    game.sim.server.add_body(wall, &shape, body).unwrap();
    game.sim.server.remove_body(wall).unwrap();
    game.idle(3.0);
    game.yard.spawns.push(DVec3::Z * 9.0);
    game.sim.clients.push(Client::new(&Controller::default(), 60.0).unwrap());
    game.idle(2.0);
    game.run(3.0, |_, _, _| Input::toward(DVec3::X));
    assert!((0..2).all(|player| game.state(player).position().x > 9.0) && game.corrections() == 0);
    assert!(
        game.sim
            .clients
            .iter()
            .all(|client| client.is_taken_over(wall) && client.body(wall).is_none())
    );
}

#[test]
fn a_load_of_the_level_that_nobody_moves_is_a_plain_solid() {
    let mut yard = Yard::new(60.0, &[[0.0; 3]]);
    let (shape, body) = load(0.8 * DVec3::X, 0.4, 10.0);
    yard.world.add(shape, body).unwrap();
    let mut game = with(yard, poor(), door());
    game.run(1.0, |_, _, _| Input::default().holding(Button::Use));
    assert_eq!((game.state(0).in_hands(), game.corrections()), (None, 0));
}

#[test]
fn bad_calls_name_their_cause_and_change_nothing() {
    let mut game = with(Yard::new(60.0, &[[0.0, 0.0, 9.0]]), steady(), lift());
    let (server, (shape, body), lost) = (&mut game.sim.server, lift(), Pose::at([f64::NAN; 3]));
    let huge = Shape::heightfield(300, [1.0; 2], [0.0; 90_000]).unwrap();
    let errors = [
        (server.add_body(THING, &shape, body), "already"),
        (server.add_body(PlayerId(9).key(), &shape, body), "kept for characters"),
        (server.add_body(BodyId(9), &shape, Body::new(lost)), "pose.position"),
        (server.add_body(BodyId(9), &huge, body), "bytes in a body"),
        (server.set_body(THING, Body::new(lost)), "pose.position"),
        (server.move_body(THING, lost), "pose.position"),
        (server.place_body(THING, lost), "pose.position"),
        (server.glide_body(THING, Pose::IDENTITY, -1.0, 1.0), "wait"),
        (server.push_body(THING, [f64::NAN; 3]), "impulse"),
        (server.move_body(BodyId(0), Pose::IDENTITY), "no body"),
        (server.remove_body(BodyId(9)), "no body"),
        (server.set_priority(BodyId(9), 1.0), "no body"),
    ];
    for (outcome, cause) in errors {
        let text = outcome.unwrap_err().to_string();
        assert!(text.contains(cause), "{text}");
    }
    game.idle(1.0);
    assert!(game.sim.server.bodies().count() == 1 && decided(&game) == body.pose);
}
