//! Makes and keeps the views of one player.

use std::collections::VecDeque;

use traceur::{BodyId, Character, Event, MoveId, Pose, World};

use crate::Played;
use crate::view::{BLANK, FINE, MAX_CLIP, MODES, PACE, TRAVERSALS, UNIT, View, field, has};
use crate::wire::{BASELINES, snapshot_interval};

/// How long a player in the air is still shown relative to what it left, in seconds: a double jump,
/// so that one made on a lift stays over the lift.
const FLIGHT: f64 = 1.5;

#[derive(Debug)]
pub(super) struct Portrait {
    /// Holds the counts of one-shot clips, which outlast the clips so that no loss hides one.
    counts: View,
    /// The body last stood on or held, and when.
    base: Option<(BodyId, u64)>,
    /// One for each of the server's recent ticks, newest first.
    views: VecDeque<View>,
    /// For each view, the mask of what differs from the one before it.
    changes: VecDeque<u64>,
}

impl Default for Portrait {
    fn default() -> Self {
        Self { counts: BLANK.clone(), base: None, views: VecDeque::new(), changes: VecDeque::new() }
    }
}

impl Portrait {
    pub(crate) fn note(&mut self, played: &Played) {
        let counts = &mut self.counts;
        for event in &played.events {
            match *event {
                Event::Jumped { .. } => counts.fields[field::JUMPS] += 1,
                Event::Landed { .. } => counts.fields[field::LANDINGS] += 1,
                Event::Teleported => {
                    counts.fields[field::TELEPORTS] += 1;
                    self.base = None;
                }
                Event::MoveStarted { id, .. } => {
                    counts.fields[field::STARTS] += 1;
                    counts.set_choice(field::LAST_MOVE, id, MoveId::all());
                }
                Event::Traversed { traversal, height, count, .. } => {
                    counts.fields[field::TRAVERSALS] = count.into();
                    counts.set_choice(field::TRAVERSAL, traversal, TRAVERSALS);
                    counts.set(field::OBSTACLE, height, FINE);
                }
                _ => {}
            }
        }
        self.base = played.state.base().map(|base| (base, played.tick)).or(self.base);
    }

    /// Adds the view for the server's tick `now`. `world` is posed for `tick`, the last that the
    /// character played.
    pub(crate) fn update(
        &mut self,
        character: &mut Character,
        world: &dyn World,
        [tick, now]: [u64; 2],
        tick_rate: f64,
    ) {
        let mut view = self.paint(character, world, tick, tick_rate);
        view.fields[field::AGE] = (now - tick) as i64;
        let kept = BASELINES * snapshot_interval(tick_rate) as usize - 1;
        self.changes.truncate(kept);
        self.changes.push_front(view.changes_from(self.views.front().unwrap_or(&BLANK)));
        self.views.truncate(kept);
        self.views.push_front(view);
    }

    /// Views younger than this many ticks are remembered.
    pub(crate) fn memory(&self) -> usize {
        self.views.len()
    }

    /// Writes how the newest view differs from the one of so many ticks ago, or from none.
    pub(crate) fn write_difference(&self, age: Option<usize>, bytes: &mut Vec<u8>) {
        let view = &self.views[0];
        let (old, suspects) = match age {
            Some(age) => (&self.views[age], self.changes.range(..age).fold(0, |all, it| all | it)),
            None => (&BLANK, view.changes_from(&BLANK)),
        };
        view.write_difference(old, suspects, bytes);
    }

    fn paint(
        &self,
        character: &mut Character,
        world: &dyn World,
        tick: u64,
        tick_rate: f64,
    ) -> View {
        let Character { controller, state, cache, .. } = character;
        let mut view = self.counts.clone();
        let base = self.base.filter(|&(_, when)| (tick - when) as f64 <= FLIGHT * tick_rate);
        let frame = base.and_then(|(id, _)| Some((id.0.checked_add(1)?, world.body(id)?.pose)));
        let (frame, pose) = frame.unwrap_or((0, Pose::IDENTITY));
        let (turn, drawn) = (pose.rotation.conjugate(), state.drawn(state, 1.0));
        view.fields[field::FRAME] = frame as i64;
        view.set_vector(field::POSITION, pose.to_local(drawn.position), FINE);
        view.set_vector(field::VELOCITY, turn * state.relative_velocity(), PACE);
        view.set_vector(field::FACING, turn * drawn.facing, UNIT);
        view.set_vector(field::UP, turn * drawn.up, FINE);
        view.set(field::HEIGHT, drawn.height, FINE);
        view.set_choice(field::MODE, state.mode(), MODES);

        // A player with a fault is shown where it is, doing nothing.
        let (Some(id), Ok(Some(activity))) =
            (state.active_move(), controller.activity(state, world, cache))
        else {
            return view;
        };
        view.set_choice(field::LAST_MOVE, id, MoveId::all());
        view.clip = activity.clip[..activity.clip.floor_char_boundary(MAX_CLIP)].into();
        view.set(field::START_TICK, tick as f64 - activity.time * tick_rate, 1.0);
        view.set(field::SPEED, activity.speed, PACE);
        view.set(field::SIDE, activity.side, UNIT);
        view.set(field::ALONG, activity.along, UNIT);
        view.fields[field::HAS] = has::MOVE;
        if let Some(duration) = activity.duration {
            view.fields[field::HAS] |= has::DURATION;
            view.set(field::DURATION, duration, FINE);
        }
        if let Some(target) = activity.target {
            view.set_vector(field::NORMAL, turn * target.normal, UNIT);
        }
        for (part, fields, point) in [
            (has::TARGET, field::TARGET, activity.target.map(|target| target.point)),
            (has::PIVOT, field::PIVOT, activity.pivot),
            (has::MOUNT, field::MOUNT, activity.mount),
        ] {
            if let Some(point) = point {
                view.fields[field::HAS] |= part;
                view.set_vector(fields, pose.to_local(point), FINE);
            }
        }
        view
    }
}
