//! Turns a scene's character and its steps into the library's character and its inputs.

use traceur::{Button, Controller, Input};
use traceur_level::{CrowdContact, Scene, ScriptStep, ScriptedCharacter};

use crate::Error;

/// The library's character, as against a scene's.
pub(crate) type Puppet = traceur::Character;

/// The scene's moves and dials, with those that the character has of its own.
pub fn controller_of(character: &ScriptedCharacter, scene: &Scene) -> Result<Controller, Error> {
    let mut tuning = character.tuning.over(&scene.tuning)?;
    tuning.body.collides_with = character.layers.unwrap_or(tuning.body.collides_with);
    let crowd = &mut tuning.crowd;
    match character.contact {
        CrowdContact::Push => (crowd.blocked_by, crowd.pushed_by) = (0, u32::MAX),
        CrowdContact::Ignore => (crowd.layers, crowd.blocked_by, crowd.pushed_by) = (0, 0, 0),
        _ => {}
    }
    Ok(scene.moves.with_tuning(tuning)?)
}

/// The character of this number, as it starts.
pub fn puppet_of(
    index: usize,
    character: &ScriptedCharacter,
    scene: &Scene,
) -> Result<Puppet, Error> {
    let mut puppet = Puppet::new(&controller_of(character, scene)?, character.position);
    puppet.id = Scene::character_id(index);
    puppet.state.launch(character.velocity)?;
    character.facing.map_or(Ok(()), |facing| puppet.state.face(facing))?;
    puppet.state = character.state.unwrap_or(puppet.state);
    Ok(puppet)
}

/// The step without what it does on its first tick alone.
pub fn going_on(mut step: ScriptStep) -> ScriptStep {
    (step.teleport, step.launch, step.knockback) = (None, None, None);
    step.acts.clear();
    step
}

/// The step for each tick of a script.
pub(crate) fn cues(character: &ScriptedCharacter, rate: f64) -> impl Iterator<Item = ScriptStep> {
    character.timed_steps(rate).flat_map(|(step, ticks)| {
        (0..ticks).map(|tick| if tick == 0 { step.clone() } else { going_on(step.clone()) })
    })
}

/// Sets the input for a tick of `dt` seconds, and does what the step does to the character. For a
/// step's later ticks, give it [`going_on`].
pub fn cue(puppet: &mut Puppet, step: &ScriptStep, dt: f64) -> Result<(), Error> {
    step.teleport.map_or(Ok(()), |position| puppet.state.teleport(position))?;
    step.launch.map_or(Ok(()), |velocity| puppet.state.launch(velocity))?;
    step.knockback.map_or(Ok(()), |velocity| puppet.state.knock_back(velocity))?;
    puppet.input = Input::toward(step.movement);
    puppet.input.look = step.look.unwrap_or_default();
    puppet.input.buttons = step.hold;
    puppet.input.disabled = step.disable;
    puppet.input.root_motion = step.root_motion.map(|velocity| velocity * dt);
    if step.drop_through {
        puppet.input.buttons.set(Button::Drop, true);
    }
    Ok(step.acts.iter().try_for_each(|act| act.apply(&mut puppet.state))?)
}
