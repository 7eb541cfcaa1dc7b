use traceur::glam::DVec3;
use traceur::math::degrees_between;
use traceur::{Event, Pose, Reason};

use crate::{RATES, actor, block, hero, near, play, play_all, scene};

pub(crate) const MOVES: &str = "
[[tuning.meter]]
name = 'stamina'
max = 50
[[tuning.move]]
name = 'dash'
button = 'dash'
from = 'any'
floats = true
distance = 4
duration = 0.23
cooldown = 1
ends_in = 'stop'
[[tuning.move]]
name = 'roll'
button = 'dodge'
distance = 3
duration = 0.5
speeds = [1, 1, 0]
height = 0.8
cost = 20
modify = { dial = 'crowd.blocked_by', set = 0 }
[[tuning.move]]
name = 'pad'
touch = 7
launch = [0, 10, 0]
[[tuning.move]]
name = 'squeeze'
auto = true
probe = 'gap'
radius = 0.15
speed = 1
[[tuning.move]]
name = 'approach'
button = 'act'
probe = 'body'
tag = 9
reach = 4
spot = [0, 0, 1]
speed = 2
ends_in = 'stop'
[[tuning.move]]
name = 'hop'
button = 'hop'
probe = 'ledge'
duration = 0.5
ends_in = 'roll'
[[tuning.move]]
name = 'leap'
path = [[0, 0.8, 1], [0.5, 1, 2], [0, 0.8, 3], [0, 0, 4]]
probe = 'target'
duration = 1
ends_in = 'stop'
[[tuning.move]]
name = 'cover'
probe = 'wall'
reach = 3
speed = 5
ends_in = 'stop'
";

#[test]
fn a_dash_goes_its_distance_at_any_rate_floats_and_cools_down() {
    for (rate, height) in RATES.into_iter().flat_map(|rate| [0.0, 30.0].map(|it| (rate, it))) {
        let script =
            "{ ticks = 1, hold = ['dash'] }, { seconds = 0.5 }, { ticks = 1, hold = ['dash'] }";
        let take = play(rate, &[MOVES, &actor([0.0, height, 0.0], "", script)]);
        near(take.end().x, 4.0, 1e-6);
        near(take.at(0.2).position().y, height, 0.006);
        assert!(take.was("dash") && take.reasons() == [Reason::Cooldown]);
    }
}

#[test]
fn a_dash_stops_at_a_wall_and_its_dials_can_be_modified() {
    let wall = block([2.0, 0.0, -9.0], [2.05, 9.0, 9.0], "");
    near(
        play(20.0, &[MOVES, &wall, &hero("{ seconds = 1, hold = ['dash'] }")]).end().x,
        1.695,
        0.003,
    );
    let further =
        hero("{ seconds = 1, hold = ['dash'], modify = { dial = 'dash.distance', times = 1.5 } }");
    near(play(60.0, &[MOVES, &further]).end().x, 6.0, 1e-6);
    let own = actor([0.0; 3], "tuning = { dash.distance = 1 }", "{ seconds = 1, hold = ['dash'] }");
    near(play(60.0, &[MOVES, &own]).end().x, 1.0, 1e-6);
}

#[test]
fn a_roll_goes_under_a_beam_costs_stamina_and_says_why_not() {
    let beam = block([1.0, 0.9, -9.0], [2.0, 3.0, 9.0], "");
    for rate in RATES {
        let script = "{ ticks = 1, hold = ['dodge'] }, { seconds = 0.7 },".repeat(3);
        let take = play(rate, &[MOVES, &beam, &hero(&script)]);
        near(take.at(0.25).position().x, 2.0, 1e-6);
        near(take.end().x, 6.0, 0.05);
        assert_eq!((take.reasons(), take.last().height()), (vec![Reason::Exhausted], 1.8));
    }
    let take = play(60.0, &[MOVES, &actor([0.0, 9.0, 0.0], "", "{ ticks = 2, hold = ['dodge'] }")]);
    assert_eq!(take.reasons(), [Reason::Airborne]);
}

