//! What the hands and the feet hold in each move, and when they move on.

use std::mem::discriminant;

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Mode, Space, Target};

use super::grasp::{Grasp, Hold, Stage};
use super::moment::Moment;
use super::moves::lip_from;
use crate::hands::{INSETS, PROBE, RUNG, fingers, hand_over_hand, on_edge};
use crate::stride::Stride;

/// How long a limb takes to its first hold, and the least and the most from one to the next, in seconds.
const FIRST: f64 = 0.12;
const STEPS: [f64; 2] = [0.11, 0.3];
/// How long before it is due a foot that runs on a wall makes for its hold, in seconds.
const RUN_UP: f64 = 0.11;

/// How far apart two hands or two feet stay across the body, in metres.
const APART: f64 = 0.11;

/// What a hold is looked for on.
#[derive(Clone, Copy)]
pub(super) enum Surface {
    /// The top of an edge, so far in from its lip.
    Edge(Target, f64),
    /// A wall that has this normal.
    Wall(DVec3),
    /// The nearest rung of the ladder that is held.
    Rungs(DVec3),
    /// The bar that is held.
    Bar(DVec3),
    /// Just this.
    Given(Hold),
}

/// What a move asks of one limb.
#[derive(Clone, Copy)]
pub(super) struct Task {
    surface: Surface,
    /// Where it is best placed now.
    home: DVec3,
    /// How far from there it may be left before it moves on. It is put down as far ahead.
    range: f64,
    /// When its first hold is due, in seconds, and how far ahead of its home that is.
    first: Option<(f64, DVec3)>,
}

impl Task {
    fn new(surface: Surface, home: DVec3, range: f64) -> Self {
        Self { surface, home, range, first: None }
    }

    /// One hold, which is kept for as long as it is in reach.
    fn once(surface: Surface, home: DVec3, seconds: f64, lead: DVec3) -> Self {
        Self { surface, home, range: f64::INFINITY, first: Some((seconds, lead)) }
    }

    fn find(&self, near: DVec3, now: &Moment<'_>, space: &mut Space<'_>) -> Option<Hold> {
        let (state, up) = (now.subject.state, now.up());
        let (held, probe) = (state.rope().or(state.base()), PROBE * now.subject.body().height);
        let pose = held.and_then(|id| space.body(id)).map(|body| body.pose).unwrap_or_default();
        let (point, normal, body) = match self.surface {
            Surface::Given(hold) => return Some(hold),
            Surface::Edge(lip, inset) => {
                let along = up.cross(lip.normal).normalize_or_zero();
                let top = {
                    let shift = along * (near - lip.point).dot(along);
                    // A rail is not as deep as a hand would like.
                    [inset, INSETS[0]].into_iter().find_map(|inset| {
                        on_edge(lip, shift, up, probe, inset, space)
                            .filter(|top| top.normal.dot(up) > 0.5)
                    })?
                };
                (top.point, top.normal, Some(top.body))
            }
            Surface::Wall(normal) => {
                let hit = space.ray(near + normal * probe, normal * (-2.5 * probe))?;
                (hit.point, hit.normal, Some(hit.body))
            }
            Surface::Rungs(normal) => {
                let (rails, height) = (pose.rotation * DVec3::Y, pose.to_local(near).y);
                let rung = near + rails * ((height / RUNG).round() * RUNG - height);
                // Past the ladder's end there is none.
                let top = now.target().map_or(0.0, |it| (it.point - state.position()).dot(up));
                let is_past =
                    top < 0.79 * now.subject.height() && (rung - state.position()).dot(up) > top;
                (
                    if is_past {
                        rung - rails
                            * RUNG
                            * (((rung - state.position()).dot(up) - top) / RUNG).ceil()
                    } else {
                        rung
                    },
                    normal,
                    held,
                )
            }
            Surface::Bar(normal) => (pose.to_world(DVec3::Y * pose.to_local(near).y), normal, held),
        };
        Some(Hold { point, normal, fingers: fingers(normal, now.subject), body })
    }
}

