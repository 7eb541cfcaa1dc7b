//! The moves and the meters that a tuning holds as data.
//!
//! A tuning is `Copy`, so each different description is kept once for the process, and a tuning points
//! to it. A move's numbers are dials, so changing them keeps nothing more.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use traceur_kernel::tuning::Dials;
use traceur_kernel::{Button, Error, Meter, Move, MoveId};

use super::{Tuning, declare};
use crate::moves::data::{DataMove, MoveData, MoveDials, dials_from, dials_of};

const MOST_MOVES: usize = 32;
const MOST_METERS: usize = 4;

static MOVES: Mutex<Vec<&'static MoveData>> = Mutex::new(Vec::new());
static METERS: Mutex<Vec<&'static Meter>> = Mutex::new(Vec::new());

fn kept<T: PartialEq + Clone>(all: &Mutex<Vec<&'static T>>, wanted: &T) -> &'static T {
    let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
    all.iter().copied().find(|known| *known == wanted).unwrap_or_else(|| {
        let new = Box::leak(Box::new(wanted.clone()));
        all.push(new);
        new
    })
}

type Code = Result<Vec<Arc<dyn Move>>, Error>;

/// Set when the first move is added, so that a program that adds none links none of the code that plays them.
static PLAYER: OnceLock<&(dyn Fn(&Tuning) -> Code + Sync)> = OnceLock::new();

/// The place of the one that is the same, or else the first that is free.
fn slot<'a, T>(
    slots: &'a mut [Option<&'static T>],
    what: &'static str,
    is_same: impl Fn(&T) -> bool,
) -> Result<&'a mut Option<&'static T>, Error> {
    let at = slots.iter().position(|slot| slot.is_none_or(&is_same)).unwrap_or(slots.len());
    Error::check_room(what, at + 1, slots.len())?;
    Ok(&mut slots[at])
}

/// Each in the order in which it was added. The moves have their default dials here.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Data {
    moves: [Option<&'static MoveData>; MOST_MOVES],
    meters: [Option<&'static Meter>; MOST_METERS],
}

impl Data {
    fn add_move(&mut self, data: &MoveData) -> Result<MoveId, Error> {
        let slot = slot(&mut self.moves, "moves that are data", |it| it.name == data.name)?;
        let cannot = |why: String| data.invalid(format_args!("cannot be added: {why}"));
        let first = MoveId::custom::<0>().number();
        let id = match data.id.map(|own| MoveId::from_number(own.saturating_add(first))) {
            Some(Some(id)) => id.give_name(&data.name).map(|()| id),
            Some(None) => Err("its `id` must be from 0 to 43".into()),
            None => MoveId::claim(&data.name).and_then(|id| id.give_name(&data.name).map(|()| id)),
        };
        let id = id.map_err(cannot)?;
        data.button.as_deref().map(Button::claim).transpose().map_err(cannot)?;
        declare(id, &dials_of(id)).map_err(|_| cannot("a move in code has its name".into()))?;
        PLAYER.get_or_init(|| &Tuning::players);
        *slot = Some(kept(&MOVES, &MoveData { dials: MoveDials::default(), ..data.clone() }));
        Ok(id)
    }

    fn add_meter(&mut self, meter: &Meter) -> Result<(), Error> {
        meter.validate()?;
        *slot(&mut self.meters, "meters", |it| it.name == meter.name)? = Some(kept(&METERS, meter));
        Ok(())
    }

    fn lists(&self) -> (Vec<&'static MoveData>, Vec<&'static Meter>) {
        (
            self.moves.iter().flatten().copied().collect(),
            self.meters.iter().flatten().copied().collect(),
        )
    }
}

impl Tuning {
    /// Adds a move that is data, in place of any of its name, and gives its id. From then on, files can
    /// use the names of the move, its button and its dials. Those added first are asked to start first,
    /// and all before any that is code. There is room for 32.
    pub fn add_move(&mut self, data: &MoveData) -> Result<MoveId, Error> {
        data.validate()?;
        let mut next = *self;
        let id = next.data.add_move(data)?;
        for (dial, own) in dials_of(id).iter().zip(data.dials.list()) {
            next.own.set(dial.name, own.value)?;
        }
        *self = next;
        Ok(id)
    }

    /// Adds a meter, in place of any of its name. There is room for four.
    pub fn add_meter(&mut self, meter: &Meter) -> Result<(), Error> {
        self.data.add_meter(meter)
    }

    /// The moves that are data, with their dials as they are now.
    pub fn data_moves(&self) -> Vec<MoveData> {
        self.described().map(|(_, data, dials)| MoveData { dials, ..data.clone() }).collect()
    }

    /// The meters.
    pub fn meters(&self) -> Vec<&'static Meter> {
        self.data.lists().1
    }

    fn described(&self) -> impl DoubleEndedIterator<Item = (MoveId, &'static MoveData, MoveDials)> {
        self.data.moves.iter().flatten().filter_map(|&data| {
            let id = MoveId::from_name(&data.name)?;
            let is_its = |name: &str| name.split('.').next() == Some(id.name());
            let dials: Vec<_> = self.own.dials().filter(|dial| is_its(dial.name)).collect();
            Some((id, data, dials_from(&dials)))
        })
    }

    /// The code that plays them, in the order in which to add it. Every name in them must be known by now.
    pub(crate) fn data_code(&self) -> Code {
        PLAYER.get().map_or(Ok(Vec::new()), |players| players(self))
    }

    fn players(&self) -> Code {
        let meters = self.meters();
        let code = self.described().rev().map(|(id, data, dials)| {
            MoveData { dials, ..data.clone() }.validate()?;
            Ok(Arc::new(DataMove::new(id, data, dials.cost, &meters)?) as Arc<dyn Move>)
        });
        code.collect()
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lists().fmt(f)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Move, Meter> {
    moves: Vec<Move>,
    meters: Vec<Meter>,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Data {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (moves, meters) = self.lists();
        Stored { moves, meters }.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Data {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (stored, mut data) =
            (Stored::<MoveData, Meter>::deserialize(deserializer)?, Self::default());
        let moves = stored.moves.iter().try_for_each(|it| data.add_move(it).map(drop));
        let all = moves.and_then(|()| stored.meters.iter().try_for_each(|it| data.add_meter(it)));
        all.map(|()| data).map_err(serde::de::Error::custom)
    }
}
