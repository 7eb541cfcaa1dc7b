//! A game's own move, from public items alone: a dash that survives a save in its middle.

use traceur::glam::DVec3;
use traceur::{
    Body, Button, Character, Controller, Error, Input, Motor, Move, MoveId, Shape, SimpleWorld,
};

const DASH: MoveId = MoveId::custom::<0>();
const DASH_BUTTON: Button = Button::Custom(0);

/// The dials. What changes during a dash is its memory, and rides in the state.
struct Dash {
    speed: f64,
    duration: f64,
    cooldown: f64,
}

impl Move for Dash {
    fn id(&self) -> MoveId {
        DASH
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(DASH_BUTTON)
            && let Err(refusal) = motor.begin(DASH, &motor.forward())
        {
            motor.refuse(DASH, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let direction: DVec3 = motor.memory();
        motor.set_velocity(direction * self.speed);
        // On the ground this takes steps and slopes; in the air it slides along what it meets.
        motor.walk(direction * self.speed * motor.dt());
        if motor.completes(self.duration) {
            motor.set_velocity(direction * motor.tuning().walk.speed);
            motor.end();
            motor.cool_down(DASH, self.cooldown);
        }
    }
}

fn main() -> Result<(), Error> {
    let mut world = SimpleWorld::new();
    world.add(Shape::cuboid([40.0, 1.0, 40.0])?, Body::at([0.0, -0.5, 0.0]))?;
    let dash = Dash { speed: 20.0, duration: 0.25, cooldown: 1.0 };
    let controller = Controller::default().with_move(dash)?;
    let play = |character: &mut Character, ticks: u32| {
        (0..ticks).try_for_each(|_| character.tick(&world, 1.0 / 60.0).map(drop))
    };

    let mut hero = Character::new(&controller, [0.0, 0.0, 0.0]);
    hero.input = Input::toward(DVec3::X).holding(DASH_BUTTON);
    play(&mut hero, 6)?;
    assert_eq!(hero.state.active_move(), Some(DASH));

    let mut restored = Character::from_state(&controller, hero.state);
    restored.input = hero.input;
    play(&mut hero, 9)?;
    play(&mut restored, 9)?;
    assert_eq!((restored.state, hero.state.active_move()), (hero.state, None));
    println!("dashed {:.2} m, and so did the copy saved in mid-dash", hero.state.position().x);
    Ok(())
}

#[test]
fn a_dash_survives_a_save_in_its_middle() -> Result<(), Error> {
    main()
}
