//! The pendulum that ropes, bars and the grapple share.
//!
//! It is integrated by RATTLE, which keeps the energy of an undamped swing. The line changes the speed
//! along itself by no more than `swing.acceleration`, so a catch gives and a reel eases in and out.
//! Reeling does not feed the swing, so nothing is ever stored up.

use glam::{DVec3, Vec3};
use traceur_kernel::math::{approach, direction, flatten, pieces};
use traceur_kernel::{
    Activity, Body, BodyId, Button, Motor, MoveId, Reason, Refusal, SKIN, Target, memory,
};

use super::bends::{Bends, corner, holds};
use crate::moves::jump::jump_off;
use crate::moves::settle::closing_speed;

/// The longest step of the integrator, in seconds, and the most in one tick.
const LONGEST_STEP: f64 = 1.0 / 120.0;
const MAX_STEPS: u32 = 120;

/// How fast a line that is too long is taken up, in m/s.
const TAKE_UP: f64 = 3.0;

/// A line that is pulled this much longer than it is, in metres, slips from the hands.
const SLIPS: f64 = 1.0;

/// The shares of `swing.acceleration` with which a catch turns speed into the swing, and with which
/// the arms work on a bar. Each acts across the line's own pull, so the sum stays near that.
const TURNING: f64 = 0.75;
const ARMS: f64 = 0.5;

/// The share of a walk's acceleration that the feet have while the body hangs at ground level.
const FOOTING: f64 = 0.25;

stored_dials! {
    /// Swinging from ropes and bars, and on the grapple's line.
    pub struct SwingTuning in "swing" for MoveId::SWING {
        /// How far from the body's surface a rope or bar is grabbed.
        reach: f64 = 0.35, 0.0..=5.0, "m";
        /// How hard the held direction pumps the swing.
        pump: f64 = 3.0, 0.0..=100.0, "m/s²";
        /// The share of its speed that the swing loses each second.
        damping: f64 = 0.05, 0.0..=20.0, "1/s";
        /// The most level or rising speed that a swing, the grapple's too, can give.
        max_speed: f64 = 20.0, 0.0..=1000.0, "m/s";
        /// How hard a line, the grapple's too, brakes a body that it catches and starts or stops reeling.
        acceleration: f64 = 40.0, 1.0..=1e6, "m/s²";
        /// The speed up and down a rope, and along a bar.
        climb_speed: f64 = 2.0, 0.0..=50.0, "m/s";
        /// How near the pivot a rope or line can be climbed.
        min_length: f64 = 0.8, 0.1..=100.0, "m";
        /// How far under a bar the top of the head hangs. It is the middle of the body that swings.
        bar_length: f64 = 0.6, 0.1..=10.0, "m";
        /// The upward speed that letting go with a jump adds.
        jump_speed: f64 = 3.0, 0.0..=100.0, "m/s";
        /// How long the rope just released cannot be grabbed again.
        regrab_time: f64 = 0.6, 0.0..=30.0, "s";
        /// Whether grabbing a rope or bar gives the air jumps back.
        refreshes_air_jumps: bool = true, 0.0..=1.0, "";
    }
}

memory! {
    /// A move's memory. Its points and directions are in the anchor's own space.
    #[derive(Clone, Copy)]
    pub(super) struct Pendulum {
        pub anchor: BodyId,
        /// Where the line is tied.
        top: DVec3,
        /// For a bar, from its middle (the top) to one end.
        half_bar: Vec3,
        /// These two are from the last bend on.
        longest: f32,
        length: f64,
        /// Whether the speed toward the pivot is the line's doing, and so the line's to stop.
        is_hauled: bool,
        bends: Bends,
    }
}

/// A line is held overhead.
pub(super) fn hands(motor: &Motor<'_>) -> DVec3 {
    motor.position() + motor.up() * motor.height()
}

/// How far under a bar the middle of the body hangs.
fn under_bar(motor: &Motor<'_>) -> f64 {
    motor.dials::<SwingTuning>().bar_length + 0.5 * motor.height()
}

impl Pendulum {
    /// A rope or line of at most `longest`, held at the length that it has now.
    pub(crate) fn line(
        motor: &Motor<'_>,
        id: BodyId,
        body: &Body,
        pivot: DVec3,
        longest: f64,
    ) -> Self {
        Self {
            anchor: id,
            top: body.pose.to_local(pivot),
            half_bar: Vec3::ZERO,
            longest: longest as f32,
            length: hands(motor).distance(pivot).min(longest),
            is_hauled: false,
            bends: Bends::default(),
        }
    }

