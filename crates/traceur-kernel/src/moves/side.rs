//! Running the moves that go on beside the one under way.

use traceur_names::{BodyId, MoveId, Reason, Refusal};

use super::storage::{from_words, to_words};
use super::{Activity, Move};
use crate::memory::Memory;
use crate::motor::Motor;
use crate::report::Handling;
use crate::state::{MOST_SIDE_MOVES, SideMove};

impl Motor<'_> {
    /// Has a move go on beside whichever is under way, with this body and [`Memory`], or changes those. It gets
    /// [`Move::lead`] and [`Move::follow`] on every tick until [`Self::end_side`], even while it is switched off.
    /// There is room for three, and no event is sent.
    pub fn keep_side<T: Memory>(
        &mut self,
        id: MoveId,
        body: BodyId,
        memory: &T,
    ) -> Result<(), Refusal> {
        let entry =
            self.rules.entry(id).filter(|_| self.is_memory_of::<T>(id)).ok_or(Reason::Disabled)?;
        let side = SideMove {
            id: id.number(),
            body,
            fills_hands: entry.spec.fills_hands,
            memory: to_words(memory),
        };
        self.state.change_extras(|extras| {
            match extras.sides.iter_mut().find(|it| it.id == side.id) {
                Some(known) => {
                    *known = side;
                    Ok(())
                }
                None => extras.sides.try_push(side).map_or(Ok(()), |_| Err(Reason::Busy.into())),
            }
        })
    }

    /// The body and the memory of such a move, while it goes on.
    #[inline]
    pub fn side<T: Memory>(&self, id: MoveId) -> Option<(BodyId, T)> {
        let side = self
            .state
            .sides()
            .iter()
            .find(|it| it.id == id.number())
            .filter(|_| self.is_memory_of::<T>(id))?;
        Some((side.body, from_words(side.memory)))
    }

    /// Ends such a move.
    pub fn end_side(&mut self, id: MoveId) {
        self.state.change_extras(|extras| extras.sides.retain(|it| it.id != id.number()));
    }

    /// What such a move [says of itself](Move::activity): the one that fills the hands, or else the oldest.
    pub fn side_activity(&mut self) -> Option<Activity> {
        let side = self.state.sides().iter().min_by_key(|side| !side.fills_hands)?;
        let entry = self.rules.entry(MoveId::from_number(side.id)?)?;
        Some(self.ask(entry.id, |motor| entry.code.activity(motor)))
    }

    /// Asks the host to move a door or a load.
    pub fn handle(&mut self, handling: Handling) {
        self.report.handling.push(handling);
    }

    /// Calls each such move. One that the rules do not have is ended.
    pub(crate) fn run_sides(&mut self, call: fn(&dyn Move, &mut Motor<'_>)) {
        let ids: [_; MOST_SIDE_MOVES] =
            std::array::from_fn(|at| MoveId::from_number(self.state.sides().get(at)?.id));
        for id in ids.into_iter().flatten() {
            match self.rules.entry(id) {
                Some(entry) => self.ask(id, |motor| call(&*entry.code, motor)),
                None => self.end_side(id),
            }
        }
    }
}
