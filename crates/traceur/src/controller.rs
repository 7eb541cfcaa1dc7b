//! A kind of character: its dials and its moves.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use crate::error::{Error, MAX_COORDINATE, check, check_vector};
use crate::moves::{built_in, fit_grips, probe_vault};
use crate::rules::Rules;
use crate::tick::{Neighbours, Tick};
use crate::{
    Aabb, Activity, BodyId, Cache, GripField, Input, Motor, Move, MoveId, Report, Shape, State,
    StepVerdict, Sweep, Tuning, VaultVerdict, Verdict, World,
};

/// The tick length that probes are run with, in seconds.
const PROBE_TICK: f64 = 1.0 / 60.0;

/// A kind of character: checked dials, and the moves it knows. One serves any number of characters,
/// and clones are cheap.
///
/// ```
/// use traceur::{Cache, Controller, Input, SimpleWorld, State, Tuning};
///
/// let mut tuning = Tuning::default();
/// tuning.walk.speed = 3.0;
/// let controller = Controller::new(tuning)?;
///
/// let (world, mut cache) = (SimpleWorld::new(), Cache::new());
/// let before = State::new([0.0, 10.0, 0.0]);
/// let (mut state, mut again) = (before, before);
/// controller.tick(&mut state, &Input::default(), &world, &mut cache, 0.1)?;
/// controller.tick(&mut again, &Input::default(), &world, &mut cache, 0.1)?;
/// assert!(state.position().y < 10.0 && state == again, "a rollback is a copy");
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone)]
pub struct Controller(pub(crate) Arc<Rules>);

impl Default for Controller {
    fn default() -> Self {
        Self::of(Tuning::default(), built_in())
    }
}

impl Controller {
    fn of(tuning: Tuning, moves: Vec<Arc<dyn Move>>) -> Self {
        Self(Arc::new(Rules::new(tuning, moves)))
    }

    /// A controller with these dials and the built-in moves.
    pub fn new(tuning: Tuning) -> Result<Self, Error> {
        Self::default().with_tuning(tuning)
    }

    /// This controller's moves with other dials. States carry over from one to the other.
    pub fn with_tuning(&self, tuning: Tuning) -> Result<Self, Error> {
        tuning.validate()?;
        Ok(Self::of(tuning, self.0.moves.clone()))
    }

    /// This controller with a game's own move, which is tried before all the moves it has.
    pub fn with_move(&self, own: impl Move + 'static) -> Result<Self, Error> {
        if self.0.moves.iter().any(|known| known.id() == own.id()) {
            return Err(Error::DuplicateMove(own.id()));
        }
        let own: Arc<dyn Move> = Arc::new(own);
        Ok(Self::of(self.0.tuning, [own].into_iter().chain(self.0.moves.iter().cloned()).collect()))
    }

    /// The dials.
    pub fn tuning(&self) -> &Tuning {
        &self.0.tuning
    }

    /// Moves a character through one tick of `dt` seconds (0.0001 to 1).
    ///
    /// The next state depends on the dials, the state, the input, the world and `dt`, and on nothing
    /// else. After an error the state is as it was.
    pub fn tick<'c>(
        &self,
        state: &mut State,
        input: &Input,
        world: &dyn World,
        cache: &'c mut Cache,
        dt: f64,
    ) -> Result<&'c Report, Error> {
        Tick { rules: &self.0, input, world, dt }.run(state, cache, &Neighbours::NONE)?;
        Ok(&cache.report)
    }

    /// Every sweep and ray that such a tick makes, in order, for drawing. It plays the tick on a copy
    /// with an empty cache, so it costs many times a tick.
    pub fn sweeps(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        dt: f64,
    ) -> Result<Vec<Sweep>, Error> {
        let mut cache = Cache::new();
        cache.near.log = Some(Vec::new());
        self.tick(&mut { *state }, input, world, &mut cache, dt)?;
        Ok(cache.near.log.unwrap_or_default())
    }

    /// Runs a probe, such as that of a game's own move, on a copy of the state.
    pub fn probe<T>(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
        probe: impl FnOnce(&mut Motor<'_>) -> T,
    ) -> Result<T, Error> {
        Tick { rules: &self.0, input, world, dt: PROBE_TICK }.probe(state, cache, probe)
    }

    /// Whether what lies ahead, in the direction held or else faced, would be stepped onto.
    pub fn probe_step(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<StepVerdict, Error> {
        self.probe(state, input, world, cache, |motor| motor.step_verdict(motor.forward()))
    }

    /// What a jump press would do about the obstacle ahead, in the direction held or else faced.
    pub fn probe_vault(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<VaultVerdict, Error> {
        self.probe(state, input, world, cache, probe_vault)
    }

    /// Whether a move could start now if it were asked for, by the probe that the tick uses.
    pub fn probe_move(
        &self,
        id: MoveId,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Verdict, Error> {
        let known = self.0.moves.iter().find(|known| known.id() == id);
        let known = known.ok_or(Error::UnknownMove(id))?;
        self.probe(state, input, world, cache, |motor| Verdict {
            id,
            result: motor.available(id).and_then(|()| known.probe(motor)),
        })
    }

    /// What an animator needs to know of the move under way, if there is one.
    pub fn activity(
        &self,
        state: &State,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Option<Activity>, Error> {
        let active = self.0.moves.iter().find(|known| Some(known.id()) == state.active);
        let Some(active) = active else { return Ok(None) };
        self.probe(state, &Input::default(), world, cache, |motor| Some(active.activity(motor)))
    }

    /// Every node of the grip field of a body's shape, as the tick fits them: to the world as it is now.
    pub fn grips(
        &self,
        body: BodyId,
        shape: &Shape,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<GripField, Error> {
        let pose = world.body(body).ok_or(Error::NoSuchBody(body))?.pose;
        let state = State::new(pose.to_world(shape.bounds().center()));
        self.probe(&state, &Input::default(), world, cache, |motor| {
            fit_grips(motor, body, pose, shape.bounds())
        })
    }

    /// The grip fields of the shapes within `within` metres (up to 50) of a character, for drawing.
    pub fn grips_near(
        &self,
        state: &State,
        within: f64,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Vec<GripField>, Error> {
        check("within", within, 0.0, 50.0)?;
        let near = Aabb::around([state.position()]).grown(within);
        self.probe(state, &Input::default(), world, cache, |motor| {
            motor.space.cover(near);
            let mut shapes = motor.space.near.gripped().to_vec();
            shapes.sort_by_key(|&(body, part, _)| (body, part));
            let fit = |(body, _, bounds): (BodyId, u32, Aabb)| {
                let pose = world.body(body)?.pose;
                let is_near = bounds.transformed(&pose).intersects(&near);
                is_near.then(|| fit_grips(motor, body, pose, bounds))
            };
            shapes.into_iter().filter_map(fit).collect()
        })
    }

    /// The nearest place to `near`, no further than `within` (up to 50 m), where the lowest point
    /// of a standing body can be put. Pockets that the body only just fits may be missed.
    pub fn free_place(
        &self,
        near: impl Into<DVec3>,
        within: f64,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Option<DVec3>, Error> {
        let near = near.into();
        check_vector("near", near, MAX_COORDINATE)?;
        check("within", within, 0.0, 50.0)?;
        self.probe(&State::new(near), &Input::default(), world, cache, |motor| {
            motor.free_place(within)
        })
    }
}

impl fmt::Debug for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.0.moves.iter().map(|known| known.id()).collect();
        f.debug_struct("Controller").field("tuning", &self.0.tuning).field("moves", &moves).finish()
    }
}
