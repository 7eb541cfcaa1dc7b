//! What is drawn in one frame, as numbers. `web/page/src/core/frame.ts` reads them in the same order.

use traceur::{Pose, Role, World};
use traceur_pose::Figure;

use crate::game::Game;
use crate::numbers::Numbers;
use crate::{Result, gizmos};

/// How far under a figure the floor is looked for, to show where it will land. In metres.
const FLOOR_RANGE: f64 = 12.0;

pub(crate) fn write(game: &mut Game, seconds: f64, out: &mut Numbers) -> Result<()> {
    let (alpha, dt) = (game.alpha(), game.dt());
    let Game { session, lens, cache, .. } = game;
    let (stage, performers) = (session.arena.stage(), session.performers());
    let (world, player) = (stage.world(), &performers[0]);
    let view = lens.between_ticks(player, world, alpha, if game.paused { seconds } else { 0.0 })?;
    out.0.clear();
    out.points([view.position, lens.aim(), view.up]);
    out.number(lens.is_inside);
    out.number((session.now() as f64 + alpha) * dt);
    out.list(lens.anchor(player, world, cache), |out, point| out.points([point]));

    out.list(&game.followed, |out, &index| {
        let piece = &stage.pieces()[index];
        let body = world.body(piece.id);
        // A rope that is swung on is drawn with the one who swings.
        let is_swung = matches!(piece.body.role, Role::Rope { .. })
            && performers.iter().any(|it| it.state.rope() == Some(piece.id));
        out.number(body.is_some() && !is_swung);
        let body = body.unwrap_or(piece.body);
        let (from, to) = (body.previous_pose, body.pose);
        let position = from.position.lerp(to.position, alpha);
        out.pose(Pose { position, rotation: from.rotation.slerp(to.rotation, alpha) });
    });
    out.list(performers, |out, performer| {
        let figure = performer.figure(alpha);
        out.number(performer.controller.tuning().body.height);
        joints(&figure, out);
        let mut space = cache.space(world, performer.controller.tuning().body.collides_with);
        let floor = space.ray(figure.pelvis, performer.state.up() * -FLOOR_RANGE);
        out.list(floor, |out, hit| out.points([hit.point, hit.normal]));
        out.list(performer.rope(&figure, stage, cache), |out, point| out.points([point]));
    });
    let lines =
        if game.shows_gizmos { gizmos::of_tick(player, world, cache, dt)? } else { Vec::new() };
    out.list(lines, |out, (ends, color)| {
        out.points(ends);
        out.0.extend(color);
    });
    Ok(())
}

fn joints(figure: &Figure, out: &mut Numbers) {
    out.points([figure.pelvis, figure.neck, figure.head, figure.gaze]);
    for (arm, leg) in figure.arms.iter().zip(&figure.legs) {
        out.points([arm.root, arm.middle, arm.end]);
        out.points([
            leg.joints.root,
            leg.joints.middle,
            leg.joints.end,
            leg.heel,
            leg.toe,
            leg.normal,
        ]);
    }
}
