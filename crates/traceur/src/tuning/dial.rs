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
    /// Its present value. A switch is 0 or 1.
    pub value: f64,
    /// The least it may be.
    pub min: f64,
    /// The most it may be.
    pub max: f64,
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
                    value: f64::from(self.$name),
                    min: *$range.start(),
                    max: *$range.end(),
                });)+
            }
        }
    };
}

pub(crate) use dials;
