//! A posture for each move. Hands and feet that hold on leave it for their holds.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use traceur::glam::{DQuat, DVec3, dvec3};
use traceur::{Activity, Target};

use super::moment::Moment;
use super::posture::{ANKLE, Posture, STANDING, arm, pair};
use crate::math::{mix, ramp};

/// How far the hips are from a wall that is held, in metres.
const OFF_THE_WALL: f64 = 0.4;
/// How far a figure that runs along a wall leans away from it, in radians.
const WALL_LEAN: f64 = 0.5;

/// On one hip, with a leg out in front and a hand trailing.
pub(super) fn sliding(now: &Moment<'_>) -> Posture {
    let slope = now.subject.state.ground_normal().map_or(DVec3::Y, |normal| now.local_way(normal));
    let posture = Posture {
        pelvis: dvec3(0.0, 0.17, -0.05),
        hips: dvec3(-0.45, 0.0, 0.12),
        chest: dvec3(-0.5, -0.2, 0.0),
        ankles: [dvec3(-0.02, 0.13, 0.33), dvec3(0.13, 0.14, 0.76)],
        feet: [dvec3(0.45, 0.0, 0.0), dvec3(-0.2, 0.0, 0.0)],
        wrists: [dvec3(-0.42, -0.6, -0.1), dvec3(0.25, 0.0, 0.8)],
        splay: 0.35,
        nod: -0.8,
    };
    posture.turned(DQuat::from_rotation_arc(DVec3::Y, slope).to_scaled_axis(), DVec3::ZERO)
}

/// How far the body's middle is short of a lip, and how far the lip is above its feet, as a posture measures.
pub(super) fn lip_from(now: &Moment<'_>, lip: Target) -> (f64, f64) {
    ((now.subject.state.position() - lip.point).dot(lip.normal) / now.scale, lip.height / now.scale)
}

/// A dive onto both hands, with the knees brought through between them.
pub(super) fn vaulting(
    now: &Moment<'_>,
    activity: &Activity,
    lip: Target,
    leading: f64,
) -> Posture {
    let (ahead, above) = lip_from(now, lip);
    let tuck = (now.crouch() / 0.9).min(1.0);
    let dive = ramp(ahead, 1.9, 0.75) * ramp(ahead, -0.75, 0.05);
    let landing = ramp(activity.time / activity.duration.unwrap_or(1.0), 0.6, 0.95);
    let mut posture = Posture::upright(mix(0.9, 0.47, tuck), mix(0.2 + 0.55 * tuck, 1.4, dive));
    posture.pelvis.z = -0.1 * dive;
    // The legs trail in the dive, and lead on the way down.
    let lead = mix(-0.42 * ramp(above, 0.0, 0.4) - 0.15, 0.12, ramp(ahead, 0.3, -0.45));
    posture.ankles = pair(|side| {
        let is_first = f64::from(side == leading);
        let height = mix(0.17, mix(0.3, ANKLE - 0.015, is_first), landing);
        dvec3(0.1 * side, height, mix(lead + 0.05 * is_first, mix(-0.25, 0.22, is_first), landing))
    });
    posture.feet =
        pair(|side| DVec3::X * mix(0.3 - lead, if side == leading { 0.0 } else { 0.8 }, landing));
    let reaching = ramp(ahead, -0.2, 0.3);
    posture.wrists = pair(|side| {
        arm(side, mix(-0.1, 0.9, reaching), mix(0.9, 0.3, reaching), mix(0.55, 0.1, reaching))
    });
    posture
}

