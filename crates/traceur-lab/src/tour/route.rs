//! A way through a scene's stations, as data.

use serde::Deserialize;
use traceur::Button;
use traceur::glam::DVec3;
use traceur_level::EventPattern;

use crate::Error;

/// Waypoints and buttons that take a character through a scene's stations, whatever its speed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    #[serde(rename = "station")]
    pub(super) visits: Vec<Visit>,
}

impl Route {
    /// The way round the built-in course.
    pub fn course() -> Self {
        Self::from_toml(include_str!("../../route.toml")).expect("the built-in route is valid")
    }

    /// Reads a route.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        toml::from_str(text).map_err(|cause| Error::Route(cause.to_string()))
    }
}

/// What to do at one station. Points are `[ahead, up, right]` from it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Visit {
    pub name: String,
    pub legs: Vec<Leg>,
    #[serde(default)]
    pub expect: Vec<Pattern>,
    #[serde(default)]
    pub never: Vec<Pattern>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Leg {
    /// Where to steer; nowhere, if `None`.
    pub to: Option<DVec3>,
    /// What to look at.
    pub look: Option<DVec3>,
    #[serde(default)]
    pub hold: Vec<Button>,
    #[serde(default)]
    pub until: Until,
}

/// What ends a leg.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Until {
    /// The feet reach `to`, at any speed.
    #[default]
    Arrived,
    /// The feet come to rest at `to`.
    Stopped,
    /// A jump press would start a vault or mantle.
    Ready,
    Mode(String),
    /// An event of this kind.
    Event(String),
    Seconds(f64),
    /// The feet are about this far above the station.
    Level(f64),
    /// The feet are at least as far ahead as this point, and level with it.
    Passed(DVec3),
    /// There is a floor at this point, as when a lift has come.
    Floor(DVec3),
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
