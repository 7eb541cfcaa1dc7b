//! The scene and the characters of one 3D world.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use godot::classes::World3D;
use godot::prelude::*;
use traceur::BodyId;

use crate::scene::Scene;
use crate::scene::identity::id_for;

pub type Shared = Rc<RefCell<Stage>>;

thread_local! {
    /// The stage of each world, which its clock keeps alive.
    static STAGES: RefCell<HashMap<InstanceId, Weak<RefCell<Stage>>>> = RefCell::default();
}

pub struct Stage {
    pub scene: Scene,
    pub characters: BTreeMap<BodyId, Gd<Node3D>>,
}

impl Stage {
    /// The stage of the world that a node is in, if it has one.
    pub fn existing(node: &Node3D) -> Option<Shared> {
        let world = node.is_inside_tree().then(|| node.get_world_3d())??;
        STAGES.with_borrow(|stages| stages.get(&world.instance_id())?.upgrade())
    }

    pub fn create(tree: Gd<SceneTree>, world: &Gd<World3D>) -> Shared {
        let scene = Scene::new(tree, world.get_space());
        let stage = Rc::new(RefCell::new(Self { scene, characters: BTreeMap::new() }));
        STAGES.with_borrow_mut(|stages| {
            stages.retain(|_, stage| stage.strong_count() > 0);
            stages.insert(world.instance_id(), Rc::downgrade(&stage));
        });
        stage
    }

    pub fn join(&mut self, character: Gd<Node3D>) -> BodyId {
        let id = id_for(&character.clone().upcast(), |id| self.characters.contains_key(&id));
        self.characters.insert(id, character);
        id
    }

    pub fn leave(&mut self, id: BodyId) {
        self.characters.remove(&id);
        self.scene.host().characters.remove(id);
    }

    /// The node of a body or a character.
    pub fn node(&self, id: BodyId) -> Option<Gd<Node3D>> {
        self.scene.node(id).or_else(|| self.characters.get(&id).cloned())
    }
}
