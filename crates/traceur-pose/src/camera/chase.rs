//! The chase camera: how long its boom is, where that points, and where the camera looks.

use std::f64::consts::{FRAC_PI_4, PI};

use traceur::glam::{DQuat, DVec3};
use traceur::math::flatten;
use traceur::{Capsule, SKIN, Space, World};

use super::boom::Boom;
use super::{Eye, SMOOTHED_OVER, View};
use crate::Subject;
use crate::error::{Error, check};
use crate::math::{Spring, fade};

/// The moments to come at which the boom is tried, as shares of `look_ahead`.
const MOMENTS: [f64; 6] = [0.1, 0.25, 0.4, 0.6, 0.8, 1.0];

/// The boom plans to come in by its whole length in this many times `look_ahead`, and follows that plan
/// this share of `look_ahead` late.
const COMING_IN: f64 = 1.3;
const LAG: f64 = 0.2;

/// A boom with less room than the first of these, in heights of the body, swings to where there is more.
/// With less than the second the figure would fill the picture, so it swings at once.
const CRAMPED: f64 = 0.7;
const TOO_NEAR: f64 = 0.4;

/// It swings by up to `SWINGS` steps of 15°, with this time constant in seconds.
const SWING_STEP: f64 = PI / 12.0;
const SWINGS: u32 = 8;
const SWING_TIME: f64 = 0.15;

/// A swing that must be made at once is made in one of so many shares.
const SHARES: u32 = 8;

/// The chest is this share of the way up the body, and is kept within 12° of the picture's middle.
const CHEST: f64 = 0.6;
const FRAMED: f64 = PI / 15.0;

/// A third-person camera on a boom behind the character's eyes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChaseCamera {
    /// The boom's full length, in metres. The default is 4.
    pub distance: f64,
    /// The space kept clear round the camera, in metres, up to 0.9 of the body's radius. It should
    /// hold the near plane. The default is 0.2.
    pub radius: f64,
    /// Poles and rails up to this wide do not pull it in, in metres. The default is 0.25.
    pub sliver: f64,
    /// The time constant with which it eases back out, in seconds. The default is 0.4.
    pub ease_time: f64,
    /// How long before the character's way leads past a wall it starts to ease in, in seconds. The
    /// default is 0.6.
    pub look_ahead: f64,
    eye: Eye,
    length: Option<Spring>,
    /// From the feet to where it last was.
    offset: Option<DVec3>,
    /// The rotation from straight behind the view to the boom, as a scaled axis: as it is, and as
    /// it should be.
    swing: [DVec3; 2],
}

impl Default for ChaseCamera {
    fn default() -> Self {
        Self {
            distance: 4.0,
            radius: 0.2,
            sliver: 0.25,
            ease_time: 0.4,
            look_ahead: 0.6,
            eye: Eye::new(),
            length: None,
            offset: None,
            swing: [DVec3::ZERO; 2],
        }
    }
}

/// The boom straight behind the view, and where its pivot will be at each of the `MOMENTS`.
struct Outlook {
    boom: Boom,
    pivots: [DVec3; MOMENTS.len()],
}

impl Outlook {
    fn new(boom: Boom, subject: &Subject<'_>, seconds: f64, space: &mut Space<'_>) -> Self {
        let up = subject.state.up();
        let mut middle = subject.state.position() + up * (0.5 * subject.height());
        // A rise will not last, but a fall will.
        let fall = up * subject.state.relative_velocity().dot(up).min(0.0);
        let (lift, mut velocity, mut done) = (boom.pivot - middle, subject.travel() + fall, 0.0);
        let mut go = |from: DVec3, motion: DVec3| {
            let hit = space.sweep(Capsule::sphere(from, boom.radius + SKIN), motion);
            (from + motion * hit.map_or(1.0, |hit| hit.fraction), hit)
        };
        let pivots = MOMENTS.map(|moment| {
            let (reached, hit) = go(middle, velocity * ((moment - done) * seconds));
            velocity = hit.map_or(velocity, |hit| flatten(velocity, hit.normal));
            (middle, done) = (reached, moment);
            go(middle, lift).0
        });
        Self { boom, pivots }
    }

    fn swung(&self, swing: DVec3) -> Boom {
        let turn = DQuat::from_scaled_axis(swing);
        Boom { way: turn * self.boom.way, up: turn * self.boom.up, ..self.boom }
    }
}

