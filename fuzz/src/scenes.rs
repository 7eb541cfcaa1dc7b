//! Scenes, tuning files, routes and ladders.

use traceur::{Character, Controller, Tuning};
use traceur_lab::{LadderReport, Recorders, Route};
use traceur_level::{Geometry, Scene, Span, Stage, tuning_from_toml};

use crate::fixtures::{self, COURSE};
use crate::levels::{self, SCRATCH};
use crate::play;

/// A scene with more stair steps is read and written but not played, which would be slow.
const MOST_PLAYED_STEPS: u32 = 200;

pub fn check_scene(input: &[u8]) {
    if levels::might_leave_scratch(input) {
        return;
    }
    let Some(mut scene) = levels::open("input.toml", input) else { return };
    assert_reads_back(&scene);
    let steps = scene.solids.iter().map(|solid| match solid.geometry {
        Geometry::Stairs { steps, .. } => steps,
        _ => 0,
    });
    if steps.sum::<u32>() > MOST_PLAYED_STEPS {
        return;
    }
    assert!(scene.summary().bounds.iter().flatten().all(|corner| corner.is_finite()));

    scene.characters.truncate(3);
    for character in &mut scene.characters {
        character.script.truncate(3);
        character.script.iter_mut().for_each(|step| step.span = Span::Ticks(2));
    }
    let mut recorders = Recorders::default();
    recorders.pose = true;
    // Numbers that are each in range may add up to a body or a speed that is not, which is an error.
    let _ = traceur_lab::run(&scene, recorders);
}

fn assert_reads_back(scene: &Scene) {
    let text = scene.to_toml(&*SCRATCH).expect("a scene that was read can be written");
    assert_eq!(Scene::from_toml(&text, &*SCRATCH).as_ref(), Ok(scene));
}

pub fn scene_seeds() -> Vec<Vec<u8>> {
    let whole = fixtures::SCENE.replace("\\\"", "");
    let character = &whole[whole.find("[[character]]").unwrap()..];
    let (head, _) = whole.split_once("[[solid]]").unwrap();
    let head =
        head.replace("moves = [\"vault\"]\n", "").replace("start =", "start_tick = 200\nstart =");
    let others = [
        "\nshape = 'mesh'\nfile = 'a.obj'\nscale = 2\nup = 'y'\n",
        "\nshape = 'mesh'\nfile = 'a.map'\ncenter = [0, -1, 0]\n",
        "\nshape = 'box'\nsize = [1, 6, 0.1]\ncenter = [0, 3, -0.4]\nrole = 'ladder'\n",
        "\nshape = 'box'\nsize = [3, 6, 3]\ncenter = [0, 3, 1.9]\ngrips = true\n",
        "\nshape = 'capsule'\nradius = 0.1\nheight = 5\nrole = 'rope'\ncapacity = 2\n",
    ];
    let solids = whole.split("[[solid]]").skip(1).map(|solid| solid.split("\n[[").next().unwrap());
    let holding = character.replace("\"sprint\"", "\"climb\", \"grab\", \"grapple\"");
    let alone = solids.chain(others).map(|solid| format!("{head}[[solid]]{solid}\n{holding}"));
    let mut saved = Scene::default();
    saved.characters = COURSE.characters[..2].to_vec();
    alone.chain([whole.clone(), saved.to_toml(".").unwrap()]).map(String::into_bytes).collect()
}

pub fn check_tuning(input: &[u8]) {
    thread_local!(static STAGE: Stage = Stage::new(&COURSE).unwrap());

    let mut scene = Scene::default();
    let Ok(tuning) = tuning_from_toml(&String::from_utf8_lossy(input), &Tuning::default()) else {
        return;
    };
    scene.tuning = tuning;
    assert_reads_back(&scene);
    let controller = Controller::new(tuning).expect("a tuning that was read is valid");
    for (style, state) in fixtures::states().into_iter().enumerate() {
        let mut character = Character::new(&controller, state.position());
        character.state = state;
        STAGE.with(|stage| play::ticks(&mut character, stage.world(), style, 4));
    }
}

/// Each group of dials on its own, since reading takes longer the more there are.
pub fn tuning_seeds() -> Vec<Vec<u8>> {
    let lines: Vec<&str> = fixtures::TUNING.lines().collect();
    let groups = lines.chunk_by(|a, b| a.split('.').next() == b.split('.').next());
    groups.map(|group| group.join("\n").into()).collect()
}

pub fn check_route(input: &[u8]) {
    let _ = Route::from_toml(&String::from_utf8_lossy(input)).map_err(|error| error.to_string());
}

pub fn route_seeds() -> Vec<Vec<u8>> {
    vec![fixtures::ROUTE.into(), include_bytes!("../../crates/traceur-lab/route.toml").into()]
}

pub fn check_ladder(input: &[u8]) {
    let Ok(ladder) = serde_json::from_slice::<LadderReport>(input) else { return };
    let written = serde_json::to_vec(&ladder).unwrap();
    assert_eq!(serde_json::from_slice::<LadderReport>(&written).unwrap(), ladder);
    let stored: LadderReport = serde_json::from_str(fixtures::LADDER).unwrap();
    std::hint::black_box((stored.changes_since(&ladder), ladder.to_string(), ladder.chart()));
}

pub fn ladder_seeds() -> Vec<Vec<u8>> {
    vec![fixtures::LADDER.into()]
}
