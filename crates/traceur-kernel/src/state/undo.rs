//! The way back from a tick that fails. Most of a state's bytes are nearly always idle, and copying
//! those would be a tenth of a walk's cost.

use glam::DVec3;
use traceur_names::{BodyId, Buttons, Mode, MoveId};

use super::{Airtime, Extras, Ground, Jump, Load, MEMORY_WORDS, Sensors, Size, State, Timers};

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
    /// All that tells an [idle](State::is_idle) state with no extras from a new one.
    #[derive(Clone, Debug, PartialEq)]
    Brief {
        position: DVec3, velocity: DVec3, carry: DVec3, up: DVec3, facing: DVec3, height: f64,
        visual_offset: f64, base: Option<BodyId>, ground: Option<Ground>, steep: [f32; 3], fallen: f32,
        jump: Jump, held: Buttons, active: Option<MoveId>, rope: Option<BodyId>, traversals: u32,
        teleports: u8, reported_mode: Option<Mode>, placed: bool, teleported: bool, knocked: bool,
        dropping: bool, embedded: bool, crusher: Option<BodyId>, waiting: bool, thrown: bool,
        anchor: Option<DVec3>, load: Load, ramp: f32, heading: DVec3, twist: f64, drift: DVec3, size: Size
    }
);

fields!(
/// The rest, but for the extras.
#[derive(Clone, Debug, PartialEq)]
Busy { elapsed: f64, way_out: bool, cooldowns: Timers, airtime: Airtime, sensors: Sensors, memory: [u64; MEMORY_WORDS] }
);

impl State {
    /// Whether no move is under way, and nothing is remembered, sensed or waited for.
    #[inline]
    fn is_idle(&self) -> bool {
        self.active.is_none()
            && self.airtime.is_empty()
            && self.sensors.count == 0
            && self.cooldowns.is_idle()
    }

    /// Becomes a copy of another. It is quicker than `=` where neither is doing more than walk.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        Saved::of(other).put(self, other.extras.as_ref());
    }
}

/// A state without its extras.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Saved {
    pub brief: Brief,
    busy: Option<Busy>,
}

impl Saved {
    #[inline(always)]
    pub(crate) fn of(state: &State) -> Self {
        let mut saved = Self { brief: Brief::of(state), busy: None };
        if !state.is_idle() {
            saved.busy = Some(Busy::of(state));
        }
        saved
    }

    #[inline]
    pub(crate) fn put(&self, state: &mut State, extras: Option<&Extras>) {
        match &self.busy {
            Some(busy) => busy.put(state),
            None if state.is_idle() => {}
            None => Busy::of(&State::new(DVec3::ZERO)).put(state),
        }
        self.brief.put(state);
        match extras {
            Some(extras) => state.extras = Some(*extras),
            None => state.extras = None,
        }
    }

    /// Whether the state is what this and those extras were taken from.
    #[inline]
    pub(crate) fn is(&self, state: &State, extras: Option<&Extras>) -> bool {
        self.brief.is(state)
            && self.busy.as_ref().map_or(state.is_idle(), |busy| busy.is(state))
            && state.extras.as_ref() == extras
    }
}

/// A state that is kept from one tick to another, in no more room than it needs. It takes none until it is first set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kept {
    saved: Option<Box<Saved>>,
    /// One or none. A list keeps its room.
    extras: Vec<Extras>,
}

impl Kept {
    #[inline]
    pub(crate) fn set(&mut self, state: &State) {
        match &mut self.saved {
            Some(saved) if state.is_idle() => {
                saved.brief = Brief::of(state);
                saved.busy = None;
            }
            Some(saved) => (saved.brief, saved.busy) = (Brief::of(state), Some(Busy::of(state))),
            None => self.saved = Some(Box::new(Saved::of(state))),
        }
        self.extras.clear();
        self.extras.reserve_exact(usize::from(state.extras.is_some()));
        self.extras.extend(&state.extras);
    }

    pub(crate) fn put(&self, state: &mut State) {
        self.saved.iter().for_each(|saved| saved.put(state, self.extras.first()));
    }

    #[inline]
    pub(crate) fn is(&self, state: &State) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.is(state, self.extras.first()))
    }
}
