//! A body's shape, apart from its height and its place.

use std::f64::consts::FRAC_PI_2;

use glam::{DMat3, DVec3};

use super::Capsule;
use super::volume::{Form, Volume};
use crate::math::flatten;
use crate::state::State;
use crate::tuning::{BodyShape, BodyTuning};

/// The sides of a quarter circle, in [`Outline::rings`]. They are within 2% of the radius.
const SIDES: u32 = 4;

/// A body as it is seen from above, which makes a [`Volume`] of any height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub(crate) shape: BodyShape,
    pub(crate) radius: f64,
    pub(crate) stretch: f64,
    is_capsule: bool,
}

impl Outline {
    /// That of a body with these dials.
    pub fn of(body: &BodyTuning) -> Self {
        let (shape, stretch) = (body.shape, body.stretch());
        let is_capsule = shape == BodyShape::Capsule && stretch == 0.0;
        Self { shape, radius: body.radius, stretch, is_capsule }
    }

    /// The body, without its skin, with the middle of its bottom at `feet`. `facing` is at right angles to `up`.
    #[inline(always)]
    pub fn standing(&self, feet: DVec3, up: DVec3, facing: DVec3, height: f64) -> Volume {
        self.round(Capsule::standing(feet, up, self.radius, height), up, facing)
    }

    /// The shape that is built round this capsule.
    #[inline(always)]
    pub(crate) fn round(&self, capsule: Capsule, up: DVec3, front: DVec3) -> Volume {
        let form = || Form { shape: self.shape, up, front, spread: [0.0, self.stretch] };
        Volume { form: (!self.is_capsule).then(form), ..capsule.into() }
    }

    /// Half its width.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Whether it is a capsule that is no longer than it is wide.
    #[inline]
    pub fn is_capsule(&self) -> bool {
        self.is_capsule
    }

    /// Whether its bottom and top are flat.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.shape != BodyShape::Capsule
    }

    /// Whether it is longer than it is wide.
    #[inline]
    pub fn is_long(&self) -> bool {
        self.stretch > 0.0
    }

    /// Whether it needs room to turn.
    #[inline]
    pub fn turns(&self) -> bool {
        self.shape == BodyShape::Box || self.is_long()
    }

    /// How far from its axis it reaches at the most.
    pub fn span(&self) -> f64 {
        let ahead = self.radius + self.stretch;
        match self.shape {
            BodyShape::Box => (ahead * ahead + self.radius * self.radius).sqrt(),
            _ => ahead,
        }
    }

    /// About the most that its surface would move out, to become another.
    pub(crate) fn growth_to(&self, other: &Self) -> f64 {
        let corners = if other.is_flat() && self.shape != other.shape { other.radius } else { 0.0 };
        (other.radius - self.radius).max(other.span() - self.span()).max(0.0) + corners
    }

    /// How much further than its radius it reaches along a level unit direction, when it faces `facing`.
    pub fn overhang(&self, facing: DVec3, toward: DVec3) -> f64 {
        let ahead = facing.dot(toward).abs();
        let corner = match self.shape {
            BodyShape::Box => ahead + flatten(toward, facing).length() - 1.0,
            _ => 0.0,
        };
        self.stretch * ahead + self.radius * corner
    }

    /// Lines to draw it by, where a character stands.
    pub fn wires(&self, state: &State) -> Vec<[DVec3; 2]> {
        let axes = DMat3::from_cols(state.up().cross(state.front()), state.up(), state.front());
        let rings = self.rings(state.height());
        let (middle, count) = (rings.len() / 2, rings[0].len());
        let round = rings[middle - 1..=middle]
            .iter()
            .flat_map(|ring| (0..count).map(|at| [ring[at], ring[(at + 1) % count]]));
        let upright = rings
            .windows(2)
            .flat_map(|pair| (0..count).step_by(count / 4).map(|at| [pair[0][at], pair[1][at]]));
        round.chain(upright).map(|ends| ends.map(|end| state.position() + axes * end)).collect()
    }

    /// Level rings on its surface from the bottom up, all with as many points, to make a convex hull of.
    /// The middle of its bottom is the origin, Y is up, and its length lies along Z.
    pub fn rings(&self, height: f64) -> Vec<Vec<DVec3>> {
        let quarter =
            (0..=SIDES).map(|side| libm::sincos(FRAC_PI_2 * f64::from(side) / f64::from(SIDES)));
        let corner: Vec<_> =
            if self.shape == BodyShape::Box { vec![(1.0, 1.0)] } else { quarter.clone().collect() };
        let ring = |(y, radius): (f64, f64)| {
            let front =
                corner.iter().map(|&(x, z)| DVec3::new(x * radius, y, z * radius + self.stretch));
            let side = front.clone().chain(front.rev().map(|point| point.with_z(-point.z)));
            side.clone().chain(side.rev().map(|point| point.with_x(-point.x))).collect()
        };
        let lower = match self.is_flat() {
            true => vec![(0.0, self.radius)],
            false => {
                quarter.map(|(sin, cos)| ((1.0 - cos) * self.radius, sin * self.radius)).collect()
            }
        };
        let upper =
            lower.iter().rev().map(|&(y, radius)| (height.max(2.0 * self.radius) - y, radius));
        lower.iter().copied().chain(upper).map(ring).collect()
    }
}
