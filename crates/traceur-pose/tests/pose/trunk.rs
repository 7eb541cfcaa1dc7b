use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{Character, Controller, Input, Tuning};
use traceur_level::{Scene, Stage};
use traceur_pose::Trunk;

#[test]
fn a_long_body_is_drawn_along_stairs_and_slopes() {
    let hills = ["shape = 'ramp'", "shape = 'stairs', steps = 20"];
    for (hill, shape) in hills
        .into_iter()
        .flat_map(|hill| [BodyShape::Capsule, BodyShape::Box].map(|shape| (hill, shape)))
    {
        let text = format!(
            "solid = [{{ shape = 'box', center = [0, -0.5, 0], size = [40, 1, 9] }}, {{ {hill}, center = [3, 1.8, 0], size = [6, 3.6, 9] }}]"
        );
        let stage = Stage::new(&Scene::from_toml(&text, ".").unwrap()).unwrap();
        let mut tuning = Tuning::default();
        (tuning.body.shape, tuning.body.length, tuning.walk.speed) = (shape, 2.4, 2.0);
        let (mut horse, mut trunk) =
            (Character::new(&Controller::new(tuning).unwrap(), [-2.5, 0.0, 0.0]), Trunk::new());
        horse.state.face(DVec3::X).unwrap();
        horse.input = Input::toward(DVec3::X);
        let mut last: Option<traceur::Pose> = None;
        while horse.state.position().x < 4.0 {
            horse.tick(&stage, 1.0 / 60.0).unwrap();
            let pose = trunk.update(&horse, &stage, 1.0 / 60.0).unwrap();
            let (ahead, at) = (pose.rotation * DVec3::NEG_Z, pose.position);
            if at.x < -1.5 {
                assert!(ahead.distance(DVec3::X) < 1e-9 && at.y < 0.006);
            } else if at.x > 2.0 {
                assert!((ahead.y / ahead.x - 0.6).abs() < 0.05, "{hill}: {ahead}");
                assert!((0.0..0.24).contains(&(at.y - 0.6 * at.x)), "{hill}: {at}");
            }
            assert!(
                last.replace(pose).is_none_or(|last| last.position.distance(at) < 0.09),
                "{hill}, {shape:?}: a jump at {at}"
            );
        }
    }
}

#[test]
fn a_tall_step_is_eased_over() {
    let text = "solid = [{ shape = 'box', center = [0, -0.5, 0], size = [40, 1, 9] }, { shape = 'box', center = [2, 0.225, 0], size = [4, 0.45, 9] }]";
    let stage = Stage::new(&Scene::from_toml(text, ".").unwrap()).unwrap();
    for shape in [BodyShape::Capsule, BodyShape::Box] {
        let mut tuning = Tuning::default();
        (tuning.body.shape, tuning.body.length, tuning.walk.speed) = (shape, 1.8, 1.0);
        let (mut horse, mut trunk) =
            (Character::new(&Controller::new(tuning).unwrap(), [-2.0, 0.0, 0.0]), Trunk::new());
        horse.input = Input::toward(DVec3::X);
        let heights = Vec::from_iter((0..480).map(|_| {
            horse.tick(&stage, 1.0 / 60.0).unwrap();
            trunk.update(&horse, &stage, 1.0 / 60.0).unwrap().position.y
        }));
        assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.04), "{shape:?}");
        assert!((heights[240] - 0.455).abs() < 1e-3 && heights[479] < 0.006, "{shape:?}");
    }
}
