//! What a script's move does.

use godot::prelude::*;
use traceur::BodyId;
use traceur::glam::DVec3;

use super::reading::window;
use super::{LONGEST, TraceurMotor, checked, described};
use crate::convert::in_range;
use crate::names::move_named;

/// In seconds.
const LONGEST_COOLDOWN: f64 = 3600.0;
/// In metres.
const TALLEST: f64 = 20.0;

#[godot_api(secondary)]
impl TraceurMotor {
    /// Whether the game has asked for the move with `request_move`. That request is then spent.
    #[func]
    fn take_request(&self) -> bool {
        self.with(|motor, loan| Ok(motor.take_request(loan.id).is_some()))
    }

    /// Whether a press of `jump` is waiting. It is then spent, and makes no jump.
    #[func]
    fn take_jump(&self) -> bool {
        self.with(|motor, _| Ok(motor.spend_jump()))
    }

    /// Starts the move, and says whether it did. If it is off or cooling down, the character's `refused` says why.
    #[func]
    fn begin(&self) -> bool {
        self.with(|motor, loan| {
            Ok(motor
                .begin(loan.id, &loan.layout.first)
                .map_err(|refusal| motor.refuse(loan.id, refusal))
                .is_ok())
        })
    }

    /// Ends it.
    #[func]
    pub fn end(&self) {
        self.with(|motor, loan| {
            if motor.state().active_move() == Some(loan.id) {
                motor.end();
            }
            Ok(())
        })
    }

    /// Keeps it from starting for a time.
    #[func]
    fn cool_down(&self, seconds: f64) {
        self.with(|motor, loan| {
            in_range("seconds", seconds, 0.0, LONGEST_COOLDOWN)
                .map(|()| motor.cool_down(loan.id, seconds))
        })
    }

    /// Has another move, such as `mantle`, take over on what it finds in a direction. Says whether it did.
    #[func]
    fn hand_over(&self, move_name: GString, direction: Vector3, reach: f64, highest: f64) -> bool {
        self.with(|motor, _| {
            Ok(motor
                .hand_over(
                    move_named(&move_name.to_string())?,
                    window(motor, direction, reach, highest)?,
                )
                .is_ok())
        })
    }

    /// Moves it along the ground, over steps and slopes and along walls.
    #[func]
    fn walk(&self, motion: Vector3) {
        self.act("motion", motion, |motor, it| motor.walk(it));
    }

    /// Moves it through the air. It slides along what it meets, and lands.
    #[func]
    fn fly(&self, motion: Vector3) {
        self.act("motion", motion, |motor, it| motor.fly(it));
    }

    /// Moves it along what it meets, and does not land.
    #[func]
    fn slide(&self, motion: Vector3) {
        self.act("motion", motion, |motor, it| motor.slide(it));
    }

    /// Moves it until it meets something, and gives that as `sweep` does.
    #[func]
    fn travel(&self, motion: Vector3) -> VarDictionary {
        self.with(|motor, _| Ok(described(motor.travel(checked("motion", motion, LONGEST)?))))
    }

    /// Sets its velocity, which moves nothing by itself. One on the ground stays there.
    #[func]
    fn set_velocity(&self, velocity: Vector3) {
        self.act("velocity", velocity, |motor, it| motor.set_velocity(it));
    }

    /// Sets it, and leaves the ground if it rises.
    #[func]
    fn launch(&self, velocity: Vector3) {
        self.act("velocity", velocity, |motor, it| motor.launch(it));
    }

    /// Has it turn to face a direction.
    #[func]
    fn face(&self, direction: Vector3) {
        self.act("direction", direction, |motor, it| motor.face(it));
    }

    /// Sets the body's height if there is room, and says whether there was.
    #[func]
    fn resize(&self, height: f64) -> bool {
        self.with(|motor, _| {
            in_range("height", height, 0.0, TALLEST).map(|()| motor.resize(height))
        })
    }

    /// Leaves the ground and takes hold of a `body`, which then carries the character.
    #[func]
    fn hold(&self, body: i64) {
        let body = BodyId(body.cast_unsigned());
        self.with(|motor, _| {
            motor
                .space()
                .body(body)
                .map(|_| motor.hold(body))
                .ok_or("there is no such body to hold".into())
        })
    }

    /// Takes an amount off a meter, or gives it back.
    #[func]
    fn spend_meter(&self, name: GString, amount: f64) {
        self.with(|motor, _| {
            motor.spend(&name.to_string(), amount).map_err(|error| error.to_string())
        })
    }

    /// Has the character send `move_signalled` after the tick.
    #[func]
    fn send_signal(&self, code: u32, value: f64) {
        self.with(|motor, loan| {
            in_range("value", value, f64::MIN, f64::MAX)
                .map(|()| motor.signal(loan.id, code, value))
        })
    }
}

impl TraceurMotor {
    fn act(&self, field: &str, vector: Vector3, act: impl FnOnce(&mut traceur::Motor<'_>, DVec3)) {
        self.with(|motor, _| checked(field, vector, LONGEST).map(|it| act(motor, it)))
    }
}
