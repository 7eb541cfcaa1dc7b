//! The short way through the commonest tick: a stride across one triangle of open ground.
//!
//! It must give the very bits that the whole tick would, so it is taken only where each stage that it
//! skips is known to do nothing. A cold cache never takes it, and that is what the tests compare it with.

use glam::DVec3;

use super::Tick;
use crate::math::{along_plane, direction, flatten, heading};
use crate::moves::{look, steer, wall_run_reach};
use crate::state::{Ground, Jump};
use crate::sweep::{Neighbourhood, Patch};
use crate::{BodyId, Button, Buttons, Cache, Capsule, Contact, Mode, SKIN, State};

/// The most ticks that go by before open ground is looked for again, where it has not been found.
const LONGEST_WAIT: u8 = 48;

/// On ground steeper than this (the cosine of 60°), rounding in the gap could move the body.
const STEEPEST: f64 = 0.5;

/// What a cache knows of the ground under its character.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cruise {
    course: Option<Course>,
    /// How many ticks are left to wait, and how many the next failure costs.
    wait: u8,
    penalty: u8,
}

#[derive(Clone, Debug)]
struct Course {
    rules: u64,
    gathers: u32,
    /// Where the last tick left the body, which is known to be inside nothing.
    position: DVec3,
    gravity: DVec3,
    up: DVec3,
    ground: Ground,
    body: BodyId,
    tag: u64,
    patch: Patch,
}

/// Whether the character is walking upright, with nothing under way or waiting.
#[inline(always)]
fn is_plain(state: &State, height: f64) -> bool {
    let State { placed, teleported, knocked, dropping, embedded, waiting, thrown, .. } = *state;
    !(placed | teleported | knocked | dropping | embedded | waiting | thrown)
        && state.load == Default::default()
        && state.active.is_none()
        && state.airtime.is_none()
        && state.crusher.is_none()
        && state.jump == Jump { coyote: Some(0.0), ..Jump::default() }
        && state.reported_mode == Some(Mode::Ground)
        && state.sensors.count == 0
        && state.carry == DVec3::ZERO
        && state.height == height
        && state.elapsed == 0.0
}

impl Course {
    fn find(tick: &Tick<'_>, state: &State, near: &Neighbourhood, gravity: DVec3) -> Option<Self> {
        let (tuning, up, ground) = (&tick.rules.tuning, state.up, state.ground?);
        let open = !(near.has_movers || near.has_volumes || tuning.climb.always);
        let walkable = ground.normal.dot(up) >= tick.rules.limits.cos_slope.max(STEEPEST);
        if !(open
            && walkable
            && direction(-gravity) == Some(up)
            && is_plain(state, tuning.body.height))
        {
            return None;
        }
        let contact = tick.rules.limits.contact(state.position, up, ground.normal);
        let (patch, part) = Patch::under(near, contact, ground.normal)?;
        let (surface, friction) = (&part.body.surface, part.body.surface.friction as f32);
        let ordinary =
            !surface.one_way && surface.conveyor == DVec3::ZERO && part.body.mass.is_none();
        ordinary.then_some(Self {
            rules: tick.rules.stamp?,
            gathers: near.gathers,
            position: state.position,
            gravity,
            up,
            ground: Ground {
                normal: ground.normal,
                hover: 0.0,
                friction,
                conveys: false,
                mounting: false,
            },
            body: part.id,
            tag: surface.tag,
            patch,
        })
    }
}

impl Cruise {
    pub(crate) fn stop(&mut self) {
        self.course = None;
    }

    /// Looks for open ground after a whole tick that began clear of everything and met only the ground.
    pub(crate) fn look(
        &mut self,
        tick: &Tick<'_>,
        state: &State,
        near: &Neighbourhood,
        gravity: DVec3,
    ) {
        if self.wait > 0 {
            self.wait -= 1;
            return;
        }
        self.course = Course::find(tick, state, near, gravity);
        // Forgiven as strides are made.
        self.wait = self.penalty / 2;
        self.penalty = (self.penalty + 3).min(2 * LONGEST_WAIT);
    }
}

/// Plays the tick if it is such a stride, and gives whether it was.
#[inline(always)]
pub(crate) fn cruise(tick: &Tick<'_>, state: &mut State, cache: &mut Cache) -> bool {
    let Cache { near, report, cruise: Cruise { course: Some(course), wait, penalty }, .. } = cache
    else {
        return false;
    };
    let (input, dt, up) = (tick.input, tick.dt, course.up);
    let (tuning, limits, normal) = (&tick.rules.tuning, &tick.rules.limits, course.ground.normal);
    let sprints = input.buttons == Buttons::from_iter([Button::Sprint]);
    let same = tick.rules.stamp == Some(course.rules)
        && near.gathers == course.gathers
        && (state.position, state.up) == (course.position, up)
        && (state.ground, state.base) == (Some(course.ground), Some(course.body))
        && is_plain(state, tuning.body.height)
        && (input.buttons == Buttons::NONE || sprints)
        && input.root_motion.is_none()
        && tick.is_valid()
        && tick.gravity_at(state) == course.gravity;
    if !same || !state.faces_somewhere() {
        return false;
    }
    let level = flatten(state.velocity, up);
    let wanted = flatten(input.movement, up).clamp_length_max(1.0) * tuning.walk.top_speed(sprints);
    let acceleration = tuning.walk.acceleration * f64::from(course.ground.friction);
    let (velocity, motion) = steer(level, wanted, acceleration, dt);
    let motion = flatten(motion + DVec3::ZERO, up);
    let step = along_plane(motion, normal, up, limits.cos_slope);
    let (position, reach) = (state.position + step, wall_run_reach(tuning, level, dt));
    let contact = limits.contact(position, up, normal);
    let body =
        Capsule::standing(state.position, up, tuning.body.radius, state.height).grown(SKIN + reach);
    let looked_at = body
        .bounds()
        .swept(step)
        .swept(up * -limits.below)
        .grown(state.velocity.abs().max_element() * dt + 2.0 * SKIN);
    let open = step != DVec3::ZERO
        && motion.length() <= limits.stride
        && course.patch.holds(contact)
        && near.region.contains(&looked_at)
        && near.revision.is_some_and(|known| tick.world.revision(&near.region) == Some(known))
        && tick.world.is_loaded(&looked_at)
        && course.patch.is_clear(near, body, step);
    if !open {
        return false;
    }
    report.restart(state.position);
    report.path.push(position);
    report.contacts.push(Contact {
        point: contact,
        normal,
        body: course.body,
        tag: course.tag,
        is_character: false,
    });
    (state.position, course.position, state.held, state.stalled) =
        (position, position, input.buttons, 0.0);
    state.velocity = along_plane(flatten(velocity, up), normal, up, limits.cos_slope);
    state.facing = heading(look(input), up).unwrap_or(state.facing);
    state.fade_offset(tuning, dt);
    state.offset_by(0.0, tuning);
    state.cooldowns.tick(dt);
    state.disabled.tick(dt);
    (*wait, *penalty) = (0, penalty.saturating_sub(1));
    true
}
