//! One character during one tick, with all that is needed to draw it.

use traceur::{Character, Controller, Event, Input, Report, State, World};
use traceur_pose::{Animator, Figure, Mannequin, Posed};

use crate::Error;

/// One character during one tick.
#[derive(Clone, Debug)]
pub struct Performer {
    /// Its dials and moves.
    pub controller: Controller,
    /// What it began the tick with.
    pub start: State,
    /// What it was asked to do.
    pub input: Input,
    /// What it ended the tick with.
    pub state: State,
    /// What happened.
    pub report: Report,
    figures: [Figure; 2],
    /// Those of its rig, if it has one.
    poses: Option<[Posed; 2]>,
}

impl Performer {
    /// Its joints, `alpha` of the way (0 to 1) through the tick.
    pub fn figure(&self, alpha: f64) -> Figure {
        self.figures[1].blended(&self.figures[0], alpha)
    }

    /// Its rig's bones, likewise.
    pub fn pose(&self, alpha: f64) -> Option<Posed> {
        self.poses.as_ref().map(|[before, now]| now.blended(before, alpha))
    }
}

/// Keeps a mannequin of the right size, and a rig's animator.
#[derive(Default)]
pub struct Poser {
    /// What poses its rig, if it has one.
    pub animator: Option<Animator>,
    /// With the stature that it was made for, and its last figure.
    mannequin: Option<(f64, Mannequin, Option<Figure>)>,
}

impl Poser {
    /// Poses a rig too, from the next tick on.
    pub fn dress(&mut self, animator: Option<Animator>) {
        self.animator = animator;
        self.animator.iter_mut().for_each(Animator::reset);
    }

    /// Forgets the last pose, so that the next does not follow on from it.
    pub fn reset(&mut self) {
        self.mannequin = None;
        self.animator.iter_mut().for_each(Animator::reset);
    }

    /// Poses a puppet that has just been ticked from `start`.
    pub fn pose(
        &mut self,
        puppet: &Character,
        start: State,
        world: &dyn World,
        dt: f64,
    ) -> Result<Performer, Error> {
        let stature = puppet.controller.tuning().body.height;
        if puppet.report().events().contains(&Event::Teleported) {
            self.reset();
        }
        let kept = self.mannequin.take().filter(|kept| kept.0 == stature);
        let (_, mannequin, last) = self.mannequin.insert(match kept {
            Some(kept) => kept,
            None => (stature, Mannequin::of_stature(stature)?, None),
        });
        let figure = mannequin.update(puppet, world, dt)?;
        let poses = self.animator.as_mut().map(|animator| {
            let before = animator.pose(1.0);
            let now = animator.update(puppet, world, dt)?.clone();
            Ok::<_, Error>([before.unwrap_or_else(|| now.clone()), now])
        });
        Ok(Performer {
            poses: poses.transpose()?,
            controller: puppet.controller.clone(),
            start,
            input: puppet.input,
            state: puppet.state,
            report: puppet.report().clone(),
            figures: [last.replace(figure).unwrap_or(figure), figure],
        })
    }
}
