//! What others are told of a character or a body: whole numbers, sent as differences.

use traceur::glam::{DQuat, DVec3};
use traceur::{BodyId, MoveId, Pose, Traversal};

use crate::wire::{push_number, take};

/// Where each number is. Those that change most come first, which keeps the mask short.
pub(crate) mod field {
    pub(crate) const POSITION: [usize; 3] = [0, 7, 1];
    pub(crate) const VELOCITY: [usize; 3] = [2, 8, 3];
    pub(crate) const FACING: [usize; 3] = [4, 21, 5];
    pub(crate) const HEIGHT: usize = 6;
    pub(crate) const MODE: usize = 9;
    pub(crate) const JUMPS: usize = 10;
    pub(crate) const LANDINGS: usize = 11;
    /// One more than the id of the body that points and directions are relative to; 0 for the world.
    pub(crate) const FRAME: usize = 12;
    /// How many ticks the player is behind the snapshot.
    pub(crate) const AGE: usize = 13;
    pub(crate) const STARTS: usize = 14;
    pub(crate) const LAST_MOVE: usize = 15;
    pub(crate) const START_TICK: usize = 16;
    /// The bits of `has`.
    pub(crate) const HAS: usize = 17;
    pub(crate) const SPEED: usize = 18;
    pub(crate) const SIDE: usize = 19;
    /// Holds nothing: its bit stands for the clip. It is among the low ones since most moves change that.
    pub(crate) const CLIP: usize = 20;
    pub(crate) const ALONG: usize = 48;
    pub(crate) const TARGET: [usize; 3] = [22, 23, 24];
    pub(crate) const NORMAL: [usize; 3] = [25, 26, 27];
    pub(crate) const DURATION: usize = 28;
    pub(crate) const TRAVERSALS: usize = 29;
    pub(crate) const TRAVERSAL: usize = 30;
    pub(crate) const OBSTACLE: usize = 31;
    pub(crate) const TELEPORTS: usize = 32;
    pub(crate) const UP: [usize; 3] = [33, 34, 35];
    pub(crate) const PIVOT: [usize; 3] = [36, 37, 38];
    pub(crate) const MOUNT: [usize; 3] = [39, 40, 41];
    pub(crate) const KNOCKS: usize = 42;
    pub(crate) const STUNS: usize = 43;
    pub(crate) const KIND: usize = 44;
    pub(crate) const RADIUS: usize = 45;
    pub(crate) const IN_HANDS: usize = 46;
    /// How many events a game's own moves have sent.
    pub(crate) const SIGNALS: usize = 47;
    /// The first tick of its life, and the first on which it, or the last with its key, was no longer there.
    pub(crate) const BORN: usize = 49;
    pub(crate) const ENDED: usize = 50;
    /// The last few signals, in turn: the code and the move in one number, and then the bits of the value.
    pub(crate) const RING: usize = 51;
    pub(crate) const RING_LENGTH: usize = 6;
    pub(crate) const COUNT: usize = RING + 2 * RING_LENGTH;

    /// A body has only a position, a frame, teleports, a life and this quaternion.
    pub(crate) const ROTATION: [usize; 4] = [2, 3, 4, 5];
}

/// Which optional parts a view has.
pub(crate) mod has {
    pub(crate) const MOVE: i64 = 1;
    pub(crate) const DURATION: i64 = 2;
    pub(crate) const TARGET: i64 = 4;
    pub(crate) const PIVOT: i64 = 8;
    pub(crate) const MOUNT: i64 = 16;
    pub(crate) const STUN: i64 = 32;
    pub(crate) const LOAD: i64 = 64;
}

/// Steps in a metre, or in a second: fine enough to plant a foot or a hand.
pub(crate) const FINE: f64 = 1024.0;
/// Steps in a unit vector or a share: about a degree.
pub(crate) const UNIT: f64 = 63.0;
/// Steps in a part of a quaternion: 1 mm at 4 m from the centre.
const TURN: f64 = 8192.0;
/// Steps in 1 m/s: enough to blend a gait.
pub(crate) const PACE: f64 = 8.0;
/// The longest name of a clip, in bytes.
pub(crate) const MAX_CLIP: usize = 32;
/// The mask's bit for a new clip name.
pub(crate) const CLIP: u64 = 1 << field::CLIP;

pub(crate) const TRAVERSALS: [Traversal; 3] =
    [Traversal::Vault, Traversal::Climb1m, Traversal::Climb2m];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub fields: [i64; field::COUNT],
    pub clip: String,
}

/// What a view is sent against when the client has none of that player.
pub(crate) static BLANK: View = View { fields: [0; field::COUNT], clip: String::new() };

/// The fields of a mask, lowest first.
pub(crate) fn fields_in(mask: u64) -> Fields {
    Fields(mask & !CLIP)
}

pub(crate) struct Fields(u64);

impl Iterator for Fields {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0.checked_sub(1)?;
        Some(lowest)
    }
}

impl DoubleEndedIterator for Fields {
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest as usize)
    }
}

impl View {
    pub(crate) fn set(&mut self, field: usize, value: f64, steps: f64) {
        self.fields[field] = (value * steps).round() as i64;
    }

    pub(crate) fn get(&self, field: usize, steps: f64) -> f64 {
        self.fields[field] as f64 / steps
    }

    pub(crate) fn set_vector(&mut self, fields: [usize; 3], value: DVec3, steps: f64) {
        (0..3).for_each(|axis| self.set(fields[axis], value[axis], steps));
    }

    pub(crate) fn vector(&self, fields: [usize; 3], steps: f64) -> DVec3 {
        DVec3::from_array(fields.map(|field| self.get(field, steps)))
    }

