//! The other characters, drawn a little in the past.

use traceur::glam::DVec3;
use traceur::{BodyId, Mode, MoveId, Pose};

use super::track::Track;
use crate::PlayerId;
use crate::between::Stance;
use crate::view::{FINE, PACE, UNIT, field, has};

/// One whose next view is late goes on as it went for up to this long, in seconds: three snapshots.
const MAX_GUESS: f64 = 0.15;
/// It stops where a point this far above its feet would, in metres: enough to clear the floor that it is on.
const GUESS_CLEARANCE: f64 = 0.02;

/// Another character, as it should be drawn now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remote<'a> {
    /// Who.
    pub player: PlayerId,
    /// The game's [number](crate::Server::set_kind) for it.
    pub kind: u32,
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
    /// Its radius.
    pub radius: f64,
    /// What it is doing.
    pub mode: Mode,
    /// Whether it is stunned.
    pub is_stunned: bool,
    /// The load that it carries or drags.
    pub in_hands: Option<BodyId>,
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

impl Track {
    /// The character at `time`. `frame` gives the pose of a body as it is drawn, and `free` the share of a way that is clear.
    pub(crate) fn remote(
        &self,
        player: PlayerId,
        [time, tick_rate]: [f64; 2],
        frame: impl Fn(BodyId) -> Option<Pose>,
        free: impl FnOnce(DVec3, DVec3) -> f64,
    ) -> Option<Remote<'_>> {
        self.life_at(time)?;
        let between = self.between(time, frame)?;
        let Stance { mut position, up, facing, height } = between.stance();
        let ([(view, _), (next, _)], from) = (between.ends, self.shown_at() as f64);
        let velocity = between.blend(between.directions(field::VELOCITY, PACE));
        if self.is_spent() && time > from && velocity != DVec3::ZERO {
            let way = velocity * ((time - from) / tick_rate).min(MAX_GUESS);
            position += way * free(position + up * GUESS_CLEARANCE, way);
        }

        let goes_on =
            |part| next.has(part) && view.fields[field::STARTS] == next.fields[field::STARTS];
        let point = |part, fields| {
            let points = view.has(part).then(|| between.points(fields))?;
            Some(if goes_on(part) { between.blend(points) } else { points[0] })
        };
        let activity = view.last_move().filter(|_| view.has(has::MOVE)).map(|id| RemoteActivity {
            id,
            clip: &view.clip,
            time: (time.max(from) - view.get(field::START_TICK, 1.0)) / tick_rate,
            duration: view.has(has::DURATION).then(|| view.get(field::DURATION, FINE)),
            speed: view.get(field::SPEED, PACE),
            side: view.get(field::SIDE, UNIT),
            along: view.get(field::ALONG, UNIT),
            target: point(has::TARGET, field::TARGET)
                .map(|at| (at, between.directions(field::NORMAL, UNIT)[0].normalize_or(up))),
            pivot: point(has::PIVOT, field::PIVOT),
            mount: point(has::MOUNT, field::MOUNT),
        });
        Some(Remote {
            player,
            kind: view.fields[field::KIND] as u32,
            position,
            velocity,
            up,
            facing,
            height,
            radius: view.get(field::RADIUS, FINE),
            mode: Mode::from_number(view.fields[field::MODE] as u8).unwrap_or(Mode::Custom),
            is_stunned: view.has(has::STUN),
            in_hands: view.has(has::LOAD).then_some(BodyId(view.fields[field::IN_HANDS] as u64)),
            traversals: view.fields[field::TRAVERSALS] as u32,
            obstacle_height: view.get(field::OBSTACLE, FINE),
            activity,
        })
    }
}
