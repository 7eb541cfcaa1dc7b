//! What feet ask of the level.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{BodyId, Capsule, Hit, Pose, Space, World};

use super::leg::{Legs, Sole};
use crate::slide::slide;

/// A sole collides as a rod from heel to toe. Its radius, in foot lengths.
const ROD: f64 = 0.06;
/// The rod floats this far above the sole, in metres, so that a planted one touches nothing.
const FLOAT: f64 = 2e-4;
/// Footholds are tried this far apart, in foot lengths, and this many each way.
const SEARCH: (f64, i32) = (0.12, 9);
/// Those within this many tries behind the place that is wanted count as near.
const NEAR: f64 = 5.5;
/// What a foothold needs, in foot lengths: support and room this far from its middle, on ground
/// this near to flat. The first leaves space to swing clear of a riser; the second makes do on short
/// treads and rough ground.
const FITS: [[f64; 3]; 2] = [[0.25, 0.7, 0.002], [0.17, 0.5, 0.06]];

/// A place to stand, fixed to its body. With no body, it is where a foot hangs over a drop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub sole: Sole,
    pub anchor: Option<(BodyId, Sole)>,
    /// From the place that was wanted to this one, level.
    pub nudge: DVec3,
    /// Whether a belt has carried it, perhaps off its end.
    pub is_carried: bool,
}

impl Hold {
    /// Goes with its body, or with `shift` if it has none. False once the body is gone.
    pub(crate) fn follow(&mut self, world: &dyn World, shift: &Pose, dt: f64) -> bool {
        self.nudge = shift.rotation * self.nudge;
        let Some((id, local)) = &mut self.anchor else {
            self.sole = self.sole.moved(shift);
            return true;
        };
        let Some(body) = world.body(*id) else { return false };
        let belt = body.pose.rotation.conjugate() * body.conveyor_at(self.sole.position, dt);
        self.is_carried |= belt != DVec3::ZERO;
        local.position += flatten(belt, local.normal) * dt;
        self.sole = local.moved(&body.pose);
        true
    }
}

pub(super) struct Ground<'a> {
    pub space: Space<'a>,
    pub legs: Legs,
    pub up: DVec3,
    /// The cosine of the steepest slope to stand on.
    pub steepest: f64,
    /// A place inside the body, where there is surely room for a foot.
    pub refuge: DVec3,
}

fn rod(legs: &Legs, sole: &Sole, half_length: f64) -> Capsule {
    let radius = ROD * legs.foot_length;
    let half = sole.forward * (half_length * legs.foot_length);
    let start = sole.position + sole.normal * (radius + FLOAT) - half;
    Capsule { start, axis: 2.0 * half, radius }
}

