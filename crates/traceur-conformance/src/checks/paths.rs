//! A character takes the same path as in the built-in world.

use traceur::glam::DVec3;
use traceur::{Body, Button, Event, Input, Mode, Pose, State};

use super::shapes::rolling_mesh;
use super::walker::Walker;
use crate::rig::{Finding, Rig, TICK, mm, require};

/// In m/s.
const SPEEDS: [f64; 4] = [0.5, 2.0, 4.0, 9.0];

/// In Hz.
const RATES: [u32; 3] = [30, 60, 144];

/// Where obstacles begin along X, in metres. It is no round number, so that no tick ends exactly on
/// a limit, where rounding would rightly decide.
const FACE: f64 = 1.013;

/// A little askew.
const AHEAD: DVec3 = DVec3::new(1.0, 0.0, 0.11);

pub(super) fn stairs(rig: &mut Rig<'_>) -> Finding {
    rig.add_floor()?;
    for step in (0..5).map(f64::from) {
        let (length, height) = (3.0 - 0.6 * step, 0.19 * (step + 1.0));
        rig.add_box([length, height, 6.0], [FACE + 1.5, height / 2.0, 0.0])?;
    }
    let stepped = |walker: &Walker| {
        walker.position().x > FACE + 3.0
            && walker.events.iter().any(|event| matches!(event, Event::Stepped { .. }))
    };
    still_level(rig, 9, |_| Input::toward(AHEAD), stepped)
}

pub(super) fn vault(rig: &mut Rig<'_>) -> Finding {
    rig.add_floor()?;
    rig.add_box([0.4, 0.8, 6.0], [FACE + 0.2, 0.4, 0.0])?;
    still_level(rig, 3, jump_at_the_face, |walker| walker.modes.contains(&Mode::Vault))
}

pub(super) fn ledge(rig: &mut Rig<'_>) -> Finding {
    rig.add_floor()?;
    rig.add_box([36.0, 2.8, 20.0], [FACE + 18.0, 1.4, 0.0])?;
    let climbed = |walker: &Walker| walker.modes.contains(&Mode::Hang) && walker.position().y > 2.8;
    still_level(rig, 4, jump_at_the_face, climbed)
}

pub(super) fn mesh(rig: &mut Rig<'_>) -> Finding {
    rig.add_floor()?;
    rig.add(rolling_mesh()?, Body::at([FACE, 0.05, -4.3]))?;
    let crossed = |walker: &Walker| walker.position().x > FACE + 0.5;
    still_level(rig, 4, |_| Input::toward(AHEAD), crossed)
}

/// A platform that rises, stands still, and then sinks while it drifts and turns.
pub(super) fn lift(rig: &mut Rig<'_>) -> Finding {
    let pose_at = |time: f64| {
        let late = (time - 0.9).max(0.0);
        let height = 2.0 * time.min(0.6) - late - 0.25;
        Pose::at([0.7 * late, height, 0.0]).rotated([0.0, 25.0 * late, 0.0])
    };
    let mut all = Vec::new();
    for rate in RATES {
        let (dt, mut walkers) = (1.0 / f64::from(rate), walkers()?);
        let lift = rig.add_mover([40.0, 0.5, 40.0], pose_at(0.0))?;
        for tick in 1..=rate * 3 / 2 {
            let (pose, last) = (pose_at(f64::from(tick) * dt), pose_at(f64::from(tick - 1) * dt));
            if pose != last {
                rig.move_to(lift, pose);
            }
            rig.step(dt);
            Walker::tick_all(rig, &mut walkers, dt, |_| Input::toward(AHEAD))?;
        }
        rig.remove(lift);
        all.extend(walkers);
    }
    summary(&all, |walker| walker.position().y > 0.5)
}

fn jump_at_the_face(state: &State) -> Input {
    let input = Input::toward(AHEAD);
    let at = state.position();
    let jumps = match state.mode() {
        Mode::Ground => (FACE - 0.65..FACE).contains(&at.x) && at.y < 0.1,
        Mode::Air => at.x < FACE && state.velocity().y > 0.0,
        _ => false,
    };
    if jumps { input.holding(Button::Jump) } else { input }
}

fn walkers() -> Finding<Vec<Walker>> {
    SPEEDS.into_iter().map(Walker::new).collect()
}

/// Nothing moves, so the host is stepped only once: an engine's step may be slow.
fn still_level(
    rig: &mut Rig<'_>,
    seconds: u32,
    script: fn(&State) -> Input,
    did_it: impl Fn(&Walker) -> bool,
) -> Finding {
    rig.step(TICK);
    let mut all = Vec::new();
    for rate in RATES {
        let mut walkers = walkers()?;
        for _ in 0..rate * seconds {
            Walker::tick_all(rig, &mut walkers, 1.0 / f64::from(rate), script)?;
        }
        all.extend(walkers);
    }
    summary(&all, did_it)
}

fn summary(walkers: &[Walker], did_it: impl Fn(&Walker) -> bool) -> Finding {
    for walker in walkers {
        let (at, modes) = (walker.position(), &walker.modes);
        require!(did_it(walker), "a character did not get past: it is at {at:.3} after {modes:?}");
    }
    let worst = walkers.iter().map(|walker| walker.worst).fold(0.0, f64::max);
    Ok(format!("within {} at {SPEEDS:?} m/s and {RATES:?} Hz", mm(worst)))
}
