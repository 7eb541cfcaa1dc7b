//! A kind's rules as one character's modifiers and size make them.
//!
//! Making them takes some microseconds, so a cache keeps its last and the kind its latest few, which
//! all who have the same modifiers share.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use traceur_names::{Button, MoveSet};

use super::Rules;
use crate::effects::{Effect, modified};
use crate::input::Input;
use crate::state::{Size, State};
use crate::tuning::Dial;
use crate::world::fresh_revision;

/// How many a kind keeps.
const KEPT: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Origin {
    stamp: u64,
    effects: Vec<Effect>,
    size: Size,
}

/// The latest first.
#[derive(Default)]
pub(super) struct Variants(Mutex<VecDeque<Arc<Rules>>>);

fn on_dials(state: &State) -> impl Iterator<Item = Effect> {
    state.effects().filter(Effect::changes_dials)
}

impl Rules {
    /// Whether a tick of this state can pass over all that a game's rules add.
    #[inline(always)]
    pub(crate) fn is_plain_for(&self, state: &State) -> bool {
        state.extras.is_none() & (state.size == self.size) & !self.has_game
    }

    /// The rules for a state's coming tick, unless they are these. `last` is a cache's.
    pub(crate) fn in_force(
        &self,
        state: &State,
        last: &mut Option<Arc<Self>>,
    ) -> Option<Arc<Self>> {
        if state.size().is_none_or(|size| size == self.size) && on_dials(state).next().is_none() {
            return None;
        }
        let fits = |rules: &Self| {
            let Origin { stamp, effects, size } = &rules.origin;
            *stamp == self.stamp
                && *size == state.size
                && on_dials(state).eq(effects.iter().copied())
        };
        if !last.as_deref().is_some_and(fits) {
            let mut kept = self.variants.0.lock().unwrap_or_else(PoisonError::into_inner);
            let known = kept.iter().position(|rules| fits(rules)).and_then(|at| kept.remove(at));
            let rules = known.unwrap_or_else(|| Arc::new(self.variant_for(state)));
            kept.truncate(KEPT - 1);
            kept.push_front(rules.clone());
            *last = Some(rules);
        }
        last.clone()
    }

    fn variant_for(&self, state: &State) -> Self {
        let origin =
            Origin { stamp: self.stamp, effects: on_dials(state).collect(), size: state.size };
        let change = |dial: &Dial| modified(dial, origin.effects.iter().copied());
        let mut rules = Self { stamp: fresh_revision(), variants: Arc::default(), ..self.clone() };
        for dials in rules.entries.iter_mut().filter_map(|entry| entry.dials.as_mut()) {
            if dials.dials().iter().any(|dial| change(dial) != dial.value) {
                *dials = dials.changed(&change);
            }
        }
        rules.tuning = self.tuning.changed(&change);
        rules.wanted_size = Size::of(&rules.tuning.body);
        rules.tuning.body = state.size().unwrap_or(rules.wanted_size).over(&rules.tuning.body);
        rules.haste = [false, true].map(|sprints| {
            let [plain, hasted] = [self, &rules].map(|it| it.tuning.walk.top_speed(sprints));
            if plain > 0.0 { (hasted / plain).clamp(1.0, f32::MAX.into()) as f32 } else { 1.0 }
        });
        rules.derive_from_dials();
        Self { origin, ..rules }
    }

    /// What is left of an input under a state's stun, meters, layers and modifiers.
    pub(crate) fn input_for(&self, state: &State, input: &Input) -> Input {
        let mut left = *input;
        let mut off = MoveSet::NONE;
        if state.is_stunned() {
            left = Input {
                root_motion: input.root_motion,
                gravity: input.gravity,
                ..Input::default()
            };
            off = self.strenuous;
        }
        if self.meters.iter().any(|meter| meter.bars_sprint(state)) {
            left.buttons.set(Button::Sprint, false);
        }
        if state.in_hands().is_some() {
            off = off.union(self.need_hands);
        }
        let control = state.control();
        if control < 1.0 {
            left.movement = left.movement.clamp_length_max(1.0) * control;
        }
        Input { disabled: input.disabled.union(off).union(state.switched_off()), ..left }
    }
}
