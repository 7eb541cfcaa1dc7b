//! The characters of a match, and the one way in which they are ticked: by the server, by a client
//! that predicts and by a recording that is checked.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use traceur::{BodyId, Character, Controller, Crowd, Event, Input, State};

use crate::command::Command;
use crate::{Error, Level};

/// Characters' body ids start here, clear of a level's.
const FIRST_BODY: u64 = 0xFFFF_FFFF << 32;
/// Characters further apart than this many heights cannot meet within a tick.
const MEETING_RANGE: f64 = 3.0;

/// A player, as the server numbers them from 0. One who rejoins is a new player.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u32);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One tick of one player, as it was decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Who.
    pub player: PlayerId,
    /// Which tick.
    pub tick: u64,
    /// The state at its end.
    pub state: State,
    /// What happened.
    pub events: Vec<Event>,
    pub(crate) command: Command,
}

impl Played {
    /// The input that was played.
    pub fn input(&self) -> Input {
        self.command.input()
    }
}

#[derive(Debug)]
pub(crate) struct Roster {
    pub controller: Controller,
    dt: f64,
    contact: bool,
    /// A slot is empty only while its character is in `cast`.
    characters: BTreeMap<PlayerId, Option<Character>>,
    cast: Vec<Character>,
    crowd: Crowd,
}

impl Roster {
    pub fn new(controller: &Controller, tick_rate: f64, contact: bool) -> Self {
        Self {
            controller: controller.clone(),
            dt: 1.0 / tick_rate,
            contact,
            characters: BTreeMap::new(),
            cast: Vec::new(),
            crowd: Crowd::new(),
        }
    }

    /// Adds the player, or sets its state.
    pub fn put(&mut self, player: PlayerId, state: State) {
        let slot = self.characters.entry(player).or_default();
        let character = slot.get_or_insert_with(|| Character::new(&self.controller, [0.0; 3]));
        character.id = BodyId(FIRST_BODY + u64::from(player.0));
        character.state = state;
    }

    pub fn retain(&mut self, keep: impl Fn(PlayerId) -> bool) {
        self.characters.retain(|&player, _| keep(player));
    }

    pub fn state(&self, player: PlayerId) -> Option<&State> {
        Some(&self.characters.get(&player)?.as_ref()?.state)
    }

    pub fn get_mut(&mut self, player: PlayerId) -> Option<&mut Character> {
        self.characters.get_mut(&player)?.as_mut()
    }

    /// Plays one tick of these players. The rest stay as they are, but still block and hold ropes.
    pub fn play(
        &mut self,
        tick: u64,
        commands: &[(PlayerId, Command)],
        level: &mut dyn Level,
        played: &mut Vec<Played>,
    ) -> Result<(), Error> {
        if self.contact && self.characters.len() > 1 {
            return self.play_together(tick, commands, level, played);
        }
        for &(player, command) in commands {
            let Some(Some(character)) = self.characters.get_mut(&player) else { continue };
            character.input = command.input();
            level.apply_rules(player, tick, &mut character.state)?;
            let events = character.tick(level.at(tick)?, self.dt)?.events().to_vec();
            played.push(Played { player, tick, state: character.state, events, command });
        }
        Ok(())
    }

    fn play_together(
        &mut self,
        tick: u64,
        commands: &[(PlayerId, Command)],
        level: &mut dyn Level,
        played: &mut Vec<Played>,
    ) -> Result<(), Error> {
        let mut movers = Vec::with_capacity(commands.len());
        for &(player, command) in commands {
            if let Some(mut character) = self.characters.get_mut(&player).and_then(Option::take) {
                character.input = command.input();
                self.cast.push(character);
                movers.push((player, command));
            }
        }
        let bystanders = self.cast_bystanders();
        let outcome = self.tick_cast(tick, &movers, level);
        let mut cast = self.cast.drain(..);
        for (&(player, command), character) in movers.iter().zip(&mut cast) {
            let events = character.report().events().to_vec();
            played.push(Played { player, tick, state: character.state, events, command });
            self.characters.insert(player, Some(character));
        }
        for ((player, state), mut character) in bystanders.into_iter().zip(cast) {
            character.state = state;
            self.characters.insert(player, Some(character));
        }
        outcome
    }

    /// Adds those whom the movers could meet, and gives the states to put back afterwards.
    fn cast_bystanders(&mut self) -> Vec<(PlayerId, State)> {
        let (movers, range) =
            (self.cast.len(), MEETING_RANGE * self.controller.tuning().body.height);
        let mut bystanders = Vec::new();
        for (&player, slot) in &mut self.characters {
            let matters = |other: &mut Character| {
                let at = other.state.position();
                let is_near =
                    |mover: &Character| mover.state.position().distance_squared(at) < range * range;
                other.state.rope().is_some() || self.cast[..movers].iter().any(is_near)
            };
            if let Some(mut character) = slot.take_if(matters) {
                character.input = Input::default();
                bystanders.push((player, character.state));
                self.cast.push(character);
            }
        }
        bystanders
    }

    fn tick_cast(
        &mut self,
        tick: u64,
        movers: &[(PlayerId, Command)],
        level: &mut dyn Level,
    ) -> Result<(), Error> {
        for (&(player, _), character) in movers.iter().zip(&mut self.cast) {
            level.apply_rules(player, tick, &mut character.state)?;
        }
        Ok(self.crowd.tick(&mut self.cast, level.at(tick)?, self.dt)?)
    }
}
