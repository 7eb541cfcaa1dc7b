//! The dial that picks a body's shape.

use super::dial::{DialKind, Setting};

/// The shape of a character's body. Each stands upright, and is `body.radius` to either side of its axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BodyShape {
    /// Round at both ends. A long one is that shape drawn out from front to back.
    #[default]
    Capsule,
    /// Flat on every side. It turns with its facing.
    Box,
    /// Round from above, and flat at both ends.
    Cylinder,
}

impl From<BodyShape> for f64 {
    fn from(shape: BodyShape) -> Self {
        (shape as u8).into()
    }
}

impl Setting for BodyShape {
    const KIND: DialKind = DialKind::Choice;
    const CHOICES: &'static [&'static str] = &["capsule", "box", "cylinder"];

    fn from_value(value: f64) -> Self {
        match value as u8 {
            0 => Self::Capsule,
            1 => Self::Box,
            _ => Self::Cylinder,
        }
    }
}
