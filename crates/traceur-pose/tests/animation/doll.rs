//! A humanoid of any size, and clips for it.

use std::f64::consts::{PI, TAU};

use traceur::glam::{DQuat, DVec3, dvec3};
use traceur_pose::{Animator, Bone, Clip, Limb, Part, Placement, Skeleton};

const TRUNK: [(&str, usize, [f64; 3]); 6] = [
    ("Armature", 0, [0.0; 3]),
    ("Hips", 0, [0.0, 0.92, 0.0]),
    ("Spine", 1, [0.0, 1.1, 0.0]),
    ("Chest", 2, [0.0, 1.3, 0.0]),
    ("Neck", 3, [0.0, 1.5, 0.0]),
    ("Head", 4, [0.0, 1.6, 0.0]),
];
/// The left side. A parent of 0 is the bone before.
const SIDE: [(&str, usize, [f64; 3]); 8] = [
    ("UpLeg", 1, [0.1, 0.92, 0.0]),
    ("Leg", 0, [0.1, 0.5, 0.02]),
    ("Foot", 0, [0.1, 0.08, 0.0]),
    ("ToeBase", 0, [0.1, 0.02, 0.13]),
    ("Arm", 3, [0.19, 1.45, 0.0]),
    ("ForeArm", 0, [0.48, 1.45, -0.01]),
    ("Hand", 0, [0.75, 1.45, 0.0]),
    ("HandMiddle1", 0, [0.85, 1.45, 0.0]),
];
pub(crate) const HIPS: usize = 1;
pub(crate) const HEAD: usize = 5;

/// A key frame for a doll of size 1: the hips, the trunk's pitch, and the left and right ankle and wrist.
type Key = (DVec3, f64, [DVec3; 2], [DVec3; 2]);

/// In centimetres under a scaled root, and with each bone's axes askew, as real rigs are.
#[derive(Clone)]
pub(crate) struct Doll {
    pub size: f64,
    pub bones: Vec<Bone>,
    rest: Vec<Placement>,
}

fn pair(point: impl Fn(f64, f64) -> DVec3) -> [DVec3; 2] {
    [point(1.0, 0.0), point(-1.0, 0.5)]
}

impl Doll {
    pub(crate) fn new(size: f64) -> Self {
        let mut all = Vec::from_iter(
            TRUNK.map(|(name, parent, at)| (name.to_owned(), parent, DVec3::from(at))),
        );
        for (side, mirror) in [("Left", 1.0), ("Right", -1.0)] {
            for (name, parent, at) in SIDE {
                let parent = if parent == 0 { all.len() - 1 } else { parent };
                all.push((
                    format!("rig:{side}{name}"),
                    parent,
                    DVec3::from(at) * dvec3(mirror, 1.0, 1.0),
                ));
            }
        }
        let rest = Vec::from_iter(all.iter().zip(1..).map(|(bone, index)| Placement {
            translation: bone.2 * size,
            rotation: DQuat::from_scaled_axis(dvec3(0.9, -0.4, 1.3) * f64::from(index)),
            scale: DVec3::splat(0.01),
        }));
        let bones = all.into_iter().enumerate().map(|(index, (name, parent, _))| match index {
            0 => Bone::new(name, None, rest[0]),
            _ => Bone::new(name, Some(parent), rest[index].within(&rest[parent])),
        });
        Self { size, bones: bones.collect(), rest }
    }

    pub(crate) fn skeleton(&self) -> Skeleton {
        Skeleton::new(self.bones.clone()).unwrap()
    }

    /// Where a bone faces that faces +Z at rest.
    pub(crate) fn front(&self, bone: usize, world: Placement) -> DVec3 {
        world.rotation * self.rest[bone].rotation.conjugate() * DVec3::Z
    }

