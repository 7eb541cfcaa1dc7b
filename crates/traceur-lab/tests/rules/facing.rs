use traceur::glam::DVec3;
use traceur::math::degrees_between;

use crate::{RATES, actor, block, hero, near, play};

#[test]
fn the_facing_turns_at_its_dial_while_the_walk_does_not_wait() {
    for (rate, speed) in
        RATES.into_iter().flat_map(|rate| [90.0, 360.0, 720.0].map(|it| (rate, it)))
    {
        let tuning = format!("[tuning]\nturn.speed = {speed}\n");
        let take = play(rate, &[&tuning, &hero("{ seconds = 2.5, move = [-1, 0, 0] }")]);
        for (state, tick) in take.states.iter().zip(1..) {
            near(
                degrees_between(state.facing(), DVec3::X),
                (speed * f64::from(tick) / rate).min(180.0),
                1e-6,
            );
        }
        near(take.end().x, -9.8, 1e-6);
    }
}

#[test]
fn a_flick_of_the_stick_turns_all_the_way() {
    let take = play(60.0, &[&hero("{ ticks = 1, move = [0, 0, 1] }, { seconds = 0.5 }")]);
    assert!(take.states[0].facing().x > 0.9 && take.last().facing() == DVec3::Z);
}

#[test]
fn it_faces_its_look_its_movement_or_a_target() {
    let post = block(
        [-0.1, 0.0, 4.9],
        [0.1, 2.0, 5.1],
        "name = 'post'\nmotion = { velocity = [-2, 0, 0] }",
    );
    let faces = |tuning: &str, more: &str| {
        let script = format!("{{ seconds = 1, move = [1, 0, 0], look = [0, 1, -1] {more} }}");
        play(60.0, &[&post, &actor([0.0; 3], tuning, &script)]).last().facing()
    };
    assert_eq!(faces("", ""), DVec3::NEG_Z);
    assert_eq!(faces("tuning = { turn.to_look = false }", ""), DVec3::X);
    near(degrees_between(faces("", ", target = [3.8, 7, 50]"), DVec3::Z), 0.0, 0.1);
    near(
        degrees_between(
            faces("", ", target = { solid = 'post' }"),
            DVec3::new(-5.8, 0.0, 5.0).normalize(),
        ),
        0.0,
        0.5,
    );
}

#[test]
fn sideways_and_backward_speeds_follow_their_dials() {
    for (way, speed) in
        [("[1, 0, 0]", 4.0), ("[0, 0, 1]", 3.0), ("[-1, 0, 0]", 2.0), ("[-1, 0, -1]", 2.5)]
    {
        let script = format!("{{ seconds = 1, move = {way}, look = [1, 0, 0] }}");
        let take = play(
            60.0,
            &["[tuning]\nwalk.side_share = 0.75\nwalk.back_share = 0.5\n", &hero(&script)],
        );
        near(take.speed_at(1.0), speed, 1e-9);
    }
}

#[test]
fn slopes_and_stairs_have_their_own_speeds() {
    let tuning = "[tuning.walk]\nuphill_share = 0.5\ndownhill_share = 1.5\nupstairs_share = 0.4\ndownstairs_share = 0.8\n";
    let shapes = [
        ("shape = 'ramp'", [3.0, 5.0]),
        ("shape = 'stairs'\nsteps = 40", [1.6, 3.2]),
        ("shape = 'stairs'\nsteps = 24", [1.6, 3.2]),
    ];
    for (rate, (shape, speeds)) in RATES.into_iter().flat_map(|rate| shapes.map(|it| (rate, it))) {
        let level = format!("[[solid]]\n{shape}\ncenter = [7, 3, 0]\nsize = [12, 6, 4]\n");
        for ((start, way), speed) in [([0.0; 3], 1), ([12.8, 6.1, 0.0], -1)].into_iter().zip(speeds)
        {
            let script = format!("{{ seconds = 2, move = [{way}, 0, 0] }}");
            let take = play(rate, &[tuning, &level, &actor(start, "", &script)]);
            near((take.end().x - take.at(1.0).position().x).abs(), speed, 0.03 * speed);
        }
    }
}
