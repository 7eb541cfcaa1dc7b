//! The way back from a tick that fails. Most of a state's bytes are nearly always idle, and copying
//! those would be a tenth of a walk's cost.

use std::ptr::from_ref;

use glam::DVec3;
use traceur_names::{BodyId, Buttons, Mode, MoveId};

use super::{Airtime, Extras, Ground, Jump, Load, MEMORY_WORDS, Sensors, Size, State, Timers};
use crate::fetch::{fetch, fetch_at};

/// Declares a run of a state's fields, which can be taken from one and put over another.
macro_rules! fields {
    ($(#[$meta:meta])* $name:ident { $($field:ident: $kind:ty),+ }) => {
        $(#[$meta])*
        pub(crate) struct $name {
            $(pub(crate) $field: $kind,)+
        }

        impl $name {
            #[inline(always)]
            pub(crate) fn of(state: &State) -> Self {
                Self { $($field: state.$field,)+ }
            }

            #[inline(always)]
            pub(crate) fn put(&self, state: &mut State) {
                $(state.$field = self.$field;)+
            }

            #[inline]
            #[allow(dead_code, reason = "not every run of fields is compared")]
            pub(crate) fn is(&self, state: &State) -> bool {
                $(state.$field == self.$field)&&+
            }
        }
    };
}

#[cfg(feature = "serde")]
pub(super) use fields;

fields!(
    /// All that tells an [idle](State::is_idle) state with no extras from a new one. It is in the state's own order, to be copied as a block.
    #[derive(Clone, Debug, PartialEq)]
    #[repr(C)]
    Brief {
        position: DVec3, velocity: DVec3, carry: DVec3, up: DVec3, facing: DVec3, heading: DVec3, twist: f64, drift: DVec3,
        size: Size, height: f64, visual_offset: f64, elapsed: f64, ground: Option<Ground>, base: Option<BodyId>,
        rope: Option<BodyId>, crusher: Option<BodyId>, anchor: Option<DVec3>, held: Buttons, steep: [f32; 3], fallen: f32,
        ramp: f32, jump: Jump, load: Load, traversals: u32, active: Option<MoveId>, reported_mode: Option<Mode>, teleports: u8,
        way_out: bool, placed: bool, teleported: bool, knocked: bool, dropping: bool, embedded: bool, waiting: bool, thrown: bool,
        sensors: Sensors
    }
);

fields!(
/// The rest, but for the extras.
#[derive(Clone, Debug, PartialEq)]
Busy { cooldowns: Timers, airtime: Airtime, memory: [u64; MEMORY_WORDS] }
);

impl State {
    /// Whether no move is under way, and nothing is remembered or waited for.
    #[inline]
    fn is_idle(&self) -> bool {
        self.active.is_none() && self.airtime.is_empty() && self.cooldowns.is_idle()
    }

    /// Starts to fetch what every tick reads of the state that lies `stride` bytes further on.
    #[inline(always)]
    pub(crate) fn fetch_next(&self, stride: usize) {
        fetch_at(from_ref(self).cast::<Brief>().wrapping_byte_add(stride));
        // Each of these tells at its start whether it is idle.
        for start in [from_ref(&self.airtime).cast::<u8>(), from_ref(&self.extras).cast()] {
            fetch_at(start.wrapping_add(stride));
        }
    }

    /// Becomes a copy of another. It is quicker than `=` where neither is doing more than walk.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        let is_idle = self.is_idle();
        Brief::of(other).put(self);
        if !(is_idle && other.is_idle()) {
            Busy::of(other).put(self);
        }
        match &other.extras {
            Some(extras) => self.extras = Some(*extras),
            None => self.extras = None,
        }
    }
}

impl Brief {
    /// [`Self::of`] out of line, for all but the tick itself.
    #[inline(never)]
    pub(crate) fn copied(state: &State) -> Self {
        Self::of(state)
    }
}

/// A state in its parts, less those that are idle.
#[derive(Clone, Copy)]
pub(crate) struct Saved<'a> {
    pub brief: &'a Brief,
    busy: Option<&'a Busy>,
    extras: Option<&'a Extras>,
}

impl<'a> Saved<'a> {
    /// Copies into the caller's own variables what is not in `brief`, so that nothing large is ever moved.
    #[inline(always)]
    pub(crate) fn of(
        state: &State,
        brief: &'a Brief,
        busy: &'a mut Option<Busy>,
        extras: &'a mut Option<Extras>,
    ) -> Self {
        if !state.is_idle() {
            *busy = Some(Busy::of(state));
        }
        if state.extras.is_some() {
            *extras = state.extras;
        }
        Self { brief, busy: busy.as_ref(), extras: extras.as_ref() }
    }

    #[inline]
    pub(crate) fn put(&self, state: &mut State) {
        match self.busy {
            Some(busy) => busy.put(state),
            None if state.is_idle() => {}
            None => Busy::of(&State::new(DVec3::ZERO)).put(state),
        }
        self.brief.put(state);
        match self.extras {
            Some(extras) => state.extras = Some(*extras),
            None => state.extras = None,
        }
    }

    /// Whether the state is as it was.
    #[inline]
    pub(crate) fn is(&self, state: &State) -> bool {
        self.brief.is(state)
            && self.busy.map_or(state.is_idle(), |busy| busy.is(state))
            && state.extras.as_ref() == self.extras
    }
}

/// A state that is kept from one tick to another, in no more room than it needs. It takes none until it is first set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kept {
    // Each holds one or none. A list keeps its room.
    brief: Vec<Brief>,
    busy: Vec<Busy>,
    extras: Vec<Extras>,
}

#[inline(always)]
fn set_one<T>(list: &mut Vec<T>, is_wanted: bool, one: impl FnOnce() -> T) {
    list.clear();
    if is_wanted {
        list.reserve_exact(1);
        list.push(one());
    }
}

impl Kept {
    pub(crate) fn set(&mut self, state: &State) {
        set_one(&mut self.brief, true, || Brief::of(state));
        set_one(&mut self.busy, !state.is_idle(), || Busy::of(state));
        set_one(&mut self.extras, state.extras.is_some(), || state.extras.unwrap_or_default());
    }

    #[inline]
    fn saved(&self) -> Option<Saved<'_>> {
        Some(Saved {
            brief: self.brief.first()?,
            busy: self.busy.first(),
            extras: self.extras.first(),
        })
    }

    #[inline(always)]
    pub(crate) fn fetch(&self) {
        self.brief.iter().for_each(fetch);
    }

    pub(crate) fn put(&self, state: &mut State) {
        self.saved().iter().for_each(|saved| saved.put(state));
    }

    #[inline]
    pub(crate) fn is(&self, state: &State) -> bool {
        self.saved().is_some_and(|saved| saved.is(state))
    }
}
