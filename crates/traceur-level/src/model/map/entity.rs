//! An entity's keys, read as Quake reads them.

use glam::DVec3;
use traceur::Aabb;

use super::convex::Plane;
use crate::model::Brush;

/// Larger numbers are cut down to this, so that what is worked out from them stays finite and exact.
const LARGEST: f64 = (1 << 24) as f64;

/// One entity, with the shapes of its brushes in map units.
#[derive(Default)]
pub(super) struct Entity {
    /// With the keys in lower case.
    pub keys: Vec<(String, String)>,
    /// In lower case.
    pub class: String,
    pub solids: Vec<Brush>,
    /// The faces of each of those.
    pub planes: Vec<Vec<Plane>>,
    /// The box round all its brushes but that of its origin, if it has any.
    pub bounds: Option<Aabb>,
    /// The middle of its `origin` brush.
    pub pivot: Option<DVec3>,
}

impl Entity {
    pub(super) fn new(keys: impl Iterator<Item = (String, String)>) -> Self {
        let keys = keys.map(|(key, value)| (key.to_lowercase(), value)).collect();
        let entity = Self { keys, ..Self::default() };
        Self { class: entity.text("classname").unwrap_or_default().to_lowercase(), ..entity }
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.keys.iter().rfind(|it| it.0 == key).map(|it| it.1.as_str()).filter(|it| !it.is_empty())
    }

    /// The game takes a zero, and what is no number, as unset.
    pub(super) fn number(&self, key: &str) -> Option<f64> {
        let number = self.text(key)?.trim().parse::<f32>().ok();
        number
            .filter(|it| it.is_finite() && *it != 0.0)
            .map(|it| f64::from(it).clamp(-LARGEST, LARGEST))
    }

    pub(super) fn vector(&self, key: &str) -> Option<DVec3> {
        let numbers = self.text(key)?.split_whitespace().map(|it| it.parse().ok());
        let numbers: [f64; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(DVec3::from(numbers))
            .filter(|it| it.is_finite())
            .map(|it| it.map(|it| it.clamp(-LARGEST * LARGEST, LARGEST * LARGEST)))
    }

    pub(super) fn has_flag(&self, flag: u32) -> bool {
        self.number("spawnflags").is_some_and(|flags| flags as u32 & flag != 0)
    }

    /// The values of the keys that pass a test. Mods number their further names and targets.
    fn numbered(&self, test: fn(&str) -> bool) -> impl Iterator<Item = &str> {
        let passes = move |key: &str| test(key.trim_end_matches(|it: char| it.is_ascii_digit()));
        self.keys.iter().filter(move |it| passes(&it.0) && !it.1.is_empty()).map(|it| it.1.as_str())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.numbered(|key| key == "targetname")
    }

    /// The names that it fires.
    pub(super) fn fires(&self) -> impl Iterator<Item = &str> {
        self.numbered(|key| key.ends_with("target") && key != "killtarget")
    }

    /// The names that it removes.
    pub(super) fn kills(&self) -> impl Iterator<Item = &str> {
        self.numbered(|key| key == "killtarget")
    }

    /// Whether it is a door that each firing sends the other way, whatever its `wait`.
    pub(super) fn toggles(&self) -> bool {
        const TOGGLE: u32 = 32;
        self.class == "func_door" && self.has_flag(TOGGLE)
    }

    /// Whether its `wait` says that it never comes back, goes on or fires again.
    pub(super) fn waits_for_ever(&self) -> bool {
        self.number("wait").is_some_and(|wait| wait < 0.0) && !self.toggles()
    }

    pub(super) fn speed(&self, usual: f64) -> f64 {
        self.number("speed").map_or(usual, f64::abs)
    }

    /// The way that it faces or moves. An `angle` of -1 is up, and of -2 down.
    pub(super) fn direction(&self) -> DVec3 {
        let yaw = self.number("angle").map(|yaw| DVec3::Y * yaw);
        let angles = yaw.or(self.vector("angles")).unwrap_or_default();
        if angles == DVec3::NEG_Y {
            return DVec3::Z;
        } else if angles == DVec3::NEG_Y * 2.0 {
            return DVec3::NEG_Z;
        }
        // A right angle gives exactly zero, so that a level door does not rise.
        let cos = |degrees: f64| match degrees.rem_euclid(180.0) {
            90.0 => 0.0,
            _ => traceur::math::cos_degrees(degrees.rem_euclid(360.0)),
        };
        let (pitch, yaw) = (angles.x, angles.y);
        DVec3::new(cos(pitch) * cos(yaw), cos(pitch) * cos(yaw - 90.0), -cos(pitch - 90.0))
    }

    /// What it is and where, in the editor's coordinates.
    pub(super) fn description(&self) -> String {
        let what = match self.class.as_str() {
            "func_button" => "button",
            "item_key1" => "silver key",
            "item_key2" => "gold key",
            class => class,
        };
        match self.bounds.map(|it| it.center()).or(self.vector("origin")) {
            Some(DVec3 { x, y, z }) => format!("the {what} at {x:.0} {y:.0} {z:.0}"),
            None => format!("a {what}"),
        }
    }

    /// Whether a single player's game on normal skill starts with it.
    pub(super) fn is_spawned(&self) -> bool {
        const NOT_ON_NORMAL: u32 = 512;
        let is_left_out = self.has_flag(NOT_ON_NORMAL)
            || self.number("notsingle").is_some()
            || self.class == "func_episodegate";
        self.is_world() || !is_left_out
    }

    /// Whether the compiler merges it into the world, whatever its flags.
    pub(super) fn is_world(&self) -> bool {
        ["worldspawn", "func_group", "func_detail"].iter().any(|it| self.class.starts_with(it))
    }
}
