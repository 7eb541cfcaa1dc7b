//! One TOML value, read as a checked type. Every error has the value's line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec3;
use toml::Spanned;
use toml::de::DeValue;
use traceur::MoveSet;

use crate::error::{Result, excerpt};
use crate::ranges::Range;
use crate::{Error, names};

#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub source: &'a str,
    pub name: &'a str,
    pub value: &'a Spanned<DeValue<'a>>,
}

/// Lines are only counted for an error, which keeps reading linear.
pub(crate) fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

impl<'a> Field<'a> {
    pub(crate) fn error(self, message: impl Display) -> Error {
        Error::new(message).at_line(line_at(self.source, self.value.span().start))
    }

    /// An error that reads "`name` is VALUE, but must be WANTED".
    pub(crate) fn must_be(self, wanted: impl Display) -> Error {
        let written = self.source.get(self.value.span()).unwrap_or_default();
        let written = excerpt(written.lines().next().unwrap_or_default());
        self.error(format!("`{}` is {written}, but must be {wanted}", self.name))
    }

    fn integer(self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// Any number, NaN and the infinities included.
    pub(crate) fn unchecked_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.integer().map(|integer| integer as f64),
        }
    }

    pub(crate) fn number(self, range: Range) -> Result<f64> {
        let number = self.unchecked_number().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.ok_or_else(|| self.must_be(format!("a number between {least} and {most}")))
    }

    /// A whole number, which may be written `4.0`.
    pub(crate) fn whole<T: TryFrom<i128> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let from_float = || self.unchecked_number().filter(|n| n.fract() == 0.0).map(|n| n as i128);
        let whole = self.integer().or_else(from_float).and_then(|n| T::try_from(n).ok());
        whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
            self.must_be(format!("a whole number between {} and {}", range.start(), range.end()))
        })
    }

    pub(crate) fn mask(self) -> Result<u32> {
        self.whole(0..=u32::MAX)
    }

    pub(crate) fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// What Base64 text holds.
    pub(crate) fn saved<T>(
        self,
        key: &str,
        read: impl FnOnce(&[u8]) -> std::result::Result<T, traceur::Error>,
    ) -> Result<T> {
        let bytes = STANDARD.decode(self.text()?).map_err(|_| self.must_be("Base64 text"))?;
        read(&bytes).map_err(|cause| {
            let error = self.error(format!("`{key}`: {cause}"));
            match cause {
                traceur::Error::NewerSave { .. } => error.of_newer_version(),
                _ => error,
            }
        })
    }

    pub(crate) fn items(self) -> Option<impl ExactSizeIterator<Item = Field<'a>>> {
        let items = self.value.get_ref().as_array()?.iter();
        Some(items.map(move |value| Self { value, ..self }))
    }

    pub(crate) fn list<T, C: FromIterator<T>>(
        self,
        read: impl FnMut(Self) -> Result<T>,
    ) -> Result<C> {
        self.items().ok_or_else(|| self.must_be("a list in [brackets]"))?.map(read).collect()
    }

    /// A list of exactly `N` numbers.
    pub(crate) fn array<T: Default + Copy, const N: usize>(
        self,
        read: impl Fn(Self) -> Result<T>,
    ) -> Result<[T; N]> {
        let items = self.items().filter(|items| items.len() == N);
        let items = items.ok_or_else(|| self.must_be(format!("a list of {N} numbers")))?;
        let mut array = [T::default(); N];
        for (slot, item) in array.iter_mut().zip(items) {
            *slot = read(item)?;
        }
        Ok(array)
    }

    pub(crate) fn vector(self, range: Range) -> Result<DVec3> {
        self.array(|item| item.number(range.clone())).map(DVec3::from_array)
    }

    /// The one of some named choices that this value names.
    pub(crate) fn choice<T: Copy>(self, what: &str, all: &[(&'a str, T)]) -> Result<(&'a str, T)> {
        let valid = Vec::from_iter(all.iter().map(|choice| choice.0));
        self.named(what, &valid, |name| all.iter().copied().find(|choice| choice.0 == name))
    }

    /// What `find` gives for the name that this value is. One of `valid` is suggested for a wrong one.
    pub(crate) fn named<T>(
        self,
        what: &str,
        valid: &[&str],
        find: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let name = self.text()?;
        find(name).ok_or_else(|| {
            let (wrong, suggestion) = (excerpt(name), names::suggest(name, valid));
            let hint = names::own_hint(what, name, valid);
            self.error(format!("unknown {what} `{wrong}`; {suggestion}{hint}"))
        })
    }

    pub(crate) fn one_of(self, what: &str, valid: &[&str]) -> Result<String> {
        self.named(what, valid, |name| valid.contains(&name).then(|| name.to_owned()))
    }

    pub(crate) fn moves(self) -> Result<MoveSet> {
        let valid = names::moves();
        let listed: Vec<_> = self.list(|item| {
            item.named("move", &valid, |name| MoveSet::from_names([name]).ok()).and(item.text())
        })?;
        Ok(MoveSet::from_names(listed).unwrap_or_default())
    }
}
