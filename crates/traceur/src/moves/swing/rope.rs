//! Ropes and bars: choosing one, grabbing it and letting go.

use glam::DVec3;

use super::pendulum::{Line, hands, release};
use crate::math::{direction, flatten, nearest_on_segment};
use crate::{Activity, BodyId, Button, Motor, Move, MoveId, Reason, Refusal, Role, Target};

/// After a full rope has refused it, a character asks again this much later, in seconds.
const ASK_AGAIN: f64 = 0.25;

pub(crate) struct Swing;

/// A rope or bar within reach.
#[derive(Clone, Copy)]
struct Candidate {
    id: BodyId,
    /// Its upper end first.
    ends: [DVec3; 2],
    is_bar: bool,
    /// Where it would be grabbed.
    point: DVec3,
    refusal: Option<Reason>,
    /// Less is better: one that can be had, then one not used of late, then the nearest.
    rank: (bool, usize, f64),
}

fn find(motor: &mut Motor<'_>) -> Result<Candidate, Refusal> {
    let (state, up) = (&*motor.state, motor.state.up);
    let arms = up * (0.5 * state.height);
    let chest = state.position + arms;
    let reach = motor.tuning.body.radius
        + motor.tuning.swing.reach
        + 0.5 * state.velocity.length() * motor.dt;
    let used = state.airtime.unwrap_or_default();
    motor.space.cover(crate::Aabb::new(chest, chest + arms).grown(reach));
    let within_reach = motor.space.near.round_parts().filter_map(|(part, [a, b])| {
        let (Role::Rope { capacity } | Role::Bar { capacity }) = part.body.role else {
            return None;
        };
        let point = nearest_on_segment(a, b - a, chest + arms);
        let distance = point.distance(nearest_on_segment(chest, arms, point));
        let recent = used.ropes.iter().rev().position(|&id| id == Some(part.id));
        let refusal = if part.body.surface.forbid.contains(MoveId::SWING) {
            Some(Reason::Forbidden)
        } else if used.ropes[0] == Some(part.id) && used.rope_wait > 0.0 {
            Some(Reason::Cooldown)
        } else {
            (!motor.ropes.have_room(part.id, capacity)).then_some(Reason::Occupied)
        };
        (distance <= reach).then_some(Candidate {
            id: part.id,
            ends: if (a - b).dot(up) >= 0.0 { [a, b] } else { [b, a] },
            is_bar: matches!(part.body.role, Role::Bar { .. }),
            point,
            refusal,
            rank: (refusal.is_some(), recent.map_or(0, |at| at + 1), distance),
        })
    });
    let best = within_reach
        .reduce(
            |best, other| if (other.rank, other.id) < (best.rank, best.id) { other } else { best },
        )
        .ok_or(Reason::NothingAhead)?;
    if motor.space.ray(chest, best.point - chest).is_some_and(|hit| !hit.is_character) {
        return Err(Reason::Blocked.into());
    }
    best.refusal.map_or(Ok(best), |reason| Err(reason.into()))
}

fn grab(
    motor: &mut Motor<'_>,
    Candidate { id, ends: [top, end], is_bar, .. }: Candidate,
) -> Result<(), Refusal> {
    let (body, dials) = (motor.space.body(id).ok_or(Reason::BodyGone)?, &motor.tuning.swing);
    let line = match is_bar {
        true => Line::new(motor, id, &body, top.midpoint(end), 0.5 * (top - end), dials.bar_length),
        false => Line::new(motor, id, &body, top, DVec3::ZERO, top.distance(end)),
    };
    motor.begin(MoveId::SWING, &line)?;
    motor.state.rope = Some(id);
    if is_bar {
        // The arms take up what would carry the body over the top.
        let most = (2.0 * motor.gravity * dials.bar_length).sqrt();
        let across = flatten(motor.state.velocity, direction(top - end).unwrap_or_default());
        motor.set_velocity(if motor.gravity > 0.0 {
            across.clamp_length_max(most)
        } else {
            across
        });
    }
    if dials.refreshes_air_jumps {
        motor.refresh_air_jumps();
    }
    Ok(())
}

impl Move for Swing {
    fn id(&self) -> MoveId {
        MoveId::SWING
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        matches!(active, MoveId::SPIN | MoveId::SWIM | MoveId::WALL_RUN)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let Candidate { point, ends: [top, _], .. } = find(motor)?;
        Ok(Target::new(motor, point, direction(hands(motor) - top).unwrap_or(-motor.state.up)))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.holds(Button::Grab) || motor.available(MoveId::SWING).is_err() {
            return;
        }
        match find(motor).and_then(|rope| grab(motor, rope)) {
            Err(refusal) if refusal.reason == Reason::Occupied => {
                motor.refuse(MoveId::SWING, refusal);
                motor.cool_down(MoveId::SWING, ASK_AGAIN);
            }
            Err(refusal)
                if motor.pressed(Button::Grab) && refusal.reason != Reason::NothingAhead =>
            {
                motor.refuse(MoveId::SWING, refusal);
            }
            _ => {}
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (mut line, dials) = (motor.memory::<Line>(), &motor.tuning.swing);
        if !release(motor, Button::Grab)
            && let Err(refusal) = line.swing(motor, dials.climb_speed)
        {
            motor.interrupt(refusal.reason);
        }
        // Noted on every tick, so that it holds however the swing ends.
        let (airtime, rope) = (motor.airtime(), Some(line.anchor));
        if airtime.ropes[0] != rope {
            airtime.ropes = [rope, airtime.ropes[0]];
        }
        airtime.rope_wait = dials.regrab_time as f32;
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let mut activity = motor.memory::<Line>().activity(motor, "swing");
        if activity.clip == "swing" {
            activity.mount =
                activity.pivot.map(|pivot| motor.space.rope_mount(pivot, motor.state.up));
        }
        activity
    }
}
