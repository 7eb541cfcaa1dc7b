use traceur::{Character, Controller, Input, Tuning};
use traceur_level::Stage;

use crate::{RATES, actor, block, hero, near, play, play_all, scene};

fn radius(state: &traceur::State) -> f64 {
    state.size().unwrap().radius
}

#[test]
fn each_character_has_its_own_dials_over_the_scenes() {
    let walk = "{ seconds = 1, move = [1, 0, 0] }";
    let own = "tuning = { walk.speed = 2, body = { radius = 0.5 } }";
    let parts = [
        "[tuning]\nwalk.speed = 6\nbody.height = 2\n",
        &hero(walk),
        &actor([0.0, 0.0, 3.0], own, walk),
    ];
    let takes = play_all(&scene(60.0, &parts));
    assert_eq!([0, 1].map(|at| takes[at].speed_at(1.0)), [6.0, 2.0]);
    assert_eq!((takes[1].last().height(), radius(takes[1].last())), (2.0, 0.5));
}

#[test]
fn equal_dials_share_their_memory() {
    let with = |speed| {
        let mut tuning = Tuning::default();
        tuning.walk.speed = speed;
        Controller::new(tuning).unwrap()
    };
    assert!(
        with(3.0).is_shared_with(&with(3.0)) && with(4.0).is_shared_with(&Controller::default())
    );
    assert!(!with(3.0).is_shared_with(&with(3.5)));
}

#[test]
fn growth_waits_for_room_at_full_speed_and_shrinking_does_not() {
    let sides = [
        block([-2.0, 0.0, 0.4], [4.0, 9.0, 1.0], ""),
        block([-2.0, 0.0, -1.0], [4.0, 9.0, -0.4], ""),
    ]
    .concat();
    let roof = block([-2.0, 2.0, -9.0], [4.0, 2.1, 9.0], "");
    let sheet = "[[solid]]\nshape = 'mesh'\nvertices = [[4, 2, -9], [4, 2, 9], [-9, 2, 0]]\ntriangles = [[0, 1, 2]]\n".to_owned();
    let grow = "modify = [{ dial = 'body.radius', times = 2, seconds = 2 }, { dial = 'body.height', times = 2, seconds = 2 }]";
    for (rate, level) in
        RATES.into_iter().flat_map(|rate| [&sides, &roof, &sheet].map(|it| (rate, it)))
    {
        let script = format!("{{ ticks = 1 }}, {{ seconds = 2.2, move = [1, 0, 0], {grow} }}");
        let take = play(rate, &[level, &hero(&script)]);
        let size = |time| (radius(take.at(time)), take.at(time).height(), take.speed_at(time));
        assert_eq!([0.9, 1.8, 2.2].map(size), [(0.3, 1.8, 4.0), (0.6, 3.6, 4.0), (0.3, 1.8, 4.0)]);
    }
}

#[test]
fn a_body_grows_out_from_a_corner_but_not_into_another_character() {
    let corner = [
        block([0.305, 0.0, -9.0], [1.0, 9.0, 9.0], ""),
        block([-9.0, 0.0, 0.305], [9.0, 9.0, 1.0], ""),
    ]
    .concat();
    let grow = hero("{ ticks = 1 }, { seconds = 2, modify = { dial = 'body.radius', set = 0.8 } }");
    let take = play(60.0, &[&corner, &grow]);
    near(take.end().x, -0.5, 0.002);
    near(take.end().z, -0.5, 0.002);
    assert!(take.states.windows(2).all(|it| it[0].position().distance(it[1].position()) < 0.09));

    let neighbour =
        actor([0.7, 0.0, 0.0], "", "{ seconds = 1 }, { seconds = 1, move = [1, 0, 0] }");
    let takes = play_all(&scene(60.0, &[&grow, &neighbour]));
    assert_eq!([1.0, 2.0].map(|time| radius(takes[0].at(time))), [0.3, 0.8]);
}

#[test]
fn another_controller_takes_over_at_any_tick_and_its_size_waits_too() {
    let stage =
        Stage::new(&scene(60.0, &[&block([-2.0, 2.0, -9.0], [2.0, 3.0, 9.0], "")])).unwrap();
    let mut hero = Character::new(&Controller::default(), [0.0; 3]);
    hero.input = Input::toward([1.0, 0.0, 0.0]);
    hero.tick(&stage, 0.02).unwrap();
    let mut giant = Tuning::default();
    (giant.body.height, giant.body.radius, giant.walk.speed) = (4.0, 0.7, 3.0);
    hero.controller = Controller::new(giant).unwrap();
    for _ in 0..100 {
        hero.tick(&stage, 0.02).unwrap();
        let x = hero.state.position().x;
        assert!(x > 2.0 || hero.body().height == 1.8 && hero.tuning().body.radius == 0.3);
    }
    assert_eq!((hero.state.height(), hero.body().radius, hero.state.velocity().x), (4.0, 0.7, 3.0));
    hero.set_dial("walk.speed", 1.0).unwrap();
    assert_eq!(hero.tuning().walk.speed, 1.0);
}
