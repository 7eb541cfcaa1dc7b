//! What the page shows in words.

use serde_json::{Value, json};

use crate::Result;
use crate::game::Game;

/// The most lines of the log that are shown, and for how long each is, in seconds.
const LOG_LINES: usize = 4;
const LOG_AGE: f64 = 20.0;

pub(crate) fn of(game: &mut Game) -> Result<Value> {
    let (dt, session) = (game.dt(), &game.session);
    let (player, now, lap) = (&session.performers()[0], session.now(), session.lap());
    let (state, remembered) = (&player.state, session.remembered());
    let log = session.journal.until(now).take(LOG_LINES);
    let log = log.map(|entry| (&entry.text, (now - entry.tick) as f64 * dt));
    Ok(json!({
        "tick": now,
        "remembered": [remembered.start(), remembered.end()],
        "paused": game.paused,
        "scripted": session.is_scripted(),
        "mode": state.mode().name(),
        "position": state.position(),
        "velocity": state.velocity(),
        "speed": state.relative_velocity().reject_from_normalized(state.up()).length(),
        "station": lap.station(),
        "seconds": lap.seconds(),
        "best": session.best,
        "verdicts": player.verdicts(session.arena.stage().world(), &mut game.cache)?,
        "log": Vec::from_iter(log.filter(|&(_, age)| age <= LOG_AGE)),
    }))
}
