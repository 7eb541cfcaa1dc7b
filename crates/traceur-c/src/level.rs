//! Level files, scenes and tuning files.

use std::ffi::c_char;

use traceur_level::{Bundle, LevelOptions, Scene, Stage, Up, tuning_from_toml, tuning_to_toml};

use crate::call::{Result, TraceurStatus, call, lend};
use crate::handle::{self, Object};
use crate::home::Home;
use crate::host::TraceurHost;
use crate::math::{TraceurBool, TraceurVec3};
use crate::raw::{self, Out, Struct};
use crate::tuning::{TraceurTuning, on_tuning};

/// A `.glb`, `.gltf`, `.obj` or `.map` file, or a `.toml` scene, that has been read.
pub struct TraceurLevel(Scene);

impl Object for TraceurLevel {
    const NAME: &'static str = "level";
}

/// Which of a file's axes is up.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurAxis {
    /// The format's own: Y, or Z for a Quake map.
    Usual = 0,
    /// X.
    X = 1,
    /// Y.
    Y = 2,
    /// Z.
    Z = 3,
}

/// How a level file is read. All zeros is the format's own way.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurLevelOptions {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurAxis`.
    pub up: u32,
    /// Metres for each of the file's units. With 0, it is 1, or 1/32 for a Quake map.
    pub scale: f64,
}

impl Struct for TraceurLevelOptions {}

/// A file that is in memory.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurFile {
    /// The size of this struct.
    pub size: u32,
    /// Its name, whose extension gives its format.
    pub name: *const c_char,
    /// What it holds.
    pub bytes: *const u8,
    /// How many bytes that is.
    pub byte_count: usize,
}

impl Struct for TraceurFile {}

/// What a level says besides its bodies.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurLevelInfo {
    /// The size of this struct.
    pub size: u32,
    /// Whether it has a `start`.
    pub has_start: TraceurBool,
    /// Where a player's feet start.
    pub start: TraceurVec3,
    /// The steps a second that it was made for.
    pub tick_rate: f64,
    /// The height below which a player has fallen out of it, or minus infinity.
    pub lowest: f64,
    /// How many stations it has.
    pub station_count: usize,
}

impl Struct for TraceurLevelInfo {}

/// A named place in a scene.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurStation {
    /// The size of this struct.
    pub size: u32,
    /// Where the feet go.
    pub position: TraceurVec3,
    /// The way to face, or zero.
    pub facing: TraceurVec3,
    /// Its name. It lasts until this thread next asks for a text.
    pub name: *const c_char,
}

impl Struct for TraceurStation {}

unsafe fn options_of(options: *const TraceurLevelOptions) -> Result<LevelOptions> {
    let TraceurLevelOptions { up, scale, .. } =
        raw::read_optional(options, "options")?.unwrap_or_else(raw::blank);
    let up = raw::choose(up, "up", &[None, Some(Up::X), Some(Up::Y), Some(Up::Z)])?;
    traceur::Error::check("scale", scale, 0.0, f64::MAX)?;
    Ok(LevelOptions::default().with_up(up).with_scale(Some(scale).filter(|&scale| scale != 0.0)))
}

unsafe fn make(
    level: *mut *mut TraceurLevel,
    read: impl FnOnce() -> Result<Scene>,
) -> TraceurStatus {
    call(|| Out::value(level, "level")?.put(handle::new(TraceurLevel(read()?))))
}

fn on_level(level: *const TraceurLevel, work: impl FnOnce(&Scene) -> Result) -> TraceurStatus {
    call(|| handle::with(level, |level| work(&level.0)))
}

/// Reads a level from the disk. The path is UTF-8 on every platform, and `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_level_open(
    path: *const c_char,
    options: *const TraceurLevelOptions,
    level: *mut *mut TraceurLevel,
) -> TraceurStatus {
    make(level, || Ok(Scene::open_with(raw::text(path, "path")?, &options_of(options)?)?))
}