    pub(crate) fn pose(&self, (hips, pitch, ankles, wrists): Key, bones: &mut [Placement]) {
        let (tilt, at) = (DQuat::from_rotation_x(pitch), |bone: usize| self.rest[bone].translation);
        let carried = |bone| hips * self.size + tilt * (at(bone) - at(HIPS));
        let mut turns = vec![tilt; bones.len()];
        turns[0] = DQuat::IDENTITY;
        for side in 0..2 {
            let first = TRUNK.len() + side * SIDE.len();
            for (root, target, pole) in
                [(first, ankles[side], DVec3::NEG_X), (first + 4, wrists[side], DVec3::X)]
            {
                let rest =
                    Limb { root: carried(root), middle: carried(root + 1), end: carried(root + 2) };
                let lengths = [rest.root.distance(rest.middle), rest.middle.distance(rest.end)];
                let target = target * self.size;
                let limb = Limb::reach(rest.root, lengths, target, pole.cross(target - rest.root));
                let [upper, lower] = limb.rotations_from(&rest).map(|turn| turn * tilt);
                let end = if root == first { DQuat::IDENTITY } else { lower };
                turns[root..root + 4].copy_from_slice(&[upper, lower, end, end]);
            }
        }
        let world = |bone: usize| turns[bone] * self.rest[bone].rotation;
        for (index, bone) in self.bones.iter().enumerate().skip(1) {
            bones[index].rotation = world(bone.parent.unwrap()).conjugate() * world(index);
        }
        bones[HIPS].translation = Placement::at(hips * self.size).within(&self.rest[0]).translation;
    }

    /// An animator with these of its clips.
    pub(crate) fn animator(&self, keys: &[&str]) -> Animator {
        let mut animator = Animator::new(&self.skeleton()).unwrap();
        for &key in keys {
            let edge = |height: f64, ahead: f64| dvec3(0.0, height, ahead) * self.size;
            let (clip, frame): (Clip, fn(f64) -> Key) = match key {
                "walk" => (Clip::lasting(1.1), |phase| gait(phase, 0.66, 0.55)),
                "run" => (Clip::lasting(0.7), |phase| gait(phase, 0.7, 0.3)),
                "vault" => {
                    let clip =
                        Clip::lasting(1.0).with_edge(edge(0.8, 1.0)).with_depth(0.4 * self.size);
                    (
                        clip.with_contact(Part::LeftHand, 0.3, 0.42).with_contact(
                            Part::RightFoot,
                            0.52,
                            0.62,
                        ),
                        vault,
                    )
                }
                "climb_1m" | "climb_2m" => {
                    let clip = Clip::lasting(1.0).with_edge(edge(1.5, 0.7));
                    let clip = clip.with_contact(Part::LeftHand, 0.25, 0.55).with_contact(
                        Part::RightHand,
                        0.25,
                        0.55,
                    );
                    (
                        clip.with_contact(Part::RightFoot, 0.35, 0.45).with_contact(
                            Part::LeftFoot,
                            0.7,
                            0.85,
                        ),
                        mantle,
                    )
                }
                "land" => {
                    (Clip::lasting(0.6), |phase| standing(DVec3::ZERO, 0.35 * (PI * phase).sin()))
                }
                _ => {
                    (Clip::lasting(2.0), |phase| standing(DVec3::ZERO, 0.01 * (TAU * phase).sin()))
                }
            };
            animator
                .add_clip(key, clip, |time, bones| self.pose(frame(time / clip.duration), bones))
                .unwrap();
        }
        animator
    }
}

fn standing(at: DVec3, sunk: f64) -> Key {
    let hips = at + DVec3::Y * (0.88 - sunk);
    (
        hips,
        0.0,
        pair(|side, _| at + dvec3(0.1 * side, 0.08, 0.0)),
        pair(|side, _| hips + dvec3(0.27 * side, 0.03, 0.08)),
    )
}

