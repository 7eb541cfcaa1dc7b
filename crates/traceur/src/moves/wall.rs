//! The wall that a climb or grips would start on.

use glam::DVec3;
use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{Button, Motor, MoveId, Reason, Refusal, SKIN, Wall};

use super::approach::check_approach;
use super::settle::PULL;
use super::shared_dials::ClimbTuning;
use super::wall_run::WallRunTuning;

/// A body that draws away from a wall faster than this (m/s) does not grip it.
pub(super) const DRAWING_AWAY: f64 = 0.5;

/// The wall that a character who wants to climb would grip. On the ground it must be walked into;
/// in the air the button grips the nearest.
pub(super) fn wall_to_grip(motor: &mut Motor<'_>, forward: Option<DVec3>) -> Result<Wall, Refusal> {
    let reach = motor.dials::<ClimbTuning>().reach;
    if motor.is_grounded() {
        let forward = forward.ok_or(Reason::NothingAhead)?;
        let step = motor.tuning().step.max_height;
        let wall =
            motor.find_wall(forward * (motor.velocity().length() * motor.dt() + SKIN), step)?;
        if let Ok(low) = motor.probe_step(&wall.touch) {
            return Err(Refusal::new(Reason::TooLow, low.height, step));
        }
        let inward = heading(-wall.normal, motor.up()).ok_or(Reason::NothingAhead)?;
        return check_approach(motor, inward, forward).map(|()| wall);
    }
    let ahead = forward
        .ok_or(Reason::NothingAhead.into())
        .and_then(|way| motor.find_wall(way * reach, 0.0));
    let wall = ahead.or_else(|refusal| {
        let around = motor.body_at(motor.position()).grown(reach);
        let nearest = motor.space().overlap(around).filter(|_| motor.holds(Button::Climb));
        motor.find_wall(nearest.ok_or(refusal)?.normal * -reach, 0.0)
    })?;
    // One who has just walked off an edge climbs down over it, if the arms can stop that.
    let away = (motor.state().velocity() - motor.velocity_at(&wall.touch)).dot(wall.normal);
    let most = match motor.state().jump().coyote {
        Some(_) => (PULL * reach).sqrt().max(motor.dials::<ClimbTuning>().speed + DRAWING_AWAY),
        None => DRAWING_AWAY,
    };
    if away > most {
        return Err(Refusal::new(Reason::TooFast, away, most));
    }
    // The speed before contact decides, and a run starts nearer the wall than a climb does.
    let speed = flatten(motor.velocity(), motor.up()).length();
    let running = motor.dials::<WallRunTuning>().entry_speed * motor.haste();
    if away < -DRAWING_AWAY && speed >= running && motor.available(MoveId::WALL_RUN).is_ok() {
        return Err(Refusal::new(Reason::TooFast, speed, running));
    }
    Ok(wall)
}

/// Reports a contact with a wall as a whole, which is what stops a body that holds or runs it.
pub(super) fn touch_whole(motor: &mut Motor<'_>, wall: &Wall) {
    let mut touch = wall.touch;
    touch.normal = wall.normal;
    motor.touch(&touch);
}