    pub(crate) fn bar(motor: &Motor<'_>, id: BodyId, body: &Body, [from, to]: [DVec3; 2]) -> Self {
        let half_bar = body.pose.direction_to_local(0.5 * (from - to)).as_vec3();
        Self {
            half_bar,
            length: under_bar(motor),
            ..Self::line(motor, id, body, from.midpoint(to), 0.0)
        }
    }

    /// The last bend, or else the top, in the anchor's own space.
    fn swung_about(&self) -> DVec3 {
        self.bends.all().next_back().unwrap_or(self.top)
    }

    /// Wraps the line round what has come between the pivot and the hands, which were at `before`, or unwraps it.
    /// The line never gets shorter in all, so the swing gains nothing.
    fn wrap(&mut self, motor: &mut Motor<'_>, body: &Body, before: DVec3) {
        let (hands, pivot) = (hands(motor), body.pose.to_world(self.swung_about()));
        if let Some(bend) = corner(motor, body, pivot, [before, hands])
            && self.bends.push(body.pose.to_local(bend))
        {
            let taken =
                hands.distance(pivot) - hands.distance(body.pose.to_world(self.swung_about()));
            (self.length, self.longest) = (self.length - taken, self.longest - taken as f32);
        } else if self.bends.all().next().is_some() {
            let above = body.pose.to_world(self.bends.all().nth_back(1).unwrap_or(self.top));
            if !holds(motor, above, pivot, hands) {
                self.bends.pop();
                let freed = above.distance(pivot);
                (self.length, self.longest) = (self.length + freed, self.longest + freed as f32);
            }
        }
    }

    fn is_bar(&self) -> bool {
        self.half_bar != Vec3::ZERO
    }

    /// The point that swings. Under a bar the whole body is the pendulum, which so holds a run's speed.
    fn bob(&self, motor: &Motor<'_>) -> DVec3 {
        if self.is_bar() { motor.position().midpoint(hands(motor)) } else { hands(motor) }
    }

    /// The point swung about, and for a bar the direction along it.
    pub(crate) fn pivot(&self, motor: &Motor<'_>, body: &Body) -> (DVec3, DVec3) {
        let axis = direction(body.pose.rotation * self.half_bar.as_dvec3()).unwrap_or_default();
        let middle = body.pose.to_world(self.swung_about());
        (middle + axis * (self.bob(motor) - middle).dot(axis), axis)
    }

    /// Swings for a tick. Climb reels in at `reel_speed`, and crouch pays out.
    pub(crate) fn swing(&mut self, motor: &mut Motor<'_>, reel_speed: f64) -> Result<(), Refusal> {
        let body = motor.space().body(self.anchor).ok_or(Reason::BodyGone)?;
        // The body has coasted by the pivot's last velocity; from here on the pivot stands still.
        let moved = body.pose.to_world(self.swung_about())
            - body.previous_pose.to_world(self.swung_about());
        let change = moved / motor.dt() - motor.carry();
        motor.let_go();
        let before = motor.velocity() - change;
        motor.set_velocity(before);
        motor.set_carry(motor.carry() + change);
        motor.slide(change * motor.dt());

        if self.is_bar() {
            self.length = under_bar(motor);
        }
        self.check_grip(motor, &body)?;
        let held_at = hands(motor);
        let steps = pieces(motor.dt(), LONGEST_STEP * (1.0 + f64::from(f32::EPSILON)), MAX_STEPS);
        for _ in 0..steps {
            self.step(motor, &body, reel_speed, motor.dt() / f64::from(steps));
        }
        if !self.is_bar() {
            self.wrap(motor, &body, held_at);
        }
        self.drag_feet(motor);
        motor.set_velocity(limited(motor, motor.velocity(), before));
        if motor.carry() != DVec3::ZERO {
            // The body does not follow a pivot into the floor.
            motor.set_velocity(motor.velocity() + motor.stopped_part(motor.state().velocity()));
        }
        let axis = self.pivot(motor, &body).1;
        if axis == DVec3::ZERO {
            motor.face_freely();
        } else {
            motor.face(flatten(motor.state().heading(), axis));
        }
        motor.remember(self);
        Ok(())
    }

    /// Refuses a line that has been pulled out of the hands, by the body's speed or by what holds it back.
    pub(super) fn check_grip(&self, motor: &Motor<'_>, body: &Body) -> Result<(), Refusal> {
        let arm = self.bob(motor) - self.pivot(motor, body).0;
        if arm.length() <= self.length + SLIPS {
            return Ok(());
        }
        let is_flung = motor.velocity().dot(arm) > 0.0 && motor.state().velocity().dot(arm) > 0.0;
        Err(if is_flung { Reason::TooFast } else { Reason::Blocked }.into())
    }

    /// 1 to reel in, and -1 to pay out.
    fn reel(&self, motor: &Motor<'_>) -> i8 {
        let asked = i8::from(motor.holds(Button::Climb)) - i8::from(motor.holds(Button::Crouch));
        if self.is_bar() { 0 } else { asked }
    }