/// The left foot comes down a fifth of the way in, and goes back by `length` in its `stance`.
pub(crate) fn gait(phase: f64, length: f64, stance: f64) -> Key {
    let ankles = pair(|side, lag| {
        let phase = (phase + 0.8 + lag).fract();
        let swing = ((phase - stance) / (1.0 - stance)).max(0.0);
        let ahead = if swing > 0.0 { -0.5 * (PI * swing).cos() } else { 0.5 - phase / stance };
        dvec3(0.1 * side, 0.08 + 0.15 * (PI * swing).sin(), length * ahead)
    });
    let wrists =
        pair(|side, lag| dvec3(0.27 * side, 0.95, 0.1 - 0.2 * (TAU * (phase + 0.8 + lag)).cos()));
    (DVec3::Y * 0.83, 0.05, ankles, wrists)
}

fn between(keys: &[(f64, Key)], phase: f64) -> Key {
    let next = keys.partition_point(|key| key.0 <= phase).min(keys.len() - 1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let share = (phase - start) / (end - start);
    let both =
        |from: [DVec3; 2], to: [DVec3; 2]| [0, 1].map(|side| from[side].lerp(to[side], share));
    (
        from.0.lerp(to.0, share),
        from.1 + (to.1 - from.1) * share,
        both(from.2, to.2),
        both(from.3, to.3),
    )
}

/// Each point is a height and a distance ahead.
fn key(hips: [f64; 2], pitch: f64, ankles: [[f64; 2]; 2], wrists: [[f64; 2]; 2]) -> Key {
    let sides = |points: [[f64; 2]; 2], x: f64| {
        [dvec3(x, points[0][0], points[0][1]), dvec3(-x, points[1][0], points[1][1])]
    };
    (dvec3(0.0, hips[0], hips[1]), pitch, sides(ankles, 0.12), sides(wrists, 0.25))
}

fn vault(phase: f64) -> Key {
    let (hand, foot) = ([0.83, 1.1], [0.88, 1.15]);
    let keys = [
        (0.0, standing(DVec3::ZERO, 0.0)),
        (0.3, key([1.0, 0.55], 1.0, [[0.35, 0.2], [0.5, 0.5]], [hand, [1.0, 1.2]])),
        (0.42, key([1.15, 0.8], 1.15, [[0.7, 0.5], [0.88, 0.8]], [hand, [1.1, 1.5]])),
        (0.52, key([1.35, 1.1], 0.8, [[1.0, 0.9], foot], [[1.3, 1.4], [1.3, 1.7]])),
        (0.62, key([1.35, 1.4], 0.5, [[0.95, 1.6], foot], [[1.4, 1.7], [1.4, 1.8]])),
        (0.8, key([1.15, 1.9], 0.2, [[0.4, 2.0], [0.7, 1.7]], [[1.2, 2.1]; 2])),
        (1.0, standing(DVec3::Z * 2.3, 0.0)),
    ];
    between(&keys, phase)
}

fn mantle(phase: f64) -> Key {
    let (hands, wall, top) = ([[1.53, 0.74]; 2], [0.55, 0.64], [1.58, 0.85]);
    let keys = [
        (0.0, standing(DVec3::ZERO, 0.0)),
        (0.25, key([0.92, 0.3], 0.1, [[0.12, 0.25], [0.35, 0.45]], hands)),
        (0.35, key([1.1, 0.3], 0.3, [[0.35, 0.35], wall], hands)),
        (0.45, key([1.25, 0.35], 0.5, [[0.6, 0.35], wall], hands)),
        (0.55, key([1.6, 0.45], 0.9, [[1.2, 0.4], [0.9, 0.4]], hands)),
        (0.7, key([1.95, 0.65], 0.8, [top, [1.4, 0.4]], [[1.9, 1.1]; 2])),
        (0.85, key([2.2, 0.9], 0.4, [top, [1.7, 0.7]], [[2.2, 1.1]; 2])),
        (1.0, standing(dvec3(0.0, 1.5, 1.1), 0.0)),
    ];
    between(&keys, phase)
}
