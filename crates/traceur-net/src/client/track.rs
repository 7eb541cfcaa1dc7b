//! The views of one character or body that wait to be shown, and the events between them.

use std::collections::VecDeque;
use std::sync::Arc;

use traceur::{BodyId, Pose};

use super::RemoteEvent;
use crate::between::Between;
use crate::sight::as_reported;
use crate::view::{FINE, TRAVERSALS, View, field};

/// The most views that wait to be shown: 3 s of them.
const MAX_WAITING: usize = 64;

#[derive(Debug)]
pub(super) struct Track {
    /// The last view that the timeline has passed, or the first of all, with its tick.
    shown: (u64, Arc<View>),
    waiting: VecDeque<(u64, Arc<View>)>,
    /// Whether the server has said that it is out of sight.
    pub is_gone: bool,
}

fn dated(snapshot: u64, view: Arc<View>) -> (u64, Arc<View>) {
    (snapshot.saturating_sub(view.fields[field::AGE] as u64), view)
}

impl Track {
    pub(crate) fn new(snapshot: u64, view: Arc<View>) -> Self {
        Self { shown: dated(snapshot, view), waiting: VecDeque::new(), is_gone: false }
    }

    pub(crate) fn add(&mut self, snapshot: u64, view: Arc<View>) {
        let (mut view, last) = (dated(snapshot, view), self.waiting.back().unwrap_or(&self.shown));
        self.is_gone = false;
        let is_new = match view.1.end() {
            // It shows the last tick of a life, with what the game did after that.
            Some(end) => {
                view.0 = view.0.min(end - 1).max(last.0);
                last.1.end() != Some(end)
            }
            None => view.0 > last.0,
        };
        if is_new {
            if self.waiting.len() == MAX_WAITING {
                self.waiting.pop_front();
            }
            self.waiting.push_back(view);
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Moves on to `time`, and cues each kind of clip whose count has changed.
    pub(crate) fn advance(&mut self, time: f64, mut cue: impl FnMut(RemoteEvent)) {
        while let Some(next) = self.waiting.pop_front_if(|(tick, view)| {
            // A new life begins on its own tick, and not with its first view.
            let born = view.born();
            *tick as f64 <= time || born != self.shown.1.born() && born as f64 <= as_reported(time)
        }) {
            let (_, old) = std::mem::replace(&mut self.shown, next);
            let new = &self.shown.1;
            let has_changed = |count: usize| new.fields[count] != old.fields[count];
            let plain = [
                (field::TELEPORTS, RemoteEvent::Teleported),
                (field::KNOCKS, RemoteEvent::Knocked),
                (field::STUNS, RemoteEvent::Stunned),
                (field::LANDINGS, RemoteEvent::Landed),
                (field::JUMPS, RemoteEvent::Jumped),
            ];
            plain.into_iter().filter(|it| has_changed(it.0)).for_each(|it| cue(it.1));
            if has_changed(field::STARTS)
                && let Some(id) = new.last_move()
            {
                cue(RemoteEvent::MoveStarted { id });
            }
            if has_changed(field::TRAVERSALS)
                && let Some(traversal) = new.choice(field::TRAVERSAL, TRAVERSALS)
            {
                let (height, count) =
                    (new.get(field::OBSTACLE, FINE), new.fields[field::TRAVERSALS] as u32);
                cue(RemoteEvent::Traversed { traversal, height, count });
            }
            new.signals_since(&old)
                .for_each(|(id, code, value)| cue(RemoteEvent::Custom { id, code, value }));
        }
    }

    /// The first tick of the life that is drawn at `time`, if there is one.
    pub(crate) fn life_at(&self, time: f64) -> Option<u64> {
        let life = self.shown.1.born() as f64..self.end().map_or(f64::INFINITY, |end| end as f64);
        life.contains(&as_reported(time)).then_some(self.shown.1.born())
    }

    /// The tick by which the life that is shown is over, once that is known.
    pub(crate) fn end(&self) -> Option<u64> {
        let born = self.shown.1.born();
        [&self.shown].into_iter().chain(&self.waiting).find_map(|(_, view)| view.end_of(born))
    }

    /// The views round `time`. `frame` gives the pose of a body as it is drawn.
    pub(crate) fn between(
        &self,
        time: f64,
        frame: impl Fn(BodyId) -> Option<Pose>,
    ) -> Option<Between<'_>> {
        let next = self.waiting.front().map(|(tick, view)| (*tick, &**view));
        Between::new((self.shown.0, &self.shown.1), next, time, frame)
    }

    /// The tick of the view that is shown.
    pub(crate) fn shown_at(&self) -> u64 {
        self.shown.0
    }

    /// The last view that has come.
    pub(crate) fn newest(&self) -> &View {
        &self.waiting.back().unwrap_or(&self.shown).1
    }
}
