//! Characters and bodies that come and go: when they are drawn, hit and heard of.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Button, Controller, Input, QueryFilter, Shape, ShapeKind, World};
use traceur_net::sim::Link;
use traceur_net::{Client, PlayerId, RemoteEvent, Server};

use crate::rig::*;

const FIRE: Button = Button::Custom(0);
const EYE: DVec3 = DVec3::new(0.0, 1.0, 0.0);
const WALL: BodyId = BodyId(50);
/// The id of the first box that a yard is given.
const LEVELS_WALL: BodyId = BodyId(1);

fn add_cube(server: &mut Server, id: BodyId, size: f64, at: [f64; 3]) {
    server.add_body(id, &Shape::cuboid([size; 3]).unwrap(), Body::at(at)).unwrap();
}

fn size_of(shape: &Shape) -> f64 {
    let ShapeKind::Cuboid { size, .. } = shape.kind() else { panic!("it is a cube") };
    size.x
}

/// The nearest thing on the first player's screen along X, and how many whole metres off it begins.
fn in_sights(game: &mut Game) -> Option<(BodyId, i64)> {
    let client = &game.sim.clients[0];
    let mut all = Vec::from_iter(
        client.bodies().map(|it| (it.id, it.body.pose.position.x - 0.5 * size_of(it.shape))),
    );
    let remotes = client.remotes(&mut game.yard).unwrap();
    all.extend(remotes.iter().map(|it| (it.player.key(), it.position.x - it.radius)));
    let level = game.yard.world.body(LEVELS_WALL).filter(|_| !client.is_taken_over(LEVELS_WALL));
    all.extend(level.map(|it| (LEVELS_WALL, it.pose.position.x - 1.0)));
    all.into_iter().map(|(id, x)| (id, x.round() as i64)).min_by_key(|it| it.1)
}

/// Fires along X on every other tick while `act` changes the match. Gives what was on the screen and what was hit.
fn volley(
    game: &mut Game,
    offset: u64,
    mut act: impl FnMut(&mut Server, u64),
) -> Vec<[Option<(BodyId, i64)>; 2]> {
    let (mut seen, mut hits) = (Vec::new(), Vec::new());
    for frame in 0..240 {
        act(&mut game.sim.server, frame);
        let mut input = Input::default();
        if frame < 180 && frame % 2 == offset {
            input = input.holding(FIRE);
            seen.push(in_sights(game));
        }
        game.tick(|_, _, _| input);
        let server = &game.sim.server;
        for shot in server.played().iter().filter(|it| it.pressed(FIRE)) {
            let hit = server.ray_as_seen(
                shot.sight(),
                EYE,
                DVec3::X * 90.0,
                QueryFilter::ALL,
                &mut game.yard,
            );
            hits.push(hit.unwrap().map(|hit| (hit.body, hit.point.x.round() as i64)));
        }
    }
    assert_eq!(seen.len(), hits.len());
    seen.into_iter().zip(hits).map(Into::into).collect()
}

/// With no loss, so that nothing is heard of later than it is due on the screen.
fn assert_hit_as_drawn(yard: impl Fn() -> Yard, sights: usize, act: impl Fn(&mut Server, u64)) {
    for (link, offset, wait) in [steady(), Link::new(0.15, 0.03, 0.0)]
        .into_iter()
        .flat_map(|link| (0..6).map(move |at| (link, at % 2, at / 2)))
    {
        let mut game = Game::new(yard(), link);
        (0..wait).for_each(|_| game.tick(|_, _, _| Input::default()));
        let mut shots = volley(&mut game, offset, &act);
        shots.dedup();
        assert!(shots.iter().all(|[seen, hit]| seen == hit), "{link:?}: {shots:?}");
        assert_eq!(shots.len(), sights, "{link:?}: {shots:?}");
    }
}

fn open_yard() -> Yard {
    Yard::new(60.0, &[[0.0; 3]])
}

#[test]
fn a_body_blocks_exactly_while_it_is_drawn() {
    // The first is near enough to be predicted.
    for x in [3.0, 30.0] {
        assert_hit_as_drawn(open_yard, 6, |server, frame| match frame {
            10 | 90 => add_cube(server, WALL, 2.0, [x, 1.0, 0.0]),
            50 | 94 => server.remove_body(WALL).unwrap(),
            130 => add_cube(server, WALL, 4.0, [x + 9.0, 1.0, 0.0]),
            _ => {}
        });
    }
}

