//! The chase camera, as a node.

use godot::classes::input::MouseMode;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, Engine, ICamera3D, Input, InputEvent, InputEventMouseMotion};
use godot::prelude::*;
use traceur::glam::{DVec2, DVec3};
use traceur::{Character, World};
use traceur_pose::{ChaseCamera, Orbit};

use crate::character::node::TraceurCharacter;
use crate::convert::{
    ErrorLatch, FURTHEST, accept, alive, each_in_range, frame, in_range, to_godot, to_traceur,
    warnings,
};

/// It is placed after the game's own `_process`, so that a turn shows in the same frame.
const PRIORITY: i32 = 1000;

/// A camera behind a `TraceurCharacter`, or at its eyes.
///
/// It glides over stairs, stays out of walls, and turns with a platform or round a planet. It places itself, wherever
/// it is in the tree.
#[derive(GodotClass)]
#[class(init, tool, base = Camera3D)]
pub struct TraceurCamera {
    /// The one that it follows. With none, its parent.
    #[export]
    #[var(get, set)]
    character: Option<Gd<TraceurCharacter>>,
    /// Whether it is at the eyes.
    #[export]
    first_person: bool,
    /// How far behind them it is, where there is room.
    #[export(range = (0.0, 100.0, 0.01, suffix = "m"))]
    #[init(val = ChaseCamera::default().distance)]
    distance: f64,
    /// The space that is kept clear round it. It should hold the near plane.
    #[export(range = (0.01, 10.0, 0.01, suffix = "m"))]
    #[init(val = ChaseCamera::default().radius)]
    clearance: f64,
    /// How far a captured mouse turns it, in radians for each pixel. With 0, only `turn` does.
    #[export(range = (0.0, 0.02, 0.0001))]
    #[init(val = 0.003)]
    mouse_speed: f64,
    /// The direction that it looks in, in the world.
    #[export]
    #[var(set)]
    #[init(val = Vector3::new(0.0, -0.35, -1.0).normalized())]
    look: Vector3,
    chase: ChaseCamera,
    orbit: Orbit,
    /// The character whose ticks it listens to.
    followed: Option<Gd<TraceurCharacter>>,
    errors: ErrorLatch,
    base: Base<Camera3D>,
}

#[godot_api]
impl TraceurCamera {
    /// Turns the view to the right and then up, in radians, short of straight up or down.
    #[func]
    fn turn(&mut self, right: f64, up: f64) {
        let checked = in_range("right", right, -FURTHEST, FURTHEST)
            .and(in_range("up", up, -FURTHEST, FURTHEST));
        if accept(&self.base(), checked).is_some() {
            self.look = to_godot(self.orbit.turned(to_traceur(self.look), right, up));
        }
    }

    /// A character's `movement` for a stick as `Input.get_vector` gives it, with -Y ahead.
    #[func]
    fn get_movement(&self, stick: Vector2) -> Vector3 {
        to_godot(
            self.orbit
                .movement(to_traceur(self.look), DVec2::new(stick.x.into(), (-stick.y).into())),
        )
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        warnings([(self.target().is_none(), "Give it a `character`, or make it the child of one.")])
    }

    #[func]
    fn get_character(&self) -> Option<Gd<TraceurCharacter>> {
        alive(&self.character)
    }

    #[func]
    fn set_character(&mut self, character: Option<Gd<TraceurCharacter>>) {
        self.character = character;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_look(&mut self, look: Vector3) {
        if accept(&self.base(), each_in_range("look", look, -FURTHEST, FURTHEST)).is_some() {
            self.look = look;
        }
    }

    #[func(rename = _traceur_follow)]
    fn on_ticked(&mut self, delta: f64) {
        let look = self.with(|orbit, character, look, chase, world| {
            orbit.after_tick(character, look, chase, world, delta)
        });
        self.look = look.map_or(self.look, to_godot);
    }
}

impl TraceurCamera {
    fn target(&self) -> Option<Gd<TraceurCharacter>> {
        alive(&self.character).or_else(|| self.base().get_parent()?.try_cast().ok())
    }

    fn listen_to(&mut self, target: Option<Gd<TraceurCharacter>>) {
        let mut old = self.followed.take().filter(|it| it.is_instance_valid());
        self.followed = target;
        if old != self.followed {
            let on_ticked = self.to_gd().callable("_traceur_follow");
            old.iter_mut().for_each(|old| old.disconnect("ticked", &on_ticked));
            self.followed.iter_mut().for_each(|new| _ = new.connect("ticked", &on_ticked));
            self.orbit = Orbit::default();
        }
    }

    fn with<T>(
        &mut self,
        act: impl FnOnce(&mut Orbit, &Character, DVec3, Option<&mut ChaseCamera>, &dyn World) -> T,
    ) -> Option<T> {
        let followed = alive(&self.followed)?;
        let character = followed.bind();
        let (stage, mut actor) = (character.staged().ok()?, character.actor.borrow_mut());
        actor.follow_node();
        (self.chase.distance, self.chase.radius) = (self.distance, self.clearance);
        let (scene, chase) = (stage.scene().ok()?, (!self.first_person).then_some(&mut self.chase));
        Some(act(&mut self.orbit, &actor.core, to_traceur(self.look), chase, scene.world()))
    }

    fn place(&mut self) {
        self.listen_to(self.target());
        let Some(alpha) = self.followed.as_ref().map(|it| it.bind().blend()) else { return };
        let view = self.with(|orbit, character, look, chase, world| {
            orbit.view(character, look, chase, world, alpha)
        });
        let node = self.to_gd();
        if let Some(view) = view.and_then(|view| self.errors.accept(&node, view)) {
            self.base_mut().set_global_transform(frame(view.position, view.up, view.forward));
        }
    }
}

#[godot_api]
impl ICamera3D for TraceurCamera {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY if !Engine::singleton().is_editor_hint() => {
                let mut node = self.base_mut();
                // It is placed for each frame, and by nothing else.
                node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
                node.set_as_top_level(true);
                node.set_process_priority(PRIORITY);
                node.set_process(true);
                node.set_physics_process(true);
            }
            Node3DNotification::PHYSICS_PROCESS if !Engine::singleton().is_editor_hint() => {
                self.listen_to(self.target());
                self.with(Orbit::before_tick);
            }
            Node3DNotification::PROCESS if !Engine::singleton().is_editor_hint() => self.place(),
            Node3DNotification::EXIT_TREE => self.listen_to(None),
            _ => {}
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if let Ok(motion) = event.try_cast::<InputEventMouseMotion>()
            && Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
            && self.base().is_current()
            && !Engine::singleton().is_editor_hint()
        {
            let by = motion.get_screen_relative();
            self.turn(f64::from(by.x) * self.mouse_speed, f64::from(-by.y) * self.mouse_speed);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}
