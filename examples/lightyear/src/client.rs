//! The client: it turns prediction on, and has a player.

use bevy::prelude::*;
use lightyear::prelude::*;

use crate::glue::Player;

/// A second of ticks. lightyear gives up a rollback that is longer, and its own 20 are too few for a slow line.
const LONGEST_ROLLBACK: u16 = 60;

pub fn plugin(app: &mut App) {
    let mut prediction = PredictionManager::default();
    prediction.rollback_policy.max_rollback_ticks = LONGEST_ROLLBACK;
    app.insert_resource(prediction).world_mut().spawn(Player);
}
