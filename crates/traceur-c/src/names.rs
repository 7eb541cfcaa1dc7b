//! From names to numbers and keys, and back.

use std::ffi::c_char;

use traceur::{Button, Buttons, Mode, MoveId, MoveSet, Reason, Traversal};

use crate::call::{Failure, Result, TraceurStatus, call};
use crate::event::EVENT_NAMES;
use crate::raw::{self, Out};

/// The number of no move, reason or traversal.
pub(crate) const NONE: u32 = 255;

pub(crate) const TRAVERSALS: [(Traversal, &str); 3] = [
    (Traversal::Vault, "vault"),
    (Traversal::Climb1m, "climb_1m"),
    (Traversal::Climb2m, "climb_2m"),
];

/// What a name is of.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurNameKind {
    /// A `TraceurMode`, such as `wall_run`.
    Mode = 0,
    /// A `TraceurMove`.
    Move = 1,
    /// A button, whose number is its bit.
    Button = 2,
    /// A `TraceurReason`.
    Reason = 3,
    /// A `TraceurEventKind`.
    Event = 4,
    /// A `TraceurTraversal`.
    Traversal = 5,
}

type Names = Vec<(u64, &'static str)>;

fn names_of(kind: u32) -> Result<(&'static str, Names)> {
    type Kind = (&'static str, fn() -> Names);
    let kinds: [Kind; 6] = [
        // A loaded state may be in a move that no tuning here has named.
        ("mode", || {
            let unnamed = MoveId::all().filter(|id| id.is_own() && !id.is_named());
            Mode::all()
                .chain(unnamed.map(Mode::Named))
                .map(|it| (it.number().into(), it.name()))
                .collect()
        }),
        ("move", || {
            let all = MoveId::all().chain([MoveId::WALK, MoveId::FALL]);
            all.map(|it| (it.number().into(), it.name())).collect()
        }),
        ("button", || Button::all().map(|it| (bit_of(it), it.name())).collect()),
        ("reason", || (0..).zip(Reason::ALL.iter().map(|it| it.1)).collect()),
        ("event", || (0..).zip(EVENT_NAMES).collect()),
        ("traversal", || (0..).zip(TRAVERSALS.map(|it| it.1)).collect()),
    ];
    raw::choose(kind, "kind", &kinds).map(|(what, list)| (what, list()))
}

#[cold]
pub(crate) fn unnumbered(what: &str, number: impl Into<u64>) -> Failure {
    TraceurStatus::OutOfRange.because(format_args!("no {what} has the number {}", number.into()))
}

pub(crate) fn bit_of(button: Button) -> u64 {
    Buttons::from_iter([button]).bits()
}

pub(crate) fn move_of(number: u32) -> Result<MoveId> {
    u8::try_from(number)
        .ok()
        .and_then(MoveId::from_number)
        .ok_or_else(|| unnumbered("move", number))
}

pub(crate) fn mode_of(number: u32) -> Result<Mode> {
    u8::try_from(number).ok().and_then(Mode::from_number).ok_or_else(|| unnumbered("mode", number))
}

#[inline]
pub(crate) fn moves_of(bits: u64, name: &str) -> Result<MoveSet> {
    // A complement, such as all but one, has every bit that is no switch.
    let others = !MoveSet::ALL.bits();
    if bits & others == 0 || bits & others == others {
        return Ok(MoveSet::from_bits(bits & !others));
    }
    let bit = (bits & others).trailing_zeros();
    let cause =
        format_args!("`{name}` has the bit {bit}, which is of no move that can be switched off");
    Err(TraceurStatus::OutOfRange.because(cause))
}

pub(crate) fn traversal_number(traversal: Traversal) -> u32 {
    TRAVERSALS.iter().position(|it| it.0 == traversal).map_or(NONE, |at| at as u32)
}

/// Gives the key for a name: its 64-bit FNV-1a hash, which is the same on every platform and in every release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_key(name: *const c_char, key: *mut u64) -> TraceurStatus {
    call(|| Out::value(key, "key")?.put(traceur::key(raw::text(name, "name")?).0))
}

/// Gives the name that files and traces have for a number. `kind` is a `TraceurNameKind`. The text lasts as long as the process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_name(
    kind: u32,
    number: u64,
    name: *mut *const c_char,
) -> TraceurStatus {
    call(|| {
        let (what, names) = names_of(kind)?;
        let found =
            names.iter().find(|it| it.0 == number).ok_or_else(|| unnumbered(what, number))?;
        Out::value(name, "name")?.put(raw::lasting(found.1))
    })
}

/// Gives the number for a name, such as the bit of the button of a move that is data. `kind` is a `TraceurNameKind`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_number(
    kind: u32,
    name: *const c_char,
    number: *mut u64,
) -> TraceurStatus {
    call(|| {
        let ((what, names), name) = (names_of(kind)?, raw::text(name, "name")?);
        let unknown =
            || TraceurStatus::UnknownName.because(format_args!("there is no {what} `{name}`"));
        Out::value(number, "number")?
            .put(names.iter().find(|it| it.1 == name).ok_or_else(unknown)?.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The constants of the header that begin so, each with the rest of its name in lower case.
    fn in_header(prefix: &str) -> Vec<(u64, String)> {
        let lines = include_str!("../../../c/include/traceur.h").lines();
        let constant = |line: &str| {
            let rest = line.trim_start_matches("#define").trim().strip_prefix(prefix)?;
            let (name, number) = rest.trim_end_matches(',').split_once(' ')?;
            Some((number.trim_start_matches("= ").parse().ok()?, name.to_lowercase()))
        };
        lines.filter_map(constant).filter(|it| it.1 != "none").collect()
    }

    #[test]
    fn the_header_has_each_built_in_number_under_its_name() {
        let kinds = ["MODE", "MOVE", "BUTTON", "REASON", "EVENT_KIND"];
        for (kind, prefix) in (0..).zip(kinds) {
            let names = names_of(kind)
                .ok()
                .unwrap()
                .1
                .into_iter()
                .filter(|it| !it.1.starts_with("custom_"));
            let mut names = Vec::from_iter(names.map(|(number, name)| (number, name.to_owned())));
            names.sort();
            assert_eq!(in_header(&format!("TRACEUR_{prefix}_")), names);
        }
    }

    #[test]
    fn the_mode_of_every_own_move_has_a_name() {
        let (_, names) = names_of(TraceurNameKind::Mode as u32).ok().unwrap();
        for id in MoveId::all().filter(|id| id.is_own()) {
            assert!(names.contains(&(Mode::Named(id).number().into(), id.name())), "{id}");
        }
    }

    #[test]
    fn reasons_and_traversals_have_the_names_that_a_trace_has() {
        for (number, &(reason, name)) in Reason::ALL.iter().enumerate() {
            assert_eq!(
                (reason as usize, serde_json::to_value(reason).unwrap()),
                (number, name.into())
            );
        }
        // Serde lists every variant when it meets an unknown one.
        let complaint = serde_json::from_str::<Reason>("\"\"").unwrap_err().to_string();
        assert_eq!(complaint.matches(", `").count() + 1, Reason::ALL.len(), "{complaint}");
        TRAVERSALS.iter().for_each(|(traversal, name)| assert_eq!(traversal.to_string(), *name));
    }
}