impl Ground<'_> {
    pub(crate) fn is_walkable(&self, hit: &Hit) -> bool {
        hit.normal.dot(self.up) >= self.steepest
    }

    /// The first surface on the way from `range` above a point to as far below it.
    pub(crate) fn under(&mut self, point: DVec3, range: f64) -> Option<Hit> {
        self.space.ray(point + self.up * range, self.up * (-2.0 * range))
    }

    /// How far above where it is, within `range`, a sole would come to rest, and on what.
    pub(crate) fn rest(&mut self, sole: &Sole, range: f64) -> Option<(f64, Hit)> {
        let rod = rod(&self.legs, sole, 0.5);
        let raised = Capsule { start: rod.start + self.up * range, ..rod };
        let hit = self.space.sweep(raised, self.up * (-2.0 * range))?;
        Some((range * (1.0 - 2.0 * hit.fraction), hit))
    }

    /// How far above `point` the body would find ground: straight under it, or else beside a drop.
    pub(crate) fn track(&mut self, point: DVec3, across: DVec3, range: f64) -> Option<f64> {
        let middle = self.under(point, range).map(|hit| (hit.point - point).dot(self.up));
        let width = across.length();
        if middle.is_some_and(|rise| rise > -width) {
            return middle;
        }
        let bar = Capsule {
            start: point - across + self.up * range,
            axis: 2.0 * across,
            radius: ROD * width,
        };
        let beside = self.space.sweep(bar, self.up * (-2.0 * range));
        let beside = beside.map(|hit| (hit.point - point).dot(self.up));
        middle.filter(|middle| beside.is_none_or(|beside| beside - middle < 1.5 * width)).or(beside)
    }

    /// Whether a belt has taken a hold past its end, or against something.
    pub(crate) fn has_lost(&mut self, hold: &Hold) -> bool {
        hold.is_carried
            && (self.under(hold.sole.position, FITS[1][2] * self.legs.foot_length).is_none()
                || self.space.overlap(rod(&self.legs, &hold.sole, 0.5)).is_some())
    }

    /// The nearest foothold to `wanted` along the line `way`, within `range` above or below.
    pub(crate) fn foothold(
        &mut self,
        wanted: DVec3,
        heading: DVec3,
        way: DVec3,
        range: f64,
    ) -> Hold {
        let spacing = SEARCH.0 * self.legs.foot_length;
        let along = (0..=2 * SEARCH.1)
            .map(|k| way * f64::from(if k % 2 == 0 { k / 2 } else { -k / 2 - 1 }));
        let nudges = along.chain([1.0, -1.0].map(|side| way.cross(self.up) * side));
        // A tight place that is near is better than a roomy one that cuts the step short.
        let is_near = |nudge: &DVec3| nudge.dot(way) > -NEAR;
        let mut tries = [true, false]
            .into_iter()
            .flat_map(|near| FITS.map(|fit| (near, fit)))
            .flat_map(|(near, fit)| {
                nudges
                    .clone()
                    .filter(move |it| is_near(it) == near)
                    .map(move |nudge| (fit, nudge * spacing))
            });
        let found = tries.find_map(|(fit, nudge)| {
            let (sole, id) = self.fit(wanted + nudge, heading, range, fit)?;
            let local = sole.moved(&self.space.body(id)?.pose.inverse());
            Some(Hold { sole, anchor: Some((id, local)), nudge, is_carried: false })
        });
        found.unwrap_or_else(|| {
            let mut sole = Sole::new(wanted, self.up, heading, self.up);
            sole.position +=
                self.up * self.rest(&sole, range).map_or(0.0, |(rise, _)| rise.max(0.0));
            self.push_out(&mut sole);
            Hold { sole, anchor: None, nudge: DVec3::ZERO, is_carried: false }
        })
    }

    fn fit(
        &mut self,
        at: DVec3,
        heading: DVec3,
        range: f64,
        [support, room, uneven]: [f64; 3],
    ) -> Option<(Sole, BodyId)> {
        let hit = self.under(at, range).filter(|hit| self.is_walkable(hit))?;
        let mut sole = Sole::new(hit.point, hit.normal, heading, self.up);
        let length = self.legs.foot_length;
        for end in [-support, support] {
            self.under(sole.position + sole.forward * (end * length), uneven * length)?;
        }
        if let Some(overlap) = self.space.overlap(rod(&self.legs, &sole, room)) {
            // In a hollow the sole bridges from heel to toe, if nothing better is near.
            let bridges = room <= 0.5
                && overlap.depth < uneven * length
                && overlap.normal.dot(self.up) >= self.steepest;
            sole.position += overlap.normal * (overlap.depth + FLOAT);
            if !bridges || self.space.overlap(rod(&self.legs, &sole, room)).is_some() {
                return None;
            }
        }
        Some((sole, hit.body))
    }

    /// Moves a sole by `motion`, sliding along what it meets.
    pub(crate) fn slide(&mut self, sole: &mut Sole, motion: DVec3) {
        let (legs, from) = (self.legs, *sole);
        let volume = |position| rod(&legs, &Sole { position, ..from }, 0.5);
        sole.position = slide(from.position, volume, motion, FLOAT, &mut self.space);
    }

    /// The distance to the first riser in a sole's way, and how far its top is above the sole.
    pub(crate) fn riser(&mut self, sole: &Sole, motion: DVec3, highest: f64) -> Option<(f64, f64)> {
        let hit = self
            .space
            .sweep(rod(&self.legs, sole, 0.5), motion)
            .filter(|hit| !self.is_walkable(hit))?;
        let over = hit.point - flatten(hit.normal, self.up) * (ROD * self.legs.foot_length);
        let top = self.space.ray(over + self.up * highest, self.up * -highest)?;
        Some((
            hit.fraction * motion.length(),
            (top.point - hit.point).dot(self.up) + ROD * self.legs.foot_length,
        ))
    }

    /// Raises a sole, by no more than `most`, until it is `height` above the ground.
    pub(crate) fn hover(&mut self, sole: &mut Sole, height: f64, most: f64) {
        if let Some(hit) = self.space.sweep(rod(&self.legs, sole, 0.5), self.up * -height) {
            sole.position += self.up * ((1.0 - hit.fraction) * height).min(most);
        }
    }

    /// Moves a sole out of whatever it has turned or been dragged into.
    pub(crate) fn push_out(&mut self, sole: &mut Sole) {
        let wanted = sole.position;
        for _ in 0..4 {
            let Some(overlap) = self.space.overlap(rod(&self.legs, sole, 0.5)) else { return };
            sole.position += overlap.normal * (overlap.depth + FLOAT);
        }
        // Where two bodies meet, the way out of each may lead into the other. It comes back from the open instead.
        sole.position = self.refuge;
        self.slide(sole, wanted - self.refuge);
    }
}
