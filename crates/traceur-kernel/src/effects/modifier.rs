//! Changes to dials and moves that last for a time, or until they are removed.

use traceur_names::{BodyId, MoveSet, hash};

use super::LONGEST;
use crate::error::{Error, check};
use crate::tuning::{Dial, DialKind};

/// The most by which a dial is scaled.
const MOST_TIMES: f64 = 1e6;
/// More than any dial's range.
const MOST_VALUE: f64 = 1e10;
/// The dials that [`Modifier::pace`] scales.
const PACED: [DialId; 3] =
    [DialId::of("walk.speed"), DialId::of("walk.sprint_speed"), DialId::of("walk.crouch_speed")];

/// A dial's name as a state holds it. See [`Dial::id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DialId(pub(crate) u32);

impl DialId {
    const fn of(name: &str) -> Self {
        Self(hash(name))
    }
}

/// What a [`Modifier`] does.
// Saved states hold the variant's number, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Effect {
    /// Gives a dial this value in place of the tuning's.
    Set(DialId, f64),
    /// Adds to a dial.
    Plus(DialId, f64),
    /// Scales a dial.
    Times(DialId, f64),
    /// Scales the speeds of a walk, a sprint and a crouch.
    Pace(f64),
    /// Switches moves off.
    Off(#[cfg_attr(feature = "serde", serde(with = "by_number"))] MoveSet),
    /// Passes through a body.
    Ignore(BodyId),
    /// Passes through another character, and lets that one pass.
    IgnoreCharacter(BodyId),
}

impl Effect {
    pub(crate) fn changes_dials(&self) -> bool {
        matches!(self, Self::Set(..) | Self::Plus(..) | Self::Times(..) | Self::Pace(_))
    }
}

/// A change to a character's dials, its moves or what it meets. See [`State::modify`](crate::State::modify).
///
/// Those on one dial stack in this order: the latest that sets it, then all that add, then all that
/// scale. The result is held to the dial's range.
///
/// ```
/// use traceur::{Modifier, MoveSet, State, dial};
///
/// let mut state = State::new([0.0, 0.0, 0.0]);
/// state.modify("boots", dial("jump.height")?.times(2.0)?)?;
/// state.modify("limp", [Modifier::pace(0.5).lasting(3.0), Modifier::off(MoveSet::ALL).lasting(3.0)])?;
/// assert_eq!(state.dial_value(&dial("walk.speed")?), 2.0);
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Modifier {
    /// What it does.
    pub effect: Effect,
    /// How long it lasts; until it is removed, if `None`. On a surface, how long it outlasts the contact.
    pub seconds: Option<f64>,
}

impl From<Effect> for Modifier {
    fn from(effect: Effect) -> Self {
        Self { effect, seconds: None }
    }
}

impl Modifier {
    /// Scales the speeds of a walk, a sprint and a crouch together.
    pub fn pace(times: f64) -> Self {
        Effect::Pace(times).into()
    }

    /// Switches moves off, and ends one that is under way.
    pub fn off(moves: impl Into<MoveSet>) -> Self {
        Effect::Off(moves.into()).into()
    }

    /// Has the character pass through a body, such as what it carries. A move can still hold that body.
    pub fn ignore(body: BodyId) -> Self {
        Effect::Ignore(body).into()
    }

    /// Has the character and another pass through each other, as a rider and its mount do.
    pub fn ignore_character(other: BodyId) -> Self {
        Effect::IgnoreCharacter(other).into()
    }

    /// This modifier, ending by itself after so many seconds.
    #[must_use]
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds: Some(seconds), ..self }
    }

    /// Checks every value against its range.
    pub fn validate(&self) -> Result<(), Error> {
        self.seconds.map_or(Ok(()), |seconds| check("seconds", seconds, 0.0, LONGEST))?;
        match self.effect {
            Effect::Set(_, value) => check("set", value, -MOST_VALUE, MOST_VALUE),
            Effect::Plus(_, value) => check("plus", value, -MOST_VALUE, MOST_VALUE),
            Effect::Times(_, times) => check("times", times, 0.0, MOST_TIMES),
            Effect::Pace(times) => check("pace", times, 0.0, MOST_TIMES),
            _ => Ok(()),
        }
    }
}

/// So that one can be given where a list is taken.
impl IntoIterator for Modifier {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}

impl Dial {
    /// What a modifier knows it by.
    pub fn id(&self) -> DialId {
        DialId::of(self.name)
    }

    /// A modifier that scales it.
    pub fn times(&self, times: f64) -> Result<Modifier, Error> {
        self.arithmetic(Effect::Times(self.id(), times))
    }

    /// A modifier that adds to it.
    pub fn plus(&self, amount: f64) -> Result<Modifier, Error> {
        self.arithmetic(Effect::Plus(self.id(), amount))
    }

    /// A modifier that sets it.
    pub fn set_to(&self, value: f64) -> Result<Modifier, Error> {
        self.accept(value).map(|()| Effect::Set(self.id(), value).into())
    }

    fn arithmetic(&self, effect: Effect) -> Result<Modifier, Error> {
        if matches!(self.kind, DialKind::Mask | DialKind::Switch | DialKind::Choice) {
            let why =
                format!("`{}` is a switch, a mask or a choice, so it can only be set", self.name);
            return Err(Error::Invalid(why.into()));
        }
        Modifier::from(effect).validate().map(|()| effect.into())
    }
}

/// A dial's value under some effects, which come in the order in which they began.
pub(crate) fn modified(dial: &Dial, effects: impl Iterator<Item = Effect>) -> f64 {
    let (own, mut base, mut added, mut scale) = (dial.id(), dial.value, 0.0, 1.0);
    for effect in effects {
        match effect {
            Effect::Set(id, value) if id == own => base = value,
            Effect::Plus(id, amount) if id == own => added += amount,
            Effect::Times(id, times) if id == own => scale *= times,
            Effect::Pace(times) if PACED.contains(&own) => scale *= times,
            _ => {}
        }
    }
    let value = ((base + added) * scale).clamp(dial.min, dial.max) + 0.0;
    if dial.kind == DialKind::Number { value } else { value.round() }
}

/// A move's name can change, so what is stored holds its number.
#[cfg(feature = "serde")]
mod by_number {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use traceur_names::{MoveId, MoveSet};

    pub(super) fn serialize<S: Serializer>(moves: &MoveSet, to: S) -> Result<S::Ok, S::Error> {
        [moves.bits() as u32, (moves.bits() >> (MoveId::COUNT / 2)) as u32].serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<MoveSet, D::Error> {
        let [low, high] = <[u32; 2]>::deserialize(from)?.map(u64::from);
        Ok(MoveSet::from_bits(low | high << (MoveId::COUNT / 2)))
    }
}
