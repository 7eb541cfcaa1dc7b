//! States that the first release saved. The lab's `version-1` has one for each mode; these add the moves
//! that share a mode, and all that a move remembers once it is over.
#![cfg(feature = "serde")]

use traceur::*;

/// A game's own move, as the first release had one written.
struct Dash;

impl Move for Dash {
    fn id(&self) -> MoveId {
        MoveId::custom::<7>()
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(Button::Custom(7)) {
            motor.begin(self.id(), &motor.forward()).unwrap();
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let way = motor.memory::<glam::DVec3>() * motor.dt();
        motor.walk(way * 9.0);
        if motor.completes(0.3) {
            motor.end();
            motor.cool_down(self.id(), 1.0);
        }
    }
}

type Story = (&'static str, [f64; 3], &'static [(u32, [f64; 3], &'static [Button])]);

/// Each is saved at its end, with a move under way or with something that a move remembers.
const STORIES: [Story; 9] = {
    use Button::*;
    const EAST: [f64; 3] = [1.0, 0.0, 0.0];
    const NONE: [f64; 3] = [0.0; 3];
    [
        ("spin", [0.0, 9.0, 0.0], &[(5, NONE, &[]), (5, NONE, &[Spin])]),
        ("spun", [0.0, 9.0, 0.0], &[(5, NONE, &[]), (40, NONE, &[Spin])]),
        ("grapple", [15.0, 4.0, 0.0], &[(10, EAST, &[Grapple])]),
        ("custom", [0.0, 0.0, 0.0], &[(5, EAST, &[Custom(7)])]),
        ("cooling", [0.0, 0.0, 0.0], &[(30, EAST, &[Custom(7)])]),
        ("ran", [14.0, 0.0, 0.0], &[(70, EAST, &[Sprint]), (5, NONE, &[Jump])]),
        ("touched", [19.6, 3.0, 0.0], &[(2, NONE, &[Jump]), (12, EAST, &[])]),
        ("released", [-10.0, 4.0, 0.0], &[(10, NONE, &[Grab]), (10, NONE, &[])]),
        ("reaching", [19.6, 10.2, 0.0], &[(12, EAST, &[]), (20, NONE, &[]), (5, NONE, &[Jump])]),
    ]
};

/// A floor, a wall 12 m high from x = 20 on, and a rope at x = -10.
fn world() -> SimpleWorld {
    let mut world = SimpleWorld::new();
    world.add(Shape::cuboid([80.0, 1.0, 80.0]).unwrap(), Body::at([0.0, -0.5, 0.0])).unwrap();
    world.add(Shape::cuboid([4.0, 12.0, 40.0]).unwrap(), Body::at([22.0, 6.0, 0.0])).unwrap();
    world.add_rope([-10.0, 10.0, 0.0], 7.0, 1).unwrap();
    world
}

fn play((_, start, steps): Story) -> Character {
    // The first release's default.
    let mut tuning = Tuning::default();
    tuning.wall_run.from_ground = true;
    let (world, controller) = (world(), Controller::new(tuning).unwrap().with_move(Dash).unwrap());
    let mut hero = Character::new(&controller, start);
    for &(ticks, movement, buttons) in steps {
        hero.input = Input::toward(movement);
        hero.input.buttons = buttons.iter().copied().collect();
        assert!((0..ticks).all(|_| hero.tick(&world, 1.0 / 60.0).is_ok()));
    }
    hero
}

#[test]
fn each_opens_as_the_state_that_its_story_gives_today() {
    for story in STORIES {
        let path = format!("{}/tests/version-1/{}.state", env!("CARGO_MANIFEST_DIR"), story.0);
        let bytes = std::fs::read(path).unwrap();
        assert_eq!(bytes[4..6], [1, 0]);
        let (mut hero, world) = (play(story), world());
        let mut loaded =
            Character::from_state(&hero.controller, State::from_bytes(&bytes).unwrap());
        if ["ran", "reaching"].contains(&story.0) {
            // Their paths have changed since, so what they remember is told by what it leads to.
            assert!(loaded.state.position().distance(hero.state.position()) < 0.1, "{}", story.0);
            let [loaded, played] = [loaded, hero].map(|mut it| {
                it.input = Input::default();
                assert!((0..15).all(|_| it.tick(&world, 1.0 / 60.0).is_ok()));
                let run = it.probe_move(MoveId::WALL_RUN, &world).unwrap().result.unwrap_err();
                assert!((0..60).all(|_| it.tick(&world, 1.0 / 60.0).is_ok()));
                (run.reason, it.state.mode())
            });
            assert_eq!(loaded, played, "{}", story.0);
            assert!(matches!(loaded, (Reason::NothingAhead, _) | (_, Mode::Hang)), "{loaded:?}");
            continue;
        }
        // The size is compared last, and version 1 has none until it is ticked.
        assert_eq!(loaded.state.first_difference(&hero.state), Some("size"), "{}", story.0);
        for character in [&mut hero, &mut loaded] {
            character.input =
                Input::toward([1.0, 0.0, 0.0]).holding(Button::Spin).holding(Button::Grab);
            assert!((0..60).all(|_| character.tick(&world, 1.0 / 60.0).is_ok()));
        }
        assert_eq!(loaded.state, hero.state, "{}", story.0);
    }
}
