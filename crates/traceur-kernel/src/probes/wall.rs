//! The wall finder. A wall is judged over the size of the body, by touching it in several places, so
//! that a panel, a seam or a bump does not turn it.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use super::CLUTTER;
use crate::math::{direction, flatten, heading};
use crate::motor::Motor;
use crate::sweep::{Hit, SKIN, Volume, ball};

/// How far behind its plane a wall may be at its full height, in metres.
const WALL_SETBACK: f64 = 0.2;

/// How far to each side a wall is touched, in radii of the body: wide enough to miss a post.
const SPAN: f64 = 1.5;

/// Two touches whose normals' dot product is above this (0.25°) are on one plane.
const FLAT: f64 = 0.99999;

/// What faces another way by more than this (the cosine of 50°) is another wall.
const SAME_WALL: f64 = 0.64;

/// What faces down by more than this (the cosine of 25°) is a roof, and no part of a wall.
const ROOF: f64 = 0.9;

/// A touch whose normal rises by more than this (the sine of 30°) is well under the body.
const ON_LIP: f64 = 0.5;

/// What is met more squarely than this (the cosine of 30°) is not glanced off.
const HEAD_ON: f64 = 0.87;

/// The most floors and roofs that a feeler glances off on one leg of its way.
const MAX_GLANCES: usize = 4;

/// The steepest lean, as a tangent (35°), that is measured from the feet to the head.
const LEAN: f64 = 0.7;

/// A wall that the body touches. See [`Motor::find_wall`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wall {
    /// Where the body touches it, with the normal of that one place.
    pub touch: Hit,
    /// Where the feet then are.
    pub feet: DVec3,
    /// Its normal over the body's width and height.
    pub normal: DVec3,
    /// Whether it goes on to both sides, as a post or the end of a wall does not.
    pub is_wide: bool,
}

/// A second touch of a face.
#[derive(Clone, Copy)]
struct Side {
    /// From the first.
    moved: DVec3,
    /// The level direction out of the face there.
    facing: DVec3,
    /// Whether no other wall kept it near the first.
    is_far: bool,
}

