//! The bodies that Traceur has moved, for the game to draw or to hand to its physics.

use traceur::glam::DVec3;
use traceur::{BodyId, Host, Pose, Role};

use crate::home::Home;

/// A body stays listed for this many seconds after it has stopped, so that a frame of many steps still draws it where it ended.
const LINGERS: f64 = 1.0;

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub body: BodyId,
    pub from: Pose,
    pub to: Pose,
    pub velocity: DVec3,
    still_for: f64,
}

#[derive(Default)]
pub(crate) struct Moved {
    /// In order of key.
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

    /// Takes in a tick, before it is ended. One that is played again does not count toward [`LINGERS`].
    pub(crate) fn follow(&mut self, host: &mut Host, dt: f64, is_shown: bool) {
        let by_game = std::mem::take(&mut self.by_game);
        self.motions.retain_mut(|it| {
            let stays = it.still_for < LINGERS && by_game.binary_search(&it.body).is_err();
            (it.from, it.velocity) = (it.to, DVec3::ZERO);
            it.still_for += if is_shown { dt } else { 0.0 };
            stays
        });
        for (body, it) in host.world.moved().filter(|it| by_game.binary_search(&it.0).is_err()) {
            let velocity = (it.pose.position - it.previous_pose.position) / dt;
            *self.entry(body, it.pose) =
                Motion { body, from: it.previous_pose, to: it.pose, velocity, still_for: 0.0 };
        }
        for thing in host.moved_things() {
            let motion = self.entry(thing.body, thing.pose);
            (motion.to, motion.velocity, motion.still_for) = (thing.pose, thing.velocity, 0.0);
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
            self.motions.insert(
                at,
                Motion { body, from: pose, to: pose, velocity: DVec3::ZERO, still_for: 0.0 },
            );
            at
        });
        &mut self.motions[at]
    }
}
