//! A second level, played by the game's rules: alone, rolled back from every tick, and online.

use std::ops::Range;

use traceur::{Button, Character, Controller, Event, Input, Mode, Reason, Save, Spot, State, key};
use traceur_level::{Scene, Stage};
use traceur_net::SceneLevel;
use traceur_net::sim::{Link, Simulation, SimulationOptions};

use crate::rules::{Encounters, Hero, Stamina};
use crate::{DT, Result};

const TICKS: u32 = 1500;
/// Along X: where the bot rolls under the beam and past the ogre, and where it stops.
const BEAM: Range<f64> = 37.6..38.0;
const OGRE: Range<f64> = 45.5..45.9;
const GOAL: f64 = 52.0;

/// The level, and the controller that its players have.
fn open() -> Result<(Scene, Controller)> {
    let mut scene = Scene::open("keep.toml")?;
    scene.apply_tuning_file("hero.tuning.toml")?;
    let stage = Stage::new(&scene)?;
    let is_gate = |at: usize| scene.solids[at].name.as_deref() == Some("ghost gate");
    let gate = stage.pieces().iter().find(|piece| piece.solid.is_some_and(is_gate));
    let encounters = Encounters { gate: gate.ok_or("the level has no gate")?.id };
    let controller = scene.controller()?.with_rule(Stamina)?.with_rule(encounters)?;
    Ok((scene, controller))
}

/// Rolls too much on the way to the wall, and learns to dodge from its first wound.
fn steer(state: &State) -> Input {
    let (x, hero) = (state.position().x, state.game::<Hero>());
    let dodge = Button::from_name("dodge").expect("the tuning file has it");
    let onward = Input::toward([1.0, 0.0, -state.position().z]);
    let is_idle = state.active_move().is_none();
    match x {
        GOAL.. => Input::default(),
        ..10.0 if is_idle => onward.holding(dodge),
        13.0..14.5 => onward.holding(Button::Climb),
        _ if BEAM.contains(&x) || OGRE.contains(&x) && hero.health < 3 => onward.holding(dodge),
        _ => onward,
    }
}

fn assert_whole_run(events: &[Event], end: &State) {
    let hero: Hero = end.game();
    let is_drop = |it: &Event| matches!(it, Event::Interrupted { reason: Reason::Exhausted, .. });
    assert_eq!(events.iter().filter(|it| is_drop(it)).count(), 1);
    assert_eq!((hero.drops, hero.has_pickup, hero.health), (1, true, 2));
    assert!(end.position().x >= GOAL, "it ended at {}", end.position());
}

/// With a goblin in the way, which the heavier hero shoves aside, and which keeps an eye on it.
pub fn alone() -> Result {
    let (scene, controller) = open()?;
    let (hero, goblin, mut stage) = (key("hero"), key("goblin"), Stage::new(&scene)?);
    let host = stage.host_mut();
    host.characters.insert(hero, Character::new(&controller, [0.0, 0.0, 0.0]))?;
    host.characters.insert(goblin, Character::new(&controller, [50.0, 0.0, 0.1]))?;
    host.characters[goblin].set_dial("body.mass", 15.0)?;
    host.characters[goblin].set_dial("body.height", 1.0)?;

    let (mut events, mut fastest) = (Vec::new(), 0.0_f64);
    for _ in 0..TICKS {
        let seen = Spot::at(host.characters[hero].state.position());
        host.characters[goblin].state.set_target(Some(seen))?;
        host.characters[hero].input = steer(&host.characters[hero].state);
        // Each tick is played twice: the second time from a saved game.
        let save = Save::from_bytes(&host.save().to_bytes())?;
        host.step(DT)?;
        let first = host.save().to_bytes();
        host.restore(&save)?;
        host.step(DT)?;
        assert_eq!(host.save().to_bytes(), first);

        let Character { state, .. } = &host.characters[hero];
        events.extend(host.characters[hero].report().events());
        if state.mode() == Mode::Ground && state.time_left("haste").is_some() {
            fastest = fastest.max(state.velocity().x);
        }
    }
    assert_whole_run(&events, &host.characters[hero].state);
    let goblin = &host.characters[goblin].state;
    assert!(fastest > 6.99 && goblin.position().z > 0.4 && goblin.facing().x > 0.5);
    println!(
        "the keep: fell once, ran at {fastest:.0} m/s, took one blow and shoved a goblin aside"
    );
    Ok(())
}

/// Stamina, the haste, the roll and the stun are all foreseen by the client.
pub fn online() -> Result {
    let (scene, controller) = open()?;
    let mut level = SceneLevel::new(&scene)?;
    let mut game =
        Simulation::new(&controller, SimulationOptions::new(1, Link::new(0.15, 0.03, 0.05)))?;
    let mut events = Vec::new();
    for _ in 0..TICKS {
        game.tick(&mut level, |_client, now| steer(now.state))?;
        events.extend(game.server.played().iter().flat_map(|played| &played.events));
    }
    let player = game.clients[0].player().ok_or("the client never joined")?;
    assert_whole_run(&events, game.server.state(player).ok_or("the server lost the player")?);
    assert_eq!(game.clients[0].stats().corrections, 0);
    println!("the keep, over a bad link: the client predicted every rule, with no correction");
    Ok(())
}
