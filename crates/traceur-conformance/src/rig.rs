//! The host and the built-in world, changed in step.

use std::collections::BTreeMap;

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Cache, Hit, Pose, Shape, World};

use crate::{Host, Prop, SimpleHost, Unsupported};

/// How far a surface or a path may be from the built-in world's, in metres: a fifth of the skin.
pub(crate) const TOLERANCE: f64 = 1e-3;

/// How far a number may be from what was set, as a share of it: what a few `f32` steps lose.
pub(crate) const ROUNDING: f64 = 1e-5;

/// The tick of the checks that do not vary it, in seconds.
pub(crate) const TICK: f64 = 1.0 / 60.0;

pub(crate) const ALL_LAYERS: u32 = u32::MAX;

/// Why a check did not pass.
pub(crate) enum Stop {
    Failed(String),
    Skipped(Unsupported),
}

impl From<Unsupported> for Stop {
    fn from(lack: Unsupported) -> Self {
        Self::Skipped(lack)
    }
}

impl From<traceur::Error> for Stop {
    fn from(error: traceur::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// What a check measured, or why it stopped.
pub(crate) type Finding<T = String> = Result<T, Stop>;

/// Fails the check with a message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::rig::Stop::Failed(format!($($message)+)));
        }
    };
}
pub(crate) use require;

pub(crate) struct Rig<'a> {
    pub host: &'a mut dyn Host,
    pub reference: SimpleHost,
    /// The reference's id for each of the host's.
    twins: BTreeMap<BodyId, BodyId>,
}

impl<'a> Rig<'a> {
    pub(crate) fn new(host: &'a mut dyn Host) -> Self {
        host.clear();
        Self { host, reference: SimpleHost::default(), twins: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, shape: Shape, body: Body) -> Finding<BodyId> {
        self.add_prop(&Prop { shape, body, moves: false })
    }

    pub(crate) fn add_box(&mut self, size: [f64; 3], center: [f64; 3]) -> Finding<BodyId> {
        self.add(Shape::cuboid(size)?, Body::at(center))
    }

    /// Adds a floor whose top is at 0.
    pub(crate) fn add_floor(&mut self) -> Finding<BodyId> {
        self.add_box([80.0, 1.0, 80.0], [0.0, -0.5, 0.0])
    }

    /// Adds a box and steps, so that it can be moved.
    pub(crate) fn add_mover(&mut self, size: [f64; 3], pose: Pose) -> Finding<BodyId> {
        let prop = Prop { shape: Shape::cuboid(size)?, body: Body::new(pose), moves: true };
        let id = self.add_prop(&prop)?;
        self.step(TICK);
        Ok(id)
    }

    pub(crate) fn add_compound(&mut self, parts: &[(Pose, Shape)], pose: Pose) -> Finding<BodyId> {
        let id = self.host.add_compound(parts, &Body::new(pose))?;
        for (offset, shape) in parts {
            self.reference.world.add(shape.clone(), Body::new(pose.then(offset)))?;
        }
        Ok(id)
    }

    fn add_prop(&mut self, prop: &Prop) -> Finding<BodyId> {
        let id = self.host.add(prop)?;
        let twin = self.reference.add(prop)?;
        require!(self.twins.insert(id, twin).is_none(), "two bodies were given the id {id}");
        Ok(id)
    }

    pub(crate) fn move_to(&mut self, id: BodyId, pose: Pose) {
        self.host.move_to(id, pose);
        self.reference.move_to(self.twins[&id], pose);
    }

    pub(crate) fn remove(&mut self, id: BodyId) {
        self.host.remove(id);
        if let Some(twin) = self.twins.remove(&id) {
            self.reference.remove(twin);
        }
    }

    pub(crate) fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Finding<()> {
        self.host.set_shape(id, shape)?;
        Ok(self.reference.set_shape(self.twins[&id], shape)?)
    }

    pub(crate) fn set_layers(&mut self, id: BodyId, layers: u32) -> Finding<()> {
        self.host.set_layers(id, layers)?;
        Ok(self.reference.set_layers(self.twins[&id], layers)?)
    }

    pub(crate) fn step(&mut self, dt: f64) {
        self.host.step(dt);
        self.reference.step(dt);
    }

    /// Looks at the host's world and at the reference.
    pub(crate) fn look<T>(
        &mut self,
        look: impl FnOnce(&dyn World, &dyn World) -> Finding<T>,
    ) -> Finding<T> {
        let (mut look, mut seen) = (Some(look), None);
        self.host.lend(&mut |world| {
            if let Some(look) = look.take() {
                seen = Some(look(world, &self.reference.world));
            }
        });
        seen.unwrap_or_else(|| Err(Stop::Failed("`lend` did not call its borrower".into())))
    }

    /// What the host's world says of a body that is there.
    pub(crate) fn body(&mut self, id: BodyId) -> Finding<Body> {
        let missing = || Stop::Failed(format!("`body` does not know {id}, which is there"));
        self.look(|world, _| world.body(id).ok_or_else(missing))
    }

    /// What a ray meets in the host's world as it falls for 3 m from a point.
    pub(crate) fn below(&mut self, from: impl Into<DVec3>, layers: u32) -> Finding<Option<Hit>> {
        self.look(|world, _| {
            Ok(Cache::new().space(world, layers).ray(from.into(), DVec3::Y * -3.0))
        })
    }

    /// The body that is met there, on any layer.
    pub(crate) fn id_below(&mut self, from: impl Into<DVec3>) -> Finding<Option<BodyId>> {
        Ok(self.below(from, ALL_LAYERS)?.map(|hit| hit.body))
    }
}

/// How far apart two poses put the points a metre from their origin, in metres.
pub(crate) fn gap(a: &Pose, b: &Pose) -> f64 {
    let gaps = DVec3::AXES.map(|point| a.to_world(point).distance(b.to_world(point)));
    // Unlike `max`, this order keeps a NaN.
    gaps.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap_or_default()
}

/// A length in metres, in millimetres.
pub(crate) fn mm(length: f64) -> String {
    format!("{:.4} mm", length * 1e3)
}
