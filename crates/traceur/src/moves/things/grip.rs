//! Where a load is in the hands, and taking it there through the level.

use glam::{DMat3, DQuat, DVec3, Vec3};
use traceur_kernel::math::{NO_LENGTH, approach, cos_degrees, direction, flatten, heading, pieces};
use traceur_kernel::{Block, BodyId, Hit, Motor, MoveId, Pose, Thing, memory};

use super::CHEST;
use super::carry::CarryTuning;

/// The gap between the body and what it carries, in metres.
const GAP: f64 = 0.03;
/// How fast a load that is held keeps up with a turn, in m/s and in radians a second.
const FOLLOWING: f64 = 10.0;
const TURNING: f64 = 14.0;
/// A turn is checked for room every so many radians, at most this often in a tick.
const TURN_STEP: f64 = 0.05;
const MAX_TURN_STEPS: u32 = 64;
/// A load is put down on a floor up to this far under the feet, in metres. Over a deeper one it is dropped.
const BELOW: f64 = 0.3;
/// A load is raised to this share of the body's height at most, over what is within `FEELING` metres ahead of it.
const HIGHEST: f64 = 0.85;
const FEELING: f64 = 0.1;
/// A load that is dragged gets over a lip of this many metres, and sinks at this many m/s.
const LIP: f64 = 0.05;
const SINKING: f64 = 3.0;

memory! {
    #[derive(Clone, Copy, PartialEq)]
    pub(super) enum Stage { Lifting, Holding, Lowering, Dragging }
}

memory! {
    #[derive(Clone, Copy)]
    pub(super) struct Grip {
        pub stage: Stage,
        /// From the feet to the middle of the load, and the load's rotation.
        offset: DVec3,
        rotation: [f64; 4],
        /// Half its size, and its middle in its own space.
        half: Vec3,
        pub middle: Vec3,
        /// The load's own axes that are held up and ahead. When it is dragged, `ahead` leads from the feet to its middle.
        upward: Vec3,
        ahead: Vec3,
        /// The seconds for which it has been kept from where the hands want it.
        pub strain: f32,
    }
}

/// What a tick did with a load.
pub(super) struct Taken {
    pub block: Block,
    /// How far it is from where it should be.
    pub short: f64,
    /// The same, less what the arms can give up and down.
    pub stretch: f64,
    pub has_landed: bool,
}

/// The axis, either way, that a direction is nearest to.
fn nearest_axis(direction: DVec3) -> DVec3 {
    let axis = DVec3::AXES[direction.abs().max_position()];
    if axis.dot(direction) < 0.0 { -axis } else { axis }
}

fn frame(up: DVec3, ahead: DVec3) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(up.cross(ahead), up, ahead))
}

/// How far above `height` a load must be raised to go on over what is just ahead of it, such as a counter, if it can be.
fn lift_over(motor: &mut Motor<'_>, block: &Block, body: BodyId, height: f64) -> f64 {
    let (up, ahead, highest) =
        (motor.up(), motor.state().facing() * FEELING, HIGHEST * motor.height());
    let raised = block.moved(up * (highest - motor.height_of(block.pose.position)));
    let is_stopped =
        motor.space().sweep_block(block, ahead, body).is_some_and(|hit| !hit.is_character);
    if is_stopped && motor.space().overlap_block(&raised.moved(ahead), body).is_none() {
        (highest - height).max(0.0)
    } else {
        0.0
    }
}

/// How far a load sticks out ahead of the body, and half its width. Both are 0 with none.
pub(super) fn overhang(motor: &Motor<'_>) -> [f64; 2] {
    motor.side::<Grip>(MoveId::CARRY).map_or([0.0; 2], |(_, grip)| {
        let (block, facing) = (grip.block(DVec3::ZERO), motor.state().facing());
        [grip.offset.dot(facing) + block.reach(facing), block.reach(facing.cross(motor.up()))]
    })
}

impl Grip {
    pub(super) fn on(motor: &Motor<'_>, thing: &Thing, stage: Stage) -> Self {
        let Block { pose, half } = thing.block;
        let (offset, upward) =
            (pose.position - motor.position(), nearest_axis(pose.direction_to_local(motor.up())));
        let toward = pose.direction_to_local(offset);
        let ahead = direction(flatten(toward, upward))
            .map_or(DVec3::new(upward.y, upward.z, upward.x), nearest_axis);
        Self {
            stage,
            offset,
            rotation: pose.rotation.to_array(),
            half: half.as_vec3(),
            middle: thing.bounds.center().as_vec3(),
            upward: upward.as_vec3(),
            ahead: if stage == Stage::Dragging { toward } else { ahead }.as_vec3(),
            strain: 0.0,
        }
    }

    /// Notes that the load lies at `pose` and the body is at `feet`.
    pub(super) fn rebase(&mut self, feet: DVec3, pose: &Pose) {
        self.offset = pose.to_world(self.middle.as_dvec3()) - feet;
        if self.stage == Stage::Dragging {
            self.ahead = pose.direction_to_local(self.offset).as_vec3();
        }
    }

