//! A scene as a list of calls on a host, which each binding's tests play too.
//!
//! As text, a call is a line: a word, and then numbers. Each number is the bits of an `f64` in hexadecimal, so that
//! no parser can round it. A pose is seven numbers: its position, and its quaternion with `w` last.

use std::fmt;

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{BodyId, Input, Pose, Role};

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// `box`, with its size.
    Box([f64; 3]),
    /// `cylinder`, with its radius and height.
    Cylinder(f64, f64),
    /// `capsule`, likewise.
    Capsule(f64, f64),
    /// `heightfield`, with its columns, its spacing in both X and Z, and its heights.
    Heightfield(u8, f64, Vec<f64>),
}

#[derive(Clone, Debug)]
pub(crate) enum Call {
    /// `gravity`.
    Gravity(DVec3),
    /// The form's word, the key, the role as the C library numbers it, whether it has grips, the pose, and the form's numbers.
    Body { key: BodyId, form: Form, role: Role, grips: bool, pose: Pose },
    /// `rope`, for one character.
    Rope { key: BodyId, anchor: DVec3, length: f64 },
    /// `character`: removes any of this key, adds one with these `body.shape` and `body.length` dials, and launches it.
    Character { key: BodyId, shape: BodyShape, length: f64, position: DVec3, velocity: DVec3 },
    /// `input`, with the movement and the bits of the buttons.
    Input(BodyId, Input),
    /// `move`.
    Move(BodyId, Pose),
    /// `step`. After it, the digest of each character goes into the hash, in order of key: see [`folded`].
    Step(f64),
}

/// A scene's hash starts at 0.
pub(crate) fn folded(hash: u64, digest: u64) -> u64 {
    hash.rotate_left(5).wrapping_mul(31) ^ digest
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of_pose = |it: &Pose| [it.position.as_ref().as_slice(), it.rotation.as_ref()].concat();
        let keyed = |key: &BodyId, rest: &[&[f64]]| [vec![key.0 as f64], rest.concat()].concat();
        let (word, numbers) = match self {
            Self::Gravity(gravity) => ("gravity", gravity.to_array().into()),
            Self::Body { key, form, role, grips, pose } => {
                let (word, sizes) = match form {
                    Form::Box(size) => ("box", size.to_vec()),
                    Form::Cylinder(radius, height) => ("cylinder", vec![*radius, *height]),
                    Form::Capsule(radius, height) => ("capsule", vec![*radius, *height]),
                    Form::Heightfield(columns, cell, heights) => (
                        "heightfield",
                        [&[f64::from(*columns), *cell], heights.as_slice()].concat(),
                    ),
                };
                let role = match role {
                    Role::Solid => 0.0,
                    Role::Water => 2.0,
                    Role::Ladder => 5.0,
                    _ => return Err(fmt::Error),
                };
                (word, keyed(key, &[&[role, f64::from(*grips)], &of_pose(pose), &sizes]))
            }
            Self::Rope { key, anchor, length } => {
                ("rope", keyed(key, &[anchor.as_ref(), &[*length]]))
            }
            Self::Character { key, shape, length, position, velocity } => (
                "character",
                keyed(key, &[&[(*shape).into(), *length], position.as_ref(), velocity.as_ref()]),
            ),
            Self::Input(key, input) => {
                ("input", keyed(key, &[input.movement.as_ref(), &[input.buttons.bits() as f64]]))
            }
            Self::Move(key, pose) => ("move", keyed(key, &[&of_pose(pose)])),
            Self::Step(dt) => ("step", vec![*dt]),
        };
        f.write_str(word)?;
        numbers.iter().try_for_each(|number| write!(f, " {:x}", number.to_bits()))
    }
}
