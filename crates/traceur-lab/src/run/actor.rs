//! Hands a character its cues, and records and audits what it does.

use traceur::glam::DVec3;
use traceur::{BodyId, Button, Controller, Event, Input, World};
use traceur_level::{Character, Contact, Scene, Step};

use super::{Finding, Set, TraceLine};
use crate::audit::WedgeWatch;
use crate::{Audit, Error, Fault, Motion, Stance};

/// How long after the drop button a body may still start to sink through a platform, in seconds.
const DROP_GRACE: f64 = 0.5;

/// The ids of characters start here, clear of those of the world's bodies.
const FIRST_ID: u64 = 1 << 52;

/// The library's character, which a crowd needs in a slice of its own.
pub(crate) type Puppet = traceur::Character;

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
    pub fn new(
        index: usize,
        character: &Character,
        scene: &Scene,
        set: &Set,
    ) -> Result<(Self, Puppet), Error> {
        let mut tuning = scene.tuning;
        tuning.body.collides_with = character.layers.unwrap_or(tuning.body.collides_with);
        let crowd = &mut tuning.crowd;
        match character.contact {
            Contact::Block => {}
            Contact::Push => (crowd.blocked_by, crowd.pushed_by) = (0, u32::MAX),
            Contact::Ignore => (crowd.layers, crowd.blocked_by, crowd.pushed_by) = (0, 0, 0),
        }
        let mut puppet = Puppet::new(&Controller::new(tuning)?, character.position);
        puppet.id = BodyId(FIRST_ID + index as u64);
        let state = &mut puppet.state;
        state.launch(character.velocity)?;
        character.facing.map_or(Ok(()), |facing| state.face(facing))?;
        let up = (-set.world().gravity(character.position)).normalize_or(DVec3::Y);
        let line = TraceLine {
            tick: 0,
            character: index,
            position: character.position,
            velocity: character.velocity,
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
    pub fn play(
        &mut self,
        puppet: &mut Puppet,
        step: &Step,
        is_first_tick: bool,
        set: &Set,
    ) -> Result<Option<Finding>, Error> {
        self.take_cue(puppet, step, is_first_tick)?;
        puppet.tick(set.world(), self.dt)?;
        self.observe(puppet, set)
    }

    /// Sets the input for the next tick, and does what the step does to the character.
    pub fn take_cue(
        &mut self,
        puppet: &mut Puppet,
        step: &Step,
        is_first_tick: bool,
    ) -> Result<(), Error> {
        if is_first_tick {
            step.teleport.map_or(Ok(()), |position| self.teleport(puppet, position))?;
            step.launch.map_or(Ok(()), |velocity| puppet.state.launch(velocity))?;
            step.knockback.map_or(Ok(()), |velocity| puppet.state.knock_back(velocity))?;
        }
        puppet.input = Input::toward(step.movement);
        puppet.input.look = step.look.unwrap_or_default();
        puppet.input.buttons = step.hold;
        puppet.input.disabled = step.disable;
        puppet.input.root_motion = step.root_motion.map(|velocity| velocity * self.dt);
        if step.drop_through {
            puppet.input.buttons.set(Button::Drop, true);
        }
        Ok(())
    }

    pub fn teleport(&mut self, puppet: &mut Puppet, position: DVec3) -> Result<(), Error> {
        self.placed_at = Some(position);
        Ok(puppet.state.teleport(position)?)
    }

    /// Records and audits the tick that was just played.
    pub fn observe(&mut self, puppet: &Puppet, set: &Set) -> Result<Option<Finding>, Error> {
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
