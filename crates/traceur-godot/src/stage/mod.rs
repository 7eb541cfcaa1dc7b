//! The scene and the characters of one 3D world.

mod by_hand;
mod clock;
mod play;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use godot::prelude::*;
use traceur::BodyId;

pub use self::by_hand::Run;
use self::clock::Clock;
use crate::actor::SharedActor;
use crate::scene::Scene;
use crate::scene::identity::id_for;

pub type Shared = Rc<Stage>;

pub const BUSY: &str = "that cannot be done from inside a move: use its `motor`";

thread_local! {
    /// The stage of each world, which its clock keeps alive.
    static STAGES: RefCell<HashMap<InstanceId, Weak<Stage>>> = RefCell::default();
}

pub struct Stage {
    /// It is borrowed for the whole of a tick, in which a game's moves run.
    scene: RefCell<Scene>,
    characters: RefCell<BTreeMap<BodyId, (InstanceId, SharedActor)>>,
    /// The frame on which the movers were last read for a tick by hand.
    located_on: Cell<Option<u64>>,
}

impl Stage {
    /// The stage of the world that a node is in, if it has one.
    pub fn existing(node: &Node3D) -> Option<Shared> {
        let world = node.is_inside_tree().then(|| node.get_world_3d())??;
        STAGES.with_borrow(|stages| stages.get(&world.instance_id())?.upgrade())
    }

    /// That stage, or else a new one that starts to tick.
    pub fn of(node: &Node3D) -> Option<Shared> {
        Self::existing(node).or_else(|| {
            let (tree, world) = (node.get_tree_or_null()?, node.get_world_3d()?);
            let root = tree.get_root()?;
            let scene = RefCell::new(Scene::new(tree, world.get_space()));
            let stage = Rc::new(Self {
                scene,
                characters: RefCell::default(),
                located_on: Cell::new(None),
            });
            STAGES.with_borrow_mut(|stages| {
                stages.retain(|_, stage| stage.strong_count() > 0);
                stages.insert(world.instance_id(), Rc::downgrade(&stage));
            });
            Clock::start(stage.clone(), world.instance_id(), root.upcast());
            Some(stage)
        })
    }

    pub fn scene(&self) -> Result<Ref<'_, Scene>, String> {
        self.scene.try_borrow().map_err(|_| BUSY.into())
    }

    pub fn scene_mut(&self) -> Result<RefMut<'_, Scene>, String> {
        self.scene.try_borrow_mut().map_err(|_| BUSY.into())
    }

    pub fn join(&self, shared: &SharedActor) {
        let (mut characters, mut actor) = (self.characters.borrow_mut(), shared.borrow_mut());
        actor.core.id = id_for(&actor.node.clone().upcast(), |id| characters.contains_key(&id));
        characters.insert(actor.core.id, (actor.node.instance_id(), shared.clone()));
    }

    pub fn leave(&self, id: BodyId) {
        self.characters.borrow_mut().remove(&id);
        // One that leaves in the middle of a tick is removed by the next.
        if let Ok(mut scene) = self.scene_mut() {
            scene.host().characters.remove(id);
        }
    }

    /// The node of a body or a character.
    pub fn node(&self, scene: &Scene, id: BodyId) -> Option<Gd<Node3D>> {
        scene
            .node(id)
            .or_else(|| Gd::try_from_instance_id(self.characters.borrow().get(&id)?.0).ok())
    }

    /// Tells the host of a change to a character, for others to meet.
    pub fn refresh(&self, actor: &SharedActor) {
        if let Ok(mut scene) = self.scene_mut() {
            play::refresh(&mut actor.borrow_mut(), &mut scene);
        }
    }

    fn actors(&self) -> Vec<SharedActor> {
        self.characters.borrow().values().map(|(_, actor)| actor.clone()).collect()
    }

    fn character_of(&self, node: InstanceId) -> Option<BodyId> {
        self.characters.borrow().iter().find(|(_, (own, _))| *own == node).map(|(&id, _)| id)
    }
}
