//! A character's `expect`. What could never match is refused, or `never` would always hold.

use traceur::{Mode, MoveId, Reason, Traversal};

use super::field::Field;
use crate::error::Result;
use crate::ranges::{COORDINATE, TOLERANCE};
use crate::{EventPattern, Expect, names};

pub(crate) fn read(field: Field) -> Result<Expect> {
    let table = field.table(&["position", "within", "mode", "events", "never"])?;
    if let (Some(within), None) = (table.get("within"), table.get("position")) {
        return Err(within.error("`within` needs a `position`"));
    }
    let modes = Vec::from_iter(Mode::all().map(Mode::name));
    Ok(Expect {
        position: table.vector("position", COORDINATE)?,
        within: table.number("within", TOLERANCE)?.unwrap_or(Expect::default().within),
        mode: table.optional("mode", |field| field.one_of("mode", &modes))?,
        events: table
            .each("events", |field| pattern(field, &["kind", "move", "reason", "count"]))?,
        never: table.each("never", |field| pattern(field, &["kind", "move", "reason"]))?,
    })
}

fn pattern(field: Field, keys: &[&str]) -> Result<EventPattern> {
    let kind_of = |field: Field| field.one_of("event kind", names::event_kinds());
    if field.value.get_ref().is_str() {
        return kind_of(field).map(EventPattern::new);
    }
    let table = field.table(keys)?;
    let kind = kind_of(table.require("kind")?)?;
    let detail = |key: &str, valid: &[&str]| {
        table.optional(key, |field| match valid {
            [] => Err(field.error(format!("a `{kind}` event has no `{key}`"))),
            _ => field.one_of(key, valid),
        })
    };
    let reasons = if names::event_has_reason(&kind) { names::variants::<Reason>() } else { &[] };
    let any_move = |field: Field| field.named("move", &names::moves(), MoveId::from_name);
    Ok(EventPattern {
        move_name: match kind.as_str() {
            "traversed" => detail("move", names::variants::<Traversal>())?,
            _ if names::event_has_move(&kind) => {
                table.optional("move", any_move)?.map(|id| id.name().into())
            }
            _ => detail("move", &[])?,
        },
        reason: detail("reason", reasons)?,
        count: table.optional("count", |field| field.whole(0..=u64::from(u32::MAX)))?,
        kind,
    })
}
