//! What a player would see as shaking: jitter, modes that flicker, and a fall that goes nowhere.

use traceur::Mode;
use traceur::glam::DVec3;

use super::{Fault, Tick};

/// A step shorter than this, in metres, cannot be seen.
const UNSEEN: f64 = 2e-4;
/// The same against a base that moves, and may itself shake.
const UNSEEN_ON_A_MOVER: f64 = 1e-3;
/// One change follows hard on another within this many seconds, or within `FEW_TICKS`.
const SOON: f64 = 0.1;
const FEW_TICKS: u32 = 2;
/// So many changes, each hard on the last and with the input steady, are jitter or flicker.
const TOO_MANY: u32 = 16;

/// A body stays put if it rises or sinks by less than this share of what its velocity says.
const STAYING: f64 = 0.1;
/// The fall speed that it may gather meanwhile, in m/s, and for how many ticks it is let off.
const FALSE_SPEED: f64 = 2.0;
const FALSE_TICKS: u32 = 3;

/// Counts changes that follow hard on each other.
#[derive(Clone, Copy, Debug, Default)]
struct Streak {
    count: u32,
    seconds: f64,
    ticks: u32,
}

impl Streak {
    /// Takes note of a tick, and says, once, when there have been too many.
    fn is_too_long(&mut self, changed: bool, dt: f64) -> bool {
        (self.seconds, self.ticks) = (self.seconds + dt, self.ticks.saturating_add(1));
        if changed {
            let is_soon = self.seconds <= SOON || self.ticks <= FEW_TICKS;
            *self = Self { count: if is_soon { self.count + 1 } else { 1 }, ..Self::default() };
        }
        changed && self.count == TOO_MANY
    }
}

/// Watches one character.
#[derive(Clone, Debug, Default)]
pub(crate) struct SteadinessWatch {
    last_step: DVec3,
    reversals: Streak,
    mode_changes: Streak,
    /// The fall speed with which it came to stay put, and for how many ticks it has.
    stay: Option<(f64, u32)>,
}

impl SteadinessWatch {
    pub(crate) fn check(&mut self, tick: &Tick<'_>) -> Result<(), Fault> {
        let Tick { before, after, dt, .. } = *tick;
        if tick.is_driven() {
            *self = Self::default();
            return Ok(());
        }
        self.check_fall(tick)?;
        let moves = |id| {
            tick.piece(id).is_some_and(|piece| {
                piece.body.moved() || piece.body.surface.conveyor != DVec3::ZERO
            })
        };
        let is_jostled = (tick.contacts.iter())
            .any(|it| it.is_character || Some(it.body) != after.base && moves(it.body))
            || before.base.is_some_and(|id| after.base.is_some_and(|now| now != id) && moves(id));
        if before.input != after.input || is_jostled {
            (self.reversals, self.mode_changes) = Default::default();
        }
        if self.mode_changes.is_too_long(before.mode != after.mode, dt) {
            return Err(Fault::Flicker { from: before.mode, to: after.mode });
        }
        self.check_jitter(tick)
    }

    fn check_fall(&mut self, tick: &Tick<'_>) -> Result<(), Fault> {
        let Tick { before, after, dt, .. } = *tick;
        let down = -after.stance.up;
        let [had, speed] = [before, after].map(|sample| sample.velocity().dot(down));
        let sunk = (after.stance.feet - before.stance.feet).dot(down);
        let is_held_up = after.is_grounded || after.base.is_some();
        if is_held_up || speed <= 0.0 || sunk.abs() >= STAYING * speed * dt {
            self.stay = None;
            return Ok(());
        }
        let (first, ticks) = self.stay.get_or_insert((had.max(0.0), 0));
        *ticks += 1;
        if *ticks > FALSE_TICKS && speed > *first + FALSE_SPEED {
            self.stay = None;
            return Err(Fault::FalseFall { speed });
        }
        Ok(())
    }

    fn check_jitter(&mut self, tick: &Tick<'_>) -> Result<(), Fault> {
        let Tick { before, after, dt, .. } = *tick;
        let is_settled = match after.mode {
            Mode::Ground => after.input.movement == DVec3::ZERO,
            mode => {
                matches!(mode, Mode::Hang | Mode::Climb | Mode::Grips | Mode::Ladder | Mode::Swim)
            }
        };
        if !is_settled {
            self.reversals = Streak::default();
            return Ok(());
        }
        // As seen from what it holds or stands on, at the middle of its round bottom.
        let [from, to] = [before, after].map(|it| it.stance.axis(tick.tuning.body.radius)[0]);
        let base = before.base.and_then(|id| tick.piece(id));
        let step = to - base.map_or(from, |base| base.body.carry(from));
        let is_seen = step.length()
            > if base.is_some_and(|it| it.body.moved()) { UNSEEN_ON_A_MOVER } else { UNSEEN };
        let reverses = is_seen && step.dot(std::mem::replace(&mut self.last_step, step)) < 0.0;
        match self.reversals.is_too_long(reverses, dt) {
            true => Err(Fault::Jitter { step: step.length() }),
            false => Ok(()),
        }
    }
}
