//! Where a body is, and how it got there.

use godot::prelude::*;
use traceur::glam::DMat3;
use traceur::{Pose, Track};

use crate::convert::{matrix, same_stretch, split, to_godot, to_traceur};

pub struct Placement {
    /// Its pose, unless its transform cannot be used.
    pub pose: Result<Pose, String>,
    /// Where the coming tick takes it to have come from, if it has moved.
    pub from: Option<Pose>,
    pub stretch: DMat3,
    /// Its way as the characters that tick by themselves have seen it.
    pub track: Option<Track>,
    /// The last tick on which a change of place is a jump, whatever its size.
    pub jumps_until: u64,
    /// The last tick on which its node may still be where it was before a shift, and that shift.
    lag: (u64, Vector3),
    seen: Option<Transform3D>,
}

impl Placement {
    pub fn new() -> Self {
        Self {
            pose: Err(String::new()),
            from: None,
            stretch: DMat3::IDENTITY,
            track: None,
            jumps_until: 0,
            lag: (0, Vector3::ZERO),
            seen: None,
        }
    }

    /// Takes in its transform. Gives `None` if that is as it was, and otherwise whether its shapes are stretched anew.
    pub fn read(&mut self, mut transform: Transform3D, tick: u64) -> Option<bool> {
        // With `sync_to_physics`, a node that is moved goes back to its place of the last step.
        if let Some(last) = self.seen.filter(|_| tick <= self.lag.0) {
            let (read, shifted) = (transform.origin, transform.origin - self.lag.1);
            if shifted.distance_to(last.origin) < read.distance_to(last.origin) {
                transform.origin = shifted;
            }
        }
        if self.seen.replace(transform) == Some(transform) {
            return None;
        }
        let (parts, mut is_stretched) =
            (split(matrix(transform.basis), to_traceur(transform.origin)), false);
        self.from = None;
        self.pose = parts.map(|(pose, stretch)| {
            is_stretched = !same_stretch(&self.stretch, &stretch);
            if is_stretched {
                self.stretch = stretch;
            }
            pose
        });
        Some(is_stretched)
    }

    /// The transform that its node has at a pose.
    pub fn transform_at(&self, pose: Pose) -> Transform3D {
        let axes = DMat3::from_quat(pose.rotation) * self.stretch;
        let [x, y, z, origin] =
            [axes.x_axis, axes.y_axis, axes.z_axis, pose.position].map(to_godot);
        Transform3D::from_cols(x, y, z, origin)
    }

    /// Takes it to be where the host has put it, which its node gives as `transform`.
    pub fn put(&mut self, [from, pose]: [Pose; 2], transform: Transform3D) {
        (self.pose, self.from, self.seen) = (Ok(pose), Some(from), Some(transform));
        self.track.iter_mut().for_each(|track| track.put(pose));
    }

    /// Follows the host's shift of the origin. A node that `lags` gets there a tick late.
    pub fn shift_origin(&mut self, by: Vector3, tick: u64, lags: bool) {
        let shifted = |pose: Pose| Pose { position: pose.position - to_traceur(by), ..pose };
        self.seen.iter_mut().for_each(|transform| transform.origin -= by);
        self.pose.iter_mut().chain(&mut self.from).for_each(|pose| *pose = shifted(*pose));
        self.track.iter_mut().for_each(|track| track.put(shifted(track.pose())));
        if lags {
            self.lag = (tick + 1, if self.lag.0 > tick { self.lag.1 + by } else { by });
        }
    }
}
