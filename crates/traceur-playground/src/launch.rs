//! Opens the window, or says in a line why there is none.

use std::panic;

use anyhow::{Result, ensure};
use bevy::asset::UnapprovedPathMode;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::winit::WinitSettings;
use traceur_lab::shell::remark;

use crate::arguments::Arguments;

/// The exit codes of the command line.
pub(crate) const FAILED: u8 = 1;
pub(crate) const BAD_INPUT: u8 = 2;

const INSTEAD: &str = "`traceur run SCENE --picture FILE.png` needs none";

pub(crate) fn windowed_app(arguments: &Arguments) -> Result<App> {
    let has_display = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
    ensure!(
        has_display || !cfg!(target_os = "linux"),
        "there is no display (DISPLAY is not set); {INSTEAD}"
    );
    explain_panics();
    let name = arguments.level_file().and_then(|path| path.file_name());
    let window = Window {
        title: name.map_or("Traceur".into(), |name| format!("Traceur: {}", name.display())),
        resolution: arguments.size.into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "renetcode=off,wgpu_hal=off,winit=off".into(),
            ..default()
        })
        // No frame is drawn with parts missing.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(AssetPlugin {
            // The only asset is the rig that the user has named.
            unapproved_path_mode: UnapprovedPathMode::Allow,
            watch_for_changes_override: Some(false),
            ..default()
        });
    let mut app = App::new();
    // A game online, or a level being edited in another window, goes on without the focus.
    app.add_plugins(plugins).insert_resource(WinitSettings::continuous());
    Ok(app)
}

/// Bevy panics when it finds no display or no GPU, and has no way to ask first.
fn explain_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or_default();
        let lack = if message.contains("Unable to find a GPU") {
            "there is no GPU with a Vulkan, Metal or DirectX 12 driver".into()
        } else if let Some(cause) = message.strip_prefix("Failed to build event loop: ") {
            let library = cause.split('"').find(|part| part.contains(".so"));
            format!(
                "the display cannot be opened{}",
                library.map_or(String::new(), |it| format!(" ({it})"))
            )
        } else if message.contains("libxkbcommon") {
            "the display cannot be used without libxkbcommon-x11".into()
        } else {
            return usual(info);
        };
        remark(format_args!("error: {lack}; {INSTEAD}"));
        std::process::exit(BAD_INPUT.into());
    }));
}
