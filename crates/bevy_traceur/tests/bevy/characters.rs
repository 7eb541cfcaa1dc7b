//! What a game's systems can do to a character, and what they hear from it.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur::{
    BodyId, Button, Capsule, Controller, Event, Mode, Motor, Move, MoveId, QueryFilter, Role,
    State, Traversal,
};
use bevy_traceur::{BodyProperties, Character, CharacterEvent, PersistentId, Solid, TraceurWorld};

use crate::game::{Game, TOUCHING, assert_near};

#[test]
fn it_starts_at_its_transform_and_an_edit_of_that_teleports_it() {
    let mut game = Game::new();
    game.set_rates(60.0, 240.0);
    game.floor();
    let start = Transform::from_xyz(3.0, 0.0, 2.0).looking_to(Vec3::X, Vec3::Y);
    let hero = game.spawn((Character::default(), start));
    game.frames(40);
    assert!(game.feet(hero).abs_diff_eq(start.translation, TOUCHING));
    assert!(game.get::<Transform>(hero).forward().abs_diff_eq(Vec3::X, 1e-5));
    assert_eq!(game.count(|event| *event == Event::Teleported), 0);

    game.get_mut::<Transform>(hero).translation.x = -20.0;
    for _ in 0..12 {
        game.frames(1);
        assert_eq!(game.get::<Transform>(hero).translation.x, -20.0, "never smeared");
    }
    assert_eq!(game.count(|event| *event == Event::Teleported), 1);
}

#[test]
fn a_character_with_a_parent_lives_in_the_world() {
    let mut game = Game::new();
    game.floor();
    let frame = Transform::from_xyz(5.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0));
    let frame = frame.with_scale(Vec3::splat(2.0));
    let parent = game.spawn(frame);
    let hero =
        game.spawn((Character::default(), Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(parent)));
    game.frames(10);
    assert!(game.feet(hero).abs_diff_eq(frame.transform_point(Vec3::X), TOUCHING));
    let drawn = game.get::<GlobalTransform>(hero).translation();
    assert!(drawn.abs_diff_eq(game.feet(hero), 1e-3), "{drawn}");
}

#[test]
fn events_are_messages_and_are_observed_with_their_bodies_entities() {
    #[derive(Resource, Default)]
    struct Observed(Vec<CharacterEvent>);

    let mut game = Game::new();
    let (floor, coin) = (game.floor(), game.block([2.0, 1.0, 0.0], [3.0, 5.0, 3.0]));
    game.edit(coin).insert((BodyProperties::from(Role::Sensor), PersistentId(4)));
    let hero = game.hero([2.0, 0.5, 0.0]);
    game.init_resource::<Observed>();
    game.edit(hero).observe(
        |heard: On<CharacterEvent>, mut observed: ResMut<Observed>, mut commands: Commands| {
            observed.0.push(*heard.event());
            if let (Event::SensorEntered { .. }, Some(coin)) = (heard.event, heard.body) {
                commands.entity(coin).despawn();
            }
        },
    );
    game.frames(40);

    let body = |kind: fn(&Event) -> bool| game.events().iter().find(|it| kind(&it.event))?.body;
    assert_eq!(body(|event| matches!(event, Event::Landed { .. })), Some(floor));
    assert_eq!(body(|event| matches!(event, Event::SensorEntered { .. })), Some(coin));
    assert_eq!(body(|event| matches!(event, Event::SensorLeft { .. })), Some(coin));
    assert!(game.events().iter().all(|event| event.character == hero));
    assert_eq!(game.world().resource::<Observed>().0, game.events());
}

/// A wall to hang from, as a child of something with a persistent id.
fn level_with_a_ledge(other_entities: usize) -> Game {
    let mut game = Game::new();
    (0..other_entities).for_each(|_| _ = game.block([0.0, -50.0, 0.0], [1.0; 3]));
    let root = game.spawn((PersistentId(1), Solid::Mesh));
    for block in [game.floor(), game.block([2.0, 1.5, 0.0], [2.0, 3.0, 9.0])] {
        game.edit(block).insert(ChildOf(root));
    }
    game
}

