//! Boxes, cylinders and long bodies, put to parry as the capsule is.

use parry3d_f64::math::Pose as ParryPose;
use parry3d_f64::query;
use parry3d_f64::shape::SharedShape;
use traceur::glam::DVec3;
use traceur::tuning::{BodyShape, BodyTuning};
use traceur::{BodyId, Cache, Outline, Pose, SimpleWorld, Volume};

use crate::parry::{Obstacle, TOLERANCE, pose_about, vector};
use crate::samples::{Dice, seeds};

/// One of ours, and the same for parry, less any shrinking, about the origin `around`.
pub(crate) struct Sample {
    pub volume: Volume,
    body: BodyTuning,
    pose: ParryPose,
}

impl Sample {
    pub(crate) fn new(dice: &mut Dice, around: DVec3, is_upright: bool) -> Self {
        let (mut body, mut pose) = (BodyTuning::default(), dice.pose(around, 2.5));
        if is_upright {
            pose = Pose::at(pose.position).rotated([0.0, dice.between(0.0, 4.0) * 90.0, 0.0]);
        }
        (body.shape, body.radius) = (
            [BodyShape::Capsule, BodyShape::Box, BodyShape::Cylinder][dice.below(3)],
            dice.between(0.05, 0.6),
        );
        body.height = 2.0 * body.radius + dice.between(0.0, 1.5) * dice.below(3).min(1) as f64;
        body.length = 2.0 * body.radius + dice.between(0.0, 1.5) * dice.below(3).min(1) as f64;
        let (up, front) = (pose.rotation * DVec3::Y, pose.rotation * DVec3::Z);
        let volume = Outline::of(&body).standing(
            pose.position - up * (0.5 * body.height),
            up,
            front,
            body.height,
        );
        Self { volume, body, pose: pose_about(&pose, around) }
    }

    fn shape(&self, less: f64) -> SharedShape {
        let (radius, half, stretch) = (
            self.body.radius - less,
            0.5 * self.body.height - self.body.radius,
            self.body.stretch(),
        );
        match self.body.shape {
            // Parry's short cut for two plain cuboids overstates the distance between their faces.
            BodyShape::Box => {
                SharedShape::round_cuboid(radius, half + radius, stretch + radius, 0.0)
            }
            BodyShape::Cylinder => SharedShape::cylinder(half + radius, radius),
            _ => SharedShape::round_cuboid(0.0, half.max(0.0), stretch, radius),
        }
    }

    /// Parry's distance from it, moved and shrunk, to the nearest of some pieces.
    fn gap(&self, by: DVec3, less: f64, pose: &ParryPose, pieces: &[SharedShape]) -> f64 {
        let (at, shape) = (ParryPose::from_translation(vector(by)) * self.pose, self.shape(less));
        pieces
            .iter()
            .map(|piece| query::distance(&at, &*shape, pose, &**piece).unwrap().distance)
            .fold(f64::INFINITY, f64::min)
    }

    /// Checks where a sweep stopped: touching, and with nothing deeper than the tolerance on the way.
    fn check(
        &self,
        motion: DVec3,
        hit: Option<traceur::Hit>,
        around: DVec3,
        pose: &ParryPose,
        pieces: &[SharedShape],
        case: &str,
    ) {
        if let Some(hit) = hit {
            assert!(
                self.gap(motion * hit.fraction, 0.0, pose, pieces) <= TOLERANCE,
                "{case}: {hit:?}"
            );
            assert!(hit.normal.is_normalized() && hit.normal.dot(motion) < 0.0, "{case}: {hit:?}");
            let point = [SharedShape::ball(1e-6)];
            let off = self.gap(
                motion * hit.fraction,
                0.0,
                &ParryPose::from_translation(vector(hit.point - around)),
                &point,
            );
            assert!(off <= 2.0 * TOLERANCE, "{case}: the point is {off} off, {hit:?}");
            assert!(
                self.gap(motion * hit.fraction + hit.normal * 0.01, 1e-4, pose, pieces) > 0.0
                    || pieces.len() > 1,
                "{case}: {hit:?}"
            );
        }
        // It strides by the room that a thinner one has, which must never run out.
        let (end, mut gone) = (hit.map_or(1.0, |hit| hit.fraction), 0.0);
        while gone < end {
            let room = self.gap(motion * gone, 2.0 * TOLERANCE, pose, pieces);
            assert!(room > 0.0, "{case}: inside at {gone}, {hit:?}");
            gone += room.max(0.01) / motion.length();
        }
    }
}

