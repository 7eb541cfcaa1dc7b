//! Follows the autopilot, and finds the moments worth a picture.

use traceur::{Input, Mode, State};
use traceur_level::{Scene, ScriptedCharacter};

use super::Session;
use crate::{Error, Recorders, Route, StationVerdict, TourReport, tour};

/// The tick that best shows what is done at a station.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Highlight {
    /// The station's name.
    pub station: String,
    /// When.
    pub tick: u64,
}

impl Session {
    /// A new session in this level, whose script is the autopilot's tour of a route; with its report and a highlight for each station
    /// that it does not skip.
    pub fn touring(&self, route: &Route) -> Result<(Self, TourReport, Vec<Highlight>), Error> {
        let scene = &self.scene;
        let report = tour(scene, route, Recorders::default())?;
        let mut rehearsal = Self::playing(self.scene_for(report.character.clone()))?;
        let mut highlights = Vec::new();
        for visit in report.stations.iter().filter(|visit| visit.verdict != StationVerdict::Skipped)
        {
            let mut states = Vec::new();
            for _ in 0..(visit.seconds * scene.tick_rate).round() as u64 {
                states.push((rehearsal.now(), rehearsal.performers()[0].state));
                rehearsal.tick(&Input::default())?;
            }
            // What comes before the station is only the way there, unless little comes after.
            let station = scene.stations.iter().find(|station| station.name == visit.name);
            let is_there = |(_, state): &(u64, State)| {
                station.is_some_and(|it| state.position().distance(it.position) < state.height())
            };
            let arrival = states.iter().position(is_there);
            let arrival = arrival.filter(|&at| (states.len() - at) as f64 > scene.tick_rate);
            let tick = most_telling(&states[arrival.unwrap_or(0)..]);
            highlights.extend(tick.map(|tick| Highlight { station: visit.name.clone(), tick }));
        }
        Ok((self.following(report.character.clone())?, report, highlights))
    }

    /// A new session in this level, whose script is that of a [tour](TourReport::character) planned elsewhere.
    pub fn following(&self, tourist: ScriptedCharacter) -> Result<Self, Error> {
        let mut session = Self::playing(self.scene_for(tourist))?;
        // It still holds for a player who takes over.
        session.arena.respawn_below = self.arena.respawn_below;
        (session.best, session.has_cast) = (self.best, false);
        session.posers[0].dress(self.posers[0].animator.clone());
        Ok(session)
    }

    fn scene_for(&self, tourist: ScriptedCharacter) -> Scene {
        let mut scene = self.scene.clone();
        scene.characters = vec![tourist];
        // The script holds the tour's own way out of a fall.
        scene.respawn_below = None;
        scene
    }
}

/// The middle of the longest spell in a move, or else in the air, or else carried along, or else on
/// the ground.
fn most_telling(states: &[(u64, State)]) -> Option<u64> {
    /// A spell of fewer ticks than this shows nothing.
    const FLEETING: usize = 12;
    let is_carried = |state: &State| state.velocity() != state.relative_velocity();
    let kind = |state: &State| (state.mode(), state.mode() == Mode::Ground && is_carried(state));
    let spells = states.chunk_by(|a, b| kind(&a.1) == kind(&b.1));
    let rank = |spell: &&[(u64, State)]| match kind(&spell[0].1) {
        _ if spell.len() < FLEETING => (0, 0),
        (Mode::Ground, is_carried) => (u8::from(is_carried), spell.len()),
        (Mode::Air, _) => (2, spell.len()),
        // Many moves end in a mantle.
        (Mode::Mantle, _) => (3, spell.len()),
        _ => (4, spell.len()),
    };
    spells.max_by_key(rank).map(|spell| spell[spell.len() / 2].0)
}
