//! Turns the remembered past into a scene.

use traceur_level::{Piece, Scene, ScriptStep, ScriptedCharacter, Span};

use super::{Frame, Session};
use crate::going_on;

/// How near to where it ended here a character must end when the scene is run, in metres. The same
/// release gives the same bits.
const SAME_PLACE: f64 = 0.001;

impl Session {
    /// A scene that plays the remembered ticks up to [`Self::now`], and expects each character to
    /// end as it has here. It starts after the last change of the dials.
    pub fn moment(&self) -> Scene {
        let last = &self.frames[self.cursor];
        let past = self.frames.range(..=self.cursor).rev();
        let mut frames: Vec<&Frame> = past.take_while(|it| it.tuning == last.tuning).collect();
        frames.reverse();

        let mut scene = self.scene.clone();
        scene.tuning = last.tuning;
        scene.start_tick += frames[0].tick - 1;
        let has_things = self.arena.stage().pieces().iter().any(Piece::is_moved_by_characters);
        scene.things = has_things.then(|| frames[0].level[0].save().to_bytes());
        // The scripts hold the respawns.
        scene.respawn_below = None;
        for (index, character) in scene.characters.iter_mut().enumerate() {
            let (start, end) = (frames[0].performers[index].start, last.performers[index].state);
            let mut saved = ScriptedCharacter::new(start.position());
            (saved.layers, saved.contact) = (character.layers, character.contact);
            saved.state = Some(start);
            // The state is from after what the first step does to it.
            let mut first = going_on(frames[0].steps[index].clone());
            if self.arena.stage().trigger_at(&start).is_some() {
                // A run applies the trigger once more, and a teleport must still have the last word.
                first.teleport = frames[0].steps[index].teleport;
            }
            let rest = frames[1..].iter().map(|frame| frame.steps[index].clone());
            saved.script = joined([first].into_iter().chain(rest));
            (saved.expect.position, saved.expect.within) = (Some(end.position()), SAME_PLACE);
            saved.expect.mode = Some(end.mode().name().into());
            *character = saved;
        }
        scene
    }
}

/// Makes one step of each run of like ticks.
fn joined(ticks: impl Iterator<Item = ScriptStep>) -> Vec<ScriptStep> {
    let mut runs: Vec<(ScriptStep, u64)> = Vec::new();
    for step in ticks {
        match runs.last_mut() {
            Some((first, count)) if going_on(first.clone()) == step => *count += 1,
            _ => runs.push((step, 1)),
        }
    }
    let timed = |(mut step, count): (ScriptStep, u64)| {
        step.span = Span::Ticks(count);
        step
    };
    runs.into_iter().map(timed).collect()
}
