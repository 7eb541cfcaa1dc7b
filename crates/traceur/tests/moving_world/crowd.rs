use traceur::glam::DVec3;
use traceur::{
    BodyId, Cache, Capsule, Character, Controller, Crowd, Error, Input, Mode, Pose, SimpleWorld,
    State, Tuning,
};

use crate::stage::*;

#[derive(Clone)]
struct Throng {
    world: SimpleWorld,
    people: Vec<Character>,
    crowd: Crowd,
    dt: f64,
    /// The velocity of the whole level.
    drift: DVec3,
}

impl Throng {
    fn new(level: &Level, build: Build, hertz: f64) -> Self {
        let world = level.world(build);
        Self { world, people: Vec::new(), crowd: Crowd::new(), dt: 1.0 / hertz, drift: DVec3::ZERO }
    }

    fn join(&mut self, tuning: Tuning, position: DVec3, input: Input) {
        let mut person = Character::new(&Controller::new(tuning).unwrap(), position);
        (person.id, person.input) = (BodyId(self.people.len() as u64), input);
        self.people.push(person);
    }

    fn play(&mut self, seconds: f64, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.dt).round() as usize {
            let poses: Vec<_> = self.world.bodies().map(|(id, _, body)| (id, body.pose)).collect();
            for (id, pose) in poses {
                self.world.move_to(id, Pose::at(pose.position + self.drift * self.dt)).unwrap();
            }
            self.crowd.tick(&mut self.people, &self.world, self.dt).unwrap();
            self.world.end_tick();
            each(self);
        }
    }

    fn at(&self, index: usize) -> DVec3 {
        self.people[index].state.position()
    }

    fn states(&self) -> Vec<State> {
        let mut people: Vec<_> = self.people.iter().collect();
        people.sort_by_key(|person| person.id);
        people.iter().map(|person| person.state).collect()
    }
}

fn soft(speed: f64) -> Tuning {
    let mut tuning = plain(speed);
    (tuning.crowd.blocked_by, tuning.crowd.pushed_by) = (0, u32::MAX);
    tuning
}

fn west() -> Input {
    Input::toward(DVec3::NEG_X)
}

#[test]
fn two_that_block_meet_head_on_and_never_overlap() {
    matrix!(hertz in RATES, speed in [0.5, 4.0, 12.0], other in [idle(), west()], drift in [DVec3::ZERO, v(20.0, 2.0, 5.0)] => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        throng.drift = drift;
        throng.join(plain(speed), DVec3::ZERO, east());
        throng.join(plain(speed), DVec3::X * (0.7 + 0.5 * speed), other);
        throng.play(2.0, |throng| assert!(throng.at(1).x - throng.at(0).x >= 0.6 - 1e-6, "{} {}", throng.at(0), throng.at(1)));
        assert_close(throng.at(1) - throng.at(0), DVec3::X * 0.605, 0.01);
        if other == idle() {
            assert_near(throng.at(1).x - 2.0 * drift.x, 0.7 + 0.5 * speed, 1e-6);
        }
        assert!(throng.people[0].report().contacts().iter().any(|contact| contact.is_character && contact.body == BodyId(1)));
    });
}

#[test]
fn a_faster_follower_keeps_the_leaders_pace_without_stuttering() {
    matrix!(hertz in RATES, pace in [0.5, 3.0] => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        throng.join(plain(6.0), DVec3::ZERO, east());
        throng.join(plain(pace), DVec3::X, east());
        throng.play(2.0, |_| {});
        throng.play(1.0, |throng| {
            assert_near(throng.people[0].state.velocity().x, pace, 0.05 * pace);
            assert_near(throng.people[1].state.velocity().x, pace, 1e-9);
            assert!((0.6..0.62 + 2.0 * pace * throng.dt).contains(&(throng.at(1).x - throng.at(0).x)));
        });
    });
}

