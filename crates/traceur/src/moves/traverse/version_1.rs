//! Reading a vault or mantle that the first release saved, whose path was a chain of 20 legs.

use glam::{DVec3, Vec3};
use traceur_kernel::{Memory, Motor, Pose, memory};

use super::curve::{Curve, time_to_rest};
use super::path::{Frame, Path, TRAVERSALS};
use super::timing::EFFORT;

const LEGS: f64 = 20.0;

memory! {
    /// Its vectors are in the obstacle's own space.
    struct Stored {
        origin: DVec3,
        duration: f64,
        forward: Vec3,
        up: Vec3,
        exit: Vec3,
        shape: [f32; 6],
        /// A vault; a mantle that closes in as it rises; one that closes in first; one that rises first.
        style: u16,
        traversal: u16,
        lip: [f32; 3],
    }
}

/// A path that keeps near the stored one, and ends where it did.
pub(super) fn convert(motor: &Motor<'_>, pose: &Pose, memory: &Path) -> Path {
    let mut bytes = [0; Path::SIZE];
    memory.write(&mut bytes);
    let stored = Stored::read(&bytes[..Stored::SIZE]);
    let [way, up] = [stored.forward, stored.up].map(|axis| pose.rotation * axis.as_dvec3());
    let frame = Frame { origin: pose.to_world(stored.origin), way, up };
    let [gate, top, far, arc, end, end_height] = stored.shape.map(f64::from);
    let (duration, leg, statures) = (stored.duration, stored.duration / LEGS, [motor.height(); 3]);
    let mut curve = Curve { duration, gate, top, end, end_height, statures, ..Curve::default() };
    if stored.style == 0 {
        curve.lifted = (LEGS * gate / end).round().clamp(5.0, 9.0) * leg;
        (curve.arrives, curve.passes) = (curve.lifted, curve.lifted);
        (curve.entry, curve.gate_speed) = (gate / curve.lifted, gate / curve.lifted);
        (curve.top, curve.kick) = (top + 0.75 * arc, 2.0 * top / curve.lifted);
        curve.sinks = ((LEGS * far / end).round().min(15.0) * leg).max(curve.lifted + 2.0 * leg);
    } else {
        let legs = match stored.style {
            2 => [4.0, 4.0, 13.0],
            3 => [12.0, 0.0, 12.0],
            _ => [5.0, 0.0, 13.0],
        };
        [curve.arrives, curve.waits, curve.lifted] = legs.map(|legs| legs * leg);
        curve.entry = if stored.style == 3 { 0.0 } else { 2.0 * gate / curve.arrives };
        (curve.passes, curve.sinks) = (12.0 * leg, 19.0 * leg);
    }
    (curve.rise, curve.risen) = (curve.kick, curve.lifted);
    if motor.elapsed() > curve.passes {
        (curve.arrives, curve.passes) = (motor.elapsed(), motor.elapsed());
        curve.gate = (motor.position() - frame.origin).dot(way);
        curve.gate_speed = motor.velocity().dot(way);
    }
    // Those paths came down harder than a body is steered now.
    let duration = duration.max(curve.sinks + time_to_rest(curve.top - end_height, 0.0, EFFORT));
    curve.duration = duration;
    // No faster than the rest of the way allows without turning back.
    let most = 2.0 * (end - curve.gate) / (duration - curve.passes) - curve.gate_speed;
    curve.exit = f64::from(stored.exit.dot(stored.forward)).min(most).max(0.0);
    let traversal = TRAVERSALS[usize::from(stored.traversal).min(2)];
    Path::new(motor, (pose, &frame), &curve, traversal, stored.lip.map(f64::from))
}
