//! The pendulum that ropes, bars and the grapple share.
//!
//! The hands are integrated by RATTLE, which keeps the energy of an undamped swing. Reeling and
//! moving along a bar shift the body without feeding the swing, so nothing is ever stored up.

use glam::{DVec3, Vec3};
use traceur_kernel::math::{approach, direction, flatten, pieces};
use traceur_kernel::{
    Activity, Body, BodyId, Button, Motor, MoveId, Reason, Refusal, SKIN, Target, memory,
};

use crate::moves::holding::draw_toward;
use crate::moves::jump::jump_off;
use crate::moves::steering::look;

/// The longest step of the integrator, in seconds, and the most in one tick.
const LONGEST_STEP: f64 = 1.0 / 120.0;
const MAX_STEPS: u32 = 120;

/// How fast a line that is too long is taken up, in m/s.
const TAKE_UP: f64 = 3.0;

/// A line that something holds this much longer than it is, in metres, slips from the hands.
const SLIPS: f64 = 1.0;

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
        /// The speed up and down a rope, and along a bar.
        climb_speed: f64 = 2.0, 0.0..=50.0, "m/s";
        /// How near the pivot a rope or line can be climbed.
        min_length: f64 = 0.8, 0.1..=100.0, "m";
        /// The length of the pendulum under a bar.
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
        pivot: DVec3,
        /// For a bar, from its middle (the pivot) to one end.
        half_bar: Vec3,
        longest: f32,
        length: f64,
        /// The part of the velocity, in the world, that came from reeling or moving along a bar.
        hauled: DVec3,
    }
}

/// A line is held overhead.
pub(super) fn hands(motor: &Motor<'_>) -> DVec3 {
    motor.position() + motor.up() * motor.height()
}

impl Pendulum {
    pub(crate) fn new(
        motor: &Motor<'_>,
        id: BodyId,
        body: &Body,
        pivot: DVec3,
        half_bar: DVec3,
        longest: f64,
    ) -> Self {
        let arm = flatten(hands(motor) - pivot, direction(half_bar).unwrap_or_default());
        Self {
            anchor: id,
            pivot: body.pose.to_local(pivot),
            half_bar: body.pose.direction_to_local(half_bar).as_vec3(),
            longest: longest as f32,
            length: arm.length(),
            hauled: DVec3::ZERO,
        }
    }

    /// The point swung about, and for a bar the direction along it.
    pub(crate) fn pivot(&self, motor: &Motor<'_>, body: &Body) -> (DVec3, DVec3) {
        let axis = direction(body.pose.rotation * self.half_bar.as_dvec3()).unwrap_or_default();
        let middle = body.pose.to_world(self.pivot);
        (middle + axis * (hands(motor) - middle).dot(axis), axis)
    }

    /// Swings for a tick. Climb reels in at `reel_speed`, and crouch pays out.
    pub(crate) fn swing(&mut self, motor: &mut Motor<'_>, reel_speed: f64) -> Result<(), Refusal> {
        let body = motor.space().body(self.anchor).ok_or(Reason::BodyGone)?;
        // The body has coasted by the pivot's last velocity; from here on the pivot stands still.
        let moved = body.pose.to_world(self.pivot) - body.previous_pose.to_world(self.pivot);
        let change = moved / motor.dt() - motor.carry();
        motor.let_go();
        let before = motor.velocity() - change;
        motor.set_velocity(before - self.hauled);
        motor.set_carry(motor.carry() + change);
        motor.slide(change * motor.dt());

        let start = motor.position();
        self.haul(motor, &body, reel_speed)?;
        self.hauled = (motor.position() - start) / motor.dt();
        let steps = pieces(motor.dt(), LONGEST_STEP * (1.0 + f64::from(f32::EPSILON)), MAX_STEPS);
        for _ in 0..steps {
            self.step(motor, &body, motor.dt() / f64::from(steps));
        }
        self.drag_feet(motor);
        motor.set_velocity(limited(motor, motor.velocity() + self.hauled, before));
        if motor.carry() != DVec3::ZERO {
            // The body does not follow a pivot into the floor.
            motor.set_velocity(motor.velocity() + motor.stopped_part(motor.state().velocity()));
        }
        let axis = self.pivot(motor, &body).1;
        if axis == DVec3::ZERO {
            motor.face(look(motor.input()));
        } else {
            motor.face(flatten(motor.state().facing(), axis));
        }
        motor.remember(self);
        Ok(())
    }