#[test]
fn a_pad_launches_along_its_own_axes_and_keeps_the_run() {
    for rate in RATES {
        let pad = block([2.0, -0.5, -2.0], [4.0, 0.02, 2.0], "tag = 7");
        let take = play(rate, &[MOVES, &pad, &hero("{ seconds = 3, move = [1, 0, 0] }")]);
        near(take.top(), 0.025 + 100.0 / 19.62, 0.01);
        near(take.end().x, 11.8, 0.01);
        let tilted = block(
            [-1.0, 0.0, -1.0],
            [1.0, 0.5, 1.0],
            "tag = 7\nsensor = true\nrotation = [30, 0, 0]",
        );
        let take = play(rate, &[MOVES, &tilted, &hero("{ seconds = 1 }")]);
        near(take.last().velocity().z, 5.0, 1e-6);
    }
}

#[test]
fn a_squeeze_takes_a_gap_from_any_near_line_and_leaves_walls_alone() {
    let walls = |width: f64| {
        block([2.0, 0.0, 0.5 * width], [3.0, 4.0, 9.0], "")
            + &block([2.0, 0.0, -9.0], [3.0, 4.0, -0.5 * width], "")
    };
    for rate in RATES {
        for (width, aside, slant) in
            [(0.35, 0.0, 0.0), (0.4, 0.25, 0.0), (0.5, -1.0, 0.5), (0.58, 0.0, 0.0)]
        {
            let script = format!("{{ seconds = 3.5, move = [1, 0, {slant}] }}");
            let take = play(rate, &[MOVES, &walls(width), &actor([0.0, 0.0, aside], "", &script)]);
            assert!(
                take.was("squeeze") && take.end().x > 4.0,
                "{rate} Hz, {width} m: {}",
                take.end()
            );
            assert!(take.reasons().is_empty() && take.last().size().unwrap().radius == 0.3);
        }
        for (width, slant) in [(0.25, 0.0), (0.0, 3.0), (0.8, 0.0)] {
            let script = format!("{{ seconds = 4, move = [1, 0, {slant}] }}");
            assert!(
                !play(rate, &[MOVES, &walls(width), &hero(&script)]).was("squeeze"),
                "{width} m"
            );
        }
    }
    let script = "{ seconds = 1.2, move = [1, 0, 0] }, { seconds = 1, stun = 1 }, { seconds = 1, move = [1, 0, 0] }";
    let take = play(60.0, &[MOVES, &walls(0.4), &hero(script)]);
    let radii = [take.at(2.0), take.last()].map(|state| state.size().unwrap().radius);
    assert!(
        radii == [0.15, 0.3] && take.end().x > 4.0,
        "one who is cut short stays slim until there is room"
    );
}

#[test]
fn it_walks_to_a_spot_on_a_body_that_moves_and_faces_it() {
    for rate in RATES {
        for (velocity, spin) in [(0.0, 0.0), (1.0, 0.0), (0.5, -20.0)] {
            let more = format!(
                "tag = 9\nrotation = [0, -60, 0]\nmotion = {{ velocity = [0, 0, {velocity}], spin = [0, {spin}, 0] }}"
            );
            let parts = [
                MOVES,
                &block([3.7, 0.0, -0.3], [4.3, 1.0, 0.3], &more),
                &hero("{ seconds = 2.5, hold = ['act'] }"),
            ];
            let scene = scene(rate, &parts);
            let take = play_all(&scene).remove(0);
            let last =
                take.states.iter().rposition(|state| state.active_move().is_some()).unwrap() + 1;
            let (state, chest): (_, Pose) =
                (&take.states[last], scene.solids[1].pose(scene.time_at(last as u64 + 1)));
            near(state.position().with_y(0.5).distance(chest.to_world(DVec3::Z)), 0.0, 0.02);
            near(degrees_between(state.facing(), chest.rotation * DVec3::NEG_Z), 0.0, 1.0);
            assert!(take.reasons().is_empty() && take.last().velocity() == DVec3::ZERO);
        }
    }
}

#[test]
fn a_move_that_cannot_get_there_says_so() {
    let chest = |more: &str| block([3.7, 0.0, -0.3], [4.3, 1.0, 0.3], &format!("tag = 9\n{more}"));
    let (wall, press) =
        (block([1.0, 0.0, -9.0], [1.2, 3.0, 9.0], ""), hero("{ seconds = 3, hold = ['act'] }"));
    assert_eq!(play(60.0, &[MOVES, &press]).reasons(), [Reason::NothingAhead]);
    assert_eq!(play(60.0, &[MOVES, &chest(""), &wall, &press]).reasons(), [Reason::Blocked]);
    assert_eq!(
        play(60.0, &[MOVES, &chest("remove_at = 0.5"), &press]).reasons(),
        [Reason::BodyGone]
    );
    assert_eq!(
        play(60.0, &[MOVES, &chest("forbid = ['approach']"), &press]).reasons(),
        [Reason::Forbidden]
    );
    let stunned = hero("{ seconds = 1, stun = 1, request = 'dash' }");
    assert_eq!(play(60.0, &[MOVES, &stunned]).reasons(), [Reason::Stunned]);
}

