//! The characters of a match, and the one way in which they are ticked: by the server, by a client
//! that predicts and by a recording that is checked.

use traceur::{BodyId, Character, Characters, Controller, Event, Input, State};

use crate::command::Command;
use crate::{Error, Level, PlayerId};

/// Characters' body ids start here, clear of a level's.
const FIRST_BODY: u64 = 0xFFFF_FFFF << 32;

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
    /// What was wrong with its state, a body near it or a rule. The others played all the same.
    pub fault: Option<traceur::Error>,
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
    characters: Characters,
}

fn key_of(player: PlayerId) -> BodyId {
    BodyId(FIRST_BODY + u64::from(player.0))
}

impl Roster {
    pub(crate) fn new(controller: &Controller, tick_rate: f64, contact: bool) -> Self {
        let (controller, dt) = (controller.clone(), 1.0 / tick_rate);
        Self { controller, dt, contact, characters: Characters::new() }
    }

    /// Adds the player, or sets its state.
    pub(crate) fn put(&mut self, player: PlayerId, state: State) {
        match self.get_mut(player) {
            Some(character) => character.state = state,
            None => {
                let character = Character::from_state(&self.controller, state);
                self.characters.insert(key_of(player), character).expect("the key is free");
            }
        }
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(PlayerId) -> bool) {
        self.characters.retain(|key| keep(PlayerId((key.0 - FIRST_BODY) as u32)));
    }

    pub(crate) fn state(&self, player: PlayerId) -> Option<&State> {
        Some(&self.characters.get(key_of(player))?.state)
    }

    pub(crate) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Character> {
        self.characters.get_mut(key_of(player))
    }

    /// Plays one tick of these players. The rest stay as they are, but still block and hold ropes.
    pub(crate) fn play(
        &mut self,
        tick: u64,
        commands: &[(PlayerId, Command)],
        level: &mut dyn Level,
        played: &mut Vec<Played>,
    ) -> Result<(), Error> {
        let first = played.len();
        for &(player, command) in commands {
            let Some(Character { state, input, .. }) = self.get_mut(player) else { continue };
            *input = command.input();
            let fault = match level.apply_rules(player, tick, state) {
                Err(Error::Traceur(fault)) => Some(fault),
                other => other.map(|()| None)?,
            };
            played.push(Played { player, tick, state: *state, events: Vec::new(), fault, command });
        }
        let (world, played) = (level.at(tick)?, &mut played[first..]);
        let is_crowd = self.contact && self.characters.as_slice().len() > 1;
        if is_crowd {
            // Each one's fault is read below.
            _ = self.characters.tick_only(
                played.iter().map(|it| key_of(it.player)),
                world,
                self.dt,
            );
        }
        for played in played {
            let character = &mut self.characters[key_of(played.player)];
            let fault = match is_crowd {
                true => character.fault().cloned(),
                false => character.tick(world, self.dt).err(),
            };
            played.state = character.state;
            match fault {
                None => played.events.extend(character.report().events()),
                Some(_) => played.fault = fault,
            }
        }
        Ok(())
    }
}
