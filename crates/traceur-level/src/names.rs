//! The names that scenes may use, taken from the library wherever it can list them.

use std::fmt;

use serde::de::value::{MapDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned};
use traceur::{Button, Event, MoveId, Role};

use crate::error::excerpt;
use crate::{CrowdContact, OnCrush};

/// Below this likeness, from 0 to 1, the nearest name is only a guess.
const CLOSE: f64 = 0.6;

pub(crate) const CONTACTS: [(&str, CrowdContact); 3] = [
    ("block", CrowdContact::Block),
    ("push", CrowdContact::Push),
    ("ignore", CrowdContact::Ignore),
];

pub(crate) const ON_CRUSH: [(&str, OnCrush); 3] =
    [("go_on", OnCrush::GoOn), ("stop", OnCrush::Stop), ("reverse", OnCrush::Reverse)];

/// A solid's roles, for one that holds `capacity` characters and may be `locked`.
pub(crate) fn roles(capacity: u8, locked: bool) -> [(&'static str, Role); 8] {
    [
        ("solid", Role::Solid),
        ("water", Role::Water),
        ("rope", Role::Rope { capacity }),
        ("bar", Role::Bar { capacity }),
        ("ladder", Role::Ladder),
        ("door", Role::Door { locked }),
        ("load", Role::Load),
        ("seat", Role::Seat { capacity }),
    ]
}

/// The names to suggest: `custom_N` is always valid, but is no help.
pub(crate) fn moves() -> Vec<&'static str> {
    MoveId::all().filter(|id| id.is_named()).map(MoveId::name).collect()
}

pub(crate) fn buttons() -> Vec<&'static str> {
    Button::all().map(Button::name).filter(|name| !name.starts_with("custom_")).collect()
}

pub(crate) fn event_has_move(kind: &str) -> bool {
    matches!(kind, "move_started" | "move_ended" | "refused" | "interrupted" | "custom")
}

pub(crate) fn event_has_reason(kind: &str) -> bool {
    matches!(kind, "refused" | "interrupted" | "input_dropped" | "stuck")
}

/// The names of an enum's variants, which serde lists when it is given a wrong one.
pub(crate) fn variants<T: DeserializeOwned>() -> &'static [&'static str] {
    T::deserialize(StrDeserializer::<Variants>::new("")).err().map_or(&[], |variants| variants.0)
}

/// The same for events, whose variant is named by the key `kind`.
pub(crate) fn event_kinds() -> &'static [&'static str] {
    let unknown = MapDeserializer::<_, Variants>::new([("kind", "")].into_iter());
    Event::deserialize(unknown).err().map_or(&[], |variants| variants.0)
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Variants(&'static [&'static str]);

impl de::Error for Variants {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

/// What to add for an unknown move, button or dial that is like no known one.
pub(crate) fn own_hint(what: &str, wrong: &str, valid: &[impl AsRef<str>]) -> &'static str {
    let group = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
    let wrong = group(&excerpt(wrong));
    let is_near =
        |name: &str| strsim::normalized_damerau_levenshtein(&wrong, &group(name)) >= CLOSE;
    let may_be_own =
        ["move", "button", "dial"].contains(&what) && !valid.iter().any(|it| is_near(it.as_ref()));
    if may_be_own {
        " (a game's own is known only once `Controller::with_move` or a `[[move]]` has added its move)"
    } else {
        ""
    }
}

/// Asks after the valid name nearest to a wrong one, and lists them all if none is close.
pub fn suggest(wrong: &str, valid: &[&str]) -> String {
    const MOST_LISTED: usize = 30;
    let wrong = excerpt(wrong).to_lowercase();
    let likeness = |name: &str| {
        // A dial may have been written without its group.
        let dial = name.rsplit('.').next().unwrap_or(name);
        let like = |name| strsim::normalized_damerau_levenshtein(&wrong, name);
        like(name).max(like(dial))
    };
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(name) if likeness(name) < CLOSE && valid.len() <= MOST_LISTED => {
            format!("did you mean `{name}`? The valid names are {}", valid.join(", "))
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => "nothing is valid here".to_owned(),
    }
}
