//! A run through a scene's stations, against the clock.

use traceur::State;
use traceur_level::Station;

/// How near to a station counts as passing it, in metres: ahead or behind, to the side, and above.
/// The line is wide, and a run at speed is seldom on the ground there.
const GATE: [f64; 3] = [1.5, 5.0, 4.0];
/// The clock starts when the player goes faster than this, in m/s.
const UNDER_WAY: f64 = 0.1;

/// A run through a scene's stations in their order. Its clock starts at the first move, and stops at
/// the last station.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lap {
    station: usize,
    seconds: f64,
    is_practice: bool,
    /// A script's time is shown, but is no record.
    pub(super) was_scripted: bool,
}

impl Lap {
    pub(super) fn at(station: usize) -> Self {
        Self { station, seconds: 0.0, is_practice: station > 0, was_scripted: false }
    }

    /// This lap, after a rewind or a change of the dials. One that has not begun still counts.
    pub(super) fn untimed(self) -> Self {
        Self { is_practice: self.is_practice || self.seconds > 0.0, ..self }
    }

    /// The index of the last station reached.
    pub fn station(&self) -> usize {
        self.station
    }

    /// The time so far; none if the run began at a later station, was rewound, or had its dials
    /// changed.
    pub fn seconds(&self) -> Option<f64> {
        (!self.is_practice).then_some(self.seconds)
    }

    /// Gives the time on the tick that a timed run ends.
    pub(super) fn advance(&mut self, stations: &[Station], state: &State, dt: f64) -> Option<f64> {
        let next = stations.get(self.station + 1)?;
        if self.seconds > 0.0 || state.relative_velocity().length() > UNDER_WAY {
            self.seconds += dt;
        }
        let (offset, up) = (state.position() - next.position, state.up());
        let level = offset.reject_from_normalized(up);
        // With no facing, the gate is round.
        let along = next.facing.map_or(0.0, |facing| level.dot(facing.normalize_or_zero()));
        let reach = GATE[0].max(state.velocity().length() * dt);
        let is_level = (-0.5 * state.height()..=GATE[2]).contains(&offset.dot(up));
        let width = if next.facing.is_some() { GATE[1] } else { 0.5 * GATE[1] };
        if is_level && along.abs() <= reach && level.length() <= width {
            self.station += 1;
        }
        self.seconds().filter(|_| self.station + 1 == stations.len() && !self.was_scripted)
    }
}
