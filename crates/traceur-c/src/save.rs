//! Rollback and saved games, for a whole host or one character.

use traceur::{BodyId, Error, Save, State};
use traceur_level::Checkpoint;

use crate::call::{Result, TraceurStatus, call};
use crate::handle::{self, Object};
use crate::home::Home;
use crate::host::{TraceurHost, on_character, on_host};
use crate::raw::{self, List, Out};

/// A host at one moment: its characters, gravity, and the bodies that have been moved or switched off.
pub struct TraceurSave {
    moment: Moment,
    /// Bytes hold no tunings, so they cannot bring a character back.
    is_from_bytes: bool,
}

enum Moment {
    Bare(Save),
    Staged(Checkpoint),
}

impl Object for TraceurSave {
    const NAME: &'static str = "save";
}

impl Moment {
    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if let Some(checkpoint) = Checkpoint::from_bytes(bytes) {
            return Ok(Self::Staged(checkpoint?));
        }
        Ok(Self::Bare(Save::from_bytes(bytes)?))
    }

    fn save(&self) -> &Save {
        match self {
            Self::Bare(save) => save,
            Self::Staged(checkpoint) => checkpoint.save(),
        }
    }
}

fn go_to(host: &mut TraceurHost, given: &TraceurSave, is_load: bool) -> Result {
    let (home, save) = (&mut host.home, given.moment.save());
    // Before a level's clock is changed.
    let is_missing = |&key: &BodyId| given.is_from_bytes && home.characters.get(key).is_none();
    if let Some(key) = save.characters().map(|(key, _)| key).find(is_missing) {
        return Err(Error::NoSuchCharacter(key).into());
    }
    match (&mut *home, &given.moment) {
        (Home::Bare(_), Moment::Bare(_)) => {}
        (Home::Staged(stage), Moment::Staged(checkpoint)) => stage.set_clocks(checkpoint)?,
        _ => {
            return Err(TraceurStatus::Invalid
                .because("only one of the host and the save was made from a level"));
        }
    }
    if is_load { home.load(save) } else { home.restore(save) }?;
    host.moved.start_over(home);
    if is_load {
        host.cast.start_over(home, ..);
    }
    Ok(())
}

/// Saves a host as it is now. Call it between a step and the next move of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_save(
    host: *const TraceurHost,
    save: *mut *mut TraceurSave,
) -> TraceurStatus {
    on_host(host, |host| {
        let moment = match &host.home {
            Home::Bare(host) => Moment::Bare(host.save()),
            Home::Staged(stage) => Moment::Staged(stage.checkpoint()),
        };
        Out::value(save, "save")?.put(handle::new(TraceurSave { moment, is_from_bytes: false }))
    })
}

/// Rolls back to a save. Characters who have come since are removed, and unless it came from bytes, the others get back their tunings
/// and inputs. One who was removed comes back with no camera, figure or rig. Bodies that were added, removed or reshaped stay so.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_host_restore(
    host: *mut TraceurHost,
    save: *const TraceurSave,
) -> TraceurStatus {
    on_host(host, |host| handle::with(save, |save| go_to(host, save, false)))
}

/// Resumes a saved game. A body that is not there yet is put where it was as soon as it is added, and whoever stood on it waits.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_host_load(
    host: *mut TraceurHost,
    save: *const TraceurSave,
) -> TraceurStatus {
    on_host(host, |host| handle::with(save, |save| go_to(host, save, true)))
}

/// Frees a save.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_save_free(save: *mut TraceurSave) -> TraceurStatus {
    call(|| handle::free(save))
}

/// Gives a save as bytes that every later release reads. They hold no shape, tuning or input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_save_to_bytes(
    save: *const TraceurSave,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    call(|| {
        let all = handle::with(save, |save| match &save.moment {
            Moment::Bare(save) => Ok(save.to_bytes()),
            Moment::Staged(checkpoint) => Ok(checkpoint.to_bytes()),
        })?;
        List::of_values(bytes, capacity, "bytes")?.put(all.into_iter(), count)
    })
}

/// Reads such bytes. Add each of `traceur_save_characters` to a host before it restores or loads this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_save_from_bytes(
    bytes: *const u8,
    count: usize,
    save: *mut *mut TraceurSave,
) -> TraceurStatus {
    call(|| {
        let moment = Moment::from_bytes(raw::values(bytes, count, "bytes")?)?;
        Out::value(save, "save")?.put(handle::new(TraceurSave { moment, is_from_bytes: true }))
    })
}

/// Lists the keys of a save's characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_save_characters(
    save: *const TraceurSave,
    keys: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    call(|| {
        let keys = List::of_values(keys, capacity, "keys")?;
        handle::with(save, |save| {
            keys.put(save.moment.save().characters().map(|(key, _)| key.0), count)
        })
    })
}

/// Gives one character's whole state as bytes, in the middle of a move too: for a server to send, say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_state(
    host: *const TraceurHost,
    key: u64,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        List::of_values(bytes, capacity, "bytes")?.put(it.state.to_bytes().into_iter(), count)
    })
}

/// Replaces a character's state with such bytes. Its tuning and its input stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_set_state(
    host: *mut TraceurHost,
    key: u64,
    bytes: *const u8,
    count: usize,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        it.state = State::from_bytes(raw::values(bytes, count, "bytes")?)?;
        Ok(())
    })
}

/// Gives a hash of a character's whole state, which is the same on every platform. Compare it to detect a desync.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_digest(
    host: *const TraceurHost,
    key: u64,
    digest: *mut u64,
) -> TraceurStatus {
    on_character(host, key, |it, _| Out::value(digest, "digest")?.put(it.state.digest()))
}
