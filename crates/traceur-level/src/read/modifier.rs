//! A `modify` key: of a step, a solid or a move.

use traceur::tuning::Dial;
use traceur::{Modifier, Tuning};

use super::cast::Cast;
use super::field::Field;
use super::table::Table;
use super::tuning::value;
use crate::error::Result;
use crate::ranges::{ANY, DURATION};

/// What a modifier can do. It does one of these.
const EFFECTS: [&str; 5] = ["times", "plus", "set", "pace", "off"];
/// Those that only a step's can.
const OF_A_STEP: [&str; 2] = ["ignore", "ignore_character"];

/// One table, or each of a list.
pub(crate) fn one_or_more<'a, T>(
    field: Field<'a>,
    mut read: impl FnMut(Field<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    match field.items() {
        Some(items) => items.map(read).collect(),
        None => read(field).map(|one| vec![one]),
    }
}

/// The one of these keys that a table has.
pub(crate) fn the_one<'a>(table: Table<'a>, keys: &[&str]) -> Result<Field<'a>> {
    let mut given = keys.iter().filter_map(|key| table.get(key));
    match (given.next(), given.next()) {
        (Some(first), Some(second)) => table.not_both(first.name, second.name).map(|()| first),
        (Some(only), None) => Ok(only),
        _ => Err(table.field.error(format!(
            "this `{}` needs one of `{}`",
            table.field.name,
            keys.join("`, `")
        ))),
    }
}

/// Those of a solid or a move.
pub(crate) fn list(field: Field) -> Result<Vec<Modifier>> {
    one_or_more(field, |field| {
        read(field.table(&[&["dial", "seconds"], &EFFECTS[..]].concat())?, None)
    })
}

/// One of a step's, with its key.
pub(crate) fn of_step<'a>(field: Field<'a>, cast: &Cast) -> Result<(&'a str, Modifier)> {
    let table = field.table(&[&["dial", "seconds", "key"], &EFFECTS[..], &OF_A_STEP].concat())?;
    Ok((table.optional("key", Field::text)?.unwrap_or_default(), read(table, Some(cast))?))
}

fn read(table: Table, cast: Option<&Cast>) -> Result<Modifier> {
    let effects = [&EFFECTS[..], if cast.is_some() { &OF_A_STEP } else { &[] }].concat();
    let what = the_one(table, &effects)?;
    let on_dial = || dial(table.require("dial")?);
    if !["times", "plus", "set"].contains(&what.name) {
        table.not_both(what.name, "dial")?;
    }
    let modifier = match (what.name, cast) {
        ("times", _) => on_dial()?.times(what.number(0.0..=1e6)?),
        ("plus", _) => on_dial()?.plus(what.number(ANY)?),
        ("set", _) => on_dial().and_then(|dial| Ok(dial.set_to(value(what, &dial)?)))?,
        ("pace", _) => Ok(Modifier::pace(what.number(0.0..=1e6)?)),
        ("ignore", Some(cast)) => Ok(Modifier::ignore(cast.body(what)?)),
        ("ignore_character", Some(cast)) => Ok(Modifier::ignore_character(cast.character(what)?)),
        _ => Ok(Modifier::off(what.moves()?)),
    };
    let modifier = modifier.map_err(|why| what.error(why))?;
    Ok(table.number("seconds", DURATION)?.map_or(modifier, |seconds| modifier.lasting(seconds)))
}

fn dial(field: Field) -> Result<Dial> {
    traceur::dial(field.text()?).or_else(|_| {
        let dials = [Tuning::default().dials(), Tuning::default().own_dials()].concat();
        field.named("dial", &Vec::from_iter(dials.iter().map(|dial| dial.name)), |_| None)
    })
}
