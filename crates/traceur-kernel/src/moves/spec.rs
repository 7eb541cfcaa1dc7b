//! What a move says of itself once, when a controller is made.

use std::any::TypeId;
use std::sync::Arc;

use traceur_names::{Button, MoveId};

use super::When;
use crate::memory::Memory;
use crate::tuning::{Dial, Dials, Group, Listed};

/// Where a move stands among those that are asked to start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Place {
    #[default]
    First,
    Last,
    Before(MoveId),
    After(MoveId),
    /// It is never started, and runs when no move is under way: on the ground, or in the air.
    Fallback {
        grounded: bool,
    },
}

/// A move's name, dials, buttons, memory and priority. See [`Move::spec`](crate::Move::spec).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Spec {
    pub(super) name: Option<&'static str>,
    pub(super) buttons: Vec<(Button, &'static str)>,
    /// The move that they are declared for, and their defaults.
    pub(super) dials: Option<(Option<MoveId>, Arc<dyn Group>)>,
    pub(super) memory: Option<TypeId>,
    pub(super) airtime: Option<(TypeId, usize)>,
    pub(super) place: Place,
    pub(super) is_way_out: bool,
    pub(super) keeps_throw: bool,
    pub(super) is_passive: bool,
    pub(super) resizes: bool,
    pub(super) asked_when: Vec<When>,
    pub(super) needs_hands: bool,
    pub(super) fills_hands: bool,
    pub(super) boost: Option<&'static str>,
}

impl Spec {
    /// A move with this name in events, traces, files and HUDs: up to 32 of `a` to `z`, `0` to `9` and `_`.
    /// An id keeps its name for as long as the process runs.
    pub fn named(name: &'static str) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    /// It reads this button, which has this name in scenes. The soak and `reach` press it.
    pub fn button(mut self, button: Button, name: &'static str) -> Self {
        self.buttons.push((button, name));
        self
    }

    /// It has these dials, which [`Motor::dials`](crate::Motor::dials) reads.
    pub fn dials<D: Dials>(self) -> Self {
        Self { dials: Some((D::MOVE, Arc::new(*D::DEFAULT))), ..self }
    }

    /// It has these dials, which are made at run time. [`Motor::listed_dials`](crate::Motor::listed_dials) reads them.
    pub fn listed_dials(self, id: MoveId, dials: Vec<Dial>) -> Self {
        Self { dials: Some((Some(id), Arc::new(Listed(dials)))), ..self }
    }

    /// Its memory is a `T`. A tick in which it is read or written as anything else fails.
    pub fn memory<T: Memory>(self) -> Self {
        Self { memory: Some(TypeId::of::<T>()), ..self }
    }

    /// It also keeps a `T` when it is not under way, until the character next stands on or holds
    /// something: see [`Motor::airtime`](crate::Motor::airtime). No other move may use that type.
    pub fn airtime<T: Memory>(self) -> Self {
        Self { airtime: Some((TypeId::of::<T>(), T::SIZE)), ..self }
    }

    /// It is asked to start just before another move. By default it is asked before all that the
    /// controller has.
    pub fn before(self, other: MoveId) -> Self {
        Self { place: Place::Before(other), ..self }
    }

    /// It is asked to start just after another move.
    pub fn after(self, other: MoveId) -> Self {
        Self { place: Place::After(other), ..self }
    }

    /// It is asked to start after all that the controller has.
    pub fn last(self) -> Self {
        Self { place: Place::Last, ..self }
    }

    /// It is what a character on the ground does when no move is under way, in place of any other
    /// that is. It is never started or switched off, and has no memory but its airtime's.
    pub fn fallback_on_ground(self) -> Self {
        Self { place: Place::Fallback { grounded: true }, ..self }
    }

    /// The same for a character in the air.
    pub fn fallback_in_air(self) -> Self {
        Self { place: Place::Fallback { grounded: false }, ..self }
    }

    /// Other moves can [hand over](crate::Motor::hand_over) to it even if the tuning leaves it out,
    /// since they would have no other way out.
    pub fn way_out(self) -> Self {
        Self { is_way_out: true, ..self }
    }

    /// It does not catch a character that was [thrown](crate::State::is_thrown).
    pub fn keeps_throw(self) -> Self {
        Self { keeps_throw: true, ..self }
    }

    /// It needs no effort, as floating does not: it starts and goes on during a stun.
    pub fn passive(self) -> Self {
        Self { is_passive: true, ..self }
    }

    /// The body may change its [size](crate::State::size) during it. Otherwise that waits for its end.
    pub fn resizes(self) -> Self {
        Self { resizes: true, ..self }
    }

    /// It is asked to start only on a tick on which one of these holds, and so costs nothing on the others.
    pub fn asked_when(self, any: impl IntoIterator<Item = When>) -> Self {
        Self { asked_when: any.into_iter().collect(), ..self }
    }

    /// It is refused while something is [in the hands](crate::State::in_hands), and to a body that is [long](crate::Outline::is_long).
    pub fn needs_hands(self) -> Self {
        Self { needs_hands: true, ..self }
    }

    /// As a [side move](crate::Motor::keep_side) it has its body in its hands, where no other character of a crowd can take it.
    /// A long body is refused it.
    pub fn fills_hands(self) -> Self {
        Self { fills_hands: true, ..self }
    }

    /// This dial of its own is a speed that it adds to a run, and so to the `running_speed`.
    pub fn boosts_run_by(self, dial: &'static str) -> Self {
        Self { boost: Some(dial), ..self }
    }
}
