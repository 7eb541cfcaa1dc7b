use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec3;
use traceur::{Buttons, MoveSet};

use super::value::{Lines, Table};
use crate::{CrowdContact, EventPattern, Expect, ScriptStep, ScriptedCharacter, Span, names};

pub(crate) fn table(character: &ScriptedCharacter) -> Table {
    let contact = names::CONTACTS.iter().find(|(_, contact)| *contact == character.contact);
    let contact = contact.filter(|(_, contact)| *contact != CrowdContact::default());
    Table::new()
        .with("position", character.position)
        .unless("velocity", character.velocity, DVec3::ZERO)
        .maybe("facing", character.facing)
        .maybe("state", character.state.map(|state| STANDARD.encode(state.to_bytes())))
        .maybe("layers", character.layers)
        .maybe("contact", contact.map(|(name, _)| name))
        .with("script", Lines(character.script.iter().map(step)))
}

fn step(step: &ScriptStep) -> Table {
    let timed = match step.span {
        Span::Seconds(seconds) => Table::new().with("seconds", seconds),
        Span::Ticks(ticks) => Table::new().with("ticks", ticks),
    };
    timed
        .unless("move", step.movement, DVec3::ZERO)
        .maybe("look", step.look)
        .unless("hold", step.hold, Buttons::NONE)
        .unless("disable", step.disable, MoveSet::NONE)
        .maybe("knockback", step.knockback)
        .maybe("launch", step.launch)
        .maybe("teleport", step.teleport)
        .maybe("root_motion", step.root_motion)
        .unless("drop_through", step.drop_through, false)
}

pub(crate) fn expectations(expect: &Expect) -> Table {
    fn patterns(list: &[EventPattern]) -> Option<Lines<impl Iterator<Item = Table> + Clone>> {
        (!list.is_empty()).then(|| Lines(list.iter().map(pattern)))
    }
    Table::new()
        .maybe("position", expect.position)
        .maybe("within", expect.position.map(|_| expect.within))
        .maybe("mode", expect.mode.as_ref())
        .maybe("events", patterns(&expect.events))
        .maybe("never", patterns(&expect.never))
}

fn pattern(pattern: &EventPattern) -> Table {
    Table::new()
        .with("kind", &pattern.kind)
        .maybe("move", pattern.move_name.as_ref())
        .maybe("reason", pattern.reason.as_ref())
        .maybe("count", pattern.count)
}
