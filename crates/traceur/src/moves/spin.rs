//! The spin: once per airtime, it holds the fall briefly and adds distance.

use traceur_kernel::math::flatten;
use traceur_kernel::{
    Activity, Button, Event, Motor, Move, MoveId, Reason, Refusal, Spec, Target, When, memory,
};

use super::momentum::boosted;
use super::steering::steer_in_air;

stored_dials! {
    /// The spin: once per airtime, it holds the fall and adds distance.
    pub struct SpinTuning in "spin" for MoveId::SPIN {
        /// How long it lasts.
        duration: f64 = 0.35, 0.01..=10.0, "s";
        /// The share of gravity that acts while it holds the fall.
        gravity_share: f64 = 0.1, 0.0..=1.0, "";
        /// The speed that it adds in the direction held.
        boost: f64 = 1.0, 0.0..=100.0, "m/s";
    }
}

memory! {
    struct Used {
        is: bool,
    }
}

pub(crate) struct Spin;

impl Move for Spin {
    fn id(&self) -> MoveId {
        MoveId::SPIN
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Pressed])
            .dials::<SpinTuning>()
            .memory::<()>()
            .airtime::<Used>()
            .keeps_throw()
    }

    fn yields_to(&self, _other: MoveId) -> Option<bool> {
        Some(true)
    }

    // Only to say why a press does nothing.
    fn can_interrupt(&self, _active: MoveId) -> bool {
        true
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        if motor.state().active_move().is_some() {
            Err(Reason::Busy.into())
        } else if motor.is_grounded() {
            Err(Reason::Grounded.into())
        } else if motor.airtime::<Used>().is {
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
            return motor.emit(Event::input_dropped(Button::Spin, refusal.reason));
        }
        motor.change_airtime(|used: &mut Used| used.is = true);
        let (velocity, up) = (motor.velocity(), motor.up());
        let level = boosted(
            motor,
            flatten(velocity, up),
            motor.wish() * motor.dials::<SpinTuning>().boost,
            0.0,
        );
        motor.set_velocity(level + up * velocity.dot(up).max(0.0));
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        if motor.wants_jump() && motor.state().jump().air_jumps_used < motor.tuning().jump.air_jumps
        {
            return motor.end();
        }
        let (dials, up, dt) = (motor.dials::<SpinTuning>(), motor.up(), motor.dt());
        // A rise runs out as any other does, so that a spin adds no height.
        let (rise, gravity) = (motor.velocity().dot(up), motor.gravity());
        let rising = if rise >= gravity * dt { dt } else { (rise / gravity).max(0.0) };
        let peak = rise - gravity * rising;
        let next_rise = peak - gravity * dials.gravity_share * (dt - rising);
        let climb = 0.5 * ((rise + peak) * rising + (peak + next_rise) * (dt - rising));
        let (level, motion) = steer_in_air(motor, flatten(motor.velocity(), up));
        motor.face_freely();
        motor.set_velocity(level + up * next_rise);
        motor.fly(motion + up * climb);
        if motor.is_grounded() || motor.completes(dials.duration) {
            motor.end();
        }
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let mut activity = Activity::new("spin", motor);
        activity.duration = Some(motor.dials::<SpinTuning>().duration);
        activity
    }
}
