//! Quake III's curved surfaces, as triangles.

use glam::DVec3;

use crate::Mesh;

/// The straight pieces that stand for one curve. On a quarter pipe of 4 m radius they stray by about 2 cm.
const PIECES: usize = 8;

/// A grid of quadratic Bézier surfaces that share their edges.
pub(super) struct Patch {
    /// The index of its entity.
    pub entity: usize,
    /// In lower case.
    pub texture: String,
    /// Odd, as the number of rows is.
    pub columns: usize,
    pub points: Vec<DVec3>,
}

impl Patch {
    /// The pieces along its rows and its columns.
    fn pieces(&self) -> [usize; 2] {
        [self.points.len() / self.columns, self.columns].map(|side| side / 2 * PIECES)
    }

    pub(super) fn triangles(&self) -> usize {
        2 * self.pieces().iter().product::<usize>()
    }

    pub(super) fn append_to(&self, mesh: &mut Mesh) {
        let ([rows, columns], first) = (self.pieces(), mesh.vertices.len());
        for row in 0..=rows {
            let at = |column| {
                curve(row, rows, |it| {
                    curve(column, columns, |at| self.points[it * self.columns + at])
                })
            };
            mesh.vertices.extend((0..=columns).map(at));
        }
        for corner in
            (0..rows).flat_map(|row| (0..columns).map(move |it| first + row * (columns + 1) + it))
        {
            let [a, b, c, d] = [0, 1, columns + 1, columns + 2].map(|step| (corner + step) as u32);
            mesh.triangles.extend([[a, c, b], [b, c, d]]);
        }
    }
}

/// The point after so many of a chain's pieces.
fn curve(step: usize, steps: usize, control: impl Fn(usize) -> DVec3) -> DVec3 {
    let number = step.min(steps - 1) / PIECES;
    let share = (step - number * PIECES) as f64 / PIECES as f64;
    let [a, b, c] = [0, 1, 2].map(|at| control(2 * number + at));
    a.lerp(b, share).lerp(b.lerp(c, share), share)
}
