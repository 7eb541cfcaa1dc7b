//! One call that gives every character its input and moves them all.

use traceur::{BodyId, Buttons, Characters, Error, Host, Input};

use crate::call::{Failure, Result, TraceurStatus};
use crate::home::Home;
use crate::host::{TraceurHost, on_host};
use crate::math::{TraceurBool, TraceurVec3};
use crate::names::moves_of;
use crate::raw::{self, Struct};

/// What a character is asked to do, until it is given another input. All zeros stands still.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TraceurInput {
    /// The size of this struct.
    pub size: u32,
    /// Whether `root_motion` counts.
    pub has_root_motion: TraceurBool,
    /// The character's key.
    pub character: u64,
    /// A direction in the world. Its length scales the speed, and more than 1 counts as 1.
    pub movement: TraceurVec3,
    /// Where it looks. Zero looks along `movement`.
    pub look: TraceurVec3,
    /// The bits of the buttons that are held.
    pub buttons: u64,
    /// The set of moves that may not start or go on.
    pub disabled: u64,
    /// An animation's displacement in each step, which takes the place of `movement` on the ground and in the air.
    pub root_motion: TraceurVec3,
    /// This character's own gravity, in place of the host's.
    pub gravity: TraceurVec3,
    /// Whether `gravity` counts.
    pub has_gravity: TraceurBool,
}

impl Struct for TraceurInput {}

impl TraceurInput {
    #[inline]
    fn read(&self) -> Result<Input> {
        let mut input = Input::toward(self.movement).looking(self.look);
        input.buttons = Buttons::from_bits(self.buttons).ok_or_else(|| {
            TraceurStatus::OutOfRange.because("`buttons` has a bit that is no button's")
        })?;
        input.disabled = moves_of(self.disabled, "disabled")?;
        input.root_motion = (self.has_root_motion != 0).then_some(self.root_motion.into());
        input.gravity = (self.has_gravity != 0).then_some(self.gravity.into());
        Ok(input)
    }
}

/// All are checked before any is given. Inputs that are in the characters' own order need no search.
fn give(characters: &mut Characters, inputs: &[TraceurInput]) -> Result {
    let mut is_in_order = true;
    for (at, input) in inputs.iter().enumerate() {
        let key = BodyId(input.character);
        is_in_order &= characters.as_slice().get(at).is_some_and(|it| it.id == key);
        let check = || -> Result {
            if !is_in_order && characters.get(key).is_none() {
                return Err(Error::NoSuchCharacter(key).into());
            }
            Ok(input.read()?.validate()?)
        };
        check().map_err(|cause| cause.within(format_args!("`inputs[{at}]`")))?;
    }
    if is_in_order {
        characters
            .iter_mut()
            .zip(inputs)
            .try_for_each(|(it, input)| input.read().map(|input| it.input = input))
    } else {
        inputs.iter().try_for_each(|it| {
            it.read().map(|input| characters[BodyId(it.character)].input = input)
        })
    }
}

fn step(host: &mut TraceurHost, dt: f64, inputs: &[TraceurInput], is_shown: bool) -> Result {
    let TraceurHost { home, cast, moved } = host;
    Error::check("dt", dt, *traceur::TICK_LENGTHS.start(), *traceur::TICK_LENGTHS.end())?;
    give(&mut home.characters, inputs)?;
    cast.before_tick(home);
    let level = match home {
        Home::Bare(_) => Result::Ok(()),
        Home::Staged(stage) => stage.before_tick(dt),
    };
    let things = home.move_things(dt);
    let Host { world, characters, .. } = &mut **home;
    let ticked = characters.tick(world, dt).map_err(|error| {
        match characters.faults().map(|it| it.0).min() {
            Some(key) => Failure::from(error).within(format_args!("character {key}")),
            None => error.into(),
        }
    });
    if let Home::Staged(stage) = home {
        stage.after_tick();
    }
    let placed = home.place_things();
    // Both need the motion of this tick, which ending it takes away.
    let posed = cast.after_tick(home, dt, is_shown);
    moved.follow(home, dt, is_shown);
    home.world.end_tick();
    let outcome = ticked.and(level).and(things.and(placed).map_err(Into::into)).and(posed);
    outcome.map_err(|failure| TraceurStatus::Fault.because(failure.1))
}

/// Gives characters their inputs, and moves every character and thing through `dt` seconds (0.0001 to 1). Move the bodies first.
/// A character with no input here keeps its last. If any input is bad, nothing is stepped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_step(
    host: *mut TraceurHost,
    dt: f64,
    inputs: *const TraceurInput,
    count: usize,
) -> TraceurStatus {
    on_host(host, |host| step(host, dt, raw::structs(inputs, count, "inputs")?, true))
}

/// As `traceur_host_step`, for a step that is played again after a rollback: figures, rigs and cameras are left as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_replay(
    host: *mut TraceurHost,
    dt: f64,
    inputs: *const TraceurInput,
    count: usize,
) -> TraceurStatus {
    on_host(host, |host| step(host, dt, raw::structs(inputs, count, "inputs")?, false))
}