impl ChaseCamera {
    /// The view along `look`, or the way that the character faces if that is zero. Where the boom is
    /// cramped, the view turns from that as far as it must to show the character.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        look: DVec3,
        world: &dyn World,
        dt: f64,
    ) -> Result<View, Error> {
        check("distance", self.distance, 0.0, 100.0)?;
        check("radius", self.radius, 0.01, 10.0)?;
        check("sliver", self.sliver, 0.0, 10.0)?;
        check("ease_time", self.ease_time, 0.0, 100.0)?;
        check("look_ahead", self.look_ahead, 0.0, 10.0)?;
        let subject = subject.into();
        let body = &subject.body();
        let radius = self.radius.min(0.9 * body.radius);
        let view = self.eye.view(subject, look, (radius, SMOOTHED_OVER[1]), world, dt)?;
        let mut cache = std::mem::take(&mut self.eye.cache);
        let met = subject.meets(world);
        let space = &mut cache.space(&met, subject.layers());
        let boom = Boom { pivot: view.position, way: -view.forward, up: view.up, radius };
        let outlook = Outlook::new(boom, &subject, self.look_ahead, space);
        let cramped = (CRAMPED * body.height).min(0.5 * self.distance);
        let boom = self.swing(&outlook, cramped, space, dt);
        let chest = subject.state.position() + subject.state.up() * (CHEST * subject.height());
        let feet = subject.state.position();
        let last = self.offset.map(|offset| feet + offset - subject.travel() * dt);
        let position = self.extend(&outlook, &boom, (chest, last), space, dt);
        self.offset = Some(position - feet);
        self.eye.cache = cache;

        let usual =
            (chest - view.position + view.forward * self.distance).normalize_or(view.forward);
        let (sight, most) =
            ((chest - position).normalize_or(usual), usual.angle_between(view.forward));
        let excess = sight.angle_between(view.forward) - most.max(FRAMED);
        if excess <= 0.0 {
            return Ok(View { position, ..view });
        }
        let forward = view.forward.rotate_towards(sight, excess);
        let up = DQuat::from_rotation_arc(view.forward, forward) * view.up;
        // The horizon stays level, but for straight up or down, where there is none.
        let level = flatten(self.eye.up, forward) + up * SKIN;
        Ok(View { position, forward, up: level.normalize_or(up) })
    }

    /// Eases the boom toward the nearest direction in which it is not `cramped`, now or soon.
    fn swing(&mut self, outlook: &Outlook, cramped: f64, space: &mut Space<'_>, dt: f64) -> Boom {
        let ([was, wanted], sliver) = (self.swing, self.sliver);
        let mut has_room = |swing: DVec3, length: f64, pivots: &[DVec3]| {
            let boom = outlook.swung(swing);
            let mut pivots = [&boom.pivot].into_iter().chain(pivots);
            pivots.all(|&pivot| Boom { pivot, ..boom }.room(length, sliver, space) >= length)
        };
        let soon = &outlook.pivots[..MOMENTS.len() / 2];
        let wanted = if has_room(DVec3::ZERO, cramped, soon) {
            DVec3::ZERO
        } else {
            let (way, up) = (outlook.boom.way, outlook.boom.up);
            let axes = (0..8).map(|at| DQuat::from_axis_angle(way, f64::from(at) * FRAC_PI_4) * up);
            let mut swings =
                Vec::from_iter(axes.flat_map(|axis| {
                    (1..=SWINGS).map(move |at| axis * (f64::from(at) * SWING_STEP))
                }));
            // It keeps to its side, and looks down on the figure sooner than up at it.
            let cost = |swing: &DVec3| {
                let sunk = -outlook.swung(*swing).way.dot(self.eye.up);
                swing.length() + 0.5 * swing.distance(wanted) + 2.0 * sunk.max(0.0)
            };
            swings.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
            let mut first = |length, pivots: &[DVec3]| {
                let mut swings = [&DVec3::ZERO].into_iter().chain(&swings).copied();
                swings.find(|&swing| has_room(swing, length, pivots))
            };
            let found = first(cramped, soon).or_else(|| first(cramped, &[]));
            found.or_else(|| first(0.5 * cramped, &[])).unwrap_or(wanted)
        };
        let left = if self.length.is_some() { fade(SWING_TIME, dt) } else { 0.0 };
        let shares = (0..SHARES).map(|at| left * (1.0 - f64::from(at) / f64::from(SHARES)));
        let mut swings = shares.map(|share| wanted.lerp(was, share));
        let swing = swings.find(|&swing| has_room(swing, cramped * (TOO_NEAR / CRAMPED), &[]));
        self.swing = [swing.unwrap_or(wanted), wanted];
        outlook.swung(self.swing[0])
    }

    /// Eases the boom's length toward the room that it has and will have, and gives the camera's place.
    /// That slides along what is in the way, from where it `last` was, and cuts only once it would
    /// see nothing of the figure.
    fn extend(
        &mut self,
        outlook: &Outlook,
        boom: &Boom,
        (chest, last): (DVec3, Option<DVec3>),
        space: &mut Space<'_>,
        dt: f64,
    ) -> DVec3 {
        let (room, aimed) =
            (boom.room(self.distance, self.sliver, space), outlook.swung(self.swing[1]));
        let later = outlook.pivots.iter().zip(MOMENTS).map(|(&pivot, moment)| {
            let room = Boom { pivot, ..aimed }.room(self.distance, self.sliver, space);
            room + self.distance * (moment - 2.0 * LAG).max(0.0) / COMING_IN
        });
        let goal = later.fold(room, f64::min);
        let length = self.length.get_or_insert(Spring { value: room, rate: 0.0 });
        let lag = if goal < length.value { LAG * self.look_ahead } else { self.ease_time };
        length.follow(goal, lag.max(f64::EPSILON), dt);
        length.value = length.value.clamp(0.0, self.distance);
        if length.value > room {
            let (wanted, figure) = (boom.pivot + boom.way * length.value, [boom.pivot, chest]);
            let slid = last.map_or(wanted, |last| boom.slide(last, wanted, space));
            if let Some(place) =
                [slid, wanted].into_iter().find(|&it| boom.shows(it, figure, space))
            {
                return place;
            }
            (length.value, length.rate) = (room, 0.0);
        }
        boom.free_place(length.value, space)
    }
}
