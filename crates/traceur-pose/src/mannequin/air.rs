//! Jumps, falls and spins.

use std::f64::consts::TAU;

use traceur::glam::{DVec3, dvec3};
use traceur::{Capsule, Space};

use super::moment::Moment;
use super::posture::{ANKLE, Posture, arm, pair};
use crate::math::{mix, ramp};

/// The legs start to reach for the ground this long before it comes, in seconds, and have done so by the second.
const BRACING: [f64; 2] = [0.36, 0.17];
/// A spin that is cut short is finished at this many turns a second.
const SPIN_RATE: f64 = 2.5;

/// `leading` is the side whose leg goes in front, and `time` how long the body has been in the air.
pub(super) fn airborne(
    now: &Moment<'_>,
    leading: f64,
    time: f64,
    space: &mut Space<'_>,
) -> Posture {
    let pace = now.pace();
    let leap = ramp(pace.z, 1.0, 5.5);
    let with = |lean: f64, height: f64, legs: [[f64; 3]; 2], arms: [[f64; 3]; 2]| {
        let of = |side: f64, both: [[f64; 3]; 2]| both[usize::from(side != leading)];
        Posture {
            ankles: pair(|side| dvec3(0.11 * side, of(side, legs)[0], of(side, legs)[1])),
            feet: pair(|side| DVec3::X * of(side, legs)[2]),
            wrists: pair(|side| arm(side, of(side, arms)[0], of(side, arms)[1], of(side, arms)[2])),
            splay: 0.12,
            ..Posture::upright(height, lean)
        }
    };
    // Each is on the spot and then at a run. A leg is its ankle's height, lead and pitch, the leading one first.
    let either = |standing: Posture, running: Posture| standing.blended(running, leap);
    let pushing = either(
        with(0.0, 0.96, [[0.13, -0.02, 0.8]; 2], [[1.7, 0.7, 0.25]; 2]),
        with(
            0.15,
            0.95,
            [[0.48, 0.2, 0.3], [0.24, -0.45, 1.1]],
            [[-0.9, 0.8, 0.2], [1.1, 1.2, 0.1]],
        ),
    );
    let tucked = either(
        with(0.25, 0.95, [[0.44, 0.02, 0.45], [0.38, -0.1, 0.6]], [[0.6, 0.9, 0.8]; 2]),
        with(
            0.22,
            0.95,
            [[0.42, 0.42, 0.0], [0.58, -0.48, 1.4]],
            [[-0.7, 0.6, 0.6], [1.2, 0.7, 0.3]],
        ),
    );
    // A long fall has the limbs paddle.
    let (sin, cos) = (TAU * 1.5 * time).sin_cos();
    let flail = ramp(-pace.y, 4.0, 9.0);
    let falling = with(
        0.18,
        0.95,
        [1.0, -1.0].map(|turn| {
            [
                0.24 + 0.09 * flail * turn * sin,
                turn * mix(0.12 + 0.15 * leap, 0.17 * cos, flail),
                0.35,
            ]
        }),
        [1.0, -1.0].map(|turn| {
            [0.35 - 0.4 * flail * turn * cos, 0.6, 1.1 + flail * (0.7 + 0.25 * turn * sin)]
        }),
    );
    // The collider floats a little, so the soles reach below it.
    let floor = ANKLE - 0.015;
    let braced = either(
        with(0.18, 0.89, [[floor, 0.05, 0.0], [floor, -0.05, 0.0]], [[0.5, 0.6, 0.65]; 2]),
        with(
            0.18,
            0.85,
            [[floor, 0.24, 0.0], [0.32, -0.3, 0.9]],
            [[-0.3, 1.0, 0.5], [0.6, 1.1, 0.4]],
        ),
    );
    let mut posture = pushing
        .blended(tucked, ramp(pace.y, 4.2, 1.2))
        .blended(falling, ramp(pace.y, -0.8, -4.0))
        .blended(braced, readiness(now, space));
    let crouch = now.crouch();
    posture.pelvis.y -= 0.62 * crouch;
    posture.chest.x = (posture.chest.x + 1.2 * crouch).min(1.3);
    posture.ankles =
        posture.ankles.map(|ankle| ankle.with_y(floor + (ankle.y - floor) / (1.0 + 3.0 * crouch)));
    posture
}

/// From 0 to 1, as the ground comes near.
fn readiness(now: &Moment<'_>, space: &mut Space<'_>) -> f64 {
    /// A fall gains about this much speed while the legs reach, in m/s.
    const GAIN: f64 = 1.8;
    let (radius, up) = (0.5 * now.subject.body().radius, now.up());
    let way = (now.velocity() - up * GAIN) * BRACING[0];
    let hit = space.sweep(Capsule::sphere(now.subject.state.position() + up * radius, radius), way);
    let ground = hit.filter(|hit| hit.normal.dot(up) > 0.5);
    ground.map_or(0.0, |hit| ramp(hit.fraction * BRACING[0], BRACING[0], BRACING[1]))
}

/// Arms in and one knee up, as a skater has them.
pub(super) fn spinning() -> Posture {
    Posture {
        ankles: [dvec3(-0.05, 0.14, 0.0), dvec3(0.08, 0.42, -0.06)],
        feet: [DVec3::X * 0.8; 2],
        wrists: pair(|side| dvec3(-0.2 * side, -0.22, 0.32)),
        ..Posture::upright(0.95, 0.03)
    }
}

/// How far through one whole turn the figure is, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spin(f64);

impl Spin {
    /// Gives the angle to add to the facing. `duration` is that of a spin which is under way.
    pub(crate) fn advance(&mut self, duration: Option<f64>, dt: f64) -> f64 {
        match duration {
            Some(duration) => self.0 = (self.0 + dt / duration.max(1.0 / SPIN_RATE)).min(1.0),
            None if self.0 > 0.0 && self.0 < 1.0 => self.0 = (self.0 + SPIN_RATE * dt).min(1.0),
            None => self.0 = 0.0,
        }
        TAU * ramp(self.0, 0.0, 1.0)
    }
}