#[test]
fn a_character_is_hit_exactly_while_it_is_drawn() {
    assert_hit_as_drawn(open_yard, 3, |server, frame| match frame {
        10 => _ = server.add_driven([10.3, 0.0, 0.0]).unwrap(),
        70 => server.remove_driven(PlayerId::FIRST_DRIVEN).unwrap(),
        _ => {}
    });
}

#[test]
fn a_body_of_the_level_is_drawn_and_hit_until_the_one_that_takes_its_place_is() {
    let yard = || open_yard().with_box([8.0, 1.0, 0.0], [2.0; 3]);
    assert_hit_as_drawn(yard, 3, |server, frame| match frame {
        10 => add_cube(server, LEVELS_WALL, 2.0, [20.0, 1.0, 0.0]),
        70 => server.remove_body(LEVELS_WALL).unwrap(),
        _ => {}
    });
}

#[test]
fn each_body_with_one_id_is_hit_in_its_own_place_and_shape() {
    assert_hit_as_drawn(open_yard, 3, |server, frame| match frame {
        10 => add_cube(server, WALL, 2.0, [3.0, 1.0, 0.0]),
        70 => {
            server.remove_body(WALL).unwrap();
            add_cube(server, WALL, 4.0, [40.0, 1.0, 0.0]);
        }
        _ => {}
    });
}

#[test]
fn a_body_whose_id_is_used_again_jumps() {
    for (gap, to) in (0..12).flat_map(|gap| [(gap, 4.0), (gap, 45.0)]) {
        let mut game = Game::new(open_yard(), poor());
        add_cube(&mut game.sim.server, WALL, 1.0, [2.0, 1.0, 0.0]);
        game.idle(1.0);
        game.sim.server.remove_body(WALL).unwrap();
        let mut drawn = Vec::new();
        for frame in 0..70 {
            if frame == gap {
                add_cube(&mut game.sim.server, WALL, 2.0, [to, 1.0, 0.0]);
            }
            game.tick(|_, _, _| Input::default());
            let body = game.sim.clients[0].body(WALL);
            drawn.extend(body.map(|it| (it.body.pose.position.x, size_of(it.shape))));
        }
        drawn.dedup();
        assert_eq!(drawn, [(2.0, 1.0), (to, 2.0)], "after {gap} ticks");
    }
}

#[test]
fn a_blow_just_before_a_removal_is_heard() {
    let mut game = Game::new(open_yard(), poor());
    for wait in (0..12).map(|round| round % 4) {
        let enemy = game.sim.server.add_driven([10.0, 0.0, 0.0]).unwrap();
        game.idle(1.0);
        let state = game.sim.server.state_mut(enemy).unwrap();
        state.knock_back([4.0, 2.0, 0.0]).unwrap();
        state.stun(1.0).unwrap();
        (0..wait).for_each(|_| game.tick(|_, _, _| Input::default()));
        game.sim.server.remove_driven(enemy).unwrap();
        assert!(game.sim.server.set_priority(enemy, 2.0).is_err());
        game.idle(0.6);
        assert_eq!(game.cues(0, enemy), [RemoteEvent::Knocked, RemoteEvent::Stunned], "{wait}");
        assert!(game.sim.clients[0].remotes(&mut game.yard).unwrap().is_empty());
    }
}

#[test]
fn a_near_wall_does_not_wait_for_far_bodies() {
    /// In seconds: the trip, the view's delay and one packet that is sent again.
    const SOON: f64 = 0.45;
    let mut game = Game::new(open_yard(), poor());
    let far = |at: u32| BodyId(1000 + u64::from(at));
    for at in 0..2000 {
        let place = [200.0 + f64::from(at % 50), 0.25, f64::from(at / 50)];
        add_cube(&mut game.sim.server, far(at), 0.5, place);
    }
    add_cube(&mut game.sim.server, WALL, 4.0, [3.0, 2.0, 10.0]);
    game.idle(SOON);
    assert!(game.sim.clients[0].body(WALL).is_some());

    game.yard.spawns.push(DVec3::Z * 10.0);
    game.sim.clients.push(Client::new(&Controller::default(), 60.0).unwrap());
    for _ in 0..120 {
        game.tick(|client, _, _| Input::toward(DVec3::X * client as f64));
        assert!(game.sim.clients[1].drawn().is_none_or(|it| it.position.x < 1.0));
    }
    assert!(game.state(1).position().x > 0.6);
    game.idle(25.0);
    assert!(
        game.sim.clients.iter().all(|client| (0..2000).all(|at| client.is_taken_over(far(at))))
    );
}
