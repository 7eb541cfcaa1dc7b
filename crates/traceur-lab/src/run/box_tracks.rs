//! Where the loose boxes were during a run. A picture cannot work that out without the characters' pushes.

use traceur::{BodyId, Pose};

/// The most poses kept. Past that, only every second tick's are, or fourth, and so on.
const POSES: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTracks {
    ticks: Vec<(u64, Vec<(BodyId, Pose)>)>,
    halvings: u32,
}

impl BoxTracks {
    pub(super) fn add(&mut self, tick: u64, poses: impl Iterator<Item = (BodyId, Pose)>) {
        if tick.trailing_zeros() < self.halvings {
            return;
        }
        self.ticks.push((tick, poses.collect()));
        if self.ticks.len() * self.ticks[0].1.len() > POSES {
            self.halvings += 1;
            self.ticks.retain(|(tick, _)| tick.trailing_zeros() >= self.halvings);
        }
    }

    /// Their poses on the last tick kept up to this one.
    pub(super) fn at(&self, tick: u64) -> Option<&[(BodyId, Pose)]> {
        let kept = self.ticks.partition_point(|&(kept, _)| kept <= tick);
        self.ticks.get(kept.saturating_sub(1)).map(|(_, poses)| &poses[..])
    }
}
