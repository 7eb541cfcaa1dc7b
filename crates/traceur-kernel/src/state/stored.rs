//! The fields of each version of a saved state, in order. To change one, a type within one or a move's
//! memory, add a version and keep these.

use glam::DVec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use traceur_names::{BodyId, Buttons, Mode, MoveId, MoveSet, version_1};

use super::extras::GAME_ROOM;
use super::layers::Playing;
use super::modifiers::Running;
use super::undo::fields;
use super::{
    Airtime, Extras, Ground, Jump, Level, Load, MEMORY_WORDS, Request, Sensors, SideMove, Size,
    State,
};
use crate::effects::Spot;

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
        let Self { jump, held, active, timers: [cooldowns, disabled], .. } = self;
        let mut state = State { jump, held, active, ..State::new(DVec3::ZERO) };
        self.motion.put(&mut state);
        self.progress.put(&mut state);
        self.counts.put(&mut state);
        self.flags.put(&mut state);
        state.heading = state.facing;
        for (moves, seconds) in disabled.into_iter().filter(|it| it.0 != MoveSet::NONE) {
            state.disable(moves, seconds.into()).ok()?;
        }
        let records = self.airtime.unwrap_or_default().by_move(self.stalled)?;
        complete(state, records, cooldowns.into(), self.mode)
    }
}

/// Moves are held by number.
#[derive(Serialize, Deserialize)]
pub(super) struct Version2 {
    plain: (Motion, Progress, Counts, Flags, Handling),
    active: Option<u8>,
    airtime: Vec<(u8, Vec<u8>)>,
    cooldowns: Vec<(u8, f32)>,
    mode: Option<u8>,
    size: Size,
    /// Only while it differs from the facing.
    heading: Option<DVec3>,
    /// Only while it is not zero.
    drift: Option<DVec3>,
    /// The same.
    twist: Option<f64>,
    extras: Option<StoredExtras>,
}

#[derive(Serialize, Deserialize)]
struct StoredExtras {
    meters: Vec<Level>,
    /// Without the zeros at its end.
    game: Option<Vec<u8>>,
    stun: f64,
    haste: Option<[f32; 2]>,
    is_lifted: bool,
    target: Option<Spot>,
    modifiers: Vec<Running>,
    layers: Vec<Playing>,
    request: Option<(u8, Option<Spot>)>,
    sides: Vec<SideMove>,
}

impl StoredExtras {
    fn of(it: &Extras) -> Self {
        let used = |bytes: &[u8]| bytes.iter().rposition(|&byte| byte != 0).map_or(0, |at| at + 1);
        Self {
            meters: it.meters.to_vec(),
            game: it.game.map(|bytes| bytes[..used(&bytes)].to_vec()),
            stun: it.stun,
            haste: it.haste,
            is_lifted: it.is_lifted,
            target: it.target,
            modifiers: it.modifiers.to_vec(),
            layers: it.layers.to_vec(),
            sides: it.sides.to_vec(),
            request: it.request.map(|request| (request.id.number(), request.spot)),
        }
    }

    fn extras(self) -> Option<Extras> {
        let Self { stun, haste, is_lifted, target, .. } = self;
        let mut extras = Extras { stun, haste, is_lifted, target, ..Extras::default() };
        extras.meters = self.meters[..].try_into().ok()?;
        extras.modifiers = self.modifiers[..].try_into().ok()?;
        extras.layers = self.layers[..].try_into().ok()?;
        self.sides.iter().try_for_each(|side| MoveId::from_number(side.id).map(drop))?;
        extras.sides = self.sides[..].try_into().ok()?;
        if let Some(bytes) = self.game {
            extras.game.insert([0; GAME_ROOM]).get_mut(..bytes.len())?.copy_from_slice(&bytes);
        }
        if let Some((id, spot)) = self.request {
            extras.request = Some(Request { id: MoveId::from_number(id)?, spot });
        }
        extras.validate().is_ok().then_some(extras)
    }
}

impl Version2 {
    pub(super) fn of(it: &State) -> Self {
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
            cooldowns: it.cooldowns.each().map(|(id, left)| (id.number(), left)).collect(),
            size: it.size,
            heading: Some(it.heading).filter(|&heading| heading != it.facing),
            drift: Some(it.drift).filter(|&drift| drift != DVec3::ZERO),
            twist: Some(it.twist).filter(|&twist| twist != 0.0),
            extras: it.extras.as_ref().map(StoredExtras::of),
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
        let mut state = State { active, size: self.size, ..State::new(DVec3::ZERO) };
        motion.put(&mut state);
        progress.put(&mut state);
        counts.put(&mut state);
        flags.put(&mut state);
        handling.put(&mut state);
        state.heading = self.heading.unwrap_or(state.facing);
        state.drift = self.drift.unwrap_or_default();
        state.twist = self.twist.unwrap_or_default();
        if let Some(stored) = self.extras {
            let read = stored.extras()?;
            state.change_extras(|extras| *extras = read);
        }
        let is_unit =
            (state.heading.length_squared() - 1.0).abs() <= super::UNIT && state.twist.abs() <= 1.0;
        (is_unit && (self.size == Size::default() || self.size.is_sound())).then_some(())?;
        complete(state, by_move(self.airtime)?, by_move(self.cooldowns)?, self.mode)
    }
}

fn complete(
    mut state: State,
    records: impl IntoIterator<Item = (MoveId, Vec<u8>)>,
    cooldowns: Vec<(MoveSet, f32)>,
    mode: Option<u8>,
) -> Option<State> {
    let add = |airtime: Airtime, (id, record): (_, Vec<u8>)| airtime.with(id, &record);
    state.airtime = records.into_iter().try_fold(Airtime::default(), add)?;
    cooldowns.into_iter().for_each(|(moves, seconds)| state.cooldowns.start(moves, seconds));
    state.reported_mode = mode.map_or(Some(None), |mode| Mode::from_number(mode).map(Some))?;
    Some(state)
}