/// Reads a level from memory. The first file is the level, and the others are those that it names. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_level_read(
    files: *const TraceurFile,
    count: usize,
    options: *const TraceurLevelOptions,
    level: *mut *mut TraceurLevel,
) -> TraceurStatus {
    make(level, || {
        let files = raw::each(files, count, "files", |it| {
            Ok((raw::text(it.name, "name")?, raw::values(it.bytes, it.byte_count, "bytes")?))
        })?;
        let (name, _) =
            files.first().ok_or_else(|| TraceurStatus::Invalid.because("`files` is empty"))?;
        let mut bundle = Bundle::new();
        files.iter().for_each(|&(name, bytes)| bundle.insert(name, bytes));
        Ok(Scene::open_in(&bundle, name.replace('\\', "/"), &options_of(options)?)?)
    })
}

/// Gives the built-in course, which has a station for every move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_level_course(level: *mut *mut TraceurLevel) -> TraceurStatus {
    make(level, || Ok(Scene::course()))
}

/// Frees a level. Hosts that were made from it go on.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_level_free(level: *mut TraceurLevel) -> TraceurStatus {
    call(|| handle::free(level))
}

/// Gives what a level says besides its bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_level_info(
    level: *const TraceurLevel,
    info: *mut TraceurLevelInfo,
) -> TraceurStatus {
    on_level(level, |scene| {
        let first_character = scene.characters.first().map(|it| it.position);
        let start =
            scene.start.or(first_character).or(scene.stations.first().map(|it| it.position));
        Out::sized(info, "info")?.put(TraceurLevelInfo {
            size: TraceurLevelInfo::SIZE,
            has_start: start.is_some().into(),
            start: start.unwrap_or_default().into(),
            tick_rate: scene.tick_rate,
            lowest: scene.respawn_below.unwrap_or(f64::NEG_INFINITY),
            station_count: scene.stations.len(),
        })
    })
}

/// Gives one of a level's stations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_level_station(
    level: *const TraceurLevel,
    index: usize,
    station: *mut TraceurStation,
) -> TraceurStatus {
    on_level(level, |scene| {
        let found = scene.stations.get(index).ok_or_else(|| {
            let cause = format_args!(
                "`index` is {index}, but the level has {} stations",
                scene.stations.len()
            );
            TraceurStatus::OutOfRange.because(cause)
        })?;
        Out::sized(station, "station")?.put(TraceurStation {
            size: TraceurStation::SIZE,
            position: found.position.into(),
            facing: found.facing.unwrap_or_default().into(),
            name: lend(&found.name),
        })
    })
}

/// Gives a copy of a scene's tuning, for the caller to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_level_tuning(
    level: *const TraceurLevel,
    tuning: *mut *mut TraceurTuning,
) -> TraceurStatus {
    on_level(level, |scene| {
        Out::value(tuning, "tuning")?.put(handle::new(TraceurTuning(scene.tuning)))
    })
}

/// Makes a host of a level, with no character. Each step moves the level's platforms, and has its teleporters and jump pads work.
/// The level's bodies take the keys from 0 up, so get those of the game's own bodies from `traceur_key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_from_level(
    level: *const TraceurLevel,
    host: *mut *mut TraceurHost,
) -> TraceurStatus {
    on_level(level, |scene| {
        Out::value(host, "host")?
            .put(TraceurHost::handle(Home::Staged(Box::new(Stage::new(scene)?))))
    })
}

/// Sets the dials, and adds the moves and meters, that the text of a tuning file names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_apply(
    tuning: *mut TraceurTuning,
    text: *const c_char,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        *tuning = tuning_from_toml(raw::text(text, "text")?, tuning)?;
        Ok(())
    })
}

/// Gives a tuning as the text of a file, which lasts until this thread next asks for a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_text(
    tuning: *const TraceurTuning,
    text: *mut *const c_char,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| Out::value(text, "text")?.put(lend(&tuning_to_toml(tuning)?)))
}
