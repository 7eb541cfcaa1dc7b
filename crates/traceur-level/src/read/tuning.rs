//! Dials. All that is known of them comes from `Tuning` itself, so new ones need no code here.

use traceur::Tuning;
use traceur::tuning::{Dial, DialKind};

use super::data;
use super::field::Field;
use super::table::Table;
use crate::error::{Result, excerpt};
use crate::{Error, Overlay, names};

/// What a table of dials changes, and `base` with those changes. The table's other keys are `skipped`.
pub(crate) fn overlay(table: Table, skipped: &[&str], base: &Tuning) -> Result<(Overlay, Tuning)> {
    let (mut tuning, mut overlay) = (*base, Overlay::default());
    (overlay.data_moves, overlay.meters) = data::read(table, &mut tuning)?;
    let fields = table
        .fields()
        .filter(|it| !["move", "meter"].contains(&it.name) && !skipped.contains(&it.name));
    let dials = [base.dials(), base.own_dials()].concat();
    // Of two names that are as near to a wrong one, the more basic is suggested.
    let valid = Vec::from_iter(
        ["moves", "off", "move", "meter"].into_iter().chain(dials.iter().map(|it| it.name)),
    );
    let mut given = Vec::new();
    fields.for_each(|field| flatten(field, field.name.to_owned(), &mut given));

    for (name, field) in &given {
        let field = Field { name, ..*field };
        let is_group = dials.iter().any(|dial| dial.name.split('.').next() == Some(name));
        match (name.as_str(), dials.iter().find(|dial| dial.name == name)) {
            ("moves", _) => tuning.moves = *overlay.moves.insert(field.moves()?),
            ("off", _) => tuning.off = *overlay.off.insert(field.moves()?),
            (_, Some(dial)) => {
                let value = value(field, dial)?;
                tuning.set(name, value).map_err(|why| field.error(why))?;
                overlay.dials.push((dial.name, value));
            }
            _ if is_group && field.value.get_ref().is_table() => {}
            _ => {
                let (wrong, suggestion) = (excerpt(name), names::suggest(name, &valid));
                let hint =
                    if name.contains('.') { names::own_hint("dial", name, &valid) } else { "" };
                return Err(field.error(format!("unknown dial `{wrong}`; {suggestion}{hint}")));
            }
        }
    }
    tuning.validate().map_err(|error| blame(&error, &given, table))?;
    overlay.dials.sort_by_key(|dial| dial.0);
    Ok((overlay, tuning))
}

/// Lists every value under its dotted name. An empty table counts as a value.
fn flatten<'a>(field: Field<'a>, name: String, given: &mut Vec<(String, Field<'a>)>) {
    let has_fields = field.value.get_ref().as_table().is_some_and(|table| !table.is_empty());
    if !has_fields {
        return given.push((name, field));
    }
    for inner in field.unchecked_table().into_iter().flat_map(Table::fields) {
        flatten(inner, format!("{name}.{}", inner.name), given);
    }
}

pub(super) fn value(field: Field, &Dial { kind, min, max, choices, .. }: &Dial) -> Result<f64> {
    match kind {
        DialKind::Choice => field
            .named("choice", choices, |name| choices.iter().position(|&it| it == name))
            .map(|at| at as f64),
        DialKind::Switch => field.flag().map(f64::from),
        DialKind::Number => field.number(min..=max),
        _ => field.whole(min as i64..=max as i64).map(|whole| whole as f64),
    }
}

/// Finds the line for dials that clash: that of the dial at fault, or else of one in its group.
fn blame(error: &traceur::Error, given: &[(String, Field)], table: Table) -> Error {
    let traceur::Error::OutOfRange { field: dial, .. } = *error else {
        // One of a move's dials has gone against the rest of its description, and the error names the move.
        let is_named = |name: &str| {
            name.split_once('.')
                .is_some_and(|it| error.to_string().contains(&format!("`{}`", it.0)))
        };
        return given
            .iter()
            .find(|(name, _)| is_named(name))
            .map_or(table.field, |it| it.1)
            .error(error);
    };
    let in_group = |name: &str| name.split('.').next() == dial.split('.').next();
    let culprit = (given.iter().find(|(name, _)| name == dial))
        .or_else(|| given.iter().find(|(name, _)| in_group(name)));
    let others = Vec::from_iter(
        given.iter().map(|it| it.0.as_str()).filter(|name| name != &dial && in_group(name)),
    );
    let message = match others.is_empty() {
        true => format!("{error}, given the other dials"),
        false => format!("{error}, given the other dials, such as `{}`", others.join("` and `")),
    };
    culprit.map_or_else(|| Error::new(&message), |(_, field)| field.error(&message))
}
