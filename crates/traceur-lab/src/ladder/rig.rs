//! A gap or a wall of any size, and one try at it.

use traceur::glam::{DVec3, dvec3};
use traceur::{Controller, Gravity, Mode, MoveId, State};
use traceur_level::{Primitive, Rope, Scene, Solid, Stage};

use super::combos::{Combo, Fixture};
use super::{Conditions, Measure};
use crate::Error;
use crate::maneuver::{Maneuver, Moment, Rehearsal, Technique, highest_catch};

/// The length of the floors and walls, and the width of the floors, in metres.
const LONG: f64 = 200.0;
const WIDE: f64 = 40.0;
/// How far a side wall is from the body, and one wall of a pair from the other, in metres.
const BESIDE: f64 = 0.2;
const BETWEEN_WALLS: f64 = 3.0;
/// How far from the edge or the wall a rope hangs, and its anchor's height and its length (m).
const ROPE: [f64; 3] = [3.0, 6.0, 5.0];
/// How far out over a gap the grapple's beam is, how far before a wall, and how high (m).
const BEAM: [f64; 3] = [10.0, 3.0, 10.0];
/// How far below the top the feet may end, in metres: more than the skin, and less than a step of
/// the search.
const ON_TOP: f64 = 0.005;
/// A body that has dropped for this long (s), with less than this speed on the level (m/s), is
/// against the wall and has made its last press.
const SPENT_TIME: f64 = 0.15;
const SPENT_SPEED: f64 = 0.1;

pub(super) struct Rig<'a> {
    pub conditions: &'a Conditions,
    pub measure: Measure,
    fixture: Fixture,
    controller: Controller,
}

impl<'a> Rig<'a> {
    pub(crate) fn new(
        combo: &Combo,
        conditions: &'a Conditions,
        measure: Measure,
    ) -> Result<Self, Error> {
        let controller = Controller::new(combo.tuning(&conditions.tuning))?;
        Ok(Self { conditions, measure, fixture: combo.fixture, controller })
    }

    /// The largest size tried, in centimetres. A chain of wall jumps may have no limit.
    pub(crate) fn cap(&self) -> u32 {
        if self.fixture == Fixture::TwoWalls { 4_000 } else { 15_000 }
    }

    /// Whether a technique gets over an obstacle of this many centimetres. The run starts
    /// `stagger` metres further back than it needs to.
    pub(crate) fn makes(&self, technique: &Technique, stagger: f64, centimetres: u32) -> bool {
        let (size, tuning) = (f64::from(centimetres) / 100.0, self.controller.tuning());
        let (scene, fixture) = self.build(size);
        let Ok(stage) = Stage::new(&scene) else { return false };
        // Under the hands' reach, and under all that jumps and moves could still win back.
        let jumps = 2.0 * f64::from(tuning.jump.air_jumps) * tuning.jump.air_height;
        let has_holds = self.fixture != Fixture::Nothing || tuning.is_on(MoveId::WALL_RUN);
        let abyss = -tuning.body.height * if has_holds { 4.0 } else { 1.5 } - jumps;
        let mut rehearsal =
            Rehearsal::new(&self.controller, stage.world(), self.conditions.dt, DVec3::Y, abyss);
        let back = technique.run_up(tuning) + 2.0 * tuning.body.radius + stagger;
        let mut now = Moment::new(State::new(DVec3::X * -back), 0);
        let range = back + 2.0 * tuning.body.radius;
        let maneuver = Maneuver {
            technique: *technique,
            heading: DVec3::X,
            range,
            fixture,
            ..Maneuver::default()
        };
        // The drop down a bare wall costs more than all before it, and changes nothing.
        let top = if self.measure == Measure::Gap { 0.0 } else { size };
        let (too_low, mut dropped) = (top - highest_catch(tuning), 0.0);
        let goes_on = |now: &Moment| {
            let velocity = now.state.velocity();
            let drops = now.state.mode() == Mode::Air
                && velocity.y < 0.0
                && now.level(velocity).length() < SPENT_SPEED;
            dropped = if drops { dropped + self.conditions.dt } else { 0.0 };
            self.fixture != Fixture::Nothing || dropped < SPENT_TIME || now.at().y > too_low
        };
        let landed = (rehearsal.idle(&mut now, self.conditions.dt))
            .and_then(|()| rehearsal.perform(&mut now, &maneuver, goes_on));
        let is_over = match self.measure {
            Measure::Gap => now.at().x > size / 2.0 && now.at().y < tuning.body.radius,
            Measure::Rise => now.at().y > size - ON_TOP,
        };
        landed.is_ok() && now.state.mode() == Mode::Ground && is_over
    }

    /// The obstacle starts at X = 0. Also gives the maneuver's `fixture`.
    fn build(&self, size: f64) -> (Scene, DVec3) {
        let (body, is_gap) = (self.controller.tuning().body, self.measure == Measure::Gap);
        let mut scene = Scene::default();
        scene.gravity = Gravity::Uniform(DVec3::NEG_Y * self.conditions.gravity);
        let mut block = |min: [f64; 3], max: [f64; 3]| {
            let [min, max] = [min, max].map(DVec3::from);
            scene.solids.push(Solid::new(Primitive::Box { size: max - min }, min.midpoint(max)));
        };
        let (start, top) = if is_gap { (size, 0.0) } else { (0.0, size) };
        block([-LONG, -WIDE, -WIDE], [0.0, 0.0, WIDE]);
        block([start, -WIDE, -WIDE], [start + LONG, top, WIDE]);
        let side = body.radius + BESIDE;
        let fixture = match self.fixture {
            Fixture::Nothing => DVec3::ZERO,
            Fixture::TwoWalls if !is_gap => {
                let face = -BETWEEN_WALLS;
                block([face - 1.0, 1.2 * body.height, -WIDE], [face, size + WIDE, WIDE]);
                DVec3::ZERO
            }
            Fixture::SideWall | Fixture::TwoWalls => {
                let from = if is_gap { 0.0 } else { -WIDE };
                block([from, -WIDE, side], [start, LONG, side + 1.0]);
                if self.fixture == Fixture::TwoWalls {
                    let face = side - BETWEEN_WALLS;
                    block([from, -WIDE, face - 1.0], [start, LONG, face]);
                }
                DVec3::Z
            }
            Fixture::Rope => {
                let anchor = dvec3(if is_gap { ROPE[0] } else { -ROPE[0] }, ROPE[1], 0.0);
                scene.ropes.push(Rope::new(anchor, ROPE[2]));
                DVec3::ZERO
            }
            Fixture::Beam => {
                let x = if is_gap { BEAM[0] } else { -BEAM[1] };
                block([x - 0.2, BEAM[2], -WIDE], [x + 0.2, BEAM[2] + 0.4, WIDE]);
                dvec3(x, BEAM[2], 0.0)
            }
        };
        (scene, fixture)
    }
}
