//! What goes to standard output and standard error.

use std::fmt::Display;

use anyhow::{Context, Result};
use serde::Serialize;
use traceur_lab::Error;
use traceur_lab::shell::remark;

pub(crate) fn print(text: impl Display) -> Result<()> {
    traceur_lab::shell::print(text).context("cannot write to standard output")
}

/// Writes one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    print(format_args!("{}\n", serde_json::to_string(value)?))
}

/// Writes a report as JSON or as text.
pub(crate) fn print_report(report: &(impl Serialize + Display), json: bool) -> Result<()> {
    if json { print_json(report) } else { print(report) }
}

pub(crate) fn print_error(error: &anyhow::Error) {
    remark(format_args!("error: {error:#}{}", error.downcast_ref().map_or("", advice)));
}

/// The flags that may mend an error, of which the lab knows nothing.
fn advice(error: &Error) -> &'static str {
    match error {
        Error::NowhereToStand => "; check --scale and --up",
        Error::NoFloor { .. } => "; check --from, --scale and --up",
        Error::NoStart => "; give --from X,Y,Z",
        _ => "",
    }
}
