//! The jump press, which waits for whichever move can use it; coyote time; and air jumps.

use traceur_names::{Button, Event, Reason};

use super::Motor;
use crate::math::LEFTOVER;
use crate::state::Jump;

impl Motor<'_> {
    /// Whether a jump press, from this tick or buffered, is waiting to be spent.
    #[inline]
    pub fn wants_jump(&self) -> bool {
        self.state.jump.buffer.is_some()
    }

    /// Spends the waiting jump press, and gives whether there was one.
    pub fn spend_jump(&mut self) -> bool {
        self.state.jump.buffer.take().is_some()
    }

    /// The press that waits, and the jumps that are left, for a move that jumps.
    #[inline]
    pub fn jump_mut(&mut self) -> &mut Jump {
        &mut self.state.jump
    }

    /// Gives back the air jumps that have been spent.
    pub fn refresh_air_jumps(&mut self) {
        if std::mem::take(&mut self.state.jump.air_jumps_used) > 0 {
            self.emit(Event::AirJumpsRefreshed);
        }
    }

    /// An age a tick later, if it is still within `window`.
    fn aged(&self, age: f32, window: f64) -> Option<f32> {
        Some(age + self.dt as f32).filter(|&age| f64::from(age) <= window + LEFTOVER * self.dt)
    }

    /// Takes this tick's press into the buffer, and ages coyote time.
    #[inline(always)]
    pub(crate) fn note_jump(&mut self) {
        if self.pressed(Button::Jump) && self.state.jump.buffer.replace(0.0).is_some() {
            self.emit(Event::input_dropped(Button::Jump, Reason::Replaced));
        }
        if self.state.ground.is_some() {
            let jump = &mut self.state.jump;
            (jump.coyote, jump.air_jumps_used, jump.cuttable) = (Some(0.0), 0, false);
            self.state.airtime.clear();
        } else if let Some(age) = self.state.jump.coyote {
            self.state.jump.coyote = self.aged(age, self.tuning.jump.coyote_time);
        }
    }

    /// Ages a press that is still unspent, and reports one that has waited too long.
    #[inline(always)]
    pub(crate) fn expire_jump(&mut self) {
        let Some(age) = self.state.jump.buffer else { return };
        self.state.jump.buffer = self.aged(age, self.tuning.jump.buffer_time);
        if !self.wants_jump() {
            let reason = if self.state.active.is_some() { Reason::Busy } else { Reason::Airborne };
            self.emit(Event::input_dropped(Button::Jump, reason));
        }
    }
}