    /// The most speed away from the pivot that the line would allow, if it could brake at once.
    fn wanted_rate(&self, motor: &Motor<'_>, distance: f64, reel_speed: f64, dt: f64) -> f64 {
        let dials = motor.dials::<SwingTuning>();
        let toward = |length: f64| closing_speed(length - distance, dials.acceleration, dt);
        let held = toward(self.length).max(-TAKE_UP);
        match self.reel(motor) {
            1 => held.min(toward(dials.min_length).max(-reel_speed)),
            -1 => held.max(toward(f64::from(self.longest)).clamp(-TAKE_UP, reel_speed)),
            _ => held,
        }
    }

    fn step(&mut self, motor: &mut Motor<'_>, body: &Body, reel_speed: f64, dt: f64) {
        let (dials, up, (pivot, axis)) =
            (motor.dials::<SwingTuning>(), motor.up(), self.pivot(motor, body));
        let (arm, most) = (self.bob(motor) - pivot, dials.acceleration * dt);
        let (out, distance) = (direction(arm).unwrap_or(-up), arm.length());
        let (rate, wanted) =
            (motor.velocity().dot(out), self.wanted_rate(motor, distance, reel_speed, dt));
        // What the line has hauled in it also brings to rest, or the body would sail on.
        let stops = self.is_hauled && rate < wanted.min(0.0) - f64::from(f32::EPSILON);
        let allowed =
            if stops { wanted.min(0.0).min(rate + most) } else { wanted.max(rate - most) };
        let along_bar = axis * self.bar_speed(motor, body, dt);

        // Pumping fades as the rope comes level, so that it never winds the body over the top.
        let pump = flatten(motor.wish(), out) * (dials.pump * (-out.dot(up)).max(0.0));
        let kick = flatten(pump - up * motor.gravity(), axis) * (0.5 * dt);
        let swinging = self.below_the_top(motor, flatten(motor.velocity(), axis), arm, dt);
        let mut velocity = swinging / (1.0 + dials.damping * dt) + kick;
        let (free, length) = (arm + velocity * dt, (distance + allowed * dt).max(0.0));
        let taut = stops || free.length_squared() > length * length;
        if taut {
            // The line pulls along where it was at the start of the step.
            let (along, aside) = (free.dot(out), flatten(free, out));
            let room = length * length - aside.length_squared();
            let held = if room > 0.0 && along > 0.0 {
                aside + out * room.sqrt()
            } else {
                free.normalize_or(out) * length
            };
            velocity = (held - arm) / dt;
        }
        motor.set_velocity(velocity + along_bar);
        motor.slide((velocity + along_bar) * dt);
        motor.set_velocity(motor.velocity() + kick);

        let arm = self.bob(motor) - self.pivot(motor, body).0;
        if let Some(out) = direction(arm).filter(|_| taut) {
            let along_bar = axis * motor.velocity().dot(axis);
            let has = motor.velocity().dot(out);
            // A shorter line would otherwise spin the body up, as a skater's arms do.
            let shortening = if distance > 0.0 { arm.length() / distance } else { 1.0 };
            let across = flatten(motor.velocity() - along_bar, out) * shortening;
            let is_free = motor.contacts().is_empty();
            let (kept, across) = match is_free {
                true => {
                    (if stops { allowed } else { has.min(allowed) }, turned(across, rate, allowed))
                }
                // What could not be reeled in is not owed.
                false => (has.min(allowed.max(0.0)), across),
            };
            motor.set_velocity(across + out * kept + along_bar);
        }
        self.is_hauled = taut && allowed < 0.0;
        self.follow(motor, arm.length(), stops);
    }

    /// Makes the line as long as the body has been reeled, or has slid down it.
    fn follow(&mut self, motor: &Motor<'_>, distance: f64, stops: bool) {
        let reel = self.reel(motor);
        if reel > 0 || stops && reel == 0 {
            let shortest = motor.dials::<SwingTuning>().min_length;
            self.length = self.length.min(distance.max(shortest));
        }
        // A line that something holds does not run out, so that it slips in the end.
        let runs_out = reel < 0 || !self.is_hauled && motor.contacts().is_empty();
        if runs_out && distance > self.length + SKIN {
            self.length = self.length.max(distance.min(f64::from(self.longest)));
        }
    }

