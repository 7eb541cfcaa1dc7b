//! A game's own rules, which run within the tick.

use std::any::{TypeId, type_name};
use std::fmt;
use std::sync::Arc;

use traceur_names::{MoveId, Refusal};

use crate::error::Error;
use crate::memory::Memory;
use crate::motor::Motor;
use crate::state::game_bytes;

/// One of a game's rules. It runs within the tick, so it is predicted and rolled back with the rest.
/// See `Controller::with_rule`.
///
/// Like a move, it keeps nothing that changes in `self`, and reads nothing that changes but through the
/// motor. An error from it fails the tick, which then changes nothing.
///
/// ```
/// use traceur::{Error, Event, GameRule, Motor};
///
/// traceur::memory! {
///     #[derive(Default)]
///     struct Hero { wounds: u32 }
/// }
///
/// struct HardLandings;
///
/// impl GameRule for HardLandings {
///     type State = Hero;
///
///     fn after(&self, motor: &mut Motor<'_>, hero: &mut Hero) -> Result<(), Error> {
///         if motor.events().iter().any(|it| matches!(it, Event::Landed { height: 4.0.., .. })) {
///             hero.wounds += 1;
///             motor.stun(1.0)?;
///         }
///         Ok(())
///     }
/// }
///
/// let controller = traceur::Controller::default().with_rule(HardLandings)?;
/// # Ok::<(), Error>(())
/// ```
pub trait GameRule: Send + Sync + 'static {
    /// The game's value for each character: up to 96 bytes, which start as its default. All of a
    /// controller's rules have the same type here, or `()`. [`State::game`](crate::State::game) reads it.
    type State: Memory + Default;

    /// Runs on each tick, once the character has ridden what it stands on, and before any move.
    fn before(&self, _motor: &mut Motor<'_>, _game: &mut Self::State) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a move may start. It is asked whenever one might, so often more than once in a tick. To
    /// end one that is under way, call [`Motor::interrupt`] from the other two.
    fn allows(&self, _motor: &Motor<'_>, _game: &Self::State, _id: MoveId) -> Result<(), Refusal> {
        Ok(())
    }

    /// Runs on each tick once the character has moved, and sees the tick's [events](Motor::events).
    fn after(&self, _motor: &mut Motor<'_>, _game: &mut Self::State) -> Result<(), Error> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Moment {
    Before,
    After,
}

/// A rule, whatever the type of its state.
trait AnyRule: Send + Sync {
    fn run(&self, motor: &mut Motor<'_>, moment: Moment) -> Result<(), Error>;
    fn permit(&self, motor: &Motor<'_>, id: MoveId) -> Result<(), Refusal>;
}

impl<R: GameRule> AnyRule for R {
    fn run(&self, motor: &mut Motor<'_>, moment: Moment) -> Result<(), Error> {
        let mut game: R::State = motor.state.game();
        let given = game_bytes(&game);
        match moment {
            Moment::Before => self.before(motor, &mut game)?,
            Moment::After => self.after(motor, &mut game)?,
        }
        // A move that the rule has interrupted may have set it meanwhile.
        if game_bytes(&game) != given {
            motor.state.set_game(&game);
        }
        Ok(())
    }

    fn permit(&self, motor: &Motor<'_>, id: MoveId) -> Result<(), Refusal> {
        self.allows(motor, &motor.state.game(), id)
    }
}

/// A game's rules in their order, as a `Controller` holds them.
#[derive(Clone, Default)]
pub struct Game {
    rules: Vec<Arc<dyn AnyRule>>,
    /// The type of their state, and its name.
    state: Option<(TypeId, &'static str)>,
}

impl Game {
    /// These rules, and then one more.
    pub fn with<R: GameRule>(&self, rule: R) -> Result<Self, Error> {
        let own = (R::State::SIZE > 0).then(|| (TypeId::of::<R::State>(), type_name::<R::State>()));
        if let Some(((_, known), (_, own))) = self.state.zip(own).filter(|(a, b)| a.0 != b.0) {
            let why = format!("a rule has the state `{own}`, but an earlier one has `{known}`");
            return Err(Error::Invalid(why.into()));
        }
        let mut rules = self.rules.clone();
        rules.push(Arc::new(rule));
        Ok(Self { rules, state: self.state.or(own) })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("rules", &self.rules.len()).finish()
    }
}

impl Motor<'_> {
    #[cold]
    pub(crate) fn rules_before(&mut self) {
        self.open_meters();
        self.run_rules(Moment::Before);
    }

    #[cold]
    pub(crate) fn rules_after(&mut self) {
        self.run_meters();
        self.run_rules(Moment::After);
    }

    fn run_rules(&mut self, moment: Moment) {
        for rule in &self.rules.game.rules {
            if let Err(error) = rule.run(self, moment) {
                self.failure.get_or_insert(error.into());
            }
        }
    }

    /// What the meters and the rules say to a move's start.
    #[cold]
    pub(super) fn rules_permit(&self, id: MoveId) -> Result<(), Refusal> {
        self.meters_permit(id)?;
        // A rule may itself ask whether a move is available.
        if self.is_vetting.replace(true) {
            return Ok(());
        }
        let verdict = self.rules.game.rules.iter().try_for_each(|rule| rule.permit(self, id));
        self.is_vetting.set(false);
        verdict
    }
}
