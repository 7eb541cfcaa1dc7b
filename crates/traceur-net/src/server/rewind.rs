//! Rays and sweeps in the world as a client saw it.

use traceur::glam::DVec3;
use traceur::{
    Aabb, Body, BodyId, Cache, Capsule, Characters, Gather, Hit, Outline, Pose, QueryFilter, SKIN,
    Shape, Volume, World,
};

use super::Server;
use crate::between::{Between, during};
use crate::{Error, Level, PlayerId, Sight};

/// A character's frame may have one of its own, as a crate on a lift. The bound stops a ring of them.
const FRAME_DEPTH: u8 = 3;

/// The moments that a client drew, in the server's ticks.
struct Rewind<'a> {
    server: &'a Server,
    shooter: PlayerId,
    level: &'a (dyn World + Sync),
    /// That of the level, and how far through its tick that is.
    present: f64,
    alpha: f64,
    /// That of the others. It also decides what was there at all.
    past: f64,
}

impl Server {
    /// The first solid or character on the way from `from` to `from + motion`, with each where the player of `sight` had it
    /// on the screen. It passes through that player. [`PlayerId::of_key`] of the hit's body gives a character.
    ///
    /// All that was there at that moment is hit, whether or not it was in the player's view. So a hit may name a character
    /// or a body that has since been removed.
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

        let there = self.roster.host.world.bodies().filter(|it| rewind.is_there(it.0));
        let removed = self.graves.iter().filter_map(|(&(id, born), grave)| {
            let remains = grave.body.as_ref().filter(|_| rewind.falls_in(born, grave.ended))?;
            Some((id, &remains.shape, &remains.body))
        });
        let bodies = there.chain(removed).filter_map(|(id, shape, &(mut body))| {
            let pose = rewind.pose_of(id, FRAME_DEPTH)?;
            (body.previous_pose, body.pose) = (pose, pose);
            shape.bounds().transformed(&pose).intersects(&way).then_some((id, shape, body))
        });
        let characters = [&self.roster.host.characters, &self.graves.characters]
            .into_iter()
            .flat_map(|all| all.volumes(filter).map(move |(key, _)| (key, all)))
            .filter_map(|(key, all)| Some((key, rewind.volume_of(key, all)?)));
        let near = characters
            .filter(|(key, it)| *key != sight.player.key() && it.bounds().intersects(&way));
        let world = Seen { bodies: bodies.collect(), rewind: &rewind };
        Ok(Cache::new().space(&world, filter.bodies).among(near).sweep(capsule, motion))
    }
}

impl Rewind<'_> {
    fn falls_in(&self, born: u64, ended: u64) -> bool {
        (born as f64..ended as f64).contains(&self.past)
    }

    /// Whether what has this key now was there already.
    fn is_there(&self, key: BodyId) -> bool {
        let portrait = self.server.portraits.get(&key);
        portrait.is_some_and(|it| !it.is_gone && self.falls_in(it.born, u64::MAX))
    }

    /// Whether the level's body of this id had been taken over.
    fn hides(&self, id: BodyId) -> bool {
        self.server.roster.host.world.contains(id)
            && self
                .server
                .portraits
                .get(&id)
                .is_none_or(|it| self.falls_in(it.hides_from, u64::MAX))
    }

    /// The moment at which the shooter drew what had this key, if anything had.
    fn moment_of(&self, key: BodyId) -> Option<f64> {
        let (server, shooter) = (self.server, self.shooter);
        let (is_present, last) = if self.is_there(key) {
            let is_present = PlayerId::of_key(key).is_none()
                && server.seats.get(&shooter).is_none_or(|seat| seat.feed.has_near(key))
                && server.roster.props.is_present_to(key, shooter);
            (is_present, server.tick)
        } else {
            let (_, grave) = server.graves.of(key).find(|it| self.falls_in(it.0, it.1.ended))?;
            (
                grave.body.as_ref().is_some_and(|it| it.present_to.contains(&shooter)),
                grave.ended - 1,
            )
        };
        Some(if is_present { self.present.max(self.past) } else { self.past }.min(last as f64))
    }

    fn between<T>(
        &self,
        key: BodyId,
        depth: u8,
        read: impl FnOnce(&Between<'_>) -> T,
    ) -> Option<T> {
        let (time, depth) = (self.moment_of(key)?, depth.checked_sub(1)?);
        let frame = |id| {
            let own = if id == key { None } else { self.pose_of(id, depth) };
            own.or_else(|| Some(during(&self.level.body(id)?, self.alpha)))
        };
        let tick = time as u64;
        let [view, next] = self.server.portraits.get(&key)?.around(tick)?;
        Between::new((tick, &view), Some((tick + 1, &next)), time, frame).as_ref().map(read)
    }

    /// Of a body that the server decides.
    fn pose_of(&self, id: BodyId, depth: u8) -> Option<Pose> {
        self.between(id, depth, |it| it.pose())
    }

    fn volume_of(&self, key: BodyId, among: &Characters) -> Option<Volume> {
        let (stance, body) =
            (self.between(key, FRAME_DEPTH, |it| it.stance())?, among.get(key)?.body());
        Some(Outline::of(&body).standing(stance.position, stance.up, stance.facing, stance.height))
    }
}

/// The level without the bodies that the server decides, and those of them that are in the way, as they were seen.
struct Seen<'a> {
    bodies: Vec<(BodyId, &'a Shape, Body)>,
    rewind: &'a Rewind<'a>,
}

impl World for Seen<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        near.add_beneath(self.rewind.level, 0, &|id| self.rewind.hides(id));
        self.bodies.iter().for_each(|(id, shape, body)| near.add(*id, body, shape));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let own = self.bodies.iter().find(|it| it.0 == id).map(|it| it.2);
        own.or_else(|| self.rewind.level.body(id).filter(|_| !self.rewind.hides(id)))
    }
}
