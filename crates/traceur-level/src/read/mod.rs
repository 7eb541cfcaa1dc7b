//! Reads scenes and tuning files. Nothing unknown is ever passed over.

mod act;
pub(crate) mod cast;
mod character;
pub(crate) mod data;
mod expect;
mod field;
mod files;
mod modifier;
mod shape;
mod solid;
pub(crate) mod syntax;
mod table;
mod tuning;

use std::path::Path;

use traceur::{Gravity, Tuning};

use crate::bundle::Store;
use crate::error::{Result, bail};
use crate::limits::CHARACTERS;
use crate::ranges::{COORDINATE, DIRECTION, GRAVITY, LENGTH, TICK_LENGTH, TICK_RATE, TIME};
use crate::scene::VERSION;
use crate::scene::cost::Size;
use crate::{GravityChange, LevelOptions, Rope, Scene, Station, Unloaded, Water};
use cast::Cast;
use field::Field;
use files::Files;
use syntax::parse;
use table::Table;

/// Years at any usual rate, and still exact as a time.
const LATEST_TICK: u64 = 1 << 36;

/// Of a planet that states none, in m/s².
const USUAL_STRENGTH: f64 = 9.81;

const KEYS: &[&str] = &[
    "version",
    "tick_rate",
    "tick_lengths",
    "start_tick",
    "things",
    "gravity",
    "gravity_change",
    "tuning",
    "start",
    "respawn_below",
    "check_flow",
    "solid",
    "water",
    "rope",
    "unloaded",
    "station",
    "character",
];

pub(crate) fn scene(
    source: &str,
    store: Store<'_>,
    folder: &Path,
    options: &LevelOptions,
) -> Result<Scene> {
    let value = parse(source)?;
    let root = Field { source, name: "", value: &value };
    check_version(root.unchecked_table()?)?;
    let root = root.table(KEYS)?;
    if root.fields().next().is_none() {
        bail!("is empty");
    }
    let defaults = Scene::default();
    let tick_rate = root.number("tick_rate", TICK_RATE)?.unwrap_or(defaults.tick_rate);
    let dials =
        |field: Field| Ok(tuning::overlay(field.unchecked_table()?, &[], &defaults.tuning)?.1);
    let characters = root.get("character").and_then(Field::items);
    let count = characters.as_ref().map_or(0, ExactSizeIterator::len);
    if let Some(extra) = characters.and_then(|mut all| all.nth(CHARACTERS)) {
        return Err(extra.error(format!("the scene passes the limit of {CHARACTERS} characters")));
    }
    let (mut files, mut size) = (Files::new(store, folder, options), Size::default());
    let mut fixtures = Vec::new();
    let mut scene = Scene {
        tick_rate,
        moves: traceur::Controller::default(),
        tick_lengths: root
            .optional("tick_lengths", |field| field.list(|item| item.number(TICK_LENGTH)))?
            .unwrap_or_default(),
        things: root.optional("things", |field| {
            field.saved("things", |bytes| traceur::Save::from_bytes(bytes).map(|_| bytes.to_vec()))
        })?,
        start_tick: root.optional("start_tick", |field| field.whole(0..=LATEST_TICK))?.unwrap_or(0),
        gravity: root.optional("gravity", gravity)?.unwrap_or(defaults.gravity),
        gravity_changes: root.each("gravity_change", gravity_change)?,
        tuning: root.optional("tuning", dials)?.unwrap_or(defaults.tuning),
        start: root.vector("start", COORDINATE)?,
        respawn_below: root.number("respawn_below", COORDINATE)?,
        check_flow: root.optional("check_flow", Field::flag)?.unwrap_or(false),
        solids: root.each("solid", |field| {
            let solid = solid::read(field, &mut files)?;
            let mut count = |solid| size.add(solid).map_err(|cause| field.error(cause));
            count(&solid)?;
            let first = fixtures.len();
            if field.unchecked_table()?.flag("fixtures")? != Some(false) {
                fixtures.extend(solid.fixtures());
            }
            fixtures[first..].iter().try_for_each(count)?;
            Ok(solid)
        })?,
        water: root.each("water", water)?,
        ropes: root.each("rope", rope)?,
        unloaded: root.each("unloaded", unloaded)?,
        stations: root.each("station", station)?,
        characters: Vec::new(),
    };
    // After the others, which so keep their numbers.
    scene.solids.append(&mut fixtures);
    let cast = Cast::new(&scene.solids, count);
    scene.characters = root.each("character", |field| character::read(field, &scene, &cast))?;
    files.check_options_were_used()?;
    size.add_bodies(scene.water.len() + scene.ropes.len())?;
    scene.check_work(scene.characters.len(), scene.ticks())?;
    scene.gravity_changes.sort_by(|a, b| a.at.total_cmp(&b.at));
    scene.start = scene.start.or_else(|| scene.solids.iter().find_map(solid::start));
    Ok(scene)
}

