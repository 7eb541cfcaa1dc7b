//! Being crushed: a moving body that leaves no way out passes over the character.

use glam::DVec3;
use traceur_names::{BodyId, Event};

use super::Motor;
use crate::sweep::{Filter, Volume};
use crate::world::Body;

impl Motor<'_> {
    pub(super) fn crush(&mut self, body: BodyId) {
        // A light one that has spun its way in is driven out from the next tick on.
        if self.light_body(body).is_some() {
            return self.space.near.hold_off(body);
        }
        self.report_crush(body);
        (self.state.embedded, self.state.crusher) = (true, Some(body));
    }

    /// A crush lasts through every tick that begins inside a mover, even one that finds a way out:
    /// the mover was not pushing, so that way may be on its far side.
    #[cold]
    pub(super) fn stay_crushed(&mut self, start: DVec3) {
        let was = self.body_at(start);
        self.report_crushes(start, |mover| was.carried_by(mover));
    }

    /// Names every mover that a crushed body ends the tick inside, and not only the first.
    #[cold]
    pub(crate) fn name_crushers(&mut self) {
        let body = self.body_at(self.state.position);
        self.report_crushes(self.state.position, |_| body);
    }

    fn report_crushes(&mut self, start: DVec3, as_seen_by: impl Fn(&Body) -> Volume) {
        self.list_movers(start);
        self.space.near.stop_ignoring();
        for at in 0..self.bodies.len() {
            let id = self.bodies[at];
            let mover = self.space.body(id).filter(|body| !body.surface.one_way);
            if let Some(mover) = mover.filter(|_| self.light_body(id).is_none())
                && self.space.deepest(as_seen_by(&mover), Filter::Only(id)).is_some()
            {
                self.report_crush(id);
            }
        }
    }

    fn report_crush(&mut self, body: BodyId) {
        if !self.report.events.contains(&Event::crushed(body)) {
            self.emit(Event::crushed(body));
        }
    }
}
