//! The characters and bodies of a match, and the one way in which they are ticked: by the server, by a
//! client that predicts and by a recording that is checked.

use std::collections::BTreeMap;

use traceur::{Character, Controller, Host, State};

use crate::impulses::Impulses;
use crate::played::{Plays, Turn};
use crate::props::Props;
use crate::{Error, Level, PlayerId};

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    kind: u32,
    /// The kind whose controller it has.
    fitted: Option<u32>,
    /// The last tick that it has played.
    done: u64,
}

#[derive(Debug)]
pub(crate) struct Roster {
    pub controller: Controller,
    pub host: Host,
    pub props: Props,
    /// Those of the ticks played since this was last cleared.
    pub impulses: Impulses,
    members: BTreeMap<PlayerId, Member>,
    dt: f64,
    contact: bool,
}

impl Roster {
    pub(crate) fn new(controller: &Controller, tick_rate: f64, contact: bool) -> Self {
        Self {
            controller: controller.clone(),
            host: Host::new(),
            props: Props::new(tick_rate),
            impulses: Impulses::default(),
            members: BTreeMap::new(),
            dt: 1.0 / tick_rate,
            contact,
        }
    }

    /// Adds the character, or sets its state.
    pub(crate) fn put(&mut self, player: PlayerId, state: &State) {
        match self.get_mut(player) {
            Some(character) => character.state.copy_from(state),
            None => {
                let character = Character::from_state(&self.controller, *state);
                self.host.characters.insert(player.key(), character).expect("the key is free");
                self.members.insert(player, Member::default());
            }
        }
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(PlayerId) -> bool) {
        for (player, _) in self.members.extract_if(.., |&player, _| !keep(player)) {
            self.host.characters.remove(player.key());
        }
    }

    pub(crate) fn get(&self, player: PlayerId) -> Option<&Character> {
        self.host.characters.get(player.key())
    }

    pub(crate) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Character> {
        self.host.characters.get_mut(player.key())
    }

    pub(crate) fn kind(&self, player: PlayerId) -> Option<u32> {
        Some(self.members.get(&player)?.kind)
    }

    pub(crate) fn set_kind(&mut self, player: PlayerId, kind: u32) {
        self.members.entry(player).and_modify(|member| member.kind = kind);
    }

    /// Says up to which tick a character has played, after it has been put back.
    pub(crate) fn set_done(&mut self, player: PlayerId, tick: u64) {
        self.members.entry(player).and_modify(|member| member.done = tick);
    }

    /// Plays one tick of the bodies, and of these characters, in order of id. The rest stay as they are, but
    /// still block and hold ropes.
    pub(crate) fn play(
        &mut self,
        tick: u64,
        turns: &[Turn],
        level: &mut dyn Level,
        played: &mut Plays,
    ) -> Result<(), Error> {
        let mut starts = Vec::with_capacity(turns.len());
        for turn in turns {
            let fault = self.prepare(tick, turn, level)?;
            starts.push((fault, self.host.characters[turn.player.key()].state.is_stunned()));
        }
        let (level, Self { host, props, members, impulses, dt, contact, .. }) =
            (level.at(tick)?, self);
        props.begin_tick(host, level, tick, |player| {
            members.get(&player).is_none_or(|it| it.done >= tick)
        })?;
        let (world, keys) = (host.world.over(level), turns.iter().map(|turn| turn.player.key()));
        let is_crowd = *contact && members.len() > 1;
        if is_crowd {
            // Each one's fault is read below.
            _ = host.characters.tick_only(keys, &world, *dt);
        }
        let first = played.len();
        for (&turn, (fault, was_stunned)) in turns.iter().zip(starts) {
            let (player, character) = (turn.player, &mut host.characters[turn.player.key()]);
            let own_fault = match is_crowd {
                true => character.fault().cloned(),
                false => character.tick(&world, *dt).err(),
            };
            let entry = played.push(tick, turn, &character.state);
            if own_fault.is_none() {
                entry.events.extend(character.report().events());
                impulses.add(player, character.report().impulses());
            }
            (entry.fault, entry.was_stunned) = (own_fault.or(fault), was_stunned);
        }
        if props.iter().len() > 0 {
            let sound =
                || played[first..].iter().filter(|it| it.fault.is_none()).map(|it| it.player);
            sound()
                .for_each(|player| props.note(host, player, &host.characters[player.key()], tick));
            host.place_things_over(
                level,
                |key| sound().any(|it| it.key() == key),
                |id| props.is_at(id, tick),
            )?;
        }
        Ok(())
    }

    /// Gives a character its controller and input, and applies the level's rules. Gives any fault of those.
    fn prepare(
        &mut self,
        tick: u64,
        turn: &Turn,
        level: &dyn Level,
    ) -> Result<Option<traceur::Error>, Error> {
        let key = turn.player.key();
        let found = self.members.get_mut(&turn.player).zip(self.host.characters.get_mut(key));
        let (member, character) = found.ok_or(traceur::Error::NoSuchCharacter(key))?;
        if member.fitted.replace(member.kind) != Some(member.kind) {
            character.controller =
                level.controller_of(member.kind).unwrap_or(&self.controller).clone();
        }
        (member.done, character.input) = (tick, turn.command.input());
        match level.apply_rules(turn.player, tick, &mut character.state) {
            Err(Error::Traceur(fault)) => Ok(Some(fault)),
            other => other.map(|()| None),
        }
    }
}
