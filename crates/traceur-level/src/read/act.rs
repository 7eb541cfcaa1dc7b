//! The keys of a step that act on the character's state.

use traceur::{Curve, Layer, MoveId, Spot, State};

use super::cast::Cast;
use super::field::Field;
use super::modifier::{self, one_or_more, the_one};
use super::table::Table;
use crate::error::Result;
use crate::ranges::{ANY, CONVEYOR, COORDINATE, DURATION, TIME};
use crate::{Act, names};

pub(crate) const KEYS: &[&str] = &["remove", "modify", "layer", "stun", "target", "request"];
/// How far a lunge can go along each axis, in metres.
const LUNGE: crate::ranges::Range = -100.0..=100.0;

pub(crate) fn read(step: Table, cast: &Cast) -> Result<Vec<Act>> {
    let mut acts = Vec::new();
    for field in KEYS.iter().filter_map(|key| step.get(key)) {
        match field.name {
            "remove" => acts.extend(one_or_more(field, |key| Ok(Act::Remove(key.text()?.into())))?),
            "modify" => acts.extend(modifiers(field, cast)?),
            "layer" => acts.extend(one_or_more(field, layer)?),
            "stun" => acts.push(Act::Stun(field.number(TIME)?)),
            "target" => acts.push(Act::SetTarget(target(field, cast)?)),
            _ => acts.push(request(field, cast)?),
        }
        // What no character has room for is told here, with its line.
        let mut idle = State::new([0.0; 3]);
        acts.iter().try_for_each(|act| act.apply(&mut idle)).map_err(|why| field.error(why))?;
    }
    Ok(acts)
}

/// Those with one key go together, since each would else take the place of the last.
fn modifiers(field: Field, cast: &Cast) -> Result<Vec<Act>> {
    let mut groups: Vec<(&str, Vec<_>)> = Vec::new();
    for (key, modifier) in one_or_more(field, |field| modifier::of_step(field, cast))? {
        match groups.iter_mut().take(MOST_KEYS).find(|group| group.0 == key) {
            Some(group) => group.1.push(modifier),
            None => groups.push((key, vec![modifier])),
        }
    }
    Ok(groups.into_iter().map(|(key, all)| Act::Modify(key.into(), all)).collect())
}

/// More than a character has room for, which keeps a long list from taking long to refuse.
const MOST_KEYS: usize = 64;

pub(crate) fn curve(field: Field) -> Result<Curve> {
    let speeds: Vec<f64> = field.list(|item| item.number(0.0..=*ANY.end()))?;
    Curve::new(&speeds).map_err(|why| field.error(why))
}

fn layer(field: Field) -> Result<Act> {
    let table =
        field.table(&["velocity", "knock", "by", "via", "speeds", "seconds", "control", "key"])?;
    let (what, seconds) =
        (the_one(table, &["velocity", "knock", "by"])?, table.number("seconds", DURATION)?);
    if let Some(extra) = table.get("via").or(table.get("speeds")).filter(|_| what.name != "by") {
        return Err(extra.error(format!("only a layer with `by` has `{}`", extra.name)));
    }
    let layer = match what.name {
        "velocity" => Layer::steady(what.vector(CONVEYOR)?),
        "knock" => {
            table.require("seconds").and(what.vector(CONVEYOR)).map(|it| Layer::knock(it, 0.0))?
        }
        _ => Layer::shift(what.vector(LUNGE)?)
            .timed(table.optional("speeds", curve)?.unwrap_or_default()),
    };
    let layer = table.vector("via", LUNGE)?.map_or(layer, |middle| layer.via(middle));
    let layer = layer.lasting(seconds.unwrap_or(layer.seconds));
    let layer = layer.with_control(table.number("control", 0.0..=1.0)?.unwrap_or(layer.control));
    Ok(Act::AddLayer(table.optional("key", Field::text)?.unwrap_or_default().into(), layer))
}

fn target(field: Field, cast: &Cast) -> Result<Option<Spot>> {
    match field.value.get_ref() {
        value if value.as_bool() == Some(false) => Ok(None),
        value if value.is_array() => Ok(Some(Spot::at(field.vector(COORDINATE)?))),
        value if value.is_table() => {
            let table = field.table(&["solid", "at"])?;
            table.require("solid").and_then(|_| cast.spot(table))
        }
        _ => Err(field.must_be("a point, a table with `solid`, or false")),
    }
}

fn request(field: Field, cast: &Cast) -> Result<Act> {
    let id = |field: Field| field.named("move", &names::moves(), MoveId::from_name);
    if field.value.get_ref().is_str() {
        return Ok(Act::Request(id(field)?, None));
    }
    let table = field.table(&["move", "solid", "at"])?;
    Ok(Act::Request(id(table.require("move")?)?, cast.spot(table)?))
}
