//! Swinging a door as far as there is room.

use glam::DVec3;
use traceur_kernel::math::pieces;
use traceur_kernel::{Aabb, Block, BodyId, Error, Pose, SKIN, World};

use crate::host::store::Beneath;
use crate::host::{Host, QueryFilter};

/// A leaf is taken to be this much smaller at its edges, in metres: the least that frees it from its frame and the floor.
const PLAY: [f64; 3] = [0.02, 0.05, 0.12];
/// The share of a leaf, from the hinge on, that is taken to have no thickness: its corners would turn into the jamb.
const HEEL: f64 = 0.35;
/// The free edge goes no further than this between checks, in metres, and there are at most so many.
const STEP: f64 = 0.02;
const MAX_STEPS: u32 = 512;

/// A turn about the hinge, in the door's own space.
fn turn(leaf: Aabb, degrees: f64) -> Pose {
    let hinge = leaf.center().with_x(leaf.min.x);
    Pose::at(hinge).rotated_about(DVec3::Y, degrees).then(&Pose::at(-hinge))
}

/// The heel and the rest of a leaf that has this much play.
fn parts(leaf: Aabb, play: f64) -> [Aabb; 2] {
    let play = DVec3::new(play, play, 0.0).min(0.25 * (leaf.max - leaf.min));
    let (min, max, middle) = (leaf.min + play, leaf.max - play, leaf.center().z);
    let split = leaf.min.x + HEEL * (leaf.max.x - leaf.min.x);
    [
        Aabb::new(min.with_z(middle), max.with_x(split).with_z(middle)),
        Aabb::new(min.with_x(split), max),
    ]
}

impl Host {
    pub(super) fn swing_door(
        &mut self,
        level: Beneath<'_>,
        id: BodyId,
        leaf: Aabb,
        degrees: f64,
    ) -> Result<(), Error> {
        let Some(mut body) = self.world.body(id) else { return Ok(()) };
        let (shut, width) = (Block::of(&body.pose, leaf), leaf.max.x - leaf.min.x);
        let near = shut.bounds().grown(2.0 * width);
        let bodies = self
            .characters
            .volumes(QueryFilter::ALL)
            .filter(|(_, it)| it.bounds().intersects(&near));
        // It may come no nearer to anybody than a skin, or than it is.
        let people: Vec<_> = bodies.map(|(_, it)| (it, shut.gap_to(&it).min(SKIN))).collect();
        let world = self.world.on(level);
        let mut space = self.scratch.cache.space(&world, body.layers);
        let mut fits = |pose: &Pose, play: f64| {
            parts(leaf, play)
                .iter()
                .all(|&part| space.overlap_block(&Block::of(pose, part), id).is_none())
        };
        let Some(play) = PLAY.into_iter().find(|&play| fits(&body.pose, play)) else {
            return Ok(());
        };
        let steps = pieces(degrees.abs().to_radians() * width, STEP, MAX_STEPS);
        let turns =
            (1..=steps).map(|step| turn(leaf, degrees * f64::from(step) / f64::from(steps)));
        let free = turns.take_while(|turn| {
            let pose = body.pose.then(turn);
            people.iter().all(|(it, least)| Block::of(&pose, leaf).gap_to(it) >= *least)
                && fits(&pose, play)
        });
        let Some(turn) = free.last() else { return Ok(()) };
        let swing = self.things.swing_of(id).then(&turn);
        self.things.swings.insert(id, (swing.position, swing.rotation.normalize()));
        // Both poses, so that the swing itself pushes nobody.
        for pose in [&mut body.pose, &mut body.previous_pose] {
            *pose = pose.then(&turn);
            pose.rotation = pose.rotation.normalize();
        }
        self.note_moved(id, body.pose);
        self.world.set_body(id, body)
    }
}