/// A pull until the shoulders are over the edge, a press until the hips are, and a knee brought up.
pub(super) fn mantling(now: &Moment<'_>, lip: Target, leading: f64) -> Posture {
    let (ahead, above) = lip_from(now, lip);
    let (press, over) = (ramp(above, 1.45, 0.8), ramp(above, 0.85, 0.0));
    let rising = ramp(ahead, 0.1, -0.45) * ramp(above, 0.3, 0.0);
    // The hips rise more slowly than the collider, so that the hands can stay down.
    let height = mix(0.46 + 0.46 * (above / 0.9).clamp(0.0, 1.0), 0.78, rising);
    let near = ramp(ahead, 1.3, 0.55);
    let lean = mix(0.15 + near * (0.75 * press + 0.32 * over - 0.1 * (1.0 - press)), 0.45, rising);
    let mut posture = Posture::upright(height.min(STANDING - 0.5 * now.crouch()), lean);
    posture.pelvis.z = -0.06 * near * (1.0 - rising);
    posture.ankles = pair(|side| match side == leading {
        true => dvec3(0.17 * side, mix(0.42, ANKLE, over), mix(-0.02, 0.1, over)),
        false => dvec3(
            0.1 * side,
            mix(0.14, ANKLE + 0.04, over),
            mix(-0.12, -0.3, over) * (1.0 - 0.5 * rising),
        ),
    });
    posture.feet = pair(|side| DVec3::X * if side == leading { 0.2 * (1.0 - over) } else { 0.6 });
    posture.splay = 0.45 * (1.0 - rising);
    let raised = ramp(above, 0.7, 1.7);
    posture.wrists = pair(|side| arm(side, mix(0.5, 2.2, raised), 0.5, 0.15));
    posture
}

/// On a wall, a ladder or grips, or under an edge. `drop` is how far the hips are below the hands.
pub(super) fn clinging(now: &Moment<'_>, hold: Target, drop: f64) -> Posture {
    let hold = now.local(hold.point);
    let pelvis =
        dvec3(0.0, (hold.y - drop).clamp(0.5, 1.5), (hold.z - OFF_THE_WALL).clamp(-0.15, 0.2));
    Posture {
        pelvis,
        // Legs that find no wall swing a little behind the travel.
        ankles: pair(|side| {
            pelvis
                + dvec3(0.11 * side - 0.06 * now.pace().x, -0.8 + 0.03 * side, 0.05 + 0.06 * side)
        }),
        feet: [DVec3::X * 0.25; 2],
        wrists: pair(|side| arm(side, 2.2, 0.6, 0.0)),
        splay: 0.6,
        nod: 0.45,
        ..Posture::upright(0.0, 0.1)
    }
}

/// Along the line from the hands. The legs trail on the way down, and are thrown forward on the way up.
pub(super) fn swinging(now: &Moment<'_>, hold: Target) -> Posture {
    /// The furthest that the body leans with the line, in radians: a line that pulls level does not lay it flat.
    const MOST_LEAN: f64 = 1.2;
    let (hands, along) = (now.local(hold.point), now.local_way(-hold.normal));
    let turn =
        DQuat::from_rotation_arc(DVec3::Y, along).to_scaled_axis().clamp_length_max(MOST_LEAN);
    let pace = DQuat::from_scaled_axis(-turn) * now.pace();
    let kick = (0.06 * pace.z - 0.45 * turn.x).clamp(-0.55, 0.75);
    let pelvis = hands - dvec3(0.0, now.overhead(), 0.1);
    let leg = |side: f64| {
        let angle = kick + 0.09 * side;
        let length = 0.82 - 0.25 * (-kick).max(0.0) - 0.03 * side;
        pelvis
            + dvec3(
                0.07 * side - 0.04 * pace.x.clamp(-4.0, 4.0),
                -length * angle.cos(),
                length * angle.sin(),
            )
    };
    let posture = Posture {
        pelvis,
        ankles: pair(leg),
        feet: [DVec3::X * (0.6 - kick); 2],
        wrists: pair(|side| arm(side, 2.6, 0.4, 0.0)),
        nod: 0.2,
        ..Posture::upright(0.0, 0.0)
    };
    posture.turned(turn, hands)
}

