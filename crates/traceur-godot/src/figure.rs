//! The node that works out where a character's feet and hands go.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::global::Error as Status;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Cache, Character, World};
use traceur_pose::{Clip, Cue, Cues, Error, Figure, Mannequin};

use crate::character::node::TraceurCharacter;
use crate::convert::{ErrorLatch, accept, alive, frame, in_range, status, to_godot, warnings};
use crate::cue::TraceurCue;

/// Foot and hand targets for a skeleton, and the clip to play.
///
/// Add it as a child of a `TraceurCharacter`. It moves the nodes that it is given, for inverse
/// kinematics to follow. Feet are planted on the real ground, and hands on what a move holds.
/// Everything is in the world; in `_process` it is blended between ticks.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct TraceurFigure {
    /// Put at the left ankle, with Y out of the ground and -Z toward the toe.
    #[export]
    #[var(get)]
    left_foot: Option<Gd<Node3D>>,
    /// Put at the right ankle, likewise.
    #[export]
    #[var(get)]
    right_foot: Option<Gd<Node3D>>,
    /// Put at the left hand, with Y out of what it holds.
    #[export]
    #[var(get)]
    left_hand: Option<Gd<Node3D>>,
    /// Put at the right hand, likewise.
    #[export]
    #[var(get)]
    right_hand: Option<Gd<Node3D>>,
    /// Put between the hips, with Y along the spine.
    #[export]
    #[var(get)]
    pelvis: Option<Gd<Node3D>>,
    /// With the height that it was made for.
    mannequin: Option<(f64, Mannequin)>,
    /// A tick ago, and now.
    figures: Option<[Figure; 2]>,
    cues: Cues,
    cue: Option<Cue>,
    side_clip: &'static str,
    cache: Cache,
    character: Option<Gd<TraceurCharacter>>,
    errors: ErrorLatch,
    base: Base<Node>,
}

#[godot_api]
impl TraceurFigure {
    /// The `side` of the left foot or hand.
    #[constant]
    const LEFT: i32 = 0;
    /// The `side` of the right foot or hand.
    #[constant]
    const RIGHT: i32 = 1;

    /// An ankle, with Y out of the top of the foot and -Z toward the toe. It pitches as the foot rolls.
    #[func]
    fn get_foot(&self, side: i32) -> Transform3D {
        self.limb(side, foot)
    }

    /// The middle of a sole.
    #[func]
    fn get_sole(&self, side: i32) -> Vector3 {
        self.limb(side, |figure, side| to_godot(figure.legs[side].sole))
    }

    /// Whether a foot is fixed to the ground.
    #[func]
    fn is_foot_planted(&self, side: i32) -> bool {
        self.limb(side, |figure, side| figure.legs[side].planted)
    }

    /// A knee, for the pole of a leg.
    #[func]
    fn get_knee(&self, side: i32) -> Vector3 {
        self.limb(side, |figure, side| to_godot(figure.legs[side].joints.middle))
    }

    /// A hand, with Y out of what it holds.
    #[func]
    fn get_hand(&self, side: i32) -> Transform3D {
        self.limb(side, hand)
    }

    /// How much a hand should follow its target rather than an animation, from 0 to 1.
    #[func]
    fn get_hand_weight(&self, side: i32) -> f64 {
        self.limb(side, |figure, side| figure.hands[side].map_or(0.0, |hand| hand.weight))
    }

    /// An elbow, for the pole of an arm.
    #[func]
    fn get_elbow(&self, side: i32) -> Vector3 {
        self.limb(side, |figure, side| to_godot(figure.arms[side].middle))
    }

    /// The clip to play: `idle`, `walk`, `run`, `crouch`, `crouch_walk`, `jump`, `fall`, or that of
    /// a move, such as `vault` or `shimmy`.
    #[func]
    fn get_clip(&self) -> StringName {
        self.cue.map_or("idle", |cue| cue.clip).into()
    }

    /// The clip for the arms to play over that: `door`, `lift`, `carry`, `put_down` or `drag`; or none.
    #[func]
    fn get_side_clip(&self) -> StringName {
        self.side_clip.into()
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let has_character =
            self.base().get_parent().is_some_and(|parent| parent.is_class("TraceurCharacter"));
        warnings([(!has_character, "Its parent must be a TraceurCharacter.")])
    }

    /// The share of the main clip that has played, from 0 to 1.
    #[func]
    fn get_clip_phase(&self) -> f64 {
        self.cue.map_or(0.0, |cue| cue.phase)
    }

    /// All of the cue: the clip's rate, the way of travel, the lean, and starts, stops, turns and landings.
    #[func]
    fn get_cue(&self) -> Gd<TraceurCue> {
        TraceurCue::of(self.cue.as_ref())
    }

    /// Says how long the game's animation for a cue lasts, in seconds, and at what speed a loop keeps
    /// pace, or 0. Until then it is taken to last a second and to have no speed.
    #[func]
    fn describe_clip(&mut self, key: StringName, duration: f64, speed: f64) -> Status {
        let described = self.cues.set(key.to_string(), Clip::lasting(duration).at_speed(speed));
        status(&self.base(), described)
    }

    /// A stand-in for a model, as capsules. Each has a `from`, a `to` and a `radius`.
    #[func]
    fn get_capsules(&self) -> Array<VarDictionary> {
        let capsules = self.figure().into_iter().flat_map(|figure| figure.capsules());
        let capsules = capsules.map(|([from, to], radius)| {
            let mut entry = VarDictionary::new();
            entry.set("from", to_godot(from));
            entry.set("to", to_godot(to));
            entry.set("radius", radius);
            entry
        });
        capsules.collect()
    }

