//! `[[character]]` and its script.

use glam::DVec3;
use traceur::{Button, Buttons, State};

use super::cast::Cast;
use super::field::Field;
use super::{act, expect, tuning};
use crate::error::Result;
use crate::ranges::{COORDINATE, DIRECTION, DURATION, VELOCITY};
use crate::{Scene, ScriptStep, ScriptedCharacter, Span, limits, names};

const KEYS: &[&str] =
    &["position", "velocity", "facing", "state", "layers", "tuning", "contact", "script", "expect"];

const STEP_KEYS: &[&str] = &[
    "seconds",
    "ticks",
    "move",
    "look",
    "hold",
    "disable",
    "knockback",
    "launch",
    "teleport",
    "root_motion",
    "drop_through",
];

pub(crate) fn read(field: Field, scene: &Scene, cast: &Cast) -> Result<ScriptedCharacter> {
    let (table, tick_rate) = (field.table(KEYS)?, scene.tick_rate);
    let own = |field: Field| Ok(tuning::overlay(field.unchecked_table()?, &[], &scene.tuning)?.0);
    let most_ticks = (limits::SECONDS * tick_rate).round() as u64;
    let contact = |field: Field| Ok(field.choice("contact", &names::CONTACTS)?.1);
    table.not_both("state", "velocity")?;
    table.not_both("state", "facing")?;
    let position = table.require("position")?.vector(COORDINATE)?;
    let character = ScriptedCharacter {
        position,
        state: table.optional("state", |field| state(field, position))?,
        velocity: table.vector("velocity", VELOCITY)?.unwrap_or_default(),
        facing: table.vector("facing", DIRECTION)?,
        layers: table.optional("layers", Field::mask)?,
        // Before the script, which may name its moves.
        tuning: table.optional("tuning", own)?.unwrap_or_default(),
        contact: table.optional("contact", contact)?.unwrap_or_default(),
        script: table.each("script", |field| step(field, most_ticks, cast))?,
        expect: table.optional("expect", expect::read)?.unwrap_or_default(),
    };
    if character.ticks(tick_rate) > most_ticks {
        let limit = limits::SECONDS;
        return Err(field.error(format!("the `script` is longer than the limit of {limit} s")));
    }
    Ok(character)
}

fn state(field: Field, position: DVec3) -> Result<State> {
    let state = field.saved("state", State::from_bytes)?;
    if state.position() != position {
        let at = state.position();
        return Err(field.error(format!("`state` is at {at}; to start at `position`, remove it")));
    }
    Ok(state)
}

fn buttons(field: Field) -> Result<Buttons> {
    let valid = names::buttons();
    field.list(|item| item.named("button", &valid, Button::from_name))
}

fn step(field: Field, most_ticks: u64, cast: &Cast) -> Result<ScriptStep> {
    let table = field.table(&[STEP_KEYS, act::KEYS].concat())?;
    table.not_both("seconds", "ticks")?;
    let span = match (table.get("seconds"), table.get("ticks")) {
        (Some(seconds), _) => Span::Seconds(seconds.number(DURATION)?),
        (_, Some(ticks)) => Span::Ticks(ticks.whole(1..=most_ticks)?),
        _ => return Err(field.error("this step needs `seconds` or `ticks`")),
    };
    Ok(ScriptStep {
        span,
        movement: table.vector("move", DIRECTION)?.unwrap_or_default(),
        look: table.vector("look", COORDINATE)?,
        hold: table.optional("hold", buttons)?.unwrap_or_default(),
        disable: table.optional("disable", Field::moves)?.unwrap_or_default(),
        knockback: table.vector("knockback", VELOCITY)?,
        launch: table.vector("launch", VELOCITY)?,
        teleport: table.vector("teleport", COORDINATE)?,
        root_motion: table.vector("root_motion", VELOCITY)?,
        drop_through: table.flag("drop_through")?.unwrap_or_default(),
        acts: act::read(table, cast)?,
    })
}
