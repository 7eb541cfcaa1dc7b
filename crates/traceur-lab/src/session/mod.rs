//! A level played live, with no window: all that the playground and the web page do but draw.
//!
//! ```
//! use traceur::Input;
//! use traceur_lab::session::Session;
//! use traceur_lab::{Recorders, run};
//! use traceur_level::Scene;
//!
//! let mut session = Session::new(Scene::course())?;
//! for _ in 0..60 {
//!     session.tick(&Input::toward([1.0, 0.0, 0.0]))?;
//! }
//! session.seek(30)?;
//! assert!(run(&session.moment(), Recorders::default())?.passed);
//! # Ok::<(), traceur_lab::Error>(())
//! ```

mod changes;
mod highlights;
mod journal;
mod lap;
mod lens;
mod look;
mod moment;
mod performer;
mod rope;
mod script;
mod verdicts;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use traceur::glam::DVec3;
use traceur::{Characters, Input, Tuning};
use traceur_level::{Checkpoint, Scene, ScriptStep, ScriptedCharacter, Span, Stage};
use traceur_net::{Level, PlayerId};

pub use self::highlights::Highlight;
pub use self::journal::{Entry, Journal};
pub use self::lap::Lap;
pub use self::lens::Lens;
pub use self::look::Look;
pub use self::performer::{Performer, Poser};
use self::script::Script;
pub use self::verdicts::Tone;
use crate::{Arena, Error, cue, puppet_of, step_of};

/// How far back a session can be rewound, in seconds.
const REMEMBERED: f64 = 30.0;

/// One tick of the past.
struct Frame {
    tick: u64,
    tuning: Tuning,
    /// For each character: what it was told, and what came of it.
    steps: Vec<ScriptStep>,
    performers: Vec<Performer>,
    /// The level before it and after it.
    level: [Checkpoint; 2],
    lap: Lap,
}

/// A scene that is played one tick at a time, remembers its last 30 s, and can go on from any of
/// them. Its first character is the player's, once that has no script left.
pub struct Session {
    /// The level and the dials that the next tick has.
    pub scene: Scene,
    /// Its stage is that of the tick that is shown.
    pub arena: Arena,
    /// Whether the scene's own scripts are played.
    has_cast: bool,
    /// They are lent to the stage's host for each tick, so that going back leaves them their dials.
    puppets: Characters,
    scripts: Vec<Script>,
    /// What poses each character.
    pub posers: Vec<Poser>,
    /// Never empty.
    frames: VecDeque<Frame>,
    /// The frame that is shown.
    cursor: usize,
    lap: Lap,
    /// The player's best timed run so far, in seconds.
    pub best: Option<f64>,
    /// What the first character was refused.
    pub journal: Journal,
    /// Where the player is put on the next tick, and which way to face.
    summons: Option<(DVec3, Option<DVec3>)>,
}

impl Session {
    /// The player alone: at the scene's `start`, or else at its first character or station, or else
    /// anywhere that there is room.
    pub fn new(mut scene: Scene) -> Result<Self, Error> {
        let station = scene.stations.first();
        let start = (scene.start)
            .or(scene.characters.first().map(|character| character.position))
            .or(station.map(|station| station.position));
        let start = start
            .map_or_else(|| Arena::for_players(&scene, 1).map(|it| it.spawn(PlayerId(0))), Ok)?;
        let mut player = ScriptedCharacter::new(start);
        player.facing = station.and_then(|station| station.facing);
        scene.characters = vec![player];
        Ok(Self { has_cast: false, ..Self::playing(scene)? })
    }

    /// The scene's characters with their scripts, which play as they do in `traceur run`.
    pub fn playing(mut scene: Scene) -> Result<Self, Error> {
        let first = scene.characters.first().ok_or(Error::NoCharacter)?;
        scene.start = scene.start.or(Some(first.position));
        let cast = || scene.characters.iter();
        let mut puppets = Characters::new();
        for (index, character) in cast().enumerate() {
            puppets.insert(Scene::character_id(index), puppet_of(index, character, &scene)?)?;
        }
        let mut session = Self {
            arena: Arena::for_players(&scene, 1)?,
            has_cast: true,
            puppets,
            scripts: cast().map(|character| Script::of(character, scene.tick_rate)).collect(),
            posers: cast().map(|_| Poser::default()).collect(),
            frames: VecDeque::new(),
            cursor: 0,
            lap: Lap::default(),
            best: None,
            journal: Journal::default(),
            summons: None,
            scene,
        };
        session.play(1, &Input::default())?;
        Ok(session)
    }

    /// Plays the tick after [`Self::now`]. Any later ones that had been played are forgotten.
    pub fn tick(&mut self, input: &Input) -> Result<(), Error> {
        let frame = &self.frames[self.cursor];
        let tick = frame.tick + 1;
        for (puppet, performer) in self.puppets.iter_mut().zip(&frame.performers) {
            puppet.state = performer.state;
        }
        if self.cursor + 1 < self.frames.len() {
            self.frames.truncate(self.cursor + 1);
            self.journal.forget_after(tick - 1);
            self.posers.iter_mut().for_each(Poser::reset);
        }
        self.play(tick, input)
    }

