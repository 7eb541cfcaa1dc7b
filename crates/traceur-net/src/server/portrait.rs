//! The recent views of one character or body.

use std::collections::VecDeque;

use crate::view::{BLANK, View, field};

#[derive(Debug, Default)]
pub(super) struct Portrait {
    /// What the game has set, for all who have none of their own for it.
    pub priority: Option<f32>,
    /// Newest first. One that is the same as the last is left out, so that what rests costs nothing.
    views: VecDeque<View>,
    /// For each view, the server's tick from which it holds, and the mask of what differs from the one before.
    stamps: VecDeque<(u64, u64)>,
}

impl Portrait {
    /// Adds the view for the tick `now`, and forgets what is no longer needed for the last `memory` ticks.
    pub(crate) fn add(&mut self, view: &View, now: u64, memory: u64) {
        while self.stamps.len() > 1 && self.stamps[self.stamps.len() - 2].0 + memory <= now {
            (_, _) = (self.stamps.pop_back(), self.views.pop_back());
        }
        let changes = view.changes_from(self.views.front().unwrap_or(&BLANK));
        if changes != 0 || self.views.is_empty() {
            self.stamps.push_front((now, changes));
            self.views.push_front(view.clone());
        }
    }

    /// The first tick that it remembers, and the one from which it has stayed the same.
    pub(crate) fn span(&self) -> Option<[u64; 2]> {
        Some([self.stamps.back()?.0, self.stamps.front()?.0])
    }

    /// Writes how the newest view differs from that of a tick that it remembers, or from none.
    pub(crate) fn write_difference(&self, since: Option<u64>, bytes: &mut Vec<u8>) {
        let view = &self.views[0];
        let (old, suspects) = match since {
            Some(tick) => {
                let later = self.stamps.iter().take_while(|stamp| stamp.0 > tick);
                let (count, suspects) =
                    later.fold((0, 0), |(count, all), it| (count + 1, all | it.1));
                (&self.views[count], suspects)
            }
            None => (&BLANK, view.changes_from(&BLANK)),
        };
        view.write_difference(old, suspects, bytes);
    }

    /// How it looked on a tick of its own, which for a player whose input was late is not the server's. If it has not
    /// got that far, how it last looked.
    pub(crate) fn at(&self, tick: u64) -> Option<&View> {
        let dated =
            |(stamp, view): &(&(u64, u64), &View)| stamp.0 <= tick + view.fields[field::AGE] as u64;
        self.stamps.iter().zip(&self.views).find(dated).map(|(_, view)| view)
    }
}
