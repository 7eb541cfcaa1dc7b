//! The other players, drawn a little in the past.

use std::collections::VecDeque;
use std::sync::Arc;

use traceur::glam::DVec3;
use traceur::{BodyId, Mode, MoveId, Pose, World};

use super::RemoteEvent;
use crate::PlayerId;
use crate::view::{FINE, PACE, TRAVERSALS, UNIT, View, field, has};

/// The most views of one player that wait to be shown: 3 s of them.
const MAX_WAITING: usize = 64;

/// Another player, as it should be drawn now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remote<'a> {
    /// Who.
    pub player: PlayerId,
    /// Its lowest point, eased over steps. On a platform, it is on that platform as drawn now.
    pub position: DVec3,
    /// Its velocity relative to what it rides, which is what its legs show.
    pub velocity: DVec3,
    /// Its up.
    pub up: DVec3,
    /// The way it faces.
    pub facing: DVec3,
    /// Its height.
    pub height: f64,
    /// What it is doing.
    pub mode: Mode,
    /// How many vaults and mantles it has started.
    pub traversals: u32,
    /// The height of the obstacle in the last of those.
    pub obstacle_height: f64,
    /// The move under way, if any.
    pub activity: Option<RemoteActivity<'a>>,
}

/// Another player's move. The fields mean what those of [`traceur::Activity`] do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RemoteActivity<'a> {
    /// The move.
    pub id: MoveId,
    /// The key of the clip to play, cut to 32 bytes.
    pub clip: &'a str,
    /// How long the move has lasted, in seconds.
    pub time: f64,
    /// How long it will last, if its clip plays once.
    pub duration: Option<f64>,
    /// The speed of travel (m/s).
    pub speed: f64,
    /// From -1, left, to 1, right.
    pub side: f64,
    /// The share of the velocity that runs level along the wall.
    pub along: f64,
    /// The point and normal of what is held, run on or crossed.
    pub target: Option<(DVec3, DVec3)>,
    /// The point swung about.
    pub pivot: Option<DVec3>,
    /// Where to draw the top of the rope or line.
    pub mount: Option<DVec3>,
}

#[derive(Debug)]
pub(super) struct Track {
    /// The last view that the timeline has passed, or the first of all, with its tick.
    shown: (u64, Arc<View>),
    waiting: VecDeque<(u64, Arc<View>)>,
}

fn dated(snapshot: u64, view: Arc<View>) -> (u64, Arc<View>) {
    (snapshot.saturating_sub(view.fields[field::AGE] as u64), view)
}

impl Track {
    pub(crate) fn new(snapshot: u64, view: Arc<View>) -> Self {
        Self { shown: dated(snapshot, view), waiting: VecDeque::new() }
    }

