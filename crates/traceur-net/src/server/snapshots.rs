//! Takes each tick's views, and decides who is told of them.

use std::collections::BTreeMap;

use traceur::{BodyId, Role, World};

use super::Server;
use super::gallery::{Exhibit, Gallery, Subject};
use super::interest::Interest;
use super::views::Views;
use crate::props::Tie;
use crate::view::{BLANK, field};
use crate::wire::{BASELINES, pieces, snapshot_interval};
use crate::{Error, Level, PlayerId};

impl Server {
    /// The players take turns, so that every tick costs about the same.
    pub(super) fn write_snapshots(&mut self, level: &mut dyn Level) -> Result<(), Error> {
        let (tick, interval) = (self.tick, snapshot_interval(self.options.tick_rate));
        let memory = BASELINES as u64 * interval;
        for (player, tally) in &mut self.tallies {
            tally.view.fields[field::AGE] = (tick - tally.done) as i64;
            tally.view.fields[field::KIND] = self.roster.kind(*player).unwrap_or(0).into();
            self.portraits.entry(player.key()).or_default().add(&mut tally.view, tick, memory);
        }
        let level = level.at(tick)?;
        self.paint_bodies(level, memory);
        self.tend_graves(level, memory);

        let (mut queues, mut due) = (Vec::with_capacity(self.seats.len()), Vec::new());
        for (&player, seat) in &mut self.seats {
            queues.push(&seat.queue);
            if (tick + u64::from(player.0)).is_multiple_of(interval) {
                due.push((player, seat.peer, &mut seat.feed, Vec::new()));
            }
        }
        if due.is_empty() {
            return Ok(());
        }
        // All three are in order of key.
        let (mut queues, mut driven) = (queues.into_iter(), self.driven.values());
        let exhibits = self.portraits.iter().filter_map(|(&key, portrait)| {
            let subject = match PlayerId::of_key(key) {
                _ if portrait.is_gone => {
                    Subject::Gone(self.graves.fresh(key, tick, self.options.tick_rate)?)
                }
                None => Subject::Body,
                Some(player) if player.is_driven() => Subject::Driven(driven.next()?.command),
                Some(_) => Subject::Player(queues.next()?),
            };
            Exhibit::new(key, subject, portrait, &self.roster)
        });
        let gallery =
            Gallery::new(tick, exhibits.collect(), self.reorderings, &self.roster, self.options);
        share_out(&mut due, |due| {
            let (mut interest, mut views) = (Interest::new(&gallery), Views::default());
            for (player, _, feed, snapshot) in due {
                *snapshot = feed.snapshot(*player, &gallery, &mut interest, &mut views);
            }
        });
        for (_, peer, _, snapshot) in due {
            pieces::send(snapshot, tick, |message| self.outbox.push((peer, message)));
        }
        Ok(())
    }

    /// Notes what the characters did on a tick, and how they look in the world of that tick.
    pub(super) fn paint_characters(&mut self, first: usize, level: &(dyn World + Sync)) {
        let tick_rate = self.options.tick_rate;
        for played in &self.played[first..] {
            let (tally, host) =
                (self.tallies.entry(played.player).or_default(), &mut self.roster.host);
            tally.note(played, tick_rate);
            tally.paint(
                &mut host.characters[played.player.key()],
                &host.world.over(level),
                played.tick,
                tick_rate,
            );
        }
    }

    /// Each is shown relative to what bears it, so that it stays on a lift or a ship that is drawn in the present.
    fn paint_bodies(&mut self, level: &(dyn World + Sync), memory: u64) {
        let (host, props) = (&self.roster.host, &self.roster.props);
        if props.iter().len() == 0 {
            return;
        }
        let held = host
            .characters
            .as_slice()
            .iter()
            .filter_map(|it| Some((it.state.in_hands()?, PlayerId::of_key(it.id)?)));
        let (held, world): (BTreeMap<BodyId, PlayerId>, _) =
            (held.collect(), host.world.over(level));
        for (id, prop) in props.iter() {
            let Some(body) = host.world.body(id) else { continue };
            let mut bearer = match held.get(&id).and_then(|player| self.tallies.get(player)) {
                Some(tally) => tally.view.frame(),
                None => host.thing(id).floor(),
            };
            // Down through a pile, since a load is drawn in the past. The count stops a ring of them.
            for _ in 0..props.iter().len() {
                let Some(load) =
                    bearer.filter(|&it| world.body(it).is_some_and(|it| it.role == Role::Load))
                else {
                    break;
                };
                bearer = host.thing(load).floor();
            }
            let frame = match prop.form.tie == Tie::Pose && !host.was_carried(id) {
                true => level.body(id).map(|original| (id, original.pose)),
                false => bearer.and_then(|it| {
                    Some((it, world.body(it).filter(|it| !it.role.is_movable())?.pose))
                }),
            };
            let mut view = BLANK.clone();
            let frame = view.set_frame(frame);
            view.set_pose(&frame.inverse().then(&body.pose));
            view.fields[field::TELEPORTS] = prop.teleports.into();
            self.portraits.entry(id).or_default().add(&mut view, self.tick, memory);
        }
    }
}

/// With the `parallel` feature, each of rayon's threads takes a part.
fn share_out<T: Send>(all: &mut [T], work: impl Fn(&mut [T]) + Sync) {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        /// Fewer snapshots than this are not worth handing to another thread.
        const BATCH: usize = 24;
        let share = all.len().div_ceil(rayon::current_num_threads()).max(BATCH);
        all.par_chunks_mut(share).for_each(&work);
    }
    #[cfg(not(feature = "parallel"))]
    work(all);
}