    fn haul(&mut self, motor: &mut Motor<'_>, body: &Body, reel_speed: f64) -> Result<(), Refusal> {
        let (dials, dt, velocity) = (motor.dials::<SwingTuning>(), motor.dt(), motor.velocity());
        let ((pivot, axis), longest) = (self.pivot(motor, body), f64::from(self.longest));
        let mut reel =
            f64::from(motor.holds(Button::Climb)) - f64::from(motor.holds(Button::Crouch));
        if axis != DVec3::ZERO {
            let (at, half) = (
                (pivot - body.pose.to_world(self.pivot)).dot(axis),
                f64::from(self.half_bar.length()),
            );
            let to = (at + motor.wish().dot(axis) * dials.climb_speed * dt).min(half).max(-half);
            draw_toward(
                motor,
                motor.position() + axis * (to - at),
                dials.climb_speed.max(TAKE_UP) * dt,
            );
            reel = -1.0;
        }
        let (pivot, before) = (self.pivot(motor, body).0, self.length);
        let distance = hands(motor).distance(pivot);
        let inward = direction(pivot - hands(motor)).unwrap_or_default();
        self.length = if reel > 0.0 {
            // The reel pulls only a body that is not already coming in as fast.
            let (taut, pull) = (before.min(distance), reel_speed - velocity.dot(inward).max(0.0));
            (taut - pull.max(0.0) * dt).max(dials.min_length.min(taut))
        } else {
            before - reel * reel_speed * dt
        };
        self.length = self.length.min(longest.max(before - TAKE_UP * dt));
        if distance > self.length {
            motor.slide(inward * (distance - self.length).min(reel_speed.max(TAKE_UP) * dt));
        } else if reel < 0.0 && distance >= before - SKIN {
            motor.slide(inward * (distance - self.length).max(-reel_speed * dt));
        }
        motor.set_velocity(velocity);
        // What could not be reeled in is not owed.
        let distance = hands(motor).distance(pivot);
        self.length = self.length.max(distance.min(before));
        if distance > self.length + SLIPS {
            return Err(Reason::Blocked.into());
        }
        Ok(())
    }

    fn step(&self, motor: &mut Motor<'_>, body: &Body, dt: f64) {
        let (dials, up, (pivot, axis)) =
            (motor.dials::<SwingTuning>(), motor.up(), self.pivot(motor, body));
        let arm = hands(motor) - pivot;
        let (out, length) = (direction(arm).unwrap_or(-up), self.length.max(arm.length()));
        // Pumping fades as the rope comes level, so that it never winds the body over the top.
        let pump = flatten(motor.wish(), out) * (dials.pump * (-out.dot(up)).max(0.0));
        let kick = flatten(pump - up * motor.gravity(), axis) * (0.5 * dt);
        let mut velocity = flatten(motor.velocity(), axis) / (1.0 + dials.damping * dt) + kick;
        let free = arm + velocity * dt;
        let taut = free.length_squared() > length * length;
        if taut {
            // The line pulls along where it was at the start of the step.
            let (along, aside) = (free.dot(out), flatten(free, out));
            let room = length * length - aside.length_squared();
            let held = if room > 0.0 && along > 0.0 {
                aside + out * room.sqrt()
            } else {
                free.normalize() * length
            };
            velocity = (held - arm) / dt;
        }
        motor.set_velocity(velocity);
        motor.slide(velocity * dt);
        motor.set_velocity(motor.velocity() + kick);
        if let Some(out) = direction(hands(motor) - pivot).filter(|_| taut) {
            motor.set_velocity(motor.velocity() - out * motor.velocity().dot(out).max(0.0));
        }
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
        let down = direction(hands(motor) - pivot).unwrap_or(-motor.up());
        let (clip, held) = if axis == DVec3::ZERO { (clip, hands(motor)) } else { ("bar", pivot) };
        let mut activity = Activity::new(clip, motor);
        activity.target = Some(Target::new(motor, held, down));
        (activity.pivot, activity.mount) = (Some(pivot), Some(pivot));
        activity
    }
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
