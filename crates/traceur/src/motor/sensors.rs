//! Sensors entered and left along a tick's path.

use super::Motor;
use crate::state::{REMEMBERED_SENSORS, Sensors};
use crate::sweep::Filter;
use crate::{Aabb, BodyId, Capsule, Event, Role};

impl Motor<'_> {
    /// Reports the sensors that the path has entered and left. `before` is the body at its start.
    #[inline]
    pub(crate) fn sense(&mut self, before: Capsule) {
        let around = self.body_at(glam::DVec3::ZERO).bounds();
        let path = Aabb::around(self.report.path.iter().copied());
        self.space.cover(Aabb { min: path.min + around.min, max: path.max + around.max });
        if self.space.near.has_volumes || self.state.sensors.count > 0 {
            self.sense_each(before);
        }
    }

    fn sense_each(&mut self, before: Capsule) {
        let known = std::mem::take(&mut self.state.sensors);
        self.bodies.clear();
        self.bodies.extend(known.remembered());
        self.bodies.extend(
            self.space
                .near
                .parts()
                .iter()
                .filter(|part| part.body.role != Role::Solid)
                .map(|part| part.id),
        );
        self.bodies.sort_unstable();
        self.bodies.dedup();
        for at in 0..self.bodies.len() {
            self.sense_one(self.bodies[at], &known, before);
        }
    }

    fn sense_one(&mut self, body: BodyId, known: &Sensors, before: Capsule) {
        let sensor = self.space.body(body).filter(|sensor| sensor.role != Role::Solid);
        let tag = sensor.map_or(0, |sensor| sensor.surface.tag);
        // Where the body began the tick, as the sensor saw it.
        let carried =
            sensor.map_or(before.start, |sensor| sensor.carry(before.start)) - before.start;
        let mut inside = |capsule: Capsule| {
            sensor.is_some() && self.space.deepest(capsule, Filter::Only(body)).is_some()
        };
        let forgotten =
            known.overflow && known.remembered().last().is_some_and(|&last| body > last);
        let was = known.remembered().contains(&body)
            || forgotten && inside(Capsule { start: before.start + carried, ..before });
        let is = inside(Capsule::standing(
            self.state.position,
            self.state.up,
            self.tuning.body.radius,
            self.state.height,
        ));
        let crossed = !was
            && !is
            && sensor.is_some()
            && (0..self.report.path.len()).any(|leg| {
                let to = self.report.path[leg];
                let from = if leg == 0 { to + carried } else { self.report.path[leg - 1] };
                self.space.cast(self.body_at(from), to - from, 0.0, Filter::Only(body)).is_some()
            });
        if is && !was || crossed {
            self.report.events.push(Event::SensorEntered { body, tag });
        }
        if was && !is || crossed {
            self.report.events.push(Event::SensorLeft { body, tag });
        }
        let sensors = &mut self.state.sensors;
        if is && usize::from(sensors.count) < REMEMBERED_SENSORS {
            sensors.ids[usize::from(sensors.count)] = body;
            sensors.count += 1;
        } else {
            sensors.overflow |= is;
        }
    }
}
