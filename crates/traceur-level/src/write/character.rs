use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec3;
use serde::Serialize;
use toml::ser::ValueSerializer;
use traceur::MoveSet;

use super::act::{Bodies, acts};
use super::table::{document, list, table, unless};
use super::tuning::overlay;
use crate::error::{Error, Result};
use crate::names;
use crate::scene::{CrowdContact, EventPattern, Expect, ScriptStep, ScriptedCharacter, Span};

pub(super) fn append(
    text: &mut String,
    character: &ScriptedCharacter,
    bodies: &Bodies,
) -> Result<()> {
    let contact = names::CONTACTS.iter().find(|(_, contact)| *contact == character.contact);
    let contact = contact.filter(|(_, contact)| *contact != CrowdContact::default());
    *text += "\n[[character]]\n";
    *text += &document(table! {
        position: character.position,
        velocity: unless(character.velocity, DVec3::ZERO),
        facing: character.facing,
        state: character.state.map(|state| STANDARD.encode(state.to_bytes())),
        layers: character.layers,
        contact: contact.map(|(name, _)| name),
    })?;
    // A line for each step, where `toml` would make a section of each.
    *text += "script = [\n";
    for each in &character.script {
        *text += "  ";
        step(each, bodies)?.serialize(ValueSerializer::new(text)).map_err(Error::new)?;
        *text += ",\n";
    }
    *text += "]\n";
    if let Some(tuning) = overlay(&character.tuning)? {
        *text += "\n";
        *text += &document(table! { character: table! { tuning: tuning } })?;
    }
    let Expect { position, within, mode, events, never } = &character.expect;
    if position.is_some() || mode.is_some() || !events.is_empty() || !never.is_empty() {
        let expect = table! {
            position: position,
            within: position.map(|_| within),
            mode: mode,
            events: list(events, pattern),
            never: list(never, pattern),
        };
        *text += "\n";
        *text += &document(table! { character: table! { expect: expect } })?;
    }
    Ok(())
}

fn step(step: &ScriptStep, bodies: &Bodies) -> Result<impl Serialize> {
    let (seconds, ticks) = match step.span {
        Span::Seconds(seconds) => (Some(seconds), None),
        Span::Ticks(ticks) => (None, Some(ticks)),
    };
    Ok(table! {
        seconds: seconds,
        ticks: ticks,
        r#move: unless(step.movement, DVec3::ZERO),
        look: step.look,
        hold: list(&Vec::from_iter(step.hold.iter()), |&button| button.name()),
        disable: unless(step.disable, MoveSet::NONE),
        knockback: step.knockback,
        launch: step.launch,
        teleport: step.teleport,
        root_motion: step.root_motion,
        drop_through: unless(step.drop_through, false),
        #[serde(flatten)]
        acts: acts(&step.acts, bodies)?,
    })
}

fn pattern(it: &EventPattern) -> impl Serialize {
    table! { kind: &it.kind, r#move: &it.move_name, reason: &it.reason, count: it.count }
}
