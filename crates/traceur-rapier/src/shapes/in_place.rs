//! Large shapes, of which each gather reads only the part that it needs.

use rapier3d::geometry::Aabb;
use rapier3d::math::{IVector, Vector};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::BvhNode;
use rapier3d::parry::shape::{self, AxisMask, HeightField, TypedShape, VoxelData, Voxels};
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Gather, Pose, Role, Shape};

use crate::convert::{narrow_bounds, touches, wide};

/// A voxel's index holds this many bits of each coordinate: it is unique among 512 a side.
const COORDINATE_BITS: u32 = 9;

/// Where a shape is handed over to, and as what.
pub(super) struct Target<'a, 'g> {
    pub near: &'a mut Gather<'g>,
    pub id: BodyId,
    pub body: &'a Body,
    pub part: u32,
    /// Where the shape is in the body's space.
    pub offset: Pose,
}

impl Target<'_, '_> {
    fn add(&mut self, triangles: impl Iterator<Item = (u32, [DVec3; 3])>) {
        let offset = Some(self.offset).filter(|&offset| offset != Pose::IDENTITY);
        let placed = |at: DVec3| offset.map_or(at, |offset| offset.to_world(at)).to_array();
        let triangles = triangles.map(|(index, corners)| (index, corners.map(placed)));
        self.near.add_triangles(self.id, self.body, self.part, triangles);
    }
}

pub(super) fn hand_over(to: &mut Target<'_, '_>, source: &dyn shape::Shape) {
    let bounds = narrow_bounds(&to.near.local_bounds(&to.body.pose.then(&to.offset)));
    let is_near = |node: &BvhNode| touches(node, &bounds);
    match source.as_typed_shape() {
        TypedShape::TriMesh(mesh) => to.add(mesh.bvh().leaves(is_near).map(|index| {
            (index, mesh.indices()[index as usize].map(|at| wide(mesh.vertices()[at as usize])))
        })),
        TypedShape::Polyline(line) => to.add(line.bvh().leaves(is_near).map(|index| {
            let segment = line.segment(index);
            (index, [segment.a, segment.b, segment.b].map(wide))
        })),
        TypedShape::HeightField(field) => to.add(cells(field, &bounds)),
        TypedShape::Voxels(voxels) if to.body.role == Role::Solid => {
            let size = wide(voxels.voxel_size());
            to.add(voxels_near(voxels, &bounds).flat_map(|voxel| open_faces(voxel, size)));
        }
        TypedShape::Voxels(voxels) => add_volume(to, voxels, &bounds),
        _ => {}
    }
}

/// Rapier's own triangles, so with its holes and its choice of diagonals.
fn cells<'a>(
    field: &'a HeightField,
    bounds: &'a Aabb,
) -> impl Iterator<Item = (u32, [DVec3; 3])> + 'a {
    let (rows, columns) = field.num_cells_ij();
    let [first, last] = [bounds.mins, bounds.maxs].map(|at| field.unclamped_cell_at_point(at));
    // A cell to spare for rounding. A negative scale swaps the ends.
    let span = |a: isize, b: isize, count: usize| {
        let within = |cell: isize| cell.clamp(0, count as isize) as usize;
        within(a.min(b).saturating_sub(1))..within(a.max(b).saturating_add(2))
    };
    span(first.1, last.1, columns).flat_map(move |column| {
        span(first.0, last.0, rows).flat_map(move |row| {
            let (left, right) = field.triangles_at(row, column);
            (2 * (column * rows + row) as u32..).zip([left, right]).filter_map(|(index, half)| {
                let half = half.filter(|half| half.local_aabb().intersects(bounds))?;
                Some((index, [half.a, half.b, half.c].map(wide)))
            })
        })
    })
}

fn voxels_near<'a>(voxels: &'a Voxels, bounds: &Aabb) -> impl Iterator<Item = VoxelData> + 'a {
    /// The share of a voxel by which the bounds are widened, for the rounding of a far one's place.
    const SPARE: f32 = 0.01;
    let spare: Vector = voxels.voxel_size() * SPARE;
    let bounds = Aabb::new(bounds.mins - spare, bounds.maxs + spare);
    let [first, beyond] = voxels.voxel_range_intersecting_local_aabb(&bounds);
    voxels.voxels_in_range(first, beyond)
}

fn index_of(at: IVector) -> u32 {
    let low_bits = at.to_array().map(|at| at as u32 % (1 << COORDINATE_BITS));
    low_bits.into_iter().fold(0, |index, bits| index << COORDINATE_BITS | bits)
}

fn corner_of(voxel: &VoxelData) -> DVec3 {
    DVec3::from_array(voxel.grid_coords.to_array().map(f64::from))
}

/// Two triangles for each face that has no voxel beyond it.
fn open_faces(voxel: VoxelData, size: DVec3) -> impl Iterator<Item = (u32, [DVec3; 3])> {
    const FACES: [AxisMask; 6] = [
        AxisMask::X_NEG,
        AxisMask::X_POS,
        AxisMask::Y_NEG,
        AxisMask::Y_POS,
        AxisMask::Z_NEG,
        AxisMask::Z_POS,
    ];
    (0..6).filter(move |&face| voxel.state.free_faces().contains(FACES[face])).flat_map(
        move |face| {
            let [out, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(face / 2 + turn) % 3]);
            let first = corner_of(&voxel) + out * (face % 2) as f64;
            let [a, b, c, d] = [first, first + u, first + u + v, first + v].map(|at| at * size);
            let index = 12 * index_of(voxel.grid_coords) + 2 * face as u32;
            [(index, [a, b, c]), (index + 1, [a, c, d])]
        },
    )
}

/// A sensor or water needs an inside, so each voxel is a box.
fn add_volume(to: &mut Target<'_, '_>, voxels: &Voxels, bounds: &Aabb) {
    let size = wide(voxels.voxel_size());
    // This also hands the body over when it has passed through and left no voxel here.
    to.add(std::iter::empty());
    let Ok(cube) = Shape::cuboid(size) else { return };
    for voxel in voxels_near(voxels, bounds) {
        let offset = to.offset.then(&Pose::at((corner_of(&voxel) + 0.5) * size));
        let part = to.part.rotate_left(3 * COORDINATE_BITS) ^ index_of(voxel.grid_coords);
        to.near.add_part(to.id, to.body, part, &offset, &cube);
    }
}
