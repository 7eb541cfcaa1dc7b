//! The stairs ahead, if there are any.

use traceur::glam::DVec3;

use super::ground::Ground;

/// In leg lengths: how far the body goes between two looks, and how far behind and ahead of it the ground is compared.
const LOOK_EVERY: f64 = 0.3;
const SPAN: [f64; 2] = [-0.1, 0.9];
/// The lowest riser that counts, in leg lengths.
const LOWEST: f64 = 0.08;
/// How far inside a tread's edges its probes keep, in leg lengths.
const INSET: f64 = 0.015;
/// A tread's normal has at least this share of up (the cosine of 8°).
const LEVEL: f64 = 0.99;

/// Two steps that follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    /// From nose to nose, along the way of travel.
    pub tread: f64,
    pub riser: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stairs {
    pub flight: Option<Flight>,
    /// How far the last foothold was beyond its stride.
    pub excess: f64,
    /// The way left to go before the next look.
    due: f64,
}

impl Stairs {
    pub(crate) fn follow(&mut self, feet: DVec3, way: DVec3, gone: f64, ground: &mut Ground<'_>) {
        self.due -= gone;
        if self.due < 0.0 {
            let at = |shift: f64| feet + way * (shift * ground.legs.length());
            let ends = SPAN.map(at);
            (self.flight, self.due) = (measure(ends, ground), LOOK_EVERY * ground.legs.length());
        }
    }
}

fn measure(ends: [DVec3; 2], ground: &mut Ground<'_>) -> Option<Flight> {
    let (up, length) = (ground.up, ground.legs.length());
    let mut tread =
        |at| ground.under(at, length).filter(|hit| hit.normal.dot(up) > LEVEL).map(|hit| hit.point);
    let (behind, ahead) = (tread(ends[0])?, tread(ends[1])?);
    let (low, high) =
        if (ahead - behind).dot(up) > 0.0 { (behind, ahead) } else { (ahead, behind) };
    let (rise, inset) = ((high - low).dot(up), INSET * length);
    if rise < LOWEST * length {
        return None;
    }
    let uphill = (high - low - up * rise).normalize();
    // Just under its top, since stairs may have no risers.
    let nose = |top: DVec3, ground: &mut Ground<'_>| {
        let hit = ground.space.ray(top - up * inset - uphill * length, uphill * length)?;
        Some(hit.point + up * inset)
    };
    let upper = nose(high, ground)?;
    let lower = ground.space.ray(upper - uphill * inset, up * -length)?.point;
    let lower = nose(lower, ground)?;
    let flight = Flight { tread: (upper - lower).dot(uphill), riser: (upper - lower).dot(up) };
    (flight.riser >= LOWEST * length && flight.tread > 0.5 * ground.legs.foot_length)
        .then_some(flight)
}
