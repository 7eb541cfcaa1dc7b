//! Where the hands go in a move.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Activity, Hit, Mode, Space, Target};

use crate::Subject;
use crate::math::smoothstep;

/// In body heights: from the middle to each hand, and how far a probe starts from the surface.
pub(crate) const SPREAD: f64 = 0.11;
pub(crate) const PROBE: f64 = 0.12;
/// How far in from an edge a hand lies when it hangs and when it vaults, in metres.
pub(crate) const INSETS: [f64; 2] = [0.02, 0.06];
/// In body heights: how far ahead a lip is when a hand starts for it and when it has let go, and the
/// distance over which it does each.
const PLANTED: [f64; 2] = [0.7, -0.25];
const PLANTING: f64 = 0.15;
/// The distance between rungs, counted from the ladder's origin, in metres.
pub(crate) const RUNG: f64 = 0.3;
/// The share of a hand-over-hand cycle that a hand holds still.
const HOLDING: f64 = 0.6;

/// Where a hand should be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hand {
    /// The point held.
    pub position: DVec3,
    /// The unit direction out of what is held; on a rope or under a bar, away from the pivot.
    pub normal: DVec3,
    /// The unit direction from the wrist to the knuckles, square to the normal. The palm faces against the normal.
    pub fingers: DVec3,
    /// How much to follow it rather than the animation, from 0 to 1.
    pub weight: f64,
    /// Whether a mannequin's hand has got there, and is fixed to it.
    pub holds: bool,
}

/// The left and right hand's targets in the move under way, from
/// [`Controller::activity`](traceur::Controller::activity). A hand with nothing to hold has none.
pub fn hands<'a>(
    subject: impl Into<Subject<'a>>,
    activity: &Activity,
    space: &mut Space<'_>,
) -> [Option<Hand>; 2] {
    let subject = subject.into();
    [-1.0, 1.0].map(|side| hand(subject, activity, activity.target?, side, space))
}

fn hand(
    subject: Subject<'_>,
    activity: &Activity,
    target: Target,
    side: f64,
    space: &mut Space<'_>,
) -> Option<Hand> {
    let (state, Target { point, normal, .. }) = (subject.state, target);
    let (up, size) = (state.up(), subject.controller.tuning().body.height);
    let held = state.rope().or(state.base()).and_then(|id| space.body(id));
    let pose = held.map(|body| body.pose).unwrap_or_default();
    let right = up.cross(normal).normalize_or(subject.right());
    let (aside, probe) = (side * SPREAD * size, PROBE * size);
    let on = |position, normal| {
        Some(Hand {
            position,
            normal,
            fingers: fingers(normal, subject),
            weight: 1.0,
            holds: false,
        })
    };
    let stepped = |axis: DVec3, span: f64| {
        axis * hand_over_hand((point - pose.position).dot(axis), span, side)
    };
    match state.mode() {
        Mode::Hang => {
            let shift = right * aside + stepped(right, 1.5 * probe);
            on(
                on_edge(target, shift, up, probe, INSETS[0], space).map_or(point, |top| top.point),
                up,
            )
        }
        Mode::Vault | Mode::Mantle => {
            let phase = activity.time / activity.duration?;
            // By where the lip is, since a run may come from afar and go on long after.
            let ahead = (state.position() - point).dot(normal) / size;
            let [near, past] = PLANTED.map(|edge| (edge - ahead) / PLANTING);
            let weight = smoothstep(phase / 0.1)
                * smoothstep((1.0 - phase) / 0.15)
                * smoothstep(near)
                * smoothstep(-past);
            let position = on_edge(target, right * aside, up, probe, INSETS[1], space)
                .map_or(point, |top| top.point);
            (weight > 0.0).then_some(Hand {
                position,
                normal: up,
                fingers: fingers(up, subject),
                weight,
                holds: false,
            })
        }
        Mode::Climb => {
            let wanted = point + right * aside + stepped(normal.cross(right), 2.0 * RUNG);
            let wall = space.ray(wanted + normal * probe, normal * (-2.0 * probe));
            wall.map_or(on(point, normal), |wall| on(wall.point, wall.normal))
        }
        Mode::Grips => on(point + right * (0.25 * aside), normal),
        Mode::Ladder => {
            let slides = activity.clip == "ladder_slide";
            let step =
                if slides { DVec3::ZERO } else { stepped(pose.rotation * DVec3::Y, 2.0 * RUNG) };
            on(point + right * (0.7 * aside) + step, normal)
        }
        Mode::Swing if activity.clip == "bar" => {
            let axis = pose.rotation * DVec3::Y;
            on(point + axis * (aside * axis.dot(subject.right()).signum()), normal)
        }
        Mode::Swing => on(point - normal * (0.25 * probe * (1.0 + side)), normal),
        Mode::WallRun if activity.side == side => {
            let wanted = point + up * (0.25 * size) + flatten(subject.facing, normal) * probe;
            let wall = space.ray(wanted + normal * probe, normal * (-2.0 * probe))?;
            on(wall.point, wall.normal)
        }
        _ => None,
    }
}

/// From a body's place along a line to a hand's, which holds still and then reaches a `span` on.
pub(crate) fn hand_over_hand(place: f64, span: f64, side: f64) -> f64 {
    let cycles = place / span + 0.25 * (1.0 + side);
    let reaching = (cycles - cycles.floor() - 0.5 * HOLDING) / (1.0 - HOLDING);
    (cycles.floor() + smoothstep(reaching) - cycles) * span
}

/// The top of the real edge, just in from its lip, as much of `shift` from the target as there is one.
pub(crate) fn on_edge(
    Target { point, normal, .. }: Target,
    shift: DVec3,
    up: DVec3,
    probe: f64,
    inset: f64,
    space: &mut Space<'_>,
) -> Option<Hit> {
    [1.0, 0.5, 0.0].into_iter().find_map(|share| {
        let near = point + shift * share;
        let face = space.ray(near + normal * probe - up * inset, normal * (-2.0 * probe));
        let lip = face.map_or(near, |face| face.point);
        space.ray(lip - normal * inset + up * probe, up * (-2.0 * probe))
    })
}

/// Fingers point forward on a top, and up on a wall.
pub(crate) fn fingers(normal: DVec3, subject: Subject<'_>) -> DVec3 {
    flatten(subject.state.up() + subject.facing, normal)
        .normalize_or(normal.any_orthonormal_vector())
}