#[test]
fn a_state_saved_in_mid_hang_goes_on_alike_in_another_app() {
    let mut first = level_with_a_ledge(0);
    let hero = first.hero([0.6, 1.3, 0.0]);
    first.input(hero).movement = Vec3::X;
    while first.get::<Character>(hero).state.mode() != Mode::Hang {
        assert!(first.feet(hero).y > 0.1, "it missed the ledge");
        first.frames(1);
    }
    let saved = first.get::<Character>(hero).state.to_bytes();

    let mut second = level_with_a_ledge(3);
    let twin = second.hero([-9.0, 0.0, 0.0]);
    second.frames(2);
    second.get_mut::<Character>(twin).restore(State::from_bytes(&saved).unwrap());
    for (game, character) in [(&mut first, hero), (&mut second, twin)] {
        game.input(character).movement = Vec3::Z;
        game.frames(40);
    }
    let state = second.get::<Character>(twin).state;
    assert_eq!(state, first.get::<Character>(hero).state);
    assert!(state.mode() == Mode::Hang && state.position().z > 0.2, "{state:?}");
}

#[test]
fn a_games_own_move_and_the_probes_are_reached_from_systems() {
    struct Hop;
    impl Move for Hop {
        fn id(&self) -> MoveId {
            MoveId::custom::<0>()
        }
        fn try_start(&self, motor: &mut Motor<'_>) {
            if motor.pressed(Button::Custom(0)) {
                motor.begin(self.id(), &0u64).unwrap();
            }
        }
        fn tick(&self, motor: &mut Motor<'_>) {
            motor.walk(DVec3::X * 2.0);
            motor.end();
        }
    }

    let mut game = Game::new();
    game.floor();
    game.block([3.0, 0.6, 0.0], [1.0, 1.2, 4.0]);
    let hero = game.spawn(Character::new(&Controller::default().with_move(Hop).unwrap()));
    game.input(hero).tap(Button::Custom(0));
    game.frames(3);
    assert_near(game.feet(hero).x, 2.0, 1e-3);

    game.input(hero).movement = Vec3::X;
    game.frames(10);
    let probe = |level: Res<TraceurWorld>, mut hero: Single<&mut Character>| {
        let (step, vault) = (hero.probe_step(&*level), hero.probe_vault(&*level));
        let slide = hero.probe_move(MoveId::SLIDE, &*level).unwrap();
        (step.unwrap().to_string(), vault.unwrap().to_string(), slide.result.is_ok())
    };
    let (step, vault, slides) = game.world_mut().run_system_once(probe).unwrap();
    assert!(step.contains("1.2") && !slides, "{step}");
    assert!(vault.contains(&Traversal::Climb1m.to_string()), "{vault}");
}

#[test]
fn one_characters_bad_input_place_or_id_stops_no_other() {
    type Spoil = fn(&mut Game, Entity, Entity);
    let cases: [(Spoil, &str); 3] = [
        (|game, bad, _| game.input(bad).movement = Vec3::NAN, "input.movement"),
        (|game, bad, _| game.get_mut::<Character>(bad).restore(State::new(DVec3::NAN)), "position"),
        (
            |game, bad, good| {
                game.get_mut::<Character>(bad).id = BodyId(7);
                game.get_mut::<Character>(good).id = BodyId(7);
            },
            "key 7",
        ),
    ];
    let play = |spoil: Spoil| {
        let mut game = Game::new();
        game.floor();
        let (good, bad) = (game.hero([0.0; 3]), game.hero([0.0, 0.0, 5.0]));
        game.input(good).movement = Vec3::X;
        spoil(&mut game, bad, good);
        game.frames(20);
        (game.feet(good), game, bad)
    };
    for (spoil, words) in cases {
        let (reached, game, bad) = play(spoil);
        assert_eq!(reached, play(|_, _, _| {}).0);
        game.assert_one_fault(bad, &[words]);
    }
}

