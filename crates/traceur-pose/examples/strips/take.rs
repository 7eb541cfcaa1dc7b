//! Plays a scene's first character, with a mannequin on it.

use traceur::glam::DVec3;
use traceur::{BodyId, Character, Input, State};
use traceur_level::{Scene, ScriptStep, Stage};
use traceur_pose::{Figure, Mannequin};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HERO: BodyId = BodyId(u64::MAX - 1);

pub(crate) struct Take {
    pub stage: Stage,
    pub dt: f64,
    mannequin: Mannequin,
}

impl Take {
    pub(crate) fn new(scene: &Scene, position: DVec3, facing: Option<DVec3>) -> Result<Self> {
        let (mut stage, mut hero) =
            (Stage::new(scene)?, Character::new(&scene.controller()?, position));
        hero.state.face(facing.unwrap_or(DVec3::X))?;
        stage.host_mut().characters.insert(HERO, hero)?;
        Ok(Self { stage, dt: scene.tick_rate.recip(), mannequin: Mannequin::new(&scene.tuning)? })
    }

    /// Calls `watch` after each tick of the scene's first script, of which it takes the movement, the look and the buttons.
    pub(crate) fn play(scene: &Scene, mut watch: impl FnMut(&mut Self, Figure)) -> Result<()> {
        let character = scene.characters.first().ok_or("the scene has no character")?;
        let mut take = Self::new(scene, character.position, character.facing)?;
        for (step, ticks) in character.timed_steps(scene.tick_rate) {
            for _ in 0..ticks {
                let figure = take.tick(input(step))?;
                watch(&mut take, figure);
            }
        }
        Ok(())
    }

    pub(crate) fn tick(&mut self, input: Input) -> Result<Figure> {
        self.stage.set_tick(self.stage.last_tick() + 1)?;
        self.stage.host_mut().characters[HERO].input = input;
        self.stage.host_mut().step(self.dt)?;
        Ok(self.mannequin.update(&self.stage.host().characters[HERO], &self.stage, self.dt)?)
    }

    pub(crate) fn hero(&self) -> &Character {
        &self.stage.host().characters[HERO]
    }

    pub(crate) fn state(&self) -> &State {
        &self.hero().state
    }

    pub(crate) fn time(&self) -> f64 {
        self.stage.last_tick() as f64 * self.dt
    }
}

fn input(step: &ScriptStep) -> Input {
    let mut input = Input::toward(step.movement);
    (input.look, input.buttons) = (step.look.unwrap_or_default(), step.hold);
    input
}
