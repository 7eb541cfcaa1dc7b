//! The array of numbers that the page reads.

use traceur::Pose;
use traceur::glam::DVec3;

#[derive(Default)]
pub(crate) struct Numbers(pub Vec<f32>);

impl Numbers {
    pub(crate) fn number(&mut self, value: impl Into<f64>) {
        self.0.push(value.into() as f32);
    }

    pub(crate) fn points(&mut self, points: impl IntoIterator<Item = DVec3>) {
        self.0.extend(points.into_iter().flat_map(|point| point.as_vec3().to_array()));
    }

    pub(crate) fn pose(&mut self, pose: Pose) {
        self.points([pose.position]);
        self.0.extend(pose.rotation.as_quat().to_array());
    }

    /// How many items there are, and then each.
    pub(crate) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let count = self.0.len();
        self.0.push(0.0);
        for item in items {
            write(self, item);
            self.0[count] += 1.0;
        }
    }
}
