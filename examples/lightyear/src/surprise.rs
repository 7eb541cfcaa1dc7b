//! What the server does to a character without the client's knowing.

use bevy::prelude::*;
use bevy_traceur::Character;
use bevy_traceur::traceur::{Error, Modifier, MoveId, State, dial};

pub type Surprise = fn(&mut State) -> Result<(), Error>;

/// Ends the move.
pub fn knock(state: &mut State) -> Result<(), Error> {
    state.knock_back([-3.0, 2.0, 0.0])
}

/// Lets the move go on, and changes how it or what follows it goes.
pub fn charm(state: &mut State) -> Result<(), Error> {
    let lighter = dial("body.gravity_scale")?.times(0.8)?;
    state.modify("charm", [Modifier::pace(1.1), lighter].map(|it| it.lasting(1.0)))
}

/// A system that springs a surprise once, a tick into a move.
pub fn during(id: MoveId, surprise: Surprise) -> impl FnMut(Single<&mut Character>) -> Result {
    let mut is_sprung = false;
    move |mut hero| {
        if !is_sprung && hero.state.active_move() == Some(id) {
            is_sprung = true;
            surprise(&mut hero.state)?;
        }
        Ok(())
    }
}
