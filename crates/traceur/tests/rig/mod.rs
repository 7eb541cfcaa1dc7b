//! Levels built in code, and a character that is checked on every tick. Shared by the test binaries.
#![allow(dead_code)]

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{
    Body, BodyId, Button, Cache, Character, Controller, Event, Gravity, Input, Mode, MoveSet, Pose,
    Shape, SimpleWorld, Tuning,
};

pub(crate) fn v(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub(crate) fn tan(degrees: f64) -> f64 {
    libm::tan(degrees.to_radians())
}

/// The level direction this many degrees from +X toward +Z.
pub(crate) fn bearing(degrees: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    v(cos, 0.0, sin)
}

/// A step of 0.3, one speed, no air jump and no moves.
pub(crate) fn plain(speed: f64) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.moves = MoveSet::NONE;
    tuning.step.max_height = 0.3;
    tuning.walk.speed = speed;
    tuning.jump.air_jumps = 0;
    tuning
}

pub(crate) const SHAPES: [BodyShape; 3] = [BodyShape::Capsule, BodyShape::Box, BodyShape::Cylinder];

pub(crate) fn shaped(mut tuning: Tuning, shape: BodyShape, length: f64) -> Tuning {
    (tuning.body.shape, tuning.body.length) = (shape, length);
    tuning
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Build {
    Solids,
    Mesh,
}

pub(crate) const BUILDS: [Build; 2] = [Build::Solids, Build::Mesh];

/// Convex pieces, to be built as solids or as one mesh, anywhere and at any tilt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    pieces: Vec<(Shape, DVec3)>,
    sheets: Vec<[DVec3; 3]>,
}

impl Level {
    /// A floor 400 m wide whose top is at height 0.
    pub(crate) fn floor() -> Self {
        Self::default().block([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0])
    }

    pub(crate) fn block(self, min: [f64; 3], max: [f64; 3]) -> Self {
        let (min, max) = (DVec3::from(min), DVec3::from(max));
        self.shape(Shape::cuboid(max - min).unwrap(), (min + max) * 0.5)
    }

    /// A convex outline in X and Y, drawn out along Z to both sides.
    pub(crate) fn prism(self, outline: &[(f64, f64)], half_width: f64) -> Self {
        self.hull(outline.iter().flat_map(|&(x, y)| [v(x, y, -half_width), v(x, y, half_width)]))
    }

    pub(crate) fn hull(self, points: impl IntoIterator<Item = DVec3>) -> Self {
        self.shape(Shape::hull(points).unwrap(), DVec3::ZERO)
    }

    pub(crate) fn shape(mut self, shape: Shape, center: DVec3) -> Self {
        self.pieces.push((shape, center));
        self
    }

    /// A surface of `across` by `along` quads, with its corners at `at(0..=1, 0..=1)`.
    pub(crate) fn sheet(mut self, across: u32, along: u32, at: impl Fn(f64, f64) -> DVec3) -> Self {
        let at =
            |i: u32, j: u32| at(f64::from(i) / f64::from(across), f64::from(j) / f64::from(along));
        for (i, j) in (0..across).flat_map(|i| (0..along).map(move |j| (i, j))) {
            self.sheets.extend([
                [at(i, j), at(i + 1, j), at(i + 1, j + 1)],
                [at(i, j), at(i, j + 1), at(i + 1, j + 1)],
            ]);
        }
        self
    }

    /// Steps that rise along +X from x = 0, with a long landing on top.
    pub(crate) fn stairs(self, steps: u32, riser: f64, tread: f64) -> Self {
        (0..steps).fold(self, |level, step| {
            let (from, top) = (f64::from(step) * tread, f64::from(step + 1) * riser);
            level.block(
                [from, 0.0, -40.0],
                [if step + 1 == steps { 40.0 } else { from + tread }, top, 40.0],
            )
        })
    }

    /// Each shape, with its place in the level.
    pub(crate) fn shapes(&self, build: Build) -> Vec<(Shape, DVec3)> {
        let (mut shapes, mut triangles) = (Vec::new(), self.sheets.clone());
        for (shape, center) in &self.pieces {
            let hull = match (build, shape.kind()) {
                (Build::Mesh, traceur::ShapeKind::Cuboid { size, .. }) => {
                    let corner = |bits: u32| {
                        v(f64::from(bits & 1), f64::from(bits >> 1 & 1), f64::from(bits >> 2)) - 0.5
                    };
                    Shape::hull((0..8).map(|bits| corner(bits) * size)).unwrap()
                }
                _ => shape.clone(),
            };
            match (build, hull.kind()) {
                (Build::Mesh, traceur::ShapeKind::Hull { vertices, triangles: faces, .. }) => {
                    triangles.extend(
                        faces.iter().map(|face| face.map(|at| vertices[at as usize] + *center)),
                    );
                }
                _ => shapes.push((hull.clone(), *center)),
            }
        }
        if !triangles.is_empty() {
            let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
            shapes.push((Shape::mesh(triangles.concat(), indices).unwrap(), DVec3::ZERO));
        }
        shapes
    }

    pub(crate) fn world(&self, build: Build) -> SimpleWorld {
        self.world_at(build, Pose::IDENTITY)
    }

    /// The level placed at `frame`, with gravity turned to match.
    pub(crate) fn world_at(&self, build: Build, frame: Pose) -> SimpleWorld {
        let mut world = SimpleWorld::new();
        world.set_gravity(Gravity::Uniform(frame.rotation * v(0.0, -9.81, 0.0))).unwrap();
        for (shape, center) in self.shapes(build) {
            world.add(shape, Body::new(frame.then(&Pose::at(center)))).unwrap();
        }
        world
    }
}

