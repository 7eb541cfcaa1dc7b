//! The layers that are playing on a character.

use glam::DVec3;
use traceur_names::hash;

use super::State;
use super::extras::count_down;
use super::modifiers::NO_KEY;
use crate::effects::{Layer, LayerKind};
use crate::error::Error;
use crate::math::{NO_LENGTH, flatten};

pub(crate) const MOST_LAYERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Playing {
    pub layer: Layer,
    /// It stays zero for one that has no end, so that a character in a wind can rest.
    pub elapsed: f64,
    pub key: u32,
}

impl Default for Playing {
    fn default() -> Self {
        Self { layer: Layer::shift(DVec3::ZERO), elapsed: 0.0, key: NO_KEY }
    }
}

impl Playing {
    pub(super) fn left(&self) -> f64 {
        self.layer.seconds - self.elapsed
    }

    pub(super) fn is_endless(&self) -> bool {
        self.layer.is_endless()
    }

    /// Its time at the end of the coming tick, unless it ends in that.
    fn after(&self, dt: f64) -> Option<f64> {
        count_down(self.left(), dt).map(|_| self.elapsed + dt)
    }

    #[cfg(feature = "serde")]
    pub(super) fn validate(&self) -> Result<(), Error> {
        self.layer.validate()?;
        Error::check("elapsed", self.elapsed, 0.0, self.layer.seconds.min(crate::effects::LONGEST))
    }
}

impl State {
    #[inline]
    fn playing(&self) -> &[Playing] {
        self.extras.as_ref().map_or(&[], |extras| &extras.layers)
    }

    /// Starts a [`Layer`] on the next tick, in place of any that has this key. Those under the empty key
    /// replace none. A character has room for four, and their motions add up.
    pub fn add_layer(&mut self, key: &str, layer: Layer) -> Result<(), Error> {
        layer.validate()?;
        let key = hash(key);
        let is_kept = |old: &Playing| key == NO_KEY || old.key != key;
        let kept = self.playing().iter().filter(|old| is_kept(old)).count();
        Error::check_room("layers on a character", kept + 1, MOST_LAYERS)?;
        self.change_extras(|extras| {
            extras.layers.retain(is_kept);
            extras.layers.push(Playing { layer, elapsed: 0.0, key });
        });
        Ok(())
    }

    /// The part of its velocity that layers gave it during the last tick.
    pub fn layered_velocity(&self) -> DVec3 {
        self.drift
    }

    /// The layers that are playing, each with the seconds for which it has.
    pub fn layers(&self) -> impl Iterator<Item = (Layer, f64)> {
        self.playing().iter().map(|it| (it.layer, it.elapsed))
    }

    /// Whether any layer is playing.
    #[inline]
    pub fn has_layers(&self) -> bool {
        !self.playing().is_empty()
    }

    /// How far the layers would take it in the coming tick.
    #[inline]
    pub(crate) fn layered_motion(&self, dt: f64) -> DVec3 {
        let add = |sum, it: &Playing| sum + it.layer.motion(it.elapsed, it.after(dt));
        self.playing().iter().fold(DVec3::ZERO, add)
    }

    /// Whether one of them has a say in the height of a character that was standing. A wind that is
    /// mostly level has none, or one aimed a little high would carry everyone off.
    pub(crate) fn has_lifting_layer(&self, up: DVec3) -> bool {
        self.playing().iter().any(|it| match it.layer.kind {
            LayerKind::Steady(velocity) => velocity.dot(up) > flatten(velocity, up).length(),
            LayerKind::Knock(velocity) => velocity.dot(up) > NO_LENGTH,
            LayerKind::Lunge { .. } => true,
        })
    }

    /// The share of the held direction that they leave the player.
    pub(crate) fn control(&self) -> f64 {
        self.playing().iter().map(|it| it.layer.control_at(it.elapsed)).product()
    }

    pub(crate) fn age_layers(&mut self, dt: f64) {
        self.change_extras(|extras| {
            extras.layers.retain_mut(|it| {
                it.is_endless() || it.after(dt).map(|time| it.elapsed = time).is_some()
            });
        });
    }
}
