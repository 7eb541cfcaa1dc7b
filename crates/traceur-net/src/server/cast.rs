//! What a game does with characters: drives its own, and acts on any.

use traceur::glam::DVec3;
use traceur::{Buttons, Input, MAX_COORDINATE, MoveSet, State};

use super::Server;
use crate::command::Command;
use crate::edit::Edit;
use crate::played::Turn;
use crate::{Error, PlayerId};

/// The most characters that a server drives at once.
const MAX_DRIVEN: usize = 10_000;

#[derive(Debug, Default)]
pub(super) struct Driven {
    pub command: Command,
    held: Buttons,
}

impl Driven {
    pub(crate) fn take(&mut self, player: PlayerId) -> Turn {
        let buttons = self.command.input().buttons;
        let presses = buttons.not_in(std::mem::replace(&mut self.held, buttons));
        Turn { presses, ..Turn::plain(player, self.command) }
    }
}

impl Server {
    /// Adds a character that the server drives, with its feet at `position`. Clients see it, and meet it, as they
    /// do a player. There is room for 10,000.
    pub fn add_driven(&mut self, position: impl Into<DVec3>) -> Result<PlayerId, Error> {
        let (player, position) = (PlayerId(self.next_driven), position.into());
        traceur::Error::check_vector("position", position, MAX_COORDINATE)?;
        traceur::Error::check_room(
            "characters that a server drives",
            self.driven.len() + 1,
            MAX_DRIVEN,
        )?;
        let next = self.next_driven.checked_add(1);
        self.next_driven = next.ok_or_else(|| {
            Error::Unsupported("the server has no id left for a character".into())
        })?;
        self.edit(Edit::State(player, State::new(position).into()))?;
        self.driven.insert(player, Driven::default());
        self.begin_life(player.key());
        Ok(player)
    }

    /// Gives a driven character its movement, look and buttons, until it is given others. They are rounded as a player's are.
    pub fn drive(&mut self, player: PlayerId, input: &Input) -> Result<(), Error> {
        let driven = self
            .driven
            .get_mut(&player)
            .ok_or(Error::NoSuchPlayer { player, what: "driven character" })?;
        if input.root_motion.is_some() || input.gravity.is_some() || input.disabled != MoveSet::NONE
        {
            return Err(Error::Unsupported(
                "a driven character's input has no root motion, gravity or disabled moves; give its state a layer or a modifier".into(),
            ));
        }
        traceur::Error::check_vector("input.movement", input.movement, f64::MAX)?;
        traceur::Error::check_vector("input.look", input.look, f64::MAX)?;
        driven.command = Command::of(input);
        Ok(())
    }

    /// Removes a character that the server drives. Clients still hear of a blow or a stun that it has just been given.
    pub fn remove_driven(&mut self, player: PlayerId) -> Result<(), Error> {
        self.driven
            .remove(&player)
            .ok_or(Error::NoSuchPlayer { player, what: "driven character" })?;
        self.end_life(player.key());
        self.edit(Edit::Dismiss(player))
    }

    /// The characters that the server drives.
    pub fn driven(&self) -> impl ExactSizeIterator<Item = PlayerId> + '_ {
        self.driven.keys().copied()
    }

    /// A character's state.
    pub fn state(&self, player: PlayerId) -> Option<&State> {
        Some(&self.roster.get(player)?.state)
    }

    /// A character's state, to strike, stun, modify or teleport it. Its client sees that as one correction, and a
    /// recording holds it.
    pub fn state_mut(&mut self, player: PlayerId) -> Option<&mut State> {
        let character = self.roster.get_mut(player)?;
        self.handled.insert(player);
        Some(&mut character.state)
    }

    /// The game's own number for a character, at first 0.
    pub fn kind(&self, player: PlayerId) -> Option<u32> {
        self.roster.kind(player)
    }

    /// Sets that number. Clients read it to choose a model, and [`Level::controller_of`](crate::Level::controller_of)
    /// may give each kind a tuning and moves of its own.
    pub fn set_kind(&mut self, player: PlayerId, kind: u32) -> Result<(), Error> {
        let old = self.kind(player).ok_or(Error::NoSuchPlayer { player, what: "character" })?;
        if old == kind { Ok(()) } else { self.edit(Edit::Kind(player, kind)) }
    }

    /// Keeps for a recording the states that the game may have changed.
    pub(super) fn note_handled(&mut self) {
        let states = std::mem::take(&mut self.handled).into_iter();
        let edits = states
            .filter_map(|player| Some(Edit::State(player, self.roster.get(player)?.state.into())));
        self.coming.edits.extend(edits);
    }
}
