//! What a report that passes may have left unchecked.

use super::explored::Reach;
use super::zones::is_named_forbidden;

impl Reach {
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.scene.summary().faults().map(String::from));
        let solids =
            self.scene.solids.iter().filter(|it| !it.sensor && is_named_forbidden(it).is_some());
        let names = solids.filter_map(|it| it.name.as_ref());
        notes.extend(names.map(|name| format!("`{name}` is not a zone: it lacks `sensor = true`")));
        if self.zones.is_empty() && self.goal.is_none() {
            notes.push("the level has no goal and no forbidden zone, so none was checked".into());
        }
        let (start, is_cut_short) = (self.at(0), !self.found.outskirts.is_empty());
        for (number, zone) in (0..).zip(&self.zones) {
            let furthest = (zone.bounds.min - start).abs().max((zone.bounds.max - start).abs());
            let is_beyond = is_cut_short && furthest.length() > self.within;
            if zone.is_forbidden && is_beyond && !self.found.zones.contains_key(&number) {
                notes.push(format!(
                    "`{}` was not examined where it lies over {:.0} m from the start",
                    zone.name, self.within
                ));
            }
        }
        notes
    }
}
