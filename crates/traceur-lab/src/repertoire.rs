//! The techniques worth trying with one set of dials.

use rayon::prelude::*;
use traceur::glam::DVec3;
use traceur::{Controller, MoveId};

use crate::Error;
use crate::ladder::{Conditions, Measure, PLAIN_COMBOS};
use crate::maneuver::{Gait, Hold, Maneuver, Means, Moment, Rehearsal, Technique};

/// How far to the side a wall is looked for, in metres, and how far ahead of the run's end.
const WALL_REACH: f64 = 2.5;
const WALL_AHEAD: [f64; 2] = [1.0, 4.0];
/// The rises over run at which a grapple's anchor is looked for: 20° to 70°.
const SHOTS: [f64; 9] = [1.0, 0.85, 1.2, 0.7, 1.45, 0.58, 1.8, 0.36, 2.75];

/// What a technique is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Obstacle {
    Edge,
    Wall,
    /// The rim of something overhead, or a rope.
    Overhead,
    Water,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// The simplest means that it can turn out to use. The world may add harder ones.
    pub means: Means,
    pub obstacle: Obstacle,
    pub technique: Technique,
}

/// Skills, from the simplest. Those that go furthest take their timing from the ladder.
pub(crate) fn skills_for(conditions: &Conditions) -> Result<Vec<Skill>, Error> {
    use Obstacle::{Edge, Overhead, Wall, Water};
    let tuning = &conditions.tuning;
    let combos = PLAIN_COMBOS.iter().filter(|combo| combo.means.is_on(tuning));
    // A catch at the far side changes the timing little, so only the last one is learnt.
    let last = combos.clone().next_back().map(|combo| combo.means);
    let combos = combos.filter(|combo| {
        !matches!(combo.means, Means::Mantle | Means::Hang) || Some(combo.means) == last
    });
    let wanted = combos.flat_map(|combo| {
        let rise = (combo.means == Means::WallRun).then_some((combo, Measure::Rise, Wall));
        [(combo, Measure::Gap, Edge)].into_iter().chain(rise)
    });
    let measured = wanted.collect::<Vec<_>>().into_par_iter().map(|(combo, measure, obstacle)| {
        let technique = combo.best_technique(conditions, measure)?;
        let means = if combo.means == Means::Mantle { Means::Spin } else { combo.means };
        Ok(Skill { means, obstacle, technique })
    });
    let measured = measured.collect::<Result<Vec<_>, Error>>()?;
    let mut skills = Vec::new();

    let walk = Technique::default();
    let jump = Technique { jump: Some(0.0), ..walk };
    let double = Technique { air_jump: Some(0.0), ..jump };
    let leap = Technique { gait: Gait::Sprint, ..jump };
    let mut add = |means: Means, obstacles: &[Obstacle], technique| {
        let on = obstacles.iter().filter(|_| means.is_on(tuning));
        skills.extend(on.map(|&obstacle| Skill { means, obstacle, technique }));
    };
    add(Means::Crouch, &[Wall], Technique { gait: Gait::Crouch, ..walk });
    add(Means::Drop, &[Edge], walk);
    add(Means::Drop, &[Wall], walk);
    add(Means::Swim, &[Water], Technique { hold: Hold::Dive, release: Some(2.0), ..walk });
    // In time for a vault or mantle to keep the run.
    add(Means::Jump, &[Wall], Technique { jump: Some(-0.2), ..walk });
    add(Means::Jump, &[Wall], jump);
    // Off the ground before the face is near enough for a mantle, and still rising at it.
    add(Means::Jump, &[Wall], Technique { jump: Some(-0.3), ..walk });
    add(Means::Jump, &[Overhead], Technique { gait: Gait::Stand, ..jump });
    add(Means::Slide, &[Wall], Technique { jump: None, slide: Some(0.15), ..leap });
    add(Means::DoubleJump, &[Wall], double);
    // Again before the top of each arc, where the hands would catch the edge and hang.
    add(Means::DoubleJump, &[Wall], Technique { rebound: -0.2, ..double });
    add(Means::DoubleJump, &[Overhead], Technique { gait: Gait::Stand, ..double });
    add(Means::Spin, &[Edge], Technique { spin: Some(0.2), jump: Some(0.1), ..leap });
    add(Means::WallRun, &[Wall], Technique { jump: Some(-0.4), air_jump: Some(0.0), ..leap });
    let beside = Technique { hold: Hold::Wall, release: Some(1.0), air_jump: Some(0.3), ..leap };
    add(Means::WallRun, &[Edge], beside);
    let chain = Technique { hold: Hold::Walls, release: Some(0.8), ..leap };
    add(Means::WallJump, &[Edge], chain);
    add(Means::WallJump, &[Wall], Technique { jump: Some(-0.3), ..chain });
    let swing = Technique { hold: Hold::Rope, air_jump: Some(0.2), ..leap };
    for release in [0.3, 0.6, 1.0] {
        add(Means::Swing, &[Edge], Technique { release: Some(release), ..swing });
    }
    for (release, gait) in [(1.5, Gait::Stand), (5.0, Gait::Stand), (4.0, Gait::Walk)] {
        let up_rope = Technique { release: Some(release), reels: true, gait, ..swing };
        add(Means::Swing, &[if gait == Gait::Walk { Edge } else { Overhead }], up_rope);
    }
    let climb = if tuning.is_on(MoveId::GRIPS) { Means::Grips } else { Means::Climb };
    add(climb, &[Wall], Technique { hold: Hold::Climb, ..walk });
    add(climb, &[Edge], Technique { hold: Hold::Climb, air_jump: Some(0.3), ..leap });
    let shot = Technique { hold: Hold::Grapple, ..swing };
    add(Means::Grapple, &[Edge], Technique { release: Some(1.3), ..shot });
    let reel = Technique { release: Some(2.5), reels: true, gait: Gait::Walk, ..shot };
    add(Means::Grapple, &[Edge, Wall], reel);
    skills.extend(measured);
    skills.sort_by_key(|skill| skill.means);
    Ok(skills)
}

