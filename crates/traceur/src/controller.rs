//! A kind of character: its dials and its moves.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::DVec3;
use traceur_kernel::tuning::{BodyTuning, Dial};
use traceur_kernel::{
    Aabb, Activity, BodyId, Button, Buttons, Cache, Error, Game, GameRule, Input, MAX_COORDINATE,
    Motor, Move, MoveId, MoveSet, Report, Rules, Shape, State, StepVerdict, Sweep, Verdict, World,
};

use crate::family::{Family, Kind};
use crate::moves::grips::{GripField, fit_all};
use crate::moves::traverse::{self, VaultVerdict};
use crate::tuning::{Tuning, built_in_moves, declare};

/// The furthest that grips and free places are looked for, in metres.
const FURTHEST: f64 = 50.0;

/// A kind of character: checked dials, and the moves it knows. One serves any number of characters,
/// and clones are cheap. Those made from one another share their memory wherever their dials are equal.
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
pub struct Controller(Arc<Kind>);

impl Default for Controller {
    fn default() -> Self {
        static DEFAULT: LazyLock<Controller> = LazyLock::new(|| {
            let family = Family::new(built_in_moves(), Game::default());
            Controller(family.kind(&Tuning::default()).expect("the defaults are in range"))
        });
        DEFAULT.clone()
    }
}

impl Controller {
    /// A controller with these dials and the built-in moves.
    pub fn new(tuning: Tuning) -> Result<Self, Error> {
        Self::default().with_tuning(tuning)
    }

    /// This controller's moves and rules with another tuning. States carry over from one to the other, on
    /// any tick. A larger body waits for room: see [`State::size`].
    pub fn with_tuning(&self, tuning: Tuning) -> Result<Self, Error> {
        self.0.family.kind(&tuning).map(Self)
    }

    /// This controller with a game's own move, placed among the others as its [`Move::spec`] says.
    /// From then on, files can use the names of the move, its buttons and its dials.
    pub fn with_move(&self, own: impl Move + 'static) -> Result<Self, Error> {
        let (id, mut moves) = (own.id(), self.0.family.moves.clone());
        moves.push(Arc::new(own));
        let at_defaults = Rules::new(self.0.tuning.basics(), MoveSet::NONE, &moves, &|_| None)?;
        declare(id, &at_defaults.dials(id))?;
        Family::new(moves, self.0.family.game.clone()).kind(&self.0.tuning).map(Self)
    }

    /// This controller with one of a game's rules, which runs after those that it has.
    pub fn with_rule(&self, rule: impl GameRule) -> Result<Self, Error> {
        let Family { moves, game, .. } = &*self.0.family;
        Family::new(moves.clone(), game.with(rule)?).kind(&self.0.tuning).map(Self)
    }

    /// Whether the two are one in memory.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The dials.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.0.tuning
    }

    /// The dials as a character in this state has them: see [`Tuning::as_modified`].
    pub fn tuning_for(&self, state: &State) -> Cow<'_, Tuning> {
        let tuning = &self.0.tuning;
        let is_plain = !state.is_modified()
            && state.size().is_none_or(|size| size.over(&tuning.body) == tuning.body);
        if is_plain { Cow::Borrowed(tuning) } else { Cow::Owned(tuning.as_modified(state)) }
    }

    /// The `body` dials alone as a character in this state has them, which is quicker. They have the size
    /// to draw it and hit it by.
    #[inline]
    pub fn body_of(&self, state: &State) -> BodyTuning {
        let body = &self.0.tuning.body;
        if state.is_modified() {
            return state.modified(body);
        }
        state.size().map_or(*body, |size| size.over(body))
    }

    /// Every dial with its value, range, unit and description: the built-in ones, and then those of its
    /// own moves. [`Tuning::set`] sets any of them.
    pub fn dials(&self) -> Vec<Dial> {
        let own = MoveSet::OWN.iter().flat_map(|id| self.0.rules.dials(id));
        self.0.tuning.dials().into_iter().chain(own).collect()
    }

    /// The built-in buttons, and those that its own moves declare.
    pub fn buttons(&self) -> Buttons {
        let own = self.0.rules.moves().flat_map(|id| self.0.rules.buttons(id));
        Button::BUILT_IN.iter().copied().chain(own).collect()
    }

    /// Its moves in their order, with their buttons and dials.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// Moves a character through one tick of `dt` seconds (0.0001 to 1).
    ///
    /// The next state depends on the dials, the state, the input, the world and `dt`, and on nothing
    /// else. After an error the state is as it was.
    #[inline]
    pub fn tick<'c>(
        &self,
        state: &mut State,
        input: &Input,
        world: &dyn World,
        cache: &'c mut Cache,
        dt: f64,
    ) -> Result<&'c Report, Error> {
        self.0.rules.tick(state, input, world, cache, dt)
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
        self.0.rules.sweeps(state, input, world, dt)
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
        self.0.rules.probe(state, input, world, cache, probe)
    }

    /// Whether what lies ahead, in the direction held or else faced, would be stepped onto.
    pub fn probe_step(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<StepVerdict, Error> {
        let reach = self.0.tuning.vault.reach;
        self.probe(state, input, world, cache, |motor| motor.step_verdict(motor.forward() * reach))
    }

    /// What a jump press would do about the obstacle ahead, in the direction held or else faced.
    pub fn probe_vault(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<VaultVerdict, Error> {
        self.probe(state, input, world, cache, traverse::probe)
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
        self.probe(state, input, world, cache, |motor| motor.verdict(id))?
    }

    /// What an animator needs to know of the move under way, if there is one.
    pub fn activity(
        &self,
        state: &State,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Option<Activity>, Error> {
        if state.active_move().is_none() {
            return Ok(None);
        }
        self.probe(state, &Input::default(), world, cache, |motor| motor.activity())
    }

    /// The same for a move that goes on beside that one, such as carrying: the one that has the hands.
    pub fn side_activity(
        &self,
        state: &State,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Result<Option<Activity>, Error> {
        if state.side_moves().next().is_none() {
            return Ok(None);
        }
        self.probe(state, &Input::default(), world, cache, |motor| motor.side_activity())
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
            fit_all(motor, body, pose, shape.bounds())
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
        Error::check("within", within, 0.0, FURTHEST)?;
        let near = Aabb::around([state.position()]).grown(within);
        self.probe(state, &Input::default(), world, cache, |motor| {
            let mut shapes = motor.space().gripped(near).to_vec();
            shapes.sort_by_key(|&(body, part, _)| (body, part));
            let fit = |(body, _, bounds): (BodyId, u32, Aabb)| {
                let pose = world.body(body)?.pose;
                let is_near = bounds.transformed(&pose).intersects(&near);
                is_near.then(|| fit_all(motor, body, pose, bounds))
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
        Error::check_vector("near", near, MAX_COORDINATE)?;
        Error::check("within", within, 0.0, FURTHEST)?;
        self.probe(&State::new(near), &Input::default(), world, cache, |motor| {
            motor.free_place(within)
        })
    }
}

/// Two are equal if they have the same dials and the very same moves and rules.
impl PartialEq for Controller {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.family, &other.0.family) && self.0.tuning == other.0.tuning
    }
}

impl fmt::Debug for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Controller").field(&self.0.tuning).field(&self.0.rules).finish()
    }
}
