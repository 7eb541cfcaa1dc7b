//! How a way is spread over its time.

use crate::error::{Error, check};

const MOST_SPEEDS: usize = 15;

/// Speeds at even times, from the first moment to the last, with straight lines between them. Only
/// their ratios count, to one part in 255: the way and its time are given elsewhere.
///
/// ```
/// let fading = traceur::Curve::new(&[1.0, 0.0])?;
/// assert_eq!(fading.covered(0.5), 0.75);
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<f64>", into = "Vec<f64>"))]
pub struct Curve {
    count: u8,
    speeds: [u8; MOST_SPEEDS],
}

impl Default for Curve {
    fn default() -> Self {
        Self::EVEN
    }
}

impl Curve {
    /// One speed throughout.
    pub const EVEN: Self = {
        let mut speeds = [0; MOST_SPEEDS];
        speeds[0] = u8::MAX;
        Self { count: 1, speeds }
    };

    /// A curve of 1 to 15 speeds, none below zero and not all zero.
    pub fn new(speeds: &[f64]) -> Result<Self, Error> {
        Error::check_room("speeds in a curve", speeds.len(), MOST_SPEEDS)?;
        speeds.iter().try_for_each(|&speed| check("speeds", speed, 0.0, 1e6))?;
        let top = speeds.iter().copied().fold(0.0, f64::max);
        if top == 0.0 {
            return Err(Error::Invalid("`speeds` needs one that is above 0".into()));
        }
        let mut curve = Self { count: speeds.len() as u8, speeds: [0; MOST_SPEEDS] };
        for (step, speed) in curve.speeds.iter_mut().zip(speeds) {
            *step = (speed / top * f64::from(u8::MAX)).round() as u8;
        }
        Ok(curve)
    }

    /// The speeds, of which the highest is 255.
    pub fn speeds(&self) -> &[u8] {
        &self.speeds[..usize::from(self.count)]
    }

    /// The share of the way that is covered in this share of the time.
    pub fn covered(&self, time: f64) -> f64 {
        let (time, spans) = (time.clamp(0.0, 1.0), f64::from(self.count - 1));
        let (mut done, mut whole) = (0.0, 0.0);
        for (pair, span) in self.speeds().windows(2).zip(0_u8..) {
            let (from, to) = (f64::from(pair[0]), f64::from(pair[1]));
            let part = (time * spans - f64::from(span)).clamp(0.0, 1.0);
            done += part * (from + 0.5 * (to - from) * part);
            whole += 0.5 * (from + to);
        }
        if self.count == 1 { time } else { done / whole }
    }
}

impl TryFrom<Vec<f64>> for Curve {
    type Error = Error;

    fn try_from(speeds: Vec<f64>) -> Result<Self, Error> {
        Self::new(&speeds)
    }
}

impl From<Curve> for Vec<f64> {
    fn from(curve: Curve) -> Self {
        curve.speeds().iter().map(|&speed| speed.into()).collect()
    }
}
