//! Every dial and move, from the tuning's own description.

use serde_json::{Value, json};
use traceur::{MoveId, Tuning};

use crate::Result;

pub(crate) fn of(tuning: &Tuning) -> Value {
    let both = tuning.dials().into_iter().zip(Tuning::default().dials());
    let dials = Vec::from_iter(both.map(|(dial, default)| {
        json!({
            "name": dial.name,
            "doc": dial.doc,
            "unit": dial.unit,
            "kind": format!("{:?}", dial.kind).to_lowercase(),
            "choices": dial.choices,
            "value": dial.value,
            "usual": default.value,
            "min": dial.min,
            "max": dial.max,
        })
    }));
    let moves =
        MoveId::built_in().map(|id| json!({ "name": id.name(), "on": tuning.moves.contains(id) }));
    json!({ "dials": dials, "moves": Vec::from_iter(moves) })
}

pub(crate) fn switch(tuning: &mut Tuning, name: &str, on: bool) -> Result<()> {
    let id = MoveId::from_name(name).ok_or_else(|| format!("there is no move `{name}`"))?;
    tuning.moves = if on { tuning.moves.with(id) } else { tuning.moves.without(id) };
    Ok(())
}
