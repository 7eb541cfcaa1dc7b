//! Sensors entered and left along a tick's path.

use glam::DVec3;
use traceur_names::{BodyId, Event};

use super::Motor;
use crate::state::{Brief, REMEMBERED_SENSORS, Sensors, front_of};
use crate::sweep::{Filter, Volume};
use crate::world::{Aabb, Body, Kinds, Marks};

/// Where the body is and how it stands, which is less to keep than its volume.
pub(crate) struct Stance {
    feet: DVec3,
    up: DVec3,
    front: DVec3,
    height: f64,
}

impl Stance {
    pub(crate) fn of(state: &Brief) -> Self {
        Self {
            feet: state.position,
            up: state.up,
            front: front_of(state.facing, state.up, state.twist),
            height: state.height,
        }
    }
}

impl Motor<'_> {
    /// Reports the sensors that the path has entered and left. `before` is the body at its start, if it is not as the last tick left
    /// it, and `gathers` is how often the cache had gathered then.
    #[inline(always)]
    pub(crate) fn sense(&mut self, before: Option<&Stance>, gathers: u32) {
        let (state, near) = (&*self.state, &*self.space.near);
        // A capsule goes only where it has been swept, and a sweep that left the region would have gathered.
        let is_in_region =
            near.gathers == gathers && self.limits.outline.is_capsule() && !state.embedded;
        debug_assert!(
            !is_in_region
                || !state.position.is_finite()
                || near.region.contains(&self.capsule(0.0).bounds())
        );
        if !is_in_region || near.has_volumes() || state.sensors.count > 0 {
            self.sense_nearby(before, is_in_region);
        }
    }

    #[inline(never)]
    fn sense_nearby(&mut self, before: Option<&Stance>, is_in_region: bool) {
        if !is_in_region {
            self.cover_path();
        }
        let stood = before.map_or((self.before.up, self.before.height), |it| (it.up, it.height));
        if (self.space.near.has_volumes() || self.state.sensors.count > 0)
            && !self.keeps_its_sensors(stood)
        {
            self.sense_changes(before.unwrap_or(&Stance::of(self.before)));
        }
    }

    /// Gathers all along the path, and gives its bounds.
    fn cover_path(&mut self) -> Aabb {
        let around = self.body_at(DVec3::ZERO).bounds();
        let path = Aabb::around(self.report.path.iter().copied());
        self.space.cover(Aabb { min: path.min + around.min, max: path.max + around.max });
        path
    }

    #[inline(never)]
    fn sense_changes(&mut self, before: &Stance) {
        let path = self.cover_path();
        let (known, first_event) = (self.state.sensors, self.report.events.len());
        let (now, before) = (
            self.body_at(self.state.position),
            self.limits.outline.standing(before.feet, before.up, before.front, before.height),
        );
        let turned = (now.start - self.state.position - (before.start - self.report.path[0])).abs()
            + (now.axis - before.axis).abs();
        let passed = now.hull().grown((path.max - path.min + 2.0 * turned).length());
        let mut near = std::mem::take(self.bodies);
        self.space.near.list_bodies(&mut near, |part| {
            part.body.role.senses()
                && !known.remembered().contains(&part.id)
                && (part.body.moved() || part.may_touch(&passed))
        });
        // Those that it is in come first, so that none of them loses its place.
        self.state.sensors = Sensors::default();
        for &body in known.remembered() {
            if self.space.touches(&now, body)
                && self.space.near.parts().iter().any(|it| it.id == body && it.body.role.senses())
            {
                self.keep(body);
            } else {
                let tag = self.sensor(body).map_or(0, |sensor| sensor.surface.tag);
                self.emit(Event::sensor_left(body, tag));
            }
        }
        for &body in &near {
            self.sense_new(body, before);
        }
        *self.bodies = near;
        let mut events = std::mem::take(&mut self.report.events);
        events[first_event..].sort_unstable_by(|a, b| {
            let (a, b) = (self.moment_of(a, before), self.moment_of(b, before));
            a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))
        });
        self.report.events = events;
    }

    /// Whether it is plainly still in the sensors that it was in, and has come near no other. It `stood` with this up and height.
    #[inline(always)]
    fn keeps_its_sensors(&self, stood: (DVec3, f64)) -> bool {
        let (state, near, path) = (&*self.state, &*self.space.near, &self.report.path);
        let is_plain = self.limits.outline.is_capsule()
            && stood == (state.up, state.height)
            && !near.has(Marks::MOVING_VOLUME)
            && near.ignored.is_empty();
        if !is_plain {
            return false;
        }
        let (now, known) = (self.capsule(0.0), state.sensors.remembered());
        let corners = path.get(1..path.len() - 1).unwrap_or_default();
        let aside = corners.iter().map(|corner| (corner - state.position).abs().element_sum());
        let (passed, mut inside) = (now.grown(aside.fold(0.0, f64::max)), 0_u32);
        for part in near.parts_on_way(&passed, path[0] - state.position, Kinds::VOLUME) {
            match known.iter().position(|&id| id == part.id) {
                _ if !part.body.role.senses() => {}
                Some(at) if part.touches_start(&now) || part.touches(&now) == Some(true) => {
                    inside |= 1 << at
                }
                _ => return false,
            }
        }
        inside + 1 == 1 << known.len()
    }

    fn sense_new(&mut self, body: BodyId, before: Volume) {
        let Some(sensor) = self.sensor(body) else { return };
        let (tag, is) =
            (sensor.surface.tag, self.is_inside(body, self.body_at(self.state.position)));
        if is && usize::from(self.state.sensors.count) < REMEMBERED_SENSORS {
            self.keep(body);
            return self.emit(Event::sensor_entered(body, tag));
        }
        let mut seen = before;
        seen.start = sensor.carry(before.start);
        let was = self.is_inside(body, seen);
        if !was && (is || self.touched_at(body, before, false).is_some()) {
            self.emit(Event::sensor_entered(body, tag));
            self.emit(Event::sensor_left(body, tag));
        }
    }

    fn sensor(&self, id: BodyId) -> Option<Body> {
        self.space.body(id).filter(|sensor| sensor.role.senses())
    }

    fn is_inside(&mut self, sensor: BodyId, body: Volume) -> bool {
        self.space.touches(&body, sensor)
    }

    fn keep(&mut self, sensor: BodyId) {
        let sensors = &mut self.state.sensors;
        sensors.ids[usize::from(sensors.count)] = sensor;
        sensors.count += 1;
    }

    /// Sorts events along the path. An entry always comes before the leaving of the same sensor.
    fn moment_of(&mut self, event: &Event, before: Volume) -> (f64, BodyId, bool) {
        let (&Event::SensorEntered { body, .. } | &Event::SensorLeft { body, .. }) = event else {
            return Default::default();
        };
        let leaves = matches!(event, Event::SensorLeft { .. });
        let first = self.touched_at(body, before, false).unwrap_or(0.0);
        let last = leaves.then(|| self.touched_at(body, before, true)).flatten();
        (last.map_or(first, |last| last.max(first)), body, leaves)
    }

    /// After how many legs the path, as the sensor saw it, touched the sensor first, or `last`.
    fn touched_at(&mut self, id: BodyId, before: Volume, last: bool) -> Option<f64> {
        let (sensor, path) = (self.sensor(id)?, &self.report.path);
        // A ride is the first leg, so a sensor that rides along sees no motion in it. A body that
        // has turned over has kept its middle.
        let half = 0.5 * before.axis.length() + before.radius;
        let start = sensor.carry(before.start + before.axis * 0.5) - self.state.up * half;
        let legs = (path.len() - 1).max(1);
        (0..legs).map(|leg| if last { legs - 1 - leg } else { leg }).find_map(|leg| {
            let path = &self.report.path;
            let (from, to) =
                (if leg == 0 { start } else { path[leg] }, path[(leg + 1).min(path.len() - 1)]);
            let (from, to) = if last { (to, from) } else { (from, to) };
            let hit = self.space.cast(self.body_at(from), to - from, 0.0, Filter::Only(id))?;
            Some(leg as f64 + if last { 1.0 - hit.fraction } else { hit.fraction })
        })
    }
}
