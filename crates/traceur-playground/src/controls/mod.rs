//! Keyboard, mouse and gamepad, turned into a character's input.

mod bindings;
mod shortcuts;

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_egui::input::EguiWantsInput;
use traceur::glam::DVec2;
use traceur::{ButtonLatch, Input};

pub(crate) use self::bindings::HELP;
use self::bindings::{BUTTONS, STEERING};
pub(crate) use self::shortcuts::Shortcut;
use crate::Phase;
use crate::camera::Lens;
use crate::game::Game;

/// Radians for each count of the mouse, and for each second of a stick held right over.
const MOUSE_TURN: f64 = 0.0025;
const STICK_TURN: f64 = 3.0;

/// What the user holds, kept from frames for ticks.
#[derive(Resource, Default)]
pub(crate) struct Controls {
    /// Right and forward.
    stick: DVec2,
    pub buttons: ButtonLatch,
    /// Whether the mouse turns the camera.
    pub has_mouse: bool,
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (shortcuts::listen, shortcuts::obey, listen, hold_mouse).chain();
    app.init_resource::<Controls>()
        .add_message::<Shortcut>()
        .add_systems(Update, systems.in_set(Phase::Listen));
}

impl Controls {
    pub(crate) fn next_input(&mut self, lens: &Lens) -> Input {
        lens.input(self.stick, self.buttons.next_tick())
    }
}

type Devices<'w, 's> = (
    Res<'w, ButtonInput<KeyCode>>,
    Res<'w, ButtonInput<MouseButton>>,
    Res<'w, AccumulatedMouseMotion>,
    Query<'w, 's, &'static Gamepad>,
);

fn listen(
    (keys, mouse, motion, pads): Devices,
    egui: Res<EguiWantsInput>,
    time: Res<Time>,
    mut controls: ResMut<Controls>,
    mut lens: ResMut<Lens>,
    mut game: ResMut<Game>,
) {
    let (typing, has_mouse) = (egui.wants_keyboard_input(), controls.has_mouse);
    let mut is_playing = false;
    for (button, bound, clicker, on_pad) in BUTTONS {
        let clicker = clicker.filter(|_| has_mouse);
        let pressed = !typing && keys.any_just_pressed(bound.iter().copied())
            || clicker.is_some_and(|it| mouse.just_pressed(it))
            || pads.iter().any(|pad| pad.just_pressed(on_pad));
        let held = !typing && keys.any_pressed(bound.iter().copied())
            || clicker.is_some_and(|it| mouse.pressed(it))
            || pads.iter().any(|pad| pad.pressed(on_pad));
        if pressed {
            // It may have come and gone within the frame, or gone and come.
            controls.buttons.set(button, false);
            controls.buttons.set(button, true);
        }
        controls.buttons.set(button, held);
        is_playing |= pressed;
    }
    let wide = |stick: Vec2| DVec2::new(stick.x.into(), stick.y.into());
    let held = STEERING.iter().filter(|(key, _)| !typing && keys.pressed(*key));
    let stick = held.map(|&(_, way)| way).chain(pads.iter().map(|pad| wide(pad.left_stick())));
    controls.stick = stick.sum::<DVec2>().clamp_length_max(1.0);

    let swing: DVec2 = pads.iter().map(|pad| wide(pad.right_stick())).sum();
    let drag = if has_mouse { wide(motion.delta) * DVec2::new(1.0, -1.0) } else { DVec2::ZERO };
    lens.turn(drag * MOUSE_TURN + swing * STICK_TURN * time.delta_secs_f64());

    if (is_playing || controls.stick != DVec2::ZERO) && game.is_scripted() {
        game.session().into_iter().for_each(|session| session.take_over());
    }
    controls.has_mouse |= mouse.just_pressed(MouseButton::Left) && !egui.wants_any_pointer_input();
}

fn hold_mouse(mut controls: ResMut<Controls>, mut window: Single<(&Window, &mut CursorOptions)>) {
    let (window, cursor) = &mut *window;
    controls.has_mouse &= window.focused;
    if cursor.visible == controls.has_mouse {
        cursor.visible = !controls.has_mouse;
        // Where the pointer cannot be locked, Bevy confines it.
        cursor.grab_mode =
            if controls.has_mouse { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
