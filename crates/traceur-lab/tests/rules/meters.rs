use traceur::{Mode, Reason};

use crate::{RATES, block, hero, near, play};

const STAMINA: &str = "[[tuning.meter]]\nname = 'stamina'\nmax = 20\nregain = 5\ndelay = 1\nrecover = 0.5\ndrain = { climb = 10, sprint = 20 }\n";

#[test]
fn a_climb_drains_its_meter_drops_at_zero_and_waits_for_it_to_recover() {
    let wall = block([0.31, 0.0, -9.0], [3.0, 30.0, 9.0], "");
    for rate in RATES {
        let take = play(
            rate,
            &[STAMINA, &wall, &hero("{ seconds = 6, move = [1, 0, 0], hold = ['climb'] }")],
        );
        near(take.at(1.0).meter("stamina").unwrap(), 10.0, 25.0 / rate);
        let modes = [1.8, 2.3, 4.8, 5.4].map(|time| take.at(time).mode());
        assert_eq!(modes, [Mode::Climb, Mode::Air, Mode::Ground, Mode::Climb]);
        assert!(take.reasons().contains(&Reason::Exhausted));
    }
}

#[test]
fn an_exhausted_sprint_is_a_walk_until_the_meter_recovers() {
    for rate in RATES {
        let take =
            play(rate, &[STAMINA, &hero("{ seconds = 5, move = [1, 0, 0], hold = ['sprint'] }")]);
        for (time, speed) in [(0.9, 7.0), (1.3, 4.0), (3.9, 4.0), (4.3, 7.0)] {
            near(take.speed_at(time), speed, 1e-9);
        }
    }
}

#[test]
fn a_sprint_drains_in_the_air_and_in_water_but_not_against_a_wall() {
    let left = |level: &str, hold: &str| {
        let script = format!("{{ seconds = 0.8, move = [1, 0, 0], hold = ['sprint', {hold}] }}");
        play(60.0, &[STAMINA, level, &hero(&script)]).last().meter("stamina").unwrap()
    };
    near(left("", "'jump'"), 4.0, 0.1);
    near(left("[[water]]\ncenter = [0, 3, 0]\nsize = [40, 6, 40]\n", ""), 4.0, 0.1);
    assert_eq!(left(&block([0.305, 0.0, -9.0], [3.0, 30.0, 9.0], ""), ""), 20.0);
}
