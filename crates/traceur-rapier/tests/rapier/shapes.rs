//! Every kind of Rapier shape is where Rapier says that it is.

use rapier3d::parry::bounding_volume::BoundingSphere;
use rapier3d::parry::query::{PointQuery, RayCast};
use rapier3d::parry::shape::HeightFieldCellStatus as Cell;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Cache, Event, Input, Mode, Role, Surface};

use crate::game::{Game, block, narrow, wide};

/// A curved shape is followed within 1 mm, and Rapier's own answers are `f32`.
const WITHIN: f32 = 1.1e-3;

fn scatter(number: u32) -> DVec3 {
    (DVec3::new(0.8191725134, 0.6710436067, 0.5497004779) * f64::from(number + 1)).fract() - 0.5
}

fn terrain(scale: Vector) -> HeightField {
    let heights = Array2::from_fn(7, 9, |z, x| ((x * x + 3 * x * z + z) % 5) as f32 * 0.3);
    let mut field = HeightField::new(heights, scale);
    for (row, column) in (0..6).flat_map(|row| (0..8).map(move |column| (row, column))) {
        let status = Cell::from_bits_truncate(((row * 3 + column * 5) % 8) as u8);
        field.set_cell_status(row, column, status);
    }
    field
}

/// Steps and a hollow, across the edges of Rapier's chunks.
fn voxel_hill() -> SharedShape {
    let all = (0..1000).map(|at| IVector::new(at % 10 - 5, at / 10 % 10 - 5, at / 100 - 5));
    let filled: Vec<_> = all.filter(|at| at.y <= at.x && (at.z * at.y) % 4 != 1).collect();
    SharedShape::voxels(Vector::new(0.4, 0.25, 0.5), &filled)
}

fn every_kind() -> Vec<SharedShape> {
    let [a, b, c, d] =
        [[-2., 0., -1.], [2., 0.5, -1.5], [0., -0.5, 2.], [0.3, 2., 0.]].map(Vector::from);
    let shifted = |x: f32| Pose::new(Vector::new(x, 0.2, 0.0), Vector::new(0.3, x * 0.1, 0.2));
    vec![
        SharedShape::ball(1.5),
        SharedShape::cuboid(2.0, 0.3, 1.0),
        SharedShape::cuboid(2.0, 0.0, 1.0),
        SharedShape::capsule(a, b, 0.5),
        SharedShape::capsule(Vector::Y, -Vector::Y, 0.5),
        SharedShape::capsule(d, d, 0.5),
        SharedShape::cylinder(1.0, 0.8),
        SharedShape::cone(1.0, 0.8),
        SharedShape::segment(a, b),
        SharedShape::triangle(a, b, c),
        SharedShape::polyline(vec![a, b, c, d], None),
        SharedShape::trimesh(vec![a, b, c, d], vec![[0, 1, 2], [1, 2, 3]]).unwrap(),
        SharedShape::convex_hull(&[a, b, c, d]).unwrap(),
        SharedShape::round_cuboid(1.0, 0.3, 0.6, 0.1),
        SharedShape::round_cylinder(0.6, 0.5, 0.05),
        SharedShape::round_cone(0.6, 0.5, 0.05),
        SharedShape::round_triangle(a, b, c, 0.1),
        SharedShape::round_convex_hull(&[a, b, c, d], 0.1).unwrap(),
        SharedShape::new(terrain(Vector::new(6.0, 0.8, 4.0))),
        voxel_hill(),
        SharedShape::compound(vec![
            (shifted(-3.0), SharedShape::capsule(a, d, 0.3)),
            (shifted(0.0), SharedShape::cone(1.0, 0.8)),
            (shifted(4.0), SharedShape::cuboid(1.0, 1.0, 0.5)),
        ]),
        SharedShape::compound(vec![(shifted(3.0), voxel_hill())]),
    ]
}

/// From points outside the shape, a ball that just reaches its nearest point overlaps it, and one
/// that just falls short does not.
fn agrees_with_rapier(shape: &SharedShape, pose: Pose, around: Aabb) {
    let mut game = Game::new(60);
    game.add(ColliderBuilder::new(shape.clone()).position(pose));
    game.step();
    let world = game.bridge.world(&game.physics);
    let mut tried = 0;
    for number in 0..60 {
        let local = around.center() + narrow(scatter(number)) * (around.extents() + 1.0);
        let nearest = shape.project_local_point(local, true);
        let distance = nearest.point.distance(local);
        if nearest.is_inside || distance < 0.01 {
            continue;
        }
        let overlaps = |radius: f32| {
            let ball = traceur::Capsule::sphere(wide(pose * local), radius.into());
            Cache::new().space(&world, u32::MAX).overlap(ball).is_some()
        };
        let found = [distance - WITHIN, distance + WITHIN].map(overlaps);
        assert_eq!(found, [false, true], "{:?}, {distance} m from {local}", shape.shape_type());
        tried += 1;
    }
    assert!(tried >= 20, "{:?}: {tried} points", shape.shape_type());
    assert_eq!(*game.faults.lock().unwrap(), []);
}

