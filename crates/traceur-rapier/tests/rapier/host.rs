//! Colliders with keys, saved games, and faults.

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{BodyId, Character, Characters, Controller, Input, Save, key};
use traceur_rapier::Error;

use crate::game::{Game, block};

const HERO: BodyId = key("hero");

fn stream_in(game: &mut Game, name: &str) -> ColliderHandle {
    let x = if name == "near" { 0.0 } else { 40.0 };
    let collider = game.add(block([9.0, 4.0, 9.0], [x + 4.5, 3.0, 0.0]));
    game.bridge.set_key(&game.physics, collider, key(name)).unwrap();
    collider
}

fn step(game: &mut Game, characters: &mut Characters, ticks: u32) {
    for _ in 0..ticks {
        game.bridge.step_host(&mut game.physics, characters, PhysicsWorld::step).unwrap();
    }
}

#[test]
fn a_hang_resumes_on_its_own_wall_whatever_the_loading_order() {
    let (mut game, mut characters) = (Game::new(60), Characters::new());
    let mut hero = Character::new(&Controller::default(), [-0.5, 3.3, 0.0]);
    hero.input = Input::toward([0.57, 0.0, 0.82]);
    characters.insert(HERO, hero).unwrap();
    let (mut later, mut resumed) = (Game::new(60), characters.clone());
    stream_in(&mut game, "near");
    stream_in(&mut game, "far");
    step(&mut game, &mut characters, 30);
    assert_eq!(characters[HERO].state.mode(), traceur::Mode::Hang);
    let save: Save = characters.save(&game.bridge.world(&game.physics));

    resumed.load(&save).unwrap();
    stream_in(&mut later, "far");
    step(&mut later, &mut resumed, 30);
    assert_eq!(resumed.waiting().collect::<Vec<_>>(), [(HERO, key("near"))]);
    let near = stream_in(&mut later, "near");
    step(&mut later, &mut resumed, 30);
    step(&mut game, &mut characters, 30);
    assert_eq!(resumed[HERO].state, characters[HERO].state);
    assert_eq!(resumed[HERO].state.base().map(|id| later.bridge.collider(id)), Some(near));
}

#[test]
fn a_key_is_refused_while_another_collider_may_have_it() {
    let mut game = Game::new(60);
    let (near, far) = (stream_in(&mut game, "near"), stream_in(&mut game, "far"));
    let taken = traceur::Error::DuplicateBody(key("near"));
    assert_eq!(game.bridge.set_key(&game.physics, far, key("near")), Err(taken.into()));
    assert_eq!(game.bridge.set_key(&game.physics, far, BodyId(7)), Err(Error::SmallKey(BodyId(7))));
    game.physics.remove_collider(near);
    let again = stream_in(&mut game, "near");
    assert_eq!(game.bridge.collider(key("near")), again);
}

#[test]
fn a_keyed_crate_is_pushed_while_another_character_has_a_fault() {
    let mut game = Game::on_floor(60, 4.0);
    game.spawn([f64::NAN; 3], 4.0);
    let body = RigidBodyBuilder::dynamic().translation(Vector::new(1.5, 0.5, 0.0));
    let (body, collider) =
        game.physics.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(20.0));
    game.bridge.set_key(&game.physics, collider, key("crate")).unwrap();
    game.characters[0].input = Input::toward(DVec3::X);
    for _ in 0..90 {
        let error = game.bridge.step(&mut game.physics, &mut game.characters).unwrap_err();
        assert!(error.to_string().contains("state.position"), "{error}");
    }
    assert!(game.physics.bodies[body].translation().x > 3.0);
}
