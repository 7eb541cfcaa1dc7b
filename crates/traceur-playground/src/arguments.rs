//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{ArgGroup, Parser};
use traceur_lab::shell::picture_name;
use traceur_level::Up;

/// Play Traceur in a window. The controls are on screen.
#[derive(Parser)]
#[command(version, group = ArgGroup::new("online").args(["connect", "token"]))]
#[command(
    after_help = "Exit codes: 0 done; 1 a station failed or the server was lost while taking pictures; 2 bad input or usage."
)]
pub(crate) struct Arguments {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    pub level: Option<PathBuf>,
    /// Play a scene's scripts; any key that moves takes over
    #[arg(long, value_name = "SCENE", conflicts_with_all = ["level", "online"])]
    pub play: Option<PathBuf>,
    /// Follow the autopilot through the level's stations
    #[arg(long, conflicts_with_all = ["play", "online"])]
    pub autopilot: bool,
    /// Further waypoints for the autopilot, as for `traceur pilot`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["play", "online"])]
    pub route: Option<PathBuf>,
    /// Start at this station
    #[arg(long, value_name = "NAME", conflicts_with_all = ["play", "autopilot", "online"])]
    pub station: Option<String>,
    /// Draw the player as this humanoid .glb or .gltf
    #[arg(long, value_name = "FILE")]
    pub rig: Option<PathBuf>,
    /// Start in first person
    #[arg(long)]
    pub first_person: bool,
    /// Start with the gizmos on
    #[arg(long)]
    pub gizmos: bool,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// Where scenes and tuning files are saved
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,

    /// Save one frame and exit
    #[arg(long, value_name = "FILE.png", value_parser = picture_name("png"), help_heading = "Pictures")]
    pub screenshot: Option<PathBuf>,
    /// The time of that frame, in seconds [default: 0]
    #[arg(long, value_name = "S", requires = "screenshot", value_parser = seconds)]
    #[arg(help_heading = "Pictures", allow_negative_numbers = true)]
    pub at: Option<f64>,
    /// With --autopilot: save a frame of each station's move, and exit
    #[arg(long, value_name = "DIR", requires = "autopilot", conflicts_with = "screenshot")]
    #[arg(help_heading = "Pictures")]
    pub screenshots: Option<PathBuf>,

    /// Join a `traceur serve` on loopback that has the same level and tuning
    #[arg(long, value_name = "IP:PORT", help_heading = "Playing online")]
    pub connect: Option<SocketAddr>,
    /// Join the server that this token from `traceur token` is for
    #[arg(long, value_name = "FILE", help_heading = "Playing online")]
    pub token: Option<PathBuf>,

    /// Metres per file unit [default: 1, or 1/32 for a .map]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    #[arg(help_heading = "Reading the level")]
    pub scale: Option<f64>,
    /// The file's up axis: x, y or z [default: y, or z for a .map]
    #[arg(long, value_name = "AXIS", help_heading = "Reading the level")]
    pub up: Option<Up>,
    /// Dials to change, as TOML
    #[arg(long, value_name = "FILE", help_heading = "Reading the level")]
    pub tuning: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn level_file(&self) -> Option<&PathBuf> {
        self.level.as_ref().or(self.play.as_ref())
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (200..=8192).contains(side));
    let sides =
        text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("must be like 1280x720, with each side from 200 to 8192")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.ok_or("must be from 0 to 3600")
}
