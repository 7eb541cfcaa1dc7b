//! The characters of a match, and the one way in which they are ticked: by the server, by a client
//! that predicts and by a recording that is checked.

use std::collections::BTreeMap;

use traceur::{BodyId, Character, Controller, Crowd, Event, Input, State};

use crate::command::Command;
use crate::{Error, Level, PlayerId};

/// Characters' body ids start here, clear of a level's.
const FIRST_BODY: u64 = 0xFFFF_FFFF << 32;
/// Characters further apart than this many heights cannot meet within a tick.
const MEETING_RANGE: f64 = 3.0;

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
    /// In no order: those who play a tick together are swapped to the front, and ticked in place.
    characters: Vec<Character>,
    places: BTreeMap<PlayerId, usize>,
    crowd: Crowd,
}

impl Roster {
    pub(crate) fn new(controller: &Controller, tick_rate: f64, contact: bool) -> Self {
        Self {
            controller: controller.clone(),
            dt: 1.0 / tick_rate,
            contact,
            characters: Vec::new(),
            places: BTreeMap::new(),
            crowd: Crowd::new(),
        }
    }

    /// Adds the player, or sets its state.
    pub(crate) fn put(&mut self, player: PlayerId, state: State) {
        let place = *self.places.entry(player).or_insert_with(|| {
            self.characters.push(Character::new(&self.controller, [0.0; 3]));
            self.characters.len() - 1
        });
        let character = &mut self.characters[place];
        character.id = BodyId(FIRST_BODY + u64::from(player.0));
        character.state = state;
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(PlayerId) -> bool) {
        self.characters.retain(|character| keep(player_of(character)));
        if self.characters.len() < self.places.len() {
            self.places = self.characters.iter().map(player_of).zip(0..).collect();
        }
    }

    pub(crate) fn state(&self, player: PlayerId) -> Option<&State> {
        Some(&self.characters[*self.places.get(&player)?].state)
    }

    pub(crate) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Character> {
        Some(&mut self.characters[*self.places.get(&player)?])
    }

    /// Plays one tick of these players. The rest stay as they are, but still block and hold ropes.
    pub(crate) fn play(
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
            let Some(&place) = self.places.get(&player) else { continue };
            let character = &mut self.characters[place];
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
        let mut is_cast = vec![false; self.characters.len()];
        let mut movers = Vec::with_capacity(commands.len());
        for &(player, command) in commands {
            let Some(&place) = self.places.get(&player) else { continue };
            if !std::mem::replace(&mut is_cast[place], true) {
                let character = &mut self.characters[place];
                character.input = command.input();
                level.apply_rules(player, tick, &mut character.state)?;
                movers.push((player, command));
            }
        }
        let world = level.at(tick)?;
        let bystanders = self.cast_bystanders(&mut is_cast);
        let count = self.bring_to_front(&is_cast);
        let outcome = self.crowd.tick(&mut self.characters[..count], world, self.dt);
        for (player, command) in movers {
            let character = &self.characters[self.places[&player]];
            let events = character.report().events().to_vec();
            played.push(Played { player, tick, state: character.state, events, command });
        }
        bystanders.into_iter().for_each(|(player, state)| self.put(player, state));
        Ok(outcome?)
    }

    /// Adds those whom the cast could meet, and gives the states to put back afterwards.
    fn cast_bystanders(&mut self, is_cast: &mut [bool]) -> Vec<(PlayerId, State)> {
        let range = MEETING_RANGE * self.controller.tuning().body.height;
        let movers = self.characters.iter().zip(&*is_cast).filter(|(_, is_cast)| **is_cast);
        let movers: Vec<_> = movers.map(|(mover, _)| mover.state.position()).collect();
        let mut bystanders = Vec::new();
        for (other, is_cast) in self.characters.iter_mut().zip(is_cast).filter(|it| !*it.1) {
            let at = other.state.position();
            if other.state.rope().is_some()
                || movers.iter().any(|mover| mover.distance_squared(at) < range * range)
            {
                (*is_cast, other.input) = (true, Input::default());
                bystanders.push((player_of(other), other.state));
            }
        }
        bystanders
    }

    /// Makes the fewest swaps, since a character is large. Gives the size of the cast.
    fn bring_to_front(&mut self, is_cast: &[bool]) -> usize {
        let count = is_cast.iter().filter(|&&is_cast| is_cast).count();
        let holes = (0..count).filter(|&place| !is_cast[place]);
        for (hole, stray) in holes.zip((count..is_cast.len()).filter(|&place| is_cast[place])) {
            self.characters.swap(hole, stray);
            self.places.extend([hole, stray].map(|at| (player_of(&self.characters[at]), at)));
        }
        count
    }
}

fn player_of(character: &Character) -> PlayerId {
    PlayerId((character.id.0 - FIRST_BODY) as u32)
}
