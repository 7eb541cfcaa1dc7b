//! What a table of dials says, apart from the tuning that it goes over.

use traceur::{Meter, MoveData, MoveSet, Tuning};

/// Changes to a tuning. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    /// Moves that are data, each in place of any of its name.
    pub data_moves: Vec<MoveData>,
    /// Meters, likewise.
    pub meters: Vec<Meter>,
    /// The moves that are on.
    pub moves: Option<MoveSet>,
    /// The moves that are off.
    pub off: Option<MoveSet>,
    /// The values of dials, in order of name.
    pub dials: Vec<(&'static str, f64)>,
}

impl Overlay {
    /// All in which a tuning differs from the default.
    pub fn of(tuning: &Tuning) -> Self {
        let (defaults, data_moves) = (Tuning::default(), tuning.data_moves());
        let usual = [defaults.dials(), defaults.own_dials()].concat();
        let is_described =
            |name: &str| data_moves.iter().any(|it| name.split('.').next() == Some(&it.name));
        let all = [tuning.dials(), tuning.own_dials()].concat().into_iter();
        let changed = all.filter(|dial| !usual.contains(dial) && !is_described(dial.name));
        let mut dials = Vec::from_iter(changed.map(|dial| (dial.name, dial.value)));
        dials.sort_by_key(|dial| dial.0);
        Self {
            meters: tuning.meters().into_iter().cloned().collect(),
            moves: Some(tuning.moves).filter(|&moves| moves != defaults.moves),
            off: Some(tuning.off).filter(|&off| off != defaults.off),
            data_moves,
            dials,
        }
    }

    /// A tuning with these changes. Its dials are not checked against each other.
    pub fn over(&self, base: &Tuning) -> Result<Tuning, traceur::Error> {
        let mut tuning = *base;
        self.data_moves.iter().try_for_each(|data| tuning.add_move(data).map(drop))?;
        self.meters.iter().try_for_each(|meter| tuning.add_meter(meter))?;
        self.dials.iter().try_for_each(|&(name, value)| tuning.set(name, value))?;
        (tuning.moves, tuning.off) =
            (self.moves.unwrap_or(base.moves), self.off.unwrap_or(base.off));
        Ok(tuning)
    }
}
