//! The game's own move: hang in the air, plunge, and bounce higher than the fall.

use traceur::{Button, Motor, Move, MoveId, Reason};

pub const POUND: MoveId = MoveId::custom::<0>();
pub const POUND_BUTTON: Button = Button::Custom(0);
/// The code of the event that the impact sends, whose value is the fall in metres.
pub const IMPACT: u32 = 0;

/// The dials, which never change during a move.
pub struct Pound {
    /// How long it hangs, in seconds.
    pub wind_up: f64,
    /// How fast it plunges, in metres a second.
    pub speed: f64,
    /// The bounce's height over the fall's.
    pub bounce: f64,
}

traceur::memory! {
    /// What does change. It rides in the state, so saves and rollbacks keep it.
    struct Progress {
        plunging: bool,
        fallen: f64,
    }
}

impl Move for Pound {
    fn id(&self) -> MoveId {
        POUND
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.pressed(POUND_BUTTON) {
            return;
        }
        if motor.state().is_grounded() {
            motor.refuse(POUND, Reason::Grounded.into());
        } else if let Err(refusal) = motor.begin(POUND, &Progress { plunging: false, fallen: 0.0 })
        {
            motor.refuse(POUND, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let mut progress: Progress = motor.memory();
        let (up, from) = (motor.state().up(), motor.state().position());
        let velocity = if progress.plunging { -self.speed } else { 0.0 } * up;
        motor.set_velocity(velocity);
        motor.fly(velocity * motor.dt());

        progress.plunging |= motor.completes(self.wind_up);
        progress.fallen += (from - motor.state().position()).dot(up);
        motor.remember(&progress);

        if motor.state().is_grounded() {
            let height = self.bounce * progress.fallen.max(0.0);
            motor.signal(POUND, IMPACT, progress.fallen);
            motor.launch(up * (2.0 * motor.gravity() * height).sqrt());
            motor.end();
        }
    }
}