#[test]
fn every_body_agrees_with_parry_on_every_kind_of_shape() {
    let (mut hits, mut overlaps) = ([0; 7], 0);
    for seed in 0..seeds(420) {
        let (mut dice, mut cache) = (Dice::new(seed, seed % 5 == 4), Cache::new());
        let Obstacle { world, kind, around, pieces, placed } = Obstacle::new(&mut dice, seed);
        for round in 0..20 {
            let sample = Sample::new(&mut dice, around, round % 2 == 0);
            let motion = dice.motion(sample.volume.start, around);
            let (case, mut space) =
                (format!("seed {seed}: {:?} by {motion}", sample.volume), cache.space(&world, 1));
            if sample.gap(DVec3::ZERO, 0.0, &placed, &pieces) <= TOLERANCE {
                assert!(space.overlap(sample.volume.grown(2.0 * TOLERANCE)).is_some(), "{case}");
                overlaps += 1;
                continue;
            }
            assert_eq!(space.overlap(sample.volume), None, "{case}");
            let hit = space.sweep(sample.volume, motion);
            hits[kind] += usize::from(hit.is_some());
            sample.check(motion, hit, around, &placed, &pieces, &case);
        }
    }
    assert!(
        overlaps > 300 && hits.iter().all(|&hits| hits > 100),
        "too few met anything: {overlaps}, {hits:?}"
    );
}

#[test]
fn two_bodies_agree_with_parry() {
    let (world, mut cache, mut hits) = (SimpleWorld::new(), Cache::new(), 0);
    for seed in 0..seeds(4000) {
        let mut dice = Dice::new(seed, seed % 5 == 4);
        let [own, other] = [(); 2].map(|()| Sample::new(&mut dice, DVec3::ZERO, true));
        let (pieces, motion) =
            ([other.shape(0.0)], dice.motion(own.volume.start, other.volume.start));
        let case = format!("seed {seed}: {:?} by {motion} to {:?}", own.volume, other.volume);
        let (gap, theirs) =
            (own.volume.gap_to(&other.volume), own.gap(DVec3::ZERO, 0.0, &other.pose, &pieces));
        assert!((gap.max(0.0) - theirs).abs() <= TOLERANCE, "{case}: {gap} and {theirs}");
        if gap > TOLERANCE {
            let hit =
                cache.space(&world, 1).among([(BodyId(1), other.volume)]).sweep(own.volume, motion);
            hits += usize::from(hit.is_some_and(|hit| hit.is_character));
            own.check(motion, hit, DVec3::ZERO, &other.pose, &pieces, &case);
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_ray_meets_a_body_where_parry_says() {
    let (world, mut cache, mut hits) = (SimpleWorld::new(), Cache::new(), 0);
    for seed in 0..seeds(2000) {
        let mut dice = Dice::new(seed, false);
        let (body, from) = (
            Sample::new(&mut dice, DVec3::ZERO, seed % 2 == 0),
            dice.vector(1.0).normalize() * 9.0,
        );
        let motion = (body.volume.start + dice.vector(0.6) - from) * 2.0;
        let hit = cache.space(&world, 1).among([(BodyId(1), body.volume)]).ray(from, motion);
        let ray = query::Ray::new(vector(from), vector(motion));
        let [outer, inner] = [-TOLERANCE, TOLERANCE].map(|less| {
            body.shape(less).cast_ray(&body.pose, &ray, 1.0, true).unwrap_or(f64::INFINITY)
        });
        assert!(
            (outer..=inner).contains(&hit.map_or(f64::INFINITY, |hit| hit.fraction))
                || hit.is_none() && inner > 1.0,
            "seed {seed}: {hit:?}"
        );
        hits += usize::from(hit.is_some());
    }
    assert!(hits > 500, "{hits}");
}
