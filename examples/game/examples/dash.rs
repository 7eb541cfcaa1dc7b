//! A move of a game's own: `cargo run --example dash`.

use traceur::{Button, Character, Controller, Input, Motor, Move, MoveId};
use traceur_level::Stage;

const DASH: MoveId = MoveId::custom::<0>();
const DASH_BUTTON: Button = Button::Custom(0);

struct Dash;

traceur::memory! {
    struct Progress {
        metres_left: f64,
    }
}

impl Move for Dash {
    fn id(&self) -> MoveId {
        DASH
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(DASH_BUTTON)
            && let Err(refusal) = motor.begin(DASH, &Progress { metres_left: 1.5 })
        {
            motor.refuse(DASH, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Progress { metres_left } = motor.memory();
        let metres = metres_left.min(15.0 * motor.dt());
        motor.fly(motor.state().facing() * metres);
        motor.remember(&Progress { metres_left: metres_left - metres });
        if metres == metres_left {
            motor.end();
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stage = Stage::open("yard.gltf")?;
    let start = stage.start().ok_or("the level has no node named `start`")?;
    let mut hero = Character::new(&Controller::default().with_move(Dash)?, start);

    hero.input = Input::default().holding(DASH_BUTTON);
    for _ in 0..30 {
        hero.tick(&stage, 1.0 / 60.0)?;
    }
    assert!((hero.state.position().distance(start) - 1.5).abs() < 0.05);
    Ok(())
}
