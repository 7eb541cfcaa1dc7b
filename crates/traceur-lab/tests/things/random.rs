//! Several characters who press everything in a room full of things.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::Block;

use super::*;

fn room(random: &mut impl Rng) -> Scene {
    let mut parts = vec![solid([0.0, 0.25, -1.0], [0.5; 3], "role = 'load'\nmass = 8")];
    for (min, max) in [
        ([-3.2, -3.0], [-3.0, 3.0]),
        ([3.0, -3.0], [3.2, 3.0]),
        ([-3.2, -3.2], [3.2, -3.0]),
        ([-3.2, 3.0], [3.2, 3.2]),
        ([-3.0, 0.9], [-0.5, 1.1]),
        ([0.5, 0.9], [3.0, 1.1]),
    ] {
        parts.push(block([min[0], 0.0, min[1]], [max[0], 6.0, max[1]], "climbable = false"));
    }
    parts.push(solid([0.0, 1.05, 1.0], [1.0, 2.1, 0.05], "role = 'door'"));
    let turn = random.random_range(0..360);
    parts.push(solid(
        [2.0, 0.225, -1.5],
        [0.5, 0.45, 0.5],
        &format!("role = 'seat'\nrotation = [0, {turn}, 0]"),
    ));
    parts.push(solid(
        [-2.0, 0.4, -1.0],
        [0.8; 3],
        &format!(
            "role = 'load'\nmass = {}\nrotation = [0, {turn}, 0]",
            random.random_range(1..150)
        ),
    ));
    for at in [[0.0, 0.0, 0.0], [-1.0, 0.0, -2.0], [1.0, 0.0, 2.0]] {
        let steps = (0..24).map(|_| {
            let buttons =
                [("use", 0.35), ("jump", 0.1), ("grab", 0.08), ("sprint", 0.2), ("crouch", 0.1)];
            let held = Vec::from_iter(
                buttons.into_iter().filter(|it| random.random_bool(it.1)).map(|it| it.0),
            );
            let [x, z] = [(); 2].map(|()| f64::from(random.random_range(-2..=2)) * 0.5);
            format!(
                "{{ seconds = {:.2}, move = [{x}, 0, {z}], hold = {held:?} }},",
                random.random_range(0.05..0.7)
            )
        });
        parts.push(actor(at, "", &steps.collect::<String>()));
    }
    scene(
        [20.0, 30.0, 60.0][random.random_range(0..3)],
        &Vec::from_iter(parts.iter().map(String::as_str)),
    )
}

/// `THINGS_SEEDS` asks for more.
#[test]
fn nobody_and_no_load_ends_up_in_a_wall() {
    let (seeds, mut starts) =
        (std::env::var("THINGS_SEEDS").map_or(12, |it| it.parse().unwrap()), [0; 3]);
    for seed in 0..seeds {
        println!("seed {seed}");
        for take in play_all(&room(&mut Pcg64::seed_from_u64(seed))) {
            for &pose in &take.things {
                let bounds = Block { pose, half: DVec3::splat(0.25) }.bounds();
                assert!(
                    traceur::Aabb::new([-3.0, 0.0, -3.0], [3.0, 9.0, 3.0])
                        .grown(1e-3)
                        .contains(&bounds),
                    "seed {seed}: {bounds:?}"
                );
            }
            for (count, id) in starts.iter_mut().zip([MoveId::DOOR, MoveId::CARRY, MoveId::SIT]) {
                *count += take.starts(id);
            }
        }
    }
    assert!(starts.iter().all(|&count| count >= 3), "{starts:?}");
}
