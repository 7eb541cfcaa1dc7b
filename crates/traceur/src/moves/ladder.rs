//! Ladders: mounted from the bottom, the top or the air, and left at either end.

use glam::DVec3;

use super::holding::{
    GAP, HANDS, MOSTLY, Steering, drop_from_wall, is_upward, jump_from_wall, take_hold, to_local,
};
use super::traverse::top_out;
use super::{Activity, Move, Target};
use crate::math::{flatten, heading};
use crate::{BodyId, Button, Motor, MoveId, Reason, Refusal, Role, SKIN};

/// The feet stop this share of the body's height under the ladder's top.
const TOP_MARGIN: f64 = 0.5;

/// How fast the body is drawn onto the ladder's line, in m/s.
const SETTLE_SPEED: f64 = 3.0;

/// A climber who comes down this near the ground, in metres, stands on it.
const LADDER_FOOTHOLD: f64 = 2.0 * SKIN;

crate::memory! {
    /// A ladder's middle line, on the side that is climbed.
    #[derive(Clone, Copy, Default)]
    struct Rails {
        foot: DVec3,
        /// From the foot to the top.
        rise: DVec3,
        front: DVec3,
    }
}

crate::memory! {
    #[derive(Clone, Copy, Default)]
    struct Memory {
        /// In the ladder's own space.
        rails: Rails,
        steering: Steering,
    }
}

pub(super) struct Ladder;

/// The ladder that the body is in front of, within reach. Of several, the nearest.
fn find(motor: &mut Motor<'_>) -> Result<(BodyId, Rails), Refusal> {
    let (feet, up, reach) = (motor.state.position, motor.state.up, motor.tuning.ladder.reach);
    let (radius, height) = (motor.tuning.body.radius, motor.state.height);
    motor.space.cover(motor.body_at(feet).bounds().grown(reach));
    if !motor.space.near.has_volumes {
        return Err(Reason::NothingAhead.into());
    }
    let ladders = motor.space.near.parts().iter().filter(|part| part.body.role == Role::Ladder);
    let within_reach = ladders.filter_map(|part| {
        let (shape, pose, _) = part.polyhedron.as_ref()?;
        let (bounds, at) = (shape.bounds(), pose.to_local(feet));
        let distance = at.z - bounds.max.z;
        let beside = (bounds.min.x..=bounds.max.x).contains(&at.x)
            && (bounds.min.y - HANDS * height..=bounds.max.y + 2.0 * SKIN).contains(&at.y)
            && (-radius..=radius + reach).contains(&distance);
        let foot = DVec3::new(bounds.center().x, bounds.min.y, bounds.max.z);
        let rise = pose.rotation * DVec3::Y * (bounds.max.y - bounds.min.y);
        let rails = Rails { foot: pose.to_world(foot), rise, front: pose.rotation * DVec3::Z };
        (beside && rise.dot(up) > 0.0).then_some((distance.abs(), part, rails))
    });
    let (_, part, rails) = within_reach
        .min_by(|a, b| a.0.total_cmp(&b.0).then((a.1.id, a.1.index).cmp(&(b.1.id, b.1.index))))
        .ok_or(Reason::NothingAhead)?;
    part.body.surface.permit(MoveId::LADDER)?;
    Ok((part.id, rails))
}

impl Rails {
    /// How far up the ladder a point is.
    fn progress(&self, point: DVec3) -> f64 {
        (point - self.foot).dot(self.rise.normalize())
    }

    fn at(&self, progress: f64) -> DVec3 {
        self.foot + self.rise.normalize() * progress
    }

    fn in_world(motor: &mut Motor<'_>) -> Option<Self> {
        let (Self { foot, rise, front }, pose) =
            (motor.memory::<Memory>().rails, motor.held_pose()?);
        Some(Self {
            foot: pose.to_world(foot),
            rise: pose.rotation * rise,
            front: pose.rotation * front,
        })
    }
}