    /// The load, for a body at `feet`.
    pub(super) fn block(&self, feet: DVec3) -> Block {
        Block {
            pose: Pose { position: feet + self.offset, rotation: DQuat::from_array(self.rotation) },
            half: self.half.as_dvec3(),
        }
    }

    /// Where the hands want it, from the feet.
    fn goal(&self, motor: &Motor<'_>, block: &Block) -> DVec3 {
        let (up, facing) = (motor.up(), motor.state().facing());
        let level =
            facing * (motor.tuning().body.radius + GAP + self.half.dot(self.ahead.abs()) as f64);
        match self.stage {
            Stage::Dragging => {
                flatten(block.pose.rotation * self.ahead.as_dvec3(), up) + up * self.offset.dot(up)
            }
            Stage::Lowering => level + up * (block.reach(up) - BELOW),
            _ => {
                level
                    + up * (CHEST * motor.height())
                        .max(block.reach(up) + 0.5 * motor.tuning().step.max_height)
            }
        }
    }

    /// Takes the load along with the body, and holds the body back where the load is stopped. There is no way for one that is pinched.
    pub(super) fn take_along(&mut self, motor: &mut Motor<'_>, body: BodyId) -> Option<Taken> {
        let (up, dt, mut block) = (motor.up(), motor.dt(), self.block(motor.last_position()));
        match motor.state().base().and_then(|id| motor.space().body(id)) {
            Some(base) if base.moved() => {
                block.pose = base.pose.then(&base.previous_pose.inverse()).then(&block.pose)
            }
            Some(_) => {}
            None => block = block.moved(motor.carry() * dt),
        }
        block.pose.rotation = block.pose.rotation.normalize();
        let mut goal = self.goal(motor, &block);
        if self.stage == Stage::Holding {
            goal += up * lift_over(motor, &block, body, goal.dot(up));
        }
        let speed = if matches!(self.stage, Stage::Lifting | Stage::Lowering) {
            motor.dials::<CarryTuning>().lift_speed
        } else {
            FOLLOWING
        };
        let mut offset = approach(self.offset, goal, speed * dt);
        // It goes round the body, not through it.
        let least = flatten(self.offset, up).length().min(flatten(goal, up).length());
        offset += heading(offset, up).unwrap_or_default()
            * (least - flatten(offset, up).length()).max(0.0);
        let wanted = motor.position() + offset;
        let (mut wall, mut has_landed, cos_slope) =
            (None, false, cos_degrees(motor.tuning().walk.max_slope));
        let mut note = |hit: &Hit| {
            has_landed |= hit.normal.dot(up) >= cos_slope;
            wall =
                wall.or(heading(hit.normal, up).filter(|_| hit.normal.dot(up).abs() < cos_slope));
        };
        let way = wanted - block.pose.position;
        let ways = if self.stage == Stage::Dragging {
            &[up * LIP, flatten(way, up), up * -(LIP + SINKING * dt)][..]
        } else {
            &[way]
        };
        block = motor.among_neighbours(|motor| {
            let slid = ways.iter().try_fold(block, |block, &way| {
                motor.space().slide_block(&block, way, body, &mut note)
            })?;
            Some(if self.stage == Stage::Dragging { slid } else { self.turned(motor, slid, body) })
        })?;
        if self.stage == Stage::Dragging {
            motor.face(block.pose.position - motor.position());
        }
        if let Some(wall) = wall {
            let lost = flatten(block.pose.position - wanted, up);
            if lost.dot(wall) > NO_LENGTH {
                motor.give_ground(lost);
                let back = lost.normalize();
                motor.set_velocity(motor.velocity() - back * motor.velocity().dot(back).min(0.0));
            }
        }
        (self.offset, self.rotation) =
            (block.pose.position - motor.position(), block.pose.rotation.to_array());
        let goal = if self.stage == Stage::Dragging {
            block.pose.rotation * self.ahead.as_dvec3()
        } else {
            goal
        };
        let (off, give) = (self.offset - goal, (1.0 - CHEST) * motor.height());
        let (short, stretch) =
            (off.length(), flatten(off, up).length().max(off.dot(up).abs() - give));
        Some(Taken { block, short, stretch, has_landed })
    }

    /// Turns the load square to the body, easing it off what is in the way of that.
    fn turned(&self, motor: &mut Motor<'_>, mut block: Block, body: BodyId) -> Block {
        let held = frame(self.upward.as_dvec3(), self.ahead.as_dvec3());
        let (from, to) =
            (block.pose.rotation, frame(motor.up(), motor.state().facing()) * held.conjugate());
        let angle = 2.0 * libm::asin((to * from.conjugate()).xyz().length().min(1.0));
        let turn = angle.min(TURNING * motor.dt());
        let steps = if angle > NO_LENGTH { pieces(turn, TURN_STEP, MAX_TURN_STEPS) } else { 0 };
        for step in 1..=steps {
            let rotation = from.lerp(to, turn / angle * f64::from(step) / f64::from(steps));
            let next = Block { pose: Pose { rotation, ..block.pose }, ..block };
            let Some(free) = motor.space().slide_block(&next, DVec3::ZERO, body, |_| {}) else {
                break;
            };
            block = free;
        }
        block
    }
}
