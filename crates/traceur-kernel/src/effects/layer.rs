//! Motion that is added over whatever a character does.

use glam::{DVec3, Vec3};

use super::{Curve, LONGEST};
use crate::error::{Error, check, check_vector};

/// In m/s.
const FASTEST: f64 = 1e3;
/// In metres.
const FURTHEST: f64 = 100.0;

/// How a [`Layer`] moves the character. Vectors are in the world's axes.
// Saved states hold the variant's number, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LayerKind {
    /// At this velocity.
    Steady(DVec3),
    /// From this velocity evenly down to none, while control comes back.
    Knock(DVec3),
    /// Along a way.
    #[non_exhaustive]
    Lunge {
        /// From its start to its end.
        by: DVec3,
        /// From its start to its middle, if it bends.
        via: Option<Vec3>,
        /// How the way is spread over the time.
        speeds: Curve,
    },
}

/// Motion that is added over any move, and collides as walking does. It never becomes the character's
/// own velocity, so none is left when it ends. See [`State::add_layer`](crate::State::add_layer).
///
/// ```
/// use traceur::{Curve, Layer, State};
///
/// let mut state = State::new([0.0, 0.0, 0.0]);
/// state.add_layer("wind", Layer::steady([0.0, 0.0, 2.0]))?;
/// state.add_layer("blow", Layer::knock([8.0, 0.0, 0.0], 0.5))?;
/// let swing = Curve::new(&[0.0, 1.0, 0.0])?;
/// state.add_layer("lunge", Layer::lunge([3.0, 0.0, 0.0], 0.4).via([1.5, 0.0, 1.0]).timed(swing))?;
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Layer {
    /// How it moves the character.
    pub kind: LayerKind,
    /// How long it lasts. A steady one may last until it is removed, which is infinity here.
    pub seconds: f64,
    /// The share of the held direction that counts meanwhile: for a knock, at its start.
    pub control: f64,
}

impl Layer {
    /// A velocity, such as a wind's, until it is removed.
    pub fn steady(velocity: impl Into<DVec3>) -> Self {
        Self { kind: LayerKind::Steady(velocity.into()), seconds: f64::INFINITY, control: 1.0 }
    }

    /// A knock-back that fades evenly, and so goes half as far as the velocity would in that time. The
    /// held direction counts for nothing at first, and in full at the end.
    pub fn knock(velocity: impl Into<DVec3>, seconds: f64) -> Self {
        Self { kind: LayerKind::Knock(velocity.into()), seconds, control: 0.0 }
    }

    /// A way of a set length and time: straight and even, unless it is [bent](Self::via) or
    /// [timed](Self::timed).
    pub fn lunge(by: impl Into<DVec3>, seconds: f64) -> Self {
        let kind = LayerKind::Lunge { by: by.into(), via: None, speeds: Curve::EVEN };
        Self { kind, seconds, control: 1.0 }
    }

    /// A displacement within the next tick, such as an animation's root motion.
    pub fn shift(by: impl Into<DVec3>) -> Self {
        Self::lunge(by, 0.0)
    }

    /// This layer, ending after so many seconds.
    #[must_use]
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// This layer, leaving the player that share of the held direction: from 0 to 1.
    #[must_use]
    pub fn with_control(self, control: f64) -> Self {
        Self { control, ..self }
    }

    /// This lunge, along the arc whose middle is that far from its start.
    #[must_use]
    pub fn via(mut self, middle: impl Into<DVec3>) -> Self {
        if let LayerKind::Lunge { via, .. } = &mut self.kind {
            *via = Some(middle.into().as_vec3());
        }
        self
    }

    /// This lunge, with its speed following a curve.
    #[must_use]
    pub fn timed(mut self, curve: Curve) -> Self {
        if let LayerKind::Lunge { speeds, .. } = &mut self.kind {
            *speeds = curve;
        }
        self
    }

    /// Checks every value against its range.
    pub fn validate(&self) -> Result<(), Error> {
        check("control", self.control, 0.0, 1.0)?;
        if !(self.is_endless() && matches!(self.kind, LayerKind::Steady(_))) {
            check("seconds", self.seconds, 0.0, LONGEST)?;
        }
        match self.kind {
            LayerKind::Steady(velocity) | LayerKind::Knock(velocity) => {
                check_vector("layer.velocity", velocity, FASTEST)
            }
            LayerKind::Lunge { by, via, .. } => {
                check_vector("layer.by", by, FURTHEST)?;
                check_vector("layer.via", via.unwrap_or_default().as_dvec3(), FURTHEST)
            }
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.seconds == f64::INFINITY
    }

    /// The share of its time that has gone by.
    fn share(&self, elapsed: f64) -> f64 {
        if self.seconds > 0.0 { elapsed / self.seconds } else { 0.0 }
    }

    /// How far it goes from one time to another, or to its end.
    pub(crate) fn motion(&self, from: f64, to: Option<f64>) -> DVec3 {
        let (first, last) = (self.share(from), to.map_or(1.0, |to| self.share(to)));
        let time = to.unwrap_or(self.seconds) - from;
        match self.kind {
            LayerKind::Steady(velocity) => velocity * time,
            LayerKind::Knock(velocity) => velocity * (time * (1.0 - 0.5 * (first + last))),
            LayerKind::Lunge { by, via, speeds } => {
                let bend = via.map_or(DVec3::ZERO, |via| 4.0 * (via.as_dvec3() - 0.5 * by));
                let place = |share: f64| (by + bend * (1.0 - share)) * share;
                place(speeds.covered(last)) - place(speeds.covered(first))
            }
        }
    }

    /// The share of the held direction that counts at a time.
    pub(crate) fn control_at(&self, elapsed: f64) -> f64 {
        match self.kind {
            LayerKind::Knock(_) => self.control + (1.0 - self.control) * self.share(elapsed),
            _ => self.control,
        }
    }
}
