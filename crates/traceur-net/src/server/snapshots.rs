//! Decides who is told what on this tick.

use super::Server;
use super::gallery::{Exhibit, Gallery};
use crate::wire::{pieces, snapshot_interval};
use crate::{Error, Level};

impl Server {
    /// The players take turns, so that every tick costs about the same.
    pub(super) fn write_snapshots(&mut self, level: &mut dyn Level) -> Result<(), Error> {
        let (tick, tick_rate) = (self.tick, self.options.tick_rate);
        let mut seats: Vec<_> = self.seats.iter_mut().collect();
        // So that the level is posed once for each tick.
        seats.sort_by_key(|(_, seat)| seat.done);
        for (&player, seat) in seats {
            let character = self.roster.get_mut(player).expect("each seat has a character");
            seat.portrait.update(character, level.at(seat.done)?, [seat.done, tick], tick_rate);
        }

        let (mut exhibits, mut due) = (Vec::with_capacity(self.seats.len()), Vec::new());
        for (&player, seat) in &mut self.seats {
            if (tick + u64::from(player.0)).is_multiple_of(snapshot_interval(tick_rate)) {
                due.push((exhibits.len(), seat.peer, &mut seat.feed));
            }
            let state = self.roster.state(player).expect("each seat has a character");
            exhibits.push(Exhibit::new(player, seat.done, seat.last, &seat.portrait, state));
        }
        let mut gallery = Gallery::new(tick, exhibits, self.options);
        for (place, peer, feed) in due {
            let snapshot = feed.snapshot(place, &mut gallery);
            pieces::send(snapshot, tick, |message| self.outbox.push((peer, message)));
        }
        Ok(())
    }
}
