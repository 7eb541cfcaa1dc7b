//! Rapier's shapes as Traceur's: each is converted when a character first comes near, and kept.

mod form;
mod in_place;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rapier3d::data::Coarena;
use rapier3d::geometry::{Collider, ColliderHandle};
use rapier3d::parry::shape::Shape;
use traceur::{Body, BodyId, Gather, Pose, fresh_revision};

use self::form::{Converter, Form};
use self::in_place::Target;
use crate::Fault;

pub(crate) type Reporter = Box<dyn Fn(&Fault) + Send + Sync>;

/// One collider's shape, ready to be handed over.
#[derive(Clone)]
pub(crate) struct Taken {
    /// Another for each conversion.
    pub stamp: u64,
    /// While this is held, no other shape gets the address and Rapier changes only a copy. So the
    /// same address means the same shape.
    source: Option<Weak<dyn Shape>>,
    grips: bool,
    /// With none, the shape is read in place.
    form: Option<Arc<Form>>,
}

/// A soft body's mesh changes in place on every step, so it is never held.
static DEFORMABLE: Taken = Taken { stamp: 0, source: None, grips: false, form: None };

impl Taken {
    #[inline]
    fn is_of(&self, collider: &Collider, grips: bool) -> bool {
        let address = Arc::as_ptr(&collider.shared_shape().0);
        self.grips == grips
            && self.source.as_ref().is_some_and(|it| std::ptr::addr_eq(it.as_ptr(), address))
    }

    pub(crate) fn hand_over(
        &self,
        near: &mut Gather<'_>,
        id: BodyId,
        body: &Body,
        shape: &dyn Shape,
    ) {
        let form = self.form.as_deref().unwrap_or(&Form::InPlace);
        form.hand_over(&mut Target { near, id, body, part: 0, offset: Pose::IDENTITY }, shape);
    }
}

/// Characters are ticked on many threads. They read `settled` freely, and add to `fresh` under a lock.
pub(crate) struct Shapes {
    settled: Coarena<Option<Taken>>,
    fresh: Mutex<Fresh>,
    report: Reporter,
}

#[derive(Default)]
struct Fresh {
    taken: HashMap<ColliderHandle, Taken>,
    reported: HashSet<ColliderHandle>,
    converter: Converter,
}

impl Shapes {
    pub(crate) fn new(report: Reporter) -> Self {
        Self { settled: Coarena::new(), fresh: Mutex::default(), report }
    }

    #[inline]
    pub(crate) fn with<T>(
        &self,
        handle: ColliderHandle,
        collider: &Collider,
        grips: bool,
        then: impl FnOnce(&Taken) -> T,
    ) -> T {
        let fresh;
        then(match self.settled.get(handle.0) {
            Some(Some(taken)) if taken.is_of(collider, grips) => taken,
            _ if collider.deformable_mesh_ref().is_some() => &DEFORMABLE,
            _ => {
                fresh = self.take(handle, collider, grips);
                &fresh
            }
        })
    }

    #[cold]
    fn take(&self, handle: ColliderHandle, collider: &Collider, grips: bool) -> Taken {
        let mut fresh = self.fresh.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(taken) = fresh.taken.get(&handle).filter(|taken| taken.is_of(collider, grips)) {
            return taken.clone();
        }
        let form = fresh.converter.form_of(collider.shape(), grips);
        if let Some((shape, reason)) = form.first_refusal()
            && fresh.reported.insert(handle)
        {
            let (name, user_data) = (handle.into_raw_parts(), collider.user_data);
            let message = format!(
                "characters pass through the {shape:?} shape of collider {name:?} \
                 (user data {user_data}): {reason}"
            );
            (self.report)(&Fault { collider: handle, message });
        }
        let source = Some(Arc::downgrade(&collider.shared_shape().0));
        let taken = Taken { stamp: fresh_revision(), source, grips, form: Some(Arc::new(form)) };
        fresh.taken.insert(handle, taken.clone());
        taken
    }

    /// Moves what was converted since the last call to where it is read without a lock.
    #[inline]
    pub(crate) fn settle(&mut self) {
        let fresh = self.fresh.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !fresh.taken.is_empty() {
            for (handle, taken) in fresh.taken.drain() {
                self.settled.insert(handle.0, Some(taken));
            }
        }
    }

    pub(crate) fn forget(&mut self, handle: ColliderHandle) {
        self.settle();
        self.settled.remove(handle.0, None);
    }
}
