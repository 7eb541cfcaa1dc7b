//! Landing on, standing on, jumping off and walking into Avian's bodies, from 0.1 kg to 10 t.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::Button;
use bevy_traceur::{Character, to_bevy};

use crate::game::{Game, TOUCHING};

const MASSES: [f32; 6] = [0.1, 1.0, 10.0, 100.0, 1000.0, 10_000.0];
const SIZE: Vec3 = vec3(1.5, 1.0, 1.5);
/// From the middle of the box to a place near its edge, in metres.
const EDGE: f32 = 0.6;
/// How high a box that does not rest starts, in metres: to be landed on, and to be walked into.
const ALOFT: f32 = 3.0;
const KNEE_HIGH: f32 = 0.4;

const RATE: f32 = 60.0;
const GRAVITY: f32 = 9.81;
const LANDING: f32 = 6.0;
/// The default dials' walk, in m/s, and jump, in metres.
const WALK: f32 = 4.0;
const JUMP: f32 = 1.1;

/// Speed that a solver may add as it parts what overlaps, in m/s.
const SPARE_SPEED: f32 = 1.0;
/// Height that a jump may gain from a box that is still settling, in metres.
const SPARE_HEIGHT: f32 = 0.1;
/// How far a resting box may shift under the feet, in metres: it sinks into a soft contact.
const STAYS_PUT: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Held {
    Hovers,
    Falls,
    Rests,
}

/// The worst that has been seen of one box and its character.
#[derive(Default)]
struct Seen {
    touched: bool,
    /// Speeds beyond the bound.
    box_excess: f32,
    hero_excess: f32,
    lowest_box: f32,
    box_shift: f32,
    highest_feet: f32,
}

struct Case {
    name: String,
    held: Held,
    start: Vec3,
    body: Entity,
    hero: Entity,
    seen: Seen,
}

/// Every case at once, each in a place of its own.
struct Yard {
    game: Game,
    cases: Vec<Case>,
    ticks: usize,
    faults: Vec<String>,
}

impl Yard {
    /// `feet` places a character by the middle of its box, and by how far it is to be off that middle.
    fn new(aloft: f32, feet: impl Fn(Vec3, f32) -> Vec3) -> Self {
        let mut game = Game::with_avian();
        game.insert_resource(SubstepCount::default());
        let floor = Transform::from_xyz(0.0, -0.5, 0.0);
        game.spawn((RigidBody::Static, Collider::cuboid(200.0, 1.0, 200.0), floor));
        let mut cases = Vec::new();
        for held in [Held::Hovers, Held::Falls, Held::Rests] {
            for (off, mass) in [0.0, EDGE].into_iter().flat_map(|off| MASSES.map(|it| (off, it))) {
                let [x, z] = [cases.len() % 6, cases.len() / 6].map(|at| 25.0 * at as f32 - 62.5);
                let start =
                    vec3(x, 0.5 * SIZE.y + if held == Held::Rests { 0.0 } else { aloft }, z);
                let body = game.spawn((
                    RigidBody::Dynamic,
                    Collider::from(Cuboid::from_size(SIZE)),
                    ColliderDensity(mass / SIZE.element_product()),
                    GravityScale(f32::from(held != Held::Hovers)),
                    Transform::from_translation(start),
                ));
                let hero = game.hero(feet(start, off).into());
                let name = format!("{mass} kg, {held:?}, {off} m off its middle");
                let seen = Seen { lowest_box: start.y, ..default() };
                cases.push(Case { name, held, start, body, hero, seen });
            }
        }
        Self { game, cases, ticks: 0, faults: Vec::new() }
    }

    fn above(gap: f32) -> Self {
        Self::new(ALOFT, |middle, off| middle + vec3(off, 0.5 * SIZE.y + gap, 0.0))
    }

    fn landing() -> Self {
        let mut yard = Self::above(0.15);
        for case in &yard.cases {
            let mut hero = yard.game.get_mut::<Character>(case.hero);
            hero.state.launch([0.0, -f64::from(LANDING), 0.0]).unwrap();
        }
        yard
    }