pub(super) fn for_hands(now: &Moment<'_>) -> [Option<Task>; 2] {
    let (state, up, arm) = (now.subject.state, now.up(), now.arm());
    let given = |point: DVec3, normal: DVec3, body| {
        Surface::Given(Hold { point, normal, fingers: fingers(normal, now.subject), body })
    };
    let in_move = |side: f64| {
        let (activity, target @ Target { point, normal, .. }) = now.activity.zip(now.target())?;
        let along = up.cross(normal).normalize_or(now.axes.x_axis);
        let aside = side * 0.6 * now.build.shoulder_width;
        // Not where the collider's hands are, but where the figure's arms work best.
        let shoulders = point
            + flatten(up, normal)
                * ((0.95 * now.scale + now.build.trunk + 0.1 * arm) - target.height);
        Some(match now.mode() {
            Mode::Hang => {
                Task::new(Surface::Edge(target, INSETS[0]), point + along * aside, 0.27 * arm)
            }
            Mode::Vault | Mode::Mantle => {
                let ((ahead, above), speed) =
                    (lip_from(now, target), (-now.velocity().dot(normal)).max(0.5));
                // The shoulders lead the body's middle in a dive.
                let until = (ahead - 0.72) * now.scale / speed;
                // On the far side the lip is above the feet once more.
                let is_over = if now.mode() == Mode::Vault {
                    ahead < 0.0 && (above < 0.1 || ahead < -0.3 || now.pace().y < 0.0)
                } else {
                    ahead < 0.12 && above < 0.1
                };
                if is_over || until > 0.22 && ahead > 1.0 {
                    return None;
                }

                // A slanting run crosses the edge further along.
                let crossing =
                    along * (state.position() + now.velocity() * until.max(0.0) - point).dot(along);
                Task::once(
                    Surface::Edge(target, 2.0 * INSETS[1]),
                    point + crossing + along * aside,
                    until.clamp(0.08, 0.2),
                    DVec3::ZERO,
                )
            }
            Mode::Climb => Task::new(Surface::Wall(normal), shoulders + along * aside, 0.5 * arm),
            Mode::Grips => Task::new(
                given(point + along * (0.2 * aside), normal, state.base()),
                point + along * (0.2 * aside),
                0.0,
            ),
            Mode::Ladder if activity.clip == "ladder_slide" => {
                let rail = point + along * aside;
                Task::once(given(rail, normal, None), rail, FIRST, DVec3::ZERO)
            }
            Mode::Ladder => {
                Task::new(Surface::Rungs(normal), shoulders + along * (0.7 * aside), 0.5 * arm)
            }
            Mode::Swing if activity.clip == "bar" => {
                Task::new(Surface::Bar(normal), point + now.axes.x_axis * aside, 0.25 * arm)
            }
            Mode::Swing => {
                // Up a rope hand over hand. A grapple's line runs through the hands.
                let length = activity
                    .pivot
                    .filter(|_| activity.clip == "swing")
                    .map(|pivot| pivot.distance(point));
                let step = length.map_or(0.0, |length| hand_over_hand(length, 0.6 * arm, side));
                let grip = point + normal * (step - 0.08 * arm * side);
                let hold = Hold {
                    point: grip,
                    normal: now.axes.x_axis * side,
                    fingers: flatten(now.axes.z_axis, normal).normalize_or(up),
                    body: None,
                };
                Task::once(Surface::Given(hold), grip, FIRST, DVec3::ZERO)
            }
            _ => return None,
        })
    };
    [0, 1].map(|side| {
        in_move(2.0 * side as f64 - 1.0).or_else(|| {
            let (on, body) =
                now.side_move?.hands[side].zip(state.side_moves().next().map(|it| it.1))?;
            let body = state
                .in_hands()
                .filter(|_| now.side_move.is_some_and(|it| it.clip != "door"))
                .unwrap_or(body);
            Some(Task::new(given(on.point, on.normal, Some(body)), on.point, 0.25 * arm))
        })
    })
}

