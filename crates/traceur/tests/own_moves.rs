//! A game's move has all that a built-in one has. Names hold for the process, so each test has its own ids.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use traceur::glam::DVec3;
use traceur::*;

const DT: f64 = 1.0 / 60.0;
const GO: Button = Button::Custom(31);

type Code = Box<dyn Fn(&mut Motor<'_>) + Send + Sync>;

/// Begins while `GO` is held, and then stays where it is.
struct Test {
    id: MoveId,
    spec: Spec,
    try_start: Code,
    tick: Code,
    interrupts: bool,
    yields: Option<bool>,
}

impl Test {
    fn new(id: MoveId) -> Self {
        let try_start: Code = Box::new(move |motor| {
            if motor.holds(GO) {
                motor.begin(id, &7_u32).ok();
            }
        });
        let (spec, tick) = (Spec::default(), Box::new(|_: &mut Motor<'_>| {}));
        Self { id, spec, try_start, tick, interrupts: false, yields: None }
    }

    fn with(id: MoveId, spec: Spec) -> Self {
        Self { spec, ..Self::new(id) }
    }
}

impl Move for Test {
    fn id(&self) -> MoveId {
        self.id
    }

    fn spec(&self) -> Spec {
        self.spec.clone()
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        (self.try_start)(motor);
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        (self.tick)(motor);
    }

    fn can_interrupt(&self, _active: MoveId) -> bool {
        self.interrupts
    }

    fn yields_to(&self, _other: MoveId) -> Option<bool> {
        self.yields
    }

    fn interrupted(&self, motor: &mut Motor<'_>, why: Interruption) {
        let code = match why {
            Interruption::By(other) => other.number().into(),
            Interruption::Because(reason) => 100 + reason as u32,
            _ => unreachable!(),
        };
        motor.signal(self.id, code, motor.memory::<u32>().into());
        if self.id == own(5) {
            motor.signal(self.id, 1, motor.airtime::<u16>().into());
        }
        // It must not be told twice.
        motor.interrupt(Reason::Busy);
    }
}

fn own(number: u8) -> MoveId {
    MoveSet::OWN.iter().nth(number.into()).unwrap()
}

/// A floor, and a block 1.5 m high from x = 1 on.
fn world() -> SimpleWorld {
    let mut world = SimpleWorld::new();
    world.add(Shape::cuboid([40.0, 1.0, 40.0]).unwrap(), Body::at([0.0, -0.5, 0.0])).unwrap();
    world.add(Shape::cuboid([4.0, 1.5, 4.0]).unwrap(), Body::at([3.0, 0.75, 0.0])).unwrap();
    world
}

fn controller(moves: impl IntoIterator<Item = Test>) -> Controller {
    moves.into_iter().fold(Controller::default(), |all, own| all.with_move(own).unwrap())
}

fn going(controller: &Controller) -> Character {
    let mut hero = Character::new(controller, [0.5, 0.0, 0.0]);
    hero.input = Input::toward(DVec3::X).holding(GO);
    hero
}

fn play(hero: &mut Character, ticks: u32) -> Vec<Event> {
    let world = world();
    (0..ticks).flat_map(|_| hero.tick(&world, DT).unwrap().events().to_vec()).collect()
}

fn signals(events: &[Event]) -> Vec<(u32, f64)> {
    let signal = |event: &Event| match *event {
        Event::Custom { code, value, .. } => Some((code, value)),
        _ => None,
    };
    events.iter().filter_map(signal).collect()
}

#[test]
fn remembering_in_try_start_leaves_the_move_under_way_alone() {
    let mut meddler = Test::new(own(0));
    meddler.interrupts = true;
    meddler.try_start = Box::new(|motor| {
        assert_eq!(motor.memory::<[u64; 14]>(), [0; 14]);
        motor.remember(&[u64::MAX; 14]);
    });
    let [with, without] = [controller([meddler]), controller([])].map(|controller| {
        let mut hero = going(&controller);
        hero.input = hero.input.holding(Button::Jump);
        (play(&mut hero, 90), hero.state)
    });
    assert_eq!(with, without);
    assert_eq!(with.1.traversals(), 1);
}

#[test]
fn a_memory_of_the_wrong_type_fails_the_tick_and_changes_nothing() {
    let mut forger = Test::new(own(0));
    forger.try_start = Box::new(|motor| assert!(motor.begin(MoveId::MANTLE, &1.0_f64).is_err()));
    let mut misreader = Test::with(own(0), Spec::default().memory::<u32>());
    misreader.tick = Box::new(|motor| assert_eq!(motor.memory::<f64>(), 0.0));
    let mut undeclared = Test::new(own(0));
    undeclared.tick = Box::new(|motor| motor.change_airtime(|it: &mut f64| *it = 1.0));
    for faulty in [forger, misreader, undeclared] {
        let mut hero = going(&controller([faulty]));
        let before = hero.state;
        assert_eq!(hero.tick(&world(), DT).err(), Some(Error::Undeclared(own(0), "f64")));
        assert_eq!(hero.state, before);
    }
}

#[test]
fn the_tuning_switches_a_games_move_off_only_when_asked() {
    let both = controller([Test::new(own(0)), Test::new(own(40))]);
    for (moves, off, started) in [
        (MoveSet::ALL, MoveSet::NONE, Some(own(40))),
        (MoveSet::NONE, MoveSet::NONE, Some(own(40))),
        (MoveId::VAULT.into(), MoveSet::NONE, Some(own(40))),
        (MoveSet::ALL.without(own(40)), MoveSet::NONE, Some(own(0))),
        ([MoveId::VAULT, own(0)].into(), MoveSet::NONE, Some(own(0))),
        (MoveSet::NONE, own(40).into(), Some(own(0))),
        (MoveSet::ALL, MoveSet::OWN, None),
    ] {
        let mut tuning = Tuning::default();
        (tuning.moves, tuning.off) = (moves, off);
        let mut hero = going(&both.with_tuning(tuning).unwrap());
        play(&mut hero, 1);
        assert_eq!(hero.state.active_move(), started, "{moves:?} less {off:?}");
    }
}

#[test]
fn a_move_takes_the_place_that_it_asks_for() {
    let (spec, id) = (Spec::default, own(0));
    for (spec, winner) in [
        (spec(), id),
        (spec().before(MoveId::VAULT), id),
        (spec().after(MoveId::VAULT), MoveId::MANTLE),
        (spec().last(), MoveId::MANTLE),
    ] {
        let mut hero = going(&controller([Test::with(id, spec)]));
        hero.input = hero.input.holding(Button::Jump);
        play(&mut hero, 1);
        assert_eq!(hero.state.active_move(), Some(winner));
    }
}

#[test]
fn the_move_under_way_has_the_last_word_and_is_told_once() {
    for interrupts in [false, true] {
        for yields in [None, Some(false), Some(true)] {
            let first = Test { yields, ..Test::new(own(0)) };
            let second = Test { interrupts, ..Test::with(own(1), Spec::default().last()) };
            let mut hero = going(&controller([first, second]));
            let told = signals(&play(&mut hero, 2));
            let gives_way = yields.unwrap_or(interrupts);
            assert_eq!(hero.state.active_move(), Some(own(gives_way.into())));
            assert_eq!(told, Vec::from_iter(gives_way.then_some((own(1).number().into(), 7.0))));
        }
    }
    for reason in [Reason::Knocked, Reason::Teleported, Reason::Disabled] {
        let mut hero = going(&controller([Test::new(own(0))]));
        play(&mut hero, 1);
        hero.input = Input::default();
        match reason {
            Reason::Knocked => hero.state.knock_back(DVec3::Y),
            Reason::Teleported => hero.state.teleport(DVec3::ZERO),
            _ => hero.state.disable(own(0), 1.0),
        }
        .unwrap();
        assert_eq!(signals(&play(&mut hero, 2)), [(100 + reason as u32, 7.0)]);
    }
}

#[test]
fn a_move_ends_in_a_mantle_that_the_tuning_leaves_out() {
    let mut giver = Test::new(own(0));
    giver.tick = Box::new(|motor| {
        let too_low = moves::top_out(motor, DVec3::X, 0.5, 1.0).unwrap_err();
        assert_eq!((too_low.reason, motor.memory::<u32>()), (Reason::TooTall, 7));
        moves::top_out(motor, DVec3::X, 0.5, 2.0).unwrap();
        motor.remember(&0_u32);
    });
    let mut tuning = Tuning::default();
    tuning.moves = MoveSet::NONE;
    let mut hero = going(&controller([giver]).with_tuning(tuning).unwrap());
    assert_eq!(signals(&play(&mut hero, 1)), []);
    hero.input = Input::default();
    play(&mut hero, 90);
    assert!(hero.state.is_grounded() && hero.state.position().y > 1.5);
}

#[test]
fn there_is_room_for_64_moves_with_a_cooldown_each_and_32_buttons() {
    let moves = MoveSet::OWN.iter().map(|id| Test {
        tick: Box::new(move |motor| {
            motor.end();
            motor.cool_down(id, 10.0 + f64::from(id.number()));
        }),
        ..Test::new(id)
    });
    let mut hero = going(&controller(moves));
    assert_eq!(hero.controller.rules().moves().count() + 5, MoveId::COUNT);
    let started =
        play(&mut hero, 60).into_iter().filter(|it| matches!(it, Event::MoveStarted { .. }));
    assert_eq!(started.count(), 44);
    hero.state = State::from_bytes(&hero.state.to_bytes()).unwrap();
    for id in MoveSet::OWN.iter() {
        let left = hero.probe_move(id, &world()).unwrap().result.unwrap_err().measured;
        let waited = f64::from(60 - (63 - id.number())) * DT;
        assert!((left + waited - 10.0 - f64::from(id.number())).abs() < 1e-3, "{id}: {left}");
    }
    let buttons: Buttons = (0..32).map(Button::Custom).collect();
    assert!(buttons.iter().eq((0..32).map(Button::Custom)));
}

const HOVER: MoveId = MoveId::custom::<20>();

dials! {
    struct HoverDials in "hover" for HOVER {
        /// How high.
        height: f64 = 1.0, 0.0..=5.0, "m";
    }
}

#[test]
fn names_and_dials_are_a_moves_own() {
    let spec = || Spec::named("hover").dials::<HoverDials>().button(Button::Custom(20), "lift");
    let mut hover = Test::with(HOVER, spec());
    hover.tick = Box::new(|motor| motor.signal(HOVER, 0, motor.dials::<HoverDials>().height));
    let (with, mut tuning) = (controller([hover]), Tuning::default());
    tuning.set("hover.height", 2.5).unwrap();
    assert!(matches!(tuning.set("hover.height", 6.0), Err(Error::OutOfRange { max: 5.0, .. })));
    let mut hero = going(&with.with_tuning(tuning).unwrap());
    let events = play(&mut hero, 1);
    assert_eq!(signals(&events), [(0, 2.5)]);
    assert_eq!(events[0].to_string(), "hover: started at 0.0 m/s");
    assert_eq!(hero.state.mode().name(), "hover");
    assert_eq!(
        hero.controller.dials().last().map(|it| (it.name, it.value)),
        Some(("hover.height", 2.5))
    );
    assert_eq!(["hover", "custom_20"].map(MoveId::from_name), [Some(HOVER); 2]);
    assert_eq!(Button::from_name("lift"), Some(Button::Custom(20)));
    tuning.set("hover.height", 1.0).unwrap();
    assert_eq!(tuning, Tuning::default());

    for (id, spec, why) in [
        (HOVER, Spec::named("float"), "which is `hover`'s"),
        (own(21), Spec::named("hover"), "is taken"),
        (own(21), Spec::named("vault"), "is taken"),
        (own(21), Spec::named("air"), "is taken"),
        (own(21), Spec::named("custom_3"), "is taken"),
        (own(21), Spec::named("Zip line"), "a to z"),
        (
            own(21),
            Spec::default().asked_when([When::Dial("hover.hieght")]),
            "no move has that dial",
        ),
        (own(21), Spec::named("other").dials::<HoverDials>(), "`in` its name"),
        (own(21), Spec::default().button(Button::Custom(32), "far"), "the last is 31"),
        (own(21), Spec::default().after(own(22)), "add that first"),
        (own(21), Spec::default().airtime::<[u64; 14]>(), "of 159 bytes"),
    ] {
        let error = Controller::default().with_move(Test::with(id, spec)).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn dials_that_a_spec_leaves_out_fail_the_tick() {
    let mut forgetful = Test::new(HOVER);
    forgetful.tick = Box::new(|motor| assert_eq!(motor.dials::<HoverDials>().height, 1.0));
    let error = going(&controller([forgetful])).tick(&world(), DT).unwrap_err();
    assert!(matches!(error, Error::Undeclared(HOVER, kind) if kind.ends_with("HoverDials")));
}

#[test]
fn an_airtime_memory_outlasts_its_move_and_a_save_but_not_a_landing() {
    let mut counter = Test::with(own(0), Spec::default().airtime::<u16>());
    counter.try_start = Box::new(|motor| {
        motor.signal(own(0), 0, motor.airtime::<u16>().into());
        motor.change_airtime(|ticks: &mut u16| *ticks += 1);
    });
    let mut hero = Character::new(&controller([counter]), [-5.0, 1.0, 0.0]);
    play(&mut hero, 10);
    hero.state = State::from_bytes(&hero.state.to_bytes()).unwrap();
    let counts = signals(&play(&mut hero, 30));
    assert_eq!((counts[0].1, counts[5].1, counts[29].1), (10.0, 15.0, 0.0));
}

#[test]
fn a_teleport_wipes_an_airtime_memory_only_after_the_move_is_told() {
    let mut flier = Test::with(own(5), Spec::default().airtime::<u16>());
    flier.tick = Box::new(|motor| {
        motor.change_airtime(|ticks: &mut u16| *ticks += 1);
        motor.signal(own(5), 2, motor.airtime::<u16>().into());
    });
    let mut hero = going(&controller([flier]));
    hero.state = State::new([0.0, 9.0, 0.0]);
    play(&mut hero, 3);
    hero.state.teleport([0.0, 20.0, 0.0]).unwrap();
    assert_eq!(signals(&play(&mut hero, 1))[1..], [(1, 3.0), (2, 1.0)]);
}

#[test]
fn a_games_move_can_take_the_place_of_walking() {
    let mut skate = Test::with(own(0), Spec::default().fallback_on_ground());
    skate.tick = Box::new(|motor| motor.walk(DVec3::Z * motor.dt()));
    let mut hero = going(&controller([skate]));
    play(&mut hero, 60);
    assert!(hero.state.position().abs_diff_eq(DVec3::new(0.5, SKIN, 1.0), 1e-6));
    assert_eq!((hero.state.mode(), hero.state.active_move()), (Mode::Ground, None));
}

#[test]
fn a_character_with_a_games_move_rests_unless_that_reads_what_is_far() {
    for reads_far in [false, true] {
        let (mut world, asked) = (world(), Arc::new(AtomicU32::new(0)));
        let lever = world.add(Shape::sphere(1.0).unwrap(), Body::at([500.0, 0.0, 0.0])).unwrap();
        world.teleport(lever, Pose::at([500.0, 1.0, 0.0])).unwrap();
        let (mut watcher, count) = (Test::new(own(0)), asked.clone());
        watcher.try_start = Box::new(move |motor| {
            count.fetch_add(1, Ordering::Relaxed);
            if reads_far && motor.space().body(lever).is_some_and(|it| it.pose.position.y > 1.0) {
                motor.begin(own(0), &()).unwrap();
            }
        });
        let mut hero = Character::new(&controller([watcher]), [-5.0, 0.0, 0.0]);
        assert!((0..100).all(|_| hero.tick(&world, DT).is_ok()));
        assert_eq!(asked.load(Ordering::Relaxed) < 10, !reads_far);
        world.teleport(lever, Pose::at([500.0, 2.0, 0.0])).unwrap();
        hero.tick(&world, DT).unwrap();
        assert_eq!(hero.state.active_move().is_some(), reads_far);
    }
}

/// The compiler keeps the moves to the kernel's public items. This keeps the kernel from their names.
#[test]
fn the_kernel_names_no_move() {
    let mut names = Vec::from(["wall_run", "vault", "mantle", "grapple"].map(String::from));
    for id in MoveId::built_in().chain([MoveId::WALK, MoveId::FALL]) {
        names.push(format!("MoveId::{}", id.name().to_uppercase()));
        names.extend(MoveSet::ALL.contains(id).then(|| format!("Mode::{:?}", Mode::of(id))));
    }
    names.retain(|name| name != "Mode::Air" && name != "Mode::Ground");
    let mut paths =
        vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../traceur-kernel/src")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(names.iter().find(|&name| text.contains(name)), None, "in {path:?}");
        }
    }
}

#[test]
fn a_move_is_asked_only_when_its_spec_says() {
    // In a walk of 30 ticks with `GO` held from the tenth on.
    let cases = [
        (vec![], 30),
        (vec![When::Pressed], 1),
        (vec![When::Held(GO)], 20),
        (vec![When::Held(Button::Crouch), When::Pressed], 1),
        (vec![When::Airborne, When::JumpWaits], 0),
        (vec![When::Dial("climb.always")], 0),
        (vec![When::Dial("vault.arc")], 30),
    ];
    for (when, times) in cases {
        let mut counter = Test::with(own(0), Spec::default().asked_when(when.clone()));
        counter.try_start = Box::new(|motor| motor.signal(own(0), 0, 0.0));
        let mut hero = Character::new(&controller([counter]), [-5.0, 0.0, 0.0]);
        play(&mut hero, 10);
        hero.input = Input::toward(DVec3::Z);
        let mut events = play(&mut hero, 10);
        hero.input = hero.input.holding(GO);
        events.extend(play(&mut hero, 20));
        assert_eq!(signals(&events).len(), times, "{when:?}");
    }
}