    /// The speed along a bar after a step: what is asked for, as far as the ends allow.
    fn bar_speed(&self, motor: &Motor<'_>, body: &Body, dt: f64) -> f64 {
        let (dials, (pivot, axis)) = (motor.dials::<SwingTuning>(), self.pivot(motor, body));
        let at = (pivot - body.pose.to_world(self.swung_about())).dot(axis);
        let (half, braking) = (f64::from(self.half_bar.length()), ARMS * dials.acceleration);
        let [least, most] = [-half, half].map(|end| closing_speed(end - at, braking, dt));
        let wanted = (motor.wish().dot(axis) * dials.climb_speed)
            .min(most.max(-TAKE_UP))
            .max(least.min(TAKE_UP));
        let speed = motor.velocity().dot(axis);
        speed + (wanted - speed).clamp(-braking * dt, braking * dt)
    }

    /// On the way up, the arms take what would carry the body above a bar.
    fn below_the_top(&self, motor: &Motor<'_>, velocity: DVec3, arm: DVec3, dt: f64) -> DVec3 {
        let (rise, speed, depth) =
            (velocity.dot(motor.up()), velocity.length(), -arm.dot(motor.up()));
        let excess = 0.5 * speed * speed - motor.gravity() * depth;
        if !self.is_bar() || rise <= 0.0 || excess <= 0.0 || motor.gravity() <= 0.0 {
            return velocity;
        }
        let needed = excess / depth.max(SKIN) * (rise / speed);
        let braking = needed.min(ARMS * motor.dials::<SwingTuning>().acceleration);
        approach(velocity, DVec3::ZERO, braking * dt)
    }

    /// A body that hangs at ground level walks rather than skates, and gathers no fall.
    fn drag_feet(&self, motor: &mut Motor<'_>) {
        let ground = motor.contacts().iter().find(|contact| motor.is_walkable(contact.normal));
        if let Some(normal) = ground.map(|ground| ground.normal) {
            let (walk, velocity) = (&motor.tuning().walk, motor.velocity());
            let wanted = flatten(motor.wish() * walk.speed, normal);
            let along = approach(
                flatten(velocity, normal),
                wanted,
                FOOTING * walk.acceleration * motor.dt(),
            );
            motor.set_velocity(along + normal * velocity.dot(normal).max(0.0));
        }
    }

    pub(crate) fn activity(&self, motor: &mut Motor<'_>, clip: &'static str) -> Activity {
        let Some(body) = motor.space().body(self.anchor) else { return Activity::new(clip, motor) };
        let (pivot, axis) = self.pivot(motor, &body);
        let down = direction(self.bob(motor) - pivot).unwrap_or(-motor.up());
        let (clip, held) = if axis == DVec3::ZERO { (clip, hands(motor)) } else { ("bar", pivot) };
        let mut activity = Activity::new(clip, motor);
        activity.target = Some(Target::new(motor, held, down));
        (activity.pivot, activity.mount) =
            (Some(pivot), Some(if self.is_bar() { pivot } else { body.pose.to_world(self.top) }));
        for (shown, bend) in activity.bends.iter_mut().zip(self.bends.all()) {
            *shown = Some(body.pose.to_world(bend));
        }
        activity
    }
}

/// The velocity across a line that has braked the speed along it `from` one `to` another. As much
/// of that speed is turned into the swing as goes its way, and never more than there was.
fn turned(across: DVec3, from: f64, to: f64) -> DVec3 {
    let (speed, to) = (across.length(), to.max(0.0));
    if from <= to || speed == 0.0 {
        return across;
    }
    let whole = (speed * speed + from * from - to * to).sqrt();
    across * (whole.min(speed + (from - to) * (speed / from).min(TURNING)) / speed)
}

/// A velocity that is no faster than `swing.max_speed`, level or rising, unless it was `before`. Pumps,
/// reels and jumps all feed a swing, so a chain of them would otherwise gain without bound.
fn limited(motor: &Motor<'_>, velocity: DVec3, before: DVec3) -> DVec3 {
    let (up, most) = (motor.up(), motor.dials::<SwingTuning>().max_speed);
    let (level, rise) = (flatten(velocity, up), velocity.dot(up));
    let fastest_fall = before.dot(up).min(-most.max(motor.tuning().jump.max_fall_speed));
    let kept_rise = rise.min(before.dot(up).max(most)).max(fastest_fall);
    let kept_level = level.clamp_length_max(flatten(before, up).length().max(most));
    velocity + (kept_level - level) + up * (kept_rise - rise)
}

/// Lets go with the true velocity if the button is up or a jump is waiting, and gives whether it did.
pub(super) fn release(motor: &mut Motor<'_>, button: Button) -> bool {
    if motor.wants_jump() {
        let (before, jump) =
            (motor.velocity(), motor.up() * motor.dials::<SwingTuning>().jump_speed);
        jump_off(motor, limited(motor, before + jump, before));
        // Cutting the rise short would take away the swing's own.
        motor.jump_mut().cuttable = false;
    } else if !motor.holds(button) {
        motor.end();
    }
    motor.state().active_move().is_none()
}
