//! The lines that show one tick: the body, its sweeps, its contacts and the path of a vault.

use traceur::glam::DVec3;
use traceur::{Cache, Outline, World};
use traceur_lab::session::Performer;

use crate::Result;

const BODY: [f32; 3] = [1.0, 1.0, 1.0];
const FREE: [f32; 3] = [0.1, 0.75, 1.0];
const STOPPED: [f32; 3] = [1.0, 0.55, 0.1];
const CONTACT: [f32; 3] = [1.0, 0.15, 0.2];
const PLAN: [f32; 3] = [1.0, 0.9, 0.1];
/// How long a contact's normal is drawn, in metres.
const NORMAL: f64 = 0.4;

/// Its ends and its colour.
type Line = ([DVec3; 2], [f32; 3]);

pub(crate) fn of_tick(
    it: &Performer,
    world: &dyn World,
    cache: &mut Cache,
    dt: f64,
) -> Result<Vec<Line>> {
    let Performer { controller, start, input, state, report, .. } = it;
    let wires = Outline::of(&controller.body_of(state)).wires(state);
    let mut lines = Vec::from_iter(wires.into_iter().map(|ends| (ends, BODY)));
    for sweep in controller.sweeps(start, input, world, dt)? {
        let from = sweep.capsule.start;
        let to = from + sweep.motion * sweep.hit.map_or(1.0, |hit| hit.fraction);
        lines.push(([from, to], FREE));
        lines.extend(sweep.hit.map(|hit| ([to, hit.point], STOPPED)));
    }
    let contacts = report.contacts().iter();
    lines.extend(contacts.map(|it| ([it.point, it.point + it.normal * NORMAL], CONTACT)));
    if let Ok(plan) = controller.probe_vault(state, input, world, cache)?.result {
        lines.extend(plan.path(world).windows(2).map(|leg| ([leg[0], leg[1]], PLAN)));
    }
    Ok(lines)
}
