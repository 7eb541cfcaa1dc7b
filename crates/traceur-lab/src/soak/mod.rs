//! Seeded random play from places all over a level, audited.

mod furnish;
pub(crate) mod places;
mod player;
mod report;
mod reproduce;
mod soaker;

use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use traceur_level::{CrowdContact, Scene, limits};

pub use self::report::{Failure, Falls, SoakReport};
use self::soaker::{Level, Soaker};
use crate::audit::MeetingWatch;
use crate::limits::SOAK_SECONDS;
use crate::run::Puppet;
use crate::{Error, Recorders, Tally};

/// How many character-ticks are played between two meetings of the threads, where the world
/// allows it. It bounds the trace lines held in memory.
const BATCH: u64 = 100_000;

/// How to soak a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoakOptions {
    /// How many characters play. They pass through each other, unless they `meet`.
    pub characters: usize,
    /// How long each plays, in simulated seconds.
    pub seconds: f64,
    /// The same seed gives the same play, on any number of threads.
    pub seed: u64,
    /// The most failures that get a scene; the rest are only counted.
    pub kept_failures: usize,
    /// Whether the characters play as one crowd, in groups that keep coming back to one place.
    pub meet: bool,
    /// How many props are strewn among them: loose boxes, boxes that turn, doors, loads and seats.
    pub props: usize,
    /// Whether ticks are from 0.1 ms to 0.5 s long, about the scene's own length.
    pub uneven_ticks: bool,
}

impl Default for SoakOptions {
    fn default() -> Self {
        Self {
            characters: 64,
            seconds: 60.0,
            seed: 0,
            kept_failures: 100,
            meet: false,
            props: 0,
            uneven_ticks: false,
        }
    }
}

/// Plays a level at random and audits every tick. The scene's own characters are left out.
///
/// A character that leaves the level, or has a fault, is teleported to a new place.
///
/// ```
/// use traceur_lab::{Recorders, SoakOptions, soak};
/// use traceur_level::Scene;
///
/// let mut options = SoakOptions::default();
/// (options.characters, options.seconds) = (8, 5.0);
/// let report = soak(&Scene::course(), &options, Recorders::default())?;
/// for failure in &report.failures {
///     failure.scene.save(format!("failure-{}.toml", failure.finding.tick))?;
/// }
/// assert!(report.passed, "{report}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn soak(
    scene: &Scene,
    options: &SoakOptions,
    mut recorders: Recorders<'_>,
) -> Result<SoakReport, Error> {
    let (seconds, characters) = (options.seconds, options.characters as f64);
    traceur::Error::check("number of seconds", seconds, 0.001, limits::SECONDS)?;
    traceur::Error::check("tick rate", scene.tick_rate, 1.0, 10_000.0)?;
    traceur::Error::check("number of props", options.props as f64, 0.0, 10_000.0)?;
    traceur::Error::check("number of characters", characters, 1.0, limits::CHARACTERS as f64)?;
    traceur::Error::check("seconds times characters", seconds * characters, 0.0, SOAK_SECONDS)?;
    scene.check_work(options.characters, (seconds * scene.tick_rate) as u64)?;
    let ticks = (seconds * scene.tick_rate).round().max(1.0) as u64;

    let mut scene = scene.clone();
    let homes = furnish::furnish(&mut scene, options, &mut Pcg64::seed_from_u64(!options.seed))?;
    let mut level = Level::new(scene)?;
    // Those who push the same boxes have a say in each other's play, even if they do not meet.
    let is_together = options.meet || level.set.loose.is_some();
    let contact =
        if is_together && !options.meet { CrowdContact::Ignore } else { CrowdContact::Block };
    let cast = (0..options.characters).map(|index| {
        let home = homes.get(index % homes.len().max(1)).copied();
        Soaker::new(index, options.seed, home, contact, &level)
    });
    let (mut soakers, puppets): (Vec<Soaker>, Vec<Puppet>) = cast.collect::<Result<_, _>>()?;
    let play = if is_together { play_together } else { play_apart };
    play(&mut soakers, puppets, ticks, &mut level, &mut recorders)?;

    let (mut tally, mut falls, mut found) = (Tally::default(), Falls::default(), Vec::new());
    for (character, soaker) in soakers.iter().enumerate() {
        tally.merge(&soaker.tally);
        falls.off_edge += soaker.falls.off_edge;
        falls.through += soaker.falls.through;
        found.extend(soaker.findings.iter().map(|finding| (character, *finding)));
    }
    found.sort_by_key(|(character, finding)| (finding.tick, *character));
    let failures = found.iter().take(options.kept_failures).map(|&(character, finding)| {
        let scene = match is_together {
            true => reproduce::scene_of_all(finding, &soakers, contact, &level.scene),
            false => reproduce::scene_of(finding, &soakers[character].history, &level)?,
        };
        Ok(Failure { character, finding, scene, saved: None })
    });
    Ok(SoakReport {
        passed: found.is_empty(),
        seed: options.seed,
        characters: options.characters,
        character_ticks: ticks * options.characters as u64,
        distance: soakers.iter().map(|soaker| soaker.distance).sum(),
        tally,
        falls,
        faults: found.len(),
        failures: failures.collect::<Result<_, Error>>()?,
    })
}

/// Each character has the level to itself, so they share out among the threads.
fn play_apart(
    soakers: &mut [Soaker],
    mut puppets: Vec<Puppet>,
    ticks: u64,
    level: &mut Level,
    recorders: &mut Recorders<'_>,
) -> Result<(), Error> {
    let keeps_lines = recorders.trace.is_some() || recorders.tracks.is_some();
    let batch = if level.set.is_timeless { (BATCH / soakers.len() as u64).max(1) } else { 1 };
    for first in (1..=ticks).step_by(batch as usize) {
        let count = batch.min(ticks + 1 - first);
        level.go_to(first)?;
        // A handful of character-ticks is not worth waking a thread for.
        let shares = soakers.par_iter_mut().zip(&mut puppets);
        let shares = shares.with_min_len(if count == 1 { 32 } else { 1 });
        let lines: Vec<_> =
            shares.map(|(soaker, puppet)| soaker.play(puppet, count, level, keeps_lines)).collect();
        let lines: Vec<_> = lines.into_iter().collect::<Result<_, _>>()?;
        for tick in 0..count as usize {
            for line in lines.iter().filter_map(|lines| lines.get(tick)) {
                recorders.record(line)?;
            }
        }
    }
    Ok(())
}

fn play_together(
    soakers: &mut [Soaker],
    puppets: Vec<Puppet>,
    ticks: u64,
    level: &mut Level,
    recorders: &mut Recorders<'_>,
) -> Result<(), Error> {
    puppets.into_iter().try_for_each(|it| level.set.characters_mut().insert(it.id, it))?;
    let mut meetings = MeetingWatch::default();
    for tick in 1..=ticks {
        level.go_to(tick)?;
        // They are taken out while their cues are chosen by looking at the level.
        let mut characters = std::mem::take(level.set.characters_mut());
        for (soaker, puppet) in soakers.iter_mut().zip(characters.iter_mut()) {
            soaker.take_cue(puppet, level)?;
        }
        *level.set.characters_mut() = characters;
        level.set.tick()?;
        let met = meetings.check(level.set.puppets(), &level.set.geometry, level.set.dt);
        for (soaker, puppet) in soakers.iter_mut().zip(level.set.puppets()) {
            recorders.record(soaker.observe(puppet, level, &met)?)?;
        }
    }
    Ok(())
}
