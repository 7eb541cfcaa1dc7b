//! A character takes a step, then vaults a crate: `cargo run --example first_steps`.

use traceur::{Body, Button, Character, Controller, Error, Input, Shape, SimpleWorld};

fn main() -> Result<(), Error> {
    let mut world = SimpleWorld::new();
    world.add(Shape::cuboid([40.0, 1.0, 40.0])?, Body::at([0.0, -0.5, 0.0]))?;
    world.add(Shape::cuboid([2.0, 0.3, 4.0])?, Body::at([3.0, 0.15, 0.0]))?;
    world.add(Shape::cuboid([0.6, 0.8, 4.0])?, Body::at([7.0, 0.4, 0.0]))?;

    let mut hero = Character::new(&Controller::default(), [0.0, 0.0, 0.0]);
    for tick in 1..=180 {
        hero.input = Input::toward([1.0, 0.0, 0.0]);

        // The probe that the tick uses says what a jump press would do.
        let verdict = hero.probe_vault(&world)?;
        if verdict.result.is_ok() {
            println!("{verdict}");
            hero.input = hero.input.holding(Button::Jump);
        }

        hero.tick(&world, 1.0 / 60.0)?;
        for event in hero.report().events() {
            println!("tick {tick}, at x = {:.2}: {event}", hero.state.position().x);
        }
    }
    println!("ended at {:.2}, in mode {}", hero.state.position(), hero.state.mode());
    Ok(())
}
