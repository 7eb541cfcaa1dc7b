//! Modifiers, and the keys of a step that act on the character's state.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::Serialize;
use toml::{Table, Value};
use traceur::tuning::{Dial, DialKind};
use traceur::{BodyId, Curve, Effect, Layer, LayerKind, Modifier, Spot, Tuning};

use super::table::table;
use crate::Act;
use crate::error::{Error, Result, bail};
use crate::scene::FIRST_CHARACTER;

/// The solids' bodies by name. See `bodies_by_name`.
pub(super) type Bodies<'a> = BTreeMap<&'a str, Option<BodyId>>;

pub(super) fn dial_value(dial: &Dial, value: f64) -> Value {
    match dial.kind {
        DialKind::Switch => (value != 0.0).into(),
        DialKind::Number => value.into(),
        DialKind::Choice => dial.choice(value).unwrap_or_default().into(),
        _ => (value as i64).into(),
    }
}

fn vector(vector: DVec3) -> Value {
    vector.to_array().to_vec().into()
}

fn name_of(body: BodyId, bodies: &Bodies) -> Result<Value> {
    let name = bodies.iter().find(|known| *known.1 == Some(body)).map(|known| *known.0);
    name.map(Value::from).ok_or_else(|| {
        Error::new(format!("the body {body} needs a solid with a `name` of its own"))
    })
}

pub(super) fn modifier(it: &Modifier, bodies: &Bodies) -> Result<Table> {
    let mut table = Table::new();
    let mut on_dial = |id| {
        let dials = [Tuning::default().dials(), Tuning::default().own_dials()].concat();
        let dial = dials.into_iter().find(|dial| dial.id() == id);
        let dial = dial.ok_or_else(|| Error::new("a modifier is on a dial that is not known"))?;
        table.insert("dial".into(), dial.name.into());
        Ok::<_, Error>(dial)
    };
    let (key, value) = match it.effect {
        Effect::Set(id, value) => ("set", dial_value(&on_dial(id)?, value)),
        Effect::Plus(id, amount) => on_dial(id).map(|_| ("plus", amount.into()))?,
        Effect::Times(id, times) => on_dial(id).map(|_| ("times", times.into()))?,
        Effect::Pace(times) => ("pace", times.into()),
        Effect::Off(moves) => ("off", moves.names().into()),
        Effect::Ignore(body) => ("ignore", name_of(body, bodies)?),
        Effect::IgnoreCharacter(id) => {
            ("ignore_character", (id.0.wrapping_sub(FIRST_CHARACTER) as i64).into())
        }
        other => bail!("a scene cannot hold the modifier {other:?}"),
    };
    table.insert(key.into(), value);
    table.extend(it.seconds.map(|seconds| ("seconds".into(), seconds.into())));
    Ok(table)
}

/// Those of a solid or a move, if it has any.
pub(super) fn modifiers(all: &[Modifier]) -> Result<Option<Vec<Table>>> {
    let tables = all.iter().map(|it| modifier(it, &Bodies::new()));
    Ok(Some(tables.collect::<Result<Vec<_>>>()?).filter(|all| !all.is_empty()))
}

pub(super) fn curve(curve: &Curve) -> Option<Vec<u8>> {
    (*curve != Curve::EVEN).then(|| curve.speeds().to_vec())
}

fn layer(it: &Layer) -> Result<Table> {
    let (mut table, usual) = (
        Table::new(),
        match it.kind {
            LayerKind::Knock(velocity) => Layer::knock(velocity, f64::NAN),
            LayerKind::Steady(velocity) => Layer::steady(velocity),
            _ => Layer::shift(DVec3::ZERO),
        },
    );
    let mut put = |key: &str, value: Option<Value>| table.extend(value.map(|it| (key.into(), it)));
    match it.kind {
        LayerKind::Steady(velocity) => put("velocity", Some(vector(velocity))),
        LayerKind::Knock(velocity) => put("knock", Some(vector(velocity))),
        LayerKind::Lunge { by, via, speeds, .. } => {
            put("by", Some(vector(by)));
            put("via", via.map(|via| vector(via.as_dvec3())));
            put("speeds", curve(&speeds).map(Value::from));
        }
        other => bail!("a scene cannot hold the layer {other:?}"),
    }
    put("seconds", (it.seconds != usual.seconds).then(|| it.seconds.into()));
    put("control", (it.control != usual.control).then(|| it.control.into()));
    Ok(table)
}

fn spot(spot: Option<Spot>, bodies: &Bodies) -> Result<Table> {
    let solid = spot.and_then(|spot| spot.body).map(|body| name_of(body, bodies)).transpose()?;
    let keys = [("solid", solid), ("at", spot.map(|spot| vector(spot.point)))];
    Ok(keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect())
}

pub(super) fn acts(acts: &[Act], bodies: &Bodies) -> Result<impl Serialize + use<>> {
    let (mut removed, mut modifiers, mut layers) = (Vec::new(), Vec::new(), Vec::new());
    let (mut stun, mut target, mut request) = (None::<f64>, None::<Value>, None);
    let keyed = |mut table: Table, key: &str| {
        table.extend((!key.is_empty()).then(|| ("key".into(), key.into())));
        Value::from(table)
    };
    for act in acts {
        match act {
            Act::Remove(key) => removed.push(Value::from(key.as_str())),
            Act::Modify(key, all) => {
                for each in all {
                    modifiers.push(keyed(modifier(each, bodies)?, key));
                }
            }
            Act::AddLayer(key, each) => layers.push(keyed(layer(each)?, key)),
            &Act::Stun(seconds) => stun = Some(stun.map_or(seconds, |it| it.max(seconds))),
            Act::SetTarget(None) => target = Some(false.into()),
            &Act::SetTarget(Some(Spot { body: None, point, .. })) => target = Some(vector(point)),
            &Act::SetTarget(on_body) => target = Some(spot(on_body, bodies)?.into()),
            &Act::Request(id, at) => {
                request.insert(spot(at, bodies)?).insert("move".into(), id.name().into());
            }
        }
    }
    let any = |mut all: Vec<Value>| if all.len() > 1 { Some(all.into()) } else { all.pop() };
    Ok(table! {
        remove: any(removed),
        modify: any(modifiers),
        layer: any(layers),
        stun: stun,
        target: target,
        request: request,
    })
}
