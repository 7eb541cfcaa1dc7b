//! Builds the suite's levels from the nodes that a game would use.

use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::{
    AnimatableBody3D, BoxShape3D, CapsuleShape3D, CollisionObject3D, CollisionShape3D,
    ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D, HeightMapShape3D,
    PhysicsServer3D, RigidBody3D, Shape3D, SphereShape3D, StaticBody3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Aabb, Body, BodyId, Pose, Role, Shape, ShapeKind, SimpleWorld, Surface};
use traceur_conformance::Unsupported;

use crate::convert::{to_godot, transform_of};
use crate::scene::Scene;
use crate::surface::TraceurSurface;
use crate::volumes::{TraceurLadder, TraceurRope, TraceurSensor, TraceurWater};

/// The suite may put a character anywhere within this many metres, so all of that is watched.
const EXTENT: f64 = 1e4;

pub struct Level {
    pub scene: Scene,
    root: Gd<Node3D>,
    space: Rid,
    /// Names the bodies. One that took a removed body's name would take its id, as in a reload.
    added: u32,
}

impl Level {
    pub fn new(root: Gd<Node3D>) -> Option<Self> {
        let space = root.get_world_3d()?.get_space();
        Some(Self { scene: Scene::new(root.get_tree_or_null()?, space), root, space, added: 0 })
    }

    pub fn clear(&mut self) {
        self.root.get_children().iter_shared().for_each(Gd::free);
        self.set_gravity(DVec3::new(0.0, -9.81, 0.0));
    }

    pub fn advance(&mut self, dt: f64) -> SimpleWorld {
        self.scene.advance(dt);
        self.scene.read_gravity();
        self.scene.read_near([Aabb::new([-EXTENT; 3], [EXTENT; 3])]);
        self.scene.world().clone()
    }

    pub fn node(&self, id: BodyId) -> Gd<CollisionObject3D> {
        self.scene.node(id).expect("the suite names only bodies that are there").cast()
    }

    pub fn add(
        &mut self,
        parts: &[(Pose, Shape)],
        body: &Body,
        moves: bool,
    ) -> Result<BodyId, Unsupported> {
        let (mut node, origin) = node_for(body, &parts[0].1, moves)?;
        if !matches!(body.role, Role::Ladder | Role::Rope { .. } | Role::Bar { .. }) {
            for (offset, shape) in parts {
                let mut holder = CollisionShape3D::new_alloc();
                give(&mut holder, transform_of(*offset), shape)?;
                node.add_child(&holder);
            }
        }
        node.add_child(&surface_for(&body.surface));
        self.added += 1;
        node.set_name(&format!("Body{}", self.added));
        node.set_collision_layer(body.layers);
        node.set_transform(transform_of(body.pose.then(&Pose::at(origin))));
        self.root.add_child(&node);
        self.scene.catch_up();
        Ok(self.scene.id_of(node.instance_id()).expect("a body in the tree is followed"))
    }

    pub fn move_to(&mut self, id: BodyId, pose: Pose) {
        self.node(id).set_global_transform(transform_of(pose));
    }

    pub fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Result<(), Unsupported> {
        give(
            &mut self.node(id).get_child(0).expect("a shape").cast::<CollisionShape3D>(),
            Transform3D::IDENTITY,
            shape,
        )
    }

    pub fn set_gravity(&mut self, gravity: DVec3) {
        let mut server = PhysicsServer3D::singleton();
        let way = to_godot(gravity.normalize_or(DVec3::NEG_Y));
        server.area_set_param(self.space, AreaParameter::GRAVITY_VECTOR, &way.to_variant());
        server.area_set_param(self.space, AreaParameter::GRAVITY, &gravity.length().to_variant());
    }
}

