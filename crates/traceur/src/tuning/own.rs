//! The values that a tuning holds for the dials of a game's own moves.

use std::fmt;
use std::sync::OnceLock;

use traceur_kernel::tuning::Dial;
use traceur_kernel::{Error, MoveId};

/// How many of them a tuning can set.
const MOST: usize = 128;

/// Each move's dials at their defaults. Like its name they hold for the whole process, so that a file
/// can be read with no controller at hand.
static DECLARED: [OnceLock<Vec<Dial>>; MoveId::COUNT] = [const { OnceLock::new() }; MoveId::COUNT];

/// A move's number, and a dial's place among its dials.
type Key = [u8; 2];

pub(crate) fn declare(id: MoveId, defaults: &[Dial]) -> Result<(), Error> {
    Error::check("dials of one move", defaults.len() as f64, 0.0, MOST as f64)?;
    let slot = &DECLARED[usize::from(id.number())];
    if defaults.is_empty() || slot.get_or_init(|| defaults.to_vec()) == defaults {
        return Ok(());
    }
    Err(Error::BadMove(id, "it has been added before with other dials".into()))
}

pub(super) fn declared() -> impl Iterator<Item = (Key, Dial)> {
    DECLARED.iter().zip(0..).flat_map(|(dials, id)| {
        dials.get().into_iter().flatten().zip(0..=u8::MAX).map(move |(dial, at)| ([id, at], *dial))
    })
}

/// Those that differ from their defaults, in the order of their keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct OwnDials {
    count: usize,
    keys: [Key; MOST],
    values: [f64; MOST],
}

impl Default for OwnDials {
    fn default() -> Self {
        Self { count: 0, keys: [[0; 2]; MOST], values: [0.0; MOST] }
    }
}

impl OwnDials {
    /// Every dial that has been declared, with its value here.
    pub(super) fn dials(&self) -> impl Iterator<Item = Dial> {
        declared().map(|(key, mut dial)| {
            let at = self.keys[..self.count].binary_search(&key);
            dial.value = at.map_or(dial.value, |at| self.values[at]);
            dial
        })
    }

    pub(super) fn set(&mut self, name: &str, value: f64) -> Result<(), Error> {
        let dial = declared().find(|(_, dial)| dial.name == name);
        dial.ok_or_else(|| Error::UnknownDial(name.into()))?.1.accept(value)?;
        let mut next = Self::default();
        for ((key, default), dial) in declared().zip(self.dials()) {
            let value = if dial.name == name { value } else { dial.value };
            if value != default.value {
                Error::check("own dials that are set", next.count as f64 + 1.0, 0.0, MOST as f64)?;
                (next.keys[next.count], next.values[next.count]) = (key, value);
                next.count += 1;
            }
        }
        *self = next;
        Ok(())
    }

    fn changed(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let pairs = self.dials().zip(declared()).filter(|(dial, default)| *dial != default.1);
        pairs.map(|(dial, _)| (dial.name, dial.value))
    }
}

impl fmt::Debug for OwnDials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.changed()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for OwnDials {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.changed().collect::<Vec<_>>())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for OwnDials {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut own = Self::default();
        for (name, value) in std::collections::BTreeMap::<String, f64>::deserialize(deserializer)? {
            own.set(&name, value).map_err(serde::de::Error::custom)?;
        }
        Ok(own)
    }
}
