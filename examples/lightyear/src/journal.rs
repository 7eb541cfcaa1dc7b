//! What one machine played, for the tests and the printed story.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy_traceur::traceur::{Buttons, Event, State};
use bevy_traceur::{Character, CharacterEvent, Fault, TraceurSystems};
use lightyear::prelude::*;

use crate::glue::Snapshot;

#[derive(Resource, Default)]
pub struct Journal {
    pub ticks: Vec<Played>,
    pub events: Vec<Heard>,
    pub rollbacks: Vec<Rewind>,
    pub faults: Vec<Fault>,
}

/// The character after a tick.
pub struct Played {
    pub tick: u32,
    pub state: State,
    pub buttons: Buttons,
    pub is_replay: bool,
}

pub struct Heard {
    pub tick: u32,
    pub at: Duration,
    pub event: Event,
}

pub struct Rewind {
    pub at: Duration,
    /// The tick that the client had reached, and what it had predicted for it.
    pub from: (u32, State),
    /// The tick that it went back to, and the server's state for it.
    pub to: (u32, State),
}

impl Journal {
    /// Each tick as it was first played.
    pub fn first(&self) -> BTreeMap<u32, State> {
        self.ticks.iter().filter(|it| !it.is_replay).map(|it| (it.tick, it.state)).collect()
    }

    /// Each tick as it was last played.
    pub fn last(&self) -> BTreeMap<u32, State> {
        self.ticks.iter().map(|it| (it.tick, it.state)).collect()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Journal>()
        .add_observer(note_event)
        .add_systems(FixedPostUpdate, note_tick.after(TraceurSystems::Tick))
        .add_systems(
            PreUpdate,
            note_rollback
                .run_if(is_in_rollback)
                .after(RollbackSystems::Prepare)
                .before(RollbackSystems::Rollback),
        )
        .add_systems(Last, note_faults);
}

fn note_tick(
    hero: Single<&Character, With<Snapshot>>,
    timeline: Res<LocalTimeline>,
    rollback: Option<Res<Rollback>>,
    mut journal: ResMut<Journal>,
) {
    let (tick, is_replay) = (timeline.tick().0, rollback.is_some());
    journal.ticks.push(Played { tick, state: hero.state, buttons: hero.input.buttons, is_replay });
}

fn note_event(
    happened: On<CharacterEvent>,
    timeline: Res<LocalTimeline>,
    time: Res<Time<Real>>,
    mut journal: ResMut<Journal>,
) {
    let (tick, at) = (timeline.tick().0, time.elapsed());
    journal.events.push(Heard { tick, at, event: happened.event });
}

fn note_rollback(
    snapshot: Single<&Snapshot>,
    (timeline, prediction): (Res<LocalTimeline>, Res<PredictionManager>),
    time: Res<Time<Real>>,
    mut journal: ResMut<Journal>,
) {
    if let (Some(start), Some(played)) =
        (prediction.get_rollback_start_tick(), journal.ticks.last())
    {
        let (from, to) = ((timeline.tick().0, played.state), (start.0, snapshot.state));
        journal.rollbacks.push(Rewind { at: time.elapsed(), from, to });
    }
}

fn note_faults(mut faults: MessageReader<Fault>, mut journal: ResMut<Journal>) {
    journal.faults.extend(faults.read().cloned());
}
