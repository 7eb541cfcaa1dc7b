//! One clean story for each move and each hand-over, under the default dials. The face that matters
//! is at x = 0, and looks along -X.

use traceur::Button::{Climb, Crouch, Grab, Grapple, Jump, Spin, Sprint};
use traceur::glam::DVec3;
use traceur::{Button, Buttons, MoveId};

use self::Until::{Ends, Near, Past, Seconds, Stands, Starts};
use crate::blocks::Kind::{self, Bar, Ceiling, Floor, Gripped, Ladder, Obstacle, Rope, Water};
use crate::blocks::{Block, block};

/// When an act is over.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    Seconds(f64),
    Starts(MoveId),
    Ends(MoveId),
    /// It is on the ground, with no move under way.
    Stands,
    /// The feet are this far along a direction.
    Past(DVec3, f64),
    /// They are this near the face.
    Near(f64),
}

#[derive(Clone, Copy)]
pub(crate) struct Act {
    pub way: DVec3,
    pub look: Option<DVec3>,
    pub hold: Buttons,
    pub until: Until,
}

pub(crate) struct Story {
    pub name: &'static str,
    pub blocks: Vec<Block>,
    pub start: DVec3,
    pub acts: Vec<Act>,
    /// The moves that must start, in order.
    pub moves: Vec<MoveId>,
    /// The height that stays where it is when faces lean.
    pub pivot: f64,
    /// The limit on the slope of a top, in degrees.
    pub steepest: f64,
    /// Whether where it ends has nothing to do with where a face is.
    pub ends_free: bool,
    /// Whether it must keep to the ground, and lose no more than a twentieth of its time.
    pub flows: bool,
    /// A move that must last as long as in the clean run, to within a tenth.
    pub timed: Option<MoveId>,
}

const EAST: DVec3 = DVec3::X;
const WEST: DVec3 = DVec3::NEG_X;
const RIGHT: DVec3 = DVec3::Z;
const UP: DVec3 = DVec3::Y;
const STILL: DVec3 = DVec3::ZERO;

fn act(way: DVec3, hold: &[Button], until: Until) -> Act {
    Act { way, look: None, hold: hold.iter().copied().collect(), until }
}

fn wait(seconds: f64) -> Act {
    act(STILL, &[], Seconds(seconds))
}

fn wall(kind: Kind, height: f64, depth: f64) -> Block {
    block(kind, [0.0, -0.5, -2.5], [depth, height, 2.5])
}

/// A wall whose top takes the slope.
fn ledge(height: f64) -> Block {
    wall(Obstacle, height, 1.2).sloping()
}

fn ceiling(height: f64) -> Block {
    block(Ceiling, [-6.0, height, -5.0], [6.0, height + 0.5, 5.0])
}

fn story(
    name: &'static str,
    pivot: f64,
    blocks: &[Block],
    moves: &[MoveId],
    acts: &[&[Act]],
) -> Story {
    let floor = block(Floor, [-7.0, -1.0, -3.5], [7.0, 0.0, 3.5]);
    Story {
        name,
        blocks: [&[floor], blocks].concat(),
        start: DVec3::new(-3.0, 0.0, 0.0),
        acts: [&[wait(0.3)], &acts.concat()[..]].concat(),
        moves: moves.into(),
        pivot,
        steepest: 45.0,
        ends_free: false,
        flows: false,
        timed: None,
    }
}

impl Story {
    fn from(self, start: [f64; 3]) -> Self {
        Self { start: start.into(), ..self }
    }

    fn steepest(self, steepest: f64) -> Self {
        Self { steepest, ..self }
    }

    fn ending_free(self) -> Self {
        Self { ends_free: true, ..self }
    }

    fn flowing(self) -> Self {
        Self { flows: true, ..self }
    }

    fn timing(self, id: MoveId) -> Self {
        Self { timed: Some(id), ..self }
    }

    fn on(mut self, min: [f64; 3], max: [f64; 3]) -> Self {
        self.blocks[0] = block(Floor, min, max);
        self
    }
}

