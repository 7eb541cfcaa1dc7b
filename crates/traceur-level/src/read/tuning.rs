//! Dials. All that is known of them comes from `Tuning` itself, so new ones need no code here.

use serde_json::Value;
use traceur::Tuning;

use super::field::Field;
use super::table::Table;
use crate::error::{Result, excerpt};
use crate::{Error, names};

/// Returns `base` with the dials that `fields` name set.
pub(crate) fn overlay<'a>(
    fields: impl Iterator<Item = Field<'a>>,
    base: &Tuning,
) -> Result<Tuning> {
    let mut tree = serde_json::to_value(base).map_err(Error::new)?;
    let mut valid = Vec::new();
    list_dials(&tree, "", &mut valid);
    // Of two names that are as near to a wrong one, the more basic is suggested.
    let dials = base.dials();
    valid.sort_by_cached_key(|name| dials.iter().position(|dial| dial.name == name));
    let mut given = Vec::new();
    fields.for_each(|field| flatten(field, field.name.to_owned(), &mut given));

    let mut tuning = *base;
    for (name, field) in &given {
        let field = Field { name, ..*field };
        let slot = tree.pointer_mut(&format!("/{}", name.replace('.', "/")));
        match slot {
            Some(Value::Object(_)) if field.value.get_ref().is_table() => continue,
            Some(slot) if valid.contains(name) => *slot = value(field, slot, base)?,
            _ => {
                let (wrong, suggestion) = (excerpt(name), names::suggest(name, &valid));
                return Err(field.error(format!("unknown dial `{wrong}`; {suggestion}")));
            }
        }
        tuning = serde_json::from_value(tree.clone())
            .map_err(|cause| field.error(format!("`{name}`: {cause}")))?;
    }
    tuning.validate().map_err(|error| blame(&error, &given))?;
    Ok(tuning)
}

fn list_dials(tree: &Value, name: &str, names: &mut Vec<String>) {
    let Value::Object(group) = tree else { return names.push(name.to_owned()) };
    for (key, value) in group {
        list_dials(value, format!("{name}.{key}").trim_start_matches('.'), names);
    }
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

/// Reads a dial as the type that its present value has.
fn value(field: Field, present: &Value, base: &Tuning) -> Result<Value> {
    let dial = base.dials().into_iter().find(|dial| dial.name == field.name);
    let (min, max) = dial.map_or((f64::MIN, f64::MAX), |dial| (dial.min, dial.max));
    Ok(match present {
        Value::Bool(_) => field.flag()?.into(),
        Value::String(_) => field.text()?.into(),
        Value::Array(_) => serde_json::to_value(field.moves()?).map_err(Error::new)?,
        Value::Number(number) if !number.is_f64() => field.whole(min as i64..=max as i64)?.into(),
        _ => field.number(min..=max)?.into(),
    })
}

/// Finds the line for dials that clash: that of the dial at fault, or else of one in its group.
fn blame(error: &traceur::Error, given: &[(String, Field)]) -> Error {
    let traceur::Error::OutOfRange { field: dial, .. } = *error else { return Error::new(error) };
    let in_group = |name: &str| name.split('.').next() == dial.split('.').next();
    let culprit = (given.iter().find(|(name, _)| name == dial))
        .or_else(|| given.iter().find(|(name, _)| in_group(name)));
    let message = format!("{error}, given the other dials");
    culprit.map_or_else(|| Error::new(&message), |(_, field)| field.error(&message))
}
