//! Walking, sprinting and crouching: what a character does on the ground when no move is under way.

use glam::DVec3;
use traceur_kernel::math::{NO_LENGTH, flatten};
use traceur_kernel::{Motor, Move, MoveId, Spec};

use super::fall::{fall, obey};
use super::incline::incline_share;
use super::root_motion::shed_dash;
use super::steering::{steer, top_speed};

pub(crate) struct Walk;

impl Move for Walk {
    fn id(&self) -> MoveId {
        MoveId::WALK
    }

    fn spec(&self) -> Spec {
        Spec::default().fallback_on_ground()
    }

    fn try_start(&self, _motor: &mut Motor<'_>) {}

    fn tick(&self, motor: &mut Motor<'_>) {
        let belt = motor.board_conveyor();
        obey(motor);
        let lifted = motor.input().root_motion.is_some_and(|it| it.dot(motor.up()) > NO_LENGTH);
        match motor.state().ground_friction() {
            Some(friction) if !lifted => walk(motor, friction, belt),
            _ => {
                if belt != DVec3::ZERO {
                    motor.leave_conveyor(belt);
                }
                fall(motor);
            }
        }
    }
}

#[inline]
fn walk(motor: &mut Motor<'_>, friction: f64, belt: DVec3) {
    let (up, dt) = (motor.up(), motor.dt());
    let (velocity, motion) = match motor.input().root_motion {
        Some(motion) => (motion / dt, motion),
        None => steer(
            flatten(motor.velocity(), up),
            motor.wish() * (top_speed(motor) * incline_share(motor)),
            motor.tuning().walk.acceleration * friction,
            dt,
        ),
    };
    motor.set_velocity(velocity);
    if belt == DVec3::ZERO {
        motor.walk(motion);
    } else {
        motor.walk(motion + belt * dt);
        motor.stall_conveyor();
    }
    if let Some(motion) = motor.input().root_motion {
        shed_dash(motor, motion);
    }
}