impl Motor<'_> {
    /// The wall that the body would meet within `motion`, if it rises at least `tall` above the feet.
    pub fn find_wall(&mut self, motion: DVec3, tall: f64) -> Result<Wall, Refusal> {
        let body = self.body_at(self.state.position).grown(SKIN);
        let (moved, touch) = self.glide(body, motion);
        let touch = touch.filter(|hit| !hit.is_character).ok_or(Reason::NothingAhead)?;
        let wall = self.wall_at(self.state.position + moved, &touch);
        self.check_height(&wall, tall).map(|()| wall)
    }

    /// Refuses a wall that does not rise `tall` above the feet, or is none.
    pub fn check_height(&mut self, wall: &Wall, tall: f64) -> Result<(), Refusal> {
        let (up, toe, Wall { touch, feet: at, .. }) = (self.state.up, self.limits.toe, *wall);
        let inward = heading(-wall.normal, up)
            .filter(|_| !self.is_walkable(wall.normal))
            .ok_or(Reason::NothingAhead)?;
        let touched = (touch.point - at).dot(up);
        if tall <= touched && !touch.on_edge || tall <= 0.0 {
            return Ok(());
        }
        // Under a low ceiling a wall cannot be any taller.
        let head = (self.state.height - self.tuning.body.radius).min(tall);
        let ceiling = self.space.sweep(ball(at + up * head, toe), up * (tall - head));
        if let Some(ceiling) = ceiling {
            return Err(Refusal::new(Reason::NoRoom, (ceiling.point - at).dot(up), tall));
        }
        let setback =
            (tall - touched) * wall.normal.dot(up).max(0.0) / flatten(wall.normal, up).length();
        let (from, front) = (at + up * (tall + toe), self.reach_toward(inward));
        if self.stroke(from, inward * (front + setback + WALL_SETBACK), inward.cross(up)).is_some()
        {
            return Ok(());
        }
        let top = self.drop_toe(from + inward * ((touch.point - at).dot(inward) + setback), tall);
        let height = top.map_or(touched, |top| (top.point - at).dot(up)) + SKIN;
        Err(Refusal::new(Reason::TooLow, height, tall))
    }

    /// The wall that a body at `feet` has touched.
    pub fn wall_at(&mut self, feet: DVec3, touch: &Hit) -> Wall {
        let (mut body, span) = (self.body_at(feet).grown(SKIN), SPAN * self.tuning.body.radius);
        let rise = touch.normal.dot(self.state.up);
        if rise > ON_LIP {
            // What the round bottom rests on may be the lip of the wall, so the feeler goes down past it.
            let down = flatten(-self.state.up, touch.normal).normalize_or_zero();
            body = body.moved(self.glide(body, down * (self.limits.reach * rise)).0);
            body = body.moved(self.glide(body, self.state.up * (-0.5 * span * rise)).0);
        }
        let (normal, is_wide) = match self.face_heading(body, touch, span) {
            Some((outward, is_wide)) => {
                (self.leaning(feet, outward).unwrap_or(touch.normal), is_wide)
            }
            None => (touch.normal, false),
        };
        Wall { touch: *touch, feet, normal, is_wide }
    }

    /// How far a wall goes on along a level unit direction, up to `most`, without a corner or an end.
    pub fn wall_length(&mut self, wall: &Wall, way: DVec3, most: f64) -> f64 {
        let (up, span) = (self.state.up, SPAN * self.tuning.body.radius);
        let Some(outward) = heading(wall.normal, up) else { return 0.0 };
        let chest = wall.feet + up * (0.5 * self.state.height);
        let (mut feeler, mut gone) = (self.end_at(chest), 0.0);
        while gone < most {
            let stride = span.max(most / 16.0).min(most - gone);
            let side = self.touch_beside(feeler, outward, way * stride, span);
            let Some(Side { moved, is_far: true, .. }) = side else { break };
            (feeler, gone) = (feeler.moved(moved), gone + stride);
        }
        gone
    }

    /// The level direction out of the face that a feeler has touched, and whether that face is met
    /// again `span` to each side.
    pub(super) fn face_heading(
        &mut self,
        feeler: Volume,
        touch: &Hit,
        span: f64,
    ) -> Option<(DVec3, bool)> {
        let up = self.state.up;
        let middle = heading(touch.normal, up)?;
        let mut guess = middle;
        for may_guess in [true, false] {
            let right = up.cross(guess);
            let sides =
                [-span, span].map(|aside| self.touch_beside(feeler, guess, right * aside, span));
            let (outward, is_wide) = match sides {
                [Some(left), Some(right)] => {
                    let is_flat = |side: &Side, with: DVec3| {
                        side.facing.dot(with) > FLAT && side.moved.dot(with).abs() <= CLUTTER
                    };
                    let flat = [(left, guess), (right, guess), (left, right.facing)];
                    let flat =
                        flat.into_iter().find(|(side, with)| side.is_far && is_flat(side, *with));
                    let line = direction((right.moved - left.moved).cross(up));
                    let line = line.filter(|_| left.is_far || right.is_far);
                    (flat.map(|it| it.1).or(line).unwrap_or(guess), left.is_far && right.is_far)
                }
                // The touch may have been with a bump, which turned the feeler off the face.
                [Some(side), None] | [None, Some(side)]
                    if may_guess && side.facing.dot(guess) < FLAT =>
                {
                    guess = side.facing;
                    continue;
                }
                _ => break,
            };
            if is_wide || outward.dot(guess) > FLAT || !may_guess {
                return Some((outward, is_wide));
            }
            guess = outward;
        }
        Some((middle, false))
    }

    /// Draws a feeler back from a face, takes it aside as far as it goes, and touches the face again.
    fn touch_beside(
        &mut self,
        feeler: Volume,
        outward: DVec3,
        aside: DVec3,
        depth: f64,
    ) -> Option<Side> {
        let up = self.state.up;
        let side = |moved: DVec3, hit: Hit| {
            let facing =
                heading(hit.normal, up).filter(|_| !hit.is_character && hit.fraction > 0.0);
            let is_far = moved.dot(aside) > 0.5 * aside.length_squared();
            facing.filter(|it| it.dot(outward) > SAME_WALL).map(|facing| Side {
                moved,
                facing,
                is_far,
            })
        };
        let (back, _) = self.glide(feeler, outward * (0.5 * depth));
        let (along, met) = self.glide(feeler.moved(back), aside);
        if let Some(side) = met.and_then(|hit| side(back + along, hit)) {
            return Some(side);
        }
        // Clear of the bumps in the wall that has stopped it.
        let from = back + along + met.map_or(DVec3::ZERO, |hit| flatten(hit.normal, up) * CLUTTER);
        let (inward, hit) = self.glide(feeler.moved(from), outward * (-1.5 * depth));
        side(from + inward, hit?).map(|side| Side { is_far: side.is_far && met.is_none(), ..side })
    }

    /// Takes a feeler along a motion, glancing off floors and roofs. Gives how far it went, and the
    /// wall that stopped it.
    fn glide(&mut self, feeler: Volume, mut motion: DVec3) -> (DVec3, Option<Hit>) {
        let mut moved = DVec3::ZERO;
        for _ in 0..MAX_GLANCES {
            let hit = self.space.cast(feeler.moved(moved), motion, self.graze, self.space.blocking);
            moved += motion * hit.map_or(1.0, |hit| hit.fraction);
            let Some(hit) = hit else { break };
            let is_roof = hit.normal.dot(self.state.up) < -ROOF;
            let is_head_on = hit.normal.dot(motion) < -HEAD_ON * motion.length();
            if !is_roof && (is_head_on || !self.is_walkable(hit.normal)) {
                return (moved, Some(hit));
            }
            motion = flatten(motion * (1.0 - hit.fraction), hit.normal);
        }
        (moved, None)
    }

    /// The normal of a face that looks along `outward`, from how it leans between the feet and the head.
    fn leaning(&mut self, feet: DVec3, outward: DVec3) -> Option<DVec3> {
        let (up, radius) = (self.state.up, self.tuning.body.radius);
        let span = self.state.height - 2.0 * radius;
        let motion = outward * -(span * LEAN + WALL_SETBACK);
        let touches = [0.0, 0.5, 1.0].map(|share| {
            let from = feet + up * (radius + span * share);
            let hit = self.space.cast(
                ball(from, self.limits.reach),
                motion,
                self.graze,
                self.space.blocking,
            )?;
            let is_wall = !hit.is_character && !self.is_walkable(hit.normal);
            let tilt = direction(flatten(hit.normal, up.cross(outward))).filter(|_| is_wall)?;
            Some((from + motion * hit.fraction, tilt, hit.on_edge))
        });
        let pairs = [(0, 2), (0, 1), (1, 2)].map(|(low, high)| touches[low].zip(touches[high]));
        let mut pairs = pairs.into_iter().flatten();
        match pairs.clone().find(|(low, high)| low.1.dot(high.1) > FLAT && !(low.2 && high.2)) {
            Some((low, _)) => Some(low.1),
            None => pairs
                .next()
                .and_then(|(low, high)| direction(up.cross(outward).cross(high.0 - low.0))),
        }
    }
}
