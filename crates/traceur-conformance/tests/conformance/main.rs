//! The suite passes sound worlds, and catches each kind of fault by the check meant for it.

mod faulty;

use traceur::{BodyId, Pose, ShapeKind, World};
use traceur_conformance::{Host, Outcome, Prop, SimpleHost, Unsupported, run, run_matching};

use self::faulty::{Fault, Faulty};

/// For each check, faults that it must catch.
const CAUGHT: &[(&str, &[Fault])] = &[
    ("shape/cuboid", &[Fault::UnturnedBounds, Fault::Shifted, Fault::Ghost]),
    ("shape/sphere", &[Fault::Shifted]),
    ("shape/capsule", &[Fault::UnturnedBounds]),
    ("shape/cylinder", &[Fault::Shifted]),
    ("shape/hull", &[Fault::HollowHulls]),
    ("shape/mesh", &[Fault::TrianglesByCorner]),
    ("shape/heightfield", &[Fault::MirroredHeights]),
    ("shape/compound", &[Fault::UnturnedParts]),
    ("indices/triangles", &[Fault::CountedTriangles]),
    ("indices/parts", &[Fault::CountedParts]),
    ("body/agrees", &[Fault::BodyNotTurned, Fault::BornAtOrigin]),
    ("body/unknown", &[Fault::ShortIds]),
    ("body/stable_id", &[Fault::CountedIds]),
    ("body/removed", &[Fault::RemovedGathered, Fault::RemovedKnown, Fault::ReusedIds]),
    ("body/layers", &[Fault::SixteenLayers]),
    ("motion/previous_pose", &[Fault::NoPreviousPose]),
    ("motion/gathered", &[Fault::GathersLate]),
    ("motion/stopped", &[Fault::NeverStops]),
    ("motion/passing", &[Fault::UnsweptGather]),
    ("revision/added", &[Fault::Unrevised("added")]),
    ("revision/removed", &[Fault::Unrevised("removed")]),
    ("revision/moved", &[Fault::Unrevised("moved")]),
    ("revision/stopped", &[Fault::Unrevised("stopped")]),
    ("revision/passing", &[Fault::UnsweptRevision]),
    ("revision/reshaped", &[Fault::Unrevised("reshaped")]),
    ("revision/layers", &[Fault::Unrevised("layers")]),
    ("role/sensor", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("role/water", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("role/ladder", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("role/rope", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("role/bar", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("surface/tag", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("surface/friction", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("surface/conveyor", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("surface/one_way", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("surface/grips", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("surface/forbid", &[Fault::GathersPlain, Fault::BodyPlain]),
    ("dynamic/mass", &[Fault::BodyPlain]),
    ("dynamic/impulses", &[Fault::GathersPlain]),
    ("dynamic/pushed", &[Fault::LosesImpulses]),
    ("gravity/default", &[Fault::ZUp]),
    ("gravity/changed", &[Fault::FixedGravity]),
    ("path/stairs", &[Fault::Shifted, Fault::NeverLoaded]),
    ("path/vault", &[Fault::Shifted]),
    ("path/ledge", &[Fault::Shifted]),
    ("path/mesh", &[Fault::Shifted]),
    ("path/lift", &[Fault::NoPreviousPose, Fault::GathersLate]),
];

#[test]
fn the_built_in_world_conforms() {
    let report = run(&mut SimpleHost::default());
    assert!(report.conforms(), "{report}");
    let skipped = ["shape/compound", "indices/parts", "dynamic/pushed"];
    assert_eq!(report.names(Outcome::Skipped), skipped);
}

#[test]
fn a_sound_world_with_f32_poses_and_its_own_ids_passes_every_check() {
    let report = run(&mut Faulty::new(Fault::None));
    let all: Vec<_> = CAUGHT.iter().map(|(name, _)| *name).collect();
    assert_eq!(report.names(Outcome::Passed), all, "{report}");
    assert_eq!(report.checks().len(), all.len(), "a check has no fault to catch");
}

#[test]
fn each_fault_is_caught_by_the_check_meant_for_it() {
    let pairs = CAUGHT.iter().flat_map(|&(name, faults)| faults.iter().map(move |&f| (name, f)));
    let missed: Vec<_> = pairs
        .filter(|&(name, fault)| {
            run_matching(&mut Faulty::new(fault), name).names(Outcome::Failed) != [name]
        })
        .collect();
    assert!(missed.is_empty(), "{missed:?}");
}

/// Has only boxes, and none of the optional calls.
struct Boxes {
    inner: SimpleHost,
    lends: bool,
}

impl Host for Boxes {
    fn clear(&mut self) {
        self.inner.clear();
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported> {
        match prop.shape.kind() {
            ShapeKind::Cuboid { .. } => self.inner.add(prop),
            _ => Err(Unsupported::new("such shape")),
        }
    }

    fn move_to(&mut self, id: BodyId, pose: Pose) {
        self.inner.move_to(id, pose);
    }

    fn remove(&mut self, id: BodyId) {
        self.inner.remove(id);
    }

    fn step(&mut self, dt: f64) {
        self.inner.step(dt);
    }

    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn World)) {
        if self.lends {
            self.inner.lend(borrower);
        }
    }
}

#[test]
fn what_a_host_lacks_is_skipped_and_never_passed() {
    let mut host = Boxes { inner: SimpleHost::default(), lends: true };
    let report = run_matching(&mut host, "shape/");
    assert_eq!(report.names(Outcome::Passed), ["shape/cuboid"]);
    assert!(report.to_string().ends_with("1 passed, 0 failed, 7 skipped"), "{report}");
    assert_eq!(report.checks()[1].detail, "the host has no such shape");
    assert!(!run_matching(&mut host, "shape/mesh").conforms(), "nothing was shown");
}

#[test]
fn a_host_that_never_lends_its_world_passes_nothing() {
    let report = run(&mut Boxes { inner: SimpleHost::default(), lends: false });
    assert!(report.names(Outcome::Passed).is_empty(), "{report}");
}
