//! Keeps one copy of a mesh for the instances that differ only in where they are and how they are turned.

use std::collections::HashMap;

use glam::{DAffine3, DMat3, DQuat};
use traceur::Pose;

use crate::error::Result;
use crate::limits::{BODY_TRIANGLES, TRIANGLES};
use crate::model::check_count;

/// Two scales are the same if they agree in so many bits: to 15 µm in a metre. A file's `f32`
/// rotations blur the last few of 24.
const SAME_BITS: u32 = 16;

/// Whether so many copies of a mesh take more memory than a body for each does.
pub(super) fn pays(triangles: usize, copies: usize) -> bool {
    triangles * copies > triangles + BODY_TRIANGLES * copies
}

/// The triangles that a model will keep in memory.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn keep(&mut self, triangles: usize) -> Result<()> {
        self.0 += triangles;
        check_count(self.0, TRIANGLES, "triangles")
            .map_err(|error| error.within("with each mesh counted once for each of its scales"))
    }

    pub(super) fn share(&mut self, triangles: usize, copies: usize) -> Result<()> {
        self.keep(triangles + BODY_TRIANGLES * copies)
    }
}

/// Each scale, mirroring and shear that the transforms have, with the poses that follow it.
pub(super) fn by_stretch(transforms: &[DAffine3]) -> Vec<(DMat3, Vec<Pose>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for transform in transforms {
        let turn = turn_of(&transform.matrix3).unwrap_or(DMat3::IDENTITY);
        let stretch = turn.transpose() * transform.matrix3;
        let place = *places.entry(key(&stretch)).or_insert_with(|| {
            groups.push((stretch, Vec::new()));
            groups.len() - 1
        });
        let rotation = DQuat::from_mat3(&turn).normalize();
        groups[place].1.push(Pose { position: transform.translation, rotation });
    }
    groups
}

fn turn_of(matrix: &DMat3) -> Option<DMat3> {
    let x = matrix.x_axis.try_normalize()?;
    let z = x.cross(matrix.y_axis).try_normalize()?;
    Some(DMat3::from_cols(x, z.cross(x), z))
}

fn key(stretch: &DMat3) -> (u32, [i32; 9]) {
    let parts = stretch.to_cols_array();
    let size = parts.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
    let dropped = f32::MANTISSA_DIGITS - 1 - SAME_BITS;
    let rounded = ((size as f32).to_bits() + (1 << (dropped - 1))) >> dropped;
    (rounded, parts.map(|part| (part / size * f64::from(1 << SAME_BITS)).round() as i32))
}