    #[func]
    fn get_left_foot(&self) -> Option<Gd<Node3D>> {
        alive(&self.left_foot)
    }

    #[func]
    fn get_right_foot(&self) -> Option<Gd<Node3D>> {
        alive(&self.right_foot)
    }

    #[func]
    fn get_left_hand(&self) -> Option<Gd<Node3D>> {
        alive(&self.left_hand)
    }

    #[func]
    fn get_right_hand(&self) -> Option<Gd<Node3D>> {
        alive(&self.right_hand)
    }

    #[func]
    fn get_pelvis(&self) -> Option<Gd<Node3D>> {
        alive(&self.pelvis)
    }

    // A script's method of the same name would take its place.
    #[func(rename = _traceur_pose)]
    fn on_ticked(&mut self, delta: f64) {
        let Some(character) = alive(&self.character) else { return };
        let posed =
            TraceurCharacter::with_world(&character, |core, world| self.pose(core, world, delta));
        let Some(posed) = posed else { return };
        self.errors.accept(&character, posed);
        self.move_targets();
    }
}

impl TraceurFigure {
    fn pose(&mut self, character: &Character, world: &dyn World, dt: f64) -> Result<(), Error> {
        let Character { controller, state, .. } = character;
        let height = controller.tuning().body.height;
        let mannequin = match &mut self.mannequin {
            Some((made_for, mannequin)) if *made_for == height => mannequin,
            other => &mut other.insert((height, Mannequin::new(controller.tuning())?)).1,
        };
        let now = mannequin.update(character, world, dt)?;
        let teleported = character.report().events().contains(&traceur::Event::Teleported);
        if teleported {
            self.cues.reset();
        }
        self.figures =
            Some([self.figures.filter(|_| !teleported).map_or(now, |[_, last]| last), now]);
        let activity = controller.activity(state, world, &mut self.cache)?;
        self.side_clip =
            controller.side_activity(state, world, &mut self.cache)?.map_or("", |it| it.clip);
        self.cue = Some(self.cues.update(character, activity.as_ref(), dt)?);
        Ok(())
    }

    pub fn shift_origin(&mut self, by: DVec3) {
        self.figures = self.figures.map(|both| both.map(|figure| figure.shifted(-by)));
    }

    fn figure(&self) -> Option<Figure> {
        let [previous, now] = self.figures?;
        let between = alive(&self.character).filter(|_| !Engine::singleton().is_in_physics_frame());
        Some(between.map_or(now, |character| now.blended(&previous, character.bind().blend())))
    }

    fn limb<T: Default>(&self, side: i32, read: impl FnOnce(&Figure, usize) -> T) -> T {
        let side =
            accept(&self.base(), in_range("side", side.into(), 0.0, 1.0)).map(|()| side as usize);
        self.figure().zip(side).map(|(figure, side)| read(&figure, side)).unwrap_or_default()
    }

    fn move_targets(&mut self) {
        let Some(figure) = self.figure() else { return };
        let targets = [
            (self.left_foot.as_mut(), foot(&figure, 0)),
            (self.right_foot.as_mut(), foot(&figure, 1)),
            (self.left_hand.as_mut(), hand(&figure, 0)),
            (self.right_hand.as_mut(), hand(&figure, 1)),
            (self.pelvis.as_mut(), hips(&figure)),
        ];
        for (target, transform) in targets {
            if let Some(node) =
                target.filter(|node| node.is_instance_valid() && node.is_inside_tree())
            {
                node.set_global_transform(transform);
            }
        }
    }
}

fn foot(figure: &Figure, side: usize) -> Transform3D {
    let leg = &figure.legs[side];
    frame(leg.joints.end, leg.normal, leg.toe - leg.heel)
}

fn hand(figure: &Figure, side: usize) -> Transform3D {
    /// The most that a target is moved onto its hold, in metres. The mannequin's own hand stays just off that.
    const PALM: f64 = 0.02;
    let arm = &figure.arms[side];
    figure.hands[side].map_or(frame(arm.end, spine(figure), arm.end - arm.middle), |hand| {
        let palm = arm.end.move_towards(hand.position, PALM * hand.weight);
        frame(palm, hand.normal, hand.fingers)
    })
}

fn hips(figure: &Figure) -> Transform3D {
    let right = figure.legs[1].joints.root - figure.legs[0].joints.root;
    frame(figure.pelvis, spine(figure), spine(figure).cross(right))
}

fn spine(figure: &Figure) -> DVec3 {
    (figure.neck - figure.pelvis).normalize_or(DVec3::Y)
}

#[godot_api]
impl INode for TraceurFigure {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let on_ticked = |figure: &Self| figure.to_gd().callable("_traceur_pose");
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                let parent = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
                let parent =
                    accept(&self.base(), parent.ok_or("its parent must be a TraceurCharacter"));
                self.character = parent;
                if let Some(mut character) = self.character.clone() {
                    character.connect("ticked", &on_ticked(self));
                    self.base_mut().set_process_internal(true);
                }
            }
            NodeNotification::EXIT_TREE => {
                if let Some(mut character) = self.character.take() {
                    character.disconnect("ticked", &on_ticked(self));
                }
            }
            NodeNotification::INTERNAL_PROCESS => self.move_targets(),
            _ => {}
        }
    }
}
