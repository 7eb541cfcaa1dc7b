//! A way through a scene's stations, as data.

use serde::Deserialize;
use serde::de::IgnoredAny;
use traceur::glam::DVec3;
use traceur_level::{EventPattern, Scene};

use crate::version::Version;
use crate::{Error, Means};

/// Waypoints for the autopilot, station by station.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    #[serde(default, rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "station")]
    pub(super) visits: Vec<Visit>,
}

impl Route {
    /// The way round the built-in course.
    pub fn course() -> Self {
        Self::from_toml(include_str!("../../route.toml")).expect("the built-in route is valid")
    }

    /// To each of a scene's stations in turn, by any means.
    pub fn through(scene: &Scene) -> Self {
        let names = scene.stations.iter().map(|station| station.name.clone());
        Self {
            _version: IgnoredAny,
            visits: names.map(|name| Visit { name, ..Visit::default() }).collect(),
        }
    }

    /// Reads a route.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        /// Read before all else, since a newer file may well have unknown keys.
        #[derive(Deserialize)]
        struct Header {
            #[serde(default, rename = "version")]
            _version: Version<1>,
        }
        let route = toml::from_str::<Header>(text).and_then(|_| toml::from_str(text));
        let route: Self = route.map_err(|cause| Error::Route(cause.to_string()))?;
        let is_sound = |leg: &Leg| {
            (0.0..=LONGEST_WAIT).contains(&leg.wait) && leg.to.is_none_or(|to| to.is_finite())
        };
        match route.visits.iter().find(|visit| !visit.legs.iter().all(is_sound)) {
            None => Ok(route),
            Some(Visit { name, .. }) => Err(Error::Route(format!(
                "at `{name}`, `to` must be finite and `wait` from 0 to {LONGEST_WAIT} s"
            ))),
        }
    }
}

/// In seconds.
const LONGEST_WAIT: f64 = 3600.0;

/// What to do at one station. Points are `[ahead, up, right]` from it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Visit {
    pub name: String,
    #[serde(default)]
    pub legs: Vec<Leg>,
    /// The moves that the station is built for. The autopilot is not told of them.
    #[serde(default)]
    needs: Vec<Means>,
    #[serde(default)]
    pub expect: Vec<Pattern>,
    #[serde(default)]
    pub never: Vec<Pattern>,
}

impl Visit {
    /// The moves without which it is skipped.
    pub(crate) fn needs(&self) -> impl Iterator<Item = Means> {
        self.needs.iter().copied().chain(self.legs.iter().filter_map(|leg| leg.using))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Leg {
    pub to: Option<DVec3>,
    /// A move that the way there must use.
    pub using: Option<Means>,
    /// How long to let go of the controls afterward, in seconds.
    pub wait: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pattern {
    kind: String,
    #[serde(rename = "move")]
    move_name: Option<String>,
}

impl From<&Pattern> for EventPattern {
    fn from(pattern: &Pattern) -> Self {
        let mut full = Self::new(&pattern.kind);
        full.move_name.clone_from(&pattern.move_name);
        full
    }
}
