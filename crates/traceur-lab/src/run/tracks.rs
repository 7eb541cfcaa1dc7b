//! What is kept of a run for its picture.

use traceur::{Event, Mode, MoveId};
use traceur_pose::Figure;

use super::TraceLine;
use crate::audit::Stance;

/// One character on one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub tick: u64,
    pub stance: Stance,
    /// Its mode, or a move that has no mode of its own.
    pub mode: &'static str,
    /// Whether it was put here, so that no line joins this sample to the one before.
    pub placed: bool,
}

/// The paths of a run's characters, kept for drawing.
#[derive(Clone, Debug, Default)]
pub struct Tracks {
    pub(crate) paths: Vec<Vec<Sample>>,
    /// The first character's mannequin on each tick, if the run is posed.
    pub(crate) figures: Vec<(Sample, Figure)>,
}

impl Tracks {
    pub(crate) fn add(&mut self, line: &TraceLine) {
        if self.paths.len() <= line.character {
            self.paths.resize_with(line.character + 1, Vec::new);
        }
        let stance = line.stance();
        let placed = line.events.contains(&Event::Teleported);
        let before = self.paths[line.character].last().map(|sample| sample.mode);
        let modeless = [(MoveId::SPIN, Mode::Air), (MoveId::GRAPPLE, Mode::Swing)];
        let under_way = modeless.into_iter().find(|&(it, mode)| {
            let was_on = before == Some(it.name());
            let is_on = line.events.iter().fold(was_on, |is_on, event| match *event {
                Event::MoveStarted { id, .. } => id == it,
                Event::MoveEnded { id, .. } => is_on && id != it,
                _ => is_on,
            });
            is_on && line.mode == mode
        });
        let mode = under_way.map_or(line.mode.name(), |(id, _)| id.name());
        if stance.is_finite() {
            self.paths[line.character].push(Sample { tick: line.tick, stance, mode, placed });
        }
    }

    pub(crate) fn add_figure(&mut self, line: &TraceLine, figure: &Figure) {
        if line.character == 0 && line.stance().is_finite() {
            let placed = line.events.contains(&Event::Teleported);
            let sample =
                Sample { tick: line.tick, stance: line.stance(), mode: line.mode.name(), placed };
            self.figures.push((sample, *figure));
        }
    }

    /// Has these tracks take the ticks that `recorders` get.
    pub fn join<'a>(&'a mut self, recorders: &mut super::Recorders<'a>) {
        recorders.tracks = Some(self);
    }
}