#[test]
fn a_path_is_fitted_to_the_ledge_or_the_target_that_was_found() {
    for rate in RATES {
        for height in [0.7, 1.2, 1.9] {
            let ledge = block([0.6, 0.0, -9.0], [9.0, height, 9.0], "");
            let take = play(
                rate,
                &[MOVES, &ledge, &hero("{ ticks = 1 }, { seconds = 1.5, hold = ['hop'] }")],
            );
            near(take.end().y, height + 0.005, 1e-3);
            assert!(
                take.was("roll") && take.reasons().is_empty(),
                "{rate} Hz, {height} m: {:?}",
                take.events
            );
        }
        for goal in [DVec3::new(0.0, 0.0, 6.0), DVec3::new(-2.0, 1.0, 0.0)] {
            let table = block([-4.0, 0.0, -1.0], [-1.8, 1.0, 1.0], "");
            let script = format!(
                "{{ ticks = 1 }}, {{ seconds = 1.5, request = {{ move = 'leap', at = {goal} }} }}"
            );
            let take = play(rate, &[MOVES, &table, &hero(&script)]);
            near(take.end().distance(goal), 0.0, 0.03);
            assert!(take.top() > 0.95 + 0.5 * goal.y && take.reasons().is_empty());
        }
        let wall = block([2.0, 0.0, -9.0], [3.0, 2.0, 9.0], "rotation = [0, 10, 0]");
        let take = play(rate, &[MOVES, &wall, &hero("{ seconds = 1, request = 'cover' }")]);
        near(degrees_between(take.last().facing(), DVec3::X), 10.0, 0.01);
        assert!(
            take.end().x > 1.6
                && take.events.iter().any(|it| matches!(it, Event::MoveEnded { .. }))
        );
    }
}

#[test]
fn a_pad_launches_whatever_the_character_is_doing_and_a_jump_takes_nothing_from_it() {
    let pad = block([2.0, -0.5, -2.0], [9.0, 0.02, 2.0], "tag = 7");
    let run =
        |seconds: f64, more: &str| format!("{{ seconds = {seconds}, move = [1, 0, 0] {more} }},");
    let taps = (0..12)
        .map(|tick| run(0.47 + f64::from(tick) * 0.03, "") + &run(0.02, ", hold = ['jump']"));
    let others = [
        run(0.25, ", hold = ['sprint']") + &run(0.3, ", hold = ['crouch']"),
        run(0.3, "") + &run(0.3, ", hold = ['dodge']"),
        run(0.3, ", stun = 2, layer = { by = [3, 0, 0], seconds = 0.3 }"),
    ];
    for script in taps.skip(1).chain(others) {
        let jumper = actor(
            [0.0; 3],
            "tuning = { jump = { air_jumps = 0 } }",
            &format!("{script} {{ seconds = 2 }}"),
        );
        let take = play(60.0, &[MOVES, &pad, &jumper]);
        near(take.top(), 0.025 + 100.0 / 19.62, 0.01);
    }
}

#[test]
fn a_roll_through_a_neighbour_goes_its_whole_distance_and_a_squeeze_can_be_backed_out_of() {
    for rate in RATES {
        let parts =
            [MOVES, &hero("{ seconds = 0.5, hold = ['dodge'] }"), &actor([0.61, 0.0, 0.0], "", "")];
        near(play(rate, &parts).end().x, 3.0, 1e-6);
    }
    let walls = block([2.0, 0.0, 0.2], [4.0, 4.0, 9.0], "")
        + &block([2.0, 0.0, -9.0], [4.0, 4.0, -0.2], "");
    let take = play(
        60.0,
        &[
            MOVES,
            &walls,
            &hero("{ seconds = 1.5, move = [1, 0, 0] }, { seconds = 1, move = [-1, 0, 0] }"),
        ],
    );
    assert!(take.was("squeeze") && take.end().x < 1.0);
}
