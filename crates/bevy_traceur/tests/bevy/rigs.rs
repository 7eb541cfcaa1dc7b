//! Feet planted on a skeleton, a skeleton that follows a figure, and gizmos.

use std::f32::consts::{PI, TAU};

use bevy::animation::AnimationPlugin;
use bevy::app::AnimationSystems;
use bevy::asset::UnapprovedPathMode;
use bevy::gltf::GltfPlugin;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_traceur::traceur_pose::{Mannequin, Stride};
use bevy_traceur::{
    Character, CharacterGizmoPlugin, GizmoParts, Rig, RigPlugin, Sketch, TraceurSystems, to_bevy,
};

use crate::game::{Game, TOUCHING, assert_near};
use crate::origin::assert_alike;

const ANKLE: f32 = 0.08;

/// How far each thigh swings, in radians, and how long two steps take.
#[derive(Resource, Default)]
struct Walk(Option<(f32, f32)>);

/// Its phase at time 0.
#[derive(Component)]
struct Thigh(f32);

/// Stiff legs that swing like compasses, which slide and sink if nothing plants them.
fn animate(
    walk: Res<Walk>,
    time: Res<Time>,
    mut thighs: Query<(&Thigh, &mut Transform)>,
    mut rig: Single<&mut Rig>,
) {
    let Some((swing, period)) = walk.0 else { return };
    let phase = |start: f32| (start + time.elapsed_secs() / period).fract();
    for (thigh, mut bone) in &mut thighs {
        bone.rotation = Quat::from_rotation_x(-swing * (TAU * phase(thigh.0)).cos());
    }
    let phases = [0.0, 0.5].map(|start| phase(start).into());
    rig.stride = Some(Stride::new(phases, period.into(), 0.5));
}

pub(crate) fn game() -> Game {
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        unapproved_path_mode: UnapprovedPathMode::Allow,
        ..default()
    };
    Game::with(assets, |app| {
        app.add_plugins((RigPlugin::default(), CharacterGizmoPlugin::default()))
            .add_plugins((AnimationPlugin, WorldSerializationPlugin, GltfPlugin::default()))
            .init_asset::<Image>()
            .init_asset::<SkinnedMeshInverseBindposes>()
            .init_resource::<Walk>()
            .add_systems(PostUpdate, animate.in_set(AnimationSystems));
    })
}

pub(crate) fn model(game: &mut Game, hero: Entity, rig: Rig) -> Entity {
    game.spawn((rig, Transform::from_rotation(Quat::from_rotation_y(PI)), ChildOf(hero)))
}

/// In centimetres under a scaled root, as Mixamo's are. Gives the feet.
pub(crate) fn skeleton(game: &mut Game, model: Entity, names: [&str; 3]) -> [Entity; 2] {
    let scaled = Transform::from_scale(Vec3::splat(0.01));
    let root = game.spawn((Name::new("Armature"), scaled, ChildOf(model)));
    let hips = game.spawn((Name::new("Hips"), Transform::from_xyz(0.0, 92.0, 0.0), ChildOf(root)));
    [("Left", 10.0, 0.0), ("Right", -10.0, 0.5)].map(|(side, x, phase)| {
        let places = [[x, 0.0, 0.0], [0.0, -42.0, 6.0], [0.0, -42.0, -6.0]];
        names.into_iter().zip(places).enumerate().fold(hips, |parent, (joint, (name, at))| {
            let place = Transform::from_translation(at.into());
            let bone = game.spawn((Name::new(format!("{side}{name}")), place, ChildOf(parent)));
            if joint == 0 {
                game.edit(bone).insert(Thigh(phase));
            }
            bone
        })
    })
}

pub(crate) fn at(game: &Game, bone: Entity) -> Vec3 {
    game.get::<GlobalTransform>(bone).translation()
}

pub(crate) const MIXAMO: [&str; 3] = ["UpLeg", "Leg", "Foot"];

#[test]
fn a_standing_rig_has_each_foot_on_its_own_ground_and_keeps_still() {
    let odd = Rig::with_legs(["LeftA", "LeftB", "LeftC"], ["RightA", "RightB", "RightC"]);
    for (rig, names) in [(Rig::default(), MIXAMO), (odd, ["A", "B", "C"])] {
        let mut game = game();
        game.floor();
        // It faces -Z, so this is under its right foot alone.
        game.block([1.0, 0.075, 0.0], [2.0, 0.15, 4.0]);
        let hero = game.hero([0.0, 0.2, 0.0]);
        let model = model(&mut game, hero, rig);
        let feet = skeleton(&mut game, model, names);
        game.frames(120);
        let settled = feet.map(|foot| at(&game, foot));
        assert_near(settled[0].y, ANKLE, 0.002);
        assert_near(settled[1].y, 0.15 + ANKLE, 0.002);
        game.frames(60);
        assert!((0..2).all(|side| at(&game, feet[side]).distance(settled[side]) < 1e-4));
        assert_eq!(game.faults(), []);
    }
}

