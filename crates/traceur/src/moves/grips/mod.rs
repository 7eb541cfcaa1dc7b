//! Climbing from node to node of a grip field.

mod field;

use glam::{DVec2, DVec3};
use traceur_kernel::math::{direction, heading};
use traceur_kernel::{
    Aabb, Activity, BodyId, Button, CLUTTER, Motor, Move, MoveId, Pose, Reason, Refusal, SKIN,
    Spec, Target, When, memory,
};

pub(crate) use self::field::fit_all;
pub use self::field::{Grip, GripField, GripsTuning};
use self::field::{Layout, Node};
use crate::moves::holding::{
    HANDS, Steering, axes, drop_from_wall, hands, is_upward, jump_from_wall, refuse_once,
    take_hold, top_out, wants_to_climb,
};
use crate::moves::settle::{PULL, closing, keep_pace, pulled, within_reach};
use crate::moves::wall::wall_to_grip;

/// A body this near a node's place, in metres, is there.
const ARRIVED: f64 = 2.0 * SKIN;

/// A body that makes less than this share of the way asked of it is blocked.
const GRIP_STALLED: f64 = 0.01;

/// A held direction leads along a ring or a column if it has this share of it: the sine of 22.5°.
const LEADS: f64 = 0.38;

/// The most nodes that are passed in one tick, and the slides with which the way to one is tried.
const MAX_NODES_A_TICK: usize = 4;
const SLIDES: usize = 8;

memory! {
    #[derive(Clone, Copy, Default)]
    struct Memory {
        steering: Steering,
        /// The node that the body is at or making for.
        node: Node,
        part: u32,
        /// Whether the way has been refused, until it is clear again.
        refused: bool,
    }
}

pub(crate) struct Grips;

/// The field nearest to `point` of those that are `wanted`, with its body and the number of its part.
/// `wanted` is given those two, and how far out of the part's bounds the point is.
fn field(
    motor: &mut Motor<'_>,
    point: DVec3,
    wanted: impl Fn(BodyId, u32, f64) -> bool,
) -> Option<(BodyId, u32, Layout)> {
    let dials = motor.dials::<GripsTuning>();
    let reach = dials.reach + dials.proud + dials.spacing * f64::from(dials.skip + 1);
    let near = motor.body_at(motor.position()).bounds().grown(reach);
    let mut best: Option<((f64, BodyId, u32), Pose, Aabb)> = None;
    for at in 0..motor.space().gripped(near).len() {
        let (body, part, bounds) = motor.space().gripped(near)[at];
        let Some(pose) = motor.space().body(body).map(|it| it.pose) else { continue };
        let local = pose.to_local(point);
        let outside = local.distance(local.max(bounds.min).min(bounds.max));
        let rank = (outside.max(SKIN), body, part);
        if wanted(body, part, outside) && best.is_none_or(|(other, ..)| rank < other) {
            best = Some((rank, pose, bounds));
        }
    }
    best.map(|((_, body, part), pose, bounds)| (body, part, Layout::new(motor, body, pose, bounds)))
}

/// A node, if it is valid and the body can get there.
fn reachable(motor: &mut Motor<'_>, layout: &Layout, node: Node) -> Option<Grip> {
    let grip = layout.fit(motor, node)?;
    let arrives = motor.rehearse(|motor| {
        (0..SLIDES).any(|_| {
            motor.slide(grip.body - motor.position());
            motor.position().distance(grip.body) <= ARRIVED
        })
    });
    arrives.then_some(grip)
}

fn plan(motor: &mut Motor<'_>, forward: Option<DVec3>) -> Result<(BodyId, Memory, Grip), Refusal> {
    let wall = wall_to_grip(motor, forward)?.touch;
    let (body, part, layout) =
        field(motor, wall.point, |_, _, outside| outside <= CLUTTER).ok_or(Reason::NothingAhead)?;
    wall.surface.permit(MoveId::GRIPS)?;
    motor.space().body(body).ok_or(Reason::BodyGone)?.surface.permit(MoveId::GRIPS)?;
    let [ring, column] = layout.nearest(hands(motor));
    let mut nodes =
        [0, 1, -1].into_iter().flat_map(|up| [0, 1, -1].map(|right| [ring + up, column + right]));
    let (node, grip) = nodes
        .find_map(|node| Some((node, reachable(motor, &layout, node)?)))
        .ok_or(Reason::NoRoom)?;
    Ok((body, Memory { node, part, ..Memory::default() }, grip))
}

