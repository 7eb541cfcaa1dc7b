use anyhow::Result;
use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{Character, Controller, Mode, MoveSet, SimpleWorld, State, Tuning};

use super::{HEIGHT, MAX_SLOPE, Mover, Outcome, RADIUS, STEP};
use crate::level::Level;

/// The fastest that any test asks for, in m/s.
const TOP_SPEED: f64 = 8.0;

pub struct Traceur {
    world: SimpleWorld,
    characters: Vec<Character>,
}

impl Traceur {
    pub fn new(level: &Level, count: usize, moves: MoveSet, shape: BodyShape) -> Result<Self> {
        let mut tuning = Tuning::default();
        (tuning.moves, tuning.body.shape) = (moves, shape);
        (tuning.body.radius, tuning.body.height) = (RADIUS, HEIGHT);
        (tuning.step.max_height, tuning.walk.max_slope) = (STEP, MAX_SLOPE);
        tuning.walk.speed = TOP_SPEED;
        // The peers take the velocity they are given at once.
        (tuning.walk.acceleration, tuning.jump.air_acceleration) = (1e6, 1e6);
        let controller = Controller::new(tuning)?;
        let characters = (0..count).map(|_| Character::new(&controller, DVec3::ZERO)).collect();
        Ok(Self { world: level.world()?, characters })
    }
}

impl Mover for Traceur {
    fn place(&mut self, index: usize, feet: DVec3) {
        self.characters[index].state = State::new(feet);
    }

    fn tick(&mut self, velocities: &[DVec3], dt: f64, outcomes: &mut [Outcome]) {
        for ((character, velocity), outcome) in
            self.characters.iter_mut().zip(velocities).zip(outcomes)
        {
            character.input.movement = velocity / TOP_SPEED;
            character.tick(&self.world, dt).expect("the input is in range");
            let state = &character.state;
            *outcome = Outcome { feet: state.position(), grounded: state.mode() == Mode::Ground };
        }
    }
}
