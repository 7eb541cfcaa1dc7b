//! The part of a state that only a game's rules and side moves use. A character with none of it skips all of it.

use tinyvec::ArrayVec;
use traceur_names::MoveId;

use super::layers::{MOST_LAYERS, Playing};
use super::meters::{Level, MOST_METERS};
use super::modifiers::{MOST_MODIFIERS, Running};
use super::{MOST_SIDE_MOVES, SideMove, State};
use crate::effects::{LONGEST, Spot};
use crate::error::{Error, check};
use crate::math::LEFTOVER;
use crate::memory::Memory;

/// The size of the game's own value, in bytes.
pub(crate) const GAME_ROOM: usize = 96;

/// A move that the game has asked for. See [`State::request`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The move.
    pub id: MoveId,
    /// Where it is to go, if it goes to a place.
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    /// In the order in which they began.
    pub modifiers: ArrayVec<[Running; MOST_MODIFIERS]>,
    pub layers: ArrayVec<[Playing; MOST_LAYERS]>,
    /// Whether a layer has lifted it off the ground, and still bears it.
    pub is_lifted: bool,
    pub meters: ArrayVec<[Level; MOST_METERS]>,
    /// The seconds for which it is still stunned.
    pub stun: f64,
    /// How many times as fast modifiers made a walk and a sprint, for as long as it has the speed of that.
    pub haste: Option<[f32; 2]>,
    pub game: Option<[u8; GAME_ROOM]>,
    pub target: Option<Spot>,
    pub request: Option<Request>,
    pub sides: ArrayVec<[SideMove; MOST_SIDE_MOVES]>,
}

/// The seconds that are left after a tick, if any are.
pub(super) fn count_down(seconds: f64, dt: f64) -> Option<f64> {
    Some(seconds - dt).filter(|&left| left > LEFTOVER * dt)
}

impl Extras {
    fn is_empty(&self) -> bool {
        self.modifiers.is_empty()
            && self.layers.is_empty()
            && self.meters.is_empty()
            && self.stun == 0.0
            && self.haste.is_none()
            && self.game.is_none()
            && self.target.is_none()
            && self.request.is_none()
            && self.sides.is_empty()
    }

    /// Guards against a damaged save.
    #[cfg(feature = "serde")]
    pub(super) fn validate(&self) -> Result<(), Error> {
        self.modifiers.iter().try_for_each(Running::validate)?;
        self.layers.iter().try_for_each(Playing::validate)?;
        self.meters.iter().try_for_each(Level::validate)?;
        let spots = [self.target, self.request.and_then(|request| request.spot)];
        spots.iter().flatten().try_for_each(Spot::validate)?;
        self.haste
            .iter()
            .flatten()
            .try_for_each(|&it| check("haste", it.into(), 1.0, f32::MAX.into()))?;
        check("stun", self.stun, 0.0, LONGEST)
    }
}

impl State {
    /// Changes the extras. A state with none left has none at all, so that equal states compare so.
    pub(crate) fn change_extras<T>(&mut self, change: impl FnOnce(&mut Extras) -> T) -> T {
        let extras = self.extras.get_or_insert_default();
        let outcome = change(extras);
        extras.is_lifted &= !extras.layers.is_empty();
        if extras.is_empty() {
            self.extras = None;
        }
        outcome
    }

    /// Stuns the character: movement and buttons do nothing, and whatever move is under way ends, so any
    /// hold is lost. It still falls, floats and is pushed. Of two stuns, the one that ends later counts.
    pub fn stun(&mut self, seconds: f64) -> Result<(), Error> {
        check("stun", seconds, 0.0, LONGEST)?;
        self.change_extras(|extras| extras.stun = extras.stun.max(seconds) + 0.0);
        Ok(())
    }

    /// Ends a stun early.
    pub fn end_stun(&mut self) {
        self.change_extras(|extras| extras.stun = 0.0);
    }

    /// Whether the coming tick is one of a stun.
    #[inline]
    pub fn is_stunned(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.stun > 0.0)
    }

    /// Takes a tick off the stun and the modifiers.
    pub(crate) fn count_down(&mut self, dt: f64) {
        self.change_extras(|extras| {
            extras.stun = count_down(extras.stun, dt).unwrap_or(0.0);
            extras.modifiers.retain_mut(|running| running.count_down(dt));
        });
    }

    /// The game's own value: its default, until one is set. See [`GameRule`](crate::GameRule).
    pub fn game<T: Memory + Default>(&self) -> T {
        const { assert!(T::SIZE <= GAME_ROOM, "a game's state is at most 96 bytes") };
        let bytes = self.extras.as_ref().and_then(|extras| extras.game.as_ref());
        bytes.map_or_else(T::default, |bytes| T::read(&bytes[..T::SIZE]))
    }

    /// Replaces the game's own value.
    pub fn set_game<T: Memory>(&mut self, value: &T) {
        let bytes = game_bytes(value);
        self.change_extras(|extras| extras.game = Some(bytes));
    }

    /// What it faces in place of its look or its movement, if anything.
    #[inline]
    pub fn target(&self) -> Option<Spot> {
        self.extras.as_ref()?.target
    }

    /// Has it keep turning toward a spot wherever it is free to, or stop doing so.
    pub fn set_target(&mut self, target: Option<Spot>) -> Result<(), Error> {
        target.as_ref().map_or(Ok(()), Spot::validate)?;
        self.change_extras(|extras| extras.target = target);
        Ok(())
    }

    /// Asks for a move on the next tick, as a press would. A move that is data starts or says why not;
    /// one in code calls [`Motor::take_request`](crate::Motor::take_request).
    pub fn request(&mut self, id: MoveId, spot: Option<Spot>) -> Result<(), Error> {
        if !id.is_own() {
            let why = format!("`{id}` is built in, and starts by its buttons alone");
            return Err(Error::Invalid(why.into()));
        }
        spot.as_ref().map_or(Ok(()), Spot::validate)?;
        self.change_extras(|extras| extras.request = Some(Request { id, spot }));
        Ok(())
    }
}

pub(crate) fn game_bytes<T: Memory>(value: &T) -> [u8; GAME_ROOM] {
    const { assert!(T::SIZE <= GAME_ROOM, "a game's state is at most 96 bytes") };
    let mut bytes = [0; GAME_ROOM];
    value.write(&mut bytes[..T::SIZE]);
    bytes
}
