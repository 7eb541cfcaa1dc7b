use glam::DVec3;
use traceur::{Aabb, MoveId, Role, World};
use traceur_level::{Scene, Stage};

use crate::scene::EVERYTHING;
use crate::{assert_near, assert_refused, scene, write};

#[test]
fn solids_appear_move_and_go_in_any_order_of_ticks() {
    let mut stage = Stage::new(&scene(EVERYTHING).unwrap()).unwrap();
    let far = Aabb::new([100.0, 0.0, 0.0], [101.0, 1.0, 1.0]);
    for (tick, height) in
        [(119, None), (120, Some(0.5)), (360, None), (240, Some(1.5)), (300, Some(1.0))]
    {
        stage.set_tick(tick).unwrap();
        let body = stage.world().body(stage.pieces()[0].id);
        assert_eq!(body.map(|body| body.pose.position.y), height);
        assert_eq!(body.is_some_and(|body| body.moved()), height.is_some() && tick > 120);
        assert_eq!(stage.world().bodies().count(), 19 + usize::from(height.is_some()));
        assert_eq!(stage.world().is_loaded(&far), tick >= 180);
        assert_eq!(stage.world().gravity(DVec3::ZERO).y, if tick >= 240 { 0.0 } else { -9.0 });
    }
    let deck = stage.piece(stage.pieces()[0].id).unwrap().body;
    assert!((deck.previous_pose.position.y - 1.0 - 1.0 / 120.0).abs() < 1e-12);
    let surface = deck.surface;
    assert_eq!((surface.friction, surface.tag, surface.one_way, deck.layers), (0.2, 7, true, 5));
    assert_eq!(surface.forbid, [MoveId::MANTLE, MoveId::CLIMB].into());
    assert_eq!(stage.pieces()[1].body.role, Role::Sensor);
    assert_eq!(stage.pieces()[18].body.role, Role::Water);
}

#[test]
fn motion_returns_exactly_and_stillness_is_exact() {
    let solid = |motion: &str| {
        let text = format!("[[solid]]\nshape = 'sphere'\nradius = 1\nmotion = {motion}");
        scene(&text).unwrap().solids.remove(0)
    };
    let lift = solid("{ velocity = [0, 3, 0], spin = [0, 45, 0], reverse_every = 2 }");
    assert_eq!(lift.pose(40_000.0), lift.pose(0.0));
    assert_eq!(lift.pose(1.75), lift.pose(2.25));
    assert_near(lift.pose(40_002.0).to_world(DVec3::X), [0.0, 6.0, -1.0], 1e-12);
    assert_eq!(solid("{ spin = [0, 0, 0] }").pose(9.0), lift.pose(0.0));
}

#[test]
fn stairs_and_ramps_fill_their_box_and_climb_toward_x() {
    for shape in ["'ramp'", "'stairs'\nsteps = 4"] {
        let text = format!(
            "[[solid]]\nshape = {shape}\nsize = [4, 1, 2]\ncenter = [0, 0.5, 0]\nrotation = [0, 90, 0]"
        );
        let scene = scene(&text).unwrap();
        let [min, max] = scene.summary().bounds.unwrap();
        assert_near(min, [-1.0, 0.0, -2.0], 1e-12);
        assert_near(max, [1.0, 1.0, 2.0], 1e-12);
        let stage = Stage::new(&scene).unwrap();
        for (index, step) in stage.pieces().iter().enumerate().skip(1) {
            let top = step.shape.bounds().transformed(&step.body.pose).max;
            assert_near(top, [1.0, 0.25 * (index + 1) as f64, 2.0 - index as f64], 1e-12);
        }
    }
}

#[test]
fn the_course_builds() {
    let course = Scene::course();
    assert!(Stage::new(&course).unwrap().pieces().len() >= course.solids.len());
    for name in
        ["stairs", "doorway", "ramps", "crate", "gap", "lift", "turntable", "ice", "conveyor"]
    {
        assert!(course.stations.iter().any(|station| station.name == name), "{name}");
    }
}

#[test]
fn what_cannot_be_built_is_named() {
    let text = "[[solid]]\nname = 'dust'\nshape = 'stairs'\nsize = [1e-6, 1, 1]\nsteps = 1000";
    let folder = tempfile::TempDir::new().unwrap();
    assert_refused(Stage::open(write(&folder, "a.toml", text)), &["a.toml", "`dust`"]);
    for tick_rate in [0.0, -60.0, f64::NAN] {
        let mut scene = Scene::default();
        scene.tick_rate = tick_rate;
        assert_refused(Stage::new(&scene), &["`tick_rate`"]);
    }
}
