//! A character with all that it needs in one place.

use crate::{BodyId, Cache, Controller, Error, Input, Report, State, World};

/// A state with its controller, input and cache: the simplest way to keep a character, and what a
/// [`Crowd`](crate::Crowd) ticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Character {
    /// Its name among the characters of a crowd, where each needs its own.
    pub id: BodyId,
    /// Its dials and moves.
    pub controller: Controller,
    /// Where it is and what it is doing.
    pub state: State,
    /// What it is asked to do on the coming ticks.
    pub input: Input,
    /// Its working memory.
    pub cache: Cache,
}

impl Character {
    /// An idle character with its lowest point at `position`, and the id 0.
    pub fn new(controller: &Controller, position: impl Into<glam::DVec3>) -> Self {
        let state = State::new(position);
        Self {
            id: BodyId(0),
            controller: controller.clone(),
            state,
            input: Input::default(),
            cache: Cache::new(),
        }
    }

    /// Moves it through one tick on its own. See [`Controller::tick`].
    #[inline]
    pub fn tick(&mut self, world: &dyn World, dt: f64) -> Result<&Report, Error> {
        self.controller.tick(&mut self.state, &self.input, world, &mut self.cache, dt)
    }

    /// What happened during its last tick.
    pub fn report(&self) -> &Report {
        self.cache.report()
    }
}
