//! Every dial, grouped by move.

mod built_in;
mod data;
mod own;

use std::sync::LazyLock;

use traceur_kernel::{Effect, Error, MoveId, State};

pub use traceur_kernel::tuning::*;

pub use self::built_in::Tuning;
pub(crate) use self::built_in::built_in_moves;
pub(crate) use self::own::declare;
pub use crate::moves::grips::GripsTuning;
pub use crate::moves::hang::HangTuning;
pub use crate::moves::ladder::LadderTuning;
pub use crate::moves::shared_dials::{ClimbTuning, MantleTuning, VaultTuning};
pub use crate::moves::slide::SlideTuning;
pub use crate::moves::spin::SpinTuning;
pub use crate::moves::swim::SwimTuning;
pub use crate::moves::swing::{GrappleTuning, SwingTuning};
pub use crate::moves::things::{CarryTuning, DoorTuning, SitTuning};
pub use crate::moves::wall_run::WallRunTuning;

/// The dial of this name at its default, to make a [`Modifier`](crate::Modifier) of. That of a game's own
/// move is known once a controller or a tuning has been given the move.
///
/// ```
/// let weak = traceur::dial("jump.height")?.times(0.5)?.lasting(10.0);
/// assert!(traceur::dial("jump.hieght").is_err());
/// # Ok::<(), traceur::Error>(())
/// ```
pub fn dial(name: &str) -> Result<Dial, Error> {
    static BUILT_IN: LazyLock<Vec<Dial>> = LazyLock::new(|| Tuning::default().dials());
    let mut all = BUILT_IN.iter().copied().chain(own::declared().map(|(_, dial)| dial));
    all.find(|dial| dial.name == name).ok_or_else(|| Error::UnknownDial(name.into()))
}

impl Tuning {
    /// Whether a move is on, by `moves` and `off`.
    pub fn is_on(&self, id: MoveId) -> bool {
        let is_left_alone = id.is_own() && !self.moves.iter().any(MoveId::is_own);
        (self.moves.contains(id) || is_left_alone) && !self.off.contains(id)
    }

    /// The dials of every game's move that a controller has been given, with their values here.
    pub fn own_dials(&self) -> Vec<Dial> {
        self.own.dials().collect()
    }

    /// The dial with this name, such as `walk.speed`. It may be one of [`Self::own_dials`].
    pub fn dial(&self, name: &str) -> Result<Dial, Error> {
        let found = self.dials().into_iter().chain(self.own.dials()).find(|dial| dial.name == name);
        found.ok_or_else(|| Error::UnknownDial(name.into()))
    }

    /// Sets a dial by its name, for panels and inspectors. The value is checked against that dial's
    /// range alone; [`Self::validate`] checks the dials against each other.
    ///
    /// ```
    /// let mut tuning = traceur::Tuning::default();
    /// tuning.set("jump.air_jumps", 2.0)?;
    /// assert_eq!(tuning.jump.air_jumps, 2);
    /// # Ok::<(), traceur::Error>(())
    /// ```
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), Error> {
        let Some(dial) = self.dials().into_iter().find(|dial| dial.name == name) else {
            return self.own.set(name, value);
        };
        dial.accept(value)?;
        self.assign(&|asked| (asked == name).then_some(value));
        Ok(())
    }

    /// Checks every dial against its range, the body's sizes against each other, and the names in
    /// the moves that are data.
    pub fn validate(&self) -> Result<(), Error> {
        self.dials().iter().try_for_each(|dial| dial.accept(dial.value))?;
        self.basics().validate()?;
        self.data_code().map(drop)
    }

    /// These dials as a character in this state has them, under its modifiers and at its size. The moves
    /// that its modifiers switch off are in `off`.
    #[must_use]
    pub fn as_modified(&self, state: &State) -> Self {
        let (mut tuning, mut dials) = (*self, self.dials());
        dials.retain(|dial| state.dial_value(dial) != dial.value);
        tuning
            .assign(&|name| dials.iter().find(|it| it.name == name).map(|it| state.dial_value(it)));
        for dial in self.own.dials().filter(|dial| state.dial_value(dial) != dial.value) {
            // One that finds no room keeps its value, here alone.
            _ = tuning.own.set(dial.name, state.dial_value(&dial));
        }
        for modifier in state.modifiers() {
            if let Effect::Off(moves) = modifier.effect {
                tuning.off = tuning.off.union(moves);
            }
        }
        tuning
    }

    pub(crate) fn basics(&self) -> BasicTuning {
        let mut it = BasicTuning::default();
        (it.body, it.walk, it.step) = (self.body, self.walk, self.step);
        (it.jump, it.platform, it.crowd) = (self.jump, self.platform, self.crowd);
        it.turn = self.turn;
        it
    }
}
