//! The modifiers that are in force on a character.

use tinyvec::ArrayVec;
use traceur_names::{BodyId, MoveSet, hash};

use super::State;
use super::extras::count_down;
use crate::effects::{Effect, Modifier, modified};
use crate::error::{Error, check};
use crate::tuning::{Dial, Dials, changed};

/// With those that surfaces give.
pub(crate) const MOST_MODIFIERS: usize = 20;
/// How many of them the game can give. The rest are kept for surfaces.
const MOST_GIVEN: usize = 16;
/// The key of those that replace none.
pub(super) const NO_KEY: u32 = hash("");
/// The key of [`State::disable`].
const DISABLED: u32 = hash("disable");
const UNDERFOOT: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Running {
    pub effect: Effect,
    /// In seconds; infinite until it is removed.
    pub left: f64,
    /// The hash of the game's key. A surface's is `UNDERFOOT` if it lasts through a flight.
    pub key: u32,
    pub is_from_surface: bool,
}

impl Default for Running {
    fn default() -> Self {
        Self { effect: Effect::Pace(1.0), left: 0.0, key: NO_KEY, is_from_surface: false }
    }
}

impl Running {
    fn modifier(&self) -> Modifier {
        Modifier { effect: self.effect, seconds: Some(self.left).filter(|it| *it != f64::INFINITY) }
    }

    fn has_key(&self, key: u32) -> bool {
        self.key == key && !self.is_from_surface
    }

    /// Says whether it goes on.
    pub(super) fn count_down(&mut self, dt: f64) -> bool {
        self.left = count_down(self.left, dt).unwrap_or(0.0);
        self.left > 0.0 || self.is_from_surface && self.key == UNDERFOOT
    }

    #[cfg(feature = "serde")]
    pub(super) fn validate(&self) -> Result<(), Error> {
        self.modifier().validate()
    }
}

impl State {
    #[inline]
    fn running(&self) -> &[Running] {
        self.extras.as_ref().map_or(&[], |extras| &extras.modifiers)
    }

    #[inline]
    pub(crate) fn effects(&self) -> impl Iterator<Item = Effect> + Clone {
        self.running().iter().map(|running| running.effect)
    }

    /// Starts one [`Modifier`] or several, from the next tick on, in place of any that have this key.
    /// Those under the empty key replace none. A character has room for 16.
    pub fn modify(
        &mut self,
        key: &str,
        modifiers: impl IntoIterator<Item = Modifier>,
    ) -> Result<(), Error> {
        let key = hash(key);
        self.replace(key, |old| key != NO_KEY && old.has_key(key), modifiers)
    }

    fn replace(
        &mut self,
        key: u32,
        is_replaced: impl Fn(&Running) -> bool,
        modifiers: impl IntoIterator<Item = Modifier>,
    ) -> Result<(), Error> {
        let kept = self.running().iter().copied().filter(|old| !is_replaced(old));
        let mut all: ArrayVec<[Running; MOST_MODIFIERS]> = kept.collect();
        for modifier in modifiers {
            modifier.validate()?;
            let left = modifier.seconds.unwrap_or(f64::INFINITY);
            if left == 0.0 {
                continue;
            }
            let given = all.iter().filter(|it| !it.is_from_surface).count();
            Error::check_room("modifiers on a character", given + 1, MOST_GIVEN)?;
            if all.len() == MOST_MODIFIERS {
                all.remove(all.iter().position(|it| it.is_from_surface).unwrap_or_default());
            }
            all.push(Running { effect: modifier.effect, left, key, is_from_surface: false });
        }
        self.change_extras(|extras| extras.modifiers = all);
        Ok(())
    }

    /// Ends the modifiers and the layers that have this key.
    pub fn remove(&mut self, key: &str) {
        let key = hash(key);
        if self.extras.is_some() {
            self.change_extras(|extras| {
                extras.modifiers.retain(|running| !running.has_key(key));
                extras.layers.retain(|playing| playing.key != key);
            });
        }
    }

