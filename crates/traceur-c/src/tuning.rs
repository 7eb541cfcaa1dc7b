//! Tunings: the dials, moves and meters of a kind of character.

use std::ffi::c_char;

use traceur::tuning::{Dial, DialKind};
use traceur::{Controller, Meter, MoveSet, Tuning};

use crate::call::{Result, TraceurStatus, call};
use crate::handle::{self, Object};
use crate::names::moves_of;
use crate::raw::{self, List, Out, Struct};

/// The dials, moves and meters of a kind of character. A character takes a copy, so later changes do not reach it.
#[derive(Clone)]
pub struct TraceurTuning(pub(crate) Tuning);

impl Object for TraceurTuning {
    const NAME: &'static str = "tuning";
}

/// Which values a dial takes.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurDialKind {
    /// Any number.
    Number = 0,
    /// A whole number.
    Count = 1,
    /// A whole number with a bit for each of 32 layers.
    Mask = 2,
    /// 0 or 1.
    Switch = 3,
    /// The place of one of its choices.
    Choice = 4,
}

/// A dial, for a panel or an inspector. Its texts last as long as the process.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurDial {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurDialKind`.
    pub kind: u32,
    /// Its value in this tuning.
    pub value: f64,
    /// The least that it may be.
    pub min: f64,
    /// The most.
    pub max: f64,
    /// Its name, such as `walk.speed`.
    pub name: *const c_char,
    /// What it does.
    pub description: *const c_char,
    /// Its unit, which may be empty.
    pub unit: *const c_char,
    /// The names of its values from 0 up, with a space between each two, if it is a choice.
    pub choices: *const c_char,
}

impl Struct for TraceurDial {}

/// How fast a move, or a sprint, drains a meter.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurDrain {
    /// The size of this struct.
    pub size: u32,
    /// How much it takes each second.
    pub rate: f64,
    /// The name of a move, or `sprint`.
    pub name: *const c_char,
}

impl Struct for TraceurDrain {}

/// An amount that moves spend, such as stamina. Start from `traceur_meter_defaults`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurMeter {
    /// The size of this struct.
    pub size: u32,
    /// How much it holds, and starts with.
    pub max: f64,
    /// How much comes back each second.
    pub regain: f64,
    /// For how many seconds none comes back after some is spent.
    pub delay: f64,
    /// Once it has run out, the share of `max` that must come back before it can be drained again.
    pub recover: f64,
    /// Its name.
    pub name: *const c_char,
    /// What drains it.
    pub drains: *const TraceurDrain,
    /// How many of those there are.
    pub drain_count: usize,
}

impl Struct for TraceurMeter {}

pub(crate) fn on_tuning(
    tuning: *const TraceurTuning,
    work: &dyn Fn(&mut Tuning) -> Result,
) -> TraceurStatus {
    call(|| {
        handle::with(tuning, |tuning| {
            let mut changed = tuning.0;
            work(&mut changed).map(|()| tuning.0 = changed)
        })
    })
}

/// With a null tuning, the default one.
pub(crate) fn controller_of(tuning: *const TraceurTuning) -> Result<Controller> {
    if tuning.is_null() {
        return Ok(Controller::default());
    }
    Ok(Controller::new(handle::copy(tuning)?.0)?)
}

fn describe(dial: Dial) -> TraceurDial {
    let kind = match dial.kind {
        DialKind::Count => TraceurDialKind::Count,
        DialKind::Mask => TraceurDialKind::Mask,
        DialKind::Switch => TraceurDialKind::Switch,
        DialKind::Choice => TraceurDialKind::Choice,
        _ => TraceurDialKind::Number,
    };
    let [name, description, unit, choices] =
        [dial.name, dial.doc.trim(), dial.unit, &dial.choices.join(" ")].map(raw::lasting);
    let Dial { value, min, max, .. } = dial;
    TraceurDial {
        size: TraceurDial::SIZE,
        kind: kind as u32,
        value,
        min,
        max,
        name,
        description,
        unit,
        choices,
    }
}

/// Makes a tuning with the default dials, and every move on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_new(tuning: *mut *mut TraceurTuning) -> TraceurStatus {
    call(|| Out::value(tuning, "tuning")?.put(handle::new(TraceurTuning(Tuning::default()))))
}

/// Makes a copy of a tuning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_clone(
    tuning: *const TraceurTuning,
    copy: *mut *mut TraceurTuning,
) -> TraceurStatus {
    call(|| Out::value(copy, "copy")?.put(handle::new(handle::copy(tuning)?)))
}

/// Frees a tuning.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_tuning_free(tuning: *mut TraceurTuning) -> TraceurStatus {
    call(|| handle::free(tuning))
}

/// Sets a dial by its name, such as `walk.speed`. Dials are checked against each other when a character takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_set(
    tuning: *mut TraceurTuning,
    dial: *const c_char,
    value: f64,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| Ok(tuning.set(raw::text(dial, "dial")?, value)?))
}

/// Gives a dial's value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_get(
    tuning: *const TraceurTuning,
    dial: *const c_char,
    value: *mut f64,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        Out::value(value, "value")?.put(tuning.dial(raw::text(dial, "dial")?)?.value)
    })
}

/// Lists every dial, with those of its moves that are data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_dials(
    tuning: *const TraceurTuning,
    dials: *mut TraceurDial,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        let moves = tuning.data_moves();
        let is_its =
            |dial: &Dial| moves.iter().any(|it| dial.name.split('.').next() == Some(&it.name));
        let mut all = tuning.dials();
        all.extend(tuning.own_dials().into_iter().filter(is_its));
        List::of_structs(dials, capacity, "dials")?.put(all.into_iter().map(describe), count)
    })
}

/// Sets which moves are on: those of a set, which may be a complement such as `~(1ull << TRACEUR_MOVE_VAULT)`.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_tuning_set_moves(
    tuning: *mut TraceurTuning,
    moves: u64,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        (tuning.moves, tuning.off) = (moves_of(moves, "moves")?, MoveSet::NONE);
        Ok(())
    })
}

/// Gives the set of moves that are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_moves(
    tuning: *const TraceurTuning,
    moves: *mut u64,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        Out::value(moves, "moves")?.put(tuning.moves.bits() & !tuning.off.bits())
    })
}

/// Fills in a meter of 100 named `stamina`, which nothing drains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_meter_defaults(meter: *mut TraceurMeter) -> TraceurStatus {
    call(|| {
        let Meter { max, regain, delay, recover, .. } = Meter::new("");
        let name = c"stamina".as_ptr();
        Out::sized(meter, "meter")?.put(TraceurMeter {
            max,
            regain,
            delay,
            recover,
            name,
            ..raw::blank()
        })
    })
}

/// Adds a meter, in place of any of its name. There is room for four. Add the moves that drain it first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_add_meter(
    tuning: *mut TraceurTuning,
    meter: *const TraceurMeter,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        let given = raw::read(meter, "meter")?;
        let mut meter = Meter::new(raw::text(given.name, "name")?);
        (meter.max, meter.regain) = (given.max, given.regain);
        (meter.delay, meter.recover) = (given.delay, given.recover);
        for drain in raw::structs(given.drains, given.drain_count, "drains")? {
            meter = meter.drained_by(raw::text(drain.name, "name")?, drain.rate);
        }
        Ok(tuning.add_meter(&meter)?)
    })
}
