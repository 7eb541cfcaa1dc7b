//! Makes sure that the game hears of each event once, however often its tick is played.

use std::mem::discriminant;

use traceur::{Event, MoveId, Traversal};

use super::reader::Ruling;
use crate::PlayerId;

/// An event that a correction moves by no more than this, in seconds, is still the same event.
const SAME_MOMENT: f64 = 0.2;
/// The most events that wait for the server's word.
const MAX_PENDING: usize = 1024;

/// Something for the game to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// An event of the own character: at once if it was predicted, or else when the server tells.
    #[non_exhaustive]
    Event {
        /// When it happened.
        tick: u64,
        /// What.
        event: Event,
    },
    /// An event that was announced with these very values did not happen after all.
    #[non_exhaustive]
    Withdrawn {
        /// When it was thought to have happened.
        tick: u64,
        /// What.
        event: Event,
    },
    /// Another character, as it is drawn, does something now.
    #[non_exhaustive]
    Remote {
        /// Who.
        player: PlayerId,
        /// What.
        event: RemoteEvent,
    },
}

/// What another character did that calls for a sound or a one-shot clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RemoteEvent {
    /// It jumped.
    Jumped,
    /// It came down on the ground.
    Landed,
    /// A move started.
    #[non_exhaustive]
    MoveStarted {
        /// Which.
        id: MoveId,
    },
    /// A vault or mantle started.
    #[non_exhaustive]
    Traversed {
        /// Which.
        traversal: Traversal,
        /// The obstacle's height (m).
        height: f64,
        /// How many this player has started, this one included.
        count: u32,
    },
    /// A blow threw it: a knock back, a launch or a knock layer.
    Knocked,
    /// It was stunned.
    Stunned,
    /// It was put somewhere else.
    Teleported,
    /// One of the game's own moves sent an [`Event::Custom`].
    #[non_exhaustive]
    Custom {
        /// The move.
        id: MoveId,
        /// The event's code.
        code: u32,
        /// Its value, bit for bit.
        value: f64,
    },
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    /// When it is now thought to happen.
    tick: u64,
    announced: (u64, Event),
}

#[derive(Debug)]
pub(super) struct Ledger {
    /// Announced, and not confirmed yet.
    pending: Vec<Pending>,
    slack: u64,
}

impl Ledger {
    pub(crate) fn new(tick_rate: f64) -> Self {
        Self { pending: Vec::new(), slack: (SAME_MOMENT * tick_rate) as u64 }
    }

    pub(crate) fn predict(&mut self, tick: u64, event: Event, notices: &mut Vec<Notice>) {
        if self.pending.len() < MAX_PENDING {
            self.pending.push(Pending { tick, announced: (tick, event) });
            notices.push(Notice::Event { tick, event });
        }
    }

    /// Takes the server's events. `replayed`, if there was a replay, is the tick that it started from
    /// and the events that it gave.
    pub(crate) fn settle(
        &mut self,
        ruling: &Ruling,
        replayed: Option<(u64, &[(u64, Event)])>,
        notices: &mut Vec<Notice>,
    ) {
        let (confirmed, through) = (&ruling.events, ruling.events_through);
        let (from, replayed) = replayed.unwrap_or((u64::MAX, &[]));
        let is_in_doubt = |pending: &mut Pending| pending.tick <= through || pending.tick > from;
        let mut doubtful: Vec<Pending> = self.pending.extract_if(.., is_in_doubt).collect();
        let mut news = Vec::new();
        for (index, &(tick, event)) in confirmed.iter().chain(replayed).enumerate() {
            let same = (0..doubtful.len())
                .filter(|&at| is_alike(&doubtful[at].announced.1, &event))
                .min_by_key(|&at| doubtful[at].tick.abs_diff(tick))
                .filter(|&at| doubtful[at].tick.abs_diff(tick) <= self.slack);
            let announced = same.map(|at| doubtful.remove(at).announced).unwrap_or_else(|| {
                news.push(Notice::Event { tick, event });
                (tick, event)
            });
            if index >= confirmed.len() {
                self.pending.push(Pending { tick, announced });
            }
        }
        let wrong = doubtful.into_iter().map(|pending| pending.announced);
        notices.extend(wrong.map(|(tick, event)| Notice::Withdrawn { tick, event }).chain(news));
    }
}

/// Whether two events differ in their measurements at most.
fn is_alike(a: &Event, b: &Event) -> bool {
    use Event::*;
    match (a, b) {
        (Traversed { traversal: a, .. }, Traversed { traversal: b, .. }) => a == b,
        (MoveStarted { id: a, .. }, MoveStarted { id: b, .. })
        | (Refused { id: a, .. }, Refused { id: b, .. }) => a == b,
        (Custom { id, code, .. }, Custom { id: b, code: other, .. }) => (id, code) == (b, other),
        (Jumped { .. } | Landed { .. } | Stepped { .. }, _) => discriminant(a) == discriminant(b),
        _ => a == b,
    }
}
