//! All that a tick needs to know of a kind of character.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use traceur_names::{Button, MoveId, MoveSet};

use super::Move;
use super::spec::{Place, Spec};
use crate::error::Error;
use crate::motor::Limits;
use crate::state::{AIRTIME_ROOM, RECORD_HEAD};
use crate::tuning::{BasicTuning, Dial};
use crate::world::fresh_revision;

pub(crate) struct Entry {
    pub id: MoveId,
    pub code: Arc<dyn Move>,
    pub spec: Spec,
    pub dials: Option<Box<dyn Any + Send + Sync>>,
    listed: Vec<Dial>,
}

/// A kind of character as the kernel sees it: checked dials, and moves in their order. A `Controller`
/// makes and holds one.
pub struct Rules {
    pub(crate) tuning: BasicTuning,
    pub(crate) limits: Limits,
    pub(crate) on: MoveSet,
    entries: Vec<Entry>,
    /// Each move's place among the entries, by its number.
    places: [u8; MoveId::COUNT],
    /// The moves that are on, in the order in which they are asked to start.
    pub(crate) starters: Vec<(MoveId, Arc<dyn Move>)>,
    /// For the air and for the ground.
    pub(crate) fallbacks: [Option<MoveId>; 2],
    pub(crate) airtimes: Vec<(TypeId, MoveId)>,
    /// A number that no other rules have.
    pub(crate) stamp: u64,
}

impl Rules {
    /// Places the moves one after another as their specs say, and names them. `value_of` gives the
    /// value of each of their dials that is not to have its default.
    pub fn new(
        tuning: BasicTuning,
        on: MoveSet,
        moves: &[Arc<dyn Move>],
        value_of: &dyn Fn(&str) -> Option<f64>,
    ) -> Result<Self, Error> {
        tuning.validate()?;
        let mut rules = Self {
            tuning,
            limits: Limits::new(&tuning),
            on,
            entries: Vec::new(),
            places: [u8::MAX; MoveId::COUNT],
            starters: Vec::new(),
            fallbacks: [None; 2],
            airtimes: Vec::new(),
            stamp: fresh_revision(),
        };
        for code in moves {
            let (id, spec) = (code.id(), code.spec());
            if rules.entry(id).is_some() {
                return Err(Error::DuplicateMove(id));
            }
            let (dials, listed) = spec.dials.map(|(_, make)| make(value_of)).unzip();
            let listed = listed.unwrap_or_default();
            listed.iter().try_for_each(|dial| dial.accept(dial.value))?;
            let entry = Entry { id, code: code.clone(), spec, dials, listed };
            rules.add(entry).map_err(|why| Error::BadMove(id, why.into()))?;
        }
        rules.starters.retain(|&(id, _)| on.contains(id));
        Ok(rules)
    }

    fn add(&mut self, mut entry: Entry) -> Result<(), String> {
        let (id, spec) = (entry.id, &entry.spec);
        let place_of = |other: MoveId| {
            let at = self.starters.iter().position(|known| known.0 == other);
            at.ok_or_else(|| format!("it is placed beside `{other}`, so add that first"))
        };
        let at = match spec.place {
            Place::First => Some(0),
            Place::Last => Some(self.starters.len()),
            Place::Before(other) => Some(place_of(other)?),
            Place::After(other) => Some(place_of(other)? + 1),
            Place::Fallback { grounded } => {
                self.fallbacks[usize::from(grounded)] = Some(id);
                None
            }
        };
        if let Some(at) = at {
            self.starters.insert(at, (id, entry.code.clone()));
        }
        if let Some((kind, _)) = spec.airtime {
            let all = self.entries.iter().chain([&entry]).filter_map(|it| it.spec.airtime);
            let needed: usize = all.map(|(_, size)| RECORD_HEAD + size).sum();
            if let Some((_, other)) = self.airtimes.iter().find(|known| known.0 == kind) {
                return Err(format!("its airtime memory has the type of `{other}`'s"));
            } else if needed > AIRTIME_ROOM {
                return Err(format!(
                    "with the built-in ones, airtime memories would take {needed} of {AIRTIME_ROOM} bytes"
                ));
            }
            self.airtimes.push((kind, id));
        }
        let is_its_own =
            |dial: &Dial| dial.name.split('.').next() == Some(spec.name.unwrap_or(id.name()));
        if spec.dials.is_some_and(|it| it.0 != Some(id)) || !entry.listed.iter().all(is_its_own) {
            return Err("its dials must be declared `in` its name and `for` its id".into());
        }
        let name_button = |&(button, name): &(Button, _)| button.give_name(name);
        spec.buttons
            .iter()
            .try_for_each(name_button)
            .map_err(|why| format!("of its buttons, {why}"))?;
        // Last, so that a move that is refused takes no name.
        spec.name.map_or(Ok(()), |name| id.give_name(name))?;
        // A tuning lists the built-in ones, and a crowd may have many controllers.
        entry.listed = if id.is_own() { entry.listed } else { Vec::new() };
        self.places[usize::from(id.number())] = self.entries.len() as u8;
        self.entries.push(entry);
        Ok(())
    }

    #[inline]
    pub(crate) fn entry(&self, id: MoveId) -> Option<&Entry> {
        self.entries.get(usize::from(self.places[usize::from(id.number())]))
    }

    /// The moves that are on, in the order in which they are asked to start.
    pub fn moves(&self) -> impl Iterator<Item = MoveId> {
        self.starters.iter().map(|&(id, _)| id)
    }

    /// Whether it has a move, on or off.
    pub fn has(&self, id: MoveId) -> bool {
        self.entry(id).is_some()
    }

    /// The buttons that a move has declared.
    pub fn buttons(&self, id: MoveId) -> impl Iterator<Item = Button> {
        self.entry(id).into_iter().flat_map(|entry| &entry.spec.buttons).map(|button| button.0)
    }

    /// The dials of a game's own move.
    pub fn dials(&self, id: MoveId) -> &[Dial] {
        self.entry(id).map_or(&[], |entry| &entry.listed)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dials = self.entries.iter().flat_map(|entry| &entry.listed);
        f.debug_struct("Rules")
            .field("dials", &dials.map(|dial| (dial.name, dial.value)).collect::<Vec<_>>())
            .field("moves", &self.moves().collect::<Vec<_>>())
            .field("fallbacks", &self.fallbacks)
            .finish()
    }
}
