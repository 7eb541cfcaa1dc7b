use serde_json::Value;

use crate::Folder;

#[test]
fn pose_adds_feet_and_joints_and_changes_nothing_else() {
    let folder = Folder::new();
    folder.write("stairs.toml", include_str!("../../../../docs/scenes/stairs.toml"));
    folder.traceur("run stairs.toml --trace plain.jsonl", 0);
    folder.traceur("run stairs.toml --pose --trace posed.jsonl --picture feet.png", 0);
    assert!(folder.read("feet.png").starts_with(b"\x89PNG"));
    let [plain, mut posed] = ["plain.jsonl", "posed.jsonl"].map(|name| {
        let text = String::from_utf8(folder.read(name)).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    });
    let mut highest: f64 = 0.0;
    for line in &mut posed {
        let joints = line.as_object_mut().unwrap().remove("joints").unwrap();
        assert!(
            joints.as_object().unwrap().len() == 17
                && joints["head"][1].as_f64() > joints["left_knee"][1].as_f64()
        );
        let feet = line.as_object_mut().unwrap().remove("feet").unwrap();
        for foot in [&feet[0], &feet[1]].into_iter().filter(|foot| foot["planted"] == true) {
            let treads = foot["position"][1].as_f64().unwrap() / 0.18;
            assert!((treads - treads.round()).abs() < 1e-3, "{foot}");
            highest = highest.max(treads.round());
        }
    }
    assert_eq!(highest, 8.0);
    assert_eq!(plain, posed);
}