pub(crate) fn stories() -> Vec<Story> {
    [on_foot(), over_and_onto(), hangs(), ladders(), climbs(), wall_runs(), in_water(), on_lines()]
        .into_iter()
        .flatten()
        .collect()
}

/// Stands still once a mantle is over.
const TOP_OUT: [Act; 1] = [Act { way: STILL, look: None, hold: Buttons::NONE, until: Stands }];

fn on_foot() -> Vec<Story> {
    let walk_to = |way: DVec3, far: f64| [act(way, &[], Past(way, far)), wait(0.3)];
    let stairs = (0..6)
        .map(f64::from)
        .map(|at| block(Obstacle, [0.3 * at, -0.5, -1.5], [4.0, 0.18 * (at + 1.0), 1.5]));
    let stairs = Vec::from_iter(stairs.chain([ceiling(3.0)]));
    let widened = |it: &Block| Block { min: it.min.with_z(-3.0), max: it.max.with_z(3.0), ..*it };
    let wide = Vec::from_iter(stairs.iter().map(widened));
    let beside = [wall(Obstacle, 3.0, 1.0), block(Floor, [-3.0, -0.5, 0.0], [0.6, 0.2, 3.0])];
    let beam = block(Obstacle, [0.0, 1.0, -2.5], [0.6, 2.5, 2.5]);
    let slide = [act(EAST, &[Sprint], Near(1.5)), act(EAST, &[Crouch], Past(EAST, 3.0))];
    vec![
        story(
            "step",
            0.35,
            &[wall(Obstacle, 0.35, 3.0), ceiling(2.3)],
            &[],
            &[&walk_to(EAST, 1.0)],
        )
        .flowing(),
        story("step_onto_slope", 0.35, &[ledge(0.35)], &[], &[&walk_to(EAST * 0.5, 0.15)])
            .steepest(15.0),
        story("stairs_up", 1.08, &stairs, &[], &[&walk_to(EAST, 2.5)]).flowing(),
        story("stairs_down", 0.0, &stairs, &[], &[&walk_to(WEST, 1.0)])
            .from([3.0, 1.08, 0.0])
            .flowing(),
        story(
            "stairs_askew",
            1.08,
            &wide,
            &[],
            &[&[act(DVec3::new(0.8, 0.0, 0.6), &[Sprint], Past(EAST, 2.2)), wait(0.3)]],
        )
        .from([-1.5, 0.0, -2.0])
        .flowing(),
        story(
            "stairs_slowly",
            1.08,
            &stairs,
            &[],
            &[&[act(EAST * 0.25, &[], Past(EAST, 2.0)), act(WEST * 0.25, &[], Past(WEST, 0.6))]],
        )
        .from([-0.8, 0.0, 0.0])
        .ending_free()
        .flowing(),
        story(
            "stairs_slide",
            0.0,
            &stairs,
            &[MoveId::SLIDE],
            &[&[
                act(WEST, &[Sprint], Seconds(0.2)),
                act(WEST, &[Crouch], Past(WEST, 2.0)),
                wait(0.5),
            ]],
        )
        .from([3.4, 1.08, 0.0])
        .ending_free()
        .flowing(),
        story(
            "stairs_landing",
            1.08,
            &stairs,
            &[],
            &[
                &[
                    act(EAST, &[], Past(EAST, -2.2)),
                    act(EAST, &[Jump], Seconds(0.2)),
                    act(EAST, &[Jump], Stands),
                ],
                &walk_to(EAST, 2.8),
            ],
        )
        .from([-3.5, 0.0, 0.0]),
        story(
            "step_beside_wall",
            0.2,
            &beside,
            &[],
            &[&[
                act(DVec3::new(0.6, 0.0, 0.8), &[], Past(RIGHT, 1.0)),
                act(EAST, &[], Seconds(0.4)),
                act(WEST * 0.5, &[], Past(WEST, 1.0)),
            ]],
        )
        .ending_free()
        .from([-0.9, 0.0, -1.8])
        .steepest(0.0),
        story(
            "jump_and_land",
            0.0,
            &[wall(Obstacle, 0.3, 4.0)],
            &[],
            &[
                &[act(EAST, &[], Past(EAST, -1.8)), act(EAST, &[Jump], Past(EAST, 0.5))],
                &[act(EAST, &[Jump], Stands)],
                &walk_to(EAST, 2.8),
            ],
        ),
        story(
            "spin",
            0.0,
            &[],
            &[MoveId::SPIN],
            &[
                &[
                    act(STILL, &[Jump], Seconds(0.4)),
                    act(EAST, &[Spin], Seconds(0.1)),
                    act(STILL, &[], Stands),
                ],
                &walk_to(EAST, 1.0),
            ],
        ),
        story("slide_under", 1.0, &[beam], &[MoveId::SLIDE], &[&slide, &[wait(0.4)]])
            .from([-5.0, 0.0, 0.0])
            .ending_free()
            .flowing(),
    ]
}

