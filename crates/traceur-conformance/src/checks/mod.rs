//! Every check, by name.

mod bodies;
mod dynamic;
mod gravity;
mod indices;
mod motion;
mod paths;
mod revision;
mod roles;
mod shapes;
mod walker;

use traceur::glam::DVec3;
use traceur::{MoveId, MoveSet, Shape};

use crate::rig::{Finding, Rig};

type Check = fn(&mut Rig<'_>) -> Finding;

pub(crate) const ALL: &[(&str, Check)] = &[
    ("shape/cuboid", |rig| shapes::solid(rig, Shape::cuboid([9.0, 0.5, 3.0])?)),
    ("shape/sphere", |rig| shapes::solid(rig, Shape::sphere(2.3)?)),
    ("shape/capsule", |rig| shapes::solid(rig, Shape::capsule(1.1, 7.0)?)),
    ("shape/cylinder", |rig| shapes::solid(rig, Shape::cylinder(1.7, 5.0)?)),
    ("shape/hull", shapes::hull),
    ("shape/mesh", shapes::mesh),
    ("shape/heightfield", shapes::heightfield),
    ("shape/compound", shapes::compound),
    ("indices/triangles", indices::triangles),
    ("indices/parts", indices::parts),
    ("body/agrees", bodies::agrees),
    ("body/unknown", bodies::unknown),
    ("body/stable_id", bodies::stable_id),
    ("body/removed", bodies::removed),
    ("body/layers", bodies::layers),
    ("motion/previous_pose", motion::previous_pose),
    ("motion/gathered", motion::gathered),
    ("motion/stopped", motion::stopped),
    ("motion/passing", |rig| motion::passing(rig, true)),
    ("revision/added", revision::added),
    ("revision/removed", revision::removed),
    ("revision/moved", revision::moved),
    ("revision/stopped", revision::stopped),
    ("revision/passing", |rig| motion::passing(rig, false)),
    ("revision/reshaped", revision::reshaped),
    ("revision/layers", revision::layers),
    ("role/sensor", roles::sensor),
    ("role/water", roles::water),
    ("role/ladder", roles::ladder),
    ("role/rope", roles::rope),
    ("role/bar", roles::bar),
    ("surface/tag", |rig| roles::surface(rig, |surface| surface.tag = 4711)),
    ("surface/friction", |rig| roles::surface(rig, |surface| surface.friction = 0.25)),
    ("surface/conveyor", |rig| {
        roles::surface(rig, |surface| surface.conveyor = DVec3::new(1.5, 0.0, -0.5))
    }),
    ("surface/one_way", |rig| roles::surface(rig, |surface| surface.one_way = true)),
    ("surface/grips", |rig| roles::surface(rig, |surface| surface.grips = true)),
    ("surface/forbid", |rig| {
        roles::surface(rig, |surface| surface.forbid = MoveSet::NONE.with(MoveId::CLIMB))
    }),
    ("dynamic/mass", dynamic::mass),
    ("dynamic/impulses", dynamic::impulses),
    ("dynamic/pushed", dynamic::pushed),
    ("gravity/default", gravity::default),
    ("gravity/changed", gravity::changed),
    ("path/stairs", paths::stairs),
    ("path/vault", paths::vault),
    ("path/ledge", paths::ledge),
    ("path/mesh", paths::mesh),
    ("path/lift", paths::lift),
];
