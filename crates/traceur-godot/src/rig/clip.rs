//! The resource that says what a clip is for.

use godot::prelude::*;
use traceur_pose::{Clip, Part};

use crate::convert::to_traceur;

/// Which animation a `TraceurRig` plays for a cue, and what that was made for.
///
/// With an `edge` and contacts, a vault or a climb is warped to fit the real obstacle.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurClip {
    /// The cue, such as `run`, `vault` or `land`, or the name of one of the game's own moves.
    #[export]
    pub key: StringName,
    /// The animation's name in the rig's `animations`.
    #[export]
    pub animation: StringName,
    /// The speed at which a loop keeps pace, in m/s. At 0, that of a walk or a run is measured.
    #[export]
    speed: f64,
    /// Where the obstacle's near edge is from the animation's origin: right, up and forward, in metres.
    #[export]
    edge: Vector3,
    /// How deep the obstacle is that it crosses, or 0 if it stays on top.
    #[export]
    depth: f64,
    /// From when to when the left hand is on the obstacle, in seconds; zero for never.
    #[export]
    left_hand: Vector2,
    /// The same for the right hand.
    #[export]
    right_hand: Vector2,
    /// The same for the left foot.
    #[export]
    left_foot: Vector2,
    /// The same for the right foot.
    #[export]
    right_foot: Vector2,
}

impl TraceurClip {
    pub fn describe(&self, duration: f64) -> Clip {
        let clip = Clip::lasting(duration).at_speed(self.speed).with_edge(to_traceur(self.edge));
        let spans = [self.left_hand, self.right_hand, self.left_foot, self.right_foot];
        let contacts = Part::ALL.into_iter().zip(spans).filter(|it| it.1 != Vector2::ZERO);
        contacts.fold(clip.with_depth(self.depth), |clip, (part, span)| {
            clip.with_contact(part, span.x.into(), span.y.into())
        })
    }
}
