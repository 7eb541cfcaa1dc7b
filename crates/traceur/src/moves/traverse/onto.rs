//! The way onto a top: a mantle.

use traceur_kernel::{
    HEIGHT_TOLERANCE, Ledge, Motor, MoveId, Reason, Refusal, SKIN, Traversal, rod,
};

use super::path::Frame;
use super::plan::{Attempt, Start, VaultPlan, haste, walking_on};
use super::survey::{Extent, Survey, cramped};
use super::timing::{LEAST_GAP, Task};
use crate::moves::shared_dials::{MantleTuning, VaultTuning};

/// How far past its own radius a mantle takes the body onto the top, in metres.
const ONTO: f64 = 0.05;

/// The body's centre ends this many radii from any edge, where the top is wide enough.
const INSET: f64 = 0.35;

/// A mantle runs on over the top for no longer than this, in seconds.
const RUN_ON: f64 = 0.4;

/// The height, in metres, for which `mantle.air_duration` is given.
const USUAL_HEIGHT: f64 = 1.4;

/// The share of a mantle's time that goes on getting over, whatever the height: from the ground, and
/// from the air.
const GETTING_OVER: [f64; 2] = [0.15, 0.4];

/// A run-up shortens the highest mantle by this share of what it does a low one.
const HELPS: f64 = 0.6;

/// A mantle of this height, in metres, spends as long on getting over as on rising.
const HALF_AND_HALF: f64 = 0.6;

/// Plans a climb onto a ledge from where the body is, on the ground or not.
pub(super) fn plan_mantle(
    motor: &mut Motor<'_>,
    attempt: &Attempt<'_>,
) -> Result<VaultPlan, Refusal> {
    attempt.permit(motor, MoveId::MANTLE)?;
    let plan_at = |motor: &mut Motor<'_>, tallest: f64| {
        attempt.on_some_line(motor, |motor, frame| plan_along(motor, attempt, frame, tallest))
    };
    let (height, crouched) = (motor.height(), motor.tuning().body.crouched());
    // The way up may have less headroom than the top.
    let plan = plan_at(motor, height).or_else(|refusal| match refusal.reason {
        Reason::Blocked if crouched < height => plan_at(motor, crouched).or(Err(refusal)),
        _ => Err(refusal),
    });
    plan.map_err(|refusal| match refusal.reason {
        Reason::Blocked => gap_to_rise_through(motor, attempt.ledge).unwrap_or(refusal),
        _ => refusal,
    })
}

fn plan_along(
    motor: &mut Motor<'_>,
    attempt: &Attempt<'_>,
    mut frame: Frame,
    tallest: f64,
) -> Result<VaultPlan, Refusal> {
    let (ledge, tuning) = (attempt.ledge, motor.tuning());
    let (speed, running) = (attempt.run_up(motor, &frame), running(motor, attempt));
    let walking = speed.min(0.5 * tuning.walk.speed);
    let exit = (walking + running * (speed - walking)).max(walking_on(motor, &frame));
    let run_on = RUN_ON * running * speed;
    let length = 3.0 * (tuning.body.radius + ONTO) / frame.way.dot(ledge.inward) + run_on;
    let extent = Extent { length, depth: None };
    let mut survey = Survey::new(motor, ledge, frame, extent)?;
    let mut place = place_on_top(motor, ledge, &survey)?;
    let aside = toward_the_middle(motor, &survey, place.ends[0]).ok_or(Reason::NoLanding)?;
    if aside != 0.0 {
        frame.origin += frame.way.cross(frame.up) * aside;
        survey = Survey::new(motor, ledge, frame, extent)?;
        place = place_on_top(motor, ledge, &survey)?;
    }
    place.stature = place.stature.min(tallest);
    place.ends[1] =
        well_inside(motor, &survey, place.ends[0], place.ends[1].min(place.ends[0] + run_on));
    let exit =
        if place.stature < motor.height() { exit.min(tuning.walk.crouch_speed) } else { exit };
    let height = ledge.height.max(0.0);
    let task = attempt.task(motor, &survey);
    let task = Task {
        duration: duration(motor, attempt, speed),
        lifting: height / (height + HALF_AND_HALF),
        agility: if attempt.start == Start::Press { running } else { 0.0 },
        ends: place.ends,
        exit: if place.stops { 0.0 } else { exit },
        statures: [motor.height(), place.stature, place.stature],
        ..task
    };
    let is_high = ledge.height > motor.dials::<MantleTuning>().low_height + HEIGHT_TOLERANCE;
    attempt.finish(motor, &task, if is_high { Traversal::Climb2m } else { Traversal::Climb1m })
}

/// How much of a run the mantle keeps: all of it up to a vault's height, and less from there on.
fn running(motor: &Motor<'_>, attempt: &Attempt<'_>) -> f64 {
    let (dials, height) = (motor.dials::<MantleTuning>(), attempt.ledge.height);
    let none_from = match attempt.start {
        Start::Press => dials.max_height,
        // Or a jump that falls short would keep more than a well-timed press.
        Start::Flight | Start::Hurdling => dials.low_height - motor.tuning().jump.height,
        Start::HandOver => return 0.0,
    };
    let fading = dials.max_height - motor.dials::<VaultTuning>().max_height;
    ((none_from - height) / fading.max(HEIGHT_TOLERANCE)).clamp(0.0, 1.0)
}

