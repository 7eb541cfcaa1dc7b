//! Tuning files as assets.

use std::io;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext, LoadState};
use bevy::prelude::*;
use traceur::Tuning;

use crate::character::Character;
use crate::fault::Faults;

/// The text of a tuning file, as `traceur run --tuning` takes it.
#[derive(Asset, TypePath, Clone, Debug)]
#[type_path = "bevy_traceur"]
pub struct TuningAsset {
    text: String,
}

impl TuningAsset {
    /// A tuning file with this text.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

/// Sets the dials that a file names when it has loaded, and again whenever it changes. The others
/// are as the character had them before the first time. A broken file is a [`Fault`](crate::Fault)
/// that gives the line, and changes nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::{Character, TuningFile};
///
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((Character::default(), TuningFile::new(assets.load("hero.tuning.toml"))));
/// }
/// ```
#[derive(Component, Clone, Debug)]
pub struct TuningFile {
    /// The file.
    pub handle: Handle<TuningAsset>,
    base: Option<Box<Tuning>>,
    applied: Option<AssetId<TuningAsset>>,
    /// The file whose failure to load has been reported.
    missed: Option<AssetId<TuningAsset>>,
}

impl TuningFile {
    /// Follows this file.
    pub fn new(handle: Handle<TuningAsset>) -> Self {
        Self { handle, base: None, applied: None, missed: None }
    }
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = TuningAsset;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<TuningAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(TuningAsset::new(traceur_level::text::decode(&bytes)))
    }

    fn extensions(&self) -> &[&str] {
        &["tuning.toml"]
    }
}

pub(crate) fn register_asset(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<TuningAsset>>()
    {
        app.init_asset::<TuningAsset>().register_asset_loader(Loader);
    }
}

/// A character that replaces another on its entity has yet to be given the file's dials.
pub(super) fn start_again(inserted: On<Insert, Character>, mut files: Query<&mut TuningFile>) {
    if let Ok(mut file) = files.get_mut(inserted.entity) {
        (file.base, file.applied) = (None, None);
    }
}

pub(super) fn apply(
    mut characters: Query<(Entity, &mut Character, &mut TuningFile)>,
    assets: Res<Assets<TuningAsset>>,
    mut events: MessageReader<AssetEvent<TuningAsset>>,
    server: Res<AssetServer>,
    mut faults: Faults,
) {
    let events: Vec<_> = events.read().collect();
    // A crowd mostly shares one file and one base, which are then read once.
    let mut read: Vec<(AssetId<TuningAsset>, Tuning, Result<Tuning, String>)> = Vec::new();
    for (entity, mut character, mut file) in &mut characters {
        let id = file.handle.id();
        // The load may have failed long before this character was spawned.
        if !assets.contains(id)
            && file.missed != Some(id)
            && let LoadState::Failed(error) = server.load_state(id)
        {
            file.missed = Some(id);
            faults.report(entity, format!("it keeps the dials that it had: {error}"));
        }
        let is_due = file.applied != Some(id) || events.iter().any(|event| event.is_modified(id));
        let Some(asset) = assets.get(id).filter(|_| is_due) else { continue };
        file.applied = Some(id);
        let base = **file.base.get_or_insert_with(|| Box::new(*character.controller.tuning()));
        let known = read.iter().position(|known| known.0 == id && known.1 == base);
        let known = known.unwrap_or_else(|| {
            let tuning = traceur_level::tuning_from_toml(&asset.text, &base);
            read.push((id, base, tuning.map_err(|error| error.to_string())));
            read.len() - 1
        });
        let with = |tuning| character.controller.with_tuning(tuning).map_err(|e| e.to_string());
        match read[known].2.clone().and_then(with) {
            Ok(controller) => character.controller = controller,
            Err(error) => {
                let path = file.handle.path().map_or("its file".into(), ToString::to_string);
                faults.report(entity, format!("it keeps the dials that it had: {path}: {error}"));
            }
        }
    }
}
