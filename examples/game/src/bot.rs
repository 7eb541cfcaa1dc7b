//! Stands in for a player's hands, and checks what came of them.

use std::ops::Range;

use traceur::{Button, Cache, Controller, Event, Input, State, World};

use crate::pound::{IMPACT, POUND, POUND_BUTTON};

/// Along X: just past the drop behind the stairs.
const POUND_AT: Range<f64> = 6.5..7.0;
/// Along X: beyond the fence.
const GOAL: f64 = 15.0;

/// The input for the coming tick. A game with a window would read the keys here.
pub fn steer(controller: &Controller, state: &State, world: &dyn World) -> Input {
    let x = state.position().x;
    let onward = Input::toward([1.0, 0.0, 0.0]);
    // The probe that the tick uses says what a jump press would do.
    let vault = controller.probe_vault(state, &onward, world, &mut Cache::default());
    if x >= GOAL {
        Input::default()
    } else if POUND_AT.contains(&x) {
        onward.holding(POUND_BUTTON)
    } else if vault.is_ok_and(|verdict| verdict.result.is_ok()) {
        onward.holding(Button::Jump)
    } else {
        onward
    }
}

/// Panics unless a run took the stairs, pounded, vaulted and arrived.
pub fn assert_whole_run(events: &[Event], end: &State) {
    let feats: Vec<&str> = events
        .iter()
        .filter_map(|event| match event {
            Event::Stepped { .. } => Some("step"),
            Event::Custom { id: POUND, code: IMPACT, .. } => Some("pound"),
            Event::Traversed { .. } => Some("vault"),
            _ => None,
        })
        .collect();
    assert_eq!(feats, ["step", "step", "step", "step", "pound", "vault"]);
    assert!(end.is_grounded() && end.position().x >= GOAL, "it ended at {}", end.position());
}
