//! Plays a scene's scripts.

mod actor;
mod clock;
mod expect;
mod loose;
mod puppet;
mod report;
mod set;
mod tally;
mod trace;
mod tracks;

use traceur::{Event, World};
use traceur_level::{Scene, ScriptStep, Span};
use traceur_pose::Mannequin;

pub(crate) use self::actor::Actor;
pub(crate) use self::expect::unmet;
pub(crate) use self::puppet::{Puppet, cues};
pub use self::puppet::{controller_of, cue, going_on, puppet_of};
pub use self::report::{CharacterReport, Finding, RunReport};
pub(crate) use self::set::Set;
pub use self::tally::Tally;
pub(crate) use self::tally::counts;
pub use self::trace::{Recorders, TraceFoot, TraceLine};
pub use self::tracks::Tracks;
pub(crate) use self::tracks::{Build, Sample};
use crate::Error;
use crate::audit::MeetingWatch;

/// The most faults kept for one character; the latest takes the last place.
const KEPT_FINDINGS: usize = 10;

/// Plays a scene's characters as one crowd, audits every tick and checks their expectations.
///
/// It lasts as long as the longest script, and at least one tick. Solids with a `mass` stay where
/// they are, unless they are `loose` or loads. A scene with no character is an error, since it would check nothing.
/// A character whose tick is turned down fails, and the others play on.
pub fn run(scene: &Scene, mut recorders: Recorders<'_>) -> Result<RunReport, Error> {
    if scene.characters.is_empty() {
        return Err(Error::NoCharacter);
    }
    let mut set = Set::live(scene)?;
    let (mut actors, things) = (Vec::new(), Vec::from_iter(set.things(scene)));
    for (index, character) in scene.characters.iter().enumerate() {
        let (actor, puppet) = Actor::new(index, character, scene, &set)?;
        set.characters_mut().insert(puppet.id, puppet)?;
        actors.push(actor);
    }
    let mut cues: Vec<_> =
        scene.characters.iter().map(|character| cues(character, scene.tick_rate)).collect();
    let mut records = vec![(Tally::default(), Vec::new()); actors.len()];
    let mut errors = vec![None; actors.len()];
    let posed = set.puppets().iter().filter(|_| recorders.pose);
    let mut mannequins: Vec<Mannequin> =
        posed.map(|puppet| Mannequin::new(puppet.controller.tuning())).collect::<Result<_, _>>()?;

    let (mut meetings, ticks) = (MeetingWatch::default(), scene.ticks().max(1));
    for tick in 1..=ticks {
        set.go_to(tick)?;
        let dt = set.dt;
        let triggers =
            Vec::from_iter(set.puppets().iter().map(|it| set.stage.trigger_at(&it.state)));
        for (index, (actor, puppet)) in
            actors.iter_mut().zip(set.characters_mut().iter_mut()).enumerate()
        {
            actor.obey(puppet, triggers[index], scene, scene.characters[index].position)?;
            let step = cues[index].next().unwrap_or(ScriptStep::new(Span::Ticks(1)));
            match actor.take_cue(puppet, &step, dt) {
                Err(Error::Traceur(error)) => _ = errors[index].get_or_insert((tick, error)),
                other => other?,
            }
        }
        if set.tick().is_err() {
            for (puppet, first) in set.puppets().iter().zip(&mut errors) {
                *first = first.take().or(puppet.fault().map(|error| (tick, error.clone())));
            }
        }
        let met = meetings.check(set.puppets(), &set.geometry, dt);
        if let Some(tracks) = &mut recorders.tracks
            && (set.loose.is_some() || !things.is_empty())
        {
            let things = things.iter().filter_map(|&id| Some((id, set.world().body(id)?.pose)));
            tracks.boxes.add(tick, set.loose.iter().flat_map(|loose| loose.poses()).chain(things));
        }
        for ((actor, puppet), (tally, findings)) in
            actors.iter_mut().zip(set.puppets()).zip(&mut records)
        {
            if let Some(finding) = actor.observe(puppet, &set, &met)? {
                findings.truncate(KEPT_FINDINGS - 1);
                findings.push(finding);
            }
            if let Some(mannequin) = mannequins.get_mut(actor.line.character)
                && puppet.fault().is_none()
            {
                if actor.line.events.contains(&Event::Teleported) {
                    mannequin.reset();
                }
                let figure = mannequin.update(puppet, set.world(), set.dt)?;
                actor.line.feet = Some(
                    figure.legs.map(|leg| TraceFoot { position: leg.sole, planted: leg.planted }),
                );
                actor.line.joints = trace::joints(&figure);
                if let Some(tracks) = &mut recorders.tracks {
                    tracks.add_figure(&actor.line, &figure);
                }
            }
            tally.add(&actor.line);
            recorders.record(&actor.line)?;
        }
    }

    let reports = actors.into_iter().zip(records).zip(errors).zip(&scene.characters).map(
        |(((actor, (tally, findings)), error), character)| {
            let unmet = unmet(&character.expect, &actor.line, &tally);
            CharacterReport { last: actor.line, tally, findings, unmet, error }
        },
    );
    let characters: Vec<CharacterReport> = reports.collect();
    let passed = characters
        .iter()
        .all(|it| it.findings.is_empty() && it.unmet.is_empty() && it.error.is_none());
    Ok(RunReport { passed, ticks, characters })
}