    pub(crate) fn set_choice<T: PartialEq>(
        &mut self,
        field: usize,
        value: T,
        all: impl IntoIterator<Item = T>,
    ) {
        self.fields[field] =
            all.into_iter().position(|one| one == value).map_or(-1, |at| at as i64);
    }

    pub(crate) fn choice<T>(&self, field: usize, all: impl IntoIterator<Item = T>) -> Option<T> {
        all.into_iter().nth(usize::try_from(self.fields[field]).ok()?)
    }

    /// The body that its points and directions are relative to.
    pub(crate) fn frame(&self) -> Option<BodyId> {
        (self.fields[field::FRAME] as u64).checked_sub(1).map(BodyId)
    }

    /// Makes it relative to a body, and gives the pose that it then is relative to.
    pub(crate) fn set_frame(&mut self, frame: Option<(BodyId, Pose)>) -> Pose {
        let frame = frame.and_then(|(id, pose)| Some((id.0.checked_add(1)?, pose)));
        let (number, pose) = frame.unwrap_or((0, Pose::IDENTITY));
        self.fields[field::FRAME] = number as i64;
        pose
    }

    /// A body's pose in its frame.
    pub(crate) fn pose(&self) -> Pose {
        let rotation = DQuat::from_array(field::ROTATION.map(|at| self.get(at, TURN)));
        let rotation =
            if rotation.length_squared() > 0.0 { rotation.normalize() } else { DQuat::IDENTITY };
        Pose { position: self.vector(field::POSITION, FINE), rotation }
    }

    pub(crate) fn set_pose(&mut self, pose: &Pose) {
        self.set_vector(field::POSITION, pose.position, FINE);
        field::ROTATION
            .into_iter()
            .zip(pose.rotation.to_array())
            .for_each(|(at, part)| self.set(at, part, TURN));
    }

    /// Whether this view and another are of one life, with no teleport between them.
    pub(crate) fn leads_to(&self, next: &Self) -> bool {
        self.fields[field::TELEPORTS] == next.fields[field::TELEPORTS] && self.born() == next.born()
    }

    pub(crate) fn born(&self) -> u64 {
        self.fields[field::BORN] as u64
    }

    /// The tick by which the life that began on `born` was over, if this view knows of that.
    pub(crate) fn end_of(&self, born: u64) -> Option<u64> {
        Some(self.fields[field::ENDED] as u64).filter(|&ended| ended > born)
    }

    /// That of its own life.
    pub(crate) fn end(&self) -> Option<u64> {
        self.end_of(self.born())
    }

    /// Adds an event of a game's own move.
    pub(crate) fn push_signal(&mut self, id: MoveId, code: u32, value: f64) {
        let at = Self::signal_at(self.fields[field::SIGNALS]);
        self.set_choice(at, id, MoveId::all());
        self.fields[at] |= i64::from(code) << 8;
        self.fields[at + 1] = value.to_bits() as i64;
        self.fields[field::SIGNALS] += 1;
    }

    /// Those that it has and an older view has not.
    pub(crate) fn signals_since(&self, old: &Self) -> impl Iterator<Item = (MoveId, u32, f64)> {
        let count = self.fields[field::SIGNALS];
        let first = old.fields[field::SIGNALS].max(count.saturating_sub(field::RING_LENGTH as i64));
        (first..count).map(Self::signal_at).filter_map(|at| {
            let (name, value) = (self.fields[at], f64::from_bits(self.fields[at + 1] as u64));
            Some((MoveId::all().nth(usize::from(name as u8))?, (name >> 8) as u32, value))
        })
    }

    fn signal_at(number: i64) -> usize {
        field::RING + 2 * number.rem_euclid(field::RING_LENGTH as i64) as usize
    }

    pub(crate) fn last_move(&self) -> Option<MoveId> {
        self.choice(field::LAST_MOVE, MoveId::all())
    }

    pub(crate) fn has(&self, part: i64) -> bool {
        self.fields[field::HAS] & part != 0
    }

    /// The mask of all that differs.
    pub(crate) fn changes_from(&self, old: &Self) -> u64 {
        let differs = |at: usize| u64::from(self.fields[at] != old.fields[at]) << at;
        (0..field::COUNT).map(differs).sum::<u64>() | if self.clip == old.clip { 0 } else { CLIP }
    }

    /// Only what is in the mask `suspects` may differ, and only that is read of the old fields and clip.
    pub(crate) fn write_difference(
        &self,
        old: &[i64; field::COUNT],
        clip: &str,
        suspects: u64,
        bytes: &mut Vec<u8>,
    ) {
        let changed: u64 =
            fields_in(suspects).map(|at| u64::from(self.fields[at] != old[at]) << at).sum();
        let renamed = suspects & CLIP != 0 && self.clip != clip;
        push_number(changed | if renamed { CLIP } else { 0 }, bytes);
        for at in fields_in(changed) {
            let change = self.fields[at].wrapping_sub(old[at]);
            // Zigzag, as postcard reads a signed number.
            push_number(((change << 1) ^ (change >> 63)) as u64, bytes);
        }
        if renamed {
            push_number(self.clip.len() as u64, bytes);
            bytes.extend_from_slice(self.clip.as_bytes());
        }
    }

    pub(crate) fn read_difference(old: &Self, bytes: &mut &[u8]) -> Option<Self> {
        let mask = take::<u64>(bytes).filter(|&mask| mask < 1 << field::COUNT)?;
        let mut view = old.clone();
        for at in fields_in(mask) {
            view.fields[at] = view.fields[at].wrapping_add(take(bytes)?);
        }
        if mask & CLIP != 0 {
            view.clip = take::<&str>(bytes).filter(|clip| clip.len() <= MAX_CLIP)?.into();
        }
        Some(view)
    }
}
