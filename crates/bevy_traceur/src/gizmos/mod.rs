//! Draws what a character's tick does.

pub(crate) mod sketch;

use bevy::prelude::*;

use self::sketch::{GizmoParts, Sketch};
use crate::character::Character;
use crate::convert::tick_length;
use crate::level::store::TraceurWorld;
use crate::sets::TraceurSystems;

/// Draws the tick of each character that has a [`Sketch`] component, as far as the [`GizmoParts`]
/// resource asks. That costs many times the tick itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CharacterGizmoPlugin {}

impl Plugin for CharacterGizmoPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<GizmoParts>()
            .add_systems(FixedPostUpdate, sketch.after(TraceurSystems::Tick))
            .add_systems(Update, draw.run_if(resource_exists::<GizmoConfigStore>));
    }
}

fn sketch(
    mut characters: Query<(&Character, &mut Sketch)>,
    level: Res<TraceurWorld>,
    parts: Res<GizmoParts>,
    time: Res<Time<Fixed>>,
) {
    for (it, mut sketch) in &mut characters {
        let dt = tick_length(&time);
        // The tick has reported whatever fails here.
        *sketch = Sketch::of_tick(&it.controller, it.previous(), &it.input, &*level, dt, *parts)
            .unwrap_or_default();
    }
}

fn draw(sketches: Query<&Sketch>, mut gizmos: Gizmos) {
    for (from, to, color) in sketches.iter().flat_map(Sketch::lines) {
        gizmos.line(from, to, color);
    }
}
