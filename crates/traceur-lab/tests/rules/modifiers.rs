use traceur::{Event, Mode, Reason};

use crate::{RATES, actor, block, hero, near, play, play_all, scene};

#[test]
fn a_modifier_lasts_exactly_its_time() {
    for rate in RATES {
        let script = "{ seconds = 3, move = [1, 0, 0], modify = { dial = 'walk.speed', times = 0.5, seconds = 2 } }";
        let take = play(rate, &[&hero(script)]);
        near(take.speed_at(2.0), 2.0, 1e-9);
        assert!(take.speed_at(2.0 + 1.0 / rate) > 2.2);
        near(take.speed_at(3.0), 4.0, 1e-9);
    }
}

#[test]
fn modifiers_set_then_add_then_scale_in_whatever_order_they_began() {
    let all = ["times = 0.5", "plus = 1", "set = 5", "times = 0.8"];
    for first in 0..all.len() {
        let step = |at: usize| {
            format!("{{ ticks = 1, modify = {{ dial = 'walk.speed', {} }} }},", all[at % 4])
        };
        let script =
            String::from_iter((first..first + 4).map(step)) + "{ seconds = 1, move = [1, 0, 0] }";
        near(play(60.0, &[&hero(&script)]).speed_at(1.0), 2.4, 1e-9);
    }
}

#[test]
fn a_key_replaces_and_removes_and_a_result_is_held_to_the_range() {
    let script = "{ seconds = 1, move = [1, 0, 0], modify = { pace = 0.5, key = 'limp' } },
        { seconds = 1, move = [1, 0, 0], hold = ['sprint'], modify = { pace = 0.25, key = 'limp' } },
        { seconds = 1, move = [1, 0, 0], remove = 'limp' },
        { seconds = 1, move = [1, 0, 0], modify = { dial = 'walk.speed', plus = -50 } }";
    let take = play(60.0, &[&hero(script)]);
    assert_eq!(
        [1.0, 2.0, 3.0, 4.0].map(|time| (take.speed_at(time) * 100.0).round()),
        [200.0, 175.0, 400.0, 0.0]
    );
}

#[test]
fn the_dials_of_a_move_are_modified_and_moves_switched_off() {
    let fence = block([2.0, 0.0, -5.0], [2.2, 0.8, 5.0], "");
    let vaults = |modify: &str| {
        let script = format!(
            "{{ seconds = 0.4, move = [1, 0, 0], modify = [{modify}] }}, {{ seconds = 1, move = [1, 0, 0], hold = ['jump'] }}"
        );
        play(60.0, &[&fence, &hero(&script)]).was("vault")
    };
    assert!(vaults("") && vaults("{ off = ['vault'], seconds = 0.2 }"));
    assert!(!vaults("{ off = ['vault'] }"));
    assert!(!vaults(
        "{ dial = 'vault.max_height', times = 0.5 }, { dial = 'vault.rail_height', set = 0 }"
    ));
}

#[test]
fn a_hastened_walk_is_still_a_walk() {
    let wall = block([0.0, 0.0, 0.5], [90.0, 6.0, 1.0], "");
    for buff in [
        "{ dial = 'walk.speed', times = 2 }",
        "{ pace = 1.7 }",
        "{ dial = 'walk.speed', plus = 8 }",
    ] {
        let go = |gait: &str, button: &str| {
            let step = |time: f64, way: &str, more: &str| {
                format!("{{ seconds = {time}, move = {way}, hold = [{gait} {more}] }},")
            };
            let script = format!("{{ ticks = 1, modify = {buff} }},")
                + &step(0.6, "[1, 0, 0]", "")
                + &step(0.8, "[1, 0, 0.3]", button);
            play(60.0, &[&wall, &hero(&script)])
        };
        assert!(go("", "'jump'").speed_at(0.5) > 6.5);
        assert!(!go("", "'jump'").was("wall_run") && !go("", "'crouch'").was("slide"), "{buff}");
        assert!(
            go("'sprint',", "'jump'").was("wall_run") && go("'sprint',", "'crouch'").was("slide"),
            "{buff}"
        );
    }
}

#[test]
fn mud_slows_only_those_on_it_and_two_patches_count_as_one() {
    let mud = "modify = { pace = 0.25 }";
    let ground = block([3.0, -1.0, -5.0], [6.0, 0.02, 5.0], mud);
    let fog = block([4.0, 0.0, -5.0], [5.0, 3.0, 5.0], &format!("sensor = true\n{mud}"));
    for rate in RATES {
        let take = play(rate, &[&ground, &fog, &hero("{ seconds = 6, move = [1, 0, 0] }")]);
        for state in &take.states[(0.2 * rate) as usize..] {
            match state.position().x {
                3.5..5.9 => near(state.velocity().x, 1.0, 1e-9),
                ..2.6 | 7.0.. => near(state.velocity().x, 4.0, 1e-9),
                _ => {}
            }
        }
        assert!(take.end().x > 8.0 && !take.last().is_modified());
    }
}

#[test]
fn a_strip_outlasts_the_contact_and_a_volume_weakens_gravity() {
    let strip = block([1.0, -1.0, -5.0], [2.0, 0.02, 5.0], "modify = { pace = 2, seconds = 1 }");
    let take = play(60.0, &[&strip, &hero("{ seconds = 3, move = [1, 0, 0] }")]);
    assert_eq!([1.2, 2.5].map(|time| take.speed_at(time).round()), [8.0, 4.0]);

    let moon = block(
        [-5.0, 0.0, -5.0],
        [5.0, 30.0, 5.0],
        "sensor = true\nmodify = { dial = 'body.gravity_scale', times = 0.2 }",
    );
    let take = play(60.0, &[&moon, &actor([0.0, 20.0, 0.0], "", "{ seconds = 2 }")]);
    near(take.at(1.0).velocity().y - take.at(2.0).velocity().y, 0.2 * 9.81, 1e-6);
}