#[test]
fn it_starts_under_a_parent_that_comes_later_and_keeps_a_velocity_given_earlier() {
    let mut game = Game::new();
    let mut thrown = Character::default();
    thrown.state.launch([0.0, 5.0, 0.0]).unwrap();
    // One component at a time, as a scene is spawned.
    let (hero, parent) = (game.spawn(thrown), game.spawn(Transform::from_xyz(5.0, 0.0, 0.0)));
    game.edit(hero).insert(Transform::from_xyz(1.0, 0.0, 0.0)).insert(ChildOf(parent));
    game.frames(10);
    assert!(game.feet(hero).x == 6.0 && game.feet(hero).y > 0.3, "{}", game.feet(hero));
    assert_eq!(game.count(|event| *event == Event::Teleported), 0);
}

#[test]
fn a_character_and_a_body_may_have_the_same_number() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(), game.hero([0.0, 0.5, 0.0]));
    game.edit(floor).insert(PersistentId(1));
    game.get_mut::<Character>(hero).id = BodyId(1);
    game.frames(40);
    let landing = game.events().iter().find(|it| matches!(it.event, Event::Landed { .. }));
    assert_eq!(landing.unwrap().body, Some(floor));
    assert_eq!(game.level().character(BodyId(1)), Some(hero));
}

/// Saved states hold these ids, and scene files these paths.
#[test]
fn what_a_game_stores_never_changes() {
    let mut game = level_with_a_ledge(0);
    game.frames(1);
    let ids = game.level().bodies().map(|(entity, _)| game.level().id(entity).unwrap().0);
    assert_eq!(ids.collect::<Vec<_>>(), [0x5790_6AC2_1D0E_5847, 0x61B5_BF65_4C85_EB80]);

    let registry = game.world().resource::<AppTypeRegistry>().read();
    let level = ["Solid", "BodyKey", "BodyProperties", "PersistentId", "Teleported", "WaitWithin"];
    for name in level.into_iter().chain(["Character", "CharacterInput", "CharacterLayers", "Dials"])
    {
        assert!(registry.get_with_type_path(&format!("bevy_traceur::{name}")).is_some(), "{name}");
    }
}

#[test]
fn a_character_with_a_bad_input_still_falls_and_one_with_a_bad_state_can_be_mended() {
    let mut game = Game::new();
    game.floor();
    let (idle, lost) = (game.hero([0.0, 1.0, 0.0]), game.hero([5.0, 1.0, 0.0]));
    game.input(idle).movement = Vec3::NAN;
    game.get_mut::<Character>(lost).restore(State::new(DVec3::NAN));
    game.frames(40);
    assert_near(game.feet(idle).y, 0.0, TOUCHING);
    game.get_mut::<Character>(lost).restore(State::new([5.0, 1.0, 0.0]));
    game.frames(40);
    assert_near(game.feet(lost).y, 0.0, TOUCHING);
    assert_eq!(game.faults().iter().map(|it| it.entity).collect::<Vec<_>>(), [idle, lost]);
}

#[test]
fn rays_and_sweeps_hit_characters_and_walls() {
    let mut game = Game::new();
    game.floor();
    let wall = game.block([8.5, 2.0, 0.0], [1.0, 4.0, 4.0]);
    let (hero, target) = (game.hero([0.0; 3]), game.hero([4.0, 0.0, 0.0]));
    game.frames(2);
    let others = QueryFilter::ALL.except(game.get::<Character>(hero).id);
    let ray = |game: &Game, z, filter| {
        let (entity, hit) = game.level().ray(vec3(0.0, 1.0, z), Vec3::X * 10.0, filter).unwrap();
        (entity, hit.is_character, (hit.point.x * 10.0).round() / 10.0)
    };
    assert_eq!(ray(&game, 0.0, others), (target, true, 3.7));
    assert_eq!(ray(&game, 0.0, QueryFilter::layers(u32::MAX, 0)), (wall, false, 8.0));
    assert_eq!(ray(&game, 0.5, others), (wall, false, 8.0));
    let ball = Capsule::sphere(DVec3::new(0.0, 1.0, 0.5), 0.3);
    assert_eq!(game.level().sweep(ball, Vec3::X * 10.0, others).unwrap().0, target);

    game.edit(target).despawn();
    game.frames(1);
    assert_eq!(ray(&game, 0.0, others), (wall, false, 8.0));
}
