//! The grapple: a line shot along the look at any solid within range and sight.

use glam::DVec3;
use traceur_kernel::math::{direction, flatten};
use traceur_kernel::{
    Activity, Button, Filter, Hit, Motor, Move, MoveId, Reason, Refusal, Spec, Target, When, ball,
};

use super::bends::in_the_way;
use super::pendulum::{Pendulum, hands, release};
use crate::moves::steering::look;

/// The line is tied this far proud of the surface, in metres, so that its own anchor never hides it.
const PROUD: f64 = 0.05;

/// The hook's radius, in metres: too thick for a seam. It catches where there is something on both
/// sides of the line, no further apart along it than `SEAM_DEPTH`, and passes a lone corner.
const HOOK: f64 = 0.03;
const SEAM_DEPTH: f64 = 0.3;

/// A shot is followed for this many times the range, for the sake of the message.
const LOOK_BEYOND: f64 = 2.0;

stored_dials! {
    /// The grapple.
    pub struct GrappleTuning in "grapple" for MoveId::GRAPPLE {
        /// The furthest anchor.
        range: f64 = 25.0, 0.5..=500.0, "m";
        /// How fast the line is reeled in or paid out.
        reel_speed: f64 = 8.0, 0.0..=100.0, "m/s";
        /// The pause after letting go before the next shot.
        cooldown: f64 = 0.3, 0.0..=30.0, "s";
        /// Whether attaching gives the air jumps back.
        refreshes_air_jumps: bool = true, 0.0..=1.0, "";
    }
}

pub(crate) struct Grapple;

/// The centre of the head.
fn eye(motor: &Motor<'_>) -> DVec3 {
    hands(motor) - motor.up() * motor.tuning().body.radius
}

fn first_solid(motor: &mut Motor<'_>, way: DVec3, radius: f64) -> Option<Hit> {
    let eye = ball(eye(motor), radius);
    motor.space().sweep_only(Filter::Solid, eye, way)
}

fn aim(motor: &mut Motor<'_>) -> Result<Hit, Refusal> {
    if matches!(motor.state().active_move(), Some(MoveId::VAULT | MoveId::MANTLE)) {
        return Err(Reason::Busy.into());
    }
    let (range, way) = (
        motor.dials::<GrappleTuning>().range,
        direction(look(motor.input())).unwrap_or(motor.state().heading()),
    );
    let shot = way * (LOOK_BEYOND * range);
    let [hook, line] = [HOOK, 0.0].map(|radius| first_solid(motor, shot, radius));
    // The line's own end is exact, unless that has gone through a seam.
    let is_near = |line: &Hit| hook.is_none_or(|it| it.point.distance(line.point) <= SEAM_DEPTH);
    let is_caught = |hook: &Hit| {
        let across = flatten(hook.point - eye(motor), way).normalize_or_zero();
        let beside = ball(hook.point - way * SEAM_DEPTH - across * (3.0 * HOOK), HOOK);
        motor.space().sweep_only(Filter::Solid, beside, way * (2.0 * SEAM_DEPTH)).is_some()
    };
    let hit = line.filter(is_near).or_else(|| hook.filter(is_caught)).or(line);
    let hit = hit.ok_or(Reason::NothingAhead)?;
    let distance = hit.fraction * LOOK_BEYOND * range;
    if distance > range {
        Err(Refusal::new(Reason::TooFar, distance, range))
    } else if hit.surface.forbid.contains(MoveId::GRAPPLE) {
        Err(Reason::Forbidden.into())
    } else {
        Ok(hit)
    }
}

fn attach(motor: &mut Motor<'_>) -> Result<(), Refusal> {
    motor.available(MoveId::GRAPPLE)?;
    let (hit, dials) = (aim(motor)?, motor.dials::<GrappleTuning>());
    let body = motor.space().body(hit.body).ok_or(Reason::BodyGone)?;
    let (pivot, longest) =
        (hit.point + hit.normal * PROUD, dials.range + motor.tuning().body.radius);
    motor.begin(MoveId::GRAPPLE, &Pendulum::line(motor, hit.body, &body, pivot, longest))?;
    if dials.refreshes_air_jumps {
        motor.refresh_air_jumps();
    }
    Ok(())
}

/// Refuses a line that passes through something that it has not wrapped round.
fn check_sight(motor: &mut Motor<'_>, line: &Pendulum) -> Result<(), Refusal> {
    let body = motor.space().body(line.anchor).ok_or(Reason::BodyGone)?;
    let pivot = line.pivot(motor, &body).0;
    // It was shot from the eye, and is held overhead.
    let is_cut = in_the_way(motor, hands(motor), pivot).is_some()
        && first_solid(motor, pivot - eye(motor), 0.0).is_some();
    if is_cut { Err(Reason::Blocked.into()) } else { Ok(()) }
}

impl Move for Grapple {
    fn id(&self) -> MoveId {
        MoveId::GRAPPLE
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .needs_hands()
            .asked_when([When::Pressed])
            .dials::<GrappleTuning>()
            .memory::<Pendulum>()
    }

    fn can_interrupt(&self, _active: MoveId) -> bool {
        true
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        aim(motor).map(|hit| Target::new(motor, hit.point, hit.normal))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(Button::Grapple)
            && let Err(refusal) = attach(motor)
        {
            motor.refuse(MoveId::GRAPPLE, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (mut line, dials) = (motor.memory::<Pendulum>(), motor.dials::<GrappleTuning>());
        if !release(motor, Button::Grapple)
            && let Err(refusal) =
                check_sight(motor, &line).and_then(|()| line.swing(motor, dials.reel_speed))
        {
            motor.interrupt(refusal.reason);
        }
        if motor.state().active_move().is_none() {
            motor.cool_down(MoveId::GRAPPLE, dials.cooldown);
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        motor.memory::<Pendulum>().activity(motor, "grapple")
    }
}
