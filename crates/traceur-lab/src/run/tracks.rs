//! What is kept of a run for its picture.

use traceur::glam::Vec3;
use traceur::tuning::{BodyShape, BodyTuning};
use traceur::{BodyId, Character, Event, Mode, MoveId, Outline, Pose};
use traceur_pose::Figure;

use super::TraceLine;
use crate::audit::Stance;

/// The most samples kept of all paths, and the most figures. A picture has fewer pixels, and shows
/// only the first figures.
const SAMPLES: usize = 1 << 20;
const FIGURES: usize = 100_000;
/// The most poses kept. Past that, only every second tick's are, or fourth, and so on.
const POSES: usize = 1 << 20;

/// A body's shape and the way that it points, in few bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Build {
    shape: BodyShape,
    radius: f32,
    length: f32,
    pub front: Vec3,
}

impl Build {
    pub(crate) fn of(character: &Character) -> Self {
        let (body, front) = (character.body(), character.state.front().as_vec3());
        Self { shape: body.shape, radius: body.radius as f32, length: body.length as f32, front }
    }

    pub(crate) fn outline(&self) -> Outline {
        let mut body = BodyTuning::default();
        (body.shape, body.radius, body.length) =
            (self.shape, self.radius.into(), self.length.into());
        Outline::of(&body)
    }
}

/// One character on one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub tick: u64,
    pub stance: Stance,
    pub build: Build,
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
    pub(crate) boxes: BoxTracks,
    /// How many samples the paths have.
    kept: usize,
    /// How often they have been halved.
    halvings: u32,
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
            self.keep(
                line.character,
                Sample { tick: line.tick, stance, build: line.build, mode, placed },
            );
        }
    }

    fn keep(&mut self, character: usize, sample: Sample) {
        let path = &mut self.paths[character];
        self.kept -= path.len();
        extend(path, sample, self.halvings);
        self.kept += path.len();
        if self.kept > SAMPLES + 2 * self.paths.len() {
            self.halvings += 1;
            for path in &mut self.paths {
                std::mem::take(path).into_iter().for_each(|it| extend(path, it, self.halvings));
            }
            self.kept = self.paths.iter().map(Vec::len).sum();
        }
    }

    pub(crate) fn add_figure(&mut self, line: &TraceLine, figure: &Figure) {
        if line.character == 0 && self.figures.len() < FIGURES && line.stance().is_finite() {
            let placed = line.events.contains(&Event::Teleported);
            let sample = Sample {
                tick: line.tick,
                stance: line.stance(),
                build: line.build,
                mode: line.mode.name(),
                placed,
            };
            self.figures.push((sample, *figure));
        }
    }
}

/// Adds a sample, in place of the last if that is neither the first nor on a tick that is kept.
fn extend(path: &mut Vec<Sample>, mut sample: Sample, halvings: u32) {
    if path.len() > 1
        && let Some(dropped) = path.pop_if(|last| last.tick.trailing_zeros() < halvings)
    {
        sample.placed |= dropped.placed;
    }
    path.push(sample);
}

/// Where the loose boxes were. A picture cannot work that out without the characters' pushes.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTracks {
    ticks: Vec<(u64, Vec<(BodyId, Pose)>)>,
    halvings: u32,
}

impl BoxTracks {
    pub(super) fn add(&mut self, tick: u64, poses: impl Iterator<Item = (BodyId, Pose)>) {
        if tick.trailing_zeros() < self.halvings {
            return;
        }
        self.ticks.push((tick, poses.collect()));
        if self.ticks.len() * self.ticks[0].1.len() > POSES {
            self.halvings += 1;
            self.ticks.retain(|(tick, _)| tick.trailing_zeros() >= self.halvings);
        }
    }

    /// Their poses on the last tick kept up to this one.
    pub(super) fn at(&self, tick: u64) -> Option<&[(BodyId, Pose)]> {
        let kept = self.ticks.partition_point(|&(kept, _)| kept <= tick);
        self.ticks.get(kept.saturating_sub(1)).map(|(_, poses)| &poses[..])
    }
}

#[cfg(test)]
mod tests {
    use traceur::glam::DVec3;

    use super::*;

    #[test]
    fn a_long_path_is_thinned_and_keeps_its_ends_and_its_breaks() {
        let stance = Stance { feet: DVec3::ZERO, up: DVec3::Y, height: 1.8 };
        let mut tracks = Tracks { paths: vec![Vec::new()], ..Tracks::default() };
        let last = 3 * SAMPLES as u64 + 1;
        for tick in 1..=last {
            tracks.keep(
                0,
                Sample {
                    tick,
                    stance,
                    build: Build::default(),
                    mode: "ground",
                    placed: tick == 1001,
                },
            );
        }
        let path = &tracks.paths[0];
        assert!((SAMPLES / 2..=SAMPLES).contains(&path.len()));
        assert_eq!([path[0].tick, path[path.len() - 1].tick], [1, last]);
        assert_eq!(Vec::from_iter(path.iter().filter(|it| it.placed).map(|it| it.tick)), [1004]);
    }
}
