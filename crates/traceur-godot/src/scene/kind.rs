//! What a body is to a character: its role, layers and mass.

use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{
    AnimatableBody3D, CollisionObject3D, CsgShape3D, GridMap, PhysicsBody3D, PhysicsServer3D,
    RigidBody3D, StaticBody3D,
};
use godot::prelude::*;
use traceur::{Body, Role};

use crate::convert::{each_in_range, to_traceur};
use crate::surface::FASTEST_CONVEYOR;
use crate::volumes::{TraceurLadder, TraceurRope, TraceurSensor, TraceurWater};

/// In radians a second.
const FASTEST_SPIN: f64 = 100.0;

pub enum Kind {
    Static(Gd<StaticBody3D>),
    Animatable(Gd<StaticBody3D>),
    Rigid(Gd<RigidBody3D>),
    /// Godot's own character body, or a physical bone.
    OtherBody,
    Csg(Gd<CsgShape3D>),
    Grid(Gd<GridMap>),
    Water(Gd<TraceurWater>),
    Rope(Gd<TraceurRope>),
    Ladder,
    Sensor,
    /// One that was made on the physics server.
    Server(Rid, BodyMode),
}

/// By name, since characters are built on the scene.
pub fn is_character(node: &Node) -> bool {
    node.is_class("TraceurCharacter")
}

impl Kind {
    /// `None` for a node that characters do not meet as a part of the level.
    pub fn of(node: Gd<Node3D>) -> Option<Self> {
        if is_character(&node) {
            return None;
        }
        Some(match_class! { node,
            body @ AnimatableBody3D => Self::Animatable(body.upcast()),
            body @ StaticBody3D => Self::Static(body),
            body @ RigidBody3D => Self::Rigid(body),
            _ @ PhysicsBody3D => Self::OtherBody,
            shape @ CsgShape3D => Self::Csg(shape),
            map @ GridMap => Self::Grid(map),
            water @ TraceurWater => Self::Water(water),
            rope @ TraceurRope => Self::Rope(rope),
            _ @ TraceurLadder => Self::Ladder,
            _ @ TraceurSensor => Self::Sensor,
            _ => return None,
        })
    }

    /// Whether it carries and pushes when it moves. What is static jumps, as it does in Godot.
    pub fn travels(&self) -> bool {
        !matches!(
            self,
            Self::Static(_) | Self::Csg(_) | Self::Grid(_) | Self::Server(_, BodyMode::STATIC)
        )
    }

    /// The speed that physics has given it, in m/s.
    pub fn speed(&self) -> f64 {
        match self {
            Self::Rigid(rigid) => rigid.get_linear_velocity().length().into(),
            &Self::Server(body, _) => state(body, BodyState::LINEAR_VELOCITY).length().into(),
            _ => 0.0,
        }
    }

    /// The layers that it is on; none while it is out of the physics space.
    pub fn layers(&self, object: Option<&CollisionObject3D>, body: Option<Rid>) -> u32 {
        let server = PhysicsServer3D::singleton();
        match (self, object) {
            (Self::Csg(shape), _) if shape.is_using_collision() => shape.get_collision_layer(),
            (Self::Grid(map), _) => map.get_collision_layer(),
            (Self::Water(_) | Self::Rope(_) | Self::Ladder | Self::Sensor, Some(area)) => {
                let in_space = server.area_get_space(area.get_rid()).is_valid();
                if in_space { area.get_collision_layer() } else { 0 }
            }
            // A physical bone that is not simulated has layers that the server knows nothing of.
            _ => body
                .filter(|&it| server.body_get_space(it).is_valid())
                .map_or(0, |it| server.body_get_collision_layer(it)),
        }
    }

    /// Fills in the role, mass and conveyor of a body that has its pose.
    pub fn describe(&self, body: &mut Body) -> Result<(), String> {
        match self {
            Self::Static(belt) | Self::Animatable(belt) => {
                convey(
                    body,
                    belt.get_constant_linear_velocity(),
                    belt.get_constant_angular_velocity(),
                )?;
            }
            &Self::Server(rid, BodyMode::STATIC) => {
                convey(
                    body,
                    state(rid, BodyState::LINEAR_VELOCITY),
                    state(rid, BodyState::ANGULAR_VELOCITY),
                )?;
            }
            &Self::Server(rid, BodyMode::RIGID | BodyMode::RIGID_LINEAR) => {
                body.mass = PhysicsServer3D::singleton()
                    .body_get_param(rid, BodyParameter::MASS)
                    .try_to()
                    .ok();
            }
            Self::Rigid(rigid) if !rigid.is_freeze_enabled() => {
                body.mass = Some(rigid.get_mass().into());
            }
            Self::Water(water) => {
                body.role = Role::Water;
                body.surface.conveyor = water.bind().flow();
            }
            Self::Rope(rope) => body.role = rope.bind().role(),
            Self::Ladder => body.role = Role::Ladder,
            Self::Sensor => body.role = Role::Sensor,
            _ => {}
        }
        Ok(())
    }
}

fn state(body: Rid, which: BodyState) -> Vector3 {
    PhysicsServer3D::singleton().body_get_state(body, which).try_to().unwrap_or_default()
}

/// Gives a body's surface these velocities, which are in the world's axes.
fn convey(body: &mut Body, linear: Vector3, angular: Vector3) -> Result<(), String> {
    if linear == Vector3::ZERO && angular == Vector3::ZERO {
        return Ok(());
    }
    // Turned into the body's space, all of it may lie along one axis.
    each_in_range(
        "constant_linear_velocity",
        linear,
        -0.5 * FASTEST_CONVEYOR,
        0.5 * FASTEST_CONVEYOR,
    )?;
    each_in_range("constant_angular_velocity", angular, -FASTEST_SPIN, FASTEST_SPIN)?;
    let [linear, angular] =
        [linear, angular].map(|it| body.pose.rotation.conjugate() * to_traceur(it));
    (body.surface.conveyor, body.spin) = (linear, angular.map(f64::to_degrees).as_vec3());
    Ok(())
}
