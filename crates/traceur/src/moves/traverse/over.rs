//! The way over an obstacle: a vault.

use traceur_kernel::{CLUTTER, HEIGHT_TOLERANCE, Motor, MoveId, Reason, Refusal, SKIN, Traversal};

use super::path::Frame;
use super::plan::{Attempt, VaultPlan, haste, walking_on};
use super::survey::{Extent, Survey};
use super::timing::{Ending, Task};
use crate::moves::shared_dials::VaultTuning;

/// A vault runs on past the obstacle for no longer than this, in seconds, however long it lasts.
const RUN_OUT: f64 = 0.5;

/// It ends at least this far past the obstacle where there is room, in metres, so that even a slow one
/// comes down as it goes.
const STEP_OUT: f64 = 0.2;

/// The share of its time by which the feet are up, unless they must be sooner.
const LIFTING: f64 = 0.45;

/// The deepest top at this height that is vaulted, if any is.
pub(super) fn deepest(dials: &VaultTuning, height: f64) -> Option<f64> {
    let is_within = |limit: f64| height <= limit + HEIGHT_TOLERANCE;
    let rail = is_within(dials.rail_height).then_some(dials.rail_depth.min(dials.distance));
    is_within(dials.max_height).then_some(dials.distance).or(rail)
}

pub(super) fn plan_vault(
    motor: &mut Motor<'_>,
    attempt: &Attempt<'_>,
) -> Result<VaultPlan, Refusal> {
    attempt.permit(motor, MoveId::VAULT)?;
    attempt.on_some_line(motor, |motor, frame| plan_along(motor, attempt, frame))
}

fn plan_along(
    motor: &mut Motor<'_>,
    attempt: &Attempt<'_>,
    frame: Frame,
) -> Result<VaultPlan, Refusal> {
    let (ledge, dials, tuning) = (attempt.ledge, motor.dials::<VaultTuning>(), motor.tuning());
    let exit = attempt.run_up(motor, &frame).max(walking_on(motor, &frame));
    let across = deepest(dials, ledge.height).unwrap_or(0.0) + 2.0 * motor.limits().reach;
    let length = across / frame.way.dot(ledge.inward) + RUN_OUT * exit + STEP_OUT;
    let depth = Some(ledge.height + dials.max_drop + HEIGHT_TOLERANCE);
    let survey = Survey::new(motor, ledge, frame, Extent { length, depth })?;

    let far = survey.edge.map_or(survey.at(survey.top().len() - 1), |edge| edge.at);
    let depth = (far - survey.lip) * survey.squareness;
    let surfaces = survey.top().iter().filter_map(|column| column.under);
    let peak = ledge.height + surfaces.fold(0.0, |most, it| (it - survey.lip_height).max(most));
    let edge = match (deepest(dials, ledge.height), survey.edge) {
        (Some(most), Some(edge)) if depth <= most + HEIGHT_TOLERANCE => edge,
        (most, _) => return Err(Refusal::new(Reason::TooDeep, depth, most.unwrap_or(0.0))),
    };
    if deepest(dials, peak - CLUTTER).is_none_or(|most| depth > most + HEIGHT_TOLERANCE) {
        return Err(Refusal::new(Reason::TooTall, peak, dials.max_height));
    }
    let tucked = dials.tuck_height.max(2.0 * tuning.body.radius).min(motor.height());
    let (crest, roof) = survey.gap(edge.at);
    if roof - crest < tucked - 2.0 * SKIN - HEIGHT_TOLERANCE {
        return Err(Refusal::new(Reason::NoRoom, roof - crest + 2.0 * SKIN, tucked));
    }

    let (ends, stature) = landing(motor, &survey, edge.clear)?;
    let is_low = survey.columns()[survey.index(ends[0])].floor < -tuning.step.max_height;
    let task = attempt.task(motor, &survey);
    let task = Task {
        duration: dials.duration * haste(motor, exit),
        lifting: LIFTING,
        agility: 1.0,
        gap: dials.arc,
        ends,
        ending: if is_low { Ending::Falling(edge) } else { Ending::Beyond(edge) },
        exit,
        statures: [motor.height(), tucked, stature],
        ..task
    };
    attempt.finish(motor, &task, Traversal::Vault)
}

/// The nearest and furthest places on the first stretch of ground past `clear`, and how tall the body
/// can be there.
fn landing(motor: &Motor<'_>, survey: &Survey, clear: f64) -> Result<([f64; 2], f64), Refusal> {
    let (columns, crouched) =
        (survey.columns(), motor.tuning().body.crouched().min(motor.height()));
    let stride = survey.spacing * motor.limits().tan_slope.min(2.0) + CLUTTER;
    let room = |at: usize| columns[at].roof - columns[at].floor;
    let is_ground = |&at: &usize| {
        let next = columns.get(at + 1).unwrap_or(&columns[at]);
        columns[at].under.is_some()
            && (next.floor - columns[at].floor).abs() <= stride
            && room(at) >= crouched
    };
    let near = survey.index(clear)..=survey.index(clear + motor.limits().reach);
    let first = near.into_iter().find(is_ground).ok_or(Reason::NoLanding)?;
    let stature = if room(first) >= motor.height() { motor.height() } else { crouched };
    let stretch = (first..columns.len()).take_while(|at| is_ground(at) && room(*at) >= stature);
    let last = survey.at(stretch.last().unwrap_or(first));
    let furthest = survey.wall.map_or(last, |(wall, _)| wall.min(last));
    if furthest < clear {
        return Err(Reason::NoLanding.into());
    }
    Ok(([survey.at(first).max(clear + STEP_OUT).min(furthest), furthest], stature))
}
