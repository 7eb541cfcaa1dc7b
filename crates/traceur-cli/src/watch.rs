//! Runs a command again whenever one of its inputs is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How often the files are looked at. One that is still being written changes between two looks.
const PAUSE: Duration = Duration::from_millis(200);

/// A file's time and length, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Files, as they were when they were last read. Looking at them by name works on any file system,
/// and with editors that save by renaming.
#[derive(Default)]
pub(crate) struct Watch(BTreeMap<PathBuf, Stamp>);

impl Watch {
    /// Call it as soon as a file is known, so that a save during a long run is not missed.
    pub(crate) fn add(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    /// Returns when a file has changed, and then none for a moment.
    pub(crate) fn wait(&mut self) {
        let mut has_changed = false;
        loop {
            std::thread::sleep(PAUSE);
            let mut is_settled = true;
            for (path, known) in &mut self.0 {
                let now = stamp(path);
                is_settled &= std::mem::replace(known, now) == now;
            }
            if has_changed && is_settled {
                return;
            }
            has_changed |= !is_settled;
        }
    }
}
