//! The fields of each version of a saved state, in order. To change one, a type within one or a move's
//! memory, add a version and keep these.

use glam::DVec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use traceur_names::{BodyId, Buttons, Mode, MoveId, MoveSet, version_1};

use super::undo::fields;
use super::{Airtime, Ground, Jump, Load, MEMORY_WORDS, Sensors, State, Timers};

pub(super) trait Stored: DeserializeOwned {
    /// `None` if it is damaged.
    fn state(self) -> Option<State>;
}

// The runs of fields that are stored as the state holds them.
fields!(#[derive(Serialize, Deserialize)] Motion {
    position: DVec3, velocity: DVec3, carry: DVec3, up: DVec3, facing: DVec3, height: f64,
    visual_offset: f64, base: Option<BodyId>, ground: Option<Ground>, steep: [f32; 3], fallen: f32
});
fields!(#[derive(Serialize, Deserialize)] Progress { elapsed: f64, rope: Option<BodyId>, way_out: bool, memory: [u64; MEMORY_WORDS] });
fields!(
    #[derive(Serialize, Deserialize)]
    Counts { sensors: Sensors, traversals: u32, teleports: u8 }
);
fields!(#[derive(Serialize, Deserialize)] Flags {
    placed: bool, teleported: bool, knocked: bool, dropping: bool, embedded: bool,
    crusher: Option<BodyId>, waiting: bool
});
fields!(#[derive(Serialize, Deserialize)] Handling { jump: Jump, held: Buttons, thrown: bool, anchor: Option<DVec3>, load: Load });

/// Moves are held by name, and three timers of each kind are shared among them.
#[derive(Deserialize)]
pub(super) struct Version1 {
    motion: Motion,
    stalled: f32,
    jump: Jump,
    airtime: Option<version_1::Airtime>,
    held: Buttons,
    active: Option<MoveId>,
    progress: Progress,
    timers: [[(MoveSet, f32); 3]; 2],
    counts: Counts,
    mode: Option<u8>,
    flags: Flags,
}

impl Stored for Version1 {
    fn state(self) -> Option<State> {
        let Self { jump, held, active, .. } = self;
        let state = State { jump, held, active, ..State::new(DVec3::ZERO) };
        let state = self.flags.over(self.counts.over(self.progress.over(self.motion.over(state))));
        let records = self.airtime.unwrap_or_default().by_move(self.stalled)?;
        complete(state, records, self.timers.map(Vec::from), self.mode)
    }
}

/// Moves are held by number.
#[derive(Serialize, Deserialize)]
pub(super) struct Version2 {
    plain: (Motion, Progress, Counts, Flags, Handling),
    active: Option<u8>,
    airtime: Vec<(u8, Vec<u8>)>,
    timers: [Vec<(u8, f32)>; 2],
    mode: Option<u8>,
}

impl Version2 {
    pub(super) fn of(it: &State) -> Self {
        let numbered =
            |timers: &Timers| timers.each().map(|(id, left)| (id.number(), left)).collect();
        Self {
            plain: (
                Motion::of(it),
                Progress::of(it),
                Counts::of(it),
                Flags::of(it),
                Handling::of(it),
            ),
            active: it.active.map(MoveId::number),
            airtime: it.airtime.records().map(|(id, bytes)| (id.number(), bytes.into())).collect(),
            timers: [&it.cooldowns, &it.disabled].map(numbered),
            mode: it.reported_mode.map(Mode::number),
        }
    }
}

impl Stored for Version2 {
    fn state(self) -> Option<State> {
        fn by_move<K: From<MoveId>, T>(list: Vec<(u8, T)>) -> Option<Vec<(K, T)>> {
            list.into_iter().map(|(id, it)| Some((MoveId::from_number(id)?.into(), it))).collect()
        }
        let (motion, progress, counts, flags, handling) = self.plain;
        let active = self.active.map_or(Some(None), |id| MoveId::from_number(id).map(Some))?;
        let state = State { active, ..State::new(DVec3::ZERO) };
        let state = handling.over(flags.over(counts.over(progress.over(motion.over(state)))));
        let [cooldowns, disabled] = self.timers.map(by_move);
        complete(state, by_move(self.airtime)?, [cooldowns?, disabled?], self.mode)
    }
}

fn complete(
    mut state: State,
    records: impl IntoIterator<Item = (MoveId, Vec<u8>)>,
    timers: [Vec<(MoveSet, f32)>; 2],
    mode: Option<u8>,
) -> Option<State> {
    let add = |airtime: Airtime, (id, record): (_, Vec<u8>)| airtime.with(id, &record);
    state.airtime = records.into_iter().try_fold(Airtime::default(), add)?;
    for (own, waits) in [&mut state.cooldowns, &mut state.disabled].into_iter().zip(timers) {
        waits.into_iter().for_each(|(moves, seconds)| own.start(moves, seconds));
    }
    state.reported_mode = mode.map_or(Some(None), |mode| Mode::from_number(mode).map(Some))?;
    Some(state)
}
