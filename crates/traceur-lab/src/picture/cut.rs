//! What a vertical cut through the level shows at each point.

use traceur::Role;
use traceur::glam::DVec3;

use super::canvas::{Colour, blend};
use super::{WATER, tint_of};
use crate::geometry::{Geometry, around};

/// How far to either side of the cut a rope, bar or ladder is shown, in metres: an arm's reach.
const HOLD_REACH: f64 = 0.5;

pub(super) const SKY: Colour = [246, 248, 251];
const SOLID: Colour = [208, 213, 220];
const HOLD: Colour = [176, 140, 96];
const OUTLINE: Colour = [84, 92, 106];

/// `aside` is the unit direction out of the picture, and `pixel` a pixel's side in metres.
pub(super) fn colour_at(geometry: &Geometry, point: DVec3, aside: DVec3, pixel: f64) -> Colour {
    let reach = 1.6 * pixel;
    let (mut nearest, mut background) = (reach, SKY);
    let across = [-HOLD_REACH, HOLD_REACH].map(|far| point + aside * far);
    for piece in geometry.near(around(across, reach)) {
        let distance = piece.distance([point; 2], reach);
        match piece.body.role {
            role if role.is_solid() && distance == 0.0 => return tint_of(piece).unwrap_or(SOLID),
            role if role.is_solid() => nearest = nearest.min(distance),
            Role::Water if distance == 0.0 => background = blend(SKY, WATER, 0.6),
            Role::Rope { .. } | Role::Bar { .. } | Role::Ladder
                if piece.distance(across, reach) < pixel =>
            {
                return HOLD;
            }
            _ => {}
        }
    }
    blend(background, OUTLINE, (reach - nearest) / pixel)
}