#[test]
fn layers_say_who_blocks_who_pushes_and_who_is_passed() {
    matrix!(hertz in RATES, masks in [(2, 0), (1, 2), (1, 1)] => {
        let (mut walker, mut other) = (plain(1.0), plain(1.0));
        (walker.crowd.blocked_by, walker.crowd.pushed_by) = masks;
        (other.crowd.layers, other.crowd.blocked_by) = (2, 0);
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        throng.join(walker, DVec3::ZERO, east());
        throng.join(other, DVec3::X, idle());
        throng.play(2.0, |_| {});
        let expected = match masks { (2, _) => 0.39..0.4, (_, 2) => 0.45..0.6, _ => 1.9..2.0 };
        assert!(expected.contains(&throng.at(0).x), "at {}", throng.at(0));
        assert_eq!(throng.at(1).x, 1.0);
    });
}

#[test]
fn characters_placed_on_one_spot_spread_out() {
    matrix!(hertz in RATES, count in [2, 3, 12], blocks in [false, true] => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        (0..count).for_each(|_| throng.join(if blocks { plain(4.0) } else { soft(4.0) }, DVec3::ZERO, idle()));
        throng.play(4.0, |throng| assert!(throng.people.iter().all(|person| person.state.mode() == Mode::Ground)));
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            assert!(throng.at(a).distance(throng.at(b)) > 0.58 && throng.at(a).length() < 2.0, "{} {}", throng.at(a), throng.at(b));
        }
    });
}

#[test]
fn one_stands_on_anothers_head_until_that_one_leaves() {
    matrix!(hertz in RATES, x in [0.0, 0.2], drift in [DVec3::ZERO, v(5.0, 0.0, 0.0), v(0.0, 2.0, 0.0)] => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        throng.join(plain(4.0), DVec3::ZERO, idle());
        throng.join(plain(4.0), v(x, 2.5, 0.0), idle());
        throng.play(1.0, |_| {});
        throng.drift = drift;
        throng.play(1.0, |_| {});
        assert_eq!(throng.people[1].state.mode(), Mode::Ground);
        assert_close(throng.at(1) - throng.at(0), v(x, 1.79, 0.0), 0.03);
        assert_close(throng.at(0), drift + DVec3::Y * traceur::SKIN, 1e-6);
        throng.people[0].input = west();
        throng.play(2.0, |_| {});
        assert_near(throng.at(1).y, throng.at(0).y, 1e-3);
    });
}

/// People in ranks before a thin wall at x = 0, with a doorway 1.2 wide.
fn before_a_doorway(build: Build, hertz: f64, tuning: Tuning) -> Throng {
    let level = Level::floor()
        .block([0.0, 0.0, 0.6], [0.05, 3.0, 40.0])
        .block([0.0, 0.0, -40.0], [0.05, 3.0, -0.6]);
    let mut throng = Throng::new(&level, build, hertz);
    for at in 0..200 {
        throng.join(
            tuning,
            v(-0.5 - 0.7 * f64::from(at / 20), 0.0, 0.7 * f64::from(at % 20) - 6.6),
            idle(),
        );
    }
    throng
}

fn head_for_the_door(throng: &mut Throng) {
    for person in &mut throng.people {
        let at = person.state.position();
        person.input =
            if at.x > 0.0 { east() } else { Input::toward((DVec3::X * 0.5 - at).normalize()) };
    }
}

#[test]
fn a_crowd_pressed_into_a_doorway_puts_nobody_in_a_wall() {
    matrix!(setting in [(Build::Solids, 20.0), (Build::Mesh, 60.0)], blocks in [false, true] => {
        let mut throng = before_a_doorway(setting.0, setting.1, if blocks { plain(4.0) } else { soft(4.0) });
        let (mut checker, mut before) = (Cache::new(), throng.states());
        throng.play(4.0, |throng| {
            head_for_the_door(throng);
            let now = throng.states();
            for (index, (from, to)) in before.iter().zip(&now).enumerate() {
                let (from, to) = (from.position(), to.position());
                let body = Capsule::standing(to, DVec3::Y, 0.3, 1.8);
                assert!(checker.space(&throng.world, 1).overlap(body).is_none() && to.y < 0.01, "at {to}");
                assert!((from.x < 0.0) == (to.x < 0.0) || to.z.abs() < 0.6, "through at {to}");
                assert!(!blocks || now[..index].iter().all(|other| other.position().distance(to) > 0.59), "overlap at {to}");
            }
            before = now;
        });
        let through = throng.people.iter().filter(|person| person.state.position().x > 0.0).count();

        assert!(through >= 5, "{through} got through");
    });
}

