use glam::DVec3;

/// What faults are skipped as, and how many of them get a line of their own.
const FAULTS: &str = "parts that cannot work";
const MOST_FAULTS: usize = 16;

/// What a level holds and what was left out of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Triangles as the files give them, degenerate ones included.
    pub triangles: usize,
    /// All the brushes of the maps, whether they collide or not.
    pub brushes: usize,
    /// The lowest and highest corner of all that collides; `None` if nothing does.
    pub bounds: Option<[DVec3; 2]>,
    /// What does not collide, and why.
    pub skipped: Vec<Skipped>,
    /// Advice, such as a likelier scale.
    pub hints: Vec<String>,
    /// The names of the nodes that are named as zones and are none. [`Self::faults`] says why.
    pub failed_zones: Vec<String>,
}

/// Things of one kind that were left out of the collision geometry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// What they are, such as `trigger brushes`.
    pub what: String,
    /// How many there were.
    pub count: usize,
    /// Why they were left out.
    pub why: String,
}

impl Summary {
    /// Those of `skipped` that a designer may have meant to work, each in words: a door that nothing
    /// opens, a teleporter that leads nowhere, an exit or a zone that is not read as one.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.skipped.iter().filter(|it| it.what == FAULTS).map(|it| it.why.as_str())
    }

    pub(crate) fn fault(&mut self, why: &str) {
        let has_room = self.faults().count() < MOST_FAULTS;
        let why = if has_room { why } else { "more parts cannot work than are named here" };
        self.skip(FAULTS, 1, &crate::text::printable(why));
    }

    pub(crate) fn skip(&mut self, what: &str, count: usize, why: &str) {
        let mut known = self.skipped.iter_mut();
        match known.find(|s| s.what == what && s.why == why) {
            Some(skipped) => skipped.count += count,
            None if count == 0 => {}
            None => {
                self.skipped.push(Skipped { what: what.to_owned(), count, why: why.to_owned() })
            }
        }
    }

    /// Grows the bounds to take in some points.
    pub(crate) fn enclose(&mut self, points: impl IntoIterator<Item = DVec3>) {
        for point in points {
            let [min, max] = self.bounds.unwrap_or([point; 2]);
            self.bounds = Some([min.min(point), max.max(point)]);
        }
    }
}
