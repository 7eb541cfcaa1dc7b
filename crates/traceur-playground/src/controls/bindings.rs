//! Which key does what. Keys are named by their place on a US keyboard.

use bevy::prelude::*;
use traceur::Button;
use traceur::glam::DVec2;

use super::Shortcut;

pub(crate) const BUTTONS: [(Button, &[KeyCode], Option<MouseButton>, GamepadButton); 9] = [
    (Button::Jump, &[KeyCode::Space], None, GamepadButton::South),
    (Button::Sprint, &[KeyCode::ShiftLeft], None, GamepadButton::LeftThumb),
    (Button::Crouch, &[KeyCode::KeyC, KeyCode::ControlLeft], None, GamepadButton::East),
    (Button::Climb, &[KeyCode::KeyF], None, GamepadButton::LeftTrigger),
    (Button::Grab, &[KeyCode::KeyE], Some(MouseButton::Left), GamepadButton::RightTrigger),
    (Button::Drop, &[KeyCode::KeyX], None, GamepadButton::North),
    (Button::Spin, &[KeyCode::KeyQ], None, GamepadButton::West),
    (Button::Grapple, &[KeyCode::KeyZ], Some(MouseButton::Right), GamepadButton::RightTrigger2),
    (Button::Use, &[KeyCode::KeyB], Some(MouseButton::Middle), GamepadButton::LeftTrigger2),
];

pub(crate) const STEERING: [(KeyCode, DVec2); 4] = [
    (KeyCode::KeyW, DVec2::Y),
    (KeyCode::KeyA, DVec2::NEG_X),
    (KeyCode::KeyS, DVec2::NEG_Y),
    (KeyCode::KeyD, DVec2::X),
];

pub(crate) const SHORTCUTS: [(KeyCode, Option<GamepadButton>, Shortcut); 14] = [
    (KeyCode::BracketLeft, Some(GamepadButton::DPadLeft), Shortcut::Station(-1)),
    (KeyCode::BracketRight, Some(GamepadButton::DPadRight), Shortcut::Station(1)),
    (KeyCode::KeyR, Some(GamepadButton::DPadDown), Shortcut::Station(0)),
    (KeyCode::KeyT, Some(GamepadButton::DPadUp), Shortcut::Restart),
    (KeyCode::KeyO, None, Shortcut::Autopilot),
    (KeyCode::KeyP, Some(GamepadButton::Start), Shortcut::Pause),
    (KeyCode::Comma, None, Shortcut::Back(1)),
    (KeyCode::Period, None, Shortcut::Step),
    (KeyCode::KeyK, None, Shortcut::SaveMoment),
    (KeyCode::KeyV, Some(GamepadButton::Select), Shortcut::View),
    (KeyCode::KeyG, None, Shortcut::Gizmos),
    (KeyCode::KeyH, None, Shortcut::Help),
    (KeyCode::Tab, None, Shortcut::Dials),
    (KeyCode::Escape, None, Shortcut::FreeMouse),
];

/// Held, these scrub back and forward.
pub(crate) const SCRUB: [KeyCode; 2] = [KeyCode::ArrowLeft, KeyCode::ArrowRight];

/// What is on screen: the character's keys, those of any game, and those of a local one.
pub(crate) const HELP: [&[(&str, &str)]; 3] = [
    &[
        ("W A S D", "move"),
        ("Space", "jump, vault, mantle"),
        ("Shift", "sprint; jump to wall-run"),
        ("C", "crouch, slide, dive"),
        ("E, left click", "hold a rope or bar, throw"),
        ("B, middle click", "pick up, put down, sit"),
        ("Z, right click", "grapple"),
        ("F", "climb, use grips"),
        ("Q / X", "spin / drop through"),
    ],
    &[("click / Esc", "take / free the mouse"), ("V / G / H", "view / gizmos / help")],
    &[
        ("[  ]", "previous, next station"),
        ("R / T", "retry / timed run"),
        ("O", "autopilot"),
        ("P", "pause"),
        (",  .  arrows", "step, scrub"),
        ("K", "save as a scene"),
        ("Tab", "dials"),
    ],
];
