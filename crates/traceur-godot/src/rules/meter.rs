//! The meter resource.

use godot::prelude::*;
use traceur::Meter;

use super::lists::Amounts;

/// An amount that each character has, such as stamina. Moves spend it, and it comes back by itself.
///
/// Add it to a `TraceurCharacter`'s `meters`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurMeter {
    /// What `get_meter` and a move's `meter` call it.
    #[export]
    #[init(val = "stamina".into())]
    meter_name: GString,
    /// How much it holds, and starts with.
    #[export]
    #[init(val = Meter::new("").max)]
    max: f64,
    /// How much comes back each second.
    #[export]
    #[init(val = Meter::new("").regain)]
    regain: f64,
    /// For how many seconds none comes back after some is spent.
    #[export]
    #[init(val = Meter::new("").delay)]
    delay: f64,
    /// Once it has run out, the share of `max` that must come back before it can be drained again.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Meter::new("").recover)]
    recover: f64,
    /// How much a move takes each second, by the move's name or `sprint`.
    #[export]
    drain: Amounts,
}

impl TraceurMeter {
    pub fn describe(&self) -> Meter {
        let mut meter = Meter::new(self.meter_name.to_string());
        (meter.max, meter.regain, meter.delay, meter.recover) =
            (self.max, self.regain, self.delay, self.recover);
        meter.drain =
            self.drain.0.iter_shared().map(|(name, rate)| (name.to_string(), rate)).collect();
        meter
    }
}
