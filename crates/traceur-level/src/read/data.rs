//! `[[move]]` and `[[meter]]`, in a tuning.

use traceur::tuning::Dials;
use traceur::{
    Direction, Ending, Meter, MoveData, MoveDials, MoveId, MoveSet, Probe, StartsFrom, Tuning,
};

use super::field::Field;
use super::table::Table;
use super::{act, modifier};
use crate::error::Result;
use crate::names;
use crate::ranges::{ANY, CONVEYOR, Range, TIME};

const MOVE_KEYS: &[&str] = &[
    "name",
    "id",
    "button",
    "touch",
    "auto",
    "from",
    "interrupts",
    "while_stunned",
    "probe",
    "tag",
    "spot",
    "direction",
    "path",
    "speeds",
    "floats",
    "modify",
    "meter",
    "launch",
    "ends_in",
];
/// A path or a spot, in metres.
const NEAR: Range = -100.0..=100.0;
const AMOUNT: Range = 0.0..=*ANY.end();

/// The key of one of a move's dials.
pub(crate) fn key_of(dial: &str) -> &str {
    dial.rsplit('.').next().unwrap_or(dial)
}

/// Reads a tuning's moves and meters, and adds them to `tuning`.
pub(crate) fn read(root: Table, tuning: &mut Tuning) -> Result<(Vec<MoveData>, Vec<Meter>)> {
    let dials = MoveDials::DEFAULT.list();
    let keys =
        Vec::from_iter(MOVE_KEYS.iter().copied().chain(dials.iter().map(|it| key_of(it.name))));
    // The names first, since one move may name another, or its dials.
    let named = each_once(root, "move", |field| {
        let table = field.table(&keys)?;
        let mut bare = MoveData::new(table.require("name")?.text()?);
        bare.id =
            table.optional("id", |field| field.whole(0..=MoveSet::OWN.iter().count() as u8 - 1))?;
        tuning.add_move(&bare).map_err(|why| field.error(why))?;
        Ok((bare.name.clone(), (table, bare)))
    })?;
    let meters = each_once(root, "meter", |field| {
        let meter = meter(field)?;
        tuning.add_meter(&meter).map_err(|why| field.error(why))?;
        Ok((meter.name.clone(), meter))
    })?;
    let moves = named.into_iter().map(|(table, bare)| {
        let data = described(table, bare, tuning)?;
        tuning.add_move(&data).map_err(|why| table.field.error(why)).map(|_| data)
    });
    Ok((moves.collect::<Result<_>>()?, meters))
}

fn each_once<'a, T>(
    root: Table<'a>,
    key: &str,
    mut read: impl FnMut(Field<'a>) -> Result<(String, T)>,
) -> Result<Vec<T>> {
    let mut names = Vec::new();
    root.each(key, |field| {
        let (name, item) = read(field)?;
        if names.contains(&name) {
            return Err(field.error(format!("there is already a {key} named `{name}`")));
        }
        names.push(name);
        Ok(item)
    })
}

fn described(table: Table, mut data: MoveData, tuning: &Tuning) -> Result<MoveData> {
    fn choice<T: Copy + Default>(table: Table, key: &str, all: &[(&'static str, T)]) -> Result<T> {
        Ok(table.optional(key, |field| field.choice(key, all))?.map_or_else(T::default, |it| it.1))
    }
    let a_move =
        |field: Field| Ok(field.named("move", &names::moves(), MoveId::from_name)?.name().into());
    let tag = |field: Field| field.whole(0..=u64::MAX);
    let meters = Vec::from_iter(tuning.meters().into_iter().map(|meter| meter.name.as_str()));
    data.button = table.optional("button", Field::text)?.map(Into::into);
    data.touch = table.optional("touch", tag)?;
    data.auto = table.flag("auto")?.unwrap_or_default();
    data.from = table.optional("from", |it| it.choice("from", StartsFrom::ALL))?.map(|it| it.1);
    data.interrupts = table.optional("interrupts", |field| field.list(a_move))?.unwrap_or_default();
    data.while_stunned = table.flag("while_stunned")?.unwrap_or_default();
    data.probe = choice(table, "probe", Probe::ALL)?;
    data.tag = table.optional("tag", tag)?;
    data.spot = table.vector("spot", NEAR)?.unwrap_or_default();
    data.direction = choice(table, "direction", Direction::ALL)?;
    data.path =
        table.optional("path", |it| it.list(|point| point.vector(NEAR)))?.unwrap_or_default();
    data.speeds = table.optional("speeds", act::curve)?.unwrap_or_default();
    data.floats = table.flag("floats")?.unwrap_or_default();
    data.modify = table.optional("modify", modifier::list)?.unwrap_or_default();
    data.meter = table.optional("meter", |field| field.one_of("meter", &meters))?;
    data.launch = table.vector("launch", CONVEYOR)?;
    data.ends_in = table.optional("ends_in", ending)?.unwrap_or_default();
    let mut given = Vec::new();
    for dial in MoveDials::DEFAULT.list() {
        given.push((dial.name, table.number(key_of(dial.name), dial.min..=dial.max)?));
    }
    data.dials = data.dials.with(&|name| given.iter().find(|dial| dial.0 == name)?.1);
    let paid_from = tuning
        .meters()
        .into_iter()
        .find(|it| data.meter.as_ref().is_none_or(|own| *own == it.name));
    match (table.get("cost").filter(|_| data.dials.cost > 0.0), paid_from) {
        (Some(cost), None) => Err(cost.error("a `cost` needs a `[[meter]]` to be taken from")),
        (Some(cost), Some(meter)) => cost.number(0.0..=meter.max).map(|_| data),
        _ => Ok(data),
    }
}

fn ending(field: Field) -> Result<Ending> {
    let valid = [&["run", "stop", "flight"], &names::moves()[..]].concat();
    field.named("ending", &valid, |name| match Ending::from(name.to_owned()) {
        Ending::Move(name) => MoveId::from_name(&name).map(|_| Ending::Move(name)),
        fixed => Some(fixed),
    })
}

fn meter(field: Field) -> Result<Meter> {
    let table = field.table(&["name", "max", "regain", "delay", "recover", "drain"])?;
    let mut meter = Meter::new(table.require("name")?.text()?);
    meter.max = table.number("max", AMOUNT)?.unwrap_or(meter.max);
    meter.regain = table.number("regain", AMOUNT)?.unwrap_or(meter.regain);
    meter.delay = table.number("delay", TIME)?.unwrap_or(meter.delay);
    meter.recover = table.number("recover", 0.0..=1.0)?.unwrap_or(meter.recover);
    let drains = [&["sprint"], &names::moves()[..]].concat();
    for rate in table.optional("drain", |it| it.table(&drains))?.into_iter().flat_map(Table::fields)
    {
        meter.drain.insert(rate.name.into(), rate.number(AMOUNT)?);
    }
    Ok(meter)
}
