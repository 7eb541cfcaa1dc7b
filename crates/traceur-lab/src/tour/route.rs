//! A way through a scene's stations, as data.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use traceur::glam::DVec3;
use traceur::{Button, MoveId, MoveSet};
use traceur_level::file::read_text;
use traceur_level::{EventPattern, Expect, Scene, ScriptedCharacter, from_toml};
use unicode_normalization::UnicodeNormalization;

use crate::limits::{ROUTE_BYTES, TOUR_TICKS, WAYPOINTS};
use crate::version::Version;
use crate::{Error, Means};

/// Waypoints for the autopilot, station by station.
#[derive(Clone, Debug)]
pub struct Route {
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
        Self { visits: names.map(|name| Visit { name, ..Visit::default() }).collect() }
    }

    /// Reads a route file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_toml(&read_text(path)?).map_err(|cause| Error::read(path, cause))
    }

    /// Reads a route from a file's text.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        /// Read before all else, since a newer file may well have unknown keys.
        #[derive(Deserialize)]
        struct Header {
            #[serde(default, rename = "version")]
            _version: Version<1>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(default, rename = "version")]
            _version: IgnoredAny,
            station: Vec<Visit>,
        }
        traceur::Error::check("route size in bytes", text.len() as f64, 0.0, ROUTE_BYTES as f64)?;
        let file = from_toml::<Header>(text).and_then(|_| from_toml::<File>(text));
        let visits = file.map_err(Error::invalid)?.station;
        let route = Self { visits };
        route.check_length()?;
        for visit in &route.visits {
            let name = &visit.name;
            visit.validate().map_err(|cause| Error::invalid(format!("at `{name}`: {cause}")))?;
        }
        Ok(route)
    }

    fn check_length(&self) -> Result<(), traceur::Error> {
        let count: usize = self.visits.iter().map(|visit| 1 + visit.legs.len()).sum();
        traceur::Error::check("number of stations and legs", count as f64, 0.0, WAYPOINTS as f64)
    }

    /// Refuses a route that is too long to follow in a scene.
    pub(super) fn check_against(&self, scene: &Scene) -> Result<(), Error> {
        self.check_length()?;
        let legs = self.visits.iter().flat_map(|visit| &visit.legs);
        let ticks = (legs.map(|leg| leg.wait).sum::<f64>() * scene.tick_rate).round();
        traceur::Error::check("number of ticks that a route waits", ticks, 0.0, TOUR_TICKS as f64)?;
        Ok(scene.check_work(1, ticks as u64)?)
    }
}

/// The index of the station with this name, in whichever Unicode form. Of several, it is the first at
/// or after the index `from`, going round.
pub fn find_station(scene: &Scene, name: &str, from: usize) -> Result<usize, Error> {
    let stations = &scene.stations;
    let mut order = (from..stations.len()).chain(0..stations.len());
    order.find(|&index| stations[index].name.nfc().eq(name.nfc())).ok_or_else(|| {
        let known: Vec<&String> = stations.iter().map(|station| &station.name).collect();
        Error::invalid(format!("the scene has no station `{name}`; it has {known:?}"))
    })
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
    expect: Vec<Pattern>,
    #[serde(default)]
    never: Vec<Pattern>,
}

impl Visit {
    /// The moves without which it is skipped.
    pub(crate) fn needs(&self) -> impl Iterator<Item = Means> {
        self.needs.iter().copied().chain(self.legs.iter().filter_map(|leg| leg.using))
    }

    /// The moves that it expects to start on a door, a load or a seat.
    pub(crate) fn things(&self) -> impl Iterator<Item = MoveId> {
        let is_expected =
            |id: &MoveId| self.expect.iter().any(|it| it.move_name.as_deref() == Some(id.name()));
        MoveSet::THINGS.iter().filter(is_expected)
    }

    pub(crate) fn expectations(&self) -> Expect {
        let mut expect = Expect::default();
        expect.events = self.expect.iter().map(Into::into).collect();
        expect.never = self.never.iter().map(Into::into).collect();
        expect
    }

    fn validate(&self) -> Result<(), String> {
        let is_sound = |leg: &Leg| {
            (0.0..=LONGEST_WAIT).contains(&leg.wait)
                && leg.to.is_none_or(|to| to.is_finite())
                && leg.movement.is_finite()
        };
        if !self.legs.iter().all(is_sound) {
            return Err(format!(
                "`to` and `move` must be finite and `wait` from 0 to {LONGEST_WAIT} s"
            ));
        }
        // A misspelt `never` would always hold. The reader of scenes knows the names.
        let (mut scene, mut character) = (Scene::default(), ScriptedCharacter::new(DVec3::ZERO));
        character.expect = self.expectations();
        scene.characters.push(character);
        let read = scene.to_toml(".").and_then(|text| Scene::from_toml(&text, "."));
        read.map(drop).map_err(|cause| cause.message().to_owned())
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Leg {
    pub to: Option<DVec3>,
    /// A move that the way there must use.
    pub using: Option<Means>,
    /// How long to leave the steering afterward, in seconds, and what to hold and which way to walk meanwhile.
    pub wait: f64,
    pub hold: Vec<Button>,
    #[serde(rename = "move")]
    pub movement: DVec3,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pattern {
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
