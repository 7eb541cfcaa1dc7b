//! Cuts polygons, convex or not, into triangles.

use glam::DVec3;

use super::Mesh;

/// Adds the triangles of a polygon with three corners or more.
pub(crate) fn triangulate(mesh: &mut Mesh, polygon: &[u32]) {
    if let &[a, b, c] = polygon {
        return mesh.triangles.push([a, b, c]);
    }
    let origin = mesh.vertices[polygon[0] as usize];
    let corner = |&index: &u32| mesh.vertices[index as usize] - origin;
    let corners: Vec<DVec3> = polygon.iter().map(corner).collect();
    let areas = || corners[1..].windows(2).map(|edge| edge[0].cross(edge[1]));
    let normal = areas().sum::<DVec3>().normalize_or_zero();

    // A fan is right whenever none of its triangles folds back, and it keeps every corner.
    if normal == DVec3::ZERO || areas().all(|area| area.dot(normal) >= 0.0) {
        let fan = polygon[1..].windows(2);
        return (mesh.triangles).extend(fan.map(|edge| [polygon[0], edge[0], edge[1]]));
    }
    let (u, v) = normal.any_orthonormal_pair();
    let outline = corners.iter().map(|p| [p.dot(u), p.dot(v)]);
    let mut cut: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline, &[], &mut cut);
    let triangles = cut.as_chunks::<3>().0.iter();
    (mesh.triangles).extend(triangles.map(|triangle| triangle.map(|i| polygon[i as usize])));
}
