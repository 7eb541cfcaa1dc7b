//! Dials through reflection, and from files.

use std::fs;
use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy::reflect::Typed;
use bevy::reflect::serde::TypedReflectSerializer;
use bevy_traceur::traceur::{Controller, MoveId, Tuning};
use bevy_traceur::{Character, Dials, TuningFile};

use crate::game::{Game, assert_near};
use crate::loading::assets_in;

fn tuning(game: &Game, hero: Entity) -> Tuning {
    *game.get::<Character>(hero).controller.tuning()
}

#[test]
fn every_dial_is_a_reflected_field_that_sets_that_dial_alone() {
    let (defaults, info) = (Tuning::default(), Dials::type_info().as_struct().unwrap());
    assert_eq!(info.field_len(), defaults.dials().len() + MoveId::built_in().count() + 8);
    for dial in defaults.dials() {
        let (mut dials, name) = (Dials::default(), dial.name.replace('.', "_"));
        let range = info.field(&name).unwrap().get_attribute::<RangeInclusive<f64>>();
        assert_eq!(range, Some(&(dial.min..=dial.max)));
        let field = dials.field_mut(&name).unwrap();
        let step = if dial.value < dial.max { 1.0 } else { -1.0 };
        let value = if let Some(number) = field.try_downcast_mut::<f64>() {
            // A length is none, or at least the width.
            *number += if dial.name == "body.length" { 1.0 } else { step * 1e-5 };
            *number
        } else if let Some(whole) = field.try_downcast_mut::<u32>() {
            *whole = whole.wrapping_add_signed(step as i32);
            f64::from(*whole)
        } else {
            field.apply(&(dial.value == 0.0));
            1.0 - dial.value
        };
        let mut wanted = defaults;
        wanted.set(dial.name, value).unwrap();
        assert_eq!(dials.tuning(), Ok(wanted), "{name}");
        assert_eq!(Dials::from_reflect(&*dials.to_dynamic()).unwrap().tuning(), Ok(wanted));
    }
}

#[test]
fn an_inspector_changes_how_a_character_moves_and_a_bad_value_changes_nothing() {
    let mut game = Game::new();
    game.floor();
    let hero = game.hero([0.0; 3]);
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let access = registry.get_with_short_type_path("Dials").unwrap().data::<ReflectComponent>();
    let set = |game: &mut Game, path: &str, value: &dyn PartialReflect| {
        let mut entity = game.edit(hero);
        let mut dials = access.unwrap().reflect_mut(&mut entity).unwrap();
        dials.reflect_path_mut(path).unwrap().apply(value);
    };
    set(&mut game, "walk_speed", &1.5f64);
    set(&mut game, "moves_vault", &false);
    game.input(hero).movement = Vec3::X;
    game.frames(20);
    assert_near(game.get::<Character>(hero).state.velocity().x as f32, 1.5, 1e-6);
    let good = tuning(&game, hero);
    assert!(!good.moves.contains(MoveId::VAULT) && good.moves.contains(MoveId::MANTLE));
    let shown = TypedReflectSerializer::new(game.get::<Dials>(hero), &registry);
    assert_eq!(serde_json::to_value(shown).unwrap()["walk_speed"], 1.5);

    set(&mut game, "body_radius", &-1.0f64);
    game.frames(5);
    game.assert_one_fault(hero, &["body.radius"]);
    assert_eq!(tuning(&game, hero), good);
}

#[test]
fn the_dials_follow_a_controller_that_the_game_sets() {
    let (mut game, mut wanted) = (Game::new(), Tuning::default());
    let hero = game.hero([0.0; 3]);
    for height in [2.0, 3.0] {
        wanted.jump.height = height;
        game.get_mut::<Character>(hero).controller = Controller::new(wanted).unwrap();
        game.frames(2);
        assert_eq!((tuning(&game, hero), game.get::<Dials>(hero).tuning()), (wanted, Ok(wanted)));
    }
    game.edit(hero).insert(Dials::default());
    game.frames(1);
    assert_eq!(tuning(&game, hero), Tuning::default());
}

#[test]
fn a_tuning_file_reloads_and_a_broken_one_leaves_the_old_dials() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text| {
        // As an editor saves, so that no half-written file is seen.
        fs::write(folder.path().join("draft"), text).unwrap();
        fs::rename(folder.path().join("draft"), folder.path().join("hero.tuning.toml")).unwrap();
    };
    save("walk.speed = 2\njump.air_jumps = 3");
    let (mut game, mut own) =
        (Game::with(assets_in(folder.path(), true), |_| {}), Tuning::default());
    own.body.mass = 55.0;
    let file = TuningFile::new(game.world().resource::<AssetServer>().load("hero.tuning.toml"));
    let hero = game.spawn((Character::new(&Controller::new(own).unwrap()), file));
    game.until("the file loads", |game| tuning(game, hero).walk.speed == 2.0);
    let loaded = tuning(&game, hero);
    assert_eq!((loaded.jump.air_jumps, loaded.body.mass), (3, 55.0));

    save("walk.speed = 5\nwalk.sped = 1");
    game.until("the file is refused", |game| !game.faults().is_empty());
    let fault = &game.faults()[0].message;
    assert!(["hero.tuning.toml", "2", "walk.sped"].iter().all(|it| fault.contains(it)), "{fault}");
    assert_eq!(tuning(&game, hero), loaded);

    save("walk.speed = 6");
    game.until("the file reloads", |game| tuning(game, hero).walk.speed == 6.0);
    game.frames(1);
    own.walk.speed = 6.0;
    assert_eq!((tuning(&game, hero), game.get::<Dials>(hero).tuning()), (own, Ok(own)));

    game.edit(hero).insert(Character::default());
    game.frames(2);
    let respawned = tuning(&game, hero);
    assert_eq!((respawned.walk.speed, respawned.body.mass), (6.0, Tuning::default().body.mass));
}

#[test]
fn a_missing_tuning_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::with(assets_in(folder.path(), false), |_| {});
    let server = game.world().resource::<AssetServer>().clone();
    let handle = server.load("none.tuning.toml");
    game.until("the load fails", |_| server.load_state(&handle).is_failed());
    game.frames(5);
    let hero = game.spawn((Character::default(), TuningFile::new(handle)));
    game.frames(5);
    game.assert_one_fault(hero, &["none.tuning.toml"]);
}
