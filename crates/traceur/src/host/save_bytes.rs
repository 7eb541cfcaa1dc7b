//! A save as bytes that every later release reads.
//!
//! The bytes are `TRCH`, a little-endian `u16` version, postcard data, and a little-endian `u64`
//! checksum of all before it.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use traceur_kernel::{BodyId, Error, Gravity, Pose, State};

use super::key::hash;
use super::save::{Save, SavedCharacter};
use super::store::Placement;
use super::things::Things;

const MAGIC: &[u8; 4] = b"TRCH";

const VERSION: u16 = 1;

/// Version 1. To change it, raise the version and keep a reader for this.
#[derive(Serialize, Deserialize)]
struct Stored {
    origin: DVec3,
    gravity: Gravity,
    bodies: Vec<StoredBody>,
    /// The key, the state's own versioned bytes, and whether it may wait.
    characters: Vec<(BodyId, Vec<u8>, bool)>,
    things: Things,
}

/// The id, the poses a tick ago and now, and whether it is in play.
type StoredBody = (BodyId, [(DVec3, DQuat); 2], bool);

impl Save {
    /// The save for a file. It holds no shape, controller or input.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body =
            |it: &Placement| (it.id, it.poses.map(|at| (at.position, at.rotation)), it.enabled);
        let character = |it: &SavedCharacter| (it.key, it.state.to_bytes(), it.may_wait);
        let stored = Stored {
            origin: self.origin,
            gravity: self.gravity,
            bodies: self.bodies.iter().map(body).collect(),
            characters: self.characters.iter().map(character).collect(),
            things: self.things.clone(),
        };
        let header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(&stored, header).expect("a save has a postcard form");
        bytes.extend(hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Self::to_bytes`] gave, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (covered, &sum) = bytes.split_last_chunk().ok_or(Error::DamagedSave)?;
        let after_magic = covered.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (&version, data) = after_magic.ok_or(Error::DamagedSave)?;
        let version = u16::from_le_bytes(version);
        if version > VERSION {
            return Err(Error::NewerSave { version, newest: VERSION });
        }
        if u64::from_le_bytes(sum) != hash(covered) {
            return Err(Error::DamagedSave);
        }
        let Ok((Stored { origin, gravity, bodies, characters, things }, [])) =
            postcard::take_from_bytes(data)
        else {
            return Err(Error::DamagedSave);
        };
        let is_sound = origin.is_finite()
            && things.is_sound()
            && bodies.is_sorted_by(|a, b| a.0 < b.0)
            && characters.is_sorted_by(|a, b| a.0 < b.0);
        if !is_sound {
            return Err(Error::DamagedSave);
        }
        let bodies = bodies.into_iter().map(|(id, poses, enabled)| {
            let poses = poses.map(|(position, rotation)| Pose { position, rotation });
            Placement { id, poses, enabled }
        });
        let characters = characters.into_iter().map(|(key, state, may_wait)| {
            Ok(SavedCharacter { key, state: State::from_bytes(&state)?, may_wait, live: None })
        });
        let characters = characters.collect::<Result<_, Error>>()?;
        Ok(Self { origin, gravity, bodies: bodies.collect(), characters, things })
    }
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
