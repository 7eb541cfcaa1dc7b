//! What a move is, and how one comes to have the character.

mod game;
mod in_force;
mod meter;
mod readout;
mod rules;
mod schedule;
mod side;
mod spec;
mod storage;
mod when;

use traceur_names::{MoveId, Reason, Refusal};

pub use self::game::{Game, GameRule};
pub use self::meter::Meter;
pub use self::readout::{Activity, Target, Verdict};
use self::rules::Entry;
pub use self::rules::Rules;
pub(crate) use self::schedule::Caller;
pub use self::spec::Spec;
pub use self::when::When;
use crate::motor::Motor;
use crate::probes::Window;

/// What cuts a move short. See [`Move::interrupted`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// Another move, which is about to start.
    By(MoveId),
    /// A knock, a teleport, a body that is gone, or whatever else the `interrupted` event says.
    Because(Reason),
}

/// Something that a character does. Walking, falling and the other built-in moves implement it just as a
/// game's own do: see `Controller::with_move`.
///
/// A move keeps nothing that changes in `self`. Its memory rides in the state
/// ([`Motor::remember`]), so that a save or a rollback in the middle of it just works.
///
/// ```
/// use traceur::{Button, Controller, Motor, Move, MoveId, Spec};
///
/// const POUND: MoveId = MoveId::custom::<0>();
///
/// traceur::memory! {
///     struct Plunge { fallen: f64 }
/// }
///
/// /// Drops straight down, and bounces.
/// struct Pound;
///
/// impl Move for Pound {
///     fn id(&self) -> MoveId {
///         POUND
///     }
///
///     fn spec(&self) -> Spec {
///         Spec::named("pound").button(Button::Custom(0), "pound").memory::<Plunge>()
///     }
///
///     fn try_start(&self, motor: &mut Motor<'_>) {
///         if motor.pressed(Button::Custom(0))
///             && let Err(refusal) = motor.begin(POUND, &Plunge { fallen: 0.0 })
///         {
///             motor.refuse(POUND, refusal);
///         }
///     }
///
///     fn tick(&self, motor: &mut Motor<'_>) {
///         let (up, way) = (motor.state().up(), 20.0 * motor.dt());
///         let fallen = motor.memory::<Plunge>().fallen + way;
///         motor.remember(&Plunge { fallen });
///         if motor.travel(up * -way).is_some() {
///             motor.signal(POUND, 0, fallen);
///             motor.launch(up * 5.0);
///             motor.end();
///         }
///     }
/// }
///
/// let controller = Controller::default().with_move(Pound)?;
/// # use traceur::{Body, Character, Input, Shape, SimpleWorld};
/// # let mut world = SimpleWorld::new();
/// # world.add(Shape::cuboid([9.0, 1.0, 9.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// # for (height, ticks) in [(0.0, 1), (2.0, 6)] {
/// #     let mut hero = Character::new(&controller, [0.0, height, 0.0]);
/// #     hero.input = Input::default().holding(Button::Custom(0));
/// #     for _ in 0..ticks + 6 { hero.tick(&world, 1.0 / 60.0)?; }
/// #     assert!(hero.state.position().y > 0.3 && hero.state.velocity().y > 3.0);
/// # }
/// # Ok::<(), traceur::Error>(())
/// ```
pub trait Move: Send + Sync {
    /// Its number among the moves.
    fn id(&self) -> MoveId;

    /// Its name, dials, buttons, memory and priority. By default it is called `custom_N`, and is asked
    /// to start before all the others.
    fn spec(&self) -> Spec {
        Spec::default()
    }

    /// Calls [`Motor::begin`] if the move should start now. Asked on every tick on which no move
    /// is under way, or one that it may interrupt, until one starts. [`Spec::asked_when`] narrows that.
    fn try_start(&self, motor: &mut Motor<'_>);

    /// Moves the character for one tick, from the tick on which it starts until it calls
    /// [`Motor::end`] or hands over.
    fn tick(&self, motor: &mut Motor<'_>);

    /// Whether [`Self::try_start`] is asked during another move, if that one leaves it open.
    fn can_interrupt(&self, _active: MoveId) -> bool {
        false
    }

    /// Whether another move is asked to start during this one. `None` leaves it to the other's
    /// [`Self::can_interrupt`].
    fn yields_to(&self, _other: MoveId) -> Option<bool> {
        None
    }

    /// Called just before the move is cut short, while it still has its memory. It is not called
    /// when the move ends itself with [`Motor::end`] or hands over.
    fn interrupted(&self, _motor: &mut Motor<'_>, _why: Interruption) {}

    /// Begins the move on what lies within the window, because another has called
    /// [`Motor::hand_over`]. By default it starts only if [`Self::try_start`] would.
    fn take_over(&self, motor: &mut Motor<'_>, _window: Window) -> Result<(), Refusal> {
        motor.available(self.id())?;
        self.try_start(motor);
        if motor.state().active_move() == Some(self.id()) {
            return Ok(());
        }
        self.probe(motor).and(Err(Reason::NothingAhead.into()))
    }

    /// Called on each tick on which its [airtime memory](Motor::airtime) is not all zero, whatever
    /// move is under way, before any is asked to start.
    fn age(&self, _motor: &mut Motor<'_>) {}

    /// Called while it is a [side move](Motor::keep_side), before any move is asked to start.
    fn lead(&self, _motor: &mut Motor<'_>) {}

    /// Called while it is a side move, once the body has been moved.
    fn follow(&self, _motor: &mut Motor<'_>) {}

    /// What the move would use if it were asked for now, or why it would not start. See `Controller::probe_move`.
    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        Ok(Target::underfoot(motor))
    }

    /// Describes the move while it is under way. See `Controller::activity`.
    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        Activity::new(self.id().name(), motor)
    }
}