fn askew() -> Pose {
    Pose::new(Vector::new(31.0, -7.0, 12.0), Vector::new(0.5, -1.9, 0.8))
}

#[test]
fn each_kind_is_where_rapier_has_it() {
    for shape in every_kind() {
        for pose in [Pose::IDENTITY, askew()] {
            agrees_with_rapier(&shape, pose, shape.compute_local_aabb());
        }
    }
}

#[test]
fn a_shape_with_no_thickness_is_a_floor() {
    let square = [[-2., 0., -2.], [2., 0., -2.], [2., 0., 2.], [-2., 0., 2.]].map(Vector::from);
    let [a, b, c, _] = square;
    let (corners, faces) = Cuboid::new(Vector::splat(2.0)).to_trimesh();
    let cube = ConvexPolyhedron::from_convex_mesh(corners, &faces).unwrap();
    let floors = [
        SharedShape::cuboid(2.0, 0.0, 2.0),
        SharedShape::cuboid(2.0, 1e-8, 2.0),
        SharedShape::cylinder(0.0, 2.0),
        SharedShape::cone(0.0, 2.0),
        SharedShape::cone(1e-8, 2.0),
        SharedShape::convex_hull(&square).unwrap(),
        SharedShape::new(cube.scaled(Vector::new(1.0, 0.0, 1.0)).unwrap()),
        SharedShape::round_cuboid(2.0, 0.0, 2.0, 0.0),
        SharedShape::round_cylinder(0.0, 2.0, 0.0),
        SharedShape::round_triangle(a, b, c, 0.0),
        SharedShape::round_convex_hull(&square, 0.0).unwrap(),
    ];
    for (number, floor) in floors.into_iter().enumerate() {
        let mut game = Game::new(60);
        game.add(ColliderBuilder::new(floor));
        game.spawn([1.3, 1.0, -1.3], 4.0);
        game.play(1.0, Input::default());
        assert_eq!(*game.faults.lock().unwrap(), [], "floor {number}");
        assert!((0.0..0.006).contains(&game.feet().y), "floor {number}: {}", game.feet());
    }
}

#[test]
fn a_half_space_faces_any_way_and_is_walked_far_from_its_origin() {
    let around = Aabb::new(Vector::splat(-3.0), Vector::splat(3.0));
    for normal in [Vector::Y, -Vector::Y, Vector::X, Vector::new(0.48, -0.6, 0.64)] {
        for pose in [Pose::IDENTITY, askew()] {
            agrees_with_rapier(&SharedShape::halfspace(normal), pose, around);
        }
    }
    for start in [0.0, -3000.0] {
        let mut game = Game::new(60);
        let normal = Vector::new(-0.2, 1.0, 0.0).normalize();
        game.add(ColliderBuilder::new(SharedShape::halfspace(normal)));
        game.spawn([start, 0.2 * start + 0.1, start], 4.0);
        game.walk(3.0);
        let (height, gone) = (game.feet().dot(wide(normal)), game.feet().x - start);
        assert!((0.0..0.02).contains(&height) && gone > 11.0, "{height} m up, {gone} m on");
    }
}

#[test]
fn a_character_falls_through_a_hole_in_a_heightfield_and_nowhere_else() {
    for (z, falls) in [(0.5, true), (2.5, false)] {
        let mut field = HeightField::new(Array2::repeat(5, 5, 0.0), Vector::new(8.0, 1.0, 8.0));
        field.set_cell_status(2, 2, Cell::CELL_REMOVED);
        let mut game = Game::new(60);
        game.add(ColliderBuilder::new(SharedShape::new(field)));
        game.spawn([-1.0, 0.0, z], 1.0);
        game.walk(4.0);
        assert_eq!(game.feet().y < -1.0, falls, "{}", game.feet());
    }
}

#[test]
fn voxel_stairs_are_climbed_at_any_speed() {
    let all = (0..32 * 8 * 8).map(|at| IVector::new(at % 32, at / 32 % 8, at / 256 - 4));
    let filled: Vec<_> = all.filter(|at| at.y <= at.x / 2).collect();
    for (speed, rate) in [(0.3, 30), (2.0, 144), (8.0, 60)] {
        let mut game = Game::on_floor(rate, speed);
        game.add(ColliderBuilder::voxels(Vector::splat(0.25), &filled).translation(Vector::X));
        game.walk(6.0 / speed as f32);
        assert!(game.feet().x > 5.0 && (game.feet().y - 2.0).abs() < 0.01, "{}", game.feet());
    }
}

