//! The bodies that Traceur has moved, for the game to draw or to hand to its physics.

use traceur::glam::DVec3;
use traceur::{BodyId, Host, Pose, Role};

use crate::host::Home;

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub body: BodyId,
    pub from: Pose,
    pub to: Pose,
    pub velocity: DVec3,
}

#[derive(Default)]
pub(crate) struct Moved {
    /// In order of key. One that has stopped stays for a tick, so that it is drawn where it ended.
    pub motions: Vec<Motion>,
    /// Those that the game has moved for the coming tick, and so knows about.
    by_game: Vec<BodyId>,
}

impl Moved {
    pub(crate) fn note_by_game(&mut self, body: BodyId) {
        if let Err(at) = self.by_game.binary_search(&body) {
            self.by_game.insert(at, body);
        }
    }

    /// Takes in a tick, before it is ended.
    pub(crate) fn follow(&mut self, host: &mut Host, dt: f64) {
        self.motions.retain_mut(|it| {
            it.velocity = DVec3::ZERO;
            std::mem::replace(&mut it.from, it.to) != it.to
        });
        let by_game = std::mem::take(&mut self.by_game);
        for (body, it) in host.world.moved().filter(|it| by_game.binary_search(&it.0).is_err()) {
            let velocity = (it.pose.position - it.previous_pose.position) / dt;
            *self.entry(body, it.pose) =
                Motion { body, from: it.previous_pose, to: it.pose, velocity };
        }
        for thing in host.moved_things() {
            let motion = self.entry(thing.body, thing.pose);
            (motion.to, motion.velocity) = (thing.pose, thing.velocity);
        }
        self.by_game = by_game;
        self.by_game.clear();
    }

    /// After a restore, when any door, load, rope or platform may be elsewhere.
    pub(crate) fn start_over(&mut self, home: &Home) {
        self.motions.clear();
        for (body, it) in home.world.iter() {
            if it.role.is_movable() || matches!(it.role, Role::Rope { .. }) || home.drives(body) {
                self.entry(body, it.pose);
            }
        }
    }

    pub(crate) fn forget(&mut self, body: BodyId) {
        self.motions.retain(|it| it.body != body);
    }

    pub(crate) fn shift_origin(&mut self, by: DVec3) {
        for motion in &mut self.motions {
            motion.from.position -= by;
            motion.to.position -= by;
        }
    }

    fn entry(&mut self, body: BodyId, pose: Pose) -> &mut Motion {
        let at = self.motions.binary_search_by_key(&body, |it| it.body).unwrap_or_else(|at| {
            self.motions.insert(at, Motion { body, from: pose, to: pose, velocity: DVec3::ZERO });
            at
        });
        &mut self.motions[at]
    }
}
