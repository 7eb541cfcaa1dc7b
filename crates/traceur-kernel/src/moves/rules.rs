//! All that a tick needs to know of a kind of character.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use traceur_names::{Button, Buttons, MoveId, MoveSet};

use super::in_force::{Origin, Variants};
use super::meter::Metered;
use super::spec::{Place, Spec};
use super::when::{Conditions, When};
use super::{Game, Meter, Move};
use crate::error::Error;
use crate::motor::Limits;
use crate::state::{AIRTIME_ROOM, RECORD_HEAD, Size};
use crate::sweep::SKIN;
use crate::tuning::{BasicTuning, Dial, Group};
use crate::world::fresh_revision;

#[derive(Clone)]
pub(crate) struct Entry {
    pub id: MoveId,
    pub code: Arc<dyn Move>,
    pub spec: Arc<Spec>,
    pub dials: Option<Arc<dyn Group>>,
}

impl Entry {
    pub(super) fn list(&self) -> Vec<Dial> {
        self.dials.as_ref().map_or_else(Vec::new, |dials| dials.dials())
    }
}

/// A move that is asked to start.
#[derive(Clone)]
pub(super) struct Starter {
    pub id: MoveId,
    pub code: Arc<dyn Move>,
    pub when: Conditions,
}

/// A kind of character as the kernel sees it: checked dials, and moves in their order. A `Controller`
/// makes and holds one.
#[derive(Clone)]
pub struct Rules {
    pub(crate) tuning: BasicTuning,
    pub(crate) limits: Limits,
    pub(crate) on: MoveSet,
    pub(super) entries: Vec<Entry>,
    /// Each move's place among the entries, by its number.
    pub(super) places: [u8; MoveId::COUNT],
    /// The moves that are on, in the order in which they are asked to start.
    pub(super) starters: Vec<Starter>,
    /// Those of them that are always asked.
    pub(super) always_asked: Vec<Starter>,
    /// How far from the body's axis they look for water and ladders, at the most.
    pub(super) watched: f64,
    /// For the air and for the ground.
    pub(crate) fallbacks: [Option<MoveId>; 2],
    pub(crate) airtimes: Vec<(TypeId, MoveId)>,
    /// A number that no other rules have.
    pub(crate) stamp: u64,
    /// The size that `tuning` has, and the one that it is waiting to have.
    pub(crate) size: Size,
    pub(crate) wanted_size: Size,
    /// Whether those differ.
    pub(crate) resizes: bool,
    /// How many times as fast modifiers have made a walk and a sprint, or else 1.
    pub(crate) haste: [f32; 2],
    /// The moves that a stun switches off.
    pub(crate) strenuous: MoveSet,
    pub(crate) need_hands: MoveSet,
    /// The moves that the body is too long for.
    pub(crate) barred: MoveSet,
    pub(crate) game: Game,
    pub(crate) meters: Arc<[Metered]>,
    /// Whether it has any of those two.
    pub(crate) has_game: bool,
    /// What these were made from, if modifiers made them; and those that have been made from these.
    pub(super) origin: Origin,
    pub(super) variants: Arc<Variants>,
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
            always_asked: Vec::new(),
            watched: 0.0,
            fallbacks: [None; 2],
            airtimes: Vec::new(),
            stamp: fresh_revision(),
            size: Size::of(&tuning.body),
            wanted_size: Size::of(&tuning.body),
            resizes: false,
            haste: [1.0; 2],
            strenuous: MoveSet::NONE,
            need_hands: MoveSet::NONE,
            barred: MoveSet::NONE,
            game: Game::default(),
            meters: Arc::default(),
            has_game: false,
            origin: Origin::default(),
            variants: Arc::default(),
        };
        for code in moves {
            let (id, spec) = (code.id(), code.spec());
            if rules.entry(id).is_some() {
                return Err(Error::DuplicateMove(id));
            }
            let tuned = |dial: &Dial| value_of(dial.name).unwrap_or(dial.value);
            let dials = spec.dials.as_ref().map(|(_, defaults)| defaults.changed(&tuned));
            let entry = Entry { id, code: code.clone(), spec: spec.into(), dials };
            entry.list().iter().try_for_each(|dial| dial.accept(dial.value))?;
            rules.add(entry).map_err(|why| Error::BadMove(id, why.into()))?;
        }
        rules.check_conditions()?;
        rules.starters.retain(|it| on.contains(it.id));
        rules.derive_from_dials();
        Ok(rules)
    }

    /// These rules, with a game's own and its meters.
    pub fn with_game(mut self, game: &Game, meters: &[&Meter]) -> Result<Self, Error> {
        self.meters = Metered::all(meters)?;
        self.game = game.clone();
        self.has_game = !(game.is_empty() && meters.is_empty());
        Ok(self)
    }

    pub(super) fn derive_from_dials(&mut self) {
        let boost = |entry: &Entry| {
            let name = entry.spec.boost?;
            entry.list().iter().find(|dial| dial.name == name).map(|dial| dial.value)
        };
        let boosts: f64 = self.entries.iter().filter_map(boost).sum();
        let dials: Vec<Dial> = self.entries.iter().flat_map(Entry::list).collect();
        let is_set = |name: &str| dials.iter().any(|dial| dial.name == name && dial.value != 0.0);
        for starter in &mut self.starters {
            let spec =
                &self.entries[usize::from(self.places[usize::from(starter.id.number())])].spec;
            starter.when = Conditions::any_of(&spec.asked_when, is_set);
        }
        let conditions = self
            .entries
            .iter()
            .filter(|it| self.on.contains(it.id))
            .flat_map(|it| &it.spec.asked_when);
        let reaches = conditions.filter_map(|when| match *when {
            When::NearLadder(name) => dials
                .iter()
                .find(|dial| dial.name == name)
                .map(|dial| dial.value.max(self.tuning.body.radius)),
            _ => None,
        });
        let reach = reaches.fold(0.0, f64::max);
        self.always_asked =
            self.starters.iter().filter(|it| it.when.is_always()).cloned().collect();
        self.tuning.running_speed = self.tuning.walk.top_speed(true) + boosts;
        self.limits = Limits::new(&self.tuning);
        self.watched = self.limits.outline.span() + SKIN + reach;
        self.size = Size::of(&self.tuning.body);
        self.resizes = self.size != self.wanted_size;
        let is_barred = |it: &&Entry| {
            self.limits.outline.is_long() && (it.spec.needs_hands || it.spec.fills_hands)
        };
        self.barred = self.entries.iter().filter(is_barred).map(|it| it.id).collect();
    }

    /// A move that waited for a dial that is not there would never start, and nothing would say why.
    fn check_conditions(&self) -> Result<(), Error> {
        let is_known = |name| self.entries.iter().flat_map(Entry::list).any(|it| it.name == name);
        for entry in &self.entries {
            for &when in &entry.spec.asked_when {
                if let Some(name) = when.dial()
                    && !is_known(name)
                {
                    let why =
                        format!("it is asked when `{name}` is set, but no move has that dial");
                    return Err(Error::BadMove(entry.id, why.into()));
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: Entry) -> Result<(), String> {
        let (id, spec) = (entry.id, &entry.spec);
        let place_of = |other: MoveId| {
            let at = self.starters.iter().position(|known| known.id == other);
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
            self.starters.insert(
                at,
                Starter { id, code: entry.code.clone(), when: Conditions::any_of(&[], |_| false) },
            );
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
        if spec.dials.as_ref().is_some_and(|it| it.0 != Some(id))
            || !entry.list().iter().all(is_its_own)
        {
            return Err("its dials must be declared `in` its name and `for` its id".into());
        }
        let name_button = |&(button, name): &(Button, _)| button.give_name(name);
        spec.buttons
            .iter()
            .try_for_each(name_button)
            .map_err(|why| format!("of its buttons, {why}"))?;
        // Last, so that a move that is refused takes no name.
        spec.name.map_or(Ok(()), |name| id.give_name(name))?;
        if spec.needs_hands {
            self.need_hands = self.need_hands.with(id);
        }
        if !spec.is_passive {
            self.strenuous = self.strenuous.with(id);
        }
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
        self.starters.iter().map(|it| it.id)
    }

    /// Whether it has a move, on or off.
    pub fn has(&self, id: MoveId) -> bool {
        self.entry(id).is_some()
    }

    /// The buttons that a move has declared.
    pub fn buttons(&self, id: MoveId) -> impl Iterator<Item = Button> {
        self.entry(id).into_iter().flat_map(|entry| &entry.spec.buttons).map(|button| button.0)
    }

    /// A move's dials.
    pub fn dials(&self, id: MoveId) -> Vec<Dial> {
        self.entry(id).map_or_else(Vec::new, Entry::list)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = || self.entries.iter().filter(|entry| entry.id.is_own());
        let numbers = |it: &Entry| (it.id.number(), Buttons::from_iter(self.buttons(it.id)).bits());
        f.debug_struct("Rules")
            .field("dials", &own().map(|entry| &entry.dials).collect::<Vec<_>>())
            .field("moves", &self.moves().collect::<Vec<_>>())
            .field("numbers", &own().map(numbers).collect::<Vec<_>>())
            .field("game", &self.game)
            .field("fallbacks", &self.fallbacks)
            .finish()
    }
}