pub(crate) fn tuning_file(source: &str, base: &Tuning) -> Result<Tuning> {
    let value = parse(source)?;
    let root = Field { source, name: "", value: &value }.unchecked_table()?;
    check_version(root)?;
    if let Some(field) = root.get("tuning") {
        return Err(field.error("a tuning file has its dials at the top level, not in [tuning]"));
    }
    Ok(tuning::overlay(root, &["version"], base)?.1)
}

/// Comes before all else, since a newer file may well have unknown keys.
fn check_version(root: Table) -> Result<()> {
    let Some(field) = root.get("version") else { return Ok(()) };
    match field.unchecked_number() {
        Some(version) if version == VERSION as f64 => Ok(()),
        Some(version) if version > VERSION as f64 => {
            let message = format!(
                "the file is version {version}, which is newer than this Traceur reads \
                 (version {VERSION}); upgrade Traceur"
            );
            Err(field.error(message).of_newer_version())
        }
        _ => Err(field.must_be(format!("the number {VERSION}"))),
    }
}

fn gravity(field: Field) -> Result<Gravity> {
    if !field.value.get_ref().is_table() {
        return field.vector(GRAVITY).map(Gravity::Uniform);
    }
    let table = field.table(&["toward", "strength"])?;
    Ok(Gravity::Toward {
        point: table.require("toward")?.vector(COORDINATE)?,
        strength: table.number("strength", GRAVITY)?.unwrap_or(USUAL_STRENGTH),
    })
}

fn gravity_change(field: Field) -> Result<GravityChange> {
    let table = field.table(&["at", "gravity"])?;
    Ok(GravityChange {
        at: table.require("at")?.number(TIME)?,
        gravity: gravity(table.require("gravity")?)?,
    })
}

fn water(field: Field) -> Result<Water> {
    let table = field.table(&["center", "size"])?;
    Ok(Water {
        center: table.require("center")?.vector(COORDINATE)?,
        size: table.require("size")?.vector(LENGTH)?,
    })
}

fn rope(field: Field) -> Result<Rope> {
    let table = field.table(&["anchor", "length", "capacity"])?;
    Ok(Rope {
        anchor: table.require("anchor")?.vector(COORDINATE)?,
        length: table.require("length")?.number(LENGTH)?,
        capacity: solid::capacity(table)?,
    })
}

fn unloaded(field: Field) -> Result<Unloaded> {
    let table = field.table(&["center", "size", "until"])?;
    Ok(Unloaded {
        center: table.require("center")?.vector(COORDINATE)?,
        size: table.require("size")?.vector(LENGTH)?,
        until: table.number("until", TIME)?,
    })
}

fn station(field: Field) -> Result<Station> {
    let table = field.table(&["name", "position", "facing"])?;
    Ok(Station {
        name: table.require("name")?.text()?.to_owned(),
        position: table.require("position")?.vector(COORDINATE)?,
        facing: table.vector("facing", DIRECTION)?,
    })
}
