//! Moving the body by its layers, before its move does.

use glam::DVec3;

use super::Motor;
use crate::math::{NO_LENGTH, flatten};

impl Motor<'_> {
    /// Plays a tick of the layers, and gives the velocity with which they have moved the body.
    #[cold]
    pub(crate) fn play_layers(&mut self) -> DVec3 {
        let (start, up) = (self.state.position, self.state.up);
        let motion = self.state.layered_motion(self.dt);
        let (rise, is_free) = (motion.dot(up), self.state.active.is_none());
        let mut is_lifted = self.state.extras.as_ref().is_some_and(|extras| extras.is_lifted);
        let may_lift = is_free && self.state.has_lifting_layer(up);
        if may_lift && self.state.ground.is_some() && rise > NO_LENGTH {
            self.let_go();
            self.state.velocity = flatten(self.state.velocity, up);
            is_lifted = true;
        }
        if motion == DVec3::ZERO {
            // Nothing is touched, and nothing landed on.
        } else if self.state.ground.is_some() {
            self.walk_pushed(motion);
        } else if is_free {
            let steep = self.state.steep;
            self.fly(motion);
            if self.state.ground.is_none() && self.state.steep == [0.0; 3] {
                self.state.steep = steep;
            }
        } else {
            self.slide_along(motion, self.space.blocking);
        }
        // One that was standing goes on as if it were, or an updraft would have it hop.
        is_lifted &= may_lift
            && self.state.ground.is_none()
            && self.state.velocity.dot(up).abs() <= NO_LENGTH;

        if is_lifted {
            self.gravity = 0.0;
        }
        self.state.change_extras(|extras| extras.is_lifted = is_lifted);
        self.state.age_layers(self.dt);
        let moved = self.state.position - start;
        let moved = if self.state.ground.is_some() { flatten(moved, up) } else { moved };
        moved.clamp_length_max(motion.length()) / self.dt
    }
}
