//! One short scene for each move, in any frame.

use traceur::glam::DVec3;
use traceur::{Button, Input, MoveId, Pose, Role, Shape, Tuning};

use crate::climb::climbing;
use crate::kit::*;
use crate::swing::{grabbing, grappling};

pub(crate) fn moves() -> impl Iterator<Item = MoveId> {
    MoveId::built_in().filter(|&id| !traceur::MoveSet::THINGS.contains(id))
}

/// A run that this input brings into the move within a second, with every move on.
pub(crate) fn scene(id: MoveId, frame: Pose, hertz: f64) -> (Run, Input) {
    let pillar = Level::floor().shape(Shape::cylinder(1.0, 9.0).unwrap(), v(1.0, 4.5, 0.0));
    let sprinting = |way| Input::toward(way).holding(Button::Sprint);
    let (level, at, velocity, input) = match id {
        MoveId::VAULT => (
            Level::floor().block([0.0, 0.0, -9.0], [0.4, 0.8, 9.0]),
            v(-0.7, 0.0, 0.0),
            DVec3::ZERO,
            jumping(east()),
        ),
        MoveId::MANTLE => (wall(2.0), v(-0.7, 0.0, 0.0), DVec3::ZERO, jumping(east())),
        MoveId::HANG => (wall(5.0), v(-0.5, 3.3, 0.0), DVec3::ZERO, Input::toward(bearing(55.0))),
        MoveId::SLIDE => {
            (Level::floor(), DVec3::ZERO, DVec3::X * 8.0, east().holding(Button::Crouch))
        }
        MoveId::WALL_RUN => {
            (wall(9.0), v(-2.5, 0.0, 0.0), bearing(50.0) * 7.0, jumping(sprinting(bearing(50.0))))
        }
        MoveId::SPIN => {
            (Level::floor(), v(0.0, 3.0, 0.0), DVec3::ZERO, east().holding(Button::Spin))
        }
        MoveId::CLIMB | MoveId::GRIPS => {
            (pillar, v(-0.7, 0.0, 0.05), DVec3::ZERO, climbing(DVec3::X))
        }
        MoveId::LADDER => (wall(9.0), v(-1.0, 0.0, 0.0), DVec3::ZERO, east()),
        MoveId::SWING => (Level::floor(), v(-0.3, 2.0, 0.0), DVec3::ZERO, grabbing(bearing(20.0))),
        MoveId::GRAPPLE => (
            Level::floor().block([-9.0, 12.0, -9.0], [9.0, 13.0, 9.0]),
            v(0.0, 3.0, 0.0),
            DVec3::ZERO,
            grappling(v(0.4, 1.0, 0.1)),
        ),
        _ => (Level::floor(), v(0.0, 1.0, 0.0), DVec3::ZERO, east()),
    };
    let mut run =
        Run::in_frame(&level.world_at(Build::Solids, frame), frame, Tuning::default(), hertz, at)
            .moving(velocity);
    match id {
        MoveId::GRIPS => run.edit_all(|body| body.surface.grips = true),
        MoveId::LADDER => _ = run.volume(Role::Ladder, [0.8, 9.0, 0.1], [-0.05, 4.5, 0.0], -90.0),
        MoveId::SWING => _ = run.rope(v(0.0, 9.0, 0.0), 6.0),
        MoveId::SWIM => _ = run.volume(Role::Water, [30.0, 4.0, 30.0], [0.0, 2.0, 0.0], 0.0),
        _ => {}
    }
    (run, input)
}

/// The same, a fifth of a second into the move.
pub(crate) fn in_the_middle(id: MoveId, frame: Pose, hertz: f64) -> (Run, Input) {
    let (mut run, input) = scene(id, frame, hertz);
    run.until(1.0, input, |run| run.hero.state.active_move() == Some(id));
    assert_eq!(run.play(0.2, input).hero.state.active_move(), Some(id), "{:?}", run.events);
    (run, input)
}
