use anyhow::Result;
use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{
    Body, BodyId, Button, Character, Controller, Crowd, Mode, Motor, Move, MoveId, MoveSet, Shape,
    SimpleWorld, State, Tuning,
};

use super::{HEIGHT, JUMP_HEIGHT, MAX_SLOPE, Mover, Outcome, RADIUS, STEP};
use crate::level::{Block, Level};
use crate::orders::Order;

/// The fastest that any test asks for, in m/s.
const TOP_SPEED: f64 = 8.0;

/// A game's own move, which is asked on every tick: a roll out of a long fall.
struct Roll;

impl Move for Roll {
    fn id(&self) -> MoveId {
        MoveId::custom::<0>()
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        /// In m/s.
        const HARD_LANDING: f64 = 7.0;
        if motor.velocity().dot(motor.up()) < -HARD_LANDING
            && motor.drop_to_stand(motor.position(), STEP).is_some()
        {
            _ = motor.begin(self.id(), &());
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        motor.fly(motor.velocity() * motor.dt());
        if motor.completes(0.1) {
            motor.end();
        }
    }
}

pub struct Traceur {
    world: SimpleWorld,
    props: Vec<BodyId>,
    /// In a game.
    crowd: Option<Crowd>,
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
        if level.game.is_on() {
            // The peers' jump is one parabola.
            let jump = &mut tuning.jump;
            (jump.height, jump.fall_gravity, jump.release_keep, jump.air_jumps) =
                (JUMP_HEIGHT, 1.0, 1.0, 0);
        }
        let mut controller = Controller::new(tuning)?;
        if level.game.is_on() && moves == MoveSet::ALL {
            controller = controller.with_move(Roll)?;
        }
        let mut characters = vec![Character::new(&controller, DVec3::ZERO); count];
        characters.iter_mut().zip(0..).for_each(|(character, id)| character.id = BodyId(id));
        let (mut world, mut props) = (level.world()?, Vec::new());
        for prop in level.game.props_at(0.0) {
            props.push(world.add(Shape::cuboid(prop.size)?, Body::new(prop.pose()))?);
        }
        Ok(Self { world, props, crowd: level.game.is_on().then(Crowd::new), characters })
    }
}

fn give(character: &mut Character, order: &Order) {
    character.input.movement = order.velocity / TOP_SPEED;
    character.input.buttons.set(Button::Jump, order.jump);
}

fn outcome_of(Character { state, .. }: &Character) -> Outcome {
    Outcome {
        feet: state.position(),
        grounded: state.mode() == Mode::Ground,
        sensed: !state.sensors().is_empty(),
    }
}

impl Mover for Traceur {
    fn place(&mut self, index: usize, feet: DVec3) {
        self.characters[index].state = State::new(feet);
    }

    fn tick(&mut self, orders: &[Order], props: &[Block], dt: f64, outcomes: &mut [Outcome]) {
        let Some(crowd) = &mut self.crowd else {
            for ((character, order), outcome) in
                self.characters.iter_mut().zip(orders).zip(outcomes)
            {
                give(character, order);
                character.tick(&self.world, dt).expect("the input is in range");
                *outcome = outcome_of(character);
            }
            return;
        };
        for (&id, prop) in self.props.iter().zip(props) {
            self.world.move_to(id, prop.pose()).expect("the prop is in the world");
        }
        self.characters
            .iter_mut()
            .zip(orders)
            .for_each(|(character, order)| give(character, order));
        crowd.tick(&mut self.characters, &self.world, dt).expect("the input is in range");
        self.world.end_tick();
        outcomes
            .iter_mut()
            .zip(&self.characters)
            .for_each(|(outcome, it)| *outcome = outcome_of(it));
    }
}
