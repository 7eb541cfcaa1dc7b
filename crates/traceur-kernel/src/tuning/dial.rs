//! The macro that declares a group of dials, so that each has one default, range, unit and doc.

use traceur_names::MoveId;

use crate::error::{Error, check};

/// A dial described for manuals, panels and inspectors. See `Controller::dials`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dial {
    /// Its key in a file, such as `walk.speed`.
    pub name: &'static str,
    /// What it does.
    pub doc: &'static str,
    /// Its unit, or nothing for a ratio, count, mask or switch.
    pub unit: &'static str,
    /// Which values it takes.
    pub kind: DialKind,
    /// The names of its values from 0 up, if it is a choice.
    pub choices: &'static [&'static str],
    /// Its present value. A switch is 0 or 1.
    pub value: f64,
    /// The least it may be.
    pub min: f64,
    /// The most it may be.
    pub max: f64,
}

impl Dial {
    /// Describes a dial that has this value now.
    pub fn new<T: Setting>(
        [name, doc, unit]: [&'static str; 3],
        value: T,
        range: std::ops::RangeInclusive<f64>,
    ) -> Self {
        let (min, max) = range.into_inner();
        Self {
            name,
            doc: doc.trim(),
            unit,
            kind: T::KIND,
            choices: T::CHOICES,
            value: value.into(),
            min,
            max,
        }
    }

    /// The name of a value, if the dial is a choice.
    pub fn choice(&self, value: f64) -> Option<&'static str> {
        self.choices.get(value as usize).copied()
    }

    /// Checks that the dial can have a value.
    pub fn accept(&self, value: f64) -> Result<(), Error> {
        check(self.name, value, self.min, self.max)?;
        if self.kind != DialKind::Number && value.fract() != 0.0 {
            return Err(Error::NotWhole { field: self.name, value });
        }
        Ok(())
    }
}

/// A group of dials, as [`dials!`](crate::dials) declares it.
pub trait Dials: Copy + Send + Sync + 'static {
    /// The move whose they are.
    const MOVE: Option<MoveId> = None;
    /// Each at its default.
    const DEFAULT: &'static Self;

    /// Each with its value, range, unit and description.
    fn list(&self) -> Vec<Dial>;

    /// These, with each that `value_of` gives a value for set to that. The values are not checked.
    #[must_use]
    fn with(&self, value_of: &dyn Fn(&str) -> Option<f64>) -> Self;
}

/// Which values a [`Dial`] takes, within its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialKind {
    /// Any number.
    Number,
    /// A whole number.
    Count,
    /// A whole number with one bit for each of 32 layers.
    Mask,
    /// 0 or 1.
    Switch,
    /// The place of one of its [`choices`](Dial::choices), which a file gives by name.
    Choice,
}

/// A type that dials have: `f64`, `u8` for a count, `u32` for a mask, `bool`, or an enum for a choice.
pub trait Setting: Into<f64> {
    /// Which values it takes.
    const KIND: DialKind;
    /// The names of its values, if it is a choice.
    const CHOICES: &'static [&'static str] = &[];

    /// `value` is in range, and whole if it must be.
    fn from_value(value: f64) -> Self;
}

macro_rules! settings {
    ($($type:ty: $kind:ident, |$value:ident| $convert:expr;)+) => {
        $(impl Setting for $type {
            const KIND: DialKind = DialKind::$kind;

            fn from_value($value: f64) -> Self {
                $convert
            }
        })+
    };
}

settings! {
    f64: Number, |value| value;
    u8: Count, |value| value as u8;
    u32: Mask, |value| value as u32;
    bool: Switch, |value| value != 0.0;
}

/// Declares a move's dials, `in` its name and `for` its id. Each is a doc comment and then
/// `name: type = default, min..=max, "unit";`.
///
/// ```
/// const GLIDE: traceur::MoveId = traceur::MoveId::custom::<0>();
///
/// traceur::dials! {
///     /// Gliding.
///     pub struct GlideDials in "glide" for GLIDE {
///         /// How fast it sinks.
///         sink: f64 = 1.5, 0.0..=50.0, "m/s";
///     }
/// }
/// assert_eq!(GlideDials::default().sink, 1.5);
/// ```
#[macro_export]
macro_rules! dials {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $group:ident in $prefix:literal $(for $id:path)? {
            $($(#[doc = $doc:literal])+ $name:ident: $kind:ty = $default:expr, $range:expr, $unit:literal;)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $group {
            $($(#[doc = $doc])+ pub $name: $kind,)+
        }

        impl Default for $group {
            fn default() -> Self {
                *<Self as $crate::tuning::Dials>::DEFAULT
            }
        }

        impl $crate::tuning::Dials for $group {
            $(const MOVE: Option<$crate::MoveId> = Some($id);)?
            const DEFAULT: &'static Self = &Self { $($name: $default,)+ };

            fn list(&self) -> Vec<$crate::tuning::Dial> {
                vec![$($crate::tuning::Dial::new(
                    [concat!($prefix, ".", stringify!($name)), concat!($($doc),+), $unit],
                    self.$name,
                    $range,
                )),+]
            }

            fn with(&self, value_of: &dyn Fn(&str) -> Option<f64>) -> Self {
                Self {
                    $($name: value_of(concat!($prefix, ".", stringify!($name)))
                        .map_or(self.$name, $crate::tuning::Setting::from_value),)+
                }
            }
        }
    };
}
