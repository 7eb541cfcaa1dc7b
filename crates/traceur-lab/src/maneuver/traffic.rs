//! How long it is before anything that changes can come near a point, so that a wait need not be played.

use traceur::glam::DVec3;
use traceur::{Aabb, Pose};
use traceur_level::{Circuit, Scene, Stage};

/// One body that moves, comes or goes.
struct Passer {
    /// A box that holds it however it turns, at an offset of zero.
    rest: Aabb,
    course: Course,
}

enum Course {
    /// With the box round its stops.
    Path(Circuit, Aabb),
    /// It is no further from its rest than this speed takes it, in m/s, nor further than `most` metres.
    Straying { speed: f64, most: f64 },
}

pub(super) struct Traffic {
    passers: Vec<Passer>,
    /// The level's time at the start, and the length of a tick.
    clock: [f64; 2],
}

fn gap(a: Aabb, b: Aabb) -> f64 {
    (a.min - b.max).max(b.min - a.max).max(DVec3::ZERO).length()
}

/// The seconds for which it stays at the stop that it is at, if it is at one.
fn pause_left(path: &Circuit, time: f64) -> f64 {
    let mut left = libm::fmod(time.abs(), path.period());
    for (stop, way) in path.legs() {
        if left < 0.0 {
            break;
        } else if left <= stop.wait {
            return stop.wait - left;
        }
        left -= stop.wait + way.length() / path.speed;
    }
    0.0
}

impl Traffic {
    /// Gives none for a scene that changes everywhere at once.
    pub(super) fn of(scene: &Scene, stage: &Stage) -> Option<Self> {
        let start = scene.time_at(0);
        let passers = stage.pieces().iter().filter_map(|piece| {
            let solid = Some(&scene.solids[piece.solid?]).filter(|it| it.changes())?;
            let Aabb { min, max } = piece.shape.bounds().transformed(&piece.body.pose);
            let Pose { position: origin, .. } = solid.pose(start);
            let rest = Aabb { min: min - origin + solid.center, max: max - origin + solid.center };
            Some(match (&solid.path, solid.motion) {
                (Some(path), _) => {
                    let ways = Aabb::around(path.stops.iter().map(|stop| stop.offset));
                    Passer { rest, course: Course::Path(path.clone(), ways) }
                }
                (None, None) => Passer { rest, course: Course::Straying { speed: 0.0, most: 0.0 } },
                (None, Some(motion)) => {
                    let arm = (min - origin).abs().max((max - origin).abs()).length();
                    let speed = motion.velocity.length();
                    let most = motion.reverse_every.map_or(f64::INFINITY, |leg| speed * leg);
                    let rest = Aabb::new(solid.center, solid.center).grown(arm);
                    Passer { rest, course: Course::Straying { speed, most } }
                }
            })
        });
        (scene.gravity_changes.is_empty() && scene.unloaded.is_empty())
            .then(|| Self { passers: passers.collect(), clock: [start, 1.0 / scene.tick_rate] })
    }

    /// How many ticks after this one are sure to change nothing in a box.
    pub(super) fn quiet_ticks(&self, tick: u64, near: Aabb) -> u64 {
        let time = self.clock[0] + tick as f64 * self.clock[1];
        // The brushes of one train come one after another.
        let mut last = None::<(&Circuit, (DVec3, f64))>;
        let seconds = self.passers.iter().map(|Passer { rest, course }| match *course {
            Course::Path(ref path, _) => {
                let known = last.filter(|it| it.0 == path).map(|it| it.1);
                let (offset, pause) =
                    known.unwrap_or_else(|| (path.offset(time), pause_left(path, time)));
                last = Some((path, (offset, pause)));
                pause
                    + gap(Aabb { min: rest.min + offset, max: rest.max + offset }, near)
                        / path.speed
            }
            Course::Straying { most, .. } if gap(*rest, near) > most => f64::INFINITY,
            Course::Straying { speed, .. } if speed > 0.0 => gap(*rest, near) / speed - time.abs(),
            Course::Straying { .. } => 0.0,
        });
        (seconds.fold(f64::INFINITY, f64::min) / self.clock[1]) as u64
    }

    /// Whether nothing ever changes in a box.
    pub(super) fn avoids(&self, near: Aabb) -> bool {
        self.passers.iter().all(|Passer { rest, course }| match *course {
            Course::Path(_, ways) => {
                !Aabb { min: rest.min + ways.min, max: rest.max + ways.max }.intersects(&near)
            }
            Course::Straying { speed, most } => {
                gap(*rest, near) > if speed > 0.0 { most } else { 0.0 }
            }
        })
    }
}
