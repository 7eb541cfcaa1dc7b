//! How characters look. A step updates what has been switched on for each, and none of it feeds back.

pub mod activity;
pub mod camera;
pub mod cue;
pub mod figure;
pub mod rig;
mod slot;

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use traceur::glam::DVec3;
use traceur::{BodyId, Character, Event, Host, SimpleWorld};
use traceur_pose::Animator;

use self::camera::Camera;
use self::cue::Cueing;
use self::figure::Drawing;
use self::slot::{Look, Slot};
use crate::call::{Failure, Result, TraceurStatus};
use crate::host::{TraceurHost, on_host};

#[derive(Default)]
pub(crate) struct Looks {
    camera: Slot<Camera>,
    figure: Slot<Drawing>,
    animator: Slot<Animator>,
    cues: Slot<Cueing>,
}

impl Looks {
    fn all(&mut self) -> impl Iterator<Item = &mut dyn Look> {
        let Self { camera, figure, animator, cues } = self;
        [camera.look(), figure.look(), animator.look(), cues.look()].into_iter().flatten()
    }

    fn reset(&mut self) {
        self.all().for_each(Look::reset);
    }

    fn update(&mut self, character: &mut Character, world: &SimpleWorld, dt: f64) -> Result {
        if character.report().events().contains(&Event::Teleported) {
            self.reset();
        }
        self.all().for_each(|it| it.after_tick(character, world, dt));
        self.pose(character, world, dt)
    }

    fn pose(&mut self, character: &mut Character, world: &SimpleWorld, dt: f64) -> Result {
        self.all().try_for_each(|it| it.pose(character, world, dt))
    }
}

/// The looks of a host's characters. Those of one whom a rollback has removed are kept, since another may bring it back.
#[derive(Default)]
pub(crate) struct Cast {
    looks: BTreeMap<BodyId, Looks>,
    /// Whether the cameras have noted where they are before the coming tick.
    is_noted: bool,
}

impl Cast {
    /// Call it before any body moves.
    pub(crate) fn before_tick(&mut self, host: &Host) {
        if std::mem::replace(&mut self.is_noted, true) {
            return;
        }
        for (&key, looks) in &mut self.looks {
            if let Some((camera, character)) = looks.camera.look().zip(host.characters.get(key)) {
                camera.before_tick(character, &host.world);
            }
        }
    }

    pub(crate) fn after_tick(&mut self, host: &mut Host, dt: f64, is_shown: bool) -> Result {
        self.is_noted = false;
        let mut outcome = Ok(());
        for (&key, looks) in self.looks.iter_mut().filter(|_| is_shown) {
            if let Some(character) = host.characters.get_mut(key).filter(|it| it.fault().is_none())
            {
                let updated = looks.update(character, &host.world, dt);
                outcome = outcome.and(
                    updated.map_err(|it| it.within(format_args!("the pose of character {key}"))),
                );
            }
        }
        outcome
    }

    pub(crate) fn forget(&mut self, key: BodyId) {
        self.looks.remove(&key);
    }

    /// Poses those afresh who have been put elsewhere, so that a frame can be drawn before the next step.
    pub(crate) fn start_over(&mut self, host: &mut Host, keys: impl RangeBounds<BodyId>) {
        for (&key, looks) in self.looks.range_mut(keys) {
            looks.reset();
            if let Some(character) = host.characters.get_mut(key) {
                // A pose that fails is reported by that step.
                _ = looks.pose(character, &host.world, *traceur::TICK_LENGTHS.start());
            }
        }
    }

    pub(crate) fn shift_origin(&mut self, by: DVec3) {
        self.is_noted = false;
        self.looks.values_mut().flat_map(Looks::all).for_each(|it| it.shift_origin(by));
    }
}

/// A whole call on one character's looks.
fn on_looks(
    host: *const TraceurHost,
    key: u64,
    work: &dyn Fn(&mut Looks, &Character, &Host) -> Result,
) -> TraceurStatus {
    on_host(host, |host| {
        host.character(key)?;
        let key = BodyId(key);
        work(host.cast.looks.entry(key).or_default(), &host.home.characters[key], &host.home)
    })
}

fn lacks(what: &str, key: u64) -> Failure {
    TraceurStatus::NotReady.because(format_args!("character {key} has not been given {what}"))
}

fn unposed(key: u64) -> Failure {
    TraceurStatus::NotReady
        .because(format_args!("character {key} is posed by a step, and has not been yet"))
}
