//! A game's rules, through the components.

use bevy::prelude::*;
use bevy_traceur::traceur::{
    Button, Controller, Error, GameRule, Layer, Modifier, Motor, SurfaceModifiers,
};
use bevy_traceur::{BodyKey, BodyProperties, Character, TuningAsset, TuningFile};

use crate::game::{Game, assert_near};

#[test]
fn what_a_character_is_given_before_it_is_spawned_stays() {
    let mut game = Game::new();
    game.floor();
    let (wall, key) = (game.block([6.0, 1.0, 0.0], [0.2, 2.0, 9.0]), BodyKey::new("wall"));
    game.edit(wall).insert(key);
    let mut character = Character::default();
    character.state.stun(1.0).unwrap();
    character.state.modify("ghost", Modifier::ignore(key.0)).unwrap();
    character.state.add_layer("wind", Layer::steady([0.0, 0.0, 1.0]).lasting(1.0)).unwrap();
    let hero = game.spawn((character, Transform::from_xyz(5.0, 0.0, 0.0)));
    game.input(hero).movement = Vec3::X;
    game.frames(60);
    assert_near(game.feet(hero).distance(Vec3::new(5.0, 0.0, 1.0)), 0.0, 0.01);
    game.frames(60);
    assert_near(game.feet(hero).x, 8.8, 0.01);
    assert!(game.faults().is_empty());
}

#[test]
fn mud_slows_a_rule_counts_and_a_file_brings_a_move() {
    struct Clock;
    impl GameRule for Clock {
        type State = u32;

        fn after(&self, _motor: &mut Motor<'_>, ticks: &mut u32) -> Result<(), Error> {
            *ticks += 1;
            Ok(())
        }
    }
    let mut game = Game::new();
    let (floor, mud) = (game.floor(), SurfaceModifiers::new(Modifier::pace(0.25)).unwrap());
    game.edit(floor).insert(BodyProperties::default().with_modifiers(mud));
    let file =
        TuningAsset::new("[[move]]\nname = 'dash'\nbutton = 'dash'\ndistance = 4\nduration = 0.25");
    let file = TuningFile::new(game.world_mut().resource_mut::<Assets<TuningAsset>>().add(file));
    let hero = game.spawn((Character::new(&Controller::default().with_rule(Clock).unwrap()), file));
    game.input(hero).movement = Vec3::X;
    game.frames(30);
    let (state, before) = (game.get::<Character>(hero).state, game.feet(hero).x);
    assert_eq!((state.velocity().x, state.game::<u32>()), (1.0, 30));
    game.input(hero).tap(Button::from_name("dash").unwrap());
    game.frames(15);
    assert_near(game.feet(hero).x - before, 4.0, 0.01);
}

#[test]
fn a_heavy_character_shoves_a_light_one_aside() {
    let mut game = Game::new();
    game.floor();
    let [ogre, goblin] = [0.0, 2.0].map(|x| game.hero([x, 0.0, 0.0]));
    game.get_mut::<Character>(ogre).set_dial("body.mass", 20_000.0).unwrap();
    game.input(ogre).movement = Vec3::X;
    game.frames(90);
    assert!(game.feet(ogre).x > 5.7 && game.feet(goblin).z.abs() > 0.5);
}