fn over_and_onto() -> Vec<Story> {
    use MoveId as Id;
    let press = |hold: &[Button], id| {
        [act(EAST, hold, Near(0.75)), act(EAST, &[hold, &[Jump]].concat(), Starts(id))]
    };
    let cross =
        |hold: &[Button]| [act(EAST, hold, Stands), act(EAST, hold, Past(EAST, 4.0)), wait(0.3)];
    let hurdle = [wall(Obstacle, 0.7, 0.45), ceiling(2.7)];
    let duct = [wall(Obstacle, 1.3, 3.0), block(Obstacle, [0.0, 2.72, -2.5], [3.0, 4.0, 2.5])];
    let settle = [TOP_OUT[0], wait(0.3)];
    let leap = [act(EAST, &[], Near(1.7)), act(EAST, &[Jump], Starts(Id::MANTLE))];
    let slide = [act(EAST, &[Sprint], Near(2.5)), act(EAST, &[Crouch], Near(0.75))];
    vec![
        story("vault", 0.7, &hurdle, &[Id::VAULT], &[&press(&[], Id::VAULT), &cross(&[])]),
        story(
            "vault_sprinting",
            0.7,
            &hurdle,
            &[Id::VAULT],
            &[&press(&[Sprint], Id::VAULT), &cross(&[Sprint])],
        ),
        story(
            "slide_to_vault",
            0.7,
            &hurdle,
            &[Id::SLIDE, Id::VAULT],
            &[&slide, &[act(EAST, &[Crouch, Jump], Starts(Id::VAULT))], &cross(&[])],
        )
        .from([-5.5, 0.0, 0.0]),
        story(
            "mantle_low",
            1.4,
            &[wall(Obstacle, 1.4, 3.0), ceiling(3.35)],
            &[Id::MANTLE],
            &[
                &press(&[], Id::MANTLE),
                &[act(EAST, &[], Stands), act(EAST, &[], Past(EAST, 1.8)), wait(0.3)],
            ],
        ),
        story(
            "mantle_high",
            2.05,
            &[ledge(2.05)],
            &[Id::MANTLE],
            &[&press(&[], Id::MANTLE), &settle],
        ),
        story(
            "mantle_into_duct",
            1.3,
            &duct,
            &[Id::MANTLE],
            &[
                &press(&[], Id::MANTLE),
                &[act(EAST, &[], Stands), act(EAST, &[], Past(EAST, 1.5)), wait(0.3)],
            ],
        ),
        story("mantle_from_air", 1.9, &[ledge(1.9)], &[Id::MANTLE], &[&leap, &settle]),
    ]
}

