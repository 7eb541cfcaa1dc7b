//! Ticks all the characters of one 3D world together, after the game's own physics code.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use godot::classes::World3D;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;
use traceur::{Aabb, BodyId, Character, Controller, Crowd};

use crate::character::{Outcome, TraceurCharacter};
use crate::convert::Alarm;
use crate::scene::{Scene, id_for};

/// Characters move after every node with a lower `process_physics_priority`, so after their input
/// has been set and the platforms have moved.
const PRIORITY: i32 = 1000;

/// The shortest and the longest tick that Traceur takes, in seconds.
const TICKS: [f64; 2] = [1e-4, 1.0];

/// Each character looks for bodies that cannot be read once in this many ticks.
const SEARCH_EVERY: u64 = 32;

pub type Shared = Rc<RefCell<Stage>>;

thread_local! {
    /// The stage of each world, which its clock keeps alive.
    static STAGES: RefCell<HashMap<InstanceId, Weak<RefCell<Stage>>>> = RefCell::default();
}

pub struct Stage {
    pub scene: Scene,
    cast: BTreeMap<BodyId, Gd<TraceurCharacter>>,
    crowd: Crowd,
    /// A crowd ticks a slice, so each character trades places with one of these for the tick.
    stand_ins: Vec<Character>,
    watched: Vec<Aabb>,
    ticks: u64,
    alarm: Alarm,
}

impl Stage {
    /// The stage of the world that a node is in, if it has one.
    pub fn existing(node: &Node3D) -> Option<Shared> {
        let world = node.is_inside_tree().then(|| node.get_world_3d())??;
        STAGES.with_borrow(|stages| stages.get(&world.instance_id())?.upgrade())
    }

    /// The stage of the world that a node is in, which starts if it has not yet.
    pub fn of(node: &Node3D) -> Option<Shared> {
        Self::existing(node)
            .or_else(|| Self::start(node.get_tree_or_null()?, &node.get_world_3d()?))
    }

    fn start(tree: Gd<SceneTree>, world: &Gd<World3D>) -> Option<Shared> {
        let mut root = tree.get_root()?;
        let stage = Rc::new(RefCell::new(Self {
            scene: Scene::new(tree, world.get_space()),
            cast: BTreeMap::new(),
            crowd: Crowd::new(),
            stand_ins: Vec::new(),
            watched: Vec::new(),
            ticks: 0,
            alarm: Alarm::default(),
        }));
        STAGES.with_borrow_mut(|stages| {
            stages.retain(|_, stage| stage.strong_count() > 0);
            stages.insert(world.instance_id(), Rc::downgrade(&stage));
        });
        let mut clock = Gd::from_init_fn(|base| Clock {
            stage: stage.clone(),
            world: world.instance_id(),
            unplayed: 0.0,
            base,
        });
        clock.set_name("Traceur");
        clock.set_physics_process_priority(PRIORITY);
        // Each character pauses as its own mode says.
        clock.set_process_mode(ProcessMode::ALWAYS);
        // The root may be busy adding the scene that this node is in.
        root.call_deferred("add_child", vslice![clock, false, InternalMode::BACK]);
        Some(stage)
    }

    pub fn join(&mut self, character: Gd<TraceurCharacter>) -> BodyId {
        let id = id_for(&character.clone().upcast(), |id| self.cast.contains_key(&id));
        self.cast.insert(id, character);
        id
    }

    pub fn leave(&mut self, id: BodyId) {
        self.cast.remove(&id);
    }

    /// The node of a body or a character.
    pub fn node(&self, id: BodyId) -> Option<Gd<Node3D>> {
        self.scene.node(id).or_else(|| self.cast.get(&id).cloned().map(Gd::upcast))
    }

    /// Runs none of the game's code: what its signals must say is given back.
    fn tick(&mut self, dt: f64) -> Vec<(Gd<TraceurCharacter>, Outcome)> {
        let mut players: Vec<_> =
            self.cast.values().filter(|node| node.can_process()).cloned().collect();
        if self.stand_ins.len() != players.len() {
            self.stand_ins.resize(players.len(), Character::new(&Controller::default(), [0.0; 3]));
        }
        self.watched.clear();
        self.watched.extend(players.iter_mut().map(|node| node.bind_mut().prepare(dt)));
        self.scene.advance(&self.watched);
        for (node, stand_in) in players.iter_mut().zip(&mut self.stand_ins) {
            let mut node = node.bind_mut();
            node.feel_gravity(self.scene.world().gravity);
            std::mem::swap(&mut node.core, stand_in);
        }
        let ticked = self.crowd.tick(&mut self.stand_ins, self.scene.world(), dt);
        if ticked.is_ok() {
            self.scene.push(self.stand_ins.iter().flat_map(|played| played.report().impulses()));
        }
        for (node, played) in players.iter_mut().zip(&mut self.stand_ins) {
            std::mem::swap(&mut node.bind_mut().core, played);
        }
        if players.first().and_then(|first| self.alarm.accept(first, ticked)).is_none() {
            return Vec::new();
        }
        self.ticks += 1;
        let outcomes = players.into_iter().zip(self.ticks..).map(|(mut node, turn)| {
            let mut character = node.bind_mut();
            let core = &character.core;
            if turn.is_multiple_of(SEARCH_EVERY) {
                let mask = core.controller.tuning().body.collides_with;
                self.scene.report_strangers(core.state.position(), mask);
            }
            let outcome = character.conclude(self);
            drop(character);
            (node, outcome)
        });
        outcomes.collect()
    }
}

/// The hidden node that ticks a stage for as long as its world lasts.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node, rename = TraceurClock)]
struct Clock {
    stage: Shared,
    world: InstanceId,
    /// Time that was too short for a tick, in a game that is slowed almost to a stop.
    unplayed: f64,
    base: Base<Node>,
}

#[godot_api]
impl INode for Clock {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        if !this.bind().world.lookup_validity() {
            return this.queue_free();
        }
        let mut clock = this.bind_mut();
        clock.unplayed += delta;
        if clock.unplayed < TICKS[0] {
            return;
        }
        let dt = std::mem::take(&mut clock.unplayed).min(TICKS[1]);
        let outcomes = clock.stage.borrow_mut().tick(dt);
        drop(clock);
        // Every node is in its place before a signal is sent, since a handler may look at any.
        outcomes.iter().for_each(|(node, outcome)| outcome.place(node));
        let ticked = StringName::from("ticked");
        outcomes.into_iter().for_each(|(node, outcome)| outcome.announce(node, &ticked, dt));
    }
}