/// How long the dials would have it last.
fn duration(motor: &Motor<'_>, attempt: &Attempt<'_>, speed: f64) -> f64 {
    let (dials, height) = (motor.dials::<MantleTuning>(), attempt.ledge.height.max(0.0));
    let share = |fixed: f64, usual: f64| fixed + (1.0 - fixed) * height / usual;
    if attempt.start != Start::Press {
        return dials.air_duration * share(GETTING_OVER[1], USUAL_HEIGHT);
    }
    let at_a_walk = if height <= dials.low_height + HEIGHT_TOLERANCE {
        dials.low_duration * share(GETTING_OVER[0], dials.low_height.max(HEIGHT_TOLERANCE))
    } else {
        let higher = (height - dials.low_height) / (dials.max_height - dials.low_height);
        dials.low_duration + (dials.high_duration - dials.low_duration) * higher.clamp(0.0, 1.0)
    };
    let helps = HELPS + (1.0 - HELPS) * running(motor, attempt);
    at_a_walk * (1.0 - helps * (1.0 - haste(motor, speed)))
}

/// Where on a top a mantle may end.
struct Place {
    /// The nearest and the furthest.
    ends: [f64; 2],
    /// How tall the body can be there.
    stature: f64,
    /// Whether there is no room to go on.
    stops: bool,
}

fn place_on_top(motor: &Motor<'_>, ledge: &Ledge, survey: &Survey) -> Result<Place, Refusal> {
    let (top, tuning) = (survey.top(), motor.tuning());
    let along = |distance: f64| distance / survey.squareness;
    let (inset, onto) = (along(INSET * tuning.body.radius), along(tuning.body.radius + ONTO));
    let wanted = (survey.gate + along(motor.limits().reach) + onto).max(survey.lip + 2.0 * inset);
    let room = |at: usize| top[at].roof - top[at].floor;
    let with_room = |height: f64| (0..top.len()).take_while(|&at| room(at) >= height).count();
    let crouched = tuning.body.crouched().min(motor.height());
    let fitting = with_room(crouched - SKIN);
    if fitting == 0 {
        return Err(Refusal::new(Reason::NoRoom, room(0) + 2.0 * SKIN, crouched));
    }
    let standing = with_room(motor.height() + 2.0 * LEAST_GAP);
    let stands = standing == fitting || survey.at(standing) > wanted + 2.0 * survey.spacing;
    let (stature, count) = if stands { (motor.height(), standing) } else { (crouched, fitting) };

    let mut furthest = survey.at(count - 1 - usize::from(count < top.len() && count > 1));
    if let Some((wall, hit)) = survey.wall {
        if wall < survey.lip - SKIN {
            return Err(cramped(motor, ledge, &hit));
        }
        furthest = furthest.min(wall);
    }
    let mut stops = furthest < wanted;
    if let Some(edge) = survey.edge {
        // In the middle of a thin top.
        let middle = 0.5 * (survey.lip + edge.at);
        stops |= middle < wanted;
        furthest = furthest.min(if stops { middle } else { edge.at });
    }
    // It runs up no more of a slope than a step's worth.
    let most = top[0].floor + tuning.step.max_height;
    let too_high = top.iter().position(|column| column.floor > most);
    let nearest = wanted.min(furthest);
    let furthest = too_high.map_or(furthest, |at| survey.at(at).min(furthest)).max(nearest);
    Ok(Place { ends: [nearest, furthest], stature, stops })
}

/// How far to the right the line must shift for the body's centre to end well over the top.
fn toward_the_middle(motor: &mut Motor<'_>, survey: &Survey, end: f64) -> Option<f64> {
    /// Steps in an inset, and the most that are tried to each side.
    const STEPS: i32 = 3;
    const FURTHEST: i32 = 3 * STEPS;
    let step = INSET * motor.tuning().body.radius / f64::from(STEPS);
    let (feet, right) =
        (survey.frame.point(end, survey.floor(end)), survey.frame.way.cross(survey.frame.up));
    let mut is_over =
        |at: i32| survey.under(motor, feet + right * (f64::from(at) * step)).is_some();
    let nearest = (0..=FURTHEST).flat_map(|at| [at, -at]).find(|&at| is_over(at))?;
    let [left, right] = [-1, 1].map(|side| {
        let over = (1..=2 * STEPS).take_while(|at| is_over(nearest + side * at)).count() as i32;
        f64::from(nearest + side * (over - STEPS))
    });
    Some(step * if left <= right { 0.0_f64.clamp(left, right) } else { 0.5 * (left + right) })
}

/// How far between two places the body's centre stays well over the top.
fn well_inside(motor: &mut Motor<'_>, survey: &Survey, nearest: f64, furthest: f64) -> f64 {
    let inset = INSET * motor.tuning().body.radius;
    let (aside, ahead) = (survey.frame.way.cross(survey.frame.up) * inset, 2.0 * inset);
    let outside = (survey.index(nearest)..=survey.index(furthest + ahead)).find(|&at| {
        let feet = survey.frame.point(survey.at(at), survey.columns()[at].floor);
        [aside, -aside].iter().any(|&aside| survey.under(motor, feet + aside).is_none())
    });
    let inside = |at: usize| survey.at(at) - survey.spacing - ahead;
    outside.map_or(furthest, |at| inside(at).min(furthest).max(nearest))
}

/// The refusal for a slot in front of the lip that is narrower than the body.
fn gap_to_rise_through(motor: &mut Motor<'_>, ledge: &Ledge) -> Option<Refusal> {
    let (needed, toe) = (2.0 * (motor.limits().reach + SKIN), motor.limits().toe);
    let probe = rod(ledge.lip - ledge.inward * (toe + SKIN), motor.up() * motor.height(), toe);
    let behind = motor.space().sweep(probe, ledge.inward * -(needed - 2.0 * toe))?;
    Some(Refusal::new(Reason::NoRoom, (ledge.lip - behind.point).dot(ledge.inward), needed))
}