#[test]
fn the_result_depends_on_neither_order_nor_threads() {
    matrix!(tuning in [plain(4.0), soft(4.0)] => {
        let start = before_a_doorway(Build::Solids, 30.0, tuning);
        let outcome = |stride: usize| {
            let mut throng = start.clone();
            throng.people = (0..200).map(|at| start.people[at * stride % 200].clone()).collect();
            throng.play(1.5, head_for_the_door);
            throng.states()
        };
        let expected = outcome(1);
        assert!(outcome(199) == expected && outcome(37) == expected);
        #[cfg(feature = "parallel")]
        for threads in [1, 2, 4] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert!(pool.install(|| outcome(73)) == expected, "on {threads} threads");
        }
    });
}

#[test]
fn a_repeated_id_is_refused_before_anyone_moves() {
    let mut throng = Throng::new(&Level::floor(), Build::Solids, 60.0);
    assert_eq!(throng.crowd.tick(&mut throng.people, &throng.world, 0.01), Ok(()));
    (0..2).for_each(|_| throng.join(plain(4.0), DVec3::ZERO, east()));
    throng.people[1].id = BodyId(0);
    let before = throng.states();
    let outcome = throng.crowd.tick(&mut throng.people, &throng.world, 0.01);
    assert_eq!((outcome, throng.states()), (Err(Error::DuplicateCharacter(BodyId(0))), before));
}

impl Throng {
    /// How deep the deepest two are in each other.
    fn overlap(&self) -> f64 {
        let states = self.states();
        let depth = |a: &State, b: &State| {
            let apart = b.position() - a.position();
            let rise = (apart.y + 0.6 - a.height()).max(0.6 - b.height() - apart.y).max(0.0);
            0.6 - apart.with_y(rise).length()
        };
        let pairs = (0..states.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| depth(&states[a], &states[b])).fold(0.0, f64::max)
    }
}

#[test]
fn one_who_falls_past_another_reaches_the_floor() {
    matrix!(hertz in RATES, apart in [0.6, 0.601, 0.603, 0.6049, 0.61], angle in [0.0, 33.0], height in [0.4, 1.0, 4.0] => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        throng.join(plain(4.0), DVec3::ZERO, idle());
        throng.join(plain(4.0), bearing(angle) * apart + DVec3::Y * height, idle());
        throng.play(1.5, |throng| assert!(throng.people[1].state.velocity().length() < 9.5));
        assert_eq!(throng.people[1].state.mode(), Mode::Ground);
        assert_near(throng.at(1).y, traceur::SKIN, 1e-3);
    });
}

#[test]
fn nobody_stands_up_into_another_whenever_that_one_comes() {
    let crouching = idle().holding(traceur::Button::Crouch);
    matrix!(hertz in RATES, aside in [0.0, 0.2, 0.5], wait in 1..24 => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        throng.join(plain(4.0), DVec3::ZERO, crouching);
        throng.join(plain(4.0), v(aside, 2.6, 0.0), idle());
        throng.play(0.04 * f64::from(wait), |_| {});
        throng.people[0].input = idle();
        throng.play(1.0, |throng| assert!(throng.overlap() < 1e-3, "{}", throng.overlap()));
        throng.people[0].input = west();
        throng.play(1.0, |throng| assert!(throng.overlap() < 1e-3, "{}", throng.overlap()));
        assert_eq!(throng.people[0].state.height(), 1.8);
    });
}

#[test]
fn one_stands_up_right_beside_another() {
    let mut throng = Throng::new(&Level::floor(), Build::Solids, 60.0);
    throng.join(plain(4.0), DVec3::ZERO, east().holding(traceur::Button::Crouch));
    throng.join(plain(4.0), DVec3::X, idle());
    throng.play(1.0, |_| {});
    throng.people[0].input = east();
    throng.play(throng.dt, |_| {});
    assert_eq!(throng.people[0].state.height(), 1.8);
}

