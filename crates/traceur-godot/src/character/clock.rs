//! Ticks all the characters of one 3D world together, after the game's own physics code.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;
use traceur::{Aabb, Character, Controller, Crowd};

use super::node::TraceurCharacter;
use super::outcome::Outcome;
use crate::convert::ErrorLatch;
use crate::stage::{Shared, Stage};

/// Characters move after every node with a lower `process_physics_priority`, so after their input
/// has been set and the platforms have moved.
const PRIORITY: i32 = 1000;

/// The shortest and the longest tick that Traceur takes, in seconds.
const TICKS: [f64; 2] = [1e-4, 1.0];

/// Each character looks for bodies that cannot be read once in this many ticks.
const SEARCH_EVERY: u64 = 32;

/// The hidden node that ticks a stage for as long as its world lasts.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node, rename = TraceurClock)]
pub struct Clock {
    stage: Shared,
    world: InstanceId,
    /// Time that was too short for a tick, in a game that is slowed almost to a stop.
    unplayed: f64,
    crowd: Crowd,
    /// A crowd ticks a slice, so each character trades places with one of these for the tick.
    stand_ins: Vec<Character>,
    watched: Vec<Aabb>,
    ticks: u64,
    errors: ErrorLatch,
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
        let outcomes = clock.tick(dt);
        drop(clock);
        // Every node is in its place before a signal is sent, since a handler may look at any.
        outcomes.iter().for_each(|(node, outcome)| outcome.place(node));
        let ticked = StringName::from("ticked");
        outcomes.into_iter().for_each(|(node, outcome)| outcome.emit_signals(node, &ticked, dt));
    }
}

impl Clock {
    /// Makes a stage for the world that a node is in, and starts to tick it.
    pub fn start(node: &Node3D) -> Option<Shared> {
        let (tree, world) = (node.get_tree_or_null()?, node.get_world_3d()?);
        let mut root = tree.get_root()?;
        let stage = Stage::create(tree, &world);
        let mut clock = Gd::from_init_fn(|base| Clock {
            stage: stage.clone(),
            world: world.instance_id(),
            unplayed: 0.0,
            crowd: Crowd::new(),
            stand_ins: Vec::new(),
            watched: Vec::new(),
            ticks: 0,
            errors: ErrorLatch::default(),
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

    /// Runs none of the game's code: what its signals must say is given back.
    fn tick(&mut self, dt: f64) -> Vec<(Gd<TraceurCharacter>, Outcome)> {
        let stage = &mut *self.stage.borrow_mut();
        let playing = stage.characters.values().filter(|node| node.can_process());
        let mut players: Vec<Gd<TraceurCharacter>> = playing.cloned().map(Gd::cast).collect();
        if self.stand_ins.len() != players.len() {
            self.stand_ins.resize(players.len(), Character::new(&Controller::default(), [0.0; 3]));
        }
        self.watched.clear();
        self.watched.extend(players.iter_mut().map(|node| node.bind_mut().prepare(dt)));
        stage.scene.advance(&self.watched);
        for (node, stand_in) in players.iter_mut().zip(&mut self.stand_ins) {
            let mut node = node.bind_mut();
            node.read_gravity(stage.scene.world().gravity);
            std::mem::swap(&mut node.core, stand_in);
        }
        let ticked = self.crowd.tick(&mut self.stand_ins, stage.scene.world(), dt);
        if ticked.is_ok() {
            stage.scene.push(self.stand_ins.iter().flat_map(|played| played.report().impulses()));
        }
        for (node, played) in players.iter_mut().zip(&mut self.stand_ins) {
            std::mem::swap(&mut node.bind_mut().core, played);
        }
        if players.first().and_then(|first| self.errors.accept(first, ticked)).is_none() {
            return Vec::new();
        }
        self.ticks += 1;
        let outcomes = players.into_iter().zip(self.ticks..).map(|(mut node, turn)| {
            let mut character = node.bind_mut();
            let core = &character.core;
            if turn.is_multiple_of(SEARCH_EVERY) {
                let mask = core.controller.tuning().body.collides_with;
                stage.scene.report_unsupported(core.state.position(), mask);
            }
            let outcome = character.finish_tick(stage);
            drop(character);
            (node, outcome)
        });
        outcomes.collect()
    }
}
