//! One kind of a character's looks, which a step knows only as a trait object.
//! So each kind's code is reached only from the call that switches it on, and is not in the WebAssembly's core.

use std::any::Any;
use std::marker::PhantomData;

use traceur::glam::DVec3;
use traceur::{Character, SimpleWorld};

use crate::call::Result;

pub(super) trait Look: Any + Send {
    fn before_tick(&mut self, _character: &Character, _world: &SimpleWorld) {}

    /// Follows a tick that has been played.
    fn after_tick(&mut self, _character: &Character, _world: &SimpleWorld, _dt: f64) {}

    /// Comes after that, and also when a character has been put elsewhere.
    fn pose(&mut self, _character: &mut Character, _world: &SimpleWorld, _dt: f64) -> Result {
        Ok(())
    }

    fn reset(&mut self) {}

    fn shift_origin(&mut self, _by: DVec3) {}
}

/// A `T`, or nothing.
pub(super) struct Slot<T>(Option<Box<dyn Look>>, PhantomData<T>);

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: Look> Slot<T> {
    pub(super) fn set(&mut self, look: Option<T>) {
        self.0 = look.map(|it| Box::new(it) as _);
    }

    pub(super) fn get(&self) -> Option<&T> {
        (self.0.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(super) fn get_mut(&mut self) -> Option<&mut T> {
        (self.0.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub(super) fn look(&mut self) -> Option<&mut dyn Look> {
        self.0.as_deref_mut()
    }
}
