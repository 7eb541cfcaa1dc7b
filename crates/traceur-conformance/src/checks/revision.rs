//! `revision` changes whenever it must: a cache that was kept finds what a new one does.

use traceur::glam::DVec3;
use traceur::{Cache, Capsule, Overlap, Pose, Shape};

use crate::rig::{Finding, Rig, TICK, require};

/// What is asked about. A unit box at the origin reaches 0.2 m into it.
const BALL: Capsule = Capsule { start: DVec3::new(0.0, 0.6, 0.0), axis: DVec3::ZERO, radius: 0.3 };

const UNIT_BOX: [f64; 3] = [1.0; 3];

/// A cache that is kept from step to step.
#[derive(Default)]
struct Watch {
    warm: Cache,
    last: Option<Overlap>,
    changes: u32,
    revision: Option<u64>,
}

impl Watch {
    /// Lets the level settle, so that only the change under test can change the revision.
    fn begin(rig: &mut Rig<'_>) -> Finding<Self> {
        let mut watch = Self::default();
        for _ in 0..3 {
            watch.step(rig, "it was built")?;
        }
        Ok(watch)
    }

    fn step(&mut self, rig: &mut Rig<'_>, change: &str) -> Finding<()> {
        rig.step(TICK);
        rig.look(|world, _| {
            // An overlap also holds whether its body is moving.
            let warm = self.warm.space(world, 1).overlap(BALL);
            let cold = Cache::new().space(world, 1).overlap(BALL);
            require!(warm == cold, "after {change}, a kept cache has {warm:?}, a new one {cold:?}");
            (self.last, self.revision) = (cold, world.revision(&BALL.bounds()));
            Ok(())
        })
    }

    fn expect(&mut self, rig: &mut Rig<'_>, change: &str) -> Finding<()> {
        let (before, revision) = (self.last, self.revision);
        self.step(rig, change)?;
        require!(self.last != before, "`gather` gives the same after {change}");
        require!(
            revision.is_none() || self.revision != revision,
            "`revision` gives the same after {change}"
        );
        self.changes += 1;
        Ok(())
    }

    fn finish(self) -> Finding {
        let how = if self.revision.is_some() { "" } else { "; the world gives no revision" };
        Ok(format!("a kept cache followed {0} of {0} changes{how}", self.changes))
    }
}

pub(super) fn added(rig: &mut Rig<'_>) -> Finding {
    let mut watch = Watch::begin(rig)?;
    for height in [0.0, 0.05] {
        rig.add_box(UNIT_BOX, [0.0, height, 0.0])?;
        watch.expect(rig, "a body was added")?;
    }
    watch.finish()
}

pub(super) fn removed(rig: &mut Rig<'_>) -> Finding {
    let still = rig.add_box(UNIT_BOX, [0.0, 0.05, 0.0])?;
    let mover = rig.add_mover(UNIT_BOX, Pose::at([0.0, -5.0, 0.0]))?;
    rig.move_to(mover, Pose::IDENTITY);
    let mut watch = Watch::begin(rig)?;
    for id in [still, mover] {
        rig.remove(id);
        watch.expect(rig, "a body was removed")?;
    }
    watch.finish()
}

pub(super) fn moved(rig: &mut Rig<'_>) -> Finding {
    let id = rig.add_mover(UNIT_BOX, Pose::at([0.0, -4.0, 0.0]))?;
    let mut watch = Watch::begin(rig)?;
    for (pose, change) in [
        (Pose::IDENTITY, "a body came in"),
        (Pose::at([0.0, 0.002, 0.0]), "a body crept"),
        (Pose::at([0.0, 0.002, 0.0]).rotated([0.0, 0.0, 5.0]), "a body turned"),
        (Pose::at([4.0, 0.0, 0.0]), "a body left"),
    ] {
        rig.move_to(id, pose);
        watch.expect(rig, change)?;
    }
    watch.finish()
}

pub(super) fn stopped(rig: &mut Rig<'_>) -> Finding {
    let id = rig.add_mover(UNIT_BOX, Pose::IDENTITY)?;
    let mut watch = Watch::begin(rig)?;
    for height in [0.02, 0.04] {
        rig.move_to(id, Pose::at([0.0, height, 0.0]));
        watch.expect(rig, "a body started")?;
        watch.expect(rig, "a body stopped")?;
    }
    watch.finish()
}

pub(super) fn reshaped(rig: &mut Rig<'_>) -> Finding {
    let id = rig.add_box([1.0, 0.2, 1.0], [0.0, -2.0, 0.0])?;
    let mut watch = Watch::begin(rig)?;
    for height in [5.0, 5.1, 0.2] {
        rig.set_shape(id, &Shape::cuboid([1.0, height, 1.0])?)?;
        watch.expect(rig, "a body changed its shape")?;
    }
    watch.finish()
}

pub(super) fn layers(rig: &mut Rig<'_>) -> Finding {
    let id = rig.add_box(UNIT_BOX, [0.0; 3])?;
    let mut watch = Watch::begin(rig)?;
    for layers in [0b10, 0b11] {
        rig.set_layers(id, layers)?;
        watch.expect(rig, "a body changed its layers")?;
    }
    watch.finish()
}
