//! A TOML table whose keys have all been checked.

use glam::DVec3;
use toml::de::DeTable;

use super::field::{Field, line_at};
use crate::error::{Result, excerpt};
use crate::ranges::Range;
use crate::{Error, names};

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub field: Field<'a>,
    entries: &'a DeTable<'a>,
}

impl<'a> Field<'a> {
    /// The table, with any keys.
    pub(crate) fn unchecked_table(self) -> Result<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(Table { field: self, entries })
    }

    /// The table, with no keys but these.
    pub(crate) fn table(self, keys: &[&str]) -> Result<Table<'a>> {
        let table = self.unchecked_table()?;
        match table.stranger(|key| keys.contains(&key)) {
            None => Ok(table),
            Some(stranger) => Err(table.unknown_key(stranger, keys)),
        }
    }
}

impl<'a> Table<'a> {
    pub(crate) fn fields(self) -> impl Iterator<Item = Field<'a>> {
        let source = self.field.source;
        self.entries.iter().map(move |(key, value)| Field { source, name: key.get_ref(), value })
    }

    /// The first field whose key is not known.
    pub(crate) fn stranger(self, is_known: impl Fn(&str) -> bool) -> Option<Field<'a>> {
        self.fields().find(|field| !is_known(field.name))
    }

    pub(crate) fn unknown_key(self, stranger: Field, keys: &[&str]) -> Error {
        let (wrong, suggestion) = (excerpt(stranger.name), names::suggest(stranger.name, keys));
        let place = match self.field.name {
            "" => String::new(),
            name => format!(" in `{name}`"),
        };
        let key = self.entries.keys().find(|key| key.get_ref() == stranger.name);
        let offset = key.map_or(stranger.value.span(), |key| key.span()).start;
        Error::new(format!("unknown key `{wrong}`{place}; {suggestion}"))
            .at_line(line_at(self.field.source, offset))
    }

    pub(crate) fn get(self, key: &str) -> Option<Field<'a>> {
        self.fields().find(|field| field.name == key)
    }

    pub(crate) fn require(self, key: &str) -> Result<Field<'a>> {
        let missing = || self.field.error(format!("this `{}` needs `{key}`", self.field.name));
        self.get(key).ok_or_else(missing)
    }

    pub(crate) fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn number(self, key: &str, range: Range) -> Result<Option<f64>> {
        self.optional(key, |field| field.number(range))
    }

    pub(crate) fn vector(self, key: &str, range: Range) -> Result<Option<DVec3>> {
        self.optional(key, |field| field.vector(range))
    }

    pub(crate) fn flag(self, key: &str) -> Result<Option<bool>> {
        self.optional(key, Field::flag)
    }

    /// An array of tables, which may be absent.
    pub(crate) fn each<T>(
        self,
        key: &str,
        read: impl FnMut(Field<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        match self.get(key) {
            None => Ok(Vec::new()),
            Some(field) if field.value.get_ref().is_table() => Err(field.error(format!(
                "`{key}` must be a list of tables: write [[{key}]], or {key} = [{{ … }}]"
            ))),
            Some(field) => field.list(read),
        }
    }

    /// Refuses two keys that contradict each other.
    pub(crate) fn not_both(self, first: &str, second: &str) -> Result<()> {
        match self.get(first).and(self.get(second)) {
            Some(field) => Err(field.error(format!("give `{first}` or `{second}`, not both"))),
            None => Ok(()),
        }
    }
}