/// The first valid node in the direction held, past no more invalid ones than the budget.
fn next(motor: &mut Motor<'_>, layout: &Layout, from: Node, steer: DVec2) -> Option<(Node, Grip)> {
    let lead =
        |part: f64| if part.abs() > LEADS * steer.length() { part.signum() as i32 } else { 0 };
    let (up, right) = (lead(steer.y), lead(steer.x));
    let ways = [[up, right], [up, 0]];
    ways.into_iter().take(if up != 0 && right != 0 { 2 } else { 1 }).find_map(|[up, right]| {
        (1..=i32::from(motor.dials::<GripsTuning>().skip) + 1).find_map(|count| {
            let node = [from[0].wrapping_add(up * count), from[1].wrapping_add(right * count)];
            Some((node, reachable(motor, layout, node)?))
        })
    })
}

/// The field that is being climbed, and the node held.
fn held(motor: &mut Motor<'_>, memory: &Memory) -> Option<(Layout, Grip)> {
    let held = (motor.state().base()?, memory.part);
    let (.., layout) = field(motor, motor.position(), |body, part, _| (body, part) == held)?;
    let grip = layout.fit(motor, memory.node)?;
    Some((layout, grip))
}

impl Move for Grips {
    fn id(&self) -> MoveId {
        MoveId::GRIPS
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Held(Button::Climb), When::Dial("climb.always")])
            .needs_hands()
            .dials::<GripsTuning>()
            .memory::<Memory>()
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let (_, _, grip) = plan(motor, Some(motor.forward()))?;
        Ok(Target::new(motor, grip.hands, grip.normal))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if wants_to_climb(motor)
            && let Ok((body, memory, grip)) = plan(motor, direction(motor.wish()))
            && motor.begin(MoveId::GRIPS, &memory).is_ok()
        {
            take_hold(motor, body, grip.normal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (mut memory, dials) = (motor.memory::<Memory>(), motor.dials::<GripsTuning>());
        if motor.held_pose().is_none() {
            return;
        }
        let Some((layout, mut grip)) = held(motor, &memory) else {
            motor.interrupt(Reason::NoRoom);
            return drop_from_wall(motor);
        };
        if jump_from_wall(motor, grip.normal, motor.velocity().clamp_length_max(dials.speed)) {
            return;
        }
        if !wants_to_climb(motor) {
            return drop_from_wall(motor);
        }
        let (start, steer) = (motor.position(), memory.steering.read(motor, grip.normal));
        let effort = if steer == DVec2::ZERO { 1.0 } else { steer.length() };
        let (speed, dt) = (dials.speed * effort, motor.dt());
        // It makes for the next node before it would have to brake for this one.
        let turning = ARRIVED + speed * (dt + speed / PULL);
        for _ in 0..MAX_NODES_A_TICK {
            if start.distance(grip.body) > turning || steer == DVec2::ZERO {
                break;
            }
            let mut onward = next(motor, &layout, memory.node, steer);
            if onward.is_none() && leave(motor, &grip, steer) {
                return;
            }
            // Where a slanting way is barred and there is no way off, it goes on sideways.
            if onward.is_none() && steer.abs().min_element() > LEADS * steer.length() {
                onward = next(motor, &layout, memory.node, steer.with_y(0.0));
            }
            let Some(onward) = onward else {
                refuse_once(motor, &mut memory.refused, MoveId::GRIPS, Reason::NothingAhead.into());
                break;
            };
            (memory.node, grip, memory.refused) = (onward.0, onward.1, false);
        }
        let (gap, (right, upward)) = (grip.body - start, axes(motor, grip.normal));
        let velocity = pulled(motor, closing(gap, speed, dt));
        let velocity = within_reach(velocity, gap, &[grip.normal, right, upward], dt);
        motor.slide(velocity * dt);
        let stalls = motor.position().distance(start) < GRIP_STALLED * velocity.length() * dt;
        if stalls && reachable(motor, &layout, memory.node).is_none() {
            motor.interrupt(Reason::Blocked);
            return drop_from_wall(motor);
        }
        motor.face(-grip.normal);
        keep_pace(motor, start, velocity.length());
        memory.steering.watch(motor);
        motor.remember(&memory);
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        match held(motor, &motor.memory()) {
            Some((_, grip)) => Activity::on("grips", motor, grip.hands, grip.normal),
            None => Activity::new("grips", motor),
        }
    }
}

/// Where the field ends: mantles onto its top, or lets go just above the ground.
fn leave(motor: &mut Motor<'_>, grip: &Grip, steer: DVec2) -> bool {
    let (dials, up) = (motor.dials::<GripsTuning>(), motor.up());
    if is_upward(steer) {
        let (reach, highest) =
            (2.0 * dials.reach + dials.proud, HANDS * motor.height() + dials.spacing);
        return heading(-grip.normal, up)
            .is_some_and(|inward| top_out(motor, inward, reach, highest).is_ok());
    }
    let below = motor.ray(motor.position(), up * (-2.0 * dials.spacing));
    let grounded =
        is_upward(-steer) && below.is_some_and(|ground| motor.is_walkable(ground.normal));
    if grounded {
        drop_from_wall(motor);
    }
    grounded
}
