//! Ticks all the characters of one 3D world together, after the game's own physics code.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::play::refresh;
use super::{Shared, Stage};
use crate::actor::outcome::Outcome;
use crate::actor::{SharedActor, TickMode};

/// Characters move after every node with a lower `process_physics_priority`, so after their input
/// has been set and the platforms have moved.
const PRIORITY: i32 = 1000;

/// The shortest and the longest tick that Traceur takes, in seconds.
pub(super) const TICKS: [f64; 2] = [*traceur::TICK_LENGTHS.start(), *traceur::TICK_LENGTHS.end()];

thread_local! {
    /// What each clock works with. It is not in the node, since each borrow of one ends in a system call.
    static WORKS: RefCell<BTreeMap<InstanceId, Weak<Works>>> = RefCell::default();
}

struct Works {
    stage: Shared,
    world: InstanceId,
    /// Time that was too short for a tick, in a game that is slowed almost to a stop.
    unplayed: Cell<f64>,
    ticked: StringName,
}

/// The hidden node that ticks a stage for as long as its world lasts.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node, rename = TraceurClock)]
pub struct Clock {
    _works: Rc<Works>,
    base: Base<Node>,
}

#[godot_api]
impl INode for Clock {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let id = this.instance_id_unchecked();
        let works = WORKS.with_borrow(|all| all.get(&id)?.upgrade());
        let Some(Works { stage, world, unplayed, ticked }) = works.as_deref() else { return };
        let time = unplayed.take() + delta;
        if time < TICKS[0] {
            return unplayed.set(time);
        }
        if !world.lookup_validity() {
            return this.queue_free();
        }
        let dt = time.min(TICKS[1]);
        let outcomes = stage.tick(dt);
        // Every node is in its place before a signal is sent, since a handler may look at any.
        outcomes.iter().for_each(|(actor, outcome)| outcome.place(actor));
        outcomes.into_iter().for_each(|(actor, outcome)| outcome.emit_signals(&actor, ticked, dt));
    }
}

impl Clock {
    pub(super) fn start(stage: Shared, world: InstanceId, mut root: Gd<Node>) {
        let works =
            Rc::new(Works { stage, world, unplayed: Cell::new(0.0), ticked: "ticked".into() });
        let mut clock = Gd::from_init_fn(|base| Clock { _works: works.clone(), base });
        WORKS.with_borrow_mut(|all| {
            all.retain(|_, works| works.strong_count() > 0);
            all.insert(clock.instance_id(), Rc::downgrade(&works));
        });
        clock.set_name("Traceur");
        clock.set_physics_process_priority(PRIORITY);
        // Each character pauses as its own mode says.
        clock.set_process_mode(ProcessMode::ALWAYS);
        // The root may be busy adding the scene that this node is in.
        root.call_deferred("add_child", vslice![clock, false, InternalMode::BACK]);
    }
}

impl Stage {
    /// Runs none of the game's code but its moves: what its signals must say is given back.
    fn tick(&self, dt: f64) -> Vec<(SharedActor, Outcome)> {
        let Ok(mut scene) = self.scene_mut() else { return Vec::new() };
        let frame = Engine::singleton().get_physics_frames();
        scene.advance(dt);
        let (mut cast, mut outcomes, mut present) = (Vec::new(), Vec::new(), 0);
        for shared in self.actors() {
            let mut actor = shared.borrow_mut();
            if !actor.node.can_process() {
                scene.host().characters.remove(actor.core.id);
                continue;
            }
            present += 1;
            match (actor.tick_mode, actor.node.is_physics_processing()) {
                (TickMode::Automatic, true) => {
                    let stick = actor.take_stick();
                    actor.prepare(stick, &mut scene, frame, dt);
                    cast.push(shared.clone());
                    continue;
                }
                // A game switches off the script that would steer one.
                (TickMode::Puppet, _) => {
                    actor.search_region(false).iter().for_each(|region| scene.search(region));
                    outcomes.push((shared.clone(), actor.mirror(&mut scene, frame, dt)));
                }
                (mode, _) => {
                    actor.follow_makeup(false);
                    actor.follow_node();
                    if mode == TickMode::Automatic {
                        actor.hold_still();
                    }
                }
            }
            refresh(&mut actor, &mut scene);
        }
        let host = scene.host();
        if host.characters.as_slice().len() > present {
            host.characters.retain(|id| self.characters.borrow().contains_key(&id));
        }
        if present == 0 {
            return outcomes;
        }
        let watched = self.look(&mut scene, &cast, dt);
        scene.host().move_things(dt).ok();
        let played = self.play(&mut scene, &cast, &watched, true, dt);
        outcomes.extend(
            cast.into_iter().zip(played).filter_map(|(actor, outcome)| Some((actor, outcome?))),
        );
        outcomes
    }
}
