//! The game's rules. They run within the tick, so the saves and the network need no word of them.

use traceur::{BodyId, Error, Event, GameRule, Layer, Modifier, Motor, MoveId, Reason, Refusal};

/// The tags of the level's sensors.
const PICKUP: u64 = 1;
const BLOW: u64 = 2;
/// What a second of climbing takes, and what it takes to start.
const CLIMB_DRAIN: f64 = 35.0;
const CLIMB_NEEDS: f64 = 90.0;
/// The moves that hold on by the hands.
const HOLDS: [MoveId; 3] = [MoveId::CLIMB, MoveId::HANG, MoveId::MANTLE];

traceur::memory! {
    /// What the game keeps for each character.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Hero {
        pub health: u8,
        pub has_pickup: bool,
        /// Whether it has run out of stamina, and not yet got enough back.
        pub is_spent: bool,
        pub drops: u8,
    }
}

impl Default for Hero {
    fn default() -> Self {
        Self { health: 3, has_pickup: false, is_spent: false, drops: 0 }
    }
}

/// Climbing drains stamina, and drops the player at zero.
pub struct Stamina;

impl GameRule for Stamina {
    type State = Hero;

    fn before(&self, motor: &mut Motor<'_>, hero: &mut Hero) -> Result<(), Error> {
        hero.is_spent &= motor.state().meter("stamina") < Some(CLIMB_NEEDS);
        if motor.state().active_move() == Some(MoveId::CLIMB) {
            motor.spend("stamina", CLIMB_DRAIN * motor.dt())?;
            if motor.state().meter("stamina") == Some(0.0) {
                (hero.is_spent, hero.drops) = (true, hero.drops.saturating_add(1));
                motor.interrupt(Reason::Exhausted);
            }
        }
        Ok(())
    }

    fn allows(&self, _motor: &Motor<'_>, hero: &Hero, id: MoveId) -> Result<(), Refusal> {
        if hero.is_spent && HOLDS.contains(&id) { Err(Reason::Exhausted.into()) } else { Ok(()) }
    }
}

/// The pickup hastens, and opens the gate to its bearer. The ogre's blow stuns and knocks back.
pub struct Encounters {
    pub gate: BodyId,
}

impl GameRule for Encounters {
    type State = Hero;

    fn after(&self, motor: &mut Motor<'_>, hero: &mut Hero) -> Result<(), Error> {
        let entered = |wanted| {
            let mut events = motor.events().iter();
            events.any(|event| matches!(*event, Event::SensorEntered { tag, .. } if tag == wanted))
        };
        let (picks_up, is_struck) = (entered(PICKUP), entered(BLOW));
        if picks_up && !hero.has_pickup {
            hero.has_pickup = true;
            motor.modify("haste", Modifier::pace(1.75).lasting(1.5))?;
            motor.modify("ghost", Modifier::ignore(self.gate))?;
        }
        // A roll dodges it.
        if is_struck && motor.state().mode().name() != "roll" {
            hero.health = hero.health.saturating_sub(1);
            motor.stun(0.6)?;
            motor.add_layer("blow", Layer::knock([-6.0, 0.0, 0.0], 0.8))?;
        }
        Ok(())
    }
}
