//! A glider: held open in a fall, it trades height for distance until its time runs out.

use traceur::math::{approach, flatten};
use traceur::moves::steer;
use traceur::{Button, Interruption, Motor, Move, MoveId, Reason, Refusal, Spec, Target};

pub const GLIDE: MoveId = MoveId::custom::<0>();
pub const GLIDE_BUTTON: Button = Button::Custom(0);
/// The code of the event that says that something has folded it. Its value is the time flown.
pub const FOLDED: u32 = 0;

traceur::dials! {
    /// Gliding.
    pub struct GlideDials in "glide" for GLIDE {
        /// The level speed.
        speed: f64 = 8.0, 0.0..=50.0, "m/s";
        /// How fast it sinks.
        sink: f64 = 1.5, 0.1..=50.0, "m/s";
        /// How hard it turns, and brakes a fall.
        acceleration: f64 = 15.0, 0.1..=1000.0, "m/s²";
        /// How long it can be open between two landings.
        time: f64 = 8.0, 0.0..=600.0, "s";
        /// The pause after something has folded it.
        cooldown: f64 = 0.5, 0.0..=30.0, "s";
    }
}

traceur::memory! {
    /// It outlasts the move, so closing the glider gives no time back.
    struct Flown {
        seconds: f64,
    }
}

pub struct Glider;

impl Move for Glider {
    fn id(&self) -> MoveId {
        GLIDE
    }

    fn spec(&self) -> Spec {
        let spec = Spec::named("glide").button(GLIDE_BUTTON, "glide").dials::<GlideDials>();
        // Anything that the hands can catch comes first.
        spec.airtime::<Flown>().after(MoveId::HANG)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let rise = motor.velocity().dot(motor.up());
        if motor.is_grounded() {
            Err(Reason::Grounded.into())
        } else if motor.airtime::<Flown>().seconds >= motor.dials::<GlideDials>().time {
            Err(Reason::Spent.into())
        } else if rise > 0.0 {
            Err(Refusal::new(Reason::TooFast, rise, 0.0))
        } else {
            Ok(Target::underfoot(motor))
        }
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.holds(GLIDE_BUTTON)
            && let Err(refusal) = self.probe(motor).and_then(|_| motor.begin(GLIDE, &()))
            && motor.pressed(GLIDE_BUTTON)
        {
            motor.refuse(GLIDE, refusal);
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (dials, up, dt) = (motor.dials::<GlideDials>(), motor.up(), motor.dt());
        if !motor.holds(GLIDE_BUTTON) || motor.airtime::<Flown>().seconds >= dials.time {
            return motor.end();
        }
        motor.change_airtime(|flown: &mut Flown| flown.seconds += dt);
        let (velocity, wanted) = (motor.velocity(), motor.forward() * dials.speed);
        let (level, motion) = steer(flatten(velocity, up), wanted, dials.acceleration, dt);
        let fall = approach(up * velocity.dot(up), up * -dials.sink, dials.acceleration * dt);
        motor.face(wanted);
        motor.set_velocity(level + fall);
        motor.fly(motion + fall * dt);
        if motor.is_grounded() {
            motor.end();
        }
    }

    fn yields_to(&self, other: MoveId) -> Option<bool> {
        let catches = [MoveId::SWIM, MoveId::HANG, MoveId::MANTLE, MoveId::LADDER];
        catches.contains(&other).then_some(true)
    }

    fn interrupted(&self, motor: &mut Motor<'_>, _why: Interruption) {
        motor.signal(GLIDE, FOLDED, motor.elapsed());
        motor.cool_down(GLIDE, motor.dials::<GlideDials>().cooldown);
    }
}