    /// `bound` gives the most speed that a case may have, by the seconds since the start.
    fn play(&mut self, ticks: usize, bound: impl Fn(Held, f32) -> f32) {
        for _ in 0..ticks {
            self.game.frames(1);
            self.ticks += 1;
            for Case { held, start, body, hero, seen, .. } in &mut self.cases {
                let most = bound(*held, self.ticks as f32 / RATE);
                let (game, character) = (&self.game, self.game.get::<Character>(*hero));
                let at = game.get::<Position>(*body).0;
                let mut contacts = character.report().contacts().iter();
                seen.touched |= contacts.any(|it| game.level().entity(it.body) == Some(*body));
                let speeds =
                    [game.get::<LinearVelocity>(*body).0, to_bevy(character.state.velocity())];
                assert!(at.is_finite() && speeds.iter().all(|speed| speed.is_finite()));
                seen.box_excess = seen.box_excess.max(speeds[0].length() - most);
                seen.hero_excess = seen.hero_excess.max(speeds[1].length() - most);
                seen.lowest_box = seen.lowest_box.min(at.y);
                seen.box_shift = seen.box_shift.max(at.distance(*start));
                seen.highest_feet = seen.highest_feet.max(game.feet(*hero).y);
            }
        }
    }

    /// Checks what must hold of every case, and fails with all that did not.
    fn conclude(mut self) {
        for Case { name, seen, .. } in &self.cases {
            let checks = [
                (seen.touched, "they never met".into()),
                (
                    seen.box_excess <= SPARE_SPEED,
                    format!("box {:.1} m/s too fast", seen.box_excess),
                ),
                (
                    seen.hero_excess <= SPARE_SPEED,
                    format!("character {:.1} m/s too fast", seen.hero_excess),
                ),
                (
                    seen.lowest_box > 0.0,
                    format!("box through the floor, to {:.1} m", seen.lowest_box),
                ),
            ];
            let failed = checks.into_iter().filter(|(holds, _)| !holds);
            self.faults.extend(failed.map(|(_, what)| format!("{name}: {what}")));
        }
        assert!(self.faults.is_empty(), "\n{}", self.faults.join("\n"));
        assert_eq!(self.game.faults(), []);
    }

    fn check_resting_boxes_stayed(&mut self) {
        for case in self.cases.iter().filter(|case| case.held == Held::Rests) {
            let (shift, feet) = (case.seen.box_shift, self.game.feet(case.hero).y);
            if shift > STAYS_PUT || (feet - SIZE.y).abs() > STAYS_PUT + TOUCHING {
                let name = &case.name;
                self.faults.push(format!("{name}: box moved {shift:.3} m, feet at {feet:.3} m"));
            }
        }
    }
}

fn after_landing(_: Held, time: f32) -> f32 {
    LANDING + GRAVITY * time
}

#[test]
fn landing_gives_no_more_speed_than_it_had() {
    let mut yard = Yard::landing();
    yard.play(90, after_landing);
    yard.check_resting_boxes_stayed();
    yard.conclude();
}

#[test]
fn standing_gives_no_more_speed_than_gravity() {
    let mut yard = Yard::above(0.0);
    yard.play(150, |held, time| if held == Held::Rests { 0.0 } else { GRAVITY * time });
    yard.check_resting_boxes_stayed();
    yard.conclude();
}

#[test]
fn a_jump_off_is_no_higher_than_any_other() {
    // A box that has been landed on may swing from tick to tick, so two neighbouring ticks are tried.
    for wait in [5, 6, 20] {
        let mut yard = Yard::landing();
        yard.play(wait, after_landing);
        let from: Vec<f32> = yard.cases.iter().map(|case| yard.game.feet(case.hero).y).collect();
        for (case, &from) in yard.cases.iter_mut().zip(&from) {
            case.seen.highest_feet = from;
            yard.game.input(case.hero).set(Button::Jump, true);
        }
        yard.play(45, after_landing);
        for (case, from) in yard.cases.iter().zip(from) {
            let rise = case.seen.highest_feet - from;
            if rise > JUMP + SPARE_HEIGHT || case.held == Held::Rests && rise < JUMP - SPARE_HEIGHT
            {
                yard.faults.push(format!("{}: rose {rise:.2} m, from tick {wait}", case.name));
            }
        }
        yard.conclude();
    }
}

#[test]
fn a_box_that_is_walked_into_does_not_outrun_the_walk() {
    let mut yard = Yard::new(KNEE_HIGH, |middle, off| middle.with_y(0.0) + vec3(-1.4, 0.0, off));
    for case in &yard.cases {
        yard.game.input(case.hero).movement = Vec3::X;
    }
    let dropped = (2.0 * GRAVITY * KNEE_HIGH).sqrt();
    yard.play(90, |held, _| if held == Held::Falls { WALK.hypot(dropped) } else { WALK });
    yard.conclude();
}
