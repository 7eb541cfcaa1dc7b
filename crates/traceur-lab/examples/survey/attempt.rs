//! Walks or jumps at a candidate, as a player would, with the real tick.

use std::error::Error;

use traceur::glam::DVec3;
use traceur::{Button, Event, SimpleWorld};
use traceur_lab::{cue, puppet_of};
use traceur_level::{Scene, ScriptStep, ScriptedCharacter, Span};

use crate::find::{Candidate, Kind};

/// How long an attempt may take, in seconds.
const PATIENCE: f64 = 4.0;
/// How far along the edge from the place aimed at it may be crossed, in metres.
const ASIDE: f64 = 1.0;
/// How far under a lip the feet of a body whose middle is over it may be, in metres.
const SAG: f64 = 0.15;
/// Jump is pressed this far before the body reaches a ledge, in metres.
const LEAD: f64 = 0.15;

/// How the player goes at it.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    pub tick_rate: f64,
    /// How far the stick is pushed, and whether sprint is held.
    pub stick: f64,
    pub sprints: bool,
}

pub(crate) struct Attempt {
    pub is_taken: bool,
    /// What was played, expecting to end on the top.
    pub character: ScriptedCharacter,
    /// The first refusal, if there was one.
    pub refusal: Option<Event>,
}

pub(crate) fn attempt(
    it: &Candidate,
    manner: Manner,
    scene: &Scene,
    world: &SimpleWorld,
) -> Result<Attempt, Box<dyn Error>> {
    // An edge that the body could walk under, and that takes a jump, is jumped at from a standstill.
    let is_leap = it.is_overhead && it.height > scene.tuning.mantle.max_height;
    let mut character = ScriptedCharacter::new(if is_leap { it.foot } else { it.start });
    character.facing = Some(it.way);
    (character.expect.position, character.expect.within) = (Some(it.end), ASIDE);
    let (mut puppet, dt) = (puppet_of(0, &character, scene)?, 1.0 / manner.tick_rate);
    let (mut jumped_from, mut crossed, mut refusal) = (None::<f64>, false, None);
    let beyond = |point: DVec3| (point - it.edge.lip).dot(it.edge.inward);
    for tick in 0..(PATIENCE * manner.tick_rate) as u64 {
        let (state, mut step) = (puppet.state, ScriptStep::new(Span::Ticks(1)));
        let (feet, is_free) = (state.position(), state.active_move().is_none());
        let waits = is_leap && is_free && (tick < 2 || state.velocity().y > 1.5);
        step.movement = if waits { DVec3::ZERO } else { it.way * manner.stick };
        step.look = Some(it.way);
        step.hold.set(Button::Sprint, manner.sprints && !it.is_low);
        step.hold.set(Button::Crouch, it.kind == Kind::Step && it.is_low);
        if it.kind == Kind::Ledge && tick > 0 {
            let stands = state.is_grounded() && is_free;
            let is_stopped = tick > 2 && state.velocity().dot(it.way) < 0.3;
            let lead = LEAD + state.velocity().length() * dt;
            let is_due = is_stopped || (it.foot - feet).dot(it.way) <= lead;
            // One press, and another only from higher up.
            let presses = stands && is_due && jumped_from.is_none_or(|from| feet.y > from + 0.3);
            let was_held = puppet.input.buttons.contains(Button::Jump);
            step.hold.set(Button::Jump, if stands { presses && !was_held } else { was_held });
            jumped_from = if presses && !was_held { Some(feet.y) } else { jumped_from };
        }
        cue(&mut puppet, &step, dt)?;
        let report = puppet.tick(world, dt)?;
        let is_refusal = |event: &&Event| matches!(event, Event::Refused { .. });
        refusal = refusal.or(report.events().iter().find(is_refusal).copied());
        crossed |= report.path().windows(2).any(|leg| {
            let (before, after) = (beyond(leg[0]), beyond(leg[1]));
            let over = leg[0].lerp(leg[1], before / (before - after)) - it.edge.lip;
            before < 0.0 && after >= 0.0 && over.y > -SAG && over.with_y(0.0).length() <= ASIDE
        });
        add(&mut character.script, step);
        let state = &puppet.state;
        let is_down = state.is_grounded() || state.position().y < it.edge.lip.y;
        let is_over = beyond(state.position()) >= 0.0 && is_down && state.active_move().is_none();
        if crossed && (is_over || it.kind == Kind::Step) {
            return Ok(Attempt { is_taken: true, character, refusal });
        }
        let along = (state.position() - it.edge.lip).dot(it.edge.inward.cross(DVec3::Y));
        if !crossed && along.abs() > 2.0 * ASIDE {
            break;
        }
    }
    Ok(Attempt { is_taken: false, character, refusal })
}

/// Adds a tick to a script, as part of the last step if it is the same.
fn add(script: &mut Vec<ScriptStep>, step: ScriptStep) {
    match script.last_mut() {
        Some(ScriptStep { span: Span::Ticks(ticks), movement, hold, .. })
            if (*movement, *hold) == (step.movement, step.hold) =>
        {
            *ticks += 1;
        }
        _ => script.push(step),
    }
}
