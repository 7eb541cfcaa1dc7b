//! Saves in a level that streams in.

use bevy::prelude::*;
use bevy_traceur::traceur::{BodyId, Event, Mode, Reason, State, key};
use bevy_traceur::{BodyKey, Character, Solid};

use crate::game::Game;

/// Walls to hang from, 40 m apart.
fn add_wall(game: &mut Game, castle: Entity, name: &'static str) -> Entity {
    let wall = game.block([2.0, 1.5, if name == "near" { 0.0 } else { 40.0 }], [2.0, 3.0, 9.0]);
    game.edit(wall).insert((Name::new(name), ChildOf(castle))).id()
}

/// A character that hangs from the near wall, which was loaded first.
fn hanging() -> (Game, Entity) {
    let mut game = Game::new();
    let castle = game.spawn((BodyKey::new("castle"), Solid::Mesh));
    add_wall(&mut game, castle, "near");
    add_wall(&mut game, castle, "far");
    let hero = game.hero([0.6, 1.3, 0.0]);
    game.input(hero).movement = Vec3::X;
    game.until("a hang", |game| game.get::<Character>(hero).state.mode() == Mode::Hang);
    (game, hero)
}

#[test]
fn a_save_waits_for_its_wall_and_resumes_on_it_whatever_the_loading_order() {
    let (mut first, hero) = hanging();
    let saved = State::from_bytes(&first.get::<Character>(hero).state.to_bytes()).unwrap();

    let mut second = Game::new();
    let castle = second.spawn((BodyKey::new("castle"), Solid::Mesh));
    add_wall(&mut second, castle, "far");
    let twin = second.hero([-9.0, 0.0, 0.0]);
    second.get_mut::<Character>(twin).load(saved);
    second.frames(30);
    assert!(second.get::<Character>(twin).is_waiting());
    assert_eq!(second.get::<Character>(twin).state, saved);

    let wall = add_wall(&mut second, castle, "near");
    for (game, character) in [(&mut first, hero), (&mut second, twin)] {
        game.input(character).movement = Vec3::Z;
        game.frames(40);
    }
    let resumed = second.get::<Character>(twin);
    assert_eq!(resumed.state, first.get::<Character>(hero).state);
    assert_eq!(resumed.state.base(), second.level().id(wall));
    assert!(resumed.state.position().z > 0.2 && !resumed.is_waiting());
}

#[test]
fn a_teleport_ends_the_wait_and_a_rollback_never_waits() {
    let (first, hero) = hanging();
    let saved = first.get::<Character>(hero).state;
    let mut game = Game::new();
    let (loaded, restored) = (game.hero([0.0; 3]), game.hero([9.0; 3]));
    game.get_mut::<Character>(loaded).load(saved);
    game.frames(5);
    game.get_mut::<Transform>(loaded).translation = vec3(20.0, 0.0, 0.0);
    game.frames(2);
    game.get_mut::<Character>(restored).restore(saved);
    game.frames(20);
    assert!(game.feet(loaded).y < -0.2 && !game.get::<Character>(loaded).is_waiting());
    assert_eq!(game.get::<Character>(restored).state.mode(), Mode::Air);
    assert_eq!(
        game.count(|it| matches!(it, Event::Interrupted { reason: Reason::BodyGone, .. })),
        1
    );
}

#[test]
fn a_repeated_key_is_a_fault_that_names_both_and_a_repeated_name_is_none() {
    let mut game = Game::new();
    let (first, second) = (game.floor(), game.floor());
    for floor in [first, second] {
        game.edit(floor).insert(BodyKey::new("floor"));
    }
    let castle = game.spawn((BodyKey::new("castle"), Solid::Mesh));
    let walls = [(); 2].map(|()| add_wall(&mut game, castle, "near"));
    game.frames(3);
    game.assert_one_fault(second, &["BodyKey", &format!("entity {first} has the same")]);
    assert_eq!(
        (game.level().entity(key("floor")), game.level().bodies().count()),
        (Some(first), 4)
    );
    // Saved states hold these.
    assert_eq!(
        walls.map(|wall| game.level().id(wall).unwrap()),
        [0x5D62_5F7C_C8A9_A7C9, 0x5843_D31E_CADE_3F6A].map(BodyId)
    );
}

#[test]
fn a_character_keeps_an_id_that_the_game_chose_and_a_clone_gets_its_own() {
    let mut game = Game::new();
    let mut named = Character::default();
    named.id = key("a");
    let (named, plain) = (game.spawn(named), game.hero([5.0, 0.0, 0.0]));
    let clone = game.get::<Character>(plain).clone();
    let clone = game.spawn(clone);
    game.frames(2);
    assert_eq!((game.level().character(key("a")), game.faults()), (Some(named), &[][..]));
    assert_ne!(game.get::<Character>(clone).id, game.get::<Character>(plain).id);
}
