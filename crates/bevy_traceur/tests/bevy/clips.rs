//! Real rigs that walk under a playing `AnimationPlayer`.

use std::f32::consts::PI;
use std::path::PathBuf;

use bevy::animation::AnimationPlugin;
use bevy::app::AnimationSystems;
use bevy::asset::UnapprovedPathMode;
use bevy::gltf::GltfPlugin;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur_pose::Cycle;
use bevy_traceur::{Rig, RigPlugin, TraceurSystems, to_traceur};

use crate::game::Game;

const RISER: f32 = 0.1;
const TREAD: f32 = 0.5;

#[derive(Resource, Deref)]
struct Footfalls(Cycle);

fn set_stride(
    footfalls: Res<Footfalls>,
    player: Single<&AnimationPlayer>,
    mut rig: Single<&mut Rig>,
) {
    let playing = player.playing_animations().next();
    rig.stride =
        playing.map(|(_, clip)| footfalls.stride(clip.seek_time().into(), clip.speed().into()));
}

struct Walker {
    game: Game,
    hero: Entity,
    model: Entity,
    feet: [Entity; 2],
    duration: f32,
}

impl Walker {
    /// One at the foot of stairs that go up along -Z, whose clip plays and whose feet are not planted yet.
    fn new(file: &str, clip: &str, feet: [&str; 2]) -> Self {
        let path = PathBuf::from(std::env::var("TRACEUR_DATA").expect("set TRACEUR_DATA"))
            .join("rigs")
            .join(file);
        let assets = AssetPlugin {
            watch_for_changes_override: Some(false),
            unapproved_path_mode: UnapprovedPathMode::Allow,
            ..default()
        };
        let mut game = Game::with(assets, |app| {
            let strides = set_stride.after(AnimationSystems).before(TraceurSystems::Rig);
            app.add_plugins((
                RigPlugin::default(),
                AnimationPlugin,
                WorldSerializationPlugin,
                GltfPlugin::default(),
            ))
            .init_asset::<Image>()
            .init_asset::<SkinnedMeshInverseBindposes>()
            .add_systems(PostUpdate, strides.run_if(resource_exists::<Footfalls>));
        });
        game.floor();
        for step in 1..=8 {
            let top = RISER * step as f32;
            game.block([0.0, top / 2.0, -11.0 - TREAD * step as f32], [4.0, top, 20.0]);
        }
        let (hero, server) = (game.hero([0.0; 3]), game.world().resource::<AssetServer>().clone());
        let whole: Handle<Gltf> = server.load(path);
        game.until("the file is loaded", |_| server.is_loaded_with_dependencies(&whole));
        let gltf = game.world().resource::<Assets<Gltf>>().get(&whole).unwrap();
        let (scene, clip) =
            (WorldAssetRoot(gltf.scenes[0].clone()), gltf.named_animations[clip].clone());
        game.frames(2);
        let model = game.spawn((
            scene,
            Rig::default(),
            Transform::from_rotation(Quat::from_rotation_y(PI)),
            ChildOf(hero),
        ));
        game.until("the legs are found", |game| game.get::<Rig>(model).leg_length().is_some());

        let world = game.world_mut();
        let duration = world.resource::<Assets<AnimationClip>>().get(&clip).unwrap().duration();
        let (graph, node) = AnimationGraph::from_clip(clip);
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
        let (root, mut player) =
            world.query::<(Entity, &mut AnimationPlayer)>().single_mut(world).unwrap();
        player.play(node).repeat();
        world.entity_mut(root).insert(graph);
        let feet = feet.map(|name| {
            world.query::<(Entity, &Name)>().iter(world).find(|it| it.1.as_str() == name).unwrap().0
        });
        Self { game, hero, model, feet, duration }
    }

    fn play(&mut self, frames: usize) -> Vec<[Vec3; 2]> {
        let frame = |_| {
            self.game.update();
            self.feet.map(|foot| self.game.get::<GlobalTransform>(foot).translation())
        };
        (0..frames).map(frame).collect()
    }

    /// The footfalls of the clip alone, sampled from its start.
    fn measure(&mut self) -> (Cycle, f32) {
        let rig = self.game.edit(self.model).take::<Rig>().unwrap();
        let (world, frames) = (self.game.world_mut(), 60);
        let mut player = world.query::<&mut AnimationPlayer>().single_mut(world).unwrap();
        player
            .playing_animations_mut()
            .for_each(|(_, clip)| _ = clip.seek_to(0.0).set_speed(self.duration));
        let mut ankles = self.play(frames);
        // The first frame has played a sixtieth of it.
        ankles.rotate_right(1);
        let lowest = ankles.iter().flatten().fold(f32::INFINITY, |low, ankle| low.min(ankle.y));
        let world = self.game.world_mut();
        let mut player = world.query::<&mut AnimationPlayer>().single_mut(world).unwrap();
        player.playing_animations_mut().for_each(|(_, clip)| _ = clip.set_speed(1.0));
        self.game.edit(self.model).insert(rig);
        let ankles = Vec::from_iter(ankles.into_iter().map(|both| both.map(to_traceur)));
        (Cycle::measure(&ankles, self.duration.into(), DVec3::Y, DVec3::NEG_Z).unwrap(), lowest)
    }
}

#[test]
#[ignore = "needs $TRACEUR_DATA"]
fn a_real_rig_that_plays_its_own_walk_has_its_feet_planted_on_stairs() {
    for (file, clip, feet) in [
        (
            "quaternius_ual/AnimationLibrary_Godot_Standard.gltf",
            "Walk_Loop",
            ["DEF-foot.L", "DEF-foot.R"],
        ),
        ("kaykit_Rogue.glb", "Walking_A", ["foot.l", "foot.r"]),
    ] {
        let mut walker = Walker::new(file, clip, feet);
        let (cycle, ankle) = walker.measure();
        walker.game.insert_resource(Footfalls(cycle));
        // A fifth faster than the clip was made for, so that feet which only followed it would slide.
        let speed = 1.2 * cycle.speed() as f32;
        walker.game.input(walker.hero).movement = Vec3::NEG_Z * speed / 4.0;
        let frames = walker.play((60.0 * 5.0 / speed) as usize);

        let tread = |z: f32| RISER * ((-z - 1.0) / TREAD).floor().clamp(0.0, 8.0);
        let deepest =
            frames.iter().flatten().fold(0.0, |most: f32, at| most.max(tread(at.z) + ankle - at.y));
        let still = frames
            .windows(2)
            .filter(|two| (0..2).any(|side| two[0][side].distance(two[1][side]) < 1e-3))
            .count();
        let swing = frames.iter().fold(0.0, |most: f32, [left, right]| most.max(left.z - right.z));
        println!(
            "{file}: {speed:.2} m/s, sunk {deepest:.3} m, a foot is still in {still} of {} frames",
            frames.len()
        );
        assert!(walker.game.feet(walker.hero).y > 0.7 && swing > 0.2, "{file}: {swing}");
        assert!(deepest < 0.03 && 2 * still > frames.len(), "{file}");
        assert_eq!(walker.game.faults(), []);
    }
}
