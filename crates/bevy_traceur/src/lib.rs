//! The Traceur character controller as a plugin for Bevy 0.19.
//!
//! Add [`TraceurPlugin`], mark the level's meshes [`Solid`], spawn a [`Character`] and write its
//! [`CharacterInput`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_traceur::traceur::Button;
//! use bevy_traceur::{Character, CharacterInput, Solid, TraceurPlugin};
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((WorldAssetRoot(assets.load("castle.glb#Scene0")), Solid::Mesh));
//!     commands.spawn((Character::default(), Transform::from_xyz(0.0, 1.0, 0.0)));
//! }
//!
//! fn steer(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>) {
//!     input.movement = if keys.pressed(KeyCode::KeyW) { Vec3::NEG_Z } else { Vec3::ZERO };
//!     input.follow(Button::Jump, &keys, KeyCode::Space);
//! }
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, TraceurPlugin::default()))
//!     .add_systems(Startup, spawn)
//!     .add_systems(Update, steer)
//!     .run();
//! ```
//!
//! With the feature `avian`, the colliders of Avian 0.7 are part of the [`TraceurWorld`] too. With
//! `gizmos`, a tick can be drawn. With `clips`, a [`Rig`] can play a glTF file's animations.

// Bevy's queries are spelt out in the types of a system's arguments.
#![allow(clippy::type_complexity)]

#[cfg(feature = "avian")]
mod avian;
mod camera;
mod character;
mod convert;
mod fault;
#[cfg(feature = "gizmos")]
mod gizmos;
mod input;
mod level;
mod origin;
mod plugin;
mod rig;
mod scenes;
mod sets;
mod tick;
mod tuning;

pub use {traceur, traceur_pose};

pub use self::camera::{CharacterCamera, CharacterCameraPlugin};
pub use self::character::Character;
pub use self::convert::{tick_length, to_bevy, to_traceur};
pub use self::fault::Fault;
#[cfg(feature = "gizmos")]
pub use self::gizmos::{CharacterGizmoPlugin, sketch::GizmoParts, sketch::Sketch};
pub use self::input::CharacterInput;
#[cfg(feature = "avian")]
pub use self::level::colliders::CharacterLayers;
pub use self::level::components::{
    BodyKey, BodyProperties, ExactBody, NeverTeleports, PersistentId, Solid, Teleported, WaitWithin,
};
pub use self::level::store::TraceurWorld;
pub use self::origin::ShiftOrigin;
pub use self::plugin::TraceurPlugin;
#[cfg(feature = "clips")]
pub use self::rig::clips::RigClips;
pub use self::rig::{Rig, RigPlugin};
pub use self::sets::TraceurSystems;
pub use self::tick::event::{CharacterEvent, CharacterImpulse};
pub use self::tick::modes::{ByHand, Puppet, Replaying, Simulate, SyncLevel};
pub use self::tuning::dials::Dials;
pub use self::tuning::file::{TuningAsset, TuningFile};

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Guide;
