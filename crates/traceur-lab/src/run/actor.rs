//! Hands a character its cues, and records and audits what it does.

use traceur::glam::DVec3;
use traceur::{Button, Event, World};
use traceur_level::{Scene, ScriptStep, ScriptedCharacter};

use super::{Finding, Puppet, Set, TraceLine, cue, puppet_of};
use crate::audit::WedgeWatch;
use crate::{Audit, Error, Fault, Motion, Stance};

/// How long after the drop button a body may still start to sink through a platform, in seconds.
const DROP_GRACE: f64 = 0.5;

pub(crate) struct Actor {
    /// The character at the end of the last tick.
    pub line: TraceLine,
    dt: f64,
    /// Where the game has just put it. Its shape there is not known until it has been ticked.
    placed_at: Option<DVec3>,
    audit: Audit,
    wedge: WedgeWatch,
    since_drop: f64,
}

impl Actor {
    pub(crate) fn new(
        index: usize,
        character: &ScriptedCharacter,
        scene: &Scene,
        set: &Set,
    ) -> Result<(Self, Puppet), Error> {
        let puppet = puppet_of(index, character, scene.tuning)?;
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
            feet: None,
        };
        let actor = Self {
            dt: 1.0 / scene.tick_rate,
            placed_at: Some(character.position),
            audit: Audit::new(&tuning, line.stance()),
            wedge: WedgeWatch::default(),
            since_drop: f64::INFINITY,
            line,
        };
        Ok((actor, puppet))
    }

    /// Plays one tick of a step as if no other character were there.
    pub(crate) fn play(
        &mut self,
        puppet: &mut Puppet,
        step: &ScriptStep,
        is_first_tick: bool,
        set: &Set,
    ) -> Result<Option<Finding>, Error> {
        self.take_cue(puppet, step, is_first_tick)?;
        puppet.tick(set.world(), self.dt)?;
        self.observe(puppet, set)
    }

    /// Sets the input for the next tick, and does what the step does to the character.
    pub(crate) fn take_cue(
        &mut self,
        puppet: &mut Puppet,
        step: &ScriptStep,
        is_first_tick: bool,
    ) -> Result<(), Error> {
        self.placed_at = step.teleport.filter(|_| is_first_tick).or(self.placed_at);
        cue(puppet, step, is_first_tick, self.dt)
    }

    pub(crate) fn teleport(&mut self, puppet: &mut Puppet, position: DVec3) -> Result<(), Error> {
        self.placed_at = Some(position);
        Ok(puppet.state.teleport(position)?)
    }

    /// Records and audits the tick that was just played.
    pub(crate) fn observe(&mut self, puppet: &Puppet, set: &Set) -> Result<Option<Finding>, Error> {
        let (state, report, line) = (&puppet.state, puppet.report(), &mut self.line);
        line.tick += 1;
        (line.position, line.velocity) = (state.position(), state.velocity());
        (line.height, line.mode) = (state.height(), state.mode());
        (line.up, line.facing) = (state.up(), state.facing());
        report.events().clone_into(&mut line.events);

        if let Some(feet) = self.placed_at.take() {
            self.audit = Audit::new(puppet.controller.tuning(), Stance { feet, ..line.stance() });
            self.wedge = WedgeWatch::default();
        }
        let mut motion = Motion::new(line.stance(), report.path());
        motion.velocity = line.velocity;
        motion.crushed = line.events.iter().any(|event| matches!(event, Event::Crushed { .. }));
        self.since_drop = if puppet.input.buttons.contains(Button::Drop) {
            0.0
        } else {
            self.since_drop + self.dt
        };
        motion.dropping = self.since_drop <= DROP_GRACE;
        let checked = self.audit.check(&set.geometry, &motion);
        // Until the level has loaded, the body is held still while the world goes on.
        let mut fault = checked.err().filter(|_| !state.is_waiting());
        if fault.is_none()
            && !motion.crushed
            && self.wedge.is_wedged(puppet, set.world(), self.dt)?
        {
            fault = Some(Fault::Wedged);
        }
        Ok(fault.map(|fault| Finding { tick: line.tick, position: line.position, fault }))
    }
}