#[test]
fn all_who_make_for_a_door_get_through_it() {
    matrix!(hertz in RATES, width in [0.7, 0.9, 1.2, 1.3, 1.8], count in [2, 6, 15], speed in [1.5, 4.0, 7.0] => {
        let level = Level::floor()
            .block([0.0, 0.0, 0.5 * width], [0.3, 3.0, 40.0])
            .block([0.0, 0.0, -40.0], [0.3, 3.0, -0.5 * width]);
        let mut throng = Throng::new(&level, Build::Solids, hertz);
        for at in 0..count {
            throng.join(plain(speed), v(-3.0, 0.0, 0.8 * (f64::from(at) - 0.5 * f64::from(count - 1))), idle());
        }
        throng.play(4.0 + 1.2 * f64::from(count), |throng| {
            head_for_the_door(throng);
            assert!(throng.overlap() < 1e-3);
        });
        let left: Vec<_> = throng.states().iter().map(State::position).filter(|at| at.x < 0.6).collect();
        assert!(left.is_empty(), "{left:?}");
    });
}

#[test]
fn a_queue_at_a_wall_stands_still() {
    matrix!(hertz in RATES => {
        let mut throng = Throng::new(&Level::floor().block([1.0, 0.0, -9.0], [2.0, 3.0, 9.0]), Build::Solids, hertz);
        (0..4).for_each(|at| throng.join(plain(4.0), DVec3::NEG_X * f64::from(at), east()));
        throng.play(3.0, |_| {});
        let settled: Vec<_> = (0..4).map(|at| throng.at(at)).collect();
        throng.play(1.0, |throng| (0..4).for_each(|at| assert_close(throng.at(at), settled[at], 1e-3)));
    });
}

#[test]
fn a_heap_meets_few_each_and_spreads_out() {
    let mut throng = Throng::new(&Level::floor(), Build::Solids, 30.0);
    (0..400).for_each(|_| throng.join(plain(4.0), DVec3::ZERO, idle()));
    throng.play(throng.dt, |_| {});
    let met = throng.people.iter().flat_map(|person| person.report().contacts());
    assert_eq!(met.filter(|contact| contact.is_character).count(), 0);
    throng.play(8.0, |_| {});
    assert!(throng.overlap() < 0.1, "{}", throng.overlap());
    throng.play(12.0, |_| {});
    assert!(throng.overlap() < 0.03, "{}", throng.overlap());
}

#[test]
fn those_who_run_into_a_light_crate_together_give_it_their_speed_once() {
    matrix!(hertz in RATES, count in [1, 2, 4] => {
        let mut throng = Throng::new(&Level::floor(), Build::Solids, hertz);
        let mut body = traceur::Body::at([2.0, 0.75, 0.0]);
        body.mass = Some(0.5);
        throng.world.add(cuboid(Build::Solids, [1.0, 1.5, 30.0]), body).unwrap();
        (0..count).for_each(|at| throng.join(plain(4.0), DVec3::Z * 0.7 * f64::from(at), east()));
        let mut fastest = 0.0_f64;
        throng.play(1.0, |throng| {
            let pushes = throng.people.iter().flat_map(|person| person.report().impulses());
            fastest = fastest.max(pushes.map(|push| push.impulse.x / 0.5).sum());
        });
        assert!(fastest > 3.0 && fastest <= 4.0 + 1e-9, "{fastest}");
    });
}

#[test]
fn bodies_of_any_shape_stop_at_each_others_surface() {
    use traceur::tuning::BodyShape::{Box, Capsule, Cylinder};
    let bodies = [(Capsule, 0.6), (Box, 0.6), (Cylinder, 0.6), (Capsule, 2.4), (Box, 1.6)];
    matrix!(own in bodies, other in bodies, hertz in [20.0, 144.0], speed in [1.0, 12.0] => {
        let (mut throng, apart) = (Throng::new(&Level::floor(), Build::Solids, hertz), 0.5 * (own.1 + other.1));
        for (body, x, input) in [(own, 0.0, east()), (other, apart + 0.5, west())] {
            throng.join(shaped(plain(speed), body.0, body.1), DVec3::X * x, input);
            throng.people.last_mut().unwrap().state.face(input.movement).unwrap();
        }
        throng.play(1.0, |throng| assert!(throng.at(1).x - throng.at(0).x >= apart - 1e-6));
        assert_close(throng.at(1) - throng.at(0), DVec3::X * apart, 0.015);
    });
}

