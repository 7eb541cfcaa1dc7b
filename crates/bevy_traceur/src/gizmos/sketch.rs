//! The lines that show one tick.

use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{Cache, Controller, Error, Input, MoveId, Outline, State, World};

use crate::convert::to_bevy;

const BODY: Color = Color::srgb(1.0, 1.0, 1.0);
const FREE: Color = Color::srgb(0.1, 0.75, 1.0);
const STOPPED: Color = Color::srgb(1.0, 0.55, 0.1);
const CONTACT: Color = Color::srgb(1.0, 0.15, 0.2);
const PLAN: Color = Color::srgb(1.0, 0.9, 0.1);
const GRIP: Color = Color::srgb(0.1, 1.0, 0.3);

/// The size of a mark and the length of a normal, in metres.
const MARK: f64 = 0.06;
const NORMAL: f64 = 0.35;
/// Grip fields this near are shown, in metres.
const GRIPS_WITHIN: f64 = 6.0;
const RING_SIDES: u32 = 20;

/// Which gizmos are drawn. All are, by default.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GizmoParts {
    /// The body, in white.
    pub body: bool,
    /// Each sweep and ray of the tick: blue as far as it was free, orange where it was stopped.
    pub sweeps: bool,
    /// What was touched, with its normal, in red.
    pub contacts: bool,
    /// The path that a jump press would vault or mantle along, and what other moves would take hold
    /// of, in yellow.
    pub plans: bool,
    /// The nodes of grip fields nearby, in green.
    pub grips: bool,
}

impl Default for GizmoParts {
    fn default() -> Self {
        Self { body: true, sweeps: true, contacts: true, plans: true, grips: true }
    }
}

/// The gizmos of one tick. Add it to a character, and the
/// [`CharacterGizmoPlugin`](crate::CharacterGizmoPlugin) keeps it up to date and draws it.
#[derive(Component, Clone, Debug, Default)]
pub struct Sketch {
    lines: Vec<(Vec3, Vec3, Color)>,
}

impl Sketch {
    /// Plays the tick that begins with `start` once more, with no other character there, and runs
    /// the probes from where it ends.
    pub fn of_tick(
        controller: &Controller,
        start: &State,
        input: &Input,
        world: &dyn World,
        dt: f64,
        parts: GizmoParts,
    ) -> Result<Self, Error> {
        let (mut sketch, mut state, mut cache) = (Self::default(), *start, Cache::new());
        let report = controller.tick(&mut state, input, world, &mut cache, dt)?;
        for contact in report.contacts().iter().filter(|_| parts.contacts) {
            sketch.pin(contact.point, contact.normal, CONTACT);
        }
        if parts.body {
            sketch.body(&Outline::of(&controller.body_of(&state)), &state);
        }
        if parts.sweeps {
            for sweep in controller.sweeps(start, input, world, dt)? {
                let from = sweep.capsule.start;
                let to = from + sweep.motion * sweep.hit.map_or(1.0, |hit| hit.fraction);
                sketch.line(from, to, FREE);
                if let Some(hit) = sweep.hit {
                    sketch.line(to, hit.point, STOPPED);
                    sketch.mark(hit.point, STOPPED);
                } else {
                    sketch.ring(to, state.up(), sweep.capsule.radius, FREE);
                }
            }
        }
        if parts.plans {
            if let Ok(plan) = controller.probe_vault(&state, input, world, &mut cache)?.result {
                plan.path(world).windows(2).for_each(|leg| sketch.line(leg[0], leg[1], PLAN));
                sketch.ring(plan.end, state.up(), controller.body_of(&state).radius, PLAN);
            }
            for id in [MoveId::HANG, MoveId::WALL_RUN, MoveId::CLIMB, MoveId::LADDER, MoveId::SWING]
            {
                if let Ok(target) =
                    controller.probe_move(id, &state, input, world, &mut cache)?.result
                {
                    sketch.pin(target.point, target.normal, PLAN);
                }
            }
        }
        if parts.grips {
            let fields = controller.grips_near(&state, GRIPS_WITHIN, world, &mut cache)?;
            let nodes = fields.iter().flat_map(|field| field.nodes.iter().flatten());
            nodes.for_each(|grip| sketch.mark(grip.hands, GRIP));
        }
        Ok(sketch)
    }

    /// Each line's ends and colour.
    pub fn lines(&self) -> impl Iterator<Item = (Vec3, Vec3, Color)> + '_ {
        self.lines.iter().copied()
    }

    fn line(&mut self, from: DVec3, to: DVec3, color: Color) {
        self.lines.push((to_bevy(from), to_bevy(to), color));
    }

    fn mark(&mut self, at: DVec3, color: Color) {
        for axis in DVec3::AXES {
            self.line(at - axis * MARK, at + axis * MARK, color);
        }
    }

    fn pin(&mut self, at: DVec3, normal: DVec3, color: Color) {
        self.mark(at, color);
        self.line(at, at + normal * NORMAL, color);
    }

    fn ring(&mut self, center: DVec3, axis: DVec3, radius: f64, color: Color) {
        let (u, v) = axis.any_orthonormal_pair();
        let point = |side: u32| {
            let angle = std::f64::consts::TAU * f64::from(side) / f64::from(RING_SIDES);
            center + (u * angle.cos() + v * angle.sin()) * radius
        };
        for side in (0..RING_SIDES).filter(|_| radius > 0.0) {
            self.line(point(side), point(side + 1), color);
        }
    }

    fn body(&mut self, outline: &Outline, state: &State) {
        for [from, to] in outline.wires(state) {
            self.line(from, to, BODY);
        }
    }
}
