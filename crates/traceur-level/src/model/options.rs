use std::fmt;
use std::path::Path;
use std::str::FromStr;

use glam::{DQuat, DVec3};

use crate::error::{Result, bail, excerpt};
use crate::{Error, file, ranges};

/// How to read a level file. What is left `None` takes the format's own convention.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelOptions {
    /// Metres per file unit: 1 for glTF and OBJ, 1/32 for a Quake map.
    pub scale: Option<f64>,
    /// The file's up axis: Y for glTF and OBJ, Z for a Quake map.
    pub up: Option<Up>,
}

impl LevelOptions {
    /// A point in the coordinates of the level file at a path, in metres with +Y up.
    pub fn to_world(&self, path: impl AsRef<Path>, point: impl Into<DVec3>) -> Result<DVec3> {
        Ok(Frame::of(path.as_ref(), self)?.to_world(point.into()))
    }

    /// These options with another scale.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<Option<f64>>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// These options with another up axis.
    #[must_use]
    pub fn with_up(self, up: impl Into<Option<Up>>) -> Self {
        Self { up: up.into(), ..self }
    }
}

/// The axis of a file that points up. It is turned onto +Y, never mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Up {
    /// `(x, y, z)` becomes `(-y, x, z)`.
    X,
    /// Coordinates stay as they are.
    Y,
    /// `(x, y, z)` becomes `(x, z, -y)`.
    Z,
}

impl FromStr for Up {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim_start_matches('+') {
            "x" | "X" => Ok(Self::X),
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => bail!("the up axis must be x, y or z, not `{}`", excerpt(name)),
        }
    }
}

impl fmt::Display for Up {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::X => "x",
            Self::Y => "y",
            Self::Z => "z",
        })
    }
}

/// Takes a file's coordinates to metres with +Y up.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub scale: f64,
    pub up: Up,
}

impl Frame {
    const METRES: Self = Self { scale: 1.0, up: Up::Y };
    const QUAKE: Self = Self { scale: 1.0 / 32.0, up: Up::Z };

    pub(crate) fn of(path: &Path, options: &LevelOptions) -> Result<Self> {
        let usual = if file::extension(path) == "map" { Self::QUAKE } else { Self::METRES };
        let scale = options.scale.unwrap_or(usual.scale);
        if !ranges::SCALE.contains(&scale) {
            let (least, most) = ranges::SCALE.into_inner();
            bail!("the scale must be from {least} to {most} metres per unit, not {scale}");
        }
        let up = options.up.unwrap_or(usual.up);
        Ok(Self { scale, up })
    }

    pub(crate) fn to_world(self, p: DVec3) -> DVec3 {
        // Subtracting from zero, unlike negating, never prints as "-0".
        let upright = match self.up {
            Up::X => DVec3::new(0.0 - p.y, p.x, p.z),
            Up::Y => p,
            Up::Z => DVec3::new(p.x, p.z, 0.0 - p.y),
        };
        upright * self.scale
    }

    /// The same turn, about the axis that the file's becomes.
    pub(crate) fn turn_to_world(self, turn: DQuat) -> DQuat {
        DQuat::from_vec4(Self { scale: 1.0, ..self }.to_world(turn.xyz()).extend(turn.w))
    }

    /// The direction in the file that becomes +Y.
    pub(crate) fn up_in_file(self) -> DVec3 {
        match self.up {
            Up::X => DVec3::X,
            Up::Y => DVec3::Y,
            Up::Z => DVec3::Z,
        }
    }
}