/// Skills for a game's own moves, which count as the hardest. Nothing is known of one but its buttons,
/// so those are held for a short, a long and any time, at each kind of obstacle.
pub(crate) fn own_skills(controller: &Controller) -> Vec<Skill> {
    let (rules, mut skills) = (controller.rules(), Vec::new());
    for id in rules.moves().filter(|id| id.is_own()) {
        let walk = Technique { own: rules.buttons(id).collect(), ..Technique::default() };
        let jump = Technique { jump: Some(0.0), ..walk };
        let leap = Technique { gait: Gait::Sprint, ..jump };
        let tries = [
            (Obstacle::Edge, walk),
            (Obstacle::Edge, leap),
            (Obstacle::Edge, Technique { release: Some(1.0), ..leap }),
            (Obstacle::Edge, Technique { release: Some(3.0), ..leap }),
            (Obstacle::Wall, walk),
            (Obstacle::Wall, jump),
            (Obstacle::Overhead, Technique { gait: Gait::Stand, ..jump }),
        ];
        let means = Means::Own(id);
        skills.extend(tries.map(|(obstacle, technique)| Skill { means, obstacle, technique }));
    }
    skills.sort_by_key(|skill| skill.means);
    skills
}

impl Skill {
    /// This skill as a maneuver like `plain`, if the wall or anchor that it needs is there.
    /// `brink` is about where the feet leave the ground.
    pub(crate) fn fit(
        &self,
        plain: Maneuver,
        brink: DVec3,
        now: &Moment,
        rehearsal: &Rehearsal<'_>,
    ) -> Option<Maneuver> {
        let (tuning, up) = (rehearsal.controller.tuning(), now.state.up());
        let (head, ahead) = (brink + up * tuning.body.height, plain.heading);
        let fixture = match (self.technique.hold, self.obstacle) {
            (Hold::Wall | Hold::Walls, Obstacle::Edge) => {
                let sides = [ahead.cross(up), up.cross(ahead)].into_iter();
                let mut looks = sides.flat_map(|side| WALL_AHEAD.map(|far| (side, far)));
                let sees = |&(side, far): &(DVec3, f64)| {
                    rehearsal.ray(head + ahead * far, side * WALL_REACH).is_some()
                };
                looks.find(sees)?.0
            }
            (Hold::Grapple, _) => SHOTS.iter().find_map(|slope| {
                let way = (ahead + up * *slope).normalize() * tuning.grapple.range;
                let hit = rehearsal.ray(head, way)?;
                let is_worth_it = hit.point.distance(head) > 2.0 * tuning.body.height;
                (is_worth_it && !hit.forbid.contains(MoveId::GRAPPLE)).then_some(hit.point)
            })?,
            _ => DVec3::ZERO,
        };
        Some(Maneuver { technique: self.technique, fixture, ..plain })
    }
}