    /// The seconds until the last modifier or layer with this key ends, which may be infinite. `None`
    /// if there is none.
    pub fn time_left(&self, key: &str) -> Option<f64> {
        let (key, extras) = (hash(key), self.extras.as_ref()?);
        let modifiers = extras.modifiers.iter().filter(|it| it.has_key(key)).map(|it| it.left);
        let layers = extras.layers.iter().filter(|it| it.key == key).map(|it| it.left());
        modifiers.chain(layers).reduce(f64::max)
    }

    /// The modifiers that are in force for the coming tick, those of surfaces too, each with the time
    /// that it has left.
    pub fn modifiers(&self) -> impl Iterator<Item = Modifier> {
        self.running().iter().map(Running::modifier)
    }

    /// Turns moves off for a while, ending one that is under way. It is a [`Modifier::off`] that never
    /// shortens an earlier call's time.
    pub fn disable(&mut self, moves: impl Into<MoveSet>, seconds: f64) -> Result<(), Error> {
        check("seconds", seconds, 0.0, 3600.0)?;
        let off = Modifier::off(moves);
        let is_same = |old: &Running| old.has_key(DISABLED) && old.effect == off.effect;
        let had = self.running().iter().find(|old| is_same(old)).map_or(0.0, |old| old.left);
        self.replace(DISABLED, is_same, off.lasting(seconds.max(had)))
    }

    /// The value that a dial has for this character: that of its modifiers, and for `body.radius` and
    /// the two heights, that of the [size](Self::size) which it has had room for.
    pub fn dial_value(&self, dial: &Dial) -> f64 {
        let size = self.size().and_then(|size| size.dial(dial.name));
        size.unwrap_or_else(|| modified(dial, self.effects()))
    }

    /// A group of dials, each with its [value](Self::dial_value) for this character.
    pub fn modified<D: Dials>(&self, dials: &D) -> D {
        changed(dials, &|dial| self.dial_value(dial))
    }

    /// Whether any modifier is in force.
    #[inline]
    pub fn is_modified(&self) -> bool {
        !self.running().is_empty()
    }

    /// Whether it passes through this body.
    pub fn ignores(&self, body: BodyId) -> bool {
        self.effects().any(|effect| effect == Effect::Ignore(body))
    }

    /// Whether it has asked to pass through this character.
    pub fn ignores_character(&self, other: BodyId) -> bool {
        self.effects().any(|effect| effect == Effect::IgnoreCharacter(other))
    }

    /// The moves that modifiers have switched off.
    pub(crate) fn switched_off(&self) -> MoveSet {
        self.effects().fold(MoveSet::NONE, |all, effect| match effect {
            Effect::Off(moves) => all.union(moves),
            _ => all,
        })
    }

    /// Ends what the last floor or hold gave, unless that has time left.
    pub(crate) fn leave_surfaces(&mut self) {
        self.change_extras(|extras| extras.modifiers.retain(|it| it.left > 0.0));
    }

    /// Starts or renews what a surface carries. That of one underfoot lasts through a flight, or hopping
    /// would cross mud at full speed. With no room left, the oldest of a surface's gives way.
    pub(crate) fn take_from_surface(&mut self, modifiers: &[Modifier], is_underfoot: bool) {
        self.change_extras(|extras| {
            let all = &mut extras.modifiers;
            for &Modifier { effect, seconds } in modifiers {
                let (mut left, mut key) = (seconds.unwrap_or(0.0), NO_KEY);
                let is_same = |it: &Running| it.is_from_surface && it.effect == effect;
                if let Some(at) = all.iter().position(is_same) {
                    let old = all.remove(at);
                    (left, key) = (left.max(old.left), old.key);
                } else if all.len() == MOST_MODIFIERS {
                    all.remove(all.iter().position(|it| it.is_from_surface).unwrap_or_default());
                }
                let key = if is_underfoot { UNDERFOOT } else { key };
                all.push(Running { effect, left, key, is_from_surface: true });
            }
        });
    }
}
