//! One character of a soak.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::World;
use traceur::glam::DVec3;
use traceur_level::{Scene, ScriptStep, ScriptedCharacter};

use super::places::Places;
use super::player::next_step;
use super::report::Falls;
use crate::run::{Actor, Puppet, Set};
use crate::{Error, Fault, Finding, Tally, TraceLine};

/// How far under everything a character must be to have left the level, in metres. No jump
/// in the air brings it back from there.
const ABYSS: f64 = 5.0;

/// What all the characters share during a tick.
pub(super) struct Level<'a> {
    scene: &'a Scene,
    set: &'a Set,
    places: &'a Places,
    corners: [DVec3; 8],
}

impl<'a> Level<'a> {
    pub(crate) fn new(scene: &'a Scene, set: &'a Set, places: &'a Places) -> Self {
        let corners = set.geometry.bounds().map(|bounds| bounds.vertices()).unwrap_or_default();
        Self { scene, set, places, corners }
    }

    fn place(&self, random: &mut Pcg64) -> Option<DVec3> {
        self.places.pick(&self.set.geometry, self.set.world(), random)
    }

    fn is_left_by(&self, line: &TraceLine) -> bool {
        let is_falling = self.set.world().gravity(line.position) != DVec3::ZERO;
        self.scene.respawn_below.is_some_and(|floor| line.position.y < floor)
            || is_falling
                && self.corners.iter().all(|&corner| (corner - line.position).dot(line.up) > ABYSS)
    }
}

/// A step that was played, and the character as the step began.
pub(super) struct Played {
    pub step: ScriptStep,
    pub after_tick: u64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub facing: DVec3,
}

pub(super) struct Soaker {
    actor: Actor,
    puppet: Puppet,
    random: Pcg64,
    /// The ticks left in the last step of the history. A respawn cuts a step short.
    ticks_left: u64,
    needs_respawn: bool,
    pub history: Vec<Played>,
    pub tally: Tally,
    pub distance: f64,
    pub falls: Falls,
    pub findings: Vec<Finding>,
}

impl Soaker {
    pub(crate) fn new(index: usize, seed: u64, level: &Level<'_>) -> Result<Self, Error> {
        let mut random =
            Pcg64::seed_from_u64(Pcg64::seed_from_u64(seed).random::<u64>() ^ index as u64);
        let start = level.place(&mut random).ok_or(Error::NowhereToStand)?;
        let (actor, puppet) =
            Actor::new(index, &ScriptedCharacter::new(start), level.scene, level.set)?;
        Ok(Self {
            actor,
            puppet,
            random,
            ticks_left: 0,
            needs_respawn: false,
            history: Vec::new(),
            tally: Tally::default(),
            distance: 0.0,
            falls: Falls::default(),
            findings: Vec::new(),
        })
    }

    /// Plays some ticks, and returns their trace lines if asked to keep them.
    pub(crate) fn play(
        &mut self,
        ticks: u64,
        level: &Level<'_>,
        keeps_lines: bool,
    ) -> Result<Vec<TraceLine>, Error> {
        let mut lines = Vec::new();
        for _ in 0..ticks {
            self.play_tick(level)?;
            if keeps_lines {
                lines.push(self.actor.line.clone());
            }
        }
        Ok(lines)
    }

    fn play_tick(&mut self, level: &Level<'_>) -> Result<(), Error> {
        let is_new_step = self.ticks_left == 0 || self.needs_respawn;
        if is_new_step {
            self.choose_step(level);
        }
        self.ticks_left -= 1;
        let step = &self.history[self.history.len() - 1].step;
        let before = step.teleport.filter(|_| is_new_step).unwrap_or(self.actor.line.position);
        let finding = self.actor.play(&mut self.puppet, step, is_new_step, level.set)?;
        let line = &self.actor.line;
        self.tally.add(line);
        self.distance += line.position.distance(before);
        let has_left = level.is_left_by(line);
        match finding {
            Some(Finding { fault: Fault::Passage { .. }, .. }) => self.falls.through += 1,
            None if has_left => self.falls.off_edge += 1,
            _ => {}
        }
        self.needs_respawn = has_left || finding.is_some();
        self.findings.extend(finding);
        Ok(())
    }

    fn choose_step(&mut self, level: &Level<'_>) {
        let last = self.history.last().map(|played| &played.step);
        let (geometry, tick_rate) = (&level.set.geometry, level.scene.tick_rate);
        let (mut step, ticks) =
            next_step(last, self.actor.line.stance(), geometry, tick_rate, &mut self.random);
        if self.needs_respawn {
            // The floors may all have gone by now.
            step.teleport =
                level.place(&mut self.random).or(self.history.first().map(|first| first.position));
        }
        self.ticks_left = ticks;
        let TraceLine { tick, position, velocity, facing, .. } = self.actor.line;
        self.history.push(Played { step, after_tick: tick, position, velocity, facing });
    }
}
