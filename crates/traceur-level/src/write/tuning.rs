//! Dials, moves that are data, and meters.

use glam::DVec3;
use serde::Serialize;
use traceur::tuning::Dials;
use traceur::{Direction, Ending, Meter, MoveData, MoveDials, Probe};

use super::act::{curve, dial_value, modifiers};
use super::table::{list, table, unless};
use crate::Overlay;
use crate::error::{Error, Result};
use crate::read::data::key_of;

/// `None` if it changes nothing.
pub(super) fn overlay(it: &Overlay) -> Result<Option<impl Serialize>> {
    let mut groups = toml::Table::new();
    for &(name, value) in &it.dials {
        let (group, key) = name.split_once('.').unwrap_or_default();
        let value = dial_value(&traceur::dial(name).map_err(Error::new)?, value);
        if let toml::Value::Table(group) = groups.entry(group).or_insert(toml::Table::new().into())
        {
            group.insert(key.into(), value);
        }
    }
    let all = table! {
        moves: it.moves,
        off: it.off,
        #[serde(flatten)]
        groups: groups,
        meter: list(&it.meters, meter),
        r#move: list(&it.data_moves, data_move).map(Result::<Vec<_>>::from_iter).transpose()?,
    };
    Ok((*it != Overlay::default()).then_some(all))
}

fn meter(it: &Meter) -> impl Serialize {
    table! {
        name: &it.name,
        max: it.max,
        regain: it.regain,
        delay: it.delay,
        recover: it.recover,
        drain: Some(&it.drain).filter(|drain| !drain.is_empty()),
    }
}

fn data_move(it: &MoveData) -> Result<impl Serialize> {
    let dials = it.dials.list().into_iter().zip(MoveDials::DEFAULT.list());
    let dials = dials.filter(|(dial, usual)| dial != usual);
    Ok(table! {
        name: &it.name,
        id: it.id,
        button: &it.button,
        touch: it.touch,
        auto: unless(it.auto, false),
        from: it.from,
        interrupts: list(&it.interrupts, |name| name),
        while_stunned: unless(it.while_stunned, false),
        probe: unless(it.probe, Probe::default()),
        tag: it.tag,
        spot: unless(it.spot, DVec3::ZERO),
        direction: unless(it.direction, Direction::default()),
        #[serde(flatten)]
        dials: toml::Table::from_iter(dials.map(|(dial, _)| (key_of(dial.name).into(), dial.value.into()))),
        path: list(&it.path, |point| point),
        speeds: curve(&it.speeds),
        floats: unless(it.floats, false),
        meter: &it.meter,
        launch: it.launch,
        ends_in: unless(&it.ends_in, &Ending::Run),
        modify: modifiers(&it.modify)?,
    })
}
