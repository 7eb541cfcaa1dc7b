//! The macro that declares a group of dials, so that each has one default, range, unit and doc.

/// A dial described for manuals, panels and inspectors. See [`Tuning::dials`](crate::Tuning::dials).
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
    /// Its present value. A switch is 0 or 1.
    pub value: f64,
    /// The least it may be.
    pub min: f64,
    /// The most it may be.
    pub max: f64,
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
}

/// A type that dials have.
pub(super) trait Setting {
    const KIND: DialKind;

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

/// Declares a group: `name: type = default, min..=max, "unit";` for each dial.
macro_rules! dials {
    (
        $(#[$meta:meta])*
        pub struct $group:ident in $prefix:literal {
            $($(#[doc = $doc:literal])+ $name:ident: $kind:ty = $default:expr, $range:expr, $unit:literal;)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $group {
            $($(#[doc = $doc])+ pub $name: $kind,)+
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl $group {
            pub(crate) fn describe(&self, dials: &mut Vec<$crate::tuning::Dial>) {
                $(dials.push($crate::tuning::Dial {
                    name: concat!($prefix, ".", stringify!($name)),
                    doc: concat!($($doc),+).trim(),
                    unit: $unit,
                    kind: <$kind as $crate::tuning::dial::Setting>::KIND,
                    value: f64::from(self.$name),
                    min: *$range.start(),
                    max: *$range.end(),
                });)+
            }

            /// Does nothing if the dial is another group's.
            pub(crate) fn assign(&mut self, name: &str, value: f64) {
                $(if name == concat!($prefix, ".", stringify!($name)) {
                    self.$name = $crate::tuning::dial::Setting::from_value(value);
                })+
            }
        }
    };
}

pub(crate) use dials;
