//! Rewrites what `quake-map` cannot parse, line for line: escaped quotes, and Quake III's brush
//! primitives. Patches are taken out.

use std::borrow::Cow;

use glam::DVec3;

use super::patch::Patch;
use crate::Error;
use crate::error::{Result, bail, excerpt};

/// The text in the standard dialect, and its patches.
pub(super) fn standard(text: &str) -> Result<(Cow<'_, str>, Vec<Patch>)> {
    if !["\\\"", "brushDef", "patchDef"].iter().any(|mark| text.contains(mark)) {
        return Ok((text.into(), Vec::new()));
    }
    let mut words = Words { rest: text, line: 1, plain: String::new() };
    let patches = words.rewrite().map_err(|error| error.at_line(words.line))?;
    Ok((words.plain.into(), patches))
}

struct Words<'a> {
    rest: &'a str,
    line: usize,
    /// What has been kept, with every line end.
    plain: String,
}

impl<'a> Words<'a> {
    fn rewrite(&mut self) -> Result<Vec<Patch>> {
        let (mut patches, mut depth, mut entities) = (Vec::new(), 0_usize, 0);
        while let Some(word) = self.next() {
            match (word, depth, self.peek()) {
                ("{", 1, Some("patchDef2" | "patchDef3")) => {
                    patches.push(self.patch(entities - 1)?)
                }
                ("{", 1, Some("brushDef")) => self.brush()?,
                ("{", 1, Some("brushDef2" | "brushDef3")) => {
                    bail!("has Doom 3 brushes; save it in a Quake, Quake II or Quake III format");
                }
                _ => {
                    entities += usize::from(word == "{" && depth == 0);
                    depth =
                        (depth + usize::from(word == "{")).saturating_sub(usize::from(word == "}"));
                    self.keep(word);
                }
            }
        }
        Ok(patches)
    }

    fn keep(&mut self, word: &str) {
        match word.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(value) => self.plain += &format!("\"{}\" ", value.replace("\\\"", "'")),
            None => self.plain.extend([word, " "]),
        }
    }

    fn peek(&self) -> Option<&'a str> {
        split(self.rest).map(|(_, word, _)| word)
    }

    fn next(&mut self) -> Option<&'a str> {
        let (space, word, rest) = split(self.rest)?;
        let lines = space.matches('\n').count();
        self.plain += &"\n".repeat(lines);
        (self.rest, self.line) = (rest, self.line + lines + word.matches('\n').count());
        Some(word)
    }

    fn word(&mut self) -> Result<&'a str> {
        self.next().ok_or_else(|| Error::new("is truncated"))
    }

    fn expect(&mut self, wanted: &[&str]) -> Result<()> {
        wanted.iter().try_for_each(|&wanted| match self.word()? {
            word if word == wanted => Ok(()),
            word => bail!("expected `{wanted}`, got `{}`", excerpt(word)),
        })
    }

    /// The numbers within a pair of brackets, of which there must be so many at least.
    fn numbers(&mut self, least: usize) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        self.expect(&["("])?;
        loop {
            let word = self.word()?;
            match word.parse::<f64>() {
                Ok(number) if number.is_finite() => numbers.push(number),
                _ if word == ")" && numbers.len() >= least => return Ok(numbers),
                _ => bail!("expected a number, got `{}`", excerpt(word)),
            }
        }
    }

    /// A face has a texture matrix before its texture, in place of five numbers after it.
    fn brush(&mut self) -> Result<()> {
        self.expect(&["brushDef", "{"])?;
        self.keep("{");
        while self.peek() == Some("(") {
            for _ in 0..3 {
                let point = self.numbers(3)?;
                self.keep(&format!("( {} {} {} )", point[0], point[1], point[2]));
            }
            self.expect(&["("])?;
            self.numbers(3).and_then(|_| self.numbers(3)).and_then(|_| self.expect(&[")"]))?;
            let texture = self.word()?;
            self.keep(texture);
            self.keep("0 0 0 1 1");
            while !matches!(self.peek(), Some("(" | "}")) {
                let flag = self.word()?;
                self.keep(flag);
            }
        }
        self.keep("}");
        self.expect(&["}", "}"])
    }

    fn patch(&mut self, entity: usize) -> Result<Patch> {
        self.word().and_then(|_| self.expect(&["{"]))?;
        let texture = self.word()?.trim_matches('"').to_lowercase();
        let size = self.numbers(2)?;
        let (mut points, mut lengths) = (Vec::new(), Vec::new());
        self.expect(&["("])?;
        while self.peek() == Some("(") {
            let first = points.len();
            self.next();
            while self.peek() == Some("(") {
                points.push(DVec3::from_slice(&self.numbers(3)?));
            }
            self.expect(&[")"])?;
            lengths.push(points.len() - first);
        }
        let is_as_said =
            lengths.len() as f64 == size[0] && lengths.iter().all(|&it| it as f64 == size[1]);
        if !is_as_said || size[..2].iter().any(|side| *side < 3.0 || side % 2.0 != 1.0) {
            bail!(
                "a patch of {} by {} must have as many points, and odd sides of 3 or more",
                size[0],
                size[1]
            );
        }
        self.expect(&[")", "}", "}"])?;
        Ok(Patch { entity, texture, columns: lengths[0], points })
    }
}

/// The space and comments before the first word, that word, and what follows.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let mut rest = text.trim_start();
    while rest.starts_with("//") {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    let length = match rest.chars().next()? {
        '(' | ')' => 1,
        // A value may end in a backslash, as a Windows folder does. Then no quote follows on its line.
        '"' => {
            let goes_on = |at: usize| rest[at + 1..].matches(['"', '\n']).next() == Some("\"");
            let mut quotes = rest.match_indices('"').skip(1).map(|(at, _)| at);
            quotes
                .find(|&at| !(rest[..at].ends_with('\\') && goes_on(at)))
                .map_or(rest.len(), |at| at + 1)
        }
        _ => rest.find(|it: char| it.is_whitespace() || it == ')').unwrap_or(rest.len()),
    };
    Some((&text[..text.len() - rest.len()], &rest[..length], &rest[length..]))
}
