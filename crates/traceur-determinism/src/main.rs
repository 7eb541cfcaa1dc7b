//! Plays scenes that use every move, in every way that must make no difference, and compares their
//! hashes with the pinned ones. It exits with the number of the first scene that fails.
//!
//! With a scene's name it prints that scene's states, for a diff between two platforms. With `--tape` it
//! prints every scene for a binding to play: a line of `scene`, its name and its hash, and then its [calls](tape).

mod play;
mod tape;
mod yard;

use std::process::ExitCode;

use traceur::tuning::BodyShape::{self, Box, Capsule, Cylinder};
use traceur::{Divergence, MoveId};

use crate::play::{Scene, Way};

const HOME: [[f64; 3]; 2] = [[0.0; 3]; 2];
const FAR_AND_TILTED: [[f64; 3]; 2] = [[6e6, -2e5, 3e4], [37.0, 110.0, -64.0]];

const CAPSULES: &[(BodyShape, f64)] = &[(Capsule, 0.0)];

/// A change in behaviour changes these hashes. Pin the new ones only when the change was meant.
#[rustfmt::skip]
const SCENES: [Scene; 6] = [
    Scene { name: "every_move", frame: HOME, hertz: 60, ticks: 900, characters: 13, wanders: true, bodies: CAPSULES, pinned: 0xa050_8370_23b6_f9d1 },
    Scene { name: "far_and_tilted", frame: FAR_AND_TILTED, hertz: 30, ticks: 450, characters: 13, wanders: true, bodies: CAPSULES, pinned: 0x2c76_1f88_39d7_d80f },
    Scene { name: "fine_ticks", frame: HOME, hertz: 144, ticks: 720, characters: 13, wanders: true, bodies: CAPSULES, pinned: 0xc948_d22a_a647_2ef0 },
    Scene { name: "swing_and_turn", frame: HOME, hertz: 60, ticks: 10_000, characters: 2, wanders: false, bodies: CAPSULES, pinned: 0x5f3f_2893_a63e_5e64 },
    Scene { name: "flat_bodies", frame: FAR_AND_TILTED, hertz: 60, ticks: 600, characters: 13, wanders: true, bodies: &[(Box, 0.0), (Cylinder, 0.0)], pinned: 0xd3d6_09f7_9512_3fb3 },
    Scene { name: "long_bodies", frame: HOME, hertz: 30, ticks: 300, characters: 13, wanders: true, bodies: &[(Capsule, 2.0), (Box, 1.2)], pinned: 0x4e94_24b9_79c6_587a },
];

fn check(scene: &Scene) -> Result<(), String> {
    let play = |way| scene.play(way).map_err(|error| error.to_string());
    let runs = play(Way::default())?;
    let used = |id| runs.iter().flatten().any(|state| state.active_move() == Some(id));
    if let Some(id) = MoveId::built_in().find(|&id| {
        scene.wanders
            && scene.bodies.iter().all(|body| body.1 == 0.0)
            && !used(id)
            && !traceur::MoveSet::THINGS.contains(id)
    }) {
        return Err(format!("it never uses `{id}`"));
    }
    for way in [
        Way { cold_cache: true, ..Way::default() },
        Way { baseline_instructions: true, ..Way::default() },
        Way { shuffled: true, ..Way::default() },
    ] {
        let others = play(way)?;
        let partings = runs.iter().zip(&others).map(|(run, other)| Divergence::between(run, other));
        let partings = partings.enumerate().filter_map(|(at, parting)| Some((at, parting?)));
        if let Some((character, parting)) = partings.min_by_key(|(_, parting)| parting.tick) {
            return Err(format!("character {character}, {parting} with {way:?}"));
        }
    }
    let digests =
        (0..runs[0].len()).flat_map(|tick| runs.iter().map(move |run| run[tick].digest()));
    match digests.fold(0, tape::folded) {
        hash if hash == scene.pinned => Ok(()),
        hash => Err(format!("its hash is {hash:#018x}, but {:#018x} is pinned", scene.pinned)),
    }
}

fn print_states(name: &str) -> Result<(), String> {
    let scene =
        SCENES.iter().find(|scene| scene.name == name).ok_or(format!("no scene `{name}`"))?;
    let runs = scene.play(Way::default()).map_err(|error| error.to_string())?;
    for tick in 0..scene.ticks as usize {
        for (character, run) in runs.iter().enumerate() {
            println!("tick {tick} character {character} {:?}", run[tick]);
        }
    }
    Ok(())
}

fn print_tape() {
    for scene in &SCENES {
        let calls = String::from_iter(scene.calls().iter().map(|call| format!("{call}\n")));
        print!("scene {} {:x}\n{calls}", scene.name, scene.pinned);
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|it| it == "--tape") {
        print_tape();
        return ExitCode::SUCCESS;
    }
    if let Some(name) = std::env::args().nth(1) {
        let printed = print_states(&name).inspect_err(|error| eprintln!("{error}"));
        return ExitCode::from(u8::from(printed.is_err()));
    }
    let mut failed = None;
    for (number, scene) in (1..).zip(&SCENES) {
        let outcome = check(scene).inspect_err(|_| failed = failed.or(Some(number)));
        println!("{}: {}", scene.name, outcome.err().as_deref().unwrap_or("the same bits"));
    }
    ExitCode::from(failed.unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_gives_its_pinned_hash_however_it_is_played() {
        let failures: Vec<_> =
            SCENES.iter().filter_map(|scene| Some((scene.name, check(scene).err()?))).collect();
        assert!(failures.is_empty(), "{failures:#?}");
    }

    #[test]
    fn a_diff_names_the_first_tick_and_field() {
        let run = SCENES[0].play(Way::default()).unwrap().remove(1);
        let mut other = run.clone();
        other[7].face([1.0, 0.0, 2.0]).unwrap();
        other[9].teleport([0.0; 3]).unwrap();
        assert_eq!(
            Divergence::between(&run, &other).unwrap().to_string(),
            "tick 7: `facing` differs"
        );
        assert_ne!(run[7].digest(), other[7].digest());
    }
}
