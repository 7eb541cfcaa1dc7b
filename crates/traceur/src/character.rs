//! A character with all that it needs in one place.

use std::borrow::Cow;

use traceur_kernel::math::heading;
use traceur_kernel::tuning::BodyTuning;
use traceur_kernel::{
    Activity, BodyId, Cache, Error, Input, Lent, Member, MoveId, Outline, Report, State,
    StepVerdict, Verdict, Volume, World,
};

use crate::controller::Controller;
use crate::moves::traverse::VaultVerdict;
use crate::tuning::{Tuning, dial};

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
        Self::from_state(controller, State::new(position))
    }

    /// An idle character that carries on from a state, such as a saved one, with the id 0.
    pub fn from_state(controller: &Controller, state: State) -> Self {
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
        self.lend().fetch_next(size_of::<Self>());
        self.controller.tick(&mut self.state, &self.input, world, &mut self.cache, dt)
    }

    /// Sets one dial for this character alone, from the next tick on. It is a modifier under the dial's
    /// name, so it is saved and predicted with the state, and [`State::remove`] undoes it.
    pub fn set_dial(&mut self, name: &str, value: f64) -> Result<(), Error> {
        self.state.modify(name, dial(name)?.set_to(value)?)
    }

    /// The dials as it has them now: see [`Controller::tuning_for`].
    pub fn tuning(&self) -> Cow<'_, Tuning> {
        self.controller.tuning_for(&self.state)
    }

    /// Its `body` dials as it has them now, with its size.
    #[inline]
    pub fn body(&self) -> BodyTuning {
        self.controller.body_of(&self.state)
    }

    /// Its body where it stands, without its skin, for sweeps and overlaps.
    pub fn volume(&self) -> Volume {
        let (state, body) = (&self.state, self.body());
        // Until its first tick a state has no height, and its facing need not be level.
        let height = if state.height() > 0.0 { state.height() } else { body.height };
        let facing =
            heading(state.front(), state.up()).unwrap_or(state.up().any_orthonormal_vector());
        Outline::of(&body).standing(state.position(), state.up(), facing, height)
    }

    /// What happened during its last tick.
    pub fn report(&self) -> &Report {
        self.cache.report()
    }

    /// Why its last tick in a crowd left it as it was, if it did.
    pub fn fault(&self) -> Option<&Error> {
        self.cache.fault()
    }

    /// See [`Controller::probe_step`].
    pub fn probe_step(&mut self, world: &dyn World) -> Result<StepVerdict, Error> {
        self.controller.probe_step(&self.state, &self.input, world, &mut self.cache)
    }

    /// See [`Controller::probe_vault`].
    pub fn probe_vault(&mut self, world: &dyn World) -> Result<VaultVerdict, Error> {
        self.controller.probe_vault(&self.state, &self.input, world, &mut self.cache)
    }

    /// See [`Controller::probe_move`].
    pub fn probe_move(&mut self, id: MoveId, world: &dyn World) -> Result<Verdict, Error> {
        self.controller.probe_move(id, &self.state, &self.input, world, &mut self.cache)
    }

    /// See [`Controller::side_activity`].
    pub fn side_activity(&mut self, world: &dyn World) -> Result<Option<Activity>, Error> {
        self.controller.side_activity(&self.state, world, &mut self.cache)
    }

    /// See [`Controller::activity`].
    pub fn activity(&mut self, world: &dyn World) -> Result<Option<Activity>, Error> {
        self.controller.activity(&self.state, world, &mut self.cache)
    }
}

impl Member for Character {
    #[inline]
    fn lend(&mut self) -> Lent<'_> {
        let Self { id, controller, state, input, cache } = self;
        Lent { id: *id, rules: controller.rules(), input, state, cache }
    }
}
