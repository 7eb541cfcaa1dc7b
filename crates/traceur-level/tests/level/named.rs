//! Proxies, zones, water and ladders in a model that Blender exported from `blender/yard.py`.

use glam::DVec3;
use traceur::{Cache, Role};
use traceur_level::{Scene, Stage};

use crate::{area, assert_near, model, survives_damage};

fn yard() -> Scene {
    Scene::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/level/blender/yard.glb")).unwrap()
}

#[test]
fn proxies_replace_what_they_stand_for_and_nothing_else() {
    let stage = Stage::new(&yard()).unwrap();
    for (x, top, what) in [
        (0.0, 1.0, "-colonly"),
        (4.0, 1.0, "-convcolonly"),
        (8.0, 1.0, "UCX_"),
        (12.0, 1.0, "-col"),
        (16.0, 1.0, "a child"),
        (20.0, 3.0, "a copy with no proxy"),
        (24.0, 0.0, "-noimp, on a floor that has a small proxy for a child"),
        (28.0, 0.0, "a zone"),
        (32.0, 3.0, "a water tower"),
    ] {
        let hit =
            Cache::new().space(&stage, u32::MAX).ray(DVec3::new(x, 9.0, 0.0), DVec3::Y * -20.0);
        assert!((hit.expect(what).point.y - top).abs() < 1e-3, "{what}: {hit:?}");
    }
}

#[test]
fn named_nodes_are_zones_water_and_ladders() {
    let scene = yard();
    let mut zones = Vec::from_iter(
        scene.solids.iter().filter(|it| it.sensor).flat_map(|it| it.name.as_deref()),
    );
    zones.sort_unstable();
    assert_eq!(zones, ["Forbidden_Roof", "Goal"]);
    let stage = Stage::new(&scene).unwrap();
    let of = |role| stage.pieces().iter().filter(move |it| it.body.role == role);
    let water = of(Role::Water).next().unwrap().shape.bounds();
    assert_near(water.min, [35.0, -1.0, -1.0], 1e-4);
    assert_near(water.max, [37.0, 2.0, 1.0], 1e-4);
    // Each is turned about the vertical, and can be climbed from both sides.
    for (x, front) in [(40.0, [0.5, 0.0, 0.866]), (44.0, [1.0, 0.0, 0.0])] {
        let poses =
            of(Role::Ladder).map(|it| it.body.pose).filter(|it| (it.position.x - x).abs() < 0.1);
        let mut poses = Vec::from_iter(poses);
        poses.sort_by_key(|pose| (pose.rotation * DVec3::Z).x < 0.0);
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            assert_near(poses[side].rotation * DVec3::Z * sign, front, 1e-3);
            assert_near(poses[side].to_world(DVec3::Y * 2.0), [x, 4.0, 0.0], 1e-3);
        }
    }
    assert_eq!(Scene::from_toml(&scene.to_toml(".").unwrap(), ".").unwrap(), scene);
}

#[test]
fn draco_gives_the_same_level() {
    // The same file, through Google's encoder by way of glTF Transform.
    let packed = include_bytes!("blender/yard-draco.glb");
    let [plain, draco] =
        [&include_bytes!("blender/yard.glb")[..], packed].map(|it| model("a.glb", it).unwrap());
    assert_eq!(
        (draco.summary.triangles, draco.solids.len()),
        (plain.summary.triangles, plain.solids.len())
    );
    assert!((area(&draco) / area(&plain) - 1.0).abs() < 1e-3);
    for (found, wanted) in
        draco.summary.bounds.unwrap().into_iter().zip(plain.summary.bounds.unwrap())
    {
        assert_near(found, wanted.into(), 0.01);
    }
    survives_damage("a.glb", packed);
}
