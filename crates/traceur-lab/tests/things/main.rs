//! Doors, loads, seats, lines and crushes, played as scenes: audited, written and read back, and loaded from a save at every tick.

mod crushes;
mod doors;
mod lines;
mod loads;
mod random;
mod seats;

use traceur::glam::DVec3;
use traceur::{BodyId, Cache, Event, MoveId, Pose, Reason, Save, State, World};
use traceur_lab::{Recorders, cue, going_on, puppet_of, run};
use traceur_level::{Scene, ScriptStep, Span, Stage};
use traceur_pose::{Figure, Mannequin};

const RATES: [f64; 3] = [20.0, 60.0, 144.0];
const FLOOR: &str = "[[solid]]\nshape = 'box'\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\n";

fn solid(center: [f64; 3], size: [f64; 3], more: &str) -> String {
    format!("[[solid]]\nshape = 'box'\ncenter = {center:?}\nsize = {size:?}\n{more}\n")
}

fn block(min: [f64; 3], max: [f64; 3], more: &str) -> String {
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    solid(min.midpoint(max).into(), (max - min).into(), more)
}

/// A character that faces +X.
fn actor(at: [f64; 3], more: &str, script: &str) -> String {
    format!("[[character]]\nposition = {at:?}\nfacing = [1, 0, 0]\nscript = [{script}]\n{more}\n")
}

fn hero(script: &str) -> String {
    actor([0.0; 3], "", script)
}

/// A press of `use`, and time for what it starts.
fn use_then(seconds: f64) -> String {
    format!("{{ ticks = 1 }}, {{ ticks = 1, hold = ['use'] }}, {{ seconds = {seconds} }},")
}

/// The floor is the first solid, so the thing that a test is about is the second.
fn scene(rate: f64, parts: &[&str]) -> Scene {
    let text = format!("tick_rate = {rate}\n{FLOOR}{}", parts.concat());
    Scene::from_toml(&text, ".").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

const THING: BodyId = BodyId(1);

/// One character's run.
#[derive(Default)]
struct Take {
    rate: f64,
    /// These are at the end of each tick.
    states: Vec<State>,
    things: Vec<Pose>,
    figures: Vec<Figure>,
    events: Vec<Event>,
}

impl Take {
    fn tick(&self, seconds: f64) -> usize {
        (seconds * self.rate).round() as usize - 1
    }

    fn at(&self, seconds: f64) -> &State {
        &self.states[self.tick(seconds)]
    }

    fn last(&self) -> &State {
        self.states.last().unwrap()
    }

    fn end(&self) -> DVec3 {
        self.last().position()
    }

    fn thing(&self) -> Pose {
        *self.things.last().unwrap()
    }

    fn starts(&self, wanted: MoveId) -> usize {
        self.events
            .iter()
            .filter(|it| matches!(it, Event::MoveStarted { id, .. } if *id == wanted))
            .count()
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

#[test]
fn the_manuals_scene_passes() {
    let take = play_all(
        &Scene::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenes/things.toml"))
            .unwrap(),
    )
    .remove(0);
    assert_eq!(take.reasons(), []);
}

#[track_caller]
fn play(rate: f64, parts: &[&str]) -> Take {
    play_all(&scene(rate, parts)).remove(0)
}

fn step(stage: &mut Stage, tick: u64, dt: f64) {
    stage.set_tick(tick).unwrap();
    stage.host_mut().step(dt).unwrap();
    stage.answer_crushes();
}

#[track_caller]
fn play_all(scene: &Scene) -> Vec<Take> {
    let text = scene.to_toml(".").unwrap();
    let report = run(scene, Recorders::default()).unwrap();
    assert!(report.passed, "{report}\n{text}");
    assert!(Scene::from_toml(&text, ".").unwrap() == *scene, "{text}");

    let (mut stage, dt) = (Stage::new(scene).unwrap(), scene.tick_rate.recip());
    let (mut scripts, mut takes) = (Vec::new(), Vec::new());
    for (index, character) in scene.characters.iter().enumerate() {
        let puppet = puppet_of(index, character, scene).unwrap();
        takes.push((
            Take { rate: scene.tick_rate, ..Take::default() },
            Mannequin::new(&puppet.tuning()).unwrap(),
        ));
        stage.host_mut().characters.insert(puppet.id, puppet).unwrap();
        scripts.push(character.timed_steps(scene.tick_rate).flat_map(|(step, ticks)| {
            (0..ticks).map(|at| if at == 0 { step.clone() } else { going_on(step.clone()) })
        }));
    }
    let mut loaded = stage.clone();
    for tick in 1..=scene.ticks() {
        for (puppet, script) in stage.host_mut().characters.iter_mut().zip(&mut scripts) {
            cue(puppet, &script.next().unwrap_or(ScriptStep::new(Span::Ticks(1))), dt).unwrap();
        }
        // From bytes and with cold caches, into a host that has been put back to the start.
        let save = Save::from_bytes(&stage.host().save().to_bytes()).unwrap();
        let characters = stage.host().characters.clone();
        *loaded.host_mut() = Stage::new(scene).unwrap().host().clone();
        loaded.host_mut().characters = characters;
        loaded.host_mut().restore(&save).unwrap();
        loaded.host_mut().characters.iter_mut().for_each(|it| it.cache = Cache::new());
        step(&mut loaded, tick, dt);
        step(&mut stage, tick, dt);
        let saves = [&loaded, &stage].map(|it| it.host().save());
        assert!(saves[0].to_bytes() == saves[1].to_bytes(), "tick {tick}\n{text}");
        for (live, (take, mannequin)) in stage.host().characters.as_slice().iter().zip(&mut takes) {
            take.states.push(live.state);
            take.things.push(stage.body(THING).unwrap_or_default().pose);
            take.figures.push(mannequin.update(live, &stage, dt).unwrap());
            take.events.extend(live.report().events());
        }
    }
    takes.into_iter().map(|(take, _)| take).collect()
}
