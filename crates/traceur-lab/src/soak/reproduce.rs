//! Turns a fault of a soak into a short scene that has the same fault.

use traceur_level::{CrowdContact, Scene, ScriptedCharacter, Span};

use super::soaker::{Level, Played, Soaker};
use crate::run::{Actor, cues};
use crate::{Error, Finding};

/// A scene whose one character ends on the fault.
///
/// The character's whole history always does. In a world that is the same on every tick, ever
/// longer endings of it are tried first, each from the position and velocity that it began with.
pub(super) fn scene_of(
    finding: Finding,
    history: &[Played],
    level: &Level,
) -> Result<Scene, Error> {
    let history = until(history, finding.tick);
    let mut character = character_of(history, finding.tick, true);
    if level.set.is_timeless {
        let life = history.len()
            - history.iter().rposition(|played| played.step.teleport.is_some()).unwrap_or(0);
        let lengths = (0..usize::BITS).map(|power| 1 << power).take_while(|&length| length < life);
        for length in lengths.chain([life]) {
            let shorter = character_of(&history[history.len() - length..], finding.tick, false);
            if ends_on(&finding, &shorter, level)? {
                character = shorter;
                break;
            }
        }
    }
    Ok(with_characters(&level.scene, vec![character]))
}

/// A scene of all that characters who play together did, up to the fault.
pub(super) fn scene_of_all(
    finding: Finding,
    soakers: &[Soaker],
    contact: CrowdContact,
    level: &Scene,
) -> Scene {
    let characters = soakers.iter().map(|soaker| {
        let mut character = character_of(until(&soaker.history, finding.tick), finding.tick, true);
        character.contact = contact;
        character
    });
    with_characters(level, characters.collect())
}

fn until(history: &[Played], tick: u64) -> &[Played] {
    &history[..history.partition_point(|played| played.after_tick < tick)]
}

fn with_characters(level: &Scene, characters: Vec<ScriptedCharacter>) -> Scene {
    let mut scene = level.clone();
    scene.characters = characters;
    // The scripts hold the soak's own respawns.
    scene.respawn_below = None;
    // Nothing sends or kills in a soak.
    scene.solids.iter_mut().for_each(|solid| solid.trigger = Default::default());
    scene
}

fn character_of(steps: &[Played], last_tick: u64, is_whole: bool) -> ScriptedCharacter {
    let first = &steps[0];
    let mut character = ScriptedCharacter::new(first.step.teleport.unwrap_or(first.position));
    if !is_whole && first.step.teleport.is_none() {
        character.velocity = first.velocity;
        character.facing = Some(first.facing);
    }
    let ends = steps[1..].iter().map(|next| next.after_tick).chain([last_tick]);
    for (played, end) in steps.iter().zip(ends) {
        let mut step = played.step.clone();
        step.span = Span::Ticks(end - played.after_tick);
        character.script.push(step);
    }
    character
}

/// Whether the character's last tick, and no other, has a fault of the same kind.
fn ends_on(wanted: &Finding, character: &ScriptedCharacter, level: &Level) -> Result<bool, Error> {
    let (mut actor, mut puppet) = Actor::new(0, character, &level.scene, &level.set)?;
    for step in cues(character, level.scene.tick_rate) {
        if let Some(found) = actor.play(&mut puppet, &step, &level.set)? {
            return Ok(found.fault.kind() == wanted.fault.kind()
                && found.tick == character.ticks(level.scene.tick_rate));
        }
    }
    Ok(false)
}
