//! Wading, floating, swimming and diving. The way out at an edge is a mantle.

use glam::DVec3;
use traceur_kernel::math::{approach, direction, flatten};
use traceur_kernel::{
    Activity, Button, Motor, Move, MoveId, Reason, Refusal, SKIN, Spec, Target, Water, When, Window,
};

use super::holding::{refuse_long, take_hold};
use super::shared_dials::MantleTuning;

/// A swim ends in water shallower than this share of the depth that starts one, ground or no ground.
const HYSTERESIS: f64 = 0.75;

/// How fast the body closes the distance to where it floats, per second. A long tick closes no
/// more than all of it.
const BUOYANCY: f64 = 4.0;

/// A swimmer in the shallows stands on ground this near, in metres.
const WADING_FOOTHOLD: f64 = 10.0 * SKIN;

stored_dials! {
    /// Wading, floating, swimming and diving. Depths are shares of the standing height.
    pub struct SwimTuning in "swim" for MoveId::SWIM {
        /// The top speed.
        speed: f64 = 2.5, 0.0..=100.0, "m/s";
        /// The top speed with sprint held. Never less than `speed`.
        sprint_speed: f64 = 3.5, 0.0..=100.0, "m/s";
        /// How fast it gains speed, turns and brakes.
        acceleration: f64 = 8.0, 0.0..=1000.0, "m/s²";
        /// The share of any unwanted speed that the water takes away each second.
        drag: f64 = 3.0, 0.0..=100.0, "1/s";
        /// The depth at which wading becomes swimming.
        depth: f64 = 0.7, 0.05..=0.9, "";
        /// The depth at which the body floats. Never less than `depth`.
        float_depth: f64 = 0.75, 0.05..=0.95, "";
        /// How fast an idle body floats up.
        float_speed: f64 = 1.0, 0.0..=100.0, "m/s";
        /// The share of its speed that a character keeps in the deepest water that it wades.
        wade_share: f64 = 0.5, 0.0..=1.0, "";
    }
}

pub(crate) struct Swim;

fn least_depth(motor: &Motor<'_>) -> f64 {
    motor.dials::<SwimTuning>().depth * motor.tuning().body.height
}

/// The water that the body is in, if it may be swum.
#[inline(always)]
fn water(motor: &mut Motor<'_>) -> Result<Water, Refusal> {
    let water = motor.water().ok_or(Reason::NothingAhead)?;
    match motor.space().body(water.body) {
        Some(body) if !body.surface.forbid.contains(MoveId::SWIM) => Ok(water),
        _ => Err(Reason::Forbidden.into()),
    }
}

fn surface(motor: &Motor<'_>, water: Water) -> Target {
    Target::new(motor, motor.position() + motor.up() * water.depth, motor.up())
}

impl Move for Swim {
    fn id(&self) -> MoveId {
        MoveId::SWIM
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::NearWater])
            .dials::<SwimTuning>()
            .memory::<()>()
            .passive()
            .resizes()
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        matches!(active, MoveId::SLIDE | MoveId::WALL_RUN)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        match water(motor)? {
            water if water.depth >= least_depth(motor) => Ok(surface(motor, water)),
            water => Err(Refusal::new(Reason::TooLow, water.depth, least_depth(motor))),
        }
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        let Ok(water) = water(motor) else { return };
        let deep = (water.depth / least_depth(motor)).min(1.0);
        motor.scale_pace(1.0 - deep * (1.0 - motor.dials::<SwimTuning>().wade_share));
        if deep == 1.0 && motor.begin(MoveId::SWIM, &()).is_ok() {
            take_hold(motor, water.body, DVec3::ZERO);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (tuning, least, dt) = (motor.tuning(), least_depth(motor), motor.dt());
        let Some(water) = water(motor).ok().filter(|water| water.depth >= HYSTERESIS * least)
        else {
            return motor.end();
        };
        if water.depth < least && motor.stand(WADING_FOOTHOLD) {
            return motor.end();
        }
        motor.hold(water.body);
        motor.spend_jump();
        if motor.height() < tuning.body.height {
            motor.resize(tuning.body.height);
        }
        // Only onto what is shallow enough to stand in.
        let (reach, highest) =
            (motor.dials::<MantleTuning>().air_reach, motor.dials::<MantleTuning>().max_height);
        if let Some(forward) = direction(motor.wish()).filter(|_| water.depth < tuning.body.height)
            && !motor.holds(Button::Crouch)
            && motor
                .hand_over(
                    MoveId::MANTLE,
                    Window { forward, reach, lowest: water.depth - least, highest },
                )
                .is_ok()
        {
            return;
        }
        let body = motor.space().body(water.body).unwrap_or_default();
        let wanted = stroke(motor, water) + body.pose.rotation * body.surface.conveyor;
        let before = motor.velocity();
        let dragged =
            wanted + (before - wanted) * libm::exp(-motor.dials::<SwimTuning>().drag * dt);
        let next = approach(dragged, wanted, motor.dials::<SwimTuning>().acceleration * dt);
        motor.face_freely();
        motor.set_velocity(next);
        motor.slide(before.midpoint(next) * dt);
        if motor.pressed(Button::Jump)
            && motor.contacts().iter().any(|it| !it.is_character && !motor.is_walkable(it.normal))
        {
            refuse_long(motor, MoveId::MANTLE);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        /// Slower than this (m/s), a swimmer treads water.
        const TREADING: f64 = 0.5;
        let water = motor.water().filter(|water| water.depth < motor.tuning().body.height);
        let clip = match water {
            None => "dive",
            Some(_) if motor.velocity().length() < TREADING => "float",
            Some(_) => "swim",
        };
        let mut activity = Activity::new(clip, motor);
        activity.target = water.map(|water| surface(motor, water));
        activity
    }
}

/// The velocity that the swimmer tries for, through the water.
fn stroke(motor: &mut Motor<'_>, water: Water) -> DVec3 {
    let (dials, up, height) = (motor.dials::<SwimTuning>(), motor.up(), motor.tuning().body.height);
    let speed =
        if motor.holds(Button::Sprint) { dials.sprint_speed.max(dials.speed) } else { dials.speed };
    let buttons = f64::from(motor.holds(Button::Jump)) - f64::from(motor.holds(Button::Crouch));
    let wanted = (motor.input().movement + up * buttons).clamp_length_max(1.0) * speed;
    let effort = wanted.dot(up).abs() / speed.max(f64::MIN_POSITIVE);
    let mut rise = wanted.dot(up) + dials.float_speed * (1.0 - 2.0 * effort).max(0.0);
    if water.depth < height {
        let buoyed = (water.depth - dials.float_depth.max(dials.depth) * height)
            * BUOYANCY.min(1.0 / motor.dt());
        // In the shallows the bottom bears the weight, which would else drag the body down a slope.
        let is_aground = buoyed < 0.0 && motor.sweep(motor.position(), up * -SKIN).is_some();
        rise = rise.min(if is_aground { 0.0 } else { buoyed });
    }
    let level = flatten(wanted, up);
    level + up * if meets_step(motor, level) { rise.max(speed) } else { rise }
}

/// Whether the body is about to be stopped by a step under water, which a capsule rides or mantles over.
fn meets_step(motor: &mut Motor<'_>, level: DVec3) -> bool {
    /// How far ahead it looks, in seconds.
    const AHEAD: f64 = 0.15;
    !motor.limits().outline.is_capsule()
        && motor
            .sweep(motor.position(), level * AHEAD)
            .is_some_and(|hit| motor.probe_step(&hit).is_ok())
}
