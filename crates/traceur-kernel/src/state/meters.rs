//! How much each of a character's meters has left.

use traceur_names::hash;

use super::State;
use crate::error::{Error, check};

pub(crate) const MOST_METERS: usize = 4;
/// The most that a meter holds, or that is spent at once.
pub(crate) const FULLEST: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Level {
    /// The hash of its name.
    pub key: u32,
    pub left: f64,
    pub max: f64,
    /// The seconds since some was last spent, up to the meter's delay.
    pub rested: f32,
    /// Whether it has run out, and not yet recovered.
    pub is_exhausted: bool,
}

impl Level {
    pub(crate) fn spend(&mut self, amount: f64) {
        self.left = (self.left - amount).clamp(0.0, self.max) + 0.0;
        if amount > 0.0 {
            self.rested = 0.0;
            self.is_exhausted |= self.left == 0.0;
        }
    }

    #[cfg(feature = "serde")]
    pub(super) fn validate(&self) -> Result<(), Error> {
        check("max", self.max, 0.0, FULLEST)?;
        check("left", self.left, 0.0, self.max)?;
        check("rested", self.rested.into(), 0.0, FULLEST)
    }
}

impl State {
    pub(crate) fn level(&self, key: u32) -> Option<&Level> {
        self.extras.as_ref()?.meters.iter().find(|level| level.key == key)
    }

    /// What a [`Meter`](crate::Meter) has left. A character gets its meters, full, on its first tick.
    pub fn meter(&self, name: &str) -> Option<f64> {
        self.level(hash(name)).map(|level| level.left)
    }

    /// Takes an amount off a meter, or all that it has. One below zero refills it, up to its most.
    pub fn spend(&mut self, name: &str, amount: f64) -> Result<(), Error> {
        check("amount", amount, -FULLEST, FULLEST)?;
        let (key, meters) = (hash(name), self.extras.iter_mut().flat_map(|it| &mut it.meters));
        let level = { meters }.find(|level| level.key == key);
        level.map(|level| level.spend(amount)).ok_or_else(|| Error::UnknownMeter(name.into()))
    }
}
