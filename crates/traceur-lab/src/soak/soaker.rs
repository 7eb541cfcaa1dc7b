//! One character of a soak.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Button, Buttons, Controller, MoveId, Role, World};
use traceur_level::{CrowdContact, Scene, ScriptStep, ScriptedCharacter};

use super::places::Places;
use super::player::{Drill, next_step};
use super::report::Falls;
use crate::run::{Actor, Puppet, Set, going_on};
use crate::{Error, Fault, Finding, Tally, TraceLine};

/// How far under everything a character must be to have left the level, in metres. No jump
/// in the air brings it back from there.
const ABYSS: f64 = 5.0;
/// The share of steps that start a drill. Drills being long, they fill about a third of the time.
const DRILLS: f64 = 0.03;
/// A character further than this from its meeting place, in body heights, is put back there.
const STRAYED: f64 = 12.0;

/// What all the characters share during a tick.
pub(super) struct Level {
    pub scene: Scene,
    pub set: Set,
    places: Places,
    corners: [DVec3; 8],
}

impl Level {
    pub(crate) fn new(scene: Scene) -> Result<Self, Error> {
        let set = Set::live(&scene)?;
        let places = Places::new(&set.geometry, set.world(), &scene.tuning);
        Ok(Self { scene, set, places, corners: Default::default() })
    }

    pub(crate) fn go_to(&mut self, tick: u64) -> Result<(), Error> {
        self.set.go_to(tick)?;
        self.corners = self.set.geometry.bounds().map(|it| it.vertices()).unwrap_or_default();
        Ok(())
    }

    fn place(&self, home: Option<DVec3>, random: &mut Pcg64) -> Option<DVec3> {
        let (geometry, world) = (&self.set.geometry, self.set.world());
        let near = home.and_then(|home| self.places.pick_near(home, geometry, world, random));
        near.or_else(|| self.places.pick(geometry, world, random))
    }

    /// Those that can do anything here.
    fn buttons(&self, controller: &Controller) -> Buttons {
        let mut buttons = controller.buttons();
        let is_declared =
            MoveId::all().any(|id| controller.rules().buttons(id).any(|it| it == Button::Use));
        let is_thing = |role: Role| role.is_solid() && role != Role::Solid;
        buttons.set(
            Button::Use,
            is_declared || self.scene.solids.iter().any(|solid| is_thing(solid.role)),
        );
        buttons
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
    random: Pcg64,
    /// Those that it presses.
    buttons: Buttons,
    home: Option<DVec3>,
    drill: Option<Drill>,
    /// Where it began the tick.
    before: DVec3,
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
    pub(crate) fn new(
        index: usize,
        seed: u64,
        home: Option<DVec3>,
        contact: CrowdContact,
        level: &Level,
    ) -> Result<(Self, Puppet), Error> {
        let mut random =
            Pcg64::seed_from_u64(Pcg64::seed_from_u64(seed).random::<u64>() ^ index as u64);
        let start = level.place(home, &mut random).ok_or(Error::NowhereToStand)?;
        let mut character = ScriptedCharacter::new(start);
        character.contact = contact;
        let (actor, puppet) = Actor::new(index, &character, &level.scene, &level.set)?;
        let soaker = Self {
            actor,
            random,
            home,
            buttons: level.buttons(&puppet.controller),
            drill: None,
            before: start,
            ticks_left: 0,
            needs_respawn: false,
            history: Vec::new(),
            tally: Tally::default(),
            distance: 0.0,
            falls: Falls::default(),
            findings: Vec::new(),
        };
        Ok((soaker, puppet))
    }

    /// Plays some ticks alone, and returns their trace lines if asked to keep them.
    pub(crate) fn play(
        &mut self,
        puppet: &mut Puppet,
        ticks: u64,
        level: &Level,
        keeps_lines: bool,
    ) -> Result<Vec<TraceLine>, Error> {
        let mut lines = Vec::new();
        for _ in 0..ticks {
            self.take_cue(puppet, level)?;
            puppet.tick(level.set.world(), level.set.dt)?;
            let line = self.observe(puppet, level, &BTreeMap::new())?;
            if keeps_lines {
                lines.push(line.clone());
            }
        }
        Ok(lines)
    }

    /// Decides what to do in the next tick.
    pub(crate) fn take_cue(&mut self, puppet: &mut Puppet, level: &Level) -> Result<(), Error> {
        let is_new_step = self.ticks_left == 0 || self.needs_respawn;
        if is_new_step {
            self.choose_step(level);
        }
        self.ticks_left -= 1;
        let step = self.history[self.history.len() - 1].step.clone();
        let step = if is_new_step { step } else { going_on(step) };
        self.before = step.teleport.unwrap_or(self.actor.line.position);
        self.actor.take_cue(puppet, &step, level.set.dt)
    }

    /// Audits the tick that was just played. `met` are the faults that lie between characters.
    pub(crate) fn observe(
        &mut self,
        puppet: &Puppet,
        level: &Level,
        met: &BTreeMap<usize, Fault>,
    ) -> Result<&TraceLine, Error> {
        let finding = self.actor.observe(puppet, &level.set, met)?;
        let line = &self.actor.line;
        self.tally.add(line);
        self.distance += line.position.distance(self.before);
        let has_left = level.is_left_by(line);
        match finding {
            Some(Finding { fault: Fault::Passage { .. }, .. }) => self.falls.through += 1,
            None if has_left => self.falls.off_edge += 1,
            _ => {}
        }
        let furthest = STRAYED * level.scene.tuning.body.height;
        let has_strayed = self.drill.is_none()
            && self.home.is_some_and(|home| home.distance(line.position) > furthest);
        self.needs_respawn = has_left || has_strayed || finding.is_some();
        self.findings.extend(finding);
        Ok(line)
    }

    fn choose_step(&mut self, level: &Level) {
        let (last, line) = (self.history.last().map(|played| &played.step), &self.actor.line);
        let (geometry, pad) = (&level.set.geometry, (level.scene.tick_rate, self.buttons));
        let drilled = self.drill.as_mut().and_then(|drill| drill.next_step(line));
        let (mut step, ticks) = drilled.unwrap_or_else(|| {
            let random = &mut self.random;
            let next = next_step(last, line.stance(), self.home, geometry, pad, random);
            let heading = next.0.movement.normalize_or(line.facing);
            self.drill = random.random_bool(DRILLS).then(|| Drill::new(heading, pad, random));
            next
        });
        if self.needs_respawn {
            // The floors may all have gone by now.
            let first = self.history.first().map(|first| first.position);
            step.teleport = level.place(self.home, &mut self.random).or(first);
        }
        self.ticks_left = ticks;
        let TraceLine { tick, position, velocity, facing, .. } = self.actor.line;
        self.history.push(Played { step, after_tick: tick, position, velocity, facing });
    }
}
