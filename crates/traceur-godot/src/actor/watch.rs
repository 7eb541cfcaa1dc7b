//! What part of the scene must be up to date for a character's tick.

use traceur::glam::DVec3;
use traceur::moves::look;
use traceur::{Aabb, BodyId, Button, Buttons, Mode, World};

use super::Actor;
use crate::scene::Need;
use crate::scene::region::Region;

/// Changes to the scene are seen this far round a character, in metres: further than a vault lands.
pub const WATCHED: f64 = 2.5;
/// One who only walks looks that far once in `LOOK_ROUND` ticks, and otherwise no further than this: more than a step is felt for.
const TOUCHED: f64 = 0.3;
const LOOK_ROUND: u64 = 16;
/// The grapple feels this far round its line, in metres.
const HOOK: f64 = 0.5;

/// Bodies that have no node are searched for this far round it, in metres, and along its way for this many seconds.
const SEARCHED: f64 = 4.5;
const SEARCHED_AHEAD: f64 = 0.3;
/// That is done whenever it looks round, or has gone this many metres.
const SEARCH_AFTER: f64 = 2.0;

#[derive(Default)]
pub struct Watch {
    /// Whether this tick is one on which it looks at all that changes seldom.
    pub looks_round: bool,
    /// Whether a button has gone down for this tick, or a move has been requested.
    pub is_asked: bool,
    searched_at: Option<DVec3>,
}

impl Actor {
    pub(super) fn start_watch(&mut self, was_held: Buttons) {
        // Characters take turns.
        self.watch.looks_round =
            self.age <= 1 || self.age.wrapping_add(self.core.id.0).is_multiple_of(LOOK_ROUND);
        self.watch.is_asked |= self.core.input.buttons.not_in(was_held) != Buttons::NONE;
    }

    /// All that is within a margin of the body on its way through a tick.
    pub fn surroundings(&self, margin: f64, dt: f64) -> Aabb {
        let (state, body) = (&self.core.state, self.core.body());
        let (feet, ahead) = (
            state.position(),
            state.velocity() * dt + self.core.input.root_motion.unwrap_or_default(),
        );
        let below = feet - state.up() * self.core.controller.tuning().step.max_height;
        Aabb::around([below, feet + ahead, feet + state.up() * body.height])
            .grown(body.radius + body.stretch() + margin)
    }

    pub fn watched(&self, dt: f64) -> (Aabb, Need) {
        let (state, mut buttons) = (&self.core.state, self.core.input.buttons);
        buttons.set(Button::Sprint, false);
        let is_sudden = self.watch.is_asked || self.jumped;
        let only_walks =
            state.mode() == Mode::Ground && buttons == Buttons::NONE && !state.has_layers();
        let margin = match is_sudden || self.watch.looks_round {
            true => WATCHED.max(self.makeup.reach),
            false if only_walks => TOUCHED,
            false => WATCHED,
        };
        (self.surroundings(margin, dt), if is_sudden { Need::All } else { Need::Place })
    }

    /// The bodies that it holds, or touched in its last tick.
    pub fn touched(&self) -> impl Iterator<Item = BodyId> {
        let (state, contacts) = (&self.core.state, self.core.report().contacts().iter());
        contacts
            .filter(|it| !it.is_character)
            .map(|it| it.body)
            .chain(state.base())
            .chain(state.rope())
    }

    /// The way that the grapple would be shot.
    pub fn aim(&self) -> Region {
        let (state, range) = (&self.core.state, self.core.tuning().grapple.range);
        let head = state.position() + state.up() * self.core.body().height;
        Region {
            from: head,
            to: head + look(&self.core.input).normalize_or(state.heading()) * range,
            radius: HOOK + self.core.body().radius,
        }
    }

    /// The way to what is far off and in use: the grapple's aim, or its anchor.
    pub fn line(&mut self, world: &dyn World) -> Option<Region> {
        if !self.core.input.buttons.contains(Button::Grapple) {
            return None;
        }
        let mount = self.core.activity(world).ok().flatten().and_then(|activity| activity.mount);
        Some(Region { to: mount.unwrap_or(self.aim().to), ..self.aim() })
    }

    /// Where to search for bodies that have no node, if it is time to.
    pub fn search_region(&mut self, has_news: bool) -> Option<Region> {
        // From the middle, since a triangle that has one side is found only from there.
        let (state, half) = (&self.core.state, 0.5 * self.hitbox.height);
        let from = state.position() + state.up() * half;
        let has_left = self.watch.searched_at.is_none_or(|at| at.distance(from) > SEARCH_AFTER);
        let is_due = has_news || has_left || self.watch.looks_round;
        (is_due && from.is_finite()).then(|| {
            self.watch.searched_at = Some(from);
            Region { from, to: from + state.velocity() * SEARCHED_AHEAD, radius: SEARCHED + half }
        })
    }
}
