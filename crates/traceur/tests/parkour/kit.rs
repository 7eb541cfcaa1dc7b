//! What the tests of the moves share.

use traceur::glam::DVec3;
use traceur::{Activity, Body, BodyId, Event, MoveId, Reason, Role, Shape, Tuning, Verdict};

pub(crate) use crate::matrix;
pub(crate) use crate::rig::*;

pub(crate) const RATES: [f64; 3] = [30.0, 60.0, 144.0];
pub(crate) const GRAVITY: f64 = 9.81;

/// The default radius, with the skin.
pub(crate) const REACH: f64 = 0.3 + traceur::SKIN;

/// The default dials with only these moves.
pub(crate) fn with(moves: &[MoveId]) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.moves = moves.iter().copied().collect();
    tuning
}

/// A floor, and a block of this height whose face is at x = 0.
pub(crate) fn wall(height: f64) -> Level {
    Level::floor().block([0.0, 0.0, -60.0], [9.0, height, 60.0])
}

impl Run {
    pub(crate) fn volume(
        &mut self,
        role: Role,
        size: [f64; 3],
        center: [f64; 3],
        yaw: f64,
    ) -> BodyId {
        let pose = self.frame.then(&traceur::Pose::at(center).rotated([0.0, yaw, 0.0]));
        let mut body = Body::new(pose);
        body.role = role;
        self.world.add(Shape::cuboid(size).unwrap(), body).unwrap()
    }

    pub(crate) fn rope(&mut self, anchor: DVec3, length: f64) -> BodyId {
        self.world.add_rope(self.frame.to_world(anchor), length, 1).unwrap()
    }

    pub(crate) fn edit_all(&mut self, change: impl Fn(&mut Body)) {
        let bodies: Vec<_> = self.world.bodies().map(|(id, _, body)| (id, *body)).collect();
        for (id, mut body) in bodies {
            change(&mut body);
            self.world.set_body(id, body).unwrap();
        }
    }

    pub(crate) fn starts(&self, wanted: MoveId) -> usize {
        self.count(|event| matches!(event, Event::MoveStarted { id, .. } if *id == wanted))
    }

    pub(crate) fn jumps(&self) -> usize {
        self.count(|event| matches!(event, Event::Jumped { .. }))
    }

    pub(crate) fn refusals(&self, reason: Reason) -> usize {
        self.count(
            |event| matches!(event, Event::Refused { refusal, .. } if refusal.reason == reason),
        )
    }

    pub(crate) fn verdict(&mut self, id: MoveId) -> Verdict {
        let hero = &mut self.hero;
        hero.controller
            .probe_move(id, &hero.state, &hero.input, &self.world, &mut hero.cache)
            .unwrap()
    }

    pub(crate) fn activity(&mut self) -> Activity {
        let hero = &mut self.hero;
        hero.controller.activity(&hero.state, &self.world, &mut hero.cache).unwrap().unwrap()
    }

    /// Plays until the mode is reached.
    #[track_caller]
    pub(crate) fn reach(
        &mut self,
        mode: traceur::Mode,
        seconds: f64,
        input: traceur::Input,
    ) -> f64 {
        let time = self.until(seconds, input, |run| run.mode() == mode);
        assert!(
            time.is_some(),
            "no {mode}: {} at {}, {:?}",
            self.mode(),
            self.position(),
            self.events
        );
        time.unwrap()
    }

    /// Plays in one mode throughout.
    #[track_caller]
    pub(crate) fn stay(&mut self, mode: traceur::Mode, seconds: f64, input: traceur::Input) {
        let left = self.until(seconds, input, |run| run.mode() != mode);
        assert!(
            left.is_none(),
            "left {mode} after {left:?} at {}, {:?}",
            self.position(),
            self.events
        );
    }

    /// The highest that the feet get.
    pub(crate) fn peak(&mut self, seconds: f64, input: traceur::Input) -> f64 {
        (0..self.ticks(seconds)).fold(f64::MIN, |peak, _| {
            self.tick(input);
            peak.max(self.position().y)
        })
    }
}