/// `pelvis` is where the posture has it.
pub(super) fn for_feet(
    now: &Moment<'_>,
    pelvis: DVec3,
    stride: Option<Stride>,
) -> [Option<Task>; 2] {
    let (up, leg) = (now.up(), now.build.legs.length());
    [0, 1].map(|index| {
        let (side, target @ Target { point, normal, .. }) =
            (2.0 * index as f64 - 1.0, now.target()?);
        let on_wall = |drop: f64, aside: f64| {
            let home =
                pelvis - up * (drop * leg) + now.axes.x_axis * (side * aside * now.build.hip_width);
            point + flatten(home - point, normal)
        };
        Some(match now.mode() {
            Mode::Hang => {
                Task::new(Surface::Wall(normal), on_wall(0.74 + 0.04 * side, 0.8), 0.18 * leg)
            }
            Mode::Climb | Mode::Grips => {
                Task::new(Surface::Wall(normal), on_wall(0.66, 1.0), 0.28 * leg)
            }
            Mode::Ladder if now.clip() == "ladder" => {
                Task::new(Surface::Rungs(normal), on_wall(0.64, 0.6), 0.28 * leg)
            }
            // The feet scrabble up a high wall until the hips are at its top.
            Mode::Mantle if lip_from(now, target).1 > 0.95 && lip_from(now, target).0 < 0.5 => {
                Task::new(Surface::Wall(normal), on_wall(0.68 + 0.1 * side, 0.8), 0.25 * leg)
            }
            Mode::WallRun => {
                let Stride { phases, period, stance } = stride?;
                let until =
                    if phases[index] < stance { 0.0 } else { (1.0 - phases[index]) * period };
                if until > RUN_UP {
                    return None;
                }
                let lead = now.velocity()
                    * (until
                        + (0.5 * stance - phases[index].min(stance) * f64::from(until == 0.0))
                            * period);
                // Of two feet at the side, the outer one is the lower.
                let drop = 0.7 + 0.07 * side * now.axes.x_axis.dot(normal);
                Task::once(
                    Surface::Wall(normal),
                    on_wall(drop, 0.6) + now.axes.z_axis.reject_from(normal) * (0.1 * leg),
                    until.max(0.05),
                    lead,
                )
            }
            _ => return None,
        })
    })
}

/// Has a pair of limbs keep, leave or aim at their holds. They take turns, the one that is further behind first.
pub(super) fn assign(
    limbs: &mut [Grasp; 2],
    tasks: [Option<Task>; 2],
    now: &Moment<'_>,
    space: &mut Space<'_>,
) {
    /// A hold this near its home, in metres, is as good as there.
    const SAME: f64 = 0.03;
    let (way, speed) = now.velocity().normalize_and_length();
    let way = if speed > 0.0 { way } else { DVec3::ZERO };
    let behind = [0, 1].map(|side| {
        let Some(task) = tasks[side].filter(|_| limbs[side].stage == Stage::Holding) else {
            return f64::MIN;
        };
        if limbs[side].surface != Some(discriminant(&task.surface)) {
            return f64::MAX;
        }
        let offset = task.home - limbs[side].hold.point;
        match task.surface {
            Surface::Given(_) => offset.length(),
            // An edge is held a little way in, and a rung is seldom just where it is wanted.
            _ => offset.dot(way).max(offset.length() - task.range.max(0.5 * RUNG) - SAME),
        }
    });
    let first = usize::from(behind[1] > behind[0]);
    for side in [first, 1 - first] {
        let (Grasp { stage: other, hold: beside, .. }, limb) = (limbs[1 - side], &mut limbs[side]);
        let Some(task) = tasks[side] else {
            limb.let_go();
            continue;
        };
        let step = (1.3 * task.range / speed.max(f64::MIN_POSITIVE)).clamp(STEPS[0], STEPS[1]);
        let (seconds, lead) = task.first.unwrap_or((FIRST, DVec3::ZERO));
        let is_given = matches!(task.surface, Surface::Given(_));
        // It goes early if the other could not wait for it.
        let due = behind[side].max(if is_given { 0.0 } else { behind[1 - side] + speed * step });
        match limb.stage {
            Stage::Free => limb.set_off(seconds),
            Stage::Holding
                if other != Stage::Stepping
                    && (due > task.range.max(SAME) || behind[side] == f64::MAX) =>
            {
                limb.set_off(step)
            }
            Stage::Holding if limb.hold.body.is_some() || behind[side] == f64::MAX => continue,
            _ => {}
        }
        let ahead = match task.first {
            Some(_) => lead,
            None => {
                now.velocity() * limb.left
                    + way
                        * (0.85
                            * task.range
                            * speed.min(1.0)
                            * f64::from(limb.stage == Stage::Stepping))
            }
        };
        // Going sideways, each keeps to its own side of the other.
        let outward = now.axes.x_axis * (2.0 * side as f64 - 1.0);
        let lack = APART * now.scale - (task.home + ahead - beside.point).dot(outward);
        let shuffles = task.first.is_none() && other == Stage::Holding && way.dot(outward) < 0.0;
        let ahead = ahead + outward * if shuffles { lack.max(0.0) } else { 0.0 };
        match task.find(task.home + ahead, now, space).or_else(|| task.find(task.home, now, space))
        {
            Some(hold) => (limb.hold, limb.surface) = (hold, Some(discriminant(&task.surface))),
            None => limb.let_go(),
        }
    }
}
