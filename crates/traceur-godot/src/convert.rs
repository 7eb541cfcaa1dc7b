//! Between Godot's values and Traceur's.

use std::fmt::Display;

use godot::global::Error as Status;
use godot::prelude::*;
use traceur::Pose;
use traceur::glam::{DMat3, DQuat, DVec3};

/// Scales that differ by less than this share are the same. Turning an `f32` basis changes its
/// scale by about a hundredth of it.
const SCALE_NOISE: f64 = 1e-5;

/// The furthest from the origin that Traceur takes a body, in metres.
pub const FURTHEST: f64 = 1e9;

pub fn to_traceur(vector: Vector3) -> DVec3 {
    DVec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub fn to_godot(vector: DVec3) -> Vector3 {
    Vector3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

pub fn matrix(basis: Basis) -> DMat3 {
    let [x, y, z] = basis.to_cols().map(to_traceur);
    DMat3::from_cols(x, y, z)
}

/// The transform whose Y is `up`, and whose -Z is as near to `forward` as that allows.
pub fn frame(origin: DVec3, up: DVec3, forward: DVec3) -> Transform3D {
    let right = forward.cross(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
    Transform3D::from_cols(
        to_godot(right),
        to_godot(up),
        to_godot(right.cross(up)),
        to_godot(origin),
    )
}

pub fn transform_of(pose: Pose) -> Transform3D {
    let [x, y, z] = DVec3::AXES.map(|axis| to_godot(pose.rotation * axis));
    Transform3D::from_cols(x, y, z, to_godot(pose.position))
}

/// Splits a transform into a pose and the stretch (scale, mirroring and shear) that comes before it.
pub fn split(basis: DMat3, position: DVec3) -> Result<(Pose, DMat3), String> {
    if !(basis.is_finite() && position.length() < FURTHEST) {
        return Err(format!("its transform is not finite, or is over {FURTHEST:e} m out"));
    }
    let turn = turn_of(basis);
    let [a, b, c] = [basis.x_axis, basis.y_axis, basis.z_axis].map(|axis| {
        let noise = SCALE_NOISE * axis.length();
        let tidy =
            |part: f64| if (part - part.round()).abs() < noise { part.round() } else { part };
        (turn.transpose() * axis).map(tidy)
    });
    let pose = Pose { position, rotation: DQuat::from_mat3(&turn).normalize() };
    Ok((pose, DMat3::from_cols(a, b, c)))
}

/// The turn that follows the X axis of a basis, and then its Y. An axis that has been scaled to nothing
/// is taken to be square to the others.
fn turn_of(basis: DMat3) -> DMat3 {
    let [x, y, z] = [basis.x_axis, basis.y_axis, basis.z_axis].map(DVec3::normalize_or_zero);
    let first = |ways: &[DVec3]| {
        ways.iter().find(|way| way.length() > SCALE_NOISE).map(|way| way.normalize())
    };
    let spare = first(&[y, z]).map_or(DVec3::X, |only| only.any_orthonormal_vector());
    let x = first(&[x, y.cross(z)]).unwrap_or(spare);
    let y = first(&[y.reject_from_normalized(x), z.cross(x)]).unwrap_or(x.any_orthonormal_vector());
    DMat3::from_cols(x, y, x.cross(y))
}

pub fn same_scale(a: f64, b: f64) -> bool {
    (a - b).abs() <= SCALE_NOISE * a.abs()
}

pub fn same_stretch(a: &DMat3, b: &DMat3) -> bool {
    (0..3).all(|axis| a.col(axis).distance(b.col(axis)) <= SCALE_NOISE * a.col(axis).length())
}

pub fn in_range(field: &str, value: f64, min: f64, max: f64) -> Result<(), String> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    Err(format!("`{field}` is {value}, but must be between {min} and {max}"))
}

pub fn each_in_range(field: &str, vector: Vector3, min: f64, max: f64) -> Result<(), String> {
    to_traceur(vector).to_array().into_iter().try_for_each(|value| in_range(field, value, min, max))
}

/// Another handle on an object, unless that has been freed: to copy the handle would then panic.
pub fn alive<T: GodotClass>(object: &Option<Gd<T>>) -> Option<Gd<T>> {
    object.as_ref().filter(|it| it.is_instance_valid()).cloned()
}

/// How a message names a node.
pub fn name_of(node: &Node) -> String {
    if node.is_inside_tree() {
        node.get_path().to_string()
    } else if node.get_name().is_empty() {
        node.get_class().to_string()
    } else {
        node.get_name().to_string()
    }
}

/// The value of a result. A fault goes to Godot's error log, under the node's name.
pub fn accept<T>(node: &Node, result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|fault| godot_error!("{}: {fault}", name_of(node))).ok()
}

/// Like [`accept`], for a method that answers with an error code.
pub fn status(node: &Node, result: Result<(), impl Display>) -> Status {
    accept(node, result).map_or(Status::ERR_INVALID_PARAMETER, |()| Status::OK)
}

/// A fault of a resource goes to the log under its path.
pub fn accept_of<T>(resource: &Resource, result: Result<T, impl Display>) -> Option<T> {
    result
        .map_err(|fault| {
            let path = resource.get_path();
            godot_error!("{}: {fault}", if path.is_empty() { resource.get_class() } else { path });
        })
        .ok()
}

/// The warnings that apply.
pub fn warnings<'a>(all: impl IntoIterator<Item = (bool, &'a str)>) -> PackedStringArray {
    all.into_iter().filter(|it| it.0).map(|it| GString::from(it.1)).collect()
}

/// What was touched, as scripts read it.
pub fn touch(point: DVec3, normal: DVec3, tag: u64) -> VarDictionary {
    let mut entry = VarDictionary::new();
    entry.set("position", to_godot(point));
    entry.set("normal", to_godot(normal));
    entry.set("tag", tag.cast_signed());
    entry
}

/// Logs a fault that may last for many ticks when it begins, and not again until it has cleared.
#[derive(Default)]
pub struct ErrorLatch {
    failing: bool,
}

impl ErrorLatch {
    pub fn accept<T>(&mut self, node: &Node, result: Result<T, impl Display>) -> Option<T> {
        if std::mem::replace(&mut self.failing, result.is_err()) {
            result.ok()
        } else {
            accept(node, result)
        }
    }
}
