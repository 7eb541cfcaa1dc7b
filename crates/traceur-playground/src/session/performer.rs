//! One character during one tick, with all that is needed to draw it.

use traceur::{Character, Controller, Event, Input, Report, State, World};
use traceur_lab::Error;
use traceur_pose::{Figure, Mannequin};

/// One character during one tick.
#[derive(Clone, Debug)]
pub(crate) struct Performer {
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
}

impl Performer {
    /// Its joints, `alpha` of the way (0 to 1) through the tick.
    pub(crate) fn figure(&self, alpha: f64) -> Figure {
        self.figures[1].blended(&self.figures[0], alpha)
    }
}

/// Keeps a mannequin of the right size.
#[derive(Default)]
pub(crate) struct Poser {
    /// How tall a figure it poses, in metres, if not as tall as the body.
    pub stature: Option<f64>,
    /// With the stature that it was made for, and its last figure.
    mannequin: Option<(f64, Mannequin, Option<Figure>)>,
}

impl Poser {
    pub(crate) fn reset(&mut self) {
        self.mannequin = None;
    }

    /// Poses a puppet that has just been ticked from `start`.
    pub(crate) fn pose(
        &mut self,
        puppet: &Character,
        start: State,
        world: &dyn World,
        dt: f64,
    ) -> Result<Performer, Error> {
        let stature = self.stature.unwrap_or(puppet.controller.tuning().body.height);
        let teleported = puppet.report().events().contains(&Event::Teleported);
        let kept = self.mannequin.take().filter(|kept| kept.0 == stature && !teleported);
        let (_, mannequin, last) = self.mannequin.insert(match kept {
            Some(kept) => kept,
            None => (stature, Mannequin::of_stature(stature)?, None),
        });
        let figure = mannequin.update(puppet, world, dt)?;
        Ok(Performer {
            controller: puppet.controller.clone(),
            start,
            input: puppet.input,
            state: puppet.state,
            report: puppet.report().clone(),
            figures: [last.replace(figure).unwrap_or(figure), figure],
        })
    }
}
