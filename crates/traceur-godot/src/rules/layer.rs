//! The layer resource.

use godot::prelude::*;
use traceur::{Curve, Error, Layer};

use crate::convert::to_traceur;

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = GString)]
pub enum Kind {
    #[default]
    Steady,
    Knock,
    Lunge,
}

/// Motion that is added over whatever a character does. It collides as walking does, and leaves no speed behind.
///
/// Give it to `TraceurCharacter.add_layer`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurLayer {
    /// `Steady` goes at a velocity, `Knock` fades from one, and `Lunge` covers a way.
    #[export]
    kind: Kind,
    /// That velocity, or that way, in the world.
    #[export]
    motion: Vector3,
    /// How long it lasts. With 0, a steady one lasts until it is removed, and a lunge for one tick.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    seconds: f64,
    /// The share of `movement` that counts meanwhile: for a knock, at its start.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    control: f64,
    /// The way from a lunge's start to the middle of its arc. Zero goes straight.
    #[export]
    via: Vector3,
    /// A lunge's speeds at even times, in any unit. With none it is even.
    #[export]
    speeds: PackedFloat32Array,
}

#[godot_api]
impl TraceurLayer {
    /// A velocity such as a wind's.
    #[func]
    fn steady(velocity: Vector3, #[opt(default = 0.0)] seconds: f64) -> Gd<Self> {
        Self::of(Kind::Steady, velocity, seconds, 1.0)
    }

    /// A blow that fades, while control comes back.
    #[func]
    fn knock(velocity: Vector3, seconds: f64) -> Gd<Self> {
        Self::of(Kind::Knock, velocity, seconds, 0.0)
    }

    /// A way of a set length and time.
    #[func]
    fn lunge(by: Vector3, seconds: f64) -> Gd<Self> {
        Self::of(Kind::Lunge, by, seconds, 1.0)
    }
}

impl TraceurLayer {
    fn of(kind: Kind, motion: Vector3, seconds: f64, control: f64) -> Gd<Self> {
        Gd::from_object(Self {
            kind,
            motion,
            seconds,
            control,
            via: Vector3::ZERO,
            speeds: PackedFloat32Array::new(),
        })
    }

    pub fn describe(&self) -> Result<Layer, Error> {
        let motion = to_traceur(self.motion);
        let layer = match self.kind {
            Kind::Steady if self.seconds == 0.0 => Layer::steady(motion),
            Kind::Steady => Layer::steady(motion).lasting(self.seconds),
            Kind::Knock => Layer::knock(motion, self.seconds),
            Kind::Lunge => Layer::lunge(motion, self.seconds).timed(curve(&self.speeds)?),
        };
        Ok(if self.via == Vector3::ZERO { layer } else { layer.via(to_traceur(self.via)) }
            .with_control(self.control))
    }
}

pub fn curve(speeds: &PackedFloat32Array) -> Result<Curve, Error> {
    if speeds.is_empty() {
        return Ok(Curve::EVEN);
    }
    Curve::new(&Vec::from_iter(speeds.as_slice().iter().copied().map(f64::from)))
}
