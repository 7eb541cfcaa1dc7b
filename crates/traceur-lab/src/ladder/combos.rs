//! The combinations that the ladder measures.

use traceur::{MoveSet, Tuning};

use super::{Conditions, Measure};
use crate::Means;
use crate::maneuver::{Gait, Hold, Technique};

/// What stands beside the obstacle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fixture {
    Nothing,
    SideWall,
    TwoWalls,
    Rope,
    Beam,
}

pub(crate) struct Combo {
    pub name: &'static str,
    /// What it adds to the plain combinations before it.
    pub means: Means,
    pub(super) fixture: Fixture,
}

const fn combo(name: &'static str, means: Means, fixture: Fixture) -> Combo {
    Combo { name, means, fixture }
}

/// Each includes all those before it, on a bare gap or wall.
pub(crate) static PLAIN_COMBOS: [Combo; 8] = [
    combo("jump", Means::Jump, Fixture::Nothing),
    combo("sprint_jump", Means::SprintJump, Fixture::Nothing),
    combo("slide_hop", Means::Slide, Fixture::Nothing),
    combo("double_jump", Means::DoubleJump, Fixture::Nothing),
    combo("spin", Means::Spin, Fixture::Nothing),
    combo("mantle", Means::Mantle, Fixture::Nothing),
    combo("ledge_grab", Means::Hang, Fixture::Nothing),
    combo("wall_run", Means::WallRun, Fixture::Nothing),
];

/// Each is a sprint jump with one move, and a mantle at the end.
pub(super) static FIXTURE_COMBOS: [Combo; 4] = [
    combo("wall_run_along", Means::WallRun, Fixture::SideWall),
    combo("wall_jump_chain", Means::WallJump, Fixture::TwoWalls),
    combo("swing", Means::Swing, Fixture::Rope),
    combo("grapple", Means::Grapple, Fixture::Beam),
];

impl Combo {
    fn includes(&self, means: Means, tuning: &Tuning) -> bool {
        let mut plain = PLAIN_COMBOS.iter().map(|combo| combo.means);
        let included = match self.fixture {
            Fixture::Nothing => plain.find(|&it| it == means || it == self.means) == Some(means),
            _ => [self.means, Means::SprintJump, Means::Mantle].contains(&means),
        };
        included && means.is_on(tuning)
    }

    /// The dials with everything that is not part of this combination switched off.
    pub(super) fn tuning(&self, all: &Tuning) -> Tuning {
        let included = Means::ALL.iter().filter(|&&means| self.includes(means, all));
        let mut tuning = *all;
        tuning.moves = included.filter_map(|it| it.needs()).fold(MoveSet::NONE, MoveSet::with);
        if !self.includes(Means::DoubleJump, all) {
            tuning.jump.air_jumps = 0;
        }
        tuning
    }

    /// The techniques that the search for the best timing starts from.
    pub(super) fn seeds(&self, conditions: &Conditions, measure: Measure) -> Vec<Technique> {
        let Conditions { tuning, dt, .. } = conditions;
        let last_moment = (tuning.jump.coyote_time - dt).max(0.0);
        let cue = |means, seconds| self.includes(means, tuning).then_some(seconds);
        let is_gap = measure == Measure::Gap;
        let hold = match self.fixture {
            Fixture::Nothing => Hold::Nothing,
            Fixture::SideWall => Hold::Wall,
            Fixture::TwoWalls => Hold::Walls,
            Fixture::Rope => Hold::Rope,
            Fixture::Beam => Hold::Grapple,
        };
        let over_gap = if hold == Hold::Nothing { last_moment } else { 0.0 };
        let seed = Technique {
            gait: if self.includes(Means::SprintJump, tuning) { Gait::Sprint } else { Gait::Walk },
            jump: Some(if is_gap { over_gap } else { -0.4 }),
            slide: cue(Means::Slide, *dt).filter(|_| is_gap),
            air_jump: cue(Means::DoubleJump, if is_gap { 0.5 } else { 0.0 }),
            spin: cue(Means::Spin, 0.4).filter(|_| is_gap),
            release: (hold != Hold::Nothing).then_some(0.8),
            reels: !is_gap && matches!(hold, Hold::Rope | Hold::Grapple),
            hold,
            ..Technique::default()
        };
        let has_order = seed.spin.is_some() && seed.air_jump.is_some();
        let others = [
            has_order.then_some(Technique { spins_first: true, ..seed }),
            (!is_gap && hold == Hold::Nothing).then_some(Technique { jump: Some(0.0), ..seed }),
            seed.reels.then_some(Technique { jump: Some(-0.8), release: Some(2.0), ..seed }),
        ];
        [seed].into_iter().chain(others.into_iter().flatten()).collect()
    }
}
