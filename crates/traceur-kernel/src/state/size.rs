//! The size that a body has, which follows its dials only as far as there is room.

use super::State;
use crate::tuning::BodyTuning;

/// The values of `body.radius`, `body.height` and `body.crouch_height` that a character goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Size {
    /// In metres.
    pub radius: f64,
    /// When it stands.
    pub height: f64,
    /// When it crouches, before that is held to its range.
    pub crouch_height: f64,
}

impl Size {
    pub(crate) fn of(&BodyTuning { radius, height, crouch_height, .. }: &BodyTuning) -> Self {
        Self { radius, height: height.max(2.0 * radius), crouch_height }
    }

    /// These dials, with this size in place of their own.
    pub fn over(self, body: &BodyTuning) -> BodyTuning {
        let Self { radius, height, crouch_height } = self;
        BodyTuning { radius, height, crouch_height, ..*body }
    }

    pub(super) fn dial(self, name: &str) -> Option<f64> {
        match name {
            "body.radius" => Some(self.radius),
            "body.height" => Some(self.height),
            "body.crouch_height" => Some(self.crouch_height),
            _ => None,
        }
    }

    /// Whether a tick could have given it.
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(self) -> bool {
        use crate::tuning::Dials;
        let dials = self.over(BodyTuning::DEFAULT).list();
        dials.iter().all(|dial| dial.accept(dial.value).is_ok()) && self.height >= 2.0 * self.radius
    }
}

impl State {
    /// The size that the body has. It is its dials', unless those have changed and it is waiting for
    /// room. `None` until its first tick, and its first after a teleport.
    #[inline]
    pub fn size(&self) -> Option<Size> {
        Some(self.size).filter(|size| size.radius > 0.0)
    }
}