    pub(crate) fn add(&mut self, snapshot: u64, view: Arc<View>) {
        let view = dated(snapshot, view);
        if view.0 > self.waiting.back().unwrap_or(&self.shown).0 {
            if self.waiting.len() == MAX_WAITING {
                self.waiting.pop_front();
            }
            self.waiting.push_back(view);
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Moves on to `time`, and cues each kind of clip whose count has changed.
    pub(crate) fn advance(&mut self, time: f64, mut cue: impl FnMut(RemoteEvent)) {
        while let Some(next) = self.waiting.pop_front_if(|next| next.0 as f64 <= time) {
            let (_, old) = std::mem::replace(&mut self.shown, next);
            let new = &self.shown.1;
            let has_changed = |count: usize| new.fields[count] != old.fields[count];
            if has_changed(field::LANDINGS) {
                cue(RemoteEvent::Landed);
            }
            if has_changed(field::JUMPS) {
                cue(RemoteEvent::Jumped);
            }
            if has_changed(field::STARTS)
                && let Some(id) = new.last_move()
            {
                cue(RemoteEvent::MoveStarted { id });
            }
            if has_changed(field::TRAVERSALS)
                && let Some(traversal) = new.choice(field::TRAVERSAL, TRAVERSALS)
            {
                let (height, count) =
                    (new.get(field::OBSTACLE, FINE), new.fields[field::TRAVERSALS] as u32);
                cue(RemoteEvent::Traversed { traversal, height, count });
            }
        }
    }

    /// The player at `time`, on bodies that are `alpha` of the way through the world's tick.
    pub(crate) fn remote(
        &self,
        player: PlayerId,
        time: f64,
        tick_rate: f64,
        world: &dyn World,
        alpha: f64,
    ) -> Option<Remote<'_>> {
        let (from, old) = &self.shown;
        let is_continuous = |next: &&(u64, Arc<View>)| {
            next.1.fields[field::TELEPORTS] == old.fields[field::TELEPORTS]
        };
        let (to, new) = self.waiting.front().filter(is_continuous).unwrap_or(&self.shown);
        let share = ((time - *from as f64) / (to - from).max(1) as f64).clamp(0.0, 1.0);
        // A view on a body that has gone cannot be placed, so the other one serves alone.
        let placed = |view| Some((view, frame(view, world, alpha)?));
        let (a, b) = (placed(&**old), placed(&**new));
        let ends: [(&View, Pose); 2] = [a.or(b)?, b.or(a)?];
        let blend = |[a, b]: [DVec3; 2]| a.lerp(b, share);
        let turned =
            |fields, steps| ends.map(|(view, pose)| pose.rotation * view.vector(fields, steps));
        let points = |fields| ends.map(|(view, pose)| pose.to_world(view.vector(fields, FINE)));
        let up = blend(turned(field::UP, FINE)).normalize_or(DVec3::Y);
        let facing = blend(turned(field::FACING, UNIT)).reject_from_normalized(up);
        let heights = ends.map(|(view, _)| view.get(field::HEIGHT, FINE));

        let view = ends[0].0;
        let goes_on = |part| {
            ends[1].0.has(part) && view.fields[field::STARTS] == ends[1].0.fields[field::STARTS]
        };
        let point = |part, fields| {
            view.has(part)
                .then(|| if goes_on(part) { blend(points(fields)) } else { points(fields)[0] })
        };
        let activity = view.last_move().filter(|_| view.has(has::MOVE)).map(|id| RemoteActivity {
            id,
            clip: &view.clip,
            time: (time.max(*from as f64) - view.get(field::START_TICK, 1.0)) / tick_rate,
            duration: view.has(has::DURATION).then(|| view.get(field::DURATION, FINE)),
            speed: view.get(field::SPEED, PACE),
            side: view.get(field::SIDE, UNIT),
            along: view.get(field::ALONG, UNIT),
            target: point(has::TARGET, field::TARGET)
                .map(|at| (at, turned(field::NORMAL, UNIT)[0].normalize_or(up))),
            pivot: point(has::PIVOT, field::PIVOT),
            mount: point(has::MOUNT, field::MOUNT),
        });
        Some(Remote {
            player,
            position: blend(points(field::POSITION)),
            velocity: blend(turned(field::VELOCITY, PACE)),
            up,
            facing: facing.normalize_or(up.any_orthonormal_vector()),
            height: heights[0] + (heights[1] - heights[0]) * share,
            mode: Mode::from_number(view.fields[field::MODE] as u8).unwrap_or(Mode::Custom),
            traversals: view.fields[field::TRAVERSALS] as u32,
            obstacle_height: view.get(field::OBSTACLE, FINE),
            activity,
        })
    }
}

/// The pose, as drawn, of the body that a view is relative to.
fn frame(view: &View, world: &dyn World, alpha: f64) -> Option<Pose> {
    let Some(id) = (view.fields[field::FRAME] as u64).checked_sub(1) else {
        return Some(Pose::IDENTITY);
    };
    let body = world.body(BodyId(id))?;
    let (from, to) = (body.previous_pose, body.pose);
    Some(Pose {
        position: from.position.lerp(to.position, alpha),
        rotation: from.rotation.lerp(to.rotation, alpha),
    })
}
