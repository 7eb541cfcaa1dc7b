//! Rays and sweeps in the world as a client saw it.

use traceur::glam::DVec3;
use traceur::{
    Aabb, Body, BodyId, Cache, Capsule, Gather, Hit, Outline, Pose, QueryFilter, SKIN, Shape,
    SimpleWorld, Volume, World,
};

use super::Server;
use crate::between::{Between, during};
use crate::{Error, Level, PlayerId, Sight};

/// The moments that a client drew, in the server's ticks.
struct Rewind<'a> {
    server: &'a Server,
    shooter: PlayerId,
    level: &'a (dyn World + Sync),
    /// That of the level, and how far through its tick that is.
    present: f64,
    alpha: f64,
    /// That of the others.
    past: f64,
}

impl Server {
    /// The first solid or character on the way from `from` to `from + motion`, with each where the player of `sight` had it
    /// on the screen. It passes through that player. [`PlayerId::of_key`] of the hit's body gives a character.
    ///
    /// It looks back no further than [`max_rewind`](crate::ServerOptions::max_rewind).
    pub fn ray_as_seen(
        &self,
        sight: Sight,
        from: impl Into<DVec3>,
        motion: impl Into<DVec3>,
        filter: QueryFilter,
        level: &mut dyn Level,
    ) -> Result<Option<Hit>, Error> {
        self.sweep_as_seen(sight, Capsule::sphere(from.into(), 0.0), motion, filter, level)
    }

    /// As [`Self::ray_as_seen`], for a capsule that travels by `motion`.
    pub fn sweep_as_seen(
        &self,
        sight: Sight,
        capsule: Capsule,
        motion: impl Into<DVec3>,
        filter: QueryFilter,
        level: &mut dyn Level,
    ) -> Result<Option<Hit>, Error> {
        let (motion, start) = (motion.into(), capsule.bounds());
        for (name, vector) in
            [("start of a ray", start.min), ("start of a ray", start.max), ("motion", motion)]
        {
            traceur::Error::check_vector(name, vector, traceur::MAX_COORDINATE)?;
        }
        let way =
            start.union(Aabb { min: start.min + motion, max: start.max + motion }).grown(SKIN);
        let earliest =
            (self.tick as f64 - self.options.max_rewind * self.options.tick_rate).max(0.0);
        let [present, past] = sight.moments().map(|time| time.clamp(earliest, self.tick as f64));
        let (level, alpha) = (level.at(present.ceil() as u64)?, present + 1.0 - present.ceil());
        let rewind = Rewind { server: self, shooter: sight.player, level, present, alpha, past };

        let own = &self.roster.host.world;
        let bodies = own.bodies().filter_map(|(id, shape, &(mut body))| {
            let pose = rewind.pose_of(id)?;
            (body.previous_pose, body.pose) = (pose, pose);
            shape.bounds().transformed(&pose).intersects(&way).then_some((id, shape, body))
        });
        let characters = self
            .roster
            .host
            .characters
            .volumes(filter)
            .filter_map(|(key, _)| Some((key, rewind.volume_of(key)?)));
        let near = characters
            .filter(|(key, it)| *key != sight.player.key() && it.bounds().intersects(&way));
        let world = Seen { bodies: bodies.collect(), hidden: own, level };
        Ok(Cache::new().space(&world, filter.bodies).among(near).sweep(capsule, motion))
    }
}

impl Rewind<'_> {
    fn between<T>(
        &self,
        key: BodyId,
        time: f64,
        read: impl FnOnce(&Between<'_>) -> T,
    ) -> Option<T> {
        let (tick, frame) =
            (time as u64, |id| if id == key { self.level_pose(id) } else { self.pose_of(id) });
        let [view, next] = self.server.portraits.get(&key)?.around(tick)?;
        Between::new((tick, &view), Some((tick + 1, &next)), time, frame).as_ref().map(read)
    }

    fn level_pose(&self, id: BodyId) -> Option<Pose> {
        Some(during(&self.level.body(id)?, self.alpha))
    }

    /// A frame is the level's, or a body that has no frame of its own, so this ends.
    fn pose_of(&self, id: BodyId) -> Option<Pose> {
        let (roster, seat) = (&self.server.roster, self.server.seats.get(&self.shooter));
        if !roster.host.world.contains(id) {
            return self.level_pose(id);
        }
        let is_present = seat.is_none_or(|seat| seat.feed.has_near(id))
            && roster.props.is_present_to(id, self.shooter);
        self.between(id, if is_present { self.present } else { self.past }, |it| it.pose())
    }

    fn volume_of(&self, key: BodyId) -> Option<Volume> {
        let (stance, body) = (
            self.between(key, self.past, |it| it.stance())?,
            self.server.roster.host.characters.get(key)?.body(),
        );
        Some(Outline::of(&body).standing(stance.position, stance.up, stance.facing, stance.height))
    }
}

/// The level without the bodies that the server decides, and those of them that are in the way, as they were seen.
struct Seen<'a> {
    bodies: Vec<(BodyId, &'a Shape, Body)>,
    hidden: &'a SimpleWorld,
    level: &'a dyn World,
}

impl World for Seen<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        near.add_beneath(self.level, 0, &|id| self.hidden.contains(id));
        self.bodies.iter().for_each(|(id, shape, body)| near.add(*id, body, shape));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        if self.hidden.contains(id) {
            self.bodies.iter().find(|it| it.0 == id).map(|it| it.2)
        } else {
            self.level.body(id)
        }
    }
}
