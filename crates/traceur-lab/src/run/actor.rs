//! Hands a character its cues, and records and audits what it does.

use std::collections::BTreeMap;

use traceur::World;
use traceur::glam::DVec3;
use traceur_level::{Scene, ScriptStep, ScriptedCharacter, Trigger};

use super::{Build, Finding, Puppet, Set, TraceLine, cue, puppet_of};
use crate::auditor::Watch;
use crate::{Error, Fault};

pub(crate) struct Actor {
    /// The character at the end of the last tick.
    pub line: TraceLine,
    watch: Watch,
}

impl Actor {
    pub(crate) fn new(
        index: usize,
        character: &ScriptedCharacter,
        scene: &Scene,
        set: &Set,
    ) -> Result<(Self, Puppet), Error> {
        let puppet = puppet_of(index, character, scene)?;
        let (tuning, state) = (*puppet.controller.tuning(), &puppet.state);
        let up = (-set.world().gravity(character.position)).normalize_or(DVec3::Y);
        let line = TraceLine {
            tick: 0,
            character: index,
            position: character.position,
            velocity: state.velocity(),
            height: tuning.body.height,
            mode: state.mode(),
            events: Vec::new(),
            up,
            facing: state.facing(),
            meters: BTreeMap::new(),
            feet: None,
            joints: BTreeMap::new(),
            load: None,
            build: Build::of(&puppet),
        };
        let mut watch = Watch::new(scene.check_flow);
        watch.place(character.position);
        Ok((Self { line, watch }, puppet))
    }

    /// Plays one tick of a step as if no other character were there.
    pub(crate) fn play(
        &mut self,
        puppet: &mut Puppet,
        step: &ScriptStep,
        set: &Set,
    ) -> Result<Option<Finding>, Error> {
        self.take_cue(puppet, step, set.dt)?;
        puppet.tick(set.world(), set.dt)?;
        self.observe(puppet, set, &BTreeMap::new())
    }

    /// Sets the input for the next tick, and does what the step does to the character.
    pub(crate) fn take_cue(
        &mut self,
        puppet: &mut Puppet,
        step: &ScriptStep,
        dt: f64,
    ) -> Result<(), Error> {
        if let Some(position) = step.teleport {
            self.watch.place(position);
        }
        let outcome = cue(puppet, step, dt);
        self.watch.note(&puppet.state);
        outcome
    }

    pub(crate) fn teleport(&mut self, puppet: &mut Puppet, position: DVec3) -> Result<(), Error> {
        self.watch.place(position);
        Ok(puppet.state.teleport(position)?)
    }

    /// Does to it what the scene does between two ticks, if it is in this trigger. Gives whether
    /// it was put back at its start.
    pub(crate) fn obey(
        &mut self,
        puppet: &mut Puppet,
        trigger: Option<Trigger>,
        scene: &Scene,
        start: DVec3,
    ) -> Result<bool, Error> {
        let has_fallen = scene.respawn_below.is_some_and(|floor| self.line.position.y < floor);
        let dies = has_fallen || trigger.is_some_and(|it| it.deadly);
        match trigger {
            _ if dies => self.teleport(puppet, start)?,
            Some(trigger) => self.send(puppet, trigger)?,
            None => {}
        }
        Ok(dies)
    }

    pub(crate) fn send(&mut self, puppet: &mut Puppet, trigger: Trigger) -> Result<(), Error> {
        trigger.teleport.into_iter().for_each(|feet| self.watch.place(feet));
        Ok(trigger.send(&mut puppet.state)?)
    }

    /// Records and audits the tick that was just played. `met` are the faults that lie between characters.
    pub(crate) fn observe(
        &mut self,
        puppet: &Puppet,
        set: &Set,
        met: &BTreeMap<usize, Fault>,
    ) -> Result<Option<Finding>, Error> {
        let (state, report, line) = (&puppet.state, puppet.report(), &mut self.line);
        line.tick += 1;
        (line.position, line.velocity) = (state.position(), state.velocity());
        (line.height, line.mode) = (state.height(), state.mode());
        (line.up, line.facing, line.build) = (state.up(), state.facing(), Build::of(puppet));
        for meter in puppet.controller.tuning().meters() {
            line.meters.extend(state.meter(&meter.name).map(|left| (meter.name.as_str(), left)));
        }
        line.load =
            state.in_hands().and_then(|id| set.world().body(id)).map(|load| load.pose.position);
        report.events().clone_into(&mut line.events);
        if puppet.fault().is_some() {
            // It has been held still while the world went on.
            self.watch.restart();
            return Ok(None);
        }

        let fault = self.watch.check(puppet, &set.geometry, set.world(), set.dt)?;
        let fault = fault.or(met.get(&line.character).copied());
        Ok(fault.map(|fault| Finding { tick: line.tick, position: line.position, fault }))
    }
}
