//! Other people's rigs, round the course behind the autopilot.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::animation::AnimationPlugin;
use bevy::asset::UnapprovedPathMode;
use bevy::gltf::GltfPlugin;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_traceur::{Rig, RigClips, RigPlugin};
use traceur::glam::DVec3;
use traceur::{Cache, Event, Input};
use traceur_lab::Route;
use traceur_lab::session::Session;
use traceur_level::Scene;
use traceur_pose::{Animator, Mannequin, Part, Subject};

/// How far a palm or a planted sole may be from what it is on, in metres.
const MISS: f64 = 0.02;

fn load(file: &str) -> Animator {
    let path = PathBuf::from(std::env::var("TRACEUR_DATA").expect("set TRACEUR_DATA"))
        .join("rigs")
        .join(file);
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        unapproved_path_mode: UnapprovedPathMode::Allow,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, AnimationPlugin, WorldSerializationPlugin))
        .add_plugins((GltfPlugin::default(), RigPlugin::default()))
        .init_asset::<Mesh>()
        .init_asset::<Image>()
        .init_asset::<SkinnedMeshInverseBindposes>()
        .finish();
    let server = app.world().resource::<AssetServer>().clone();
    let scene = WorldAssetRoot(server.load(GltfAssetLabel::Scene(0).from_asset(path.clone())));
    let model = app.world_mut().spawn((scene, RigClips::from_gltf(server.load(path)))).id();
    let start = Instant::now();
    loop {
        app.update();
        if let Some(animator) = app.world().get::<Rig>(model).unwrap().animator() {
            return animator.clone();
        }
        assert!(start.elapsed() < Duration::from_secs(60), "{file} never loaded");
    }
}

fn go_round(file: &str, own: &[&str]) {
    let animator = load(file);
    let mut mannequin = Mannequin::with_proportions(animator.skeleton().proportions()).unwrap();
    let (mut session, report, _) =
        Session::new(Scene::course()).unwrap().touring(&Route::course()).unwrap();
    session.posers[0].dress(Some(animator));
    let dt = 1.0 / session.scene.tick_rate;
    let (mut played, mut faults) = (BTreeSet::new(), Vec::new());
    let (mut misses, mut counts) = ([0.0_f64; 2], [0; 2]);
    for _ in 1..report.ticks {
        session.tick(&Input::default()).unwrap();
        let (player, world) = (&session.performers()[0], session.arena.stage().world());
        let (animator, pose) =
            (session.posers[0].animator.as_ref().unwrap(), player.pose(1.0).unwrap());
        let clip = animator.cue().unwrap().clip;
        played.extend(animator.clip(clip).map(|_| clip));
        if player.report.events().contains(&Event::Teleported) {
            mannequin.reset();
        }
        let subject = Subject::new(&player.controller, &player.state);
        let figure = mannequin.update(subject, world, dt).unwrap();
        let mut cache = Cache::new();
        for side in 0..2 {
            let palm = pose.part(Part::ALL[side]).unwrap().translation;
            let hand =
                figure.hands[side].filter(|it| it.holds).map(|it| it.position.distance(palm));

            let sole = pose.part(Part::ALL[2 + side]).unwrap();
            let normal = sole.rotation * DVec3::Y;
            let foot = (pose.planted()[side] && player.state.is_grounded()).then(|| {
                // A foot may stand on its heel or its toes, on an edge or as it rolls.
                let ahead = sole.rotation * DVec3::Z * 0.01;
                let points = (-14..=14).map(|step| sole.translation + ahead * f64::from(step));
                let mut space = cache.space(world, u32::MAX);
                let gaps = points.filter_map(|at| {
                    Some(space.ray(at + normal * 0.1, normal * -0.3)?.point.distance(at))
                });
                gaps.fold(f64::MAX, f64::min)
            });
            for (index, miss) in
                [hand, foot].into_iter().enumerate().filter_map(|it| Some((it.0, it.1?)))
            {
                let (tick, part) = (session.now(), Part::ALL[2 * index + side]);
                if miss >= MISS {
                    faults.push(format!("tick {tick}, in {clip}: {part:?} is {miss:.3} m off"));
                }
                (misses[index], counts[index]) = (misses[index].max(miss), counts[index] + 1);
            }
        }
    }
    println!("{file}: {played:?}; {counts:?} hands and feet were within {misses:.4?} m");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(counts.iter().all(|&count| count > 1000), "too few were seen");
    assert!(own.iter().all(|clip| played.contains(clip)), "not all of {own:?} played");
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn a_rig_of_human_proportions() {
    let own = ["idle", "run", "sprint", "jump", "fall", "sit", "swim"];
    go_round("quaternius_ual/AnimationLibrary_Godot_Standard.gltf", &own);
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn a_rig_with_short_legs() {
    go_round("kaykit_Rogue.glb", &["idle", "run", "jump", "fall"]);
}
