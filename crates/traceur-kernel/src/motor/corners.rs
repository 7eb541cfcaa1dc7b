//! Getting a sharp corner or rim of the body past what a round one would glance off: a seam, a trim, the edge of a jamb.

use glam::DVec3;

use super::Motor;
use super::limits::UPRIGHT;
use super::slide::Slide;
use crate::math::{direction, flatten, heading, nearest_on_segment};
use crate::sweep::{Filter, GRAZE, Hit, SKIN, ball};

/// A walking box steps aside from what it meets with no more than this share of its radius.
const CORNER: f64 = 1.0 / 3.0;

/// Off the ground it slips past this share. That is done at once, so it is less.
const RIM: f64 = 0.12;

/// Two normals whose dot product is above this (8°) are those of one wall.
const SAME_WALL: f64 = 0.99;

/// What is met less squarely than this (the sine of 1°) takes no speed to speak of.
const GLANCING: f64 = 0.02;

/// What is met more squarely than this (the cosine of 10°) is hardly slid along at all.
const HEAD_ON: f64 = 0.985;

/// An edge this near the middle of a side, as a share of the radius, turns the body neither way.
const DEAD_CENTER: f64 = 1e-6;

impl Motor<'_> {
    /// The way along the surface that has stopped a `motion`, to where it no longer would, if that is about `most` or less;
    /// and the normal of what it then goes along.
    fn way_past(&mut self, hit: &Hit, motion: DVec3, most: f64) -> Option<(DVec3, DVec3)> {
        let ahead = direction(motion).filter(|_| !hit.is_character && !hit.is_dynamic)?;
        let closing = Some(-ahead.dot(hit.normal)).filter(|&closing| closing > GLANCING)?;
        if self.is_broad(hit) {
            return None;
        }
        // Further in than that, the shortest way out is aside.
        let (feet, depth) = (self.state.position, most * (2.0 * closing).min(1.0));
        let along = flatten(ahead * (depth / closing), hit.normal);
        let far = direction(along).unwrap_or_default() * along.length().max(most);
        let corner = self.cast_body(feet, far, Filter::Solid).map(|it| it.fraction * far.length());
        let inside =
            feet + along.clamp_length_max(corner.unwrap_or(f64::INFINITY)) - hit.normal * depth;
        self.overlap_at(inside, SKIN).filter(|it| it.normal.dot(hit.normal) < SAME_WALL)?;
        let out = self.way_out(inside, SKIN)?;
        let way = inside + out - feet;
        let aside = flatten(way, hit.normal);
        // It does not go back round the end of a wall that it is sliding on to.
        let goes_back = corner.is_none() && closing < HEAD_ON && aside.dot(along) < 0.0;
        (-way.dot(hit.normal) > 0.25 * depth && !goes_back && aside.length() <= 3.0 * most)
            .then_some((aside, direction(out)?))
    }

    /// Whether a wall goes on in front of the body's axis, and so is no sliver. One ray tells that of most.
    fn is_broad(&mut self, hit: &Hit) -> bool {
        let (state, radius) = (&*self.state, self.tuning.body.radius);
        if hit.on_edge || hit.normal.dot(state.up).abs() >= UPRIGHT {
            return false;
        }
        let axis = state.position
            + state.up * self.height_of(hit.point).min(state.height - radius).max(radius);
        let to_wall = -hit.normal * ((axis - hit.point).dot(hit.normal) + SKIN);
        self.space.cast(ball(axis, 0.0), to_wall, 0.0, Filter::Solid).is_some()
    }

    /// The way along a box's side in which a round body would glance off the upright edge or the character that has stopped a `motion`.
    fn way_round(&self, hit: &Hit, motion: DVec3) -> Option<DVec3> {
        let (spine, up) = (self.state.front() * self.limits.outline.stretch, self.state.up);
        let other = self
            .others
            .iter()
            .find(|it| hit.is_character && it.0 == hit.body)
            .and_then(|it| it.1.obstacle());
        let post = other.map_or(hit.point, |it| it.start);
        let center = nearest_on_segment(self.state.position - spine, 2.0 * spine, post);
        let round = heading(center - post, up).filter(|round| round.dot(motion) < 0.0)?;
        let along = flatten(motion, round);
        (along.length() > DEAD_CENTER * motion.length()).then_some(())?;
        Some(heading(flatten(along, hit.normal), up)? * along.length())
    }

    /// Spends as much of a stride as it takes on getting a box past what it has met, and gives whether it did.
    #[cold]
    pub(super) fn sidestep(&mut self, hit: &Hit, slide: &mut Slide) -> bool {
        let (most, length, up) =
            (CORNER * self.tuning.body.radius, slide.wanted.length(), self.state.up);
        let is_head_on = hit.normal.dot(slide.left) < -HEAD_ON * slide.left.length();
        let is_upright_edge =
            (hit.on_edge || hit.is_character) && hit.normal.dot(up).abs() < UPRIGHT;
        let past = self.way_past(hit, self.along_ground(slide.left), most);
        let round = || (is_upright_edge && is_head_on).then(|| self.way_round(hit, slide.left))?;
        let Some(aside) = past.map(|it| flatten(it.0, up).clamp_length_max(length)).or_else(round)
        else {
            return false;
        };
        if let Some(other) = self.advance_along_ground(aside).filter(|it| {
            past.is_none() || it.fraction == 0.0 && aside.length() > GRAZE.min(0.5 * length)
        }) {
            slide.wanted *= 1.0 - other.fraction;
            heading(other.normal, up).into_iter().for_each(|wall| slide.turn(wall));
            return false;
        }
        self.touch(hit);
        slide.wanted *= if past.is_some() { (1.0 - aside.length() / length).max(0.0) } else { 0.0 };
        slide.start_over();
        past.and_then(|it| heading(it.1, up)).into_iter().for_each(|wall| slide.turn(wall));
        true
    }

    /// Moves a flat-ended body off a sliver that has stopped a `motion`, and gives whether it did.
    #[inline(always)]
    pub(super) fn slips_past(&mut self, hit: &Hit, motion: DVec3) -> bool {
        self.limits.outline.is_flat() && self.slip_past(hit, motion)
    }

    #[cold]
    fn slip_past(&mut self, hit: &Hit, motion: DVec3) -> bool {
        let Some((aside, _)) = self.way_past(hit, motion, RIM * self.tuning.body.radius) else {
            return false;
        };
        // A lip that has room behind it is no sliver, however little of it is under the body.
        if direction(self.in_plane(aside)).is_none()
            || self.is_walkable(hit.normal) && self.top_at(hit.point).is_some()
        {
            return false;
        }
        self.touch(hit);
        self.advance(aside, self.space.blocking).is_none_or(|it| it.fraction > 0.0)
    }
}
