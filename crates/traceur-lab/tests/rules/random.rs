//! Everything at once on the course, among others of any weight.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur_level::Scene;

use crate::data_moves::MOVES;
use crate::play_all;

fn step(random: &mut Pcg64, onward: [f64; 3]) -> String {
    let mut vector = |most: f64| [0; 3].map(|_| random.random_range(-most..most));
    let (way, [x, y, z]) = (vector(1.0), vector(8.0));
    let way = if random.random_bool(0.6) { onward } else { way };
    let (seconds, times) = (random.random_range(0.05..1.0), random.random_range(0.4..2.0));
    let dials = [
        "walk.speed",
        "jump.height",
        "body.radius",
        "body.height",
        "body.gravity_scale",
        "body.mass",
        "step.max_height",
        "dash.distance",
        "climb.speed",
    ];
    let act = match random.random_range(0..16) {
        0..4 => format!(
            "modify = {{ dial = '{}', times = {times}, seconds = {} }}",
            dials.choose(random).unwrap(),
            2.0 * seconds
        ),
        4 => format!("modify = {{ pace = {times}, key = 'pace' }}"),
        5 => format!("stun = {seconds}"),
        6 => format!("layer = {{ velocity = [{x}, 0, {z}], seconds = {seconds}, key = 'wind' }}"),
        7 => format!("layer = {{ knock = [{x}, {y}, {z}], seconds = {seconds}, key = 'blow' }}"),
        8 => format!(
            "layer = {{ by = [{}, 0, {}], via = [0, {times}, 0], seconds = {seconds}, key = 'lunge' }}",
            0.3 * x,
            0.3 * z
        ),
        9 => "request = 'cover'".into(),
        10 => format!("modify = {{ ignore_character = 0, seconds = {seconds} }}"),
        _ => "stun = 0".into(),
    };
    let buttons = [
        ("jump", 0.3),
        ("sprint", 0.4),
        ("crouch", 0.1),
        ("climb", 0.3),
        ("grab", 0.3),
        ("dash", 0.1),
        ("dodge", 0.1),
        ("hop", 0.1),
    ];
    let held =
        Vec::from_iter(buttons.into_iter().filter(|it| random.random_bool(it.1)).map(|it| it.0));
    format!("{{ seconds = {seconds}, move = {way:?}, hold = {held:?}, {act} }},\n")
}

#[test]
fn random_rules_pass_the_audit_and_restore_from_every_tick() {
    let course = Scene::course();
    let seeds = std::env::var("RULES_SEEDS").map_or(0..24, |count| 24..count.parse().unwrap());
    let failed = seeds.filter(|&seed| {
        let mut random = Pcg64::seed_from_u64(seed);
        let station = course.stations.choose(&mut random).unwrap();
        let onward = station.facing.unwrap_or_default();
        let mut text = format!("tick_rate = {}\n{MOVES}", [20, 30, 60, 120].choose(&mut random).unwrap());
        for back in 0..3 {
            let mass = [10, 80, 80, 3000].choose(&mut random).unwrap();
            let script = String::from_iter((0..10).map(|_| step(&mut random, onward.into())));
            let position = station.position - onward * (0.7 * f64::from(back));
            text += &format!("[[character]]\nposition = {position}\ntuning = {{ body.mass = {mass} }}\nscript = [{script}]\n");
        }
        let (read, mut scene) = (Scene::from_toml(&text, ".").unwrap(), course.clone());
        (scene.tick_rate, scene.tuning, scene.characters) = (read.tick_rate, read.tuning, read.characters);
        scene.respawn_below = None;
        let passes = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| play_all(&scene))).is_ok();
        if !passes {
            scene.save(format!("{}/rules-{seed}.toml", env!("CARGO_TARGET_TMPDIR"))).unwrap();
        }
        !passes
    });
    assert_eq!(
        Vec::from_iter(failed),
        [0; 0],
        "their scenes are in {}",
        env!("CARGO_TARGET_TMPDIR")
    );
}