fn hangs() -> Vec<Story> {
    use MoveId as Id;
    let catch = [act(EAST, &[], Near(1.6)), act(EAST, &[Jump], Starts(Id::HANG)), wait(0.5)];
    let shimmy = |seconds| [act(RIGHT, &[], Seconds(seconds)), wait(0.3)];
    let climb_up = [act(EAST, &[], Starts(Id::MANTLE)), TOP_OUT[0], wait(0.3)];
    let corner = block(Obstacle, [0.0, -0.5, -2.5], [4.0, 2.9, 1.0]);
    let return_wall = block(Obstacle, [-4.0, -0.5, 1.2], [1.0, 2.9, 2.4]);
    let upper = block(Obstacle, [0.4, 2.5, -2.5], [1.5, 3.85, 2.5]);
    let duct = [wall(Obstacle, 2.9, 3.0), block(Obstacle, [0.0, 4.32, -2.5], [3.0, 5.5, 2.5])];
    let deck = block(Obstacle, [0.0, 2.7, -2.5], [2.0, 2.9, 2.5]);
    // The lean moves the feet as it does the edge.
    let hang = |name, blocks: &[Block], moves: &[MoveId], acts: &[&[Act]]| {
        story(name, 2.9, blocks, moves, &[&[&catch[..]], acts].concat()).steepest(40.0)
    };
    vec![
        hang("hang_to_mantle", &[ledge(2.9)], &[Id::HANG, Id::MANTLE], &[&climb_up]),
        hang("hang_into_duct", &duct, &[Id::HANG, Id::MANTLE], &[&climb_up]),
        hang(
            "hang_and_drop",
            &[ledge(2.9), ceiling(3.9)],
            &[Id::HANG],
            &[
                &[act(STILL, &[Crouch], Seconds(0.1)), act(STILL, &[], Stands)],
                &[act(WEST, &[], Past(WEST, 2.0)), wait(0.3)],
            ],
        )
        .steepest(30.0)
        .ending_free(),
        hang("shimmy", &[ledge(2.9)], &[Id::HANG, Id::MANTLE], &[&shimmy(2.0), &climb_up])
            .from([-3.0, 0.0, -1.5]),
        hang("shimmy_on_deck", &[deck], &[Id::HANG, Id::MANTLE], &[&shimmy(2.0), &climb_up])
            .from([-3.0, 0.0, -1.5]),
        hang(
            "shimmy_outer_corner",
            &[corner],
            &[Id::HANG],
            &[&[act(RIGHT, &[], Past(EAST, 1.5)), wait(0.3)]],
        )
        .ending_free(),
        hang(
            "shimmy_inner_corner",
            &[wall(Obstacle, 2.9, 1.2), return_wall],
            &[Id::HANG],
            &[&[act(RIGHT, &[], Past(WEST, 2.0)), wait(0.3)]],
        )
        .ending_free(),
        hang(
            "hang_to_hang",
            &[wall(Obstacle, 2.9, 1.2), upper],
            &[Id::HANG, Id::HANG],
            &[&[
                act(STILL, &[Jump], Seconds(0.1)),
                act(STILL, &[Jump], Starts(Id::HANG)),
                wait(0.6),
            ]],
        )
        .ending_free(),
        story(
            "lower_into_hang",
            2.9,
            &[wall(Obstacle, 2.9, 2.5)],
            &[Id::HANG, Id::MANTLE],
            &[&[act(WEST * 0.5, &[Grab], Starts(Id::HANG)), wait(1.0)], &climb_up],
        )
        .from([1.5, 2.9, 0.0]),
    ]
}

fn ladders() -> Vec<Story> {
    use MoveId as Id;
    let rails = block(Ladder, [-0.12, 0.0, -0.35], [-0.02, 5.0, 0.35]);
    let (up, down) = ([ledge(5.0), rails], [wall(Obstacle, 5.0, 2.5), rails]);
    let ascend = [act(EAST, &[], Starts(Id::MANTLE)), TOP_OUT[0], wait(0.3)];
    let mount = act(WEST * 0.5, &[], Starts(Id::LADDER));
    vec![
        story("ladder_up", 5.0, &up, &[Id::LADDER, Id::MANTLE], &[&ascend]),
        story(
            "ladder_into_duct",
            5.0,
            &[down[0], rails, block(Obstacle, [0.0, 6.42, -2.5], [2.5, 7.5, 2.5])],
            &[Id::LADDER, Id::MANTLE],
            &[&ascend],
        ),
        story(
            "ladder_down",
            0.0,
            &down,
            &[Id::LADDER],
            &[&[mount, act(WEST, &[], Stands), wait(0.3)]],
        )
        .from([1.5, 5.0, 0.0]),
        story(
            "ladder_slide",
            0.0,
            &down,
            &[Id::LADDER],
            &[&[mount, act(STILL, &[Crouch], Stands), wait(0.3)]],
        )
        .from([1.5, 5.0, 0.0]),
        story(
            "ladder_jump",
            2.0,
            &up,
            &[Id::LADDER],
            &[
                &[act(EAST, &[], Past(UP, 2.0)), act(STILL, &[Jump], Stands)],
                &[act(WEST, &[], Past(WEST, 6.0)), wait(0.3)],
            ],
        )
        .ending_free(),
    ]
}

