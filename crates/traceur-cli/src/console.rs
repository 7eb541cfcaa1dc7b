//! What goes to standard output.

use std::fmt::Display;

use anyhow::{Context, Result};
use serde::Serialize;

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
