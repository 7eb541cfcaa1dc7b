//! TOML text as a tree.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::field::line_at;
use crate::Error;
use crate::error::{Result, bail, excerpt};
use crate::limits::TOML_MEMORY;

/// The bytes that the parser takes for any token, and further for a value, a list and a table.
const TOKEN_BYTES: u64 = 60;
const VALUE_BYTES: u64 = 130;
const LIST_BYTES: u64 = 300;
const TABLE_BYTES: u64 = 500;

pub(crate) fn parse(source: &str) -> Result<Spanned<DeValue<'_>>> {
    check_memory(source)?;
    let table = DeTable::parse(source)
        .map_err(|cause| parse_error(source, &cause).within("not valid TOML"))?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

/// Reads TOML as a type of your own, within the memory limit of a scene and with errors like its own.
pub fn from_toml<T: DeserializeOwned>(source: &str) -> Result<T> {
    check_memory(source)?;
    toml::from_str(source).map_err(|cause| parse_error(source, &cause))
}

/// Goes through the tokens, which takes no memory, to see how much their tree would.
fn check_memory(source: &str) -> Result<()> {
    let (mut bytes, mut is_in_path) = (0, false);
    for token in Source::new(source).lex() {
        let kind = token.kind();
        // A number has one dot, after a digit. Any other makes a table.
        let follows_digit =
            || source[..token.span().start()].ends_with(|c: char| c.is_ascii_digit());
        bytes += TOKEN_BYTES
            + match kind {
                TokenKind::Dot if !is_in_path && follows_digit() => 0,
                TokenKind::Dot | TokenKind::LeftCurlyBracket => TABLE_BYTES,
                TokenKind::LeftSquareBracket | TokenKind::Equals => LIST_BYTES,
                TokenKind::Comma => VALUE_BYTES,
                _ => 0,
            };
        is_in_path = kind == TokenKind::Dot || is_in_path && kind == TokenKind::Atom;
        if bytes > TOML_MEMORY {
            bail!(
                "has so many values that reading them would pass the limit of {TOML_MEMORY} bytes \
                 of memory; put large shapes in mesh files"
            );
        }
    }
    Ok(())
}

/// What the TOML parser found, on one line that quotes the start of the line at fault.
fn parse_error(source: &str, cause: &toml::de::Error) -> Error {
    let message = cause.message();
    let Some(span) = cause.span() else { return Error::new(message) };
    let line = line_at(source, span.start);
    let text = source.lines().nth(line - 1).unwrap_or_default();
    // Text pasted from a web page looks right and is not.
    let is_lookalike = |c: &char| !c.is_ascii() && c.is_whitespace() || "“”‘’−".contains(*c);
    let advice = text.chars().find(is_lookalike).map_or_else(String::new, |c| {
        format!("; retype U+{:04X}, which only looks like a space, quote or minus", u32::from(c))
    });
    Error::new(format!("{message}, in `{}`{advice}", excerpt(text.trim()))).at_line(line)
}
