//! Finds the inputs that take a character to a waypoint.

use std::collections::BTreeSet;

use traceur::glam::DVec3;
use traceur::{Character, Input, Mode, Tuning, World};

use crate::ladder::{Conditions, LadderOptions};
use crate::maneuver::{Care, Maneuver, Mishap, Moment, Rehearsal, Used, Walked, is_carried};
use crate::repertoire::{Skill, skills_for};
use crate::{Error, Means};

/// How near a waypoint's height the feet must end, in metres.
const LEVEL: f64 = 0.25;
/// The most obstacles between two waypoints, and how much nearer each must bring it, in metres.
const MOST_HOPS: usize = 8;
const HEADWAY: f64 = 0.5;
/// In a world that moves: the longest wait before setting out or for a lift to arrive, and the
/// spacing of the waits that are tried, in seconds.
const LONGEST_WAIT: f64 = 8.0;
const WAIT_STEP: f64 = 0.4;
/// How far under both ends of a leg a fall is given up, in metres.
const DEEPEST_FALL: f64 = 50.0;

/// The world that an [`Autopilot`] learns its timing for.
pub type AutopilotOptions = LadderOptions;

/// Gets characters to waypoints with nothing but a player's inputs. It rehearses each technique
/// through the real tick, and takes the simplest that arrives.
///
/// It goes straight for a waypoint, over what is in the way but not round it.
///
/// ```
/// use traceur::{Body, Character, Controller, Shape, SimpleWorld};
/// use traceur_lab::{Autopilot, AutopilotOptions, Means};
///
/// let mut world = SimpleWorld::new();
/// for x in [0.0, 9.0] {
///     world.add(Shape::cuboid([6.0, 1.0, 6.0])?, Body::at([x, -0.5, 0.0]))?;
/// }
/// let mut bot = Character::new(&Controller::default(), [0.0, 0.0, 0.0]);
/// let autopilot = Autopilot::new(bot.controller.tuning(), &AutopilotOptions::default())?;
/// let plan = autopilot.plan(&bot, &world, [9.0, 0.0, 0.0]);
/// assert!(plan.arrives && plan.used.contains(&Means::Jump));
/// for input in plan.inputs {
///     bot.input = input;
///     bot.tick(&world, 1.0 / 60.0)?;
/// }
/// assert!(bot.state.position().x > 8.8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Autopilot {
    skills: Vec<Skill>,
    dt: f64,
}

/// The way to one waypoint, or as near to it as was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// One for each tick.
    pub inputs: Vec<Input>,
    /// What it uses besides walking.
    pub used: BTreeSet<Means>,
    /// Whether it ends at the waypoint.
    pub arrives: bool,
    /// Where it ends.
    pub(crate) end: DVec3,
}

/// One maneuver, or none, and then a walk.
#[derive(Clone, Copy)]
struct Hop {
    wait: f64,
    maneuver: Option<Maneuver>,
}

impl Autopilot {
    /// Learns the timing of these dials, which takes some thousands of rehearsals. Keep it for all
    /// the characters that share them.
    pub fn new(tuning: &Tuning, options: &AutopilotOptions) -> Result<Self, Error> {
        let conditions = Conditions::new(tuning, options.tick_rate, options.gravity)?;
        Ok(Self { skills: skills_for(&conditions)?, dt: conditions.dt })
    }

    /// Plans a character's way to a place for its feet, taking the world to stand still. If it
    /// does not, plan again when the character strays.
    pub fn plan(&self, character: &Character, world: &dyn World, to: impl Into<DVec3>) -> Plan {
        let (to, now) = (to.into(), Moment::new(character.state, 0));
        let up = now.state.up();
        let abyss = to.dot(up).min(now.at().dot(up)) - DEEPEST_FALL;
        let mut rehearsal = Rehearsal::new(&character.controller, world, self.dt, up, abyss);
        self.plan_in(&mut rehearsal, now, to, None)
    }