#[test]
fn walking_feet_follow_a_shift_of_the_origin() {
    let build = || {
        let mut game = game();
        game.set_rates(30.0, 100.0);
        game.floor();
        let hero = game.hero([0.0; 3]);
        let model = model(&mut game, hero, Rig::default());
        let [left, right] = skeleton(&mut game, model, MIXAMO);
        game.frames(10);
        game.insert_resource(Walk(Some((0.35, 0.8))));
        game.input(hero).movement = Vec3::NEG_Z * 0.35;
        game.frames(51);
        (game, vec![hero, left, right])
    };
    assert_alike(build, 40, 0.002);
}

#[test]
fn walking_feet_stay_put_on_stairs_at_any_speed_and_rate() {
    let cases = [(0.5, 60.0, 60.0), (1.4, 30.0, 144.0), (1.4, 144.0, 50.0), (3.0, 60.0, 75.0)];
    for (speed, ticks, frames) in cases {
        let mut game = game();
        game.set_rates(ticks, frames);
        game.floor();
        let tread = |z: f32| 0.15 * ((-z - 1.0) / 0.4).ceil().clamp(0.0, 12.0);
        for step in 0..12 {
            let top = 0.15 * (step + 1) as f32;
            game.block([0.0, top / 2.0, -11.0 - 0.4 * step as f32], [4.0, top, 20.0]);
        }
        let hero = game.hero([0.0; 3]);
        let model = model(&mut game, hero, Rig::default());
        let feet = skeleton(&mut game, model, MIXAMO);
        game.frames(10);
        game.insert_resource(Walk(Some((0.35, 1.15 / speed))));
        game.input(hero).movement = Vec3::NEG_Z * speed / 4.0;
        let (mut before, mut planted, count) =
            (Vec3::ZERO, 0, (4.0 / speed * frames as f32) as usize);
        for _ in 0..count {
            game.update();
            let ankle = at(&game, feet[0]);
            assert!(ankle.y > tread(ankle.z) + ANKLE - TOUCHING, "{speed} m/s: sunk at {ankle}");
            planted += usize::from(ankle.distance(before) < 5e-4);
            before = ankle;
        }
        assert!(game.feet(hero).y > 1.0, "it has climbed");
        assert!(
            4 * planted > count,
            "{speed} m/s, {ticks} Hz: still in {planted} of {count} frames"
        );
    }
}

#[test]
fn a_model_with_no_legs_is_reported_once() {
    let wrong = Rig::with_legs(["LeftA", "LeftB", "LeftPaw"], ["RightA", "RightB", "RightC"]);
    for (rig, cause) in [(Rig::default(), "two legs"), (wrong, "no bone `LeftPaw`")] {
        let mut game = game();
        let hero = game.hero([0.0; 3]);
        let model = model(&mut game, hero, rig);
        skeleton(&mut game, model, ["A", "B", "C"]);
        game.frames(5);
        game.assert_one_fault(model, &[cause]);
    }
}

#[test]
fn what_is_under_a_model_before_its_scene_is_not_taken_for_its_skeleton() {
    let mut game = game();
    let hero = game.hero([0.0; 3]);
    let model = model(&mut game, hero, Rig::default());
    let slow = game.world().resource::<Assets<WorldAsset>>().reserve_handle();
    game.edit(model).insert(WorldAssetRoot(slow)).with_child(Name::new("Torch"));
    game.frames(5);
    skeleton(&mut game, model, MIXAMO);
    game.frames(1);
    assert!(game.get::<Rig>(model).leg_length().is_some() && game.faults().is_empty());
}

