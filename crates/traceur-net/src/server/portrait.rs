//! The recent views of one character or body: the newest, and how to undo each change before it.

use std::collections::VecDeque;

use crate::view::{BLANK, CLIP, View, field, fields_in};

#[derive(Debug)]
pub(super) struct Portrait {
    /// What the game has set, for all who have none of their own for it.
    pub priority: Option<f32>,
    /// The first tick of its life, and the first after the last life that has ended, or 0.
    pub born: u64,
    pub ended: u64,
    /// Whether it has been removed, and has only a grave.
    pub is_gone: bool,
    /// The tick from which it hides any body of the level with its id.
    pub hides_from: u64,
    /// The first tick that it remembers, once it has a view.
    first: Option<u64>,
    /// Newest first: the tick of each change, and its mask. What rests costs nothing.
    changes: VecDeque<(u64, u64)>,
    /// What those fields and clips were before, in the same order.
    undo: VecDeque<i64>,
    clips: VecDeque<String>,
    view: View,
}

impl Default for Portrait {
    fn default() -> Self {
        let (changes, undo, clips) = Default::default();
        Self {
            priority: None,
            born: 0,
            ended: 0,
            is_gone: false,
            hides_from: 0,
            first: None,
            changes,
            undo,
            clips,
            view: BLANK.clone(),
        }
    }
}

impl Portrait {
    /// Takes the view for the tick `now`, and forgets what is no longer needed for the last `memory` ticks.
    pub(crate) fn add(&mut self, view: &mut View, now: u64, memory: u64) {
        view.fields[field::BORN] = self.born as i64;
        view.fields[field::ENDED] = self.ended as i64;
        self.push(view, now, memory);
    }

    /// Takes the last view of a life, and marks it as that.
    pub(crate) fn add_ending(&mut self, mut view: View, now: u64, memory: u64) {
        view.fields[field::ENDED] = self.ended as i64;
        self.push(&view, now, memory);
    }

    pub(crate) fn newest(&self) -> &View {
        &self.view
    }

    fn push(&mut self, view: &View, now: u64, memory: u64) {
        while let Some((tick, mask)) = self.changes.pop_back_if(|change| change.0 + memory <= now) {
            self.undo.truncate(self.undo.len() - (mask & !CLIP).count_ones() as usize);
            self.clips.truncate(self.clips.len() - usize::from(mask & CLIP != 0));
            self.first = Some(tick);
        }
        let mask = view.changes_from(&self.view);
        if self.first.is_none() {
            (self.first, self.view) = (Some(now), view.clone());
        } else if mask != 0 {
            self.changes.push_front((now, mask));
            fields_in(mask).rev().for_each(|at| {
                self.undo.push_front(std::mem::replace(&mut self.view.fields[at], view.fields[at]))
            });
            if mask & CLIP != 0 {
                self.clips.push_front(std::mem::replace(&mut self.view.clip, view.clip.clone()));
            }
        }
    }

    /// The first tick that it remembers, and the one from which it has stayed the same.
    pub(crate) fn span(&self) -> Option<[u64; 2]> {
        let first = self.first?;
        Some([first, self.changes.front().map_or(first, |change| change.0)])
    }

    /// Writes how the newest view differs from that of a tick that it remembers, or from none.
    pub(crate) fn write_difference(&self, since: Option<u64>, bytes: &mut Vec<u8>) {
        let Some(tick) = since else {
            return self.view.write_difference(
                &BLANK.fields,
                "",
                self.view.changes_from(&BLANK),
                bytes,
            );
        };
        let (mut old, mut clip, mut suspects) = ([0; field::COUNT], "", 0);
        let (mut undo, mut clips) = (self.undo.iter(), self.clips.iter());
        for &(_, mask) in self.changes.iter().take_while(|change| change.0 > tick) {
            fields_in(mask).zip(&mut undo).for_each(|(at, &was)| old[at] = was);
            if mask & CLIP != 0 {
                clip = clips.next().map_or("", String::as_str);
            }
            suspects |= mask;
        }
        self.view.write_difference(&old, clip, suspects, bytes);
    }

    /// How it looked, but for its clip, on a tick of its own and on the next. For a player whose input was late, those are not the
    /// server's. If it has not got that far, how it last looked.
    pub(crate) fn around(&self, tick: u64) -> Option<[View; 2]> {
        let (mut view, mut next, mut undo) =
            (View { fields: self.view.fields, clip: String::new() }, None, self.undo.iter());
        let stamps = self.changes.iter().copied().chain([(self.first?, 0)]);
        for (since, mask) in stamps {
            let dated = since.saturating_sub(view.fields[field::AGE] as u64);
            if dated <= tick + 1 {
                let next = next.get_or_insert_with(|| view.clone());
                if dated <= tick {
                    return Some([view, next.clone()]);
                }
            }
            fields_in(mask).zip(&mut undo).for_each(|(at, &was)| view.fields[at] = was);
        }
        None
    }
}
