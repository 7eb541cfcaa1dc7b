//! Plays a story's acts, and keeps what was pressed as a scene.

use traceur::glam::{DQuat, DVec3, EulerRot};
use traceur::{Event, Mode, MoveId, Pose};
use traceur_lab::{cue, puppet_of};
use traceur_level::{Motion, Primitive, Scene, ScriptStep, ScriptedCharacter, Solid, Span, Stage};

use crate::blocks::solids;
use crate::flaws::Flaws;
use crate::stories::{Story, Until};

/// The longest that an act may take, and about how long a story does, in seconds.
const PATIENCE: f64 = 5.0;
const LENGTH: f64 = 6.0;

pub(crate) struct Outcome {
    pub scene: Scene,
    /// The moves that started, in order.
    pub moves: Vec<MoveId>,
    /// The act that ran out of time.
    pub unfinished: Option<usize>,
    pub mishaps: Vec<Event>,
    pub refusals: Vec<String>,
    /// Where the feet end, in the level's own space and in the world.
    pub end: DVec3,
    pub position: DVec3,
    pub mode: Mode,
    pub height: f64,
    /// How long it took, and how often it landed.
    pub seconds: f64,
    pub landings: usize,
    /// How long the story's timed move lasted.
    pub timed: f64,
}

/// Turns and moves every solid with the level. Gives the scene, and a solid whose pose is the level's.
fn scene_of(story: &Story, flaws: &Flaws) -> (Scene, Solid) {
    let mut level = Solid::new(Primitive::Sphere { radius: 1.0 }, DVec3::ZERO);
    let tilt = DQuat::from_scaled_axis(-flaws.roll * 1.0_f64.to_radians());
    let turn = tilt * Pose::IDENTITY.rotated([0.0, flaws.yaw, 0.0]).rotation;
    let degrees = |turn: DQuat| {
        let (z, y, x) = turn.to_euler(EulerRot::ZYX);
        DVec3::new(x, y, z).map(f64::to_degrees)
    };
    let spin = flaws.roll * (2.0 / LENGTH);
    level.rotation = degrees(turn);
    level.motion = (flaws.drift != DVec3::ZERO).then(|| Motion::new(flaws.drift, spin));
    let mut scene = Scene::default();
    (scene.tick_rate, scene.solids) = (f64::from(flaws.rate), solids(story, flaws));
    for solid in &mut scene.solids {
        // A solid spins about its own origin, so that has to be the level's.
        if let traceur_level::Geometry::Primitive(Primitive::Box { size }) = solid.geometry {
            let (middle, own) = (solid.center, solid.pose(0.0).rotation);
            let corner =
                |bits: u32| DVec3::from([0, 1, 2].map(|axis| f64::from(bits >> axis & 1) - 0.5));
            let points =
                (0..8).map(|bits| own.conjugate() * middle + corner(bits) * size).collect();
            (solid.geometry, solid.center) = (Primitive::Hull { points }.into(), DVec3::ZERO);
        }
        (solid.center, solid.rotation) =
            (turn * solid.center, degrees(turn * solid.pose(0.0).rotation));
        let carried = spin.map(f64::to_radians).cross(solid.center);
        solid.motion = level.motion.map(|it| Motion::new(it.velocity + carried, spin));
    }
    let start = if story.start.y > 1.0 { flaws.leaned(story, story.start) } else { story.start };
    let mut hero = ScriptedCharacter::new(turn * (start + DVec3::Y * 0.1));
    (hero.facing, hero.velocity) = (Some(turn * DVec3::X), flaws.drift);
    scene.characters.push(hero);
    (scene, level)
}

pub(crate) fn play(story: &Story, flaws: &Flaws) -> Outcome {
    let (mut scene, level) = scene_of(story, flaws);
    let (mut stage, dt) = (Stage::new(&scene).unwrap(), 1.0 / scene.tick_rate);
    let mut hero = puppet_of(0, &scene.characters[0], &scene).unwrap();
    let (mut events, mut tick, mut unfinished, mut end) = (Vec::new(), 0, None, story.start);
    let mut timed = 0.0;
    for (index, act) in story.acts.iter().enumerate() {
        let (mut step, began) = (ScriptStep::new(Span::Ticks(1)), tick);
        let turn = Pose::IDENTITY.rotated([0.0, flaws.yaw, 0.0]).rotation;
        (step.movement, step.hold) = (turn * act.way, act.hold);
        step.look = act.look.map(|look| turn * look);
        let done = loop {
            tick += 1;
            stage.set_tick(tick).unwrap();
            cue(&mut hero, &step, dt).unwrap();
            events.extend(hero.tick(stage.world(), dt).unwrap().events());
            let (state, time) = (&hero.state, (tick - began) as f64 * dt);
            end = level.pose(tick as f64 * dt).to_local(state.position());
            if story.timed.is_some() && state.active_move() == story.timed {
                timed += dt;
            }
            let done = match act.until {
                Until::Seconds(seconds) => time > seconds - 0.5 * dt,
                Until::Starts(id) => state.active_move() == Some(id),
                Until::Ends(id) => state.active_move() != Some(id),
                Until::Stands => state.active_move().is_none() && state.mode() == Mode::Ground,
                Until::Past(way, far) => end.dot(way) >= far,
                Until::Near(gap) => end.x >= flaws.leaned(story, DVec3::Y * 0.5).x.min(0.0) - gap,
            };
            if done || time > PATIENCE {
                break done;
            }
        };
        step.span = Span::Ticks(tick - began);
        scene.characters[0].script.push(step);
        if !done {
            unfinished = Some(index);
            break;
        }
    }
    let landings = events.iter().filter(|event| matches!(event, Event::Landed { .. })).count();
    let (mut moves, mut mishaps, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::MoveStarted { id, .. } => moves.push(id),
            Event::Refused { id, refusal, .. } => {
                refusals.push(format!("{}: {refusal}", id.name()))
            }
            Event::Interrupted { .. } | Event::Stuck { .. } | Event::Crushed { .. } => {
                mishaps.push(event)
            }
            _ => {}
        }
    }
    refusals.dedup();
    let (position, mode, height) = (hero.state.position(), hero.state.mode(), hero.state.height());
    Outcome {
        scene,
        moves,
        unfinished,
        mishaps,
        refusals,
        end,
        position,
        mode,
        height,
        seconds: tick as f64 * dt,
        landings,
        timed,
    }
}
