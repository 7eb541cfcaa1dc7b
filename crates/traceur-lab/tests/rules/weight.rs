use crate::{RATES, Take, actor, block, near, play_all, scene};

const WALK: &str = "{ seconds = 3, move = [1, 0, 0] }";

fn weighing(mass: f64, at: [f64; 2], script: &str) -> String {
    actor([at[0], 0.0, at[1]], &format!("tuning = {{ body.mass = {mass} }}"), script)
}

fn apart(takes: &[Take]) {
    for (at, own) in takes.iter().enumerate() {
        for pair in takes[..at].iter().flat_map(|other| own.states.iter().zip(&other.states)) {
            assert!(pair.0.position().distance(pair.1.position()) > 0.6 - 1e-4);
        }
    }
}

#[test]
fn a_heavy_character_shoves_a_light_one_aside_and_keeps_its_way() {
    for (rate, aside) in RATES.into_iter().flat_map(|rate| [0.0, 0.1, -0.4].map(|it| (rate, it))) {
        for script in ["", "{ seconds = 3, move = [-1, 0, 0] }"] {
            for is_first in [true, false] {
                let mut pair =
                    [weighing(20_000.0, [0.0, 0.0], WALK), weighing(10.0, [3.0, aside], script)];
                pair.rotate_left(usize::from(!is_first));
                let takes = play_all(&scene(rate, &[&pair.concat()]));
                let [heavy, light] = [!is_first, is_first].map(|at| takes[usize::from(at)].end());
                assert!(
                    heavy.x > 11.7 && heavy.z.abs() < 0.02,
                    "{rate} Hz, {aside}, {script}: {heavy}"
                );
                assert!(
                    light.x < 5.0 && light.z.abs() > 0.55,
                    "{rate} Hz, {aside}, {script}: {light}"
                );
                apart(&takes);
            }
        }
    }
}

#[test]
fn a_light_or_equal_character_is_blocked_and_a_slightly_heavier_one_is_slow() {
    let corridor = [
        block([-2.0, 0.0, 0.32], [30.0, 3.0, 1.0], ""),
        block([-2.0, 0.0, -1.0], [30.0, 3.0, -0.32], ""),
    ]
    .concat();
    for rate in RATES {
        let pushed = |mass: f64| {
            let parts =
                [&corridor[..], &weighing(mass, [0.0, 0.0], WALK), &weighing(80.0, [1.0, 0.0], "")];
            let takes = play_all(&scene(rate, &parts));
            apart(&takes);
            takes[1].end().x - takes[1].at(2.0).position().x
        };
        assert_eq!([10.0, 80.0].map(pushed), [0.0; 2]);
        near(pushed(120.0), 0.8, 0.05);
        near(pushed(20_000.0), 3.97, 0.05);
    }
}

#[test]
fn a_row_is_shoved_as_far_as_the_wall_and_no_further() {
    let corridor = [
        block([-2.0, 0.0, 0.32], [9.0, 3.0, 1.0], ""),
        block([-2.0, 0.0, -1.0], [9.0, 3.0, -0.32], ""),
    ]
    .concat();
    let end = block([8.0, 0.0, -1.0], [8.1, 3.0, 1.0], "");
    for rate in RATES {
        let row = [2.0, 3.0, 4.0].map(|x| weighing(60.0, [x, 0.0], "")).concat();
        let takes =
            play_all(&scene(rate, &[&corridor, &end, &weighing(5000.0, [0.0, 0.0], WALK), &row]));
        apart(&takes);
        near(takes[0].end().x, 7.695 - 3.0 * 0.605, 0.08);
        assert!(
            takes[3].end().x < 7.7 && takes[0].speed_at(3.0) < 0.1,
            "{}",
            takes[0].speed_at(3.0)
        );
    }
}

#[test]
fn a_heavy_character_ploughs_through_a_crowd() {
    for rate in RATES {
        let place = |at: u32| [2.0 + 0.65 * f64::from(at / 5), 0.65 * f64::from(at % 5) - 1.25];
        let crowd = String::from_iter((0..25).map(|at| weighing(70.0, place(at), "")));
        let takes = play_all(&scene(rate, &[&weighing(20_000.0, [0.0, 0.0], WALK), &crowd]));
        assert!(takes[0].end().x > 10.5, "{rate} Hz: {}", takes[0].end());
        apart(&takes);
    }
}

#[test]
fn of_two_who_push_softly_the_light_one_gives_way() {
    let soft = |mass, x| weighing(mass, [x, 0.0], "{ seconds = 2 }") + "contact = 'push'\n";
    let takes = play_all(&scene(60.0, &[&soft(1000.0, 0.0), &soft(10.0, 0.2)]));
    assert!(takes[0].end().x > -0.01 && takes[1].end().x > 0.59);
}
