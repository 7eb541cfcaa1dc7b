//! The moves, and the order in which they are tried.

mod climb;
mod grips;
mod hang;
mod holding;
mod jump;
mod ladder;
mod ledge;
mod locomotion;
mod momentum;
mod readout;
mod slide;
mod slope;
mod spin;
mod swim;
mod swing;
mod traverse;
mod wall;
mod wall_run;

use std::sync::Arc;

pub(crate) use self::grips::fit_all as fit_grips;
pub use self::grips::{Grip, GripField};
pub(crate) use self::jump::{expire_jump, note_jump};
use self::locomotion::locomote;
pub(crate) use self::locomotion::{look, steer};
pub use self::readout::{Activity, Target, Verdict};
pub(crate) use self::traverse::probe as probe_vault;
pub use self::traverse::{VaultPlan, VaultVerdict};
pub(crate) use self::wall_run::reach as wall_run_reach;
use crate::{Motor, MoveId, MoveSet, Reason, Refusal};

/// The most moves that can hand one tick on to another without moving the body.
const MAX_HANDOVERS: usize = 3;

/// Something that a character does in place of walking or falling. The built-in moves implement
/// it, and so can a game's own: see [`Controller::with_move`](crate::Controller::with_move).
///
/// A move keeps nothing that changes in `self`. Its memory rides in the state
/// ([`Motor::remember`]), so that a save or a rollback in the middle of it just works.
///
/// ```
/// use traceur::{Button, Controller, Motor, Move, MoveId};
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
    /// Its name among the moves.
    fn id(&self) -> MoveId;

    /// Calls [`Motor::begin`] if the move should start now. Asked on every tick on which no move
    /// is under way, until one starts.
    fn try_start(&self, motor: &mut Motor<'_>);

    /// Moves the character for one tick, from the tick on which it starts until it calls
    /// [`Motor::end`] or begins another move.
    fn tick(&self, motor: &mut Motor<'_>);

    /// Whether [`Self::try_start`] is asked during another move too. A spin gives way to any.
    fn can_interrupt(&self, active: MoveId) -> bool {
        active == MoveId::SPIN
    }

    /// What the move would use if it were asked for now, or why it would not start. See
    /// [`Controller::probe_move`](crate::Controller::probe_move).
    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        Ok(Target::underfoot(motor))
    }

    /// Describes the move while it is under way. See
    /// [`Controller::activity`](crate::Controller::activity).
    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        Activity::new(self.id().name(), motor)
    }
}

/// The built-in moves. Where several could start, the first does.
pub(crate) fn built_in() -> Vec<Arc<dyn Move>> {
    vec![
        Arc::new(swing::Grapple),
        Arc::new(swing::Swing),
        Arc::new(ladder::Ladder),
        Arc::new(swim::Swim),
        Arc::new(traverse::Vault),
        Arc::new(traverse::Mantle),
        Arc::new(wall_run::WallRun),
        Arc::new(grips::Grips),
        Arc::new(climb::Climb),
        Arc::new(hang::Hang),
        Arc::new(slide::Slide),
        Arc::new(spin::Spin),
    ]
}

/// Lets a move start, and runs the one under way; with none, the character walks or falls.
#[inline]
pub(crate) fn act(motor: &mut Motor<'_>, moves: &[Arc<dyn Move>]) {
    if motor.state.active.is_some_and(|id| !motor.is_on(id)) {
        motor.interrupt(Reason::Disabled);
    }
    if motor.state.thrown {
        momentum::recover(motor);
    }
    if motor.tuning.moves != MoveSet::NONE {
        start_one(motor, moves);
    }
    let corners = motor.report.path.len();
    for _ in 0..MAX_HANDOVERS {
        let Some(id) = motor.state.active else { return locomote(motor) };
        match moves.iter().find(|known| known.id() == id) {
            Some(active) => active.tick(motor),
            None => motor.interrupt(Reason::Disabled),
        }
        if motor.state.active == Some(id) {
            motor.state.elapsed += motor.dt;
            return;
        }
        if motor.report.path.len() > corners {
            return;
        }
    }
}

fn start_one(motor: &mut Motor<'_>, moves: &[Arc<dyn Move>]) {
    let before = motor.state.active;
    for candidate in moves {
        let id = candidate.id();
        if motor.tuning.moves.contains(id)
            && before.is_none_or(|active| active != id && candidate.can_interrupt(active))
        {
            candidate.try_start(motor);
            if motor.state.active != before {
                return;
            }
        }
    }
}
