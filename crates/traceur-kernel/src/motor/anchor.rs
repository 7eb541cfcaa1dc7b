//! Noticing that the body held has been put somewhere else.

use glam::DVec3;
use traceur_names::Reason;

use super::Motor;
use crate::world::Body;

/// A held body that begins a tick further than this from where the last left it, in metres, has been
/// teleported. It is far more than an engine's rounding, and a move draws the body over less.
const TELEPORTED: f64 = 0.1;

impl Motor<'_> {
    #[inline(always)]
    fn held_body(&self) -> Option<Body> {
        let holds = self.state.active.is_some() && self.state.ground.is_none();
        self.space.body(self.state.rope.or(self.state.base).filter(|_| holds)?)
    }

    /// Notes where the tick leaves the character, as seen from what it holds.
    #[inline(always)]
    pub(crate) fn note_anchor(&mut self) {
        self.state.anchor = self.held_body().map(|body| body.pose.to_local(self.state.position));
    }

    /// Lets go of a body that has jumped since then, so that no move follows it there.
    #[inline(always)]
    pub(crate) fn check_anchor(&mut self) {
        if let Some(anchor) = self.state.anchor
            && let Some(body) = self.held_body()
            && body.previous_pose.to_world(anchor).distance(self.state.position) > TELEPORTED
        {
            // On a rope the velocity is the body's own. In any other hold it was the hands'.
            if self.state.rope.is_none() {
                self.state.velocity = DVec3::ZERO;
            }
            self.interrupt(Reason::BodyGone);
        }
    }
}
