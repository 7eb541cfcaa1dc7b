//! The moves, and the order in which they are tried.

mod jump;
mod locomotion;
mod traverse;

use std::sync::Arc;

pub(crate) use self::jump::{expire_jump, note_jump};
pub(crate) use self::locomotion::locomote;
pub(crate) use self::traverse::probe as probe_vault;
pub use self::traverse::{VaultPlan, VaultVerdict};
use crate::{Motor, MoveId};

/// Something that a character does in place of walking or falling. The built-in moves implement
/// it, and so can a game's own: see [`Controller::with_move`](crate::Controller::with_move).
///
/// A move keeps nothing that changes in `self`. Its memory rides in the state
/// ([`Motor::remember`]), so that a save or a rollback in the middle of it just works.
pub trait Move: Send + Sync {
    /// Its name among the moves.
    fn id(&self) -> MoveId;

    /// Calls [`Motor::begin`] if the move should start now. Asked on every tick on which no move
    /// is under way, until one starts.
    fn try_start(&self, motor: &mut Motor<'_>);

    /// Moves the character for one tick, from the tick on which it starts until it calls
    /// [`Motor::end`] or begins another move.
    fn tick(&self, motor: &mut Motor<'_>);

    /// Whether [`Self::try_start`] is asked during another move too.
    fn can_interrupt(&self, _active: MoveId) -> bool {
        false
    }
}

/// The built-in moves. Where several could start, the first does.
pub(crate) fn built_in() -> Vec<Arc<dyn Move>> {
    vec![Arc::new(traverse::Vault), Arc::new(traverse::Mantle)]
}
