//! Ladders: mounted from the bottom, the top or the air, and left at either end.

use glam::DVec3;
use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{
    Activity, Button, Filter, Motor, Move, MoveId, Rails, Reason, Refusal, SKIN, Spec, Target,
    When, memory,
};

use super::holding::{
    GAP, HANDS, MOSTLY, Steering, drop_from_wall, is_upward, jump_from_wall, take_hold, top_out,
};
use super::settle::{BRAKING, closing, closing_speed, keep_pace, pulled, within_reach};

/// The feet stop this share of the body's height under the ladder's top.
const TOP_MARGIN: f64 = 0.5;

/// How fast the body is drawn onto the ladder's line, in m/s.
const SETTLE_SPEED: f64 = 3.0;

/// A climber who comes down this near the ground, in metres, stands on it.
const LADDER_FOOTHOLD: f64 = 2.0 * SKIN;

/// A climber who loses this share of the way down has met something.
const HELD_UP: f64 = 0.01;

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

#[inline(always)]
fn find(motor: &mut Motor<'_>) -> Result<traceur_kernel::Ladder, Refusal> {
    let ladder = motor.find_rails(motor.dials::<LadderTuning>().reach, HANDS * motor.height())?;
    ladder.surface.permit(MoveId::LADDER).map(|()| ladder)
}

/// A ladder's line in its own space.
fn local(motor: &mut Motor<'_>, ladder: &traceur_kernel::Ladder) -> Option<Rails> {
    let (Rails { foot, rise, front }, pose) = (ladder.rails, motor.space().body(ladder.body)?.pose);
    let (rise, front) = (pose.direction_to_local(rise), pose.direction_to_local(front));
    Some(Rails { foot: pose.to_local(foot), rise, front })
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
fn is_wanted(motor: &Motor<'_>, ladder: &traceur_kernel::Ladder) -> bool {
    // The whole of the stick, since a side-scroller's ladders are on its back wall.
    let wish = flatten(motor.input().movement, motor.up()).clamp_length_max(1.0);
    let rails = ladder.rails;
    let below_top = rails.progress(motor.position()) < ladder.ends[1] - TOP_MARGIN * motor.height();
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
        Spec::default()
            .last()
            .asked_when([When::NearLadder("ladder.reach")])
            .needs_hands()
            .dials::<LadderTuning>()
            .memory::<Memory>()
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active == MoveId::SWIM
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        find(motor).map(|ladder| rung(motor, &ladder.rails))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if let Ok(ladder) = find(motor)
            && is_wanted(motor, &ladder)
            && let Some(rails) = local(motor, &ladder)
            && motor.begin(MoveId::LADDER, &Memory { rails, ..Memory::default() }).is_ok()
        {
            take_hold(motor, ladder.body, ladder.rails.front);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Some(mut rails) = held(motor) else { return };
        let (mut memory, dials, dt) =
            (motor.memory::<Memory>(), motor.dials::<LadderTuning>(), motor.dt());
        let (start, up, height) = (motor.position(), motor.up(), motor.height());
        let mut ends = [0.0, rails.rise.length()];
        // Far enough to stop before the end.
        let travel = height + motor.velocity().length() * dt;
        if let Some(piece) = motor.follow_rails(rails, travel)
            && piece.surface.permit(MoveId::LADDER).is_ok()
            && let Some(own) = local(motor, &piece)
        {
            (rails, ends, memory.rails) = (piece.rails, piece.ends, own);
            motor.hold(piece.body);
        }
        let Some(outward) = heading(rails.front, up).filter(|_| rails.rise.dot(up) > 0.0) else {
            return motor.interrupt(Reason::TooSteep);
        };
        if jump_from_wall(motor, outward, DVec3::ZERO) {
            return;
        }
        let steer = memory.steering.read(motor, outward);
        let slides = motor.holds(Button::Crouch);
        let reach = dials.reach + motor.tuning().body.radius;
        if is_upward(steer) && !slides && top_out(motor, -outward, reach, HANDS * height).is_ok() {
            return;
        }
        let (from, top) = (rails.progress(start), ends[1] - TOP_MARGIN * height);
        let speed = if slides { -dials.slide_speed } else { steer.y * dials.speed };
        let to_top = closing_speed(top - from, BRAKING, dt).min(dials.speed).max(-dials.speed);
        let (speed, axis) = (speed.min(to_top), rails.rise.normalize());
        let line = flatten(rails.at(from) + outward * (motor.limits().reach + GAP) - start, axis);
        let velocity = pulled(motor, axis * speed + closing(line, SETTLE_SPEED, dt));
        let velocity = within_reach(velocity, line, &[rails.front, axis.cross(rails.front)], dt);
        let to = from + velocity.dot(axis) * dt;
        if to < ends[0] - HANDS * height {
            return drop_from_wall(motor);
        }
        // Sliding along what is in the way would move it up or down, and the climb would undo that.
        let mut across = flatten(velocity, axis) * dt;
        // A ladder blocks nobody else, but its climber does not swing through it.
        let body = motor.body_at(start).grown(SKIN);
        if let Some(ladder) = motor.state().base().filter(|_| across.dot(rails.front) < 0.0)
            && let Some(mut rungs) = motor.space().sweep_only(Filter::Only(ladder), body, across)
        {
            rungs.normal = rails.front;
            motor.touch(&rungs);
            across -= rails.front * across.dot(rails.front) * (1.0 - rungs.fraction);
        }
        if let Some(hit) = motor.travel(across) {
            let along = hit.normal.cross(axis).normalize_or_zero();
            motor.travel(along * along.dot(across * (1.0 - hit.fraction)));
        }
        motor.slide(axis * (to - from));
        motor.face(-outward);
        keep_pace(motor, start, (across + axis * (to - from)).length() / dt);
        memory.steering.watch(motor);
        motor.remember(&memory);
        let held_up = rails.progress(motor.position()) > to + HELD_UP * (from - to).abs();
        if speed < 0.0 && from <= top && held_up && motor.stand(LADDER_FOOTHOLD) {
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