    fn play(&mut self, tick: u64, input: &Input) -> Result<(), Error> {
        let dt = 1.0 / self.scene.tick_rate;
        let steps = (0..self.scripts.len()).map(|index| self.next_step(index, tick, input));
        let steps: Vec<ScriptStep> = steps.collect::<Result<_, _>>()?;
        let (stage, mut starts) = (self.arena.stage_mut(), Vec::new());
        let before = stage.checkpoint();
        stage.set_tick(tick)?;
        with_cast(stage, &mut self.puppets, |stage| {
            let host = stage.host_mut();
            host.move_things(dt)?;
            for (puppet, step) in host.characters.iter_mut().zip(&steps) {
                cue(puppet, step, dt)?;
                starts.push(puppet.state);
            }
            host.characters.tick(&host.world, dt)?;
            stage.answer_crushes();
            Ok(stage.host_mut().place_things()?)
        })?;
        let (level, world) = ([before, stage.checkpoint()], stage.world());
        let cast = self.puppets.as_slice().iter().zip(starts).zip(&mut self.posers);
        let performers = cast.map(|((puppet, start), poser)| poser.pose(puppet, start, world, dt));
        let performers: Vec<Performer> = performers.collect::<Result<_, _>>()?;

        let player = &performers[0];
        player.report.events().iter().for_each(|event| self.journal.note(tick, event));
        let is_scripted = tick <= self.scripts[0].ticks();
        self.lap.was_scripted |= is_scripted;
        if let Some(time) = self.lap.advance(&self.scene.stations, &player.state, dt) {
            self.best = Some(self.best.map_or(time, |best| best.min(time)));
        }
        let (tuning, lap) = (self.scene.tuning, self.lap);
        self.frames.push_back(Frame { tick, tuning, steps, performers, level, lap });
        if self.frames.len() as f64 > REMEMBERED * self.scene.tick_rate + 1.0 {
            self.frames.pop_front();
        }
        self.cursor = self.frames.len() - 1;
        Ok(())
    }

    /// A step of one tick, which holds all that is done to the character so that it can be saved.
    /// A trigger's teleport and launch are done here instead, since a run of the saved scene does them too.
    fn next_step(&mut self, index: usize, tick: u64, input: &Input) -> Result<ScriptStep, Error> {
        let state = &mut self.puppets[Scene::character_id(index)].state;
        let trigger = self.arena.stage().trigger_at(state).unwrap_or_default();
        let scripted = self.scripts[index].step(tick);
        if index > 0 || scripted.is_some() {
            let mut step = scripted.unwrap_or(ScriptStep::new(Span::Ticks(1)));
            let has_fallen =
                self.scene.respawn_below.is_some_and(|floor| state.position().y < floor);
            if has_fallen || trigger.deadly {
                step.teleport = step.teleport.or(Some(self.scene.characters[index].position));
            } else {
                trigger.send(state)?;
            }
            return Ok(step);
        }
        if !trigger.deadly && !self.arena.is_lost(state, &self.scene.tuning) {
            trigger.send(state)?;
        } else if self.summons.is_none() {
            self.respawn();
        }
        let mut step = step_of(input);
        if let Some((position, facing)) = self.summons.take() {
            (step.teleport, step.look) = (Some(position), facing.or(step.look));
        }
        Ok(step)
    }

    /// The tick that is shown.
    pub fn now(&self) -> u64 {
        self.frames[self.cursor].tick
    }

    /// The ticks that can be shown.
    pub fn remembered(&self) -> RangeInclusive<u64> {
        self.frames[0].tick..=self.frames[self.frames.len() - 1].tick
    }

    /// Shows the remembered tick nearest to this one.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let cursor = (tick.saturating_sub(self.frames[0].tick) as usize).min(self.frames.len() - 1);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.lap = self.frames[cursor].lap.untimed();
            self.arena.stage_mut().restore(&self.frames[cursor].level[1])?;
        }
        Ok(())
    }

    /// Each character during the tick that is shown.
    pub fn performers(&self) -> &[Performer] {
        &self.frames[self.cursor].performers
    }

    /// The run through the stations, at the tick that is shown.
    pub fn lap(&self) -> Lap {
        self.frames[self.cursor].lap
    }

    /// Whether the first character follows a script on the next tick.
    pub fn is_scripted(&self) -> bool {
        self.now() < self.scripts[0].ticks()
    }
}

fn with_cast<T>(
    stage: &mut Stage,
    cast: &mut Characters,
    play: impl FnOnce(&mut Stage) -> Result<T, Error>,
) -> Result<T, Error> {
    std::mem::swap(cast, &mut stage.host_mut().characters);
    let outcome = play(stage);
    std::mem::swap(cast, &mut stage.host_mut().characters);
    outcome
}