#[test]
fn voxel_water_is_swum_in() {
    let filled: Vec<_> = (0..512).map(|at| IVector::new(at % 8, at / 8 % 8, at / 64 - 4)).collect();
    let mut game = Game::on_floor(60, 4.0);
    let pool = game.add(ColliderBuilder::voxels(Vector::ONE, &filled).translation(Vector::X));
    game.bridge.set_role(&game.physics, pool, Role::Water).unwrap();
    let events = game.walk(2.0);
    assert_eq!(game.characters[0].state.mode(), Mode::Swim);
    let crossings = events
        .iter()
        .filter(|it| matches!(it, Event::SensorEntered { .. } | Event::SensorLeft { .. }));
    assert_eq!(crossings.count(), 1);
}

#[test]
fn a_triangle_mesh_can_have_grips() {
    let (vertices, triangles) = Cuboid::new(Vector::new(1.0, 5.0, 1.0)).to_trimesh();
    let mut game = Game::on_floor(60, 4.0);
    let tower = ColliderBuilder::trimesh(vertices, triangles).unwrap();
    let tower = game.add(tower.translation(Vector::new(1.6, 5.0, 0.0)));
    game.walk(0.5);
    let mut surface = Surface::default();
    surface.grips = true;
    game.bridge.set_surface(&game.physics, tower, surface).unwrap();
    game.play(1.5, Input::toward(DVec3::X).holding(traceur::Button::Climb));
    assert_eq!(game.characters[0].state.mode(), Mode::Grips);
}

#[test]
fn a_soft_body_is_followed_as_it_bends() {
    let mut game = Game::new(60);
    let cloth = SoftBodyBuilder::cloth(Vector::ZERO, Vector::X * 0.5, Vector::Z * 0.5, 5, 5);
    game.physics.insert_soft_body(cloth.pinned_particles([0, 4, 20, 24]));
    let (from, mut warm, mut heights) = (DVec3::new(1.1, 1.0, 0.8), Cache::new(), Vec::new());
    for _ in 0..6 {
        game.step();
        let world = game.bridge.world(&game.physics);
        let hit = warm.space(&world, u32::MAX).ray(from, DVec3::Y * -2.0).unwrap();
        let ray = Ray::new(narrow(from), -Vector::Y);
        let (_, distance) = game.physics.cast_ray(&ray, 2.0, true, QueryFilter::new()).unwrap();
        assert!((hit.point.y - f64::from(1.0 - distance)).abs() < 1e-4);
        heights.push(hit.point.y);
    }
    assert!(heights[5] < heights[0] - 1e-3, "it sags: {heights:?}");
}

/// A game's own shape: a ball, which may keep quiet about being convex.
#[derive(Clone)]
struct Blob {
    ball: Ball,
    is_convex: bool,
}

impl RayCast for Blob {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        most: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        self.ball.cast_local_ray_and_get_normal(ray, most, solid)
    }
}

impl PointQuery for Blob {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        self.ball.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.ball.project_local_point_and_get_feature(point)
    }
}

impl Shape for Blob {
    fn compute_local_aabb(&self) -> Aabb {
        self.ball.local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.ball.local_bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.ball.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        self.ball.radius
    }

    fn ccd_angular_thickness(&self) -> f32 {
        0.0
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        self.is_convex.then_some(&self.ball)
    }
}

fn blob(is_convex: bool) -> SharedShape {
    SharedShape::new(Blob { ball: Ball::new(0.2), is_convex })
}

#[test]
fn a_convex_custom_shape_is_taken() {
    agrees_with_rapier(&blob(true), askew(), blob(true).compute_local_aabb());
}

#[test]
fn a_shape_that_cannot_be_taken_is_reported_once_by_name() {
    let mut game = Game::on_floor(60, 4.0);
    let at = Vector::new(2.0, 1.0, 0.0);
    let custom = game.add(ColliderBuilder::new(blob(false)).translation(at).user_data(77));
    let wall = (Pose::from_translation(Vector::X), SharedShape::cuboid(0.1, 5.0, 5.0));
    let mixed = ColliderBuilder::compound(vec![(Pose::IDENTITY, blob(false)), wall]);
    let mixed = game.add(mixed.translation(at * 2.0));
    let far = game.add(block([-1.0, 1.0, 1.0], [0.0, 50.0, 0.0]));
    game.walk(1.0);
    game.physics.colliders[custom].set_shape(blob(false));
    game.walk(1.0);
    assert!((4.5..4.9).contains(&game.feet().x), "the compound's wall stops it: {}", game.feet());
    assert_eq!(game.faults.lock().unwrap().len(), 2);

    game.bridge.prepare(&game.physics);
    let mut faults = game.faults.lock().unwrap();
    // Those that one gather finds come in the order of Rapier's tree.
    faults.sort_by_key(|it| it.collider.into_raw_parts());
    assert_eq!(faults.iter().map(|it| it.collider).collect::<Vec<_>>(), [custom, mixed, far]);
    assert_eq!(
        faults[0].to_string(),
        "characters pass through the Custom shape of collider (1, 0) (user data 77): \
         a custom shape must be convex and have a support map"
    );
    assert!(faults[2].to_string().contains("`size` is -1"), "{}", faults[2]);
}