/// Whether the character is making for the ladder, or has just walked off the edge above it.
fn is_wanted(motor: &Motor<'_>, rails: &Rails) -> bool {
    let (wish, state) = (motor.wish(), &*motor.state);
    let below_top =
        rails.progress(state.position) < rails.rise.length() - TOP_MARGIN * state.height;
    let toward = wish.dot(rails.front) < -MOSTLY * wish.length();
    let grabs = motor.holds(Button::Grab) || motor.holds(Button::Climb);
    let steps_off = state.jump.coyote.is_some() && !motor.holds(Button::Sprint) && !below_top;
    toward && below_top || state.ground.is_none() && (grabs || steps_off)
}

impl Move for Ladder {
    fn id(&self) -> MoveId {
        MoveId::LADDER
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        matches!(active, MoveId::SPIN | MoveId::SWIM)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        find(motor).map(|(_, rails)| rung(motor, &rails))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if let Ok((body, rails)) = find(motor)
            && is_wanted(motor, &rails)
            && let Some(pose) = motor.space.body(body).map(|body| body.pose)
        {
            let (rise, front) = (to_local(&pose, rails.rise), to_local(&pose, rails.front));
            let local = Rails { foot: pose.to_local(rails.foot), rise, front };
            if motor.begin(MoveId::LADDER, &Memory { rails: local, ..Memory::default() }).is_ok() {
                take_hold(motor, body, rails.front);
            }
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Some(rails) = Rails::in_world(motor) else { return };
        let (mut memory, dials, dt) = (motor.memory::<Memory>(), &motor.tuning.ladder, motor.dt);
        let (start, up, height) = (motor.state.position, motor.state.up, motor.state.height);
        let Some(outward) = heading(rails.front, up).filter(|_| rails.rise.dot(up) > 0.0) else {
            return motor.interrupt(Reason::TooSteep);
        };
        if jump_from_wall(motor, outward) {
            return;
        }
        let steer = memory.steering.read(motor, outward);
        let slides = motor.holds(Button::Crouch);
        let reach = dials.reach + motor.tuning.body.radius;
        if is_upward(steer) && !slides && top_out(motor, -outward, reach, HANDS * height).is_ok() {
            return;
        }
        let (from, top) = (rails.progress(start), rails.rise.length() - TOP_MARGIN * height);
        let speed = if slides { -dials.slide_speed } else { steer.y * dials.speed };
        let to = (from + speed * dt).min(top.max(from - dials.speed * dt));
        if to < -HANDS * height {
            return drop_from_wall(motor);
        }
        let line = rails.at(from) + outward * (motor.limits.reach + GAP) - start;
        let axis = rails.rise.normalize();
        // Sliding along what is in the way would move it up or down, and the climb would undo that.
        motor.travel(flatten(line, axis).clamp_length_max(SETTLE_SPEED * dt));
        motor.slide(axis * (to - from));
        motor.face(-outward);
        motor.set_velocity((motor.state.position - start) / dt);
        memory.steering.watch(motor);
        motor.remember(&memory);
        let held_up = rails.progress(motor.state.position) > to + GAP;
        if speed < 0.0
            && from <= top
            && (held_up || motor.state.position == start)
            && motor.stand(LADDER_FOOTHOLD)
        {
            drop_from_wall(motor);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let slides = motor.state.velocity.length() > motor.tuning.ladder.speed + SETTLE_SPEED;
        let target = Rails::in_world(motor).map(|rails| rung(motor, &rails));
        Activity { target, ..Activity::new(if slides { "ladder_slide" } else { "ladder" }, motor) }
    }
}

/// Where the hands are on the ladder.
fn rung(motor: &Motor<'_>, rails: &Rails) -> Target {
    let progress = rails.progress(motor.state.position) + HANDS * motor.state.height;
    // Not `clamp`, which would panic at a length from a damaged save.
    Target::new(motor, rails.at(progress.min(rails.rise.length()).max(0.0)), rails.front)
}