#[test]
fn a_stun_takes_movement_and_buttons_for_exactly_its_time() {
    for rate in RATES {
        let script = "{ seconds = 2.5, move = [0, 0, 1], hold = ['jump', 'crouch'], stun = 1.5 }";
        let take = play(rate, &[&hero(script)]);
        let still = take.at(1.5);
        assert_eq!((still.position().z, still.facing().x, still.height()), (0.0, 1.0, 1.8));
        assert!(take.at(1.5 + 1.0 / rate).position().z > 0.0);
        assert!(!take.was("air"), "a button that was held through it is no new press");
        assert_eq!(take.reasons(), [Reason::Stunned; 2]);
    }
}

#[test]
fn a_stun_loses_any_hold_but_a_swimmer_floats() {
    let wall = block([0.4, 0.0, -5.0], [3.0, 30.0, 5.0], "");
    let ledge = block([0.4, 0.0, -5.0], [3.0, 3.0, 5.0], "");
    let ladder = block([0.3, 0.0, -0.3], [0.9, 20.0, -0.2], "role = 'ladder'");
    let rope = "[[rope]]\nanchor = [0, 8, 0]\nlength = 7\n".to_owned();
    for (level, input, mode) in [
        (&wall, "move = [1, 0, 0], hold = ['climb']", Mode::Climb),
        (&ledge, "hold = ['jump'], move = [0.3, 0, 0], disable = ['mantle']", Mode::Hang),
        (&ladder, "move = [0, 0, -1]", Mode::Ladder),
        (&rope, "hold = ['grab', 'climb', 'jump']", Mode::Swing),
    ] {
        let at = if mode == Mode::Ladder { [0.6, 0.0, 0.3] } else { [0.0; 3] };
        let script = format!(
            "{{ ticks = 2 }}, {{ seconds = 0.75, {input} }}, {{ seconds = 1.5, {input}, stun = 1.5 }}"
        );
        let take = play(60.0, &[level, &actor(at, "", &script)]);
        assert_eq!(take.states[46].mode(), mode);
        assert!(take.states[47..].iter().all(|state| state.active_move().is_none()), "{mode}");
        assert!(
            take.events
                .iter()
                .any(|it| matches!(it, Event::Interrupted { reason: Reason::Stunned, .. }))
        );
        assert!(take.last().is_grounded());
    }
    let pool = "[[water]]\ncenter = [0, 3, 0]\nsize = [20, 6, 20]\n";
    let take = play(
        60.0,
        &[pool, &actor([0.0, 4.0, 0.0], "", "{ seconds = 3, hold = ['crouch'], stun = 3 }")],
    );
    assert!(take.last().mode() == Mode::Swim && take.end().y > 4.5);
}

#[test]
fn an_ignored_body_is_passed_through_by_that_character_alone_and_for_that_time() {
    let level = block([2.0, 0.0, -5.0], [3.0, 3.0, 5.0], "name = 'gate'");
    let script = "{ seconds = 1.5, move = [1, 0, 0], modify = { ignore = 'gate', seconds = 1.5 } }, { seconds = 2, move = [-1, 0, 0] }";
    let other = actor([0.0, 0.0, 2.0], "", "{ seconds = 3.5, move = [1, 0, 0] }");
    let takes = play_all(&scene(60.0, &[&level, &hero(script), &other]));
    near(takes[0].end().x, 3.305, 0.01);
    near(takes[1].end().x, 1.695, 0.01);
}

#[test]
fn two_characters_pass_through_each_other_if_either_asks() {
    let rider = hero("{ seconds = 1, move = [1, 0, 0], modify = { ignore_character = 1 } }");
    let mount = actor([3.0, 0.0, 0.0], "", "{ seconds = 1, move = [-1, 0, 0] }");
    let takes = play_all(&scene(60.0, &[&rider, &mount]));
    near(takes[0].end().x, 3.8, 1e-6);
    near(takes[1].end().x, -0.8, 1e-6);
}

#[test]
fn haste_that_has_just_ended_starts_no_wall_run_or_slide() {
    let wall = block([0.0, 0.0, 0.5], [90.0, 6.0, 1.0], "");
    let strip = block([-5.0, -1.0, -5.0], [4.5, 0.002, 5.0], "modify = { pace = 2 }");
    for rate in RATES {
        for (floor, buff) in [(&strip[..], ""), ("", ", modify = { pace = 2, seconds = 0.7 }")] {
            for button in ["jump", "crouch"] {
                let script = format!(
                    "{{ seconds = 0.7, move = [1, 0, 0] {buff} }}, {{ seconds = 0.8, move = [1, 0, 0.3], hold = ['{button}'] }}"
                );
                let take = play(rate, &[&wall, floor, &hero(&script)]);
                assert!(take.speed_at(0.7) > 6.5 && !take.was("wall_run") && !take.was("slide"));
            }
        }
    }
}

#[test]
fn hopping_does_not_beat_mud() {
    let mud = block([-5.0, -1.0, -5.0], [50.0, 0.002, 5.0], "modify = { pace = 0.25 }");
    let hops = "{ seconds = 0.9, move = [1, 0, 0], hold = ['jump'] }, { seconds = 0.1, move = [1, 0, 0] },";
    let take = play(60.0, &[&mud, &hero(&format!("{{ ticks = 1 }}, {}", hops.repeat(4)))]);
    assert!(take.top() > 1.0 && take.end().x <= 4.0);
}