    /// With `using`, only a way that uses that means will do.
    pub(crate) fn plan_in(
        &self,
        rehearsal: &mut Rehearsal<'_>,
        mut now: Moment,
        to: DVec3,
        using: Option<Means>,
    ) -> Plan {
        let mut inputs = Vec::new();
        if !matches!(now.state.mode(), Mode::Ground | Mode::Swim) {
            inputs = rehearsal.record(&mut now, |it, now| _ = it.settle(now));
        }
        let (mut used, mut arrives) = (BTreeSet::from_iter(now.used.list()), false);
        for _ in 0..MOST_HOPS {
            now.used = Used::default();
            let Some(hop) = self.choose(rehearsal, &now, to, using) else { break };
            inputs.extend(rehearsal.record(&mut now, |it, now| {
                arrives = hop.play(it, now, to) == Ok(true);
            }));
            used.extend(now.used.list());
            if arrives {
                break;
            }
        }
        Plan { inputs, used, arrives, end: now.at() }
    }

    /// The simplest hop that arrives, or else the one that gets nearest.
    fn choose(
        &self,
        rehearsal: &mut Rehearsal<'_>,
        now: &Moment,
        to: DVec3,
        using: Option<Means>,
    ) -> Option<Hop> {
        let offset = now.level(to - now.at());
        let (heading, range) = (offset.normalize_or(now.state.facing()), offset.length());
        let mut brink = *now;
        _ = rehearsal.walk_to(&mut brink, to, Care::Careful);
        let plain = Maneuver { heading, range, aim: Some(to), ..Maneuver::default() };
        let fit =
            |skill: &Skill| Some((skill.means, skill.fit(plain, brink.at(), now, rehearsal)?));
        let maneuvers: Vec<_> = self.skills.iter().filter_map(fit).collect();

        let waits = if rehearsal.world_moves() { (LONGEST_WAIT / WAIT_STEP) as u32 } else { 0 };
        let waits = (0..=waits).map(|step| f64::from(step) * WAIT_STEP);
        let walks = waits.clone().map(|wait| (Means::Walk, Hop { wait, maneuver: None }));
        let leaps = waits.flat_map(|wait| {
            maneuvers.iter().map(move |&(means, it)| (means, Hop { wait, maneuver: Some(it) }))
        });
        let mut simplest: Option<(Means, Hop)> = None;
        let mut nearest = (now.at().distance(to) - HEADWAY, None);
        for (least, hop) in walks.chain(leaps) {
            if simplest
                .is_some_and(|(means, _)| means <= least || hop.wait > 0.0 && least > Means::Walk)
            {
                break;
            }
            let mut end = *now;
            let Ok(arrived) = hop.play(rehearsal, &mut end, to) else { continue };
            let (hardest, distance) = (end.used.hardest(), end.at().distance(to));
            if arrived && using.is_none_or(|means| end.used.has(means)) {
                simplest = simplest.filter(|it| it.0 <= hardest).or(Some((hardest, hop)));
            } else if using.is_none() && distance < nearest.0 {
                nearest = (distance - HEADWAY, Some(hop));
            }
        }
        simplest.map(|(_, hop)| hop).or(nearest.1)
    }
}

impl Hop {
    /// Whether it arrives.
    fn play(&self, it: &mut Rehearsal<'_>, now: &mut Moment, to: DVec3) -> Result<bool, Mishap> {
        it.idle(now, self.wait)?;
        if let Some(maneuver) = &self.maneuver {
            it.perform(now, maneuver, |_| true)?;
        }
        if it.walk_to(now, to, Care::Bold)? != Walked::Arrived {
            return it.settle(now).map(|()| false);
        }
        let is_level = |now: &Moment| (to - now.at()).dot(now.state.up()).abs() <= LEVEL;
        for _ in 0..it.ticks(LONGEST_WAIT) {
            if is_level(now) || !is_carried(&now.state) {
                break;
            }
            it.step_toward(now, to)?;
        }
        Ok(is_level(now))
    }
}