/// One character in a world. Positions and inputs are in the space of `frame`.
#[derive(Clone)]
pub(crate) struct Run {
    pub world: SimpleWorld,
    pub hero: Character,
    pub dt: f64,
    pub events: Vec<Event>,
    pub frame: Pose,
    /// The velocity, and the turn about Y in degrees a second, with which the whole level moves.
    pub drift: (DVec3, f64),
    /// Whether the body must end every tick clear of all solids.
    pub checked: bool,
    checker: Cache,
}

impl Run {
    pub(crate) fn new(world: &SimpleWorld, tuning: Tuning, hertz: f64, position: DVec3) -> Self {
        Self::in_frame(world, Pose::IDENTITY, tuning, hertz, position)
    }

    pub(crate) fn in_frame(
        world: &SimpleWorld,
        frame: Pose,
        tuning: Tuning,
        hertz: f64,
        position: DVec3,
    ) -> Self {
        let hero = Character::new(&Controller::new(tuning).unwrap(), frame.to_world(position));
        let (events, drift, checker) = (Vec::new(), (DVec3::ZERO, 0.0), Cache::new());
        Self {
            world: world.clone(),
            hero,
            dt: 1.0 / hertz,
            events,
            frame,
            drift,
            checked: true,
            checker,
        }
    }

    /// Gives the character a velocity before its first tick.
    pub(crate) fn moving(mut self, velocity: DVec3) -> Self {
        self.hero.state.launch(self.frame.rotation * velocity).unwrap();
        self
    }

    /// Plays one tick, and gives how far the body moved.
    pub(crate) fn tick(&mut self, input: Input) -> DVec3 {
        let before = self.position();
        if self.drift != (DVec3::ZERO, 0.0) {
            self.move_level();
        }
        self.hero.input = input;
        self.hero.input.movement = self.frame.rotation * input.movement;
        self.hero.input.look = self.frame.rotation * input.look;
        self.events.extend(self.hero.tick(&self.world, self.dt).unwrap().events());
        self.world.end_tick();
        let overlap = self.checker.space(&self.world, u32::MAX).overlap(self.hero.volume());
        assert!(
            !self.checked || overlap.is_none(),
            "{overlap:?} at {} in {}",
            self.position(),
            self.mode()
        );
        self.position() - before
    }

    fn move_level(&mut self) {
        let up = self.frame.rotation * DVec3::Y;
        let mut frame = self.frame.rotated_about(up, self.drift.1 * self.dt);
        frame.position += self.frame.rotation * self.drift.0 * self.dt;
        frame = Pose::new(frame.position, frame.rotation.to_array());
        let poses: Vec<(BodyId, Pose)> =
            self.world.bodies().map(|(id, _, body)| (id, body.pose)).collect();
        for (id, pose) in poses {
            let pose = frame.then(&self.frame.inverse().then(&pose));
            self.world.move_to(id, Pose::new(pose.position, pose.rotation.to_array())).unwrap();
        }
        self.frame = frame;
    }

    pub(crate) fn ticks(&self, seconds: f64) -> usize {
        (seconds / self.dt).round() as usize
    }

    pub(crate) fn play(&mut self, seconds: f64, input: Input) -> &mut Self {
        for _ in 0..self.ticks(seconds) {
            self.tick(input);
        }
        self
    }

    /// Plays until `done`, and gives the time that took, if it is within `seconds`.
    pub(crate) fn until(
        &mut self,
        seconds: f64,
        input: Input,
        mut done: impl FnMut(&Self) -> bool,
    ) -> Option<f64> {
        let ticks = (1..=self.ticks(seconds)).find(|_| {
            self.tick(input);
            done(self)
        });
        ticks.map(|ticks| ticks as f64 * self.dt)
    }

    pub(crate) fn position(&self) -> DVec3 {
        self.frame.to_local(self.hero.state.position())
    }

    /// Relative to what the character rides.
    pub(crate) fn velocity(&self) -> DVec3 {
        self.frame.rotation.conjugate() * self.hero.state.relative_velocity()
    }

    pub(crate) fn mode(&self) -> Mode {
        self.hero.state.mode()
    }

    pub(crate) fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }
}

pub(crate) fn idle() -> Input {
    Input::default()
}

pub(crate) fn east() -> Input {
    Input::toward(DVec3::X)
}

pub(crate) fn jumping(input: Input) -> Input {
    input.holding(Button::Jump)
}

/// Runs the block for every combination of the values, and names the one that fails.
#[macro_export]
macro_rules! matrix {
    ($($name:ident in $values:expr),+ => $body:block) => { $crate::matrix!(@nest [$($name)+] $($name in $values),+ => $body) };
    (@nest [$($all:ident)+] $name:ident in $values:expr => $body:block) => {
        for $name in $values {
            let _case = $crate::rig::Case(|| [$(format!("{} = {:?}", stringify!($all), $all)),+].join(", "));
            $body
        }
    };
    (@nest [$($all:ident)+] $name:ident in $values:expr, $($rest:ident in $more:expr),+ => $body:block) => {
        for $name in $values {
            $crate::matrix!(@nest [$($all)+] $($rest in $more),+ => $body);
        }
    };
}

/// Names the case of a matrix that was being played when a test failed.
pub(crate) struct Case<F: Fn() -> String>(pub F);

impl<F: Fn() -> String> Drop for Case<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the case {}", self.0());
        }
    }
}

#[track_caller]
pub(crate) fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
