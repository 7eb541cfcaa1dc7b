//! Several characters who push one dynamic body.

use glam::DVec3;

use super::{Crowd, Member};
use crate::report::Impulse;

impl Crowd {
    /// Each has given up to all that the body may take from it. Those who push the same way share that.
    pub(super) fn share_pushes(&mut self, characters: &mut [impl Member]) {
        self.pushes.clear();
        for index in (0..characters.len()).filter(|&at| self.ends[at].has_pushed) {
            let character = characters[index].lend();
            let impulses = character.cache.report.impulses.iter().enumerate();
            self.pushes.extend(impulses.map(|(at, push)| (push.body, character.id, at, index)));
        }
        // By id, since the order of a sum shows in its last bits.
        self.pushes.sort_unstable();
        let taken = |push: Impulse| push.impulse.normalize_or_zero() * push.share;
        for pushes in self.pushes.chunk_by(|a, b| a.0 == b.0) {
            let each = pushes
                .iter()
                .map(|&(.., at, index)| characters[index].lend().cache.report.impulses[at]);
            let whole: DVec3 = each.map(taken).sum();
            for &(.., at, index) in
                pushes.iter().filter(|_| pushes[0].1 != pushes[pushes.len() - 1].1)
            {
                let push = &mut characters[index].lend().cache.report.impulses[at];
                push.impulse /= whole.dot(push.impulse.normalize_or_zero()).max(1.0);
            }
        }
    }
}
