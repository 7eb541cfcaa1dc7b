//! The places on and round a seat, and the way between them.

use glam::{DVec2, DVec3, Vec3Swizzles};
use traceur_kernel::math::heading;
use traceur_kernel::{Block, Motor, Reason, Refusal, SKIN};

use super::sit::SitTuning;
use crate::moves::holding::{GAP, stand_off};

/// The gap between a seat and one who stands by it, in metres.
const BESIDE: f64 = 0.03;
/// A seat may lean by about 25°: the cosine.
const UPRIGHT: f64 = 0.9;
/// A way round keeps this much further out than it must, in metres, so that reaching a corner opens the next leg.
const LEEWAY: f64 = 0.02;

pub(super) fn seated_height(motor: &Motor<'_>) -> f64 {
    let body = &motor.tuning().body;
    (motor.dials::<SitTuning>().height_share * body.height).max(2.0 * body.radius)
}

/// The level direction that the seat faces.
pub(super) fn front(motor: &Motor<'_>, seat: &Block) -> Result<DVec3, Reason> {
    let is_upright = (seat.pose.rotation * DVec3::Y).dot(motor.up()) >= UPRIGHT;
    heading(seat.pose.rotation * DVec3::Z, motor.up())
        .filter(|_| is_upright)
        .ok_or(Reason::TooSteep)
}

/// Where the body's lowest point is when it sits: on a bench, at the part that is nearest.
pub(super) fn place_on(motor: &mut Motor<'_>, seat: &Block) -> Result<DVec3, Refusal> {
    let (front, up, radius, half) =
        (front(motor, seat)?, motor.up(), motor.tuning().body.radius, seat.half);
    let most = (half.x - radius).max(0.0);
    let top = DVec3::new(
        seat.pose.to_local(motor.position()).x.min(most).max(-most),
        half.y,
        (half.z - radius).max(0.0),
    );
    let place = seat.pose.to_world(top) + seat.pose.rotation * DVec3::Y * (radius + SKIN + GAP)
        - up * radius;
    let height = seated_height(motor);
    // A back moves it forward.
    motor
        .rehearse_as(radius, height, |motor| stand_off(motor, place, front, half.z - top.z))
        .ok_or(Reason::NoRoom.into())
}

/// Where to stand to sit down at `place`, or on getting up: in front, or else at the side that is toward `from`, the other, or behind.
pub(super) fn place_by(
    motor: &mut Motor<'_>,
    seat: &Block,
    place: DVec3,
    from: DVec3,
) -> Result<DVec3, Refusal> {
    let (up, body, dials) = (motor.up(), &motor.tuning().body, motor.dials::<SitTuning>());
    let (front, low) = (front(motor, seat)?, seated_height(motor));
    let left = up.cross(front) * if up.cross(front).dot(from - place) < -GAP { -1.0 } else { 1.0 };
    let found = [front, left, -left, -front].into_iter().find_map(|way| {
        let out = place
            + way
                * (seat.reach(way) - (place - seat.pose.position).dot(way) + body.radius + BESIDE);
        let drop = motor.rehearse_as(body.radius, low, |motor| {
            motor
                .sweep(place, out - place)
                .is_none()
                .then(|| motor.drop_to_stand(out, dials.max_height))?
        })?;
        let feet = out - up * drop.max(0.0);
        motor.rehearse_as(body.radius, body.height, |motor| motor.fits(feet)).then_some(feet)
    });
    found.ok_or(Reason::NoRoom.into())
}

/// Whether a straight way passes through a rectangle about the origin.
fn crosses(from: DVec2, to: DVec2, half: DVec2) -> bool {
    let across = (to - from).perp();
    from.min(to).cmplt(half).all()
        && from.max(to).cmpgt(-half).all()
        && from.dot(across).abs() < half.dot(across.abs())
}

/// The next place to make for on the way round the seat to `goal`.
pub(super) fn next_corner(motor: &Motor<'_>, seat: &Block, goal: DVec3) -> DVec3 {
    let [from, to] = [motor.position(), goal].map(|point| seat.pose.to_local(point));
    let (half, radius) = (seat.half.xz(), motor.tuning().body.radius);
    let room =
        |point: DVec2| half + ((point.abs() - half).max_element().min(radius + BESIDE) - LEEWAY);
    let is_free = |from: DVec2, to: DVec2| !crosses(from, to, room(from).min(room(to)));
    if is_free(from.xz(), to.xz()) {
        return goal;
    }
    let corners = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
        .map(|signs| DVec2::from(signs) * (half + radius + BESIDE));
    let rank = |corner: &DVec2| {
        (
            !is_free(*corner, to.xz()),
            from.xz().distance(*corner) + (*corner - to.xz()).abs().element_sum(),
        )
    };
    let open = corners.into_iter().filter(|&corner| is_free(from.xz(), corner));
    let best = open.reduce(|best, other| if rank(&other) < rank(&best) { other } else { best });
    best.map_or(goal, |corner| seat.pose.to_world(DVec3::new(corner.x, to.y, corner.y)))
}
