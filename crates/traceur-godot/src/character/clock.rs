//! Ticks all the characters of one 3D world together, after the game's own physics code.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Aabb, World};

use super::node::TraceurCharacter;
use super::outcome::Outcome;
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
    ticks: u64,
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
            ticks: 0,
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
        let mut nodes: Vec<Gd<TraceurCharacter>> = playing.cloned().map(Gd::cast).collect();
        let watched: Vec<Aabb> = nodes.iter_mut().map(|node| node.bind_mut().prepare(dt)).collect();
        stage.scene.advance(&watched);
        if nodes.is_empty() {
            return Vec::new();
        }

        let host = stage.scene.host();
        host.characters.retain(|id| stage.characters.get(&id).is_some_and(|it| it.can_process()));
        for node in &mut nodes {
            node.bind_mut().lend(&mut host.characters, host.world.gravity(DVec3::ZERO));
        }
        // Each character keeps its own fault.
        host.characters.tick(&host.world, dt).ok();
        let mut pushes = Vec::new();
        for node in &mut nodes {
            let mut character = node.bind_mut();
            character.take_back(&mut host.characters);
            pushes.extend(character.core.report().impulses());
        }
        stage.scene.push(&pushes);

        self.ticks += 1;
        let outcomes = nodes.into_iter().zip(self.ticks..).map(|(mut node, turn)| {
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
