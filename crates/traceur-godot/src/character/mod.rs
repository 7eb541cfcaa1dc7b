//! The character node, and how it enters and leaves the tree.

mod actions;
mod clock;
mod hitbox;
pub mod node;
pub mod outcome;
mod readings;
mod tick;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, IAnimatableBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use self::clock::Clock;
use self::node::TraceurCharacter;
use crate::stage::Stage;

// A script's `_enter_tree` would hide this class's, but it cannot hide a notification.
#[godot_api]
impl IAnimatableBody3D for TraceurCharacter {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => self.enter(),
            Node3DNotification::EXIT_WORLD => self.exit(),
            Node3DNotification::INTERNAL_PROCESS => self.follow_tuning(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unused = ["sync_to_physics", "constant_linear_velocity", "constant_angular_velocity"];
        if unused.into_iter().any(|name| property.property_name == name) {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}

impl TraceurCharacter {
    fn enter(&mut self) {
        // The character places the node itself, and wants no tick's delay.
        self.base_mut().set_sync_to_physics(false);
        self.follow_tuning();
        if Engine::singleton().is_editor_hint() {
            // The shape follows the dials as they are edited.
            return self.base_mut().set_process_internal(true);
        }
        (self.placed, self.age) = (None, 0);
        let node = self.to_gd().upcast::<Node3D>();
        self.stage = Stage::existing(&node).or_else(|| Clock::start(&node));
        if let Some(stage) = &self.stage {
            self.core.id = stage.borrow_mut().join(node);
        }
    }

    fn exit(&mut self) {
        if let Some(stage) = self.stage.take() {
            stage.borrow_mut().leave(self.core.id);
        }
    }
}
