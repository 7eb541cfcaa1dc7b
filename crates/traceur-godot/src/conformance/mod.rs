//! Runs the conformance suite on real nodes and real physics steps. Only debug builds have it.
//!
//! The suite steps its host, while Godot calls its scripts. So the suite runs on a thread of its
//! own, and each of its calls is sent to the main thread to be served.

mod level;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Impulse, Pose, Shape, SimpleWorld, World};
use traceur_conformance::{ConformanceReport, Host, Outcome, Prop, Unsupported};

use self::level::Level;

enum Request {
    Call(Box<dyn FnOnce(&mut Level) + Send>),
    NextFrame,
}

struct Remote {
    requests: Sender<Request>,
    world: SimpleWorld,
}

impl Remote {
    fn call<T: Send + 'static>(&self, call: impl FnOnce(&mut Level) -> T + Send + 'static) -> T {
        let (reply, answer) = channel();
        let call = Box::new(move |level: &mut Level| drop(reply.send(call(level))));
        self.requests.send(Request::Call(call)).ok();
        answer.recv().expect("the engine serves the suite to its end")
    }
}

impl Host for Remote {
    fn clear(&mut self) {
        self.call(Level::clear);
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported> {
        let Prop { shape, body, moves, .. } = prop.clone();
        self.call(move |level| level.add(&[(Pose::IDENTITY, shape)], &body, moves))
    }

    fn move_to(&mut self, id: BodyId, pose: Pose) {
        self.call(move |level| level.move_to(id, pose));
    }

    fn remove(&mut self, id: BodyId) {
        self.call(move |level| level.node(id).free());
    }

    fn step(&mut self, dt: f64) {
        self.requests.send(Request::NextFrame).ok();
        self.world = self.call(move |level| level.advance(dt));
    }

    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn World)) {
        borrower(&self.world);
    }

    fn add_compound(
        &mut self,
        parts: &[(Pose, Shape)],
        body: &Body,
    ) -> Result<BodyId, Unsupported> {
        let (parts, body) = (parts.to_vec(), *body);
        self.call(move |level| level.add(&parts, &body, false))
    }

    fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Result<(), Unsupported> {
        let shape = shape.clone();
        self.call(move |level| level.set_shape(id, &shape))
    }

    fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Unsupported> {
        self.call(move |level| level.node(id).set_collision_layer(layers));
        Ok(())
    }

    fn set_gravity(&mut self, gravity: DVec3) -> Result<(), Unsupported> {
        self.call(move |level| level.set_gravity(gravity));
        Ok(())
    }

    fn apply_impulse(&mut self, impulse: &Impulse) -> Result<(), Unsupported> {
        let impulse = *impulse;
        self.call(move |level| level.scene.push(&[impulse]));
        Ok(())
    }
}

/// Runs Traceur's conformance suite, for the add-on's own tests.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct TraceurConformance {
    level: Level,
    requests: Receiver<Request>,
    suite: Option<JoinHandle<ConformanceReport>>,
    /// Once it is over: a line for each check.
    #[var(no_set)]
    report: GString,
    /// Once it is over: whether every check ran and passed.
    #[var(no_set)]
    passed: bool,
}

#[godot_api]
impl TraceurConformance {
    /// Starts the suite, which builds its levels under `root`.
    #[func]
    fn start(root: Gd<Node3D>) -> Option<Gd<Self>> {
        let (level, (sender, requests)) = (Level::new(root)?, channel());
        let mut host = Remote { requests: sender, world: SimpleWorld::default() };
        let suite = Some(thread::spawn(move || traceur_conformance::run(&mut host)));
        Some(Gd::from_object(Self {
            level,
            requests,
            suite,
            report: GString::new(),
            passed: false,
        }))
    }

    /// Serves the suite until it wants the next physics frame, and says whether it goes on.
    #[func]
    fn serve(&mut self) -> bool {
        for request in &self.requests {
            match request {
                Request::Call(call) => call(&mut self.level),
                Request::NextFrame => return true,
            }
        }
        if let Some(Ok(report)) = self.suite.take().map(JoinHandle::join) {
            self.report = GString::from(&report.to_string());
            self.passed = report.conforms() && report.names(Outcome::Skipped).is_empty();
        }
        false
    }
}
