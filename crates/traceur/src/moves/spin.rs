//! The spin: once per airtime, it holds the fall briefly and adds distance.

use super::locomotion::{look, steer_in_air};
use super::momentum::boosted;
use super::{Activity, Move, Target};
use crate::math::flatten;
use crate::{Button, Event, Motor, MoveId, Reason, Refusal};

pub(super) struct Spin;

impl Move for Spin {
    fn id(&self) -> MoveId {
        MoveId::SPIN
    }

    // Only to say why a press does nothing.
    fn can_interrupt(&self, _active: MoveId) -> bool {
        true
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        if motor.state.active.is_some() {
            Err(Reason::Busy.into())
        } else if motor.state.ground.is_some() {
            Err(Reason::Grounded.into())
        } else if motor.state.airtime.is_some_and(|airtime| airtime.spun) {
            Err(Reason::Spent.into())
        } else {
            Ok(Target::underfoot(motor))
        }
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.pressed(Button::Spin) {
            return;
        }
        if let Err(refusal) = self.probe(motor).and_then(|_| motor.begin(MoveId::SPIN, &())) {
            return motor
                .emit(Event::InputDropped { button: Button::Spin, reason: refusal.reason });
        }
        motor.airtime().spun = true;
        let (velocity, up) = (motor.state.velocity, motor.state.up);
        let level =
            boosted(motor, flatten(velocity, up), motor.wish() * motor.tuning.spin.boost, 0.0);
        motor.set_velocity(level + up * velocity.dot(up).max(0.0));
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        if motor.wants_jump() && motor.state.jump.air_jumps_used < motor.tuning.jump.air_jumps {
            return motor.end();
        }
        let (dials, up, dt) = (&motor.tuning.spin, motor.state.up, motor.dt);
        // A rise runs out as any other does, so that a spin adds no height.
        let (rise, gravity) = (motor.state.velocity.dot(up), motor.gravity);
        let rising = if rise >= gravity * dt { dt } else { (rise / gravity).max(0.0) };
        let peak = rise - gravity * rising;
        let next_rise = peak - gravity * dials.gravity_share * (dt - rising);
        let climb = 0.5 * ((rise + peak) * rising + (peak + next_rise) * (dt - rising));
        let (level, motion) = steer_in_air(motor, flatten(motor.state.velocity, up));
        motor.face(look(motor.input));
        motor.set_velocity(level + up * next_rise);
        motor.fly(motion + up * climb);
        if motor.state.ground.is_some() || motor.completes(dials.duration) {
            motor.end();
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        Activity { duration: Some(motor.tuning.spin.duration), ..Activity::new("spin", motor) }
    }
}
