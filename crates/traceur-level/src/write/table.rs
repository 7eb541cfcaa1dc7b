//! Tables for serde, written where their values are.

use std::fmt::Debug;

use crate::Error;
use crate::error::Result;

/// A value that serde writes as a table with these keys, in this order. TOML leaves out a `None`.
macro_rules! table {
    ($($(#[$attribute:meta])* $key:ident: $value:expr),+ $(,)?) => {{
        #[derive(serde::Serialize)]
        struct Table<$($key),+> {
            $($(#[$attribute])* $key: $key),+
        }
        Table { $($key: $value),+ }
    }};
}
pub(super) use table;

/// The value, if it is not the default. Their text is compared, which tells -0.0 from 0.0.
pub(super) fn unless<T: Debug>(value: T, default: T) -> Option<T> {
    (format!("{value:?}") != format!("{default:?}")).then_some(value)
}

/// A list, if it has any items.
pub(super) fn list<'a, T, U>(items: &'a [T], each: impl FnMut(&'a T) -> U) -> Option<Vec<U>> {
    (!items.is_empty()).then(|| items.iter().map(each).collect())
}

pub(super) fn document(table: impl serde::Serialize) -> Result<String> {
    toml::to_string(&table).map_err(Error::new)
}
