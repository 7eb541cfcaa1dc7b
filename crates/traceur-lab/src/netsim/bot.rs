//! A player who makes for things and tries every button on them.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{BodyId, Button, Buttons, Input, Mode, Role, State, World};

use super::Arena;
use crate::soak::places::vector;

/// How many of the level's bodies a bot knows. It bounds the copy that each one keeps.
const MAX_SIGHTS: usize = 128;
/// A bot makes for a body at most this many metres further than the nearest, since it finds no
/// way through a large level.
const NEARBY: f64 = 12.0;
/// Nearer its goal than this, in metres, a bot keeps its heading and so goes through.
const ARRIVING: f64 = 1.0;
/// Slower than this (m/s), a running bot has met something.
const HELD_UP: f64 = 1.0;
/// The share of its goals that are a crate, if one is nearby.
const CRATE_SHARE: f64 = 0.5;

/// Seeded play that reaches every move which the level has a place for.
#[derive(Clone, Debug)]
pub struct Bot {
    random: Pcg64,
    tick_rate: f64,
    buttons: Buttons,
    sights: Vec<(DVec3, Role)>,
    goal: (DVec3, Role),
    quarry: Option<BodyId>,
    /// The ticks on which it next chooses a goal, and buttons.
    goal_until: u64,
    buttons_until: u64,
    pace: f64,
    /// Whether it runs for this goal and times its jumps, as ropes and crates need.
    is_keen: bool,
    input: Input,
}

impl Bot {
    /// The bot of this number, for this seed.
    pub fn new(arena: &Arena, seed: u64, number: usize) -> Self {
        let mut random = Pcg64::seed_from_u64(seed ^ (number as u64).rotate_right(24));
        let all = &arena.sights;
        let sights = match all.len() {
            0 => vec![Default::default()],
            1..=MAX_SIGHTS => all.clone(),
            count => (0..MAX_SIGHTS).map(|_| all[random.random_range(0..count)]).collect(),
        };
        Self {
            random,
            tick_rate: arena.tick_rate(),
            buttons: arena.controller().buttons(),
            goal: sights[0],
            quarry: None,
            sights,
            goal_until: 0,
            buttons_until: 0,
            pace: 1.0,
            is_keen: false,
            input: Input::default(),
        }
    }

    /// Has some of its goals be the nearest of these crates, wherever that goes. Call it before [`Self::input`].
    pub(super) fn watch(&mut self, crates: &[BodyId], tick: u64, state: &State, world: &dyn World) {
        let away =
            |id: &BodyId| Some((world.body(*id)?.pose.position.distance(state.position()), *id));
        if tick >= self.goal_until {
            let nearest = crates.iter().filter_map(away).min_by(|a, b| a.0.total_cmp(&b.0));
            self.quarry = nearest
                .filter(|it| it.0 < NEARBY && self.random.random_bool(CRATE_SHARE))
                .map(|it| it.1);
        } else if let Some(body) = self.quarry.and_then(|id| world.body(id)) {
            (self.goal, self.is_keen) = ((body.pose.position, Role::Load), false);
        }
    }

    /// Its input for a tick.
    pub fn input(&mut self, tick: u64, state: &State) -> Input {
        let (random, up) = (&mut self.random, state.up());
        if tick >= self.goal_until {
            let away =
                |sight: &(DVec3, Role)| (sight.0 - state.position()).reject_from(up).length();
            let range = self.sights.iter().map(away).fold(f64::MAX, f64::min) + NEARBY;
            let near: Vec<_> = self.sights.iter().filter(|sight| away(sight) <= range).collect();
            self.goal = *near[random.random_range(0..near.len())];
            if self.goal.1 == Role::Solid {
                self.goal.0 += vector(1.0, random);
            }
            self.is_keen = self.goal.1 != Role::Solid || random.random_bool(0.3);
            self.goal_until = tick + (random.random_range(2.0..6.0) * self.tick_rate) as u64;
        }
        let was_jumping = self.input.buttons.contains(Button::Jump);
        if tick >= self.buttons_until {
            let wants_a_rope = matches!(self.goal.1, Role::Rope { .. } | Role::Bar { .. });
            for button in self.buttons.iter() {
                let chance = match button {
                    Button::Grab if wants_a_rope => 0.8,
                    Button::Sprint => 0.6,
                    Button::Jump | Button::Climb => 0.3,
                    Button::Grapple => 0.05,
                    _ => 0.12,
                };
                self.input.buttons.set(button, random.random_bool(chance));
            }
            self.pace = random.random_range(-0.2..4.0_f64).clamp(0.0, 1.0);
            // Squared, so that many presses are taps of a tick or two.
            let seconds = random.random_range(0.0..1.0_f64).powi(2);
            self.buttons_until = tick + 1 + (seconds * self.tick_rate) as u64;
        }
        if self.is_keen {
            let (velocity, buttons) = (state.relative_velocity(), &mut self.input.buttons);
            let jumps = match state.mode() {
                Mode::Ground => !was_jumping && velocity.length() < HELD_UP,
                // Held on the way up, and pressed anew past an edge or the top of an arc.
                Mode::Air => was_jumping == (velocity.dot(up) > 0.0),
                _ => buttons.contains(Button::Jump),
            };
            buttons.set(Button::Jump, jumps);
            buttons.set(Button::Sprint, true);
        }
        let ahead = (self.goal.0 - state.position()).reject_from_normalized(up);
        let heading = if ahead.length() > ARRIVING { ahead.normalize() } else { state.facing() };
        self.input.movement = heading * self.pace;
        self.input.look = heading + up * 0.4;
        self.input
    }

    /// An input that stands still and presses nothing new.
    pub(super) fn rest(&self) -> Input {
        let mut input = Input::default();
        input.buttons = self.input.buttons;
        input
    }
}
