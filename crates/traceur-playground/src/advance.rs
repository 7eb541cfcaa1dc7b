//! Plays the ticks that each frame owes.

use std::time::Duration;

use bevy::prelude::*;

use crate::Phase;
use crate::calm::{Calm, WARM};
use crate::camera::Lens;
use crate::controls::Controls;
use crate::game::{Game, Venue};
use crate::notices::Notices;

/// A frame that took longer than this is played as if it had not, so that the game never races.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Phase::Play));
}

fn advance(
    (time, calm): (Res<Time<Real>>, Res<Calm>),
    mut game: ResMut<Game>,
    mut controls: ResMut<Controls>,
    mut lens: ResMut<Lens>,
    mut notices: ResMut<Notices>,
) {
    let game = &mut *game;
    let played = match &mut game.venue {
        Venue::Local(_) if game.paused => Ok(()),
        Venue::Local(session) => {
            game.owed += time.delta().min(LONGEST_FRAME).as_secs_f64() * session.scene.tick_rate;
            let due = game.owed as u64;
            game.owed = game.owed.fract();
            (0..due).try_for_each(|_| {
                let input = controls.next_input(&lens);
                lens.watch_tick(game, &input)
            })
        }
        Venue::Online(_, link) if link.is_waiting() && calm.frames() < WARM => Ok(()),
        Venue::Online(guest, link) => {
            let (before, input) = (guest.client.last_tick(), || controls.next_input(&lens));
            link.with(|socket| guest.update(socket, time.delta_secs_f64(), input));
            lens.follow(game, game.now().saturating_sub(before))
        }
    };
    if game.paused || game.player().is_none() {
        // Taps made while no tick runs must not all come later.
        controls.buttons.forget_taps();
    }
    if let Err(cause) = played {
        notices.fail(format!("paused: {cause}"));
        game.paused = true;
    }
}
