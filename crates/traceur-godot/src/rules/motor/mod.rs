//! A character in the middle of a tick, as a script's move has it.

mod acting;
mod reading;

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Arc;

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Hit, Motor, MoveId};

use super::memory::{Layout, Words};
use crate::convert::{each_in_range, to_traceur, touch};

/// No motion or velocity that a script gives is longer than this, in metres or m/s.
const LONGEST: f64 = 1e4;

struct Loan {
    motor: NonNull<Motor<'static>>,
    id: MoveId,
    layout: Arc<Layout>,
}

/// A character in the middle of a tick: what a `TraceurScriptMove` reads, probes and moves it through.
///
/// It works only during the call that it is given to. Everything is in the world, in metres and seconds.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TraceurMotor {
    loan: Cell<Option<Loan>>,
}

/// Puts a loan back, after a panic too.
struct Return<'a>(&'a Cell<Option<Loan>>, Option<Loan>);

impl Drop for Return<'_> {
    fn drop(&mut self) {
        self.0.set(self.1.take());
    }
}

#[godot_api]
impl TraceurMotor {
    /// A value of the move's `memory`. Before `begin`, the one that it begins with.
    #[func]
    fn get_memory(&self, name: GString) -> Variant {
        self.with(|motor, loan| {
            let is_active = motor.state().active_move() == Some(loan.id);
            loan.layout.read(
                &if is_active { motor.memory() } else { loan.layout.first },
                &name.to_string(),
            )
        })
    }

    /// Sets one, from `begin` on.
    #[func]
    fn set_memory(&self, name: GString, value: Variant) {
        self.with(|motor, loan| {
            if motor.state().active_move() != Some(loan.id) {
                return Err("it has a memory only between `begin` and `end`".into());
            }
            let mut memory: Words = motor.memory();
            loan.layout
                .write(&mut memory, &name.to_string(), &value)
                .map(|()| motor.remember(&memory))
        })
    }
}

impl TraceurMotor {
    pub(super) fn idle() -> Gd<Self> {
        Gd::from_object(Self { loan: Cell::new(None) })
    }

    /// Stands for a motor while a script is called.
    pub(super) fn lend(
        &self,
        motor: &mut Motor<'_>,
        id: MoveId,
        layout: &Arc<Layout>,
        call: impl FnOnce(),
    ) {
        let loan = Loan { motor: NonNull::from(motor).cast(), id, layout: layout.clone() };
        let _earlier = Return(&self.loan, self.loan.replace(Some(loan)));
        call();
    }

    /// Logs a fault, and then gives the default.
    #[allow(unsafe_code, reason = "FFI: a script cannot hold a borrow")]
    fn with<T: Default>(&self, act: impl FnOnce(&mut Motor<'_>, &Loan) -> Result<T, String>) -> T {
        let taken = Return(&self.loan, self.loan.take());
        let Some(loan) = &taken.1 else {
            godot_error!("TraceurMotor: it works only during the call that it is given to");
            return T::default();
        };
        // SAFETY: a loan is in the cell only while `lend` holds the motor's one borrow and does not use it. It is out of
        // the cell while this borrow lasts, so a script that `act` calls cannot make a second. `act` takes any lifetime,
        // and so keeps nothing.
        let motor = unsafe { &mut *loan.motor.as_ptr() };
        act(motor, loan)
            .map_err(|fault| godot_error!("the move `{}`: {fault}", loan.id))
            .unwrap_or_default()
    }
}

fn checked(field: &str, vector: Vector3, most: f64) -> Result<DVec3, String> {
    each_in_range(field, vector, -most, most).map(|()| to_traceur(vector))
}

/// Empty for no hit.
fn described(hit: Option<Hit>) -> VarDictionary {
    let Some(hit) = hit else { return VarDictionary::new() };
    let mut entry = touch(hit.point, hit.normal, hit.surface.tag);
    entry.set("fraction", hit.fraction);
    entry.set("body", hit.body.0.cast_signed());
    entry
}
