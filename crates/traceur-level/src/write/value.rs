//! TOML values and tables as text.

use glam::DVec3;
use traceur::{Buttons, Gravity, MoveSet};

use crate::names;

/// What can stand to the right of `=`.
pub(crate) trait Value {
    fn toml(&self) -> String;
}

macro_rules! value {
    ($($kind:ty => |$value:ident| $text:expr;)+) => {
        $(impl Value for $kind {
            fn toml(&self) -> String {
                let $value = self;
                $text
            }
        })+
    };
}

value! {
    // The debug form is the shortest text that reads back as the same bits.
    f64 => |number| format!("{number:?}").to_lowercase();
    u32 => |number| number.to_string();
    u64 => |number| number.to_string();
    bool => |flag| flag.to_string();
    str => |text| toml::Value::from(text).to_string();
    String => |text| text.as_str().toml();
    toml::Value => |value| value.to_string();
    DVec3 => |vector| vector.to_array().toml();
    MoveSet => |moves| moves.iter().map(|id| id.name()).collect::<Vec<_>>().toml();
    Buttons => |buttons| buttons.iter().map(names::button).collect::<Vec<_>>().toml();
    Gravity => |gravity| match gravity {
        Gravity::Uniform(acceleration) => acceleration.toml(),
        Gravity::Toward { point, strength } => {
            Table::new().with("toward", point).with("strength", strength).toml()
        }
        // A kind that scenes cannot express is refused, by name, when the file is read.
        other => format!("{other:?}").toml(),
    };
    Table => |table| format!("{{ {} }}", table.entries.join(", "));
}

impl<T: Value + ?Sized> Value for &T {
    fn toml(&self) -> String {
        T::toml(self)
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn toml(&self) -> String {
        self.as_slice().toml()
    }
}

impl<T: Value> Value for Vec<T> {
    fn toml(&self) -> String {
        self.as_slice().toml()
    }
}

impl<T: Value> Value for [T] {
    fn toml(&self) -> String {
        format!("[{}]", self.iter().map(T::toml).collect::<Vec<_>>().join(", "))
    }
}

/// A list with one item on each line.
pub(crate) struct Lines<I>(pub I);

impl<I: Iterator<Item: Value> + Clone> Value for Lines<I> {
    fn toml(&self) -> String {
        let lines: String = self.0.clone().map(|item| format!("  {},\n", item.toml())).collect();
        if lines.is_empty() { "[]".to_owned() } else { format!("[\n{lines}]") }
    }
}

/// Keys and values, to be written inline or under a header.
#[derive(Default)]
pub(crate) struct Table {
    entries: Vec<String>,
}

impl Table {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with(mut self, key: &str, value: impl Value) -> Self {
        self.entries.push(format!("{key} = {}", value.toml()));
        self
    }

    pub(crate) fn maybe(self, key: &str, value: Option<impl Value>) -> Self {
        value.into_iter().fold(self, |table, value| table.with(key, value))
    }

    /// Compares the text, which tells -0.0 from 0.0.
    pub(crate) fn unless(self, key: &str, value: impl Value, default: impl Value) -> Self {
        if value.toml() == default.toml() { self } else { self.with(key, value) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn lines(&self) -> String {
        self.entries.iter().flat_map(|entry| [entry, "\n"]).collect()
    }

    pub(crate) fn under(&self, header: &str) -> String {
        if self.is_empty() { String::new() } else { format!("\n{header}\n{}", self.lines()) }
    }
}
