//! Ladders: mounted from the bottom, the top or the air, and left at either end.

use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{
    Activity, BodyId, Button, Motor, Move, MoveId, Rails, Reason, Refusal, SKIN, Spec, Target,
    memory,
};

use super::holding::{
    GAP, HANDS, MOSTLY, Steering, drop_from_wall, is_upward, jump_from_wall, take_hold, top_out,
};

/// The feet stop this share of the body's height under the ladder's top.
const TOP_MARGIN: f64 = 0.5;

/// How fast the body is drawn onto the ladder's line, in m/s.
const SETTLE_SPEED: f64 = 3.0;

/// A climber who comes down this near the ground, in metres, stands on it.
const LADDER_FOOTHOLD: f64 = 2.0 * SKIN;

stored_dials! {
    /// Ladders.
    pub struct LadderTuning in "ladder" for MoveId::LADDER {
        /// How far from the body's surface a ladder is mounted.
        reach: f64 = 0.25, 0.0..=5.0, "m";
        /// The speed up and down.
        speed: f64 = 2.5, 0.0..=50.0, "m/s";
        /// The speed of a slide down, with crouch held.
        slide_speed: f64 = 7.0, 0.0..=100.0, "m/s";
    }
}

memory! {
    #[derive(Clone, Copy, Default)]
    struct Memory {
        /// In the ladder's own space.
        rails: Rails,
        steering: Steering,
    }
}

pub(crate) struct Ladder;

fn find(motor: &mut Motor<'_>) -> Result<(BodyId, Rails), Refusal> {
    let (reach, overhead) = (motor.dials::<LadderTuning>().reach, HANDS * motor.height());
    let (body, surface, rails) = motor.find_rails(reach, overhead)?;
    surface.permit(MoveId::LADDER).map(|()| (body, rails))
}

/// The ladder that is being climbed, in the world.
fn held(motor: &mut Motor<'_>) -> Option<Rails> {
    let (Rails { foot, rise, front }, pose) = (motor.memory::<Memory>().rails, motor.held_pose()?);
    Some(Rails {
        foot: pose.to_world(foot),
        rise: pose.rotation * rise,
        front: pose.rotation * front,
    })
}

/// Whether the character is making for the ladder, or has just walked off the edge above it.
fn is_wanted(motor: &Motor<'_>, rails: &Rails) -> bool {
    let wish = motor.wish();
    let below_top =
        rails.progress(motor.position()) < rails.rise.length() - TOP_MARGIN * motor.height();
    let toward = wish.dot(rails.front) < -MOSTLY * wish.length();
    let grabs = motor.holds(Button::Grab) || motor.holds(Button::Climb);
    let steps_off =
        motor.state().jump().coyote.is_some() && !motor.holds(Button::Sprint) && !below_top;
    toward && below_top || !motor.is_grounded() && (grabs || steps_off)
}

impl Move for Ladder {
    fn id(&self) -> MoveId {
        MoveId::LADDER
    }

    fn spec(&self) -> Spec {
        Spec::default().last().dials::<LadderTuning>().memory::<Memory>()
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active == MoveId::SWIM
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        find(motor).map(|(_, rails)| rung(motor, &rails))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if let Ok((body, rails)) = find(motor)
            && is_wanted(motor, &rails)
            && let Some(pose) = motor.space().body(body).map(|body| body.pose)
        {
            let (rise, front) =
                (pose.direction_to_local(rails.rise), pose.direction_to_local(rails.front));
            let local = Rails { foot: pose.to_local(rails.foot), rise, front };
            if motor.begin(MoveId::LADDER, &Memory { rails: local, ..Memory::default() }).is_ok() {
                take_hold(motor, body, rails.front);
            }
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Some(rails) = held(motor) else { return };
        let (mut memory, dials, dt) =
            (motor.memory::<Memory>(), motor.dials::<LadderTuning>(), motor.dt());
        let (start, up, height) = (motor.position(), motor.up(), motor.height());
        let Some(outward) = heading(rails.front, up).filter(|_| rails.rise.dot(up) > 0.0) else {
            return motor.interrupt(Reason::TooSteep);
        };
        if jump_from_wall(motor, outward) {
            return;
        }
        let steer = memory.steering.read(motor, outward);
        let slides = motor.holds(Button::Crouch);
        let reach = dials.reach + motor.tuning().body.radius;
        if is_upward(steer) && !slides && top_out(motor, -outward, reach, HANDS * height).is_ok() {
            return;
        }
        let (from, top) = (rails.progress(start), rails.rise.length() - TOP_MARGIN * height);
        let speed = if slides { -dials.slide_speed } else { steer.y * dials.speed };
        let to = (from + speed * dt).min(top.max(from - dials.speed * dt));
        if to < -HANDS * height {
            return drop_from_wall(motor);
        }
        let line = rails.at(from) + outward * (motor.limits().reach + GAP) - start;
        let axis = rails.rise.normalize();
        // Sliding along what is in the way would move it up or down, and the climb would undo that.
        motor.travel(flatten(line, axis).clamp_length_max(SETTLE_SPEED * dt));
        motor.slide(axis * (to - from));
        motor.face(-outward);
        motor.set_velocity((motor.position() - start) / dt);
        memory.steering.watch(motor);
        motor.remember(&memory);
        let held_up = rails.progress(motor.position()) > to + GAP;
        if speed < 0.0
            && from <= top
            && (held_up || motor.position() == start)
            && motor.stand(LADDER_FOOTHOLD)
        {
            drop_from_wall(motor);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let slides = motor.velocity().length() > motor.dials::<LadderTuning>().speed + SETTLE_SPEED;
        let mut activity = Activity::new(if slides { "ladder_slide" } else { "ladder" }, motor);
        activity.target = held(motor).map(|rails| rung(motor, &rails));
        activity
    }
}

/// Where the hands are on the ladder.
fn rung(motor: &Motor<'_>, rails: &Rails) -> Target {
    let progress = rails.progress(motor.position()) + HANDS * motor.height();
    // Not `clamp`, which would panic at a length from a damaged save.
    Target::new(motor, rails.at(progress.min(rails.rise.length()).max(0.0)), rails.front)
}
