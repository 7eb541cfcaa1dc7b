//! A curve fixed to its obstacle, as a vault or mantle remembers it.

use glam::{DQuat, DVec3};
use traceur_kernel::{Motor, Pose, Traversal, memory};

use super::curve::Curve;
use super::version_1;

pub(super) const TRAVERSALS: [Traversal; 3] =
    [Traversal::Vault, Traversal::Climb1m, Traversal::Climb2m];

memory! {
    /// How far the player has got with backing out of a mantle.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(super) enum Retreat {
        /// A direction that led away from the start, as round a pillar, does not count.
        Unarmed,
        Armed,
        Begun,
    }
}

memory! {
    /// A move's memory.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(super) struct Path {
        /// Where the centre of the body's round bottom starts, in the obstacle's own space.
        origin: DVec3,
        /// The rotation from the curve's space, where X is ahead and Y up, to the obstacle's.
        turn: [i16; 4],
        measures: [f32; 13],
        /// As shares of the duration.
        times: [u16; 6],
        /// How far ahead of the start the lip is, how far above, and the obstacle's height.
        pub lip: [f32; 3],
        /// Whether the body ends crouched, and not as tall as it began.
        pub ducks: bool,
        traversal: u8,
        pub retreat: Retreat,
        /// Zero in what the first release saved.
        layout: u8,
    }
}

/// Where a path is in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// Where the feet start.
    pub origin: DVec3,
    pub way: DVec3,
    pub up: DVec3,
}

impl Frame {
    pub(super) fn vector(&self, ahead: f64, above: f64) -> DVec3 {
        self.way * ahead + self.up * above
    }

    pub(super) fn point(&self, ahead: f64, above: f64) -> DVec3 {
        self.origin + self.vector(ahead, above)
    }
}

impl Path {
    /// `pose` is the obstacle's.
    pub(super) fn new(
        motor: &Motor<'_>,
        (pose, frame): (&Pose, &Frame),
        curve: &Curve,
        traversal: Traversal,
        lip: [f64; 3],
    ) -> Self {
        let [way, up] = [frame.way, frame.up].map(|axis| pose.direction_to_local(axis));
        let turn = DQuat::from_rotation_axes(way, up, way.cross(up));
        let mut path = Self {
            origin: pose.to_local(frame.origin + motor.up() * motor.tuning().body.radius),
            turn: turn.to_array().map(|part| (part * f64::from(i16::MAX)).round() as i16),
            measures: [0.0; 13],
            times: [0; 6],
            lip: lip.map(|value| value as f32),
            ducks: curve.statures[2] < curve.statures[0],
            traversal: TRAVERSALS.iter().position(|&known| known == traversal).unwrap_or(0) as u8,
            retreat: Retreat::Unarmed,
            layout: 1,
        };
        path.bend(*curve);
        path
    }

    /// The path of the move under way, over an obstacle that is at `pose`.
    pub(super) fn recall(motor: &Motor<'_>, pose: &Pose) -> Self {
        let path: Self = motor.memory();
        if path.layout == 0 { version_1::convert(motor, pose, &path) } else { path }
    }

    /// Replaces its curve.
    pub(super) fn bend(&mut self, mut curve: Curve) {
        let duration = curve.duration;
        let (measures, times) = parts(&mut curve);
        // Adding zero drops the sign of one, on which `min` and `max` differ between platforms.
        self.measures = measures.map(|value| *value as f32 + 0.0);
        self.times = times.map(|time| (*time / duration * f64::from(u16::MAX)).round() as u16);
    }

    /// `crouched` is the height of a crouch.
    pub(super) fn curve(&self, crouched: f64) -> Curve {
        let (mut curve, duration) = (Curve::default(), f64::from(self.measures[0]));
        let (measures, times) = parts(&mut curve);
        measures.into_iter().zip(self.measures).for_each(|(value, kept)| *value = kept.into());
        for (time, share) in times.into_iter().zip(self.times) {
            *time = f64::from(share) / f64::from(u16::MAX) * duration;
        }
        curve.statures[2] = if self.ducks { crouched } else { curve.statures[0] };
        curve
    }

    /// `bottom` leads from the body's feet to the centre of its round bottom, which keeps its gap
    /// however the obstacle tilts.
    pub(super) fn frame(&self, pose: &Pose, bottom: DVec3) -> Frame {
        let turn = pose.rotation * DQuat::from_array(self.turn.map(f64::from)).normalize();
        let origin = pose.to_world(self.origin) - bottom;
        Frame { origin, way: turn * DVec3::X, up: turn * DVec3::Y }
    }

    pub(super) fn traversal(&self) -> Traversal {
        TRAVERSALS[usize::from(self.traversal).min(2)]
    }
}

/// What is kept of a curve, in order: its measures, from the duration on, and its times.
fn parts(it: &mut Curve) -> ([&mut f64; 13], [&mut f64; 6]) {
    let Curve { duration, entry, gate, gate_speed, arrives, passes, end, exit, .. } = it;
    let Curve { rise, kick, waits, top, lifted, risen, sinks, end_height, end_rise, .. } = it;
    let [first, over, _] = &mut it.statures;
    (
        [
            duration, entry, gate, gate_speed, end, exit, rise, kick, top, end_height, end_rise,
            first, over,
        ],
        [arrives, passes, waits, lifted, risen, sinks],
    )
}