/// The node for a body, and where that has its origin in the body's space.
fn node_for(
    body: &Body,
    shape: &Shape,
    moves: bool,
) -> Result<(Gd<CollisionObject3D>, DVec3), Unsupported> {
    let node = match (body.role, shape.kind(), body.mass) {
        (Role::Solid, _, Some(mass)) => {
            let mut rigid = RigidBody3D::new_alloc();
            rigid.set_mass(mass as f32);
            rigid.upcast()
        }
        (Role::Solid, ..) => {
            let mut solid = if moves {
                AnimatableBody3D::new_alloc().upcast()
            } else {
                StaticBody3D::new_alloc()
            };
            solid
                .set_constant_linear_velocity(to_godot(body.pose.rotation * body.surface.conveyor));
            solid.upcast()
        }
        (Role::Sensor, ..) => TraceurSensor::new_alloc().upcast(),
        (Role::Water, ..) => TraceurWater::new_alloc().upcast(),
        (Role::Ladder, ShapeKind::Cuboid { size, .. }, _) => {
            let mut ladder = TraceurLadder::new_alloc();
            ladder.set("size", &to_godot(size).to_variant());
            return Ok((ladder.upcast(), DVec3::Y * (-0.5 * size.y)));
        }
        (
            Role::Rope { capacity } | Role::Bar { capacity },
            ShapeKind::Capsule { radius, height, .. },
            _,
        ) => {
            let (mut rope, length) = (TraceurRope::new_alloc(), height - 2.0 * radius);
            rope.set("length", &length.to_variant());
            rope.set("capacity", &capacity.to_variant());
            rope.set("bar", &matches!(body.role, Role::Bar { .. }).to_variant());
            return Ok((rope.upcast(), DVec3::Y * (0.5 * length)));
        }
        _ => return Err(Unsupported::new("such role")),
    };
    Ok((node, DVec3::ZERO))
}

fn surface_for(surface: &Surface) -> Gd<TraceurSurface> {
    let mut node = TraceurSurface::new_alloc();
    let forbid: PackedStringArray =
        surface.forbid.iter().map(|id| GString::from(id.name())).collect();
    node.set("friction", &surface.friction.to_variant());
    node.set("one_way", &surface.one_way.to_variant());
    node.set("grips", &surface.grips.to_variant());
    node.set("tag", &surface.tag.cast_signed().to_variant());
    node.set("forbid", &forbid.to_variant());
    // The suite moves bodies by metres in a tick.
    node.set("never_teleports", &true.to_variant());
    node
}

fn give(
    holder: &mut CollisionShape3D,
    mut offset: Transform3D,
    shape: &Shape,
) -> Result<(), Unsupported> {
    fn made<T: NewGd + Inherits<Shape3D>>(fill: impl FnOnce(&mut Gd<T>)) -> Gd<Shape3D> {
        let mut resource = T::new_gd();
        fill(&mut resource);
        resource.upcast()
    }
    let resource = match shape.kind() {
        ShapeKind::Cuboid { size, .. } => {
            made::<BoxShape3D>(|block| block.set_size(to_godot(size)))
        }
        ShapeKind::Sphere { radius, .. } => {
            made::<SphereShape3D>(|ball| ball.set_radius(radius as f32))
        }
        ShapeKind::Capsule { radius, height, .. } => made::<CapsuleShape3D>(|pill| {
            pill.set_radius(radius as f32);
            pill.set_height(height as f32);
        }),
        ShapeKind::Cylinder { radius, height, .. } => made::<CylinderShape3D>(|drum| {
            drum.set_radius(radius as f32);
            drum.set_height(height as f32);
        }),
        ShapeKind::Hull { vertices, .. } => made::<ConvexPolygonShape3D>(|hull| {
            hull.set_points(&vertices.iter().copied().map(to_godot).collect());
        }),
        ShapeKind::Mesh { vertices, triangles, .. } => made::<ConcavePolygonShape3D>(|mesh| {
            let corners =
                triangles.as_flattened().iter().map(|&at| to_godot(vertices[at as usize]));
            mesh.set_faces(&corners.collect());
        }),
        ShapeKind::Heightfield { columns, cell, heights, .. } => made::<HeightMapShape3D>(|map| {
            map.set_map_width(columns as i32);
            map.set_map_depth((heights.len() / columns) as i32);
            map.set_map_data(&heights.iter().map(|&height| height as f32).collect());
            offset = offset.scaled_local(to_godot(DVec3::new(cell[0], 1.0, cell[1])));
        }),
        _ => return Err(Unsupported::new("such shape")),
    };
    holder.set_shape(&resource);
    holder.set_transform(offset);
    Ok(())
}