/// A run, leaning out from a wall at the side or back from one in front.
pub(super) fn wall_running(
    now: &Moment<'_>,
    activity: &Activity,
    wall: Target,
    phase: f64,
) -> Posture {
    let toward = now.local_way(-wall.normal).with_y(0.0);
    let swing = |side: f64| (TAU * (phase + 0.1 + 0.25 * (1.0 + side))).sin_cos();
    let climbs = f64::from(activity.side == 0.0);
    let leg = |side: f64| {
        let (fall, lead) = swing(side);
        let along = dvec3(0.1 * side, 0.3 - 0.18 * fall, 0.42 * lead - 0.1);
        along.lerp(dvec3(0.13 * side, 0.38 + 0.22 * lead, 0.05 * fall - 0.1), climbs)
    };
    let posture = Posture {
        ankles: pair(leg),
        feet: pair(|side| {
            dvec3(mix(0.45 - 0.45 * swing(side).1, -0.1, climbs), 0.3 * toward.x, 0.0)
        }),
        wrists: pair(|side| {
            let forward = -swing(side).1;
            // The outer arm is held wide for balance.
            arm(side, 0.75 * forward + 1.1 * climbs, 1.3, 0.15 + 0.5 * (-side * toward.x).max(0.0))
        }),
        splay: 0.4 * climbs,
        chest: dvec3(0.25, -0.2 * swing(-1.0).1, -0.15 * toward.x),
        nod: 0.15 + 0.4 * climbs,
        ..Posture::upright(0.9, 0.0)
    };
    let gap = now.local(wall.point).dot(toward);
    let mut posture =
        posture.turned(toward.cross(DVec3::Y) * WALL_LEAN * (1.0 - 0.4 * climbs), posture.pelvis);
    posture.pelvis += toward * (gap - 0.44 - 0.06 * climbs).clamp(-0.22, 0.2);
    posture
}

/// Treading water, or a front crawl along the way of travel.
pub(super) fn swimming(now: &Moment<'_>, phase: f64) -> Posture {
    let pace = now.pace();
    let (sin, cos) = (TAU * phase).sin_cos();
    let treading = Posture {
        ankles: pair(|side| dvec3(0.17 * side, 0.3 + 0.1 * side * sin, 0.14 * side * cos - 0.05)),
        feet: [DVec3::X * 0.5; 2],
        wrists: pair(|side| dvec3(side * (0.5 + 0.22 * cos), -0.35, 0.45 + 0.12 * sin)),
        splay: 0.35,
        ..Posture::upright(0.88, 0.15)
    };
    let crawl = Posture {
        ankles: pair(|side| {
            dvec3(0.08 * side, 0.405, 0.12 * side * (2.0 * TAU * phase).sin() - 0.04)
        }),
        feet: [DVec3::X * 1.1; 2],
        // Over the back on the way forward, and under the chest on the way back.
        wrists: pair(|side| {
            dvec3(
                side * (0.12 + 0.3 * (side * sin).min(0.0).abs()),
                0.98 * side * cos,
                0.15 * side * sin + 0.6 * (side * sin).max(0.0) + 0.3 * (side * sin).min(0.0),
            )
        }),
        chest: dvec3(-0.12, 0.35 * sin, 0.0),
        nod: 0.5,
        ..Posture::upright(1.25, 0.0)
    };
    let pitch = (FRAC_PI_2 - 0.15 - pace.y.atan2(pace.z.abs())).clamp(0.0, 2.6);
    let mut crawl = crawl.turned(DVec3::X * pitch, crawl.pelvis);
    // The head, not the hips, is where the collider is.
    for point in [&mut crawl.pelvis].into_iter().chain(&mut crawl.ankles) {
        point.z -= 0.4 * pitch.sin();
    }
    treading.blended(crawl, ramp(pace.length(), 0.3, 1.5))
}

/// On a seat, or between that and standing. The head is the top of the body, and the feet stay on the floor.
pub(super) fn seated(now: &Moment<'_>, activity: &Activity, seat: Target) -> Posture {
    let top = now.local(seat.point);
    let floor = top.y - activity.obstacle_height / now.scale;
    let done = activity.duration.map_or(1.0, |whole| ramp(activity.time, 0.0, whole));
    let sunk = if activity.clip == "stand_up" { 1.0 - done } else { done };
    let mut posture =
        Posture::upright(mix(floor + STANDING, top.y + 0.1, sunk), 0.03 + 0.55 * (PI * sunk).sin());
    let ankle = (floor + ANKLE).max(posture.pelvis.y - 0.84 + 0.36 * sunk);
    posture.ankles = pair(|side| dvec3(0.1 * side, ankle, (0.45 + top.z).max(-0.03) * sunk.sqrt()));
    posture.wrists = [0, 1]
        .map(|side| posture.wrists[side].lerp(dvec3(0.11 - 0.22 * side as f64, -0.72, 0.44), sunk));
    posture
}
