//! What is worth knowing about a level, and fails nothing.

use super::explored::Reach;
use super::zones::is_named_forbidden;

impl Reach {
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.scene.summary().faults().map(String::from));
        let solids = self.scene.solids.iter().filter(|it| !it.sensor);
        let names = solids.filter_map(|it| it.name.as_deref());
        let names =
            names.filter(|it| is_named_forbidden(it).is_some() && !self.is_meant_as_zone(it));
        notes.extend(names.map(|name| format!("`{name}` is not a zone: it lacks `sensor = true`")));
        if self.zones.is_empty() && self.goal.is_none() {
            notes.push("the level has no goal and no forbidden zone, so none was checked".into());
        }
        notes
    }
}
