//! A game's rules, played as scenes: audited, written and read back, and restored from every tick.

mod data_moves;
mod facing;
mod files;
mod game;
mod layers;
mod meters;
mod modifiers;
mod random;
mod size;
mod weight;

use traceur::glam::DVec3;
use traceur::{Cache, Character, Event, Mode, Reason, State};
use traceur_lab::{Recorders, cue, going_on, puppet_of, run};
use traceur_level::{Scene, ScriptStep, Span, Stage};

const RATES: [f64; 3] = [20.0, 60.0, 144.0];
const FLOOR: &str = "[[solid]]\nshape = 'box'\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\n";

fn block(min: [f64; 3], max: [f64; 3], more: &str) -> String {
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    format!(
        "[[solid]]\nshape = 'box'\ncenter = {}\nsize = {}\n{more}\n",
        (min + max) * 0.5,
        max - min
    )
}

/// A character that faces +X.
fn actor(at: [f64; 3], more: &str, script: &str) -> String {
    format!("[[character]]\nposition = {at:?}\nfacing = [1, 0, 0]\nscript = [{script}]\n{more}\n")
}

fn hero(script: &str) -> String {
    actor([0.0; 3], "", script)
}

fn scene(rate: f64, parts: &[&str]) -> Scene {
    let text = format!("tick_rate = {rate}\n{FLOOR}{}", parts.concat());
    Scene::from_toml(&text, ".").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// One character's run.
struct Take {
    rate: f64,
    /// At the end of each tick.
    states: Vec<State>,
    events: Vec<Event>,
}

impl Take {
    fn at(&self, seconds: f64) -> &State {
        &self.states[(seconds * self.rate).round() as usize - 1]
    }

    fn last(&self) -> &State {
        self.states.last().unwrap()
    }

    fn end(&self) -> DVec3 {
        self.last().position()
    }

    fn speed_at(&self, seconds: f64) -> f64 {
        self.at(seconds).velocity().with_y(0.0).length()
    }

    fn top(&self) -> f64 {
        self.states.iter().map(|state| state.position().y).fold(f64::MIN, f64::max)
    }

    fn was(&self, mode: &str) -> bool {
        self.states.iter().map(State::mode).any(|it: Mode| it.name() == mode)
    }

    /// Why presses were dropped, and moves refused or cut short.
    fn reasons(&self) -> Vec<Reason> {
        let reason = |event: &Event| match *event {
            Event::Refused { refusal, .. } => Some(refusal.reason),
            Event::Interrupted { reason, .. } | Event::InputDropped { reason, .. } => Some(reason),
            _ => None,
        };
        self.events.iter().filter_map(reason).collect()
    }
}

#[track_caller]
fn near(value: f64, wanted: f64, within: f64) {
    assert!((value - wanted).abs() <= within, "{value} is not within {within} of {wanted}");
}

#[track_caller]
fn play(rate: f64, parts: &[&str]) -> Take {
    play_all(&scene(rate, parts)).remove(0)
}

#[track_caller]
fn play_all(scene: &Scene) -> Vec<Take> {
    let text = scene.to_toml(".").unwrap();
    let report = run(scene, Recorders::default()).unwrap();
    assert!(report.passed, "{report}\n{text}");
    let mut read = Scene::from_toml(&text, ".").unwrap_or_else(|error| panic!("{error}\n{text}"));
    read.moves = scene.moves.clone();
    assert!(read == *scene, "{text}");

    let mut stage = Stage::new(scene).unwrap();
    let (mut scripts, mut takes) = (Vec::new(), Vec::new());
    for (index, character) in scene.characters.iter().enumerate() {
        let puppet = puppet_of(index, character, scene).unwrap();
        stage.host_mut().characters.insert(puppet.id, puppet).unwrap();
        scripts.push(character.timed_steps(scene.tick_rate).flat_map(|(step, ticks)| {
            (0..ticks).map(|at| if at == 0 { step.clone() } else { going_on(step.clone()) })
        }));
        takes.push(Take { rate: scene.tick_rate, states: Vec::new(), events: Vec::new() });
    }
    let dt = scene.tick_rate.recip();
    for tick in 1..=scene.ticks() {
        stage.set_tick(tick).unwrap();
        let host = stage.host_mut();
        for (puppet, script) in host.characters.iter_mut().zip(&mut scripts) {
            cue(puppet, &script.next().unwrap_or(ScriptStep::new(Span::Ticks(1))), dt).unwrap();
        }
        // From bytes, with cold caches and in the other order.
        let restore = |it: &Character| {
            let mut copy = it.clone();
            (copy.state, copy.cache) =
                (State::from_bytes(&it.state.to_bytes()).unwrap(), Cache::new());
            copy
        };
        let mut restored = Vec::from_iter(host.characters.as_slice().iter().rev().map(restore));
        traceur::Crowd::new().tick(&mut restored, &host.world, dt).unwrap();
        host.characters.tick(&host.world, dt).unwrap();
        let pairs = host.characters.as_slice().iter().zip(restored.iter().rev());
        for ((live, restored), take) in pairs.zip(&mut takes) {
            assert_eq!(live.state.first_difference(&restored.state), None, "tick {tick}\n{text}");
            assert!(live.state == restored.state && live.report() == restored.report());
            take.states.push(live.state);
            take.events.extend(live.report().events());
        }
    }
    takes
}