#[test]
fn a_model_that_has_followed_a_figure_goes_back_to_its_place() {
    let mut game = game();
    game.floor();
    let hero = game.hero([0.0; 3]);
    let model = model(&mut game, hero, Rig::default());
    skeleton(&mut game, model, MIXAMO);
    game.frames(2);
    let (place, character) = (*game.get::<Transform>(model), &**game.get::<Character>(hero));
    let figure = Mannequin::of_stature(1.8).unwrap().update(character, game.level(), 0.01).unwrap();
    for (figure, is_in_place) in [(Some(figure.shifted([1.0; 3].into())), false), (None, true)] {
        game.get_mut::<Rig>(model).figure = figure;
        game.frames(2);
        assert_eq!(*game.get::<Transform>(model) == place, is_in_place);
    }
}

#[test]
fn feet_keep_still_while_the_ticks_are_paused() {
    #[derive(Resource)]
    struct Paused;

    let mut game = game();
    game.configure_sets(
        FixedPostUpdate,
        TraceurSystems::Tick.run_if(not(resource_exists::<Paused>)),
    );
    game.floor();
    let hero = game.hero([0.0; 3]);
    let model = model(&mut game, hero, Rig::default());
    let feet = skeleton(&mut game, model, MIXAMO);
    game.input(hero).movement = Vec3::NEG_Z;
    game.frames(30);
    game.insert_resource(Paused);
    game.frames(1);
    let paused = feet.map(|foot| at(&game, foot));
    game.frames(10);
    assert_eq!(feet.map(|foot| at(&game, foot)), paused);
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn real_rigs_are_planted_and_follow_a_mannequin() {
    let rigs = std::path::PathBuf::from(std::env::var("TRACEUR_DATA").expect("set TRACEUR_DATA"));
    for (file, names) in [
        ("quaternius_ual/AnimationLibrary_Godot_Standard.gltf", ["DEF-foot.L", "DEF-foot.R"]),
        ("kaykit_Rogue.glb", ["foot.l", "foot.r"]),
    ] {
        let mut game = game();
        game.floor();
        game.block([1.0, 0.05, 0.0], [2.0, 0.1, 2.0]);
        let hero = game.hero([0.0, 0.2, 0.0]);
        let model = model(&mut game, hero, Rig::default());
        let scene = GltfAssetLabel::Scene(0).from_asset(rigs.join("rigs").join(file));
        let scene = game.world().resource::<AssetServer>().load(scene);
        game.edit(model).insert(WorldAssetRoot(scene));
        game.until("the legs are found", |game| game.get::<Rig>(model).leg_length().is_some());
        let feet = names.map(|name| {
            let mut named = game.world_mut().query::<(Entity, &Name)>();
            named.iter(game.world()).find(|it| it.1.as_str() == name).unwrap().0
        });
        game.frames(120);
        let ankle = at(&game, feet[0]).y;
        assert_near(at(&game, feet[1]).y - ankle, 0.1, 0.002);

        let stature = Mannequin::stature_for_legs(game.get::<Rig>(model).leg_length().unwrap());
        let (mut mannequin, mut planted) = (Mannequin::of_stature(stature).unwrap(), 0);
        game.input(hero).movement = Vec3::NEG_X * 0.25;
        for frame in 0..180 {
            let character = &**game.get::<Character>(hero);
            let figure = mannequin.update(character, game.level(), 1.0 / 60.0).unwrap();
            game.get_mut::<Rig>(model).figure = Some(figure);
            game.update();
            for (leg, foot) in figure.legs.iter().zip(feet).filter(|it| it.0.planted && frame > 60)
            {
                // The rig's ankle is as high over the figure's sole as over its own, however that has rolled.
                let higher = f64::from(ankle) - (leg.joints.end - leg.heel).dot(leg.normal);
                let wanted = to_bevy(leg.joints.end + leg.normal * higher);
                assert!(
                    at(&game, foot).distance(wanted) < 0.005,
                    "{file}: {} for {wanted}",
                    at(&game, foot)
                );
                planted += 1;
            }
        }
        assert!(planted > 50, "{file}: {planted}");
    }
}

#[test]
fn a_sketch_shows_the_vault_ahead_only_when_asked() {
    let mut game = game();
    game.floor();
    game.block([0.0, 0.4, -1.25], [4.0, 0.8, 0.5]);
    let hero = game.hero([0.0; 3]);
    game.edit(hero).insert(Sketch::default());
    game.input(hero).movement = Vec3::NEG_Z;
    let crosses = |game: &Game| game.get::<Sketch>(hero).lines().any(|(_, to, _)| to.z < -1.5);
    game.frames(40);
    assert!(crosses(&game));
    game.world_mut().resource_mut::<GizmoParts>().plans = false;
    game.frames(1);
    assert!(!crosses(&game) && game.get::<Sketch>(hero).lines().count() > 0);
}