fn climbs() -> Vec<Story> {
    use MoveId as Id;
    let ascend = [act(EAST, &[Climb], Starts(Id::MANTLE)), TOP_OUT[0], wait(0.3)];
    let start = [act(EAST, &[Climb], Past(UP, 1.0))];
    let stop = act(STILL, &[Climb], Seconds(0.3));
    let corner = block(Obstacle, [0.0, -0.5, -2.5], [4.0, 5.0, 1.0]);
    let pillar = block(Gripped, [0.0, -0.5, -0.8], [1.6, 4.0, 0.8]);
    let jump = [act(EAST, &[], Near(1.6)), act(EAST, &[Jump], Seconds(0.2))];
    vec![
        story("climb_up", 4.5, &[ledge(4.5)], &[Id::CLIMB, Id::MANTLE], &[&ascend]),
        story("climb_from_air", 4.5, &[ledge(4.5)], &[Id::CLIMB, Id::MANTLE], &[&jump, &ascend]),
        story(
            "climb_down",
            0.9,
            &[wall(Obstacle, 4.0, 2.5)],
            &[Id::CLIMB],
            &[&[act(WEST, &[Climb], Starts(Id::CLIMB)), act(WEST, &[Climb], Stands), wait(0.3)]],
        )
        .from([1.5, 4.0, 0.0])
        .ending_free(),
        story(
            "climb_sideways",
            1.5,
            &[wall(Obstacle, 5.0, 1.2)],
            &[Id::CLIMB],
            &[&start, &[act(RIGHT, &[Climb], Seconds(1.5)), stop]],
        )
        .from([-3.0, 0.0, -1.5]),
        story(
            "climb_outer_corner",
            1.0,
            &[corner],
            &[Id::CLIMB],
            &[&start, &[act(RIGHT, &[Climb], Past(EAST, 1.5)), stop]],
        ),
        story("grips_up", 4.0, &[pillar], &[Id::GRIPS, Id::MANTLE], &[&ascend]),
    ]
}

fn wall_runs() -> Vec<Story> {
    use MoveId as Id;
    let long = block(Obstacle, [0.0, -0.5, -7.0], [1.0, 5.5, 15.0]);
    let along = DVec3::new(0.342, 0.0, 0.94);
    let leap = |way, gap| {
        [act(way, &[Sprint], Near(gap)), act(way, &[Sprint, Jump], Starts(Id::WALL_RUN))]
    };
    let run = |name, moves: &[MoveId], acts: &[Act]| {
        story(name, 1.0, &[long], moves, &[&leap(along, 0.9), acts])
            .on([-12.0, -1.0, -9.0], [1.0, 0.0, 16.0])
            .from([-2.2, 0.0, -7.0])
    };
    let run_on = |far| {
        [
            act(along, &[Sprint], Stands),
            act(along, &[], Past(RIGHT, far)),
            act(EAST, &[], Seconds(0.4)),
        ]
    };
    vec![
        run(
            "wall_run",
            &[Id::WALL_RUN],
            &[&[act(along, &[Sprint], Ends(Id::WALL_RUN))], &run_on(13.0)[..]].concat(),
        )
        .timing(Id::WALL_RUN)
        .steepest(0.0),
        run(
            "wall_jump",
            &[Id::WALL_RUN],
            &[
                act(along, &[Sprint], Past(RIGHT, 1.0)),
                act(STILL, &[Jump], Stands),
                act(WEST, &[], Past(WEST, 10.0)),
                wait(0.3),
                act(RIGHT, &[], Past(RIGHT, 13.0)),
                wait(0.3),
            ],
        )
        .ending_free(),
        story(
            "wall_run_to_mantle",
            3.7,
            &[ledge(3.7)],
            &[Id::WALL_RUN, Id::MANTLE],
            &[&leap(EAST, 2.0), &[act(EAST, &[Sprint], Starts(Id::MANTLE)), TOP_OUT[0], wait(0.3)]],
        )
        .from([-6.0, 0.0, 0.0]),
        story(
            "wall_run_to_climb",
            6.5,
            &[ledge(6.5)],
            &[Id::WALL_RUN, Id::CLIMB, Id::MANTLE],
            &[&leap(EAST, 2.0), &[act(EAST, &[Climb], Starts(Id::MANTLE)), TOP_OUT[0], wait(0.3)]],
        )
        .from([-6.0, 0.0, 0.0]),
    ]
}

