//! What every part of the mannequin knows during one update.

use traceur::glam::{DMat3, DQuat, DVec3};
use traceur::{Activity, Mode, Target};

use crate::proportions::{Proportions, STATURE};
use crate::subject::Subject;

pub(super) struct Moment<'a> {
    /// Facing as the hips do.
    pub subject: Subject<'a>,
    pub activity: Option<Activity>,
    /// A door that it opens, or a load that it carries.
    pub side_move: Option<Activity>,
    pub build: Proportions,
    /// The figure's size over that which the postures are written for.
    pub scale: f64,
    /// Its right, up and forward.
    pub axes: DMat3,
    /// The body's own motion since the last update.
    pub moved: DVec3,
    pub dt: f64,
}

impl Moment<'_> {
    pub(crate) fn mode(&self) -> Mode {
        if self.subject.is_on_foot() { Mode::Ground } else { self.subject.state.mode() }
    }

    pub(crate) fn clip(&self) -> &'static str {
        self.activity.map_or("", |it| it.clip)
    }

    pub(crate) fn target(&self) -> Option<Target> {
        self.activity?.target
    }

    pub(crate) fn up(&self) -> DVec3 {
        self.axes.y_axis
    }

    /// The velocity over what is ridden or held.
    pub(crate) fn velocity(&self) -> DVec3 {
        self.subject.state.relative_velocity()
    }

    /// That as a posture sees it: figures of all sizes move alike at equal Froude numbers.
    pub(crate) fn pace(&self) -> DVec3 {
        self.local_way(self.velocity()) / self.scale.sqrt()
    }

    /// How much shorter the body is than when it stands, as a posture measures.
    pub(crate) fn crouch(&self) -> f64 {
        (STATURE * (1.0 - self.subject.height() / self.subject.body().height)).max(0.0)
    }

    /// From the hips to the hands, when they are raised nearly as far as they go, as a posture measures.
    pub(crate) fn overhead(&self) -> f64 {
        (self.build.trunk + 0.86 * self.arm()) / self.scale
    }

    pub(crate) fn arm(&self) -> f64 {
        self.build.arm[0] + self.build.arm[1]
    }

    pub(crate) fn local_way(&self, way: DVec3) -> DVec3 {
        self.axes.transpose() * way
    }

    pub(crate) fn local(&self, point: DVec3) -> DVec3 {
        self.local_way(point - self.subject.state.position()) / self.scale
    }

    pub(crate) fn world(&self, point: DVec3) -> DVec3 {
        self.subject.state.position() + self.axes * point * self.scale
    }

    /// The right, up and forward of a part, after a posture's turns of it.
    pub(crate) fn turned<const N: usize>(&self, turns: [DVec3; N]) -> DMat3 {
        self.axes * DMat3::from_quat(turns.into_iter().map(DQuat::from_scaled_axis).product())
    }
}
