//! The views of one character or body that wait to be shown, and the events between them.

use std::collections::VecDeque;
use std::sync::Arc;

use traceur::{BodyId, Pose};

use super::RemoteEvent;
use crate::between::Between;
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
        let view = dated(snapshot, view);
        self.is_gone = false;
        if view.0 > self.waiting.back().unwrap_or(&self.shown).0 {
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
        while let Some(next) = self.waiting.pop_front_if(|next| next.0 as f64 <= time) {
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
