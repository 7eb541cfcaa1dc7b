//! Water, ropes, ladders and sensors: the areas that characters use.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, BoxShape3D, CapsuleShape3D, CollisionShape3D, IArea3D};
use godot::prelude::*;
use traceur::Role;
use traceur::glam::DVec3;

use crate::convert::{accept, each_in_range, in_range, to_traceur, warnings};
use crate::own_shape::OwnShape;
use crate::surface::FASTEST_CONVEYOR;

/// The radius of a rope or bar, in metres.
const ROPE_RADIUS: f32 = 0.02;
/// The least and the most that a rope or a side of a ladder may measure, in metres.
const SIZES: [f64; 2] = [0.01, 1000.0];

/// A bar leans by no more than this (the sine of 10°), and a rope or a ladder stands at least as steeply as the second (that of 45°).
const LEANS: [f32; 2] = [0.17, 0.7];

fn has_no_layer(area: &Area3D) -> (bool, &'static str) {
    (area.get_collision_layer() == 0, "Its `collision_layer` is empty, so no character meets it.")
}

/// How steeply its own Y axis rises: the sine.
fn rise(area: &Area3D) -> f32 {
    let basis = if area.is_inside_tree() { area.get_global_basis() } else { area.get_basis() };
    basis.col_b().normalized_or_zero().y
}

/// Water to wade and swim in.
///
/// Give it `CollisionShape3D` children, as for any area. Each needs an inside, so none may be a
/// concave shape or a height map.
#[derive(GodotClass)]
#[class(init, tool, base = Area3D)]
pub struct TraceurWater {
    /// The velocity at which it carries a swimmer, in its own axes.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:m/s")]
    current: Vector3,
    base: Base<Area3D>,
}

#[godot_api]
impl TraceurWater {
    #[func]
    fn set_current(&mut self, current: Vector3) {
        let checked = each_in_range("current", current, -FASTEST_CONVEYOR, FASTEST_CONVEYOR);
        if accept(&self.base(), checked).is_some() {
            self.current = current;
        }
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let holders = self
            .base()
            .get_children()
            .iter_shared()
            .filter_map(|it| it.try_cast::<CollisionShape3D>().ok())
            .collect::<Vec<_>>();
        let is_hollow = holders
            .iter()
            .filter_map(|it| it.get_shape())
            .any(|it| it.is_class("ConcavePolygonShape3D") || it.is_class("HeightMapShape3D"));
        warnings([
            has_no_layer(&self.base()),
            (
                is_hollow,
                "Water needs shapes with an inside, which a concave shape or a height map lacks.",
            ),
        ])
    }

    pub fn flow(&self) -> DVec3 {
        to_traceur(self.current)
    }
}

#[godot_api]
impl IArea3D for TraceurWater {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

/// An area that a `TraceurCharacter` reports entering and leaving, however thin it is and however
/// fast the character goes.
///
/// Give it `CollisionShape3D` children, as for any area.
#[derive(GodotClass)]
#[class(init, tool, base = Area3D)]
pub struct TraceurSensor {
    base: Base<Area3D>,
}

#[godot_api]
impl TraceurSensor {
    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        warnings([has_no_layer(&self.base())])
    }
}

#[godot_api]
impl IArea3D for TraceurSensor {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

/// A rope or a bar to swing from, while `hold_grab` is on.
///
/// It runs from its origin down its own Y axis. Turn a bar so that it lies level.
#[derive(GodotClass)]
#[class(init, tool, base = Area3D)]
pub struct TraceurRope {
    /// From its origin to its free end.
    #[export(range = (SIZES[0], SIZES[1], 0.001, suffix = "m"))]
    #[var(set)]
    #[init(val = 4.0)]
    pub length: f32,
    /// How many characters it holds.
    #[export(range = (0.0, 255.0))]
    #[var(set)]
    #[init(val = 1)]
    capacity: i64,
    /// Whether it is a rigid bar, which characters swing round.
    #[export]
    #[var(set)]
    pub bar: bool,
    shape: OwnShape,
    base: Base<Area3D>,
}

#[godot_api]
impl TraceurRope {
    #[func]
    fn set_length(&mut self, length: f32) {
        if accept(&self.base(), in_range("length", length.into(), SIZES[0], SIZES[1])).is_some() {
            self.length = length;
            self.reshape();
        }
    }

    #[func]
    fn set_bar(&mut self, bar: bool) {
        self.bar = bar;
        self.base_mut().update_gizmos();
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_capacity(&mut self, capacity: i64) {
        let checked = in_range("capacity", capacity as f64, 0.0, u8::MAX.into());
        if accept(&self.base(), checked).is_some() {
            self.capacity = capacity;
        }
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let rise = rise(&self.base());
        warnings([
            has_no_layer(&self.base()),
            (
                self.bar && rise.abs() > LEANS[0],
                "A bar runs along its own Y axis. Turn it so that it lies level.",
            ),
            (
                !self.bar && rise.abs() < LEANS[1],
                "A rope hangs down its own Y axis. Stand it upright, or turn `bar` on.",
            ),
            (self.capacity == 0, "With a `capacity` of 0 it holds nobody."),
        ])
    }

    pub fn role(&self) -> Role {
        let capacity = self.capacity as u8;
        if self.bar { Role::Bar { capacity } } else { Role::Rope { capacity } }
    }

    fn reshape(&mut self) {
        let mut capsule = CapsuleShape3D::new_gd();
        capsule.set_radius(ROPE_RADIUS);
        capsule.set_height(self.length + 2.0 * ROPE_RADIUS);
        let middle = Transform3D::IDENTITY.translated(Vector3::DOWN * (0.5 * self.length));
        self.shape.set(self.to_gd().upcast(), capsule.upcast(), middle);
        self.base_mut().update_gizmos();
    }
}

#[godot_api]
impl IArea3D for TraceurRope {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.reshape(),
            Node3DNotification::TRANSFORM_CHANGED => {
                self.base_mut().update_configuration_warnings()
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

/// A ladder. It blocks nothing, so put it on a wall.
///
/// It rises from its origin along its own Y axis, and is climbed on its own +Z side.
#[derive(GodotClass)]
#[class(init, tool, base = Area3D)]
pub struct TraceurLadder {
    /// Its width, height and depth.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:m")]
    #[init(val = Vector3::new(0.6, 3.0, 0.1))]
    pub size: Vector3,
    shape: OwnShape,
    base: Base<Area3D>,
}

#[godot_api]
impl TraceurLadder {
    #[func]
    fn set_size(&mut self, size: Vector3) {
        if accept(&self.base(), each_in_range("size", size, SIZES[0], SIZES[1])).is_some() {
            self.size = size;
            self.reshape();
        }
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        warnings([
            has_no_layer(&self.base()),
            (
                rise(&self.base()) < LEANS[1],
                "A ladder rises along its own Y axis. Stand it upright.",
            ),
        ])
    }

    fn reshape(&mut self) {
        let mut block = BoxShape3D::new_gd();
        block.set_size(self.size);
        let middle = Transform3D::IDENTITY.translated(Vector3::UP * (0.5 * self.size.y));
        self.shape.set(self.to_gd().upcast(), block.upcast(), middle);
        self.base_mut().update_gizmos();
    }
}

#[godot_api]
impl IArea3D for TraceurLadder {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.reshape(),
            Node3DNotification::TRANSFORM_CHANGED => {
                self.base_mut().update_configuration_warnings()
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}
