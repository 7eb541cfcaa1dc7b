//! A ground pound: hang in the air, plunge, and bounce.

use traceur::moves::launch_speed;
use traceur::{Activity, Button, Motor, Move, MoveId, Reason, Refusal, Spec, Target};

use crate::glider::GLIDE;

pub const POUND: MoveId = MoveId::custom::<2>();
pub const POUND_BUTTON: Button = Button::Custom(1);
/// The code of the event that the impact sends, whose value is the fall in metres.
pub const IMPACT: u32 = 0;

/// A plunge that makes less than this share of its way has met a slope too steep to land on.
const DEFLECTED: f64 = 0.9;

traceur::dials! {
    /// The ground pound.
    pub struct PoundDials in "pound" for POUND {
        /// How long it hangs first.
        wind_up: f64 = 0.2, 0.0..=5.0, "s";
        /// How fast it plunges.
        speed: f64 = 20.0, 1.0..=55.0, "m/s";
        /// The height of the bounce.
        bounce: f64 = 0.5, 0.0..=20.0, "m";
        /// The pause before the next.
        cooldown: f64 = 0.8, 0.0..=30.0, "s";
    }
}

traceur::memory! {
    struct Plunge {
        fallen: f64,
    }
}

pub struct GroundPound;

impl Move for GroundPound {
    fn id(&self) -> MoveId {
        POUND
    }

    fn spec(&self) -> Spec {
        Spec::named("pound").button(POUND_BUTTON, "pound").dials::<PoundDials>().memory::<Plunge>()
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active == GLIDE
    }

    /// Once begun, only water stops it.
    fn yields_to(&self, other: MoveId) -> Option<bool> {
        Some(other == MoveId::SWIM)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        if motor.is_grounded() {
            Err(Reason::Grounded.into())
        } else {
            Ok(Target::underfoot(motor))
        }
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.pressed(POUND_BUTTON)
            && let Err(refusal) =
                self.probe(motor).and_then(|_| motor.begin(POUND, &Plunge { fallen: 0.0 }))
        {
            motor.refuse(POUND, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (dials, up, from) = (motor.dials::<PoundDials>(), motor.up(), motor.position());
        let speed = if motor.elapsed() < dials.wind_up { 0.0 } else { dials.speed };
        motor.set_velocity(up * -speed);
        motor.fly(up * (-speed * motor.dt()));

        let sunk = motor.height_of(from);
        let fallen = motor.memory::<Plunge>().fallen + sunk;
        motor.remember(&Plunge { fallen });
        if motor.is_grounded() {
            motor.signal(POUND, IMPACT, fallen);
            motor.launch(up * launch_speed(motor, dials.bounce));
        } else if speed == 0.0 || sunk >= DEFLECTED * speed * motor.dt() {
            return;
        }
        motor.end();
        motor.cool_down(POUND, dials.cooldown);
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let is_winding_up = motor.elapsed() < motor.dials::<PoundDials>().wind_up;
        Activity::new(if is_winding_up { "pound_wind_up" } else { "pound" }, motor)
    }
}
