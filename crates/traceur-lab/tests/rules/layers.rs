use traceur::glam::DVec3;
use traceur::{Mode, State};

use crate::{RATES, actor, block, hero, near, play};

#[test]
fn a_layer_adds_its_motion_over_any_move_and_leaves_no_speed() {
    let wall = block([0.4, 0.0, -9.0], [3.0, 30.0, 9.0], "");
    let pool = "[[water]]\ncenter = [0, 3, 0]\nsize = [40, 6, 40]\n";
    for rate in RATES {
        for (level, height, input, mode) in [
            ("", 0.0, "move = [0, 0, 0]", Mode::Ground),
            ("", 0.0, "move = [1, 0, 0]", Mode::Ground),
            ("", 40.0, "move = [1, 0, 0]", Mode::Air),
            (&wall, 0.0, "move = [1, 0, 0], hold = ['climb']", Mode::Climb),
            (pool, 4.0, "move = [1, 0, 0]", Mode::Swim),
        ] {
            let [plain, blown] =
                ["", ", layer = { velocity = [0, 0, 2], seconds = 1 }"].map(|layer| {
                    let script = format!(
                        "{{ seconds = 0.5, {input} }}, {{ seconds = 1.5, {input} {layer} }}"
                    );
                    play(rate, &[level, &actor([0.0, height, 0.0], "", &script)])
                });
            assert_eq!(blown.at(1.0).mode(), mode);
            near((blown.end() - plain.end()).distance(DVec3::Z * 2.0), 0.0, 1e-3);
            near(blown.at(1.0).velocity().z, 2.0, 1e-3);
            near(blown.last().velocity().z, 0.0, 1e-3);
        }
    }
}

#[test]
fn a_layer_takes_stairs_and_stops_at_a_wall() {
    let stairs = "[[solid]]\nshape = 'stairs'\ncenter = [3, 0.5, 0]\nsize = [3, 1, 4]\nsteps = 5\n";
    let (top, wall) = (
        block([4.5, 0.0, -2.0], [9.0, 1.0, 2.0], ""),
        block([8.0, 0.0, -9.0], [8.1, 9.0, 9.0], ""),
    );
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [3.0, 20.0, 300.0].map(|it| (rate, it)))
    {
        let script = format!("{{ seconds = 3, layer = {{ velocity = [{speed}, 0, 0] }} }}");
        let take = play(rate, &[stairs, &top, &wall, &hero(&script)]);
        near(take.end().distance(DVec3::new(7.695, 1.005, 0.0)), 0.0, 0.01);
        assert!(take.states.iter().all(State::is_grounded) && take.speed_at(3.0) < 1e-6);
    }
}

#[test]
fn a_knock_fades_and_control_comes_back_gradually() {
    for rate in RATES {
        let knock = "layer = { knock = [-8, 0, 0], seconds = 1 }";
        near(play(rate, &[&hero(&format!("{{ seconds = 2, {knock} }}"))]).end().x, -4.0, 1e-9);
        let take = play(rate, &[&hero(&format!("{{ seconds = 2, move = [0, 0, 1], {knock} }}"))]);
        for time in [0.25, 0.5, 0.75] {
            near(take.at(time).velocity().x, -8.0 * (1.0 - time), 5.0 / rate);
            near(take.at(time).velocity().z, 4.0 * time, 5.0 / rate);
        }
    }
}

#[test]
fn a_lunge_follows_its_arc_and_its_speeds_at_any_rate() {
    for rate in RATES {
        for via in [DVec3::new(2.0, 0.0, 1.0), DVec3::new(2.0, 1.0, 0.0)] {
            let script = format!(
                "{{ seconds = 1.5, layer = {{ by = [4, 0, 0], via = {via}, speeds = [0, 1, 0], seconds = 1 }} }}"
            );
            let take = play(rate, &[&hero(&script)]);
            near(take.at(0.5).position().distance(via), 0.0, 0.006);
            near(take.at(0.25).position().x, 0.5, 1e-6);
            near(take.end().distance(DVec3::X * 4.0), 0.0, 0.006);
            assert!(take.last().is_grounded());
        }
    }
}

#[test]
fn an_updraft_lifts_evenly_and_root_motion_adds_to_a_walk() {
    for rate in RATES {
        let take =
            play(rate, &[&hero("{ seconds = 2, layer = { velocity = [0, 2, 0], seconds = 1 } }")]);
        near(take.at(1.0).position().y, 2.005, 1e-6);
        assert!(take.last().is_grounded());
        let take =
            play(rate, &[&hero("{ seconds = 1, move = [1, 0, 0], layer = { by = [0, 0, 0.3] } }")]);
        near(take.states[0].position().z, 0.3, 1e-12);
        near(take.end().distance(DVec3::new(3.8, 0.005, 0.3)), 0.0, 1e-6);
    }
}

#[test]
fn a_teleport_ends_a_knock_but_not_a_wind() {
    let script = "{ ticks = 1, layer = [{ knock = [9, 0, 0], seconds = 2 }, { velocity = [0, 0, 1], key = 'wind' }] },
        { seconds = 1, teleport = [0, 0, 0] }, { seconds = 1, remove = 'wind' }";
    near(play(60.0, &[&hero(script)]).end().distance(DVec3::Z), 0.0, 0.006);
}

#[test]
fn a_wind_that_is_aimed_a_little_high_lifts_nobody() {
    let cliff = block([-5.0, 0.0, -5.0], [2.0, 9.0, 5.0], "");
    let script = "{ seconds = 4, layer = { velocity = [2, 0.05, 0] } }";
    let take = play(60.0, &[&cliff, &actor([0.0, 9.0, 0.0], "", script)]);
    assert!(take.at(0.9).is_grounded() && take.last().is_grounded() && take.end().y < 0.01);
}