#[test]
fn boxes_that_meet_off_centre_glance_past_each_other() {
    matrix!(off in [0.1, 0.3, 0.55], hertz in RATES, speed in [1.5, 6.0] => {
        let (mut throng, tuning) = (Throng::new(&Level::floor(), Build::Solids, hertz), shaped(plain(speed), traceur::tuning::BodyShape::Box, 0.0));
        throng.join(tuning, v(-1.0, 0.0, off), east());
        throng.join(tuning, DVec3::X, west());
        throng.play(3.0, |_| {});
        assert!(throng.at(0).x > 1.0 && throng.at(1).x < -1.0, "{} {}", throng.at(0), throng.at(1));
    });
}

#[test]
fn a_crowd_among_movers_has_the_bits_of_cold_caches() {
    use rand::{Rng, SeedableRng};
    use traceur::{Body, Button, Role, Shape};

    // More parts than a query tells apart, and more triangles than a patch holds.
    let rubble = (0..90).map(f64::from).fold(Level::floor(), |level, at| {
        let corner = v(0.13 * (at % 10.0), 0.0, 0.13 * (at / 10.0).floor());
        level.block(corner.into(), (corner + v(0.1, 0.02 + 0.002 * at, 0.1)).into())
    });
    let level =
        rubble.sheet(30, 30, |x, z| v(-1.5 * x, 0.05 * libm::sin(9.0 * x + 7.0 * z), 1.5 * z));
    matrix!(build in BUILDS, hertz in [30.0, 120.0] => {
        let random = &mut rand_pcg::Pcg64::seed_from_u64(hertz as u64);
        let mut warm = Throng::new(&level, build, hertz);
        for (at, shape) in (0..6).map(f64::from).zip(SHAPES.into_iter().cycle()) {
            warm.join(shaped(Tuning::default(), shape, 0.0), v(at - 2.5, 0.0, -1.0), idle());
        }
        let movers = [Role::Solid, Role::Solid, Role::Sensor].map(|role| {
            let mut body = Body::at([0.0, 0.2, 3.0]);
            body.role = role;
            warm.world.add(Shape::cuboid([1.0, 0.4, 0.7]).unwrap(), body).unwrap()
        });
        for tick in 0..400 {
            for (number, id) in (1..).map(f64::from).zip(movers) {
                // They stop now and then, and so pass between the moving and the lasting.
                let time = f64::from(tick / 100 * 60 + (tick % 100).min(60)) / 40.0 + 2.0 * number;
                let pose = Pose::at([2.0 * libm::sin(time), 0.2, 2.0 * libm::cos(time)]).rotated([0.0, 30.0 * time, 0.0]);
                if tick == 0 { warm.world.teleport(id, pose) } else { warm.world.move_to(id, pose) }.unwrap();
            }
            for person in &mut warm.people {
                if random.random_bool(0.05) {
                    let goal = v(random.random_range(-2.0..2.0), 0.0, random.random_range(-1.0..2.0));
                    person.input = Input::toward((goal - person.state.position()).with_y(0.0) * f64::from(random.random_range(0..3)));
                    person.input.buttons.set(Button::Jump, random.random_bool(0.1));
                }
            }
            let mut cold = warm.people.clone();
            cold.iter_mut().for_each(|person| person.cache = Cache::new());
            Crowd::new().tick(&mut cold, &warm.world, warm.dt).unwrap();
            warm.crowd.tick(&mut warm.people, &warm.world, warm.dt).unwrap();
            warm.world.end_tick();
            for (warm, cold) in warm.people.iter().zip(&cold) {
                assert_eq!((&warm.state, warm.report()), (&cold.state, cold.report()), "tick {tick}");
            }
        }
    });
}