fn in_water() -> Vec<Story> {
    use MoveId as Id;
    let pool = block(Water, [-7.0, -0.5, -3.5], [7.0, 2.5, 3.5]);
    let rails = block(Ladder, [-0.12, 0.0, -0.35], [-0.02, 5.0, 0.35]);
    let out = [act(EAST, &[], Starts(Id::MANTLE)), TOP_OUT[0], wait(0.3)];
    let shallows = (0..8)
        .map(f64::from)
        .map(|at| block(Obstacle, [0.4 * at, -0.5, -1.5], [6.0, 0.2 * (at + 1.0), 1.5]));
    let shallows =
        Vec::from_iter(shallows.chain([block(Water, [-7.0, -0.5, -3.5], [7.0, 1.9, 3.5])]));
    let swim = |name, pivot, blocks: &[Block], moves: &[MoveId], acts: &[Act]| {
        story(name, pivot, blocks, moves, &[&[wait(1.0)], acts]).from([-2.5, 0.6, 0.0])
    };
    vec![
        swim("swim_to_mantle", 3.0, &[ledge(3.0), pool], &[Id::SWIM, Id::MANTLE], &out)
            .steepest(30.0),
        swim(
            "swim_to_ladder",
            5.0,
            &[ledge(5.0), rails, pool],
            &[Id::SWIM, Id::LADDER, Id::MANTLE],
            &out,
        ),
        story(
            "wade_in",
            0.0,
            &shallows,
            &[Id::SWIM],
            &[&[act(WEST, &[], Past(WEST, 2.0)), wait(1.0)]],
        )
        .from([4.0, 1.6, 0.0])
        .ending_free(),
    ]
}

fn on_lines() -> Vec<Story> {
    use MoveId as Id;
    let leap = [act(EAST, &[], Past(EAST, -2.0)), act(EAST, &[Jump, Grab], Starts(Id::SWING))];
    let swing = [act(EAST, &[Grab], Seconds(0.6)), act(STILL, &[], Stands)];
    // A level that rolls tilts the flight, so the end is walked to.
    let walk_on =
        [act(EAST, &[], Past(EAST, 8.0)), wait(0.3), act(RIGHT, &[], Past(RIGHT, 1.5)), wait(0.3)];
    let shoot = |until| Act {
        look: Some(DVec3::new(0.6, 0.8, 0.0)),
        ..act(STILL, &[Grapple, Climb], until)
    };
    let roof = block(Obstacle, [-2.0, 6.0, -2.5], [3.0, 7.0, 2.5]);
    vec![
        story(
            "rope",
            0.0,
            &[block(Rope, [0.0, 1.5, 0.0], [0.0, 7.0, 0.0])],
            &[Id::SWING],
            &[&leap, &swing, &walk_on],
        ),
        story(
            "bar",
            0.0,
            &[block(Bar, [0.0, 3.0, -2.0], [0.0, 3.0, 2.0])],
            &[Id::SWING],
            &[&leap, &swing, &walk_on],
        ),
        story(
            "grapple",
            6.0,
            &[roof],
            &[Id::GRAPPLE],
            &[&[shoot(Past(UP, 1.0)), act(STILL, &[], Stands)], &walk_on],
        )
        .ending_free(),
    ]
    .into_iter()
    .map(|story| story.on([-7.0, -1.0, -3.5], [10.0, 0.0, 3.5]))
    .collect()
}
