//! The corners that a line has wrapped round.

use glam::{DVec3, Vec3};
use traceur_kernel::math::{direction, flatten, pieces};
use traceur_kernel::{Body, Filter, Hit, Motor, ball, memory, rod};

/// How many a line keeps: enough for a whole turn round a square beam.
pub(super) const MOST_BENDS: usize = 4;
/// A bend is this far out from its corner, in metres, so that the line on both sides of it is clear.
const PROUD: f64 = 0.03;
/// What is this near the end of a line, in metres, is what it is tied to or bent round, and does not catch it.
const KNOT: f64 = 0.15;
/// The thinnest thing that a line is sure to catch on, in metres, and the most places that it is looked for at.
const THINNEST: f64 = 0.01;
const MOST_LOOKS: u32 = 128;
/// How often the moment of the first touch is halved.
const HALVINGS: usize = 12;

memory! {
    /// In the anchor's own space, from the top on.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Bends {
        count: u8,
        points: [Vec3; MOST_BENDS],
    }
}

/// The solid on the straight line from the hands to a pivot, if there is one.
pub(super) fn in_the_way(motor: &mut Motor<'_>, hands: DVec3, pivot: DVec3) -> Option<Hit> {
    let way = pivot - hands;
    motor.space().sweep_only(
        Filter::Solid,
        ball(hands, 0.0),
        way * (1.0 - KNOT / way.length().max(KNOT)),
    )
}

/// Where a line from `pivot` bends, if it has met something as the hands went from one place to another.
pub(super) fn corner(
    motor: &mut Motor<'_>,
    anchor: &Body,
    pivot: DVec3,
    [mut clear, mut hidden]: [DVec3; 2],
) -> Option<DVec3> {
    let (travel, way) = (hidden - clear, pivot - clear.midpoint(hidden));
    // All that the line has passed over is within this sweep. Most often that is nothing.
    let passed = rod(clear, travel, 0.1 * THINNEST);
    motor.space().sweep_only(Filter::Solid, passed, way * (1.0 - KNOT / way.length().max(KNOT)))?;
    if in_the_way(motor, clear, pivot).is_some() {
        return None;
    }
    let (count, start) = (pieces(travel.length(), THINNEST, MOST_LOOKS), clear);
    let mut hit;
    (hidden, hit) = (1..=count).find_map(|look| {
        let hands = start + travel * (f64::from(look) / f64::from(count));
        in_the_way(motor, hands, pivot).map(|hit| (hands, hit))
    })?;
    for _ in 0..HALVINGS {
        let middle = clear.midpoint(hidden);
        match in_the_way(motor, middle, pivot) {
            Some(sooner) => (hidden, hit) = (middle, sooner),
            None => clear = middle,
        }
    }
    // A bend is kept in the anchor's space, so its corner must go where the anchor goes.
    let stays = motor.space().body(hit.body)?.carry(hit.point).distance(anchor.carry(hit.point))
        < 0.1 * PROUD * motor.dt();
    let back = direction(flatten(-travel, direction(clear - pivot)?))?;
    stays.then_some(hit.point + back * PROUD)
}

/// Whether there is still something in the crook of a bend. There is not once the line has swung past straight, or slipped off.
pub(super) fn holds(motor: &mut Motor<'_>, above: DVec3, bend: DVec3, hands: DVec3) -> bool {
    let Some(inward) =
        direction((above - bend).normalize_or_zero() + (hands - bend).normalize_or_zero())
    else {
        return false;
    };
    motor
        .space()
        .sweep_only(Filter::Solid, ball(bend, 0.5 * PROUD), inward * (3.0 * PROUD))
        .is_some()
}

impl Bends {
    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = DVec3> {
        self.points[..usize::from(self.count).min(MOST_BENDS)].iter().map(|point| point.as_dvec3())
    }

    /// Gives whether there was room for it.
    pub(super) fn push(&mut self, point: DVec3) -> bool {
        let Some(place) = self.points.get_mut(usize::from(self.count)) else { return false };
        (*place, self.count) = (point.as_vec3(), self.count + 1);
        true
    }

    pub(super) fn pop(&mut self) {
        self.count = self.count.min(MOST_BENDS as u8).saturating_sub(1);
        self.points[usize::from(self.count)] = Vec3::ZERO;
    }
}
